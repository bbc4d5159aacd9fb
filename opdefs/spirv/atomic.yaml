summary: Atomic reads, writes and updates. An update gives the value from before it.
hooks: [spvdialect.hooks.spirv.synchronization, spvdialect.hooks.spirv.values]

constraints:
  HalfVector: Counted<f16, 2> | Counted<f16, 4>
  AtomicFlag: {is: PointerType, where: {pointee: Int32}, summary: a pointer to a 32-bit integer}

functions:
  has_atomics(StorageClass storage): >-
    storage not in [UniformConstant, Input, Output, Private, PushConstant, TileImageEXT, CallableDataKHR,
    IncomingCallableDataKHR, RayPayloadKHR, IncomingRayPayloadKHR, HitAttributeKHR, ShaderRecordBufferKHR,
    HitObjectAttributeEXT]

families:
  atomic_access:
    operands: {pointer: Pointer}
    requires:
      has_atomics(pointer.storage_class): cannot work on {pointer.storage_class} memory
  atomic:
    family: atomic_access
    attributes: {memory_scope: Scope, semantics: MemorySemantics}
    requires:
      is_sound(semantics): "{flaw_of(semantics)}"
    format: "$memory_scope $semantics operands attr-dict `:` type($pointer)"
  ordered: {family: atomic, effects: {volatile: true, fence: is_ordered(semantics)}}
  read_and_write: {family: ordered, effects: {reads: pointer, writes: pointer}}
  atomic_step: {family: read_and_write, results: {result: Int & stored_in(pointer)}}
  atomic_update:
    family: read_and_write
    vars: {T: Int}
    operands: {value: T & stored_in(pointer)}
    results: {result: T}
  atomic_float_update: {family: atomic_update, vars: {T: Float | HalfVector}}
  atomic_write:
    family: ordered
    requires:
      not acquires(semantics): only writes, so cannot be `Acquire` or `AcquireRelease`
    effects: {writes: pointer}
  atomic_compare:
    family: atomic_access
    vars: {T: Int}
    operands: {value: T & stored_in(pointer), comparator: T}
    attributes:
      {memory_scope: Scope, equal_semantics: MemorySemantics, unequal_semantics: MemorySemantics}
    results: {result: T}
    requires:
      is_sound(equal_semantics): "{flaw_of(equal_semantics)}"
      is_sound(unequal_semantics): "{flaw_of(unequal_semantics)}"
      not releases(unequal_semantics): writes nothing if unequal, so cannot be `Release` or `AcquireRelease` then
      strength(unequal_semantics) <= strength(equal_semantics): cannot have a stronger ordering if unequal than if equal
      MakeVisible in unequal_semantics implies MakeVisible in equal_semantics: cannot be `MakeVisible` only if unequal
      (Volatile in equal_semantics) == (Volatile in unequal_semantics): must be `Volatile` in both semantics or in neither
    effects: {reads: pointer, writes: pointer, volatile: true, fence: is_ordered(equal_semantics)}
    format: "$memory_scope $equal_semantics $unequal_semantics operands attr-dict `:` type($pointer)"

traits:
  one_memory_order:
    summary: Each of its memory semantics names one ordering at most.
    verify: verify_memory_order

ops:
  AtomicLoad:
    family: ordered
    summary: Reads through a pointer in one step.
    results: {result: Numerical & stored_in(pointer)}
    requires:
      not releases(semantics): only reads, so cannot be `Release` or `AcquireRelease`
    traits: [only_reads]
    effects: {reads: pointer}
  AtomicStore:
    family: atomic_write
    summary: Writes through a pointer in one step.
    operands: {value: Numerical & stored_in(pointer)}
  AtomicExchange: {family: atomic_update, vars: {T: Numerical | HalfVector}, summary: Swaps in a new value.}
  AtomicCompareExchange:
    family: atomic_compare
    summary: Swaps in `value` if the old one equals `comparator`.
  AtomicCompareExchangeWeak: {family: atomic_compare, summary: An old name of `AtomicCompareExchange`.}
  AtomicIIncrement: {family: atomic_step, summary: Atomically adds one.}
  AtomicIDecrement: {family: atomic_step, summary: Atomically subtracts one.}
  AtomicIAdd:
    family: atomic_update
    summary: Atomically adds an integer.
    example: |
      func.func @take(%counter: !spirv.ptr<i32, StorageBuffer>, %n: i32) -> i32 {
        %0 = spirv.AtomicIAdd <Device> <None> %counter, %n : !spirv.ptr<i32, StorageBuffer>
        return %0 : i32
      }
  AtomicISub: {family: atomic_update, summary: Atomically subtracts an integer.}
  AtomicSMin: {family: atomic_update, summary: Atomically keeps the smaller signed integer.}
  AtomicSMax: {family: atomic_update, summary: Atomically keeps the larger signed integer.}
  AtomicUMin: {family: atomic_update, summary: Atomically keeps the smaller unsigned integer.}
  AtomicUMax: {family: atomic_update, summary: Atomically keeps the larger unsigned integer.}
  AtomicAnd: {family: atomic_update, summary: Atomically clears the bits that `value` lacks.}
  AtomicOr: {family: atomic_update, summary: Atomically sets the bits that `value` has.}
  AtomicXor: {family: atomic_update, summary: Atomically flips the bits that `value` has.}
  EXT.AtomicFAdd: {family: atomic_float_update, summary: Atomically adds a float.}
  EXT.AtomicFMin: {family: atomic_float_update, summary: Atomically keeps the smaller float.}
  EXT.AtomicFMax: {family: atomic_float_update, summary: Atomically keeps the larger float.}
  AtomicFlagTestAndSet:
    family: read_and_write
    summary: Sets a flag, and tells whether it was set before.
    operands: {pointer: AtomicFlag}
    results: {result: i1}
  AtomicFlagClear: {family: atomic_write, operands: {pointer: AtomicFlag}, summary: Clears a flag.}
