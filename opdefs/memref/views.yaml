summary: Other ways to see the memory of a buffer. Nothing is copied.
hooks: [spvdialect.hooks.memref.views, spvdialect.types.views]

constraints:
  Bytes: {is: MemRefType, where: {rank: 1, element: i8}, summary: 1D memref of 8-bit signless integer values}
  Sizes: {is: MemRefType, where: {rank: 1, element: IndexOrSignless}, summary: 1D memref of signless integer or index values}

functions:
  may_equal(int a, int b): a == b or is_dynamic(a) or is_dynamic(b)
  same_layout(MemRefType a, MemRefType b):
    is: a.layout == b.layout if present(a.layout) and present(b.layout) else present(a.layout) == present(b.layout)
    summary: Whether the layouts are also written alike.
  compatible_layouts(MemRefType a, MemRefType b): >-
    same_layout(a, b) or a.is_strided and b.is_strided and may_equal(a.offset, b.offset)
    and all(may_equal(m, n) for m, n in zip(a.strides, b.strides))

families:
  view:
    traits: [pure]
    requires:
      same_space(source, result): cannot view '{source}' in another memory space, as '{result}'
    result_hint: own_name
  same_elements:
    requires:
      source.element == result.element: cannot view '{source}' with another element type, as '{result}'
  cast:
    family: of_any_source
    results: {dest: RankedOrUnrankedMemRef}
    traits: [pure]
    requires:
      source.element == dest.element: cannot cast '{source}' to another element type, as in '{dest}'
    format: "$source attr-dict `:` type($source) `to` type($dest)"
  of_strided_source: {operands: {source: StridedMemRef}, results: {result: StridedMemRef}}
  regroups: {operands: {src: StridedMemRef}, results: {result: StridedMemRef}, result_hint: own_name}

