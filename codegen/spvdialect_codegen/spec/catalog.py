"""All the spec files of a run, by dialect, and the lookup of names among them."""

from __future__ import annotations

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from spvdialect_codegen.frozen import frozen
from spvdialect_codegen.problems import (
    Consequence,
    GenerationError,
    Place,
    Problem,
    Problems,
    SpecFile,
    Text,
    unknown,
)
from spvdialect_codegen.spec import schema
from spvdialect_codegen.spec.hooks import Hook, read_hooks
from spvdialect_codegen.spec.loader import load_file

T = TypeVar("T", covariant=True)

CORE_DIALECT = "builtin"
"""Its names are visible in every dialect."""

_FREE_TO_NAME = "constraints attribute_kinds relations traits families hooks".split()
"""The built-in specs may gain names in these sections without taking any from a user's."""

_PARAMETERS = re.compile(r" *[<(]")

DIALECT_NAME = r"[A-Za-z][A-Za-z0-9_]{0,63}"


@frozen
class Entry(Generic[T]):
    name: Text
    spec: T

    @property
    def file(self) -> SpecFile:
        return self.name.file

    @property
    def dialect(self) -> str:
        return self.file.dialect


def _sound(entry: Entry[T] | None) -> Entry[T] | None:
    if entry and entry.spec is None:
        raise Consequence(entry.name.place, "")
    return entry


class Table(Generic[T]):
    """One section of all files. A name is sought in its own dialect, then in `builtin`.

    It finds what its `base` has too, but goes through only its own entries. Where it `hides`,
    one of those may take a name that the base has, whose own specs still mean theirs by it.
    """

    def __init__(self, noun: str, base: Table[T] | None = None, hides: bool = False) -> None:
        self.noun = noun
        self._hidden = base if hides else None
        self._entries: dict[tuple[str, str], Entry[T]] = base._entries.copy() if base else {}
        self._own: list[Entry[T]] = []

    def add(self, name: Text, spec: Any) -> None:
        """None stands for an entry with a fault, whose users then report nothing more."""
        key, entry = (name.file.dialect, _PARAMETERS.split(name)[0]), Entry(name, spec)
        first = self._entries.setdefault(key, entry)
        if self._hidden and first.file.is_built_in:
            first = self._entries[key] = entry
        if spec is None or first.spec is None:
            return
        if first is not entry:
            message = f"repeated {self.noun} '{name}', first at {first.name.place}"
            raise Problem(name.place, message)
        self._own.append(entry)

    def replace(self, name: Text, spec: Any) -> None:
        self._entries[name.file.dialect, name] = Entry(name, spec)

    def __iter__(self) -> Iterator[Entry[T]]:
        return iter(self._own)

    def within(self, dialect: str, name: str) -> Entry[T] | None:
        return _sound(self._entries.get((dialect, name)))

    def find(self, name: Text) -> Entry[T] | None:
        file, get = name.file, self._entries.get
        if self._hidden and file.is_built_in:
            return self._hidden.find(name)
        entry = get((file.dialect, name)) or get((CORE_DIALECT, name))
        if not entry and "." in name:
            entry = get(name.partition(".")[::2])
        return entry and _sound(entry)

    def visible_from(self, name: Text) -> list[str]:
        near = (name.file.dialect, CORE_DIALECT)
        return [key if dialect in near else f"{dialect}.{key}" for dialect, key in self._entries]


