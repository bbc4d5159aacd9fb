summary: Ops that all invocations of a workgroup or subgroup run together.

traits:
  group_scope:
    summary: Its `execution_scope` is the workgroup or the subgroup.
    requires:
      execution_scope in [Workgroup, Subgroup]: execution scope must be 'Workgroup' or 'Subgroup'

constraints:
  LocalId: Int | Tuple<Int, 2> | Tuple<Int, 3>
  Count<N>: {is: IntegerAttr, where: {value: N}}
  CountedById<E, N>: {is: VectorIdEXTType, where: {element: E, count: Count<N>}}
  # Unlike a `Tuple`, it has its length before specialization.
  Counted<E, N>:
    is: PlainVector<E, N> | CountedById<E, N>
    summary: vector of {E} values of length {N}
  CopyEnd:
    is: PointerType
    where: {storage_class: StorageClass.Workgroup | StorageClass.CrossWorkgroup}
    summary: a pointer into Workgroup or CrossWorkgroup memory
  CopyLength: Int32 | Int64
  Event: {is: EventType, summary: an event}
  Events: {is: PointerType, where: {pointee: EventType}, summary: a pointer to events}

families:
  in_group: {attributes: {execution_scope: Scope}, traits: [group_scope]}
  collective: {family: in_group, effects: [convergent]}
  group_vote:
    family: collective
    operands: {predicate: Bool}
    results: {result: Bool}
    infer: {predicate: i1, result: i1}
    format: "$execution_scope $predicate attr-dict `:` type($result)"
  group_int:
    family: collective
    vars: {T: IntLike}
    attributes: {group_operation: GroupOperation}
    operands: {x: T}
    results: {result: T}
    format: "$execution_scope $group_operation operands attr-dict `:` type($x)"
  group_float: {family: group_int, vars: {T: FloatLike}}
  group_logical: {family: group_int, vars: {T: BoolLike}}
  subgroup_vote:
    operands: {predicate: Bool}
    results: {result: Bool}
    infer: {predicate: i1, result: i1}
    effects: [convergent]
    format: "$predicate attr-dict `:` type($result)"
  subgroup_exchange:
    vars: {T: Object}
    results: {result: T}
    effects: [convergent]
    format: "operands attr-dict `:` type(operands)"
  async_copy:
    requires:
      source.storage_class != destination.storage_class: cannot copy within {source.storage_class} memory
      width(num_elements) == address_width(num_elements): needs a count as wide as an address
      width(stride) == address_width(stride): needs a stride as wide as an address
    effects: {reads: source, writes: destination, convergent: , volatile: true}

