"""Where a value comes from, for conditions to ask."""

from __future__ import annotations

from spvdialect.ir.attributes import Attribute, TypeAttr
from spvdialect.ir.core import Value
from spvdialect.ir.types import Type
from spvdialect_generated.spirv.enums import AddressingModel

_ADDRESS_WIDTHS: dict[Attribute | None, int] = {
    AddressingModel.Physical32: 32,
    AddressingModel.Physical64: 64,
}
_UNDEFINED = ("spirv.Undef", "spirv.KHR.Poison")


def is_constant(value: Value) -> bool:
    """Whether a constant instruction gives it, which may be one that is specialized."""
    source = value.defining_op
    if source is None or source.name in _UNDEFINED:
        return False
    is_declared = not source.traits.isdisjoint(("constant", "declaration"))
    return is_declared or source.name == "spirv.mlir.referenceof"


def address_width(value: Value) -> int | None:
    """The bits of `size_t` where the value is defined; None without physical addresses."""
    around = value.block.parent_op if value.block is not None else None
    module = around.enclosing("symbol_table") if around is not None else None
    if module is None:
        return None
    return _ADDRESS_WIDTHS.get(module.attributes.get("addressing_model"))


def type_named_by(value: Value) -> Type | None:
    """The type that a `spirv.mlir.type_id` stands for."""
    source = value.defining_op
    if source is None or source.name != "spirv.mlir.type_id":
        return None
    held = source.attributes.get("type")
    return held.value if isinstance(held, TypeAttr) else None
