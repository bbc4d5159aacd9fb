"""The constraint language: `Int | vector<Float, 4>`, `IntLike & same_shape(T)`."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from spvdialect_codegen.limits import MAX_DIGITS, MAX_EXPANSION, MAX_NESTING
from spvdialect_codegen.problems import Problem, Text

_GRAMMAR = r"""
    ?start: union
    ?union: both ("|" both)*
    ?both: atom ("&" atom)*
    ?atom: NAME -> name
         | NAME "<" union ("," union)* ">" -> applied
         | NAME "(" union ("," union)* ")" -> call
         | "(" union ")"
    NAME: /-?[A-Za-z_0-9][A-Za-z_0-9.]*/
    %ignore /\s+/
"""


class ConstraintTree(NamedTuple):
    """`form` is `name`, `applied` (angle brackets), `call`, `|` or `&`."""

    form: str
    name: str
    arguments: tuple[ConstraintTree, ...] = ()

    def __str__(self) -> str:
        if self.form in "|&":
            terms = (f"({each})" if each.form == "|" else str(each) for each in self.arguments)
            return f" {self.form} ".join(terms)
        inside = ", ".join(map(str, self.arguments))
        return self.name + {"name": "", "applied": f"<{inside}>", "call": f"({inside})"}[self.form]

    def conjuncts(self) -> tuple[ConstraintTree, ...]:
        return self.arguments if self.form == "&" else (self,)

    def peel(self, *wrappers: str) -> tuple[str, ConstraintTree]:
        """Takes off `optional<>` or the like, and tells which it was, or `one`."""
        if self.form == "applied" and self.name in wrappers and len(self.arguments) == 1:
            return self.name, self.arguments[0]
        return "one", self


@v_args(inline=True)
class _Builder(Transformer[Token, object]):
    def union(self, *arguments: ConstraintTree) -> ConstraintTree:
        return ConstraintTree("|", "", arguments)

    def both(self, *arguments: ConstraintTree) -> ConstraintTree:
        return ConstraintTree("&", "", arguments)

    def name(self, name: Token) -> ConstraintTree:
        return ConstraintTree("name", str(name))

    def applied(self, name: Token, *arguments: ConstraintTree) -> ConstraintTree:
        return ConstraintTree("applied", str(name), arguments)

    def call(self, name: Token, *arguments: ConstraintTree) -> ConstraintTree:
        return ConstraintTree("call", str(name), arguments)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


@cache
def _parse(text: str) -> ConstraintTree:
    return _parser().parse(text)  # type: ignore[return-value]


def syntax_problem(text: Text, error: UnexpectedInput, language: str) -> Problem:
    if getattr(getattr(error, "token", None), "type", "") == "$END":
        return Problem(text.place, f"{language} ends too early: '{text.strip()}'")
    return unexpected(text, error.pos_in_stream or 0, language)


def unexpected(text: Text, at: int, language: str) -> Problem:
    place = text.place.find(text[at], text.count(text[at], 0, at), whole=False)
    return Problem(place, f"unexpected '{text[at]}' in {language}")


def check_limits(text: Text, brackets: str = "()<>") -> None:
    if len(text) <= MAX_NESTING:
        return
    depth = 0
    for token in re.findall(r"`[^`]*`|[][()<>]|[0-9]+", text):
        depth += (token in brackets[::2]) - (token in brackets[1::2])
        if depth > MAX_NESTING:
            raise Problem(text.place, f"nesting exceeds the limit of {MAX_NESTING} levels")
        if len(token) > MAX_DIGITS and token.isdigit():
            raise Problem(text.place, f"number exceeds the limit of {MAX_DIGITS} digits")
    if len(text) > MAX_EXPANSION:
        raise Problem(text.place, f"text exceeds the limit of {MAX_EXPANSION} characters")


def parse_constraint(text: Text) -> ConstraintTree:
    check_limits(text)
    try:
        return _parse(str(text))
    except UnexpectedInput as error:
        raise syntax_problem(text, error, "the constraint") from None


def word_of(text: Text, word: str) -> Text:
    """A name inside a constraint or format, with its own place."""
    return Text.at(word, text.place.find(word))
