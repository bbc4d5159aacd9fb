summary: Sampling, reading, writing and asking about images.
hooks: [spvdialect.hooks.spirv.image]

functions:
  texel_of(type t, type image):
    image_of(image).element == none or any_sign(component_of(texel_in(t)), image_of(image).element)
  is_sparse_texel(StructType t): len(t.members) == 2 and first_member(t) is Int and texel_in(t) is NumericalLike
  has_levels(ImageType image): image.dim in [Dim1D, Dim2D, Dim3D, Cube]
  axes(ImageType image):
    is: 1 if image.dim in [Dim1D, Buffer] else 3 if image.dim in [Dim3D, Cube] else 2
    summary: How many numbers find a point in one layer of an image.
  layered_axes(ImageType image): axes(image) + int(image.arrayed_info == Arrayed)
  texel_axes(ImageType image):
    is: 3 if image.dim == Cube else layered_axes(image)
    summary: How many integers find a texel. The faces and layers of a cube are counted together.
  points_to_texel(PointerType pointer, ImageType image):
    is: pointer.pointee is UntypedType or image.element == (f16 if pointer.pointee is Vector(f16) else pointer.pointee)
    summary: NVIDIA's atomics also reach two or four 16-bit floats at once.
  same_but_for_depth(ImageType a, ImageType b):
    a.element == b.element and a.dim == b.dim and a.arrayed_info == b.arrayed_info
    and a.sampling_info == b.sampling_info and a.sampler_use_info == b.sampler_use_info and a.format == b.format
  argument_of(ImageOperands flag, ImageOperands mask, list<value> arguments): arguments_of(flag, mask, arguments)[0]
  spans(ImageType image, ImageOperands flags, ImageOperands mask, list<value> arguments):
    is: all(fixed_count(each) == axes(image) for each in arguments_of(flags, mask, arguments))
    summary: Whether the arguments of these image operands have a component for each axis.
  shifts(ImageType image, ImageOperands offset, ImageOperands mask, list<value> arguments):
    image.dim != Cube and spans(image, offset, mask, arguments)

constraints:
  AnyImage: {is: ImageType, summary: any SPIR-V image type}
  AnySampledImage: {is: SampledImageType, summary: any SPIR-V sampled image type}
  TexelPointer:
    {is: Pointer, where: {storage_class: StorageClass.Image}, summary: a pointer into Image storage}
  Texel: Counted<Numerical, 4>
  SparseTexel: {is: StructType, hook: is_sparse_texel, summary: a struct of an integer and a texel}
  GatherOffsets: {is: ArrayType, where: {length: 4, element: "Counted<Int32, 2>"}}
  Signed: {is: IntegerType, where: {signed: true}, summary: signed integer}

relations:
  texel_of: have the sampled type of {0} as its components
  size_of: {must: "have a component for each dimension of {0}", default: size_type}

# AMD's extensions allow 16-bit floats in sampling, `Lod` on `ImageGather` and on storage images, and
# `Bias` on `ImageGather`.
traits:
  on_image: Reads, writes or asks about the image that its first operand is, holds or points to.
  compares_depth: Gives how the depths of texels compare with `dref`.
  projected: The component after its coordinate divides the others.

