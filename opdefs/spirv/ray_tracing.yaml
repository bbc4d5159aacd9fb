summary: Tracing rays through shaders, and ray queries.

constraints:
  Point: Counted<Float32, 3>
  Triangle: {is: ArrayType, where: {element: Point, length: 3}, summary: an array of 3 vectors of 3 Float32 values}
  Transform: {is: MatrixType, where: {column: Point, columns: 4}, summary: a matrix of 4 columns of 3 Float32 values}
  Scene: {is: AccelerationStructureKHRType, summary: an acceleration structure}
  RayQuery: {is: PointerType, where: {pointee: RayQueryKHRType}, summary: a pointer to a ray query}
  DataIn<S>: {is: PointerType, where: {storage_class: S}, hook: has_pointee, summary: "a typed pointer into {S}"}
  Payload: DataIn<StorageClass.RayPayloadKHR | StorageClass.IncomingRayPayloadKHR>
  CallableData: DataIn<StorageClass.CallableDataKHR | StorageClass.IncomingCallableDataKHR>

families:
  trace:
    operands:
      accel: Scene
      ray_flags: Int32
      cull_mask: Int32
      sbt_offset: Int32
      sbt_stride: Int32
      miss_index: Int32
      ray_origin: Point
      ray_tmin: Float32
      ray_direction: Point
      ray_tmax: Float32
  query: {operands: {ray_query: RayQuery}}
  query_step: {family: query, effects: {reads: ray_query, writes: ray_query}}
  query_value: {family: query, effects: {reads: ray_query}}
  # `intersection` is 0 for the candidate, and 1 for the committed one.
  hit:
    family: query
    operands: {intersection: Int32}
    requires:
      is_constant(intersection): intersection must come from a constant op
  hit_value: {family: [hit, query_value]}
  hit_bool: {family: hit_value, results: {result: i1}}
  hit_int: {family: hit_value, results: {result: Int32}, infer: {result: i32}}
  hit_float: {family: hit_value, results: {result: f32}}
  hit_point: {family: hit_value, results: {result: Point}, infer: {result: "vector_type(3, f32)"}}
  hit_matrix: {family: hit_value, results: {result: Transform}}
  hit_array: {family: hit_value, results: {result: ArrayType}}
  query_point: {family: query_value, results: {result: Point}, infer: {result: "vector_type(3, f32)"}}

