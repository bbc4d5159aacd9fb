summary: LLVM's intrinsic functions.

traits:
  intrinsic: Stands for a call of the LLVM function of its name.

families:
  intrinsic:
    results: {result: T}
    traits: [pure, intrinsic]
    format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"
  int_function: {family: intrinsic, vars: {T: IntLike}, operands: {operand: T}}
  int_function2: {family: intrinsic, vars: {T: IntLike}, operands: {lhs: T, rhs: T}}
  float_function: {family: intrinsic, vars: {T: FloatLike}, operands: {operand: T}}
  float_function2: {family: intrinsic, vars: {T: FloatLike}, operands: {lhs: T, rhs: T}}
  count_zeros:
    vars: {T: IntLike}
    operands: {operand: T}
    attributes: {is_zero_poison: Boolean}
    results: {result: T}
    traits: [pure, intrinsic]
    syntax: generic_only

ops:
  intr.fabs: {family: float_function, class: FAbsOp, summary: The magnitude.}
  intr.floor: {family: float_function, class: FFloorOp, summary: Rounds down.}
  intr.ceil: {family: float_function, class: FCeilOp, summary: Rounds up.}
  intr.trunc: {family: float_function, class: FTruncOp, summary: Rounds toward zero.}
  intr.round: {family: float_function, class: RoundOp, summary: Rounds halves away from zero.}
  intr.roundeven: {family: float_function, class: RoundEvenOp, summary: Rounds halves to even.}
  intr.sqrt: {family: float_function, class: SqrtOp, summary: The square root.}
  intr.exp: {family: float_function, class: ExpOp, summary: A power of e.}
  intr.exp2: {family: float_function, class: Exp2Op, summary: A power of two.}
  intr.log: {family: float_function, class: LogOp, summary: The natural logarithm.}
  intr.log2: {family: float_function, class: Log2Op, summary: The logarithm to base two.}
  intr.sin: {family: float_function, class: SinOp, summary: The sine.}
  intr.cos: {family: float_function, class: CosOp, summary: The cosine.}
  intr.tan: {family: float_function, class: TanOp, summary: The tangent.}
  intr.asin: {family: float_function, class: ASinOp, summary: The inverse sine.}
  intr.acos: {family: float_function, class: ACosOp, summary: The inverse cosine.}
  intr.atan: {family: float_function, class: ATanOp, summary: The inverse tangent.}
  intr.sinh: {family: float_function, class: SinhOp, summary: The hyperbolic sine.}
  intr.cosh: {family: float_function, class: CoshOp, summary: The hyperbolic cosine.}
  intr.tanh: {family: float_function, class: TanhOp, summary: The hyperbolic tangent.}
  intr.atan2: {family: float_function2, class: ATan2Op, summary: The inverse tangent of a quotient.}
  intr.pow: {family: float_function2, class: PowOp, summary: A power.}
  intr.minnum: {family: float_function2, class: MinNumOp, summary: The lesser float; a NaN loses.}
  intr.maxnum: {family: float_function2, class: MaxNumOp, summary: The greater float; a NaN loses.}
  intr.copysign: {family: float_function2, class: CopySignOp, summary: One float with the sign of another.}
  intr.smin: {family: int_function2, class: SMinOp, summary: The signed minimum.}
  intr.smax: {family: int_function2, class: SMaxOp, summary: The signed maximum.}
  intr.umin: {family: int_function2, class: UMinOp, summary: The unsigned minimum.}
  intr.umax: {family: int_function2, class: UMaxOp, summary: The unsigned maximum.}
  intr.ctpop: {family: int_function, class: CtPopOp, summary: The number of set bits.}
  intr.bitreverse: {family: int_function, class: BitReverseOp, summary: The bits in reverse order.}
  intr.ctlz: {family: count_zeros, class: CountLeadingZerosOp, summary: The zeros above the highest set bit.}
  intr.cttz: {family: count_zeros, class: CountTrailingZerosOp, summary: The zeros below the lowest set bit.}
  intr.fma:
    family: intrinsic
    class: FMAOp
    summary: A product and a sum, rounded once.
    vars: {T: FloatLike}
    operands: {a: T, b: T, c: T}
