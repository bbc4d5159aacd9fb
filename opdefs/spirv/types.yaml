# Every other OpType instruction gets a type by default: `!spirv.sampler`, `!spirv.pipe<ReadOnly>`.
hooks: [spvdialect.types.spirv_ext, spvdialect.types.spirv_image]

types:
  Array: {class: spvdialect.types.spirv.ArrayType, instruction: OpTypeArray}
  RuntimeArray:
    {class: spvdialect.types.spirv.RuntimeArrayType, mnemonic: rtarray, instruction: OpTypeRuntimeArray}
  Pointer: {class: spvdialect.types.spirv.PointerType, mnemonic: ptr, instruction: OpTypePointer}
  Struct: {class: spvdialect.types.spirv_struct.StructType, instruction: OpTypeStruct}
  Matrix: {class: spvdialect.types.spirv.MatrixType, instruction: OpTypeMatrix}
  CooperativeMatrix:
    class: spvdialect.types.spirv.CooperativeMatrixType
    mnemonic: coopmatrix
    instruction: OpTypeCooperativeMatrixKHR
  TensorArm:
    {class: spvdialect.types.spirv.TensorArmType, mnemonic: arm.tensor, instruction: OpTypeTensorARM}
  Untyped:
    summary: What an untyped pointer points to.
  Image:
    summary: A texture or storage image.
    instruction: OpTypeImage
    verify: verify_image_type
    parameters:
      element: type
      dim: Dim
      depth_info: ImageDepthInfo
      arrayed_info: ImageArrayedInfo
      sampling_info: ImageSamplingInfo
      sampler_use_info: ImageSamplerUseInfo
      format: ImageFormat
      access: optional<AccessQualifier>
  SampledImage:
    summary: An image together with a sampler.
    instruction: OpTypeSampledImage
    verify: verify_sampled_image_type
    parameters: {image: type}
  VectorIdEXT:
    summary: A vector whose length is any constant.
    instruction: OpTypeVectorIdEXT
    parameters: {element: type, count: attribute}
    verify: verify_vector_type
  BufferEXT:
    summary: The descriptor of a buffer.
    instruction: OpTypeBufferEXT
    parameters: {storage_class: StorageClass}
    verify: verify_buffer_type
  CooperativeMatrixNV:
    summary: A matrix spread over the invocations of a scope.
    instruction: OpTypeCooperativeMatrixNV
    parameters: {element: type, scope: attribute, rows: attribute, columns: attribute}

attributes:
  NullConstant:
    summary: The constant of any type whose bits are all zero.
    mnemonic: "null"
  Undef:
    summary: An undefined part of a constant.
  Literal:
    summary: A plain word among the ids of an instruction.
    parameters: {value: int}
  LinkageAttributes:
    summary: The name and direction under which a symbol is linked.
    keyed: true
    parameters: {linkage_name: string, linkage_type: LinkageType}
  CacheControlLoadINTEL:
    summary: How loads use one level of cache.
    keyed: true
    parameters: {cache_level: int, load_cache_control: keyword<LoadCacheControl>}
  CacheControlStoreINTEL:
    summary: How stores use one level of cache.
    keyed: true
    parameters: {cache_level: int, store_cache_control: keyword<StoreCacheControl>}

structural:
  OpTypeVoid: "`none`, or a function type without results"
  OpTypeBool: "`i1`"
  OpTypeInt: "`i32`, `si32`, `ui32` and the like"
  OpTypeFloat: "`f32`, `bf16` and the like"
  OpTypeVector: "`vector`"
  OpTypeFunction: a function type
  OpTypeGraphARM: a graph's function type
  OpTypeUntypedPointerKHR: "`!spirv.ptr<!spirv.untyped, ...>`"
  OpTypeForwardPointer: a struct that names itself
  OpTypeStructContinuedINTEL: further members of the struct
