"""Checks the specs and resolves them into the model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from spvdialect_codegen import model
from spvdialect_codegen.naming import check_identifier
from spvdialect_codegen.problems import Problem, Problems, SpecFile, Text
from spvdialect_codegen.resolve.definitions import resolve_definitions
from spvdialect_codegen.resolve.enums import resolve_enums
from spvdialect_codegen.resolve.instructions import Instructions
from spvdialect_codegen.resolve.ops import Ops
from spvdialect_codegen.resolve.rules import resolve_rules
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import CORE_DIALECT, Catalog, built_in_specs, read_specs
from spvdialect_codegen.spec.schema import FileSpec


def resolve(specs: Path, hook_roots: Sequence[Path]) -> list[model.Dialect]:
    """The dialects to generate. Raises GenerationError with every problem found.

    Unless the specs define `builtin`, the built-in specs lie under them.
    """
    problems = Problems()
    files = read_specs(specs, problems)
    stands_alone = any(file.dialect == CORE_DIALECT for file in files)
    layer = _Layer(files, problems, hook_roots, None if stands_alone else _built_in_layer())
    layer.resolve_all()
    problems.raise_any()
    return sorted(layer.scope.dialects.values(), key=lambda dialect: dialect.name)


def problems_in(
    files: dict[SpecFile, FileSpec], hook_roots: Sequence[Path], problems: Problems
) -> list[Problem]:
    """All that `resolve` would report of a user's specs, after those met in reading them."""
    _Layer(files, problems, hook_roots, _built_in_layer()).resolve_all()
    return [*problems]


def built_in_contents() -> tuple[dict[SpecFile, FileSpec], list[str]]:
    """The built-in specs, and the names of all the ops that they give."""
    layer = _built_in_layer()
    return layer.scope.catalog.files, [f"{op.dialect}.{op.name}" for op in layer.ops.entries]


@cache
def _built_in_layer() -> _Layer:
    """Its ops are generated already, so it is enough to know their names and opcodes."""
    problems = Problems()
    layer = _Layer(read_specs(built_in_specs(), problems, is_built_in=True), problems, (), None)
    layer.instructions.reserve_all()
    problems.raise_any()
    return layer


class _Layer:
    """A set of spec files, with all resolved that ops build on."""

    def __init__(
        self,
        files: dict[SpecFile, FileSpec],
        problems: Problems,
        hook_roots: Sequence[Path],
        base: _Layer | None,
    ) -> None:
        catalog = Catalog(problems, hook_roots, base.scope.catalog if base else None)
        self.scope: Scope = Scope(catalog, base.scope if base else None)
        self._dialect_names: dict[str, str] = base._dialect_names.copy() if base else {}
        for file, spec in files.items():
            catalog.add(file, spec)
            self.scope.dialect(file).files[file] = spec
            self._dialect_names[file.dialect] = file.dialect
        for spec in files.values():
            for alias in spec.aliases:
                problems.attempt(self._add_alias, alias)
        resolve_enums(self.scope)
        self.instructions: Instructions = Instructions(
            self.scope, base.instructions if base else None
        )
        resolve_definitions(self.scope, self.instructions)
        self.ops: Ops = Ops(self.scope, self.instructions, base.ops if base else None)

    def _add_alias(self, alias: Text) -> None:
        check_identifier(alias, "a dialect")
        if alias in self._dialect_names:
            message = f"'{alias}' names the {self._dialect_names[alias]} dialect already"
            raise Problem(alias.place, message)
        self._dialect_names[alias] = alias.file.dialect
        self.scope.dialect(alias.file).aliases.append(alias)

    def resolve_all(self) -> None:
        scope, ops, attempt = self.scope, self.ops, self.scope.problems.attempt
        ops.constraints.resolve_named()
        ops.functions.resolve_all()
        ops.interfaces.resolve_all()
        for entry in ops.entries:
            if op := attempt(ops.resolved, entry):
                scope.dialect(entry.file).ops.append(op)
        for fold in scope.catalog.folds:
            attempt(check_identifier, fold.name, "a fold")
            if op := attempt(ops.find, fold.spec):
                scope.dialect(fold.file).folds[fold.name] = op.name
        resolve_rules(scope, ops.constraints, ops.find)
        scope.catalog.check_references()
