"""Types and attributes."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.naming import DEFINITION_MEMBERS, check_identifier, member_name, snake_case
from spvdialect_codegen.problems import Problem, Text, unknown
from spvdialect_codegen.resolve.instructions import Instructions
from spvdialect_codegen.resolve.scope import Scope, availability
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.expressions import parse_expression, word_of
from spvdialect_codegen.spec.schema import DefinitionSpec

_PLAIN_KINDS = {
    "int": "int", "bool": "bool", "string": "str", "type": "Type", "attribute": "Attribute",
}  # fmt: skip


def resolve_definitions(scope: Scope, instructions: Instructions) -> None:
    catalog = scope.catalog
    types = [*catalog.types, *instructions.default_types()]
    for entries, is_type in ((types, True), (list(catalog.attributes), False)):
        for entry in entries:
            with scope.problems.about(f"{'type' if is_type else 'attribute'} '{entry.name}'"):
                definition = _definition(scope, entry, is_type)
                scope.classes.add(Text.at(definition.symbol.name, entry.name.place), definition)
                scope.dialect(entry.file).definitions.append(definition)


def _definition(scope: Scope, entry: Entry[DefinitionSpec], is_type: bool) -> model.Definition:
    name, spec = entry.name, entry.spec
    check_identifier(name, "a type or attribute")
    if spec.class_:
        module, _, class_name = spec.class_.rpartition(".")
        symbol = model.Symbol(class_name, module)
    else:
        symbol = scope.define(name + ("Type" if is_type else "Attr"), "definitions", name)
    parameters = tuple(_parameter(scope, key, kind) for key, kind in spec.parameters.items())
    for key, before, after in zip(list(spec.parameters)[1:], parameters, parameters[1:]):
        if before.is_optional and not after.is_optional:
            raise Problem(key.place, f"'{key}' follows an optional parameter, so must be optional")
    instruction = scope.catalog.instructions[spec.instruction].spec if spec.instruction else None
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
    )


def _parameter(scope: Scope, name: Text, text: Text) -> model.Parameter:
    check_identifier(name, "a parameter")
    optional, expression = parse_expression(text).peel("optional")
    many, expression = expression.peel("list")
    kind_name = word_of(text, str(expression))
    if enum := scope.enums.find(kind_name):
        kind = scope.use(enum.spec.symbol, name.place.file)
    elif kind_name in _PLAIN_KINDS:
        kind = _PLAIN_KINDS[kind_name]
    else:
        raise unknown("kind", kind_name, [*_PLAIN_KINDS, *scope.enums.visible_from(kind_name)])
    python_name = member_name(snake_case(name), DEFINITION_MEMBERS)
    return model.Parameter(name, python_name, kind, many == "list", optional == "optional")
