"""The gpu ops on subgroups. Each device is asked for the size of its own."""

import functools

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.ir import IntegerAttr, i32
from spvdialect.passes import PassManager
from spvdialect.passes.to_spirv.subgroups import _lanes_like
from spvdialect.rewrite import Builder, Expression
from support import kernels, oracles
from support.groups import FLOAT_KINDS, INTEGER_KINDS, JOINS, TYPES, Kernel, assert_same, samples

SIZE = 85
SOME = "%odd = arith.constant 5 : index\n%rest = arith.remui %t, %odd : index\n"
SOME += "%takes_part = arith.cmpi ne, %rest, %c1 : index\n"


@functools.cache
def subgroup_size(device):
    body = """%n = gpu.subgroup_size : index\n%size = arith.index_cast %n : index to i32
    memref.store %size, %out[%c0] : memref<1xi32>"""
    out = np.zeros(1, "i4")
    spvdialect.run(
        kernels.compiled(kernels.kernel("%out: memref<1xi32>", body)), [out], device=device
    )
    return out.item()


@pytest.fixture
def both():
    oracles.require_vulkan()
    return ["cpu", "vulkan"]


def widest(devices):
    return max(map(subgroup_size, devices))


def results(kernel, rows, devices):
    """Each with the size of the subgroups that gave it."""
    return zip(kernel.results(rows, devices), map(subgroup_size, [devices[0], *devices]))


def row_by_row(type, steps, size=SIZE, is_divergent=False, **target):
    """Each step makes `%r` of `%v`, and has a row of the buffer to itself."""
    guard = SOME if is_divergent else "%takes_part = arith.constant true\n"
    rows = [
        f"""scf.if %takes_part {{ %row = arith.constant {n} : index
        %v = memref.load %data[%row, %t] : BUFFER\n{step}
        memref.store %r, %data[%row, %t] : BUFFER }}"""
        for n, step in enumerate(steps)
    ]
    return Kernel((size, 1, 1), type, len(steps), guard + "\n".join(rows), **target)


def reduction(type, kind, size=None, stride=1):
    cluster = f"cluster(size = {size}, stride = {stride})" if size else ""
    return f"%r = gpu.subgroup_reduce {kind} %v {cluster} : ({type}) -> {type}"


def reduced(row, lanes, kind, size=None, stride=1):
    """With the lanes that `is_divergent` leaves."""
    varying, wanted = ((size or lanes) - 1) * stride & lanes - 1, row.copy()
    active = [t for t in range(len(row)) if t % 5 != 1]
    for t in active:
        wanted[t] = JOINS[kind](row[[u for u in active if not (t ^ u) & ~varying]])
    return wanted


def check_reductions(type, element, cases, devices, shape=(), **target):
    rows = np.stack([samples(element, case[0], (SIZE, *shape)) for case in cases])
    kernel = row_by_row(type, [reduction(type, *c) for c in cases], is_divergent=True, **target)
    for got, lanes in results(kernel, rows, devices):
        assert_same(got, [reduced(row, lanes, *case) for row, case in zip(rows, cases)])


@pytest.mark.parametrize("type", TYPES)
def test_each_reduction_with_lanes_missing(type, both):
    kinds = FLOAT_KINDS if type[0] == "f" else INTEGER_KINDS
    cases = [(kind, size) for kind in kinds for size in (None, 4)]
    check_reductions(type, type, cases if type[1:] == "32" else cases[::3], both)


def test_clusters_and_strides(both):
    shapes = [(1, 1), (2, 1), (8, 1), (2, 2), (4, 2), (2, 4), (64, 1), (16, 4), (2, 128)]
    check_reductions("i32", "i32", [("add", *shape) for shape in shapes], both)


@pytest.mark.parametrize(("length", "element"), [(1, "i32"), (2, "i8"), (3, "f32"), (5, "f16")])
def test_vectors(length, element, both):
    kinds = ("add", "minimumf", "maxnumf") if element[0] == "f" else ("add", "minsi")
    cases = [(kind, size) for kind in kinds for size in (None, 2)]
    check_reductions(f"vector<{length}x{element}>", element, cases, both, (length,))


