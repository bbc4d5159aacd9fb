# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpSampledImage:
    opcode: 86
    result: value
    operands: {image: id, sampler: id}
  OpImageSampleImplicitLod:
    opcode: 87
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: 'ImageOperands?'}
    capabilities: [Shader]
  OpImageSampleExplicitLod:
    opcode: 88
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: ImageOperands}
  OpImageSampleDrefImplicitLod:
    opcode: 89
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: 'ImageOperands?'}
    capabilities: [Shader]
  OpImageSampleDrefExplicitLod:
    opcode: 90
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: ImageOperands}
    capabilities: [Shader]
  OpImageSampleProjImplicitLod:
    opcode: 91
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: 'ImageOperands?'}
    capabilities: [Shader]
  OpImageSampleProjExplicitLod:
    opcode: 92
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: ImageOperands}
    capabilities: [Shader]
  OpImageSampleProjDrefImplicitLod:
    opcode: 93
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: 'ImageOperands?'}
    capabilities: [Shader]
  OpImageSampleProjDrefExplicitLod:
    opcode: 94
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: ImageOperands}
    capabilities: [Shader]
  OpImageFetch:
    opcode: 95
    result: value
    operands: {image: id, coordinate: id, image_operands: 'ImageOperands?'}
  OpImageGather:
    opcode: 96
    result: value
    operands: {sampled_image: id, coordinate: id, component: id, image_operands: 'ImageOperands?'}
    capabilities: [Shader]
  OpImageDrefGather:
    opcode: 97
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: 'ImageOperands?'}
    capabilities: [Shader]
  OpImageRead:
    opcode: 98
    result: value
    operands: {image: id, coordinate: id, image_operands: 'ImageOperands?'}
  OpImageWrite:
    opcode: 99
    operands: {image: id, coordinate: id, texel: id, image_operands: 'ImageOperands?'}
  OpImage:
    opcode: 100
    result: value
    operands: {sampled_image: id}
  OpImageQueryFormat:
    opcode: 101
    result: value
    operands: {image: id}
    capabilities: [Kernel]
  OpImageQueryOrder:
    opcode: 102
    result: value
    operands: {image: id}
    capabilities: [Kernel]
  OpImageQuerySizeLod:
    opcode: 103
    result: value
    operands: {image: id, level_of_detail: id}
    capabilities: [Kernel, ImageQuery]
  OpImageQuerySize:
    opcode: 104
    result: value
    operands: {image: id}
    capabilities: [Kernel, ImageQuery]
  OpImageQueryLod:
    opcode: 105
    result: value
    operands: {sampled_image: id, coordinate: id}
    capabilities: [ImageQuery]
  OpImageQueryLevels:
    opcode: 106
    result: value
    operands: {image: id}
    capabilities: [Kernel, ImageQuery]
  OpImageQuerySamples:
    opcode: 107
    result: value
    operands: {image: id}
    capabilities: [Kernel, ImageQuery]
  OpImageSparseSampleImplicitLod:
    opcode: 305
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: 'ImageOperands?'}
    capabilities: [SparseResidency]
  OpImageSparseSampleExplicitLod:
    opcode: 306
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: ImageOperands}
    capabilities: [SparseResidency]
  OpImageSparseSampleDrefImplicitLod:
    opcode: 307
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: 'ImageOperands?'}
    capabilities: [SparseResidency]
  OpImageSparseSampleDrefExplicitLod:
    opcode: 308
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: ImageOperands}
    capabilities: [SparseResidency]
  OpImageSparseSampleProjImplicitLod:
    opcode: 309
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: 'ImageOperands?'}
    version: none
    capabilities: [SparseResidency]
  OpImageSparseSampleProjExplicitLod:
    opcode: 310
    result: value
    operands: {sampled_image: id, coordinate: id, image_operands: ImageOperands}
    version: none
    capabilities: [SparseResidency]
  OpImageSparseSampleProjDrefImplicitLod:
    opcode: 311
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: 'ImageOperands?'}
    version: none
    capabilities: [SparseResidency]
  OpImageSparseSampleProjDrefExplicitLod:
    opcode: 312
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: ImageOperands}
    version: none
    capabilities: [SparseResidency]
  OpImageSparseFetch:
    opcode: 313
    result: value
    operands: {image: id, coordinate: id, image_operands: 'ImageOperands?'}
    capabilities: [SparseResidency]
  OpImageSparseGather:
    opcode: 314
    result: value
    operands: {sampled_image: id, coordinate: id, component: id, image_operands: 'ImageOperands?'}
    capabilities: [SparseResidency]
  OpImageSparseDrefGather:
    opcode: 315
    result: value
    operands: {sampled_image: id, coordinate: id, d_ref: id, image_operands: 'ImageOperands?'}
    capabilities: [SparseResidency]
  OpImageSparseTexelsResident:
    opcode: 316
    result: value
    operands: {resident_code: id}
    capabilities: [SparseResidency]
  OpImageSparseRead:
    opcode: 320
    result: value
    operands: {image: id, coordinate: id, image_operands: 'ImageOperands?'}
    capabilities: [SparseResidency]
  OpColorAttachmentReadEXT:
    opcode: 4160
    result: value
    operands: {attachment: id, sample: 'id?'}
    version: none
    capabilities: [TileImageColorReadAccessEXT]
  OpDepthAttachmentReadEXT:
    opcode: 4161
    result: value
    operands: {sample: 'id?'}
    version: none
    capabilities: [TileImageDepthReadAccessEXT]
  OpStencilAttachmentReadEXT:
    opcode: 4162
    result: value
    operands: {sample: 'id?'}
    version: none
    capabilities: [TileImageStencilReadAccessEXT]
  OpImageSampleWeightedQCOM:
    opcode: 4480
    result: value
    operands: {texture: id, coordinates: id, weights: id}
    version: none
    capabilities: [TextureSampleWeightedQCOM]
  OpImageBoxFilterQCOM:
    opcode: 4481
    result: value
    operands: {texture: id, coordinates: id, box_size: id}
    version: none
    capabilities: [TextureBoxFilterQCOM]
  OpImageBlockMatchSSDQCOM:
    opcode: 4482
    result: value
    operands: {target: id, target_coordinates: id, reference: id, reference_coordinates: id, block_size: id}
    version: none
    capabilities: [TextureBlockMatchQCOM]
  OpImageBlockMatchSADQCOM:
    opcode: 4483
    result: value
    operands: {target: id, target_coordinates: id, reference: id, reference_coordinates: id, block_size: id}
    version: none
    capabilities: [TextureBlockMatchQCOM]
  OpImageBlockMatchWindowSSDQCOM:
    opcode: 4500
    result: value
    operands: {target_sampled_image: id, target_coordinates: id, reference_sampled_image: id, reference_coordinates: id,
      block_size: id}
    version: none
    capabilities: [TextureBlockMatch2QCOM]
  OpImageBlockMatchWindowSADQCOM:
    opcode: 4501
    result: value
    operands: {target_sampled_image: id, target_coordinates: id, reference_sampled_image: id, reference_coordinates: id,
      block_size: id}
    version: none
    capabilities: [TextureBlockMatch2QCOM]
  OpImageBlockMatchGatherSSDQCOM:
    opcode: 4502
    result: value
    operands: {target_sampled_image: id, target_coordinates: id, reference_sampled_image: id, reference_coordinates: id,
      block_size: id}
    version: none
    capabilities: [TextureBlockMatch2QCOM]
  OpImageBlockMatchGatherSADQCOM:
    opcode: 4503
    result: value
    operands: {target_sampled_image: id, target_coordinates: id, reference_sampled_image: id, reference_coordinates: id,
      block_size: id}
    version: none
    capabilities: [TextureBlockMatch2QCOM]
  OpImageSampleFootprintNV:
    opcode: 5283
    result: value
    operands: {sampled_image: id, coordinate: id, granularity: id, coarse: id, image_operands: 'ImageOperands?'}
    version: none
    capabilities: [ImageFootprintNV]
    extensions: [SPV_NV_shader_image_footprint]
  OpConvertHandleToImageINTEL:
    opcode: 6529
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessImagesINTEL]
  OpConvertHandleToSamplerINTEL:
    opcode: 6530
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessImagesINTEL]
  OpConvertHandleToSampledImageINTEL:
    opcode: 6531
    result: value
    operands: {operand: id}
    version: none
    capabilities: [BindlessImagesINTEL]
