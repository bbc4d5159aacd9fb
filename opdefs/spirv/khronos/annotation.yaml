# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpDecorate:
    opcode: 71
    operands: {target: id, decoration: Decoration}
  OpMemberDecorate:
    opcode: 72
    operands: {structure_type: id, member: literal, decoration: Decoration}
  OpDecorationGroup: {opcode: 73, result: id}
  OpGroupDecorate:
    opcode: 74
    operands: {decoration_group: id, targets: id*}
  OpGroupMemberDecorate:
    opcode: 75
    operands: {decoration_group: id, targets: id*}
  OpDecorateId:
    opcode: 332
    operands: {target: id, decoration: Decoration}
    version: '1.2'
    extensions: [SPV_GOOGLE_hlsl_functionality1]
  OpMemberDecorateIdEXT:
    opcode: 5127
    operands: {structure_type: id, member: literal, decoration: Decoration}
    version: none
    capabilities: [DescriptorHeapEXT]
  OpDecorateString:
    opcode: 5632
    aliases: [OpDecorateStringGOOGLE]
    operands: {target: id, decoration: Decoration}
    version: '1.4'
    extensions: [SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1]
  OpMemberDecorateString:
    opcode: 5633
    aliases: [OpMemberDecorateStringGOOGLE]
    operands: {struct_type: id, member: literal, decoration: Decoration}
    version: '1.4'
    extensions: [SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1]
