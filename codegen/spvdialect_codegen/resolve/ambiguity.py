"""Finds formats whose text a parser could read in two ways.

Generated parsers never go back: wherever something is optional or repeats, they look at the next
few tokens and take it if it seems to be there. So a format is ambiguous where the text that may
follow such a place can pass that test. This works backwards through the format with all that may
follow, cut to three tokens, starting from what the next op may begin with.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeAlias

from spvdialect_codegen.model import Element, Part
from spvdialect_codegen.problems import Place, Problem
from spvdialect_codegen.resolve.elements import is_flag, leading, trial

Token: TypeAlias = frozenset[str]
"""What one token may be: exact texts, and the classes below."""
Start: TypeAlias = tuple[Token, ...]
"""How a text begins. Anything may come after its last token."""

_DEPTH = 3


@cache
def _token(*texts: str) -> Token:
    return frozenset(texts)


_OPERAND, _RESULT = _token("an operand"), _token("a result")
_BLOCK, _STRING, _SYMBOL = _token("a block"), _token("a string"), _token("a symbol")
_NUMBER, _DIALECT_ATTRIBUTE = _token("a number"), _token("an attribute")
_TYPE_NAME, _OP_NAME = _token("a type"), _token("an op")
_TYPE = _TYPE_NAME | {"("}
_BOOLEAN = _token("true", "false")
_ELEMENTS = _token("dense", "sparse", "dense_resource")
_ATTRIBUTE = _token(
    "unit", "array", "affine_map", "affine_set", "strided", "distinct", "[", "{"
).union(_ELEMENTS, _STRING, _SYMBOL, _NUMBER, _DIALECT_ATTRIBUTE, _TYPE, _BOOLEAN)
_BY_CLASS = {
    "StringAttr": _STRING, "SymbolRefAttr": _SYMBOL, "ArrayAttr": _token("["),
    "DictionaryAttr": _token("{"),
}  # fmt: skip
_OF_CLASS = _BY_CLASS | {
    "Attribute": _ATTRIBUTE, "IntegerAttr": _NUMBER | _BOOLEAN, "FloatAttr": _NUMBER,
    "TypeAttr": _TYPE, "UnitAttr": _token("unit"), "DenseAttr": _token("dense"),
    "DenseArrayAttr": _token("array"), "ElementsAttr": _ELEMENTS, "AffineMap": _token("affine_map"),
    "IntegerSet": _token("affine_set"), "StridedLayout": _token("strided"),
}  # fmt: skip
_AFTER_AN_OP = _token("loc", "}").union(_RESULT, _STRING, _BLOCK, _OP_NAME)
_DIRECTIVES = {
    "attr_dict": "attr-dict", "prop_dict": "prop-dict", "functional": "functional-type",
    "types": "type(operands)", "oilist": "oilist", "custom": "custom",
}  # fmt: skip
_TYPE_KEYWORD = r"[su]?i\d+|b?f\d+\w*|tf32|index|none|vector|memref|tensor|complex|tuple"


def check_ambiguity(
    elements: Sequence[Element], place: Place, unprefixed_ops: Token
) -> dict[Part, str]:
    """Gives the closing bracket of each group that is not ambiguous even as `[]`, by its anchor."""
    checker = _Checker(place)
    checker.sequence(elements, {(_AFTER_AN_OP,): None, (unprefixed_ops,): None}, ())
    return checker.empty_closers


def describe(element: Element) -> str:
    """An element as a format spells it."""
    if element.form in ("literal", "space"):
        return f"`{element.text}`"
    if element.part is None:
        return _DIRECTIVES[element.form]
    name = f"${element.part.name}"
    return {"type": f"type({name})", "group": f"the optional group of {name}"}.get(
        element.form, name
    )


class _Checker:
    """What may follow is a mapping from each start to the element that it is the start of."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self.empty_closers: dict[Part, str] = {}

    def sequence(
        self,
        elements: Sequence[Element],
        follow: dict[Start, Element | None],
        there: Sequence[Part],
    ) -> dict[Start, Element | None]:
        """The starts of `elements` and what follows them. `there` are the anchors around them."""
        for number, element in reversed([*enumerate(elements)]):
            if element.form == "group":
                follow = self._group(element, follow, there)
            elif element.form == "oilist":
                follow = self._oilist(element, follow, there)
            elif element.form == "custom":
                follow = {(_token(),): element}  # the hooks answer for their own syntax
            elif element.form == "space":
                self._check_joint(element, elements[number - 1] if number else None, follow)
            elif not is_flag(element):
                may_be_empty = _may_be_empty(element, there)
                for test, remedy in _greedy_tests(element, may_be_empty):
                    self._check(element, test, follow, remedy)
                starts = _starts(element, follow)
                follow = follow | starts if may_be_empty else starts
        return follow

    def _group(
        self, group: Element, follow: dict[Start, Element | None], there: Sequence[Part]
    ) -> dict[Start, Element | None]:
        there = [*there, *(anchor.part for anchor in group.anchors if anchor.part)]
        without = self.sequence(group.otherwise, follow, there)
        if group.text != "read" and not trial(group):
            test = tuple(map(_first, leading(group)))
            if not test:
                message = "must start with a literal or with an anchor that has text"
                raise Problem(self._where(group), f"{describe(group)} {message}")
            self._check(group, test, without, "start the group with a keyword of its own")
            closer = _closer(group)
            if group.part and closer and not _rivals((*test[:-1], _token(closer)), without):
                self.empty_closers[group.part] = closer
        return without | self.sequence(group.elements, follow, there)

    def _oilist(
        self, oilist: Element, follow: dict[Start, Element | None], there: Sequence[Part]
    ) -> dict[Start, Element | None]:
        keywords: dict[Start, Element | None] = {
            (_literal(clause.text),): clause.elements[0] for clause in oilist.elements
        }
        for test in keywords:
            self._check(oilist, test, follow, "give each clause a keyword of its own")
        for clause in oilist.elements:
            parts = [anchor.part for anchor in clause.anchors if anchor.part]
            self.sequence(clause.elements, follow | keywords, [*there, *parts])
        return follow | keywords

    def _check(
        self, element: Element, test: Start, follow: dict[Start, Element | None], remedy: str
    ) -> None:
        for other in _rivals(test, follow):
            after = describe(other) if other else "the start of the next op or block"
            message = f"the format is ambiguous: {after} would be read as part of"
            raise Problem(self._where(element), f"{message} {describe(element)}; {remedy}")

    def _check_joint(
        self, space: Element, before: Element | None, follow: dict[Start, Element | None]
    ) -> None:
        is_after_punctuation = before and before.form == "literal" and not _is_word(before.text)
        for start, other in () if space.text or is_after_punctuation else follow.items():
            words = (text for text in start[0] if " " not in text)
            if other and (start[0] & (_NUMBER | _TYPE_NAME | {"->"}) or any(map(_is_word, words))):
                message = (
                    f"the format is ambiguous: `` runs {describe(other)} into what precedes it"
                )
                raise Problem(self._place.find("``"), message)

    def _where(self, element: Element) -> Place:
        anchor = element.part if element.form == "group" else None
        return self._place.find(f"${anchor.name}" if anchor else describe(element))


