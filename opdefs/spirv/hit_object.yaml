summary: Hit objects, which record a traced ray so that invocations can regroup before shading it.

constraints:
  HitObject: {is: PointerType, where: {pointee: HitObjectEXTType | HitObjectNVType}, summary: a pointer to a hit object}
  HitAttributes: DataIn<StorageClass.HitObjectAttributeEXT | StorageClass.HitObjectAttributeNV>

families:
  record: {operands: {hit_object: HitObject}}
  record_update: {family: record, effects: {reads: hit_object, writes: hit_object}}
  record_value: {family: record, effects: {reads: hit_object}}
  record_bool: {family: record_value, results: {result: i1}}
  record_int: {family: record_value, results: {result: Int32}, infer: {result: i32}}
  record_float: {family: record_value, results: {result: f32}}
  record_point: {family: record_value, results: {result: Point}, infer: {result: "vector_type(3, f32)"}}
  record_matrix: {family: record_value, results: {result: Transform}}
  record_array: {family: record_value, results: {result: ArrayType}}
  record_handle: {family: record_value, results: {result: "Counted<Int32, 2>"}}
  record_shading: {family: record, operands: {payload: Payload}}
  record_attributes: {family: record_value, operands: {hit_attributes: HitAttributes}, effects: {writes: hit_attributes}}
  record_miss:
    family: record_update
    operands:
      {ray_flags: Int32, miss_index: Unsigned32, ray_origin: Point, ray_tmin: Float32, ray_direction: Point, ray_tmax: Float32}
  record_ray:
    family: record
    operands:
      accel: Scene
      ray_flags: Int32
      cull_mask: Unsigned32
      sbt_offset: Unsigned32
      sbt_stride: Unsigned32
      miss_index: Unsigned32
      ray_origin: Point
      ray_tmin: Float32
      ray_direction: Point
      ray_tmax: Float32
  record_trace: {family: record_ray, operands: {payload: Payload}}
  record_motion: {family: record_ray, operands: {time: Float32, payload: Payload}}
  reorder_by_hint: {operands: {hint: Int32, bits: Int32}}
  hinted:
    operands: {hint: optional<Int32>, bits: optional<Int32>}
    requires:
      present(hint) == present(bits): needs the number of bits with its hint
  reorder_by_hit: {family: [record, hinted]}
  # The same ray, where the scene has the grammar's name.
  ray_to_shade:
    family: record
    operands:
      acceleration_structure: Scene
      ray_flags: Int32
      cull_mask: Unsigned32
      sbt_offset: Unsigned32
      sbt_stride: Unsigned32
      miss_index: Unsigned32
      ray_origin: Point
      ray_tmin: Float32
      ray_direction: Point
      ray_tmax: Float32
  shaded_ray: {family: ray_to_shade, operands: {payload: Payload}}
  shaded_motion: {family: ray_to_shade, operands: {current_time: Float32, payload: Payload}}

