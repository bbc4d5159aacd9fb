summary: Constants, and those that the client may specialize.
hooks: [spvdialect.hooks.spirv.constants]

functions:
  is_negative_id(attribute id):
    is: id is IntegerAttr and id.value < 0 and id.type != i32
    summary: An `i32` holds the bits of an unsigned number.

ops:
  Constant:
    summary: A constant.
    description: >-
      A scalar is a number, a vector is `dense<...>`, and any composite may be an array of its
      parts. `#spirv.null` fits every type. A part may also be `#spirv.undef` or a symbol.
    aliases: [constant]
    attributes: {value: Attribute}
    results: {constant: constant_of(value)}
    traits: [pure, constant, declaration]
    verify: [verify_constant]
    result_hint: constant_name
    syntax: constant
    encoding: module
    example: |
      %0 = spirv.Constant 2.5 : f32
      %1 = spirv.Constant dense<[1, 2]> : vector<2xi32>
      %2 = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
  EXT.ConstantCompositeReplicate:
    summary: A constant composite whose parts all have one value.
    description: The value may be that of the parts' parts, at any depth.
    attributes: {value: Attribute}
    results: {replicated_constant: Composite}
    traits: [pure, declaration]
    verify: [verify_replicated]
    format: "` ` `[` $value `]` `:` type($replicated_constant) attr-dict"
    encoding: module
  Undef:
    summary: A value of which nothing is known.
    aliases: [undef]
    results: {result: Any}
    traits: [pure, declaration, undefined]
    requires: {result != none: cannot be of type 'none'}
    format: "attr-dict `:` type($result)"
  SpecConstant:
    summary: A scalar that the client may set by its `spec_id`.
    aliases: [specConstant]
    attributes: {sym_name: String, default_value: Typed}
    traits: [module_level, global_value]
    requires:
      default_value is not DenseAttr and attribute_type(default_value) is Object:
        default value can only be a bool, integer, or float scalar
      not is_negative_id(attribute("spec_id")): SpecId cannot be negative
    syntax: spec_constant
    encoding: module
  SpecConstantComposite:
    summary: A composite of symbols and constants.
    attributes: {sym_name: String, type: AType, constituents: ArrayAttr}
    traits: [module_level, global_value]
    verify: [verify_spec_composite]
    format: "symbol($sym_name) custom<constituents>($constituents) `:` $type"
    encoding: module
  EXT.SpecConstantCompositeReplicate:
    summary: A composite whose parts are all one symbol or constant.
    description: For a tensor of any rank, that may be one element.
    attributes: {sym_name: String, type: AType, constituent: Attribute}
    traits: [module_level, global_value]
    verify: [verify_spec_composite]
    format: "symbol($sym_name) ` ` `(` $constituent `)` `:` $type"
    encoding: module
  SpecConstantOperation:
    summary: An op on constants that is worked out when they are specialized.
    results: {result: Any}
    regions: {body: block}
    traits: [sealed, pure, declaration]
    verify: [verify_spec_operation]
    syntax: spec_operation
    instruction: OpSpecConstantOp
    encoding: module

relations:
  constant_of: {must: "be the type of {0}", default: constant_type}

structural:
  OpConstantTrue: "`spirv.Constant true`"
  OpConstantFalse: "`spirv.Constant false`"
  OpConstantComposite: "`spirv.Constant`"
  OpConstantCompositeContinuedINTEL: further parts of the constant
  OpConstantNull: "`spirv.Constant #spirv.null`"
  OpSpecConstantTrue: "`spirv.SpecConstant`"
  OpSpecConstantFalse: "`spirv.SpecConstant`"
  OpSpecConstantCompositeContinuedINTEL: further parts of the constant
