# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpVectorExtractDynamic:
    opcode: 77
    result: value
    operands: {vector: id, index: id}
  OpVectorInsertDynamic:
    opcode: 78
    result: value
    operands: {vector: id, component: id, index: id}
  OpVectorShuffle:
    opcode: 79
    result: value
    operands: {vector_1: id, vector_2: id, components: literal*}
  OpCompositeConstruct:
    opcode: 80
    result: value
    operands: {constituents: id*}
  OpCompositeExtract:
    opcode: 81
    result: value
    operands: {composite: id, indexes: literal*}
  OpCompositeInsert:
    opcode: 82
    result: value
    operands: {object: id, composite: id, indexes: literal*}
  OpCopyObject:
    opcode: 83
    result: value
    operands: {operand: id}
  OpTranspose:
    opcode: 84
    result: value
    operands: {matrix: id}
    capabilities: [Matrix]
  OpCopyLogical:
    opcode: 400
    result: value
    operands: {operand: id}
    version: '1.4'
  OpCompositeConstructReplicateEXT:
    opcode: 4463
    result: value
    operands: {value: id}
    version: none
    capabilities: [ReplicatedCompositesEXT]
  OpCompositeConstructCoopMatQCOM:
    opcode: 4540
    result: value
    operands: {source_array: id}
    version: none
    capabilities: [CooperativeMatrixConversionQCOM]
  OpCompositeExtractCoopMatQCOM:
    opcode: 4541
    result: value
    operands: {source_cooperative_matrix: id}
    version: none
    capabilities: [CooperativeMatrixConversionQCOM]
  OpExtractSubArrayQCOM:
    opcode: 4542
    result: value
    operands: {source_array: id, index: id}
    version: none
    capabilities: [CooperativeMatrixConversionQCOM]
  OpCompositeConstructContinuedINTEL:
    opcode: 6096
    result: value
    operands: {constituents: id*}
    version: none
    capabilities: [LongCompositesINTEL]
  OpConditionalCopyObjectINTEL:
    opcode: 6254
    result: value
    operands: {condition: id*}
    version: none
    capabilities: [SpecConditionalINTEL]
