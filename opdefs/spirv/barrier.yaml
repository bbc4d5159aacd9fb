summary: Barriers, which make invocations wait for each other or order their memory accesses.

families:
  control_barrier:
    attributes: {execution_scope: Scope, memory_scope: Scope, memory_semantics: MemorySemantics}
    traits: [one_memory_order]
    format: "$execution_scope $memory_scope $memory_semantics attr-dict"

ops:
  ControlBarrier:
    family: control_barrier
    summary: Waits until all invocations of a scope are here, and orders memory accesses.
    format: "$execution_scope `,` $memory_scope `,` $memory_semantics attr-dict"
    example: |
      func.func @meet() {
        spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
        return
      }
  MemoryBarrier:
    summary: Orders this invocation's memory accesses, without waiting for others.
    attributes: {memory_scope: Scope, memory_semantics: MemorySemantics}
    traits: [one_memory_order]
    format: "$memory_scope `,` $memory_semantics attr-dict"
  INTEL.ControlBarrierArrive: {family: control_barrier, summary: Announces arrival at a split barrier.}
  INTEL.ControlBarrierWait: {family: control_barrier, summary: Waits until all have arrived at a split barrier.}
  NamedBarrierInitialize:
    summary: A barrier for a number of subgroups.
    operands: {subgroup_count: Int32}
    results: {result: NamedBarrierType}
    format: "$subgroup_count attr-dict `:` type($subgroup_count)"
  MemoryNamedBarrier:
    summary: Waits at a named barrier, and orders memory accesses.
    operands: {named_barrier: NamedBarrierType}
    attributes: {memory_scope: Scope, memory_semantics: MemorySemantics}
    traits: [one_memory_order]
    format: "$memory_scope $memory_semantics $named_barrier attr-dict"
