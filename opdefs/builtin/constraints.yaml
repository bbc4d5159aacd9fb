# Visible in every dialect.
hooks:
  - spvdialect.hooks.builtin.agreement
  - spvdialect.hooks.builtin.directives
  - spvdialect.hooks.builtin.constants
  - spvdialect.hooks.builtin.ops
  - spvdialect.types.parameter_directives
  - spvdialect.hooks.builtin.properties
  - spvdialect.hooks.builtin.queries
  - spvdialect.hooks.builtin.traits
  - spvdialect.types.builtin_facts

constraints:
  Any: {is: Type, summary: any type}
  AnyInteger: {is: IntegerType, summary: integer}
  AnyFloat: {is: FloatType, summary: floating-point}
  AnyVector: {is: VectorType, summary: vector}
  AnyMemRef: {is: MemRefType, summary: memref}
  SignlessInteger: {is: IntegerType, where: {signed: null}, summary: signless integer}
  IndexOrSignless: {is: SignlessInteger | index, summary: signless integer or index}
  vector_of<E>: {is: VectorType, where: {element: E}, summary: "vector of {E} values"}
  memref_of<E>: {is: MemRefType, where: {element: E}, summary: "memref of {E} values"}
  scalar_or_vector<E>: E | vector_of<E>
  # Above, a vector has a fixed size and a memref has a rank.
  AnyScalableVector: {is: ScalableVectorType, summary: scalable vector}
  FixedOrScalableVector: {is: BaseVectorType, summary: vector}
  AnyTensor: {is: BaseTensorType, summary: tensor}
  RankedTensor: {is: TensorType, summary: ranked tensor}
  UnrankedTensor: {is: UnrankedTensorType, summary: unranked tensor}
  StaticTensor: {is: TensorType, where: {is_static: true}, summary: statically shaped tensor}
  UnrankedMemRef: {is: UnrankedMemRefType, summary: unranked memref}
  RankedOrUnrankedMemRef: {is: BaseMemRefType, summary: ranked or unranked memref}
  StaticMemRef: {is: MemRefType, where: {is_static: true}, summary: statically shaped memref}
  StridedMemRef: {is: MemRefType, where: {is_strided: true}, summary: strided memref}
  AnyContainer: {is: ContainerType, summary: "vector, tensor or memref"}
  AnyComplex: {is: ComplexType, summary: complex}
  AnyTuple: {is: TupleType, summary: tuple}
  any_vector_of<E>: {is: BaseVectorType, where: {element: E}, summary: "vector of {E} values"}
  tensor_of<E>: {is: BaseTensorType, where: {element: E}, summary: "tensor of {E} values"}
  ranked_tensor_of<E>: {is: TensorType, where: {element: E}, summary: "ranked tensor of {E} values"}
  any_memref_of<E>: {is: BaseMemRefType, where: {element: E}, summary: "memref of {E} values"}
  complex_of<E>: {is: ComplexType, where: {element: E}, summary: "complex of {E} parts"}
  scalar_vector_or_tensor<E>: E | any_vector_of<E> | tensor_of<E>
  SignedInteger: {is: IntegerType, where: {signed: true}, summary: signed integer}
  UnsignedInteger: {is: IntegerType, where: {signed: false}, summary: unsigned integer}
  integer_of_width<N>: {is: IntegerType, where: {width: N}, summary: "{N}-bit integer"}
  container_of<E>: {is: ContainerType, where: {element: E}, summary: "container of {E} values"}
  shaped_of<E>: {is: ShapedType, where: {element: E}, summary: "ranked container of {E} values"}
  scalable_vector_of<E>: AnyScalableVector & container_of<E>
  unranked_tensor_of<E>: UnrankedTensor & container_of<E>
  unranked_memref_of<E>: UnrankedMemRef & container_of<E>
  of_rank<N>: {is: ShapedType, where: {rank: N}, summary: "of rank {N}"}
  of_length<N>: {is: ShapedType, where: {length: N}, summary: "of {N} elements"}
  StaticShape: {is: ShapedType, where: {is_static: true}, summary: of static shape}
  WithDimensions: {is: ShapedType, hook: has_dimensions, summary: of rank 1 or more}
  DialectType: {hook: is_dialect_type, summary: a dialect's type}

functions:
  case_count(optional<DenseAttr> cases): cases.type.length if present(cases) else 0

relations:
  same_shape: have the same shape as {0}

attribute_kinds:
  I32:
    is: IntegerAttr
    where: {type: i32}
    summary: 32-bit signless integer attribute
    implied_type: i32
    wrap: i32_attr
    unwrap: integer
  I64:
    is: IntegerAttr
    where: {type: i64}
    summary: 64-bit signless integer attribute
    implied_type: i64
    wrap: i64_attr
    unwrap: integer
  F32:
    is: FloatAttr
    where: {type: f32}
    summary: 32-bit float attribute
    implied_type: f32
    wrap: f32_attr
    unwrap: real
  F64:
    is: FloatAttr
    where: {type: f64}
    summary: 64-bit float attribute
    implied_type: f64
    wrap: f64_attr
    unwrap: real
  Boolean:
    {is: IntegerAttr, where: {type: i1}, summary: bool attribute, wrap: bool_attr, unwrap: boolean}
  String: {is: StringAttr, summary: string attribute, wrap: string_attr, unwrap: string}
  Symbol:
    is: SymbolRefAttr
    hook: is_flat
    summary: flat symbol reference attribute
    wrap: symbol_attr
    unwrap: symbol
  AType: {is: TypeAttr, summary: type attribute, wrap: type_attr, unwrap: held_type}
  AFunctionType:
    is: TypeAttr
    where: {value: FunctionType}
    summary: type attribute of function type
    wrap: function_type_attr
    unwrap: held_function_type
  Typed: {is: IntegerAttr | FloatAttr | DenseAttr, summary: a number or dense elements}
  AnyTyped: {is: IntegerAttr | FloatAttr | ElementsAttr, summary: a number or elements}
  Index:
    is: IntegerAttr
    where: {type: index}
    summary: index attribute
    implied_type: index
    wrap: index_attr
    unwrap: integer
  array_of<E>: {is: ArrayAttr, where: {elements: each<E>}, summary: "array of {E}"}
  I64Array:
    is: ArrayAttr
    where: {elements: each<I64>}
    summary: 64-bit integer array attribute
    wrap: i64_array
    unwrap: integers
  I32Array:
    is: ArrayAttr
    where: {elements: each<I32>}
    summary: 32-bit integer array attribute
    wrap: i32_array
    unwrap: integers
  SymbolArray:
    is: ArrayAttr
    where: {elements: each<Symbol>}
    summary: symbol ref array attribute
    wrap: symbol_array
    unwrap: symbols
  DictionaryArray:
    is: ArrayAttr
    where: {elements: each<DictionaryAttr>}
    summary: array of dictionary attributes
  DenseI32Array:
    is: DenseArrayAttr
    where: {element: i32}
    summary: i32 dense array attribute
    implied_type: i32
    wrap: dense_i32_array
    unwrap: dense_integers
  DenseI64Array:
    is: DenseArrayAttr
    where: {element: i64}
    summary: i64 dense array attribute
    implied_type: i64
    wrap: dense_i64_array
    unwrap: dense_integers
  DenseBoolArray:
    is: DenseArrayAttr
    where: {element: i1}
    summary: i1 dense array attribute
    implied_type: i1
    wrap: dense_bool_array
    unwrap: dense_booleans
