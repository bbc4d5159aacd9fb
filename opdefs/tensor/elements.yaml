summary: Making tensors, which are values, and getting at their elements.
hooks: [spvdialect.types.tensors]

families:
  of_any_source: {operands: {source: AnyTensor}}
  indexed:
    traits: [pure]
    effects: {speculatable: false}
  computed:
    results: {result: RankedTensor}
    regions: {body: block}
    arguments: {body: {indices: variadic<index>}}
    traits: [implied_terminator<yield>]
    requires:
      len(indices) == result.rank: expects its body to take {result.rank} indices, but it takes {len(indices)}
      yielded(body) == [result.element]: expects its body to yield the element type '{result.element}'
    effects: [nested]

ops:
  empty:
    summary: A tensor of which only the shape matters.
    operands: {dynamicSizes: variadic<index>}
    results: {result: RankedTensor}
    traits: [pure]
    requires:
      len(dynamicSizes) == dynamic_count(result): expected {dynamic_count(result)} sizes for '{result}', but got {len(dynamicSizes)}
    format: "`(` $dynamicSizes `)` attr-dict `:` type($result)"
    example: "%0 = tensor.empty() : tensor<4x4xf32>"
  splat:
    summary: A tensor with one value everywhere.
    operands: {input: element_type(aggregate), dynamicSizes: variadic<index>}
    results: {aggregate: RankedTensor}
    traits: [pure]
    requires:
      len(dynamicSizes) == dynamic_count(aggregate):
        expected {dynamic_count(aggregate)} sizes for '{aggregate}', but got {len(dynamicSizes)}
    result_hint: "%splat"
    format: "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)"
  from_elements:
    summary: A tensor of its operands, in row-major order.
    operands: {elements: variadic<element_type(result)>}
    results: {result: StaticTensor}
    traits: [pure]
    requires:
      len(elements) == result.length: expected {result.length} elements for '{result}', but got {len(elements)}
    result_hint: "%from_elements"
    format: "$elements attr-dict `:` type($result)"
  generate:
    family: computed
    summary: A tensor whose body gives each element from its indices.
    operands: {dynamicExtents: variadic<index>}
    requires:
      len(dynamicExtents) == dynamic_count(result):
        expected {dynamic_count(result)} sizes for '{result}', but got {len(dynamicExtents)}
    result_hint: "%generated"
    format: "$dynamicExtents $body attr-dict `:` type($result)"
  pad:
    family: computed
    summary: Adds elements before and after each dimension. The body gives each from its indices.
    description: With `nofold`, the op stays even where it adds nothing.
    operands: {source: RankedTensor, low: variadic<index>, high: variadic<index>}
    attributes: {static_low: "IndexList(low, unchecked)", static_high: "IndexList(high, unchecked)", nofold: UnitAttr}
    infer: {result: "= padded_tensor(source, static_low, static_high)"}
    requires:
      refines(result.shape, padded_tensor(source, static_low, static_high).shape):
        expected the shape of '{padded_tensor(source, static_low, static_high)}', but got '{result}'
    result_hint: "%padded"
    format: >-
      $source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
      `high` `` custom<DynamicIndexList>($high, $static_high) $body attr-dict `:` type($source) `to` type($result)
  yield:
    summary: Ends a body with the element that it gives.
    operands: {value: Any}
    traits: [terminator, "parent<generate, pad>"]
    effects: [none]
    format: "$value attr-dict `:` type($value)"

  extract:
    family: indexed
    summary: The element at some indices.
    operands: {tensor: RankedTensor, indices: variadic<index>}
    results: {result: element_type(tensor)}
    requires:
      len(indices) == tensor.rank: expected {tensor.rank} indices for '{tensor}', but got {len(indices)}
    result_hint: "%extracted"
    format: "$tensor `[` $indices `]` attr-dict `:` type($tensor)"
  insert:
    family: indexed
    summary: A copy with another element at some indices.
    operands: {scalar: element_type(dest), dest: RankedTensor, indices: variadic<index>}
    results: {result: dest}
    requires:
      len(indices) == dest.rank: expected {dest.rank} indices for '{dest}', but got {len(indices)}
    result_hint: "%inserted"
    format: "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"
  dim: {family: [of_any_source, dimension_size]}
  rank:
    summary: The number of dimensions.
    operands: {tensor: AnyTensor}
    results: {result: index}
    traits: [pure]
    result_hint: "%rank"
    format: "$tensor attr-dict `:` type($tensor)"
