"""Works out an op's results from its `computes`."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.errors import Mismatch, MisuseError
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import ComplexType, Type, element_of, i32, i64, index, vector
from spvdialect.meaning.lanes import (
    Lane,
    bits_in,
    constant_in,
    constant_of,
    fitted,
    has_lanes,
    lane_count,
    lane_with_bits,
)
from spvdialect.meaning.no_value import Unknown
from spvdialect.meaning.stated import Computed


def evaluate(
    op: Operation, constants: Sequence[Attribute | None] | None = None, approximate: bool = False
) -> list[Attribute] | None:
    """An op's results for these operands, or else for the constants that define its own.

    None where one is missing, or where a result is undefined or up to the device;
    with `approximate`, a result that devices come close to will do.
    """
    if not isinstance(op, Computed) or ("approximate" in op.traits and not approximate):
        return None
    columns = []
    for number, operand in enumerate(op.operands):
        constant = constant_in(operand) if constants is None else constants[number]
        if (bits := bits_in(constant, as_lanes(operand.type))) is None:
            return None
        columns.append(bits)
    try:
        outputs = _outputs(op, columns, i64)
        # The lowering decides how wide an index is, so the answer must hold for both widths.
        if any(element_of(value.type) is index for value in (*op.operands, *op.results)):
            for type, wide, narrow in zip(output_types(op), outputs, _outputs(op, columns, i32)):
                if narrow != [lane % 2**32 if element_of(type) is index else lane for lane in wide]:
                    return None
    except (ArithmeticError, Mismatch):
        return None
    found = [constant_of(bits, type) for bits, type in zip(outputs, output_types(op))]
    if isinstance(op.results[0].type, ComplexType) and isinstance(found[0], DenseAttr):
        return [ArrayAttr(found[0].elements)]
    return found if all(has_lanes(result.type) for result in op.results) else [ArrayAttr(found)]


def as_lanes(type: Type) -> Type:
    """The parts of a complex number count as two lanes."""
    return vector(2, type.element) if isinstance(type, ComplexType) else type


def output_types(op: Operation) -> Sequence[Type]:
    """Those of the results, or of the members of the one result if it is a struct."""
    types = [as_lanes(result.type) for result in op.results]
    return getattr(types[0], "members", types) if len(types) == 1 else types


def lane_type(type: Type, index_type: Type) -> Type:
    element = element_of(type)
    return index_type if element is index else element


def compute(op: Computed, lanes: Sequence[Lane | list[Lane]], index_type: Type) -> list[Lane]:
    """One lane of each output; or all lanes of the one output, where the spec lists them."""
    types = [lane_type(type, index_type) for type in output_types(op)]
    if not all(map(has_lanes, types)):
        raise Unknown
    numbers = op._compute(*lanes, *types[: len(op.results)])
    if not isinstance(numbers, list):
        numbers = [numbers]
    if len(types) == 1 and len(numbers) == lane_count(as_lanes(op.results[0].type)):
        types *= len(numbers)
    if len(numbers) != len(types):
        raise Unknown
    try:
        return [fitted(number, type) for number, type in zip(numbers, types)]
    except MisuseError as error:
        raise op.error(str(error)) from None


def _outputs(op: Computed, columns: Sequence[Sequence[int]], index_type: Type) -> list[list[int]]:
    """The bits of each lane of each output."""
    operands: list[Sequence[Lane | list[Lane]]] = []
    for number, (operand, column) in enumerate(zip(op.operands, columns)):
        type = as_lanes(operand.type)
        lanes = [lane_with_bits(bits, lane_type(type, index_type)) for bits in column]
        is_whole = number in op._whole_operands
        operands.append([lanes * (lane_count(type) // len(lanes))] if is_whole else lanes)
    rows = [
        [lane.bits.unsigned for lane in compute(op, [o[n % len(o)] for o in operands], index_type)]
        for n in range(max(map(len, operands), default=1))
    ]
    if len(output_types(op)) == 1:
        return [[bits for row in rows for bits in row]]
    return [list(column) for column in zip(*rows)]
