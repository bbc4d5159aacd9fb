summary: What the ops on tensors and memrefs have in common.
hooks: [spvdialect.types.shapes]

functions:
  dynamic_count(ShapedType shaped):
    is: sum(int(size == dynamic) for size in shaped.shape)
    summary: How many of its sizes are `?`.
  is_dynamic(int number):
    is: number == dynamic_stride
    summary: Whether a stride, an offset or an entry of a mixed list is known only at run time.
  compatible_shapes(type a, type b):
    is: >-
      a is ShapedType and b is ShapedType implies
      a.rank == b.rank and all(m == n or dynamic in [m, n] for m, n in zip(a.shape, b.shape))
    summary: Whether two shapes may turn out to be the same.
  refines(list<int> sizes, list<int> shape):
    is: len(sizes) == len(shape) and all(known in [dynamic, size] for size, known in zip(sizes, shape))
    summary: Whether some sizes agree with each that a shape knows.
  stays_below(int limit, int offset, int size, int stride): >-
    is_dynamic(offset) or offset < limit
    and (is_dynamic(size) or is_dynamic(stride) or offset + (size - 1) * stride < limit)
  is_inside(ShapedType whole, list<int> offsets, list<int> sizes, list<int> strides):
    is: >-
      all(limit == dynamic or stays_below(limit, offsets[n], sizes[n], strides[n]) for n, limit in enumerate(whole.shape))
    summary: Whether a window may end within a shape.

attribute_kinds:
  Reassociation:
    is: ArrayAttr
    where: {elements: each<I64Array>}
    summary: array of 64-bit integer array attributes
    wrap: index_groups_attr
    unwrap: index_groups

families:
  # Ops list these after a family that has their first operands.
  window:
    operands: {offsets: variadic<index>, sizes: variadic<index>, strides: variadic<index>}
    attributes: {static_offsets: IndexList(offsets), static_sizes: IndexList(sizes), static_strides: IndexList(strides)}
    requires:
      all(each >= 0 or is_dynamic(each) for each in static_offsets): expected offsets to be non-negative
      all(each >= 0 or is_dynamic(each) for each in static_sizes): expected sizes to be non-negative
  collapses:
    attributes: {reassociation: Reassociation}
    traits: [pure]
    format: "$src $reassociation attr-dict `:` type($src) `into` type($result)"
  expands:
    operands: {output_shape: variadic<index>}
    attributes: {reassociation: Reassociation, static_output_shape: IndexList(output_shape)}
    traits: [pure]
    requires:
      len(static_output_shape) == result.rank: expected {result.rank} output sizes, but got {len(static_output_shape)}
    format: >-
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
  dimension_size:
    summary: The size of a dimension.
    operands: {dimension: index}
    results: {result: index}
    traits: [pure]
    requires:
      source is ShapedType implies source.rank > 0: "operand #0 must have a dimension, but got '{source}'"
    effects: {speculatable: source is ShapedType and 0 <= constant(dimension) < source.rank}
    result_hint: "%dim"
    format: "attr-dict $source `,` $dimension `:` type($source)"
