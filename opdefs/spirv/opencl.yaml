summary: The OpenCL.std extended instructions.

families:
  float_and_int:
    vars: {T: FloatLike}
    operands: {lhs: T, rhs: IntLike & same_length(T)}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type(operands)"
  stores_float:
    vars: {T: FloatLike}
    operands: {x: T, ptr: Pointer & points_to(T)}
    results: {result: T}
    format: "operands attr-dict `:` type(operands)"
  stores_int: {family: stores_float, operands: {ptr: Pointer & points_to_integers(T)}}
  cl_length:
    family: changes_type
    operands: {operand: FloatLike}
    results: {result: component_of(operand)}
  cl_distance:
    vars: {T: FloatLike}
    operands: {p0: T, p1: T}
    results: {result: component_of(T)}
    traits: [pure]
  upsample:
    vars: {T: IntLike}
    operands: {hi: T, lo: any_sign(T)}
    results: {result: IntLike & same_length(T)}
    traits: [pure]
  vector_load:
    operands: {offset: Int, ptr: Pointer}
    attributes: {n: U32}
    results: {result: Vector<Numerical>}
  half_load: {family: vector_load, results: {result: FloatVector}}
  half_store:
    operands: {data: FloatLike, offset: Int, ptr: Pointer}
    results: {result: none}
  rounded_half_store: {family: half_store, attributes: {mode: FPRoundingMode}}

