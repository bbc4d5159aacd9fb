"""MLIR's declarative assembly format."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple, cast

from lark import Token, Transformer, v_args

from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.spec.grammars import Grammar

_RULES = r"""
    format: (item | anchor)*
    anchor: item "^"
    ?item: LITERAL -> literal
         | VARIABLE -> variable
         | STRING -> constant
         | WORD -> directive
         | CALL (item ("," item)*)? ")" -> directive
         | _OILIST branch ("|" branch)* ")" -> oilist
         | "(" branch ")" (":" "(" branch ")")? "?" -> group
    branch: (item | anchor)+
    STRING: /"[^"]*"/
    _OILIST.2: /oilist\s*\(/
    LITERAL: /`[^`]*`/
    VARIABLE: /\$\w+/
    CALL.2: /((functional-)?type|qualified|quoted|keyword|symbol|terminated|ref|struct)\s*\(/
          | /custom<\w+>\s*\(/
    WORD: /[A-Za-z][\w-]*/
"""


class Item(NamedTuple):
    """`form` is `literal`, `variable`, `constant`, `directive`, `group`, `oilist` or `branch`.

    The items of a group and of an oilist are branches.
    """

    form: str
    text: str = ""
    items: tuple[Item, ...] = ()
    is_anchor: bool = False


@v_args(inline=True)
class _Builder(Transformer[Token, object]):
    def format(self, *items: Item) -> tuple[Item, ...]:
        return items

    def anchor(self, item: Item) -> Item:
        return item._replace(is_anchor=True)

    def literal(self, token: Token) -> Item:
        return Item("literal", token[1:-1])

    def variable(self, token: Token) -> Item:
        return Item("variable", token[1:])

    def directive(self, token: Token, *items: Item) -> Item:
        return Item("directive", token.rstrip("(").strip(), items)

    def constant(self, token: Token) -> Item:
        return Item("constant", token[1:-1])

    def branch(self, *items: Item) -> Item:
        return Item("branch", "", items)

    def oilist(self, *items: Item) -> Item:
        return Item("oilist", "oilist", items)

    def group(self, *items: Item) -> Item:
        return Item("group", "", items)


_LITERAL = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*|->|[:,=<>(){}\[\]?+*|]")
_GRAMMAR = Grammar(_RULES, _Builder(), "format")


@cache
def parse_format(text: Text) -> tuple[Item, ...]:
    return cast(tuple[Item, ...], _GRAMMAR.parse(text, "format"))


def check_literal(literal: str, text: Text) -> str:
    if not _LITERAL.fullmatch(literal):
        place = text.place.find(f"`{literal}`")
        raise Problem(place, f"`{literal}` is neither a keyword nor punctuation")
    return literal
