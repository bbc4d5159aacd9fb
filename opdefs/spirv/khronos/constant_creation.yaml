# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpConstantTrue:
    opcode: 41
    result: value
    traits: [declaration]
  OpConstantFalse:
    opcode: 42
    result: value
    traits: [declaration]
  OpConstant:
    opcode: 43
    result: value
    operands: {value: literal}
    traits: [declaration]
  OpConstantComposite:
    opcode: 44
    result: value
    operands: {constituents: id*}
    traits: [declaration]
  OpConstantSampler:
    opcode: 45
    result: value
    operands: {sampler_addressing_mode: SamplerAddressingMode, param: literal, sampler_filter_mode: SamplerFilterMode}
    traits: [declaration]
    capabilities: [LiteralSampler]
  OpConstantNull:
    opcode: 46
    result: value
    traits: [declaration]
  OpSpecConstantTrue:
    opcode: 48
    result: value
    traits: [declaration]
  OpSpecConstantFalse:
    opcode: 49
    result: value
    traits: [declaration]
  OpSpecConstant:
    opcode: 50
    result: value
    operands: {value: literal}
    traits: [declaration]
  OpSpecConstantComposite:
    opcode: 51
    result: value
    operands: {constituents: id*}
    traits: [declaration]
  OpSpecConstantOp:
    opcode: 52
    result: value
    operands: {opcode: literal}
    traits: [declaration]
  OpConstantCompositeReplicateEXT:
    opcode: 4461
    result: value
    operands: {value: id}
    traits: [declaration]
    version: none
    capabilities: [ReplicatedCompositesEXT]
  OpSpecConstantCompositeReplicateEXT:
    opcode: 4462
    result: value
    operands: {value: id}
    traits: [declaration]
    version: none
    capabilities: [ReplicatedCompositesEXT]
  OpConstantSizeOfEXT:
    opcode: 5129
    result: value
    operands: {type: id}
    traits: [declaration]
    version: none
    capabilities: [DescriptorHeapEXT]
  OpConstantDataKHR:
    opcode: 5147
    result: value
    operands: {data: literal*}
    traits: [declaration]
    version: none
    capabilities: [ConstantDataKHR]
  OpSpecConstantDataKHR:
    opcode: 5148
    result: value
    operands: {data: literal*}
    traits: [declaration]
    version: none
    capabilities: [ConstantDataKHR]
  OpConstantCompositeContinuedINTEL:
    opcode: 6091
    operands: {constituents: id*}
    version: none
    capabilities: [LongCompositesINTEL]
  OpSpecConstantCompositeContinuedINTEL:
    opcode: 6092
    operands: {constituents: id*}
    version: none
    capabilities: [LongCompositesINTEL]
  OpSpecConstantTargetINTEL:
    opcode: 6251
    result: value
    operands: {target: literal, features: literal*}
    traits: [declaration]
    version: none
    capabilities: [FunctionVariantsINTEL]
  OpSpecConstantArchitectureINTEL:
    opcode: 6252
    result: value
    operands: {category: literal, family: literal, opcode: literal, architecture: literal}
    traits: [declaration]
    version: none
    capabilities: [FunctionVariantsINTEL]
  OpSpecConstantCapabilitiesINTEL:
    opcode: 6253
    result: value
    operands: {capabilities: Capability*}
    traits: [declaration]
    version: none
    capabilities: [FunctionVariantsINTEL]
