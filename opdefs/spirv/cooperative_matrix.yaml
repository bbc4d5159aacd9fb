summary: Matrices that are spread over the invocations of a scope.
hooks: [spvdialect.hooks.spirv.cooperative_matrix]

# What specialization decides cannot be checked, and is let through.
functions:
  may_be_used_as(CooperativeMatrixType matrix, CooperativeMatrixUse use):
    matrix.use == use or not is_enum_case(matrix.use)
  may_share_scope(CooperativeMatrixType a, CooperativeMatrixType b):
    a.scope == b.scope or not (is_enum_case(a.scope) and is_enum_case(b.scope))

attribute_kinds:
  CoopMatrixType:
    is: TypeAttr
    where: {value: AnyCoopMatrix}
    summary: type attribute of any SPIR-V cooperative matrix type
    wrap: type_attr
    unwrap: held_type

families:
  matrix_access:
    attributes:
      matrix_layout: CooperativeMatrixLayout
      memory_operand: "optional<MemoryAccess(alignment, operand_arguments)>"
      alignment: optional<Alignment>
    requires:
      MakePointerAvailable in memory_operand implies NonPrivatePointer in memory_operand:
        MakePointerAvailable needs NonPrivatePointer
      MakePointerVisible in memory_operand implies NonPrivatePointer in memory_operand:
        MakePointerVisible needs NonPrivatePointer
    encoding: matrix_access
  matrix_length:
    attributes: {cooperative_matrix_type: CoopMatrixType}
    results: {result: Int32}
    requires: {result is Unsigned: the result cannot be signed}
    infer: {result: i32}
    layout: [cooperative_matrix_type]
    traits: [pure]
    format: "attr-dict `:` $cooperative_matrix_type"
  matrix_cast:
    operands: {matrix: AnyCoopMatrix}
    results: {result: AnyCoopMatrix}
    effects: [convergent]
    format: "$matrix attr-dict `:` type($matrix) `to` type($result)"

