summary: Products and reductions.
hooks: [spvdialect.hooks.vector.contractions]

enums:
  CombiningKind:
    summary: How two elements become one. The `num` forms pass over a NaN; `minimumf` and `maximumf` give it.
    mnemonic: kind
    cases: {add: 0, mul: 1, minui: 2, minsi: 3, minnumf: 4, maxui: 5, maxsi: 6, maxnumf: 7,
            and: 8, or: 9, xor: 10, minimumf: 11, maximumf: 12}
  IteratorType:
    summary: Whether a dimension of a contraction stays in the result.
    mnemonic: iterator_type
    cases: {parallel: 0, reduction: 1}

attribute_kinds:
  IndexingMaps:
    is: ArrayAttr
    where: {elements: each<AffineMap>}
    summary: array of affine maps
    wrap: array_attr
    unwrap: affine_maps
  IteratorTypes:
    is: ArrayAttr
    where: {elements: each<IteratorType>}
    summary: array of iterator types
    wrap: array_attr
    unwrap: iterators

functions:
  combines(CombiningKind kind, type element): >-
    element is AnyInteger | index | AnyFloat
    and (kind in [add, mul] or (element is AnyFloat) == (kind in [minnumf, maxnumf, minimumf, maximumf]))
  is_shared(int dim, list<AffineMap> maps): dim in maps[0].positions and dim in maps[1].positions
  is_contracted(int dim, list<AffineMap> maps, list<IteratorType> kinds): kinds[dim] == reduction and is_shared(dim, maps)
  follows(type vector, AffineMap map, BaseVectorType space):
    is: vector is BaseVectorType and vector.shape == [space.shape[dim] for dim in map.positions]
    summary: Whether a vector has the sizes that a map picks.

ops:
  fma:
    class: FMAOp
    summary: "`lhs * rhs + acc`, rounded once."
    vars: {T: any_vector_of<AnyFloat>}
    operands: {lhs: T, rhs: T, acc: T}
    results: {result: T}
    computes: fma(lhs, rhs, acc)
    format: "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"
  reduction:
    summary: Combines all elements of a row, and `acc`, into one.
    attributes: {kind: CombiningKind, fastmath: arith.FastMathFlags = none}
    operands: {vector: Vector, acc: optional<dest>}
    results: {dest: element_type(vector)}
    traits: [pure, maskable]
    requires:
      vector.rank <= 1: takes one dimension at most, but got '{vector}'
      combines(kind, dest): cannot combine '{dest}' by '{kind}'
      is_masked_by(self, with_bools(vector)): needs the 'vector.mask' around it to have a '{with_bools(vector)}'
    format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)"
  multi_reduction:
    class: MultiDimReductionOp
    summary: Combines the elements along some dimensions, and `acc`.
    attributes: {kind: CombiningKind, reduction_dims: DenseI64Array}
    operands: {source: Lanes, acc: dest}
    results: {dest: "Any = reduced(source, reduction_dims)"}
    traits: [pure, maskable]
    requires:
      is_masked_by(self, with_bools(source)): needs the 'vector.mask' around it to have a '{with_bools(source)}'
    format: "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)"
  scan:
    summary: The running totals along a dimension, and the last of them. An `inclusive` total has its own element.
    attributes: {kind: CombiningKind, reduction_dim: I64, inclusive: Boolean}
    operands: {source: Lanes, initial_value: Vector}
    results: {dest: source, accumulated_value: initial_value}
    traits: [pure]
    result_hint: "%dest, %accumulated_value"
    requires:
      0 <= reduction_dim < source.rank: cannot scan dimension {reduction_dim} of '{source}'
      initial_value.shape == source.shape[:reduction_dim] + source.shape[reduction_dim + 1:]:
        needs an initial value like '{source}' without dimension {reduction_dim}, but got '{initial_value}'
      combines(kind, source.element): cannot combine '{source.element}' by '{kind}'
    format: "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"
  outerproduct:
    class: OuterProductOp
    summary: The product of each element of a row with each of another, or with a scalar, combined with `acc`.
    operands: {lhs: Row, rhs: Any, acc: optional<result>}
    attributes: {kind: CombiningKind = add}
    results: {result: Lanes}
    traits: [pure, maskable]
    infer: {result: "outer_product(lhs, rhs)"}
    requires:
      lhs.element == element_type(rhs): needs one element type in '{lhs}' and '{rhs}'
      rhs is BaseVectorType implies rhs.rank == 1: needs a scalar or a 1-D vector on the right, but got '{rhs}'
      result.element == lhs.element and result.shape == outer_product(lhs, rhs).shape:
        expected result type '{outer_product(lhs, rhs)}', but got '{result}'
      rhs is VectorType implies not lhs.is_scalable: cannot have a scalable vector on the left alone
      combines(kind, result.element): cannot combine '{result.element}' by '{kind}'
      is_masked_by(self, with_bools(result)): needs the 'vector.mask' around it to have a '{with_bools(result)}'
    format: "$lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs)"
  contract:
    class: ContractionOp
    summary: Combines products with `acc`, as a product of matrices does.
    description: >-
      It has a loop for each of the `iterator_types`. The `indexing_maps` say which loops index
      `lhs`, `rhs` and `acc`.
    operands: {lhs: Lanes, rhs: Lanes, acc: Any}
    attributes: {indexing_maps: IndexingMaps, iterator_types: IteratorTypes, kind: CombiningKind = add}
    results: {result: Any}
    traits: [pure, maskable]
    infer: {result: acc}
    requires:
      lhs.element == rhs.element: needs one element type in '{lhs}' and '{rhs}'
      lhs.element is AnyInteger implies lhs.element is SignlessInteger: takes only signless integers
      acc == result or acc is AnyTensor | RankedOrUnrankedMemRef and element_type(acc) == result:
        needs an accumulator of the result's type '{result}', but got '{acc}'
      len(indexing_maps) == 3: needs 3 indexing maps, but has {len(indexing_maps)}
      all(map.dims == len(iterator_types) and map.is_projected_permutation for map in indexing_maps):
        needs maps that each pick among {len(iterator_types)} dims, and none twice
      all(len(indexing_maps[n].results) == rank_of([lhs, rhs, acc][n]) for n in range(3)):
        needs maps with a result for each dimension of '{lhs}', '{rhs}' and '{acc}'
      any(is_contracted(dim, indexing_maps, iterator_types) for dim in range(len(iterator_types))):
        needs a reduction along a dimension of both vectors
      follows(lhs, indexing_maps[0], iteration_space(lhs, rhs, indexing_maps)):
        needs the same sizes where '{lhs}' and '{rhs}' share a dimension
      ? >-
        result is not BaseVectorType
        if all(is_contracted(dim, indexing_maps, iterator_types) for dim in range(len(iterator_types)))
        else follows(result, indexing_maps[2], iteration_space(lhs, rhs, indexing_maps))
      : has maps that do not give '{result}' from '{lhs}' and '{rhs}'
      combines(kind, lane_type(result)): cannot combine '{lane_type(result)}' by '{kind}'
      is_masked_by(self, iteration_space(lhs, rhs, indexing_maps)):
        needs the 'vector.mask' around it to have a '{iteration_space(lhs, rhs, indexing_maps)}'
    syntax: contraction
    example: |
      func.func @dot(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) -> f32 {
        %0 = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<4xf32>, vector<4xf32> into f32
        return %0 : f32
      }
