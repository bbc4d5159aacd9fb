"""Constants as the lowering needs them: specialization constants take their default values."""

from __future__ import annotations

from spvdialect.analysis.constant_parts import put_together, zero_of
from spvdialect.analysis.defaults import Defaults
from spvdialect.dialects import spirv
from spvdialect.ir import ArrayAttr, Attribute, IntegerAttr, SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import Type, VectorType
from spvdialect.rewrite.conversion import Decline


class Symbols:
    """A module's symbols as they are now, so that their ops may then be replaced."""

    def __init__(self, module: Operation) -> None:
        ops = [op for block in module.regions[0].blocks for op in block.ops]
        self.ops = {name: op for op in ops if (name := symbol_name(op)) is not None}
        defaults = Defaults(module)
        self._values = {
            name: defaults.value(SymbolRefAttr(name))
            for name, op in self.ops.items()
            if "global_value" in op.traits
        }

    def resolve(self, value: Attribute, type: Type) -> Attribute:
        """A constant with no symbol at its top. Scalars and vectors come as numbers."""
        value = self._value(value)
        if isinstance(value, spirv.NullConstantAttr | spirv.UndefAttr):
            return zero_of(type) or value
        if isinstance(type, VectorType) and isinstance(value, ArrayAttr):
            return put_together([self.resolve(part, type.element) for part in value], type)
        return value

    def size(self, size: int | Attribute) -> int:
        if isinstance(size, int):
            return size
        value = self._value(size)
        if not isinstance(value, IntegerAttr) or not 0 < value.bits < 1 << 32:
            raise Decline(f"needs {size} to be a length greater than 0 that fits 32 bits")
        return value.bits

    def _value(self, value: Attribute) -> Attribute:
        found = self._values.get(value.name) if isinstance(value, SymbolRefAttr) else value
        if found is None:
            raise Decline(f"needs the value of {value}, which cannot be worked out")
        return found