ops:
  GroupAll: {family: group_vote, summary: Whether a predicate holds in every invocation.}
  GroupAny: {family: group_vote, summary: Whether a predicate holds in some invocation.}
  GroupBroadcast:
    family: collective
    summary: The value that one invocation has.
    vars: {T: ScalarLike}
    operands: {value: T, localid: LocalId}
    results: {result: T}
    format: "$execution_scope operands attr-dict `:` type($value) `,` type($localid)"
  GroupIAdd: {family: group_int, summary: Sums integers over a group.}
  GroupSMin: {family: group_int, summary: The least signed integer of a group.}
  GroupSMax: {family: group_int, summary: The greatest signed integer of a group.}
  GroupUMin: {family: group_int, summary: The least unsigned integer of a group.}
  GroupUMax: {family: group_int, summary: The greatest unsigned integer of a group.}
  GroupFAdd: {family: group_float, summary: Sums floats over a group.}
  GroupFMin: {family: group_float, summary: The least float of a group.}
  GroupFMax: {family: group_float, summary: The greatest float of a group.}
  KHR.GroupIMul: {family: group_int, summary: Multiplies integers over a group.}
  KHR.GroupFMul: {family: group_float, summary: Multiplies floats over a group.}
  KHR.GroupBitwiseAnd: {family: group_int, summary: Bitwise and over a group.}
  KHR.GroupBitwiseOr: {family: group_int, summary: Bitwise or over a group.}
  KHR.GroupBitwiseXor: {family: group_int, summary: Bitwise exclusive or over a group.}
  KHR.GroupLogicalAnd: {family: group_logical, summary: Boolean and over a group.}
  KHR.GroupLogicalOr: {family: group_logical, summary: Boolean or over a group.}
  KHR.GroupLogicalXor: {family: group_logical, summary: Boolean exclusive or over a group.}
  AMD.GroupIAddNonUniform: {family: group_int, summary: "`GroupIAdd` over the active invocations."}
  AMD.GroupSMinNonUniform: {family: group_int, summary: "`GroupSMin` over the active invocations."}
  AMD.GroupSMaxNonUniform: {family: group_int, summary: "`GroupSMax` over the active invocations."}
  AMD.GroupUMinNonUniform: {family: group_int, summary: "`GroupUMin` over the active invocations."}
  AMD.GroupUMaxNonUniform: {family: group_int, summary: "`GroupUMax` over the active invocations."}
  AMD.GroupFAddNonUniform: {family: group_float, summary: "`GroupFAdd` over the active invocations."}
  AMD.GroupFMinNonUniform: {family: group_float, summary: "`GroupFMin` over the active invocations."}
  AMD.GroupFMaxNonUniform: {family: group_float, summary: "`GroupFMax` over the active invocations."}

  GroupAsyncCopy:
    family: [in_group, async_copy]
    summary: Starts a copy between workgroup and global memory, and gives its event.
    operands: {destination: CopyEnd, source: CopyEnd, num_elements: CopyLength, stride: CopyLength, event: EventType}
    results: {result: EventType}
    requires:
      source.pointee is Like(StoredNumber): copies numbers or vectors of them, not '{source.pointee}'
      source.pointee == destination.pointee: cannot copy '{source.pointee}' to '{destination.pointee}'
  KHR.UntypedGroupAsyncCopy:
    family: async_copy
    summary: "`GroupAsyncCopy` for elements of any size in bytes."
    operands:
      execution: Int32
      destination: CopyEnd
      source: CopyEnd
      element_num_bytes: Int
      num_elements: CopyLength
      stride: CopyLength
      event: EventType
      operand_arguments: variadic<Any>
    attributes:
      destination_memory_operands: "optional<MemoryAccess(destination_memory_operands_literal, operand_arguments)>"
      destination_memory_operands_literal: optional<I32>
      source_memory_operands: "optional<MemoryAccess(source_memory_operands_literal, operand_arguments)>"
      source_memory_operands_literal: optional<I32>
    results: {result: Event}
  GroupWaitEvents:
    family: in_group
    summary: Waits for copies that `GroupAsyncCopy` started.
    operands: {num_events: Int32, events_list: Events}
    effects: [reads, writes, convergent, volatile]

  KHR.SubgroupBallot:
    family: subgroup_vote
    summary: A bit for each invocation of the subgroup in which a predicate holds.
    results: {result: "Tuple<Int, 4>"}
    infer: {result: "vector_type(4, i32)"}
  KHR.SubgroupAll: {family: subgroup_vote, summary: Whether a predicate holds in the whole subgroup.}
  KHR.SubgroupAny: {family: subgroup_vote, summary: Whether a predicate holds somewhere in the subgroup.}
  KHR.SubgroupAllEqual:
    summary: Whether a value is the same in the whole subgroup.
    operands: {value: ScalarLike}
    results: {result: i1}
    effects: [convergent]
    format: "$value attr-dict `:` type($value)"
  KHR.SubgroupFirstInvocation:
    family: subgroup_exchange
    summary: The value that the first active invocation has.
    operands: {value: T}
  KHR.SubgroupReadInvocation:
    family: subgroup_exchange
    summary: The value that one invocation of the subgroup has.
    operands: {value: T, index: Int}

  INTEL.SubgroupShuffle:
    family: subgroup_exchange
    summary: The value of the invocation that each one names.
    operands: {value: T, invocation_id: Int}
  INTEL.SubgroupShuffleXor:
    family: subgroup_exchange
    summary: The value of the invocation whose id differs by the bits of `mask`.
    operands: {value: T, mask: Int}
  INTEL.SubgroupShuffleDown:
    family: subgroup_exchange
    summary: The value `delta` invocations higher, running on into `next`.
    operands: {current: T, next: T, delta: Int}
  INTEL.SubgroupShuffleUp:
    family: subgroup_exchange
    summary: The value `delta` invocations lower, running back into `previous`.
    operands: {previous: T, current: T, delta: Int}
  INTEL.SubgroupBlockRead:
    summary: Reads a block of memory, spread over the subgroup.
    operands: {ptr: Pointer}
    results: {value: Like<StoredNumber> & block_in(ptr)}
    effects: {reads: ptr, convergent: }
    format: "$ptr attr-dict `:` type($ptr) `->` type($value)"
  INTEL.SubgroupBlockWrite:
    summary: Writes a block of memory from the values of the subgroup.
    operands: {ptr: Pointer, value: Like<StoredNumber> & block_in(ptr)}
    shown: {storage: StorageClass & storage_class_of(ptr)}
    infer: {ptr: "pointer_to(component_of(value), storage)"}
    effects: {writes: ptr, convergent: }
    format: "quoted($storage) $ptr `,` $value `:` type($value)"

relations:
  block_in: {must: "consist of what {0} points to", default: pointee}
