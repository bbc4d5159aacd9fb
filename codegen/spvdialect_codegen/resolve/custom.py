"""`custom<Name>(...)`: a piece of a format that a pair of hooks reads and writes."""

from __future__ import annotations

from spvdialect_codegen.frozen import changed
from spvdialect_codegen.model import Element
from spvdialect_codegen.naming import snake_case
from spvdialect_codegen.problems import Problem, SpecFile, Text
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.constraints import word_of

_BRACKETS = {"Square": "[]", "Paren": "()", "Braces": "{}", "LessGreater": "<>", "None": ""}
_NOTHING = Element("nothing")


def hook_name(scope: Scope, text: Text, directive: str) -> Text:
    """What follows `parse_` and `print_`."""
    name = word_of(text, directive[len("custom<") : -1])
    is_exact = scope.catalog.hooks.find(Text.at(f"parse_{name}", name.place))
    return name if is_exact else Text.at(snake_case(name), name.place)


def custom_directive(
    scope: Scope, text: Text, directive: str, arguments: list[Element], user: SpecFile
) -> Element:
    """Its `text` is `sure` where it is one attribute that the hook always finds."""
    name = hook_name(scope, text, directive)
    if name == "dynamic_index_list":
        arguments = _index_list(arguments, name)
    else:
        arguments = [
            changed(a, text=literal(a.text)) if a.form == "constant" else a for a in arguments
        ]
    if any(each.inputs for each in arguments):
        raise Problem(name.place, "a hook cannot read a region whose arguments the format names")
    given = 1 + sum(each.form in ("ref", "constant") for each in arguments)
    given += any(each.form == "region" for each in arguments)
    hooks = (
        scope.hook(name, given, user, "parse_"),
        scope.hook(name, 1 + len(arguments), user, "print_"),
    )
    is_sure = [each.form for each in arguments] == ["attribute"] and "None" not in (
        scope.catalog.hook(name, given, "parse_").return_type
    )
    return Element("custom", "sure" * is_sure, elements=tuple(arguments), hooks=hooks)


def _index_list(arguments: list[Element], name: Text) -> list[Element]:
    """ODS has several forms of this one. The hooks take every argument."""
    rest = [each for each in arguments if each.text != "{}"]

    def take(form: str) -> Element:
        return rest.pop(0) if rest and rest[0].form == form else _NOTHING

    values, numbers, flags, types = map(take, ("value", "attribute", "attribute", "type"))
    brackets = _BRACKETS.get(take("constant").text.rpartition(":")[2] or "Square")
    if rest or brackets is None or _NOTHING in (values, numbers) or _is_single(values):
        wanted = "a variadic operand and its numbers, then any of scalable flags, types and"
        raise Problem(name.place, f"DynamicIndexList takes {wanted} one of {', '.join(_BRACKETS)}")
    options = (literal(brackets), repr(flags is not _NOTHING), repr(types is not _NOTHING))
    return [values, numbers, flags, types, *(Element("constant", each) for each in options)]


def _is_single(element: Element) -> bool:
    return element.part is None or element.part.arity != "variadic"
