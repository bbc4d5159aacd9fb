summary: Comparisons, tests and boolean logic.

families:
  test:
    results: {result: bool_like(T)}
    traits: [pure]
    format: "operands `:` type($operand) attr-dict"
  comparison:
    family: test
    operands: {operand1: T, operand2: T}
    format: "operands `:` type($operand1) attr-dict"
  int_comparison: {family: comparison, vars: {T: IntLike}, operands: {operand2: any_sign(T)}}
  float_comparison: {family: comparison, vars: {T: FloatLike}}
  logical_binary: {family: comparison, vars: {T: BoolLike}, traits: [commutative]}
  float_test: {family: test, vars: {T: FloatLike}, operands: {operand: T}}
  vector_test:
    operands: {vector: Vector<Bool>}
    results: {result: i1}
    traits: [pure]
    format: "$vector `:` type($vector) attr-dict"

ops:
  IEqual: {family: int_comparison, traits: [commutative], summary: Integer `==`.}
  INotEqual: {family: int_comparison, traits: [commutative], summary: Integer `!=`.}
  SLessThan: {family: int_comparison, summary: Signed `<`.}
  SLessThanEqual: {family: int_comparison, summary: Signed `<=`.}
  SGreaterThan: {family: int_comparison, summary: Signed `>`.}
  SGreaterThanEqual: {family: int_comparison, summary: Signed `>=`.}
  ULessThan: {family: int_comparison, summary: Unsigned `<`.}
  ULessThanEqual: {family: int_comparison, summary: Unsigned `<=`.}
  UGreaterThan: {family: int_comparison, summary: Unsigned `>`.}
  UGreaterThanEqual: {family: int_comparison, summary: Unsigned `>=`.}

  FOrdEqual: {family: float_comparison, traits: [commutative], summary: Float `==`; false on NaN.}
  FOrdNotEqual: {family: float_comparison, traits: [commutative], summary: Float `!=`; false on NaN.}
  FOrdLessThan: {family: float_comparison, summary: Float `<`; false on NaN.}
  FOrdLessThanEqual: {family: float_comparison, summary: Float `<=`; false on NaN.}
  FOrdGreaterThan: {family: float_comparison, summary: Float `>`; false on NaN.}
  FOrdGreaterThanEqual: {family: float_comparison, summary: Float `>=`; false on NaN.}
  FUnordEqual: {family: float_comparison, traits: [commutative], summary: Float `==`; true on NaN.}
  FUnordNotEqual: {family: float_comparison, traits: [commutative], summary: Float `!=`; true on NaN.}
  FUnordLessThan: {family: float_comparison, summary: Float `<`; true on NaN.}
  FUnordLessThanEqual: {family: float_comparison, summary: Float `<=`; true on NaN.}
  FUnordGreaterThan: {family: float_comparison, summary: Float `>`; true on NaN.}
  FUnordGreaterThanEqual: {family: float_comparison, summary: Float `>=`; true on NaN.}
  Ordered: {family: float_comparison, traits: [commutative], summary: Whether neither is NaN.}
  Unordered: {family: float_comparison, traits: [commutative], summary: Whether either is NaN.}
  LessOrGreater: {family: float_comparison, summary: The old name of `FOrdNotEqual`.}

  IsNan: {family: float_test, summary: Whether a float is NaN.}
  IsInf: {family: float_test, summary: Whether a float is infinite.}
  IsFinite: {family: float_test, summary: Whether a float is neither infinite nor NaN.}
  IsNormal: {family: float_test, summary: "Whether a float is finite, and not zero or subnormal."}
  SignBitSet: {family: float_test, summary: Whether a float's sign bit is set.}

  LogicalAnd: {family: logical_binary, summary: Boolean and.}
  LogicalOr: {family: logical_binary, summary: Boolean or.}
  LogicalEqual: {family: logical_binary, summary: Boolean `==`.}
  LogicalNotEqual: {family: logical_binary, summary: Boolean `!=`.}
  LogicalNot: {family: test, vars: {T: BoolLike}, operands: {operand: T}, summary: Boolean not.}
  Any: {family: vector_test, summary: Whether any component is true.}
  All: {family: vector_test, summary: Whether every component is true.}

  Select:
    summary: One of two values, chosen as a whole or by component.
    vars: {T: Object}
    operands: {condition: BoolLike & selects(T), true_value: T, false_value: T}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($condition) `,` type($result)"

relations:
  selects: be a scalar, or have the same number of elements as {0}
