# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpGraphConstantARM:
    opcode: 4181
    result: value
    operands: {graph_constant_id: literal}
    version: none
    capabilities: [GraphARM]
  OpGraphEntryPointARM:
    opcode: 4182
    operands: {graph: id, name: string, interface: id*}
    version: none
    capabilities: [GraphARM]
  OpGraphARM:
    opcode: 4183
    result: value
    version: none
    capabilities: [GraphARM]
  OpGraphInputARM:
    opcode: 4184
    result: value
    operands: {input_index: id, element_index: id*}
    version: none
    capabilities: [GraphARM]
  OpGraphSetOutputARM:
    opcode: 4185
    operands: {value: id, output_index: id, element_index: id*}
    version: none
    capabilities: [GraphARM]
  OpGraphEndARM:
    opcode: 4186
    version: none
    capabilities: [GraphARM]
