summary: Barriers, which make invocations wait for each other or order their memory accesses.

functions:
  acquires(MemorySemantics semantics): Acquire in semantics or AcquireRelease in semantics
  releases(MemorySemantics semantics): Release in semantics or AcquireRelease in semantics
  ordering_count(MemorySemantics semantics): >-
    int(Acquire in semantics) + int(Release in semantics) + int(AcquireRelease in semantics)
    + int(SequentiallyConsistent in semantics)
  is_ordered(MemorySemantics semantics): ordering_count(semantics) > 0
  strength(MemorySemantics semantics): 2 if SequentiallyConsistent in semantics else ordering_count(semantics)
  flaw_of(MemorySemantics semantics):
    summary: What no instruction's memory semantics may have; empty where there is nothing.
    is: >-
      "expected at most one of these four memory constraints to be set:
      `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`" if ordering_count(semantics) > 1
      else "needs `Release` or `AcquireRelease` with `MakeAvailable`" if MakeAvailable in semantics and not releases(semantics)
      else "needs `Acquire` or `AcquireRelease` with `MakeVisible`" if MakeVisible in semantics and not acquires(semantics)
      else ""
  is_sound(MemorySemantics semantics): flaw_of(semantics) == ""

families:
  barrier:
    requires:
      is_sound(memory_semantics): "{flaw_of(memory_semantics)}"
      Volatile not in memory_semantics: cannot be `Volatile`, which is for atomics
    effects: [reads, writes, volatile]
  control_barrier:
    family: barrier
    attributes: {execution_scope: Scope, memory_scope: Scope, memory_semantics: MemorySemantics}
    effects: [convergent]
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
    family: barrier
    summary: Orders this invocation's memory accesses, without waiting for others.
    attributes: {memory_scope: Scope, memory_semantics: MemorySemantics}
    format: "$memory_scope `,` $memory_semantics attr-dict"
  INTEL.ControlBarrierArrive: {family: control_barrier, summary: Announces arrival at a split barrier.}
  INTEL.ControlBarrierWait: {family: control_barrier, summary: Waits until all have arrived at a split barrier.}
  NamedBarrierInitialize:
    summary: A barrier for a number of subgroups.
    operands: {subgroup_count: Int32}
    results: {result: NamedBarrierType}
    effects: [allocates, convergent, volatile]
    format: "$subgroup_count attr-dict `:` type($subgroup_count)"
  MemoryNamedBarrier:
    family: barrier
    summary: Waits at a named barrier, and orders memory accesses.
    operands: {named_barrier: NamedBarrierType}
    attributes: {memory_scope: Scope, memory_semantics: MemorySemantics}
    effects: [convergent]
    format: "$memory_scope $memory_semantics $named_barrier attr-dict"
