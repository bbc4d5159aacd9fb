# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpTensorReadARM:
    opcode: 4164
    result: value
    operands: {tensor: id, coordinates: id, tensor_operands: 'TensorOperands?'}
    version: none
    capabilities: [TensorsARM]
  OpTensorWriteARM:
    opcode: 4165
    operands: {tensor: id, coordinates: id, object: id, tensor_operands: 'TensorOperands?'}
    version: none
    capabilities: [TensorsARM]
  OpTensorQuerySizeARM:
    opcode: 4166
    result: value
    operands: {tensor: id, dimension: id}
    version: none
    capabilities: [TensorsARM]
