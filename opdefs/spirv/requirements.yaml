# What a module must declare where the Khronos grammar does not say so, or says it of an instruction
# that has no op. `spvdialect.analysis.requirements` knows when each applies.
traits:
  atomic: Reads or writes through its first operand in one step.

enums:
  Extension:
    summary: The extensions that cannot be used with SPIR-V 1.0.
    counted: true
    cases:
      SPV_KHR_vulkan_memory_model: {version: "1.3"}
      SPV_KHR_workgroup_memory_explicit_layout: {version: "1.4"}
      SPV_EXT_mesh_shader: {version: "1.4"}
      SPV_EXT_shader_invocation_reorder: {version: "1.4"}
      SPV_NV_cluster_acceleration_structure: {version: "1.4"}
      SPV_NV_linear_swept_spheres: {version: "1.4"}
      SPV_NV_shader_invocation_reorder: {version: "1.4"}
      SPV_QCOM_cooperative_matrix_conversion: {version: "1.3"}
      SPV_QCOM_image_processing: {version: "1.4"}
      SPV_QCOM_image_processing2: {version: "1.4"}

  Feature:
    summary: Ways to use an op or a type that need more than the op or type itself does.
    counted: true
    cases:
      # Ops.
      SelectWhole: {version: "1.4"}
      SourceMemoryAccess: {version: "1.4"}
      ConstantUConvert: {version: "1.4", extensions: [SPV_AMD_gpu_shader_int16]}
      ShortExponent: {extensions: [SPV_AMD_gpu_shader_int16]}
      BitcastPointerAndVector: {version: "1.5", extensions: [SPV_KHR_physical_storage_buffer]}
      BroadcastFromVariableId: {version: "1.5"}
      ControlBarrierInAnyStage: {version: "1.3"}
      GroupsInShader: {extensions: [SPV_AMD_shader_ballot]}
      SpecializedScope: {capabilities: [CooperativeMatrixKHR, CooperativeMatrixNV]}
      DotOfFourBytes: {capabilities: [DotProductInput4x8Bit, DotProductInputAll]}
      NonSemanticSet: {version: "1.6", extensions: [SPV_KHR_non_semantic_info]}
      ForwardReferences: {extensions: [SPV_KHR_relaxed_extended_instruction]}
      ModuleProcessed: {version: "1.1"}
      RayTracingStage: {version: "1.4"}
      FullInterface: {version: "1.4"}

      # Decorations.
      DecorateId: {version: "1.2", extensions: [SPV_GOOGLE_hlsl_functionality1]}
      NonWritablePrivate: {version: "1.4"}
      LayerBeforeGeometry: {capabilities: [ShaderLayer, ShaderViewportIndexLayerEXT]}
      ViewportIndexBeforeGeometry: {capabilities: [ShaderViewportIndex, ShaderViewportIndexLayerEXT]}

      # Types.
      SampledBufferImage: {last_version: "1.5"}
      VectorOf8Or16: {capabilities: [Vector16, LongVectorEXT, VectorAnyINTEL]}
      VectorOfAnyLength: {capabilities: [LongVectorEXT, VectorAnyINTEL]}
      IntegerOf4Bits: {capabilities: [Int4TypeINTEL, ArbitraryPrecisionIntegersALTERA]}
      HalfInKernel: {capabilities: [Float16, Float16Buffer]}
