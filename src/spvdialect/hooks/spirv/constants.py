"""Which attributes are constants of which types, and the syntax of the ops that hold them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    check_listable,
    type_of,
)
from spvdialect.ir.core import Block, Op, Operation, Region
from spvdialect.ir.memo import memoized
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import TensorType, Type, VectorType, f32, f64, i1, i32, i64, si32
from spvdialect.recursion import recursive
from spvdialect.types.builtin_facts import attribute_type
from spvdialect.types.spirv import ArrayType, CooperativeMatrixType, RuntimeArrayType, TensorArmType
from spvdialect.types.spirv_constants import (
    replicated_type,
    symbol_type,
    wrapped_op,
)
from spvdialect.types.spirv_facts import (
    is_composite,
    is_spirv_type,
    part_count,
    part_type,
    part_types,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import NullConstantAttr, UndefAttr

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_NUMBERS = (IntegerAttr, FloatAttr)
_COMMON_NUMBERS = frozenset((i1, i32, si32, i64, f32, f64))
"""Most constants have one of these types, which spares them the full check."""


def constant_type(value: Attribute) -> Type:
    return attribute_type(value)


def constant_of(type: Type, value: Attribute) -> bool:
    """Raises Mismatch with the reason, rather than return False."""
    if isinstance(value, _NUMBERS) and value.type is type and type in _COMMON_NUMBERS:
        return True
    return _is_constant_of(type, value)


@memoized
def _is_constant_of(type: Type, value: Attribute) -> bool:
    if not is_spirv_type(type) or isinstance(type, RuntimeArrayType):
        raise Mismatch(f"cannot be a constant of type '{type}'")
    if isinstance(value, NullConstantAttr | UndefAttr | SymbolRefAttr):
        return True
    if isinstance(value, ArrayAttr):
        return _lists_parts_of(type, value)
    if isinstance(value, DenseAttr) and isinstance(type, ArrayType):
        check_listable(value.type)
        return _fills(type, value)
    if not isinstance(value, IntegerAttr | FloatAttr | DenseAttr):
        raise Mismatch(f"cannot have attribute: {value}")
    if type_of(value) is not type:
        raise Mismatch(f"result type ('{type}') does not match value type ('{type_of(value)}')")
    if (
        isinstance(type, CooperativeMatrixType)
        and isinstance(value, DenseAttr)
        and not value.is_splat
    ):
        raise Mismatch("expected a splat dense attribute for cooperative matrix constant")
    return True


@recursive
def _lists_parts_of(type: Type, value: ArrayAttr) -> bool:
    if not is_composite(type):
        raise Mismatch(f"must have a composite type for an array of values, not '{type}'")
    _check_sized(type)
    count = 1 if isinstance(type, CooperativeMatrixType) else part_count(type)
    if count not in (None, len(value.elements)):
        raise Mismatch(
            f"has incorrect number of operands: expected {count}, "
            f"but provided {len(value.elements)}"
        )
    # Of numbers that have the same type, one stands for all.
    samples = {
        (wanted, part.type if isinstance(part, _NUMBERS) else part): part
        for part, wanted in zip(value.elements, part_types(type))
    }
    return all(constant_of(wanted, part) for (wanted, _), part in samples.items())


def _fills(array: ArrayType, value: DenseAttr) -> bool:
    """Dense elements may stand for nested arrays of scalars."""
    count, element = array.length or 0, array.element
    while isinstance(element, ArrayType):
        count, element = count * (element.length or 0), element.element
    if element is not value.type.element:
        raise Mismatch(
            f"result element type ('{element}') does not match "
            f"value element type ('{value.type.element}')"
        )
    if count != value.type.length:
        raise Mismatch(
            f"result number of elements ({count}) does not match "
            f"value number of elements ({value.type.length})"
        )
    return True


def check_constant(op: Operation, type: Type, value: Attribute) -> None:
    """Checks a constant and the symbols in it, as seen from `op`."""
    if isinstance(value, SymbolRefAttr):
        symbol = find_symbol(op, value)
        if symbol is None or symbol.traits.isdisjoint(("global_value", "global_variable")):
            raise Mismatch(f"expected {value} to be a constant or a global variable")
        if symbol_type(symbol) is not type:
            raise Mismatch(
                f"has incorrect types of operands: expected '{type}', "
                f"but provided '{symbol_type(symbol)}'"
            )
    elif constant_of(type, value) and isinstance(value, ArrayAttr) and "@" in value.text:
        _check_parts(op, type, value)


@recursive
def _check_parts(op: Operation, type: Type, value: ArrayAttr) -> None:
    for number, part in enumerate(value):
        check_constant(op, part_type(type, number), part)


def verify_constant(op: Operation) -> None:
    value = op.attributes["value"]
    if not isinstance(value, _NUMBERS):
        check_constant(op, op.results[0].type, value)


def constant_name(op: Operation) -> str:
    value, type = op.attributes.get("value"), op.results[0].type
    if isinstance(value, IntegerAttr):
        return value.bare if type is i1 else f"cst{value.value}_{type.text}"
    if isinstance(value, FloatAttr):
        return f"cst_{type.text}"
    return f"cst_vec_{type.spell_shape()}" if isinstance(type, VectorType) else "cst"


def _implied_type(value: Attribute) -> Type | None:
    type = type_of(value)
    return None if isinstance(type, TensorType) else type


def parse_constant(parser: Parser, op_class: type[Op]) -> Op:
    value = parser.attribute()
    if isinstance(value, DenseAttr):
        check_listable(value.type)
    type = _implied_type(value)
    if type is None or parser.at(":"):
        parser.expect(":")
        type = parser.type()
    return op_class.create((), (type,), {"value": value})


def print_constant(printer: Printer, op: Operation) -> str | None:
    if len(op.attributes) > 1:
        return None
    value, type = op.attributes["value"], op.results[0].type
    return f" {value.text}" if _implied_type(value) is type else f" {value.text} : {type.text}"


def verify_replicated(op: Operation) -> None:
    type, value = op.results[0].type, op.attributes["value"]
    _check_replicate(op, type, replicated_type(op, type, value), value)


def _check_replicate(op: Operation, type: Type, innermost: Type, value: Attribute) -> None:
    check_constant(op, innermost, value)
    while type is not innermost:
        _check_sized(type)
        if isinstance(type, StructType) and len(set(type.members)) > 1:
            raise Mismatch(f"cannot fill '{type}', whose members differ in type, with one value")
        type = part_type(type)


def _check_sized(type: Type) -> None:
    is_shapeless = isinstance(type, TensorArmType) and not (part_count(type) or type.ids[1:])
    if is_shapeless or isinstance(type, RuntimeArrayType):
        raise Mismatch(f"cannot be a constant of type '{type}', which has no fixed size")


def parse_spec_constant(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {"sym_name": StringAttr(parser.symbol_name())}
    if parser.accept("spec_id"):
        parser.expect("(")
        attributes["spec_id"] = parser.number()
        parser.expect(")")
    parser.expect("=")
    attributes["default_value"] = parser.property(
        op_class.signature.properties["default_value"].kind
    )
    return op_class.create((), (), attributes)


def print_spec_constant(printer: Printer, op: Operation) -> str | None:
    attributes = op.attributes
    number = attributes.get("spec_id")
    if len(attributes) != 2 + (isinstance(number, IntegerAttr) and number.bits < 1 << 32):
        return None
    spec_id = f" spec_id({number.bits})" if isinstance(number, IntegerAttr) else ""
    return f" {printer.symbol(attributes['sym_name'])}{spec_id} = {attributes['default_value']}"


def parse_constituents(parser: Parser) -> Attribute:
    return ArrayAttr(tuple(parser.delimited("(", parser.attribute, ")")))


def print_constituents(printer: Printer, constituents: Attribute) -> str:
    return f"({constituents.text[1:-1]})"


def verify_spec_composite(op: Operation) -> None:
    type = symbol_type(op)
    if not is_composite(type):
        raise Mismatch(f"result type must be a composite type, but provided '{type}'")
    if value := op.attributes.get("constituent"):
        is_tensor = isinstance(type, TensorArmType)
        part = replicated_type(op, type, value) if is_tensor else part_type(type)
        _check_replicate(op, type, part, value)
    else:
        check_constant(op, type, op.attributes["constituents"])


def parse_spec_operation(parser: Parser, op_class: type[Op]) -> Op:
    parser.expect("wraps")
    block, wrapped = Block(), parser.generic_op()
    if len(wrapped.results) != 1:
        raise Mismatch("must wrap an op with one result")
    yield_class = registry.find_op("spirv.mlir.yield")
    assert yield_class is not None
    block.append(wrapped)
    block.append(yield_class.create(wrapped.results, (), {}).locate_at(wrapped))
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    return op_class.create((), (wrapped.result.type,), attributes, regions=(Region([block]),))


def print_spec_operation(printer: Printer, op: Operation) -> str | None:
    return None if op.attributes else f" wraps {printer.generic_op(wrapped_op(op))}"


def verify_spec_operation(op: Operation) -> None:
    wrapped = wrapped_op(op)
    if wrapped.opcode is None or wrapped.instruction_set or "declaration" in wrapped.traits:
        raise Mismatch("invalid enclosed op")
    for operand in wrapped.operands:
        source = operand.defining_op
        if source is None or "declaration" not in source.traits:
            raise Mismatch("invalid operand, must be defined by a constant operation")
