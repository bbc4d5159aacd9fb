"""Reads one YAML file into the schema's classes."""

from __future__ import annotations

import dataclasses
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

from spvdialect_codegen.limits import MAX_DIGITS
from spvdialect_codegen.problems import Problem, Problems, SpecFile, Text, closest, unknown
from spvdialect_codegen.spec.nodes import Collection, Node, read_nodes
from spvdialect_codegen.spec.schema import FileSpec


class Key(NamedTuple):
    """`kind` is the class of its value, or a `list` or `dict` of such."""

    field: str
    kind: Any
    doc: str
    or_list: bool


@cache
def keys_of(section: type) -> dict[str, Key]:
    keys = {}
    for field in dataclasses.fields(section):
        hint = field.type
        kind = get_args(hint)[0] if isinstance(hint, UnionType) else hint
        keys[field.name.rstrip("_")] = Key(field.name, kind, **field.metadata)
    return keys


@cache
def shape_of(kind: Any) -> tuple[Any, Any]:
    """`list`, `dict` or None, and the kind of the values."""
    return get_origin(kind), (kind, *get_args(kind))[-1]


def load_file(file: SpecFile, problems: Problems) -> FileSpec:
    """An entry that could not be read in full is None, so that what uses it stays quiet."""
    loader = _Loader(problems)
    with problems.about():
        root = read_nodes(file)
        spec: FileSpec = FileSpec() if root is None else loader.section(root, FileSpec)
        file.is_damaged = loader.losses > 0
        return spec
    file.is_damaged = True
    return FileSpec()


class _Loader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self.losses = 0
        """Values left out because of a fault, apart from those within a named entry."""

    def section(self, node: Node, section: Any) -> Any:
        keys, fields = keys_of(section), {}
        if section.shorthand and isinstance(node, Text):
            key = keys[section.shorthand]
            return section(**{key.field: self._value(node, key.kind)})
        for name, value in self._entries(node):
            try:
                if found := keys.get(name) or self._misspelled(name, value, keys):
                    value = _as_mapping(value) if found.or_list else value
                    fields[found.field] = self._field(value, found.kind, section is FileSpec)
            except Problem as problem:
                self._problems.add(problem)
                self.losses += 1
        return section(**fields)

    def _misspelled(self, name: Text, value: Node, keys: dict[str, Key]) -> Key | None:
        """Goes on with the key that was meant, to find the faults that follow."""
        meant = closest(name, keys)
        if value == "" and not meant:
            message = f"unknown key '{name}'; within braces, quote text that holds a comma"
            self._problems.add(Problem(name.place, message))
            return None
        if not meant:
            raise Problem(name.place, f"unknown key '{name}'; the keys are {', '.join(keys)}")
        self._problems.add(unknown("key", name, keys))
        return keys[meant]

    def _field(self, node: Node, kind: Any, names_entries: bool = False) -> Any:
        if type(node) is kind:
            return node
        shape, kind = shape_of(kind)
        if shape is list:
            if isinstance(node, Collection) and not node.is_mapping:
                return [self._value(item, Text) for item in node.items]
            return [self._value(node, Text)] if node else []
        if shape is None:
            return self._value(node, kind)
        entries: dict[Text, Any] = {}
        for name, value in self._entries(node):
            before = self.losses
            try:
                self._problems.subject = f"'{name}'" if names_entries else self._problems.subject
                entries[name] = self._field(value, kind)
            except Problem as problem:
                self._problems.add(problem)
                self.losses += 1
            if names_entries:
                self._problems.subject = ""
                if self.losses > before:
                    entries[name], self.losses = None, before
        return entries

    def _value(self, node: Node, kind: type) -> Any:
        if type(node) is kind:
            return node
        if kind not in (Text, int, bool):
            return self.section(node, kind)
        if not isinstance(node, Text):
            raise Problem(node.place, "expected a single value; quote it if it is one")
        if kind is bool and node not in ("true", "false"):
            raise Problem(node.place, "expected true or false")
        return integer(node) if kind is int else node == "true"

    def _entries(self, node: Node) -> list[tuple[Text, Node]]:
        if node == "":
            return []
        if not (isinstance(node, Collection) and node.is_mapping):
            raise Problem(node.place, "expected a mapping of keys to values")
        entries: dict[str, tuple[Text, Node]] = {}
        for key, value in zip(node.items[::2], node.items[1::2]):
            name = key if type(key) is Text else self._value(key, Text)
            first = entries.setdefault(name, (name, value))[0]
            if first is not name:
                message = f"repeated key '{name}', first on line {first.place.line}"
                self._problems.add(Problem(name.place, message))
        return list(entries.values())


def _as_mapping(node: Node) -> Node:
    """`[a, b: c]` is `{a: , b: c}`, and `a` is `{a: }`."""
    if node == "" or (isinstance(node, Collection) and node.is_mapping):
        return node
    items: list[Node] = []
    for item in [node] if isinstance(node, Text) else node.items:
        is_mapping = isinstance(item, Collection) and item.is_mapping
        items += (
            item.items
            if isinstance(item, Collection) and is_mapping
            else [item, Text.at("", item.place)]
        )
    return Collection(node.place, True, items)


def integer(text: Text) -> int:
    if len(text) > MAX_DIGITS:
        raise Problem(text.place, f"number exceeds the limit of {MAX_DIGITS} digits")
    try:
        return int(text, 0)
    except ValueError:
        raise Problem(text.place, f"expected an integer, but got '{text}'") from None
