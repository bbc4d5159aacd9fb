summary: The GLSL.std.450 extended instructions.
hooks: [spvdialect.hooks.spirv.math]

constraints:
  NarrowFloatLike: Like<Float16or32>
  # The narrower types are those of AMD's extensions.
  Exponent: Int32 | Int16
  SquareMatrix: {is: FloatMatrix, hook: is_square, summary: a square matrix}

relations:
  splits: {must: "be a struct of {0} and as many integers of 32 or 16 bits", default: with_exponent}
  points_to: point to the type of {0}
  points_to_integers: point to as many integers of 32 or 16 bits as {0} has components

functions:
  is_square(type t): t is MatrixType and t.rows == t.columns
  are_exponents(type t, type floats): t is Like(Exponent) and same_length(t, floats)
  splits(type t, type floats):
    t is StructType and len(t.members) == 2 and part_type(t, 0) == floats and are_exponents(part_type(t, 1), floats)
  points_to(type pointer, type t): stored_in(t, pointer)
  points_to_integers(type pointer, type floats): pointee(pointer) is UntypedType or are_exponents(pointee(pointer), floats)

  is_halfway(float x): abs(x - trunc(x)) == 0.5
  nearest_whole(float x): unknown if is_halfway(x) else round_even(x)
  packed(list<float> v, int low, int size):
    is: sum(unsigned(bits(normalized(v[n], low, (1 << size + low) - 1), size)) << size * n for n in range(len(v)))
    summary: Floats from `low`, which is 0 or -1, up to 1, as the fields of a word.
  normalized(float x, int low, int steps):
    unknown if is_nan(x) else low * steps if x < low else steps if x > 1 else int(nearest_whole(x * steps))
  half_at(bits word, int place): float_with_bits(bits(unsigned(word) >> place, 16), f16)
  finite(float x): x if is_finite(x) else undefined
  unflushed(float x): x if x == 0 or is_normal(x) else unknown
  divided(list<float> v, float by):
    "[each / by for each in v]"
  eased(float t): t * t * (3.0 - 2.0 * t)
  inner_product(list<float> a, list<float> b):
    is: a[0] * b[0] if len(a) == 1 else a[0] * b[0] + a[1] * b[1] if len(a) == 2
      else a[0] * b[0] + a[1] * b[1] + a[2] * b[2] if len(a) == 3
      else a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] if len(a) == 4 else unknown
    summary: The dot product of up to four lanes.
  highest_bit(int n): bit_length(n) - 1

families:
  math_unary:
    vars: {T: FloatLike}
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    format: "$operand `:` type($operand) attr-dict"
  math_binary:
    family: same_types
    operands: {lhs: T, rhs: T}
  math_ternary:
    family: same_types
    operands: {x: T, y: T, z: T}
  same_types:
    vars: {T: FloatLike}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($result)"
  narrow_unary: {family: [math_unary, approximation], vars: {T: NarrowFloatLike}}
  narrow_binary: {family: [math_binary, approximation], vars: {T: NarrowFloatLike}}
  approximation: {traits: [pure, approximate], effects: [speculatable]}
  int_math_binary:
    family: same_types
    vars: {T: IntLike}
    operands: {lhs: T, rhs: any_sign(T)}
    results: {result: any_sign(T)}
  int_math_ternary:
    family: same_types
    vars: {T: IntLike}
    operands: {x: T, y: any_sign(T), z: any_sign(T)}
    results: {result: any_sign(T)}
  changes_type:
    traits: [pure]
    format: "attr-dict $operand `:` type($operand) `->` type($result)"
  pack2:
    family: changes_type
    operands: {operand: "Tuple<Float32, 2>"}
    results: {result: Int32}
    infer: {result: i32}
  pack4: {family: pack2, operands: {operand: "Tuple<Float32, 4>"}}
  unpack2:
    family: changes_type
    operands: {operand: Int32}
    results: {result: "Tuple<Float32, 2>"}
    infer: {result: "vector_type(2, f32)"}
  unpack4:
    family: unpack2
    results: {result: "Tuple<Float32, 4>"}
    infer: {result: "vector_type(4, f32)"}
  interpolation:
    operands: {interpolant: TypedPointer}
    results: {result: NarrowFloatLike & stored_in(interpolant)}
    requires:
      interpolant.storage_class == Input: interpolates only an Input, but got '{interpolant}'
    effects: {reads: interpolant}
    format: "operands attr-dict `:` type(operands) `->` type($result)"

