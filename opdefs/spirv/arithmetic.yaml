summary: Integer and floating-point arithmetic.

functions:
  divisor(float y): undefined if y == 0 else y
  with_sign_of_divisor(float rest, float y): 0 * y if rest == 0 else rest if (rest < 0) == (y < 0) else rest + y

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
    computes: operand1 + operand2
    example: |
      func.func @twice(%x: vector<4xi32>) -> vector<4xi32> {
        %0 = spirv.IAdd %x, %x : vector<4xi32>
        return %0 : vector<4xi32>
      }
  ISub: {family: int_binary, computes: operand1 - operand2, summary: "Integer subtraction, wrapping around."}
  IMul: {family: int_binary, traits: [commutative], computes: operand1 * operand2, summary: The low bits of an integer product.}
  UDiv:
    family: int_binary
    summary: Unsigned division.
    computes: udiv(operand1, operand2)
    effects: {speculatable: is_safe_divisor(operand2)}
  SDiv:
    family: int_binary
    summary: "Signed division, rounding toward zero."
    computes: sdiv(operand1, operand2)
    effects: {speculatable: is_safe_divisor(operand2)}
  UMod:
    family: int_binary
    summary: Unsigned remainder.
    computes: urem(operand1, operand2)
    effects: {speculatable: is_safe_divisor(operand2)}
  SRem:
    family: int_binary
    summary: Signed remainder with the sign of the dividend.
    computes: srem(operand1, operand2)
    effects: {speculatable: is_safe_divisor(operand2)}
  SMod:
    family: int_binary
    summary: Signed remainder with the sign of the divisor.
    computes: smod(operand1, operand2)
    effects: {speculatable: is_safe_divisor(operand2)}
  SNegate:
    summary: Zero minus an integer.
    vars: {T: IntArithmetic}
    operands: {operand: T}
    results: {result: any_sign(T)}
    traits: [pure]
    computes: -operand
    format: "operands attr-dict `:` type($result)"

  FAdd: {family: float_binary, traits: [commutative], computes: operand1 + operand2, summary: Floating-point addition.}
  FSub: {family: float_binary, computes: operand1 - operand2, summary: Floating-point subtraction.}
  FMul: {family: float_binary, traits: [commutative], computes: operand1 * operand2, summary: Floating-point multiplication.}
  FDiv: {family: float_binary, computes: unknown if operand2 == 0 else operand1 / operand2, summary: Floating-point division.}
  FRem:
    family: float_binary
    summary: Floating-point remainder with the sign of the dividend.
    computes: fmod(operand1, divisor(operand2))
  FMod:
    family: float_binary
    summary: Floating-point remainder with the sign of the divisor.
    computes: with_sign_of_divisor(fmod(operand1, divisor(operand2)), operand2) if is_finite(operand2) else unknown
  KHR.Fma: {family: math_ternary, vars: {T: FloatArithmetic}, computes: "fma(x, y, z)", summary: "`x * y + z`, rounded once."}
  FNegate:
    summary: Flips the sign of a float.
    vars: {T: FloatArithmetic}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    computes: -operand
    format: "operands attr-dict `:` type($result)"

  IAddCarry:
    family: extended_binary
    traits: [commutative]
    summary: A sum and its carry.
    computes: "[operand1 + operand2, unsigned(operand1 + operand2) < unsigned(operand1)]"
  ISubBorrow:
    family: extended_binary
    summary: A difference and its borrow.
    computes: "[operand1 - operand2, unsigned(operand1) < unsigned(operand2)]"
  UMulExtended:
    family: extended_binary
    traits: [commutative]
    summary: The low and high halves of an unsigned product.
    computes: "[operand1 * operand2, high_half(unsigned(operand1) * unsigned(operand2), operand1)]"
  SMulExtended:
    family: extended_binary
    traits: [commutative]
    summary: The low and high halves of a signed product.
    computes: "[operand1 * operand2, high_half(signed(operand1) * signed(operand2), operand1)]"
