summary: Integer and floating-point arithmetic.

functions:
  pair_of(type t, type half): t is StructType and len(t.members) == 2 and all(member == half for member in t.members)
  divisor(float y): undefined if y == 0 else y
  with_sign_of_divisor(float rest, float y): 0 * y if rest == 0 else rest if (rest < 0) == (y < 0) else rest + y
  agreed(float exact, float stepwise):
    is: exact if bits(exact) == bits(stepwise) else unknown
    summary: A result that a device may work out exactly, or by a formula that rounds at each step.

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
  signed_remainder: {family: int_binary, vars: {T: IntLike}, effects: {speculatable: is_safe_divisor(operand2)}}
  unsigned_division:
    family: int_binary
    vars: {T: UnsignedArithmetic}
    operands: {operand2: UnsignedArithmetic & any_sign(T)}
    results: {result: UnsignedArithmetic & any_sign(T)}
    effects: {speculatable: is_safe_divisor(operand2)}
  float_remainder: {family: float_binary, vars: {T: FloatLike}, effects: [speculatable]}
  extended_binary:
    vars: {T: IntLike}
    operands: {operand1: T, operand2: T}
    results: {result: pair_of(T)}
    infer: {operand1: first_member(result)}
    traits: [pure]
    format: "attr-dict operands `:` type($result)"
  unsigned_extended: {family: extended_binary, vars: {T: UnsignedLike}}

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
  UDiv: {family: unsigned_division, computes: "udiv(operand1, operand2)", summary: Unsigned division.}
  SDiv:
    family: int_binary
    summary: "Signed division, rounding toward zero."
    computes: sdiv(operand1, operand2)
    effects: {speculatable: is_safe_divisor(operand2)}
  UMod: {family: unsigned_division, vars: {T: UnsignedLike}, computes: "urem(operand1, operand2)", summary: Unsigned remainder.}
  SRem: {family: signed_remainder, computes: "srem(operand1, operand2)", summary: Signed remainder with the sign of the dividend.}
  SMod: {family: signed_remainder, computes: "smod(operand1, operand2)", summary: Signed remainder with the sign of the divisor.}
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
    family: float_remainder
    summary: Floating-point remainder with the sign of the dividend.
    computes: agreed(fmod(operand1, divisor(operand2)), operand1 - operand2 * trunc(operand1 / operand2))
  FMod:
    family: float_remainder
    summary: Floating-point remainder with the sign of the divisor.
    computes:
      agreed(with_sign_of_divisor(fmod(operand1, divisor(operand2)), operand2), operand1 - operand2 * floor(operand1 / operand2))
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
    family: unsigned_extended
    traits: [commutative]
    summary: A sum and its carry.
    computes: "[operand1 + operand2, unsigned(operand1 + operand2) < unsigned(operand1)]"
  ISubBorrow:
    family: unsigned_extended
    summary: A difference and its borrow.
    computes: "[operand1 - operand2, unsigned(operand1) < unsigned(operand2)]"
  UMulExtended:
    family: unsigned_extended
    traits: [commutative]
    summary: The low and high halves of an unsigned product.
    computes: "[operand1 * operand2, high_half(unsigned(operand1) * unsigned(operand2), operand1)]"
  SMulExtended:
    family: extended_binary
    traits: [commutative]
    summary: The low and high halves of a signed product.
    computes: "[operand1 * operand2, high_half(signed(operand1) * signed(operand2), operand1)]"
