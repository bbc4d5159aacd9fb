"""Finds ops, types and attributes by name, importing each family when it is first asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from spvdialect.errors import Error
from spvdialect.ir.core import Block, Operation, Region
from spvdialect.ir.per_class import copy_inherited

_BUILT_IN = "spvdialect_generated"
_ENTRY_POINTS = "spvdialect.dialects"
_BUSY_METHODS = ("create", "detach", "verify_self", "print", "encode")


class Listing:
    """A table as lines of `key: word`. To search it costs a run less than to make it a dict."""

    def __init__(self, text: str) -> None:
        self._text = text

    def get(self, key: object) -> str | None:
        text = self._text
        if (place := text.find(f" {key}:")) < 0:
            return None
        line = text[text.rfind("\n", 0, place) : text.find("\n", place)]
        found, _, word = line.lstrip().rpartition(": ")
        return word if found == str(key) else None

    def items(self) -> list[tuple[str, str]]:
        lines = self._text.strip().split("\n")
        return [line.lstrip().rpartition(": ")[::2] for line in lines]

    def __iter__(self) -> Iterator[str]:
        return (key for key, _ in self.items())


class Dialect:
    """A generated package's index. Several packages may add to one dialect.

    `exports` maps a Python name to its module; the other tables map what stands in text or in a
    binary to a Python name. `traits` has the ops with each, or `*` for many.
    """

    def __init__(
        self,
        name: str,
        package: str,
        *,
        exports: Mapping[str, str] | Listing,
        ops: Mapping[str, str] | Listing,
        types: Mapping[str, str] | Listing,
        attributes: Mapping[str, str] | Listing,
        opcodes: Mapping[tuple[str, int], str] | Listing,
        layouts: Mapping[tuple[str, int], str] | None = None,
        traits: Mapping[str, str] | Listing | None = None,
    ) -> None:
        self.name = name
        self.package = package
        self.exports = exports
        self.ops = ops
        self.types = types
        self.attributes = attributes
        self.opcodes = opcodes
        self.layouts = layouts or {}
        self.traits = traits

    def names(self) -> list[str]:
        return [*self.exports]

    def export(self, name: str) -> Any:
        """The package's `__getattr__`."""
        if name == "__all__":
            return self.names()
        if not (module := self.exports.get(name)):
            raise AttributeError(f"dialect '{self.name}' has no '{name}'")
        value = getattr(import_module(module, self.package), name)
        if isinstance(value, type) and issubclass(value, Operation):
            copy_inherited(value, _BUSY_METHODS)
        setattr(sys.modules[self.package], name, value)
        return value


_packages: dict[str, Mapping[str, str]] = {}
_dialects: dict[str, tuple[Dialect, ...]] = {}
_found: dict[object, Any] = {}
"""Classes by an op's name, a type's or attribute's, or an instruction set and opcode."""
_rule_modules: dict[str, Mapping[tuple[str, str], Sequence[str]]] = {}


def register(
    package: str,
    folders: Mapping[str, str],
    added_cases: Iterable[str] = (),
    rules: Mapping[tuple[str, str], Sequence[str]] | None = None,
) -> None:
    """Called by a generated package, with the folder for each dialect name and old name.

    `added_cases` are the folders that add to built-in enums, which cannot wait for a first use.
    `rules` has the modules of each set of rules, by its name and the dialect that it rewrites.
    """
    _rule_modules[package] = rules or {}
    find_rules.cache_clear()
    _packages[package] = folders
    forget_lookups()
    for folder in added_cases:
        import_module(f"{package}.{folder}.added_cases")


def forget_lookups() -> None:
    """New tables, so that a thread which is still looking fills in the old ones."""
    global _dialects, _found
    _dialects, _found = {}, {}


def _indexes(name: str) -> tuple[Dialect, ...]:
    known = _dialects
    if name in known:
        return known[name]
    import_module(_BUILT_IN)
    found = known[name] = tuple(
        import_module(f"{package}.{folders[name]}").DIALECT
        for package, folders in list(_packages.items())
        if name in folders
    )
    return found


