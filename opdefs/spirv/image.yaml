summary: Sampling, reading, writing and asking about images.
hooks: [spvdialect.hooks.spirv.image]

constraints:
  AnyImage: {is: ImageType, summary: any SPIR-V image type}
  AnySampledImage: {is: SampledImageType, summary: any SPIR-V sampled image type}
  TexelPointer:
    {is: Pointer, where: {storage_class: StorageClass.Image}, summary: a pointer into Image storage}
  Texel: Tuple<Numerical, 4>
  SparseTexel: {is: StructType, hook: is_sparse_texel, summary: a struct of an integer and a texel}

relations:
  texel_of: have the sampled type of {0} as its components
  size_of: {must: "have a component for each dimension of {0}", default: size_type}

families:
  image_access:
    attributes: {image_operands: "optional<ImageOperands(operand_arguments)>"}
    verify: [verify_image_operands]

  # The shapes of the operands.
  sample:
    family: image_access
    operands: {sampled_image: AnySampledImage, coordinate: NumericalLike, operand_arguments: variadic<Any>}
    results: {result: Texel & texel_of(sampled_image)}
    infer: {result: texel_type(sampled_image)}
    verify: [verify_single_sampled]
    format: >-
      $sampled_image `,` $coordinate ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  sample_depth:
    family: image_access
    operands:
      {sampled_image: AnySampledImage, coordinate: FloatLike, dref: Float32, operand_arguments: variadic<Any>}
    results: {result: Numerical & texel_of(sampled_image)}
    infer: {result: sampled_type(sampled_image)}
    verify: [verify_single_sampled]
    format: >-
      $sampled_image `,` $coordinate `,` $dref ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  gather:
    family: image_access
    operands:
      {sampled_image: AnySampledImage, coordinate: FloatLike, component: Int32, operand_arguments: variadic<Any>}
    results: {result: Texel & texel_of(sampled_image)}
    infer: {result: texel_type(sampled_image)}
    traits: [pure]
    verify: [verify_single_sampled, verify_gather]
    format: >-
      $sampled_image `,` $coordinate `,` $component ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  read_texel:
    family: image_access
    operands: {image: AnyImage, coordinate: NumericalLike, operand_arguments: variadic<Any>}
    results: {result: NumericalLike & texel_of(image)}
    infer: {result: texel_type(image)}
    verify: [verify_no_bias]
    format: >-
      $image `,` $coordinate ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)

  # An implicit level of detail comes from the neighbouring invocations, so it is not pure.
  implicit: {family: sample, operands: {coordinate: FloatLike}, verify: [verify_implicit_lod]}
  explicit:
    family: sample
    attributes: {image_operands: ImageOperands(operand_arguments)}
    traits: [pure]
    verify: [verify_explicit_lod, verify_no_bias]
    format: >-
      $sampled_image `,` $coordinate ` ` `[` quoted($image_operands) `]`
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  implicit_depth: {family: sample_depth, verify: [verify_implicit_lod]}
  explicit_depth:
    family: sample_depth
    attributes: {image_operands: ImageOperands(operand_arguments)}
    traits: [pure]
    verify: [verify_explicit_lod, verify_no_bias]
    format: >-
      $sampled_image `,` $coordinate `,` $dref ` ` `[` quoted($image_operands) `]`
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  gather_depth:
    family: sample_depth
    results: {result: Texel & texel_of(sampled_image)}
    infer: {result: texel_type(sampled_image)}
    traits: [pure]
    verify: [verify_gather, verify_no_bias]
  fetch:
    family: read_texel
    operands: {coordinate: IntLike}
    results: {result: Texel & texel_of(image)}
    traits: [pure]
    verify: [verify_fetch]

  sparse_implicit:
    family: implicit
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(texel_type(sampled_image))}
  sparse_explicit:
    family: explicit
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(texel_type(sampled_image))}
  sparse_implicit_depth:
    family: implicit_depth
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(sampled_type(sampled_image))}
  sparse_explicit_depth:
    family: explicit_depth
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(sampled_type(sampled_image))}

  image_query:
    operands: {image: AnyImage}
    results: {result: Int}
    infer: {result: i32}
    traits: [pure]
    format: "operands attr-dict `:` type(operands) `->` type($result)"

