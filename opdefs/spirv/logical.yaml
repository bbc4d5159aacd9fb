summary: Comparisons, tests and boolean logic.

families:
  test:
    results: {result: bools_for(T)}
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
  IEqual: {family: int_comparison, traits: [commutative], fold: equal, summary: Integer `==`.}
  INotEqual: {family: int_comparison, traits: [commutative], fold: not_equal, summary: Integer `!=`.}
  SLessThan: {family: int_comparison, fold: slt, summary: Signed `<`.}
  SLessThanEqual: {family: int_comparison, fold: sle, summary: Signed `<=`.}
  SGreaterThan: {family: int_comparison, fold: sgt, summary: Signed `>`.}
  SGreaterThanEqual: {family: int_comparison, fold: sge, summary: Signed `>=`.}
  ULessThan: {family: int_comparison, fold: ult, summary: Unsigned `<`.}
  ULessThanEqual: {family: int_comparison, fold: ule, summary: Unsigned `<=`.}
  UGreaterThan: {family: int_comparison, fold: ugt, summary: Unsigned `>`.}
  UGreaterThanEqual: {family: int_comparison, fold: uge, summary: Unsigned `>=`.}

  FOrdEqual: {family: float_comparison, traits: [commutative], fold: ordered_eq, summary: Float `==`; false on NaN.}
  FOrdNotEqual: {family: float_comparison, traits: [commutative], fold: ordered_ne, summary: Float `!=`; false on NaN.}
  FOrdLessThan: {family: float_comparison, fold: ordered_lt, summary: Float `<`; false on NaN.}
  FOrdLessThanEqual: {family: float_comparison, fold: ordered_le, summary: Float `<=`; false on NaN.}
  FOrdGreaterThan: {family: float_comparison, fold: ordered_gt, summary: Float `>`; false on NaN.}
  FOrdGreaterThanEqual: {family: float_comparison, fold: ordered_ge, summary: Float `>=`; false on NaN.}
  FUnordEqual: {family: float_comparison, traits: [commutative], fold: unordered_eq, summary: Float `==`; true on NaN.}
  FUnordNotEqual: {family: float_comparison, traits: [commutative], fold: unordered_ne, summary: Float `!=`; true on NaN.}
  FUnordLessThan: {family: float_comparison, fold: unordered_lt, summary: Float `<`; true on NaN.}
  FUnordLessThanEqual: {family: float_comparison, fold: unordered_le, summary: Float `<=`; true on NaN.}
  FUnordGreaterThan: {family: float_comparison, fold: unordered_gt, summary: Float `>`; true on NaN.}
  FUnordGreaterThanEqual: {family: float_comparison, fold: unordered_ge, summary: Float `>=`; true on NaN.}
  Ordered: {family: float_comparison, traits: [commutative], fold: ordered, summary: Whether neither is NaN.}
  Unordered: {family: float_comparison, traits: [commutative], fold: unordered, summary: Whether either is NaN.}
  LessOrGreater: {family: float_comparison, summary: The old name of `FOrdNotEqual`.}

  IsNan: {family: float_test, fold: is_nan, summary: Whether a float is NaN.}
  IsInf: {family: float_test, fold: is_inf, summary: Whether a float is infinite.}
  IsFinite: {family: float_test, fold: is_finite, summary: Whether a float is neither infinite nor NaN.}
  IsNormal: {family: float_test, summary: "Whether a float is finite, and not zero or subnormal."}
  SignBitSet: {family: float_test, summary: Whether a float's sign bit is set.}

  LogicalAnd: {family: logical_binary, fold: and, summary: Boolean and.}
  LogicalOr: {family: logical_binary, fold: or, summary: Boolean or.}
  LogicalEqual: {family: logical_binary, fold: logical_equal, summary: Boolean `==`.}
  LogicalNotEqual: {family: logical_binary, fold: xor, summary: Boolean `!=`.}
  LogicalNot: {family: test, vars: {T: BoolLike}, operands: {operand: T}, fold: not, summary: Boolean not.}
  Any: {family: vector_test, fold: any, summary: Whether any component is true.}
  All: {family: vector_test, fold: all, summary: Whether every component is true.}

  Select:
    summary: One of two values, chosen as a whole or by component.
    vars: {T: Object}
    operands: {condition: BoolLike & selects(T), true_value: T, false_value: T}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($condition) `,` type($result)"
    fold: select

relations:
  bools_for: {must: "have a bool for each component of {0}", default: bool_like}
  selects: be a scalar, or have the same number of elements as {0}