ops:
  EXT.ReorderThreadWithHint: {family: reorder_by_hint, summary: Regroups invocations by the low bits of a hint.}
  EXT.ReorderThreadWithHitObject: {family: reorder_by_hit, summary: Regroups invocations by what they hit.}
  EXT.HitObjectTraceRay: {family: record_trace, summary: "Traces a ray, and records what it hits."}
  EXT.HitObjectTraceRayMotion: {family: record_motion, summary: "Traces a ray through a moving scene, and records what it hits."}
  EXT.HitObjectRecordEmpty: {family: record_update, summary: Records that no ray was traced.}
  EXT.HitObjectRecordMiss: {family: record_miss, summary: Records that a ray missed.}
  EXT.HitObjectRecordMissMotion:
    family: record_miss
    summary: Records that a ray through a moving scene missed.
    operands: {current_time: Float32}
  EXT.HitObjectRecordFromQuery:
    family: record
    summary: Records the committed hit of a ray query.
    operands: {ray_query: RayQuery, sbt_record_index: Int32, hit_object_attributes: HitAttributes}
    effects: {reads: [ray_query, hit_object_attributes], writes: hit_object}
  EXT.HitObjectSetShaderBindingTableRecordIndex:
    family: record_update
    summary: Changes which shader is to run.
    operands: {sbt_record_index: Int32}
  EXT.HitObjectReorderExecuteShader:
    family: [record_shading, hinted]
    summary: Regroups invocations, then runs the shader for the recorded hit or miss.
  EXT.HitObjectTraceReorderExecute:
    family: [shaded_ray, hinted]
    summary: Traces a ray, regroups invocations, then runs the shader for what it hit.
  EXT.HitObjectTraceMotionReorderExecute:
    family: [shaded_motion, hinted]
    summary: "`HitObjectTraceReorderExecute` through a moving scene."
  EXT.HitObjectExecuteShader: {family: record_shading, summary: Runs the shader for the recorded hit or miss.}
  EXT.HitObjectGetAttributes: {family: record_attributes, summary: Stores the hit's attributes.}
  EXT.HitObjectIsEmpty: {family: record_bool, summary: Whether no ray is recorded.}
  EXT.HitObjectIsHit: {family: record_bool, summary: Whether a hit is recorded.}
  EXT.HitObjectIsMiss: {family: record_bool, summary: Whether a miss is recorded.}
  EXT.HitObjectGetHitKind: {family: record_int, summary: The kind of the hit.}
  EXT.HitObjectGetPrimitiveIndex: {family: record_int, summary: The index of the hit primitive.}
  EXT.HitObjectGetGeometryIndex: {family: record_int, summary: The index of the hit geometry.}
  EXT.HitObjectGetInstanceId: {family: record_int, summary: The index of the hit instance.}
  EXT.HitObjectGetInstanceCustomIndex: {family: record_int, summary: The application's number for the hit instance.}
  EXT.HitObjectGetShaderBindingTableRecordIndex: {family: record_int, summary: The index of the shader to run.}
  EXT.HitObjectGetShaderRecordBufferHandle: {family: record_handle, summary: The address of the shader's record.}
  EXT.HitObjectGetCurrentTime: {family: record_float, summary: The ray's time.}
  EXT.HitObjectGetRayTMin: {family: record_float, summary: The distance at which the ray starts.}
  EXT.HitObjectGetRayTMax: {family: record_float, summary: The distance at which the ray ends.}
  EXT.HitObjectGetWorldRayOrigin: {family: record_point, summary: The ray's origin in the world.}
  EXT.HitObjectGetWorldRayDirection: {family: record_point, summary: The ray's direction in the world.}
  EXT.HitObjectGetObjectRayOrigin: {family: record_point, summary: The ray's origin in the hit object's space.}
  EXT.HitObjectGetObjectRayDirection: {family: record_point, summary: The ray's direction in the hit object's space.}
  EXT.HitObjectGetObjectToWorld: {family: record_matrix, summary: From the hit object's space to the world.}
  EXT.HitObjectGetWorldToObject: {family: record_matrix, summary: From the world to the hit object's space.}
  EXT.HitObjectGetRayFlags: {family: record_int, summary: The ray's flags.}
  EXT.HitObjectGetIntersectionTriangleVertexPositions: {family: record_value, results: {result: Triangle}, summary: The corners of the hit triangle.}

  NV.ReorderThreadWithHint: {family: reorder_by_hint, summary: Regroups invocations by the low bits of a hint.}
  NV.ReorderThreadWithHitObject: {family: reorder_by_hit, summary: Regroups invocations by what they hit.}
  NV.HitObjectTraceRay: {family: record_trace, summary: "Traces a ray, and records what it hits."}
  NV.HitObjectTraceRayMotion: {family: record_motion, summary: "Traces a ray through a moving scene, and records what it hits."}
  NV.HitObjectRecordEmpty: {family: record_update, summary: Records that no ray was traced.}
  NV.HitObjectExecuteShader: {family: record_shading, summary: Runs the shader for the recorded hit or miss.}
  NV.HitObjectGetAttributes: {family: record_attributes, summary: Stores the hit's attributes.}
  NV.HitObjectIsEmpty: {family: record_bool, summary: Whether no ray is recorded.}
  NV.HitObjectIsHit: {family: record_bool, summary: Whether a hit is recorded.}
  NV.HitObjectIsMiss: {family: record_bool, summary: Whether a miss is recorded.}
  NV.HitObjectGetHitKind: {family: record_int, summary: The kind of the hit.}
  NV.HitObjectGetPrimitiveIndex: {family: record_int, summary: The index of the hit primitive.}
  NV.HitObjectGetGeometryIndex: {family: record_int, summary: The index of the hit geometry.}
  NV.HitObjectGetInstanceId: {family: record_int, summary: The index of the hit instance.}
  NV.HitObjectGetInstanceCustomIndex: {family: record_int, summary: The application's number for the hit instance.}
  NV.HitObjectGetShaderBindingTableRecordIndex: {family: record_int, summary: The index of the shader to run.}
  NV.HitObjectGetShaderRecordBufferHandle: {family: record_handle, summary: The address of the shader's record.}
  NV.HitObjectGetCurrentTime: {family: record_float, summary: The ray's time.}
  NV.HitObjectGetRayTMin: {family: record_float, summary: The distance at which the ray starts.}
  NV.HitObjectGetRayTMax: {family: record_float, summary: The distance at which the ray ends.}
  NV.HitObjectGetWorldRayOrigin: {family: record_point, summary: The ray's origin in the world.}
  NV.HitObjectGetWorldRayDirection: {family: record_point, summary: The ray's direction in the world.}
  NV.HitObjectGetObjectRayOrigin: {family: record_point, summary: The ray's origin in the hit object's space.}
  NV.HitObjectGetObjectRayDirection: {family: record_point, summary: The ray's direction in the hit object's space.}
  NV.HitObjectGetObjectToWorld: {family: record_matrix, summary: From the hit object's space to the world.}
  NV.HitObjectGetWorldToObject: {family: record_matrix, summary: From the world to the hit object's space.}
  NV.HitObjectGetClusterId: {family: record_int, summary: The cluster of the hit triangle.}
  NV.HitObjectGetSpherePosition: {family: record_point, summary: The centre of the hit sphere.}
  NV.HitObjectGetSphereRadius: {family: record_float, summary: The radius of the hit sphere.}
  NV.HitObjectGetLSSPositions: {family: record_array, summary: The ends of the hit swept sphere.}
  NV.HitObjectGetLSSRadii: {family: record_array, summary: The radii at the ends of the hit swept sphere.}
  NV.HitObjectIsSphereHit: {family: record_bool, summary: Whether a sphere was hit.}
  NV.HitObjectIsLSSHit: {family: record_bool, summary: Whether a swept sphere was hit.}
