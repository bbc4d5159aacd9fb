summary: Variables, and the ways to reach, read and write them.
hooks: [spvdialect.hooks.spirv.memory]

functions:
  has_pointee(PointerType pointer): pointer.pointee is not UntypedType
  is_writable(PointerType pointer): pointer.storage_class not in [UniformConstant, PushConstant]
  is_shared_memory(PointerType pointer):
    is: pointer.storage_class not in [Function, Private, Input, Output, UniformConstant, PushConstant]
    summary: Whether the memory model orders the accesses of several invocations through such a pointer.
  is_volatile_access(value pointer, MemoryAccess access):
    is: access & (Volatile | MakePointerAvailable | MakePointerVisible) != None or is_declared_volatile(pointer)
    summary: Whether an access must happen as it stands.
  ends_in_runtime_array(StructType struct, int member):
    member == len(struct.members) - 1 and struct.members[member] is RuntimeArrayType

constraints:
  UntypedPointer: {is: PointerType, where: {pointee: UntypedType}, summary: an untyped pointer}
  TypedPointer: {is: PointerType, hook: has_pointee, summary: a typed pointer}
  # MLIR's tests store to `Input` as well, which is as wrong.
  WritablePointer:
    is: PointerType
    hook: is_writable
    summary: any SPIR-V pointer type, outside UniformConstant and PushConstant storage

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
  # It may be that no resource is bound where the op would not have run.
  on_descriptor: {traits: [pure], effects: {speculatable: false}}
  access_chain:
    operands: {base_ptr: Pointer, indices: variadic<Int>}
    results: {component_ptr: "Pointer & reaches(base_ptr, values(indices))"}
    traits: [pure, access_chain]
    effects: {speculatable: "stays_within(base_ptr, indices)"}
    implements: {part: {base: base_ptr, address: component_ptr}}
    fold: chain
    format: >-
      $base_ptr `[` $indices `]` attr-dict
      `:` type($base_ptr) (`,` type($indices)^)? `->` type(results)
  ptr_access_chain:
    operands: {base_ptr: Pointer, element: Int, indices: variadic<Int>}
    results: {result: "Pointer & reaches(base_ptr, values(indices))"}
    traits: [pure]
    effects: {speculatable: false}
    format: >-
      $base_ptr `[` $element ($indices^)? `]` attr-dict
      `:` type($base_ptr) `,` type($element) (`,` type($indices)^)? `->` type($result)
  memory_access:
    attributes:
      memory_access: "optional<MemoryAccess(alignment, operand_arguments)>"
      alignment: optional<Alignment>
    requires:
      MakePointerAvailable in memory_access implies NonPrivatePointer in memory_access:
        MakePointerAvailable needs NonPrivatePointer
      MakePointerVisible in memory_access implies NonPrivatePointer in memory_access:
        MakePointerVisible needs NonPrivatePointer
  copy:
    family: memory_access
    attributes:
      source_memory_access: "optional<MemoryAccess(source_alignment, operand_arguments)>"
      source_alignment: optional<Alignment>
    requires:
      MakePointerAvailable not in source_memory_access: the source cannot have MakePointerAvailable
      MakePointerVisible in source_memory_access implies NonPrivatePointer in source_memory_access:
        MakePointerVisible needs NonPrivatePointer
      NonPrivatePointer in memory_access implies is_shared_memory(target):
        NonPrivatePointer does not apply to {target.storage_class} storage
      NonPrivatePointer in source_memory_access implies is_shared_memory(source):
        NonPrivatePointer does not apply to {source.storage_class} storage
    effects:
      reads: source
      writes: target
      volatile: is_volatile_access(target, memory_access) or is_volatile_access(source, source_memory_access)
  load_or_store:
    family: memory_access
    shown: {storage: StorageClass & storage_class_of(ptr)}
    infer: {ptr: "pointer_to(value, storage)"}
    requires:
      NonPrivatePointer in memory_access implies is_shared_memory(ptr):
        NonPrivatePointer does not apply to {ptr.storage_class} storage
  array_length:
    family: on_descriptor
    results: {result: Unsigned}
    requires:
      width(result) in [32, 64]: the result must have 32 or 64 bits

ops:
  Variable:
    summary: Memory that lives as long as a call of its function.
    operands: {initializer: optional<Any>}
    attributes: {storage_class: StorageClass = Function}
    results: {pointer: Pointer}
    requires:
      storage_class == Function:
        can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables.
      pointer.storage_class == Function: storage class must match result pointer's storage class
      present(initializer) implies is_declared(initializer):
        initializer must be the result of a constant or spirv.GlobalVariable op
      present(initializer) implies initializer == pointer.pointee: initializer must be '{pointer.pointee}'
      not present(attribute("descriptor_set")): cannot have 'descriptor_set' attribute (only allowed in spirv.GlobalVariable)
      not present(attribute("binding")): cannot have 'binding' attribute (only allowed in spirv.GlobalVariable)
      not present(attribute("built_in")): cannot have 'built_in' attribute (only allowed in spirv.GlobalVariable)
    effects: {allocates: pointer}
    traits: [variable]
    implements: {variable: {address: pointer}}
    syntax: variable
  Load:
    family: load_or_store
    summary: Reads through a pointer.
    operands: {ptr: Pointer, operand_arguments: variadic<Any>}
    results: {value: stored_in(ptr)}
    traits: [only_reads]
    requires:
      MakePointerAvailable not in memory_access: not compatible with memory operand 'MakePointerAvailable'
    effects: {reads: ptr, volatile: "is_volatile_access(ptr, memory_access)"}
    implements: {load: {address: ptr}}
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
    operands: {ptr: WritablePointer, value: stored_in(ptr), operand_arguments: variadic<Any>}
    requires:
      MakePointerVisible not in memory_access: not compatible with memory operand 'MakePointerVisible'
    effects: {writes: ptr, volatile: "is_volatile_access(ptr, memory_access)"}
    implements: {store: {address: ptr}}
    format: >-
      quoted($storage) $ptr `,` $value (` ` `[` quoted($memory_access)^ (`,` $alignment^)? `]`)?
      (`(` $operand_arguments^ `:` type($operand_arguments) `)`)? `:` type($value)
  AccessChain: {family: access_chain, summary: A pointer to a part of a composite.}
  InBoundsAccessChain:
    family: access_chain
    summary: A pointer to a part of a composite, promised to lie within it.
  ArrayLength:
    family: array_length
    summary: The length of the runtime array that ends a struct.
    operands: {structure: Pointer}
    attributes: {array_member: U32}
    traits: [only_reads]
    requires:
      structure.pointee is StructType: expected a pointer to a struct, but got '{structure}'
      ends_in_runtime_array(structure.pointee, array_member):
        member {array_member} must be the struct's last, and a runtime array
    format: "$structure `[` $array_member `]` attr-dict `:` type($structure) `->` type($result)"

traits:
  variable: In a binary it stands at the top of its function's first block.
  access_chain: Points to the part of its first operand's pointee that its other operands pick.
  only_reads: Writes nothing through the pointer that it is given.
