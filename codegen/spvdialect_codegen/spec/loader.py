"""Reads one YAML file into the schema's classes, keeping the place of every scalar.

It works on nodes, because PyYAML's own loading accepts repeated keys and turns `Null`, `on` and
`1.10` into other values.
"""

from __future__ import annotations

import dataclasses
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import yaml

from spvdialect_codegen.problems import Place, Problem, Problems, SpecFile, Text, unknown
from spvdialect_codegen.spec.schema import FileSpec


@cache
def keys_of(section: type) -> dict[str, tuple[str, Any]]:
    """For each key, its field's name and type."""
    hints = get_type_hints(section)
    return {f.name.rstrip("_"): (f.name, hints[f.name]) for f in dataclasses.fields(section)}


def load_file(file: SpecFile, problems: Problems) -> FileSpec:
    with problems.about(""):
        root = _compose(file)
        if root is not None:
            spec: FileSpec = _Loader(file, problems).convert(root, FileSpec, "")
            return spec
    return FileSpec()


def _compose(file: SpecFile) -> yaml.Node | None:
    try:
        text = file.path.read_text(encoding="utf-8-sig")
        file.lines = text.split("\n")
        root: yaml.Node | None = yaml.compose(text, yaml.CSafeLoader)
    except UnicodeDecodeError as error:
        message = f"not UTF-8 text ({error.reason}); if it is UTF-16, save it as UTF-8"
        raise Problem(Place(file, 1, 1), message) from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        place = Place(file, mark.line + 1, mark.column + 1) if mark else Place(file, 1, 1)
        raise Problem(place, f"invalid YAML: {error.problem}") from None
    except (OSError, yaml.YAMLError) as error:
        raise Problem(Place(file, 1, 1), str(error)) from None
    return root


class _Loader:
    def __init__(self, file: SpecFile, problems: Problems) -> None:
        self._file = file
        self._problems = problems

    def _place(self, node: yaml.Node) -> Place:
        return Place(self._file, node.start_mark.line + 1, node.start_mark.column + 1)

    def convert(self, node: yaml.Node, kind: Any, subject: str) -> Any:
        if isinstance(kind, UnionType):
            kind = get_args(kind)[0]
        if kind in (Text, int, bool):
            return self._scalar(node, kind)
        if get_origin(kind) is list:
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            return [self._scalar(item, Text) for item in items]
        if get_origin(kind) is dict:
            entries = {}
            for name, value in self._entries(node, subject):
                with self._problems.about(subject or name):
                    entries[name] = self.convert(value, get_args(kind)[1], subject or name)
            return entries
        return self._section(node, kind, subject)

    def _scalar(self, node: yaml.Node, kind: type) -> Any:
        if not isinstance(node, yaml.ScalarNode):
            raise Problem(self._place(node), "expected a single value; quote it if it is one")
        if kind is Text:
            return Text.at(node.value, self._place(node))
        try:
            return int(node.value, 0) if kind is int else {"true": True, "false": False}[node.value]
        except (ValueError, KeyError):
            wanted = "an integer" if kind is int else "true or false"
            raise Problem(self._place(node), f"expected {wanted}") from None

    def _entries(self, node: yaml.Node, subject: str) -> list[tuple[Text, yaml.Node]]:
        if isinstance(node, yaml.ScalarNode) and not node.value:
            return []
        if not isinstance(node, yaml.MappingNode):
            raise Problem(self._place(node), "expected a mapping of keys to values")
        entries: dict[str, tuple[Text, yaml.Node]] = {}
        for key, value in node.value:
            name = self._scalar(key, Text)
            first = entries.setdefault(name, (name, value))[0]
            if first is not name:
                message = f"repeated key '{name}', first on line {first.place.line}"
                self._problems.add(Problem(name.place, message), subject)
        return list(entries.values())

    def _section(self, node: yaml.Node, section: Any, subject: str) -> Any:
        keys, fields = keys_of(section), {}
        if section.shorthand and isinstance(node, yaml.ScalarNode):
            field, kind = keys[section.shorthand]
            return section(**{field: self.convert(node, kind, subject)})
        for name, value in self._entries(node, subject):
            try:
                if name not in keys:
                    raise unknown("key", name, keys)
                field, kind = keys[name]
                fields[field] = self.convert(value, kind, subject)
            except Problem as problem:
                self._problems.add(problem, subject)
        return section(**fields)
