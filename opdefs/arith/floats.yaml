summary: Floating-point arithmetic.

families:
  float_op:
    vars: {T: FloatLike}
    attributes: {fastmath: FastMathFlags = none}
    traits: [pure]
    format: "operands (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
  float_unary: {family: float_op, operands: {operand: T}, results: {result: T}}
  float_binary: {family: float_op, operands: {lhs: T, rhs: T}, results: {result: T}}
  float_commutative: {family: float_binary, traits: [commutative]}

ops:
  negf: {family: float_unary, class: NegFOp, fold: fnegate, summary: Flips the sign.}
  addf: {family: float_commutative, class: AddFOp, fold: fadd, summary: Floating-point addition.}
  subf: {family: float_binary, class: SubFOp, fold: fsubtract, summary: Floating-point subtraction.}
  mulf: {family: float_commutative, class: MulFOp, fold: fmultiply, summary: Floating-point multiplication.}
  divf: {family: float_binary, class: DivFOp, fold: fdivide, summary: Floating-point division.}
  remf: {family: float_binary, class: RemFOp, fold: frem, summary: The remainder with the dividend's sign.}
  maximumf: {family: float_commutative, class: MaximumFOp, fold: fmax, summary: "The greater, or NaN if either is."}
  minimumf: {family: float_commutative, class: MinimumFOp, fold: fmin, summary: "The lesser, or NaN if either is."}
  maxnumf: {family: float_commutative, class: MaxNumFOp, fold: fmax, summary: "The greater, passing over a NaN."}
  minnumf: {family: float_commutative, class: MinNumFOp, fold: fmin, summary: "The lesser, passing over a NaN."}
  cmpf:
    class: CmpFOp
    summary: Compares floats.
    vars: {T: FloatLike}
    attributes: {predicate: CmpFPredicate, fastmath: FastMathFlags = none}
    operands: {lhs: T, rhs: T}
    results: {result: with_bools(T)}
    traits: [pure]
    format: >-
      keyword($predicate) `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)
    fold: float_predicate