ops:
  cast:
    family: cast
    summary: Forgets or asserts a buffer's rank, sizes, strides or offset.
    requires:
      source.is_ranked or dest.is_ranked: cannot cast between unranked memrefs
      same_space(source, dest): cannot cast '{source}' to another memory space, as in '{dest}'
      compatible_shapes(source, dest): the shapes of '{source}' and '{dest}' are cast incompatible
      source is MemRefType and dest is MemRefType implies compatible_layouts(source, dest):
        the layouts of '{source}' and '{dest}' are cast incompatible
    effects: {speculatable: false}
    result_hint: "%cast"
  memory_space_cast:
    family: cast
    summary: The same buffer, through another memory space.
    requires:
      source.is_ranked == dest.is_ranked: cannot cast between a ranked and an unranked memref
      source is MemRefType and dest is MemRefType implies source.shape == dest.shape and same_layout(source, dest):
        "'{source}' and '{dest}' may differ only in their memory spaces"
    result_hint: "%memspacecast"
  subview:
    class: SubViewOp
    family: [of_strided_source, window, view]
    summary: A window into a buffer, with an offset, a size and a stride in each dimension. It may drop sizes of 1.
    infer: {result: "= subview(source, static_offsets, static_sizes, static_strides)"}
    requires:
      is_reduced_view(result, subview(source, static_offsets, static_sizes, static_strides)): >-
        expected result type '{subview(source, static_offsets, static_sizes, static_strides)}',
        or that without some dimensions of size 1, but got '{result}'
      is_inside(source, static_offsets, static_sizes, static_strides): runs out of the bounds of '{source}'
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)
  reinterpret_cast:
    family: [of_any_source, window, view, same_elements]
    summary: The memory that a buffer lies in, with a new offset from its start, new sizes and new strides.
    results: {result: StridedMemRef}
    requires:
      len(static_offsets) == 1 and len(static_sizes) == len(static_strides) == result.rank:
        expected one offset, and {result.rank} sizes and strides
      refines(static_sizes, result.shape): the sizes are not those of '{result}'
      is_dynamic(result.offset) or result.offset == static_offsets[0]: the offset is not that of '{result}'
      all(is_dynamic(known) or known == given for known, given in zip(result.strides, static_strides)):
        the strides are not those of '{result}'
    format: >-
      $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)
      `` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
      `` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `to` type($result)
  view:
    family: view
    summary: Sees bytes, from a shift on, as a buffer of any shape and element type.
    operands: {source: Bytes, byte_shift: index, sizes: variadic<index>}
    results: {result: AnyMemRef}
    requires:
      is_plain(source) and is_plain(result): takes and gives only memrefs without a layout
      len(sizes) == dynamic_count(result): expected {dynamic_count(result)} size operands for '{result}', but got {len(sizes)}
    format: "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)"
  transpose:
    family: [of_strided_source, view]
    summary: A buffer with its dimensions in another order.
    attributes: {permutation: AffineMap}
    infer: {result: "= transposed_view(source, permutation)"}
    requires:
      result.rank == source.rank and is_reduced_view(result, transposed_view(source, permutation)):
        expected result type '{transposed_view(source, permutation)}', but got '{result}'
    format: "$source custom<Permutation>($permutation) attr-dict `:` type($source) `to` type($result)"
  reshape:
    family: [of_any_source, same_elements]
    summary: A buffer's elements, in their order, with the sizes that another buffer holds.
    operands: {shape: Sizes}
    results: {result: RankedOrUnrankedMemRef}
    requires:
      is_plain(source) and is_plain(result): takes and gives only memrefs without a layout
      result is MemRefType implies shape.shape[0] == result.rank: needs a size for each dimension of '{result}', but got '{shape}'
    effects: {reads: shape}
    result_hint: own_name
    format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
  expand_shape:
    family: [regroups, expands]
    summary: Splits each dimension into a group of several.
    infer: {result: "= expanded_view(src, reassociation, sliced_shape(static_output_shape))"}
    requires:
      result == expanded_view(src, reassociation, result.shape):
        expected result type '{expanded_view(src, reassociation, result.shape)}', but got '{result}'
      refines(static_output_shape, result.shape): the output sizes are not those of '{result}'
  collapse_shape:
    family: [regroups, collapses]
    summary: Joins each group of contiguous dimensions into one.
    infer: {result: "= collapsed_view(src, reassociation)"}
    requires:
      result.rank <= src.rank: cannot collapse '{src}' to a higher rank
      result == collapsed_view(src, reassociation):
        expected result type '{collapsed_view(src, reassociation)}', but got '{result}'

  assume_alignment:
    summary: The same buffer, with the promise that its address is a multiple of a number of bytes.
    operands: {memref: AnyMemRef}
    attributes: {alignment: I32}
    results: {result: memref}
    traits: [pure]
    requires:
      alignment > 0 and bit_count(alignment) == 1: alignment must be a power of 2, but is {alignment}
    effects: {speculatable: false}
    result_hint: "%assume_align"
    format: "$memref `,` $alignment attr-dict `:` type($memref)"
  distinct_objects:
    summary: The same buffers, with the promise that they do not overlap.
    operands: {inputs: variadic<AnyMemRef>}
    results: {outputs: variadic<inputs>}
    traits: [pure]
    requires:
      len(inputs) > 0: expected at least one operand
    effects: {speculatable: false}
    format: "$inputs attr-dict `:` type($inputs)"
  extract_strided_metadata:
    summary: The memory that a buffer lies in, and its offset, sizes and strides there.
    operands: {source: StridedMemRef}
    results: {base_buffer: base_of(source), offset: index, sizes: variadic<index>, strides: variadic<index>}
    traits: [pure, same_result_sizes]
    requires:
      len(sizes) == len(strides) == source.rank: expected {source.rank} sizes and as many strides for '{source}'
    result_hint: "%base_buffer, %offset, %sizes, %strides"
    format: "$source `:` type($source) `->` type(results) attr-dict"
  extract_aligned_pointer_as_index:
    family: of_any_source
    summary: The address of the memory that a buffer lies in.
    results: {aligned_pointer: index}
    traits: [pure]
    result_hint: "%intptr"
    format: "$source `:` type($source) `->` type($aligned_pointer) attr-dict"
