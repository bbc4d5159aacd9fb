# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpFDot2MixAcc32VALVE:
    opcode: 6916
    result: value
    operands: {vector_1: id, vector_2: id, accumulator: id}
    version: none
    capabilities: [DotProductFloat16AccFloat32VALVE, DotProductBFloat16AccVALVE]
  OpFDot2MixAcc16VALVE:
    opcode: 6917
    result: value
    operands: {vector_1: id, vector_2: id, accumulator: id}
    version: none
    capabilities: [DotProductFloat16AccFloat16VALVE, DotProductBFloat16AccVALVE]
  OpFDot4MixAcc32VALVE:
    opcode: 6918
    result: value
    operands: {vector_1: id, vector_2: id, accumulator: id}
    version: none
    capabilities: [DotProductFloat8AccFloat32VALVE]
