"""`convert-arith-to-spirv`. Where SPIR-V's op of the same name means less, a formula stands in."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, nan

from spvdialect.dialects import arith, spirv
from spvdialect.ir.attributes import Attribute, DenseAttr, IntegerAttr, scalar_from_bits, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import VectorType, element_of, f32, i1, i32, index, with_element
from spvdialect.passes.shader.storage import lanes
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.passes.to_spirv.terms import (
    NO_CONTRACTION,
    Formula,
    Kind,
    Term,
    by_formula,
    by_op,
    on_integers,
    repeat,
)
from spvdialect.rewrite.conversion import Decline, OpConverter, Patterns, Replacement
from spvdialect.types.builtin_facts import bit_width, with_bools
from spvdialect.types.spirv_struct import StructType

PATTERNS = Patterns()
_Fast = arith.FastMathFlags


def convert_arith_to_spirv(root: Operation) -> None:
    """Lowers the arith dialect to SPIR-V."""
    Lowering(PATTERNS).run(root)


@PATTERNS.on(arith.ConstantOp)
def _constant(b: Lowering, op: arith.ConstantOp) -> Operation:
    value, source = op.attributes["value"], op.results[0].type
    type = b.types[source]
    if type is not source:
        assert isinstance(value, IntegerAttr | DenseAttr)
        numbers = value.values if isinstance(value, DenseAttr) else (value.value,)
        if element_of(source) is index and not all(map(i32.holds, numbers)):
            raise Decline("does not fit the 32 bits that an index has")
        if isinstance(type, VectorType):
            value = DenseAttr(numbers, type)
        else:
            value = scalar_from_bits(numbers[0], type)
    return spirv.ConstantOp.create((), (type,), {"value": value})


@PATTERNS.on(arith.SelectOp)
def _select(b: Lowering, op: Operation, condition: Value, yes: Value, no: Value) -> Operation:
    if lanes(condition.type) != lanes(yes.type):  # which only SPIR-V 1.4 allows
        condition = b(
            spirv.CompositeConstructOp([condition] * lanes(yes.type), with_bools(yes.type))
        )
    return spirv.SelectOp.create((condition, yes, no), (yes.type,), {})


# Integers.


def _integer(kind: Kind, logical: Kind | None = None, *, signed: bool = False) -> OpConverter:
    """For an op that SPIR-V has for integers, and perhaps another for booleans."""
    widened = by_formula(on_integers(lambda x, y: x.apply(kind, y), signed=signed))

    def lower(b: Lowering, op: Operation, x: Value, y: Value) -> Replacement:
        chosen = kind if x.type is i32 or element_of(x.type) is not i1 else logical
        return chosen.create((x, y), (x.type,), {}) if chosen else widened(b, op, x, y)

    return lower


def _remainder(x: Term, y: Term) -> Term:
    """Vulkan leaves `OpSRem` undefined for negative operands."""
    dividend = abs(x)
    magnitude = dividend.apply(spirv.UModOp, abs(y))
    # Not `x < 0`: Mesa 22 gets that wrong for a sign-extended `x`. The minimum is its own `abs`.
    return (x.equals(dividend) & ~(dividend < 0)).choose(magnitude, -magnitude)


def _floor_quotient(x: Term, y: Term) -> Term:
    quotient = x / y
    return ((quotient * y).differs(x) & ((x ^ y) < 0)).choose(quotient - 1, quotient)


def _ceiling_quotient(x: Term, y: Term) -> Term:
    quotient = x / y
    return ((quotient * y).differs(x) & ((x ^ y) >= 0)).choose(quotient + 1, quotient)


def _unsigned_ceiling_quotient(x: Term, y: Term) -> Term:
    quotient = x.apply(spirv.UDivOp, y)
    return (quotient * y).differs(x).choose(quotient + 1, quotient)


def _halves(kind: Kind, x: Term, y: Term) -> tuple[Term, Term]:
    pair = x.apply(kind, y, type=StructType((x.type, x.type)))
    return pair.part(0), pair.part(1)


def _sum_and_carry(x: Term, y: Term) -> tuple[Term, Term]:
    if x.is_bool:
        return x ^ y, x & y
    total, carry = _halves(spirv.IAddCarryOp, x, y)
    return total, carry.differs(0)


def _wide_product(kind: Kind) -> OpConverter:
    return by_formula(lambda x, y: (x & y, x.like(0)) if x.is_bool else _halves(kind, x, y))


_INTEGER_TESTS: dict[str, Kind] = {
    "eq": spirv.IEqualOp,
    "ne": spirv.INotEqualOp,
    "slt": spirv.SLessThanOp,
    "sle": spirv.SLessThanEqualOp,
    "sgt": spirv.SGreaterThanOp,
    "sge": spirv.SGreaterThanEqualOp,
    "ult": spirv.ULessThanOp,
    "ule": spirv.ULessThanEqualOp,
    "ugt": spirv.UGreaterThanOp,
    "uge": spirv.UGreaterThanEqualOp,
}
_BOOLEAN_TESTS: dict[str, Kind] = {"eq": spirv.LogicalEqualOp, "ne": spirv.LogicalNotEqualOp}


def compare_integers(b: Lowering, predicate: str, x: Value, y: Value) -> Value:
    kind, type = _INTEGER_TESTS[predicate], with_bools(x.type)
    if x.type is type and predicate in _BOOLEAN_TESTS:
        kind = _BOOLEAN_TESTS[predicate]
    elif x.type is type:
        x, y = (Term(b, value).to(i32, signed=predicate[0] == "s").value for value in (x, y))
    return b.emit(kind, (x, y), type)


@PATTERNS.on(arith.CmpIOp)
def _cmpi(b: Lowering, op: Operation, x: Value, y: Value) -> Value:
    return compare_integers(b, op.attributes["predicate"].bare, x, y)


# Floats.


def allows(op: Operation, liberties: arith.FastMathFlags) -> bool:
    flags = op.attributes.get("fastmath")
    return isinstance(flags, arith.FastMathFlags) and liberties in flags


def _float(kind: Kind) -> OpConverter:
    def lower(b: Lowering, op: Operation, *operands: Value) -> Operation:
        attributes: dict[str, Attribute] = {}
        if b.strict and not (allows(op, _Fast.contract) or allows(op, _Fast.reassoc)):
            attributes[NO_CONTRACTION] = unit
        return kind.create(operands, (operands[0].type,), attributes)

    return lower


def _extreme(kind: Kind, liberties: arith.FastMathFlags, formula: Formula) -> OpConverter:
    """`GL.FMin` and `GL.FMax` may give either operand where one is NaN, or both are zeros."""
    plain, exact = by_op(kind), by_formula(formula)
    return lambda b, op, x, y: (plain if allows(op, liberties) else exact)(b, op, x, y)


def _numbers_win(kind: Kind) -> OpConverter:
    def formula(x: Term, y: Term) -> Term:
        return y.is_nan().choose(x, x.is_nan().choose(y, x.apply(kind, y)))

    return _extreme(kind, _Fast.nnan, formula)


def _nan_wins(kind: Kind, beats: Callable[[Term, Term], Term]) -> OpConverter:
    liberties = _Fast.nnan | _Fast.nsz
    return _extreme(kind, liberties, lambda x, y: (x.is_nan() | beats(x, y)).choose(x, y))


def _is_below(x: Term, y: Term) -> Term:
    return (x < y) | (x.equals(y) & x.has_sign())


def _float_remainder(x: Term, y: Term) -> Term:
    """Long division in base 2, every step of which is exact."""
    divisor = abs(y)

    def step(rest: Term, multiple: Term) -> tuple[Term, Term]:
        doubled, fits = multiple + multiple, rest >= multiple
        grows = rest >= doubled
        return (
            (fits & ~grows).choose(rest - multiple, rest),
            grows.choose(doubled, fits.choose(multiple, multiple * 0.5)),
        )

    dividend = (x.is_inf() | ~(divisor > 0)).choose(nan, abs(x))
    rest, _ = repeat((dividend, divisor), lambda rest, _: rest >= divisor, step)
    return rest.with_sign_of(x)


@PATTERNS.on(arith.RemFOp)
def _remf(b: Lowering, op: Operation, x: Value, y: Value) -> Replacement:
    """Vulkan's `OpFRem` may be `x - y * trunc(x / y)`, which is far off for a large quotient."""
    is_exact = b.strict and not allows(op, _Fast.afn)
    return (by_formula(_float_remainder) if is_exact else by_op(spirv.FRemOp))(b, op, x, y)


