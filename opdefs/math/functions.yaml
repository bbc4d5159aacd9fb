summary: Mathematical functions of numbers, and of each element of a vector or tensor.

families:
  int_unary:
    vars: {T: arith.IntLike}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    format: "$operand attr-dict `:` type($result)"
  classification:
    family: arith.float_op
    operands: {operand: T}
    results: {result: with_bools(T)}
    format: "$operand attr-dict `:` type($operand)"

ops:
  absf: {family: arith.float_unary, class: AbsFOp, computes: abs(operand), summary: The absolute value of a float.}
  ceil: {family: arith.float_unary, computes: ceil(operand), summary: Rounds up.}
  floor: {family: arith.float_unary, computes: floor(operand), summary: Rounds down.}
  trunc: {family: arith.float_unary, computes: trunc(operand), summary: Rounds toward zero.}
  round:
    family: arith.float_unary
    summary: Rounds to the nearest whole number; halves go away from zero.
    computes: round_away(operand)
  roundeven:
    family: arith.float_unary
    class: RoundEvenOp
    summary: Rounds to the nearest whole number; halves go to the even one.
    computes: round_even(operand)
  sqrt: {family: arith.float_unary, computes: sqrt(operand), summary: The square root.}
  rsqrt: {family: arith.float_unary, computes: 1 / sqrt(operand), summary: One over the square root.}
  cbrt: {family: arith.float_unary, computes: cbrt(operand), summary: The cube root.}
  exp: {family: arith.float_unary, computes: exp(operand), summary: The exponential.}
  exp2: {family: arith.float_unary, computes: exp2(operand), summary: Two to a power.}
  expm1: {family: arith.float_unary, class: ExpM1Op, computes: expm1(operand), summary: "The exponential, minus one."}
  log: {family: arith.float_unary, computes: log(operand), summary: The natural logarithm.}
  log2: {family: arith.float_unary, computes: log2(operand), summary: The logarithm to base 2.}
  log10: {family: arith.float_unary, computes: log10(operand), summary: The logarithm to base 10.}
  log1p:
    family: arith.float_unary
    class: Log1pOp
    summary: The natural logarithm of one more than the operand.
    computes: log1p(operand)
  sin: {family: arith.float_unary, computes: sin(operand), summary: The sine.}
  cos: {family: arith.float_unary, computes: cos(operand), summary: The cosine.}
  tan: {family: arith.float_unary, computes: tan(operand), summary: The tangent.}
  asin: {family: arith.float_unary, computes: asin(operand), summary: The inverse sine.}
  acos: {family: arith.float_unary, computes: acos(operand), summary: The inverse cosine.}
  atan: {family: arith.float_unary, computes: atan(operand), summary: The inverse tangent.}
  sinh: {family: arith.float_unary, computes: sinh(operand), summary: The hyperbolic sine.}
  cosh: {family: arith.float_unary, computes: cosh(operand), summary: The hyperbolic cosine.}
  tanh: {family: arith.float_unary, computes: tanh(operand), summary: The hyperbolic tangent.}
  asinh: {family: arith.float_unary, computes: asinh(operand), summary: The inverse hyperbolic sine.}
  acosh: {family: arith.float_unary, computes: acosh(operand), summary: The inverse hyperbolic cosine.}
  atanh: {family: arith.float_unary, computes: atanh(operand), summary: The inverse hyperbolic tangent.}
  erf: {family: arith.float_unary, computes: erf(operand), summary: The error function.}
  erfc: {family: arith.float_unary, computes: erfc(operand), summary: One minus the error function.}

  atan2: {family: arith.float_binary, computes: "atan2(lhs, rhs)", summary: "The angle of the point (rhs, lhs)."}
  copysign:
    family: arith.float_binary
    class: CopySignOp
    summary: "`lhs` with the sign of `rhs`."
    computes: with_sign_of(lhs, rhs)
  powf: {family: arith.float_binary, class: PowFOp, computes: "pow(lhs, rhs)", summary: A float to the power of another.}
  fpowi:
    family: arith.float_op
    class: FPowIOp
    summary: A float to the power of a signed integer.
    operands: {lhs: T, rhs: arith.IntLike & arith.lanes_like(T)}
    results: {result: T}
    computes: pow(nearest(lhs, f64), nearest(signed(rhs), f64)) if abs(signed(rhs)) < 1 << 53 else unknown
    format: "operands (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"
  fma:
    family: arith.float_op
    summary: "`a * b + c`."
    operands: {a: T, b: T, c: T}
    results: {result: T}
    traits: [open_sizes]
    computes: fma(a, b, c)
  clampf:
    family: arith.float_op
    class: ClampFOp
    summary: The nearest float within a range.
    operands: {value: T, min: T, max: T}
    results: {result: T}
    traits: [open_sizes]
    computes: undefined if min > max else lesser(greater(value, min), max)
    effects: [speculatable]
    format: >-
      $value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
  sincos:
    family: arith.float_op
    summary: The sine and the cosine.
    operands: {operand: T}
    results: {sin: T, cos: T}
    result_hint: "%sin, %cos"
    computes: "[sin(operand), cos(operand)]"
    format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"

  isnan: {family: classification, class: IsNaNOp, computes: is_nan(operand), summary: Whether a float is NaN.}
  isinf: {family: classification, class: IsInfOp, computes: is_inf(operand), summary: Whether a float is infinite.}
  isfinite: {family: classification, class: IsFiniteOp, computes: is_finite(operand), summary: Neither NaN nor infinite.}
  isnormal:
    family: classification
    class: IsNormalOp
    summary: "Finite, and neither zero nor subnormal."
    computes: is_normal(operand)

  absi: {family: int_unary, class: AbsIOp, computes: abs(signed(operand)), summary: The absolute value of a signed integer.}
  ctlz:
    family: int_unary
    class: CountLeadingZerosOp
    summary: The zeros above the highest one.
    computes: leading_zeros(operand)
  cttz:
    family: int_unary
    class: CountTrailingZerosOp
    summary: The zeros below the lowest one.
    computes: trailing_zeros(operand)
  ctpop: {family: int_unary, class: CtPopOp, computes: bit_count(unsigned(operand)), summary: The number of ones.}
  ipowi:
    family: arith.int_binary
    class: IPowIOp
    summary: A signed integer to the power of another.
    computes: pow(lhs, abs(signed(rhs))) if signed(rhs) >= 0 or abs(signed(lhs)) == 1 else 1 // abs(signed(lhs))
