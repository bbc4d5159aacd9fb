"""The syntax and checks of `affine.parallel`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.properties import fitting, i64_array, integers
from spvdialect.ir.affine import AffineMap
from spvdialect.ir.affine_expressions import AffineDim, AffineExpr, AffineSymbol
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr
from spvdialect.ir.checks import as_a, cut
from spvdialect.ir.core import Value
from spvdialect.ir.fields import to_tuple
from spvdialect.ir.types import FloatType, IntegerType, TensorType, Type, i32
from spvdialect.text.affine import (
    ValueExpressions,
    check_spellable,
    joined,
    parse_map_of_values,
    print_expression_of_values,
)
from spvdialect_generated.arith.enums import AtomicRMWKind

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_SIGNS = {"maxs": True, "mins": True, "maxu": False, "minu": False}


def groups_attr(sizes: Sequence[int]) -> DenseAttr:
    values = tuple([fitting(size, i32) for size in to_tuple(sizes)])
    return DenseAttr(values, TensorType((len(values),), i32))


def group_sizes(groups: DenseAttr) -> tuple[int, ...]:
    return tuple([int(each.value) for each in groups.elements])


def reduces(kind: int, type: Type) -> bool:
    name = AtomicRMWKind(kind).name
    if name in ("addf", "mulf", "maximumf", "minimumf"):
        return isinstance(type, FloatType)
    if name in ("addi", "muli", "andi", "ori", *_SIGNS):
        return isinstance(type, IntegerType) and type.signed is _SIGNS.get(name, type.signed)
    return name == "assign"


def _parse_bounds(parser: Parser, extreme: str) -> tuple[AffineMap, DenseAttr, list[int]]:
    """`(0, max(%i, %j))`. A value may be a dim in one group and a symbol in another."""
    dims: dict[str, tuple[int, int]] = {}
    symbols: dict[str, tuple[int, int]] = {}

    def position(known: dict[str, tuple[int, int]], operand: int) -> int:
        return known.setdefault(parser.tokens[operand], (len(known), operand))[0]

    def group() -> list[AffineExpr]:
        read, is_list = ValueExpressions(parser), parser.accept(extreme)
        found = parser.delimited("(", read.expression, ")") if is_list else [read.expression()]
        own_dims = [AffineDim(position(dims, each)) for each in read.dims]
        own_symbols = [AffineSymbol(position(symbols, each)) for each in read.symbols]
        return [each.substitute(own_dims, own_symbols) for each in found]

    groups = parser.delimited("(", group, ")")
    map = AffineMap(len(dims), len(symbols), [each for found in groups for each in found])
    operands = [operand for _, operand in (*dims.values(), *symbols.values())]
    return map, groups_attr([len(found) for found in groups]), operands


def _print_bounds(
    printer: Printer, extreme: str, bounds: Attribute, groups: Attribute, inputs: Sequence[Value]
) -> str:
    map, sizes = as_a(bounds, AffineMap), group_sizes(as_a(groups, DenseAttr))
    check_spellable(map, inputs)
    is_cut = sum(sizes) == len(map.results) and min(sizes, default=0) >= 0
    if not is_cut or groups is not groups_attr(sizes):
        raise Mismatch("has groups that its syntax cannot hold")
    dims, symbols = inputs[: map.dims], inputs[map.dims :]
    results = [print_expression_of_values(printer, each, dims, symbols) for each in map.results]
    return ", ".join(
        [joined(g) if len(g) == 1 else f"{extreme}({joined(g)})" for g in cut(results, sizes)]
    )


def parse_ranges(parser: Parser) -> tuple[AffineMap, DenseAttr, AffineMap, DenseAttr, list[int]]:
    lower, lower_groups, lower_inputs = _parse_bounds(parser, "max")
    parser.expect("to")
    upper, upper_groups, upper_inputs = _parse_bounds(parser, "min")
    return lower, lower_groups, upper, upper_groups, lower_inputs + upper_inputs


def print_ranges(
    printer: Printer,
    lower: Attribute,
    lower_groups: Attribute,
    upper: Attribute,
    upper_groups: Attribute,
    inputs: Sequence[Value],
) -> str:
    count = as_a(lower, AffineMap).inputs
    starts = _print_bounds(printer, "max", lower, lower_groups, inputs[:count])
    return f"({starts}) to ({_print_bounds(printer, 'min', upper, upper_groups, inputs[count:])})"


def parse_steps(parser: Parser, counts: Sequence[int]) -> Attribute:
    if not parser.accept("step"):
        return i64_array([1] * len(counts))
    steps, _ = parse_map_of_values(parser, "(", ")")
    if len(steps.constants) != len(steps.results):
        raise Mismatch("needs constant steps")
    return i64_array(steps.constants)


def print_steps(printer: Printer, steps: Attribute, counts: Sequence[Value]) -> str:
    numbers = integers(as_a(steps, ArrayAttr))
    return "" if numbers == (1,) * len(counts) else f" step ({', '.join(map(str, numbers))})"


def parse_reductions(parser: Parser) -> Attribute:
    if not parser.accept("reduce"):
        return i64_array([])
    return i64_array(parser.delimited("(", lambda: parser.quoted_enum(AtomicRMWKind).value, ")"))


def print_reductions(printer: Printer, reductions: Attribute) -> str:
    kinds = [f'"{AtomicRMWKind(each).name}"' for each in integers(as_a(reductions, ArrayAttr))]
    return f" reduce ({', '.join(kinds)})" if kinds else ""
