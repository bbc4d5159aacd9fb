"""`--convert-toy-to-arith`: a fixed-point number becomes the integer that holds its bits."""

from fractions import Fraction

from toy_dialect import toy

from spvdialect import ir
from spvdialect.dialects import arith
from spvdialect.passes import register_pass
from spvdialect.rewrite.conversion import Conversion, Patterns, TypeConverter

patterns = Patterns()


class FixedToInteger(TypeConverter):
    def convert(self, type: ir.Type) -> ir.Type:
        return ir.i32 if isinstance(type, toy.FixedType) else type


def fraction_bits(value: ir.Value) -> int:
    assert isinstance(value.type, toy.FixedType)
    return value.type.bits


def constant(build: Conversion, value: int) -> ir.Value:
    return build(arith.ConstantOp(ir.IntegerAttr(value, ir.i32)))


def drop_bits(build: Conversion, value: ir.Value, bits: int, rounding: toy.Rounding) -> ir.Value:
    if rounding is toy.Rounding.nearest:
        value = build(arith.AddIOp(value, constant(build, 1 << bits - 1)))
    return build(arith.ShRSIOp(value, constant(build, bits)))


@patterns.on(toy.RatioOp)
def lower_ratio(build: Conversion, op: toy.RatioOp) -> ir.Value:
    scaled = Fraction(op.value.numerator << fraction_bits(op.result), op.value.denominator)
    return constant(build, round(scaled))


@patterns.on(toy.FromIntOp)
def lower_from_int(build: Conversion, op: toy.FromIntOp, input: ir.Value) -> ir.Operation:
    return arith.ShLIOp(input, constant(build, fraction_bits(op.result)))


@patterns.on(toy.ToIntOp)
def lower_to_int(build: Conversion, op: toy.ToIntOp, input: ir.Value) -> ir.Value:
    return drop_bits(build, input, fraction_bits(op.input), op.rounding)


@patterns.on(toy.AddOp)
def lower_add(build: Conversion, op: toy.AddOp, lhs: ir.Value, rhs: ir.Value) -> ir.Operation:
    return arith.AddIOp(lhs, rhs)


@patterns.on(toy.MulOp)
def lower_mul(build: Conversion, op: toy.MulOp, lhs: ir.Value, rhs: ir.Value) -> ir.Value:
    return drop_bits(build, build(arith.MulIOp(lhs, rhs)), fraction_bits(op.result), op.rounding)


@register_pass("convert-toy-to-arith")
def convert_toy_to_arith(root: ir.Operation) -> None:
    Conversion(patterns, FixedToInteger()).run(root)
