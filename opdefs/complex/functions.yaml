summary: Complex numbers, and functions of them.

attributes:
  Number: {class: spvdialect.types.complex.NumberAttr}

constraints:
  Complex: {is: complex_of<AnyFloat>, summary: complex with floating-point parts}

functions:
  are_equal(list<float> z, list<float> w): z[0] == w[0] and z[1] == w[1]
  product_of(list<float> z, list<float> w): "[z[0] * w[0] - z[1] * w[1], z[1] * w[0] + z[0] * w[1]]"
  part_type(type t): t.element if t is ComplexType else t
  is_part(attribute part, type whole): part is IntegerAttr | FloatAttr and attribute_type(part) == part_type(whole)
  splits_into(type number, type parts): number is AnyInteger | AnyFloat and parts is AnyComplex
  all_bits(type t): 2 * bit_width(t.element) if t is ComplexType else bit_width(t)

families:
  inexact:
    vars: {T: Complex}
    attributes: {fastmath: arith.FastMathFlags = none}
    traits: [pure]
  unary:
    family: inexact
    operands: {complex: T}
    format: "$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"
  to_complex: {family: unary, results: {result: T}}
  to_real: {family: unary, results: {result: part_type(T)}}
  binary:
    family: inexact
    operands: {lhs: T, rhs: T}
    results: {result: T}
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
  comparison:
    vars: {T: Complex}
    operands: {lhs: T, rhs: T}
    results: {result: i1}
    traits: [pure, commutative]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)"

ops:
  constant:
    summary: A complex number, by its real and its imaginary part.
    attributes: {value: ArrayAttr}
    results: {complex: AnyComplex}
    traits: [pure, constant]
    requires:
      len(value.elements) == 2 and all(is_part(part, complex) for part in value.elements):
        needs two numbers of the type '{part_type(complex)}'
    result_hint: "%cst"
    format: "$value attr-dict `:` type($complex)"
    example: "%0 = complex.constant [0.0, 1.0] : complex<f64>"
  create:
    summary: The complex number with these parts.
    operands: {real: AnyFloat & part_type(complex), imaginary: AnyFloat & part_type(complex)}
    results: {complex: Complex}
    computes: "[real, imaginary]"
    format: "$real `,` $imaginary attr-dict `:` type($complex)"
  re: {family: unary, results: {real: part_type(T)}, computes: "lanes(complex)[0]", summary: The real part.}
  im: {family: unary, results: {imaginary: part_type(T)}, computes: "lanes(complex)[1]", summary: The imaginary part.}
  bitcast:
    summary: The bits of a complex number as one number, or the reverse.
    operands: {operand: Any}
    results: {result: Any}
    traits: [pure]
    requires:
      operand == result or splits_into(operand, result) or splits_into(result, operand):
        must cast between a complex number and an integer or float
      all_bits(operand) == all_bits(result): cannot make {all_bits(result)} bits of {all_bits(operand)}
    format: "$operand attr-dict `:` type($operand) `to` type($result)"

  eq: {family: comparison, class: EqualOp, computes: "are_equal(lanes(lhs), lanes(rhs))", summary: Whether both parts are equal.}
  neq:
    family: comparison
    class: NotEqualOp
    summary: Whether a part differs, or is NaN.
    computes: not are_equal(lanes(lhs), lanes(rhs))
  add: {family: binary, traits: [commutative], computes: lhs + rhs, summary: Addition.}
  sub: {family: binary, computes: lhs - rhs, summary: Subtraction.}
  mul: {family: binary, computes: "product_of(lanes(lhs), lanes(rhs))", summary: Multiplication.}
  neg: {family: to_complex, computes: -complex, summary: Flips the sign of both parts.}
  conj: {family: to_complex, computes: "[lanes(complex)[0], -lanes(complex)[1]]", summary: Flips the sign of the imaginary part.}

  # How these round, and what they make of infinities, is up to their lowering.
  div: {family: binary, summary: Division.}
  abs: {family: to_real, summary: The distance from zero.}
  angle: {family: to_real, summary: "The angle to the positive real axis, in radians."}
  sign: {family: to_complex, summary: "The number over its distance from zero; zero stays."}
  sqrt: {family: to_complex, summary: The square root.}
  rsqrt: {family: to_complex, summary: One over the square root.}
  exp: {family: to_complex, summary: The exponential.}
  expm1: {family: to_complex, summary: "The exponential, minus one."}
  log: {family: to_complex, summary: The natural logarithm.}
  log1p: {family: to_complex, class: Log1pOp, summary: The natural logarithm of one more than the operand.}
  sin: {family: to_complex, summary: The sine.}
  cos: {family: to_complex, summary: The cosine.}
  tan: {family: to_complex, summary: The tangent.}
  tanh: {family: to_complex, summary: The hyperbolic tangent.}
  atan2: {family: binary, summary: The inverse tangent of `lhs / rhs`.}
  pow: {family: binary, summary: A complex number to the power of another.}
  powi:
    summary: A complex number to the power of a signed integer.
    vars: {T: Complex}
    operands: {lhs: T, rhs: SignlessInteger}
    attributes: {fastmath: optional<arith.FastMathFlags>}
    results: {result: T}
    traits: [pure]
    format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"
