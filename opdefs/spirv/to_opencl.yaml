# The lowerings write GLSL.std.450. For an OpenCL target, these rules then take its place.
rule_sets:
  glsl-to-opencl:
    - GL.FAbs(x) -> CL.fabs(x)
    - GL.SAbs(x) -> CL.s_abs(x)
    - GL.Ceil(x) -> CL.ceil(x)
    - GL.Floor(x) -> CL.floor(x)
    - GL.Trunc(x) -> CL.trunc(x)
    - GL.RoundEven(x) -> CL.rint(x)
    - GL.SMax(x, y) -> CL.s_max(x, y)
    - GL.SMin(x, y) -> CL.s_min(x, y)
    - GL.UMax(x, y) -> CL.u_max(x, y)
    - GL.UMin(x, y) -> CL.u_min(x, y)

    # GLSL leaves more to the device: which operand wins, and whether it rounds twice.
    - inexact GL.FMax(x, y) -> CL.fmax(x, y)
    - inexact GL.FMin(x, y) -> CL.fmin(x, y)
    - inexact GL.Fma(x, y, z) -> CL.fma(x, y, z)
