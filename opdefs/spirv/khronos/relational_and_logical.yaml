# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpAny:
    opcode: 154
    result: value
    operands: {vector: id}
  OpAll:
    opcode: 155
    result: value
    operands: {vector: id}
  OpIsNan:
    opcode: 156
    result: value
    operands: {x: id}
  OpIsInf:
    opcode: 157
    result: value
    operands: {x: id}
  OpIsFinite:
    opcode: 158
    result: value
    operands: {x: id}
    capabilities: [Kernel]
  OpIsNormal:
    opcode: 159
    result: value
    operands: {x: id}
    capabilities: [Kernel]
  OpSignBitSet:
    opcode: 160
    result: value
    operands: {x: id}
    capabilities: [Kernel]
  OpLessOrGreater:
    opcode: 161
    result: value
    operands: {x: id, y: id}
    last_version: '1.5'
    capabilities: [Kernel]
  OpOrdered:
    opcode: 162
    result: value
    operands: {x: id, y: id}
    capabilities: [Kernel]
  OpUnordered:
    opcode: 163
    result: value
    operands: {x: id, y: id}
    capabilities: [Kernel]
  OpLogicalEqual:
    opcode: 164
    result: value
    operands: {operand_1: id, operand_2: id}
  OpLogicalNotEqual:
    opcode: 165
    result: value
    operands: {operand_1: id, operand_2: id}
  OpLogicalOr:
    opcode: 166
    result: value
    operands: {operand_1: id, operand_2: id}
  OpLogicalAnd:
    opcode: 167
    result: value
    operands: {operand_1: id, operand_2: id}
  OpLogicalNot:
    opcode: 168
    result: value
    operands: {operand: id}
  OpSelect:
    opcode: 169
    result: value
    operands: {condition: id, object_1: id, object_2: id}
  OpIEqual:
    opcode: 170
    result: value
    operands: {operand_1: id, operand_2: id}
  OpINotEqual:
    opcode: 171
    result: value
    operands: {operand_1: id, operand_2: id}
  OpUGreaterThan:
    opcode: 172
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSGreaterThan:
    opcode: 173
    result: value
    operands: {operand_1: id, operand_2: id}
  OpUGreaterThanEqual:
    opcode: 174
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSGreaterThanEqual:
    opcode: 175
    result: value
    operands: {operand_1: id, operand_2: id}
  OpULessThan:
    opcode: 176
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSLessThan:
    opcode: 177
    result: value
    operands: {operand_1: id, operand_2: id}
  OpULessThanEqual:
    opcode: 178
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSLessThanEqual:
    opcode: 179
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFOrdEqual:
    opcode: 180
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFUnordEqual:
    opcode: 181
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFOrdNotEqual:
    opcode: 182
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFUnordNotEqual:
    opcode: 183
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFOrdLessThan:
    opcode: 184
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFUnordLessThan:
    opcode: 185
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFOrdGreaterThan:
    opcode: 186
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFUnordGreaterThan:
    opcode: 187
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFOrdLessThanEqual:
    opcode: 188
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFUnordLessThanEqual:
    opcode: 189
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFOrdGreaterThanEqual:
    opcode: 190
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFUnordGreaterThanEqual:
    opcode: 191
    result: value
    operands: {operand_1: id, operand_2: id}