ops:
  KHR.TraceRay: {family: trace, operands: {payload: Payload}, summary: Traces a ray and runs the shaders that it meets.}
  NV.TraceRayMotion: {family: trace, operands: {time: Float32, payload: Payload}, summary: Traces a ray through a moving scene.}
  NV.Trace: {family: trace, operands: {payload_id: Int32}, summary: "Traces a ray, with the payload at a location."}
  NV.TraceMotion:
    family: trace
    summary: Traces a ray through a moving scene, with the payload at a location.
    operands: {time: Float32, payload_id: Int32}
  KHR.ExecuteCallable:
    summary: Runs a callable shader.
    operands: {sbt_index: Unsigned32, callable_data: CallableData}
  NV.ExecuteCallable:
    summary: Runs a callable shader, with the data at a location.
    operands: {sbt_index: Int32, callable_data_id: Int32}
  KHR.ReportIntersection:
    summary: Offers a hit at a distance, and tells whether it was taken.
    operands: {hit: Float32, hit_kind: Unsigned32}
    results: {result: i1}
  NV.IgnoreIntersection: {summary: "Rejects the hit, without ending its block."}
  NV.TerminateRay: {summary: "Ends the ray's traversal, without ending its block."}
  KHR.ConvertUToAccelerationStructure:
    family: cast
    summary: The acceleration structure at an address.
    operands: {operand: DoubleWord}
    results: {result: Scene}

  KHR.RayQueryInitialize:
    family: query_step
    summary: Starts a query for a ray.
    operands:
      accel: Scene
      ray_flags: Int32
      cull_mask: Int32
      ray_origin: Point
      ray_tmin: Float32
      ray_direction: Point
      ray_tmax: Float32
  KHR.RayQueryProceed: {family: query_step, results: {result: i1}, summary: Goes on to the next candidate; false at the end.}
  KHR.RayQueryTerminate: {family: query_step, summary: Ends a query early.}
  KHR.RayQueryConfirmIntersection: {family: query_step, summary: Commits the candidate triangle.}
  KHR.RayQueryGenerateIntersection: {family: query_step, operands: {hit_t: Float32}, summary: Commits a hit in the candidate box.}
  KHR.RayQueryGetRayTMin: {family: query_value, results: {result: f32}, summary: The distance at which the ray starts.}
  KHR.RayQueryGetRayFlags: {family: query_value, results: {result: Int32}, infer: {result: i32}, summary: The ray's flags.}
  KHR.RayQueryGetWorldRayOrigin: {family: query_point, summary: The ray's origin in the world.}
  KHR.RayQueryGetWorldRayDirection: {family: query_point, summary: The ray's direction in the world.}
  KHR.RayQueryGetIntersectionCandidateAABBOpaque:
    family: query_value
    summary: Whether the candidate box is opaque.
    results: {result: i1}
  KHR.RayQueryGetIntersectionBarycentrics:
    family: hit_value
    summary: Where in its triangle a hit lies.
    results: {result: "Counted<Float32, 2>"}
    infer: {result: "vector_type(2, f32)"}
  KHR.RayQueryGetIntersectionType: {family: hit_int, summary: "What kind of thing was hit, if any."}
  KHR.RayQueryGetIntersectionT: {family: hit_float, summary: The distance to a hit.}
  KHR.RayQueryGetIntersectionInstanceCustomIndex: {family: hit_int, summary: The application's number for the hit instance.}
  KHR.RayQueryGetIntersectionInstanceId: {family: hit_int, summary: The index of the hit instance.}
  KHR.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffset: {family: hit_int, summary: Where the hit instance's shaders start.}
  KHR.RayQueryGetIntersectionGeometryIndex: {family: hit_int, summary: The index of the hit geometry.}
  KHR.RayQueryGetIntersectionPrimitiveIndex: {family: hit_int, summary: The index of the hit primitive.}
  KHR.RayQueryGetIntersectionFrontFace: {family: hit_bool, summary: Whether a triangle was hit from the front.}
  KHR.RayQueryGetIntersectionObjectRayOrigin: {family: hit_point, summary: The ray's origin in the hit object's space.}
  KHR.RayQueryGetIntersectionObjectRayDirection: {family: hit_point, summary: The ray's direction in the hit object's space.}
  KHR.RayQueryGetIntersectionObjectToWorld: {family: hit_matrix, summary: From the hit object's space to the world.}
  KHR.RayQueryGetIntersectionWorldToObject: {family: hit_matrix, summary: From the world to the hit object's space.}
  KHR.RayQueryGetIntersectionTriangleVertexPositions: {family: hit_value, results: {result: Triangle}, summary: The corners of the hit triangle.}
  NV.RayQueryGetIntersectionClusterId: {family: hit_int, summary: The cluster of the hit triangle.}
  NV.RayQueryGetIntersectionSpherePosition: {family: hit_point, summary: The centre of the hit sphere.}
  NV.RayQueryGetIntersectionSphereRadius: {family: hit_float, summary: The radius of the hit sphere.}
  NV.RayQueryGetIntersectionLSSPositions: {family: hit_array, summary: The ends of the hit swept sphere.}
  NV.RayQueryGetIntersectionLSSRadii: {family: hit_array, summary: The radii at the ends of the hit swept sphere.}
  NV.RayQueryGetIntersectionLSSHitValue: {family: hit_float, summary: How far along its swept sphere a hit lies.}
  NV.RayQueryIsSphereHit: {family: hit_bool, summary: Whether a sphere was hit.}
  NV.RayQueryIsLSSHit: {family: hit_bool, summary: Whether a swept sphere was hit.}
