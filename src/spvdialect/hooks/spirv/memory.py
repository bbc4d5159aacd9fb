"""Inference and syntax for variables, access chains and copies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, IntegerAttr, StringAttr
from spvdialect.ir.checks import any_other
from spvdialect.ir.core import Block, Op, Operation, Value
from spvdialect.ir.symbols import find_symbol
from spvdialect.ir.types import Type, i32
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_facts import (
    as_pointer,
    part_count,
    part_type,
    pointee,
    pointer_to,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.definitions import NullConstantAttr
from spvdialect_generated.spirv.enums import MemoryAccess, StorageClass

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_ACCESSES = (("memory_access", "alignment"), ("source_memory_access", "source_alignment"))


def constant_integer(value: Value) -> int | None:
    """The number that a value is, where a constant defines it."""
    owner = value.owner
    if isinstance(owner, Block):
        return None
    if "spec_const" in owner.attributes:  # a decorated constant has a symbol
        symbol = find_symbol(owner, owner.attributes["spec_const"])
        inside = [op for op in symbol.walk() if op.results] if symbol else []
        owner = inside[0] if len(inside) == 1 else owner
    if "constant" not in owner.traits:
        return None
    number = owner.attributes.get("value")
    if isinstance(number, IntegerAttr):
        return number.value
    return 0 if isinstance(number, NullConstantAttr) else None


def selected_type(type: Type, indices: Sequence[Value]) -> Type:
    for index in indices:
        member = constant_integer(index) if type.__class__ is StructType else 0
        if member is None:
            raise Mismatch(
                "index must be an integer spirv.Constant to access element of spirv.struct"
            )
        type = part_type(type, member)
    return type


def chain_pointer(base: Type, indices: Sequence[Value]) -> Type:
    pointer = as_pointer(base)
    return pointer_to(selected_type(pointer.pointee, indices), pointer.storage_class)


def reaches(type: Type, base: Type, indices: Sequence[Value]) -> bool:
    """The result may have a stride of its own, so it need not be what `chain_pointer` gives."""
    result, start = as_pointer(type), as_pointer(base)
    return result.pointee is selected_type(start.pointee, indices) and (
        result.storage_class is start.storage_class
    )


def stays_within(base: Type, indices: Sequence[Value]) -> bool:
    """Whether each index is known to be in bounds. Merely to point beyond them is undefined."""
    type = pointee(base)
    for index in map(constant_integer, indices):
        if index is None or not 0 <= index < (part_count(type) or 0):
            return False
        type = part_type(type, index)
    return True


def fold_chain(op: Operation) -> Value | None:
    """A chain from a chain of its own kind starts where that one does."""
    base, *indices = op.operands
    inner = base.defining_op
    if not indices:
        return base
    if inner is None or inner.__class__ is not op.__class__ or "non_uniform" in inner.attributes:
        return None
    op.set_operands((*inner.operands, *indices))
    return op.results[0]


def is_declared(value: Value) -> bool:
    """Whether in a binary it stands among the module's constants and variables."""
    source = value.defining_op
    return source is not None and "declaration" in source.traits


def parse_variable(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    operands = parser.delimited("(", parser.operand, ")") if parser.accept("init") else []
    parse_binding(parser, attributes)
    parser.attr_dict(attributes)
    parser.expect(":")
    pointer = as_pointer(parser.type())
    attributes["storage_class"] = pointer.storage_class
    initializer = parser.resolve_all(operands, [pointer.pointee] * bool(operands))
    return op_class.create(initializer, (pointer,), attributes)


def print_variable(printer: Printer, op: Operation) -> str | None:
    pointer = as_pointer(op.results[0].type)
    if op.attributes["storage_class"] is not pointer.storage_class:
        return None
    if any_other(op.operands, pointer.pointee):
        return None
    initializer = f" init({printer.values(op.operands)})" if op.operands else ""
    return f"{initializer}{printer.attr_dict(op, ('storage_class',))} : {pointer.text}"


def parse_binding(parser: Parser, attributes: dict[str, Attribute]) -> None:
    """`bind(set, binding)` or `built_in("Name")`, if there is one."""
    if parser.accept("bind"):
        parser.expect("(")
        attributes["descriptor_set"] = parser.number(i32)
        parser.expect(",")
        attributes["binding"] = parser.number(i32)
        parser.expect(")")
    if parser.accept("built_in"):
        parser.expect("(")
        attributes["built_in"] = StringAttr(parser.string())
        parser.expect(")")


def parse_copy_memory(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}

    def pointer() -> tuple[StorageClass, int]:
        return parser.quoted_enum(StorageClass), parser.operand()

    def access(mask: str, alignment: str) -> None:
        if parser.accept("["):
            attributes[mask] = parser.quoted_enum(MemoryAccess)
            if parser.accept(","):
                attributes[alignment] = parser.number(i32)
            parser.expect("]")

    target = pointer()
    parser.expect(",")
    source = pointer()
    access(*_ACCESSES[0])
    if parser.accept(","):
        access(*_ACCESSES[1])
    parser.expect(":")
    type = parser.type()
    parser.attr_dict(attributes)
    operands = (parser.resolve(name, pointer_to(type, where)) for where, name in (target, source))
    return op_class.create(tuple(operands), (), attributes)


def print_copy_memory(printer: Printer, op: Operation) -> str | None:
    type, pointers, accesses = pointee(op.operands[0].type), [], []
    for operand in op.operands:
        where = operand.type.storage_class if isinstance(operand.type, PointerType) else None
        if where is None or operand.type is not pointer_to(type, where):
            return None
        pointers.append(f' "{where.name}" {printer.names[operand]}')
    for keys in _ACCESSES:
        mask, alignment = map(op.attributes.get, keys)
        if alignment and not mask:
            return None
        literal = f", {alignment.bare}" if alignment else ""
        accesses.append(f' ["{mask.bare}"{literal}]' if mask else "")
    attr_dict = printer.attr_dict(op, (*_ACCESSES[0], *_ACCESSES[1]))
    return f" {', '.join(pointers)}{', '.join(accesses)} : {type}{attr_dict}"
