"""Enums. Later entries of a name lie over the first, and a user's add cases to a built-in one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from spvdialect_codegen import model
from spvdialect_codegen.naming import (
    ENUM_MEMBERS,
    check_class_name,
    check_identifier,
    check_word,
    member_name,
    snake_case,
)
from spvdialect_codegen.problems import Consequence, Problem, Text, unknown
from spvdialect_codegen.resolve.scope import Scope, availability
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.schema import CaseSpec, EnumSpec

_SEPARATORS = ("|", ",", ", ")
_PARAMETER_KINDS = ("id", "literal", "string", "float")


def resolve_enums(scope: Scope) -> None:
    for entries in scope.catalog.enums.values():
        name = entries[0].name
        with scope.problems.about(f"enum '{name}'"):
            built_in = scope.enums.within(entries[0].dialect, name)
            scope.enums.replace(name, None)
            if any(entry.spec is None for entry in entries):
                raise Consequence(name.place, "")
            enum = _extended(scope, built_in.spec, entries) if built_in else _enum(scope, entries)
            scope.enums.replace(name, enum)
    for entries in scope.catalog.enums.values():
        with scope.problems.about(f"enum '{entries[0].name}'"):
            for spec in (entry.spec for entry in entries if entry.spec is not None):
                for case in spec.cases.values():
                    scope.problems.attempt(_check_references, scope, case)


def _enum(scope: Scope, entries: list[Entry[EnumSpec]]) -> model.Enum:
    name, specs = entries[0].name, [entry.spec for entry in entries]
    check_class_name(name, "an enum")

    def last(key: str, default: str = "") -> Text:
        given = (getattr(spec, key) for spec in reversed(specs) if getattr(spec, key))
        return next(given, Text.at(default, name.place))

    mnemonic, separator = last("mnemonic", snake_case(name)), last("separator", "|")
    integer_type, is_flags = last("integer_type"), any(spec.flags for spec in specs)
    check_word(mnemonic, "an attribute")
    if separator not in _SEPARATORS:
        raise Problem(separator.place, "a separator is `|`, `,` or `, `")
    if integer_type and not re.fullmatch(r"i(8|16|32|64)", integer_type):
        raise Problem(integer_type.place, "an enum's integer type is i8, i16, i32 or i64")
    bits = int(integer_type[1:]) - 1 if integer_type else 64
    enum = model.Enum(
        scope.define(name, "enums", name),
        name,
        last("summary"),
        f"{name.file.dialect}.{mnemonic}",
        is_flags,
        str(separator),
        integer_type,
        _cases(scope, entries, (), is_flags, bits),
        any(spec.mnemonic_inside for spec in specs),
    )
    scope.claim(f"the name #{enum.mnemonic}", name)
    scope.dialect(name.file).enums.append(enum)
    return enum


def _extended(scope: Scope, enum: model.Enum, entries: list[Entry[EnumSpec]]) -> model.Enum:
    for entry in entries:
        if entry.spec != EnumSpec(cases=entry.spec.cases):
            raise Problem(entry.name.place, "it is built in, so only `cases` can be added to it")
    name = entries[0].name
    cases = _cases(scope, entries, enum.cases, enum.is_flags, 32)
    cases = tuple(case._replace(is_added=True) for case in cases)
    symbol = scope.define(f"{name}Cases", "added_cases", name)
    scope.use(enum.symbol, name.file)
    scope.dialect(name.file).added_cases.append(model.AddedCases(symbol, name, enum, cases))
    return replace(enum, cases=enum.cases + cases)


def _cases(
    scope: Scope,
    entries: list[Entry[EnumSpec]],
    built_in: Sequence[model.Case],
    is_flags: bool,
    bits: int,
) -> tuple[model.Case, ...]:
    name, before = entries[0].name, scope.problems.count
    specs = {case: spec for entry in entries for case, spec in entry.spec.cases.items()}
    spellings = {case: text for entry in entries for case, text in entry.spec.spellings.items()}
    if not specs:
        raise Problem(name.place, "an enum needs cases")
    for case in spellings.keys() - specs.keys():
        scope.problems.add(unknown("case", case, specs))
    owners = {what: case.spelling for case in built_in for what in _claims(case)}
    cases: dict[Text, model.Case] = {}
    is_counted = any(entry.spec.counted for entry in entries)
    for position, (case, spec) in enumerate(specs.items()):
        if is_counted and spec.value is None:
            spec = replace(spec, value=position)
        spelling = spellings.get(case, case)
        if resolved := scope.problems.attempt(_case, spelling, case, spec, bits, not is_flags):
            cases[case] = resolved
            if taken := next((what for what in _claims(resolved) if what in owners), None):
                message = f"'{case}' repeats the {taken}, which '{owners[taken]}' has"
                scope.problems.add(Problem(case.place, message))
            owners.update(dict.fromkeys(_claims(resolved), case))
    if scope.problems.count > before:
        raise Consequence(name.place, "")
    for case, each in cases.items() if is_flags else ():
        for bit in (1 << n for n in range(bits) if each.value >> n & 1):
            if f"value {bit}" not in owners:
                raise Problem(case.place, f"'{case}' has the bit {bit:#x}, which needs a case too")
    return tuple(cases.values())


def _claims(case: model.Case) -> list[str]:
    names = (f"name {name}" for name in (case.spelling, *case.aliases))
    return [f"value {case.value}", *names, f"Python name {case.python_name}"]


def _case(spelling: Text, name: Text, spec: CaseSpec, bits: int, may_be_quoted: bool) -> model.Case:
    if spec.value is None:
        raise Problem(name.place, f"case '{name}' needs a value")
    if spec.value >> bits:
        raise Problem(name.place, f"the value of '{name}' must lie between 0 and {2**bits - 1:#x}")
    python_name = spelling.replace(".", "_").lstrip("_")
    if may_be_quoted and spelling is not name and re.fullmatch(r"[\w .:+-]+", spelling, re.ASCII):
        python_name = python_name if python_name.isidentifier() else name
    check_identifier(Text.at(python_name, spelling.place), "a case")
    for alias in spec.aliases:
        check_word(alias, "a case")
    aliases = (str(alias) for alias in (name, *spec.aliases) if alias != spelling)
    return model.Case(
        member_name(python_name, ENUM_MEMBERS),
        str(spelling),
        spec.value,
        tuple(dict.fromkeys(aliases)),
        tuple(map(str, spec.parameters)),
        availability(spec),
    )


def _check_references(scope: Scope, case: CaseSpec) -> None:
    scope.check_capabilities(case)
    for parameter in case.parameters:
        kind = Text.at(parameter.rstrip("?*"), parameter.place)
        if kind not in _PARAMETER_KINDS and not scope.enums.find(kind):
            known = [*_PARAMETER_KINDS, *scope.enums.visible_from(kind)]
            raise scope.catalog.unknown("kind of parameter", kind, known)
