"""Trees of MLIR's scalar ops. A Python number among the operands takes its neighbour's type."""

from typing import NamedTuple

from spvdialect.ir import Type
from spvdialect.ir.types import FloatType, IntegerType, f32, f64, i1


class Formula(NamedTuple):
    """`text` is an op with `{0}` for its first operand, or the name of a value."""

    type: Type
    text: str
    operands: tuple = ()
    declaration: str = ""


def _typed(operands):
    type = next(each.type for each in reversed(operands) if isinstance(each, Formula))
    return tuple(
        each if isinstance(each, Formula) else Formula(type, f"arith.constant {each} : {type}")
        for each in operands
    )


def _applied(head, operands, to, properties=""):
    operands = _typed(operands)
    places = ", ".join(f"{{{number}}}" for number in range(len(operands)))
    types, to = ", ".join(str(each.type) for each in operands), to or operands[-1].type
    return Formula(to, f"{head}({places}) {properties} : ({types}) -> {to}", operands)


class _Dialect:
    """`arith.addi(x, 1)` has its last operand's type, unless `to` gives another."""

    def __init__(self, prefix):
        self._prefix = prefix

    def __getattr__(self, name):
        head = f'"{self._prefix}.{name}"'
        return lambda *operands, to=None: _applied(head, operands, to)


arith, math, vector = _Dialect("arith"), _Dialect("math"), _Dialect("vector")
llvm, intrinsic = _Dialect("llvm"), _Dialect("llvm.intr")


def compare(predicate, *operands):
    operands = _typed(operands)
    type = operands[0].type
    name = "arith.cmpf" if isinstance(type, FloatType) else "arith.cmpi"
    return Formula(i1, f"{name} {predicate}, {{0}}, {{1}} : {type}", operands)


def is_of_class(x, mask):
    return _applied('"llvm.intr.is.fpclass"', [x], i1, f"<{{{{bit = {mask} : i32}}}}>")


def in_c(name, *operands, to=None):
    """A function of the C library, for floats or doubles."""
    first = operands[0].type
    name += {f32: "f", f64: ""}[first]
    call = _applied(f"func.call @{name}", operands, to or first)
    types = ", ".join(str(each.type) for each in operands)
    return call._replace(declaration=f"func.func private @{name}({types}) -> {call.type}")


def bits(x):
    return arith.bitcast(x, to=IntegerType(x.type.width))


def signed(x):
    """In so many bits that no product overflows."""
    return arith.extsi(x, to=IntegerType(256))


def unsigned(x):
    return arith.extui(x, to=IntegerType(256))


def converted(x, type):
    """An integer is truncated, and a float gets the nearest value."""
    if x.type is type:
        return x
    if isinstance(x.type, FloatType):
        return (arith.extf if x.type.width < type.width else arith.truncf)(x, to=type)
    return arith.trunci(x, to=type)
