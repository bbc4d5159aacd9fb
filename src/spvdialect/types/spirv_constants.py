"""The types and parts of SPIR-V's constants."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseAttr,
    SymbolRefAttr,
    type_of,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import Type, none
from spvdialect.types.builtin_facts import attribute_type
from spvdialect.types.spirv import TensorArmType
from spvdialect.types.spirv_facts import is_composite, part_type


def symbol_type(symbol: Operation) -> Type:
    """The type of the id that a module-level op declares."""
    held = symbol.attributes.get("type") or symbol.attributes.get("default_value")
    return attribute_type(held) if held else none


def replicated_part(type: Type, value: Attribute) -> Type:
    """The part of `type` that `value` is a constant of: MLIR lets it lie at any depth."""
    levels = 0
    while isinstance(value, ArrayAttr) and value.elements:
        levels, value = levels + 1, value.elements[0]
    leaf, parts = type_of(value), [part_type(type)]
    if leaf is None:
        return type.element if isinstance(type, TensorArmType) and not levels else parts[0]
    while parts[-1] is not leaf and is_composite(parts[-1]):
        parts.append(part_type(parts[-1]))
    if levels and (parts[-1] is not leaf or levels >= len(parts)):
        return parts[0]
    return parts[-1 - levels]


def replicated_type(op: Operation, type: Type, value: Attribute) -> Type:
    """As `replicated_part`, knowing the symbols that `op` sees: one may be a tensor's row."""
    symbol = find_symbol(op, value) if isinstance(value, SymbolRefAttr) else None
    if symbol and symbol_type(symbol) is part_type(type):
        return part_type(type)
    return replicated_part(type, value)


def wrapped_op(op: Operation) -> Operation:
    ops = [each for block in op.regions[0].blocks for each in block.ops]
    if len(ops) != 2 or len(ops[0].results) != 1 or ops[1].operands != ops[0].results:
        raise Mismatch("expected exactly 2 nested ops, the second yielding the first's result")
    if ops[0].result.type is not op.result.type or ops[0].regions:
        raise Mismatch("invalid enclosed op")
    return ops[0]


def case_literals(op: Operation) -> list[int]:
    """Each case's literal, read as unsigned."""
    literals = op.attributes.get("literals")
    return [each.bits for each in literals.elements] if isinstance(literals, DenseAttr) else []
