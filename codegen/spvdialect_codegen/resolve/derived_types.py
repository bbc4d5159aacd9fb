"""`result: Constraint = expression`: a type that follows from an op's other parts."""

from __future__ import annotations

from collections.abc import Mapping

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.compiler import Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.operators import as_type, as_types
from spvdialect_codegen.language.syntax import parse
from spvdialect_codegen.model import Call, Part, Reference
from spvdialect_codegen.problems import Text
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.resolve.part_sorts import attribute_sort, class_of


def split_declaration(text: Text) -> tuple[Text, Text | None]:
    """The constraint, and the expression if there is one."""
    constraint, equals, expression = text.partition("=")
    if not equals:
        return text, None
    place = text.place.find("=", whole=False)
    return (
        Text.at(constraint.strip() or "Any", text.place),
        Text.at(expression, place._replace(column=place.column + 1)),
    )


def derived_type(names: Names, parts: Mapping[str, Part], part: Part, text: Text) -> Call:
    """The call of a new function, of the types and attributes that the expression names."""
    others = {name: each for name, each in parts.items() if each is not part and _is_input(each)}
    compiler = Compiler(names, {name: _variable(names, each) for name, each in others.items()})
    node = parse(text)
    code = as_types(as_type(compiler.value(node, sorts.TYPE)))
    is_list = code.sort.item is not None and not part.is_single
    if not sorts.fits(code.sort, sorts.list_of(sorts.TYPE) if is_list else sorts.TYPE):
        raise node.problem(f"expected a type for '{part.name}', but got {code.sort}")
    used = [each for name, each in others.items() if name in compiler.used]
    python = code.python
    if compiler.may_be:
        python = f"checks.worked_out({literal(part.name)}, lambda: {python})"
    parameters = tuple(f"{names.local(each.name)}: {_annotation(each)}" for each in used)
    returns = "Sequence[Type]" if is_list else "Type"
    function = model.Function(model.Symbol(""), None, text, "", parameters, returns, python)
    name = _define(names, f"type_for_{part.python_name.rstrip('_')}", function)
    return Call(name, tuple(Reference(each, each.role == "attribute") for each in used), is_list)


def _is_input(part: Part) -> bool:
    return part.role in ("operand", "result", "argument") or (
        part.role == "attribute" and part.kind is not None
    )


def _annotation(part: Part) -> str:
    return "Attribute | None" if part.kind else "Type" if part.is_single else "Sequence[Type]"


def _variable(names: Names, part: Part) -> Code:
    local = names.local(part.name)
    if part.is_flag:
        return Code(f"({local} is not None)", sorts.BOOL)
    if part.kind:
        python = f"checks.unwrapped({part.kind.symbol}, {local}, {literal(part.name)})"
        python = python if part.is_single else f"(None if {local} is None else {python})"
        return Code(python, attribute_sort(names, part))
    found = class_of(names, part)
    sort = sorts.TYPE._replace(of_class=found, is_checked=not found)
    if part.arity == "optional":
        return Code(f"next(iter({local}), None)", sort.optional)
    return Code(local, sort if part.is_single else sorts.list_of(sort))


def _define(names: Names, stem: str, function: model.Function) -> str:
    """Ops that say the same share one function."""
    user, dialect = names.user, names.scope.dialect(names.user)
    for each in dialect.functions:
        if each._replace(symbol=function.symbol) == function:
            return each.symbol.name
    name, number = stem, 1
    while name in dialect.symbols or names.scope.catalog.functions.find(
        Text.at(name, function.text.place)
    ):
        number += 1
        name = f"{stem}_{number}"
    symbol = dialect.symbols[name] = model.Symbol(
        name, "constraints", user.dialect, user.is_built_in
    )
    dialect.functions.append(function._replace(symbol=symbol))
    return name
