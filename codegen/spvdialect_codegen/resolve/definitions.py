"""Types and attributes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeAlias

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.compiler import Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.syntax import parse
from spvdialect_codegen.naming import (
    ATTRIBUTE_CLASSES,
    DEFINITION_MEMBERS,
    TYPE_CLASSES,
    check_class_name,
    check_identifier,
    check_word,
    member_name,
    snake_case,
)
from spvdialect_codegen.problems import Consequence, Problem, Text, unknown
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.definition_formats import DefinitionFormat
from spvdialect_codegen.resolve.derived_types import split_declaration
from spvdialect_codegen.resolve.instructions import Instructions
from spvdialect_codegen.resolve.scope import Scope, availability
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.constraints import parse_constraint, word_of
from spvdialect_codegen.spec.hooks import read_classes
from spvdialect_codegen.spec.schema import DefinitionSpec

_PLAIN_KINDS = {
    "int": "int", "bool": "bool", "string": "str", "type": "Type", "attribute": "Attribute",
}  # fmt: skip
_Pending: TypeAlias = tuple[Entry[DefinitionSpec], bool]
"""With whether it is a type."""


def resolve_definitions(scope: Scope, instructions: Instructions) -> None:
    catalog = scope.catalog
    types = [*catalog.types, *instructions.default_types()]
    pending = [(each, True) for each in types] + [(each, False) for each in catalog.attributes]
    for entry, is_type in _used_ones_first(pending):
        with scope.problems.about(f"{'type' if is_type else 'attribute'} '{entry.name}'"):
            definition = scope.problems.attempt(_definition, scope, entry, is_type)
            name = definition.symbol.name if definition else _class_name(entry.name, is_type)
            scope.classes.add(Text.at(name, entry.name.place), definition)
            if definition:
                scope.claim(f"the name {'#!'[is_type]}{definition.mnemonic}", entry.name)
                scope.dialect(entry.file).definitions.append(definition)
    for spec in catalog.files.values():
        for section, is_type in ((spec.types, True), (spec.attributes, False)):
            for unread in (name for name, entry in section.items() if entry is None):
                scope.classes.add(Text.at(_class_name(unread, is_type), unread.place), None)


def _used_ones_first(entries: list[_Pending]) -> Iterator[_Pending]:
    """A class must exist before a parameter names it. In a cycle, one finds no class."""
    by_name = {(each[0].dialect, _class_name(each[0].name, each[1])): each for each in entries}
    met, stack = set[int](), [(each, False) for each in reversed(entries)]
    while stack:
        each, is_ready = stack.pop()
        if is_ready:
            yield each
        elif id(each) not in met:
            met.add(id(each))
            stack.append((each, True))
            declarations = " ".join(each[0].spec.parameters.values())
            for dialect, name in re.findall(r"(?:(\w+)\.)?(\w+)", declarations):
                if used := by_name.get((dialect or each[0].dialect, name)):
                    stack.append((used, False))


def _class_name(name: str, is_type: bool) -> str:
    return name + ("Type" if is_type else "Attr")


def _hand_written(scope: Scope, path: Text, owner: Text) -> model.Symbol:
    module, _, name = (Text.at(word, path.place) for word in path.rpartition("."))
    if not module:
        raise Problem(path.place, f"expected a module and a class in it, but got '{path}'")
    if name not in (classes := read_classes(module, scope.catalog.roots)):
        raise unknown("class", name, classes)
    check_class_name(name, "a class")
    return scope.define(name, module, owner, is_generated=False)


def _parameters(scope: Scope, spec: DefinitionSpec) -> tuple[model.Parameter, ...]:
    before, found = scope.problems.count, dict[str, model.Parameter]()
    for name, text in spec.parameters.items():
        with scope.problems.about():
            parameter = _parameter(scope, name, text)
            is_late = any(each.is_optional or each.default for each in found.values())
            if is_late and not (parameter.is_optional or parameter.default or spec.format):
                raise Problem(name.place, f"'{name}' follows an optional parameter, so must be one")
            if (first := found.setdefault(parameter.python_name, parameter)) is not parameter:
                raise Problem(name.place, f"'{name}' collides in Python with '{first.name}'")
    if scope.problems.count > before:
        raise Consequence(next(iter(spec.parameters)).place, "")
    return tuple(found.values())


def _definition(scope: Scope, entry: Entry[DefinitionSpec], is_type: bool) -> model.Definition:
    name, spec = entry.name, entry.spec
    check_class_name(name, "a type or attribute")
    if spec.mnemonic:
        check_word(spec.mnemonic, "a type or attribute")
    if spec.class_ and spec.verify:
        raise Problem(spec.verify.place, "a hand-written class checks its own parameters")
    if spec.format and (spec.class_ or spec.keyed):
        raise Problem(spec.format.place, "`format` takes the place of `class` and of `keyed`")
    if spec.class_:
        symbol = _hand_written(scope, spec.class_, name)
    else:
        symbol = scope.define(_class_name(name, is_type), "definitions", name)
    instruction = None
    if spec.instruction:
        instruction = scope.catalog.lookup(scope.catalog.instructions, spec.instruction).spec
        if not is_type or instruction.result != "type":
            message = "only a type has an instruction, and that needs `result: type`"
            raise Problem(spec.instruction.place, message)
        scope.claim(f"the instruction {spec.instruction}", name)
    parameters = _parameters(scope, spec)
    return model.Definition(
        symbol,
        name,
        is_type,
        spec.summary or "",
        f"{entry.dialect}.{spec.mnemonic or snake_case(name)}",
        parameters,
        spec.keyed,
        instruction.opcode if instruction else None,
        availability(instruction) if instruction else model.Availability(),
        scope.hook(spec.verify, 1, entry.file) if spec.verify else "",
        " ".join((spec.format or "").split()),
        DefinitionFormat(scope, parameters, spec.format).resolve() if spec.format else (),
    )


def _parameter(scope: Scope, name: Text, text: Text) -> model.Parameter:
    check_identifier(name, "a parameter")
    declared, default = split_declaration(text)
    optional, tree = parse_constraint(declared).peel("optional")
    many, tree = tree.peel("list")
    style, tree = tree.peel("keyword")
    kind_name = word_of(text, str(tree))
    if found := scope.enums.find(kind_name) or scope.classes.find(kind_name):
        kind = scope.use(found.spec.symbol, name.file)
    elif kind_name in TYPE_CLASSES or kind_name in ATTRIBUTE_CLASSES:
        kind = str(kind_name)
    elif kind_name in _PLAIN_KINDS:
        kind = _PLAIN_KINDS[kind_name]
    else:
        known = [*_PLAIN_KINDS, *scope.enums.visible_from(kind_name)]
        known += [*scope.classes.visible_from(kind_name), *TYPE_CLASSES, *ATTRIBUTE_CLASSES]
        raise scope.catalog.unknown("kind of parameter", kind_name, known)
    python_name = member_name(snake_case(name), DEFINITION_MEMBERS)
    parameter = model.Parameter(
        name, python_name, kind, many == "list", optional == "optional", text, style == "keyword"
    )
    if default is None:
        return parameter
    if parameter.is_optional:
        raise Problem(text.place, "a parameter with a default is never absent")
    names = Names(scope, Constraints(scope), name.file)
    sort = names.named_sort(kind_name)
    python = (
        Compiler(names, {})
        .expect(parse(default), sorts.list_of(sort) if parameter.is_list else sort)
        .python
    )
    return parameter._replace(
        default=f"tuple({python})".replace("tuple([])", "()") if parameter.is_list else python
    )