ops:
  CL.acos: {family: math_unary, summary: Arc cosine.}
  CL.acosh: {family: math_unary, summary: Inverse hyperbolic cosine.}
  CL.acospi: {family: math_unary, summary: "Arc cosine, divided by pi."}
  CL.asin: {family: math_unary, summary: Arc sine.}
  CL.asinh: {family: math_unary, summary: Inverse hyperbolic sine.}
  CL.asinpi: {family: math_unary, summary: "Arc sine, divided by pi."}
  CL.atan: {family: math_unary, summary: Arc tangent.}
  CL.atanh: {family: math_unary, summary: Inverse hyperbolic tangent.}
  CL.atanpi: {family: math_unary, summary: "Arc tangent, divided by pi."}
  CL.cos: {family: math_unary, summary: Cosine.}
  CL.cosh: {family: math_unary, summary: Hyperbolic cosine.}
  CL.cospi: {family: math_unary, summary: The cosine of pi times a float.}
  CL.sin: {family: math_unary, summary: Sine.}
  CL.sinh: {family: math_unary, summary: Hyperbolic sine.}
  CL.sinpi: {family: math_unary, summary: The sine of pi times a float.}
  CL.tan: {family: math_unary, summary: Tangent.}
  CL.tanh: {family: math_unary, summary: Hyperbolic tangent.}
  CL.tanpi: {family: math_unary, summary: The tangent of pi times a float.}
  CL.degrees: {family: math_unary, summary: Radians as degrees.}
  CL.radians: {family: math_unary, summary: Degrees as radians.}
  CL.exp: {family: math_unary, summary: e to a power.}
  CL.exp2: {family: math_unary, summary: 2 to a power.}
  CL.exp10: {family: math_unary, summary: 10 to a power.}
  CL.expm1: {family: math_unary, summary: "`exp(x) - 1`, exact near zero."}
  CL.log: {family: math_unary, summary: The natural logarithm.}
  CL.log2: {family: math_unary, summary: The logarithm to base 2.}
  CL.log10: {family: math_unary, summary: The logarithm to base 10.}
  CL.log1p: {family: math_unary, summary: "`log(1 + x)`, exact near zero."}
  CL.logb: {family: math_unary, summary: "The exponent of a float, as a float."}
  CL.sqrt: {family: math_unary, summary: The square root.}
  CL.rsqrt: {family: math_unary, summary: One over the square root.}
  CL.cbrt: {family: math_unary, summary: The cube root.}
  CL.erf: {family: math_unary, summary: The error function.}
  CL.erfc: {family: math_unary, summary: One minus the error function.}
  CL.tgamma: {family: math_unary, summary: The gamma function.}
  CL.lgamma: {family: math_unary, summary: The logarithm of the gamma function's magnitude.}
  CL.ceil: {family: math_unary, summary: Rounds up.}
  CL.floor: {family: math_unary, summary: Rounds down.}
  CL.trunc: {family: math_unary, summary: Rounds toward zero.}
  CL.rint: {family: math_unary, summary: The nearest whole number; halves go to the even one.}
  CL.round: {family: math_unary, summary: The nearest whole number; halves go away from zero.}
  CL.fabs: {family: math_unary, summary: The magnitude of a float.}
  CL.sign: {family: math_unary, summary: "-1.0, 1.0 or a zero, by the sign of a float."}
  CL.normalize: {family: math_unary, summary: A vector scaled to length 1.}
  CL.fast_normalize: {family: math_unary, summary: "`normalize`, to half precision."}

  CL.atan2: {family: math_binary, summary: "The angle of the point `(rhs, lhs)`."}
  CL.atan2pi: {family: math_binary, summary: "`atan2`, divided by pi."}
  CL.pow: {family: math_binary, summary: "`lhs` to the power of `rhs`."}
  CL.powr: {family: math_binary, summary: "`lhs`, which is not negative, to the power of `rhs`."}
  CL.hypot: {family: math_binary, summary: The root of the sum of two squares.}
  CL.copysign: {family: math_binary, summary: "`lhs` with the sign of `rhs`."}
  CL.fdim: {family: math_binary, summary: "`lhs - rhs` where that is positive, and else zero."}
  CL.fmax: {family: math_binary, summary: The larger float; the other if one is NaN.}
  CL.fmin: {family: math_binary, summary: The smaller float; the other if one is NaN.}
  CL.fmax_common: {family: math_binary, summary: The larger of two finite floats.}
  CL.fmin_common: {family: math_binary, summary: The smaller of two finite floats.}
  CL.maxmag: {family: math_binary, summary: The float of larger magnitude.}
  CL.minmag: {family: math_binary, summary: The float of smaller magnitude.}
  CL.fmod: {family: math_binary, summary: The remainder with the sign of the dividend.}
  CL.remainder: {family: math_binary, summary: The remainder from the nearest whole quotient.}
  CL.nextafter: {family: math_binary, summary: The float next to `lhs` in the direction of `rhs`.}
  CL.step: {family: math_binary, summary: "0.0 where `rhs` is below `lhs`, and else 1.0."}
  CL.cross: {family: math_binary, summary: The cross product.}

  CL.fma: {family: math_ternary, summary: "`x * y + z`, rounded once."}
  CL.mad: {family: math_ternary, summary: "`x * y + z`, fast rather than exact."}
  CL.mix: {family: math_ternary, summary: The blend `x + (y - x) * z`.}
  CL.fclamp: {family: math_ternary, summary: "A float `x`, kept between `y` and `z`."}
  CL.smoothstep: {family: math_ternary, summary: Rises from 0.0 to 1.0 as `z` goes from `x` to `y`.}

  CL.half_cos: {family: math_unary, summary: "`cos`, to half precision."}
  CL.half_sin: {family: math_unary, summary: "`sin`, to half precision."}
  CL.half_tan: {family: math_unary, summary: "`tan`, to half precision."}
  CL.half_exp: {family: math_unary, summary: "`exp`, to half precision."}
  CL.half_exp2: {family: math_unary, summary: "`exp2`, to half precision."}
  CL.half_exp10: {family: math_unary, summary: "`exp10`, to half precision."}
  CL.half_log: {family: math_unary, summary: "`log`, to half precision."}
  CL.half_log2: {family: math_unary, summary: "`log2`, to half precision."}
  CL.half_log10: {family: math_unary, summary: "`log10`, to half precision."}
  CL.half_sqrt: {family: math_unary, summary: "`sqrt`, to half precision."}
  CL.half_rsqrt: {family: math_unary, summary: "`rsqrt`, to half precision."}
  CL.half_recip: {family: math_unary, summary: "`1 / x`, to half precision."}
  CL.half_divide: {family: math_binary, summary: "Division, to half precision."}
  CL.half_powr: {family: math_binary, summary: "`powr`, to half precision."}

  CL.native_cos: {family: math_unary, summary: "`cos`, to the device's precision."}
  CL.native_sin: {family: math_unary, summary: "`sin`, to the device's precision."}
  CL.native_tan: {family: math_unary, summary: "`tan`, to the device's precision."}
  CL.native_exp: {family: math_unary, summary: "`exp`, to the device's precision."}
  CL.native_exp2: {family: math_unary, summary: "`exp2`, to the device's precision."}
  CL.native_exp10: {family: math_unary, summary: "`exp10`, to the device's precision."}
  CL.native_log: {family: math_unary, summary: "`log`, to the device's precision."}
  CL.native_log2: {family: math_unary, summary: "`log2`, to the device's precision."}
  CL.native_log10: {family: math_unary, summary: "`log10`, to the device's precision."}
  CL.native_sqrt: {family: math_unary, summary: "`sqrt`, to the device's precision."}
  CL.native_rsqrt: {family: math_unary, summary: "`rsqrt`, to the device's precision."}
  CL.native_recip: {family: math_unary, summary: "`1 / x`, to the device's precision."}
  CL.native_divide: {family: math_binary, summary: "Division, to the device's precision."}
  CL.native_powr: {family: math_binary, summary: "`powr`, to the device's precision."}

  CL.s_abs: {family: bit_unary, summary: The magnitude of a signed integer.}
  CL.u_abs: {family: bit_unary, summary: An unsigned integer as it is.}
  CL.clz: {family: bit_unary, summary: How many zeros lead.}
  CL.ctz: {family: bit_unary, summary: How many zeros trail.}
  CL.popcount: {family: bit_unary, summary: How many bits are set.}

  CL.s_max: {family: int_math_binary, summary: The larger signed integer.}
  CL.u_max: {family: int_math_binary, summary: The larger unsigned integer.}
  CL.s_min: {family: int_math_binary, summary: The smaller signed integer.}
  CL.u_min: {family: int_math_binary, summary: The smaller unsigned integer.}
  CL.s_abs_diff: {family: int_math_binary, summary: The distance between signed integers.}
  CL.u_abs_diff: {family: int_math_binary, summary: The distance between unsigned integers.}
  CL.s_add_sat: {family: int_math_binary, summary: Saturating signed addition.}
  CL.u_add_sat: {family: int_math_binary, summary: Saturating unsigned addition.}
  CL.s_sub_sat: {family: int_math_binary, summary: Saturating signed subtraction.}
  CL.u_sub_sat: {family: int_math_binary, summary: Saturating unsigned subtraction.}
  CL.s_hadd: {family: int_math_binary, summary: "The signed mean, rounded down."}
  CL.u_hadd: {family: int_math_binary, summary: "The unsigned mean, rounded down."}
  CL.s_rhadd: {family: int_math_binary, summary: "The signed mean, rounded up."}
  CL.u_rhadd: {family: int_math_binary, summary: "The unsigned mean, rounded up."}
  CL.s_mul_hi: {family: int_math_binary, summary: The high half of the signed product.}
  CL.u_mul_hi: {family: int_math_binary, summary: The high half of the unsigned product.}
  CL.s_mul24: {family: int_math_binary, summary: The product of 24-bit signed integers.}
  CL.u_mul24: {family: int_math_binary, summary: The product of 24-bit unsigned integers.}
  CL.rotate: {family: int_math_binary, summary: "`lhs` rotated toward the high bits by `rhs`."}

  CL.s_clamp: {family: int_math_ternary, summary: "The signed `x`, kept between `y` and `z`."}
  CL.u_clamp: {family: int_math_ternary, summary: "The unsigned `x`, kept between `y` and `z`."}
  CL.s_mad_hi: {family: int_math_ternary, summary: "The high half of the signed `x * y`, plus `z`."}
  CL.u_mad_hi: {family: int_math_ternary, summary: "The high half of the unsigned `x * y`, plus `z`."}
  CL.s_mad_sat: {family: int_math_ternary, summary: Saturating signed `x * y + z`.}
  CL.u_mad_sat: {family: int_math_ternary, summary: Saturating unsigned `x * y + z`.}
  CL.s_mad24: {family: int_math_ternary, summary: "`x * y + z` for 24-bit signed `x` and `y`."}
  CL.u_mad24: {family: int_math_ternary, summary: "`x * y + z` for 24-bit unsigned `x` and `y`."}

  CL.ldexp: {family: float_and_int, summary: "`lhs` times 2 to the power of `rhs`."}
  CL.pown: {family: float_and_int, summary: A float to a whole power.}
  CL.rootn: {family: float_and_int, summary: The `rhs`-th root of `lhs`.}
  CL.fract: {family: stores_float, summary: "`x - floor(x)`; the floor is stored."}
  CL.modf: {family: stores_float, summary: The fraction of a float; its whole part is stored.}
  CL.sincos: {family: stores_float, summary: The sine; the cosine is stored.}
  CL.frexp: {family: stores_int, summary: The significand of a float; its exponent is stored.}
  CL.lgamma_r: {family: stores_int, summary: "`lgamma`; the sign of the gamma function is stored."}
  CL.remquo:
    summary: "`remainder`; the low bits of the quotient are stored."
    vars: {T: FloatLike}
    operands: {x: T, y: T, ptr: Pointer & points_to_integers(T)}
    results: {result: T}
  CL.ilogb:
    family: changes_type
    summary: The exponent of a float.
    operands: {operand: FloatLike}
    results: {result: IntLike & same_length(operand)}
  CL.nan:
    family: changes_type
    summary: A quiet NaN with a payload.
    operands: {operand: IntLike}
    results: {result: FloatLike & same_length(operand)}
  CL.length: {family: cl_length, summary: The Euclidean length of a vector.}
  CL.fast_length: {family: cl_length, summary: "`length`, to half precision."}
  CL.distance: {family: cl_distance, summary: The Euclidean distance between two points.}
  CL.fast_distance: {family: cl_distance, summary: "`distance`, to half precision."}
  CL.s_upsample: {family: upsample, summary: A signed integer from its high and low halves.}
  CL.u_upsample: {family: upsample, summary: An unsigned integer from its high and low halves.}

  CL.bitselect:
    family: math_ternary
    vars: {T: NumericalLike}
    summary: The bits of `y` where those of `z` are set, and else those of `x`.
  CL.select:
    summary: "`b` where `c` is true or, in a vector, negative; and else `a`."
    vars: {T: NumericalLike}
    operands: {a: T, b: T, c: IntLike & same_length(T)}
    results: {result: T}
    traits: [pure]
  CL.shuffle:
    summary: The components of a vector that a mask picks.
    operands: {x: Vector<Numerical>, mask: Vector<Int>}
    results: {result: Vector<Numerical> & same_length(mask)}
    traits: [pure]
  CL.shuffle2:
    summary: The components of two vectors that a mask picks.
    vars: {T: Vector<Numerical>}
    operands: {x: T, y: T, mask: Vector<Int>}
    results: {result: Vector<Numerical> & same_length(mask)}
    traits: [pure]

  CL.vloadn: {family: vector_load, summary: Reads the `n` scalars at `ptr + offset * n`.}
  CL.vload_half:
    summary: Reads a half and widens it.
    operands: {offset: Int, ptr: Pointer}
    results: {result: Float}
  CL.vload_halfn: {family: half_load, summary: Reads `n` halves and widens them.}
  CL.vloada_halfn: {family: half_load, summary: Reads an aligned vector of halves and widens them.}
  CL.vstoren:
    family: half_store
    summary: Writes the components of a vector one after another.
    operands: {data: Vector<Numerical>}
  CL.vstore_half: {family: half_store, summary: Writes a float as a half.}
  CL.vstore_halfn: {family: half_store, summary: Writes floats as halves.}
  CL.vstorea_halfn: {family: half_store, summary: Writes floats as an aligned vector of halves.}
  CL.vstore_half_r: {family: rounded_half_store, summary: "`vstore_half` with a rounding mode."}
  CL.vstore_halfn_r: {family: rounded_half_store, summary: "`vstore_halfn` with a rounding mode."}
  CL.vstorea_halfn_r: {family: rounded_half_store, summary: "`vstorea_halfn` with a rounding mode."}
  CL.prefetch:
    summary: Hints that elements will soon be read.
    operands: {ptr: Pointer, num_elements: Int}
    results: {result: none}
  CL.printf:
    summary: Prints values by a format string, and gives 0 or, on failure, -1.
    operands: {format: Pointer, arguments: variadic<Object>}
    results: {result: Int}
    infer: {result: i32}
    format: "$format ($arguments^)? attr-dict `:` type(operands) `->` type($result)"