families:
  image_access:
    traits: [on_image]
    attributes: {image_operands: "optional<ImageOperands(operand_arguments)>"}
    requires:
      Lod in image_operands implies Grad not in image_operands: it is invalid to set both the Lod and Grad bits
      Bias in image_operands implies argument_of(Bias, image_operands, operand_arguments) is Float16or32:
        Bias must be a floating-point type scalar of 16 or 32 bits
      MinLod in image_operands implies argument_of(MinLod, image_operands, operand_arguments) is Float16or32:
        MinLod must be a floating-point type scalar of 16 or 32 bits
      Sample in image_operands implies argument_of(Sample, image_operands, operand_arguments) is Int32:
        Sample must be a 32-bit integer
      Offset in image_operands implies argument_of(Offset, image_operands, operand_arguments) is Like(Int32):
        Offset must be a scalar or vector of 32-bit integers
      ConstOffset in image_operands implies argument_of(ConstOffset, image_operands, operand_arguments) is Like(Int32):
        ConstOffset must be a scalar or vector of 32-bit integers
      ConstOffset in image_operands implies is_constant(argument_of(ConstOffset, image_operands, operand_arguments)):
        ConstOffset must be a constant
      ConstOffset in image_operands implies Offset not in image_operands: cannot have both Offset and ConstOffset
      MakeTexelAvailable in image_operands implies NonPrivateTexel in image_operands:
        MakeTexelAvailable needs NonPrivateTexel
      MakeTexelVisible in image_operands implies NonPrivateTexel in image_operands:
        MakeTexelVisible needs NonPrivateTexel

  # Image operands that only some ops take.
  no_bias: {requires: {Bias not in image_operands: Bias is only valid with implicit-lod instructions}}
  no_lod: {requires: {Lod not in image_operands: Lod is only valid with explicit-lod and fetch instructions}}
  no_grad: {requires: {Grad not in image_operands: Grad is only valid with explicit-lod instructions}}
  no_min_lod:
    requires:
      MinLod in image_operands implies Grad in image_operands:
        MinLod is only valid with implicit-lod instructions, or with Grad
  no_gather_offsets: {requires: {ConstOffsets not in image_operands: ConstOffsets is only valid with gathers}}
  no_visibility:
    requires: {MakeTexelVisible not in image_operands: MakeTexelVisible is only valid with image reads}

  # The two ways to reach an image, and what comes back.
  through_sampler:
    family: [image_access, sampler_operands, gives_texel, no_visibility]
    requires:
      image_of(sampled_image).sampling_info == SingleSampled:
        failed to verify that the MS operand of the underlying image type must be SingleSampled
      coordinate is Like(Float16or32 | Int32): the coordinate must have 32-bit components, or 16-bit floats
      fixed_count(coordinate) >= layered_axes(image_of(sampled_image)):
        the coordinate needs at least {layered_axes(image_of(sampled_image))} components
  sampler_operands:
    requires:
      Sample not in image_operands: Sample is only valid with image fetches, reads and writes
      Lod in image_operands implies argument_of(Lod, image_operands, operand_arguments) is Float16or32:
        Lod must be a floating-point type scalar of 16 or 32 bits
      Bias in image_operands implies has_levels(image_of(sampled_image)):
        Bias must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube
      Lod in image_operands implies has_levels(image_of(sampled_image)):
        Lod must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube
      MinLod in image_operands implies has_levels(image_of(sampled_image)):
        MinLod must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube
      Grad in image_operands implies all(x is Like(Float16or32) for x in arguments_of(Grad, image_operands, operand_arguments)):
        Grad arguments must be a scalar or vector of floating-point type, of 16 or 32 bits
      Grad in image_operands implies spans(image_of(sampled_image), Grad, image_operands, operand_arguments):
        number of components of each Grad argument must equal the number of components in coordinate,
        minus the array layer component, if present
      Offset in image_operands implies shifts(image_of(sampled_image), Offset, image_operands, operand_arguments):
        Offset must have a component for each axis of an image that is no Cube
      ConstOffset in image_operands implies shifts(image_of(sampled_image), ConstOffset, image_operands, operand_arguments):
        ConstOffset must have a component for each axis of an image that is no Cube
  texel_operands:
    family: [image_access, no_bias, no_grad, no_min_lod, no_gather_offsets]
    requires:
      Lod in image_operands implies argument_of(Lod, image_operands, operand_arguments) is Int32:
        Lod must be a 32-bit integer
      Lod in image_operands implies has_levels(image):
        Lod must only be used with an image type that has a dim operand of 1D, 2D, 3D, or Cube
      Offset in image_operands implies shifts(image, Offset, image_operands, operand_arguments):
        Offset must have a component for each axis of an image that is no Cube
      ConstOffset in image_operands implies shifts(image, ConstOffset, image_operands, operand_arguments):
        ConstOffset must have a component for each axis of an image that is no Cube
  at_texel:
    family: texel_operands
    requires:
      image.dim != TileImageDataEXT: only EXT.ColorAttachmentRead can reach a TileImageDataEXT image
      (Sample in image_operands) == (image.sampling_info == MultiSampled):
        must have Sample if, and only if, the image is MultiSampled
      coordinate is Like(Int32 | Float32): the coordinate must have 32-bit components
      fixed_count(coordinate) >= texel_axes(image): the coordinate needs at least {texel_axes(image)} components
  gives_texel:
    requires:
      MakeTexelAvailable not in image_operands: MakeTexelAvailable is only valid with image writes
      SignExtend in image_operands implies result is not FloatLike: SignExtend is only valid with integer texels
      ZeroExtend in image_operands implies result is not FloatLike | Like(Signed):
        ZeroExtend is only valid with unsigned or signless integer texels

  # The shapes of the operands.
  sample:
    family: through_sampler
    operands: {sampled_image: AnySampledImage, coordinate: NumericalLike, operand_arguments: variadic<Any>}
    results: {result: Texel & texel_of(sampled_image)}
    infer: {result: texel_type(sampled_image)}
    format: >-
      $sampled_image `,` $coordinate ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  sample_depth:
    family: through_sampler
    traits: [compares_depth]
    operands:
      {sampled_image: AnySampledImage, coordinate: FloatLike, dref: Float32, operand_arguments: variadic<Any>}
    results: {result: Numerical & texel_of(sampled_image)}
    infer: {result: sampled_type(sampled_image)}
    format: >-
      $sampled_image `,` $coordinate `,` $dref ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  gather:
    family: [through_sampler, four_texels]
    effects: {reads: sampled_image, convergent: Bias in image_operands}
    operands:
      {sampled_image: AnySampledImage, coordinate: FloatLike, component: Int32, operand_arguments: variadic<Any>}
    results: {result: Texel & texel_of(sampled_image)}
    infer: {result: texel_type(sampled_image)}
    format: >-
      $sampled_image `,` $coordinate `,` $component ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  read_texel:
    family: [at_texel, gives_texel]
    operands: {image: AnyImage, coordinate: NumericalLike, operand_arguments: variadic<Any>}
    results: {result: NumericalLike & texel_of(image)}
    infer: {result: texel_type(image)}
    format: >-
      $image `,` $coordinate ` ` (`[` quoted($image_operands)^ `]`)?
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)

  # Where the level of detail comes from. An implicit one needs the neighbouring invocations.
  implicit_lod:
    family: [no_lod, no_grad, no_gather_offsets]
    effects: {reads: sampled_image, convergent: [], volatile: VolatileTexel in image_operands}
  explicit_lod:
    family: [on_descriptor, no_min_lod, no_gather_offsets]
    attributes: {image_operands: ImageOperands(operand_arguments)}
    requires:
      Lod in image_operands or Grad in image_operands: either Lod or Grad image operands must be present

  implicit: {family: [sample, implicit_lod], operands: {coordinate: FloatLike}}
  explicit:
    family: [sample, explicit_lod, no_bias]
    format: >-
      $sampled_image `,` $coordinate ` ` `[` quoted($image_operands) `]`
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  implicit_depth: {family: [sample_depth, implicit_lod, one_depth]}
  explicit_depth:
    family: [sample_depth, explicit_lod, no_bias, one_depth]
    format: >-
      $sampled_image `,` $coordinate `,` $dref ` ` `[` quoted($image_operands) `]`
      (`,` $operand_arguments^)? attr-dict `:` type(operands) `->` type($result)
  gather_depth:
    family: [sample_depth, four_texels, on_descriptor, no_bias, no_lod]
    results: {result: Texel & texel_of(sampled_image)}
    infer: {result: texel_type(sampled_image)}
  fetch:
    family: [texture, read_texel, no_visibility, on_descriptor]
    operands: {coordinate: IntLike}
    results: {result: Texel & texel_of(image)}

  # What sets some of them apart.
  four_texels:
    family: [no_grad, no_min_lod]
    requires:
      image_of(sampled_image).dim in [Dim2D, Cube, Rect]:
        failed to verify that the Dim operand of the underlying image must be Dim2D or Cube or Rect
      ConstOffsets in image_operands implies argument_of(ConstOffsets, image_operands, operand_arguments) is GatherOffsets:
        ConstOffsets must be an array of four vectors of two 32-bit integers
      ConstOffsets in image_operands implies is_constant(argument_of(ConstOffsets, image_operands, operand_arguments)):
        ConstOffsets must be a constant
      ConstOffsets in image_operands implies image_of(sampled_image).dim != Cube: a Cube cannot have ConstOffsets
      ConstOffsets in image_operands implies image_operands & (Offset | ConstOffset) == None:
        cannot have both ConstOffsets and another offset
  projected:
    traits: [projected]
    operands: {coordinate: FloatLike}
    requires:
      image_of(sampled_image).dim in [Dim1D, Dim2D, Dim3D, Rect] and image_of(sampled_image).arrayed_info == NonArrayed:
        can project only onto a NonArrayed image of Dim1D, Dim2D, Dim3D or Rect
      fixed_count(coordinate) > axes(image_of(sampled_image)):
        the coordinate needs at least {axes(image_of(sampled_image)) + 1} components
  one_depth: {requires: {image_of(sampled_image).element != none: the image must have a sampled type}}
  texture:
    requires:
      image.dim != Cube: failed to verify that the Dim operand of the underlying image must not be Cube
      image.sampler_use_info == NeedSampler:
        failed to verify that the sampled operand of the underlying image must be NeedSampler
  storage_image:
    requires:
      image.sampler_use_info != NeedSampler:
        failed to verify that the sampled operand of the underlying image must be SamplerUnknown or NoSampler
  storage_read:
    family: [storage_image, read_texel]
    effects:
      reads: image
      volatile: image_operands & (VolatileTexel | MakeTexelVisible) != None or is_declared_volatile(image)
  no_subpass:
    requires:
      image.dim != SubpassData: failed to verify that the Dim operand of the underlying image must not be SubpassData

  with_residency_code:
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(texel_type(sampled_image))}
    requires:
      texel_in(result) is Texel: the result's second member must be a vector of four numbers
  depth_with_residency_code:
    results: {result: SparseTexel & texel_of(sampled_image)}
    infer: {result: with_residency(sampled_type(sampled_image))}
    requires:
      texel_in(result) is Numerical: the result's second member must be a scalar
  sparse_implicit: {family: [implicit, with_residency_code]}
  sparse_explicit: {family: [explicit, with_residency_code]}
  sparse_implicit_depth: {family: [implicit_depth, depth_with_residency_code]}
  sparse_explicit_depth: {family: [explicit_depth, depth_with_residency_code]}

  image_query:
    family: on_descriptor
    traits: [on_image]
    operands: {image: AnyImage}
    results: {result: Int}
    infer: {result: i32}
    format: "operands attr-dict `:` type(operands) `->` type($result)"

