summary: Memory and atomics.

functions:
  is_ordered(AtomicOrdering ordering): ordering not in [not_atomic, unordered, monotonic]

families:
  aligned:
    requires:
      present(alignment) implies 0 < alignment <= 1 << 32 and bit_count(alignment) == 1:
        alignment attribute is not a power of 2
  access:
    family: aligned
    attributes:
      alignment: optional<I64>
      volatile_: UnitAttr
      nontemporal: UnitAttr
      ordering: AtomicOrdering = not_atomic
    requires:
      ordering != not_atomic implies present(alignment): expected alignment for atomic access

ops:
  alloca:
    family: aligned
    summary: Memory on the stack.
    operands: {array_size: SignlessInteger}
    attributes: {elem_type: AType, alignment: optional<I64>}
    results: {result: Pointer}
    requires:
      elem_type is Compatible: expects an LLVM dialect-compatible type, but got '{elem_type}'
    effects: {allocates: result}
    format: "$array_size `x` $elem_type attr-dict `:` functional-type(operands, results)"
  getelementptr:
    class: GEPOp
    summary: The address of a part of an object.
    description: In `rawConstantIndices`, the least 32-bit number stands for the next dynamic index.
    operands: {base: Pointer, dynamic_indices: variadic<SignlessInteger>}
    attributes: {rawConstantIndices: DenseI32Array, elem_type: AType}
    results: {result: Pointer}
    traits: [pure]
    verify: [verify_gep]
    syntax: gep
  load:
    family: access
    summary: Reads through a pointer.
    operands: {addr: Pointer}
    results: {result: Compatible}
    effects: {reads: addr, volatile: volatile_ or ordering != not_atomic, fence: is_ordered(ordering)}
    format: >-
      (`volatile` $volatile_^)? $addr (`atomic` keyword($ordering)^)? attr-dict
      `:` type($addr) `->` type($result)
  store:
    family: access
    summary: Writes through a pointer.
    operands: {value: Compatible, addr: Pointer}
    effects: {writes: addr, volatile: volatile_ or ordering != not_atomic, fence: is_ordered(ordering)}
    format: >-
      (`volatile` $volatile_^)? $value `,` $addr (`atomic` keyword($ordering)^)? attr-dict
      `:` type($value) `,` type($addr)
  atomicrmw:
    class: AtomicRMWOp
    summary: Combines a value into memory in one step, and gives what was there.
    vars: {T: SignlessInteger | AnyFloat}
    operands: {ptr: Pointer, val: T}
    attributes: {bin_op: AtomicBinOp, ordering: AtomicOrdering}
    results: {result: T}
    effects: {reads: ptr, writes: ptr, volatile: true, fence: is_ordered(ordering)}
    format: "keyword($bin_op) $ptr `,` $val keyword($ordering) attr-dict `:` type($ptr) `,` type($val)"
  cmpxchg:
    class: AtomicCmpXchgOp
    summary: Writes a value if memory holds another, and gives what was there and whether it wrote.
    vars: {T: SignlessInteger}
    operands: {ptr: Pointer, cmp: T, val: T}
    attributes: {success_ordering: AtomicOrdering, failure_ordering: AtomicOrdering}
    results: {result: with_flag(T)}
    effects:
      reads: ptr
      writes: ptr
      volatile: true
      fence: is_ordered(success_ordering) or is_ordered(failure_ordering)
    format: >-
      $ptr `,` $cmp `,` $val keyword($success_ordering) keyword($failure_ordering) attr-dict
      `:` type($ptr) `,` type($val)
  fence:
    summary: Orders the memory accesses around it.
    attributes: {ordering: AtomicOrdering}
    effects: [fence]
    format: "keyword($ordering) attr-dict"
