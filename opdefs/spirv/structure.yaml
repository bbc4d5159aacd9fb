summary: The module, and what stands directly inside it.
hooks: [spvdialect.hooks.spirv.structure, spvdialect.hooks.spirv.volatility, spvdialect.types.spirv_constants]

traits:
  takes_ids: Its values are written as ids rather than as literals.
  global_variable: Declares a variable that `spirv.mlir.addressof` points to.
  global_value: Declares an id that `spirv.mlir.referenceof` stands for.

functions:
  takes_ids(ExecutionMode mode): ("id" in mode.parameters)
  values_of(ExecutionMode mode):
    is: '["no values", "one value", "two values", "three values", "more values"][min(len(mode.parameters), 4)]'
    summary: How many it takes, in words.

ops:
  module:
    summary: One SPIR-V binary.
    attributes:
      addressing_model: AddressingModel
      memory_model: MemoryModel
      vce_triple: optional<VerCapExtAttr>
      sym_name: optional<String>
    regions: {body: block}
    traits: [isolated, symbol, symbol_table, no_terminator]
    verify: [verify_spirv_module]
    syntax: spirv_module
    instruction: OpMemoryModel
    encoding: module
    example: |
      spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
        spirv.func @main() "None" {
          spirv.Return
        }
        spirv.EntryPoint "GLCompute" @main
        spirv.ExecutionMode @main "LocalSize", 64, 1, 1
      }
  func:
    family: function
    summary: A function, or without a body one that is imported.
    attributes:
      function_control: FunctionControl = None
      linkage_attributes: optional<LinkageAttributesAttr>
    requires:
      len(function_type.results) <= 1: cannot have more than one result
      all(may_be_declared(each) for each in function_type.inputs): takes an image that no module may declare
      all(may_be_declared(each) for each in function_type.results): gives an image that no module may declare
    syntax: spirv_function
    instruction: OpFunction
    encoding: module
  EntryPoint:
    summary: Offers a function to the client API, with the variables that it uses.
    description: It has its function's name, unless `entry_name` gives another.
    attributes:
      execution_model: ExecutionModel
      fn: Symbol
      interface: SymbolArray
      entry_name: optional<String>
    traits: [module_level]
    syntax: entry_point
    encoding: module
  ExecutionMode:
    summary: Sets a mode of an entry point, such as its workgroup size.
    attributes: {fn: Symbol, execution_mode: ExecutionMode, values: U32Array}
    traits: [module_level]
    requires:
      len(values) == len(execution_mode.parameters):
        "{execution_mode} takes {values_of(execution_mode)}, but has {len(values)}"
      not takes_ids(execution_mode): cannot set {execution_mode}, which takes ids
    syntax: execution_mode
    encoding: module
  ExecutionModeId:
    summary: Sets a mode of an entry point whose values are constants, types or symbols.
    attributes: {fn: Symbol, execution_mode: ExecutionMode, values: ArrayAttr}
    traits: [module_level, takes_ids]
    requires:
      len(values.elements) == len(execution_mode.parameters):
        "{execution_mode} takes {values_of(execution_mode)}, but has {len(values.elements)}"
      len(values.elements) > 0 implies takes_ids(execution_mode): cannot set {execution_mode}, which takes literals
    format: "$fn quoted($execution_mode) $values attr-dict"
    encoding: module
  GlobalVariable:
    summary: A variable of the module.
    description: >-
      The initializer is a symbol or a constant. `data_type` is what an untyped pointer points to.
    attributes:
      sym_name: String
      type: AType
      initializer: optional<Attribute>
      location: optional<U32>
      binding: optional<U32>
      descriptor_set: optional<U32>
      built_in: optional<String>
      linkage_attributes: optional<LinkageAttributesAttr>
      data_type: optional<AType>
    traits: [module_level, global_variable]
    verify: [verify_global_variable]
    syntax: global_variable
  mlir.addressof:
    class: AddressOfOp
    summary: The pointer to a global variable.
    aliases: [_address_of]
    attributes: {variable: Symbol}
    results: {pointer: Pointer}
    traits: [pure, declaration]
    requires:
      present(symbol(variable)) and symbol(variable) is global_variable: expected spirv.GlobalVariable symbol
      present(symbol(variable)) implies symbol_type(symbol(variable)) == pointer:
        result type mismatch with the referenced global variable's type
    result_hint: address_name
    format: "$variable attr-dict `:` type($pointer)"
  mlir.global:
    summary: Gives a symbol to a constant that ops compute, or that has decorations.
    attributes: {sym_name: String, type: AType}
    regions: {body: block}
    traits: [module_level, global_value, isolated, sealed]
    verify: [verify_global]
    format: "symbol($sym_name) attr-dict `:` $type $body"
  mlir.referenceof:
    class: ReferenceOfOp
    summary: The value of a specialization constant or other symbol; for a function, its id.
    aliases: [_reference_of]
    attributes: {spec_const: Symbol}
    results: {reference: Any}
    traits: [pure, declaration]
    requires:
      present(symbol(spec_const)) and symbol(spec_const) is global_value | function:
        expected spirv.SpecConstant or spirv.SpecConstantComposite symbol
      present(symbol(spec_const)) implies symbol_type(symbol(spec_const)) == reference:
        result type mismatch with the referenced specialization constant's type
    format: "$spec_const attr-dict `:` type($reference)"
  mlir.type_id:
    summary: The id of a type, for an instruction that takes one as an operand.
    attributes: {type: AType}
    results: {result: none}
    traits: [pure, declaration]
    format: "$type attr-dict"
  mlir.yield:
    summary: Gives its value to the op around it.
    operands: {operand: Any}
    traits: [terminator, "parent<SpecConstantOperation, mlir.global>"]
    effects: [none]
    implements: {yield: {values: operand}}
    format: "attr-dict $operand `:` type($operand)"
  String:
    summary: The id of a string, for an instruction that takes one as an operand.
    attributes: {value: String}
    results: {result: none}
    traits: [pure, declaration]
    format: "$value attr-dict"

structural:
  OpCapability: the module's `#spirv.vce`
  OpExtension: the module's `#spirv.vce`
  OpExtInstImport: the ops of the set
  OpFunctionParameter: a function's argument
  OpFunctionEnd: the end of a function's region
  OpName: a symbol's or struct's name, or `debug.name`
  OpMemberName: the module's `debug.structs`
  OpSource: the module's `debug.sources`
  OpSourceContinued: the module's `debug.sources`
  OpSourceExtension: the module's `debug.source_extensions`
  OpModuleProcessed: the module's `debug.processes`
  OpLine: a location
  OpNoLine: an unknown location
  OpDecorate: an attribute, or a part of a type
  OpDecorateId: an attribute, or a part of a type
  OpDecorateString: an attribute, or a part of a type
  OpMemberDecorate: a part of a struct type
  OpMemberDecorateIdEXT: a part of a struct type
  OpMemberDecorateString: a part of a struct type
  OpDecorationGroup: the decorations of each target
  OpGroupDecorate: the decorations of each target
  OpGroupMemberDecorate: the decorations of each member
