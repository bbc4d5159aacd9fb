# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpHitObjectRecordHitMotionNV:
    opcode: 5249
    operands: {hit_object: id, acceleration_structure: id, instance_id: id, primitive_id: id, geometry_index: id,
      hit_kind: id, sbt_record_offset: id, sbt_record_stride: id, origin: id, t_min: id, direction: id,
      t_max: id, current_time: id, hit_object_attributes: id}
    version: none
    capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
  OpHitObjectRecordHitWithIndexMotionNV:
    opcode: 5250
    operands: {hit_object: id, acceleration_structure: id, instance_id: id, primitive_id: id, geometry_index: id,
      hit_kind: id, sbt_record_index: id, origin: id, t_min: id, direction: id, t_max: id, current_time: id,
      hit_object_attributes: id}
    version: none
    capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
  OpHitObjectRecordMissMotionNV:
    opcode: 5251
    operands: {hit_object: id, sbt_index: id, origin: id, t_min: id, direction: id, t_max: id, current_time: id}
    version: none
    capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
  OpHitObjectGetWorldToObjectNV:
    opcode: 5252
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetObjectToWorldNV:
    opcode: 5253
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetObjectRayDirectionNV:
    opcode: 5254
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetObjectRayOriginNV:
    opcode: 5255
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectTraceRayMotionNV:
    opcode: 5256
    operands: {hit_object: id, acceleration_structure: id, ray_flags: id, cullmask: id, sbt_record_offset: id,
      sbt_record_stride: id, miss_index: id, origin: id, t_min: id, direction: id, t_max: id, time: id,
      payload: id}
    version: none
    capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
  OpHitObjectGetShaderRecordBufferHandleNV:
    opcode: 5257
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetShaderBindingTableRecordIndexNV:
    opcode: 5258
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectRecordEmptyNV:
    opcode: 5259
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectTraceRayNV:
    opcode: 5260
    operands: {hit_object: id, acceleration_structure: id, ray_flags: id, cullmask: id, sbt_record_offset: id,
      sbt_record_stride: id, miss_index: id, origin: id, t_min: id, direction: id, t_max: id, payload: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectRecordHitNV:
    opcode: 5261
    operands: {hit_object: id, acceleration_structure: id, instance_id: id, primitive_id: id, geometry_index: id,
      hit_kind: id, sbt_record_offset: id, sbt_record_stride: id, origin: id, t_min: id, direction: id,
      t_max: id, hit_object_attributes: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectRecordHitWithIndexNV:
    opcode: 5262
    operands: {hit_object: id, acceleration_structure: id, instance_id: id, primitive_id: id, geometry_index: id,
      hit_kind: id, sbt_record_index: id, origin: id, t_min: id, direction: id, t_max: id, hit_object_attributes: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectRecordMissNV:
    opcode: 5263
    operands: {hit_object: id, sbt_index: id, origin: id, t_min: id, direction: id, t_max: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectExecuteShaderNV:
    opcode: 5264
    operands: {hit_object: id, payload: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetCurrentTimeNV:
    opcode: 5265
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetAttributesNV:
    opcode: 5266
    operands: {hit_object: id, hit_object_attribute: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetHitKindNV:
    opcode: 5267
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetPrimitiveIndexNV:
    opcode: 5268
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetGeometryIndexNV:
    opcode: 5269
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetInstanceIdNV:
    opcode: 5270
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetInstanceCustomIndexNV:
    opcode: 5271
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetWorldRayDirectionNV:
    opcode: 5272
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetWorldRayOriginNV:
    opcode: 5273
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetRayTMaxNV:
    opcode: 5274
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectGetRayTMinNV:
    opcode: 5275
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectIsEmptyNV:
    opcode: 5276
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectIsHitNV:
    opcode: 5277
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpHitObjectIsMissNV:
    opcode: 5278
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpReorderThreadWithHitObjectNV:
    opcode: 5279
    operands: {hit_object: id, hint: 'id?', bits: 'id?'}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpReorderThreadWithHintNV:
    opcode: 5280
    operands: {hint: id, bits: id}
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpCooperativeVectorMatrixMulNV:
    opcode: 5289
    result: value
    operands: {input: id, input_interpretation: id, matrix: id, matrix_offset: id, matrix_interpretation: id,
      m: id, k: id, memory_layout: id, transpose: id, matrix_stride: 'id?', cooperative_matrix_operands: 'CooperativeMatrixOperands?'}
    version: none
    capabilities: [CooperativeVectorNV]
  OpCooperativeVectorOuterProductAccumulateNV:
    opcode: 5290
    operands: {pointer: id, offset: id, a: id, b: id, memory_layout: id, matrix_interpretation: id, matrix_stride: 'id?'}
    version: none
    capabilities: [CooperativeVectorTrainingNV]
  OpCooperativeVectorReduceSumAccumulateNV:
    opcode: 5291
    operands: {pointer: id, offset: id, v: id}
    version: none
    capabilities: [CooperativeVectorTrainingNV]
  OpCooperativeVectorMatrixMulAddNV:
    opcode: 5292
    result: value
    operands: {input: id, input_interpretation: id, matrix: id, matrix_offset: id, matrix_interpretation: id,
      bias: id, bias_offset: id, bias_interpretation: id, m: id, k: id, memory_layout: id, transpose: id,
      matrix_stride: 'id?', cooperative_matrix_operands: 'CooperativeMatrixOperands?'}
    version: none
    capabilities: [CooperativeVectorNV]
  OpWritePackedPrimitiveIndices4x8NV:
    opcode: 5299
    operands: {index_offset: id, packed_indices: id}
    version: none
    capabilities: [MeshShadingNV]
    extensions: [SPV_NV_mesh_shader]
  OpFetchMicroTriangleVertexPositionNV:
    opcode: 5300
    result: value
    operands: {accel: id, instance_id: id, geometry_index: id, primitive_index: id, barycentric: id}
    version: none
    capabilities: [DisplacementMicromapNV]
  OpFetchMicroTriangleVertexBarycentricNV:
    opcode: 5301
    result: value
    operands: {accel: id, instance_id: id, geometry_index: id, primitive_index: id, barycentric: id}
    version: none
    capabilities: [DisplacementMicromapNV]
  OpIgnoreIntersectionNV:
    opcode: 5335
    version: none
    capabilities: [RayTracingNV]
    extensions: [SPV_NV_ray_tracing]
  OpTerminateRayNV:
    opcode: 5336
    version: none
    capabilities: [RayTracingNV]
    extensions: [SPV_NV_ray_tracing]
  OpTraceNV:
    opcode: 5337
    operands: {accel: id, ray_flags: id, cull_mask: id, sbt_offset: id, sbt_stride: id, miss_index: id,
      ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, payload_id: id}
    version: none
    capabilities: [RayTracingNV]
    extensions: [SPV_NV_ray_tracing]
  OpTraceMotionNV:
    opcode: 5338
    operands: {accel: id, ray_flags: id, cull_mask: id, sbt_offset: id, sbt_stride: id, miss_index: id,
      ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, time: id, payload_id: id}
    version: none
    capabilities: [RayTracingMotionBlurNV]
    extensions: [SPV_NV_ray_tracing_motion_blur]
  OpTraceRayMotionNV:
    opcode: 5339
    operands: {accel: id, ray_flags: id, cull_mask: id, sbt_offset: id, sbt_stride: id, miss_index: id,
      ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, time: id, payload: id}
    version: none
    capabilities: [RayTracingMotionBlurNV]
    extensions: [SPV_NV_ray_tracing_motion_blur]
  OpExecuteCallableNV:
    opcode: 5344
    operands: {sbt_index: id, callable_data_id: id}
    version: none
    capabilities: [RayTracingNV]
    extensions: [SPV_NV_ray_tracing]
  OpRayQueryGetIntersectionClusterIdNV:
    opcode: 5345
    aliases: [OpRayQueryGetClusterIdNV]
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingClusterAccelerationStructureNV]
  OpHitObjectGetClusterIdNV:
    opcode: 5346
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingClusterAccelerationStructureNV]
  OpCooperativeMatrixLoadNV:
    opcode: 5359
    result: value
    operands: {pointer: id, stride: id, column_major: id, memory_access: 'MemoryAccess?'}
    version: none
    capabilities: [CooperativeMatrixNV]
    extensions: [SPV_NV_cooperative_matrix]
  OpCooperativeMatrixStoreNV:
    opcode: 5360
    operands: {pointer: id, object: id, stride: id, column_major: id, memory_access: 'MemoryAccess?'}
    version: none
    capabilities: [CooperativeMatrixNV]
    extensions: [SPV_NV_cooperative_matrix]
  OpCooperativeMatrixMulAddNV:
    opcode: 5361
    result: value
    operands: {a: id, b: id, c: id}
    version: none
    capabilities: [CooperativeMatrixNV]
    extensions: [SPV_NV_cooperative_matrix]
  OpCooperativeMatrixLengthNV:
    opcode: 5362
    result: value
    operands: {type: id}
    version: none
    capabilities: [CooperativeMatrixNV]
    extensions: [SPV_NV_cooperative_matrix]
  OpCreateTensorLayoutNV:
    opcode: 5372
    result: value
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorLayoutSetDimensionNV:
    opcode: 5373
    result: value
    operands: {tensor_layout: id, dim: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorLayoutSetStrideNV:
    opcode: 5374
    result: value
    operands: {tensor_layout: id, stride: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorLayoutSliceNV:
    opcode: 5375
    result: value
    operands: {tensor_layout: id, operands: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorLayoutSetClampValueNV:
    opcode: 5376
    result: value
    operands: {tensor_layout: id, value: id}
    version: none
    capabilities: [TensorAddressingNV]
  OpCreateTensorViewNV:
    opcode: 5377
    result: value
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorViewSetDimensionNV:
    opcode: 5378
    result: value
    operands: {tensor_view: id, dim: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorViewSetStrideNV:
    opcode: 5379
    result: value
    operands: {tensor_view: id, stride: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorViewSetClipNV:
    opcode: 5382
    result: value
    operands: {tensor_view: id, clip_row_offset: id, clip_row_span: id, clip_col_offset: id, clip_col_span: id}
    version: none
    capabilities: [TensorAddressingNV]
  OpTensorLayoutSetBlockSizeNV:
    opcode: 5384
    result: value
    operands: {tensor_layout: id, block_size: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpConvertUToImageNV:
    opcode: 5391
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessTextureNV]
  OpConvertUToSamplerNV:
    opcode: 5392
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessTextureNV]
  OpConvertImageToUNV:
    opcode: 5393
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessTextureNV]
  OpConvertSamplerToUNV:
    opcode: 5394
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessTextureNV]
  OpConvertUToSampledImageNV:
    opcode: 5395
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessTextureNV]
  OpConvertSampledImageToUNV:
    opcode: 5396
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessTextureNV]
  OpSamplerImageAddressingModeNV:
    opcode: 5397
    operands: {bit_width: literal}
    version: none
    capabilities: [BindlessTextureNV]
  OpRayQueryGetIntersectionSpherePositionNV:
    opcode: 5427
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingSpheresGeometryNV]
  OpRayQueryGetIntersectionSphereRadiusNV:
    opcode: 5428
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingSpheresGeometryNV]
  OpRayQueryGetIntersectionLSSPositionsNV:
    opcode: 5429
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
  OpRayQueryGetIntersectionLSSRadiiNV:
    opcode: 5430
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
  OpRayQueryGetIntersectionLSSHitValueNV:
    opcode: 5431
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
  OpHitObjectGetSpherePositionNV:
    opcode: 5432
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingSpheresGeometryNV]
  OpHitObjectGetSphereRadiusNV:
    opcode: 5433
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingSpheresGeometryNV]
  OpHitObjectGetLSSPositionsNV:
    opcode: 5434
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
  OpHitObjectGetLSSRadiiNV:
    opcode: 5435
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
  OpHitObjectIsSphereHitNV:
    opcode: 5436
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingSpheresGeometryNV]
  OpHitObjectIsLSSHitNV:
    opcode: 5437
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
  OpRayQueryIsSphereHitNV:
    opcode: 5438
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingSpheresGeometryNV]
  OpRayQueryIsLSSHitNV:
    opcode: 5439
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayTracingLinearSweptSpheresGeometryNV]
