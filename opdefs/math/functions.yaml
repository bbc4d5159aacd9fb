summary: Mathematical functions of numbers, and of each element of a vector.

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
  absf: {family: arith.float_unary, class: AbsFOp, summary: The absolute value of a float.}
  ceil: {family: arith.float_unary, summary: Rounds up.}
  floor: {family: arith.float_unary, summary: Rounds down.}
  trunc: {family: arith.float_unary, summary: Rounds toward zero.}
  round: {family: arith.float_unary, summary: Rounds to the nearest whole number; halves go away from zero.}
  roundeven: {family: arith.float_unary, class: RoundEvenOp, summary: Rounds to the nearest whole number; halves go to the even one.}
  sqrt: {family: arith.float_unary, summary: The square root.}
  rsqrt: {family: arith.float_unary, summary: One over the square root.}
  cbrt: {family: arith.float_unary, summary: The cube root.}
  exp: {family: arith.float_unary, summary: The exponential.}
  exp2: {family: arith.float_unary, summary: Two to a power.}
  expm1: {family: arith.float_unary, class: ExpM1Op, summary: "The exponential, minus one."}
  log: {family: arith.float_unary, summary: The natural logarithm.}
  log2: {family: arith.float_unary, summary: The logarithm to base 2.}
  log10: {family: arith.float_unary, summary: The logarithm to base 10.}
  log1p: {family: arith.float_unary, class: Log1pOp, summary: The natural logarithm of one more than the operand.}
  sin: {family: arith.float_unary, summary: The sine.}
  cos: {family: arith.float_unary, summary: The cosine.}
  tan: {family: arith.float_unary, summary: The tangent.}
  asin: {family: arith.float_unary, summary: The inverse sine.}
  acos: {family: arith.float_unary, summary: The inverse cosine.}
  atan: {family: arith.float_unary, summary: The inverse tangent.}
  sinh: {family: arith.float_unary, summary: The hyperbolic sine.}
  cosh: {family: arith.float_unary, summary: The hyperbolic cosine.}
  tanh: {family: arith.float_unary, summary: The hyperbolic tangent.}
  asinh: {family: arith.float_unary, summary: The inverse hyperbolic sine.}
  acosh: {family: arith.float_unary, summary: The inverse hyperbolic cosine.}
  atanh: {family: arith.float_unary, summary: The inverse hyperbolic tangent.}
  erf: {family: arith.float_unary, summary: The error function.}
  erfc: {family: arith.float_unary, summary: One minus the error function.}

  atan2: {family: arith.float_binary, summary: "The angle of the point (rhs, lhs)."}
  copysign: {family: arith.float_binary, class: CopySignOp, summary: "`lhs` with the sign of `rhs`."}
  powf: {family: arith.float_binary, class: PowFOp, summary: A float to the power of another.}
  fpowi:
    family: arith.float_op
    class: FPowIOp
    summary: A float to the power of a signed integer.
    operands: {lhs: T, rhs: arith.IntLike & same_shape(T)}
    results: {result: T}
    format: "operands (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"
  fma:
    family: arith.float_op
    summary: "`a * b + c`."
    operands: {a: T, b: T, c: T}
    results: {result: T}
  clampf:
    family: arith.float_op
    class: ClampFOp
    summary: The nearest float within a range.
    operands: {value: T, min: T, max: T}
    results: {result: T}
    format: >-
      $value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)
  sincos:
    family: arith.float_op
    summary: The sine and the cosine.
    operands: {operand: T}
    results: {sin: T, cos: T}
    format: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"

  isnan: {family: classification, class: IsNaNOp, summary: Whether a float is NaN.}
  isinf: {family: classification, class: IsInfOp, summary: Whether a float is infinite.}
  isfinite: {family: classification, class: IsFiniteOp, summary: Neither NaN nor infinite.}
  isnormal: {family: classification, class: IsNormalOp, summary: "Finite, and neither zero nor subnormal."}

  absi: {family: int_unary, class: AbsIOp, summary: The absolute value of a signed integer.}
  ctlz: {family: int_unary, class: CountLeadingZerosOp, summary: The zeros above the highest one.}
  cttz: {family: int_unary, class: CountTrailingZerosOp, summary: The zeros below the lowest one.}
  ctpop: {family: int_unary, class: CtPopOp, summary: The number of ones.}
  ipowi: {family: arith.int_binary, class: IPowIOp, summary: A signed integer to the power of another.}
