summary: Instructions that are kept word for word.
hooks: [spvdialect.hooks.spirv.raw]

# `words` lists what follows an instruction's head. `unit` stands for the next operand,
# `#spirv.literal<N>` for itself, and a constant, string, type or symbol for its id.
families:
  raw:
    operands: {arguments: variadic<Any>}
    attributes: {words: optional<ArrayAttr>}
    verify: [verify_words]

ops:
  ExtInst:
    family: raw
    summary: An instruction of a set that has no ops, such as debug information.
    attributes: {set: String, instruction: U32, forward_refs: UnitAttr}
    results: {result: Any}
    verify: [verify_extended]
    format: >-
      $set $instruction ($words^)? `(` $arguments `)` attr-dict
      `:` functional-type($arguments, results)
    encoding: module
  GlobalExtInst:
    summary: An extended instruction outside any function.
    attributes:
      {sym_name: String, set: String, instruction: U32, words: ArrayAttr, type: AType, forward_refs: UnitAttr}
    traits: [module_level, global_value]
    verify: [verify_words]
    format: "symbol($sym_name) $set $instruction $words attr-dict `:` $type"
  mlir.instruction:
    family: raw
    summary: A core instruction that its own op cannot hold.
    description: >-
      An op has its scope and memory semantics as attributes. This stands in where they are
      specialization constants, or are known only at run time.
    attributes: {number: I32}
    results: {result: optional<Any>}
    verify: [verify_instruction]
    format: >-
      $number ($words^)? `(` $arguments `)` attr-dict `:` functional-type($arguments, results)

  NV.SamplerImageAddressingMode:
    summary: Sets the width of bindless handles.
    attributes: {bit_width: U32}
    traits: [module_level, with_memory_model]
  INTEL.ConditionalCapability:
    summary: A capability that a specialization constant turns on.
    attributes: {condition: Symbol, capability: Capability}
    layout: [condition, capability]
    traits: [module_level, with_capabilities]
  INTEL.ConditionalExtension:
    summary: An extension that a specialization constant turns on.
    attributes: {condition: Symbol, extension: String}
    layout: [condition, extension]
    traits: [module_level, with_extensions]
  INTEL.ConditionalEntryPoint:
    summary: An entry point that a specialization constant turns on.
    attributes:
      {condition: Symbol, execution_model: ExecutionModel, fn: Symbol, entry_name: String, interface: SymbolArray}
    layout: [condition, execution_model, fn, entry_name, interface]
    traits: [module_level, with_entry_points]

traits:
  with_capabilities: In a binary it stands among the capabilities.
  with_extensions: In a binary it stands among the extensions.
  with_memory_model: In a binary it follows the memory model.
  with_entry_points: In a binary it stands among the entry points.

structural:
  OpExtInstWithForwardRefsKHR: "`forward_refs` on an extended instruction"
