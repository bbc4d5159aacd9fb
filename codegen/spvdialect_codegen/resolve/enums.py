"""Enums. Hand-written entries lie over imported ones of the same name."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.naming import ENUM_MEMBERS, check_identifier, member_name, snake_case
from spvdialect_codegen.problems import Problem, Text, unknown
from spvdialect_codegen.resolve.scope import Scope, availability
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.schema import CaseSpec, EnumSpec


def resolve_enums(scope: Scope) -> None:
    for entries in scope.catalog.enums.values():
        name = entries[0].name
        with scope.problems.about(f"enum '{name}'"):
            enum = _enum(scope, entries)
            scope.enums.add(name, enum)
            scope.dialect(name.place.file).enums.append(enum)


def _enum(scope: Scope, entries: list[Entry[EnumSpec]]) -> model.Enum:
    name, specs = entries[0].name, [entry.spec for entry in entries]
    check_identifier(name, "an enum")

    def last(key: str) -> str:
        return next((getattr(spec, key) for spec in reversed(specs) if getattr(spec, key)), "")

    cases = {case: spec for each in specs for case, spec in each.cases.items()}
    spellings = {case: spelling for spec in specs for case, spelling in spec.spellings.items()}
    for case in spellings:
        if case not in cases:
            raise unknown("case", case, cases)
    if not cases:
        raise Problem(name.place, "an enum needs cases")
    resolved = tuple(_case(spellings.get(case, case), case, spec) for case, spec in cases.items())
    for key in ("value", "python_name"):
        owners: dict[object, Text] = {}
        for case, each in zip(cases, resolved):
            if (first := owners.setdefault(getattr(each, key), case)) is not case:
                raise Problem(case.place, f"'{case}' has the {key.replace('_', ' ')} of '{first}'")
    return model.Enum(
        scope.define(name, "enums", name),
        name,
        last("summary"),
        f"{name.place.file.dialect}.{last('mnemonic') or snake_case(name)}",
        any(spec.flags for spec in specs),
        str(last("separator")) if last("separator") in (",", ", ") else "|",
        last("integer_type"),
        resolved,
        any(spec.mnemonic_inside for spec in specs),
    )


def _case(spelling: Text, name: Text, spec: CaseSpec) -> model.Case:
    if spec.value is None:
        raise Problem(name.place, f"case '{name}' needs a value")
    python_name = spelling.replace(".", "_")
    check_identifier(Text.at(python_name, spelling.place), "a case")
    aliases = (str(alias) for alias in (name, *spec.aliases) if alias != spelling)
    return model.Case(
        member_name(python_name, ENUM_MEMBERS),
        str(spelling),
        spec.value,
        tuple(aliases),
        tuple(map(str, spec.parameters)),
        availability(spec),
    )
