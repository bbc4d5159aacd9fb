summary: The OpenCL.std extended instructions.

constraints:
  CLVector<E>: {is: "Tuple<E, 2 | 3 | 4 | 8 | 16>", summary: "vector of {E} values of length 2/3/4/8/16"}
  CLLike<E>: E | CLVector<E>
  Shuffled<E>: {is: "Tuple<E, 2 | 4 | 8 | 16>", summary: "vector of {E} values of length 2/4/8/16"}
  CLPoint: {is: "Float | Tuple<Float, 2 | 3 | 4>", summary: a float or a vector of up to four}
  WideFloat: {is: f32 | f64, summary: 32/64-bit float}
  Character: {is: IntegerType, where: {width: 8}, summary: 8-bit integer}
  Characters: {is: ArrayType, where: {element: Character}, summary: an array of those}
  Writable:
    is: PointerType
    where: {storage_class: StorageClass.Generic | StorageClass.CrossWorkgroup | StorageClass.Workgroup | StorageClass.Function}
    summary: pointer in the Generic, CrossWorkgroup, Workgroup or Function storage class
  Readable:
    is: PointerType
    where: {storage_class: StorageClass.UniformConstant | StorageClass.Generic | StorageClass.CrossWorkgroup | StorageClass.Workgroup | StorageClass.Function}
    summary: pointer in the UniformConstant, Generic, CrossWorkgroup, Workgroup or Function storage class

relations:
  as_wide_as: have components as wide as those of {0}
  twice_as_wide_as: have components twice as wide as those of {0}
  same_component: have the same component type as {0}
  points_to_component: point to the component type of {0}

functions:
  component_width(type t): bit_width(component_of(t))
  as_wide_as(type t, type other): component_width(t) == component_width(other)
  twice_as_wide_as(type t, type other): component_width(t) == 2 * component_width(other)
  same_component(type t, type other): component_of(t) == component_of(other)
  points_to_component(type pointer, type vector): stored_in(component_of(vector), pointer)
  is_size(type t, AddressingModel model): width(t) == (32 if model == Physical32 else 64 if model == Physical64 else unknown)
  signed24(bits a): signed(a) if -0x800000 <= signed(a) < 0x800000 else unknown
  unsigned24(bits a): unsigned(a) if unsigned(a) < 0x1000000 else unknown
  rotated(bits a, int count): a << count | unsigned(a) >> width(a) - count
  picked(list<lane> choices, bits mask): choices[unsigned(mask) % len(choices)]
  joined(bits high, bits low): unsigned(high) << width(low) | unsigned(low)
  neighbour(float x, int step): float_with_bits(bits(x) + step, type(x))

families:
  cl_unary: {family: math_unary, vars: {T: CLLike<Float>}}
  cl_binary: {family: math_binary, vars: {T: CLLike<Float>}}
  cl_ternary: {family: math_ternary, vars: {T: CLLike<Float>}}
  cl_int_unary: {family: math_unary, vars: {T: CLLike<Int>}}
  cl_int_binary: {family: math_binary, vars: {T: CLLike<Int>}}
  cl_int_ternary: {family: math_ternary, vars: {T: CLLike<Int>}}
  mul24: {family: math_binary, vars: {T: CLLike<Int32>}}
  mad24: {family: math_ternary, vars: {T: CLLike<Int32>}}
  float_and_int:
    vars: {T: CLLike<Float>}
    operands: {lhs: T, rhs: Like<Int32> & same_length(T)}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type(operands)"
  stores_float:
    vars: {T: CLLike<Float>}
    operands: {x: T, ptr: Writable & points_to(T)}
    results: {result: T}
    effects: {writes: ptr}
    format: "operands attr-dict `:` type(operands)"
  stores_int: {family: stores_float, operands: {ptr: Writable & PointerTo<Like<Int32>> & points_to_integers(T)}}
  cl_length:
    family: changes_type
    operands: {operand: CLPoint}
    results: {result: component_of(operand)}
  cl_distance:
    vars: {T: CLPoint}
    operands: {p0: T, p1: T}
    results: {result: component_of(T)}
    traits: [pure]
  upsample:
    vars: {T: CLLike<Int>}
    operands: {hi: T, lo: T}
    results: {result: IntLike & same_length(T) & twice_as_wide_as(T)}
    traits: [pure]
  with_offset:
    requires:
      is_size(offset, addressing_model(result)): the offset must be as wide as an address, but is '{offset}'
  cl_load:
    family: with_offset
    operands: {offset: Int, ptr: Readable}
    effects: {reads: ptr}
  vector_load:
    family: cl_load
    attributes: {n: U32}
    results: {result: CLVector<Numerical>}
    requires:
      n == component_count(result): reads {n} components, but gives '{result}'
  half_load: {family: vector_load, operands: {ptr: Readable & PointerTo<f16>}, results: {result: CLVector<Float>}}
  half_store:
    family: with_offset
    operands: {data: CLVector<WideFloat>, offset: Int, ptr: Writable & PointerTo<f16>}
    results: {result: none}
    effects: {writes: ptr}
  rounded_half_store: {family: half_store, attributes: {mode: FPRoundingMode}}

