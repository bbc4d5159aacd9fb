"""Names values as their shader's source did."""

from __future__ import annotations

from spvdialect.ir.attributes import Attribute, IntegerAttr, StringAttr, SymbolRefAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.strings import plain_letters
from spvdialect.ir.symbols import symbol_in
from spvdialect.ir.types import Type, i32, si32

DEBUG_NAME = "debug.name"

_MADE_UP = "spirv_"
"""How the symbol of an id without a name starts."""

_MAX_LENGTH = 48
_SUFFIXES: dict[Type, str] = {si32: "", i32: "u"}


class DebugHints:
    """In a module that came from source code, globals and indices are named as briefly as there:
    `%lights[%c0, %c2u]`. In any other they keep MLIR's names.
    """

    def __init__(self) -> None:
        self._module: Operation | None = None
        self._known: dict[Attribute, str] = {}

    def enter(self, scope: Operation) -> None:
        """Says which op's values come next."""
        table = scope if "symbol_table" in scope.traits else scope.enclosing("symbol_table")
        if table is not self._module:
            has_source = table and any(key.startswith("debug.") for key in table.attributes)
            self._module, self._known = table if has_source else None, {}

    def result(self, op: Operation) -> str | None:
        attributes = op.attributes
        if DEBUG_NAME in attributes:
            return _usable(attributes[DEBUG_NAME]) or op.result_hint()
        if self._module is None or len(attributes) != 1 or op.operands:
            return op.result_hint()
        (only,) = attributes.values()
        name = self._known.get(only)
        if name is None:
            name = self._known[only] = _brief_name(only, op.results[0].type, self._module)
        return name or op.result_hint()

    def argument(self, function: Operation, number: int) -> str:
        return _usable(attributes_at(function, "arg_attrs", number).mapping.get(DEBUG_NAME))


def _brief_name(attribute: Attribute, type: Type, module: Operation) -> str:
    """A block without a name of its own goes by its struct's."""
    if isinstance(attribute, IntegerAttr) and type in _SUFFIXES:
        return f"c{attribute.value}{_SUFFIXES[type]}"
    if not isinstance(attribute, SymbolRefAttr):
        return ""
    symbol = symbol_in(module, attribute.name)
    if said := _usable(symbol.attributes.get(DEBUG_NAME) if symbol else None):
        return said
    pointee = getattr(type, "pointee", None)
    struct = getattr(pointee, "name", "") if hasattr(pointee, "members") else ""
    names = (name for name in (attribute.name, struct) if name and not name.startswith(_MADE_UP))
    return _fitted(next(names, attribute.name.removeprefix(_MADE_UP)))


def _usable(name: Attribute | None) -> str:
    return _fitted(name.value) if isinstance(name, StringAttr) else ""


def _fitted(name: str) -> str:
    is_plain = name.isascii() and name.isidentifier()
    return (name if is_plain else plain_letters(name))[:_MAX_LENGTH]
