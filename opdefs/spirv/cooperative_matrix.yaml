summary: Matrices that are spread over the invocations of a scope.
hooks: [spvdialect.hooks.spirv.cooperative_matrix]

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
    encoding: matrix_access
  matrix_length:
    attributes: {cooperative_matrix_type: CoopMatrixType}
    results: {result: Int32}
    infer: {result: i32}
    layout: [cooperative_matrix_type]
    traits: [pure]
    format: "attr-dict `:` $cooperative_matrix_type"
  matrix_cast:
    operands: {matrix: AnyCoopMatrix}
    results: {result: AnyCoopMatrix}
    format: "$matrix attr-dict `:` type($matrix) `to` type($result)"

ops:
  KHR.CooperativeMatrixLoad:
    family: matrix_access
    summary: Reads a matrix whose rows or columns lie `stride` elements apart.
    operands: {pointer: Pointer, stride: Int, operand_arguments: variadic<Any>}
    results: {result: AnyCoopMatrix}
    format: >-
      $pointer `,` $stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)?
      (`(` $operand_arguments^ `)`)? attr-dict `:` type(operands) `->` type($result)
  KHR.CooperativeMatrixStore:
    family: matrix_access
    summary: Writes a matrix with its rows or columns `stride` elements apart.
    operands: {pointer: Pointer, object: AnyCoopMatrix, stride: Int, operand_arguments: variadic<Any>}
    format: >-
      $pointer `,` $object `,` $stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)?
      (`(` $operand_arguments^ `)`)? attr-dict `:` type(operands)
  KHR.CooperativeMatrixMulAdd:
    summary: "`a * b + c`."
    operands: {a: AnyCoopMatrix, b: AnyCoopMatrix, c: AnyCoopMatrix}
    attributes: {matrix_operands: optional<CooperativeMatrixOperands>}
    results: {result: AnyCoopMatrix}
    infer: {result: c}
    verify: [verify_multiply_add]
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
  NV.CooperativeMatrixLoad:
    family: memory_access
    summary: The older form of `KHR.CooperativeMatrixLoad`.
    operands: {pointer: Pointer, stride: Int, column_major: Bool, operand_arguments: variadic<Any>}
    results: {result: AnyCoopMatrix}
  NV.CooperativeMatrixStore:
    family: memory_access
    summary: The older form of `KHR.CooperativeMatrixStore`.
    operands:
      {pointer: Pointer, object: AnyCoopMatrix, stride: Int, column_major: Bool, operand_arguments: variadic<Any>}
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