ops:
  KHR.CooperativeMatrixLoad:
    family: matrix_access
    summary: Reads a matrix whose rows or columns lie `stride` elements apart.
    operands: {pointer: Pointer, stride: Int, operand_arguments: variadic<Any>}
    results: {result: AnyCoopMatrix}
    requires:
      pointer is PointerTo(Like(StoredScalar)): Pointer must point to a scalar or vector type
      MakePointerAvailable not in memory_operand: not compatible with memory operand 'MakePointerAvailable'
    effects: {reads: pointer, convergent: [], volatile: "is_volatile_access(pointer, memory_operand)"}
    format: >-
      $pointer `,` $stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)?
      (`(` $operand_arguments^ `)`)? attr-dict `:` type(operands) `->` type($result)
  KHR.CooperativeMatrixStore:
    family: matrix_access
    summary: Writes a matrix with its rows or columns `stride` elements apart.
    operands: {pointer: Pointer, object: AnyCoopMatrix, stride: Int, operand_arguments: variadic<Any>}
    requires:
      pointer is PointerTo(Like(StoredScalar)): Pointer must point to a scalar or vector type
      MakePointerVisible not in memory_operand: not compatible with memory operand 'MakePointerVisible'
    effects: {writes: pointer, convergent: [], volatile: "is_volatile_access(pointer, memory_operand)"}
    format: >-
      $pointer `,` $object `,` $stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)?
      (`(` $operand_arguments^ `)`)? attr-dict `:` type(operands)
  KHR.CooperativeMatrixMulAdd:
    summary: "`a * b + c`."
    operands: {a: AnyCoopMatrix, b: AnyCoopMatrix, c: AnyCoopMatrix}
    attributes: {matrix_operands: optional<CooperativeMatrixOperands>}
    results: {result: AnyCoopMatrix}
    infer: {result: c}
    requires:
      all(each is CooperativeMatrixType for each in [a, b, c, result]): takes and gives only !spirv.coopmatrix values
      may_be_used_as(a, MatrixA): "operand #0 must be of use 'MatrixA'"
      may_be_used_as(b, MatrixB): "operand #1 must be of use 'MatrixB'"
      may_be_used_as(c, MatrixAcc): "operand #2 must be of use 'MatrixAcc'"
      all(all(may_share_scope(x, y) for y in [b, c, result]) for x in [a, b, c]): matrix scope mismatch
      row_count(a) == row_count(c): matrix size mismatch on dimension 'M'
      row_count(a) == row_count(result): matrix size mismatch on dimension 'M'
      column_count(b) == column_count(c): matrix size mismatch on dimension 'N'
      column_count(b) == column_count(result): matrix size mismatch on dimension 'N'
      column_count(a) == row_count(b): matrix size mismatch on dimension 'K'
    effects: [convergent]
    format: "operands (`,` $matrix_operands^)? attr-dict `:` type($a) `,` type($b) `->` type($c)"
  KHR.CooperativeMatrixLength:
    family: matrix_length
    summary: How many of a matrix type's components each invocation holds.

  NV.CooperativeMatrixLength: {family: matrix_length, summary: The older form of `KHR.CooperativeMatrixLength`.}
  NV.CooperativeMatrixMulAdd:
    summary: The older form of `KHR.CooperativeMatrixMulAdd`.
    operands: {a: AnyCoopMatrix, b: AnyCoopMatrix, c: AnyCoopMatrix}
    results: {result: AnyCoopMatrix}
    infer: {result: c}
    effects: [convergent]
  NV.CooperativeMatrixLoad:
    family: memory_access
    summary: The older form of `KHR.CooperativeMatrixLoad`.
    operands: {pointer: Pointer, stride: Int, column_major: Bool, operand_arguments: variadic<Any>}
    results: {result: AnyCoopMatrix}
    effects: {reads: pointer, convergent: [], volatile: "is_volatile_access(pointer, memory_access)"}
  NV.CooperativeMatrixStore:
    family: memory_access
    summary: The older form of `KHR.CooperativeMatrixStore`.
    operands:
      {pointer: Pointer, object: AnyCoopMatrix, stride: Int, column_major: Bool, operand_arguments: variadic<Any>}
    effects: {writes: pointer, convergent: [], volatile: "is_volatile_access(pointer, memory_access)"}
  NV.CooperativeMatrixConvert: {family: matrix_cast, summary: An accumulator as a factor of a product.}
  NV.CooperativeMatrixTranspose: {family: matrix_cast, summary: "An accumulator, transposed, as a right factor."}
  NV.CooperativeMatrixReduce:
    summary: Combines the components of rows, columns or squares with a function.
    operands: {matrix: AnyCoopMatrix}
    attributes: {reduce: CooperativeMatrixReduce, combine_func: symbol<function>}
    results: {result: AnyCoopMatrix}
    layout: [matrix, reduce, combine_func]
  NV.CooperativeMatrixPerElementOp:
    summary: Applies a function to each component, with its row and column.
    operands: {matrix: AnyCoopMatrix, arguments: variadic<Any>}
    attributes: {func: symbol<function>}
    results: {result: AnyCoopMatrix}
    layout: [matrix, func, arguments]

  NV.CooperativeVectorLoad:
    effects: {reads: pointer, volatile: "is_volatile_access(pointer, memory_access)"}
  NV.CooperativeVectorStore:
    effects: {writes: pointer, volatile: "is_volatile_access(pointer, memory_access)"}
  NV.CooperativeVectorMatrixMul: {effects: {reads: matrix, volatile: is_declared_volatile(matrix)}}
  NV.CooperativeVectorMatrixMulAdd:
    effects: {reads: [matrix, bias], volatile: is_declared_volatile(matrix) or is_declared_volatile(bias)}
  NV.CooperativeVectorOuterProductAccumulate: {effects: {reads: pointer, writes: pointer, volatile: true}}
  NV.CooperativeVectorReduceSumAccumulate: {effects: {reads: pointer, writes: pointer, volatile: true}}
