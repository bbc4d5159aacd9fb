summary: LLVM's intrinsic functions.

traits:
  intrinsic: Stands for a call of the LLVM function of its name.
  library_call: Processors have no instruction for it, and leave it to the C library.

families:
  intrinsic:
    results: {result: T}
    traits: [pure, intrinsic]
    format: "`(` operands `)` attr-dict `:` functional-type(operands, results)"
  int_function: {family: intrinsic, vars: {T: IntLike}, operands: {operand: T}}
  int_function2: {family: intrinsic, vars: {T: IntLike}, operands: {lhs: T, rhs: T}}
  float_function: {family: intrinsic, vars: {T: FloatLike}, operands: {operand: T}}
  float_function2: {family: intrinsic, vars: {T: FloatLike}, operands: {lhs: T, rhs: T}}
  library_function: {family: float_function, traits: [library_call]}
  library_function2: {family: float_function2, traits: [library_call]}
  count_zeros:
    vars: {T: IntLike}
    operands: {operand: T}
    attributes: {is_zero_poison: Boolean}
    results: {result: T}
    traits: [pure, intrinsic]
    effects: [speculatable]
    syntax: generic_only

ops:
  intr.fabs: {family: float_function, class: FAbsOp, computes: abs(operand), summary: The magnitude.}
  intr.floor: {family: float_function, class: FFloorOp, computes: floor(operand), summary: Rounds down.}
  intr.ceil: {family: float_function, class: FCeilOp, computes: ceil(operand), summary: Rounds up.}
  intr.trunc: {family: float_function, class: FTruncOp, computes: trunc(operand), summary: Rounds toward zero.}
  intr.round:
    family: float_function
    class: RoundOp
    computes: round_away(operand)
    summary: Rounds halves away from zero.
  intr.roundeven:
    family: float_function
    class: RoundEvenOp
    computes: round_even(operand)
    summary: Rounds halves to even.
  intr.sqrt: {family: float_function, class: SqrtOp, computes: sqrt(operand), summary: The square root.}
  intr.exp: {family: library_function, class: ExpOp, computes: exp(operand), summary: A power of e.}
  intr.exp2: {family: library_function, class: Exp2Op, computes: exp2(operand), summary: A power of two.}
  intr.log: {family: library_function, class: LogOp, computes: log(operand), summary: The natural logarithm.}
  intr.log2: {family: library_function, class: Log2Op, computes: log2(operand), summary: The logarithm to base two.}
  intr.sin: {family: library_function, class: SinOp, computes: sin(operand), summary: The sine.}
  intr.cos: {family: library_function, class: CosOp, computes: cos(operand), summary: The cosine.}
  intr.tan: {family: library_function, class: TanOp, computes: tan(operand), summary: The tangent.}
  intr.asin: {family: library_function, class: ASinOp, computes: asin(operand), summary: The inverse sine.}
  intr.acos: {family: library_function, class: ACosOp, computes: acos(operand), summary: The inverse cosine.}
  intr.atan: {family: library_function, class: ATanOp, computes: atan(operand), summary: The inverse tangent.}
  intr.sinh: {family: library_function, class: SinhOp, computes: sinh(operand), summary: The hyperbolic sine.}
  intr.cosh: {family: library_function, class: CoshOp, computes: cosh(operand), summary: The hyperbolic cosine.}
  intr.tanh: {family: library_function, class: TanhOp, computes: tanh(operand), summary: The hyperbolic tangent.}
  intr.atan2:
    family: library_function2
    class: ATan2Op
    computes: atan2(lhs, rhs)
    summary: The inverse tangent of a quotient.
  intr.pow: {family: library_function2, class: PowOp, computes: "pow(lhs, rhs)", summary: A power.}
  intr.minnum:
    family: float_function2
    class: MinNumOp
    computes: lesser_number(lhs, rhs)
    summary: The lesser float; a NaN loses.
  intr.maxnum:
    family: float_function2
    class: MaxNumOp
    computes: greater_number(lhs, rhs)
    summary: The greater float; a NaN loses.
  intr.copysign:
    family: float_function2
    class: CopySignOp
    computes: -abs(lhs) if has_sign(rhs) else abs(lhs)
    summary: One float with the sign of another.
  intr.smin:
    family: int_function2
    class: SMinOp
    computes: min(signed(lhs), signed(rhs))
    summary: The signed minimum.
  intr.smax:
    family: int_function2
    class: SMaxOp
    computes: max(signed(lhs), signed(rhs))
    summary: The signed maximum.
  intr.umin:
    family: int_function2
    class: UMinOp
    computes: min(unsigned(lhs), unsigned(rhs))
    summary: The unsigned minimum.
  intr.umax:
    family: int_function2
    class: UMaxOp
    computes: max(unsigned(lhs), unsigned(rhs))
    summary: The unsigned maximum.
  intr.ctpop:
    family: int_function
    class: CtPopOp
    computes: bit_count(unsigned(operand))
    summary: The number of set bits.
  intr.bitreverse:
    family: int_function
    class: BitReverseOp
    computes: reversed_bits(operand)
    summary: The bits in reverse order.
  intr.ctlz:
    family: count_zeros
    class: CountLeadingZerosOp
    computes: undefined if is_zero_poison and operand == 0 else leading_zeros(operand)
    summary: The zeros above the highest set bit.
  intr.cttz:
    family: count_zeros
    class: CountTrailingZerosOp
    computes: undefined if is_zero_poison and operand == 0 else trailing_zeros(operand)
    summary: The zeros below the lowest set bit.
  intr.fma:
    family: intrinsic
    class: FMAOp
    summary: A product and a sum, rounded once.
    computes: fma(a, b, c)
    vars: {T: FloatLike}
    operands: {a: T, b: T, c: T}
