summary: Products of vectors and matrices.

families:
  product:
    traits: [pure]
    format: "operands attr-dict `:` type(operands) `->` type($result)"

ops:
  Dot:
    summary: The dot product of two vectors of floats.
    vars: {T: FloatVector}
    operands: {vector1: T, vector2: T}
    results: {result: Float & component_of(T)}
    traits: [pure, commutative]
    format: "operands attr-dict `:` type($vector1) `->` type($result)"
  VectorTimesScalar:
    summary: Scales a vector of floats.
    vars: {T: FloatVector}
    operands: {vector: T, scalar: component_of(T)}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` `(` type(operands) `)` `->` type($result)"
    fold: fmultiply
  MatrixTimesScalar:
    summary: Scales a matrix.
    vars: {T: Matrix | AnyCoopMatrix}
    operands: {matrix: T, scalar: component_of(T)}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($matrix) `,` type($scalar)"
  MatrixTimesVector:
    family: product
    summary: A matrix times a column vector.
    operands: {matrix: Matrix, vector: FloatVector}
    results: {result: "column_product(matrix, vector)"}
    example: |
      func.func @project(%m: !spirv.matrix<4 x vector<3xf32>>, %v: vector<4xf32>) -> vector<3xf32> {
        %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<4 x vector<3xf32>>, vector<4xf32> -> vector<3xf32>
        return %0 : vector<3xf32>
      }
  VectorTimesMatrix:
    family: product
    summary: A row vector times a matrix.
    operands: {vector: FloatVector, matrix: Matrix}
    results: {result: "row_product(vector, matrix)"}
  MatrixTimesMatrix:
    family: product
    summary: The product of two matrices.
    operands: {leftmatrix: Matrix, rightmatrix: Matrix}
    results: {result: "matrix_product(leftmatrix, rightmatrix)"}
  OuterProduct:
    family: product
    summary: A column vector times a row vector.
    operands: {vector1: FloatVector, vector2: FloatVector}
    results: {result: "outer_product(vector1, vector2)"}
  Transpose:
    family: product
    summary: A matrix with its rows as columns.
    operands: {matrix: Matrix}
    results: {result: transposed(matrix)}
