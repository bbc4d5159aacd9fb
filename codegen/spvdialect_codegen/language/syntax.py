"""Parses expressions, rules and the heads of functions."""

from __future__ import annotations

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any, cast

from lark import Token

from spvdialect_codegen.limits import MAX_NESTING
from spvdialect_codegen.problems import Excerpt, Place, Problem, Text
from spvdialect_codegen.spec.grammars import Grammar, unexpected

_RULES = r"""
    rule: [INEXACT] operand "->" plain [_IF expression]
    head: NAME "(" (parameter ("," parameter)*)? ")"
    parameter: SORT NAME

    ?expression: operand | chain | choice
    choice: plain _IF plain "else" expression
    ?plain: operand | chain
    chain: PREFIX+ operand | PREFIX* operand ((INFIX | NOT IN) PREFIX* operand)+
    ?operand: NAME -> name
        | CONST NAME -> constant
        | NUMBER -> number
        | STRING -> string
        | "[" (expression ("," expression)*)? "]" -> list
        | "[" expression clause+ "]" -> comprehension
        | "(" expression ")"
        | operand "." NAME -> field
        | operand "[" expression "]" -> item
        | operand "[" bound ":" bound (":" bound)? "]" -> slice
        | operand "(" ")" -> call
        | operand "(" (operand | other) ("," (operand | other))* ")" -> call
    ?other: chain | choice | keyword | each
    keyword: NAME "=" expression
    each: expression clause+
    bound: expression?
    clause: "for" NAME ("," NAME)* IN plain (_IF plain)?

    INEXACT.2: /inexact(?=\s+[A-Za-z_])/
    CONST.2: /const(?=\s+[A-Za-z_]\w*\s*[,)])/
    PREFIX.2: /not\b|[-~]/
    INFIX: /implies|or|and|in|is\s+not\b|is|<<|>>|[=!]=|[<>]=?|\/\/|-(?!>)|[|^&+*\/%]/
    _IF: "if"
    NOT: "not"
    IN: "in"
    NAME: /[A-Za-z_][A-Za-z0-9_]*/
    SORT: /[A-Za-z_][A-Za-z0-9_.]*(<[A-Za-z0-9_.]+>)?/
    NUMBER: /0x[0-9A-Fa-f]+|[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?/
    STRING: /'[^'\n]*'|"[^"\n]*"/
"""

_FORMS = """rule head parameter choice constant number string list comprehension field item
    slice call keyword each bound clause""".split()

# Loosest first. As rules of the grammar, each level would cost each operand a reduction.
_PRECEDENCE = [
    ("logic", "implies"),
    ("logic", "or"),
    ("logic", "and"),
    ("unary", "not"),
    ("comparison", "== != < <= > >= in not is"),
    ("binary", "|"),
    ("binary", "^"),
    ("binary", "&"),
    ("binary", "<< >>"),
    ("binary", "+ -"),
    ("binary", "* / // %"),
    ("unary", "- ~"),
]
_PREFIX, _INFIX = (
    {
        word: level
        for level, (form, words) in enumerate(_PRECEDENCE)
        for word in words.split()
        if (form == "unary") is is_prefix
    }
    for is_prefix in (True, False)
)

_MAX_DEPTH = 2 * MAX_NESTING
"""Of a tree, in which each operator of a chain such as `a + b + c` is a level."""


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """`form` names a line of the grammar. `words` are its tokens, and `parts` its subtrees."""

    form: str
    words: tuple[str, ...]
    parts: tuple[Node, ...]
    source: Text
    start: int

    @property
    def word(self) -> str:
        return self.words[-1]

    @property
    def path(self) -> str:
        """The dotted name that this is, if it is one."""
        if self.form == "name":
            return self.words[0]
        owner = self.parts[0].path if self.form == "field" else ""
        return owner and f"{owner}.{self.words[0]}"

    def placed(self, word: str) -> Text:
        """A word of this node, with its place in the file."""
        return Excerpt.within(self.source, word, self.start)

    def problem(self, message: str, word: str = "") -> Problem:
        return Problem(self.placed(word).place, message)

    def walk(self) -> Iterator[Node]:
        yield self
        for part in self.parts:
            yield from part.walk()


_source: ContextVar[Text] = ContextVar("source")
"""What is being parsed."""


def parse(text: Text, start: str = "expression") -> Node:
    return _parse(text, text.place, start)


@lru_cache(maxsize=4096)
def _parse(text: Text, _: Place, start: str) -> Node:
    _source.set(text)
    node: Node = _GRAMMAR.parse(text, start)
    level = [node] if len(text) > _MAX_DEPTH else []  # a level takes a character at least
    for _depth in range(_MAX_DEPTH + 1):
        if not (level := [part for each in level for part in each.parts]):
            return node
    raise _too_deep()


def _too_deep() -> Problem:
    return Problem(_source.get().place, f"the expression exceeds the limit of {_MAX_DEPTH} levels")


def _node(form: str, children: list[Token | Node]) -> Node:
    words, parts, start = [], [], None
    for child in children:
        if isinstance(child, Token):
            words.append(child.value)
            start = child.start_pos if start is None else start
        else:
            parts.append(child)
            if start is None and (child.words or child.parts):
                start = child.start
    return Node(form, tuple(words), tuple(parts), _source.get(), start or 0)


def _name(children: list[Any]) -> Node:
    """Half of all nodes."""
    return Node("name", (children[0].value,), (), _source.get(), children[0].start_pos)


def _chain(children: list[Token | Node]) -> Node:
    return _climb(children[::-1], 0, 0)


def _climb(rest: list[Any], loosest: int, depth: int) -> Node:
    """Takes an operand from the end of `rest`, with the operators of that level or tighter."""
    if depth > _MAX_DEPTH:
        raise _too_deep()
    left: Any = rest.pop()
    if isinstance(left, Token):
        if _PREFIX[left.value] < loosest:
            raise unexpected(_source.get(), left.start_pos or 0, "expression")
        left = _node("unary", [left, _climb(rest, _PREFIX[left.value], depth + 1)])
    while rest and (level := _level(rest[-1])) >= loosest:
        form, children = _PRECEDENCE[level][0], [left]
        while rest and _level(rest[-1]) == level and (form == "comparison" or not children[1:]):
            operator = rest.pop()
            operator.value = " ".join(operator.split())
            children += [operator, rest.pop()] if operator.value == "not" else [operator]
            children.append(_climb(rest, level + (operator.value != "implies"), depth + 1))
        left = _node(form, children)
    return cast(Node, left)


def _level(operator: Token) -> int:
    return _INFIX[operator.split()[0]]


_BUILDER = SimpleNamespace(
    chain=_chain, name=_name, **{form: partial(_node, form) for form in _FORMS}
)
_GRAMMAR = Grammar(_RULES, _BUILDER, "expression", "rule", "head", brackets="()[]")