@pytest.mark.parametrize("size", [None, 8])
def test_nan_and_the_sign_of_zero(size, both):
    nan, kinds = np.nan, ["minimumf", "maximumf", "minnumf", "maxnumf"]
    groups = [[nan, 1, -2, nan], [nan] * 4, [0.0, -0.0] * 2, [-0.0] * 4, [0.0] * 4]
    lanes = widest(both)
    rows = np.tile(np.array(groups, "f4"), lanes // 4).reshape(1, -1).repeat(4, 0)
    wanted = [[nan, nan, 0, 0, 0]] * 2 + [[-2, nan, 0, 0, 0], [1, nan, 0, 0, 0]]
    kernel = row_by_row("f32", [reduction("f32", kind, size) for kind in kinds], 5 * lanes)
    for got in kernel.results(rows, both):
        assert_same(got, np.repeat(wanted, lanes, 1))
        assert_same(np.signbit(got[:2, 2 * lanes :: lanes]), [[1, 1, 0], [0, 1, 0]])


def test_the_shared_clustered_reduction(device):
    module = spvdialect.parse(oracles.shared("faults/clustered-reduce.mlir").read_text())
    spvdialect.run(module, [data := np.arange(8, dtype="i4")], device=device)
    assert_same(data, [6] * 4 + [22] * 4)


@pytest.mark.parametrize(
    ("capabilities", "cluster", "op"),
    [
        ("GroupNonUniformClustered", 4, "ClusteredReduce"),
        ("GroupNonUniformBallot, GroupNonUniformShuffle", None, "OpGroupNonUniformShuffle"),
    ],
)
def test_reduces_with_what_the_target_has(capabilities, cluster, op):
    target = {"capabilities": f"Shader, {capabilities}"}
    check_reductions("i32", "i32", [("add", cluster)], ["cpu"], **target)
    kernel = row_by_row("i32", [reduction("i32", "add", cluster)], **target)
    assert op in oracles.disassemble(kernels.compiled(kernel.text))


@pytest.mark.parametrize(
    ("step", "needed"),
    [
        (reduction("i32", "add"), "Arithmetic"),
        (reduction("i32", "add", 4), "Clustered"),
        ("%r, %valid = gpu.shuffle xor %v, %v, %v : i32", "Shuffle"),
    ],
)
def test_names_what_the_target_lacks(step, needed):
    kernel = row_by_row("i32", [step], capabilities="Shader, GroupNonUniform")
    with pytest.raises(spvdialect.Error, match=f"'gpu.* op requires .*GroupNonUniform{needed}"):
        kernels.compiled(kernel.text)


SOURCES = {
    "xor": lambda lane, offset, width: lane ^ offset,
    "up": lambda lane, offset, width: lane - offset,
    "down": lambda lane, offset, width: lane + offset,
    "idx": lambda lane, offset, width: offset + 0 * lane,
    "rotate": lambda lane, offset, width: (lane + offset) % width,
}


def check_exchanges(type, cases, devices, **target):
    """Each case twice: the value as it comes, and with the first of the row where not valid."""
    steps, t = [], np.arange(2 * widest(devices))
    row = samples(type, "add", len(t))
    for mode, offset, width in cases:
        step = f"%offset = arith.constant {offset} : i32\n%lanes = arith.constant {width} : i32\n"
        op = (
            f"rotate %v, {offset}, {width}"
            if mode == "rotate"
            else f"shuffle {mode} %v, %offset, %lanes"
        )
        step += f"%r, %valid = gpu.{op} : {type}\n"
        zero = f"%zero = arith.constant {'0.0' if type[0] == 'f' else 0} : {type}\n"
        steps += [
            step,
            f"{step.replace('%r,', '%s,')}{zero}%r = arith.select %valid, %s, %zero : {type}",
        ]
    kernel = row_by_row(type, steps, len(t), **target)
    for got, lanes in results(kernel, np.stack([row] * len(steps)), devices):
        wanted, lane = [], t % lanes
        for mode, offset, width in cases:
            source = SOURCES[mode](lane, offset, width)
            valid = (lane < width) & (source >= 0) & (source < min(width, lanes))
            moved = row[np.where(valid, t - lane + source, t)]
            wanted += [moved, np.where(valid, moved, 0)]
        assert_same(got, wanted)


def test_each_shuffle_at_each_width(both):
    cases = [(m, n, width) for m in SOURCES for n, width in ((3, 8), (1, 4), (5, 32))]
    check_exchanges("i32", [*cases, ("xor", 4, 6), ("idx", -1, 8), ("down", 9, 8)], both)


@pytest.mark.parametrize("type", TYPES)
def test_shuffles_each_type(type, both):
    check_exchanges(type, [("down", 2, 8)], both)


def test_exchanges_without_the_general_shuffle():
    check_exchanges(
        "f32",
        [("up", 1, 8), ("down", 3, 4), ("rotate", 3, 4)],
        ["cpu"],
        capabilities="Shader, GroupNonUniformShuffleRelative, GroupNonUniformRotateKHR",
        extensions="SPV_KHR_subgroup_rotate",
    )


def test_broadcasts_and_ids(both):
    def of_index(op):
        return f"%n = {op}\n%r = arith.index_cast %n : index to i16"

    from_lane = "%r = gpu.subgroup_broadcast %v, specific_lane %lane : i16"
    steps = [
        "%r = gpu.subgroup_broadcast %v, first_active_lane : i16",
        f"%lane = arith.constant 2 : i32\n{from_lane}",
        f"%lane = arith.index_cast %c3 : index to i32\n{from_lane}",
        of_index("gpu.subgroup_broadcast %t, first_active_lane : index"),
        *map(of_index, ("gpu.lane_id", "gpu.subgroup_id : index", "gpu.num_subgroups : index")),
    ]
    t = np.arange(widest(both) * 5 // 2)
    kernel = row_by_row("i16", steps, len(t), True)
    for got, lanes in results(kernel, np.array([-t] * 7, "i2"), both):
        start = t - t % lanes
        first, count = start + (start % 5 == 1), 0 * t - (-len(t) // lanes)
        wanted = np.array([-first, -start - 2, -start - 3, first, t % lanes, t // lanes, count])
        known = np.array([t % 5 != 1] * 7)
        known[1:3] &= [(start + lane) % 5 != 1 for lane in (2, 3)]  # that lane is active
        assert_same(got[known], wanted[known])


@pytest.mark.parametrize(("lane", "ignored"), [(5, 0), (37, 3), (70, 31), (99, 0b111000), (41, 64)])
def test_partners_in_subgroups_larger_than_ours(lane, ignored):
    module = spvdialect.parse("""func.func @f(%x: vector<4xi32>) -> vector<4xi32> {
      return %x : vector<4xi32>
    }""")
    end = list(module.walk())[-1]
    b = Builder.before_op(end)
    own = Expression(b, b(spirv.ConstantOp(IntegerAttr(lane, i32)))).unsigned
    end.set_operands([_lanes_like(own, ignored).value])
    PassManager("canonicalize").run(module)
    words = np.array(end.operands[0].defining_op.value.values).astype("<u4")
    lanes = np.flatnonzero(np.unpackbits(words.view("u1"), bitorder="little"))
    assert list(lanes) == [n for n in range(128) if not (n ^ lane) & ~ignored]


def test_opencl_reduces_a_whole_subgroup_with_its_own_ops():
    def binary(mark):
        steps = [
            f"%r = gpu.subgroup_reduce {kind} %v {mark} : (f32) -> f32"
            for kind in FLOAT_KINDS
            if kind != "mul"
        ]
        kernel = row_by_row(
            "f32", steps, capabilities="Kernel, Addresses, Int64, Groups", version="v1.2"
        )
        return spvdialect.compile(spvdialect.parse(kernel.text))

    oracles.validate(binary("uniform"), "opencl2.2")
    assert "OpGroupFAdd" in oracles.disassemble(binary("uniform"))
    with pytest.raises(spvdialect.Error, match=r"'gpu\.subgroup_reduce' op requires"):
        binary("")


@pytest.mark.parametrize("type", ["i8", "f16"])
def test_on_a_target_without_narrow_numbers(type):
    needs = "Shader, GroupNonUniformArithmetic, GroupNonUniformBallot, GroupNonUniformShuffle"
    kinds = ("add", "mul", "minsi", "maxui") if type == "i8" else ("add", "maximumf")
    check_reductions(type, type, [(kind, 4) for kind in kinds], ["cpu"], capabilities=needs)
    check_exchanges(type, [("xor", 1, 8), ("rotate", 1, 4)], ["cpu"], capabilities=needs)