ops:
  CL.acos: {family: cl_unary, summary: Arc cosine.}
  CL.acosh: {family: cl_unary, summary: Inverse hyperbolic cosine.}
  CL.acospi: {family: cl_unary, summary: "Arc cosine, divided by pi."}
  CL.asin: {family: cl_unary, summary: Arc sine.}
  CL.asinh: {family: cl_unary, summary: Inverse hyperbolic sine.}
  CL.asinpi: {family: cl_unary, summary: "Arc sine, divided by pi."}
  CL.atan: {family: cl_unary, summary: Arc tangent.}
  CL.atanh: {family: cl_unary, summary: Inverse hyperbolic tangent.}
  CL.atanpi: {family: cl_unary, summary: "Arc tangent, divided by pi."}
  CL.cos: {family: cl_unary, summary: Cosine.}
  CL.cosh: {family: cl_unary, summary: Hyperbolic cosine.}
  CL.cospi: {family: cl_unary, summary: The cosine of pi times a float.}
  CL.sin: {family: cl_unary, summary: Sine.}
  CL.sinh: {family: cl_unary, summary: Hyperbolic sine.}
  CL.sinpi: {family: cl_unary, summary: The sine of pi times a float.}
  CL.tan: {family: cl_unary, summary: Tangent.}
  CL.tanh: {family: cl_unary, summary: Hyperbolic tangent.}
  CL.tanpi: {family: cl_unary, summary: The tangent of pi times a float.}
  CL.degrees: {family: cl_unary, summary: Radians as degrees.}
  CL.radians: {family: cl_unary, summary: Degrees as radians.}
  CL.exp: {family: cl_unary, summary: e to a power.}
  CL.exp2: {family: cl_unary, summary: 2 to a power.}
  CL.exp10: {family: cl_unary, summary: 10 to a power.}
  CL.expm1: {family: cl_unary, summary: "`exp(x) - 1`, exact near zero."}
  CL.log: {family: cl_unary, summary: The natural logarithm.}
  CL.log2: {family: cl_unary, summary: The logarithm to base 2.}
  CL.log10: {family: cl_unary, summary: The logarithm to base 10.}
  CL.log1p: {family: cl_unary, summary: "`log(1 + x)`, exact near zero."}
  CL.logb:
    family: cl_unary
    summary: "The exponent of a float, as a float."
    computes: -inf if operand == 0 else exponent_of(operand) if is_finite(operand) else abs(operand)
  CL.sqrt: {family: cl_unary, computes: sqrt(operand), summary: The square root.}
  CL.rsqrt: {family: cl_unary, summary: One over the square root.}
  CL.cbrt: {family: cl_unary, summary: The cube root.}
  CL.erf: {family: cl_unary, summary: The error function.}
  CL.erfc: {family: cl_unary, summary: One minus the error function.}
  CL.tgamma: {family: cl_unary, summary: The gamma function.}
  CL.lgamma: {family: cl_unary, summary: The logarithm of the gamma function's magnitude.}
  CL.ceil: {family: cl_unary, computes: ceil(operand), summary: Rounds up.}
  CL.floor: {family: cl_unary, computes: floor(operand), summary: Rounds down.}
  CL.trunc: {family: cl_unary, computes: trunc(operand), summary: Rounds toward zero.}
  CL.rint: {family: cl_unary, computes: round_even(operand), summary: The nearest whole number; halves go to the even one.}
  CL.round: {family: cl_unary, computes: round_away(operand), summary: The nearest whole number; halves go away from zero.}
  CL.fabs: {family: cl_unary, computes: abs(operand), summary: The magnitude of a float.}
  CL.sign:
    family: cl_unary
    summary: "-1.0, 1.0 or a zero, by the sign of a float."
    computes: 1.0 if operand > 0 else -1.0 if operand < 0 else 0.0 if is_nan(operand) else operand
  CL.normalize: {family: cl_unary, vars: {T: CLPoint}, summary: A vector scaled to length 1.}
  CL.fast_normalize: {family: cl_unary, vars: {T: CLPoint}, summary: "`normalize`, to half precision."}

  CL.atan2: {family: cl_binary, summary: "The angle of the point `(rhs, lhs)`."}
  CL.atan2pi: {family: cl_binary, summary: "`atan2`, divided by pi."}
  CL.pow: {family: cl_binary, summary: "`lhs` to the power of `rhs`."}
  CL.powr: {family: cl_binary, summary: "`lhs`, which is not negative, to the power of `rhs`."}
  CL.hypot: {family: cl_binary, summary: The root of the sum of two squares.}
  CL.copysign: {family: cl_binary, computes: "with_sign_of(lhs, rhs)", summary: "`lhs` with the sign of `rhs`."}
  CL.fdim:
    family: cl_binary
    summary: "`lhs - rhs` where that is positive, and else zero."
    computes: 0.0 if lhs <= rhs else lhs - rhs
  CL.fmax: {family: cl_binary, computes: "greater_number(lhs, rhs)", summary: The larger float; the other if one is NaN.}
  CL.fmin: {family: cl_binary, computes: "lesser_number(lhs, rhs)", summary: The smaller float; the other if one is NaN.}
  CL.fmax_common:
    family: cl_binary
    summary: The larger of two finite floats.
    computes: greater(finite(lhs), finite(rhs))
    effects: [speculatable]
  CL.fmin_common:
    family: cl_binary
    summary: The smaller of two finite floats.
    computes: lesser(finite(lhs), finite(rhs))
    effects: [speculatable]
  CL.maxmag:
    family: cl_binary
    summary: The float of larger magnitude.
    computes: lhs if abs(lhs) > abs(rhs) else rhs if abs(rhs) > abs(lhs) else greater_number(lhs, rhs)
  CL.minmag:
    family: cl_binary
    summary: The float of smaller magnitude.
    computes: lhs if abs(lhs) < abs(rhs) else rhs if abs(rhs) < abs(lhs) else lesser_number(lhs, rhs)
  CL.fmod: {family: cl_binary, computes: "fmod(lhs, rhs)", summary: The remainder with the sign of the dividend.}
  CL.remainder: {family: cl_binary, summary: The remainder from the nearest whole quotient.}
  CL.nextafter:
    family: cl_binary
    summary: The float next to `lhs` in the direction of `rhs`.
    computes:
      lhs + rhs if are_unordered(lhs, rhs) else rhs if lhs == rhs else with_sign_of(neighbour(abs(lhs), 1), rhs) if lhs == 0
      else neighbour(lhs, 1 if (lhs < rhs) == (lhs > 0) else -1)
  CL.step: {family: cl_binary, computes: 0.0 if rhs < lhs else 1.0, summary: "0.0 where `rhs` is below `lhs`, and else 1.0."}
  CL.cross: {family: cl_binary, vars: {T: "Tuple<Float, 3 | 4>"}, summary: The cross product.}

  CL.fma: {family: cl_ternary, computes: "fma(x, y, z)", summary: "`x * y + z`, rounded once."}
  CL.mad: {family: cl_ternary, summary: "`x * y + z`, fast rather than exact."}
  CL.mix: {family: cl_ternary, summary: The blend `x + (y - x) * z`.}
  CL.fclamp:
    family: cl_ternary
    summary: "A float `x`, kept between `y` and `z`."
    computes: undefined if y > z else lesser_number(greater_number(x, y), z)
    effects: [speculatable]
  CL.smoothstep: {family: cl_ternary, summary: Rises from 0.0 to 1.0 as `z` goes from `x` to `y`.}

  CL.half_cos: {family: cl_unary, summary: "`cos`, to half precision."}
  CL.half_sin: {family: cl_unary, summary: "`sin`, to half precision."}
  CL.half_tan: {family: cl_unary, summary: "`tan`, to half precision."}
  CL.half_exp: {family: cl_unary, summary: "`exp`, to half precision."}
  CL.half_exp2: {family: cl_unary, summary: "`exp2`, to half precision."}
  CL.half_exp10: {family: cl_unary, summary: "`exp10`, to half precision."}
  CL.half_log: {family: cl_unary, summary: "`log`, to half precision."}
  CL.half_log2: {family: cl_unary, summary: "`log2`, to half precision."}
  CL.half_log10: {family: cl_unary, summary: "`log10`, to half precision."}
  CL.half_sqrt: {family: cl_unary, summary: "`sqrt`, to half precision."}
  CL.half_rsqrt: {family: cl_unary, summary: "`rsqrt`, to half precision."}
  CL.half_recip: {family: cl_unary, summary: "`1 / x`, to half precision."}
  CL.half_divide: {family: cl_binary, summary: "Division, to half precision."}
  CL.half_powr: {family: cl_binary, summary: "`powr`, to half precision."}

  CL.native_cos: {family: cl_unary, summary: "`cos`, to the device's precision."}
  CL.native_sin: {family: cl_unary, summary: "`sin`, to the device's precision."}
  CL.native_tan: {family: cl_unary, summary: "`tan`, to the device's precision."}
  CL.native_exp: {family: cl_unary, summary: "`exp`, to the device's precision."}
  CL.native_exp2: {family: cl_unary, summary: "`exp2`, to the device's precision."}
  CL.native_exp10: {family: cl_unary, summary: "`exp10`, to the device's precision."}
  CL.native_log: {family: cl_unary, summary: "`log`, to the device's precision."}
  CL.native_log2: {family: cl_unary, summary: "`log2`, to the device's precision."}
  CL.native_log10: {family: cl_unary, summary: "`log10`, to the device's precision."}
  CL.native_sqrt: {family: cl_unary, summary: "`sqrt`, to the device's precision."}
  CL.native_rsqrt: {family: cl_unary, summary: "`rsqrt`, to the device's precision."}
  CL.native_recip: {family: cl_unary, summary: "`1 / x`, to the device's precision."}
  CL.native_divide: {family: cl_binary, summary: "Division, to the device's precision."}
  CL.native_powr: {family: cl_binary, summary: "`powr`, to the device's precision."}

  CL.s_abs: {family: cl_int_unary, computes: abs(signed(operand)), summary: The magnitude of a signed integer.}
  CL.u_abs: {family: cl_int_unary, computes: operand, summary: An unsigned integer as it is.}
  CL.clz: {family: cl_int_unary, computes: leading_zeros(operand), summary: How many zeros lead.}
  CL.ctz: {family: cl_int_unary, computes: trailing_zeros(operand), summary: How many zeros trail.}
  CL.popcount: {family: cl_int_unary, computes: bit_count(unsigned(operand)), summary: How many bits are set.}

  CL.s_max: {family: cl_int_binary, computes: "max(signed(lhs), signed(rhs))", summary: The larger signed integer.}
  CL.u_max: {family: cl_int_binary, computes: "max(unsigned(lhs), unsigned(rhs))", summary: The larger unsigned integer.}
  CL.s_min: {family: cl_int_binary, computes: "min(signed(lhs), signed(rhs))", summary: The smaller signed integer.}
  CL.u_min: {family: cl_int_binary, computes: "min(unsigned(lhs), unsigned(rhs))", summary: The smaller unsigned integer.}
  CL.s_abs_diff: {family: cl_int_binary, computes: abs(signed(lhs) - signed(rhs)), summary: The distance between signed integers.}
  CL.u_abs_diff:
    family: cl_int_binary
    summary: The distance between unsigned integers.
    computes: abs(unsigned(lhs) - unsigned(rhs))
  CL.s_add_sat:
    family: cl_int_binary
    summary: Saturating signed addition.
    computes: saturated_signed(signed(lhs) + signed(rhs), width(lhs))
  CL.u_add_sat:
    family: cl_int_binary
    summary: Saturating unsigned addition.
    computes: saturated_unsigned(unsigned(lhs) + unsigned(rhs), width(lhs))
  CL.s_sub_sat:
    family: cl_int_binary
    summary: Saturating signed subtraction.
    computes: saturated_signed(signed(lhs) - signed(rhs), width(lhs))
  CL.u_sub_sat:
    family: cl_int_binary
    summary: Saturating unsigned subtraction.
    computes: saturated_unsigned(unsigned(lhs) - unsigned(rhs), width(lhs))
  CL.s_hadd: {family: cl_int_binary, computes: (signed(lhs) + signed(rhs)) >> 1, summary: "The signed mean, rounded down."}
  CL.u_hadd: {family: cl_int_binary, computes: (unsigned(lhs) + unsigned(rhs)) >> 1, summary: "The unsigned mean, rounded down."}
  CL.s_rhadd: {family: cl_int_binary, computes: (signed(lhs) + signed(rhs) + 1) >> 1, summary: "The signed mean, rounded up."}
  CL.u_rhadd: {family: cl_int_binary, computes: (unsigned(lhs) + unsigned(rhs) + 1) >> 1, summary: "The unsigned mean, rounded up."}
  CL.s_mul_hi:
    family: cl_int_binary
    summary: The high half of the signed product.
    computes: high_half(signed(lhs) * signed(rhs), lhs)
  CL.u_mul_hi:
    family: cl_int_binary
    summary: The high half of the unsigned product.
    computes: high_half(unsigned(lhs) * unsigned(rhs), lhs)
  CL.s_mul24: {family: mul24, computes: signed24(lhs) * signed24(rhs), summary: The product of 24-bit signed integers.}
  CL.u_mul24: {family: mul24, computes: unsigned24(lhs) * unsigned24(rhs), summary: The product of 24-bit unsigned integers.}
  CL.rotate:
    family: cl_int_binary
    summary: "`lhs` rotated toward the high bits by `rhs`."
    computes: rotated(lhs, unsigned(rhs) % width(lhs))

  CL.s_clamp:
    family: cl_int_ternary
    summary: "The signed `x`, kept between `y` and `z`."
    computes: between(signed(x), signed(y), signed(z))
    effects: [speculatable]
  CL.u_clamp:
    family: cl_int_ternary
    summary: "The unsigned `x`, kept between `y` and `z`."
    computes: between(unsigned(x), unsigned(y), unsigned(z))
    effects: [speculatable]
  CL.s_mad_hi:
    family: cl_int_ternary
    summary: "The high half of the signed `x * y`, plus `z`."
    computes: high_half(signed(x) * signed(y), x) + z
  CL.u_mad_hi:
    family: cl_int_ternary
    summary: "The high half of the unsigned `x * y`, plus `z`."
    computes: high_half(unsigned(x) * unsigned(y), x) + z
  CL.s_mad_sat:
    family: cl_int_ternary
    summary: Saturating signed `x * y + z`.
    computes: saturated_signed(signed(x) * signed(y) + signed(z), width(x))
  CL.u_mad_sat:
    family: cl_int_ternary
    summary: Saturating unsigned `x * y + z`.
    computes: saturated_unsigned(unsigned(x) * unsigned(y) + unsigned(z), width(x))
  CL.s_mad24: {family: mad24, computes: signed24(x) * signed24(y) + z, summary: "`x * y + z` for 24-bit signed `x` and `y`."}
  CL.u_mad24: {family: mad24, computes: unsigned24(x) * unsigned24(y) + z, summary: "`x * y + z` for 24-bit unsigned `x` and `y`."}

  CL.ldexp: {family: float_and_int, computes: "scale(lhs, signed(rhs))", summary: "`lhs` times 2 to the power of `rhs`."}
  CL.pown: {family: float_and_int, summary: A float to a whole power.}
  CL.rootn: {family: float_and_int, summary: The `rhs`-th root of `lhs`.}
  CL.fract: {family: stores_float, summary: "`x - floor(x)`; the floor is stored."}
  CL.modf: {family: stores_float, summary: The fraction of a float; its whole part is stored.}
  CL.sincos: {family: stores_float, summary: The sine; the cosine is stored.}
  CL.frexp: {family: stores_int, summary: The significand of a float; its exponent is stored.}
  CL.lgamma_r: {family: stores_int, summary: "`lgamma`; the sign of the gamma function is stored."}
  CL.remquo:
    summary: "`remainder`; the low bits of the quotient are stored."
    vars: {T: CLLike<Float>}
    operands: {x: T, y: T, ptr: Writable & PointerTo<Like<Int32>> & points_to_integers(T)}
    results: {result: T}
    effects: {writes: ptr}
  CL.ilogb:
    family: changes_type
    summary: The exponent of a float.
    operands: {operand: CLLike<Float>}
    results: {result: Like<Int32> & same_length(operand)}
    computes: exponent_of(operand) if is_finite(operand) and operand != 0 else unknown
  CL.nan:
    family: changes_type
    summary: A quiet NaN with a payload.
    operands: {operand: CLLike<Int>}
    results: {result: FloatLike & same_length(operand) & as_wide_as(operand)}
  CL.length: {family: cl_length, summary: The Euclidean length of a vector.}
  CL.fast_length: {family: cl_length, summary: "`length`, to half precision."}
  CL.distance: {family: cl_distance, summary: The Euclidean distance between two points.}
  CL.fast_distance: {family: cl_distance, summary: "`distance`, to half precision."}
  CL.s_upsample: {family: upsample, computes: "joined(hi, lo)", summary: A signed integer from its high and low halves.}
  CL.u_upsample: {family: upsample, computes: "joined(hi, lo)", summary: An unsigned integer from its high and low halves.}

  CL.bitselect:
    family: cl_ternary
    vars: {T: CLLike<Numerical>}
    summary: The bits of `y` where those of `z` are set, and else those of `x`.
    computes: reinterpret(bits(x) & ~bits(z) | bits(y) & bits(z), result)
  CL.select:
    summary: "`b` where `c` is true or, in a vector, negative; and else `a`."
    vars: {T: CLLike<Numerical>}
    operands: {a: T, b: T, c: IntLike & same_length(T) & as_wide_as(T)}
    results: {result: T}
    traits: [pure]
    computes: b if (c != 0 if lane_count(c) == 1 else signed(c) < 0) else a
  CL.shuffle:
    summary: The components of a vector that a mask picks.
    operands: {x: Shuffled<Numerical>, mask: Shuffled<Int> & as_wide_as(x)}
    results: {result: Shuffled<Numerical> & same_component(x) & same_length(mask)}
    traits: [pure]
    computes: picked(lanes(x), mask)
  CL.shuffle2:
    summary: The components of two vectors that a mask picks.
    vars: {T: Shuffled<Numerical>}
    operands: {x: T, y: T, mask: Shuffled<Int> & as_wide_as(x)}
    results: {result: Shuffled<Numerical> & same_component(x) & same_length(mask)}
    traits: [pure]
    computes: picked(lanes(x) if unsigned(mask) & len(lanes(x)) == 0 else lanes(y), mask)

  CL.vloadn:
    family: vector_load
    summary: Reads the `n` scalars at `ptr + offset * n`.
    operands: {ptr: Readable & points_to_component(result)}
  CL.vload_half:
    family: cl_load
    summary: Reads a half and widens it.
    operands: {ptr: Readable & PointerTo<f16>}
    results: {result: Float}
  CL.vload_halfn: {family: half_load, summary: Reads `n` halves and widens them.}
  CL.vloada_halfn: {family: half_load, summary: Reads an aligned vector of halves and widens them.}
  CL.vstoren:
    family: half_store
    summary: Writes the components of a vector one after another.
    operands: {data: CLVector<Numerical>, ptr: Writable & points_to_component(data)}
  CL.vstore_half: {family: half_store, operands: {data: WideFloat}, summary: Writes a float as a half.}
  CL.vstore_halfn: {family: half_store, summary: Writes floats as halves.}
  CL.vstorea_halfn: {family: half_store, summary: Writes floats as an aligned vector of halves.}
  CL.vstore_half_r: {family: rounded_half_store, operands: {data: WideFloat}, summary: "`vstore_half` with a rounding mode."}
  CL.vstore_halfn_r: {family: rounded_half_store, summary: "`vstore_halfn` with a rounding mode."}
  CL.vstorea_halfn_r: {family: rounded_half_store, summary: "`vstorea_halfn` with a rounding mode."}
  CL.prefetch:
    summary: Hints that elements will soon be read.
    operands: {ptr: PointerTo<CLLike<Numerical>>, num_elements: Int}
    results: {result: none}
    requires:
      ptr.storage_class == CrossWorkgroup: fetches only from CrossWorkgroup, but got '{ptr}'
      is_size(num_elements, addressing_model(result)): the count must be as wide as an address, but is '{num_elements}'
    effects: {reads: ptr, volatile: true}
  CL.printf:
    summary: Prints values by a format string, and gives 0 or, on failure, -1.
    operands: {format: Readable & PointerTo<Character | Characters>, arguments: variadic<Object>}
    results: {result: Int32}
    effects: [reads, writes, volatile]
    infer: {result: i32}
    format: "$format ($arguments^)? attr-dict `:` type(operands) `->` type($result)"
