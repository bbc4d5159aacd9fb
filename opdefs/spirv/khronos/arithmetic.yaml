# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpSNegate:
    opcode: 126
    result: value
    operands: {operand: id}
  OpFNegate:
    opcode: 127
    result: value
    operands: {operand: id}
  OpIAdd:
    opcode: 128
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFAdd:
    opcode: 129
    result: value
    operands: {operand_1: id, operand_2: id}
  OpISub:
    opcode: 130
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFSub:
    opcode: 131
    result: value
    operands: {operand_1: id, operand_2: id}
  OpIMul:
    opcode: 132
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFMul:
    opcode: 133
    result: value
    operands: {operand_1: id, operand_2: id}
  OpUDiv:
    opcode: 134
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSDiv:
    opcode: 135
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFDiv:
    opcode: 136
    result: value
    operands: {operand_1: id, operand_2: id}
  OpUMod:
    opcode: 137
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSRem:
    opcode: 138
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSMod:
    opcode: 139
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFRem:
    opcode: 140
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFMod:
    opcode: 141
    result: value
    operands: {operand_1: id, operand_2: id}
  OpVectorTimesScalar:
    opcode: 142
    result: value
    operands: {vector: id, scalar: id}
  OpMatrixTimesScalar:
    opcode: 143
    result: value
    operands: {matrix: id, scalar: id}
    capabilities: [Matrix]
  OpVectorTimesMatrix:
    opcode: 144
    result: value
    operands: {vector: id, matrix: id}
    capabilities: [Matrix]
  OpMatrixTimesVector:
    opcode: 145
    result: value
    operands: {matrix: id, vector: id}
    capabilities: [Matrix]
  OpMatrixTimesMatrix:
    opcode: 146
    result: value
    operands: {left_matrix: id, right_matrix: id}
    capabilities: [Matrix]
  OpOuterProduct:
    opcode: 147
    result: value
    operands: {vector_1: id, vector_2: id}
    capabilities: [Matrix]
  OpDot:
    opcode: 148
    result: value
    operands: {vector_1: id, vector_2: id}
  OpIAddCarry:
    opcode: 149
    result: value
    operands: {operand_1: id, operand_2: id}
  OpISubBorrow:
    opcode: 150
    result: value
    operands: {operand_1: id, operand_2: id}
  OpUMulExtended:
    opcode: 151
    result: value
    operands: {operand_1: id, operand_2: id}
  OpSMulExtended:
    opcode: 152
    result: value
    operands: {operand_1: id, operand_2: id}
  OpFmaKHR:
    opcode: 4427
    result: value
    operands: {operand_1: id, operand_2: id, operand_3: id}
    version: none
    capabilities: [FMAKHR]
  OpSDot:
    opcode: 4450
    aliases: [OpSDotKHR]
    result: value
    operands: {vector_1: id, vector_2: id, packed_vector_format: 'PackedVectorFormat?'}
    version: '1.6'
    capabilities: [DotProduct]
    extensions: [SPV_KHR_integer_dot_product]
  OpUDot:
    opcode: 4451
    aliases: [OpUDotKHR]
    result: value
    operands: {vector_1: id, vector_2: id, packed_vector_format: 'PackedVectorFormat?'}
    version: '1.6'
    capabilities: [DotProduct]
    extensions: [SPV_KHR_integer_dot_product]
  OpSUDot:
    opcode: 4452
    aliases: [OpSUDotKHR]
    result: value
    operands: {vector_1: id, vector_2: id, packed_vector_format: 'PackedVectorFormat?'}
    version: '1.6'
    capabilities: [DotProduct]
    extensions: [SPV_KHR_integer_dot_product]
  OpSDotAccSat:
    opcode: 4453
    aliases: [OpSDotAccSatKHR]
    result: value
    operands: {vector_1: id, vector_2: id, accumulator: id, packed_vector_format: 'PackedVectorFormat?'}
    version: '1.6'
    capabilities: [DotProduct]
    extensions: [SPV_KHR_integer_dot_product]
  OpUDotAccSat:
    opcode: 4454
    aliases: [OpUDotAccSatKHR]
    result: value
    operands: {vector_1: id, vector_2: id, accumulator: id, packed_vector_format: 'PackedVectorFormat?'}
    version: '1.6'
    capabilities: [DotProduct]
    extensions: [SPV_KHR_integer_dot_product]
  OpSUDotAccSat:
    opcode: 4455
    aliases: [OpSUDotAccSatKHR]
    result: value
    operands: {vector_1: id, vector_2: id, accumulator: id, packed_vector_format: 'PackedVectorFormat?'}
    version: '1.6'
    capabilities: [DotProduct]
    extensions: [SPV_KHR_integer_dot_product]
  OpCooperativeMatrixMulAddKHR:
    opcode: 4459
    result: value
    operands: {a: id, b: id, c: id, cooperative_matrix_operands: 'CooperativeMatrixOperands?'}
    version: none
    capabilities: [CooperativeMatrixKHR]
  OpCooperativeMatrixReduceNV:
    opcode: 5366
    result: value
    operands: {matrix: id, reduce: CooperativeMatrixReduce, combine_func: id}
    version: none
    capabilities: [CooperativeMatrixReductionsNV]
