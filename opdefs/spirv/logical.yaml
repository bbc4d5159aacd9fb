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
  logical_binary: {family: comparison, vars: {T: BoolLike}, results: {result: T}, traits: [commutative]}
  float_test: {family: test, vars: {T: FloatLike}, operands: {operand: T}}
  vector_test:
    operands: {vector: Vector<Bool>}
    results: {result: i1}
    traits: [pure]
    format: "$vector `:` type($vector) attr-dict"

ops:
  IEqual: {family: int_comparison, traits: [commutative], computes: operand1 == operand2, summary: Integer `==`.}
  INotEqual: {family: int_comparison, traits: [commutative], computes: operand1 != operand2, summary: Integer `!=`.}
  SLessThan: {family: int_comparison, computes: signed(operand1) < signed(operand2), summary: Signed `<`.}
  SLessThanEqual: {family: int_comparison, computes: signed(operand1) <= signed(operand2), summary: Signed `<=`.}
  SGreaterThan: {family: int_comparison, computes: signed(operand1) > signed(operand2), summary: Signed `>`.}
  SGreaterThanEqual: {family: int_comparison, computes: signed(operand1) >= signed(operand2), summary: Signed `>=`.}
  ULessThan: {family: int_comparison, computes: unsigned(operand1) < unsigned(operand2), summary: Unsigned `<`.}
  ULessThanEqual: {family: int_comparison, computes: unsigned(operand1) <= unsigned(operand2), summary: Unsigned `<=`.}
  UGreaterThan: {family: int_comparison, computes: unsigned(operand1) > unsigned(operand2), summary: Unsigned `>`.}
  UGreaterThanEqual: {family: int_comparison, computes: unsigned(operand1) >= unsigned(operand2), summary: Unsigned `>=`.}

  FOrdEqual: {family: float_comparison, traits: [commutative], computes: operand1 == operand2, summary: Float `==`; false on NaN.}
  FOrdNotEqual:
    family: float_comparison
    traits: [commutative]
    summary: Float `!=`; false on NaN.
    computes: operand1 < operand2 or operand1 > operand2
  FOrdLessThan: {family: float_comparison, computes: operand1 < operand2, summary: Float `<`; false on NaN.}
  FOrdLessThanEqual: {family: float_comparison, computes: operand1 <= operand2, summary: Float `<=`; false on NaN.}
  FOrdGreaterThan: {family: float_comparison, computes: operand1 > operand2, summary: Float `>`; false on NaN.}
  FOrdGreaterThanEqual: {family: float_comparison, computes: operand1 >= operand2, summary: Float `>=`; false on NaN.}
  FUnordEqual:
    family: float_comparison
    traits: [commutative]
    summary: Float `==`; true on NaN.
    computes: not (operand1 < operand2 or operand1 > operand2)
  FUnordNotEqual:
    family: float_comparison
    traits: [commutative]
    summary: Float `!=`; true on NaN.
    computes: operand1 != operand2
  FUnordLessThan: {family: float_comparison, computes: not operand1 >= operand2, summary: Float `<`; true on NaN.}
  FUnordLessThanEqual: {family: float_comparison, computes: not operand1 > operand2, summary: Float `<=`; true on NaN.}
  FUnordGreaterThan: {family: float_comparison, computes: not operand1 <= operand2, summary: Float `>`; true on NaN.}
  FUnordGreaterThanEqual: {family: float_comparison, computes: not operand1 < operand2, summary: Float `>=`; true on NaN.}
  Ordered:
    family: float_comparison
    traits: [commutative]
    summary: Whether neither is NaN.
    computes: not are_unordered(operand1, operand2)
  Unordered:
    family: float_comparison
    traits: [commutative]
    summary: Whether either is NaN.
    computes: are_unordered(operand1, operand2)
  LessOrGreater:
    family: float_comparison
    summary: The old name of `FOrdNotEqual`.
    computes: operand1 < operand2 or operand1 > operand2

  IsNan: {family: float_test, computes: is_nan(operand), summary: Whether a float is NaN.}
  IsInf: {family: float_test, computes: is_inf(operand), summary: Whether a float is infinite.}
  IsFinite: {family: float_test, computes: is_finite(operand), summary: Whether a float is neither infinite nor NaN.}
  IsNormal: {family: float_test, computes: is_normal(operand), summary: "Whether a float is finite, and not zero or subnormal."}
  SignBitSet: {family: float_test, computes: has_sign(operand), summary: Whether a float's sign bit is set.}

  LogicalAnd: {family: logical_binary, computes: operand1 and operand2, summary: Boolean and.}
  LogicalOr: {family: logical_binary, computes: operand1 or operand2, summary: Boolean or.}
  LogicalEqual: {family: logical_binary, computes: operand1 == operand2, summary: Boolean `==`.}
  LogicalNotEqual: {family: logical_binary, computes: operand1 != operand2, summary: Boolean `!=`.}
  LogicalNot:
    family: test
    summary: Boolean not.
    vars: {T: BoolLike}
    operands: {operand: T}
    results: {result: T}
    computes: not operand
  Any: {family: vector_test, computes: any(lanes(vector)), summary: Whether any component is true.}
  All: {family: vector_test, computes: all(lanes(vector)), summary: Whether every component is true.}

  Select:
    summary: One of two values, chosen as a whole or by component.
    vars: {T: Object}
    operands: {condition: BoolLike & selects(T), true_value: T, false_value: T}
    results: {result: T}
    traits: [pure, selects]
    computes: true_value if condition else false_value
    format: "operands attr-dict `:` type($condition) `,` type($result)"

functions:
  selects(type condition, type chosen): condition == i1 or same_length(condition, chosen)

relations:
  bools_for: {must: "have a bool for each component of {0}", default: bool_like}
  selects: be a scalar, or have the same number of elements as {0}
