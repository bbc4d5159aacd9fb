summary: Products of vectors and matrices.

relations:
  row_product_of: {must: "have a component for each column of {1}, like those of {0}", default: row_product}

functions:
  row_product_of(type t, type vector, type matrix): any_form(t, row_product(vector, matrix))

families:
  product:
    traits: [pure]
    format: "operands attr-dict `:` type(operands) `->` type($result)"

ops:
  Dot:
    summary: The dot product of two vectors of floats.
    vars: {T: Vector<Float | bf16>}
    operands: {vector1: T, vector2: any_form(T)}
    results: {result: (Float | bf16) & component_of(T)}
    family: approximation
    traits: [commutative]
    computes: inner_product(lanes(vector1), lanes(vector2))
    format: "operands attr-dict `:` type($vector1) `->` type($result)"
  VectorTimesScalar:
    summary: Scales a vector of floats.
    vars: {T: FloatVector}
    operands: {vector: T, scalar: Float & component_of(T)}
    results: {result: T}
    traits: [pure]
    computes: vector * scalar
    format: "operands attr-dict `:` `(` type(operands) `)` `->` type($result)"
  MatrixTimesScalar:
    summary: Scales a matrix.
    vars: {T: FloatMatrix | AnyCoopMatrix}
    operands: {matrix: T, scalar: component_of(T)}
    results: {result: T}
    family: approximation
    format: "operands attr-dict `:` type($matrix) `,` type($scalar)"
  MatrixTimesVector:
    family: [product, approximation]
    summary: A matrix times a column vector.
    operands: {matrix: FloatMatrix, vector: FloatVector}
    results: {result: "column_product(matrix, vector)"}
    example: |
      func.func @project(%m: !spirv.matrix<4 x vector<3xf32>>, %v: vector<4xf32>) -> vector<3xf32> {
        %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<4 x vector<3xf32>>, vector<4xf32> -> vector<3xf32>
        return %0 : vector<3xf32>
      }
  VectorTimesMatrix:
    family: [product, approximation]
    summary: A row vector times a matrix.
    operands: {vector: FloatVector, matrix: FloatMatrix}
    results: {result: "FloatVector & row_product_of(vector, matrix)"}
  MatrixTimesMatrix:
    family: [product, approximation]
    summary: The product of two matrices.
    operands: {leftmatrix: FloatMatrix, rightmatrix: FloatMatrix}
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
