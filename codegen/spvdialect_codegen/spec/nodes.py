"""Reads one YAML file into a tree in which every scalar is text and knows its place.

It works on PyYAML's events. Loading would accept repeated keys and turn `Null`, `on` and `1.10`
into other values; composing would recurse in C without a limit.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple, TypeAlias

import yaml

from spvdialect_codegen.limits import MAX_ALIASED, MAX_NESTING
from spvdialect_codegen.problems import Place, Problem, SpecFile, Text


class Collection(NamedTuple):
    """In a mapping, keys and values take turns among the `items`."""

    place: Place
    is_mapping: bool
    items: list[Node]


Node: TypeAlias = Text | Collection

_new = tuple.__new__  # a named tuple's own is in Python


def read_nodes(file: SpecFile) -> Node | None:
    start = Place(file, 1, 1)
    try:
        text = file.path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        message = f"not UTF-8 text ({error.reason}); if it is UTF-16, save it as UTF-8"
        raise Problem(start, message) from None
    except OSError as error:
        raise Problem(start, f"cannot read the file: {error.strerror}") from None
    if "\0" in text:
        raise Problem(
            start, "not UTF-8 text (it has zero bytes); if it is UTF-16, save it as UTF-8"
        )
    if "\t" in text:  # libyaml refuses one in a blank line
        text = re.sub(r"\n *\t[ \t]*(?=\n|\Z)", "\n", text)
    file.lines = text.split("\n")
    try:
        return _Composer(file).compose(text)
    except yaml.MarkedYAMLError as error:
        raise _syntax_problem(file, error) from None
    except yaml.reader.ReaderError as error:
        before = text.encode()[: error.position].decode(errors="ignore").split("\n")
        place = Place(file, len(before), len(before[-1]) + 1)
        raise Problem(place, f"invalid YAML: {error.reason}") from None


def _syntax_problem(file: SpecFile, error: yaml.MarkedYAMLError) -> Problem:
    mark = error.problem_mark
    place = Place(file, mark.line + 1, mark.column + 1) if mark else Place(file, 1, 1)
    if "nesting depth" in (error.problem or ""):  # libyaml reads ahead, and has a limit too
        return _too_deep(place)
    hints = {"\t": "; indent with spaces, not tabs", "`": "; put the whole format in quotes"}
    hint = hints.get(place.source_line[place.column - 1 : place.column], "")
    if "mapping values" in (error.problem or ""):
        hint = "; quote text that holds ': '"
    return Problem(place, f"invalid YAML: {error.problem}{hint}")


class _Composer:
    def __init__(self, file: SpecFile) -> None:
        self._file = file
        self._anchors: dict[str, Node] = {}
        self._aliased = 0

    def compose(self, text: str) -> Node | None:
        documents: list[Node] = []
        file, items = self._file, documents
        outer: list[tuple[list[Node], str | None]] = []
        event: Any
        for event in iter(yaml.CSafeLoader(text).get_event, None):
            kind = type(event)
            if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                items, anchor = outer.pop()
                if anchor:
                    self._anchors[anchor] = items[-1]
                continue
            mark = event.start_mark
            place = _new(Place, (file, mark.line + 1, mark.column + 1))
            if kind is yaml.ScalarEvent:
                if event.tag:
                    raise _tagged(place)
                items.append(scalar := Text(event.value))
                scalar.place = place
                if event.anchor:
                    self._anchors[event.anchor] = items[-1]
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                if event.tag:
                    raise _tagged(place)
                _check_depth(len(outer), place)
                collection = _new(Collection, (place, kind is yaml.MappingStartEvent, []))
                items.append(collection)
                outer.append((items, event.anchor))
                items = collection.items
            elif kind is yaml.AliasEvent:
                if event.anchor not in self._anchors:
                    raise Problem(place, f"no finished YAML anchor is called '{event.anchor}'")
                items.append(self._copy(self._anchors[event.anchor], place, len(outer)))
            elif kind is yaml.DocumentStartEvent and documents:
                raise Problem(place, "a spec file holds one YAML document")
        return documents[0] if documents else None

    def _copy(self, node: Node, alias: Place, depth: int) -> Node:
        """Checks for repeated names tell one `Text` from another by identity."""
        self._aliased += 10 + len(node)
        if self._aliased > MAX_ALIASED:
            raise Problem(alias, f"YAML aliases exceed the limit of {MAX_ALIASED} characters")
        if isinstance(node, Text):
            return Text.at(node, node.place)
        _check_depth(depth, alias)
        return node._replace(items=[self._copy(item, alias, depth + 1) for item in node.items])


def _check_depth(depth: int, place: Place) -> None:
    if depth >= MAX_NESTING:
        raise _too_deep(place)


def _too_deep(place: Place) -> Problem:
    return Problem(place, f"nesting exceeds the limit of {MAX_NESTING} levels")


def _tagged(place: Place) -> Problem:
    return Problem(place, "YAML reads a leading '!' as a tag; quote the text")
