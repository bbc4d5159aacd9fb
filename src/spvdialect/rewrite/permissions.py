"""Which folds and rules an op's decorations, and the module around it, leave room for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.memo import memoized
from spvdialect.ir.types import FloatType, IntegerType, Type, element_of
from spvdialect.meaning.rules import Match, Site, matches
from spvdialect.rewrite.op_search import ops_with_trait
from spvdialect.types.builtin_facts import attribute_type
from spvdialect.types.spirv import ArrayType, PointerType
from spvdialect.types.spirv_struct import StructType

_HINTS = ("debug.", "relaxed_precision", "no_contraction", "no_signed_wrap", "no_unsigned_wrap")
"""The discardable attributes that an exact result satisfies. Any other keeps an op as it is."""

_OWN_FLOATS = ("RoundingModeRT", "DenormFlushToZero", "FloatingPointModeALT")
"""Under these execution modes, other than `RoundingModeRTE`, `computes` does not hold."""

_STRICT_FLOATS = (
    "SignedZeroInfNanPreserve",
    "DenormPreserve",
    "ContractionOff",
    "FPFastMathDefault",
)
_LAST_RESORT = "arith"


class Permissions:
    """Inexact rules apply where the module or the ops permit them, unless `inexact` decides.

    Even then, `NoContraction` and the float modes forbid them.
    """

    def __init__(self, module: Operation | None, inexact: bool | None = None) -> None:
        is_spirv = module is not None and module.name == "spirv.module"
        ops = module.regions[0].entry.ops if module and is_spirv else []
        modes = {mode.bare for op in ops if (mode := op.attributes.get("execution_mode"))}
        declared = getattr(module, "vce_triple", None) if is_spirv else None
        self._capabilities = declared and {each.name for each in declared.capabilities}
        self._has_own_floats = any(m.startswith(_OWN_FLOATS) for m in modes - {"RoundingModeRTE"})
        # Two shaders must agree on an invariant output, whatever else each of them computes.
        is_strict = not modes.isdisjoint(_STRICT_FLOATS) or any(map(_is_invariant, ops))
        self._inexact = False if is_strict else inexact
        # Graphics APIs let a shader's floats be inexact. OpenCL does not.
        model = module.attributes.get("memory_model") if module and is_spirv else None
        self._is_lenient = model is not None and model.bare != "OpenCL"

    def is_undecorated(self, op: Operation) -> bool:
        """Apart from what an exact result satisfies."""
        properties = op.signature.properties
        for key in op.attributes:
            if key not in properties and not key.startswith(_HINTS):
                return False
        return True

    def can_compute(self, type: Type) -> bool:
        """A narrow type may be declared for storage alone: for loads, stores and conversions."""
        return self._capabilities is None or _needed_to_compute(type) <= self._capabilities

    def may_change(self, op: Operation) -> bool:
        if op.attributes and not self.is_undecorated(op):
            return False
        return not self._has_own_floats or not any(
            isinstance(part, FloatType)
            for value in (*op.operands, *op.results)
            for part in _numbers_in(value.type)
        )

    def may_be_inexact(self, op: Operation) -> bool:
        if self._inexact is False or "no_contraction" in op.attributes:
            return False
        flags = op.attributes.get("fastmath")
        return self._inexact or (self._is_lenient if flags is None else flags.bare == "fast")

    def rewrite(self, site: Site, rule_set: str) -> tuple[Value, list[Operation]] | None:
        """By the first rule that may apply: the new value, and the ops to insert for it."""
        for match in matches(site, rule_set):
            if self.allows(site.op, match) and (value := site.attempt(match)):
                if (found := self._accept(site, match, value)) is not None:
                    return found
                site.abandon()
        return None

    def allows(self, root: Operation, match: Match) -> bool:
        ops = (root, *match.inner)
        return all(map(self.may_change, ops)) and (
            match.is_exact or all(map(self.may_be_inexact, ops))
        )

    def decorate(self, new: Operation, old: Sequence[Operation], is_last: bool) -> None:
        """A new op is as strict as the strictest that it replaces, of which the root is first.

        The last gets the root's name.
        """
        for key, value in old[0].attributes.items():
            is_leave = key == "relaxed_precision" and all(key in op.attributes for op in old)
            if is_leave or (key == "debug.name" and is_last):
                new.attributes[key] = value
        for op in old:
            if "no_contraction" in op.attributes:
                new.attributes["no_contraction"] = op.attributes["no_contraction"]

    def _accept(
        self, site: Site, match: Match, value: Value
    ) -> tuple[Value, list[Operation]] | None:
        root, constants = site.op, {}
        used = (value, *[operand for op in site.made for operand in op.operands])
        if any(each.is_block_local and each not in site.constants for each in used):
            return None
        if not all(map(self._has_capabilities, site.made)):
            return None
        for stand_in, attribute in site.constants.items():
            constant = self.constant_op([*site.made[-1:], root], attribute, stand_in.type)
            if constant is None:
                return None
            constants[stand_in] = constant
        for op in site.made:
            op.set_operands([constants[v].result if v in constants else v for v in op.operands])
            self.decorate(op, (root, *match.inner), op.results[0] is value)
        try:
            for op in site.made:  # again, now that `requires` can see the constants
                op.verify_self()
        except Mismatch:
            return None
        new = [op.locate_at(root) for op in (*constants.values(), *site.made)]
        return constants[value].result if value in constants else value, new

    def _has_capabilities(self, op: Operation) -> bool:
        """Only plain ones are made: a rule must not raise what a module asks of its device."""
        needed = op.availability.capabilities
        return not (self._capabilities and needed) or not self._capabilities.isdisjoint(needed)

    def constant_op(
        self, near: Sequence[Operation], value: Attribute, type: Type
    ) -> Operation | None:
        """Of the dialect of those ops, of their operands or of their function, if one can be."""
        if not self.can_compute(type):
            return None
        for dialect in chain(_dialects_near(near), [_LAST_RESORT]):
            for op_class in ops_with_trait("constant", dialect):
                op = op_class.create((), (type,), {**op_class.signature.defaults, "value": value})
                with suppress(Mismatch):
                    op.verify_self()
                    return op.locate_at(near[-1])
        return None


def _is_invariant(op: Operation) -> bool:
    """A variable that is decorated so, or has such a member."""
    if "global_variable" not in op.traits:
        return False
    block = attribute_type(op.attributes["type"])
    while isinstance(block, PointerType | ArrayType):
        block = block.pointee if isinstance(block, PointerType) else block.element
    members = block.member_decorations if isinstance(block, StructType) else ()
    marks = (decoration.name for member in members for decoration, _ in member)
    return "invariant" in op.attributes or "Invariant" in marks


def _dialects_near(ops: Sequence[Operation]) -> Iterator[str]:
    def neighbours() -> Iterator[Operation | None]:
        yield from ops
        yield from (operand.defining_op for operand in ops[-1].operands)
        yield ops[-1].enclosing("function")

    return (op.name.partition(".")[0] for op in neighbours() if op)


@memoized
def _needed_to_compute(type: Type) -> set[str]:
    narrow = (part for part in _numbers_in(type) if part.width in (8, 16))
    return {f"{'Int' if isinstance(n, IntegerType) else 'Float'}{n.width}" for n in narrow}


def _numbers_in(type: Type) -> list[IntegerType | FloatType]:
    """The scalar types within a type, short of what it points to."""
    if isinstance(element := element_of(type), IntegerType | FloatType):
        return [element]
    parts, seen = [type], {type}
    for part in parts:
        inside = {p for p in part.parts() if isinstance(p, Type) and not hasattr(part, "pointee")}
        parts += inside - seen
        seen |= inside
    return [part for part in parts if isinstance(part, IntegerType | FloatType)]
