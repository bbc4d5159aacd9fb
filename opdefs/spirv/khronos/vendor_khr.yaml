# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpTraceRayKHR:
    opcode: 4445
    operands: {accel: id, ray_flags: id, cull_mask: id, sbt_offset: id, sbt_stride: id, miss_index: id,
      ray_origin: id, ray_tmin: id, ray_direction: id, ray_tmax: id, payload: id}
    version: none
    capabilities: [RayTracingKHR]
    extensions: [SPV_KHR_ray_tracing]
  OpExecuteCallableKHR:
    opcode: 4446
    operands: {sbt_index: id, callable_data: id}
    version: none
    capabilities: [RayTracingKHR]
    extensions: [SPV_KHR_ray_tracing]
  OpConvertUToAccelerationStructureKHR:
    opcode: 4447
    result: value
    operands: {accel: id}
    version: none
    capabilities: [RayTracingKHR, RayQueryKHR]
    extensions: [SPV_KHR_ray_tracing, SPV_KHR_ray_query]
  OpIgnoreIntersectionKHR:
    opcode: 4448
    version: none
    capabilities: [RayTracingKHR]
    extensions: [SPV_KHR_ray_tracing]
  OpTerminateRayKHR:
    opcode: 4449
    version: none
    capabilities: [RayTracingKHR]
    extensions: [SPV_KHR_ray_tracing]
  OpRayQueryInitializeKHR:
    opcode: 4473
    operands: {ray_query: id, accel: id, ray_flags: id, cull_mask: id, ray_origin: id, ray_t_min: id,
      ray_direction: id, ray_t_max: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryTerminateKHR:
    opcode: 4474
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGenerateIntersectionKHR:
    opcode: 4475
    operands: {ray_query: id, hit_t: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryConfirmIntersectionKHR:
    opcode: 4476
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryProceedKHR:
    opcode: 4477
    result: value
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionTypeKHR:
    opcode: 4479
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpReadClockKHR:
    opcode: 5056
    result: value
    operands: {scope: id<Scope>}
    version: none
    capabilities: [ShaderClockKHR]
  OpReportIntersectionKHR:
    opcode: 5334
    aliases: [OpReportIntersectionNV]
    result: value
    operands: {hit: id, hit_kind: id}
    version: none
    capabilities: [RayTracingNV, RayTracingKHR]
    extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
  OpRayQueryGetIntersectionTriangleVertexPositionsKHR:
    opcode: 5340
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryPositionFetchKHR]
  OpRayQueryGetRayTMinKHR:
    opcode: 6016
    result: value
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetRayFlagsKHR:
    opcode: 6017
    result: value
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionTKHR:
    opcode: 6018
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionInstanceCustomIndexKHR:
    opcode: 6019
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionInstanceIdKHR:
    opcode: 6020
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
    opcode: 6021
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionGeometryIndexKHR:
    opcode: 6022
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionPrimitiveIndexKHR:
    opcode: 6023
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionBarycentricsKHR:
    opcode: 6024
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionFrontFaceKHR:
    opcode: 6025
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionCandidateAABBOpaqueKHR:
    opcode: 6026
    result: value
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionObjectRayDirectionKHR:
    opcode: 6027
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionObjectRayOriginKHR:
    opcode: 6028
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetWorldRayDirectionKHR:
    opcode: 6029
    result: value
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetWorldRayOriginKHR:
    opcode: 6030
    result: value
    operands: {ray_query: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionObjectToWorldKHR:
    opcode: 6031
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpRayQueryGetIntersectionWorldToObjectKHR:
    opcode: 6032
    result: value
    operands: {ray_query: id, intersection: id}
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
