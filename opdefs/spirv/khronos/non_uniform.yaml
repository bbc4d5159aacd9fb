# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpGroupNonUniformElect:
    opcode: 333
    result: value
    operands: {execution: id<Scope>}
    version: '1.3'
    capabilities: [GroupNonUniform]
  OpGroupNonUniformAll:
    opcode: 334
    result: value
    operands: {execution: id<Scope>, predicate: id}
    version: '1.3'
    capabilities: [GroupNonUniformVote]
  OpGroupNonUniformAny:
    opcode: 335
    result: value
    operands: {execution: id<Scope>, predicate: id}
    version: '1.3'
    capabilities: [GroupNonUniformVote]
  OpGroupNonUniformAllEqual:
    opcode: 336
    result: value
    operands: {execution: id<Scope>, value: id}
    version: '1.3'
    capabilities: [GroupNonUniformVote]
  OpGroupNonUniformBroadcast:
    opcode: 337
    result: value
    operands: {execution: id<Scope>, value: id, invocation_id: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformBroadcastFirst:
    opcode: 338
    result: value
    operands: {execution: id<Scope>, value: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformBallot:
    opcode: 339
    result: value
    operands: {execution: id<Scope>, predicate: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformInverseBallot:
    opcode: 340
    result: value
    operands: {execution: id<Scope>, value: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformBallotBitExtract:
    opcode: 341
    result: value
    operands: {execution: id<Scope>, value: id, index: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformBallotBitCount:
    opcode: 342
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformBallotFindLSB:
    opcode: 343
    result: value
    operands: {execution: id<Scope>, value: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformBallotFindMSB:
    opcode: 344
    result: value
    operands: {execution: id<Scope>, value: id}
    version: '1.3'
    capabilities: [GroupNonUniformBallot]
  OpGroupNonUniformShuffle:
    opcode: 345
    result: value
    operands: {execution: id<Scope>, value: id, invocation_id: id}
    version: '1.3'
    capabilities: [GroupNonUniformShuffle]
  OpGroupNonUniformShuffleXor:
    opcode: 346
    result: value
    operands: {execution: id<Scope>, value: id, mask: id}
    version: '1.3'
    capabilities: [GroupNonUniformShuffle]
  OpGroupNonUniformShuffleUp:
    opcode: 347
    result: value
    operands: {execution: id<Scope>, value: id, delta: id}
    version: '1.3'
    capabilities: [GroupNonUniformShuffleRelative]
  OpGroupNonUniformShuffleDown:
    opcode: 348
    result: value
    operands: {execution: id<Scope>, value: id, delta: id}
    version: '1.3'
    capabilities: [GroupNonUniformShuffleRelative]
  OpGroupNonUniformIAdd:
    opcode: 349
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformFAdd:
    opcode: 350
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformIMul:
    opcode: 351
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformFMul:
    opcode: 352
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformSMin:
    opcode: 353
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformUMin:
    opcode: 354
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformFMin:
    opcode: 355
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformSMax:
    opcode: 356
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformUMax:
    opcode: 357
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformFMax:
    opcode: 358
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformBitwiseAnd:
    opcode: 359
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformBitwiseOr:
    opcode: 360
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformBitwiseXor:
    opcode: 361
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformLogicalAnd:
    opcode: 362
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformLogicalOr:
    opcode: 363
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformLogicalXor:
    opcode: 364
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, value: id, cluster_size: 'id?'}
    version: '1.3'
    capabilities: [GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT]
  OpGroupNonUniformQuadBroadcast:
    opcode: 365
    result: value
    operands: {execution: id<Scope>, value: id, index: id}
    version: '1.3'
    capabilities: [GroupNonUniformQuad]
  OpGroupNonUniformQuadSwap:
    opcode: 366
    result: value
    operands: {execution: id<Scope>, value: id, direction: id}
    version: '1.3'
    capabilities: [GroupNonUniformQuad]
  OpGroupNonUniformQuadAllKHR:
    opcode: 5110
    result: value
    operands: {predicate: id}
    version: none
    capabilities: [QuadControlKHR]
  OpGroupNonUniformQuadAnyKHR:
    opcode: 5111
    result: value
    operands: {predicate: id}
    version: none
    capabilities: [QuadControlKHR]
  OpGroupNonUniformPartitionEXT:
    opcode: 5296
    aliases: [OpGroupNonUniformPartitionNV]
    result: value
    operands: {value: id}
    version: none
    capabilities: [GroupNonUniformPartitionedEXT]