ops:
  GL.Round: {family: math_unary, computes: nearest_whole(operand), summary: The nearest whole number; halves go either way.}
  GL.RoundEven: {family: math_unary, computes: round_even(operand), summary: The nearest whole number; halves go to the even one.}
  GL.Trunc: {family: math_unary, computes: trunc(operand), summary: Rounds toward zero.}
  GL.Floor: {family: math_unary, computes: floor(operand), summary: Rounds down.}
  GL.Ceil: {family: math_unary, computes: ceil(operand), summary: Rounds up.}
  GL.Fract: {family: math_unary, computes: operand - floor(operand), summary: "`x - floor(x)`."}
  GL.FAbs: {family: math_unary, computes: abs(operand), summary: The magnitude of a float.}
  GL.FSign:
    family: math_unary
    summary: "-1.0, 0.0 or 1.0, by the sign of a float."
    computes: 1.0 if operand > 0 else -1.0 if operand < 0 else 0.0 if bits(operand) == 0 else unknown
  GL.SAbs: {family: bit_unary, computes: abs(signed(operand)), summary: The magnitude of a signed integer.}
  GL.SSign: {family: bit_unary, computes: "clamp(signed(operand), -1, 1)", summary: "-1, 0 or 1, by the sign of an integer."}

  GL.Radians: {family: narrow_unary, computes: operand * 0.017453292519943295, summary: Degrees as radians.}
  GL.Degrees: {family: narrow_unary, computes: operand * 57.29577951308232, summary: Radians as degrees.}
  GL.Sin: {family: narrow_unary, computes: sin(operand), summary: Sine.}
  GL.Cos: {family: narrow_unary, computes: cos(operand), summary: Cosine.}
  GL.Tan: {family: narrow_unary, computes: tan(operand), summary: Tangent.}
  GL.Asin: {family: narrow_unary, computes: asin(operand), summary: Arc sine.}
  GL.Acos: {family: narrow_unary, computes: acos(operand), summary: Arc cosine.}
  GL.Atan: {family: narrow_unary, computes: atan(operand), summary: Arc tangent.}
  GL.Atan2: {family: narrow_binary, computes: "atan2(lhs, rhs) if lhs != 0 or rhs > 0 else unknown", summary: "The angle of the point `(rhs, lhs)`."}
  GL.Sinh: {family: narrow_unary, computes: sinh(operand), summary: Hyperbolic sine.}
  GL.Cosh: {family: narrow_unary, computes: cosh(operand), summary: Hyperbolic cosine.}
  GL.Tanh: {family: narrow_unary, computes: tanh(operand), summary: Hyperbolic tangent.}
  GL.Asinh: {family: narrow_unary, computes: asinh(operand), summary: Inverse hyperbolic sine.}
  GL.Acosh: {family: narrow_unary, computes: acosh(operand), summary: Inverse hyperbolic cosine.}
  GL.Atanh: {family: narrow_unary, computes: atanh(operand), summary: Inverse hyperbolic tangent.}

  GL.Pow: {family: narrow_binary, computes: "pow(lhs, rhs) if lhs > 0 else unknown", summary: "`lhs`, which is not negative, to the power of `rhs`."}
  GL.Exp: {family: narrow_unary, computes: exp(operand), summary: e to a power.}
  GL.Exp2: {family: narrow_unary, computes: exp2(operand), summary: 2 to a power.}
  GL.Log: {family: narrow_unary, computes: log(operand), summary: The natural logarithm.}
  GL.Log2: {family: narrow_unary, computes: log2(operand), summary: The logarithm to base 2.}
  GL.Sqrt:
    family: math_unary
    summary: The square root.
    computes: undefined if operand < 0 else sqrt(operand)
    effects: [speculatable]
  GL.InverseSqrt: {family: [math_unary, approximation], computes: 1.0 / sqrt(operand), summary: One over the square root.}

  GL.FMin: {family: math_binary, computes: "lesser(lhs, rhs)", summary: The smaller float; either one if one is NaN.}
  GL.FMax: {family: math_binary, computes: "greater(lhs, rhs)", summary: The larger float; either one if one is NaN.}
  GL.NMin: {family: math_binary, computes: "lesser_number(lhs, rhs)", summary: The smaller float; the other if one is NaN.}
  GL.NMax: {family: math_binary, computes: "greater_number(lhs, rhs)", summary: The larger float; the other if one is NaN.}
  GL.SMin:
    family: int_math_binary
    traits: [commutative]
    summary: The smaller signed integer.
    computes: min(signed(lhs), signed(rhs))
  GL.SMax:
    family: int_math_binary
    traits: [commutative]
    summary: The larger signed integer.
    computes: max(signed(lhs), signed(rhs))
  GL.UMin:
    family: int_math_binary
    traits: [commutative]
    summary: The smaller unsigned integer.
    computes: min(unsigned(lhs), unsigned(rhs))
  GL.UMax:
    family: int_math_binary
    traits: [commutative]
    summary: The larger unsigned integer.
    computes: max(unsigned(lhs), unsigned(rhs))
  GL.FClamp:
    family: math_ternary
    summary: A float `x`, kept between `y` and `z`.
    computes: undefined if y > z else lesser(greater(x, y), z)
    effects: [speculatable]
    example: |
      func.func @limit(%x: f32, %low: f32, %high: f32) -> f32 {
        %0 = spirv.GL.FClamp %x, %low, %high : f32
        return %0 : f32
      }
  GL.NClamp:
    family: math_ternary
    summary: "A float `x`, kept between `y` and `z`; NaN gives `y`."
    computes: undefined if y > z else lesser_number(greater_number(x, y), z)
    effects: [speculatable]
  GL.SClamp:
    family: int_math_ternary
    summary: "A signed `x`, kept between `y` and `z`."
    computes: between(signed(x), signed(y), signed(z))
    effects: [speculatable]
  GL.UClamp:
    family: int_math_ternary
    summary: "An unsigned `x`, kept between `y` and `z`."
    computes: between(unsigned(x), unsigned(y), unsigned(z))
    effects: [speculatable]

  GL.Fma: {family: math_ternary, computes: "agreed(fma(x, y, z), x * y + z)", summary: "`x * y + z`."}
  GL.FMix:
    family: [same_types, approximation]
    computes: x * (1.0 - a) + y * a
    summary: "The blend `x * (1 - a) + y * a`."
    operands: {x: T, y: T, a: T}
    format: "attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $a `:` type($a) `->` type($result)"
  GL.IMix: {family: int_math_ternary, summary: Reserved; no valid module has it.}
  GL.Step:
    family: same_types
    summary: 0.0 below the edge, and 1.0 from there on.
    operands: {edge: T, x: T}
    computes: unknown if are_unordered(edge, x) else 0.0 if x < edge else 1.0
  GL.SmoothStep:
    family: [same_types, approximation]
    computes: unknown if not edge0 < edge1 else 0.0 if x <= edge0 else 1.0 if x >= edge1 else eased((x - edge0) / (edge1 - edge0))
    summary: Rises from 0.0 to 1.0 between two edges, along a Hermite curve.
    operands: {edge0: T, edge1: T, x: T}

  GL.Modf:
    summary: The fraction of a float; its whole part is stored through `whole`.
    vars: {T: FloatLike}
    operands: {x: T, whole: TypedPointer & points_to(T)}
    results: {result: T}
    effects: {writes: whole}
    format: "operands attr-dict `:` type(operands)"
  GL.Frexp:
    summary: The significand of a float; its exponent is stored through `exp`.
    vars: {T: FloatLike}
    operands: {x: T, exp: TypedPointer & points_to_integers(T)}
    results: {result: T}
    effects: {writes: exp}
    format: "operands attr-dict `:` type(operands)"
  GL.ModfStruct:
    family: changes_type
    summary: The fraction and the whole part of a float.
    operands: {operand: FloatLike}
    results: {result: pair_of(operand)}
    computes: unknown if are_opposite_zeros(operand, abs(operand)) else [with_sign_of(operand - trunc(operand), operand), trunc(operand)]
  GL.FrexpStruct:
    family: changes_type
    summary: The significand and the exponent of a float.
    operands: {operand: FloatLike}
    results: {result: splits(operand)}
    computes: >-
      [operand, 0] if unflushed(finite(operand)) == 0
      else [scale(operand, -1 - exponent_of(operand)), exponent_of(operand) + 1]
    effects: [speculatable]
  GL.Ldexp:
    summary: "`x` times 2 to the power of `exp`."
    vars: {T: FloatLike}
    operands: {x: T, exp: IntLike & same_length(T)}
    results: {y: T}
    traits: [pure]
    computes: unflushed(scale(unflushed(x), signed(exp))) if -largest_exponent(x) < signed(exp) <= largest_exponent(x) + 1 else unknown
    format: "attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($y)"

  GL.PackSnorm4x8:
    family: pack4
    summary: "Four floats in [-1, 1] as the bytes of a word."
    computes: packed(lanes(operand), -1, 8)
  GL.PackUnorm4x8: {family: pack4, computes: "packed(lanes(operand), 0, 8)", summary: "Four floats in [0, 1] as the bytes of a word."}
  GL.PackSnorm2x16:
    family: pack2
    summary: "Two floats in [-1, 1] as the halves of a word."
    computes: packed(lanes(operand), -1, 16)
  GL.PackUnorm2x16:
    family: pack2
    summary: "Two floats in [0, 1] as the halves of a word."
    computes: packed(lanes(operand), 0, 16)
  GL.PackHalf2x16:
    family: pack2
    summary: "Two floats, rounded to 16 bits, in one word."
    computes: sum(unsigned(bits(exact_half(lanes(operand)[n]))) << 16 * n for n in range(2))
  GL.PackDouble2x32:
    family: changes_type
    summary: The double whose bits are two words, the low one first.
    operands: {operand: "Tuple<Int32, 2>"}
    results: {result: f64}
    computes: finite(float_with_bits(bits(unsigned(lanes(operand)[1]) << 32 | unsigned(lanes(operand)[0]), 64), f64))
    effects: [speculatable]
  GL.UnpackSnorm4x8: {family: unpack4, summary: "The bytes of a word as floats in [-1, 1]."}
  GL.UnpackUnorm4x8: {family: unpack4, summary: "The bytes of a word as floats in [0, 1]."}
  GL.UnpackSnorm2x16: {family: unpack2, summary: "The halves of a word as floats in [-1, 1]."}
  GL.UnpackUnorm2x16: {family: unpack2, summary: "The halves of a word as floats in [0, 1]."}
  GL.UnpackHalf2x16:
    family: unpack2
    summary: The two 16-bit floats in a word.
    computes: "[half_at(operand, 0), half_at(operand, 16)]"
  GL.UnpackDouble2x32:
    family: changes_type
    summary: The bits of a double as two words, the low one first.
    operands: {operand: f64}
    results: {result: "Tuple<Int32, 2>"}
    infer: {result: "vector_type(2, i32)"}
    computes: "[unsigned(bits(operand)), unsigned(bits(operand)) >> 32]"

  GL.Length:
    summary: The Euclidean length of a vector.
    operands: {operand: FloatLike}
    results: {result: Float & component_of(operand)}
    family: approximation
    computes: sqrt(inner_product(lanes(operand), lanes(operand)))
    format: "$operand attr-dict `:` type($operand) `->` type($result)"
  GL.Distance:
    summary: The Euclidean distance between two points.
    vars: {T: FloatLike}
    operands: {p0: T, p1: any_form(T)}
    results: {result: Float & component_of(T)}
    traits: [pure]
    format: "operands attr-dict `:` type(operands) `->` type($result)"
  GL.Cross: {family: math_binary, vars: {T: "Tuple<Float, 3>"}, summary: The cross product of two vectors of three components.}
  GL.Normalize:
    family: [math_unary, approximation]
    summary: A vector scaled to length 1.
    computes: divided(lanes(operand), sqrt(inner_product(lanes(operand), lanes(operand))))
  GL.FaceForward:
    family: same_types
    summary: "`normal` if `dot(reference, incident)` is negative, and else `-normal`."
    operands: {normal: T, incident: T, reference: T}
  GL.Reflect: {family: math_binary, summary: The direction `lhs` mirrored at a surface with normal `rhs`.}
  GL.Refract:
    family: same_types
    summary: A direction bent at a surface, by the ratio `eta` of the indices of refraction.
    operands: {incident: T, normal: T, eta: Float}
    format: "operands attr-dict `:` type($result) `,` type($eta)"
  GL.Determinant:
    family: changes_type
    summary: The determinant of a matrix.
    operands: {operand: SquareMatrix}
    results: {result: component_of(operand)}
  GL.MatrixInverse: {family: math_unary, vars: {T: SquareMatrix}, summary: The inverse of a matrix.}

  GL.FindILsb:
    family: bit_unary
    summary: "The place of the lowest set bit, or -1."
    computes: -1 if operand == 0 else trailing_zeros(operand)
  GL.FindSMsb:
    family: bit_unary
    vars: {T: Like<Int32>}
    summary: The place of the highest bit that differs from the sign, or -1.
    computes: highest_bit(unsigned(~operand if signed(operand) < 0 else operand))
  GL.FindUMsb:
    family: bit_unary
    vars: {T: Like<Int32>}
    summary: The place of the highest set bit, or -1.
    computes: highest_bit(unsigned(operand))

  GL.InterpolateAtCentroid:
    family: interpolation
    summary: An input's value at a point that the primitive covers.
  GL.InterpolateAtSample:
    family: interpolation
    summary: An input's value at one of the pixel's samples.
    operands: {sample: Int32}
  GL.InterpolateAtOffset:
    family: interpolation
    summary: An input's value at an offset from the pixel's centre.
    operands: {offset: "Tuple<Float16or32, 2>"}
