"""Applies ops' fold hooks, and keeps one op for each constant at the top of the function."""

from __future__ import annotations

from functools import cache

from spvdialect.dialects import spirv
from spvdialect.hooks.spirv_types import component_of, is_composite, part_count, part_type
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import FloatType, IntegerType, Type
from spvdialect.passes.canonicalize.function import Function
from spvdialect.recursion import recursive
from spvdialect.types.spirv_struct import StructType

_HINTS = ("debug.", "relaxed_precision", "no_contraction", "no_signed_wrap", "no_unsigned_wrap")
"""The discardable attributes that an exact result satisfies. Any other stops a fold."""

_FLOAT_MODES = ("RoundingModeRT", "DenormFlushToZero", "FloatingPointModeALT")


class Target:
    """What the module around a function rules out."""

    def __init__(self, module: Operation | None) -> None:
        self.has_own_floats = False
        self._capabilities: set[str] | None = None
        if module is not None and module.name == "spirv.module":
            assert isinstance(module, spirv.ModuleOp)
            modes = (op.attributes.get("execution_mode") for op in module.body.entry.ops)
            self.has_own_floats = any(
                mode.bare.startswith(_FLOAT_MODES) and mode.bare != "RoundingModeRTE"
                for mode in modes
                if mode is not None
            )
            if module.vce_triple:
                self._capabilities = {each.name for each in module.vce_triple.capabilities}

    def has_constants_of(self, type: Type) -> bool:
        """A narrow type may be declared for storage alone, and then has no constants."""
        return self._capabilities is None or _narrow_parts(type) <= self._capabilities


@memoized
@recursive
def _narrow_parts(type: Type) -> frozenset[str]:
    """The capabilities for computing with the 8-bit and 16-bit numbers in a type."""
    if is_composite(type):
        count = part_count(type) or 0 if isinstance(type, StructType) else 1
        return frozenset().union(*[_narrow_parts(part_type(type, n)) for n in range(count)])
    if isinstance(type, IntegerType | FloatType) and type.width in (8, 16):
        return frozenset({f"{'Int' if isinstance(type, IntegerType) else 'Float'}{type.width}"})
    return frozenset()


@cache
def _constant_op(dialect: str) -> type[Operation] | None:
    return next((op for op in registry.op_classes(dialect) if "constant" in op.traits), None)


class Folder:
    def __init__(self, function: Function, target: Target) -> None:
        self._function = function
        self._target = target
        self._pool: dict[object, Value] = {}
        self._last_pooled: Operation | None = None

    def visit(self, op: Operation) -> None:
        """Takes a pure op with one result, after those that define its operands."""
        if "constant" in op.traits or op.name == "spirv.Undef":
            simpler: Value | None = self._pooled(op)
        else:
            simpler = self._folded(op)
        if simpler is not None and simpler is not op.results[0] and not simpler.is_block_local:
            self._function.replace(op.results[0], simpler)

    def undefined(self, type: Type) -> Value:
        return self._pooled(spirv.UndefOp(type))

    def _folded(self, op: Operation) -> Value | None:
        if op.__class__.fold is Operation.fold or not self._may_fold(op):
            return None
        folded, result = op.fold(), op.results[0]
        if isinstance(folded, Attribute):
            return self._constant(op, folded)
        self._function.changed |= folded is result
        # Integer ops may change signedness, and then have work to do after all.
        return folded if folded is not None and folded.type is result.type else None

    def _may_fold(self, op: Operation) -> bool:
        properties = op.signature.properties
        if not all(key in properties or key.startswith(_HINTS) for key in op.attributes):
            return False
        return not self._target.has_own_floats or not any(
            isinstance(component_of(value.type), FloatType) for value in (*op.operands, *op.results)
        )

    def _constant(self, op: Operation, value: Attribute) -> Value | None:
        op_class, type = _constant_op(op.name.partition(".")[0]), op.results[0].type
        if op_class is None or not self._target.has_constants_of(type):
            return None
        return self._pooled(op_class.create((), (type,), {"value": value}).locate_at(op))

    def _pooled(self, op: Operation) -> Value:
        result = op.results[0]
        key = (op.__class__, result.type, frozenset(op.attributes.items()))
        pooled = self._pool.setdefault(key, result)
        if pooled is result:
            entry, last = self._function.body.entry, self._last_pooled
            op.detach()
            self._last_pooled = entry.insert(op, last.next if last else entry.first)
        return pooled
