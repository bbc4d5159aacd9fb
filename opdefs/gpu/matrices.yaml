summary: Matrices whose elements are spread over a subgroup.

enums:
  MMAElementwiseOp:
    summary: What is done to each element of a matrix.
    mnemonic: mma_element_wise
    mnemonic_inside: true
    cases:
      {addf: 0, mulf: 1, subf: 2, maxf: 3, minf: 4, divf: 5, addi: 6, muli: 7, subi: 8, divs: 9, divu: 10,
       negatef: 11, negates: 12, extf: 13}

constraints:
  matrix_of<E>: {is: MMAMatrixType, where: {element: E}, summary: "matrix of {E} values"}
  Byte: {is: IntegerType, where: {width: 8, signed: true | false}, summary: 8-bit signed or unsigned integer}
  Factor: matrix_of<Byte | f16 | f32 | f64>
  Stored: i8 | i32 | f16 | f32 | f64
  StoredRow: {is: any_vector_of<Stored>, where: {rank: 1}, summary: 1-D vector of such values}

functions:
  matrix_element(type matrix): matrix.element if matrix is MMAMatrixType else matrix

families:
  matrix_access:
    operands: {memref: memref_of<Stored | StoredRow>, indices: variadic<index>}
    attributes: {leadDimension: Index, transpose: UnitAttr}
    requires:
      memref.is_strided and (memref.rank == 0 or memref.strides[memref.rank - 1] == 1): needs a stride of 1 in the last dimension of '{memref}'
  stored_matrix:
    operands: {matrix: matrix_of<Byte | i32 | f16 | f32 | f64>}

ops:
  subgroup_mma_load_matrix:
    family: matrix_access
    summary: Reads a matrix whose rows, or with `transpose` columns, lie `leadDimension` elements apart.
    results: {result: MMAMatrixType}
    effects: {reads: memref, convergent: []}
    format: "$memref `[` $indices `]` attr-dict `:` type($memref) `->` qualified(type($result))"
  subgroup_mma_store_matrix:
    family: [stored_matrix, matrix_access]
    summary: Writes a matrix, as `gpu.subgroup_mma_load_matrix` would read it.
    requires: {matrix.role == "COp": "can store only a 'COp' matrix, but got '{matrix}'"}
    effects: {writes: memref, convergent: []}
    format: "$matrix `,` $memref `[` $indices `]` attr-dict `:` qualified(type($matrix)) `,` type($memref)"
  subgroup_mma_compute:
    summary: The product of `a` and `b`, plus `c`.
    vars: {T: matrix_of<i32 | f16 | f32 | f64>}
    operands: {a: Factor, b: Factor, c: T}
    attributes: {a_transpose: UnitAttr, b_transpose: UnitAttr}
    results: {result: T}
    requires:
      a.role == "AOp" and b.role == "BOp" and c.role == "COp": operands must be in the order AOp, BOp, COp
      a.shape[1] == b.shape[0] and c.shape == [a.shape[0], b.shape[1]]: cannot add the product of '{a}' and '{b}' to '{c}'
    effects: [convergent]
    format: "$a `,` $b `,` $c attr-dict `:` qualified(type($a)) `,` qualified(type($b)) `->` qualified(type($result))"
  subgroup_mma_constant_matrix:
    summary: A matrix with one value in each element.
    operands: {value: (Byte | i32 | f16 | f32) & matrix_element(result)}
    results: {result: MMAMatrixType}
    traits: [pure]
    format: "$value attr-dict `:` qualified(type($result))"
  subgroup_mma_elementwise:
    summary: Works on matrices element by element.
    operands: {inputs: variadic<MMAMatrixType>}
    attributes: {opType: MMAElementwiseOp}
    results: {result: MMAMatrixType}
    traits: [pure]
    effects: {speculatable: "opType not in [divs, divu]"}
    format: "keyword($opType) $inputs attr-dict `:` functional-type($inputs, $result)"
  subgroup_mma_extract_thread_local:
    summary: One of the elements that this invocation holds.
    operands: {matrix: MMAMatrixType, indices: variadic<index>}
    results: {result: Number & matrix_element(matrix)}
    effects: [none]
    format: "$matrix `[` $indices `]` attr-dict `:` qualified(type($matrix)) `->` type($result)"
  subgroup_mma_insert_thread_local:
    summary: The matrix with another value for one of the elements that this invocation holds.
    operands: {value: Number & matrix_element(matrix), matrix: MMAMatrixType, indices: variadic<index>}
    results: {result: MMAMatrixType}
    effects: [none]
    format: >-
      $value `,` $matrix `[` $indices `]` attr-dict
      `:` type($value) `,` qualified(type($matrix)) `->` qualified(type($result))