class Catalog:
    """The files of one run, on top of the built-in specs in `base` if they are a user's."""

    def __init__(self, problems: Problems, roots: Sequence[Path], base: Catalog | None) -> None:
        def table(section: str, noun: str) -> Table[Any]:
            return Table(noun, getattr(base, section, None), section in _FREE_TO_NAME)

        self.problems = problems
        self.files: dict[SpecFile, schema.FileSpec] = {}
        self.constraints: Table[schema.ConstraintSpec] = table("constraints", "constraint")
        self.attribute_kinds: Table[schema.AttributeKindSpec] = table(
            "attribute_kinds", "attribute kind"
        )
        self.relations: Table[schema.RelationSpec] = table("relations", "relation")
        self.functions: Table[schema.FunctionSpec] = table("functions", "function")
        self.interfaces: Table[schema.InterfaceSpec] = table("interfaces", "interface")
        self.folds: Table[Text] = table("folds", "fold")
        self.traits: Table[schema.TraitSpec] = table("traits", "trait")
        self.types: Table[schema.DefinitionSpec] = table("types", "type")
        self.attributes: Table[schema.DefinitionSpec] = table("attributes", "attribute")
        self.families: Table[schema.OpSpec] = table("families", "family")
        self.ops: Table[schema.OpSpec] = table("ops", "op")
        self.instruction_sets: Table[schema.InstructionSetSpec] = table(
            "instruction_sets", "instruction set"
        )
        self.instructions: Table[schema.InstructionSpec] = table("instructions", "instruction")
        self.structural: Table[Text] = table("structural", "structural instruction")
        self.enums: dict[tuple[str, str], list[Entry[schema.EnumSpec]]] = defaultdict(list)
        self.hooks: Table[Hook] = table("hooks", "hook")
        self._hook_modules: set[tuple[str, str]] = set(base._hook_modules if base else ())
        self.dialect_names: set[str] = set(base.dialect_names if base else ())
        self.roots = list(roots)
        self._base = base

    def add(self, file: SpecFile, spec: schema.FileSpec) -> None:
        self.files[file] = spec
        self.dialect_names.add(file.dialect)
        is_name = re.fullmatch(DIALECT_NAME, file.dialect)
        if not is_name and not file.is_damaged:
            message = f"'{file.dialect}' cannot name a dialect; give it a name with `dialect:`"
            place = spec.dialect.place if spec.dialect else Place(file, 1, 1)
            self.problems.add(Problem(place, message))
        for section, table in vars(self).items():
            if isinstance(table, Table) and table is not self.hooks:
                for name, entry in getattr(spec, section, {}).items():
                    self.problems.attempt(table.add, name, entry)
        for name, enum in spec.enums.items():
            self.enums[file.dialect, name].append(Entry(name, enum))
        before = self.problems.count
        for module in spec.hooks:
            self.problems.attempt(self._add_hooks, module)
        file.is_damaged |= self.problems.count > before

    def _add_hooks(self, module: Text) -> None:
        key = module.file.dialect, str(module)
        if key not in self._hook_modules:
            self._hook_modules.add(key)
            for name, hook in read_hooks(module, self.roots).items():
                # A released module offers functions that another one may have brought.
                known = self.hooks.within(module.file.dialect, name)
                if known is None or known.spec != hook:
                    self.hooks.add(Text.at(name, module.place), hook)

    def lookup(self, table: Table[T], name: Text) -> Entry[T]:
        if entry := table.find(name):
            return entry
        raise self.unknown(table.noun, name, table.visible_from(name))

    def unknown(self, what: str, name: Text, known: Sequence[str]) -> Problem:
        """The name may be in what could not be read; then that is the fault to report."""
        near = (name.file.dialect, name.partition(".")[0], CORE_DIALECT)
        if any(file.is_damaged and file.dialect in near for file in self.files):
            return Consequence(name.place, "")
        return unknown(what, name, known)

    @cached_property
    def unprefixed_ops(self) -> frozenset[str]:
        """The names of the ops that text may show without their dialect."""
        dialects = {each.spec.default_dialect for each in (*self.ops, *self.families)}
        names = {op.name for op in self.ops if op.dialect in dialects or op.dialect == "func"}
        return frozenset(names.union(self._base.unprefixed_ops if self._base else ()))

    @cached_property
    def family_requiring(self) -> dict[Place, Text]:
        """The family or trait that states the condition at each place."""
        found = {text.place: each.name for each in self.families for text in each.spec.requires}
        found |= {text.place: each.name for each in self.traits for text in each.spec.requires}
        return found | (self._base.family_requiring if self._base else {})

    def check_references(self) -> None:
        """Finds unknown names also in entries that no op of this run uses."""
        for relation in self.relations:
            with self.problems.about():
                if not self.functions.find(relation.name):
                    self.lookup(self.hooks, relation.name)
        hooks = [each.spec.verify for each in self.traits if each.spec.verify]
        hooks += [name for each in self.families for name in each.spec.verify]
        for name in hooks:
            self.problems.attempt(self.lookup, self.hooks, name)
        for parent in (name for each in self.families for name in each.spec.family):
            self.problems.attempt(self.lookup, self.families, parent)
        for each in self.structural:
            self.problems.attempt(self.lookup, self.instructions, each.name)

    def hook(self, name: Text, arguments: int, prefix: str = "") -> Hook:
        hook = self.lookup(self.hooks, Text.at(prefix + name, name.place)).spec
        if not hook.takes(arguments):
            given = f"{arguments} argument{'s' * (arguments != 1)}"
            raise Problem(name.place, f"hook '{hook.name}' cannot take the {given} that it gets")
        return hook


def built_in_specs() -> Path:
    """`opdefs/`: inside the package in a wheel, at the root in a checkout."""
    package = Path(__file__).parent.parent
    return package / "opdefs" if (package / "opdefs").is_dir() else package.parent.parent / "opdefs"


def read_specs(
    specs: Path, problems: Problems, is_built_in: bool = False
) -> dict[SpecFile, schema.FileSpec]:
    """Reads a file, one dialect's folder, or a folder with a folder for each dialect."""
    try:
        files = _spec_files(specs, is_built_in)
    except OSError as error:
        raise GenerationError(f"error: cannot read {specs}: {error.strerror}") from None
    if not files:
        raise GenerationError(f"error: no .yaml files in {specs}")
    found = {file: load_file(file, problems) for file in files}
    # A file at the top that names no dialect makes this folder the dialect's.
    top = next((f for f in files if "/" not in f.name and not found[f].dialect), None)
    default = top.dialect if top and not top.is_damaged else None
    for file, spec in found.items():
        file.dialect = str(spec.dialect or default or file.dialect)
    return found


def _as_text(name: str) -> str:
    """A file's name is written into the package, which must not depend on the locale."""
    return os.fsencode(name).decode(errors="replace")


def _spec_files(specs: Path, is_built_in: bool) -> list[SpecFile]:
    if not stat.S_ISDIR(specs.stat().st_mode):
        return [SpecFile(specs, _as_text(specs.name), specs.stem)]
    files = []
    for path in sorted(specs.rglob("*.y*ml")):
        parts = path.relative_to(specs).parts
        if path.suffix in (".yaml", ".yml") and not any(part.startswith(".") for part in parts):
            dialect = parts[0] if len(parts) > 1 else specs.resolve().name
            files.append(SpecFile(path, _as_text("/".join(parts)), dialect, is_built_in))
    return files
