# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpSourceContinued:
    opcode: 2
    operands: {continued_source: string}
  OpSource:
    opcode: 3
    operands: {source_language: SourceLanguage, version: literal, file: 'id?', source: 'string?'}
  OpSourceExtension:
    opcode: 4
    operands: {extension: string}
  OpName:
    opcode: 5
    operands: {target: id, name: string}
  OpMemberName:
    opcode: 6
    operands: {type: id, member: literal, name: string}
  OpString:
    opcode: 7
    result: id
    operands: {string: string}
  OpLine:
    opcode: 8
    operands: {file: id, line: literal, column: literal}
  OpNoLine: {opcode: 317}
  OpModuleProcessed:
    opcode: 330
    operands: {process: string}
    version: '1.1'
