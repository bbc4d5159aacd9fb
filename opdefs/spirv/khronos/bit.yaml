# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpShiftRightLogical:
    opcode: 194
    result: value
    operands: {base: id, shift: id}
  OpShiftRightArithmetic:
    opcode: 195
    result: value
    operands: {base: id, shift: id}
  OpShiftLeftLogical:
    opcode: 196
    result: value
    operands: {base: id, shift: id}
  OpBitwiseOr:
    opcode: 197
    result: value
    operands: {operand_1: id, operand_2: id}
  OpBitwiseXor:
    opcode: 198
    result: value
    operands: {operand_1: id, operand_2: id}
  OpBitwiseAnd:
    opcode: 199
    result: value
    operands: {operand_1: id, operand_2: id}
  OpNot:
    opcode: 200
    result: value
    operands: {operand: id}
  OpBitFieldInsert:
    opcode: 201
    result: value
    operands: {base: id, insert: id, offset: id, count: id}
    capabilities: [Shader, BitInstructions]
  OpBitFieldSExtract:
    opcode: 202
    result: value
    operands: {base: id, offset: id, count: id}
    capabilities: [Shader, BitInstructions]
  OpBitFieldUExtract:
    opcode: 203
    result: value
    operands: {base: id, offset: id, count: id}
    capabilities: [Shader, BitInstructions]
  OpBitReverse:
    opcode: 204
    result: value
    operands: {base: id}
    capabilities: [Shader, BitInstructions]
  OpBitCount:
    opcode: 205
    result: value
    operands: {base: id}
  OpBitwiseFunctionINTEL:
    opcode: 6242
    result: value
    operands: {a: id, b: id, c: id, lut_index: id}
    version: none
    capabilities: [TernaryBitwiseFunctionINTEL]
