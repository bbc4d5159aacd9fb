# What `--canonicalize` makes of floats and conversions. An inexact rule needs the module's leave.
rules:
  - FAdd(x, -0.0) -> x
  - inexact FAdd(x, 0.0) -> x # -0 + 0 is 0
  - FAdd(x, FNegate(y)) -> FSub(x, y)
  - FSub(x, 0.0) -> x
  - FSub(x, FNegate(y)) -> FAdd(x, y)
  - FMul(x, 1.0) -> x
  - FMul(x, -1.0) -> FNegate(x)
  - FDiv(x, 1.0) -> x
  - FNegate(FNegate(x)) -> x
  - GL.FAbs(FNegate(x)) -> GL.FAbs(x)

  - Bitcast(x) -> x
  - Bitcast(Bitcast(x)) -> x