def _rivals(test: Start, follow: dict[Start, Element | None]) -> list[Element | None]:
    """What may follow and passes the test."""
    are_apart = frozenset.isdisjoint
    return [other for start, other in follow.items() if not any(map(are_apart, test, start))]


def _closer(group: Element) -> str:
    """The closing bracket of a group that is operands in brackets, and no more."""
    match [each for each in group.elements if each.form != "space"]:
        case [opening, inside, closing] if inside.form == "value" and not _is_grouped(inside):
            return closing.text if opening.text + closing.text in ("()", "[]", "<>", "{}") else ""
    return ""


def _is_word(text: str) -> bool:
    return text[0].isalpha() or text[0] == "_"


def _is_grouped(element: Element) -> bool:
    view = element.part.view if element.part else None
    return view is not None and view.form == "grouped"


def _may_be_empty(element: Element, there: Sequence[Part]) -> bool:
    part = element.part
    if element.form == "types":
        return not any(each.is_single for each in element.inputs)
    return element.form in ("attr_dict", "prop_dict") or bool(
        part and not part.is_single and part not in there
    )


@cache
def _literal(text: str) -> Token:
    is_type = re.fullmatch(_TYPE_KEYWORD, text)
    return _token(text) | (_TYPE_NAME if is_type else _OP_NAME if "." in text else _token())


