summary: Copying through, stepping and comparing pointers, and memory behind untyped ones.

families:
  two_pointers:
    operands: {operand1: Pointer, operand2: Pointer}
    infer: {operand2: operand1}
    requires:
      operand1.storage_class == operand2.storage_class: both operands must be in one storage class
      operand1 == operand2 or operand1 is UntypedPointer or operand2 is UntypedPointer:
        typed pointers must have the same type
  pointer_comparison:
    family: two_pointers
    results: {result: i1}
    traits: [pure, commutative]
    format: "operands `:` type($operand1) attr-dict"
  untyped_step:
    attributes: {base_type: AType}
    results: {result: UntypedPointer}
    infer: {result: untyped(base_ptr)}
    traits: [pure]
    requires:
      result.storage_class == base_ptr.storage_class: the result must be in {base_ptr.storage_class} storage, as the base is
      base_type is not Pointer: base_type cannot be a pointer
      selected_type(base_type, indices) is Object: the indices must select a part of '{base_type}'
    effects: {speculatable: false}
  untyped_chain:
    family: untyped_step
    operands: {base_ptr: Pointer, indices: variadic<Int>}
    layout: [base_type, base_ptr, indices]
    format: "$base_type `,` $base_ptr `[` $indices `]` attr-dict `:` type(operands) `->` type($result)"
  untyped_ptr_chain:
    family: untyped_step
    operands: {base_ptr: Pointer, element: Int, indices: variadic<Int>}
    layout: [base_type, base_ptr, element, indices]
    format: >-
      $base_type `,` $base_ptr `[` $element ($indices^)? `]` attr-dict
      `:` type(operands) `->` type($result)
  lifetime:
    operands: {pointer: Pointer}
    attributes: {size: U32}
    requires:
      pointer.storage_class == Function: needs a pointer into Function storage
    effects: {writes: pointer}
    format: "$pointer `,` $size attr-dict `:` type($pointer)"

ops:
  CopyMemory:
    family: copy
    summary: Copies what one pointer points to through another.
    operands: {target: Pointer, source: Pointer, operand_arguments: variadic<Any>}
    requires:
      target.pointee == source.pointee or target is UntypedPointer or source is UntypedPointer:
        both operands must be pointers to the same type
      target is not UntypedPointer or source is not UntypedPointer: one operand must be a typed pointer
    syntax: copy_memory
  PtrAccessChain:
    family: ptr_access_chain
    summary: Steps a pointer along its array, then into the element.
  InBoundsPtrAccessChain:
    family: ptr_access_chain
    summary: Steps a pointer along its array, then into the element, promised to stay in bounds.

  PtrEqual: {family: pointer_comparison, summary: Pointer `==`.}
  PtrNotEqual: {family: pointer_comparison, summary: Pointer `!=`.}
  PtrDiff:
    family: two_pointers
    summary: How many elements lie between two pointers into one array.
    results: {result: Int}
    requires:
      (operand1 is UntypedPointer) == (operand2 is UntypedPointer): cannot mix a typed and an untyped pointer
    traits: [pure]
    effects: {speculatable: false}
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
    family: copy
    summary: Copies a number of bytes.
    operands: {target: Pointer, source: Pointer, size: Int, operand_arguments: variadic<Any>}
    requires:
      constant(size) != 0: cannot copy a constant size of 0
  LifetimeStart: {family: lifetime, summary: Promises that memory held nothing of use until here.}
  LifetimeStop: {family: lifetime, summary: Promises that memory holds nothing of use from here on.}

  KHR.UntypedVariable:
    summary: Memory without a type of its own, which lives as long as a call of its function.
    operands: {initializer: optional<Object>}
    attributes: {storage_class: StorageClass = Function, data_type: optional<AType>}
    results: {pointer: UntypedPointer}
    layout: [storage_class, data_type, initializer]
    traits: [variable]
    requires:
      storage_class == pointer.storage_class: storage class must match result pointer's storage class
      storage_class in [Function, Private, Workgroup] implies present(data_type): needs a data_type in {storage_class} storage
      initializer == data_type: initializer must be '{data_type}', not '{initializer}'
      is_declared(initializer): initializer must be the result of a constant or spirv.GlobalVariable op
    effects: {allocates: pointer}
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
    family: array_length
    summary: "`ArrayLength`, taking the pointer to point to a `structure`."
    operands: {pointer: UntypedPointer}
    attributes: {structure: AType, array_member: U32}
    infer: {result: i32}
    layout: [structure, pointer, array_member]
    requires:
      structure is StructType: structure must be a struct, but is '{structure}'
      ends_in_runtime_array(structure, array_member): member {array_member} must be the struct's last, and a runtime array
    format: "$structure `,` $pointer `[` $array_member `]` attr-dict `:` type($pointer) `->` type($result)"
  KHR.UntypedPrefetch:
    summary: Hints that bytes behind the pointer `pointer_type` will soon be read or written.
    operands:
      {pointer_type: Pointer, num_bytes: Int, rw: optional<Int>, locality: optional<Int>, cache_type: optional<Int>}
    requires:
      pointer_type.storage_class == CrossWorkgroup: needs a pointer into CrossWorkgroup storage
      constant(rw) in [0, 1]: rw must be 0 to read or 1 to write
      0 <= constant(locality) <= 3: locality must be from 0 to 3
      constant(cache_type) in [0, 1]: cache_type must be 0 for instructions or 1 for data
    effects: {reads: pointer_type, volatile: true}
  EXT.BufferPointer:
    summary: A pointer to the contents of the buffer that a descriptor stands for.
    operands: {buffer: Pointer}
    results: {result: Pointer}
    effects: {reads: buffer}
