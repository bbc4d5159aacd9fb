import numpy as np
import pytest

import spvdialect
from support import oracles
from support.each_way import after, names_in, outcomes
from support.kernels import kernel

NUMBERS = np.array([*range(-20, 21), 2**31 - 1, -(2**31) + 1], np.int32)


def check_each(device, body, expected):
    """`body` makes the indices `%r0`, `%r1` and so on of `%x`."""
    stores = "".join(
        f"affine.store %r{n}, %out[{n}, symbol(%i)] : memref<{len(expected)}x43xindex>\n"
        for n in range(len(expected))
    )
    text = kernel(
        f"%in: memref<43xindex>, %out: memref<{len(expected)}x43xindex>",
        f"""%i = gpu.global_id x
        %x = affine.load %in[symbol(%i)] : memref<43xindex>
        {body}\n{stores}""",
    )
    out = np.zeros((len(expected), 43), np.int32)
    for _, got in outcomes(text, device, NUMBERS, out, groups=43):
        assert got.tolist() == np.array(expected).astype(np.int32).tolist()


def test_division_rounds_as_it_says_for_negative_numbers(device):
    x = NUMBERS.astype(np.int64)
    cases = {}
    for spelled, d in (("3", 3), ("4", 4), ("s0", 3)):
        cases |= {
            f"d0 floordiv {spelled}": x // d,
            f"d0 ceildiv {spelled}": -(-x // d),
            f"d0 mod {spelled}": x % d,
        }
    cases["7 - d0 * 5 + s0"] = 10 - x * 5
    body = "\n".join(
        f"%r{n} = affine.apply affine_map<(d0)[s0] -> ({case})>(%x)[%c3]"
        for n, case in enumerate(cases)
    )
    check_each(device, body, list(cases.values()))


def test_extremes_digits_and_sets(device):
    x = NUMBERS.astype(np.int64)
    body = """
    %r0 = affine.min affine_map<(d0) -> (d0, 4, -d0)>(%x)
    %r1 = affine.max affine_map<(d0)[s0] -> (d0, s0)>(%x)[%c2]
    %r2, %r3, %r4 = affine.delinearize_index %x into (%c3, 4) : index, index, index
    %r5, %r6 = affine.delinearize_index %x into (100, 5) : index, index
    %r7 = affine.linearize_index [%r2, %r3, %r4] by (9, %c3, 4) : index
    %r8 = affine.linearize_index [%r6, %r4] by (7) : index
    %r9 = affine.if affine_set<(d0) : (d0 mod 3 == 0, d0 >= 0)>(%x) -> index {
      affine.yield %c1 : index
    } else {
      affine.yield %c2 : index
    }"""
    digits = [x // 12, x // 4 % 3, x % 4, x // 5, x % 5, x, x % 5 * 7 + x % 4]
    extremes = [np.minimum(-abs(x), 4), np.maximum(x, 2)]
    check_each(device, body, [*extremes, *digits, np.where((x % 3 == 0) & (x >= 0), 1, 2)])


def test_loops(device):
    body = """
    %r0 = affine.for %n = max affine_map<()[s] -> (-5, s)>()[%x]
        to min affine_map<()[s] -> (9, 12)>()[%x] step 2 iter_args(%sum = %c1) -> index {
      %next = arith.addi %sum, %n : index
      affine.yield %next : index
    }
    %p:2 = affine.parallel (%a, %b) = (1, max(symbol(%x), 0)) to (4, 5) step (1, 2)
        reduce ("addi", "muli") -> (i32, i32) {
      %ab = affine.apply affine_map<(a, b) -> (a + b)>(%a, %b)
      %v = arith.index_cast %ab : index to i32
      affine.yield %v, %v : i32, i32
    }
    %r1 = arith.index_cast %p#0 : i32 to index
    %r2 = arith.index_cast %p#1 : i32 to index"""
    grids = [[a + b for a in (1, 2, 3) for b in range(max(x, 0), 5, 2)] for x in NUMBERS.tolist()]
    sums = [1 + sum(range(max(-5, x), 9, 2)) for x in NUMBERS.tolist()]
    check_each(device, body, [sums, [*map(sum, grids)], [int(np.prod(g)) for g in grids]])


def test_vectors_and_hints_go_to_their_own_dialects():
    module = after(
        "lower-affine",
        """func.func @f(%m: memref<8xf32>, %i: index) {
          affine.prefetch %m[%i + 1], read, locality<3>, data : memref<8xf32>
          %v = affine.vector_load %m[%i] : memref<8xf32>, vector<4xf32>
          affine.vector_store %v, %m[%i] : memref<8xf32>, vector<4xf32>
          return
        }""",
    )
    assert names_in(module)[-4:-1] == ["memref.prefetch", "vector.load", "vector.store"]


def test_a_divisor_must_be_positive():
    text = kernel("", "%r = affine.apply affine_map<(d0) -> (d0 mod -2)>(%c1)")
    with pytest.raises(spvdialect.Error, match="op has 'mod -2', but a divisor"):
        spvdialect.compile(spvdialect.parse(text))


def test_copies_in_the_background_become_what_they_do_in_mlir():
    text = """func.func @f(%a: memref<8xf32>, %b: memref<8xf32, 1>, %t: memref<1xi32>,
        %i: index, %j: index, %k: index, %n: index, %s: index) {
      affine.dma_start %a[%i], %b[%j], %t[%k], %n, %s, %i
          : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
      affine.dma_wait %t[%k], %n : memref<1xi32>
      return
    }"""
    theirs = oracles.tool("mlir-opt", "--lower-affine", data=text.encode()).decode()
    assert str(after("lower-affine", text)) == str(spvdialect.parse(theirs))
