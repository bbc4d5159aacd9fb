"""What fold hooks share: reading constant operands, and applying a rule lane by lane."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import isnan
from typing import TypeAlias

from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    number,
    scalar_from_bits,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.floats import FORMATS
from spvdialect.ir.types import (
    FloatType,
    IntegerType,
    TensorType,
    Type,
    VectorType,
    element_of,
    index,
)

Folded: TypeAlias = Value | Attribute | None
Rule: TypeAlias = Callable[..., float | None]
"""From one lane of each operand to that of the result; None where that is undefined."""


class Int(int):
    """A lane of an integer, which knows how wide it is."""

    width: int

    @staticmethod
    def of(bits: int, width: int, signed: bool) -> Int:
        bits &= (1 << width) - 1
        lane = Int(bits - (bits >> (width - 1) << width) if signed else bits)
        lane.width = width
        return lane


def constant_in(value: Value) -> Attribute | None:
    """The attribute of the constant op that defines a value."""
    op = value.owner
    return op.attributes["value"] if isinstance(op, Operation) and "constant" in op.traits else None


def is_null(constant: Attribute) -> bool:
    return not isinstance(constant, ArrayAttr | DenseAttr) and constant.text == "#spirv.null"


def has_lanes(type: Type) -> bool:
    """Whether a type is a number or has numbers as elements. 8-bit floats round in many ways."""
    element = element_of(type)
    if isinstance(element, FloatType):
        return element.width >= 16
    return isinstance(element, IntegerType) or element is index


def lanes(value: Value) -> Sequence[int] | None:
    """The bits of each element of a constant; one alone stands for all."""
    constant = constant_in(value)
    if constant is None or not has_lanes(value.type):
        return None
    if isinstance(constant, IntegerAttr | FloatAttr):
        return (constant.bits,)
    if isinstance(constant, DenseAttr):
        return constant.values
    if isinstance(constant, ArrayAttr):
        bits = [part.bits for part in constant if isinstance(part, IntegerAttr | FloatAttr)]
        return bits if len(bits) == len(constant.elements) else None
    return (0,) if is_null(constant) else None


def from_lanes(bits: Sequence[int], type: Type) -> Attribute:
    if isinstance(type, VectorType | TensorType):
        return DenseAttr(tuple(bits), type)
    return scalar_from_bits(bits[0], type)


def equals(value: Value, wanted: float) -> bool:
    """Whether every lane is that number, to the bit."""
    return lanes(value) is not None and constant_in(value) is number(wanted, value.type)


def splat(op: Operation, value: float) -> Attribute | None:
    type = op.results[0].type
    return number(value, type) if has_lanes(type) else None


def width_of(type: Type, index_width: int = 64) -> int:
    element = element_of(type)
    return element.width if isinstance(element, IntegerType | FloatType) else index_width


def evaluate(op: Operation, rule: Rule, *, signed: bool = False) -> Attribute | None:
    """The op's result, if its operands are constants on which `rule` is defined.

    Integers reach the rule as `Int`, read as `signed` or not, and its answer wraps or is rounded
    to the result's type. A NaN's bits are up to the device, so none is made here.
    """
    columns = []
    for operand in op.operands:
        if not (column := lanes(operand)):
            return None
        columns.append(column)
    type = op.results[0].type
    if not has_lanes(type) or (bits := _apply(op, rule, columns, signed, 64)) is None:
        return None
    # The lowering decides how wide an index is, so the answer must hold for both widths.
    if any(element_of(value.type) is index for value in (*op.operands, *op.results)):
        mask = (1 << width_of(type, 32)) - 1
        if _apply(op, rule, columns, signed, 32) != [lane & mask for lane in bits]:
            return None
    return from_lanes(bits, type)


def _apply(
    op: Operation, rule: Rule, columns: list[Sequence[int]], signed: bool, index_width: int
) -> list[int] | None:
    def read(bits: int, element: Type) -> float:
        if isinstance(element, FloatType):
            return FORMATS[element.name].to_float(bits)
        return Int.of(bits, width_of(element, index_width), signed)

    elements = [element_of(operand.type) for operand in op.operands]
    result, answers = element_of(op.results[0].type), []
    for lane in range(max(map(len, columns))):
        answer = rule(*map(read, [column[lane % len(column)] for column in columns], elements))
        if answer is None:
            return None
        if not isinstance(result, FloatType):
            answers.append(int(answer) % (1 << width_of(result, index_width)))
        elif isnan(answer):
            return None
        else:
            answers.append(FORMATS[result.name].to_bits(answer))
    return answers


def without(op: Operation, neutral: float) -> Value | None:
    """The first operand if the second is `neutral`; also the reverse, if the op commutes."""
    first, second = op.operands
    if equals(second, neutral):
        return first
    return second if "commutative" in op.traits and equals(first, neutral) else None


def absorbed(op: Operation, absorbing: int) -> Attribute | None:
    """The number that is the result whenever it is either operand."""
    return splat(op, absorbing) if any(equals(each, absorbing) for each in op.operands) else None


def of_itself(op: Operation, result: int | None = None) -> Folded:
    """Where both operands are one value: `result`, or by default that value."""
    first, second = op.operands
    if first is not second:
        return None
    return first if result is None else splat(op, result)


def undone(op: Operation) -> Value | None:
    """For an op that is its own inverse, what it was first applied to."""
    inner = op.operands[0].owner
    return inner.operands[0] if isinstance(inner, op.__class__) else None
