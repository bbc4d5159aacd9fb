# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpEmitMeshTasksEXT:
    opcode: 5294
    operands: {group_count_x: id, group_count_y: id, group_count_z: id, payload: 'id?'}
    version: none
    capabilities: [MeshShadingEXT]
  OpSetMeshOutputsEXT:
    opcode: 5295
    operands: {vertex_count: id, primitive_count: id}
    version: none
    capabilities: [MeshShadingEXT]
  OpHitObjectRecordFromQueryEXT:
    opcode: 5304
    operands: {hit_object: id, ray_query: id, sbt_record_index: id, hit_object_attributes: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectRecordMissEXT:
    opcode: 5305
    operands: {hit_object: id, ray_flags: id, miss_index: id, ray_origin: id, ray_tmin: id, ray_direction: id,
      ray_tmax: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectRecordMissMotionEXT:
    opcode: 5306
    operands: {hit_object: id, ray_flags: id, miss_index: id, ray_origin: id, ray_tmin: id, ray_direction: id,
      ray_tmax: id, current_time: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
  OpHitObjectGetIntersectionTriangleVertexPositionsEXT:
    opcode: 5307
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetRayFlagsEXT:
    opcode: 5308
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectSetShaderBindingTableRecordIndexEXT:
    opcode: 5309
    operands: {hit_object: id, sbt_record_index: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectReorderExecuteShaderEXT:
    opcode: 5310
    operands: {hit_object: id, payload: id, hint: 'id?', bits: 'id?'}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectTraceReorderExecuteEXT:
    opcode: 5311
    operands: {hit_object: id, acceleration_structure: id, ray_flags: id, cull_mask: id, sbt_offset: id,
      sbt_stride: id, miss_index: id, ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, payload: id,
      hint: 'id?', bits: 'id?'}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectTraceMotionReorderExecuteEXT:
    opcode: 5312
    operands: {hit_object: id, acceleration_structure: id, ray_flags: id, cull_mask: id, sbt_offset: id,
      sbt_stride: id, miss_index: id, ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, current_time: id,
      payload: id, hint: 'id?', bits: 'id?'}
    version: none
    capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
  OpReorderThreadWithHintEXT:
    opcode: 5314
    operands: {hint: id, bits: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpReorderThreadWithHitObjectEXT:
    opcode: 5315
    operands: {hit_object: id, hint: 'id?', bits: 'id?'}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectTraceRayEXT:
    opcode: 5316
    operands: {hit_object: id, acceleration_structure: id, ray_flags: id, cull_mask: id, sbt_offset: id,
      sbt_stride: id, miss_index: id, ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, payload: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectTraceRayMotionEXT:
    opcode: 5317
    operands: {hit_object: id, acceleration_structure: id, ray_flags: id, cull_mask: id, sbt_offset: id,
      sbt_stride: id, miss_index: id, ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, current_time: id,
      payload: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
  OpHitObjectRecordEmptyEXT:
    opcode: 5318
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectExecuteShaderEXT:
    opcode: 5319
    operands: {hit_object: id, payload: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetCurrentTimeEXT:
    opcode: 5320
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
  OpHitObjectGetAttributesEXT:
    opcode: 5321
    operands: {hit_object: id, hit_object_attribute: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetHitKindEXT:
    opcode: 5322
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetPrimitiveIndexEXT:
    opcode: 5323
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetGeometryIndexEXT:
    opcode: 5324
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetInstanceIdEXT:
    opcode: 5325
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetInstanceCustomIndexEXT:
    opcode: 5326
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetObjectRayOriginEXT:
    opcode: 5327
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetObjectRayDirectionEXT:
    opcode: 5328
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetWorldRayDirectionEXT:
    opcode: 5329
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetWorldRayOriginEXT:
    opcode: 5330
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetObjectToWorldEXT:
    opcode: 5331
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetWorldToObjectEXT:
    opcode: 5332
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetRayTMaxEXT:
    opcode: 5333
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetRayTMinEXT:
    opcode: 5347
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetShaderBindingTableRecordIndexEXT:
    opcode: 5348
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectGetShaderRecordBufferHandleEXT:
    opcode: 5349
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectIsEmptyEXT:
    opcode: 5350
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectIsHitEXT:
    opcode: 5351
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpHitObjectIsMissEXT:
    opcode: 5352
    result: value
    operands: {hit_object: id}
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpBeginInvocationInterlockEXT:
    opcode: 5364
    version: none
    capabilities: [FragmentShaderSampleInterlockEXT, FragmentShaderPixelInterlockEXT, FragmentShaderShadingRateInterlockEXT]
    extensions: [SPV_EXT_fragment_shader_interlock]
  OpEndInvocationInterlockEXT:
    opcode: 5365
    version: none
    capabilities: [FragmentShaderSampleInterlockEXT, FragmentShaderPixelInterlockEXT, FragmentShaderShadingRateInterlockEXT]
    extensions: [SPV_EXT_fragment_shader_interlock]
  OpIsHelperInvocationEXT:
    opcode: 5381
    result: value
    version: none
    capabilities: [DemoteToHelperInvocation]
    extensions: [SPV_EXT_demote_to_helper_invocation]