def _first(element: Element) -> Token:
    """The tokens that a parser takes for an element's start."""
    if element.short:
        return _token("<") | (_TYPE_NAME if element.form == "type" else _DIALECT_ATTRIBUTE)
    match element.form:
        case "literal":
            return _literal(element.text)
        case "value":
            return _token("(") if _is_grouped(element) else _OPERAND
        case "prop_dict":
            return _token("<")
        case "successor":
            return _BLOCK
        case "region":
            return _token("{")
        case "attr_dict":
            return _token(element.text or "{")
        case "functional":
            return _token("(")
    kind = element.part and element.part.kind
    if element.form == "type" or not kind:
        return _TYPE
    style = element.text
    if kind.enum and style == "keyword":
        names = (name for case in kind.enum.cases for name in (case.spelling, *case.aliases))
        return (_token() if kind.enum.has_only_words else _STRING).union(*map(_literal, names))
    if kind.enum:
        return {"quoted": _STRING, "qualified": _DIALECT_ATTRIBUTE}.get(style, _token("<"))
    if style == "symbol":
        return _SYMBOL
    if kind.implied_type and style != "qualified":
        return _token("[") if kind.attribute_class == "DenseArrayAttr" else _NUMBER
    return _BY_CLASS.get(kind.attribute_class, _ATTRIBUTE)


def _starts(element: Element, follow: dict[Start, Element | None]) -> dict[Start, Element | None]:
    """How the text from this element on begins, where the element prints anything."""
    first, part = _first(element), element.part
    kind = part.kind if part and element.form != "type" else None
    if element.form == "literal" or (element.form == "value" and part and part.is_single):
        return {(first, *start[: _DEPTH - 1]): element for start in follow}
    if first is _TYPE or element.form == "functional":
        function: dict[Start, Element | None] = {(_token("("), _TYPE | {")"}): element}
        return function | {(_TYPE_NAME,): element} if first is _TYPE else function
    if first is _ATTRIBUTE and kind:
        starts = (_OF_CLASS.get(name, _DIALECT_ATTRIBUTE | _NUMBER) for name in kind.classes)
        first = _BOOLEAN if kind.got == "bool" else _token().union(*starts)
    return {(first,): element}


def _greedy_tests(element: Element, may_be_empty: bool) -> Iterator[tuple[Start, str]]:
    """What the parser would take, or be misled by, right after the element; and the remedy."""
    form, part, first = element.form, element.part, _first(element)
    comma, colon = _token(","), _token(":")
    between = "put a keyword or a bracket between the two"
    if form == "types" and element.inputs[0].role == "result":
        yield (comma, _TYPE), between
    is_counted = form == "types" or (form == "type" and element.text == "read")
    if form == "attr_dict":
        yield (first,), between if element.text else "use attr-dict-with-keyword"
    elif may_be_empty and not is_counted:
        yield (first,), between
    if part and part.arity == "variadic" and not is_counted:
        item = {"value": (_OPERAND | _RESULT,), "type": (_TYPE,)}.get(form, ())
        item = (_token("("),) if _is_grouped(element) else item
        yield (comma, *item), between
    if form == "value" and part and not part.is_single:
        # These mark the result of the next op.
        yield (_token("="),), between
        yield (colon, _NUMBER), between
    if form == "successor":
        yield (_token("("),), between
    if part and first in (_TYPE, _ATTRIBUTE):
        yield (_token("<"),), between
    if form == "functional" or (form == "literal" and element.text in ("vector", "memref")):
        yield (_token("<"),), between
    kind = part.kind if part and form != "type" else None
    if kind and kind.enum:
        if kind.enum.is_flags and element.text == "keyword":
            yield (_token("|"),), between
    elif kind and first is _ATTRIBUTE and kind.got != "bool":
        if {"Attribute", "IntegerAttr", "FloatAttr"}.intersection(kind.classes):
            yield (colon,), "a number takes `: type` itself, so use a kind such as I32"
    elif kind and kind.attribute_class == "SymbolRefAttr":
        yield (colon, colon), between
