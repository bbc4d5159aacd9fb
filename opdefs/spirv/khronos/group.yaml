# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpGroupAsyncCopy:
    opcode: 259
    result: value
    operands: {execution: id<Scope>, destination: id, source: id, num_elements: id, stride: id, event: id}
    capabilities: [Kernel]
  OpGroupWaitEvents:
    opcode: 260
    operands: {execution: id<Scope>, num_events: id, events_list: id}
    capabilities: [Kernel]
  OpGroupAll:
    opcode: 261
    result: value
    operands: {execution: id<Scope>, predicate: id}
    capabilities: [Groups]
  OpGroupAny:
    opcode: 262
    result: value
    operands: {execution: id<Scope>, predicate: id}
    capabilities: [Groups]
  OpGroupBroadcast:
    opcode: 263
    result: value
    operands: {execution: id<Scope>, value: id, local_id: id}
    capabilities: [Groups]
  OpGroupIAdd:
    opcode: 264
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupFAdd:
    opcode: 265
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupFMin:
    opcode: 266
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupUMin:
    opcode: 267
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupSMin:
    opcode: 268
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupFMax:
    opcode: 269
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupUMax:
    opcode: 270
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpGroupSMax:
    opcode: 271
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    capabilities: [Groups]
  OpSubgroupBallotKHR:
    opcode: 4421
    result: value
    operands: {predicate: id}
    version: none
    capabilities: [SubgroupBallotKHR]
    extensions: [SPV_KHR_shader_ballot]
  OpSubgroupFirstInvocationKHR:
    opcode: 4422
    result: value
    operands: {value: id}
    version: none
    capabilities: [SubgroupBallotKHR]
    extensions: [SPV_KHR_shader_ballot]
  OpSubgroupAllKHR:
    opcode: 4428
    result: value
    operands: {predicate: id}
    version: none
    capabilities: [SubgroupVoteKHR]
    extensions: [SPV_KHR_subgroup_vote]
  OpSubgroupAnyKHR:
    opcode: 4429
    result: value
    operands: {predicate: id}
    version: none
    capabilities: [SubgroupVoteKHR]
    extensions: [SPV_KHR_subgroup_vote]
  OpSubgroupAllEqualKHR:
    opcode: 4430
    result: value
    operands: {predicate: id}
    version: none
    capabilities: [SubgroupVoteKHR]
    extensions: [SPV_KHR_subgroup_vote]
  OpGroupNonUniformRotateKHR:
    opcode: 4431
    result: value
    operands: {execution: id<Scope>, value: id, delta: id, cluster_size: 'id?'}
    version: none
    capabilities: [GroupNonUniformRotateKHR]
  OpSubgroupReadInvocationKHR:
    opcode: 4432
    result: value
    operands: {value: id, index: id}
    version: none
    capabilities: [SubgroupBallotKHR]
    extensions: [SPV_KHR_shader_ballot]
  OpUntypedGroupAsyncCopyKHR:
    opcode: 4434
    result: value
    operands: {execution: id, destination: id, source: id, element_num_bytes: id, num_elements: id, stride: id,
      event: id, destination_memory_operands: 'MemoryAccess?', source_memory_operands: 'MemoryAccess?'}
    version: none
    capabilities: [UntypedPointersKHR]
  OpGroupIAddNonUniformAMD:
    opcode: 5000
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupFAddNonUniformAMD:
    opcode: 5001
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupFMinNonUniformAMD:
    opcode: 5002
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupUMinNonUniformAMD:
    opcode: 5003
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupSMinNonUniformAMD:
    opcode: 5004
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupFMaxNonUniformAMD:
    opcode: 5005
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupUMaxNonUniformAMD:
    opcode: 5006
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpGroupSMaxNonUniformAMD:
    opcode: 5007
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [Groups]
    extensions: [SPV_AMD_shader_ballot]
  OpSubgroupShuffleINTEL:
    opcode: 5571
    result: value
    operands: {data: id, invocation_id: id}
    version: none
    capabilities: [SubgroupShuffleINTEL]
  OpSubgroupShuffleDownINTEL:
    opcode: 5572
    result: value
    operands: {current: id, next: id, delta: id}
    version: none
    capabilities: [SubgroupShuffleINTEL]
  OpSubgroupShuffleUpINTEL:
    opcode: 5573
    result: value
    operands: {previous: id, current: id, delta: id}
    version: none
    capabilities: [SubgroupShuffleINTEL]
  OpSubgroupShuffleXorINTEL:
    opcode: 5574
    result: value
    operands: {data: id, value: id}
    version: none
    capabilities: [SubgroupShuffleINTEL]
  OpSubgroupBlockReadINTEL:
    opcode: 5575
    result: value
    operands: {ptr: id}
    version: none
    capabilities: [SubgroupBufferBlockIOINTEL]
  OpSubgroupBlockWriteINTEL:
    opcode: 5576
    operands: {ptr: id, data: id}
    version: none
    capabilities: [SubgroupBufferBlockIOINTEL]
  OpSubgroupImageBlockReadINTEL:
    opcode: 5577
    result: value
    operands: {image: id, coordinate: id}
    version: none
    capabilities: [SubgroupImageBlockIOINTEL]
  OpSubgroupImageBlockWriteINTEL:
    opcode: 5578
    operands: {image: id, coordinate: id, data: id}
    version: none
    capabilities: [SubgroupImageBlockIOINTEL]
  OpSubgroupImageMediaBlockReadINTEL:
    opcode: 5580
    result: value
    operands: {image: id, coordinate: id, width: id, height: id}
    version: none
    capabilities: [SubgroupImageMediaBlockIOINTEL]
  OpSubgroupImageMediaBlockWriteINTEL:
    opcode: 5581
    operands: {image: id, coordinate: id, width: id, height: id, data: id}
    version: none
    capabilities: [SubgroupImageMediaBlockIOINTEL]
  OpSubgroupBlockPrefetchINTEL:
    opcode: 6221
    operands: {ptr: id, num_bytes: id, memory_access: 'MemoryAccess?'}
    version: none
    capabilities: [SubgroupBufferPrefetchINTEL]
  OpSubgroup2DBlockLoadINTEL:
    opcode: 6231
    operands: {element_size: id, block_width: id, block_height: id, block_count: id, src_base_pointer: id,
      memory_width: id, memory_height: id, memory_pitch: id, coordinate: id, dst_pointer: id}
    version: none
    capabilities: [Subgroup2DBlockIOINTEL]
  OpSubgroup2DBlockLoadTransformINTEL:
    opcode: 6232
    operands: {element_size: id, block_width: id, block_height: id, block_count: id, src_base_pointer: id,
      memory_width: id, memory_height: id, memory_pitch: id, coordinate: id, dst_pointer: id}
    version: none
    capabilities: [Subgroup2DBlockTransformINTEL]
  OpSubgroup2DBlockLoadTransposeINTEL:
    opcode: 6233
    operands: {element_size: id, block_width: id, block_height: id, block_count: id, src_base_pointer: id,
      memory_width: id, memory_height: id, memory_pitch: id, coordinate: id, dst_pointer: id}
    version: none
    capabilities: [Subgroup2DBlockTransposeINTEL]
  OpSubgroup2DBlockPrefetchINTEL:
    opcode: 6234
    operands: {element_size: id, block_width: id, block_height: id, block_count: id, src_base_pointer: id,
      memory_width: id, memory_height: id, memory_pitch: id, coordinate: id}
    version: none
    capabilities: [Subgroup2DBlockIOINTEL]
  OpSubgroup2DBlockStoreINTEL:
    opcode: 6235
    operands: {element_size: id, block_width: id, block_height: id, block_count: id, src_pointer: id,
      dst_base_pointer: id, memory_width: id, memory_height: id, memory_pitch: id, coordinate: id}
    version: none
    capabilities: [Subgroup2DBlockIOINTEL]
  OpSubgroupMatrixMultiplyAccumulateINTEL:
    opcode: 6237
    result: value
    operands: {k_dim: id, matrix_a: id, matrix_b: id, matrix_c: id, matrix_multiply_accumulate_operands: 'MatrixMultiplyAccumulateOperands?'}
    version: none
    capabilities: [SubgroupMatrixMultiplyAccumulateINTEL]
  OpGroupIMulKHR:
    opcode: 6401
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupFMulKHR:
    opcode: 6402
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupBitwiseAndKHR:
    opcode: 6403
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupBitwiseOrKHR:
    opcode: 6404
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupBitwiseXorKHR:
    opcode: 6405
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupLogicalAndKHR:
    opcode: 6406
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupLogicalOrKHR:
    opcode: 6407
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
  OpGroupLogicalXorKHR:
    opcode: 6408
    result: value
    operands: {execution: id<Scope>, operation: GroupOperation, x: id}
    version: none
    capabilities: [GroupUniformArithmeticKHR]
