# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpEnqueueMarker:
    opcode: 291
    result: value
    operands: {queue: id, num_events: id, wait_events: id, ret_event: id}
    capabilities: [DeviceEnqueue]
  OpEnqueueKernel:
    opcode: 292
    result: value
    operands: {queue: id, flags: id, nd_range: id, num_events: id, wait_events: id, ret_event: id, invoke: id,
      param: id, param_size: id, param_align: id, local_size: id*}
    capabilities: [DeviceEnqueue]
  OpGetKernelNDrangeSubGroupCount:
    opcode: 293
    result: value
    operands: {nd_range: id, invoke: id, param: id, param_size: id, param_align: id}
    capabilities: [DeviceEnqueue]
  OpGetKernelNDrangeMaxSubGroupSize:
    opcode: 294
    result: value
    operands: {nd_range: id, invoke: id, param: id, param_size: id, param_align: id}
    capabilities: [DeviceEnqueue]
  OpGetKernelWorkGroupSize:
    opcode: 295
    result: value
    operands: {invoke: id, param: id, param_size: id, param_align: id}
    capabilities: [DeviceEnqueue]
  OpGetKernelPreferredWorkGroupSizeMultiple:
    opcode: 296
    result: value
    operands: {invoke: id, param: id, param_size: id, param_align: id}
    capabilities: [DeviceEnqueue]
  OpRetainEvent:
    opcode: 297
    operands: {event: id}
    capabilities: [DeviceEnqueue]
  OpReleaseEvent:
    opcode: 298
    operands: {event: id}
    capabilities: [DeviceEnqueue]
  OpCreateUserEvent:
    opcode: 299
    result: value
    capabilities: [DeviceEnqueue]
  OpIsValidEvent:
    opcode: 300
    result: value
    operands: {event: id}
    capabilities: [DeviceEnqueue]
  OpSetUserEventStatus:
    opcode: 301
    operands: {event: id, status: id}
    capabilities: [DeviceEnqueue]
  OpCaptureEventProfilingInfo:
    opcode: 302
    operands: {event: id, profiling_info: id, value: id}
    capabilities: [DeviceEnqueue]
  OpGetDefaultQueue:
    opcode: 303
    result: value
    capabilities: [DeviceEnqueue]
  OpBuildNDRange:
    opcode: 304
    result: value
    operands: {global_work_size: id, local_work_size: id, global_work_offset: id}
    capabilities: [DeviceEnqueue]
  OpGetKernelLocalSizeForSubgroupCount:
    opcode: 325
    result: value
    operands: {subgroup_count: id, invoke: id, param: id, param_size: id, param_align: id}
    version: '1.1'
    capabilities: [SubgroupDispatch]
  OpGetKernelMaxNumSubgroups:
    opcode: 326
    result: value
    operands: {invoke: id, param: id, param_size: id, param_align: id}
    version: '1.1'
    capabilities: [SubgroupDispatch]
