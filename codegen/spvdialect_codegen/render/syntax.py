"""What the parser's template needs to know of a format's elements."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect_codegen.model import Element, Op, Part, TypeSource, is_list
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.render.snippets import spell, type_local
from spvdialect_codegen.resolve.elements import is_inverted, leading, leaves, walk

_FIRST_CHARACTERS = {
    "StringAttr": '"', "SymbolRefAttr": "@", "ArrayAttr": "[", "DictionaryAttr": "{",
}  # fmt: skip


def read_attribute(element: Element) -> str:
    """Python that parses an attribute, or a value that the format shows."""
    assert element.part is not None
    kind, style = element.part.kind, element.text
    if kind is None:
        return "parser.type()"
    if element.part.is_flag:
        return "unit"
    if kind.enum:
        method = style if style in ("quoted", "keyword") else "bracketed"
        return f"parser.{method}_enum({kind.attribute_class})"
    if element.short:
        return f"parser.short({element.short})"
    if style == "symbol":
        return "StringAttr(parser.symbol_name())"
    if kind.implied_type and style != "qualified":
        method = "dense_array" if kind.attribute_class == "DenseArrayAttr" else "number"
        return f"parser.{method}({kind.implied_type})"
    return f"parser.property({kind.symbol})"


def group_lookahead(op: Op, group: Element) -> str:
    """Python that tells whether an optional group comes next."""
    assert op.format is not None and group.part is not None
    if group.text == "read":
        found = " or ".join(dict.fromkeys(a.part.python_name for a in group.anchors if a.part))
        return f"not ({found})" if is_inverted(group) else found
    tests = []
    for number, element in enumerate(leading(group)):
        ahead = str(number or "")
        is_literal = element.form == "literal"
        tests.append(
            f"parser.peek({ahead}) == {literal(element.text)}"
            if is_literal
            else _starts(element, ahead)
        )
    if closer := op.format.empty_closers.get(group.part):
        tests[-1] = f"({tests[-1]} or parser.peek(1) == {literal(closer)})"
    return " and ".join(tests)


def _starts(element: Element, ahead: str) -> str:
    def first(character: str) -> str:
        return f"parser.peek({ahead})[:1] == {literal(character)}"

    plain = {
        "value": f"parser.at_operand({ahead})",
        "type": f"parser.at_type({ahead})",
        "successor": first("^"),
        "region": first("{"),
    }
    kind = element.part and element.part.kind
    if element.short:
        return f"parser.at_short({element.short}{ahead and ', '}{ahead})"
    if element.form == "value" and sizes_of(element.part):
        return first("(")
    if not kind or element.form != "attribute":
        return plain[element.form]
    if kind.enum and element.text == "keyword":
        return f"parser.at_case({kind.attribute_class}{ahead and ', '}{ahead})"
    if kind.enum:
        return first({"quoted": '"', "qualified": "#"}.get(element.text, "<"))
    if element.text == "symbol":
        return first("@")
    if kind.implied_type and element.text != "qualified":
        is_array = kind.attribute_class == "DenseArrayAttr"
        return first("[") if is_array else f"parser.at_number({ahead})"
    character = _FIRST_CHARACTERS.get(kind.attribute_class)
    return first(character) if character else f"parser.at_attribute({ahead})"


def sizes_of(part: Part | None) -> str:
    """For a variadic of variadics, the key of the attribute with the size of each."""
    view = part and part.view
    return literal(view.attribute.name) if view and view.form == "grouped" else ""


def grouped(elements: Sequence[Element]) -> list[Element]:
    """The elements inside optional groups."""
    groups = (each for each in elements if each.form in ("group", "oilist"))
    return [inner for group in groups for inner in leaves(group.elements + group.otherwise)]


def parsed(leaf: Element) -> str:
    """Where the parser keeps what an element shows."""
    if leaf.part is None:
        return "_"
    if leaf.form == "attribute":
        key = literal(leaf.part.name)
        return f"attributes[{key}]" if _is_required(leaf.part) else f"attributes.get({key})"
    return type_local(leaf.part) if leaf.form == "type" else leaf.part.python_name


def _is_required(attribute: Part) -> bool:
    return attribute.is_single and not attribute.default


def custom_call(directive: Element) -> list[str]:
    """The statements that call a directive's parse hook."""
    assert directive.hooks is not None
    given, found, after = ["parser"], [], []
    given += ["cls"] * any(each.form == "region" for each in directive.elements)
    for each in directive.elements:
        if each.form in ("ref", "constant"):
            given.append(parsed(each.elements[0]) if each.elements else each.text)
        elif each.form != "attribute" or each.part is None:
            found.append(parsed(each))
        elif directive.text == "sure" or _is_required(each.part):
            found.append(f"attributes[{literal(each.part.name)}]")
        else:
            name, key = each.part.python_name, literal(each.part.name)
            found.append(name)
            after += [f"if {name} is not None:", f"    attributes[{key}] = {name}"]
    call = f"{directive.hooks[0]}({', '.join(given)})"
    return [f"{', '.join(found)} = {call}" if found else call, *after]


def was_found(group: Element) -> str:
    """Python that tells whether the hook at a group's start has read anything."""
    tests = (
        f"{parsed(anchor)}.blocks"
        if anchor.form == "region" and anchor.part and anchor.part.is_single
        else parsed(anchor)
        for anchor in group.anchors
    )
    return " or ".join(tests)


def inferred(op: Op, part: Part, term: TypeSource, is_assumed: bool = False) -> str:
    """The parser's statement that works out a part's type or types."""
    code = spell(term, "parse", op)
    if not (part.is_single or is_list(term)):
        code = f"[{code}] * len({part.python_name})"
    return f"{type_local(part)}{': Type' * is_assumed} = {code}"


def named_arguments(region: Element) -> str:
    """What `parser.region` is told of the arguments that the format has named."""
    pairs = (
        f"({p.python_name}, {type_local(p)})"
        if p.is_single
        else f"*parser.named({p.python_name}, {type_local(p)})"
        for p in region.inputs
    )
    return f", [{', '.join(pairs)}]" if region.inputs else ""


def split_types(parts: Sequence[Part], types: str) -> str:
    """The statement that shares out a list of types among several parts."""
    names = [f"({type_local(p)},)" if p.is_single else type_local(p) for p in parts]
    if parts[0].role == "result":
        return f"{', '.join(names)} = parser.even_types({types}, cls)"
    sizes = ("1" if part.is_single else f"len({part.python_name})" for part in parts)
    return f"{', '.join(names)} = parser.split_types({types}, {', '.join(sizes)})"


def shown_attributes(op: Op) -> list[Part]:
    assert op.format is not None
    found = []
    for leaf in walk(op.format.elements):
        if leaf.form == "attribute" and leaf.part:
            found.append(leaf.part)
        elif leaf.form == "value" and leaf.part and leaf.part.view and sizes_of(leaf.part):
            found.append(leaf.part.view.attribute)
    return list(dict.fromkeys(found))
