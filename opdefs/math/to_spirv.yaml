# `--convert-math-to-spirv`, where GLSL.std.450 has the function as it is.
rule_sets:
  math-to-spirv:
    - absf(x) -> spirv.GL.FAbs(x)
    - absi(x) -> spirv.GL.SAbs(x)
    - ceil(x) -> spirv.GL.Ceil(x)
    - floor(x) -> spirv.GL.Floor(x)
    - isnan(x) -> spirv.IsNan(x)
    - isinf(x) -> spirv.IsInf(x)

    # Lavapipe gets these wrong for `f64`, which takes a formula.
    - trunc(x) -> spirv.GL.Trunc(x) if width(x) < 64
    - roundeven(x) -> spirv.GL.RoundEven(x) if width(x) < 64

    # A device may round twice, or be off by more.
    - inexact fma(x, y, z) -> spirv.GL.Fma(x, y, z)
    - inexact sqrt(x) -> spirv.GL.Sqrt(x)
    - inexact rsqrt(x) -> spirv.GL.InverseSqrt(x)
    - inexact exp(x) -> spirv.GL.Exp(x)
    - inexact exp2(x) -> spirv.GL.Exp2(x)
    - inexact log(x) -> spirv.GL.Log(x)
    - inexact log2(x) -> spirv.GL.Log2(x)
    - inexact sin(x) -> spirv.GL.Sin(x)
    - inexact cos(x) -> spirv.GL.Cos(x)
    - inexact tan(x) -> spirv.GL.Tan(x)
    - inexact asin(x) -> spirv.GL.Asin(x)
    - inexact acos(x) -> spirv.GL.Acos(x)
    - inexact atan(x) -> spirv.GL.Atan(x)
    - inexact sinh(x) -> spirv.GL.Sinh(x)
    - inexact cosh(x) -> spirv.GL.Cosh(x)
    - inexact tanh(x) -> spirv.GL.Tanh(x)
    - inexact asinh(x) -> spirv.GL.Asinh(x)
    - inexact acosh(x) -> spirv.GL.Acosh(x)
    - inexact atanh(x) -> spirv.GL.Atanh(x)
