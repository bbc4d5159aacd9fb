# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpTypeVoid: {opcode: 19, result: type}
  OpTypeBool: {opcode: 20, result: type}
  OpTypeInt:
    opcode: 21
    result: type
    operands: {width: literal, signedness: literal}
  OpTypeFloat:
    opcode: 22
    result: type
    operands: {width: literal, floating_point_encoding: 'FPEncoding?'}
  OpTypeVector:
    opcode: 23
    result: type
    operands: {component_type: id, component_count: literal}
  OpTypeMatrix:
    opcode: 24
    result: type
    operands: {column_type: id, column_count: literal}
    capabilities: [Matrix]
  OpTypeImage:
    opcode: 25
    result: type
    operands: {sampled_type: id, dim: Dim, depth: literal, arrayed: literal, ms: literal, sampled: literal,
      image_format: ImageFormat, access_qualifier: 'AccessQualifier?'}
  OpTypeSampler: {opcode: 26, result: type}
  OpTypeSampledImage:
    opcode: 27
    result: type
    operands: {image_type: id}
  OpTypeArray:
    opcode: 28
    result: type
    operands: {element_type: id, length: id}
  OpTypeRuntimeArray:
    opcode: 29
    result: type
    operands: {element_type: id}
    capabilities: [Shader]
  OpTypeStruct:
    opcode: 30
    result: type
    operands: {member_0_type: id*}
  OpTypeOpaque:
    opcode: 31
    result: type
    operands: {the_name_of_the_opaque_type: string}
    capabilities: [Kernel]
  OpTypePointer:
    opcode: 32
    result: type
    operands: {storage_class: StorageClass, type: id}
  OpTypeFunction:
    opcode: 33
    result: type
    operands: {return_type: id, parameter_0_type: id*}
  OpTypeEvent:
    opcode: 34
    result: type
    capabilities: [Kernel]
  OpTypeDeviceEvent:
    opcode: 35
    result: type
    capabilities: [DeviceEnqueue]
  OpTypeReserveId:
    opcode: 36
    result: type
    capabilities: [Pipes]
  OpTypeQueue:
    opcode: 37
    result: type
    capabilities: [DeviceEnqueue]
  OpTypePipe:
    opcode: 38
    result: type
    operands: {qualifier: AccessQualifier}
    capabilities: [Pipes]
  OpTypeForwardPointer:
    opcode: 39
    operands: {pointer_type: id, storage_class: StorageClass}
    capabilities: [Addresses, PhysicalStorageBufferAddresses]
  OpTypePipeStorage:
    opcode: 322
    result: type
    version: '1.1'
    capabilities: [PipeStorage]
  OpTypeNamedBarrier:
    opcode: 327
    result: type
    version: '1.1'
    capabilities: [NamedBarrier]
  OpTypeTensorARM:
    opcode: 4163
    result: type
    operands: {element_type: id, rank: 'id?', shape: 'id?'}
    version: none
    capabilities: [TensorsARM]
  OpTypeGraphARM:
    opcode: 4190
    result: type
    operands: {num_inputs: literal, in_out_types: id*}
    version: none
    capabilities: [GraphARM]
  OpTypeUntypedPointerKHR:
    opcode: 4417
    result: type
    operands: {storage_class: StorageClass}
    version: none
    capabilities: [UntypedPointersKHR]
  OpTypeCooperativeMatrixKHR:
    opcode: 4456
    result: type
    operands: {component_type: id, scope: id<Scope>, rows: id, columns: id, use: id}
    version: none
    capabilities: [CooperativeMatrixKHR]
  OpTypeRayQueryKHR:
    opcode: 4472
    result: type
    version: none
    capabilities: [RayQueryKHR]
    extensions: [SPV_KHR_ray_query]
  OpTypeBufferEXT:
    opcode: 5115
    result: type
    operands: {storage_class: StorageClass}
    version: none
    capabilities: [DescriptorHeapEXT]
  OpTypeHitObjectNV:
    opcode: 5281
    result: type
    version: none
    capabilities: [ShaderInvocationReorderNV]
  OpTypeVectorIdEXT:
    opcode: 5288
    aliases: [OpTypeCooperativeVectorNV]
    result: type
    operands: {component_type: id, component_count: id}
    version: none
    capabilities: [CooperativeVectorNV, LongVectorEXT]
  OpTypeHitObjectEXT:
    opcode: 5313
    result: type
    version: none
    capabilities: [ShaderInvocationReorderEXT]
  OpTypeAccelerationStructureKHR:
    opcode: 5341
    aliases: [OpTypeAccelerationStructureNV]
    result: type
    version: none
    capabilities: [RayTracingNV, RayTracingKHR, RayQueryKHR, DisplacementMicromapNV]
    extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing, SPV_KHR_ray_query, SPV_NV_displacement_micromap]
  OpTypeCooperativeMatrixNV:
    opcode: 5358
    result: type
    operands: {component_type: id, execution: id<Scope>, rows: id, columns: id}
    version: none
    capabilities: [CooperativeMatrixNV]
    extensions: [SPV_NV_cooperative_matrix]
  OpTypeTensorLayoutNV:
    opcode: 5370
    result: type
    operands: {dim: id, clamp_mode: id}
    version: none
    capabilities: [TensorAddressingNV]
  OpTypeTensorViewNV:
    opcode: 5371
    result: type
    operands: {dim: id, has_dimensions: id, p: id*}
    version: none
    capabilities: [TensorAddressingNV]
  OpTypeBufferSurfaceINTEL:
    opcode: 6086
    result: type
    operands: {access_qualifier: AccessQualifier}
    version: none
    capabilities: [VectorComputeINTEL]
  OpTypeStructContinuedINTEL:
    opcode: 6090
    operands: {member_0_type: id*}
    version: none
    capabilities: [LongCompositesINTEL]
