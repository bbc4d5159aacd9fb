"""The constraint language: `Int | vector<Float, 4>`, `IntLike & same_shape(T)`."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple, cast

from lark import Token, Transformer, v_args

from spvdialect_codegen.limits import MAX_EXPANSION
from spvdialect_codegen.problems import Excerpt, Text
from spvdialect_codegen.spec.grammars import Grammar

_RULES = r"""
    ?constraint: union
    ?union: both ("|" both)*
    ?both: atom ("&" atom)*
    ?atom: NAME -> name
         | NAME "<" union ("," union)* ">" -> applied
         | NAME "(" union ("," union)* ")" -> call
         | "(" union ")"
    NAME: /-?[A-Za-z_0-9][A-Za-z_0-9.]*/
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


_GRAMMAR = Grammar(_RULES, _Builder(), "constraint")


@cache
def parse_constraint(text: Text) -> ConstraintTree:
    if text.isascii() and text.isalpha() and len(text) <= MAX_EXPANSION:  # as a third of them are
        return ConstraintTree("name", str(text))
    return cast(ConstraintTree, _GRAMMAR.parse(text, "constraint"))


def word_of(text: Text, word: str) -> Text:
    """A name inside a constraint or format, with its own place."""
    return Excerpt.within(text, word)
