summary: Taking tensors apart and putting them together.

constraints:
  Coordinates: ranked_tensor_of<IndexOrSignless>

functions:
  is_slice(TensorType part, TensorType whole, list<int> sizes):
    is: part.element == whole.element and present(dropped_dimensions(sliced_shape(sizes), part.shape))
    summary: Whether a tensor has these sizes, but for some that are 1.
  is_gathered(TensorType part, TensorType whole, TensorType indices, list<int> dimensions): >-
    part == gathered_tensor(whole, indices, dimensions, false) or part == gathered_tensor(whole, indices, dimensions, true)

families:
  of_ranked_source: {operands: {source: RankedTensor}}
  into_dest: {operands: {source: RankedTensor, dest: RankedTensor}}
  inserts_slice:
    family: [into_dest, window]
    requires:
      len(static_offsets) == len(static_sizes) == len(static_strides) == dest.rank:
        expected {dest.rank} offsets, sizes and strides for '{dest}'
      is_slice(source, dest, static_sizes):
        expected to insert '{sliced_tensor(dest, static_sizes)}', or that without some dimensions of size 1, but got '{source}'
      is_inside(dest, static_offsets, static_sizes, static_strides): runs out of the bounds of '{dest}'
    format: >-
      $source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `into` type($dest)

ops:
  extract_slice:
    family: [of_ranked_source, window, indexed]
    summary: The elements in a window, with an offset, a size and a stride in each dimension. It may drop sizes of 1.
    results: {result: RankedTensor}
    infer: {result: "= sliced_tensor(source, static_sizes)"}
    requires:
      len(static_offsets) == len(static_sizes) == len(static_strides) == source.rank:
        expected {source.rank} offsets, sizes and strides for '{source}'
      is_slice(result, source, static_sizes):
        expected result type '{sliced_tensor(source, static_sizes)}', or that without some dimensions of size 1, but got '{result}'
      is_inside(source, static_offsets, static_sizes, static_strides): runs out of the bounds of '{source}'
    result_hint: "%extracted_slice"
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)
  insert_slice:
    family: [inserts_slice, indexed]
    summary: A copy of `dest` with other elements in a window.
    results: {result: dest}
    result_hint: "%inserted_slice"
  parallel_insert_slice:
    family: inserts_slice
    summary: Gives one thread's window of a result of the parallel loop around it.
    traits: [combines_in_parallel, parent<scf.forall.in_parallel>]
  concat:
    summary: Joins tensors along a dimension.
    operands: {inputs: variadic<RankedTensor>}
    attributes: {dim: I64}
    results: {result: RankedTensor}
    family: indexed
    infer: {result: "= concatenated_tensor(inputs, dim)"}
    requires:
      compatible_shapes(result, concatenated_tensor(inputs, dim)) and result.element == inputs[0].element:
        expected result type '{concatenated_tensor(inputs, dim)}', but got '{result}'
    result_hint: "%concat"
    format: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
  gather:
    family: [of_ranked_source, indexed]
    summary: The slices at many places. Each row of `indices` has a coordinate for each of the `gather_dims`.
    operands: {indices: Coordinates}
    attributes: {gather_dims: DenseI64Array, unique: UnitAttr}
    results: {result: RankedTensor}
    infer: {result: "= gathered_tensor(source, indices, gather_dims, false)"}
    requires:
      is_gathered(result, source, indices, gather_dims): >-
        expected result type '{gathered_tensor(source, indices, gather_dims, false)}',
        or that without the gathered dimensions, but got '{result}'
    result_hint: "%gather"
    format: >-
      $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
      attr-dict `:` functional-type(operands, results)
  scatter:
    family: [into_dest, indexed]
    summary: A copy of `dest` with other slices at many places, which all differ.
    operands: {indices: Coordinates}
    attributes: {scatter_dims: DenseI64Array, unique: UnitAttr}
    results: {result: RankedTensor}
    requires:
      is_gathered(source, dest, indices, scatter_dims): >-
        expected to scatter '{gathered_tensor(dest, indices, scatter_dims, false)}',
        or that without the scattered dimensions, but got '{source}'
      unique: requires the attribute 'unique'
    result_hint: "%scatter"
    format: >-
      $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
      attr-dict `:` functional-type(operands, results)
