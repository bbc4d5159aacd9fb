# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  GL.Round:
    opcode: 1
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.RoundEven:
    opcode: 2
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Trunc:
    opcode: 3
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.FAbs:
    opcode: 4
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.SAbs:
    opcode: 5
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.FSign:
    opcode: 6
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.SSign:
    opcode: 7
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Floor:
    opcode: 8
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Ceil:
    opcode: 9
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Fract:
    opcode: 10
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Radians:
    opcode: 11
    set: GLSL.std.450
    result: value
    operands: {degrees: id}
  GL.Degrees:
    opcode: 12
    set: GLSL.std.450
    result: value
    operands: {radians: id}
  GL.Sin:
    opcode: 13
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Cos:
    opcode: 14
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Tan:
    opcode: 15
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Asin:
    opcode: 16
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Acos:
    opcode: 17
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Atan:
    opcode: 18
    set: GLSL.std.450
    result: value
    operands: {y_over_x: id}
  GL.Sinh:
    opcode: 19
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Cosh:
    opcode: 20
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Tanh:
    opcode: 21
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Asinh:
    opcode: 22
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Acosh:
    opcode: 23
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Atanh:
    opcode: 24
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Atan2:
    opcode: 25
    set: GLSL.std.450
    result: value
    operands: {y: id, x: id}
  GL.Pow:
    opcode: 26
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.Exp:
    opcode: 27
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Log:
    opcode: 28
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Exp2:
    opcode: 29
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Log2:
    opcode: 30
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Sqrt:
    opcode: 31
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.InverseSqrt:
    opcode: 32
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Determinant:
    opcode: 33
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.MatrixInverse:
    opcode: 34
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Modf:
    opcode: 35
    set: GLSL.std.450
    result: value
    operands: {x: id, i: id}
  GL.ModfStruct:
    opcode: 36
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.FMin:
    opcode: 37
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.UMin:
    opcode: 38
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.SMin:
    opcode: 39
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.FMax:
    opcode: 40
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.UMax:
    opcode: 41
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.SMax:
    opcode: 42
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.FClamp:
    opcode: 43
    set: GLSL.std.450
    result: value
    operands: {x: id, min_val: id, max_val: id}
  GL.UClamp:
    opcode: 44
    set: GLSL.std.450
    result: value
    operands: {x: id, min_val: id, max_val: id}
  GL.SClamp:
    opcode: 45
    set: GLSL.std.450
    result: value
    operands: {x: id, min_val: id, max_val: id}
  GL.FMix:
    opcode: 46
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id, a: id}
  GL.IMix:
    opcode: 47
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id, a: id}
  GL.Step:
    opcode: 48
    set: GLSL.std.450
    result: value
    operands: {edge: id, x: id}
  GL.SmoothStep:
    opcode: 49
    set: GLSL.std.450
    result: value
    operands: {edge0: id, edge1: id, x: id}
  GL.Fma:
    opcode: 50
    set: GLSL.std.450
    result: value
    operands: {a: id, b: id, c: id}
  GL.Frexp:
    opcode: 51
    set: GLSL.std.450
    result: value
    operands: {x: id, exp: id}
  GL.FrexpStruct:
    opcode: 52
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Ldexp:
    opcode: 53
    set: GLSL.std.450
    result: value
    operands: {x: id, exp: id}
  GL.PackSnorm4x8:
    opcode: 54
    set: GLSL.std.450
    result: value
    operands: {v: id}
  GL.PackUnorm4x8:
    opcode: 55
    set: GLSL.std.450
    result: value
    operands: {v: id}
  GL.PackSnorm2x16:
    opcode: 56
    set: GLSL.std.450
    result: value
    operands: {v: id}
  GL.PackUnorm2x16:
    opcode: 57
    set: GLSL.std.450
    result: value
    operands: {v: id}
  GL.PackHalf2x16:
    opcode: 58
    set: GLSL.std.450
    result: value
    operands: {v: id}
  GL.PackDouble2x32:
    opcode: 59
    set: GLSL.std.450
    result: value
    operands: {v: id}
    capabilities: [Float64]
  GL.UnpackSnorm2x16:
    opcode: 60
    set: GLSL.std.450
    result: value
    operands: {p: id}
  GL.UnpackUnorm2x16:
    opcode: 61
    set: GLSL.std.450
    result: value
    operands: {p: id}
  GL.UnpackHalf2x16:
    opcode: 62
    set: GLSL.std.450
    result: value
    operands: {v: id}
  GL.UnpackSnorm4x8:
    opcode: 63
    set: GLSL.std.450
    result: value
    operands: {p: id}
  GL.UnpackUnorm4x8:
    opcode: 64
    set: GLSL.std.450
    result: value
    operands: {p: id}
  GL.UnpackDouble2x32:
    opcode: 65
    set: GLSL.std.450
    result: value
    operands: {v: id}
    capabilities: [Float64]
  GL.Length:
    opcode: 66
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.Distance:
    opcode: 67
    set: GLSL.std.450
    result: value
    operands: {p0: id, p1: id}
  GL.Cross:
    opcode: 68
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.Normalize:
    opcode: 69
    set: GLSL.std.450
    result: value
    operands: {x: id}
  GL.FaceForward:
    opcode: 70
    set: GLSL.std.450
    result: value
    operands: {n: id, i: id, nref: id}
  GL.Reflect:
    opcode: 71
    set: GLSL.std.450
    result: value
    operands: {i: id, n: id}
  GL.Refract:
    opcode: 72
    set: GLSL.std.450
    result: value
    operands: {i: id, n: id, eta: id}
  GL.FindILsb:
    opcode: 73
    set: GLSL.std.450
    result: value
    operands: {value: id}
  GL.FindSMsb:
    opcode: 74
    set: GLSL.std.450
    result: value
    operands: {value: id}
  GL.FindUMsb:
    opcode: 75
    set: GLSL.std.450
    result: value
    operands: {value: id}
  GL.InterpolateAtCentroid:
    opcode: 76
    set: GLSL.std.450
    result: value
    operands: {interpolant: id}
    capabilities: [InterpolationFunction]
  GL.InterpolateAtSample:
    opcode: 77
    set: GLSL.std.450
    result: value
    operands: {interpolant: id, sample: id}
    capabilities: [InterpolationFunction]
  GL.InterpolateAtOffset:
    opcode: 78
    set: GLSL.std.450
    result: value
    operands: {interpolant: id, offset: id}
    capabilities: [InterpolationFunction]
  GL.NMin:
    opcode: 79
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.NMax:
    opcode: 80
    set: GLSL.std.450
    result: value
    operands: {x: id, y: id}
  GL.NClamp:
    opcode: 81
    set: GLSL.std.450
    result: value
    operands: {x: id, min_val: id, max_val: id}
