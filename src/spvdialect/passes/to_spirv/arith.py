"""`convert-arith-to-spirv`. Formulas stand in where no rule of `arith-to-spirv` applies."""

from __future__ import annotations

from math import inf, nan
from operator import floordiv, ge, gt, le, lshift, lt, rshift, truediv

from spvdialect.dialects import arith, spirv
from spvdialect.ir.attributes import DenseAttr, FloatAttr, IntegerAttr, scalar_from_bits
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import VectorType, element_of, f32, i32, index, with_element
from spvdialect.passes.to_spirv.formulas import (
    by_formula,
    exact,
    has_sign,
    is_inf,
    is_nan,
    on_integers,
    part,
    repeat,
    single_bits,
    with_sign_of,
)
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.conversion import Converters, Decline, OpConverter, Replacement
from spvdialect.rewrite.expression import Expression
from spvdialect.types.builtin_facts import bit_width, with_bools
from spvdialect.types.spirv_struct import StructType

CONVERTERS = Converters.from_rules("arith-to-spirv")


def convert_arith_to_spirv(root: Operation, use_64bit_index: bool = False) -> None:
    """Lowers the arith dialect to SPIR-V."""
    Lowering(CONVERTERS, use_64bit_index=use_64bit_index).run(root)


@CONVERTERS.on(arith.ConstantOp)
def _constant(b: Lowering, op: arith.ConstantOp) -> Operation:
    value, source = op.attributes["value"], op.results[0].type
    type = b.types[source]
    if not isinstance(value, (IntegerAttr, FloatAttr, DenseAttr)):
        raise Decline("has elements that are not dense, which SPIR-V cannot hold")
    if type is not source:
        assert not isinstance(value, FloatAttr)
        numbers = value.values if isinstance(value, DenseAttr) else (value.value,)
        if element_of(source) is index and not all(map(b.index.holds, numbers)):
            raise Decline("does not fit the 32 bits that an index has")
        if isinstance(type, VectorType):
            value = DenseAttr(numbers, type)
        else:
            value = scalar_from_bits(numbers[0], type)
    return spirv.ConstantOp.create((), (type,), {"value": value})


# Integers.


def _remainder(x: Expression, y: Expression) -> Expression:
    """Vulkan leaves `OpSRem` undefined for negative operands."""
    dividend = abs(x)
    magnitude = dividend.unsigned % abs(y)
    # Not `x < 0`: Mesa 22 gets that wrong for a sign-extended `x`. The minimum is its own `abs`.
    return ((x == dividend) & ~(dividend < 0)).choose(magnitude, -magnitude)


def _ceiling_quotient(x: Expression, y: Expression) -> Expression:
    quotient = x / y
    return ((quotient * y != x) & ((x ^ y) >= 0)).choose(quotient + 1, quotient)


def _unsigned_ceiling_quotient(x: Expression, y: Expression) -> Expression:
    quotient = x.unsigned / y
    return (quotient * y != x).choose(quotient + 1, quotient)


def _halves(kind: type[Operation], x: Expression, y: Expression) -> tuple[Expression, Expression]:
    pair = x.apply(kind, y, type=StructType((x.type, x.type)))
    return part(pair, 0), part(pair, 1)


def _sum_and_carry(x: Expression, y: Expression) -> tuple[Expression, Expression]:
    if x.is_bool:
        return x ^ y, x & y
    total, carry = _halves(spirv.IAddCarryOp, x, y)
    return total, carry != 0


def _wide_product(kind: type[Operation]) -> OpConverter:
    return by_formula(lambda x, y: (x & y, x.like(0)) if x.is_bool else _halves(kind, x, y))


_ORDERS = {"lt": lt, "le": le, "gt": gt, "ge": ge}


@CONVERTERS.on(arith.CmpIOp)
def _order_of_booleans(b: Lowering, op: Operation, *operands: Value) -> Value:
    return order_booleans(b, op.attributes["predicate"].bare, *operands)


def order_booleans(b: Lowering, predicate: str, *operands: Value) -> Value:
    x, y = (exact(b, each).to(i32, signed=predicate[0] == "s") for each in operands)
    order: Expression = _ORDERS[predicate[1:]](x, y)
    return order.value


# Floats.


def _numbers_win(kind: str) -> OpConverter:
    """`GL.FMin` and `GL.FMax` may give either operand where one is NaN, or both are zeros."""
    return by_formula(lambda x, y: is_nan(y).choose(x, is_nan(x).choose(y, x.apply(kind, y))))


def _is_below(x: Expression, y: Expression) -> Expression:
    return (x < y) | ((x == y) & has_sign(x))


