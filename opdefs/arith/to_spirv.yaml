# `--convert-arith-to-spirv`. Of an op's rules, the first applies whose new op verifies.
rule_sets:
  arith-to-spirv:
    - addi(x, y) -> spirv.IAdd(x, y)
    - subi(x, y) -> spirv.ISub(x, y)
    - muli(x, y) -> spirv.IMul(x, y)
    - divsi(x, y) -> spirv.SDiv(x, y)
    - divui(x, y) -> spirv.UDiv(x, y)
    - remui(x, y) -> spirv.UMod(x, y)
    - andi(x, y) -> spirv.BitwiseAnd(x, y)
    - ori(x, y) -> spirv.BitwiseOr(x, y)
    - xori(x, y) -> spirv.BitwiseXor(x, y)
    - shli(x, y) -> spirv.ShiftLeftLogical(x, y)
    - shrui(x, y) -> spirv.ShiftRightLogical(x, y)
    - shrsi(x, y) -> spirv.ShiftRightArithmetic(x, y)
    - maxsi(x, y) -> spirv.GL.SMax(x, y)
    - minsi(x, y) -> spirv.GL.SMin(x, y)
    - maxui(x, y) -> spirv.GL.UMax(x, y)
    - minui(x, y) -> spirv.GL.UMin(x, y)
    - cmpi(x, y, predicate=eq) -> spirv.IEqual(x, y)
    - cmpi(x, y, predicate=ne) -> spirv.INotEqual(x, y)
    - cmpi(x, y, predicate=slt) -> spirv.SLessThan(x, y)
    - cmpi(x, y, predicate=sle) -> spirv.SLessThanEqual(x, y)
    - cmpi(x, y, predicate=sgt) -> spirv.SGreaterThan(x, y)
    - cmpi(x, y, predicate=sge) -> spirv.SGreaterThanEqual(x, y)
    - cmpi(x, y, predicate=ult) -> spirv.ULessThan(x, y)
    - cmpi(x, y, predicate=ule) -> spirv.ULessThanEqual(x, y)
    - cmpi(x, y, predicate=ugt) -> spirv.UGreaterThan(x, y)
    - cmpi(x, y, predicate=uge) -> spirv.UGreaterThanEqual(x, y)

    # Booleans are no integers to SPIR-V.
    - addi(x, y) -> spirv.LogicalNotEqual(x, y)
    - subi(x, y) -> spirv.LogicalNotEqual(x, y)
    - muli(x, y) -> spirv.LogicalAnd(x, y)
    - andi(x, y) -> spirv.LogicalAnd(x, y)
    - ori(x, y) -> spirv.LogicalOr(x, y)
    - xori(x, y) -> spirv.LogicalNotEqual(x, y)
    - maxsi(x, y) -> spirv.LogicalAnd(x, y)
    - minsi(x, y) -> spirv.LogicalOr(x, y)
    - maxui(x, y) -> spirv.LogicalOr(x, y)
    - minui(x, y) -> spirv.LogicalAnd(x, y)
    - cmpi(x, y, predicate=eq) -> spirv.LogicalEqual(x, y)
    - cmpi(x, y, predicate=ne) -> spirv.LogicalNotEqual(x, y)

    - negf(x) -> spirv.FNegate(x)
    - addf(x, y) -> spirv.FAdd(x, y)
    - subf(x, y) -> spirv.FSub(x, y)
    - mulf(x, y) -> spirv.FMul(x, y)
    - cmpf(x, y, predicate=oeq) -> spirv.FOrdEqual(x, y)
    - cmpf(x, y, predicate=one) -> spirv.FOrdNotEqual(x, y)
    - cmpf(x, y, predicate=olt) -> spirv.FOrdLessThan(x, y)
    - cmpf(x, y, predicate=ole) -> spirv.FOrdLessThanEqual(x, y)
    - cmpf(x, y, predicate=ogt) -> spirv.FOrdGreaterThan(x, y)
    - cmpf(x, y, predicate=oge) -> spirv.FOrdGreaterThanEqual(x, y)
    - cmpf(x, y, predicate=ueq) -> spirv.FUnordEqual(x, y)
    - cmpf(x, y, predicate=une) -> spirv.FUnordNotEqual(x, y)
    - cmpf(x, y, predicate=ult) -> spirv.FUnordLessThan(x, y)
    - cmpf(x, y, predicate=ule) -> spirv.FUnordLessThanEqual(x, y)
    - cmpf(x, y, predicate=ugt) -> spirv.FUnordGreaterThan(x, y)
    - cmpf(x, y, predicate=uge) -> spirv.FUnordGreaterThanEqual(x, y)

    # Vulkan divides only roughly. `compile` lets a remainder go so only with `fastmath<afn>`.
    - inexact divf(x, y) -> spirv.FDiv(x, y)
    - inexact remf(x, y) -> spirv.FRem(x, y)

    # These may give either operand where one is NaN, or both are zeros.
    - inexact maxnumf(x, y, fastmath=flags) -> spirv.GL.FMax(x, y) if nnan in flags
    - inexact minnumf(x, y, fastmath=flags) -> spirv.GL.FMin(x, y) if nnan in flags
    - inexact maximumf(x, y, fastmath=flags) -> spirv.GL.FMax(x, y) if nnan in flags and nsz in flags
    - inexact minimumf(x, y, fastmath=flags) -> spirv.GL.FMin(x, y) if nnan in flags and nsz in flags

    - extsi(x) -> spirv.SConvert(x)
    - extui(x) -> spirv.UConvert(x)
    - trunci(x) -> spirv.SConvert(x)
    - extf(x) -> spirv.FConvert(x)
    - sitofp(x) -> spirv.ConvertSToF(x)
    - uitofp(x) -> spirv.ConvertUToF(x)
    - fptosi(x) -> spirv.ConvertFToS(x)
    - fptoui(x) -> spirv.ConvertFToU(x)