@cache
def load_entry_points() -> bool:
    """Imports the packages that announce themselves, and says whether there are any.

    Reading the metadata takes longer than the rest of start-up, so this waits for a name that
    nothing loaded so far knows.
    """
    from importlib.metadata import entry_points

    found = entry_points(group=_ENTRY_POINTS)
    for entry in found:
        try:
            entry.load()
        except ImportError as error:
            raise Error(f"cannot load the dialect package '{entry.value}': {error}") from error
    return bool(found)


def _find(dialect: str, table: str, key: object) -> Any:
    def search() -> Any:
        for index in _indexes(dialect):
            if name := getattr(index, table).get(key):
                return index.export(name)
        return None

    return search() or (search() if load_entry_points() else None)


def is_registered(dialect: str) -> bool:
    return bool(_indexes(dialect) or (load_entry_points() and _indexes(dialect)))


def has_op(name: str) -> bool:
    """Whether a loaded dialect has the op; imports nothing more."""
    dialect, _, mnemonic = name.partition(".")
    return name in _found or any(index.ops.get(mnemonic) for index in _indexes(dialect))


def find_op(name: str) -> type[Operation] | None:
    known = _found
    found: type[Operation] | None = known.get(name)
    if found is None:
        dialect, _, mnemonic = name.partition(".")
        if found := _find(dialect, "ops", mnemonic):
            known[name] = found
    return found


def find_definition(name: str) -> Any:
    """The class for `!dialect.type` or `#dialect.attribute`, or None."""
    known, key = _found, (name,)
    found = known.get(key)
    if found is None:
        dialect, _, mnemonic = name[1:].partition(".")
        if found := _find(dialect, "types" if name[0] == "!" else "attributes", mnemonic):
            known[key] = found
    return found


def find_opcode(opcode: int, instruction_set: str = "") -> Any:
    """The op or type class for a core or extended instruction, or None."""
    known = _found
    try:
        return known[instruction_set, opcode]
    except KeyError:
        key = instruction_set, opcode
    return known.setdefault(key, _find("spirv", "opcodes", key))


def find_layout(opcode: int, instruction_set: str) -> str:
    """The words of an extended instruction that has no op, or "" if all are ids.

    `i` is an id and `l` a literal; what follows `*` repeats.
    """
    layouts = (index.layouts.get((instruction_set, opcode)) for index in _indexes("spirv"))
    return next(filter(None, layouts), "")


def rule_set_names() -> set[str]:
    import_module(_BUILT_IN)
    return {name for modules in _rule_modules.values() for name, _ in modules}


@cache
def find_rules(rule_set: str, op_name: str) -> tuple[Any, ...]:
    """The decision trees that the loaded packages have for an op."""
    import_module(_BUILT_IN)
    trees = (
        import_module(f"{package}.{module}").TREES.get(op_name)
        for package, modules in list(_rule_modules.items())
        for module in modules.get((rule_set, op_name.partition(".")[0]), ())
    )
    return tuple(filter(None, trees))


def op_classes(dialect: str, trait: str = "") -> Iterator[type[Operation]]:
    """All of them; or those with a trait, for which few others are loaded."""
    for index in _indexes(dialect):
        listed = (index.traits.get(trait) or "") if trait and index.traits is not None else "*"
        names = {name: None for _, name in index.ops.items()} if listed == "*" else listed.split()
        yield from (op for op in map(index.export, names) if not trait or trait in op.traits)


def in_module(ops: Sequence[Operation]) -> Operation:
    """A new `builtin.module` that takes the ops."""
    module_class, block = find_op("builtin.module"), Block()
    assert module_class is not None
    for op in ops:
        block.append(op.detach())
    return module_class.create((), (), {}, regions=(Region([block]),))


_unregistered: dict[str, type[Operation]] = {}


def unregistered_op(name: str) -> type[Operation]:
    """The class for ops of this name that no spec describes."""
    if name not in _unregistered:
        members = {"__slots__": (), "name": name, "traits": frozenset({"unregistered"})}
        _unregistered.setdefault(name, type("UnregisteredOp", (Operation,), members))
    return _unregistered[name]
