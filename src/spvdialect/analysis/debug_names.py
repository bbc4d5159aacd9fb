"""How debug names travel in the IR.

A symbol or struct is called by its debug name where that can be. Where it cannot (the name is
empty, repeated or absent), a discardable attribute has the truth.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from spvdialect.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, unit
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_name
from spvdialect.types.spirv_struct import StructType

NAME = "debug.name"
"""The name of an op's result or symbol; `unit` for none."""

LABEL = "debug.label"
"""The name of the block, on one of its ops."""

AFTER_TERMINATOR = "debug.after_terminator"
"""On debug information that a binary has after its block's terminator."""

STRUCTS = "debug.structs"
"""On the module, by struct: its `name` as for NAME, and its `members`' names."""

TYPES = "debug.types"
"""On the module, by spelling: the names of types other than structs."""

SOURCES = "debug.sources"
SOURCE_EXTENSIONS = "debug.source_extensions"
PROCESSES = "debug.processes"


def made_up(kind: str, id: int) -> str:
    """A symbol for an id without a name. No name is written for a symbol of this form."""
    return f"spirv_{kind}_{id}"


def _implied(symbol: str | None) -> str | None:
    if symbol and symbol.startswith("spirv_"):
        kind, _, id = symbol.rpartition("_")
        if id.isdecimal() and kind.replace("_", "").isalnum():
            return None
    return symbol or None


def override(name: str | None, symbol: str | None) -> Attribute | None:
    """What must be said for `symbol` to stand for `name`, if anything."""
    if name == _implied(symbol):
        return None
    return unit if name is None else StringAttr(name)


def _resolve(said: Attribute | None, symbol: str | None) -> str | None:
    if said is None:
        return _implied(symbol)
    return said.value if isinstance(said, StringAttr) else None


def name_of(op: Operation) -> str | None:
    return _resolve(op.attributes.get(NAME), symbol_name(op))


def entries(attribute: Attribute | None) -> Mapping[str, Attribute]:
    return attribute.mapping if isinstance(attribute, DictionaryAttr) else {}


def struct_names(module: Operation, struct: StructType) -> tuple[str | None, list[str | None]]:
    """The debug names of a struct and of each of its members."""
    said = entries(entries(module.attributes.get(STRUCTS)).get(struct.name))
    members = said.get("members")
    names = [_resolve(each, None) for each in members] if isinstance(members, ArrayAttr) else []
    count = len(struct.members)
    return _resolve(said.get("name"), struct.name), (names + [None] * count)[:count]


def struct_entry(
    identifier: str, name: str | None, members: Sequence[str | None]
) -> Attribute | None:
    """What STRUCTS must say for a struct to have these names, if anything."""
    said = {"name": own} if (own := override(name, identifier)) else {}
    if any(each is not None for each in members):
        said["members"] = ArrayAttr([unit if m is None else StringAttr(m) for m in members])
    return DictionaryAttr.of(said) if said else None
