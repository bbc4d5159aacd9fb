"""The values that specialization constants have when the client sets none."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.hooks.spirv_constants import symbol_type
from spvdialect.hooks.spirv_types import part_count
from spvdialect.ir import ArrayAttr, Attribute, DenseAttr, FloatAttr, IntegerAttr, SymbolRefAttr
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType
from spvdialect.rewrite.conversion import Decline


class Defaults:
    """Works out a module's symbols as they are now, so that their ops may then be removed."""

    def __init__(self, module: Operation) -> None:
        ops = [op for block in module.regions[0].blocks for op in block.ops]
        self.symbols = {name: op for op in ops if (name := symbol_name(op)) is not None}
        self._known: dict[str, Attribute | None] = {}
        for name, op in self.symbols.items():
            if "global_value" in op.traits:
                try:
                    self._symbol(name)
                except Decline:
                    continue  # an error only where it is used

    def resolve(self, value: Attribute, type: Type) -> Attribute:
        """A constant with no symbol at its top. Scalars and vectors come as numbers."""
        if isinstance(value, SymbolRefAttr):
            return self._symbol(value.name)
        if not isinstance(type, IntegerType | FloatType | VectorType):
            return value
        if isinstance(value, spirv.NullConstantAttr | spirv.UndefAttr):
            return number(0, type)
        if isinstance(type, VectorType) and isinstance(value, ArrayAttr):
            parts = [self.resolve(part, type.element) for part in value]
            return DenseAttr.of([p for p in parts if isinstance(p, IntegerAttr | FloatAttr)], type)
        return value

    def integer(self, value: int | Attribute) -> int:
        """A size, read as unsigned."""
        found = self._symbol(value.name) if isinstance(value, SymbolRefAttr) else value
        if not isinstance(found, int | IntegerAttr):
            raise Decline(f"needs {value} to be an integer")
        return found if isinstance(found, int) else found.bits

    def _symbol(self, name: str) -> Attribute:
        if name not in self._known and name in self.symbols:
            self._known[name] = None  # ends a cycle
            self._known[name] = self._declared(self.symbols[name])
        found = self._known.get(name)
        if found is None:
            raise Decline(f"needs the value of {SymbolRefAttr(name)}, which cannot be worked out")
        return found

    def _declared(self, op: Operation) -> Attribute | None:
        attributes, type = op.attributes, symbol_type(op)
        if "constituent" in attributes:
            parts = (attributes["constituent"],) * (part_count(type) or 0)
            return self.resolve(ArrayAttr(parts), type) if parts else None
        if isinstance(op, spirv.GlobalOp):
            return self._yielded(op, {})
        value = attributes.get("default_value") or attributes.get("constituents")
        return value and self.resolve(value, type)

    def _yielded(self, holder: Operation, values: dict[Value, Attribute]) -> Attribute | None:
        *steps, last = holder.regions[0].entry.ops
        for op in steps:
            if isinstance(op, spirv.UndefOp):
                value: object = spirv.UndefAttr()
            elif op.regions:
                value = self._yielded(op, values)
            elif op.operands:
                value = op.fold([values[operand] for operand in op.operands])
            else:
                value = op.attributes.get("value") or op.attributes.get("spec_const")
            value = values.get(value) if isinstance(value, Value) else value
            if not isinstance(value, Attribute):
                return None
            values[op.result] = self.resolve(value, op.result.type)
        return values[last.operands[0]]
