"""Which sorts each operator takes."""

from __future__ import annotations

import ast
import re

from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import LEVELS, Code
from spvdialect_codegen.language.sorts import BITS, BOOL, FLOAT, INT, REAL, Sort, fits

_OPPOSITES = {"==": "!=", "is": "is not", "in": "not in", "<": ">=", ">": "<="}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def as_type(code: Code) -> Code:
    """A value stands for its type."""
    if code.sort.name != "value":
        return code
    sort = sorts.TYPE._replace(of_class=code.sort.of_class, is_checked=not code.sort.of_class)
    return Code(f"{code.atom}.type", sort)


def as_types(code: Code) -> Code:
    if not (code.sort.item and code.sort.item.name == "value"):
        return code
    return Code(f"types_of({code.python})", sorts.list_of(sorts.TYPE))


def _among(left: Sort, right: Sort, lane: Sort, plain: Sort) -> bool:
    """Whether one is such a lane, and the other is too or is a plain number."""
    both = (left, right)
    return any(fits(s, lane) for s in both) and all(fits(s, lane) or fits(s, plain) for s in both)


def arithmetic_sort(left: Sort, operator: str, right: Sort) -> Sort | None:
    """Bits take only what is the same for either sign."""
    if sorts.ANY in (left, right):
        return sorts.ANY
    if fits(left, INT) and fits(right, INT):
        return None if operator == "/" else INT
    if left.enum and left.enum.is_flags and operator in "|&":
        return left if fits(right, left) else None
    if operator == "<<":
        return left if fits(left, BITS) and right is INT else None
    if operator in "+-*&|^" and _among(left, right, BITS, INT):
        return left if fits(left, BITS) else right
    if operator in ("+", "-", "*", "/") and _among(left, right, FLOAT, REAL):
        return FLOAT
    is_real = operator in ("+", "-", "*", "/") and fits(left, REAL) and fits(right, REAL)
    return REAL if is_real else None


def compared(left: Code, operator: str, right: Code) -> Code | None:
    left, right = as_types(as_type(left)), as_types(as_type(right))
    first, second = left.sort, right.sort
    has_floats = _among(first, second, FLOAT, REAL)
    if "in" in operator:
        is_flag = first.enum is not None and first.enum.is_flags and fits(second, first)
        if not (is_flag or (second.item and _are_alike(first, second.item))):
            return None
        if re.fullmatch(r"\[[^][]*,[^][]*\]", right.python):
            right = right._replace(python=f"({right.python[1:-1]})")
    elif operator in ("==", "!="):
        if not _are_alike(first, second):
            return None
        if first.item and first.item.item:
            left, right = (Code(f"checks.as_lists({c.python})", c.sort) for c in (left, right))
        elif first.item:
            left, right = (
                Code(f"list({c.python})", c.sort) if not _is_display(c) else c
                for c in (left, right)
            )
        elif first.name in ("type", "attribute", "enum"):
            operator = "is" if operator == "==" else "is not"
    elif not (has_floats or (fits(first, REAL) and fits(second, REAL))):
        return None

    def spelled(word: str) -> Code:
        return Code(f"{left.within('==')} {word} {right.within('==')}", BOOL, LEVELS["=="])

    # With a NaN, `<` and `>=` are both false.
    is_total = operator[0] not in "<>" or (first is INT and second is INT)
    return spelled(operator)._replace(opposite=spelled(_OPPOSITES[operator]) if is_total else None)


def _is_display(code: Code) -> bool:
    """Whether it is one pair of square brackets."""
    return isinstance(ast.parse(code.python, mode="eval").body, ast.List | ast.ListComp)


def _are_alike(first: Sort, second: Sort) -> bool:
    if _among(first, second, BITS, INT) or _among(first, second, FLOAT, REAL):
        return True
    if {first, second} == {sorts.BIT, BOOL}:
        return True
    both = sorts.common(first, second)
    return both is not None and both.name not in ("lane", "number")
