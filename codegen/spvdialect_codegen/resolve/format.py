"""Binds a format to an op's parts, and checks that the parser will find all that it needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from spvdialect_codegen.model import Element, Format, Inference, Part
from spvdialect_codegen.problems import Consequence, Problem, SpecFile, Text, unknown
from spvdialect_codegen.resolve.ambiguity import check_ambiguity
from spvdialect_codegen.resolve.parts import Parts, infer
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.constraints import word_of
from spvdialect_codegen.spec.formats import Item, parse_format

_DIRECTIVES = (
    *("attr-dict", "attr-dict-with-keyword", "operands", "regions", "successors", "type"),
    *("functional-type", "qualified", "quoted", "keyword", "symbol"),
)
_FORMS = {
    "operand": "value", "attribute": "attribute", "shown": "shown", "successor": "successor",
    "region": "region",
}  # fmt: skip
_COMMA = Element("literal", ",")


def default_format(parts: Parts) -> str:
    """`%a, %b {attributes} : (A, B) -> R`. Several groups of no fixed size get keywords."""
    operands = parts.with_role("operand")
    is_positional = all(part.is_single for part in operands[:-1])
    plain = [part for part in operands if is_positional or part.is_single]
    text = "operands" if is_positional else " `,` ".join(f"${part.name}" for part in plain)
    for name in (part.name for part in operands if part not in plain):
        text += f" (`{name}` `(` ${name}^ `:` type(${name}) `)`)?"
    for role in ("successor", "region"):
        text += f" {role}s" * bool(parts.with_role(role))
    if parts.with_role("region"):
        text += " attr-dict-with-keyword"
    else:
        text += " attr-dict"
    ends_open = any(not part.is_single for part in parts.with_role("successor"))
    has_types = plain or parts.with_role("result") or ends_open
    return text + " `:` functional-type(operands, results)" * bool(has_types)


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        yield element
        if element.elements:
            yield from walk(element.elements)


class FormatResolver:
    def __init__(self, scope: Scope, parts: Parts, text: Text, user: SpecFile) -> None:
        self._scope = scope
        self._parts = parts
        self._text = text
        self._user = user
        self._seen: set[Part] = set()
        self._typed: set[Part] = set()

    def resolve(self) -> Format:
        problems, before = self._scope.problems, self._scope.problems.count
        elements = self._items(parse_format(self._text), None)
        # A misspelled name would also count as an omitted part, so each step needs the last.
        if problems.count == before:
            self._check_complete(elements)
        if problems.count > before or not self._parts.is_sound:
            raise Consequence(self._text.place, "")
        inference = self._infer()
        check_ambiguity(elements, self._text.place, self._scope.catalog.unprefixed_ops)
        hooks = tuple(element.hooks for element in walk(elements) if element.hooks)
        return Format(" ".join(self._text.split()), elements, inference, hooks)

    def _check_complete(self, elements: tuple[Element, ...]) -> None:
        note = self._scope.problems.add
        dictionaries = sum(element.form == "attr_dict" for element in elements)
        if dictionaries > 1:
            note(self._problem("attr-dict", "attr-dict stands twice in the format", skip=1))
        for part in self._parts.by_name.values():
            has_other_way = part.role == "attribute" and (
                dictionaries or part.default or not part.is_single
            )
            if part not in self._seen and part.role != "result" and not has_other_way:
                note(self._problem("", f"the format omits {part.role} '{part.name}'"))

    def _infer(self) -> Inference:
        untyped = [p for p in self._parts.with_role("operand", "result") if p not in self._typed]
        known = [p for p in self._seen if p.role == "shown" or (p.kind and p.is_single)]
        known += self._typed
        while True:
            inference = infer((p for p in untyped if p.role == "operand" or p.is_single), known)
            inferred = [part for part, _ in inference]
            part = next((part for part in untyped if part not in inferred), None)
            if part is None:
                return inference
            message = f"the type of {part.role} '{part.name}' cannot be inferred"
            remedy = f"add type(${part.name}) to the format"
            self._scope.problems.add(self._problem("", f"{message}; {remedy}"))
            # That one type may settle others.
            untyped.remove(part)
            known.append(part)

    def _problem(self, word: str, message: str, skip: int = 0) -> Problem:
        return Problem(self._text.place.find(word, skip), message)

    def _items(self, items: Iterable[Item], anchor: Part | None) -> tuple[Element, ...]:
        attempt = self._scope.problems.attempt
        return tuple(e for item in items for e in attempt(self._item, item, anchor) or ())

    def _item(self, item: Item, anchor: Part | None) -> list[Element]:
        """`anchor` is that of the optional group around the item."""
        if item.is_anchor and anchor is None:
            raise self._problem("^", "'^' marks the anchor of an optional group, `(...)?`")
        if item.form == "literal":
            return [self._literal(item.text)]
        if item.form == "variable":
            return [self._variable(self._part(item), anchor)]
        if item.form == "group":
            return [self._group(item)]
        return self._directive(item, anchor)

    def _literal(self, text: str) -> Element:
        if text in ("", " "):
            return Element("space", text)
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$.]*|->|[:,=<>(){}\[\]?+*|]", text):
            raise self._problem(f"`{text}`", f"`{text}` is neither a keyword nor punctuation")
        return Element("literal", text)

    def _part(self, item: Item) -> Part:
        if item.form != "variable":
            raise self._problem(item.text, f"expected a $variable, but got '{item.text}'")
        return self._parts.lookup(Text.at(item.text, self._text.place.find(f"${item.text}")))

    def _variable(self, part: Part, anchor: Part | None) -> Element:
        word = f"${part.name}"
        if part.role == "result":
            raise self._problem(word, f"a result stands only in type({word})")
        if part in self._seen:
            raise self._problem(word, f"{word} stands twice in the format", skip=1)
        if part.arity == "optional" and part is not anchor:
            message = f"optional {part.role} '{part.name}' must be the anchor of an optional group"
            raise self._problem(word, f"{message}: (... {word}^ ...)?")
        if anchor and part is not anchor and part.is_single:
            raise self._problem(word, f"{word} is always there, so cannot be in an optional group")
        if part.name in self._parts.faulty:
            raise Consequence(part.name.place, "")
        self._seen.add(part)
        return Element(_FORMS[part.role], part=part)

    def _group(self, item: Item) -> Element:
        anchors = [each for each in item.items if each.is_anchor]
        if len(anchors) != 1:
            raise self._problem(")?", "an optional group needs exactly one anchor, marked '^'")
        is_wrapped = anchors[0].form == "directive" and anchors[0].items
        anchor = self._part(anchors[0].items[0] if is_wrapped else anchors[0])
        if anchor.is_single and not anchor.default:
            message = f"${anchor.name} is always there, so cannot anchor an optional group"
            raise self._problem(f"${anchor.name}", message)
        was_read = anchor in self._seen
        return Element("group", "read" * was_read, anchor, self._items(item.items, anchor))

    def _directive(self, item: Item, anchor: Part | None) -> list[Element]:
        name, arguments = item.text, item.items
        wanted = 2 if name == "functional-type" else int(bool(arguments))
        if len(arguments) != wanted:
            raise self._problem(name, f"{name} takes {wanted} argument{'s' * (wanted > 1)}")
        if name == "type" and arguments:
            return self._listed(self._type_parts(arguments[0]), "type", anchor)
        if name == "qualified" and arguments:
            elements = self._item(arguments[0], anchor)
            return [self._qualified(e) if e.form == "attribute" else e for e in elements]
        if arguments and name != "functional-type":
            return [self._styled(name, self._part(arguments[0]), anchor)]
        if name not in _DIRECTIVES:
            raise unknown("directive", word_of(self._text, name), _DIRECTIVES)
        if anchor:
            raise self._problem(name, f"{name} cannot stand in an optional group")
        if name.startswith("attr-dict"):
            return [Element("attr_dict", "attributes" * name.endswith("keyword"))]
        if arguments:
            return [self._functional(arguments)]
        if name not in ("operands", "regions", "successors"):
            raise self._problem(name, f"{name} needs an argument in parentheses")
        return self._listed(self._parts.with_role(name[:-1]), "variable", None)

    def _qualified(self, element: Element) -> Element:
        kind = element.part and element.part.kind
        if element.text or element.hooks or (kind and kind.enum and kind.enum.integer_type):
            raise self._problem("qualified", "this attribute has no qualified form")
        return element._replace(text="qualified")

    def _styled(self, style: str, part: Part, anchor: Part | None) -> Element:
        element, kind = self._variable(part, anchor), part.kind
        if style.startswith("custom<"):
            if part.role != "attribute" or part.is_flag:
                raise self._problem(style, f"{style}() needs an attribute, not ${part.name}")
            name = word_of(self._text, style[len("custom<") : -1])
            parse = self._scope.hook(name, 1, self._user, "parse_")
            return element._replace(hooks=(parse, self._scope.hook(name, 2, self._user, "print_")))
        if style == "symbol" and not (kind and kind.attribute_class == "StringAttr"):
            raise self._problem(style, f"symbol() needs a string attribute, not ${part.name}")
        if style != "symbol" and not (kind and kind.enum):
            raise self._problem(style, f"{style}() needs an enum attribute, not ${part.name}")
        if style == "keyword" and kind and kind.enum and kind.enum.is_flags:
            names_zero = any(case.value == 0 for case in kind.enum.cases)
            if kind.enum.separator != "|" or not names_zero:
                raise self._problem(style, "keyword() needs flags with `|` and a case for 0")
        return element._replace(text=style)

    def _type_parts(self, item: Item) -> list[Part]:
        if item.form == "directive" and item.text in ("operands", "results"):
            return [p for p in self._parts.with_role(item.text[:-1]) if p not in self._typed]
        part = self._part(item)
        if part.role not in ("operand", "result"):
            raise self._problem(f"${part.name}", f"{part.role} '{part.name}' has no type")
        return [part]

    def _type(self, part: Part, anchor: Part | None) -> Element:
        word = f"type(${part.name})"
        if part in self._typed:
            raise self._problem(word, f"{word} stands twice in the format", skip=1)
        if anchor and part.is_single:
            raise self._problem(word, f"{word} is always there, so cannot be in an optional group")
        self._typed.add(part)
        return Element("type", "read" * (part in self._seen), part)

    def _listed(self, parts: list[Part], form: str, anchor: Part | None) -> list[Element]:
        """Parts with commas between. The last one may vary in number."""
        if not all(part.is_single for part in parts[:-1]):
            role = parts[0].role
            raise self._problem(f"{role}s", f"the format is ambiguous: name each {role} by itself")
        elements: list[Element] = []
        for part in parts:
            comma = (_COMMA,) * bool(elements)
            was_read = part in self._seen
            is_plain = part.is_single or (
                not comma and (form == "type" or part.arity == "variadic")
            )
            own_anchor = anchor if is_plain else part
            element = (self._type if form == "type" else self._variable)(part, own_anchor)
            if is_plain:
                elements += (*comma, element)
            else:
                elements.append(Element("group", "read" * was_read, part, (*comma, element)))
        return elements

    def _functional(self, arguments: tuple[Item, ...]) -> Element:
        inputs, outputs = (tuple(self._type_parts(argument)) for argument in arguments)
        for side in (inputs, outputs):
            if sum(not part.is_single for part in side) > 1:
                message = "the format is ambiguous: several of these types vary in number"
                raise self._problem("functional-type", message)
            for part in side:
                self._type(part, None)
        return Element("functional", inputs=inputs, outputs=outputs)
