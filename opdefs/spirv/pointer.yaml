summary: Comparing pointers, and memory behind untyped pointers.

families:
  pointer_comparison:
    operands: {operand1: Pointer, operand2: Pointer}
    results: {result: i1}
    infer: {operand2: operand1}
    traits: [pure, commutative]
    format: "operands `:` type($operand1) attr-dict"
  untyped_chain:
    operands: {base_ptr: Pointer, indices: variadic<Int>}
    attributes: {base_type: AType}
    results: {result: Pointer}
    infer: {result: untyped(base_ptr)}
    layout: [base_type, base_ptr, indices]
    traits: [pure]
    format: "$base_type `,` $base_ptr `[` $indices `]` attr-dict `:` type(operands) `->` type($result)"
  untyped_ptr_chain:
    operands: {base_ptr: Pointer, element: Int, indices: variadic<Int>}
    attributes: {base_type: AType}
    results: {result: Pointer}
    infer: {result: untyped(base_ptr)}
    layout: [base_type, base_ptr, element, indices]
    traits: [pure]
    format: >-
      $base_type `,` $base_ptr `[` $element ($indices^)? `]` attr-dict
      `:` type(operands) `->` type($result)
  lifetime:
    operands: {pointer: Pointer}
    attributes: {size: U32}
    format: "$pointer `,` $size attr-dict `:` type($pointer)"

ops:
  PtrEqual: {family: pointer_comparison, summary: Pointer `==`.}
  PtrNotEqual: {family: pointer_comparison, summary: Pointer `!=`.}
  PtrDiff:
    summary: How many elements lie between two pointers into one array.
    operands: {operand1: Pointer, operand2: Pointer}
    results: {result: Int}
    infer: {operand2: operand1}
    traits: [pure]
    format: "operands attr-dict `:` type($operand1) `->` type($result)"
  GenericPtrMemSemantics:
    summary: The memory semantics for the storage class that a generic pointer is in.
    operands: {pointer: Pointer}
    results: {result: Int}
    traits: [pure]
  SizeOf:
    summary: The size in bytes of what a pointer points to.
    operands: {pointer: Pointer}
    results: {result: Int}
    traits: [pure]
  CopyMemorySized:
    family: memory_access
    summary: Copies a number of bytes.
    operands: {target: Pointer, source: Pointer, size: Int, operand_arguments: variadic<Any>}
    attributes:
      source_memory_access: "optional<MemoryAccess(source_alignment, operand_arguments)>"
      source_alignment: optional<Alignment>
  LifetimeStart: {family: lifetime, summary: Promises that memory held nothing of use until here.}
  LifetimeStop: {family: lifetime, summary: Promises that memory holds nothing of use from here on.}

  KHR.UntypedVariable:
    summary: Memory without a type of its own, which lives as long as a call of its function.
    operands: {initializer: optional<Object>}
    attributes: {storage_class: StorageClass = Function, data_type: optional<AType>}
    results: {pointer: Pointer}
    layout: [storage_class, data_type, initializer]
    traits: [variable]
    verify: [verify_untyped_variable]
  KHR.UntypedAccessChain: {family: untyped_chain, summary: "`AccessChain`, taking the base as a `base_type`."}
  KHR.UntypedInBoundsAccessChain:
    family: untyped_chain
    summary: "`InBoundsAccessChain`, taking the base as a `base_type`."
  KHR.UntypedPtrAccessChain:
    family: untyped_ptr_chain
    summary: "`PtrAccessChain`, taking the base as a `base_type`."
  KHR.UntypedInBoundsPtrAccessChain:
    family: untyped_ptr_chain
    summary: "`InBoundsPtrAccessChain`, taking the base as a `base_type`."
  KHR.UntypedArrayLength:
    summary: "`ArrayLength`, taking the pointer to point to a `structure`."
    operands: {pointer: Pointer}
    attributes: {structure: AType, array_member: U32}
    results: {result: Int}
    infer: {result: i32}
    layout: [structure, pointer, array_member]
    traits: [pure]
    format: "$structure `,` $pointer `[` $array_member `]` attr-dict `:` type($pointer) `->` type($result)"
  EXT.BufferPointer:
    summary: A pointer to the contents of the buffer that a descriptor stands for.
    operands: {buffer: Pointer}
    results: {result: Pointer}
