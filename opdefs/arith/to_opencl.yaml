# For an OpenCL target, these come before `arith-to-spirv`.
rule_sets:
  arith-to-opencl:
    - remsi(x, y) -> spirv.SRem(x, y)
    - remf(x, y) -> spirv.CL.fmod(x, y)
    - cmpf(x, y, predicate=ord) -> spirv.Ordered(x, y)
    - cmpf(x, y, predicate=uno) -> spirv.Unordered(x, y)

    # Either side may give either of two zeros.
    - inexact maxnumf(x, y) -> spirv.CL.fmax(x, y)
    - inexact minnumf(x, y) -> spirv.CL.fmin(x, y)
