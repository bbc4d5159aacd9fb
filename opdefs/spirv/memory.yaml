summary: Variables, and the ways to reach, read and write them.
hooks: [spvdialect.hooks.spirv.memory]

attribute_kinds:
  Alignment:
    is: IntegerAttr
    where: {type: i32}
    hook: has_one_bit
    summary: 32-bit signless integer attribute whose value is a power of two
    implied_type: i32
    wrap: unsigned_attr
    unwrap: unsigned

relations:
  reaches: {must: "point to the part of {0} that {1} select", default: chain_pointer}

families:
  access_chain:
    operands: {base_ptr: Pointer, indices: variadic<Int>}
    results: {component_ptr: "Pointer & reaches(base_ptr, values(indices))"}
    traits: [pure]
    format: >-
      $base_ptr `[` $indices `]` attr-dict
      `:` type($base_ptr) (`,` type($indices)^)? `->` type(results)
  ptr_access_chain:
    operands: {base_ptr: Pointer, element: Int, indices: variadic<Int>}
    results: {result: "Pointer & reaches(base_ptr, values(indices))"}
    traits: [pure]
    format: >-
      $base_ptr `[` $element ($indices^)? `]` attr-dict
      `:` type($base_ptr) `,` type($element) (`,` type($indices)^)? `->` type($result)
  memory_access:
    attributes:
      memory_access: "optional<MemoryAccess(alignment, operand_arguments)>"
      alignment: optional<Alignment>
  load_or_store:
    family: memory_access
    shown: {storage: StorageClass & storage_class_of(ptr)}
    infer: {ptr: "pointer_to(value, storage)"}

ops:
  Variable:
    summary: Memory that lives as long as a call of its function.
    operands: {initializer: optional<Any>}
    attributes: {storage_class: StorageClass = Function}
    results: {pointer: Pointer}
    verify: [verify_variable]
    traits: [variable]
    syntax: variable
  Load:
    family: load_or_store
    summary: Reads through a pointer.
    operands: {ptr: Pointer, operand_arguments: variadic<Any>}
    results: {value: stored_in(ptr)}
    traits: [only_reads]
    format: >-
      quoted($storage) $ptr (` ` `[` quoted($memory_access)^ (`,` $alignment^)? `]`)?
      (`(` $operand_arguments^ `:` type($operand_arguments) `)`)? attr-dict `:` type($value)
    example: |
      func.func @read(%p: !spirv.ptr<f32, Function>) -> f32 {
        %0 = spirv.Load "Function" %p ["Aligned", 4] : f32
        return %0 : f32
      }
  Store:
    family: load_or_store
    summary: Writes through a pointer.
    operands: {ptr: Pointer, value: stored_in(ptr), operand_arguments: variadic<Any>}
    format: >-
      quoted($storage) $ptr `,` $value (` ` `[` quoted($memory_access)^ (`,` $alignment^)? `]`)?
      (`(` $operand_arguments^ `:` type($operand_arguments) `)`)? `:` type($value)
  CopyMemory:
    family: memory_access
    summary: Copies what one pointer points to through another.
    operands: {target: Pointer, source: Pointer, operand_arguments: variadic<Any>}
    attributes:
      source_memory_access: "optional<MemoryAccess(source_alignment, operand_arguments)>"
      source_alignment: optional<Alignment>
    verify: [verify_copy]
    syntax: copy_memory
  AccessChain: {family: access_chain, summary: A pointer to a part of a composite.}
  InBoundsAccessChain:
    family: access_chain
    summary: A pointer to a part of a composite, promised to lie within it.
  PtrAccessChain:
    family: ptr_access_chain
    summary: Steps a pointer along its array, then into the element.
  InBoundsPtrAccessChain:
    family: ptr_access_chain
    summary: Steps a pointer along its array, then into the element, promised to stay in bounds.
  ArrayLength:
    summary: The length of the runtime array that ends a struct.
    operands: {structure: Pointer}
    attributes: {array_member: U32}
    results: {result: Int}
    traits: [pure, only_reads]
    verify: [verify_array_length]
    format: "$structure `[` $array_member `]` attr-dict `:` type($structure) `->` type($result)"

traits:
  variable: In a binary it stands at the top of its function's first block.
  only_reads: Writes nothing through the pointer that it is given.
