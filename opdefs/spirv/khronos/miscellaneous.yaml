# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpNop: {opcode: 0}
  OpUndef: {opcode: 1, result: value}
  OpSizeOf:
    opcode: 321
    result: value
    operands: {pointer: id}
    version: '1.1'
    capabilities: [Addresses]
  OpCooperativeMatrixLengthKHR:
    opcode: 4460
    result: value
    operands: {type: id}
    version: none
    capabilities: [CooperativeMatrixKHR]
  OpPoisonKHR:
    opcode: 5158
    result: value
    version: none
    capabilities: [PoisonFreezeKHR]
  OpFreezeKHR:
    opcode: 5159
    result: value
    operands: {value: id}
    version: none
    capabilities: [PoisonFreezeKHR]
  OpAssumeTrueKHR:
    opcode: 5630
    operands: {condition: id}
    version: none
    capabilities: [ExpectAssumeKHR]
    extensions: [SPV_KHR_expect_assume]
  OpExpectKHR:
    opcode: 5631
    result: value
    operands: {value: id, expected_value: id}
    version: none
    capabilities: [ExpectAssumeKHR]
    extensions: [SPV_KHR_expect_assume]
  OpArithmeticFenceEXT:
    opcode: 6145
    result: value
    operands: {target: id}
    version: none
    capabilities: [ArithmeticFenceEXT]
