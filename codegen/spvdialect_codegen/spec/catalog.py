"""All the spec files of a run, by dialect, and the lookup of names among them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from spvdialect_codegen.problems import (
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


@dataclass(frozen=True)
class Entry(Generic[T]):
    name: Text
    spec: T

    @property
    def file(self) -> SpecFile:
        return self.name.place.file

    @property
    def dialect(self) -> str:
        return self.file.dialect


class Table(Generic[T]):
    """One section of all files. A name is sought in its own dialect, then in `builtin`."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        self._entries: dict[tuple[str, str], Entry[T]] = {}

    def add(self, name: Text, spec: Any) -> None:
        key = name.place.file.dialect, name.partition("<")[0]
        first = self._entries.setdefault(key, Entry(name, spec)).name
        if first is not name:
            raise Problem(name.place, f"repeated {self.noun} '{name}', first at {first.place}")

    def __iter__(self) -> Iterator[Entry[T]]:
        return iter(self._entries.values())

    def within(self, dialect: str, name: str) -> Entry[T] | None:
        return self._entries.get((dialect, name))

    def find(self, name: Text) -> Entry[T] | None:
        dialect, _, rest = name.partition(".")
        return (
            self.within(name.place.file.dialect, name)
            or self.within(CORE_DIALECT, name)
            or self.within(dialect, rest)
        )

    def __getitem__(self, name: Text) -> Entry[T]:
        if entry := self.find(name):
            return entry
        raise unknown(self.noun, name, self.visible_from(name))

    def visible_from(self, name: Text) -> list[str]:
        near = (name.place.file.dialect, CORE_DIALECT)
        return [key if dialect in near else f"{dialect}.{key}" for dialect, key in self._entries]


class Catalog:
    def __init__(self, roots: list[Path]) -> None:
        self.problems = Problems()
        self.files: dict[SpecFile, schema.FileSpec] = {}
        self.constraints = Table[schema.ConstraintSpec]("constraint")
        self.attribute_kinds = Table[schema.AttributeKindSpec]("attribute kind")
        self.relations = Table[schema.RelationSpec]("relation")
        self.traits = Table[schema.TraitSpec]("trait")
        self.types = Table[schema.DefinitionSpec]("type")
        self.attributes = Table[schema.DefinitionSpec]("attribute")
        self.families = Table[schema.OpSpec]("family")
        self.ops = Table[schema.OpSpec]("op")
        self.instruction_sets = Table[schema.InstructionSetSpec]("instruction set")
        self.instructions = Table[schema.InstructionSpec]("instruction")
        self.structural = Table[Text]("structural instruction")
        self.enums: dict[tuple[str, str], list[Entry[schema.EnumSpec]]] = defaultdict(list)
        self._hooks = Table[Hook]("hook")
        self._hook_modules: set[tuple[str, str]] = set()
        self._roots = roots

    def add(self, file: SpecFile) -> None:
        spec = self.files[file] = load_file(file, self.problems)
        file.dialect = str(spec.dialect or file.dialect)
        if not (file.dialect.isascii() and file.dialect.isidentifier()):
            message = f"'{file.dialect}' cannot name a dialect; give it a name with `dialect:`"
            place = spec.dialect.place if spec.dialect else Place(file, 1, 1)
            self.problems.add(Problem(place, message))
        tables: dict[str, Table[Any]] = {
            section: table for section, table in vars(self).items() if isinstance(table, Table)
        }
        for section, table in tables.items():
            for name, entry in getattr(spec, section, {}).items():
                with self.problems.about(""):
                    table.add(name, entry)
        for name, enum in spec.enums.items():
            self.enums[file.dialect, name].append(Entry(name, enum))
        for module in spec.hooks:
            with self.problems.about(""):
                self._add_hooks(module)

    def _add_hooks(self, module: Text) -> None:
        key = module.place.file.dialect, str(module)
        if key not in self._hook_modules:
            self._hook_modules.add(key)
            for name, hook in read_hooks(module, self._roots).items():
                self._hooks.add(Text.at(name, module.place), hook)

    def hook(self, name: Text, arguments: int, prefix: str = "") -> Hook:
        hook = self._hooks[Text.at(prefix + name, name.place)].spec
        if not hook.takes(arguments):
            raise Problem(name.place, f"hook '{hook.name}' cannot take {arguments} arguments")
        return hook


def built_in_specs() -> Path:
    """`opdefs/`: inside the package in a wheel, at the root in a checkout."""
    package = Path(__file__).parent.parent
    return package / "opdefs" if (package / "opdefs").is_dir() else package.parent.parent / "opdefs"


def load(specs: Path) -> Catalog:
    """Reads a folder or a file. Unless it defines `builtin`, the built-in specs lie under it."""
    files = _spec_files(specs, is_built_in=False)
    if not files:
        raise GenerationError(f"error: no .yaml files in {specs}")
    if all(file.dialect != CORE_DIALECT for file in files):
        files = [*_spec_files(built_in_specs(), is_built_in=True), *files]
    folder = specs if specs.is_dir() else specs.parent
    catalog = Catalog([Path(), folder, folder.absolute().parent])
    for file in files:
        catalog.add(file)
    return catalog


def _spec_files(specs: Path, is_built_in: bool) -> list[SpecFile]:
    if specs.is_file():
        return [SpecFile(specs, specs.name, specs.stem)]
    files = []
    for path in sorted(specs.rglob("*")):
        parts = path.relative_to(specs).parts
        if path.suffix in (".yaml", ".yml") and not any(part.startswith(".") for part in parts):
            dialect = parts[0] if len(parts) > 1 else specs.resolve().name
            files.append(SpecFile(path, "/".join(parts), dialect, is_built_in))
    return files
