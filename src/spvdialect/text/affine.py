"""Reads affine maps and sets, and reads and writes affine expressions over SSA values."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.affine import AffineMap, IntegerSet
from spvdialect.ir.affine_expressions import (
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    combine,
)
from spvdialect.ir.layouts import StridedLayout
from spvdialect.ir.strings import is_bare
from spvdialect.ir.types import DYNAMIC_STRIDE
from spvdialect.text.cursor import DIGITS, Cursor

if TYPE_CHECKING:
    from spvdialect.ir.core import Value
    from spvdialect.text.printer import Printer
    from spvdialect.text.value_parser import ValueParser

_TIGHT = ("*", "floordiv", "ceildiv", "mod")


class _Expressions:
    """`name` reads a dim or a symbol."""

    def __init__(self, cursor: Cursor, name: Callable[[], AffineExpr]) -> None:
        self._cursor = cursor
        self._name = name

    def expression(self) -> AffineExpr:
        p, total = self._cursor, self._product()
        while (sign := p.peek()) in ("+", "-"):
            p.position += 1
            total = total + self._product() if sign == "+" else total - self._product()
        return total

    def _product(self) -> AffineExpr:
        p, product = self._cursor, self._operand()
        while (kind := p.peek()) in _TIGHT:
            start = p.position
            p.position += 1
            try:
                product = combine(kind, product, self._operand())
            except Mismatch as mismatch:
                raise p.error(str(mismatch), start) from None
        return product

    def _operand(self) -> AffineExpr:
        p = self._cursor
        if p.accept("("):
            inner = p.nested(self.expression)
            p.expect(")")
            return inner
        if p.peek()[:1] in DIGITS or (p.at("-") and p.peek(1) == str(1 << 63)):
            start, value = p.position, p.integer()
            if value >> 63 > 0:
                raise p.error("constant too large for index", start)
            return AffineConstant(value)
        if p.accept("-"):
            return -p.nested(self._operand)
        if p.peek()[:1] != "%" and not is_bare(p.peek()):
            is_operator = p.peek() in ("+", "*")
            raise p.error(
                "missing operand of binary operator"
                if is_operator
                else "expected affine expression"
            )
        return self._name()

    def constraint(self) -> tuple[AffineExpr, bool]:
        p, lhs = self._cursor, self.expression()
        relation = p.peek() + p.peek(1)
        if relation not in (">=", "<=", "=="):
            raise p.error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
            )
        p.position += 2
        rhs = self.expression()
        return rhs - lhs if relation == "<=" else lhs - rhs, relation == "=="


def _inputs(p: Cursor) -> tuple[int, int, _Expressions]:
    """`(i, j)[n]`. Gives the numbers of dims and symbols."""
    names: dict[str, AffineExpr] = {}

    def declare(kind: type[AffineDim | AffineSymbol], first: int) -> None:
        if p.peek() in names:
            raise p.error(f"redefinition of identifier '{p.peek()}'")
        if not is_bare(p.peek()):
            raise p.expected("bare identifier")
        names[p.keyword()] = kind(len(names) - first)

    def use() -> AffineExpr:
        if p.peek() not in names:
            is_value = p.peek()[0] == "%"
            raise p.error(
                "unexpected ssa identifier" if is_value else "use of undeclared identifier"
            )
        return names[p.keyword()]

    dims = len(p.delimited("(", lambda: declare(AffineDim, 0), ")"))
    if p.at("["):
        p.delimited("[", lambda: declare(AffineSymbol, dims), "]")
    return dims, len(names) - dims, _Expressions(p, use)


def parse_map(p: Cursor) -> AffineMap:
    """What follows `affine_map`."""
    p.expect("<")
    found = parse_bare_map(p)
    p.expect(">")
    return found


def parse_bare_map(p: Cursor) -> AffineMap:
    dims, symbols, read = _inputs(p)
    p.expect("->")
    return AffineMap(dims, symbols, p.delimited("(", read.expression, ")"))


def parse_set(p: Cursor) -> IntegerSet:
    """What follows `affine_set`."""
    p.expect("<")
    dims, symbols, read = _inputs(p)
    p.expect(":")
    pairs = p.delimited("(", read.constraint, ")")
    p.expect(">")
    return IntegerSet(dims, symbols, [each for each, _ in pairs], [equal for _, equal in pairs])


def parse_strided(p: Cursor) -> StridedLayout:
    """What follows `strided`."""

    def number() -> int:
        if p.accept("?"):
            return DYNAMIC_STRIDE
        start = p.position
        if p.peek(p.at("-"))[:1] not in DIGITS or abs(value := p.integer()) >> 63:
            raise p.error("expected a 64-bit signed integer or '?'", start)
        return value

    p.expect("<")
    strides, offset = p.delimited("[", number, "]"), 0
    if p.accept(","):
        p.expect("offset")
        p.expect(":")
        offset = number()
    p.expect(">")
    return StridedLayout(strides, offset)


class ValueExpressions:
    """Reads expressions such as `%i + symbol(%n)`, which share their dims and symbols.

    `dims` and `symbols` gather the operands, for `parser.resolve`.
    """

    def __init__(self, parser: ValueParser) -> None:
        self.dims: list[int] = []
        self.symbols: list[int] = []
        self._parser = parser
        self._known: dict[str, AffineExpr] = {}
        self.expression = _Expressions(parser, self._value).expression

    def _value(self) -> AffineExpr:
        p = self._parser
        p.is_repeatable = False  # it matters which names are the same
        if is_symbol := p.accept("symbol"):
            p.expect("(")
        operand = p.operand()
        if is_symbol:
            p.expect(")")
        name = p.tokens[operand]
        if name not in self._known:
            group, kind = (self.symbols, AffineSymbol) if is_symbol else (self.dims, AffineDim)
            self._known[name] = kind(len(group))
            group.append(operand)
        return self._known[name]


def parse_map_of_values(
    parser: ValueParser, opening: str = "[", closing: str = "]"
) -> tuple[AffineMap, list[int]]:
    """`[%i + 1, symbol(%n)]`. Gives the map and its operands: the dims, then the symbols."""
    read = ValueExpressions(parser)
    results = parser.delimited(opening, read.expression, closing)
    return AffineMap(len(read.dims), len(read.symbols), results), read.dims + read.symbols


def print_expression_of_values(
    printer: Printer, expression: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value]
) -> str:
    def name(leaf: AffineExpr) -> str:
        if isinstance(leaf, AffineDim):
            return printer.names[dims[leaf.position]]
        assert isinstance(leaf, AffineSymbol)
        return f"symbol({printer.names[symbols[leaf.position]]})"

    return expression.spell_with(name)


def check_spellable(map: AffineMap, operands: Sequence[Value]) -> None:
    """A reader numbers the dims and the symbols as it meets them, and takes each value once."""
    if len(operands) != map.inputs:
        raise Mismatch(f"has {len(operands)} operands for the {map.inputs} inputs of {map}")
    met = dict.fromkeys(part for result in map.results for part in result.walk())
    order = [part.position for part in met if isinstance(part, AffineDim)]
    order += [map.dims + part.position for part in met if isinstance(part, AffineSymbol)]
    if order != list(range(map.inputs)) or len(set(operands)) != len(operands):
        raise Mismatch(f"cannot write {map} over these values without changing it")


def joined(expressions: Sequence[str]) -> str:
    """MLIR takes `%0#1` for a second `%0#0`, so cannot read two names with one stem in a list."""
    text = ", ".join(expressions)
    stems = re.findall(r"%[^ #]+#", text) if "#" in text else ()
    if len(set(stems)) < len(stems):
        raise Mismatch("names an op with several results twice in one map")
    return text


def print_map_of_values(printer: Printer, map: AffineMap, operands: Sequence[Value]) -> str:
    """The results, with commas and without brackets."""
    check_spellable(map, operands)
    dims, symbols = operands[: map.dims], operands[map.dims :]
    return joined([print_expression_of_values(printer, e, dims, symbols) for e in map.results])