ops:
  SampledImage:
    family: on_descriptor
    summary: Pairs an image with a sampler. It must stand in the block that uses it.
    operands: {image: AnyImage, sampler: SamplerType}
    results: {result: AnySampledImage}
    traits: [block_local]
    requires:
      same_but_for_depth(image, image_of(result)): the result must hold an image of the operand's type, depth aside
    infer: {result: with_sampler(image)}
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  Image:
    family: on_descriptor
    summary: The image in a sampled image.
    operands: {sampled_image: AnySampledImage}
    results: {result: AnyImage & image_of(sampled_image)}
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
  ImageSampleProjImplicitLod: {family: [implicit, projected], summary: Samples at a projected coordinate.}
  ImageSampleProjExplicitLod: {family: [explicit, projected], summary: Samples a given level at a projected coordinate.}
  ImageSampleDrefImplicitLod: {family: implicit_depth, summary: Compares sampled depths with `dref`.}
  ImageSampleDrefExplicitLod: {family: explicit_depth, summary: Compares a given level's depths with `dref`.}
  ImageSampleProjDrefImplicitLod:
    family: [implicit_depth, projected]
    summary: Compares the depths at a projected coordinate with `dref`.
  ImageSampleProjDrefExplicitLod:
    family: [explicit_depth, projected]
    summary: Compares a given level's depths at a projected coordinate with `dref`.
  ImageGather: {family: gather, summary: One component of each of the four texels around a point.}
  ImageDrefGather: {family: gather_depth, summary: Compares the four depths around a point with `dref`.}
  ImageFetch: {family: fetch, summary: "One texel of a texture, unfiltered."}
  ImageRead: {family: storage_read, summary: Reads a texel of a storage image.}
  ImageWrite:
    family: [storage_image, no_subpass, at_texel, no_visibility]
    summary: Writes a texel of a storage image.
    operands:
      image: AnyImage
      coordinate: NumericalLike
      texel: NumericalLike & texel_of(image)
      operand_arguments: variadic<Any>
    effects:
      writes: image
      volatile: image_operands & (VolatileTexel | MakeTexelAvailable) != None or is_declared_volatile(image)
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
  ImageSparseGather: {family: [gather, with_residency_code], summary: "`ImageGather`, with residency."}
  ImageSparseDrefGather: {family: [gather_depth, with_residency_code], summary: "`ImageDrefGather`, with residency."}
  ImageSparseFetch:
    family: fetch
    summary: "`ImageFetch`, with residency."
    results: {result: SparseTexel & texel_of(image)}
    infer: {result: with_residency(texel_type(image))}
    requires:
      texel_in(result) is Texel: the result's second member must be a vector of four numbers
  ImageSparseRead:
    family: [storage_read, no_subpass]
    summary: "`ImageRead`, with residency."
    results: {result: SparseTexel & texel_of(image)}
    infer: {result: with_residency(texel_type(image))}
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
    requires:
      has_levels(image) implies image.sampling_info == MultiSampled or image.sampler_use_info != NeedSampler:
        if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2
  ImageQuerySizeLod:
    family: image_query
    summary: The size of one level of an image, and its number of layers.
    operands: {level: Int32}
    results: {result: IntLike & size_of(image)}
    requires:
      has_levels(image) and image.sampling_info == SingleSampled: needs a SingleSampled image of Dim1D, Dim2D, Dim3D or Cube
  ImageQueryLevels:
    family: image_query
    summary: How many levels an image has.
    requires:
      has_levels(image): needs an image of Dim1D, Dim2D, Dim3D or Cube
  ImageQuerySamples:
    family: image_query
    summary: How many samples each texel has.
    requires:
      image.dim == Dim2D and image.sampling_info == MultiSampled: needs a MultiSampled image of Dim2D
  ImageQueryFormat: {family: image_query, summary: The data type of an image's channels.}
  ImageQueryOrder: {family: image_query, summary: The order of an image's channels.}
  ImageQueryLod:
    summary: The level that sampling would read, and the level of detail before clamping.
    traits: [on_image]
    operands: {sampled_image: AnySampledImage, coordinate: NumericalLike}
    results: {result: "Counted<Float, 2>"}
    infer: {result: "vector_type(2, f32)"}
    requires:
      has_levels(image_of(sampled_image)): needs an image of Dim1D, Dim2D, Dim3D or Cube
      coordinate is Like(Float16or32 | Int32): the coordinate must have 32-bit components, or 16-bit floats
      fixed_count(coordinate) >= axes(image_of(sampled_image)):
        the coordinate needs at least {axes(image_of(sampled_image))} components
    effects: {reads: sampled_image, convergent: []}
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  ImageTexelPointer:
    family: on_descriptor
    summary: A pointer to one texel, for atomics.
    traits: [on_image]
    operands: {image: PointerTo<AnyImage>, coordinate: Like<Int32>, sample: Int}
    results: {result: TexelPointer}
    requires:
      image.pointee is ImageType: needs a typed pointer to the image
      points_to_texel(result, image.pointee): the result must point to the image's sampled type
      image_of(image.pointee).dim not in [SubpassData, TileImageDataEXT]: cannot point into an attachment
      fixed_count(coordinate) == texel_axes(image.pointee):
        the coordinate needs {texel_axes(image.pointee)} components
      image_of(image.pointee).sampling_info == SingleSampled implies constant(sample) == 0:
        the sample of a SingleSampled image must be 0
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  EXT.UntypedImageTexelPointer:
    family: on_descriptor
    summary: A pointer to one texel of an image behind an untyped pointer.
    operands: {image: UntypedPointer, coordinate: Like<Int32>, sample: Int}
    attributes: {image_type: AType}
    results: {result: TexelPointer}
    requires:
      image_type is ImageType: image_type must be an image, but is '{image_type}'
      fixed_count(coordinate) >= texel_axes(image_type):
        the coordinate needs at least {texel_axes(image_type)} components
    layout: [image_type, image, coordinate, sample]

  AMD.FragmentMaskFetch:
    summary: Which stored fragment each sample of a compressed texel uses.
    operands: {image: AnyImage | AnySampledImage, coordinate: NumericalLike}
    results: {result: IntLike}
    effects: {reads: image}
  AMD.FragmentFetch:
    summary: One stored fragment of a compressed texel.
    operands: {image: AnyImage | AnySampledImage, coordinate: NumericalLike, fragment_index: Int}
    results: {result: NumericalLike}
    effects: {reads: image}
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
    effects: {reads: sampled_image, convergent: []}

  EXT.ColorAttachmentRead:
    summary: The colour that the framebuffer holds at this fragment.
    operands: {attachment: AnyImage, sample: optional<Int32>}
    results: {result: NumericalLike}
    requires:
      attachment.dim == TileImageDataEXT: needs an image of Dim TileImageDataEXT
      texel_of(result, attachment): the result must have the sampled type of the attachment as its components
    effects: [reads]
  EXT.DepthAttachmentRead:
    summary: The depth that the framebuffer holds at this fragment.
    operands: {sample: optional<Int32>}
    results: {result: Float}
    requires: {result == f32: the result must be a 32-bit float}
    effects: [reads]
  EXT.StencilAttachmentRead:
    summary: The stencil value that the framebuffer holds at this fragment.
    operands: {sample: optional<Int32>}
    results: {result: Int32}
    effects: [reads]
