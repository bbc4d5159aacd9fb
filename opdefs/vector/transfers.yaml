summary: Between vectors and any dimensions of a memref or tensor, also past its ends.
hooks: [spvdialect.hooks.vector.transfers]

attribute_kinds:
  Booleans:
    is: ArrayAttr
    where: {elements: each<Boolean>}
    summary: array of bool attributes
    wrap: bool_array
    unwrap: booleans

families:
  transfer:
    description: >-
      The `permutation_map` gives, for each dimension of the vector, the one of `base` that it runs along.
      Where `in_bounds` is false, that may end first.
    attributes: {permutation_map: AffineMap, in_bounds: Booleans}
    traits: [maskable]
    requires:
      len(indices) == base.rank: expected {base.rank} indices for '{base}', but got {len(indices)}
      not present(attribute("masked")): takes 'in_bounds' rather than 'masked'
      row_width(vector) % row_width(base.element) == 0: needs rows of whole '{base.element}' elements, but got '{vector}'
      len(permutation_map.results) == vector.rank - rank_of(base.element):
        needs a map with a result for each dimension that '{vector}' has more than '{base.element}'
      permutation_map.dims == base.rank and permutation_map.symbols == 0: needs a map of {base.rank} dims and no symbols
      len(in_bounds) == len(permutation_map.results):
        expected {len(permutation_map.results)} flags in 'in_bounds', but got {len(in_bounds)}
      picks_dims_or_zeros(permutation_map): needs a map whose results are each 0 or another dim
      present(mask) implies base.element is not BaseVectorType: cannot have a mask where the elements are vectors
      mask == transfer_mask(vector, permutation_map): expected a mask of '{transfer_mask(vector, permutation_map)}', but got '{mask}'
      is_masked_by(self, transfer_mask(vector, permutation_map)):
        needs the 'vector.mask' around it to have a '{transfer_mask(vector, permutation_map)}'

ops:
  transfer_read:
    family: transfer
    summary: Reads a block. What is masked or out of bounds is `padding`, and a 0 in the map repeats an element.
    operands: {base: Buffer, indices: variadic<index>, padding: element_type(base), mask: optional<Mask>}
    results: {vector: Vector}
    requires:
      padding is not ComplexType | RankedOrUnrankedMemRef: cannot read a vector of '{padding}'
    effects: {reads: base}
    syntax: transfer_read
    example: |
      func.func @column(%m: memref<?x?xf32>, %i: index, %zero: f32) -> vector<4xf32> {
        %0 = vector.transfer_read %m[%i, %i], %zero {permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<?x?xf32>, vector<4xf32>
        return %0 : vector<4xf32>
      }
  transfer_write:
    family: transfer
    summary: Writes a block, but for what is masked or out of bounds. Of a tensor, it gives a copy.
    operands: {vector: Vector, base: Buffer, indices: variadic<index>, mask: optional<Mask>}
    results: {result: optional<base>}
    requires:
      len(permutation_map.constants) == 0: cannot write several lanes to one element
      present(result) == (base is TensorType): has a result just if it writes into a tensor
    effects: {writes: base}
    syntax: transfer_write
