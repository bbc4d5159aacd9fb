summary: The same elements in another order or shape.

functions:
  scalable_count(BaseVectorType vector): sum(int(flag) for flag in vector.scalable)
  leading_size(BaseVectorType vector): vector.shape[0] if vector.rank > 0 else 1

ops:
  shuffle:
    summary: Picks along the first dimension of two vectors, which count as one. -1 picks poison.
    operands: {v1: AnyVector, v2: AnyVector}
    attributes: {mask: DenseI64Array}
    results: {vector: "AnyVector = shuffled(v1, mask)"}
    traits: [pure]
    requires:
      v1.rank == v2.rank and shuffled(v2, mask) == vector: needs '{v1}' and '{v2}' to differ in their first size at most
      all(-1 <= each < leading_size(v1) + leading_size(v2) for each in mask):
        has an index that is not from -1 to {leading_size(v1) + leading_size(v2) - 1}
    format: "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)"
  interleave:
    summary: Takes elements from two vectors in turn, along the last dimension.
    operands: {lhs: Vector, rhs: lhs}
    results: {result: interleaved(lhs)}
    traits: [pure]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"
  deinterleave:
    summary: The elements at the even and at the odd places of the last dimension.
    operands: {source: Lanes}
    results: {res1: deinterleaved(source), res2: res1}
    traits: [pure]
    result_hint: "%res1, %res2"
    format: "$source attr-dict `:` type($source) `->` type($res1)"
  transpose:
    summary: Reorders the dimensions. Dimension n of the result is `permutation[n]` of the operand.
    operands: {vector: Vector}
    attributes: {permutation: DenseI64Array}
    results: {result: Vector}
    traits: [pure]
    infer: {result: "= transposed(vector, permutation)"}
    requires:
      result.element == vector.element and result.shape == transposed(vector, permutation).shape:
        expected result type '{transposed(vector, permutation)}', but got '{result}'
    format: "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"
  shape_cast:
    family: keeps_element
    summary: The same elements, in row-major order, in another shape.
    requires:
      source.length == result.length: cannot make the {result.length} elements of '{result}' from the {source.length} of '{source}'
      scalable_count(source) == scalable_count(result): needs as many scalable sizes in '{source}' as in '{result}'
  bitcast:
    class: BitCastOp
    summary: The same bits as other elements. Only the last size can change.
    operands: {source: Vector}
    results: {result: Vector}
    traits: [pure]
    requires:
      source.rank == result.rank and source.shape[:-1] == result.shape[:-1]:
        can change only the last size, but '{source}' becomes '{result}'
      row_width(source) == row_width(result): cannot make {row_width(result)} bits from {row_width(source)}
    format: "$source attr-dict `:` type($source) `to` type($result)"
