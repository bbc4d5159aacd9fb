"""Linalg programs, which mlir-opt tiles, vectorizes and maps to blocks."""

import re
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from . import oracles

ELEMENTS = {"f32": "f4", "i32": "i4", "i8": "i1"}


class Program(NamedTuple):
    """The arguments are `%a`, `%b` and so on, and `$a` is the type of `%a`; `@a` is its tensor.

    `tile` has a size for each loop. `expected` gives the last argument afterwards.
    """

    types: str
    body: str
    tile: list
    expected: object

    def arrays(self):
        random = np.random.default_rng(0)
        parts = (each.split("x") for each in self.types.split())
        return [
            random.integers(-9, 10, [*map(int, shape)]).astype(ELEMENTS[element])
            for *shape, element in parts
        ]


def generic(maps, iterators, inputs, outputs, block):
    dims = ", ".join("ijk"[: len(iterators)])
    listed = ", ".join(f"affine_map<({dims}) -> ({', '.join(each)})>" for each in maps.split(","))
    kinds = ", ".join('"parallel"' if each == "p" else '"reduction"' for each in iterators)
    return (
        f"linalg.generic {{indexing_maps = [{listed}], iterator_types = [{kinds}]}} "
        f"{_operands(inputs, outputs)} {{\n^bb0{block}\n}}"
    )


def _operands(inputs, outputs):
    return " ".join(
        f"{word}({', '.join('%' + n for n in names)} : {', '.join('$' + n for n in names)})"
        for word, names in (("ins", inputs), ("outs", outputs))
    )


def _windows(image, size):
    return sliding_window_view(image, size, 1)


_UNIT = "{dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}"
_ARGMAX = """(%x: f32, %best: f32, %where: i32):
  %j = linalg.index 1 : index
  %n = arith.index_cast %j : index to i32
  %hit = arith.cmpf oeq, %x, %best : f32
  %none = arith.constant -1 : i32
  %found = arith.select %hit, %n, %none : i32
  %last = arith.maxsi %found, %where : i32
  linalg.yield %last : i32"""
_BIAS = """(%x: f32, %y: f32, %old: f32):
  %sum = arith.addf %x, %y : f32
  %zero = arith.constant 0.0 : f32
  %r = arith.maximumf %sum, %zero : f32
  linalg.yield %r : f32"""
_DIVIDE = """(%x: i32, %y: i32, %old: i32):
  %one = arith.constant 1 : i32
  %odd = arith.ori %y, %one : i32
  %r = arith.floordivsi %x, %odd : i32
  linalg.yield %r : i32"""
_ROW_MAX = """(%x: f32, %old: f32):
  %r = arith.maximumf %x, %old : f32
  linalg.yield %r : f32"""
_GATHER = """(%n: i32, %old: f32):
  %seven = arith.constant 7 : i32
  %low = arith.andi %n, %seven : i32
  %row = arith.index_cast %low : i32 to index
  %column = linalg.index 1 : index
  %r = tensor.extract %table[%row, %column] : @a
  linalg.yield %r : f32"""

PROGRAMS = {
    "gather": Program(
        "8x12xf32 6x12xi32 6x12xf32",
        "%table = bufferization.to_tensor %a restrict : $a to @a\n"
        + generic("ij,ij", "pp", "b", "c", _GATHER),
        [2, 4],
        lambda a, b, c: np.take_along_axis(a, b & 7, 0),
    ),
    "bias": Program(
        "6x12xf32 12xf32 6x12xf32",
        generic("ij,j,ij", "pp", "ab", "c", _BIAS),
        [2, 4],
        lambda a, b, c: np.maximum(a + b, 0),
    ),
    "divide": Program(
        "6x12xi32 12x6xi32 6x12xi32",
        generic("ij,ji,ij", "pp", "ab", "c", _DIVIDE),
        [2, 4],
        lambda a, b, c: a // (b.T | 1),
    ),
    "row maximum": Program(
        "6x12xf32 6xf32",
        generic("ij,i", "pr", "a", "b", _ROW_MAX),
        [2, 4],
        lambda a, b: np.maximum(a.max(1), b),
    ),
    "argmax": Program(
        "6x12xf32 6xf32 6xi32",
        generic("ij,i,i", "pr", "ab", "c", _ARGMAX),
        [2, 4],
        lambda a, b, c: np.maximum(np.where(a == b[:, None], np.arange(12), -1).max(1), c),
    ),
    "matmul": Program(
        "6x8xf32 8x12xf32 6x12xf32",
        f"linalg.matmul {_operands('ab', 'c')}",
        [2, 4, 4],
        lambda a, b, c: c + a @ b,
    ),
    "matmul of bytes": Program(
        "6x8xi8 8x12xi8 6x12xi32",
        f"linalg.matmul {_operands('ab', 'c')}",
        [2, 4, 4],
        lambda a, b, c: c + a.astype("i4") @ b.astype("i4"),
    ),
    "convolution": Program(
        "2x10x2xf32 3x2x4xf32 2x8x4xf32",
        f"linalg.conv_1d_nwc_wcf {_UNIT} {_operands('ab', 'c')}",
        [1, 4, 4, 3, 2],
        lambda a, b, c: c + np.einsum("nwck,kcf->nwf", _windows(a, 3), b),
    ),
    "pooling": Program(
        "2x10x4xf32 3xf32 2x8x4xf32",
        f"linalg.pooling_nwc_max {_UNIT} {_operands('ab', 'c')}",
        [1, 4, 4, 3],
        lambda a, b, c: np.maximum(c, _windows(a, 3).max(-1)),
    ),
}

