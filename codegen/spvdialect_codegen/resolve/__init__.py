"""Checks the specs and resolves them into the model."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.definitions import resolve_definitions
from spvdialect_codegen.resolve.enums import resolve_enums
from spvdialect_codegen.resolve.instructions import Instructions
from spvdialect_codegen.resolve.ops import OpResolver
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Catalog


def resolve(catalog: Catalog) -> list[model.Dialect]:
    """The dialects to generate. Raises GenerationError with every problem found."""
    scope = Scope(catalog)
    for file, spec in catalog.files.items():
        if not file.is_built_in:
            dialect = scope.dialect(file)
            dialect.aliases += spec.aliases
            dialect.summaries[file] = spec.summary or ""
    resolve_enums(scope)
    instructions = Instructions(scope)
    resolve_definitions(scope, instructions)
    constraints = Constraints(scope)
    constraints.resolve_named()
    for entry in [*catalog.ops, *instructions.default_ops()]:
        if not entry.file.is_built_in:
            with catalog.problems.about(f"op '{entry.dialect}.{entry.name}'"):
                op = OpResolver(scope, constraints, instructions, entry).resolve()
                scope.dialect(entry.file).ops.append(op)
    for dialect in scope.dialects.values():
        _check_unique(catalog, dialect, instructions)
    catalog.problems.raise_any()
    return sorted(scope.dialects.values(), key=lambda dialect: dialect.name)


def _check_unique(catalog: Catalog, dialect: model.Dialect, instructions: Instructions) -> None:
    owners: dict[str, Text] = instructions.built_in_opcodes()

    def claim(what: str, owner: Text) -> None:
        first = owners.setdefault(what, owner)
        if first is not owner:
            message = f"'{owner}' repeats {what}, which '{first}' has at {first.place}"
            catalog.problems.add(Problem(owner.place, message))

    for enum in dialect.enums:
        claim(f"the Python name {enum.symbol}", enum.name)
        claim(f"the name #{enum.mnemonic}", enum.name)
    for definition in dialect.definitions:
        claim(f"the Python name {definition.symbol}", definition.name)
        claim(f"the name {'#!'[definition.is_type]}{definition.mnemonic}", definition.name)
    for op in dialect.ops:
        claim(f"the Python name {op.symbol}", op.mnemonic)
        for name in (op.mnemonic, *op.aliases):
            claim(f"the op name {name}", op.mnemonic)
        if op.encoding:
            claim(Instructions.label(op.encoding.opcode, op.encoding.instruction_set), op.mnemonic)