# `OpOrdered` and `OpUnordered` are for OpenCL alone.
_FLOAT_TESTS: dict[str, OpConverter] = {
    "oeq": by_op(spirv.FOrdEqualOp),
    "one": by_op(spirv.FOrdNotEqualOp),
    "olt": by_op(spirv.FOrdLessThanOp),
    "ole": by_op(spirv.FOrdLessThanEqualOp),
    "ogt": by_op(spirv.FOrdGreaterThanOp),
    "oge": by_op(spirv.FOrdGreaterThanEqualOp),
    "ueq": by_op(spirv.FUnordEqualOp),
    "une": by_op(spirv.FUnordNotEqualOp),
    "ult": by_op(spirv.FUnordLessThanOp),
    "ule": by_op(spirv.FUnordLessThanEqualOp),
    "ugt": by_op(spirv.FUnordGreaterThanOp),
    "uge": by_op(spirv.FUnordGreaterThanEqualOp),
    "uno": by_formula(lambda x, y: x.is_nan() | y.is_nan()),
    "ord": by_formula(lambda x, y: ~(x.is_nan() | y.is_nan())),
    "true": lambda b, op, x, y: b.constant(1, with_bools(x.type)),
    "false": lambda b, op, x, y: b.constant(0, with_bools(x.type)),
}


@PATTERNS.on(arith.CmpFOp)
def _cmpf(b: Lowering, op: Operation, x: Value, y: Value) -> Replacement:
    return _FLOAT_TESTS[op.attributes["predicate"].bare](b, op, x, y)


# Casts.


