dialect: spirv
enums:
  Capability:
    cases:
      BlendACME: {value: 60000, capabilities: [Shader], extensions: [SPV_ACME_blend]}
  BlendModeACME: {cases: {Over: 0, Under: 1}}
instructions:
  OpMixACME:
    opcode: 60001
    result: value
    operands: {a: id, mode: BlendModeACME, scope: id<Scope>, access: "MemoryAccess?"}
    version: none
    capabilities: [BlendACME]
  OpTypeBrushACME: {opcode: 60003, result: type, operands: {width: literal}}
ops:
  ACME.Blend:
    family: int_binary
    opcode: 60002
    capabilities: [BlendACME]
    extensions: [SPV_ACME_blend]
