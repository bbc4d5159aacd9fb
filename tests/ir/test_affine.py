"""Affine maps, integer sets and the strides of memrefs."""

import itertools
import random
import re

import numpy as np
import pytest

import spvdialect
from spvdialect.errors import Mismatch
from spvdialect.ir import (
    DYNAMIC_STRIDE,
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineMap,
    AffineSymbol,
    IntegerSet,
    index,
)
from spvdialect.text.affine import parse_map_of_values, print_map_of_values
from spvdialect.text.lexer import Source
from spvdialect.text.parser import Parser
from spvdialect.text.printer import Printer
from support import oracles

d0, d1, s0 = AffineDim(0), AffineDim(1), AffineSymbol(0)


def unsimplified(rng, depth):
    if not depth:
        return rng.choice([d0, d1, s0, AffineConstant(rng.randint(-8, 8))])
    kind, lhs = (
        rng.choice(["+", "+", "*", "mod", "floordiv", "ceildiv"]),
        unsimplified(rng, depth - 1),
    )
    number = AffineConstant(rng.choice([1, 2, 4, 6] + [-1, -2] * (kind != "mod")))
    return AffineBinary(kind, lhs, unsimplified(rng, depth - 1) if kind == "+" else number)


def random_map(rng):
    return AffineMap(2, 1, [unsimplified(rng, 3), unsimplified(rng, 2)])


def test_simplifying_and_composing_keep_the_values():
    rng = random.Random(1)
    for _ in range(200):
        outer, inner = random_map(rng), random_map(rng)
        *point, m, n = (rng.randint(-20, 20) for _ in range(4))
        wanted = outer.evaluate(inner.evaluate(point, [n]), [m])
        assert outer.compose(inner).evaluate(point, [m, n]) == wanted


def test_maps_are_built_with_operators():
    tiled = AffineMap.of(2, 1, lambda i, j, n: [i // 4, 2 * j + n - 1, 3, (8 * i).ceildiv(4)])
    assert str(tiled) == "affine_map<(d0, d1)[s0] -> (d0 floordiv 4, d1 * 2 + s0 - 1, 3, d0 * 2)>"
    assert tiled.evaluate(np.array([-5, 1]), [10]) == (-2, 11, 3, -10)
    swap = AffineMap(2, 0, [d1, d0])
    assert swap.is_permutation and not swap.is_identity
    assert swap.compose(swap) is AffineMap.identity(2)
    assert AffineMap.minor_identity(3, 2).positions == (1, 2)


def test_sets():
    band = IntegerSet(2, 1, [d0 - d1, (d0 + s0) % 2], [False, True])
    shifted = band.compose(AffineMap(1, 0, [d0, AffineConstant(2)]))
    for i, j in itertools.product(range(5), repeat=2):
        assert band.contains([i, j], [1]) == (i >= j and i % 2 == 1)
        assert shifted.contains([i], [j]) == band.contains([i, 2], [j])


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: d0 * d1, "non-affine"),
        (lambda: AffineMap(1, 0, [d1]), "d1 is not among the inputs"),
        (lambda: AffineMap.identity(2).evaluate([1]), "takes 2 dims"),
        (lambda: AffineMap.identity(2).compose(AffineMap.identity(3)), "takes 2 dims"),
        (lambda: (d0 // s0).evaluate([1], [0]), "undefined"),
    ],
)
def test_misuse(misuse, cause):
    with pytest.raises(Mismatch, match=cause):
        misuse()


def test_a_long_sum_needs_no_deep_stack():
    terms = " + ".join(f"d{n % 2} floordiv {n + 2}" for n in range(2000))
    map = Parser(Source(f"affine_map<(d0, d1) -> ({terms})>", "")).attribute()
    assert terms in str(map)
    assert map.evaluate([2, 3]) == (2,)


@pytest.mark.parametrize(
    "type",
    [
        "memref<2x3x4xf32>",
        "memref<2x?x4xf32>",
        "memref<?x4xf32, strided<[?, -1], offset: 7>>",
        "memref<3x4xf32, affine_map<(i, j)[n] -> ((i * 2 + 1) * 8 + j * n)>>",
        "memref<3x4xf32, affine_map<(i, j)[n] -> (j + n + i * 4)>>",
    ],
)
def test_strides_are_mlirs(type):
    memref = Parser(Source(type, "")).type()
    results = ", ".join(["index"] * (1 + memref.rank))
    text = f"""func.func @f(%m: {type}) -> ({results}) {{
      %b, %o, %n:{memref.rank}, %s:{memref.rank} = memref.extract_strided_metadata %m
        : {type} -> memref<f32>, {results}, {", ".join(["index"] * memref.rank)}
      return %o, {", ".join(f"%s#{n}" for n in range(memref.rank))} : {results}
    }}"""
    folded = oracles.tool("mlir-opt", "--canonicalize", data=text.encode()).decode()
    names = re.search(r"return (.*) :", folded)[1].split(", ")
    wanted = [int(name[2:]) if name.startswith("%c") else DYNAMIC_STRIDE for name in names]
    assert [memref.offset, *memref.strides] == wanted


def test_a_tiled_layout_has_no_strides():
    assert not Parser(Source("memref<8xf32, affine_map<(i) -> (i mod 4)>>", "")).type().is_strided


def test_expressions_over_values():
    function = spvdialect.parse("func.func @f(%i: index, %j: index, %n: index) { return }")
    function = function.regions[0].entry.first
    values = dict(zip(["%i", "%j", "%n"], function.regions[0].entry.arguments, strict=True))
    parser = Parser(Source("[symbol(%n) * 2 + %j, %i floordiv 4 - %j, 0]", ""))
    map, operands = parse_map_of_values(parser)
    assert str(map) == "affine_map<(d0, d1)[s0] -> (d0 + s0 * 2, d1 floordiv 4 - d0, 0)>"
    used = [values[parser.tokens[operand]] for operand in operands]
    assert {value.type for value in used} == {index}
    printed = print_map_of_values(Printer(function, False, False), map, used)
    assert printed == "%arg1 + symbol(%arg2) * 2, %arg0 floordiv 4 - %arg1, 0"
