# What `--canonicalize` makes of floats and conversions. An inexact rule needs the module's leave.
functions:
  is_modest(float x):
    is: 1.0 / 1024 <= abs(x) <= 1024
    summary: Whether a constant is too plain to be there for how it rounds, overflows or vanishes.

rules:
  - FAdd(x, -0.0) -> x
  - FAdd(x, FNegate(y)) -> FSub(x, y)
  - FSub(x, 0.0) -> x
  - FSub(-0.0, x) -> FNegate(x)
  - FSub(x, FNegate(y)) -> FAdd(x, y)
  - FMul(x, 1.0) -> x
  - FMul(x, -1.0) -> FNegate(x)
  - FMul(FNegate(x), const a) -> FMul(x, -a)
  - FMul(FNegate(x), FNegate(y)) -> FMul(x, y)
  - VectorTimesScalar(x, 1.0) -> x
  - VectorTimesScalar(x, -1.0) -> FNegate(x)
  - FDiv(x, 1.0) -> x
  - FNegate(FNegate(x)) -> x
  - FNegate(FMul(x, const a)) -> FMul(x, -a)
  - GL.FAbs(FNegate(x)) -> GL.FAbs(x)
  - GL.FAbs(GL.FAbs(x)) -> GL.FAbs(x)

  # These lose the sign of a zero, or an infinity or a NaN.
  - inexact FAdd(x, 0.0) -> x
  - inexact FSub(0.0, x) -> FNegate(x)
  - inexact FNegate(FSub(x, y)) -> FSub(y, x)
  - inexact FMul(x, 0.0) -> 0.0
  - inexact VectorTimesScalar(x, 0.0) -> 0.0
  - inexact VectorTimesScalar(0.0, x) -> 0.0
  - inexact FDiv(0.0, x) -> 0.0
  - inexact Dot(x, 0.0) -> 0.0
  - inexact GL.FMix(x, y, 0.0) -> x
  - inexact GL.FMix(x, y, 1.0) -> y
  - inexact GL.Fma(0.0, y, z) -> z
  - inexact GL.Fma(x, 0.0, z) -> z
  - inexact GL.Fma(x, y, 0.0) -> FMul(x, y)
  - inexact GL.Pow(x, 1.0) -> x

  # These round once in place of twice.
  - inexact FMul(FMul(x, const a), const b) -> FMul(x, a * b) if is_modest(a) and is_modest(b) and is_normal(a * b)
  - inexact FMul(FDiv(x, const a), const b) -> FMul(x, b / a) if is_modest(a) and is_modest(b) and is_normal(b / a)
  - inexact FMul(FDiv(const a, x), const b) -> FDiv(a * b, x) if is_modest(a) and is_modest(b) and is_normal(a * b)
  - inexact FDiv(FMul(x, const a), const b) -> FMul(x, a / b) if is_modest(a) and is_modest(b) and is_normal(a / b)
  - inexact FDiv(FDiv(x, const a), const b) -> FDiv(x, a * b) if is_modest(a) and is_modest(b) and is_normal(a * b)
  - inexact VectorTimesScalar(VectorTimesScalar(x, const a), const b) -> VectorTimesScalar(x, a * b)
    if is_modest(a) and is_modest(b) and is_normal(a * b)
  - inexact FAdd(FAdd(x, const a), const b) -> FAdd(x, a + b) if is_modest(a) and is_modest(b)
  - inexact FAdd(FSub(x, const a), const b) -> FAdd(x, b - a) if is_modest(a) and is_modest(b)
  - inexact FAdd(FSub(const a, x), const b) -> FSub(a + b, x) if is_modest(a) and is_modest(b)
  - inexact FSub(FAdd(x, const a), const b) -> FAdd(x, a - b) if is_modest(a) and is_modest(b)
  - inexact FSub(FSub(x, const a), const b) -> FSub(x, a + b) if is_modest(a) and is_modest(b)
  - inexact FSub(FSub(const a, x), const b) -> FSub(a - b, x) if is_modest(a) and is_modest(b)
  - inexact FSub(const a, FAdd(x, const b)) -> FSub(a - b, x) if is_modest(a) and is_modest(b)
  - inexact FSub(const a, FSub(x, const b)) -> FSub(a + b, x) if is_modest(a) and is_modest(b)
  - inexact FSub(const a, FSub(const b, x)) -> FAdd(x, a - b) if is_modest(a) and is_modest(b)

  - Bitcast(x) -> x
  - Bitcast(Bitcast(x)) -> x
  - Bitcast(Bitcast(x)) -> Bitcast(x) if x is NumericalLike
