# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
enums:
  ImageOperands:
    flags: true
    cases:
      None: 0
      Bias:
        value: 1
        parameters: [id]
        capabilities: [Shader]
      Lod:
        value: 2
        parameters: [id]
      Grad:
        value: 4
        parameters: [id, id]
      ConstOffset:
        value: 8
        parameters: [id]
      Offset:
        value: 16
        parameters: [id]
        capabilities: [ImageGatherExtended]
      ConstOffsets:
        value: 32
        parameters: [id]
        capabilities: [ImageGatherExtended]
      Sample:
        value: 64
        parameters: [id]
      MinLod:
        value: 128
        parameters: [id]
        capabilities: [MinLod]
      MakeTexelAvailable:
        value: 256
        aliases: [MakeTexelAvailableKHR]
        parameters: [id]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      MakeTexelVisible:
        value: 512
        aliases: [MakeTexelVisibleKHR]
        parameters: [id]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      NonPrivateTexel:
        value: 1024
        aliases: [NonPrivateTexelKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      VolatileTexel:
        value: 2048
        aliases: [VolatileTexelKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      SignExtend: {value: 4096, version: '1.4'}
      ZeroExtend: {value: 8192, version: '1.4'}
      Nontemporal: {value: 16384, version: '1.6'}
      Offsets:
        value: 65536
        parameters: [id]
  FPFastMathMode:
    flags: true
    cases:
      None: 0
      NotNaN: 1
      NotInf: 2
      NSZ: 4
      AllowRecip: 8
      Fast: 16
      AllowContract:
        value: 65536
        aliases: [AllowContractFastINTEL]
        version: none
        capabilities: [FloatControls2, FPFastMathModeINTEL]
      AllowReassoc:
        value: 131072
        aliases: [AllowReassocINTEL]
        version: none
        capabilities: [FloatControls2, FPFastMathModeINTEL]
      AllowTransform:
        value: 262144
        version: none
        capabilities: [FloatControls2]
  SelectionControl:
    flags: true
    cases: {None: 0, Flatten: 1, DontFlatten: 2}
  LoopControl:
    flags: true
    cases:
      None: 0
      Unroll: 1
      DontUnroll: 2
      DependencyInfinite: {value: 4, version: '1.1'}
      DependencyLength:
        value: 8
        parameters: [literal]
        version: '1.1'
      MinIterations:
        value: 16
        parameters: [literal]
        version: '1.4'
      MaxIterations:
        value: 32
        parameters: [literal]
        version: '1.4'
      IterationMultiple:
        value: 64
        parameters: [literal]
        version: '1.4'
      PeelCount:
        value: 128
        parameters: [literal]
        version: '1.4'
      PartialCount:
        value: 256
        parameters: [literal]
        version: '1.4'
      InitiationIntervalALTERA:
        value: 65536
        aliases: [InitiationIntervalINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      MaxConcurrencyALTERA:
        value: 131072
        aliases: [MaxConcurrencyINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      DependencyArrayALTERA:
        value: 262144
        aliases: [DependencyArrayINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      PipelineEnableALTERA:
        value: 524288
        aliases: [PipelineEnableINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      LoopCoalesceALTERA:
        value: 1048576
        aliases: [LoopCoalesceINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      MaxInterleavingALTERA:
        value: 2097152
        aliases: [MaxInterleavingINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      SpeculatedIterationsALTERA:
        value: 4194304
        aliases: [SpeculatedIterationsINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      NoFusionALTERA:
        value: 8388608
        aliases: [NoFusionINTEL]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      LoopCountALTERA:
        value: 16777216
        aliases: [LoopCountINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
      MaxReinvocationDelayALTERA:
        value: 33554432
        aliases: [MaxReinvocationDelayINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALoopControlsALTERA]
  FunctionControl:
    flags: true
    cases:
      None: 0
      Inline: 1
      DontInline: 2
      Pure: 4
      Const: 8
      OptNoneEXT:
        value: 65536
        aliases: [OptNoneINTEL]
        version: none
        capabilities: [OptNoneEXT]
  MemorySemantics:
    flags: true
    cases:
      Relaxed:
        value: 0
        aliases: [None]
      Acquire: 2
      Release: 4
      AcquireRelease: 8
      SequentiallyConsistent: 16
      UniformMemory:
        value: 64
        capabilities: [Shader]
      SubgroupMemory: 128
      WorkgroupMemory: 256
      CrossWorkgroupMemory: 512
      AtomicCounterMemory:
        value: 1024
        capabilities: [AtomicStorage]
      ImageMemory: 2048
      OutputMemory:
        value: 4096
        aliases: [OutputMemoryKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      MakeAvailable:
        value: 8192
        aliases: [MakeAvailableKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      MakeVisible:
        value: 16384
        aliases: [MakeVisibleKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      Volatile:
        value: 32768
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
  MemoryAccess:
    flags: true
    cases:
      None: 0
      Volatile: 1
      Aligned:
        value: 2
        parameters: [literal]
      Nontemporal: 4
      MakePointerAvailable:
        value: 8
        aliases: [MakePointerAvailableKHR]
        parameters: [id]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      MakePointerVisible:
        value: 16
        aliases: [MakePointerVisibleKHR]
        parameters: [id]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      NonPrivatePointer:
        value: 32
        aliases: [NonPrivatePointerKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
      AliasScopeINTELMask:
        value: 65536
        parameters: [id]
        version: none
        capabilities: [MemoryAccessAliasingINTEL]
        extensions: [SPV_INTEL_memory_access_aliasing]
      NoAliasINTELMask:
        value: 131072
        parameters: [id]
        version: none
        capabilities: [MemoryAccessAliasingINTEL]
        extensions: [SPV_INTEL_memory_access_aliasing]
  KernelProfilingInfo:
    flags: true
    cases:
      None: 0
      CmdExecTime:
        value: 1
        capabilities: [Kernel]
  RayFlags:
    flags: true
    cases:
      NoneKHR:
        value: 0
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      OpaqueKHR:
        value: 1
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      NoOpaqueKHR:
        value: 2
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      TerminateOnFirstHitKHR:
        value: 4
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      SkipClosestHitShaderKHR:
        value: 8
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      CullBackFacingTrianglesKHR:
        value: 16
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      CullFrontFacingTrianglesKHR:
        value: 32
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      CullOpaqueKHR:
        value: 64
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      CullNoOpaqueKHR:
        value: 128
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
      SkipTrianglesKHR:
        value: 256
        aliases: [SkipBuiltinPrimitivesNV]
        version: none
        capabilities: [RayTraversalPrimitiveCullingKHR]
      SkipAABBsKHR:
        value: 512
        version: none
        capabilities: [RayTraversalPrimitiveCullingKHR]
      ForceOpacityMicromap2StateEXT:
        value: 1024
        version: none
        capabilities: [RayTracingOpacityMicromapEXT]
  FragmentShadingRate:
    flags: true
    cases:
      Vertical2Pixels:
        value: 1
        version: none
        capabilities: [FragmentShadingRateKHR]
      Vertical4Pixels:
        value: 2
        version: none
        capabilities: [FragmentShadingRateKHR]
      Horizontal2Pixels:
        value: 4
        version: none
        capabilities: [FragmentShadingRateKHR]
      Horizontal4Pixels:
        value: 8
        version: none
        capabilities: [FragmentShadingRateKHR]
  RawAccessChainOperands:
    flags: true
    cases:
      None: 0
      RobustnessPerComponentNV:
        value: 1
        version: none
        capabilities: [RawAccessChainsNV]
      RobustnessPerElementNV:
        value: 2
        version: none
        capabilities: [RawAccessChainsNV]
  SourceLanguage:
    cases: {Unknown: 0, ESSL: 1, GLSL: 2, OpenCL_C: 3, OpenCL_CPP: 4, HLSL: 5, CPP_for_OpenCL: 6, SYCL: 7,
      HERO_C: 8, NZSL: 9, WGSL: 10, Slang: 11, Zig: 12, Rust: 13}
  ExecutionModel:
    cases:
      Vertex:
        value: 0
        capabilities: [Shader]
      TessellationControl:
        value: 1
        capabilities: [Tessellation]
      TessellationEvaluation:
        value: 2
        capabilities: [Tessellation]
      Geometry:
        value: 3
        capabilities: [Geometry]
      Fragment:
        value: 4
        capabilities: [Shader]
      GLCompute:
        value: 5
        capabilities: [Shader]
      Kernel:
        value: 6
        capabilities: [Kernel]
      TaskNV:
        value: 5267
        version: none
        capabilities: [MeshShadingNV]
      MeshNV:
        value: 5268
        version: none
        capabilities: [MeshShadingNV]
      RayGenerationKHR:
        value: 5313
        aliases: [RayGenerationNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
      IntersectionKHR:
        value: 5314
        aliases: [IntersectionNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
      AnyHitKHR:
        value: 5315
        aliases: [AnyHitNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
      ClosestHitKHR:
        value: 5316
        aliases: [ClosestHitNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
      MissKHR:
        value: 5317
        aliases: [MissNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
      CallableKHR:
        value: 5318
        aliases: [CallableNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
      TaskEXT:
        value: 5364
        version: none
        capabilities: [MeshShadingEXT]
      MeshEXT:
        value: 5365
        version: none
        capabilities: [MeshShadingEXT]
  AddressingModel:
    cases:
      Logical: 0
      Physical32:
        value: 1
        capabilities: [Addresses]
      Physical64:
        value: 2
        capabilities: [Addresses]
      PhysicalStorageBuffer64:
        value: 5348
        aliases: [PhysicalStorageBuffer64EXT]
        version: '1.5'
        capabilities: [PhysicalStorageBufferAddresses]
        extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
  MemoryModel:
    cases:
      Simple:
        value: 0
        capabilities: [Shader]
      GLSL450:
        value: 1
        capabilities: [Shader]
      OpenCL:
        value: 2
        capabilities: [Kernel]
      Vulkan:
        value: 3
        aliases: [VulkanKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
        extensions: [SPV_KHR_vulkan_memory_model]
  ExecutionMode:
    cases:
      Invocations:
        value: 0
        parameters: [literal]
        capabilities: [Geometry]
      SpacingEqual:
        value: 1
        capabilities: [Tessellation]
      SpacingFractionalEven:
        value: 2
        capabilities: [Tessellation]
      SpacingFractionalOdd:
        value: 3
        capabilities: [Tessellation]
      VertexOrderCw:
        value: 4
        capabilities: [Tessellation]
      VertexOrderCcw:
        value: 5
        capabilities: [Tessellation]
      PixelCenterInteger:
        value: 6
        capabilities: [Shader]
      OriginUpperLeft:
        value: 7
        capabilities: [Shader]
      OriginLowerLeft:
        value: 8
        capabilities: [Shader]
      EarlyFragmentTests:
        value: 9
        capabilities: [Shader]
      PointMode:
        value: 10
        capabilities: [Tessellation]
      Xfb:
        value: 11
        capabilities: [TransformFeedback]
      DepthReplacing:
        value: 12
        capabilities: [Shader]
      DepthGreater:
        value: 14
        capabilities: [Shader]
      DepthLess:
        value: 15
        capabilities: [Shader]
      DepthUnchanged:
        value: 16
        capabilities: [Shader]
      LocalSize:
        value: 17
        parameters: [literal, literal, literal]
      LocalSizeHint:
        value: 18
        parameters: [literal, literal, literal]
        capabilities: [Kernel]
      InputPoints:
        value: 19
        capabilities: [Geometry]
      InputLines:
        value: 20
        capabilities: [Geometry]
      InputLinesAdjacency:
        value: 21
        capabilities: [Geometry]
      Triangles:
        value: 22
        capabilities: [Geometry, Tessellation]
      InputTrianglesAdjacency:
        value: 23
        capabilities: [Geometry]
      Quads:
        value: 24
        capabilities: [Tessellation]
      Isolines:
        value: 25
        capabilities: [Tessellation]
      OutputVertices:
        value: 26
        parameters: [literal]
        capabilities: [Geometry, Tessellation, MeshShadingNV, MeshShadingEXT]
      OutputPoints:
        value: 27
        capabilities: [Geometry, MeshShadingNV, MeshShadingEXT]
      OutputLineStrip:
        value: 28
        capabilities: [Geometry]
      OutputTriangleStrip:
        value: 29
        capabilities: [Geometry]
      VecTypeHint:
        value: 30
        parameters: [literal]
        capabilities: [Kernel]
      ContractionOff:
        value: 31
        capabilities: [Kernel]
      Initializer:
        value: 33
        version: '1.1'
        capabilities: [Kernel]
      Finalizer:
        value: 34
        version: '1.1'
        capabilities: [Kernel]
      SubgroupSize:
        value: 35
        parameters: [literal]
        version: '1.1'
        capabilities: [SubgroupDispatch]
      SubgroupsPerWorkgroup:
        value: 36
        parameters: [literal]
        version: '1.1'
        capabilities: [SubgroupDispatch]
      SubgroupsPerWorkgroupId:
        value: 37
        parameters: [id]
        version: '1.2'
        capabilities: [SubgroupDispatch]
      LocalSizeId:
        value: 38
        parameters: [id, id, id]
        version: '1.2'
      LocalSizeHintId:
        value: 39
        parameters: [id, id, id]
        version: '1.2'
        capabilities: [Kernel]
      NonCoherentColorAttachmentReadEXT:
        value: 4169
        version: none
        capabilities: [TileImageColorReadAccessEXT]
      NonCoherentDepthAttachmentReadEXT:
        value: 4170
        version: none
        capabilities: [TileImageDepthReadAccessEXT]
      NonCoherentStencilAttachmentReadEXT:
        value: 4171
        version: none
        capabilities: [TileImageStencilReadAccessEXT]
      SubgroupUniformControlFlowKHR:
        value: 4421
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_subgroup_uniform_control_flow]
      PostDepthCoverage:
        value: 4446
        version: none
        capabilities: [SampleMaskPostDepthCoverage]
        extensions: [SPV_KHR_post_depth_coverage]
      DenormPreserve:
        value: 4459
        parameters: [literal]
        version: '1.4'
        capabilities: [DenormPreserve]
        extensions: [SPV_KHR_float_controls]
      DenormFlushToZero:
        value: 4460
        parameters: [literal]
        version: '1.4'
        capabilities: [DenormFlushToZero]
        extensions: [SPV_KHR_float_controls]
      SignedZeroInfNanPreserve:
        value: 4461
        parameters: [literal]
        version: '1.4'
        capabilities: [SignedZeroInfNanPreserve]
        extensions: [SPV_KHR_float_controls]
      RoundingModeRTE:
        value: 4462
        parameters: [literal]
        version: '1.4'
        capabilities: [RoundingModeRTE]
        extensions: [SPV_KHR_float_controls]
      RoundingModeRTZ:
        value: 4463
        parameters: [literal]
        version: '1.4'
        capabilities: [RoundingModeRTZ]
        extensions: [SPV_KHR_float_controls]
      NonCoherentTileAttachmentReadQCOM:
        value: 4489
        version: none
        capabilities: [TileShadingQCOM]
      TileShadingRateQCOM:
        value: 4490
        parameters: [literal, literal, literal]
        version: none
        capabilities: [TileShadingQCOM]
      EarlyAndLateFragmentTestsAMD:
        value: 5017
        version: none
        capabilities: [Shader]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests]
      StencilRefReplacingEXT:
        value: 5027
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_EXT_shader_stencil_export]
      CoalescingAMDX:
        value: 5069
        version: none
        capabilities: [ShaderEnqueueAMDX]
      IsApiEntryAMDX:
        value: 5070
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      MaxNodeRecursionAMDX:
        value: 5071
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      StaticNumWorkgroupsAMDX:
        value: 5072
        parameters: [id, id, id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      ShaderIndexAMDX:
        value: 5073
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      MaxNumWorkgroupsAMDX:
        value: 5077
        parameters: [id, id, id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      StencilRefUnchangedFrontAMD:
        value: 5079
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export]
      StencilRefGreaterFrontAMD:
        value: 5080
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export]
      StencilRefLessFrontAMD:
        value: 5081
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export]
      StencilRefUnchangedBackAMD:
        value: 5082
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export]
      StencilRefGreaterBackAMD:
        value: 5083
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export]
      StencilRefLessBackAMD:
        value: 5084
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_AMD_shader_early_and_late_fragment_tests, SPV_EXT_shader_stencil_export]
      QuadDerivativesKHR:
        value: 5088
        version: none
        capabilities: [QuadControlKHR]
      RequireFullQuadsKHR:
        value: 5089
        version: none
        capabilities: [QuadControlKHR]
      SharesInputWithAMDX:
        value: 5102
        parameters: [id, id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      ArithmeticPoisonKHR:
        value: 5157
        version: none
        capabilities: [PoisonFreezeKHR]
      OutputLinesEXT:
        value: 5269
        aliases: [OutputLinesNV]
        version: none
        capabilities: [MeshShadingNV, MeshShadingEXT]
        extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
      OutputPrimitivesEXT:
        value: 5270
        aliases: [OutputPrimitivesNV]
        parameters: [literal]
        version: none
        capabilities: [MeshShadingNV, MeshShadingEXT]
        extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
      DerivativeGroupQuadsKHR:
        value: 5289
        aliases: [DerivativeGroupQuadsNV]
        version: none
        capabilities: [ComputeDerivativeGroupQuadsKHR]
        extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
      DerivativeGroupLinearKHR:
        value: 5290
        aliases: [DerivativeGroupLinearNV]
        version: none
        capabilities: [ComputeDerivativeGroupLinearKHR]
        extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
      OutputTrianglesEXT:
        value: 5298
        aliases: [OutputTrianglesNV]
        version: none
        capabilities: [MeshShadingNV, MeshShadingEXT]
        extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
      PixelInterlockOrderedEXT:
        value: 5366
        version: none
        capabilities: [FragmentShaderPixelInterlockEXT]
        extensions: [SPV_EXT_fragment_shader_interlock]
      PixelInterlockUnorderedEXT:
        value: 5367
        version: none
        capabilities: [FragmentShaderPixelInterlockEXT]
        extensions: [SPV_EXT_fragment_shader_interlock]
      SampleInterlockOrderedEXT:
        value: 5368
        version: none
        capabilities: [FragmentShaderSampleInterlockEXT]
        extensions: [SPV_EXT_fragment_shader_interlock]
      SampleInterlockUnorderedEXT:
        value: 5369
        version: none
        capabilities: [FragmentShaderSampleInterlockEXT]
        extensions: [SPV_EXT_fragment_shader_interlock]
      ShadingRateInterlockOrderedEXT:
        value: 5370
        version: none
        capabilities: [FragmentShaderShadingRateInterlockEXT]
        extensions: [SPV_EXT_fragment_shader_interlock]
      ShadingRateInterlockUnorderedEXT:
        value: 5371
        version: none
        capabilities: [FragmentShaderShadingRateInterlockEXT]
        extensions: [SPV_EXT_fragment_shader_interlock]
      Shader64BitIndexingEXT:
        value: 5427
        version: none
        capabilities: [Shader64BitIndexingEXT]
      SharedLocalMemorySizeINTEL:
        value: 5618
        parameters: [literal]
        version: none
        capabilities: [VectorComputeINTEL]
      RoundingModeRTPINTEL:
        value: 5620
        parameters: [literal]
        version: none
        capabilities: [RoundToInfinityINTEL]
      RoundingModeRTNINTEL:
        value: 5621
        parameters: [literal]
        version: none
        capabilities: [RoundToInfinityINTEL]
      FloatingPointModeALTINTEL:
        value: 5622
        parameters: [literal]
        version: none
        capabilities: [RoundToInfinityINTEL]
      FloatingPointModeIEEEINTEL:
        value: 5623
        parameters: [literal]
        version: none
        capabilities: [RoundToInfinityINTEL]
      MaxWorkgroupSizeINTEL:
        value: 5893
        parameters: [literal, literal, literal]
        version: none
        capabilities: [KernelAttributesINTEL]
        extensions: [SPV_INTEL_kernel_attributes]
      MaxWorkDimINTEL:
        value: 5894
        parameters: [literal]
        version: none
        capabilities: [KernelAttributesINTEL]
        extensions: [SPV_INTEL_kernel_attributes]
      NoGlobalOffsetINTEL:
        value: 5895
        version: none
        capabilities: [KernelAttributesINTEL]
        extensions: [SPV_INTEL_kernel_attributes]
      NumSIMDWorkitemsINTEL:
        value: 5896
        parameters: [literal]
        version: none
        capabilities: [FPGAKernelAttributesINTEL]
        extensions: [SPV_INTEL_kernel_attributes]
      SchedulerTargetFmaxMhzINTEL:
        value: 5903
        parameters: [literal]
        version: none
        capabilities: [FPGAKernelAttributesINTEL]
      MaximallyReconvergesKHR:
        value: 6023
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_maximal_reconvergence]
      FPFastMathDefault:
        value: 6028
        parameters: [id, id]
        version: none
        capabilities: [FloatControls2]
      StreamingInterfaceINTEL:
        value: 6154
        parameters: [literal]
        version: none
        capabilities: [FPGAKernelAttributesINTEL]
      RegisterMapInterfaceINTEL:
        value: 6160
        parameters: [literal]
        version: none
        capabilities: [FPGAKernelAttributesv2INTEL]
      NamedBarrierCountINTEL:
        value: 6417
        parameters: [literal]
        version: none
        capabilities: [VectorComputeINTEL]
      MaximumRegistersINTEL:
        value: 6461
        parameters: [literal]
        version: none
        capabilities: [RegisterLimitsINTEL]
      MaximumRegistersIdINTEL:
        value: 6462
        parameters: [id]
        version: none
        capabilities: [RegisterLimitsINTEL]
      NamedMaximumRegistersINTEL:
        value: 6463
        parameters: [NamedMaximumNumberOfRegisters]
        version: none
        capabilities: [RegisterLimitsINTEL]
  StorageClass:
    cases:
      UniformConstant: 0
      Input: 1
      Uniform:
        value: 2
        capabilities: [Shader]
      Output:
        value: 3
        capabilities: [Shader]
      Workgroup: 4
      CrossWorkgroup: 5
      Private:
        value: 6
        capabilities: [Shader, VectorComputeINTEL]
      Function: 7
      Generic:
        value: 8
        capabilities: [GenericPointer]
      PushConstant:
        value: 9
        capabilities: [Shader]
      AtomicCounter:
        value: 10
        capabilities: [AtomicStorage]
      Image: 11
      StorageBuffer:
        value: 12
        version: '1.3'
        capabilities: [Shader]
        extensions: [SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers]
      TileImageEXT:
        value: 4172
        version: none
        capabilities: [TileImageColorReadAccessEXT]
      TileAttachmentQCOM:
        value: 4491
        version: none
        capabilities: [TileShadingQCOM]
      NodePayloadAMDX:
        value: 5068
        version: none
        capabilities: [ShaderEnqueueAMDX]
      CallableDataKHR:
        value: 5328
        aliases: [CallableDataNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      IncomingCallableDataKHR:
        value: 5329
        aliases: [IncomingCallableDataNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      RayPayloadKHR:
        value: 5338
        aliases: [RayPayloadNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      HitAttributeKHR:
        value: 5339
        aliases: [HitAttributeNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      IncomingRayPayloadKHR:
        value: 5342
        aliases: [IncomingRayPayloadNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      ShaderRecordBufferKHR:
        value: 5343
        aliases: [ShaderRecordBufferNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      PhysicalStorageBuffer:
        value: 5349
        aliases: [PhysicalStorageBufferEXT]
        version: '1.5'
        capabilities: [PhysicalStorageBufferAddresses]
        extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
      HitObjectAttributeNV:
        value: 5385
        version: none
        capabilities: [ShaderInvocationReorderNV]
      TaskPayloadWorkgroupEXT:
        value: 5402
        version: '1.4'
        capabilities: [MeshShadingEXT]
        extensions: [SPV_EXT_mesh_shader]
      HitObjectAttributeEXT:
        value: 5411
        version: none
        capabilities: [ShaderInvocationReorderEXT]
      CodeSectionINTEL:
        value: 5605
        version: none
        capabilities: [FunctionPointersINTEL]
        extensions: [SPV_INTEL_function_pointers]
      DeviceOnlyALTERA:
        value: 5936
        aliases: [DeviceOnlyINTEL]
        version: none
        capabilities: [USMStorageClassesALTERA]
      HostOnlyALTERA:
        value: 5937
        aliases: [HostOnlyINTEL]
        version: none
        capabilities: [USMStorageClassesALTERA]
  Dim:
    cases:
      Dim1D:
        value: 0
        capabilities: [Sampled1D]
      Dim2D: 1
      Dim3D: 2
      Cube:
        value: 3
        capabilities: [Shader]
      Rect:
        value: 4
        capabilities: [SampledRect]
      Buffer:
        value: 5
        capabilities: [SampledBuffer]
      SubpassData:
        value: 6
        capabilities: [InputAttachment]
      TileImageDataEXT:
        value: 4173
        version: none
        capabilities: [TileImageColorReadAccessEXT]
  SamplerAddressingMode:
    cases: {None: 0, ClampToEdge: 1, Clamp: 2, Repeat: 3, RepeatMirrored: 4}
  SamplerFilterMode:
    cases: {Nearest: 0, Linear: 1}
  ImageFormat:
    cases:
      Unknown: 0
      Rgba32f:
        value: 1
        capabilities: [Shader]
      Rgba16f:
        value: 2
        capabilities: [Shader]
      R32f:
        value: 3
        capabilities: [Shader]
      Rgba8:
        value: 4
        capabilities: [Shader]
      Rgba8Snorm:
        value: 5
        capabilities: [Shader]
      Rg32f:
        value: 6
        capabilities: [StorageImageExtendedFormats]
      Rg16f:
        value: 7
        capabilities: [StorageImageExtendedFormats]
      R11fG11fB10f:
        value: 8
        capabilities: [StorageImageExtendedFormats]
      R16f:
        value: 9
        capabilities: [StorageImageExtendedFormats]
      Rgba16:
        value: 10
        capabilities: [StorageImageExtendedFormats]
      Rgb10A2:
        value: 11
        capabilities: [StorageImageExtendedFormats]
      Rg16:
        value: 12
        capabilities: [StorageImageExtendedFormats]
      Rg8:
        value: 13
        capabilities: [StorageImageExtendedFormats]
      R16:
        value: 14
        capabilities: [StorageImageExtendedFormats]
      R8:
        value: 15
        capabilities: [StorageImageExtendedFormats]
      Rgba16Snorm:
        value: 16
        capabilities: [StorageImageExtendedFormats]
      Rg16Snorm:
        value: 17
        capabilities: [StorageImageExtendedFormats]
      Rg8Snorm:
        value: 18
        capabilities: [StorageImageExtendedFormats]
      R16Snorm:
        value: 19
        capabilities: [StorageImageExtendedFormats]
      R8Snorm:
        value: 20
        capabilities: [StorageImageExtendedFormats]
      Rgba32i:
        value: 21
        capabilities: [Shader]
      Rgba16i:
        value: 22
        capabilities: [Shader]
      Rgba8i:
        value: 23
        capabilities: [Shader]
      R32i:
        value: 24
        capabilities: [Shader]
      Rg32i:
        value: 25
        capabilities: [StorageImageExtendedFormats]
      Rg16i:
        value: 26
        capabilities: [StorageImageExtendedFormats]
      Rg8i:
        value: 27
        capabilities: [StorageImageExtendedFormats]
      R16i:
        value: 28
        capabilities: [StorageImageExtendedFormats]
      R8i:
        value: 29
        capabilities: [StorageImageExtendedFormats]
      Rgba32ui:
        value: 30
        capabilities: [Shader]
      Rgba16ui:
        value: 31
        capabilities: [Shader]
      Rgba8ui:
        value: 32
        capabilities: [Shader]
      R32ui:
        value: 33
        capabilities: [Shader]
      Rgb10a2ui:
        value: 34
        capabilities: [StorageImageExtendedFormats]
      Rg32ui:
        value: 35
        capabilities: [StorageImageExtendedFormats]
      Rg16ui:
        value: 36
        capabilities: [StorageImageExtendedFormats]
      Rg8ui:
        value: 37
        capabilities: [StorageImageExtendedFormats]
      R16ui:
        value: 38
        capabilities: [StorageImageExtendedFormats]
      R8ui:
        value: 39
        capabilities: [StorageImageExtendedFormats]
      R64ui:
        value: 40
        capabilities: [Int64ImageEXT]
      R64i:
        value: 41
        capabilities: [Int64ImageEXT]
  ImageChannelOrder:
    cases: {R: 0, A: 1, RG: 2, RA: 3, RGB: 4, RGBA: 5, BGRA: 6, ARGB: 7, Intensity: 8, Luminance: 9, Rx: 10,
      RGx: 11, RGBx: 12, Depth: 13, DepthStencil: 14, sRGB: 15, sRGBx: 16, sRGBA: 17, sBGRA: 18, ABGR: 19}
  ImageChannelDataType:
    cases: {SnormInt8: 0, SnormInt16: 1, UnormInt8: 2, UnormInt16: 3, UnormShort565: 4, UnormShort555: 5,
      UnormInt101010: 6, SignedInt8: 7, SignedInt16: 8, SignedInt32: 9, UnsignedInt8: 10, UnsignedInt16: 11,
      UnsignedInt32: 12, HalfFloat: 13, Float: 14, UnormInt24: 15, UnormInt101010_2: 16, UnormInt10X6EXT: 17,
      UnsignedIntRaw10EXT: 19, UnsignedIntRaw12EXT: 20, UnormInt2_101010EXT: 21, UnsignedInt10X6EXT: 22,
      UnsignedInt12X4EXT: 23, UnsignedInt14X2EXT: 24, UnormInt12X4EXT: 25, UnormInt14X2EXT: 26}
  FPRoundingMode:
    cases: {RTE: 0, RTZ: 1, RTP: 2, RTN: 3}
  FPDenormMode:
    cases:
      Preserve:
        value: 0
        version: none
        capabilities: [FunctionFloatControlINTEL]
      FlushToZero:
        value: 1
        version: none
        capabilities: [FunctionFloatControlINTEL]
  QuantizationModes:
    cases:
      TRN:
        value: 0
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      TRN_ZERO:
        value: 1
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      RND:
        value: 2
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      RND_ZERO:
        value: 3
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      RND_INF:
        value: 4
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      RND_MIN_INF:
        value: 5
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      RND_CONV:
        value: 6
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      RND_CONV_ODD:
        value: 7
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
  FPOperationMode:
    cases:
      IEEE:
        value: 0
        version: none
        capabilities: [FunctionFloatControlINTEL]
      ALT:
        value: 1
        version: none
        capabilities: [FunctionFloatControlINTEL]
  OverflowModes:
    cases:
      WRAP:
        value: 0
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      SAT:
        value: 1
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      SAT_ZERO:
        value: 2
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
      SAT_SYM:
        value: 3
        version: none
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
  LinkageType:
    cases:
      Export:
        value: 0
        capabilities: [Linkage]
      Import:
        value: 1
        capabilities: [Linkage]
      LinkOnceODR:
        value: 2
        version: none
        capabilities: [Linkage]
        extensions: [SPV_KHR_linkonce_odr]
  AccessQualifier:
    cases:
      ReadOnly:
        value: 0
        capabilities: [Kernel]
      WriteOnly:
        value: 1
        capabilities: [Kernel]
      ReadWrite:
        value: 2
        capabilities: [Kernel]
  HostAccessQualifier:
    cases:
      NoneINTEL:
        value: 0
        version: none
        capabilities: [GlobalVariableHostAccessINTEL]
      ReadINTEL:
        value: 1
        version: none
        capabilities: [GlobalVariableHostAccessINTEL]
      WriteINTEL:
        value: 2
        version: none
        capabilities: [GlobalVariableHostAccessINTEL]
      ReadWriteINTEL:
        value: 3
        version: none
        capabilities: [GlobalVariableHostAccessINTEL]
  FunctionParameterAttribute:
    cases:
      Zext:
        value: 0
        capabilities: [Kernel]
      Sext:
        value: 1
        capabilities: [Kernel]
      ByVal:
        value: 2
        capabilities: [Kernel]
      Sret:
        value: 3
        capabilities: [Kernel]
      NoAlias:
        value: 4
        capabilities: [Kernel]
      NoCapture:
        value: 5
        capabilities: [Kernel]
      NoWrite:
        value: 6
        capabilities: [Kernel]
      NoReadWrite:
        value: 7
        capabilities: [Kernel]
      RuntimeAlignedALTERA:
        value: 5940
        aliases: [RuntimeAlignedINTEL]
        capabilities: [RuntimeAlignedAttributeALTERA]
  Decoration:
    cases:
      RelaxedPrecision:
        value: 0
        capabilities: [Shader]
      SpecId:
        value: 1
        parameters: [literal]
        capabilities: [Shader, Kernel]
      Block:
        value: 2
        capabilities: [Shader]
      BufferBlock:
        value: 3
        last_version: '1.3'
        capabilities: [Shader]
      RowMajor:
        value: 4
        capabilities: [Matrix]
      ColMajor:
        value: 5
        capabilities: [Matrix]
      ArrayStride:
        value: 6
        parameters: [literal]
        capabilities: [Shader]
      MatrixStride:
        value: 7
        parameters: [literal]
        capabilities: [Matrix]
      GLSLShared:
        value: 8
        capabilities: [Shader]
      GLSLPacked:
        value: 9
        capabilities: [Shader]
      CPacked:
        value: 10
        capabilities: [Kernel]
      BuiltIn:
        value: 11
        parameters: [BuiltIn]
      NoPerspective:
        value: 13
        capabilities: [Shader]
      Flat:
        value: 14
        capabilities: [Shader]
      Patch:
        value: 15
        capabilities: [Tessellation]
      Centroid:
        value: 16
        capabilities: [Shader]
      Sample:
        value: 17
        capabilities: [SampleRateShading]
      Invariant:
        value: 18
        capabilities: [Shader]
      Restrict: 19
      Aliased: 20
      Volatile: 21
      Constant:
        value: 22
        capabilities: [Kernel]
      Coherent: 23
      NonWritable: 24
      NonReadable: 25
      Uniform:
        value: 26
        capabilities: [Shader, UniformDecoration]
      UniformId:
        value: 27
        parameters: [id]
        version: '1.4'
        capabilities: [Shader, UniformDecoration]
      SaturatedConversion:
        value: 28
        capabilities: [Kernel]
      Stream:
        value: 29
        parameters: [literal]
        capabilities: [GeometryStreams]
      Location:
        value: 30
        parameters: [literal]
        capabilities: [Shader]
      Component:
        value: 31
        parameters: [literal]
        capabilities: [Shader]
      Index:
        value: 32
        parameters: [literal]
        capabilities: [Shader]
      Binding:
        value: 33
        parameters: [literal]
        capabilities: [Shader]
      DescriptorSet:
        value: 34
        parameters: [literal]
        capabilities: [Shader]
      Offset:
        value: 35
        parameters: [literal]
        capabilities: [Shader]
      XfbBuffer:
        value: 36
        parameters: [literal]
        capabilities: [TransformFeedback]
      XfbStride:
        value: 37
        parameters: [literal]
        capabilities: [TransformFeedback]
      FuncParamAttr:
        value: 38
        parameters: [FunctionParameterAttribute]
        capabilities: [Kernel]
      FPRoundingMode:
        value: 39
        parameters: [FPRoundingMode]
      FPFastMathMode:
        value: 40
        parameters: [FPFastMathMode]
        capabilities: [Kernel, FloatControls2]
      LinkageAttributes:
        value: 41
        parameters: [string, LinkageType]
        capabilities: [Linkage]
      NoContraction:
        value: 42
        capabilities: [Shader]
      InputAttachmentIndex:
        value: 43
        parameters: [literal]
        capabilities: [InputAttachment]
      Alignment:
        value: 44
        parameters: [literal]
        capabilities: [Kernel]
      MaxByteOffset:
        value: 45
        parameters: [literal]
        version: '1.1'
        capabilities: [Addresses]
      AlignmentId:
        value: 46
        parameters: [id]
        version: '1.2'
        capabilities: [Kernel]
      MaxByteOffsetId:
        value: 47
        parameters: [id]
        version: '1.2'
        capabilities: [Addresses]
      SaturatedToLargestFloat8NormalConversionEXT:
        value: 4216
        version: none
        capabilities: [Float8EXT]
      NoSignedWrap:
        value: 4469
        version: '1.4'
        extensions: [SPV_KHR_no_integer_wrap_decoration]
      NoUnsignedWrap:
        value: 4470
        version: '1.4'
        extensions: [SPV_KHR_no_integer_wrap_decoration]
      WeightTextureQCOM:
        value: 4487
        version: none
        extensions: [SPV_QCOM_image_processing]
      BlockMatchTextureQCOM:
        value: 4488
        version: none
        extensions: [SPV_QCOM_image_processing]
      BlockMatchSamplerQCOM:
        value: 4499
        version: none
        extensions: [SPV_QCOM_image_processing2]
      ExplicitInterpAMD:
        value: 4999
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      NodeSharesPayloadLimitsWithAMDX:
        value: 5019
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      NodeMaxPayloadsAMDX:
        value: 5020
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      TrackFinishWritingAMDX:
        value: 5078
        version: none
        capabilities: [ShaderEnqueueAMDX]
      PayloadNodeNameAMDX:
        value: 5091
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      PayloadNodeBaseIndexAMDX:
        value: 5098
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      PayloadNodeSparseArrayAMDX:
        value: 5099
        version: none
        capabilities: [ShaderEnqueueAMDX]
      PayloadNodeArraySizeAMDX:
        value: 5100
        parameters: [id]
        version: none
        capabilities: [ShaderEnqueueAMDX]
      PayloadDispatchIndirectAMDX:
        value: 5105
        version: none
        capabilities: [ShaderEnqueueAMDX]
      ArrayStrideIdEXT:
        value: 5124
        parameters: [id]
        version: none
        capabilities: [DescriptorHeapEXT]
      OffsetIdEXT:
        value: 5125
        parameters: [id]
        version: none
        capabilities: [DescriptorHeapEXT]
      UTFEncodedKHR:
        value: 5145
        version: none
        capabilities: [ConstantDataKHR]
      OverrideCoverageNV:
        value: 5248
        version: none
        capabilities: [SampleMaskOverrideCoverageNV]
        extensions: [SPV_NV_sample_mask_override_coverage]
      PassthroughNV:
        value: 5250
        version: none
        capabilities: [GeometryShaderPassthroughNV]
        extensions: [SPV_NV_geometry_shader_passthrough]
      ViewportRelativeNV:
        value: 5252
        version: none
        capabilities: [ShaderViewportMaskNV]
      SecondaryViewportRelativeNV:
        value: 5256
        parameters: [literal]
        version: none
        capabilities: [ShaderStereoViewNV]
        extensions: [SPV_NV_stereo_view_rendering]
      PerPrimitiveEXT:
        value: 5271
        aliases: [PerPrimitiveNV]
        version: none
        capabilities: [MeshShadingNV, MeshShadingEXT]
        extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
      PerViewNV:
        value: 5272
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      PerTaskNV:
        value: 5273
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      PerVertexKHR:
        value: 5285
        aliases: [PerVertexNV]
        version: none
        capabilities: [FragmentBarycentricKHR]
        extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
      NonUniform:
        value: 5300
        aliases: [NonUniformEXT]
        version: '1.5'
        capabilities: [ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      RestrictPointer:
        value: 5355
        aliases: [RestrictPointerEXT]
        version: '1.5'
        capabilities: [PhysicalStorageBufferAddresses]
        extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
      AliasedPointer:
        value: 5356
        aliases: [AliasedPointerEXT]
        version: '1.5'
        capabilities: [PhysicalStorageBufferAddresses]
        extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
      MemberOffsetNV:
        value: 5358
        parameters: [literal]
        version: none
        capabilities: [PushConstantBanksNV]
      HitObjectShaderRecordBufferNV:
        value: 5386
        version: none
        capabilities: [ShaderInvocationReorderNV]
      HitObjectShaderRecordBufferEXT:
        value: 5389
        version: none
        capabilities: [ShaderInvocationReorderEXT]
      BankNV:
        value: 5397
        parameters: [literal]
        version: none
        capabilities: [PushConstantBanksNV]
      BindlessSamplerNV:
        value: 5398
        version: none
        capabilities: [BindlessTextureNV]
      BindlessImageNV:
        value: 5399
        version: none
        capabilities: [BindlessTextureNV]
      BoundSamplerNV:
        value: 5400
        version: none
        capabilities: [BindlessTextureNV]
      BoundImageNV:
        value: 5401
        version: none
        capabilities: [BindlessTextureNV]
      SIMTCallINTEL:
        value: 5599
        parameters: [literal]
        version: none
        capabilities: [VectorComputeINTEL]
      ReferencedIndirectlyINTEL:
        value: 5602
        version: none
        capabilities: [IndirectReferencesINTEL]
        extensions: [SPV_INTEL_function_pointers]
      ClobberINTEL:
        value: 5607
        parameters: [string]
        version: none
        capabilities: [AsmINTEL]
      SideEffectsINTEL:
        value: 5608
        version: none
        capabilities: [AsmINTEL]
      VectorComputeVariableINTEL:
        value: 5624
        version: none
        capabilities: [VectorComputeINTEL]
      FuncParamIOKindINTEL:
        value: 5625
        parameters: [literal]
        version: none
        capabilities: [VectorComputeINTEL]
      VectorComputeFunctionINTEL:
        value: 5626
        version: none
        capabilities: [VectorComputeINTEL]
      StackCallINTEL:
        value: 5627
        version: none
        capabilities: [VectorComputeINTEL]
      GlobalVariableOffsetINTEL:
        value: 5628
        parameters: [literal]
        version: none
        capabilities: [VectorComputeINTEL]
      CounterBuffer:
        value: 5634
        aliases: [HlslCounterBufferGOOGLE]
        parameters: [id]
        version: '1.4'
        extensions: [SPV_GOOGLE_hlsl_functionality1]
      UserSemantic:
        value: 5635
        aliases: [HlslSemanticGOOGLE]
        parameters: [string]
        version: '1.4'
        extensions: [SPV_GOOGLE_hlsl_functionality1]
      UserTypeGOOGLE:
        value: 5636
        parameters: [string]
        version: none
        extensions: [SPV_GOOGLE_user_type]
      FunctionRoundingModeINTEL:
        value: 5822
        parameters: [literal, FPRoundingMode]
        version: none
        capabilities: [FunctionFloatControlINTEL]
      FunctionDenormModeINTEL:
        value: 5823
        parameters: [literal, FPDenormMode]
        version: none
        capabilities: [FunctionFloatControlINTEL]
      RegisterALTERA:
        value: 5825
        aliases: [RegisterINTEL]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      MemoryALTERA:
        value: 5826
        aliases: [MemoryINTEL]
        parameters: [string]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      NumbanksALTERA:
        value: 5827
        aliases: [NumbanksINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      BankwidthALTERA:
        value: 5828
        aliases: [BankwidthINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      MaxPrivateCopiesALTERA:
        value: 5829
        aliases: [MaxPrivateCopiesINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      SinglepumpALTERA:
        value: 5830
        aliases: [SinglepumpINTEL]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      DoublepumpALTERA:
        value: 5831
        aliases: [DoublepumpINTEL]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      MaxReplicatesALTERA:
        value: 5832
        aliases: [MaxReplicatesINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      SimpleDualPortALTERA:
        value: 5833
        aliases: [SimpleDualPortINTEL]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      MergeALTERA:
        value: 5834
        aliases: [MergeINTEL]
        parameters: [string, string]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      BankBitsALTERA:
        value: 5835
        aliases: [BankBitsINTEL]
        parameters: [literal*]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      ForcePow2DepthALTERA:
        value: 5836
        aliases: [ForcePow2DepthINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      StridesizeALTERA:
        value: 5883
        aliases: [StridesizeINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      WordsizeALTERA:
        value: 5884
        aliases: [WordsizeINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      TrueDualPortALTERA:
        value: 5885
        aliases: [TrueDualPortINTEL]
        version: none
        capabilities: [FPGAMemoryAttributesALTERA]
      BurstCoalesceALTERA:
        value: 5899
        aliases: [BurstCoalesceINTEL]
        version: none
        capabilities: [FPGAMemoryAccessesALTERA]
      CacheSizeALTERA:
        value: 5900
        aliases: [CacheSizeINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAccessesALTERA]
      DontStaticallyCoalesceALTERA:
        value: 5901
        aliases: [DontStaticallyCoalesceINTEL]
        version: none
        capabilities: [FPGAMemoryAccessesALTERA]
      PrefetchALTERA:
        value: 5902
        aliases: [PrefetchINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAMemoryAccessesALTERA]
      StallEnableALTERA:
        value: 5905
        aliases: [StallEnableINTEL]
        version: none
        capabilities: [FPGAClusterAttributesALTERA]
      FuseLoopsInFunctionALTERA:
        value: 5907
        aliases: [FuseLoopsInFunctionINTEL]
        version: none
        capabilities: [LoopFuseALTERA]
      MathOpDSPModeALTERA:
        value: 5909
        aliases: [MathOpDSPModeINTEL]
        parameters: [literal, literal]
        version: none
        capabilities: [FPGADSPControlALTERA]
      AliasScopeINTEL:
        value: 5914
        parameters: [id]
        version: none
        capabilities: [MemoryAccessAliasingINTEL]
      NoAliasINTEL:
        value: 5915
        parameters: [id]
        version: none
        capabilities: [MemoryAccessAliasingINTEL]
      InitiationIntervalALTERA:
        value: 5917
        aliases: [InitiationIntervalINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAInvocationPipeliningAttributesALTERA]
      MaxConcurrencyALTERA:
        value: 5918
        aliases: [MaxConcurrencyINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAInvocationPipeliningAttributesALTERA]
      PipelineEnableALTERA:
        value: 5919
        aliases: [PipelineEnableINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAInvocationPipeliningAttributesALTERA]
      BufferLocationALTERA:
        value: 5921
        aliases: [BufferLocationINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGABufferLocationALTERA]
      IOPipeStorageALTERA:
        value: 5944
        aliases: [IOPipeStorageINTEL]
        parameters: [literal]
        version: none
        capabilities: [IOPipesALTERA]
      FunctionFloatingPointModeINTEL:
        value: 6080
        parameters: [literal, FPOperationMode]
        version: none
        capabilities: [FunctionFloatControlINTEL]
      SingleElementVectorINTEL:
        value: 6085
        version: none
        capabilities: [VectorComputeINTEL]
      VectorComputeCallableFunctionINTEL:
        value: 6087
        version: none
        capabilities: [VectorComputeINTEL]
      MediaBlockIOINTEL:
        value: 6140
        version: none
        capabilities: [VectorComputeINTEL]
      StallFreeALTERA:
        value: 6151
        aliases: [StallFreeINTEL]
        version: none
        capabilities: [FPGAClusterAttributesV2ALTERA]
      FPMaxErrorDecorationINTEL:
        value: 6170
        parameters: [float]
        version: none
        capabilities: [FPMaxErrorINTEL]
      LatencyControlLabelALTERA:
        value: 6172
        aliases: [LatencyControlLabelINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGALatencyControlALTERA]
      LatencyControlConstraintALTERA:
        value: 6173
        aliases: [LatencyControlConstraintINTEL]
        parameters: [literal, literal, literal]
        version: none
        capabilities: [FPGALatencyControlALTERA]
      ConduitKernelArgumentALTERA:
        value: 6175
        aliases: [ConduitKernelArgumentINTEL]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      RegisterMapKernelArgumentALTERA:
        value: 6176
        aliases: [RegisterMapKernelArgumentINTEL]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      MMHostInterfaceAddressWidthALTERA:
        value: 6177
        aliases: [MMHostInterfaceAddressWidthINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      MMHostInterfaceDataWidthALTERA:
        value: 6178
        aliases: [MMHostInterfaceDataWidthINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      MMHostInterfaceLatencyALTERA:
        value: 6179
        aliases: [MMHostInterfaceLatencyINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      MMHostInterfaceReadWriteModeALTERA:
        value: 6180
        aliases: [MMHostInterfaceReadWriteModeINTEL]
        parameters: [AccessQualifier]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      MMHostInterfaceMaxBurstALTERA:
        value: 6181
        aliases: [MMHostInterfaceMaxBurstINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      MMHostInterfaceWaitRequestALTERA:
        value: 6182
        aliases: [MMHostInterfaceWaitRequestINTEL]
        parameters: [literal]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      StableKernelArgumentALTERA:
        value: 6183
        aliases: [StableKernelArgumentINTEL]
        version: none
        capabilities: [FPGAArgumentInterfacesALTERA]
      HostAccessINTEL:
        value: 6188
        parameters: [HostAccessQualifier, string]
        version: none
        capabilities: [GlobalVariableHostAccessINTEL]
      InitModeALTERA:
        value: 6190
        aliases: [InitModeINTEL]
        parameters: [InitializationModeQualifier]
        version: none
        capabilities: [GlobalVariableFPGADecorationsALTERA]
      ImplementInRegisterMapALTERA:
        value: 6191
        aliases: [ImplementInRegisterMapINTEL]
        parameters: [literal]
        version: none
        capabilities: [GlobalVariableFPGADecorationsALTERA]
      ConditionalINTEL:
        value: 6247
        parameters: [id]
        version: none
        capabilities: [SpecConditionalINTEL]
      CacheControlLoadINTEL:
        value: 6442
        parameters: [literal, LoadCacheControl]
        version: none
        capabilities: [CacheControlsINTEL]
      CacheControlStoreINTEL:
        value: 6443
        parameters: [literal, StoreCacheControl]
        version: none
        capabilities: [CacheControlsINTEL]
  BuiltIn:
    cases:
      Position:
        value: 0
        capabilities: [Shader]
      PointSize:
        value: 1
        capabilities: [Shader]
      ClipDistance:
        value: 3
        capabilities: [ClipDistance]
      CullDistance:
        value: 4
        capabilities: [CullDistance]
      VertexId:
        value: 5
        capabilities: [Shader]
      InstanceId:
        value: 6
        capabilities: [Shader]
      PrimitiveId:
        value: 7
        capabilities: [Geometry, Tessellation, RayTracingNV, RayTracingKHR, MeshShadingNV, MeshShadingEXT]
      InvocationId:
        value: 8
        capabilities: [Geometry, Tessellation]
      Layer:
        value: 9
        capabilities: [Geometry, ShaderLayer, ShaderViewportIndexLayerEXT, MeshShadingNV, MeshShadingEXT]
      ViewportIndex:
        value: 10
        capabilities: [MultiViewport, ShaderViewportIndex, ShaderViewportIndexLayerEXT, MeshShadingNV,
          MeshShadingEXT]
      TessLevelOuter:
        value: 11
        capabilities: [Tessellation]
      TessLevelInner:
        value: 12
        capabilities: [Tessellation]
      TessCoord:
        value: 13
        capabilities: [Tessellation]
      PatchVertices:
        value: 14
        capabilities: [Tessellation]
      FragCoord:
        value: 15
        capabilities: [Shader]
      PointCoord:
        value: 16
        capabilities: [Shader]
      FrontFacing:
        value: 17
        capabilities: [Shader]
      SampleId:
        value: 18
        capabilities: [SampleRateShading]
      SamplePosition:
        value: 19
        capabilities: [SampleRateShading]
      SampleMask:
        value: 20
        capabilities: [Shader]
      FragDepth:
        value: 22
        capabilities: [Shader]
      HelperInvocation:
        value: 23
        capabilities: [Shader]
      NumWorkgroups: 24
      WorkgroupSize: 25
      WorkgroupId: 26
      LocalInvocationId: 27
      GlobalInvocationId: 28
      LocalInvocationIndex: 29
      WorkDim:
        value: 30
        capabilities: [Kernel]
      GlobalSize:
        value: 31
        capabilities: [Kernel]
      EnqueuedWorkgroupSize:
        value: 32
        capabilities: [Kernel]
      GlobalOffset:
        value: 33
        capabilities: [Kernel]
      GlobalLinearId:
        value: 34
        capabilities: [Kernel]
      SubgroupSize:
        value: 36
        capabilities: [Kernel, GroupNonUniform, SubgroupBallotKHR]
      SubgroupMaxSize:
        value: 37
        capabilities: [Kernel]
      NumSubgroups:
        value: 38
        capabilities: [Kernel, GroupNonUniform]
      NumEnqueuedSubgroups:
        value: 39
        capabilities: [Kernel]
      SubgroupId:
        value: 40
        capabilities: [Kernel, GroupNonUniform]
      SubgroupLocalInvocationId:
        value: 41
        capabilities: [Kernel, GroupNonUniform, SubgroupBallotKHR]
      VertexIndex:
        value: 42
        capabilities: [Shader]
      InstanceIndex:
        value: 43
        capabilities: [Shader]
      CoreIDARM:
        value: 4160
        capabilities: [CoreBuiltinsARM]
      CoreCountARM:
        value: 4161
        capabilities: [CoreBuiltinsARM]
      CoreMaxIDARM:
        value: 4162
        capabilities: [CoreBuiltinsARM]
      WarpIDARM:
        value: 4163
        capabilities: [CoreBuiltinsARM]
      WarpMaxIDARM:
        value: 4164
        capabilities: [CoreBuiltinsARM]
      SubgroupEqMask:
        value: 4416
        aliases: [SubgroupEqMaskKHR]
        version: '1.3'
        capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
        extensions: [SPV_KHR_shader_ballot]
      SubgroupGeMask:
        value: 4417
        aliases: [SubgroupGeMaskKHR]
        version: '1.3'
        capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
        extensions: [SPV_KHR_shader_ballot]
      SubgroupGtMask:
        value: 4418
        aliases: [SubgroupGtMaskKHR]
        version: '1.3'
        capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
        extensions: [SPV_KHR_shader_ballot]
      SubgroupLeMask:
        value: 4419
        aliases: [SubgroupLeMaskKHR]
        version: '1.3'
        capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
        extensions: [SPV_KHR_shader_ballot]
      SubgroupLtMask:
        value: 4420
        aliases: [SubgroupLtMaskKHR]
        version: '1.3'
        capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
        extensions: [SPV_KHR_shader_ballot]
      BaseVertex:
        value: 4424
        version: '1.3'
        capabilities: [DrawParameters]
        extensions: [SPV_KHR_shader_draw_parameters]
      BaseInstance:
        value: 4425
        version: '1.3'
        capabilities: [DrawParameters]
        extensions: [SPV_KHR_shader_draw_parameters]
      DrawIndex:
        value: 4426
        version: '1.3'
        capabilities: [DrawParameters, MeshShadingNV, MeshShadingEXT]
        extensions: [SPV_KHR_shader_draw_parameters, SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
      PrimitiveShadingRateKHR:
        value: 4432
        version: none
        capabilities: [FragmentShadingRateKHR]
        extensions: [SPV_KHR_fragment_shading_rate]
      DeviceIndex:
        value: 4438
        version: '1.3'
        capabilities: [DeviceGroup]
        extensions: [SPV_KHR_device_group]
      ViewIndex:
        value: 4440
        version: '1.3'
        capabilities: [MultiView]
        extensions: [SPV_KHR_multiview]
      ShadingRateKHR:
        value: 4444
        version: none
        capabilities: [FragmentShadingRateKHR]
        extensions: [SPV_KHR_fragment_shading_rate]
      TileOffsetQCOM:
        value: 4492
        version: none
        capabilities: [TileShadingQCOM]
      TileDimensionQCOM:
        value: 4493
        version: none
        capabilities: [TileShadingQCOM]
      TileApronSizeQCOM:
        value: 4494
        version: none
        capabilities: [TileShadingQCOM]
      BaryCoordNoPerspAMD:
        value: 4992
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      BaryCoordNoPerspCentroidAMD:
        value: 4993
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      BaryCoordNoPerspSampleAMD:
        value: 4994
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      BaryCoordSmoothAMD:
        value: 4995
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      BaryCoordSmoothCentroidAMD:
        value: 4996
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      BaryCoordSmoothSampleAMD:
        value: 4997
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      BaryCoordPullModelAMD:
        value: 4998
        version: none
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
      FragStencilRefEXT:
        value: 5014
        version: none
        capabilities: [StencilExportEXT]
        extensions: [SPV_EXT_shader_stencil_export]
      RemainingRecursionLevelsAMDX:
        value: 5021
        version: none
        capabilities: [ShaderEnqueueAMDX]
      ShaderIndexAMDX:
        value: 5073
        version: none
        capabilities: [ShaderEnqueueAMDX]
      SamplerHeapEXT:
        value: 5122
        version: none
        capabilities: [DescriptorHeapEXT]
      ResourceHeapEXT:
        value: 5123
        version: none
        capabilities: [DescriptorHeapEXT]
      ViewportMaskNV:
        value: 5253
        version: none
        capabilities: [ShaderViewportMaskNV, MeshShadingNV]
        extensions: [SPV_NV_viewport_array2, SPV_NV_mesh_shader]
      SecondaryPositionNV:
        value: 5257
        version: none
        capabilities: [ShaderStereoViewNV]
        extensions: [SPV_NV_stereo_view_rendering]
      SecondaryViewportMaskNV:
        value: 5258
        version: none
        capabilities: [ShaderStereoViewNV]
        extensions: [SPV_NV_stereo_view_rendering]
      PositionPerViewNV:
        value: 5261
        version: none
        capabilities: [PerViewAttributesNV, MeshShadingNV]
        extensions: [SPV_NVX_multiview_per_view_attributes, SPV_NV_mesh_shader]
      ViewportMaskPerViewNV:
        value: 5262
        version: none
        capabilities: [PerViewAttributesNV, MeshShadingNV]
        extensions: [SPV_NVX_multiview_per_view_attributes, SPV_NV_mesh_shader]
      FullyCoveredEXT:
        value: 5264
        version: none
        capabilities: [FragmentFullyCoveredEXT]
        extensions: [SPV_EXT_fragment_fully_covered]
      TaskCountNV:
        value: 5274
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      PrimitiveCountNV:
        value: 5275
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      PrimitiveIndicesNV:
        value: 5276
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      ClipDistancePerViewNV:
        value: 5277
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      CullDistancePerViewNV:
        value: 5278
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      LayerPerViewNV:
        value: 5279
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      MeshViewCountNV:
        value: 5280
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      MeshViewIndicesNV:
        value: 5281
        version: none
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
      BaryCoordKHR:
        value: 5286
        aliases: [BaryCoordNV]
        version: none
        capabilities: [FragmentBarycentricKHR]
        extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
      BaryCoordNoPerspKHR:
        value: 5287
        aliases: [BaryCoordNoPerspNV]
        version: none
        capabilities: [FragmentBarycentricKHR]
        extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
      FragSizeEXT:
        value: 5292
        aliases: [FragmentSizeNV]
        version: none
        capabilities: [FragmentDensityEXT]
        extensions: [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]
      FragInvocationCountEXT:
        value: 5293
        aliases: [InvocationsPerPixelNV]
        version: none
        capabilities: [FragmentDensityEXT]
        extensions: [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]
      PrimitivePointIndicesEXT:
        value: 5294
        version: none
        capabilities: [MeshShadingEXT]
        extensions: [SPV_EXT_mesh_shader]
      PrimitiveLineIndicesEXT:
        value: 5295
        version: none
        capabilities: [MeshShadingEXT]
        extensions: [SPV_EXT_mesh_shader]
      PrimitiveTriangleIndicesEXT:
        value: 5296
        version: none
        capabilities: [MeshShadingEXT]
        extensions: [SPV_EXT_mesh_shader]
      CullPrimitiveEXT:
        value: 5299
        version: none
        capabilities: [MeshShadingEXT]
        extensions: [SPV_EXT_mesh_shader]
      LaunchIdKHR:
        value: 5319
        aliases: [LaunchIdNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      LaunchSizeKHR:
        value: 5320
        aliases: [LaunchSizeNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      WorldRayOriginKHR:
        value: 5321
        aliases: [WorldRayOriginNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      WorldRayDirectionKHR:
        value: 5322
        aliases: [WorldRayDirectionNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      ObjectRayOriginKHR:
        value: 5323
        aliases: [ObjectRayOriginNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      ObjectRayDirectionKHR:
        value: 5324
        aliases: [ObjectRayDirectionNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      RayTminKHR:
        value: 5325
        aliases: [RayTminNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      RayTmaxKHR:
        value: 5326
        aliases: [RayTmaxNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      InstanceCustomIndexKHR:
        value: 5327
        aliases: [InstanceCustomIndexNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      ObjectToWorldKHR:
        value: 5330
        aliases: [ObjectToWorldNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      WorldToObjectKHR:
        value: 5331
        aliases: [WorldToObjectNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      HitTNV:
        value: 5332
        version: none
        capabilities: [RayTracingNV]
        extensions: [SPV_NV_ray_tracing]
      HitKindKHR:
        value: 5333
        aliases: [HitKindNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      CurrentRayTimeNV:
        value: 5334
        version: none
        capabilities: [RayTracingMotionBlurNV]
        extensions: [SPV_NV_ray_tracing_motion_blur]
      HitTriangleVertexPositionsKHR:
        value: 5335
        version: none
        capabilities: [RayTracingPositionFetchKHR]
      HitMicroTriangleVertexPositionsNV:
        value: 5337
        version: none
        capabilities: [RayTracingDisplacementMicromapNV]
      HitMicroTriangleVertexBarycentricsNV:
        value: 5344
        version: none
        capabilities: [RayTracingDisplacementMicromapNV]
      IncomingRayFlagsKHR:
        value: 5351
        aliases: [IncomingRayFlagsNV]
        version: none
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
      RayGeometryIndexKHR:
        value: 5352
        version: none
        capabilities: [RayTracingKHR]
        extensions: [SPV_KHR_ray_tracing]
      HitIsSphereNV:
        value: 5359
        version: none
        capabilities: [RayTracingSpheresGeometryNV]
        extensions: [SPV_NV_linear_swept_spheres]
      HitIsLSSNV:
        value: 5360
        version: none
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        extensions: [SPV_NV_linear_swept_spheres]
      HitSpherePositionNV:
        value: 5361
        version: none
        capabilities: [RayTracingSpheresGeometryNV]
        extensions: [SPV_NV_linear_swept_spheres]
      WarpsPerSMNV:
        value: 5374
        version: none
        capabilities: [ShaderSMBuiltinsNV]
        extensions: [SPV_NV_shader_sm_builtins]
      SMCountNV:
        value: 5375
        version: none
        capabilities: [ShaderSMBuiltinsNV]
        extensions: [SPV_NV_shader_sm_builtins]
      WarpIDNV:
        value: 5376
        version: none
        capabilities: [ShaderSMBuiltinsNV]
        extensions: [SPV_NV_shader_sm_builtins]
      SMIDNV:
        value: 5377
        version: none
        capabilities: [ShaderSMBuiltinsNV]
        extensions: [SPV_NV_shader_sm_builtins]
      HitLSSPositionsNV:
        value: 5396
        version: none
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        extensions: [SPV_NV_linear_swept_spheres]
      HitKindFrontFacingMicroTriangleNV:
        value: 5405
        version: none
        capabilities: [RayTracingDisplacementMicromapNV]
      HitKindBackFacingMicroTriangleNV:
        value: 5406
        version: none
        capabilities: [RayTracingDisplacementMicromapNV]
      HitSphereRadiusNV:
        value: 5420
        version: none
        capabilities: [RayTracingSpheresGeometryNV]
        extensions: [SPV_NV_linear_swept_spheres]
      HitLSSRadiiNV:
        value: 5421
        version: none
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        extensions: [SPV_NV_linear_swept_spheres]
      ClusterIDNV:
        value: 5436
        version: none
        capabilities: [RayTracingClusterAccelerationStructureNV]
        extensions: [SPV_NV_cluster_acceleration_structure]
      CullMaskKHR:
        value: 6021
        version: none
        capabilities: [RayCullMaskKHR]
        extensions: [SPV_KHR_ray_cull_mask]
  Scope:
    cases:
      CrossDevice: 0
      Device: 1
      Workgroup: 2
      Subgroup: 3
      Invocation: 4
      QueueFamily:
        value: 5
        aliases: [QueueFamilyKHR]
        version: '1.5'
        capabilities: [VulkanMemoryModel]
      ShaderCallKHR:
        value: 6
        version: none
        capabilities: [RayTracingKHR]
  GroupOperation:
    cases:
      Reduce:
        value: 0
        capabilities: [Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot]
      InclusiveScan:
        value: 1
        capabilities: [Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot]
      ExclusiveScan:
        value: 2
        capabilities: [Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot]
      ClusteredReduce:
        value: 3
        version: '1.3'
        capabilities: [GroupNonUniformClustered]
      PartitionedReduceEXT:
        value: 6
        aliases: [PartitionedReduceNV]
        version: none
        capabilities: [GroupNonUniformPartitionedEXT]
      PartitionedInclusiveScanEXT:
        value: 7
        aliases: [PartitionedInclusiveScanNV]
        version: none
        capabilities: [GroupNonUniformPartitionedEXT]
      PartitionedExclusiveScanEXT:
        value: 8
        aliases: [PartitionedExclusiveScanNV]
        version: none
        capabilities: [GroupNonUniformPartitionedEXT]
  KernelEnqueueFlags:
    cases:
      NoWait:
        value: 0
        capabilities: [Kernel]
      WaitKernel:
        value: 1
        capabilities: [Kernel]
      WaitWorkGroup:
        value: 2
        capabilities: [Kernel]
  Capability:
    cases:
      Matrix: 0
      Shader:
        value: 1
        capabilities: [Matrix]
      Geometry:
        value: 2
        capabilities: [Shader]
      Tessellation:
        value: 3
        capabilities: [Shader]
      Addresses: 4
      Linkage: 5
      Kernel: 6
      Vector16:
        value: 7
        capabilities: [Kernel]
      Float16Buffer:
        value: 8
        capabilities: [Kernel]
      Float16: 9
      Float64: 10
      Int64: 11
      Int64Atomics:
        value: 12
        capabilities: [Int64]
      ImageBasic:
        value: 13
        capabilities: [Kernel]
      ImageReadWrite:
        value: 14
        capabilities: [ImageBasic]
      ImageMipmap:
        value: 15
        capabilities: [ImageBasic]
      Pipes:
        value: 17
        capabilities: [Kernel]
      Groups:
        value: 18
        version: '1.0'
        extensions: [SPV_AMD_shader_ballot]
      DeviceEnqueue:
        value: 19
        capabilities: [Kernel]
      LiteralSampler:
        value: 20
        capabilities: [Kernel]
      AtomicStorage:
        value: 21
        capabilities: [Shader]
      Int16: 22
      TessellationPointSize:
        value: 23
        capabilities: [Tessellation]
      GeometryPointSize:
        value: 24
        capabilities: [Geometry]
      ImageGatherExtended:
        value: 25
        capabilities: [Shader]
      StorageImageMultisample:
        value: 27
        capabilities: [Shader]
      UniformBufferArrayDynamicIndexing:
        value: 28
        capabilities: [Shader]
      SampledImageArrayDynamicIndexing:
        value: 29
        capabilities: [Shader]
      StorageBufferArrayDynamicIndexing:
        value: 30
        capabilities: [Shader]
      StorageImageArrayDynamicIndexing:
        value: 31
        capabilities: [Shader]
      ClipDistance:
        value: 32
        capabilities: [Shader]
      CullDistance:
        value: 33
        capabilities: [Shader]
      ImageCubeArray:
        value: 34
        capabilities: [SampledCubeArray]
      SampleRateShading:
        value: 35
        capabilities: [Shader]
      ImageRect:
        value: 36
        capabilities: [SampledRect]
      SampledRect:
        value: 37
        capabilities: [Shader]
      GenericPointer:
        value: 38
        capabilities: [Addresses]
      Int8: 39
      InputAttachment:
        value: 40
        capabilities: [Shader]
      SparseResidency:
        value: 41
        capabilities: [Shader]
      MinLod:
        value: 42
        capabilities: [Shader]
      Sampled1D: 43
      Image1D:
        value: 44
        capabilities: [Sampled1D]
      SampledCubeArray:
        value: 45
        capabilities: [Shader]
      SampledBuffer: 46
      ImageBuffer:
        value: 47
        capabilities: [SampledBuffer]
      ImageMSArray:
        value: 48
        capabilities: [Shader]
      StorageImageExtendedFormats:
        value: 49
        capabilities: [Shader]
      ImageQuery:
        value: 50
        capabilities: [Shader]
      DerivativeControl:
        value: 51
        capabilities: [Shader]
      InterpolationFunction:
        value: 52
        capabilities: [Shader]
      TransformFeedback:
        value: 53
        capabilities: [Shader]
      GeometryStreams:
        value: 54
        capabilities: [Geometry]
      StorageImageReadWithoutFormat:
        value: 55
        capabilities: [Shader]
      StorageImageWriteWithoutFormat:
        value: 56
        capabilities: [Shader]
      MultiViewport:
        value: 57
        capabilities: [Geometry]
      SubgroupDispatch:
        value: 58
        version: '1.1'
        capabilities: [DeviceEnqueue]
      NamedBarrier:
        value: 59
        version: '1.1'
        capabilities: [Kernel]
      PipeStorage:
        value: 60
        version: '1.1'
        capabilities: [Pipes]
      GroupNonUniform: {value: 61, version: '1.3'}
      GroupNonUniformVote:
        value: 62
        version: '1.3'
        capabilities: [GroupNonUniform]
      GroupNonUniformArithmetic:
        value: 63
        version: '1.3'
        capabilities: [GroupNonUniform]
      GroupNonUniformBallot:
        value: 64
        version: '1.3'
        capabilities: [GroupNonUniform]
      GroupNonUniformShuffle:
        value: 65
        version: '1.3'
        capabilities: [GroupNonUniform]
      GroupNonUniformShuffleRelative:
        value: 66
        version: '1.3'
        capabilities: [GroupNonUniform]
      GroupNonUniformClustered:
        value: 67
        version: '1.3'
        capabilities: [GroupNonUniform]
      GroupNonUniformQuad:
        value: 68
        version: '1.3'
        capabilities: [GroupNonUniform]
      ShaderLayer: {value: 69, version: '1.5'}
      ShaderViewportIndex: {value: 70, version: '1.5'}
      UniformDecoration: {value: 71, version: '1.6'}
      CoreBuiltinsARM:
        value: 4165
        version: none
        extensions: [SPV_ARM_core_builtins]
      TileImageColorReadAccessEXT:
        value: 4166
        version: none
        extensions: [SPV_EXT_shader_tile_image]
      TileImageDepthReadAccessEXT:
        value: 4167
        version: none
        extensions: [SPV_EXT_shader_tile_image]
      TileImageStencilReadAccessEXT:
        value: 4168
        version: none
        extensions: [SPV_EXT_shader_tile_image]
      TensorsARM:
        value: 4174
        version: none
        extensions: [SPV_ARM_tensors]
      StorageTensorArrayDynamicIndexingARM:
        value: 4175
        version: none
        extensions: [SPV_ARM_tensors]
      StorageTensorArrayNonUniformIndexingARM:
        value: 4176
        version: none
        extensions: [SPV_ARM_tensors]
      GraphARM:
        value: 4191
        version: none
        extensions: [SPV_ARM_graph]
      CooperativeMatrixLayoutsARM:
        value: 4201
        version: none
        extensions: [SPV_ARM_cooperative_matrix_layouts]
      Float8EXT:
        value: 4212
        version: none
        extensions: [SPV_EXT_float8]
      Float8CooperativeMatrixEXT:
        value: 4213
        version: none
        capabilities: [Float8EXT, CooperativeMatrixKHR]
        extensions: [SPV_EXT_float8]
      FragmentShadingRateKHR:
        value: 4422
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_fragment_shading_rate]
      SubgroupBallotKHR:
        value: 4423
        version: none
        extensions: [SPV_KHR_shader_ballot]
      DrawParameters:
        value: 4427
        version: '1.3'
        capabilities: [Shader]
        extensions: [SPV_KHR_shader_draw_parameters]
      WorkgroupMemoryExplicitLayoutKHR:
        value: 4428
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_workgroup_memory_explicit_layout]
      WorkgroupMemoryExplicitLayout8BitAccessKHR:
        value: 4429
        version: none
        capabilities: [WorkgroupMemoryExplicitLayoutKHR]
        extensions: [SPV_KHR_workgroup_memory_explicit_layout]
      WorkgroupMemoryExplicitLayout16BitAccessKHR:
        value: 4430
        version: none
        capabilities: [WorkgroupMemoryExplicitLayoutKHR]
        extensions: [SPV_KHR_workgroup_memory_explicit_layout]
      SubgroupVoteKHR:
        value: 4431
        version: none
        extensions: [SPV_KHR_subgroup_vote]
      StorageBuffer16BitAccess:
        value: 4433
        aliases: [StorageUniformBufferBlock16]
        version: '1.3'
        extensions: [SPV_KHR_16bit_storage]
      UniformAndStorageBuffer16BitAccess:
        value: 4434
        aliases: [StorageUniform16]
        version: '1.3'
        capabilities: [StorageBuffer16BitAccess]
        extensions: [SPV_KHR_16bit_storage]
      StoragePushConstant16:
        value: 4435
        version: '1.3'
        extensions: [SPV_KHR_16bit_storage]
      StorageInputOutput16:
        value: 4436
        version: '1.3'
        extensions: [SPV_KHR_16bit_storage]
      DeviceGroup:
        value: 4437
        version: '1.3'
        extensions: [SPV_KHR_device_group]
      MultiView:
        value: 4439
        version: '1.3'
        capabilities: [Shader]
        extensions: [SPV_KHR_multiview]
      VariablePointersStorageBuffer:
        value: 4441
        version: '1.3'
        capabilities: [Shader]
        extensions: [SPV_KHR_variable_pointers]
      VariablePointers:
        value: 4442
        version: '1.3'
        capabilities: [VariablePointersStorageBuffer]
        extensions: [SPV_KHR_variable_pointers]
      AtomicStorageOps:
        value: 4445
        version: none
        capabilities: [AtomicStorage]
        extensions: [SPV_KHR_shader_atomic_counter_ops]
      SampleMaskPostDepthCoverage:
        value: 4447
        version: none
        extensions: [SPV_KHR_post_depth_coverage]
      StorageBuffer8BitAccess:
        value: 4448
        version: '1.5'
        extensions: [SPV_KHR_8bit_storage]
      UniformAndStorageBuffer8BitAccess:
        value: 4449
        version: '1.5'
        capabilities: [StorageBuffer8BitAccess]
        extensions: [SPV_KHR_8bit_storage]
      StoragePushConstant8:
        value: 4450
        version: '1.5'
        extensions: [SPV_KHR_8bit_storage]
      DenormPreserve:
        value: 4464
        version: '1.4'
        extensions: [SPV_KHR_float_controls]
      DenormFlushToZero:
        value: 4465
        version: '1.4'
        extensions: [SPV_KHR_float_controls]
      SignedZeroInfNanPreserve:
        value: 4466
        version: '1.4'
        extensions: [SPV_KHR_float_controls]
      RoundingModeRTE:
        value: 4467
        version: '1.4'
        extensions: [SPV_KHR_float_controls]
      RoundingModeRTZ:
        value: 4468
        version: '1.4'
        extensions: [SPV_KHR_float_controls]
      RayQueryProvisionalKHR:
        value: 4471
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_ray_query]
      RayQueryKHR:
        value: 4472
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_ray_query]
      UntypedPointersKHR:
        value: 4473
        version: none
        extensions: [SPV_KHR_untyped_pointers]
      RayTraversalPrimitiveCullingKHR:
        value: 4478
        version: none
        capabilities: [RayQueryKHR, RayTracingKHR]
        extensions: [SPV_KHR_ray_query, SPV_KHR_ray_tracing]
      RayTracingKHR:
        value: 4479
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_ray_tracing]
      TextureSampleWeightedQCOM:
        value: 4484
        version: none
        extensions: [SPV_QCOM_image_processing]
      TextureBoxFilterQCOM:
        value: 4485
        version: none
        extensions: [SPV_QCOM_image_processing]
      TextureBlockMatchQCOM:
        value: 4486
        version: none
        extensions: [SPV_QCOM_image_processing]
      TileShadingQCOM:
        value: 4495
        version: none
        capabilities: [Shader]
        extensions: [SPV_QCOM_tile_shading]
      CooperativeMatrixConversionQCOM:
        value: 4496
        version: none
        capabilities: [CooperativeMatrixKHR]
        extensions: [SPV_QCOM_cooperative_matrix_conversion]
      TextureBlockMatch2QCOM:
        value: 4498
        version: none
        extensions: [SPV_QCOM_image_processing2]
      Float16ImageAMD:
        value: 5008
        version: none
        capabilities: [Shader]
        extensions: [SPV_AMD_gpu_shader_half_float_fetch]
      ImageGatherBiasLodAMD:
        value: 5009
        version: none
        capabilities: [Shader]
        extensions: [SPV_AMD_texture_gather_bias_lod]
      FragmentMaskAMD:
        value: 5010
        version: none
        capabilities: [Shader]
        extensions: [SPV_AMD_shader_fragment_mask]
      StencilExportEXT:
        value: 5013
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_shader_stencil_export]
      ImageReadWriteLodAMD:
        value: 5015
        version: none
        capabilities: [Shader]
        extensions: [SPV_AMD_shader_image_load_store_lod]
      Int64ImageEXT:
        value: 5016
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_shader_image_int64]
      ShaderClockKHR:
        value: 5055
        version: none
        extensions: [SPV_KHR_shader_clock]
      ShaderEnqueueAMDX:
        value: 5067
        version: none
        capabilities: [Shader]
        extensions: [SPV_AMDX_shader_enqueue]
      QuadControlKHR:
        value: 5087
        version: none
        extensions: [SPV_KHR_quad_control]
      Int4TypeINTEL:
        value: 5112
        version: none
        extensions: [SPV_INTEL_int4]
      Int4CooperativeMatrixINTEL:
        value: 5114
        version: none
        capabilities: [Int4TypeINTEL, CooperativeMatrixKHR]
        extensions: [SPV_INTEL_int4]
      BFloat16TypeKHR:
        value: 5116
        version: none
        extensions: [SPV_KHR_bfloat16]
      BFloat16DotProductKHR:
        value: 5117
        version: none
        capabilities: [BFloat16TypeKHR]
        extensions: [SPV_KHR_bfloat16]
      BFloat16CooperativeMatrixKHR:
        value: 5118
        version: none
        capabilities: [BFloat16TypeKHR, CooperativeMatrixKHR]
        extensions: [SPV_KHR_bfloat16]
      AbortKHR:
        value: 5120
        version: none
        extensions: [SPV_KHR_abort]
      DescriptorHeapEXT:
        value: 5128
        version: none
        capabilities: [UntypedPointersKHR]
        extensions: [SPV_EXT_descriptor_heap]
      ConstantDataKHR:
        value: 5146
        version: none
        extensions: [SPV_KHR_constant_data]
      PoisonFreezeKHR:
        value: 5156
        version: none
        extensions: [SPV_KHR_poison_freeze]
      SampleMaskOverrideCoverageNV:
        value: 5249
        version: none
        capabilities: [SampleRateShading]
        extensions: [SPV_NV_sample_mask_override_coverage]
      GeometryShaderPassthroughNV:
        value: 5251
        version: none
        capabilities: [Geometry]
        extensions: [SPV_NV_geometry_shader_passthrough]
      ShaderViewportIndexLayerEXT:
        value: 5254
        aliases: [ShaderViewportIndexLayerNV]
        version: none
        capabilities: [MultiViewport]
        extensions: [SPV_EXT_shader_viewport_index_layer, SPV_NV_viewport_array2]
      ShaderViewportMaskNV:
        value: 5255
        version: none
        capabilities: [ShaderViewportIndexLayerEXT]
        extensions: [SPV_NV_viewport_array2]
      ShaderStereoViewNV:
        value: 5259
        version: none
        capabilities: [ShaderViewportMaskNV]
        extensions: [SPV_NV_stereo_view_rendering]
      PerViewAttributesNV:
        value: 5260
        version: none
        capabilities: [MultiView]
        extensions: [SPV_NVX_multiview_per_view_attributes]
      FragmentFullyCoveredEXT:
        value: 5265
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_fragment_fully_covered]
      MeshShadingNV:
        value: 5266
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_mesh_shader]
      ImageFootprintNV:
        value: 5282
        version: none
        extensions: [SPV_NV_shader_image_footprint]
      MeshShadingEXT:
        value: 5283
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_mesh_shader]
      FragmentBarycentricKHR:
        value: 5284
        aliases: [FragmentBarycentricNV]
        version: none
        extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
      ComputeDerivativeGroupQuadsKHR:
        value: 5288
        aliases: [ComputeDerivativeGroupQuadsNV]
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
      FragmentDensityEXT:
        value: 5291
        aliases: [ShadingRateNV]
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]
      GroupNonUniformPartitionedEXT:
        value: 5297
        aliases: [GroupNonUniformPartitionedNV]
        version: none
        extensions: [SPV_NV_shader_subgroup_partitioned, SPV_EXT_shader_subgroup_partitioned]
      ShaderNonUniform:
        value: 5301
        aliases: [ShaderNonUniformEXT]
        version: '1.5'
        capabilities: [Shader]
        extensions: [SPV_EXT_descriptor_indexing]
      RuntimeDescriptorArray:
        value: 5302
        aliases: [RuntimeDescriptorArrayEXT]
        version: '1.5'
        capabilities: [Shader]
        extensions: [SPV_EXT_descriptor_indexing]
      InputAttachmentArrayDynamicIndexing:
        value: 5303
        aliases: [InputAttachmentArrayDynamicIndexingEXT]
        version: '1.5'
        capabilities: [InputAttachment]
        extensions: [SPV_EXT_descriptor_indexing]
      UniformTexelBufferArrayDynamicIndexing:
        value: 5304
        aliases: [UniformTexelBufferArrayDynamicIndexingEXT]
        version: '1.5'
        capabilities: [SampledBuffer]
        extensions: [SPV_EXT_descriptor_indexing]
      StorageTexelBufferArrayDynamicIndexing:
        value: 5305
        aliases: [StorageTexelBufferArrayDynamicIndexingEXT]
        version: '1.5'
        capabilities: [ImageBuffer]
        extensions: [SPV_EXT_descriptor_indexing]
      UniformBufferArrayNonUniformIndexing:
        value: 5306
        aliases: [UniformBufferArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      SampledImageArrayNonUniformIndexing:
        value: 5307
        aliases: [SampledImageArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      StorageBufferArrayNonUniformIndexing:
        value: 5308
        aliases: [StorageBufferArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      StorageImageArrayNonUniformIndexing:
        value: 5309
        aliases: [StorageImageArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      InputAttachmentArrayNonUniformIndexing:
        value: 5310
        aliases: [InputAttachmentArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [InputAttachment, ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      UniformTexelBufferArrayNonUniformIndexing:
        value: 5311
        aliases: [UniformTexelBufferArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [SampledBuffer, ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      StorageTexelBufferArrayNonUniformIndexing:
        value: 5312
        aliases: [StorageTexelBufferArrayNonUniformIndexingEXT]
        version: '1.5'
        capabilities: [ImageBuffer, ShaderNonUniform]
        extensions: [SPV_EXT_descriptor_indexing]
      RayTracingPositionFetchKHR:
        value: 5336
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_ray_tracing_position_fetch]
      RayTracingNV:
        value: 5340
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_ray_tracing]
      RayTracingMotionBlurNV:
        value: 5341
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_ray_tracing_motion_blur]
      VulkanMemoryModel:
        value: 5345
        aliases: [VulkanMemoryModelKHR]
        version: '1.5'
        extensions: [SPV_KHR_vulkan_memory_model]
      VulkanMemoryModelDeviceScope:
        value: 5346
        aliases: [VulkanMemoryModelDeviceScopeKHR]
        version: '1.5'
        extensions: [SPV_KHR_vulkan_memory_model]
      PhysicalStorageBufferAddresses:
        value: 5347
        aliases: [PhysicalStorageBufferAddressesEXT]
        version: '1.5'
        capabilities: [Shader]
        extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
      ComputeDerivativeGroupLinearKHR:
        value: 5350
        aliases: [ComputeDerivativeGroupLinearNV]
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
      RayTracingProvisionalKHR:
        value: 5353
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_ray_tracing]
      CooperativeMatrixNV:
        value: 5357
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_cooperative_matrix]
      FragmentShaderSampleInterlockEXT:
        value: 5363
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_fragment_shader_interlock]
      FragmentShaderShadingRateInterlockEXT:
        value: 5372
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_fragment_shader_interlock]
      ShaderSMBuiltinsNV:
        value: 5373
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_shader_sm_builtins]
      FragmentShaderPixelInterlockEXT:
        value: 5378
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_fragment_shader_interlock]
      DemoteToHelperInvocation:
        value: 5379
        aliases: [DemoteToHelperInvocationEXT]
        version: '1.6'
        capabilities: [Shader]
        extensions: [SPV_EXT_demote_to_helper_invocation]
      DisplacementMicromapNV:
        value: 5380
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_displacement_micromap]
      RayTracingOpacityMicromapEXT:
        value: 5381
        version: none
        capabilities: [Shader]
        extensions: [SPV_EXT_opacity_micromap]
      ShaderInvocationReorderNV:
        value: 5383
        version: none
        capabilities: [RayTracingKHR]
        extensions: [SPV_NV_shader_invocation_reorder]
      ShaderInvocationReorderEXT:
        value: 5388
        version: none
        capabilities: [RayTracingKHR]
        extensions: [SPV_EXT_shader_invocation_reorder]
      BindlessTextureNV:
        value: 5390
        version: none
        extensions: [SPV_NV_bindless_texture]
      RayQueryPositionFetchKHR:
        value: 5391
        version: none
        capabilities: [Shader]
        extensions: [SPV_KHR_ray_tracing_position_fetch]
      CooperativeVectorNV:
        value: 5394
        version: none
        extensions: [SPV_NV_cooperative_vector]
      AtomicFloat16VectorNV:
        value: 5404
        version: none
        extensions: [SPV_NV_shader_atomic_fp16_vector]
      RayTracingDisplacementMicromapNV:
        value: 5409
        version: none
        capabilities: [RayTracingKHR]
        extensions: [SPV_NV_displacement_micromap]
      RawAccessChainsNV:
        value: 5414
        version: none
        extensions: [SPV_NV_raw_access_chains]
      RayTracingSpheresGeometryNV:
        value: 5418
        version: none
        extensions: [SPV_NV_linear_swept_spheres]
      RayTracingLinearSweptSpheresGeometryNV:
        value: 5419
        version: none
        extensions: [SPV_NV_linear_swept_spheres]
      PushConstantBanksNV:
        value: 5423
        version: none
        capabilities: [Shader]
        extensions: [SPV_NV_push_constant_bank]
      LongVectorEXT:
        value: 5425
        version: none
        extensions: [SPV_EXT_long_vector]
      Shader64BitIndexingEXT:
        value: 5426
        version: none
        extensions: [SPV_EXT_shader_64bit_indexing]
      CooperativeMatrixReductionsNV:
        value: 5430
        version: none
        extensions: [SPV_NV_cooperative_matrix2]
      CooperativeMatrixConversionsNV:
        value: 5431
        version: none
        extensions: [SPV_NV_cooperative_matrix2]
      CooperativeMatrixPerElementOperationsNV:
        value: 5432
        version: none
        extensions: [SPV_NV_cooperative_matrix2]
      CooperativeMatrixTensorAddressingNV:
        value: 5433
        version: none
        extensions: [SPV_NV_cooperative_matrix2]
      CooperativeMatrixBlockLoadsNV:
        value: 5434
        version: none
        extensions: [SPV_NV_cooperative_matrix2]
      CooperativeVectorTrainingNV:
        value: 5435
        version: none
        extensions: [SPV_NV_cooperative_vector]
      RayTracingClusterAccelerationStructureNV:
        value: 5437
        version: none
        capabilities: [RayTracingKHR]
        extensions: [SPV_NV_cluster_acceleration_structure]
      TensorAddressingNV:
        value: 5439
        version: none
        extensions: [SPV_NV_tensor_addressing]
      SubgroupShuffleINTEL:
        value: 5568
        version: none
        extensions: [SPV_INTEL_subgroups]
      SubgroupBufferBlockIOINTEL:
        value: 5569
        version: none
        extensions: [SPV_INTEL_subgroups]
      SubgroupImageBlockIOINTEL:
        value: 5570
        version: none
        extensions: [SPV_INTEL_subgroups]
      SubgroupImageMediaBlockIOINTEL:
        value: 5579
        version: none
        extensions: [SPV_INTEL_media_block_io]
      RoundToInfinityINTEL:
        value: 5582
        version: none
        extensions: [SPV_INTEL_float_controls2]
      FloatingPointModeINTEL:
        value: 5583
        version: none
        extensions: [SPV_INTEL_float_controls2]
      IntegerFunctions2INTEL:
        value: 5584
        version: none
        extensions: [SPV_INTEL_shader_integer_functions2]
      FunctionPointersINTEL:
        value: 5603
        version: none
        extensions: [SPV_INTEL_function_pointers]
      IndirectReferencesINTEL:
        value: 5604
        version: none
        extensions: [SPV_INTEL_function_pointers]
      AsmINTEL:
        value: 5606
        version: none
        extensions: [SPV_INTEL_inline_assembly]
      AtomicFloat32MinMaxEXT:
        value: 5612
        version: none
        extensions: [SPV_EXT_shader_atomic_float_min_max]
      AtomicFloat64MinMaxEXT:
        value: 5613
        version: none
        extensions: [SPV_EXT_shader_atomic_float_min_max]
      AtomicFloat16MinMaxEXT:
        value: 5616
        version: none
        extensions: [SPV_EXT_shader_atomic_float_min_max]
      VectorComputeINTEL:
        value: 5617
        version: none
        capabilities: [VectorAnyINTEL]
        extensions: [SPV_INTEL_vector_compute]
      VectorAnyINTEL:
        value: 5619
        version: none
        extensions: [SPV_INTEL_vector_compute]
      ExpectAssumeKHR:
        value: 5629
        version: none
        extensions: [SPV_KHR_expect_assume]
      SubgroupAvcMotionEstimationINTEL:
        value: 5696
        version: none
        extensions: [SPV_INTEL_device_side_avc_motion_estimation]
      SubgroupAvcMotionEstimationIntraINTEL:
        value: 5697
        version: none
        extensions: [SPV_INTEL_device_side_avc_motion_estimation]
      SubgroupAvcMotionEstimationChromaINTEL:
        value: 5698
        version: none
        extensions: [SPV_INTEL_device_side_avc_motion_estimation]
      VariableLengthArrayINTEL:
        value: 5817
        version: none
        extensions: [SPV_INTEL_variable_length_array]
      FunctionFloatControlINTEL:
        value: 5821
        version: none
        extensions: [SPV_INTEL_float_controls2]
      FPGAMemoryAttributesALTERA:
        value: 5824
        aliases: [FPGAMemoryAttributesINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_memory_attributes, SPV_INTEL_fpga_memory_attributes]
      FPFastMathModeINTEL:
        value: 5837
        version: none
        capabilities: [Kernel]
        extensions: [SPV_INTEL_fp_fast_math_mode]
      ArbitraryPrecisionIntegersALTERA:
        value: 5844
        aliases: [ArbitraryPrecisionIntegersINTEL]
        version: none
        extensions: [SPV_ALTERA_arbitrary_precision_integers, SPV_INTEL_arbitrary_precision_integers]
      ArbitraryPrecisionFloatingPointALTERA:
        value: 5845
        aliases: [ArbitraryPrecisionFloatingPointINTEL]
        version: none
        extensions: [SPV_ALTERA_arbitrary_precision_floating_point, SPV_INTEL_arbitrary_precision_floating_point]
      UnstructuredLoopControlsINTEL:
        value: 5886
        version: none
        extensions: [SPV_INTEL_unstructured_loop_controls]
      FPGALoopControlsALTERA:
        value: 5888
        aliases: [FPGALoopControlsINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_loop_controls, SPV_INTEL_fpga_loop_controls]
      KernelAttributesINTEL:
        value: 5892
        version: none
        extensions: [SPV_INTEL_kernel_attributes]
      FPGAKernelAttributesINTEL:
        value: 5897
        version: none
        extensions: [SPV_INTEL_kernel_attributes]
      FPGAMemoryAccessesALTERA:
        value: 5898
        aliases: [FPGAMemoryAccessesINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_memory_accesses, SPV_INTEL_fpga_memory_accesses]
      FPGAClusterAttributesALTERA:
        value: 5904
        aliases: [FPGAClusterAttributesINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_cluster_attributes, SPV_INTEL_fpga_cluster_attributes]
      LoopFuseALTERA:
        value: 5906
        aliases: [LoopFuseINTEL]
        version: none
        extensions: [SPV_ALTERA_loop_fuse, SPV_INTEL_loop_fuse]
      FPGADSPControlALTERA:
        value: 5908
        aliases: [FPGADSPControlINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_dsp_control, SPV_INTEL_fpga_dsp_control]
      MemoryAccessAliasingINTEL:
        value: 5910
        version: none
        extensions: [SPV_INTEL_memory_access_aliasing]
      FPGAInvocationPipeliningAttributesALTERA:
        value: 5916
        aliases: [FPGAInvocationPipeliningAttributesINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_invocation_pipelining_attributes, SPV_INTEL_fpga_invocation_pipelining_attributes]
      FPGABufferLocationALTERA:
        value: 5920
        aliases: [FPGABufferLocationINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_buffer_location, SPV_INTEL_fpga_buffer_location]
      ArbitraryPrecisionFixedPointALTERA:
        value: 5922
        aliases: [ArbitraryPrecisionFixedPointINTEL]
        version: none
        extensions: [SPV_ALTERA_arbitrary_precision_fixed_point, SPV_INTEL_arbitrary_precision_fixed_point]
      USMStorageClassesALTERA:
        value: 5935
        aliases: [USMStorageClassesINTEL]
        version: none
        extensions: [SPV_ALTERA_usm_storage_classes, SPV_INTEL_usm_storage_classes]
      RuntimeAlignedAttributeALTERA:
        value: 5939
        aliases: [RuntimeAlignedAttributeINTEL]
        version: none
        extensions: [SPV_ALTERA_runtime_aligned, SPV_INTEL_runtime_aligned]
      IOPipesALTERA:
        value: 5943
        aliases: [IOPipesINTEL]
        version: none
        extensions: [SPV_ALTERA_io_pipes, SPV_INTEL_io_pipes]
      BlockingPipesALTERA:
        value: 5945
        aliases: [BlockingPipesINTEL]
        version: none
        extensions: [SPV_ALTERA_blocking_pipes, SPV_INTEL_blocking_pipes]
      FPGARegALTERA:
        value: 5948
        aliases: [FPGARegINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_reg, SPV_INTEL_fpga_reg]
      DotProductInputAll:
        value: 6016
        aliases: [DotProductInputAllKHR]
        version: '1.6'
        extensions: [SPV_KHR_integer_dot_product]
      DotProductInput4x8Bit:
        value: 6017
        aliases: [DotProductInput4x8BitKHR]
        version: '1.6'
        capabilities: [Int8]
        extensions: [SPV_KHR_integer_dot_product]
      DotProductInput4x8BitPacked:
        value: 6018
        aliases: [DotProductInput4x8BitPackedKHR]
        version: '1.6'
        extensions: [SPV_KHR_integer_dot_product]
      DotProduct:
        value: 6019
        aliases: [DotProductKHR]
        version: '1.6'
        extensions: [SPV_KHR_integer_dot_product]
      RayCullMaskKHR:
        value: 6020
        version: none
        extensions: [SPV_KHR_ray_cull_mask]
      CooperativeMatrixKHR:
        value: 6022
        version: none
        extensions: [SPV_KHR_cooperative_matrix]
      ReplicatedCompositesEXT:
        value: 6024
        version: none
        extensions: [SPV_EXT_replicated_composites]
      BitInstructions:
        value: 6025
        version: none
        extensions: [SPV_KHR_bit_instructions]
      GroupNonUniformRotateKHR:
        value: 6026
        version: none
        capabilities: [GroupNonUniform]
        extensions: [SPV_KHR_subgroup_rotate]
      FloatControls2:
        value: 6029
        version: none
        extensions: [SPV_KHR_float_controls2]
      FMAKHR:
        value: 6030
        version: none
        extensions: [SPV_KHR_fma]
      AtomicFloat32AddEXT:
        value: 6033
        version: none
        extensions: [SPV_EXT_shader_atomic_float_add]
      AtomicFloat64AddEXT:
        value: 6034
        version: none
        extensions: [SPV_EXT_shader_atomic_float_add]
      LongCompositesINTEL:
        value: 6089
        version: none
        extensions: [SPV_INTEL_long_composites]
      OptNoneEXT:
        value: 6094
        aliases: [OptNoneINTEL]
        version: none
        extensions: [SPV_EXT_optnone, SPV_INTEL_optnone]
      AtomicFloat16AddEXT:
        value: 6095
        version: none
        extensions: [SPV_EXT_shader_atomic_float16_add]
      DebugInfoModuleINTEL:
        value: 6114
        version: none
        extensions: [SPV_INTEL_debug_module]
      BFloat16ConversionINTEL:
        value: 6115
        version: none
        extensions: [SPV_INTEL_bfloat16_conversion]
      SplitBarrierINTEL:
        value: 6141
        version: none
        extensions: [SPV_INTEL_split_barrier]
      ArithmeticFenceEXT:
        value: 6144
        version: none
        extensions: [SPV_EXT_arithmetic_fence]
      FPGAClusterAttributesV2ALTERA:
        value: 6150
        aliases: [FPGAClusterAttributesV2INTEL]
        version: none
        capabilities: [FPGAClusterAttributesALTERA]
        extensions: [SPV_ALTERA_fpga_cluster_attributes, SPV_INTEL_fpga_cluster_attributes]
      FPGAKernelAttributesv2INTEL:
        value: 6161
        version: none
        capabilities: [FPGAKernelAttributesINTEL]
        extensions: [SPV_INTEL_kernel_attributes]
      TaskSequenceALTERA:
        value: 6162
        aliases: [TaskSequenceINTEL]
        version: none
        extensions: [SPV_ALTERA_task_sequence, SPV_INTEL_task_sequence]
      FPMaxErrorINTEL:
        value: 6169
        version: none
        extensions: [SPV_INTEL_fp_max_error]
      FPGALatencyControlALTERA:
        value: 6171
        aliases: [FPGALatencyControlINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_latency_control, SPV_INTEL_fpga_latency_control]
      FPGAArgumentInterfacesALTERA:
        value: 6174
        aliases: [FPGAArgumentInterfacesINTEL]
        version: none
        extensions: [SPV_ALTERA_fpga_argument_interfaces, SPV_INTEL_fpga_argument_interfaces]
      GlobalVariableHostAccessINTEL:
        value: 6187
        version: none
        extensions: [SPV_INTEL_global_variable_host_access]
      GlobalVariableFPGADecorationsALTERA:
        value: 6189
        aliases: [GlobalVariableFPGADecorationsINTEL]
        version: none
        extensions: [SPV_ALTERA_global_variable_fpga_decorations, SPV_INTEL_global_variable_fpga_decorations]
      SubgroupBufferPrefetchINTEL:
        value: 6220
        version: none
        extensions: [SPV_INTEL_subgroup_buffer_prefetch]
      Subgroup2DBlockIOINTEL:
        value: 6228
        version: none
        extensions: [SPV_INTEL_2d_block_io]
      Subgroup2DBlockTransformINTEL:
        value: 6229
        version: none
        capabilities: [Subgroup2DBlockIOINTEL]
        extensions: [SPV_INTEL_2d_block_io]
      Subgroup2DBlockTransposeINTEL:
        value: 6230
        version: none
        capabilities: [Subgroup2DBlockIOINTEL]
        extensions: [SPV_INTEL_2d_block_io]
      SubgroupMatrixMultiplyAccumulateINTEL:
        value: 6236
        version: none
        extensions: [SPV_INTEL_subgroup_matrix_multiply_accumulate]
      TernaryBitwiseFunctionINTEL:
        value: 6241
        version: none
        extensions: [SPV_INTEL_ternary_bitwise_function]
      UntypedVariableLengthArrayINTEL:
        value: 6243
        version: none
        capabilities: [VariableLengthArrayINTEL, UntypedPointersKHR]
        extensions: [SPV_INTEL_variable_length_array]
      SpecConditionalINTEL:
        value: 6245
        version: none
        extensions: [SPV_INTEL_function_variants]
      FunctionVariantsINTEL:
        value: 6246
        version: none
        capabilities: [SpecConditionalINTEL]
        extensions: [SPV_INTEL_function_variants]
      GroupUniformArithmeticKHR:
        value: 6400
        version: none
        extensions: [SPV_KHR_uniform_group_instructions]
      TensorFloat32RoundingINTEL:
        value: 6425
        version: none
        extensions: [SPV_INTEL_tensor_float32_conversion]
      MaskedGatherScatterINTEL:
        value: 6427
        version: none
        extensions: [SPV_INTEL_masked_gather_scatter]
      CacheControlsINTEL:
        value: 6441
        version: none
        extensions: [SPV_INTEL_cache_controls]
      RegisterLimitsINTEL:
        value: 6460
        version: none
        extensions: [SPV_INTEL_maximum_registers]
      BindlessImagesINTEL:
        value: 6528
        version: none
        extensions: [SPV_INTEL_bindless_images]
      DotProductFloat16AccFloat32VALVE:
        value: 6912
        version: none
        capabilities: [Float16]
        extensions: [SPV_VALVE_mixed_float_dot_product]
      DotProductFloat16AccFloat16VALVE:
        value: 6913
        version: none
        capabilities: [Float16]
        extensions: [SPV_VALVE_mixed_float_dot_product]
      DotProductBFloat16AccVALVE:
        value: 6914
        version: none
        capabilities: [BFloat16TypeKHR]
        extensions: [SPV_VALVE_mixed_float_dot_product]
      DotProductFloat8AccFloat32VALVE:
        value: 6915
        version: none
        capabilities: [Float8EXT]
        extensions: [SPV_VALVE_mixed_float_dot_product]
  RayQueryIntersection:
    cases:
      RayQueryCandidateIntersectionKHR:
        value: 0
        version: none
        capabilities: [RayQueryKHR]
      RayQueryCommittedIntersectionKHR:
        value: 1
        version: none
        capabilities: [RayQueryKHR]
  RayQueryCommittedIntersectionType:
    cases:
      RayQueryCommittedIntersectionNoneKHR:
        value: 0
        version: none
        capabilities: [RayQueryKHR]
      RayQueryCommittedIntersectionTriangleKHR:
        value: 1
        version: none
        capabilities: [RayQueryKHR]
      RayQueryCommittedIntersectionGeneratedKHR:
        value: 2
        version: none
        capabilities: [RayQueryKHR]
  RayQueryCandidateIntersectionType:
    cases:
      RayQueryCandidateIntersectionTriangleKHR:
        value: 0
        version: none
        capabilities: [RayQueryKHR]
      RayQueryCandidateIntersectionAABBKHR:
        value: 1
        version: none
        capabilities: [RayQueryKHR]
  PackedVectorFormat:
    cases:
      PackedVectorFormat4x8Bit:
        value: 0
        aliases: [PackedVectorFormat4x8BitKHR]
        version: '1.6'
        extensions: [SPV_KHR_integer_dot_product]
  CooperativeMatrixOperands:
    flags: true
    cases:
      NoneKHR: {value: 0, version: none}
      MatrixASignedComponentsKHR: {value: 1, version: none}
      MatrixBSignedComponentsKHR: {value: 2, version: none}
      MatrixCSignedComponentsKHR: {value: 4, version: none}
      MatrixResultSignedComponentsKHR: {value: 8, version: none}
      SaturatingAccumulationKHR: {value: 16, version: none}
  CooperativeMatrixLayout:
    cases:
      RowMajorKHR: {value: 0, version: none}
      ColumnMajorKHR: {value: 1, version: none}
      RowBlockedInterleavedARM:
        value: 4202
        version: none
        capabilities: [CooperativeMatrixLayoutsARM]
      ColumnBlockedInterleavedARM:
        value: 4203
        version: none
        capabilities: [CooperativeMatrixLayoutsARM]
  CooperativeMatrixUse:
    cases:
      MatrixAKHR: {value: 0, version: none}
      MatrixBKHR: {value: 1, version: none}
      MatrixAccumulatorKHR: {value: 2, version: none}
  CooperativeMatrixReduce:
    flags: true
    cases:
      Row: {value: 1, version: none}
      Column: {value: 2, version: none}
      CooperativeMatrixReduce2x2: {value: 4, version: none}
  TensorClampMode:
    cases:
      Undefined: {value: 0, version: none}
      Constant: {value: 1, version: none}
      ClampToEdge: {value: 2, version: none}
      Repeat: {value: 3, version: none}
      RepeatMirrored: {value: 4, version: none}
  TensorAddressingOperands:
    flags: true
    cases:
      None: {value: 0, version: none}
      TensorView:
        value: 1
        parameters: [id]
        version: none
        capabilities: [CooperativeMatrixTensorAddressingNV]
      DecodeFunc:
        value: 2
        parameters: [id]
        version: none
        capabilities: [CooperativeMatrixBlockLoadsNV]
  InitializationModeQualifier:
    cases:
      InitOnDeviceReprogramALTERA:
        value: 0
        aliases: [InitOnDeviceReprogramINTEL]
        version: none
        capabilities: [GlobalVariableFPGADecorationsALTERA]
      InitOnDeviceResetALTERA:
        value: 1
        aliases: [InitOnDeviceResetINTEL]
        version: none
        capabilities: [GlobalVariableFPGADecorationsALTERA]
  LoadCacheControl:
    cases:
      UncachedINTEL:
        value: 0
        version: none
        capabilities: [CacheControlsINTEL]
      CachedINTEL:
        value: 1
        version: none
        capabilities: [CacheControlsINTEL]
      StreamingINTEL:
        value: 2
        version: none
        capabilities: [CacheControlsINTEL]
      InvalidateAfterReadINTEL:
        value: 3
        version: none
        capabilities: [CacheControlsINTEL]
      ConstCachedINTEL:
        value: 4
        version: none
        capabilities: [CacheControlsINTEL]
  StoreCacheControl:
    cases:
      UncachedINTEL:
        value: 0
        version: none
        capabilities: [CacheControlsINTEL]
      WriteThroughINTEL:
        value: 1
        version: none
        capabilities: [CacheControlsINTEL]
      WriteBackINTEL:
        value: 2
        version: none
        capabilities: [CacheControlsINTEL]
      StreamingINTEL:
        value: 3
        version: none
        capabilities: [CacheControlsINTEL]
  NamedMaximumNumberOfRegisters:
    cases:
      AutoINTEL:
        value: 0
        version: none
        capabilities: [RegisterLimitsINTEL]
  MatrixMultiplyAccumulateOperands:
    flags: true
    cases:
      None: {value: 0, version: none}
      MatrixASignedComponentsINTEL: {value: 1, version: none}
      MatrixBSignedComponentsINTEL: {value: 2, version: none}
      MatrixCBFloat16INTEL: {value: 4, version: none}
      MatrixResultBFloat16INTEL: {value: 8, version: none}
      MatrixAPackedInt8INTEL: {value: 16, version: none}
      MatrixBPackedInt8INTEL: {value: 32, version: none}
      MatrixAPackedInt4INTEL: {value: 64, version: none}
      MatrixBPackedInt4INTEL: {value: 128, version: none}
      MatrixATF32INTEL: {value: 256, version: none}
      MatrixBTF32INTEL: {value: 512, version: none}
      MatrixAPackedFloat16INTEL: {value: 1024, version: none}
      MatrixBPackedFloat16INTEL: {value: 2048, version: none}
      MatrixAPackedBFloat16INTEL: {value: 4096, version: none}
      MatrixBPackedBFloat16INTEL: {value: 8192, version: none}
  FPEncoding:
    cases:
      BFloat16KHR:
        value: 0
        version: none
        capabilities: [BFloat16TypeKHR]
      Float8E4M3EXT:
        value: 4214
        version: none
        capabilities: [Float8EXT]
      Float8E5M2EXT:
        value: 4215
        version: none
        capabilities: [Float8EXT]
  CooperativeVectorMatrixLayout:
    cases:
      RowMajorNV: {value: 0, version: none}
      ColumnMajorNV: {value: 1, version: none}
      InferencingOptimalNV: {value: 2, version: none}
      TrainingOptimalNV: {value: 3, version: none}
  ComponentType:
    cases:
      Float16NV: {value: 0, version: none}
      Float32NV: {value: 1, version: none}
      Float64NV: {value: 2, version: none}
      SignedInt8NV: {value: 3, version: none}
      SignedInt16NV: {value: 4, version: none}
      SignedInt32NV: {value: 5, version: none}
      SignedInt64NV: {value: 6, version: none}
      UnsignedInt8NV: {value: 7, version: none}
      UnsignedInt16NV: {value: 8, version: none}
      UnsignedInt32NV: {value: 9, version: none}
      UnsignedInt64NV: {value: 10, version: none}
      SignedInt8PackedNV: {value: 1000491000, version: none}
      UnsignedInt8PackedNV: {value: 1000491001, version: none}
      FloatE4M3NV: {value: 1000491002, version: none}
      FloatE5M2NV: {value: 1000491003, version: none}
  TensorOperands:
    flags: true
    cases:
      NoneARM:
        value: 0
        version: none
        capabilities: [TensorsARM]
      NontemporalARM:
        value: 1
        version: none
        capabilities: [TensorsARM]
      OutOfBoundsValueARM:
        value: 2
        parameters: [id]
        version: none
        capabilities: [TensorsARM]
      MakeElementAvailableARM:
        value: 4
        parameters: [id]
        version: none
        capabilities: [TensorsARM]
      MakeElementVisibleARM:
        value: 8
        parameters: [id]
        version: none
        capabilities: [TensorsARM]
      NonPrivateElementARM:
        value: 16
        version: none
        capabilities: [TensorsARM]
