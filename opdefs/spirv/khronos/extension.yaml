# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpExtension:
    opcode: 10
    operands: {name: string}
  OpExtInstImport:
    opcode: 11
    result: id
    operands: {name: string}
  OpExtInst:
    opcode: 12
    result: value
    operands: {set: id, instruction: literal, operand_1: id*}
  OpExtInstWithForwardRefsKHR:
    opcode: 4433
    result: value
    operands: {set: id, instruction: literal, operand_1: id*}
    version: none
    extensions: [SPV_KHR_relaxed_extended_instruction]
  OpConditionalExtensionINTEL:
    opcode: 6248
    operands: {condition: id, name: string}
    version: none
    capabilities: [SpecConditionalINTEL]
