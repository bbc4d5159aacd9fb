summary: Atomic reads, writes and updates. An update gives the value from before it.
hooks: [spvdialect.hooks.spirv.synchronization]

families:
  atomic:
    operands: {pointer: Pointer}
    attributes: {memory_scope: Scope, semantics: MemorySemantics}
    traits: [one_memory_order]
    format: "$memory_scope $semantics operands attr-dict `:` type($pointer)"
  atomic_step: {family: atomic, results: {result: Int & stored_in(pointer)}}
  atomic_update:
    family: atomic
    vars: {T: Int}
    operands: {value: T & stored_in(pointer)}
    results: {result: T}
  atomic_float_update: {family: atomic_update, vars: {T: FloatLike}}
  atomic_compare:
    vars: {T: Int}
    operands: {pointer: Pointer, value: T & stored_in(pointer), comparator: T}
    attributes:
      {memory_scope: Scope, equal_semantics: MemorySemantics, unequal_semantics: MemorySemantics}
    results: {result: T}
    traits: [one_memory_order]
    format: "$memory_scope $equal_semantics $unequal_semantics operands attr-dict `:` type($pointer)"

traits:
  one_memory_order:
    summary: Each of its memory semantics names one ordering at most.
    verify: verify_memory_order

ops:
  AtomicLoad:
    family: atomic
    summary: Reads through a pointer in one step.
    results: {result: NumericalLike & stored_in(pointer)}
    traits: [only_reads]
  AtomicStore:
    family: atomic
    summary: Writes through a pointer in one step.
    operands: {value: NumericalLike & stored_in(pointer)}
  AtomicExchange: {family: atomic_update, vars: {T: NumericalLike}, summary: Swaps in a new value.}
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
    family: atomic
    summary: Sets a flag, and tells whether it was set before.
    results: {result: i1}
  AtomicFlagClear: {family: atomic, summary: Clears a flag.}
