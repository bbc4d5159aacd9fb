"""An op's further constructors."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.compiler import Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.syntax import parse
from spvdialect_codegen.naming import OPERATION_MEMBERS, member_name
from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.resolve.functions import parameters_of
from spvdialect_codegen.resolve.part_sorts import attribute_sort
from spvdialect_codegen.resolve.parts import Parts


def resolve_constructor(
    names: Names, parts: Parts, text: Text, values: dict[Text, Text]
) -> model.Constructor:
    """A parameter with the name of a part is passed on as it is."""
    head = parse(text, "head")
    name, variables = head.placed(head.word), parameters_of(names, head)
    if member_name(name, OPERATION_MEMBERS) != name or name[0] == "_" or parts.has_member(name):
        raise Problem(name.place, f"'{name}' cannot name a constructor: the op has a use for it")
    own = {Text.at(each, text.place): Text.at(each, text.place) for each in variables}
    given = {}
    for key, value in ({k: v for k, v in own.items() if k in parts.by_name} | values).items():
        part, compiler = (
            parts.lookup(key, "operand", "attribute", "result"),
            Compiler(names, variables),
        )
        if part.view and part.role == "attribute":
            raise Problem(key.place, f"give the whole list as '{part.view.operand.name}'")
        python = compiler.expect(parse(value), _sort_of(names, part)).python
        worked_out = f"checks.worked_out({literal(key)}, lambda: {python})"
        given[part] = worked_out if compiler.may_be else python
    inferred = dict(parts.result_inference)
    for part in parts.with_role("operand", "attribute", "result", "successor"):
        is_free = part.default or part.arity == "optional" or (part.view and part.kind)
        if part.arity == "variadic":
            given.setdefault(part, "()")
        elif not (part in given or part in inferred or is_free):
            raise Problem(name.place, f"'{name}' gives nothing for {part.role} '{part.name}'")
    parameters = (f"{code.python}: {names.annotation(code.sort)}" for code in variables.values())
    return model.Constructor(str(name), text, tuple(parameters), tuple(given.items()))


def _sort_of(names: Names, part: model.Part) -> sorts.Sort:
    if part.kind:
        return attribute_sort(names, part)
    sort = sorts.ANY if part.view else sorts.TYPE if part.role == "result" else sorts.VALUE
    return {"one": sort, "optional": sort.optional, "variadic": sorts.list_of(sort)}[part.arity]
