# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  CL.acos:
    opcode: 0
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.acosh:
    opcode: 1
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.acospi:
    opcode: 2
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.asin:
    opcode: 3
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.asinh:
    opcode: 4
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.asinpi:
    opcode: 5
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.atan:
    opcode: 6
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.atan2:
    opcode: 7
    set: OpenCL.std
    result: value
    operands: {y: id, x: id}
  CL.atanh:
    opcode: 8
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.atanpi:
    opcode: 9
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.atan2pi:
    opcode: 10
    set: OpenCL.std
    result: value
    operands: {y: id, x: id}
  CL.cbrt:
    opcode: 11
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.ceil:
    opcode: 12
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.copysign:
    opcode: 13
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.cos:
    opcode: 14
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.cosh:
    opcode: 15
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.cospi:
    opcode: 16
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.erfc:
    opcode: 17
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.erf:
    opcode: 18
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.exp:
    opcode: 19
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.exp2:
    opcode: 20
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.exp10:
    opcode: 21
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.expm1:
    opcode: 22
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.fabs:
    opcode: 23
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.fdim:
    opcode: 24
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.floor:
    opcode: 25
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.fma:
    opcode: 26
    set: OpenCL.std
    result: value
    operands: {a: id, b: id, c: id}
  CL.fmax:
    opcode: 27
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.fmin:
    opcode: 28
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.fmod:
    opcode: 29
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.fract:
    opcode: 30
    set: OpenCL.std
    result: value
    operands: {x: id, ptr: id}
  CL.frexp:
    opcode: 31
    set: OpenCL.std
    result: value
    operands: {x: id, exp: id}
  CL.hypot:
    opcode: 32
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.ilogb:
    opcode: 33
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.ldexp:
    opcode: 34
    set: OpenCL.std
    result: value
    operands: {x: id, k: id}
  CL.lgamma:
    opcode: 35
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.lgamma_r:
    opcode: 36
    set: OpenCL.std
    result: value
    operands: {x: id, signp: id}
  CL.log:
    opcode: 37
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.log2:
    opcode: 38
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.log10:
    opcode: 39
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.log1p:
    opcode: 40
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.logb:
    opcode: 41
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.mad:
    opcode: 42
    set: OpenCL.std
    result: value
    operands: {a: id, b: id, c: id}
  CL.maxmag:
    opcode: 43
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.minmag:
    opcode: 44
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.modf:
    opcode: 45
    set: OpenCL.std
    result: value
    operands: {x: id, iptr: id}
  CL.nan:
    opcode: 46
    set: OpenCL.std
    result: value
    operands: {nancode: id}
  CL.nextafter:
    opcode: 47
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.pow:
    opcode: 48
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.pown:
    opcode: 49
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.powr:
    opcode: 50
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.remainder:
    opcode: 51
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.remquo:
    opcode: 52
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, quo: id}
  CL.rint:
    opcode: 53
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.rootn:
    opcode: 54
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.round:
    opcode: 55
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.rsqrt:
    opcode: 56
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.sin:
    opcode: 57
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.sincos:
    opcode: 58
    set: OpenCL.std
    result: value
    operands: {x: id, cosval: id}
  CL.sinh:
    opcode: 59
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.sinpi:
    opcode: 60
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.sqrt:
    opcode: 61
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.tan:
    opcode: 62
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.tanh:
    opcode: 63
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.tanpi:
    opcode: 64
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.tgamma:
    opcode: 65
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.trunc:
    opcode: 66
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_cos:
    opcode: 67
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_divide:
    opcode: 68
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.half_exp:
    opcode: 69
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_exp2:
    opcode: 70
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_exp10:
    opcode: 71
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_log:
    opcode: 72
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_log2:
    opcode: 73
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_log10:
    opcode: 74
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_powr:
    opcode: 75
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.half_recip:
    opcode: 76
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_rsqrt:
    opcode: 77
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_sin:
    opcode: 78
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_sqrt:
    opcode: 79
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.half_tan:
    opcode: 80
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_cos:
    opcode: 81
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_divide:
    opcode: 82
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.native_exp:
    opcode: 83
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_exp2:
    opcode: 84
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_exp10:
    opcode: 85
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_log:
    opcode: 86
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_log2:
    opcode: 87
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_log10:
    opcode: 88
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_powr:
    opcode: 89
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.native_recip:
    opcode: 90
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_rsqrt:
    opcode: 91
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_sin:
    opcode: 92
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_sqrt:
    opcode: 93
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.native_tan:
    opcode: 94
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.fclamp:
    opcode: 95
    set: OpenCL.std
    result: value
    operands: {x: id, minval: id, maxval: id}
  CL.degrees:
    opcode: 96
    set: OpenCL.std
    result: value
    operands: {radians: id}
  CL.fmax_common:
    opcode: 97
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.fmin_common:
    opcode: 98
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.mix:
    opcode: 99
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, a: id}
  CL.radians:
    opcode: 100
    set: OpenCL.std
    result: value
    operands: {degrees: id}
  CL.step:
    opcode: 101
    set: OpenCL.std
    result: value
    operands: {edge: id, x: id}
  CL.smoothstep:
    opcode: 102
    set: OpenCL.std
    result: value
    operands: {edge0: id, edge1: id, x: id}
  CL.sign:
    opcode: 103
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.cross:
    opcode: 104
    set: OpenCL.std
    result: value
    operands: {p0: id, p1: id}
  CL.distance:
    opcode: 105
    set: OpenCL.std
    result: value
    operands: {p0: id, p1: id}
  CL.length:
    opcode: 106
    set: OpenCL.std
    result: value
    operands: {p: id}
  CL.normalize:
    opcode: 107
    set: OpenCL.std
    result: value
    operands: {p: id}
  CL.fast_distance:
    opcode: 108
    set: OpenCL.std
    result: value
    operands: {p0: id, p1: id}
  CL.fast_length:
    opcode: 109
    set: OpenCL.std
    result: value
    operands: {p: id}
  CL.fast_normalize:
    opcode: 110
    set: OpenCL.std
    result: value
    operands: {p: id}
  CL.s_abs:
    opcode: 141
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.s_abs_diff:
    opcode: 142
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.s_add_sat:
    opcode: 143
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_add_sat:
    opcode: 144
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.s_hadd:
    opcode: 145
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_hadd:
    opcode: 146
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.s_rhadd:
    opcode: 147
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_rhadd:
    opcode: 148
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.s_clamp:
    opcode: 149
    set: OpenCL.std
    result: value
    operands: {x: id, minval: id, maxval: id}
  CL.u_clamp:
    opcode: 150
    set: OpenCL.std
    result: value
    operands: {x: id, minval: id, maxval: id}
  CL.clz:
    opcode: 151
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.ctz:
    opcode: 152
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.s_mad_hi:
    opcode: 153
    set: OpenCL.std
    result: value
    operands: {a: id, b: id, c: id}
  CL.u_mad_sat:
    opcode: 154
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, z: id}
  CL.s_mad_sat:
    opcode: 155
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, z: id}
  CL.s_max:
    opcode: 156
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_max:
    opcode: 157
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.s_min:
    opcode: 158
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_min:
    opcode: 159
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.s_mul_hi:
    opcode: 160
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.rotate:
    opcode: 161
    set: OpenCL.std
    result: value
    operands: {v: id, i: id}
  CL.s_sub_sat:
    opcode: 162
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_sub_sat:
    opcode: 163
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_upsample:
    opcode: 164
    set: OpenCL.std
    result: value
    operands: {hi: id, lo: id}
  CL.s_upsample:
    opcode: 165
    set: OpenCL.std
    result: value
    operands: {hi: id, lo: id}
  CL.popcount:
    opcode: 166
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.s_mad24:
    opcode: 167
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, z: id}
  CL.u_mad24:
    opcode: 168
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, z: id}
  CL.s_mul24:
    opcode: 169
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_mul24:
    opcode: 170
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.vloadn:
    opcode: 171
    set: OpenCL.std
    result: value
    operands: {offset: id, p: id, n: literal}
  CL.vstoren:
    opcode: 172
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id}
  CL.vload_half:
    opcode: 173
    set: OpenCL.std
    result: value
    operands: {offset: id, p: id}
  CL.vload_halfn:
    opcode: 174
    set: OpenCL.std
    result: value
    operands: {offset: id, p: id, n: literal}
  CL.vstore_half:
    opcode: 175
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id}
  CL.vstore_half_r:
    opcode: 176
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id, mode: FPRoundingMode}
  CL.vstore_halfn:
    opcode: 177
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id}
  CL.vstore_halfn_r:
    opcode: 178
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id, mode: FPRoundingMode}
  CL.vloada_halfn:
    opcode: 179
    set: OpenCL.std
    result: value
    operands: {offset: id, p: id, n: literal}
  CL.vstorea_halfn:
    opcode: 180
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id}
  CL.vstorea_halfn_r:
    opcode: 181
    set: OpenCL.std
    result: value
    operands: {data: id, offset: id, p: id, mode: FPRoundingMode}
  CL.shuffle:
    opcode: 182
    set: OpenCL.std
    result: value
    operands: {x: id, shuffle_mask: id}
  CL.shuffle2:
    opcode: 183
    set: OpenCL.std
    result: value
    operands: {x: id, y: id, shuffle_mask: id}
  CL.printf:
    opcode: 184
    set: OpenCL.std
    result: value
    operands: {format: id, additional_arguments: id*}
  CL.prefetch:
    opcode: 185
    set: OpenCL.std
    result: value
    operands: {ptr: id, num_elements: id}
  CL.bitselect:
    opcode: 186
    set: OpenCL.std
    result: value
    operands: {a: id, b: id, c: id}
  CL.select:
    opcode: 187
    set: OpenCL.std
    result: value
    operands: {a: id, b: id, c: id}
  CL.u_abs:
    opcode: 201
    set: OpenCL.std
    result: value
    operands: {x: id}
  CL.u_abs_diff:
    opcode: 202
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_mul_hi:
    opcode: 203
    set: OpenCL.std
    result: value
    operands: {x: id, y: id}
  CL.u_mad_hi:
    opcode: 204
    set: OpenCL.std
    result: value
    operands: {a: id, b: id, c: id}
