"""Turns a dialect's ODS into specs, which the generator is known to take."""

from __future__ import annotations

import hashlib
import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from spvdialect_codegen.importers.ods.draft import Draft, Item, Present
from spvdialect_codegen.importers.ods.fallback import give_up
from spvdialect_codegen.importers.ods.families import gather_families
from spvdialect_codegen.importers.ods.losses import LOSSES
from spvdialect_codegen.importers.ods.ops import fill
from spvdialect_codegen.importers.ods.source import Source
from spvdialect_codegen.importers.ods.tablegen import read_records
from spvdialect_codegen.importers.ods.well_formed import check_records
from spvdialect_codegen.importers.ods.writer import Line, one_line, spec_lines
from spvdialect_codegen.naming import snake_case
from spvdialect_codegen.output import swap_in
from spvdialect_codegen.problems import GenerationError, Problem, Problems, SpecFile
from spvdialect_codegen.resolve import built_in_contents, problems_in
from spvdialect_codegen.spec.catalog import CORE_DIALECT, DIALECT_NAME, read_specs
from spvdialect_codegen.spec.schema import FileSpec

__all__ = ["LOSSES", "Imported", "import_ods"]


@dataclass(frozen=True)
class Imported:
    """What became of one dialect."""

    dialect: str
    path: Path
    items: list[Item]
    present: list[str]
    """The ops that other specs define already."""
    left_out: dict[str, str]
    """The ops that no spec can describe, each with the reason."""
    undescribed: int
    """How many ops' descriptions stayed behind."""


def import_ods(
    file: Path,
    includes: Sequence[Path],
    specs: Path,
    new_names: Mapping[str, str],
    descriptions: bool = False,
) -> list[Imported]:
    """Writes `specs/DIALECT/FILE.yaml` for each dialect. After an error, `specs` is as it was."""
    records = read_records(file, includes)
    check_records(records)
    source = Source(records, new_names)
    _check_dialects(source, file, new_names)
    name = f"{snake_case(file.stem) or 'imported'}.yaml"
    others = _other_specs(specs, {f"{each}/{name}" for each in (*source.ops, *source.definitions)})
    built_in, built_in_ops = built_in_contents()
    present = Present({**built_in, **others}, built_in_ops)
    refused: dict[str, dict[str, str]] = defaultdict(dict)
    while True:
        draft = Draft(present, refused)
        fill(draft, source, descriptions)
        faults = _faults(_files(draft, source, name), others, specs)
        if not faults:
            break
        for origin, (line, problem) in faults.items():
            give_up(refused[origin], line, problem.message)
    gather_families(draft)
    files = _files(draft, source, name)
    for _, problem in _faults(files, others, specs).values():
        raise GenerationError(f"error: cannot gather the ops into families: {problem.message}")
    _write(specs, {path: _body(lines) for path, lines in files.items()}, file)
    dialects = [path.partition("/")[0] for path in files]
    return [_outcome(draft, source, dialect, specs / dialect / name) for dialect in dialects]


def _check_dialects(source: Source, file: Path, new_names: Mapping[str, str]) -> None:
    known = {dialect.text("name") for dialect in source.records.of_class("Dialect")}
    for name in sorted(new_names.keys() - known):
        raise GenerationError(f"error: {file} has no dialect '{name}' to rename")
    if not source.ops:
        raise GenerationError(f"error: {file} defines no ops, types or attributes")
    for name in (*source.ops, *source.definitions):
        if name == CORE_DIALECT or not re.fullmatch(DIALECT_NAME, name):
            remedy = f"give it another with --rename {name}=NAME"
            raise GenerationError(f"error: a dialect cannot have the name '{name}'; {remedy}")


def _other_specs(specs: Path, own: set[str]) -> dict[SpecFile, FileSpec]:
    if not (specs.is_dir() and any(specs.rglob("*.y*ml"))):
        return {}
    problems = Problems()
    found = read_specs(specs, problems)
    try:
        problems.raise_any()
    except GenerationError as error:
        raise GenerationError(f"{error}\nerror: all YAML in {specs} is taken for specs") from None
    return {file: spec for file, spec in found.items() if file.name not in own}


def _files(draft: Draft, source: Source, name: str) -> dict[str, list[Line]]:
    items: dict[str, list[Item]] = {dialect: [] for dialect in source.ops}
    for item in draft.items:
        items.setdefault(item.dialect, []).append(item)
    return {
        f"{dialect}/{name}": spec_lines(dialect, source.summaries[dialect], each)
        for dialect, each in items.items()
    }


def _faults(
    files: Mapping[str, list[Line]], others: Mapping[SpecFile, FileSpec], specs: Path
) -> dict[str, tuple[Line, Problem]]:
    """The first fault of each entry, by its origin."""
    problems = Problems()
    with tempfile.TemporaryDirectory() as folder:
        swap_in(Path(folder), {path: _body(lines) for path, lines in files.items()}, set())
        drafts = read_specs(Path(folder), problems)
    found: dict[str, tuple[Line, Problem]] = {}
    for problem in problems_in({**others, **drafts}, [Path(), specs, specs.parent], problems):
        place = problem.place
        line = files[place.file.name][place.line - 1] if place.file in drafts else Line("")
        if line.item is None:
            raise GenerationError(f"{problem}\nerror: the specs in {specs} would not generate")
        found.setdefault(line.item.origin, (line, problem))
    # What builds on a faulty entry may be sound once that is mended.
    return {key: f for key, f in found.items() if f[0].item and f[0].item.section != "ops"} or found


def _body(lines: Sequence[Line]) -> str:
    return "".join(f"{line.text}\n" for line in lines)


def _heading(file: Path, body: str) -> str:
    """Tells whether a spec is still as it was written, and so may be replaced."""
    seal = hashlib.sha256(body.encode()).hexdigest()[:8]
    return f"# Imported from {one_line(file.name)}; yours to edit. ({seal})"


def _write(specs: Path, bodies: Mapping[str, str], file: Path) -> None:
    try:
        for path in (specs / name for name in bodies if (specs / name).exists()):
            first, _, body = path.read_text("utf-8-sig", errors="replace").partition("\n")
            if first != _heading(file, body):
                cause = f"has been edited, or is not from {file.name}"
                raise GenerationError(f"error: {path} {cause}; move it or remove it")
        swap_in(specs, {name: f"{_heading(file, b)}\n{b}" for name, b in bodies.items()}, set())
    except OSError as error:
        raise GenerationError(f"error: cannot write {specs}: {error.strerror}") from None


def _outcome(draft: Draft, source: Source, dialect: str, path: Path) -> Imported:
    ops = {op["opName"]: draft.refusal(op.name, "entry") for op in source.ops.get(dialect, ())}
    items = [item for item in draft.items if item.dialect == dialect]
    described = {op.name for op in source.ops.get(dialect, ()) if op.text("description")}
    bare = {i.origin for i in items if i.section == "ops" and not i.keys["description"]}
    return Imported(
        dialect,
        path,
        items,
        [name for name in ops if f"{dialect}.{name}" in draft.present.ops],
        {name: why for name, why in ops.items() if why},
        len(described & bare),
    )
