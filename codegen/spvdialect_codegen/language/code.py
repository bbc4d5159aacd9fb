"""A piece of Python with its sort, and how pieces join without needless brackets."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from spvdialect_codegen.language.sorts import BOOL, Class, Sort

_LOOSEST_FIRST = ("if", "or", "and", "not", "==", "|", "^", "&", "<< >>", "+ -", "* / // %", "~")
LEVELS = {word: level for level, words in enumerate(_LOOSEST_FIRST) for word in words.split()}
ATOM = len(_LOOSEST_FIRST)
_UNCLEAR = {
    "or": [LEVELS["and"]],
    "==": range(LEVELS["|"], LEVELS["+"]),
    **dict.fromkeys(("|", "^", "&", "<<", ">>"), range(LEVELS["|"], LEVELS["~"])),
}


Facts: TypeAlias = Mapping[str, Class | None]
"""What an outcome tells of other pieces, by their Python: a class, or just that one is present."""

_NO_FACTS: Facts = MappingProxyType({})


class Code(NamedTuple):
    python: str
    sort: Sort
    level: int = ATOM
    opposite: Code | None = None
    """A plainer way to say `not` this."""
    if_true: Facts = _NO_FACTS
    if_false: Facts = _NO_FACTS

    def within(self, operator: str, *, is_right: bool = False) -> str:
        """As an operand: in brackets where Python needs them, or where a reader would."""
        level = LEVELS[operator]
        is_loose = self.level < level + (is_right or operator == "==")
        is_mixed = self.level != level and self.level in _UNCLEAR.get(operator, ())
        return f"({self.python})" if is_loose or is_mixed else self.python

    @property
    def atom(self) -> str:
        return self.python if self.level == ATOM else f"({self.python})"

    def negated(self) -> Code:
        plain = self.opposite or Code(f"not {self.within('not')}", BOOL, LEVELS["not"])
        return plain._replace(
            opposite=self if self.sort is BOOL else None,
            if_true=self.if_false,
            if_false=self.if_true,
        )


def joined(left: Code, operator: str, right: Code, sort: Sort) -> Code:
    is_associative = operator in ("and", "or")
    second = right.within(operator, is_right=not is_associative)
    return Code(f"{left.within(operator)} {operator} {second}", sort, LEVELS[operator])
