summary: Arithmetic on indices.
hooks: [spvdialect.hooks.affine.inputs, spvdialect.hooks.affine.maps]

functions:
  has_dims(op user, list<value> inputs, int dims):
    is: all(is_dim(each, user) for each in inputs[:dims])
    summary: >-
      Whether the first inputs are valid dims: symbols, the counts of affine loops, and what
      `apply`, `linearize_index` and `delinearize_index` make of those.
  has_symbols(op user, list<value> inputs, int dims):
    is: all(is_symbol(each, user) for each in inputs[dims:])
    summary: >-
      Whether the inputs after the dims are valid symbols: indices from the top level of the nearest
      `affine_scope` or from around it, pure functions of symbols, and sizes that are such.

families:
  mapped:
    attributes: {map: AffineMap}
    operands: {mapOperands: variadic<index>}
    results: {result: index}
    traits: [pure]
    requires:
      len(mapOperands) == map.inputs: has {len(mapOperands)} operands for a map of {map.inputs} inputs
    effects: {speculatable: all(each.is_pure for each in map.results)}
  extreme:
    family: mapped
    requires:
      len(map.results) > 0: needs a map with at least one result
    format: custom<LooseMap>($map, $mapOperands) attr-dict
  over_basis:
    traits: [pure]
    requires:
      len(multi_index) - len(static_basis) in [0, 1]: needs an index for each size of its basis, or one more

ops:
  apply:
    family: mapped
    summary: The one result of a map.
    traits: [needs_scope]
    requires:
      len(map.results) == 1: needs a map with one result
      all(is_surely_dim(each, self) implies is_symbol(each, self) for each in mapOperands[map.dims:]):
        cannot take a dim as a symbol
    format: custom<AppliedMap>($map, $mapOperands) attr-dict
    example: |
      func.func @offset(%row: index, %width: index) -> index {
        %0 = affine.apply affine_map<(d0)[s0] -> (d0 * s0 + 1)>(%row)[%width]
        return %0 : index
      }
  min: {family: extreme, summary: The least of a map's results.}
  max: {family: extreme, summary: The greatest of a map's results.}
  delinearize_index:
    family: over_basis
    summary: Splits an index into its digits in a mixed basis, the outermost first.
    operands: {linear_index: index, dynamic_basis: variadic<index>}
    attributes: {static_basis: IndexList(dynamic_basis)}
    results: {multi_index: variadic<index>}
    requires:
      all(size > 0 or size == dynamic_stride for size in static_basis): needs positive sizes in its basis
    effects: {speculatable: len(dynamic_basis) == 0}
    format: >-
      $linear_index `into` custom<DynamicIndexList>($dynamic_basis, $static_basis, "Paren")
      attr-dict `:` type($multi_index)
  linearize_index:
    family: over_basis
    summary: Joins digits in a mixed basis into one index. If `disjoint`, each is below its size.
    operands: {multi_index: variadic<index>, dynamic_basis: variadic<index>}
    attributes: {static_basis: IndexList(dynamic_basis), disjoint: UnitAttr}
    results: {linear_index: index}
    format: >-
      (`disjoint` $disjoint^)? ` ` `[` $multi_index `]`
      `by` custom<DynamicIndexList>($dynamic_basis, $static_basis, "Paren")
      attr-dict `:` type($linear_index)
