# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpConvertFToU:
    opcode: 109
    result: value
    operands: {float_value: id}
  OpConvertFToS:
    opcode: 110
    result: value
    operands: {float_value: id}
  OpConvertSToF:
    opcode: 111
    result: value
    operands: {signed_value: id}
  OpConvertUToF:
    opcode: 112
    result: value
    operands: {unsigned_value: id}
  OpUConvert:
    opcode: 113
    result: value
    operands: {unsigned_value: id}
  OpSConvert:
    opcode: 114
    result: value
    operands: {signed_value: id}
  OpFConvert:
    opcode: 115
    result: value
    operands: {float_value: id}
  OpQuantizeToF16:
    opcode: 116
    result: value
    operands: {value: id}
    capabilities: [Shader]
  OpConvertPtrToU:
    opcode: 117
    result: value
    operands: {pointer: id}
    capabilities: [Addresses, PhysicalStorageBufferAddresses]
  OpSatConvertSToU:
    opcode: 118
    result: value
    operands: {signed_value: id}
    capabilities: [Kernel]
  OpSatConvertUToS:
    opcode: 119
    result: value
    operands: {unsigned_value: id}
    capabilities: [Kernel]
  OpConvertUToPtr:
    opcode: 120
    result: value
    operands: {integer_value: id}
    capabilities: [Addresses, PhysicalStorageBufferAddresses]
  OpPtrCastToGeneric:
    opcode: 121
    result: value
    operands: {pointer: id}
    capabilities: [Kernel]
  OpGenericCastToPtr:
    opcode: 122
    result: value
    operands: {pointer: id}
    capabilities: [Kernel]
  OpGenericCastToPtrExplicit:
    opcode: 123
    result: value
    operands: {pointer: id, storage: StorageClass}
    capabilities: [Kernel]
  OpBitcast:
    opcode: 124
    result: value
    operands: {operand: id}
  OpBitCastArrayQCOM:
    opcode: 4497
    result: value
    operands: {source_array: id}
    version: none
    capabilities: [CooperativeMatrixConversionQCOM]
  OpCooperativeMatrixConvertNV:
    opcode: 5293
    result: value
    operands: {matrix: id}
    version: none
    capabilities: [CooperativeMatrixConversionsNV]
  OpCooperativeMatrixTransposeNV:
    opcode: 5390
    result: value
    operands: {matrix: id}
    version: none
    capabilities: [CooperativeMatrixConversionsNV]
  OpConvertFToBF16INTEL:
    opcode: 6116
    result: value
    operands: {float_value: id}
    version: none
    capabilities: [BFloat16ConversionINTEL]
  OpConvertBF16ToFINTEL:
    opcode: 6117
    result: value
    operands: {b_float16_value: id}
    version: none
    capabilities: [BFloat16ConversionINTEL]
  OpRoundFToTF32INTEL:
    opcode: 6426
    result: value
    operands: {float_value: id}
    version: none
    capabilities: [TensorFloat32RoundingINTEL]
