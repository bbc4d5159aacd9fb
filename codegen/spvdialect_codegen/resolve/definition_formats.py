"""The format of a type or attribute, as Python for the pieces that the runtime follows."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from spvdialect_codegen import model
from spvdialect_codegen.naming import RUNTIME_MODULE
from spvdialect_codegen.problems import Problem, Text, unknown
from spvdialect_codegen.render.python import literal, tuple_of
from spvdialect_codegen.render.spacing import Spacing
from spvdialect_codegen.resolve.custom import hook_name
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.constraints import word_of
from spvdialect_codegen.spec.formats import Item, check_literal, parse_format

_DIRECTIVES = ("params", "struct", "qualified", "custom<Name>")


class DefinitionFormat:
    def __init__(self, scope: Scope, parameters: Sequence[model.Parameter], text: Text) -> None:
        self._scope = scope
        self._text = text
        self._parameters = {each.name: each for each in parameters}
        self._spacing = Spacing()
        self._seen: list[str] = []

    def resolve(self) -> tuple[str, ...]:
        items = parse_format(self._text)
        pieces = self._sequence(items)
        for name in self._parameters:
            if name not in self._seen:
                raise Problem(self._text.place, f"the format omits parameter '{name}'")
        if all(map(_is_space, items)):
            raise Problem(self._text.place, "the format is empty; leave it out")
        return tuple(pieces)

    def _problem(self, word: str, message: str, skip: int = 0) -> Problem:
        return Problem(self._text.place.find(word, skip), message)

    def _piece(self, name: str, *arguments: str) -> str:
        piece = self._scope.use(model.Symbol(name, RUNTIME_MODULE), self._text.file)
        return f"{piece}({', '.join(arguments)})"

    def _token(self, text: str) -> list[str]:
        return [self._piece("Token", literal(text))] if text else []

    def _sequence(self, items: Sequence[Item]) -> list[str]:
        if anchor := next((item for item in items if item.is_anchor), None):
            raise self._problem("^", f"'^' on {anchor.text} is outside an optional group")
        return [piece for item in items for piece in self._item(item, is_anchor=False)]

    def _item(self, item: Item, is_anchor: bool) -> list[str]:
        if _is_space(item):
            return self._token(self._spacing.space(item.text))
        if item.form == "literal":
            return self._token(self._spacing.literal(check_literal(item.text, self._text)))
        if item.form == "group":
            return [self._group(item)]
        start, space = len(self._seen), self._token(self._spacing.before_variable())
        piece = self._directive(item)
        if item.text.startswith("custom<") or item.text in ("params", "struct") or is_anchor:
            return [*space, piece]
        if not self._may_be_absent(name := self._seen[start], unless_empty=True):
            return [*space, piece]
        return [self._piece("Group", literal((name,)), tuple_of([*space, piece]))]

    def _may_be_absent(self, name: str, unless_empty: bool = False) -> bool:
        parameter = self._parameters[name]
        is_empty = parameter.is_list and not unless_empty
        return parameter.is_optional or bool(parameter.default) or is_empty

    def _directive(self, item: Item) -> str:
        if item.form == "directive" and item.text == "params":
            fields = self._all()
            for before, after in zip(self._seen[-len(fields) :], self._seen[1 - len(fields) :]):
                if fields[1:] and self._parameters[before].is_optional:
                    message = f"'{before}' is optional, so `params` cannot find '{after}' after it"
                    raise self._problem("params", f"{message}; use struct(params)")
            return self._piece("Listed", *fields)
        if item.form == "directive" and item.text == "struct":
            is_all = [each[:2] for each in item.items] == [("directive", "params")]
            fields = self._all() if is_all else [self._field(each) for each in item.items]
            return self._piece("Struct", *fields)
        return self._field(item)

    def _all(self) -> list[str]:
        if not self._parameters:
            raise self._problem("params", "there are no parameters")
        return [self._field(Item("variable", name)) for name in self._parameters]

    def _field(self, item: Item) -> str:
        if item.form == "variable":
            return self._piece("Field", literal(self._bind(item)))
        if item.text == "qualified" and len(item.items) == 1:
            return self._piece("Field", literal(self._bind(item.items[0])), "qualified=True")
        if not (item.form == "directive" and item.text.startswith("custom<")):
            raise unknown("directive", word_of(self._text, item.text), _DIRECTIVES)
        names, refs = [], []
        for each in item.items:
            if each.text == "ref" and len(each.items) == 1:
                if each.items[0].text not in self._seen:
                    raise self._problem("ref", "ref needs a parameter that the format has shown")
                refs.append(each.items[0].text)
                names.append(refs[-1])
            else:
                names.append(self._bind(each))
        name, user = hook_name(self._scope, self._text, item.text), self._text.file
        parse = self._scope.hook(name, 1 + len(refs), user, "parse_")
        spell = self._scope.hook(name, len(names), user, "print_")
        more = [literal(tuple(refs))] * bool(refs)
        return self._piece("Custom", parse, spell, literal(tuple(names)), *more)

    def _bind(self, item: Item) -> str:
        if item.form != "variable":
            raise self._problem(item.text, f"expected a $variable, but got '{item.text}'")
        word = f"${item.text}"
        if item.text not in self._parameters:
            name = Text.at(item.text, self._text.place.find(word))
            raise unknown("parameter", name, self._parameters)
        if item.text in self._seen:
            raise self._problem(word, f"{word} stands twice in the format", skip=1)
        self._seen.append(item.text)
        return item.text

    def _group(self, group: Item) -> str:
        if sum(item.is_anchor for branch in group.items for item in branch.items) != 1:
            raise self._problem(")?", "an optional group needs exactly one anchor, marked '^'")
        if all(map(_is_space, group.items[0].items)):
            raise self._problem(")?", "an optional group needs more than a space")
        branches, anchors, first = [], list[str](), len(self._seen)
        before = copy(self._spacing)
        for branch in group.items:
            pieces: list[str] = []
            self._spacing = copy(before)  # unlike an op's, each branch starts afresh
            with self._spacing.branch():
                for item in branch.items:
                    start = len(self._seen)
                    pieces += self._item(item, item.is_anchor)
                    anchors += self._seen[start:] if item.is_anchor else ()
            branches.append(tuple_of(pieces))
        for name in self._seen[first:]:
            if not self._may_be_absent(name):
                message = f"${name} is always there, so cannot be in an optional group"
                raise self._problem(f"${name}", message)
        if not anchors:
            raise self._problem("^", "an anchor must show a parameter")
        is_inverted = not any(item.is_anchor for item in group.items[0].items)
        return self._piece(
            "Group", literal(tuple(anchors)), *branches, *["inverted=True"] * is_inverted
        )


def _is_space(item: Item) -> bool:
    return item.form == "literal" and item.text in ("", " ")
