"""Affine expressions. Their operators simplify exactly as far as MLIR's do."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from math import gcd
from typing import TypeVar

from spvdialect.errors import Mismatch
from spvdialect.ir.interned import Interned
from spvdialect.recursion import recursive

T = TypeVar("T")

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "mod": operator.mod,
    "floordiv": operator.floordiv,
    "ceildiv": lambda a, b: -(-a // b),
}
_LIMIT = 1 << 63


class AffineExpr(Interned):
    """Build them from dims, symbols and integers with `+`, `-`, `*`, `//`, `%` and `ceildiv`."""

    is_symbolic = True  # it has no dim
    is_pure = True  # it multiplies and divides by constants only
    divisor = 1  # the largest that is known

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("+", self, other)

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("*", self, other)

    def __radd__(self, other: int) -> AffineExpr:
        return self + other

    def __rmul__(self, other: int) -> AffineExpr:
        return self * other

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -as_expression(other)

    def __rsub__(self, other: int) -> AffineExpr:
        return -self + other

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("floordiv", self, other)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return combine("mod", self, other)

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine("ceildiv", self, other)

    def walk(self) -> Iterator[AffineExpr]:
        """Each part once, operands first."""
        seen: set[AffineExpr] = set()
        pending: list[AffineExpr] = [self]
        while pending:
            top = pending[-1]
            if isinstance(top, AffineBinary) and not (top.lhs in seen and top.rhs in seen):
                pending.append(top.rhs if top.lhs in seen else top.lhs)
            else:
                seen.add(pending.pop())
                yield top

    def reduce(self, leaf: Callable[[AffineExpr], T], join: Callable[[str, T, T], T]) -> T:
        """Works upwards: `join` gets an operator's name and what its operands gave."""
        done: dict[AffineExpr, T] = {}
        for part in self.walk():
            if isinstance(part, AffineBinary):
                done[part] = join(part.kind, done[part.lhs], done[part.rhs])
            else:
                done[part] = leaf(part)
        return done[self]

    def substitute(
        self, dims: Sequence[AffineExpr | int], symbols: Sequence[AffineExpr | int] = ()
    ) -> AffineExpr:
        """Dims and symbols beyond those given stay."""

        def leaf(part: AffineExpr) -> AffineExpr:
            given = dims if isinstance(part, AffineDim) else symbols
            if isinstance(part, AffineDim | AffineSymbol) and part.position < len(given):
                return as_expression(given[part.position])
            return part

        return self.reduce(leaf, combine)

    def evaluate(self, dims: Sequence[int], symbols: Sequence[int] = ()) -> int:
        def leaf(part: AffineExpr) -> int:
            if isinstance(part, AffineConstant):
                return part.value
            assert isinstance(part, AffineDim | AffineSymbol)
            given = dims if isinstance(part, AffineDim) else symbols
            if part.position >= len(given):
                raise Mismatch(f"'{self}' needs a value for {part}")
            return operator.index(given[part.position])

        def join(kind: str, lhs: int, rhs: int) -> int:
            if not _is_defined(kind, rhs):
                raise Mismatch(f"'{self}' is undefined: {lhs} {kind} {rhs}")
            return _OPERATORS[kind](lhs, rhs)

        return self.reduce(leaf, join)

    def spell(self) -> str:
        return self.spell_with(lambda leaf: leaf.text)

    def spell_with(self, name: Callable[[AffineExpr], str]) -> str:
        """`name` spells each dim and symbol."""
        return _spell(self, name)


class _Numbered(AffineExpr):
    position: int

    def _settle(self) -> None:
        if self.position < 0:
            raise Mismatch(f"a dim or symbol cannot have the position {self.position}")


class AffineDim(_Numbered):
    is_symbolic = False

    def spell(self) -> str:
        return f"d{self.position}"


class AffineSymbol(_Numbered):
    def spell(self) -> str:
        return f"s{self.position}"


class AffineConstant(AffineExpr):
    value: int

    def _settle(self) -> None:
        if not -_LIMIT <= self.value < _LIMIT:
            raise Mismatch("constant too large for index")
        self.__dict__["divisor"] = abs(self.value)

    def spell(self) -> str:
        return str(self.value)


class AffineBinary(AffineExpr):
    """`kind` is `+`, `*`, `mod`, `floordiv` or `ceildiv`. Made directly, it is not simplified."""

    kind: str
    lhs: AffineExpr
    rhs: AffineExpr

    def _settle(self) -> None:
        kind, lhs, rhs = self.kind, self.lhs, self.rhs
        if kind not in _OPERATORS:
            raise Mismatch(f"unknown affine operator '{kind}'")
        is_pure = lhs.is_pure and rhs.is_pure and (kind == "+" or isinstance(rhs, AffineConstant))
        self.__dict__.update(
            is_symbolic=lhs.is_symbolic and rhs.is_symbolic,
            is_pure=is_pure,
            divisor=_divisor(kind, lhs, rhs),
        )


