summary: The same elements under another type.

constraints:
  Sizes: {is: TensorType, where: {rank: 1, element: IndexOrSignless}, summary: 1D tensor of signless integer or index values}

functions:
  collapses_to(TensorType expanded, TensorType collapsed, type wanted): >-
    wanted is TensorType and collapsed.rank <= expanded.rank and collapsed.shape == wanted.shape and collapsed.element == wanted.element

families:
  cast:
    traits: [pure]
    requires:
      compatible_shapes(source, dest): the shapes of '{source}' and '{dest}' are cast incompatible
    effects: {speculatable: false}
    format: "$source attr-dict `:` type($source) `to` type($dest)"
  regroups: {operands: {src: RankedTensor}, results: {result: RankedTensor}}

ops:
  cast:
    family: [of_any_source, cast]
    summary: Forgets or asserts a tensor's rank or sizes.
    results: {dest: AnyTensor}
    requires:
      source.element == dest.element: cannot cast '{source}' to another element type, as in '{dest}'
    result_hint: "%cast"
  bitcast:
    family: cast
    summary: Reads the bits of each element as another type of the same width.
    operands: {source: tensor_of<AnyInteger | AnyFloat>}
    results: {dest: tensor_of<AnyInteger | AnyFloat>}
    requires:
      width(source.element) == width(dest.element): the elements of '{source}' and '{dest}' differ in width
  reshape:
    family: [of_any_source, indexed]
    summary: A tensor's elements, in their order, with the sizes that another tensor holds.
    operands: {shape: Sizes}
    results: {result: AnyTensor}
    requires:
      source.element == result.element: cannot reshape '{source}' to another element type, as in '{result}'
      source is StaticTensor and result is StaticTensor implies source.length == result.length:
        "'{source}' and '{result}' differ in their numbers of elements"
      result is TensorType implies shape.shape[0] == result.rank: needs a size for each dimension of '{result}', but got '{shape}'
    result_hint: "%reshape"
    format: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"
  expand_shape:
    family: [regroups, expands]
    summary: Splits each dimension into a group of several.
    requires:
      collapses_to(result, src, collapsed_tensor(result, reassociation)):
        expected to expand '{collapsed_tensor(result, reassociation)}', but got '{src}'
    result_hint: "%expanded"
  collapse_shape:
    family: [regroups, collapses]
    summary: Joins each group of dimensions into one.
    infer: {result: "= collapsed_tensor(src, reassociation)"}
    requires:
      collapses_to(src, result, collapsed_tensor(src, reassociation)):
        expected result type '{collapsed_tensor(src, reassociation)}', but got '{result}'
    result_hint: "%collapsed"
