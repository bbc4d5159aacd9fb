"""The values of a module's constants, with each spec constant at its default."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr, IntegerAttr, SymbolRefAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.meaning.lanes import constant_in
from spvdialect.recursion import recursive
from spvdialect.types.spirv_constants import replicated_part, wrapped_op
from spvdialect.types.spirv_facts import part_count, part_type


class Defaults:
    """Each answer is None where it is undefined, or where folding cannot work it out."""

    def __init__(self, module: Operation) -> None:
        self._module = module
        self._values: dict[str, Attribute | None] = {}

    def number(self, constant: int | Attribute | None) -> int | None:
        if not isinstance(constant, Attribute):
            return constant
        value = self.value(constant)
        return value.bits if isinstance(value, IntegerAttr) else None

    def parts(self, constant: Attribute, count: int) -> list[Attribute | None]:
        """A composite's parts. Those that are spec constants stay symbols."""
        symbol = self.symbol(constant)
        if isinstance(symbol, spirv.EXTSpecConstantCompositeReplicateOp):
            return [symbol.constituent] * count
        if isinstance(symbol, spirv.SpecConstantCompositeOp):
            constant = symbol.constituents
        whole = constant if isinstance(constant, ArrayAttr) else self.value(constant)
        found = whole.elements if isinstance(whole, ArrayAttr | DenseAttr) else ()
        return [*found] if len(found) == count else [None] * count

    def symbol(self, constant: Attribute | None) -> Operation | None:
        if isinstance(constant, SymbolRefAttr):
            return symbol_in(self._module, constant.name)
        return None

    @recursive
    def value(self, constant: Attribute) -> Attribute | None:
        if isinstance(constant, ArrayAttr):
            parts = [value for part in constant if (value := self.value(part))]
            return ArrayAttr(tuple(parts)) if len(parts) == len(constant.elements) else None
        if not isinstance(constant, SymbolRefAttr):
            return constant
        if not self._values:
            # In order, a symbol finds those before it done: long chains then need no recursion.
            for op in self._module.regions[0].entry.ops:
                if "global_value" in op.traits:
                    self._settle(symbol_name(op) or "")
        return self._settle(constant.name)

    def _settle(self, name: str) -> Attribute | None:
        if name not in self._values:
            self._values[name] = None  # the answer for one that depends on itself
            self._values[name] = self._work_out(symbol_in(self._module, name))
        return self._values[name]

    def _work_out(self, symbol: Operation | None) -> Attribute | None:
        match symbol:
            case spirv.SpecConstantOp():
                return symbol.default_value
            case spirv.SpecConstantCompositeOp():
                return self.value(symbol.constituents)
            case spirv.EXTSpecConstantCompositeReplicateOp() if count := part_count(symbol.type):
                return self.value(ArrayAttr((symbol.constituent,) * count))
            case spirv.GlobalOp():
                *steps, last = symbol.body.entry.ops
                known: dict[Value, Attribute | None] = {}
                for step in steps:
                    known.update(dict.fromkeys(step.results, self._step(step, known)))
                return known[last.operands[0]]
        return None

    def _step(self, op: Operation, known: dict[Value, Attribute | None]) -> Attribute | None:
        if isinstance(op, spirv.ConstantOp | spirv.ReferenceOfOp):
            return self.value(op.attributes.get("value") or op.attributes["spec_const"])
        if isinstance(op, spirv.EXTConstantCompositeReplicateOp):
            type, part = op.result.type, op.attributes["value"]
            is_direct = replicated_part(type, part) is part_type(type)
            count = part_count(type) if is_direct else None
            return self.value(ArrayAttr((part,) * count)) if count else None
        if not isinstance(op, spirv.SpecConstantOperationOp):
            return None
        wrapped, constants = wrapped_op(op), {}
        for operand in wrapped.operands:
            if (value := known.get(operand)) is None:
                return None
            constants[operand] = spirv.ConstantOp.create(
                (), [operand.type], {"value": value}
            ).result
        folded = wrapped.clone(constants).fold()
        return constant_in(folded) if isinstance(folded, Value) else folded
