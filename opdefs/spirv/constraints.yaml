# The SPIR-V specification decides what these admit, which is at times more than MLIR does.
hooks: [spvdialect.types.spirv_facts]

constraints:
  Bool: {is: i1, summary: bool}
  Int: {is: IntegerType, hook: is_not_bool, summary: 8/16/32/64-bit integer}
  Float: {is: f16 | f32 | f64, summary: 16/32/64-bit float}
  # Most ops cannot compute with bfloat16 and the 8-bit floats, but only move or convert them.
  StoredFloat: {is: FloatType, hook: is_spirv_type, summary: 16/32/64-bit float or BFloat16 or Float8}
  Int16: {is: IntegerType, where: {width: 16}, summary: Int16}
  Int32: {is: IntegerType, where: {width: 32}, summary: Int32}
  Unsigned: {is: Int, where: {signed: null | false}, summary: 8/16/32/64-bit signless/unsigned integer}
  Unsigned32: {is: i32 | ui32, summary: 32-bit signless/unsigned integer}
  Int64: {is: IntegerType, where: {width: 64}, summary: Int64}
  Float32: {is: f32, summary: Float32}
  Float16or32: {is: f16 | f32, summary: 16/32-bit float}
  Numerical: Int | Float
  StoredNumber: Int | StoredFloat
  Scalar: Numerical | Bool
  StoredScalar: StoredNumber | Bool
  # Other lengths pass too; the serializer asks for the capability that allows them.
  Vector<E>:
    is: VectorType | VectorIdEXTType
    hook: is_vector
    where: {element: E}
    summary: fixed-length vector of {E} values of length 2/3/4/8/16
  PlainVector<E, N>: {is: VectorType, where: {element: E, rank: 1, length: N}}
  SpecializedVector<E>: {is: VectorIdEXTType, where: {element: E}}
  CountedBySymbol<E>: {is: VectorIdEXTType, where: {element: E, count: SymbolRefAttr}}
  Tuple<E, N>:
    is: Counted<E, N> | CountedBySymbol<E>
    summary: vector of {E} values of length {N}
  Like<E>: E | Vector<E>
  CoopMatrix<E>:
    is: CooperativeMatrixType | CooperativeMatrixNVType
    where: {element: E}
    summary: Cooperative Matrix of {E} values
  BoolLike: Like<Bool>
  IntLike: Like<Int>
  FloatLike: Like<Float>
  UnsignedLike: Like<Unsigned>
  NumericalLike: Like<Numerical>
  ScalarLike: Like<Scalar>
  IntArithmetic: IntLike | CoopMatrix<Int>
  UnsignedArithmetic: UnsignedLike | CoopMatrix<Unsigned>
  FloatArithmetic: FloatLike | CoopMatrix<Float>
  AnyVector: Vector<StoredScalar | Pointer>
  FloatVector: Vector<Float>
  Matrix: {is: MatrixType, summary: any SPIR-V matrix type}
  FloatMatrix: {is: Matrix, where: {element: Float}, summary: matrix of 16/32/64-bit float values}
  Pointer: {is: PointerType, summary: any SPIR-V pointer type}
  PointerTo<E>: {is: PointerType, where: {pointee: E | UntypedType}, summary: "pointer to {E}"}
  Composite: {is: Type, hook: is_composite, summary: a SPIR-V composite type}
  Object: {is: Type, hook: is_spirv_type, summary: a SPIR-V type}

# Literals that are never negative. As in MLIR, an `i32` holds their bits.
attribute_kinds:
  U32:
    is: IntegerAttr
    where: {type: i32}
    summary: 32-bit signless integer attribute
    implied_type: i32
    wrap: unsigned_attr
    unwrap: unsigned
  U32Array:
    is: ArrayAttr
    where: {elements: each<I32>}
    summary: 32-bit integer array attribute
    wrap: unsigned_array
    unwrap: unsigned_integers

functions:
  is_not_bool(type t): t != i1
  as_long_as(type t, type other): same_length(t, other)

relations:
  any_sign: {must: "have the same type as {0}, signedness aside", default: same}
  any_form: {must: "have the same components as {0}", default: same}
  same_length: have the same number of components as {0}
  as_long_as: {must: "have the same number of components as {0}", default: same}
  stored_in: {must: "be what {0} points to", default: pointee}

traits:
  declaration: In a binary it stands among the module's types and constants, wherever it is used.
  in_function:
    summary: Stands inside a function.
    verify: verify_in_function
  module_level:
    summary: Stands directly inside a module.
    verify: verify_module_level