@PATTERNS.on(arith.ExtSIOp, arith.TruncIOp, arith.IndexCastOp, arith.SIToFPOp, arith.FPToSIOp)
def _signed_cast(b: Lowering, op: Operation, x: Value) -> Value:
    return Term(b, x).to(element_of(b.types[op.result.type]), signed=True).value


@PATTERNS.on(arith.ExtUIOp, arith.IndexCastUIOp, arith.UIToFPOp, arith.FPToUIOp, arith.ExtFOp)
def _cast(b: Lowering, op: Operation, x: Value) -> Value:
    return Term(b, x).to(element_of(b.types[op.result.type])).value


_PRECISIONS = {16: 11, 32: 24, 64: 53}
_TOP_EXPONENTS = {16: 15, 32: 127}


def _rounded(x: Term, width: int) -> Term:
    """The nearest number that a narrower float has, found by adding what pushes the rest out."""
    precision, top = _PRECISIONS[width], _TOP_EXPONENTS[width]
    exponent = (x.bits() & 0x7F800000).apply(spirv.GLSClampOp, 128 - top << 23, 127 + top << 23)
    power = exponent.apply(spirv.BitcastOp, type=with_element(x.type, f32)).to(x.element)
    offset = power * 2.0 ** (_PRECISIONS[x.width] - precision)
    nearest = (abs(x) + offset) - offset
    return (nearest >= 2.0 ** (top + 1)).choose(inf, nearest).with_sign_of(x)


@PATTERNS.on(arith.TruncFOp)
def _truncf(b: Lowering, op: arith.TruncFOp, x: Value) -> Value:
    if op.roundingmode and op.roundingmode is not arith.RoundingMode.to_nearest_even:
        raise Decline(f"rounds {op.roundingmode.name}, which Vulkan cannot ask of one op")
    if b.strict:  # a driver may convert toward zero
        x = _rounded(Term(b, x), bit_width(op.result.type)).value
    return _cast(b, op, x)


@PATTERNS.on(arith.BitcastOp)
def _bitcast(b: Lowering, op: Operation, x: Value) -> Replacement:
    type = b.types[op.result.type]
    return x if type is x.type else spirv.BitcastOp(x, type)


PATTERNS.update(
    {
        arith.AddIOp: _integer(spirv.IAddOp, spirv.LogicalNotEqualOp),
        arith.SubIOp: _integer(spirv.ISubOp, spirv.LogicalNotEqualOp),
        arith.MulIOp: _integer(spirv.IMulOp, spirv.LogicalAndOp),
        arith.AndIOp: _integer(spirv.BitwiseAndOp, spirv.LogicalAndOp),
        arith.OrIOp: _integer(spirv.BitwiseOrOp, spirv.LogicalOrOp),
        arith.XOrIOp: _integer(spirv.BitwiseXorOp, spirv.LogicalNotEqualOp),
        arith.MaxSIOp: _integer(spirv.GLSMaxOp, spirv.LogicalAndOp),
        arith.MinSIOp: _integer(spirv.GLSMinOp, spirv.LogicalOrOp),
        arith.MaxUIOp: _integer(spirv.GLUMaxOp, spirv.LogicalOrOp),
        arith.MinUIOp: _integer(spirv.GLUMinOp, spirv.LogicalAndOp),
        arith.ShLIOp: _integer(spirv.ShiftLeftLogicalOp),
        arith.ShRUIOp: _integer(spirv.ShiftRightLogicalOp),
        arith.ShRSIOp: _integer(spirv.ShiftRightArithmeticOp, signed=True),
        arith.DivUIOp: _integer(spirv.UDivOp),
        arith.DivSIOp: _integer(spirv.SDivOp, signed=True),
        arith.RemUIOp: _integer(spirv.UModOp),
        arith.RemSIOp: by_formula(on_integers(_remainder, signed=True)),
        arith.FloorDivSIOp: by_formula(on_integers(_floor_quotient, signed=True)),
        arith.CeilDivSIOp: by_formula(on_integers(_ceiling_quotient, signed=True)),
        arith.CeilDivUIOp: by_formula(on_integers(_unsigned_ceiling_quotient)),
        arith.AddUIExtendedOp: by_formula(_sum_and_carry),
        arith.MulSIExtendedOp: _wide_product(spirv.SMulExtendedOp),
        arith.MulUIExtendedOp: _wide_product(spirv.UMulExtendedOp),
        arith.NegFOp: _float(spirv.FNegateOp),
        arith.AddFOp: _float(spirv.FAddOp),
        arith.SubFOp: _float(spirv.FSubOp),
        arith.MulFOp: _float(spirv.FMulOp),
        arith.DivFOp: _float(spirv.FDivOp),
        arith.MaxNumFOp: _numbers_win(spirv.GLFMaxOp),
        arith.MinNumFOp: _numbers_win(spirv.GLFMinOp),
        arith.MaximumFOp: _nan_wins(spirv.GLFMaxOp, lambda x, y: _is_below(y, x)),
        arith.MinimumFOp: _nan_wins(spirv.GLFMinOp, _is_below),
    }
)
