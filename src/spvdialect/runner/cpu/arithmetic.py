"""LLVM's arithmetic on a gang's numbers, with one result where LLVM leaves it to the processor."""

from __future__ import annotations

from spvdialect.dialects import llvm
from spvdialect.errors import Mismatch
from spvdialect.export.llvm_ir import spell_scalar
from spvdialect.ir.attributes import FloatAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import element_of, f16, f64
from spvdialect.runner.cpu.code import Code, Scalar, bits_in, held_type, zero
from spvdialect.runner.cpu.halves import narrowed, widened
from spvdialect.runner.cpu.steps import calculate
from spvdialect.runner.cpu.turns import from_library

_DIVISIONS = ("udiv", "urem", "sdiv", "srem")
_NEED_A_LIBRARY_IF_WIDE = (*_DIVISIONS, "fptosi", "fptoui", "sitofp", "uitofp")
_TWO = spell_scalar(FloatAttr.of(2, f64))
_SIGN_OF_HALF = Scalar("i16", "-32768")
_SIZE_OF_HALF = Scalar("i16", "32767")


def arithmetic(code: Code, op: Operation, *operands: Scalar) -> Scalar:
    name, result = op.name.rpartition(".")[2], element_of(op.result.type)
    if element_of(op.operands[0].type) is f16:
        if name in ("fneg", "fabs", "copysign"):
            return _sign_of_half(code, name, *operands)
        operands = tuple([widened(code, each) for each in operands])
        if name == "fma":  # a float would round the sum, and the half round it again
            x, y, z = (code.cast("fpext", each, "double") for each in operands)
            return narrowed(code, code.apply("fadd", code.apply("fmul", x, y), z))
    if result is not f16:
        return _computed(code, op, name, held_type(result), *operands)
    if name == "fptrunc":
        return narrowed(code, operands[0])
    return narrowed(code, _computed(code, op, name, "float", *operands))


def _computed(code: Code, op: Operation, name: str, type: str, x: Scalar, *rest: Scalar) -> Scalar:
    if name in _NEED_A_LIBRARY_IF_WIDE and max(bits_in(x.type), bits_in(type)) > 64:
        raise Mismatch(f"uses '{op.name}' on more than 64 bits, which the CPU device lacks")
    if name in ("minnum", "maxnum"):
        return extreme(code, "olt" if name == "minnum" else "ogt", x, *rest)
    if name in ("fptosi", "fptoui"):
        return _saturated(code, name, x, type)
    if name == "pow" and rest[0].text == _TWO:
        return code.apply("fmul", x, x)
    if "library_call" in op.traits:
        return from_library(code, name, x, *rest)
    if "intrinsic" in op.traits:
        # Not every C library has `roundeven`, and this is the same under the usual rounding.
        name = "nearbyint" if name == "roundeven" else name
        return code.intrinsic(name, x, *rest, has_flag="is_zero_poison" in op.attributes)
    if "cast" in op.traits:
        return code.cast(name, x, type)
    if isinstance(op, llvm.ICmpOp | llvm.FCmpOp):
        return code.compare(op.predicate.name, x, *rest)
    if name in ("shl", "lshr", "ashr"):
        return calculate(code, name, x, _safe_shift(code, *rest))
    if name in _DIVISIONS:
        return _divided(code, name, x, _safe_divisor(code, x, *rest, signed=name[0] == "s"))
    return calculate(code, name, x, *rest) if rest else code.apply(name, x)


def _safe_shift(code: Code, count: Scalar) -> Scalar:
    width = bits_in(count.type)
    if count.known is not None and 0 <= count.known < width:
        return count
    return code.apply("urem", count, Scalar(count.type, str(width)))


def _divided(code: Code, name: str, x: Scalar, y: Scalar) -> Scalar:
    """Processors divide integers lane by lane. Doubles go together, and are exact for 32 bits."""
    if y.known is not None or not (x.varies or y.varies) or bits_in(x.type) > 32:
        return calculate(code, name, x, y)
    reals = [code.cast(f"{name[0]}itofp", each, "double") for each in (x, y)]
    quotient = code.cast(f"fpto{name[0]}i", code.apply("fdiv", *reals), x.type)
    return quotient if "div" in name else code.apply("sub", x, code.apply("mul", quotient, y))


def _sign_of_half(code: Code, name: str, x: Scalar, *source: Scalar) -> Scalar:
    if name == "fneg":
        return code.apply("xor", x, _SIGN_OF_HALF)
    size = code.apply("and", x, _SIZE_OF_HALF)
    return code.apply("or", size, code.apply("and", *source, _SIGN_OF_HALF)) if source else size


def extreme(code: Code, predicate: str, x: Scalar, y: Scalar) -> Scalar:
    """Of two zeros it takes the first, and any NaN loses."""
    takes_y = code.apply("or", code.compare(predicate, y, x), code.compare("uno", x, x))
    return code.select(takes_y, y, x)


def _saturated(code: Code, name: str, x: Scalar, type: str) -> Scalar:
    """The nearest integer to a float out of range, and 0 for NaN. LLVM's own goes lane by lane."""
    width = bits_in(type)
    low, high = (-1 << width - 1, 1 << width - 1) if name == "fptosi" else (0, 1 << width)
    least, beyond = (Scalar(x.type, spell_scalar(FloatAttr.of(n, f64))) for n in (low, high))
    result = code.select(code.compare("ogt", x, least), code.cast(name, x, type), zero(type))
    if low:
        result = code.select(code.compare("ole", x, least), Scalar(type, str(low)), result)
    greatest = Scalar(type, str(high - 1 if low else -1))
    return code.select(code.compare("oge", x, beyond), greatest, result)


def _safe_divisor(code: Code, x: Scalar, y: Scalar, *, signed: bool) -> Scalar:
    """One in place of a divisor that would trap."""
    if y.known not in (None, 0, -1):
        return y
    traps = code.compare("eq", y, zero(y.type))
    if signed:
        is_least = code.compare("eq", x, Scalar(x.type, str(-1 << bits_in(x.type) - 1)))
        overflows = code.apply("and", is_least, code.compare("eq", y, Scalar(y.type, "-1")))
        traps = code.apply("or", traps, overflows)
    return code.select(traps, Scalar(y.type, "1"), y)
