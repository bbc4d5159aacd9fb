summary: Kernels that launch kernels, and the events that order them.

families:
  kernel_query:
    operands: {param: Pointer, param_size: Int, param_align: Int}
    attributes: {invoke: symbol<function>}
    results: {result: Int}
    effects: {reads: param}
    layout: [invoke, param, param_size, param_align]
  range_query:
    operands: {nd_range: Object, param: Pointer, param_size: Int, param_align: Int}
    attributes: {invoke: symbol<function>}
    results: {result: Int}
    effects: {reads: param}
    layout: [nd_range, invoke, param, param_size, param_align]
  on_event: {operands: {event: DeviceEventType}, effects: [reads, writes, volatile]}

ops:
  EnqueueKernel:
    summary: Launches a function over a range, once some events are complete.
    operands:
      queue: QueueType
      flags: Int
      nd_range: Object
      num_events: Int
      wait_events: Pointer
      ret_event: Pointer
      param: Pointer
      param_size: Int
      param_align: Int
      local_sizes: variadic<Object>
    attributes: {invoke: symbol<function>}
    results: {result: Int}
    layout:
      [queue, flags, nd_range, num_events, wait_events, ret_event, invoke, param, param_size, param_align, local_sizes]
  EnqueueMarker:
    summary: Makes an event that is complete once some others are.
    operands: {queue: QueueType, num_events: Int, wait_events: Pointer, ret_event: Pointer}
    results: {result: Int}
  GetDefaultQueue: {summary: The device's default queue., results: {result: QueueType}, effects: [none]}
  BuildNDRange:
    summary: A range to launch a kernel over.
    operands: {global_work_size: Object, local_work_size: Object, global_work_offset: Object}
    results: {result: Object}
    effects: [none]
  GetKernelWorkGroupSize: {family: kernel_query, summary: The largest workgroup that a function can run in.}
  GetKernelPreferredWorkGroupSizeMultiple:
    family: kernel_query
    summary: What a function's workgroup size is best a multiple of.
  GetKernelMaxNumSubgroups: {family: kernel_query, summary: The most subgroups that a function can run in.}
  GetKernelLocalSizeForSubgroupCount:
    summary: The workgroup size that gives a function a number of subgroups.
    operands: {subgroup_count: Int, param: Pointer, param_size: Int, param_align: Int}
    attributes: {invoke: symbol<function>}
    results: {result: IntLike}
    effects: {reads: param}
    layout: [subgroup_count, invoke, param, param_size, param_align]
  GetKernelNDrangeSubGroupCount: {family: range_query, summary: How many subgroups each workgroup of a launch has.}
  GetKernelNDrangeMaxSubGroupSize: {family: range_query, summary: The largest subgroup of a launch.}

  CreateUserEvent: {summary: An event that the kernel completes itself., results: {result: DeviceEventType}, effects: [allocates, volatile]}
  RetainEvent: {family: on_event, summary: Adds a reference to an event.}
  ReleaseEvent: {family: on_event, summary: Drops a reference to an event.}
  IsValidEvent: {family: on_event, results: {result: i1}, summary: Whether an event exists.}
  SetUserEventStatus: {family: on_event, operands: {status: Int}, summary: Completes or fails an event.}
  CaptureEventProfilingInfo:
    family: on_event
    summary: Stores the timing of an event's command once it is complete.
    operands: {profiling_info: Int, value: Pointer}
