"""Parses expressions, rules and the heads of functions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from spvdialect_codegen.limits import MAX_NESTING
from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.spec.constraints import check_limits, syntax_problem

_GRAMMAR = r"""
    rule: [INEXACT] call_side "->" either [_IF expression]
    ?call_side: postfix
    head: NAME "(" (parameter ("," parameter)*)? ")"
    parameter: SORT NAME

    ?expression: implication | implication _IF implication "else" expression -> choice
    ?implication: either | either IMPLIES implication -> logic
    ?either: both | either OR both -> logic
    ?both: negation | both AND negation -> logic
    ?negation: comparison | NOT negation -> unary
    ?comparison: union ((ORDER | IN | NOT IN | IS | IS_NOT) union)*
    ?union: xor | union PIPE xor -> binary
    ?xor: meet | xor CARET meet -> binary
    ?meet: shift | meet AMPERSAND shift -> binary
    ?shift: sum | shift SHIFT sum -> binary
    ?sum: product | sum (PLUS | MINUS) product -> binary
    ?product: signed | product TIMES signed -> binary
    ?signed: postfix | (MINUS | TILDE) signed -> unary
    ?postfix: atom
        | postfix "." NAME -> field
        | postfix "[" expression "]" -> item
        | postfix "[" bound ":" bound (":" bound)? "]" -> slice
        | postfix "(" (argument ("," argument)*)? ")" -> call
    ?argument: expression
        | NAME "=" expression -> keyword
        | expression clause+ -> each
    bound: expression?
    clause: "for" NAME ("," NAME)* IN either (_IF either)?
    ?atom: NAME -> name
        | CONST NAME -> constant
        | NUMBER -> number
        | STRING -> string
        | "[" (expression ("," expression)*)? "]" -> list
        | "[" expression clause+ "]" -> comprehension
        | "(" expression ")"

    INEXACT.2: /inexact(?=\s+[A-Za-z_])/
    CONST.2: /const(?=\s+[A-Za-z_]\w*\s*[,)])/
    IS_NOT.2: /is\s+not\b/
    _IF: "if"
    IMPLIES: "implies"
    OR: "or"
    AND: "and"
    NOT: "not"
    IN: "in"
    IS: "is"
    SHIFT.2: "<<" | ">>"
    ORDER: /[=!]=|[<>]=?/
    TIMES: /\*|\/\/?|%/
    NAME: /[A-Za-z_][A-Za-z0-9_]*/
    SORT: /[A-Za-z_][A-Za-z0-9_.]*(<[A-Za-z0-9_.]+>)?/
    NUMBER: /0x[0-9A-Fa-f]+|[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?/
    STRING: /'[^'\n]*'|"[^"\n]*"/
    PIPE: "|"
    CARET: "^"
    AMPERSAND: "&"
    PLUS: "+"
    MINUS: "-"
    TILDE: "~"
    %ignore /\s+/
"""

_MAX_DEPTH = 2 * MAX_NESTING
"""Of a tree, in which each operator of a chain such as `a + b + c` is a level."""


class Node(NamedTuple):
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
        if self.form == "field" and (owner := self.parts[0].path):
            return f"{owner}.{self.word}"
        return self.word if self.form == "name" else ""

    def placed(self, word: str) -> Text:
        """A word of this node, with its place in the file."""
        at = max(self.source.find(word, self.start), 0) if word else self.start
        first = word or self.source[at]
        earlier = self.source.count(first, 0, at)
        return Text.at(word, self.source.place.find(first, earlier, whole=False))

    def problem(self, message: str, word: str = "") -> Problem:
        return Problem(self.placed(word).place, message)

    def walk(self) -> Iterator[Node]:
        yield self
        for part in self.parts:
            yield from part.walk()


@cache
def _parser() -> Lark:
    return Lark(
        _GRAMMAR, parser="lalr", start=["expression", "rule", "head"], maybe_placeholders=False
    )


@cache
def _tree(text: str, start: str) -> Tree[Token]:
    return _parser().parse(text, start)


def parse(text: Text, start: str = "expression") -> Node:
    check_limits(text, "()[]")
    try:
        return _node(_tree(str(text), start), text, 0)
    except UnexpectedInput as error:
        raise syntax_problem(text, error, f"the {start}") from None


def _node(tree: Tree[Token], source: Text, depth: int) -> Node:
    if depth > _MAX_DEPTH:
        raise Problem(source.place, f"the expression exceeds the limit of {_MAX_DEPTH} levels")
    words, parts, starts = [], [], []
    for child in tree.children:
        if isinstance(child, Token):
            words.append(" ".join(child.split()) if child.type == "IS_NOT" else str(child))
            starts.append(child.start_pos or 0)
        else:
            parts.append(_node(child, source, depth + 1))
            starts += [parts[-1].start] * bool(child.children)
    return Node(str(tree.data), tuple(words), tuple(parts), source, min(starts, default=0))
