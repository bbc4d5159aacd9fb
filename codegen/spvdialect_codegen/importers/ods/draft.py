"""Specs in the making: their entries, what each has lost, and the names that are taken."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from spvdialect_codegen.naming import RESERVED_CLASS_NAMES, camel_case, snake_case
from spvdialect_codegen.problems import SpecFile
from spvdialect_codegen.spec.catalog import CORE_DIALECT
from spvdialect_codegen.spec.schema import FileSpec

SECTIONS = "enums types attributes constraints attribute_kinds traits families ops".split()
SUFFIXES = {"enums": "", "types": "Type", "attributes": "Attr"}
"""What the name of an entry's class ends in."""
APART = {"families": "Family", "traits": "Trait"}
"""Sections whose names collide only with their own, each with what sets them apart."""


@dataclass(eq=False)
class Item:
    """One entry of a spec file. `origin` names the record that it comes from."""

    dialect: str
    section: str
    name: str
    origin: str
    keys: dict[str, Any] = field(default_factory=dict)
    lost: dict[str, list[str]] = field(default_factory=dict)
    """What could not come along, such as `syntax`, each with its details."""
    lost_elsewhere: set[str] = field(default_factory=set)
    """The same, where the mark is on a constraint or a trait that it names."""
    classes: list[str] = field(default_factory=list)

    @property
    def losses(self) -> set[str]:
        return {*self.lost, *self.lost_elsewhere}

    def lose(self, what: str, detail: str = "") -> None:
        details = self.lost.setdefault(what, [])
        if detail and detail not in details:
            details.append(detail)

    def name_in(self, dialect: str) -> str:
        name = self.name + SUFFIXES.get(self.section, "")
        return name if dialect == self.dialect else f"{self.dialect}.{name}"


class Present:
    """What the built-in specs and those in the output folder have already."""

    def __init__(self, files: Mapping[SpecFile, FileSpec], ops: Iterable[str]) -> None:
        self.ops = set(ops)
        self.built_in = {file.dialect for file in files if file.is_built_in}
        self.definitions: dict[str, Item] = {}
        """By `!dialect.type` or `#dialect.attribute`."""
        self.names: dict[str, set[str]] = defaultdict(set)
        for file, spec in files.items():
            self.ops |= {f"{file.dialect}.{name}" for name in spec.ops}
            for section in SECTIONS:
                for name, entry in getattr(spec, section).items():
                    self._add(Item(file.dialect, section, name.partition("<")[0], ""), entry)

    def _add(self, item: Item, entry: Any) -> None:
        written = getattr(entry, "class_", None)
        if item.section == "ops":
            self.names[item.dialect].add(_key(written or f"{item.name}Op"))
            return
        if item.section in SUFFIXES and entry is not None:
            mark = "!" if item.section == "types" else "#"
            spelling = f"{mark}{item.dialect}.{entry.mnemonic or snake_case(item.name)}"
            if written:
                item = Item(item.dialect, "", written.rpartition(".")[2], "")
            self.definitions.setdefault(spelling, item)
        self.names[item.dialect].add(_key(item.name_in(item.dialect) + APART.get(item.section, "")))


class Draft:
    """`refused` holds, for each record, the features that the generator would not take."""

    def __init__(self, present: Present, refused: Mapping[str, Mapping[str, str]]) -> None:
        self.present = present
        self.items: list[Item] = []
        self._refused = refused
        self._taken = {dialect: set(names) for dialect, names in present.names.items()}

    def refusal(self, origin: str, feature: str) -> str | None:
        """The generator's reason, if it has refused this."""
        return self._refused.get(origin, {}).get(feature)

    def add(self, dialect: str, section: str, wish: str, origin: str) -> Item:
        name = self.claim(dialect, wish, (SUFFIXES | APART).get(section, ""))
        item = Item(dialect, section, name, origin)
        self.items.append(item)
        return item

    def is_free(self, dialect: str, name: str) -> bool:
        """Whether a name hides no built-in one and collides with none in Python."""
        is_taken = any(_key(name) in self._taken.get(each, ()) for each in (dialect, CORE_DIALECT))
        return name[:1].isalpha() and name not in RESERVED_CLASS_NAMES and not is_taken

    def claim(self, dialect: str, wish: str, suffix: str = "") -> str:
        """A free name like `wish`."""
        stem, taken = wish, self._taken.setdefault(dialect, set())
        if not (wish and self.is_free(dialect, wish + suffix)) and _key(stem + suffix) not in taken:
            stem = f"{snake_case(dialect)}_{wish}" if wish.islower() else camel_case(dialect) + wish
        name, number = stem, 1
        while not self.is_free(dialect, name + suffix):
            number += 1
            name = f"{stem}{number}"
        taken.add(_key(name + suffix))
        return name


def _key(name: str) -> str:
    """Names that differ only in case or punctuation may be one in Python."""
    return re.sub(r"[^a-z0-9]", "", name.lower())
