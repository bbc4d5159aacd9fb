# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpDPdx:
    opcode: 207
    result: value
    operands: {p: id}
    capabilities: [Shader]
  OpDPdy:
    opcode: 208
    result: value
    operands: {p: id}
    capabilities: [Shader]
  OpFwidth:
    opcode: 209
    result: value
    operands: {p: id}
    capabilities: [Shader]
  OpDPdxFine:
    opcode: 210
    result: value
    operands: {p: id}
    capabilities: [DerivativeControl]
  OpDPdyFine:
    opcode: 211
    result: value
    operands: {p: id}
    capabilities: [DerivativeControl]
  OpFwidthFine:
    opcode: 212
    result: value
    operands: {p: id}
    capabilities: [DerivativeControl]
  OpDPdxCoarse:
    opcode: 213
    result: value
    operands: {p: id}
    capabilities: [DerivativeControl]
  OpDPdyCoarse:
    opcode: 214
    result: value
    operands: {p: id}
    capabilities: [DerivativeControl]
  OpFwidthCoarse:
    opcode: 215
    result: value
    operands: {p: id}
    capabilities: [DerivativeControl]
