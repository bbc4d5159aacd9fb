"""The values of a module's constants, with each spec constant at its default."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.analysis.constant_parts import put_together, taken_apart, zero_of
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr, IntegerAttr, SymbolRefAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.ir.types import Type, VectorType
from spvdialect.limits import MAX_ELEMENTS
from spvdialect.meaning.lanes import constant_in
from spvdialect.recursion import recursive
from spvdialect.types.spirv_constants import replicated_type, wrapped_op
from spvdialect.types.spirv_facts import is_cooperative_matrix, part_count, part_type


class Defaults:
    """Each answer is None where it is undefined, or where folding cannot work it out."""

    def __init__(self, module: Operation) -> None:
        self._module = module
        self._values: dict[str, Attribute | None] = {}
        self._results: dict[Value, Attribute | None] = {}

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
                return self._settled(symbol.constituents, symbol.type)
            case spirv.EXTSpecConstantCompositeReplicateOp():
                return self._replicated(symbol, symbol.constituent, symbol.type)
            case spirv.GlobalOp():
                return self.result(symbol.body.entry.terminator.operands[0])
        return None

    @recursive
    def result(self, value: Value) -> Attribute | None:
        """Of a constant, a reference to one, or an operation on such."""
        if value not in self._results:
            self._results[value] = self._step(value.defining_op)
        return self._results[value]

    def _step(self, op: Operation | None) -> Attribute | None:
        match op:
            case spirv.ConstantOp():
                return self._settled(op.value, op.result.type)
            case spirv.UndefOp():
                return self._settled(spirv.UndefAttr(), op.result.type)
            case spirv.ReferenceOfOp():
                return self.value(op.attributes["spec_const"])
            case spirv.EXTConstantCompositeReplicateOp():
                return self._replicated(op, op.value, op.result.type)
            case spirv.SpecConstantOperationOp():
                return self._computed(wrapped_op(op))
        return None

    def _settled(self, constant: Attribute, type: Type) -> Attribute | None:
        """With no symbols in it, and as numbers if it is a scalar or a vector."""
        value = self.value(constant)
        if isinstance(value, spirv.UndefAttr | spirv.NullConstantAttr):
            return zero_of(type) or value
        if isinstance(value, ArrayAttr) and isinstance(type, VectorType):
            return put_together([self._settled(p, type.element) or p for p in value], type)
        return value

    def _count(self, type: Type) -> int | None:
        if is_cooperative_matrix(type):
            return 1
        count = self.number(type.size) if isinstance(type, spirv.ArrayType) else part_count(type)
        return count if count and count <= MAX_ELEMENTS else None

    def _replicated(self, op: Operation, part: Attribute, type: Type) -> Attribute | None:
        count = self._count(type)
        if not count or replicated_type(op, type, part) is not part_type(type):
            return None
        return self._settled(ArrayAttr((part,) * count), type)

    def _computed(self, op: Operation) -> Attribute | None:
        given = [self.result(operand) for operand in op.operands]
        if isinstance(op, spirv.SelectOp) and isinstance(given[0], IntegerAttr):
            return given[1 if given[0].bits else 2]  # the other may well divide by zero
        values = [value for value in given if value is not None]
        if len(values) < len(given):
            return None
        match op:
            case spirv.CompositeExtractOp():
                return self._extracted(values[0], op.operands[0].type, op.indices)
            case spirv.CompositeInsertOp():
                return self._inserted(values[0], values[1], op.result.type, op.indices)
            case spirv.VectorShuffleOp():
                lanes = [n for v, o in zip(values, op.operands) for n in self._parts(v, o.type)]
                picks = [max(pick, 0) for pick in op.components]  # any will do for -1
                is_whole = max(picks) < len(lanes)
                return put_together([lanes[n] for n in picks], op.result.type) if is_whole else None
        constants = {
            operand: spirv.ConstantOp.create((), [operand.type], {"value": value}).result
            for operand, value in zip(op.operands, values)
        }
        folded = op.clone(constants).fold()
        return constant_in(folded) if isinstance(folded, Value) else folded

    def _parts(self, constant: Attribute, type: Type) -> list[Attribute]:
        count = self._count(type)
        return taken_apart(constant, type, count) if count else []

    def _extracted(self, whole: Attribute, type: Type, path: Sequence[int]) -> Attribute | None:
        for index in path:
            parts = self._parts(whole, type)
            if not 0 <= index < len(parts):
                return None
            whole, type = parts[index], part_type(type, index)
        return self._settled(whole, type)

    @recursive
    def _inserted(
        self, part: Attribute, whole: Attribute, type: Type, path: Sequence[int]
    ) -> Attribute | None:
        if not path:
            return part
        parts, index = self._parts(whole, type), path[0]
        if is_cooperative_matrix(type) or not 0 <= index < len(parts):
            return None
        inner = self._inserted(part, parts[index], part_type(type, index), path[1:])
        if inner is None:
            return None
        parts[index] = inner
        return self._settled(ArrayAttr(parts), type)
