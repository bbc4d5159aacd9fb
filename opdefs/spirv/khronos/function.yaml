# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpFunction:
    opcode: 54
    result: value
    operands: {function_control: FunctionControl, function_type: id}
  OpFunctionParameter: {opcode: 55, result: value}
  OpFunctionEnd: {opcode: 56}
  OpFunctionCall:
    opcode: 57
    result: value
    operands: {function: id, argument: id*}
  OpCooperativeMatrixPerElementOpNV:
    opcode: 5369
    result: value
    operands: {matrix: id, func: id, operands: id*}
    version: none
    capabilities: [CooperativeMatrixPerElementOperationsNV]