def as_expression(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else AffineConstant(value)


def _number(expression: AffineExpr | None) -> int | None:
    return expression.value if isinstance(expression, AffineConstant) else None


def _split(expression: AffineExpr | None, kind: str) -> tuple[AffineExpr, AffineExpr] | None:
    if isinstance(expression, AffineBinary) and expression.kind == kind:
        return expression.lhs, expression.rhs
    return None


def _with_number(expression: AffineExpr, kind: str) -> tuple[AffineExpr, int] | None:
    """`x` and `c` of `x kind c`."""
    match _split(expression, kind):
        case (inner, AffineConstant(value)):
            return inner, value
    return None


def _is_defined(kind: str, rhs: int) -> bool:
    return rhs > 0 if kind == "mod" else rhs != 0 or kind in "+*"


def _wrapped(value: int) -> int:
    return (value + _LIMIT) % (2 * _LIMIT) - _LIMIT


def _divisor(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> int:
    if kind == "*":
        product = lhs.divisor * rhs.divisor
        return product if product < _LIMIT else 1
    if kind in ("+", "mod"):
        return gcd(lhs.divisor, rhs.divisor)
    by = _number(rhs)
    return abs(lhs.divisor // by) if by and lhs.divisor % by == 0 else 1


def combine(kind: str, lhs: AffineExpr, right: AffineExpr | int) -> AffineExpr:
    """`lhs kind right`, simplified."""
    rhs = as_expression(right)
    if kind == "*" and not (lhs.is_symbolic or rhs.is_symbolic):
        raise Mismatch(
            "non-affine expression: at least one of the multiply operands has to be either "
            "a constant or symbolic"
        )
    if kind not in "+*" and not rhs.is_symbolic:
        raise Mismatch(
            f"non-affine expression: right operand of {kind} has to be either "
            "a constant or symbolic"
        )
    if simple := _simplified(kind, lhs, rhs):
        return simple
    if kind in "+*" and isinstance(lhs, _Numbered) and isinstance(rhs, _Numbered):
        lhs, rhs = sorted((lhs, rhs), key=lambda each: (each.is_symbolic, each.position))
    return AffineBinary(kind, lhs, rhs)


@recursive
def _simplified(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    a, b = _number(lhs), _number(rhs)
    if b is not None and not _is_defined(kind, b):
        return None
    if a is not None and b is not None:
        value = _OPERATORS[kind](a, b)
        return AffineConstant(value) if -_LIMIT <= value < _LIMIT else None
    if kind in "+*":
        if a is not None or (lhs.is_symbolic and not rhs.is_symbolic):
            return combine(kind, rhs, lhs)
        return _sum(lhs, rhs) if kind == "+" else _product(lhs, rhs)
    if b is None:
        return None
    return _remainder(lhs, b) if kind == "mod" else _quotient(kind, lhs, b)


def _sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    b, shifted = _number(rhs), _with_number(lhs, "+")
    if b == 0:
        return lhs
    if shifted and b is not None:
        return shifted[0] + _wrapped(shifted[1] + b)
    (x, m), (y, n) = (_with_number(side, "*") or (side, 1) for side in (lhs, rhs))
    if x is y:
        return x * _wrapped(m + n)
    if shifted:
        return shifted[0] + rhs + shifted[1]
    # x - x floordiv q * q is x mod q. A constant q has taken in the sign.
    if n == -1 and (product := _split(y, "*")):
        quotient = _split(product[0], "floordiv")
        if quotient is None:
            return None
        if quotient == (lhs, product[1]):
            return lhs % product[1]
    product = _split(rhs, "*")
    if not (product and (quotient := _split(product[0], "floordiv"))):
        return None
    if quotient[0] is lhs and n < 0 and _number(quotient[1]) == -n:
        return lhs % -n
    if (terms := _split(lhs, "+")) and (last := _simplified("+", terms[1], rhs)):
        return terms[0] + last
    return None


def _product(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    b, scaled = _number(rhs), _with_number(lhs, "*")
    if b in (0, 1):
        return lhs if b else rhs
    if scaled is None:
        return None
    return scaled[0] * rhs * scaled[1] if b is None else scaled[0] * _wrapped(scaled[1] * b)


def _quotient(kind: str, lhs: AffineExpr, by: int) -> AffineExpr | None:
    if by == 1:
        return lhs
    if (scaled := _with_number(lhs, "*")) and scaled[1] % by == 0:
        return scaled[0] * _wrapped(scaled[1] // by)
    terms = _split(lhs, "+") if kind == "floordiv" else None
    if terms and any(term.divisor % by == 0 for term in terms):
        return terms[0] // by + terms[1] // by
    return None


def _remainder(lhs: AffineExpr, by: int) -> AffineExpr | None:
    if lhs.divisor % by == 0:
        return AffineConstant(0)
    if terms := _split(lhs, "+"):
        for term, other in (terms, terms[::-1]):
            if term.divisor % by == 0:
                return other % by
    inner = _with_number(lhs, "mod")
    return inner[0] % by if inner and inner[1] > 0 and inner[1] % by == 0 else None


@recursive
def _spell(expression: AffineExpr, name: Callable[[AffineExpr], str]) -> str:
    def tight(part: AffineExpr) -> str:
        return f"({_spell(part, name)})" if isinstance(part, AffineBinary) else _spell(part, name)

    if not isinstance(expression, AffineBinary):
        return expression.text if isinstance(expression, AffineConstant) else name(expression)
    kind, lhs, rhs = expression.kind, expression.lhs, expression.rhs
    b = _number(rhs)
    if kind != "+":
        return f"-{tight(lhs)}" if (kind, b) == ("*", -1) else f"{tight(lhs)} {kind} {tight(rhs)}"
    first, (term, factor) = _spell(lhs, name), _with_number(rhs, "*") or (rhs, 1)
    if factor == -1:
        return f"{first} - {tight(term) if _split(term, '+') else _spell(term, name)}"
    if factor < -1:
        return f"{first} - {tight(term)} * {-factor}"
    return f"{first} - {-b}" if b is not None and b < 0 else f"{first} + {_spell(rhs, name)}"
