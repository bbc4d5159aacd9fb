# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpEmitVertex:
    opcode: 218
    capabilities: [Geometry]
  OpEndPrimitive:
    opcode: 219
    capabilities: [Geometry]
  OpEmitStreamVertex:
    opcode: 220
    operands: {stream: id}
    capabilities: [GeometryStreams]
  OpEndStreamPrimitive:
    opcode: 221
    operands: {stream: id}
    capabilities: [GeometryStreams]
