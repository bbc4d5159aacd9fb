"""Replaces types and attributes, however deep in others they lie."""

from __future__ import annotations

import os
from typing import Any, TypeVar

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import TYPE_DECORATIONS
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import DictionaryAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.interned import Interned
from spvdialect.ir.symbol_references import values_defined_by
from spvdialect.ir.types import Type
from spvdialect.recursion import recursive

T = TypeVar("T")


class Replacer:
    """A subclass says in `convert` what a type or attribute becomes."""

    def __init__(self) -> None:
        self.done: dict[Interned, Any] = {}

    def convert(self, value: Interned) -> Interned:
        return self.rebuilt(value)

    def replaced(self, field: T) -> T:
        """Takes a type, an attribute or any field of one."""
        found: T = field
        if isinstance(field, Interned):
            found = self.done[field] if field in self.done else self._first_time(field)
        elif isinstance(field, tuple):
            found = tuple([self.replaced(each) for each in field])  # type: ignore[assignment]
        return found

    @recursive
    def _first_time(self, value: Interned) -> Any:
        return self.done.setdefault(value, self.convert(value))

    def rebuilt(self, value: Interned, **given: Any) -> Interned:
        """With these fields, and with the others replaced."""
        old = {name: getattr(value, name) for name in value.__match_args__}
        twin = None
        if value._identity is not None:
            # A recursive struct must exist before the members that lead back to it.
            twin = self.done[value] = value._distinct(os.urandom(16), **old)
        new = {name: given[name] if name in given else self.replaced(old[name]) for name in old}
        if twin is None:
            return value if new == old else value.replace(**new)
        twin.__dict__.update(new, depth=value.depth, weight=value.weight)
        return twin

    def replace_in(self, op: Operation) -> None:
        """In the op's own attributes, results and arguments."""
        for key, attribute in list(op.attributes.items()):
            if (new := self.replaced(attribute)) is not attribute:
                op.attributes[key] = new
        for value in values_defined_by(op):
            value.type = self.replaced(value.type)

    def replace_throughout(self, module: spirv.ModuleOp) -> None:
        for op in module.walk():
            self.replace_in(op)
        # These tables know a type by its spelling.
        for key in module.attributes.keys() & {debug_names.TYPES, TYPE_DECORATIONS}:
            changed = ((old, new) for old, new in self.done.items() if old is not new)
            spellings = {old.text: new.text for old, new in changed if isinstance(old, Type)}
            table = debug_names.entries(module.attributes[key])
            module.attributes[key] = DictionaryAttr.of(
                {spellings.get(text, text): said for text, said in table.items()}
            )


def drop_idle_copies(module: Operation) -> None:
    """Once two types have become one, `spirv.CopyLogical` may no longer go between them."""
    for op in module.walk(spirv.CopyLogicalOp):
        if op.operands[0].type is op.result.type:
            op.replace_all_uses_with(op.operands[0])
            op.erase()