_PATTERNS = "transform.apply_patterns to %f {{ {} }} : !op"
AFTERWARDS = {
    "as it is": "",
    "contracted": "reduction_to_contract transfer_permutation_patterns fold_arith_extension",
    "unrolled": "reduction_to_contract; lower_contraction lower_multi_reduction lower_masks "
    "lower_masked_transfers transfer_permutation_patterns; lower_outerproduct lower_transpose "
    "lower_broadcast lower_shape_cast; transfer_to_scf full_unroll=true; lower_transfer",
    "in loops": "lower_masked_transfers transfer_permutation_patterns; transfer_to_scf",
}
"""Rounds of MLIR's own patterns, each of which leaves other ops."""


def lowered(program, sizes, afterwards):
    """The sizes are "even", "uneven" or "dynamic". Tiles divide only even ones."""
    uneven, dynamic = sizes != "even", sizes == "dynamic"
    types = {
        name: f"memref<{re.sub('[0-9]+x', '?x', type) if dynamic else type}>"
        for name, type in zip("abc", program.types.split())
    }
    first, *rest = tile = [size + 1 + (size == 2) * 2 if uneven else size for size in program.tile]
    rounds = (
        " ".join(f"transform.apply_patterns.vector.{word}" for word in each.split())
        for each in AFTERWARDS[afterwards].split(";")
    )
    patterns = "\n".join(_PATTERNS.format(each) for each in rounds)
    patterns = re.sub(r"\S+\.(\w+=\w+)", r"\1", patterns)
    body = re.sub(r"[$](.)", lambda found: types[found[1]], program.body)
    body = body.replace("@a", types["a"].replace("memref", "tensor"))
    text = f"""
!op = !transform.any_op
module attributes {{transform.with_named_sequence}} {{
func.func @main({", ".join(f"%{name}: {type}" for name, type in types.items())}) {{
  {body}
  return
}}
transform.named_sequence @__transform_main(%root: !op) {{
  %f = transform.structured.match ops{{["func.func"]}} in %root : (!op) -> !op
  %op = transform.structured.match interface{{LinalgOp}} in %f : (!op) -> !op
  %part, %all = transform.structured.tile_using_forall %op tile_sizes [{first}]
      : (!op) -> (!op, !op)
  %tile, %loops:{len(rest)} = transform.structured.tile_using_for %part tile_sizes {[0, *rest]}
      : (!op) -> (!op{", !op" * len(rest)})
  transform.structured.vectorize %tile {f"vector_sizes {tile}" * uneven}
      {{vectorize_nd_extract}} : !op
  {patterns}
  transform.yield
}}
}}"""
    passes = (
        "transform-interpreter,test-transform-dialect-erase-schedule,one-shot-bufferize,"
        "func.func(scf-forall-to-parallel,gpu-map-parallel-loops,convert-parallel-loops-to-gpu),"
        "gpu-launch-sink-index-computations,gpu-kernel-outlining,canonicalize,cse"
    )
    return oracles.tool("mlir-opt", f"--pass-pipeline=builtin.module({passes})", data=text.encode())
