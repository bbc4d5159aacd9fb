summary: Floating-point arithmetic.

functions:
  compare_floats(CmpFPredicate p, float x, float y):
    p in [ueq, ugt, uge, ult, ule, une, uno, true] if are_unordered(x, y)
    else p in [olt, ole, one, ord, ult, ule, une, true] if x < y
    else p in [ogt, oge, one, ord, ugt, uge, une, true] if x > y
    else p in [oeq, oge, ole, ord, ueq, uge, ule, true]

families:
  float_op:
    vars: {T: FloatLike}
    attributes: {fastmath: FastMathFlags = none}
    traits: [pure]
    format: "operands (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
  float_unary: {family: float_op, operands: {operand: T}, results: {result: T}}
  float_binary: {family: float_op, operands: {lhs: T, rhs: T}, results: {result: T}, traits: [open_sizes]}
  float_commutative: {family: float_binary, traits: [commutative]}

ops:
  negf: {family: float_unary, class: NegFOp, computes: -operand, summary: Flips the sign.}
  addf: {family: float_commutative, class: AddFOp, computes: lhs + rhs, summary: Floating-point addition.}
  subf: {family: float_binary, class: SubFOp, computes: lhs - rhs, summary: Floating-point subtraction.}
  mulf: {family: float_commutative, class: MulFOp, computes: lhs * rhs, summary: Floating-point multiplication.}
  divf: {family: float_binary, class: DivFOp, computes: lhs / rhs, summary: Floating-point division.}
  remf: {family: float_binary, class: RemFOp, computes: "fmod(lhs, rhs)", summary: The remainder with the dividend's sign.}
  maximumf:
    family: float_commutative
    class: MaximumFOp
    summary: "The greater, or NaN if either is."
    computes: lhs + rhs if are_unordered(lhs, rhs) else rhs if is_below(lhs, rhs) else lhs
  minimumf:
    family: float_commutative
    class: MinimumFOp
    summary: "The lesser, or NaN if either is."
    computes: lhs + rhs if are_unordered(lhs, rhs) else rhs if is_below(rhs, lhs) else lhs
  maxnumf:
    family: float_commutative
    class: MaxNumFOp
    summary: "The greater, passing over a NaN."
    computes: greater_number(lhs, rhs)
  minnumf:
    family: float_commutative
    class: MinNumFOp
    summary: "The lesser, passing over a NaN."
    computes: lesser_number(lhs, rhs)
  cmpf:
    class: CmpFOp
    summary: Compares floats.
    vars: {T: FloatLike}
    attributes: {predicate: CmpFPredicate, fastmath: FastMathFlags = none}
    operands: {lhs: T, rhs: T}
    results: {result: with_bools(T)}
    traits: [pure]
    computes: compare_floats(predicate, lhs, rhs)
    format: >-
      keyword($predicate) `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)