def _float_remainder(x: Expression, y: Expression) -> Expression:
    """Long division in base 2, every step of which is exact."""
    divisor = abs(y)

    def step(rest: Expression, multiple: Expression) -> tuple[Expression, Expression]:
        doubled, fits = multiple + multiple, rest >= multiple
        grows = rest >= doubled
        return (
            (fits & ~grows).choose(rest - multiple, rest),
            grows.choose(doubled, fits.choose(multiple, multiple * 0.5)),
        )

    dividend = (is_inf(x) | ~(divisor > 0)).choose(nan, abs(x))
    rest, _ = repeat((dividend, divisor), lambda rest, _: rest >= divisor, step)
    return with_sign_of(rest, x)


@CONVERTERS.on(arith.CmpFOp)
def _cmpf(b: Lowering, op: Operation, x: Value, y: Value) -> Value:
    """`OpOrdered` and `OpUnordered` are for OpenCL alone."""
    predicate = op.attributes["predicate"].bare
    if predicate in ("true", "false"):
        return b.constant(predicate == "true", with_bools(x.type))
    has_nan = is_nan(exact(b, x)) | is_nan(exact(b, y))
    return (~has_nan if predicate == "ord" else has_nan).value


# Casts.


@CONVERTERS.on(arith.ExtSIOp, arith.TruncIOp, arith.IndexCastOp, arith.SIToFPOp, arith.FPToSIOp)
def _signed_cast(b: Lowering, op: Operation, x: Value) -> Value:
    return exact(b, x).to(element_of(b.types[op.result.type]), signed=True).value


@CONVERTERS.on(arith.ExtUIOp, arith.IndexCastUIOp, arith.UIToFPOp, arith.FPToUIOp)
def _cast(b: Lowering, op: Operation, x: Value) -> Value:
    return exact(b, x).to(element_of(b.types[op.result.type]), signed=False).value


_PRECISIONS = {16: 11, 32: 24, 64: 53}
_TOP_EXPONENTS = {16: 15, 32: 127}


def _rounded(x: Expression, width: int) -> Expression:
    """The nearest number that a narrower float has, found by adding what pushes the rest out."""
    precision, top = _PRECISIONS[width], _TOP_EXPONENTS[width]
    exponent = (single_bits(x) & 0x7F800000).apply(
        spirv.GLSClampOp, 128 - top << 23, 127 + top << 23
    )
    power = exponent.bitcast(with_element(x.type, f32)).to(x.element)
    offset = power * 2.0 ** (_PRECISIONS[x.width] - precision)
    nearest = (abs(x) + offset) - offset
    return with_sign_of((nearest >= 2.0 ** (top + 1)).choose(inf, nearest), x)


@CONVERTERS.on(arith.TruncFOp)
def _truncf(b: Lowering, op: arith.TruncFOp, x: Value) -> Value:
    if op.roundingmode and op.roundingmode is not arith.RoundingMode.to_nearest_even:
        raise Decline(f"rounds {op.roundingmode.name}, which Vulkan cannot ask of one op")
    if b.strict and not b.is_opencl:  # a Vulkan driver may convert toward zero
        x = _rounded(exact(b, x), bit_width(op.result.type)).value
    return _cast(b, op, x)


@CONVERTERS.on(arith.BitcastOp)
def _bitcast(b: Lowering, op: Operation, x: Value) -> Replacement:
    type = b.types[op.result.type]
    return x if type is x.type else spirv.BitcastOp(x, type)


CONVERTERS.update(
    {
        arith.SelectOp: by_formula(Expression.choose),
        arith.ShLIOp: on_integers(lshift),
        arith.ShRUIOp: on_integers(lambda x, y: x.unsigned >> y),
        arith.ShRSIOp: on_integers(rshift, signed=True),
        arith.DivUIOp: on_integers(lambda x, y: x.unsigned / y),
        arith.DivSIOp: on_integers(truediv, signed=True),
        arith.RemUIOp: on_integers(lambda x, y: x.unsigned % y),
        arith.RemSIOp: on_integers(_remainder, signed=True),
        arith.FloorDivSIOp: on_integers(floordiv, signed=True),
        arith.CeilDivSIOp: on_integers(_ceiling_quotient, signed=True),
        arith.CeilDivUIOp: on_integers(_unsigned_ceiling_quotient),
        arith.AddUIExtendedOp: by_formula(_sum_and_carry),
        arith.MulSIExtendedOp: _wide_product(spirv.SMulExtendedOp),
        arith.MulUIExtendedOp: _wide_product(spirv.UMulExtendedOp),
        arith.RemFOp: by_formula(_float_remainder),
        arith.MaxNumFOp: _numbers_win("GL.FMax"),
        arith.MinNumFOp: _numbers_win("GL.FMin"),
        arith.MaximumFOp: by_formula(lambda x, y: (is_nan(x) | _is_below(y, x)).choose(x, y)),
        arith.MinimumFOp: by_formula(lambda x, y: (is_nan(x) | _is_below(x, y)).choose(x, y)),
    }
)