ops:
  SampledImage:
    summary: Pairs an image with a sampler. It must stand in the block that uses it.
    operands: {image: AnyImage, sampler: SamplerType}
    results: {result: AnySampledImage}
    traits: [pure, block_local]
    infer: {result: with_sampler(image)}
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  Image:
    summary: The image in a sampled image.
    operands: {sampled_image: AnySampledImage}
    results: {result: AnyImage & image_of(sampled_image)}
    traits: [pure]
    format: "$sampled_image attr-dict `:` type($sampled_image)"

  ImageSampleImplicitLod: {family: implicit, summary: Samples at the level that derivatives choose.}
  ImageSampleExplicitLod:
    family: explicit
    summary: Samples at a given level, or with given gradients.
    example: |
      !texture = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
      func.func @blur(%texture: !texture, %at: vector<2xf32>, %level: f32) -> vector<4xf32> {
        %0 = spirv.ImageSampleExplicitLod %texture, %at ["Lod"], %level : !texture, vector<2xf32>, f32 -> vector<4xf32>
        return %0 : vector<4xf32>
      }
  ImageSampleProjImplicitLod: {family: implicit, summary: Samples at a projected coordinate.}
  ImageSampleProjExplicitLod: {family: explicit, summary: Samples a given level at a projected coordinate.}
  ImageSampleDrefImplicitLod: {family: implicit_depth, summary: Compares sampled depths with `dref`.}
  ImageSampleDrefExplicitLod: {family: explicit_depth, summary: Compares a given level's depths with `dref`.}
  ImageSampleProjDrefImplicitLod:
    family: implicit_depth
    summary: Compares the depths at a projected coordinate with `dref`.
  ImageSampleProjDrefExplicitLod:
    family: explicit_depth
    summary: Compares a given level's depths at a projected coordinate with `dref`.
  ImageGather: {family: gather, summary: One component of each of the four texels around a point.}
  ImageDrefGather: {family: gather_depth, summary: Compares the four depths around a point with `dref`.}
  ImageFetch: {family: fetch, summary: "One texel of a texture, unfiltered."}
  ImageRead: {family: read_texel, verify: [verify_storage_image], summary: Reads a texel of a storage image.}
  ImageWrite:
    family: image_access
    summary: Writes a texel of a storage image.
    operands:
      image: AnyImage
      coordinate: NumericalLike
      texel: NumericalLike & texel_of(image)
      operand_arguments: variadic<Any>
    verify: [verify_storage_image, verify_writable, verify_no_bias]
    format: >-
      $image `,` $coordinate `,` $texel ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands)

  ImageSparseSampleImplicitLod: {family: sparse_implicit, summary: "`ImageSampleImplicitLod`, with residency."}
  ImageSparseSampleExplicitLod: {family: sparse_explicit, summary: "`ImageSampleExplicitLod`, with residency."}
  ImageSparseSampleDrefImplicitLod:
    family: sparse_implicit_depth
    summary: "`ImageSampleDrefImplicitLod`, with residency."
  ImageSparseSampleDrefExplicitLod:
    family: sparse_explicit_depth
    summary: "`ImageSampleDrefExplicitLod`, with residency."
  ImageSparseSampleProjImplicitLod: {family: sparse_implicit, summary: Reserved; no valid module has it.}
  ImageSparseSampleProjExplicitLod: {family: sparse_explicit, summary: Reserved; no valid module has it.}
  ImageSparseSampleProjDrefImplicitLod: {family: sparse_implicit_depth, summary: Reserved; no valid module has it.}
  ImageSparseSampleProjDrefExplicitLod: {family: sparse_explicit_depth, summary: Reserved; no valid module has it.}
  ImageSparseGather:
    family: gather
    summary: "`ImageGather`, with residency."
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(texel_type(sampled_image))}
  ImageSparseDrefGather:
    family: gather_depth
    summary: "`ImageDrefGather`, with residency."
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(texel_type(sampled_image))}
  ImageSparseFetch:
    family: fetch
    summary: "`ImageFetch`, with residency."
    results: {result: SparseTexel & texel_of(image)}
    infer: {result: with_residency(texel_type(image))}
  ImageSparseRead:
    family: read_texel
    summary: "`ImageRead`, with residency."
    results: {result: SparseTexel & texel_of(image)}
    infer: {result: with_residency(texel_type(image))}
    verify: [verify_storage_image]
  ImageSparseTexelsResident:
    summary: Whether a residency code says that all the texels were in memory.
    operands: {resident_code: Int}
    results: {result: i1}
    traits: [pure]
    format: "$resident_code attr-dict `:` type($resident_code)"

  ImageQuerySize:
    family: image_query
    summary: The size of an image that has no levels, and its number of layers.
    results: {result: IntLike & size_of(image)}
    verify: [verify_has_no_levels]
  ImageQuerySizeLod:
    family: image_query
    summary: The size of one level of an image, and its number of layers.
    operands: {level: Int}
    results: {result: IntLike & size_of(image)}
  ImageQueryLevels: {family: image_query, summary: How many levels an image has.}
  ImageQuerySamples: {family: image_query, summary: How many samples each texel has.}
  ImageQueryFormat: {family: image_query, summary: The data type of an image's channels.}
  ImageQueryOrder: {family: image_query, summary: The order of an image's channels.}
  ImageQueryLod:
    summary: The level that sampling would read, and the level of detail before clamping.
    operands: {sampled_image: AnySampledImage, coordinate: NumericalLike}
    results: {result: "Tuple<Float, 2>"}
    infer: {result: "vector_type(2, f32)"}
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  ImageTexelPointer:
    summary: A pointer to one texel, for atomics.
    operands: {image: PointerTo<AnyImage>, coordinate: IntLike, sample: Int}
    results: {result: TexelPointer}
    traits: [pure]
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  EXT.UntypedImageTexelPointer:
    summary: A pointer to one texel of an image behind an untyped pointer.
    operands: {image: Pointer, coordinate: IntLike, sample: Int}
    attributes: {image_type: AType}
    results: {result: TexelPointer}
    layout: [image_type, image, coordinate, sample]
    traits: [pure]

  AMD.FragmentMaskFetch:
    summary: Which stored fragment each sample of a compressed texel uses.
    operands: {image: AnyImage | AnySampledImage, coordinate: NumericalLike}
    results: {result: IntLike}
  AMD.FragmentFetch:
    summary: One stored fragment of a compressed texel.
    operands: {image: AnyImage | AnySampledImage, coordinate: NumericalLike, fragment_index: Int}
    results: {result: NumericalLike}
  NV.ImageSampleFootprint:
    summary: Which texels sampling would read.
    operands:
      sampled_image: AnySampledImage
      coordinate: FloatLike
      granularity: Int
      coarse: Bool
      operand_arguments: variadic<Any>
    attributes: {image_operands: "optional<ImageOperands(operand_arguments)>"}
    results: {result: StructType}

  EXT.ColorAttachmentRead:
    summary: The colour that the framebuffer holds at this fragment.
    operands: {attachment: AnyImage, sample: optional<Int>}
    results: {result: NumericalLike}
  EXT.DepthAttachmentRead:
    summary: The depth that the framebuffer holds at this fragment.
    operands: {sample: optional<Int>}
    results: {result: Float}
  EXT.StencilAttachmentRead:
    summary: The stencil value that the framebuffer holds at this fragment.
    operands: {sample: optional<Int>}
    results: {result: Int}
