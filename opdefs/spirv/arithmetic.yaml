summary: Integer and floating-point arithmetic.

families:
  int_binary:
    vars: {T: IntArithmetic}
    operands: {operand1: T, operand2: any_sign(T)}
    results: {result: any_sign(T)}
    traits: [pure]
    format: "operands attr-dict `:` type($result)"
  float_binary:
    vars: {T: FloatArithmetic}
    operands: {operand1: T, operand2: T}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($result)"
  extended_binary:
    vars: {T: IntLike}
    operands: {operand1: T, operand2: T}
    results: {result: pair_of(T)}
    infer: {operand1: first_member(result)}
    traits: [pure]
    format: "attr-dict operands `:` type($result)"

relations:
  pair_of: {must: "be a struct of two members with the type of {0}", default: pair_struct}

ops:
  IAdd:
    family: int_binary
    traits: [commutative]
    summary: Integer addition, wrapping around.
    fold: add
    example: |
      func.func @twice(%x: vector<4xi32>) -> vector<4xi32> {
        %0 = spirv.IAdd %x, %x : vector<4xi32>
        return %0 : vector<4xi32>
      }
  ISub: {family: int_binary, fold: subtract, summary: "Integer subtraction, wrapping around."}
  IMul: {family: int_binary, traits: [commutative], fold: multiply, summary: The low bits of an integer product.}
  UDiv: {family: int_binary, fold: udiv, summary: Unsigned division.}
  SDiv: {family: int_binary, fold: sdiv, summary: "Signed division, rounding toward zero."}
  UMod: {family: int_binary, fold: umod, summary: Unsigned remainder.}
  SRem: {family: int_binary, fold: srem, summary: Signed remainder with the sign of the dividend.}
  SMod: {family: int_binary, fold: smod, summary: Signed remainder with the sign of the divisor.}
  SNegate:
    summary: Zero minus an integer.
    vars: {T: IntArithmetic}
    operands: {operand: T}
    results: {result: any_sign(T)}
    traits: [pure]
    format: "operands attr-dict `:` type($result)"
    fold: negate

  FAdd: {family: float_binary, traits: [commutative], fold: fadd, summary: Floating-point addition.}
  FSub: {family: float_binary, fold: fsubtract, summary: Floating-point subtraction.}
  FMul: {family: float_binary, traits: [commutative], fold: fmultiply, summary: Floating-point multiplication.}
  FDiv: {family: float_binary, fold: fdivide, summary: Floating-point division.}
  FRem: {family: float_binary, fold: frem, summary: Floating-point remainder with the sign of the dividend.}
  FMod: {family: float_binary, fold: fmod, summary: Floating-point remainder with the sign of the divisor.}
  KHR.Fma: {family: math_ternary, vars: {T: FloatArithmetic}, summary: "`x * y + z`, rounded once."}
  FNegate:
    summary: Flips the sign of a float.
    vars: {T: FloatArithmetic}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($result)"
    fold: fnegate

  IAddCarry: {family: extended_binary, traits: [commutative], summary: A sum and its carry.}
  ISubBorrow: {family: extended_binary, summary: A difference and its borrow.}
  UMulExtended:
    family: extended_binary
    traits: [commutative]
    summary: The low and high halves of an unsigned product.
  SMulExtended:
    family: extended_binary
    traits: [commutative]
    summary: The low and high halves of a signed product.
