"""8- and 16-bit numbers on a target that lacks them give what they give on one that has them."""

import itertools

import numpy as np
import pytest

import spvdialect
from support import kernels, oracles

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
PLAIN = "Shader"


def run(text, device, *arrays, **options):
    """Before and after optimising, which must agree."""
    binary = kernels.compiled(text)
    module = spvdialect.deserialize(binary)
    spvdialect.optimize(module)
    oracles.validate(spvdialect.serialize(module), "vulkan1.1")
    copies = [each.copy() for each in arrays]
    spvdialect.run(module, buffers=copies, device=device, **options)
    spvdialect.run(binary, buffers=list(arrays), device=device, **options)
    return copies


def apply(ops, type, words, device, capabilities):
    """Each op makes `%r` of `%x` and `%y`, and is followed by the type of `%r` unless that is `T`.

    Values travel as the low bits of words, so that only the arithmetic needs the type.
    """

    def bits_of(type):
        return "i16" if type in ("f16", "bf16") else "i32" if type == "f32" else type

    body = ["%i = gpu.global_id x"]
    for row, name in enumerate("xy"):
        body += [
            f"%{name}w = memref.load %in[%c{row}, %i] : memref<2x{words.shape[1]}xi32>",
            f"%{name}b = arith.trunci %{name}w : i32 to {bits_of(type)}",
            f"%{name} = arith.bitcast %{name}b : {bits_of(type)} to {type}",
        ]
    results = f"memref<{len(ops)}x{words.shape[1]}xi32>"
    for n, op in enumerate(ops):
        text, _, result = op.replace("T", type).partition(" => ")
        result = result or type
        widen = "bitcast" if bits_of(result) == "i32" else "extsi"
        body += [
            text.replace("%r", f"%r{n}_"),
            f"%b{n} = arith.bitcast %r{n}_ : {result} to {bits_of(result)}",
            f"%w{n} = arith.{widen} %b{n} : {bits_of(result)} to i32",
            f"%at{n} = arith.constant {n} : index",
            f"memref.store %w{n}, %out[%at{n}, %i] : {results}",
        ]
    arguments = f"%in: memref<2x{words.shape[1]}xi32>, %out: {results}"
    text = kernels.kernel(arguments, "\n".join(body), capabilities=capabilities)
    out = np.zeros((len(ops), words.shape[1]), np.int32)
    _, optimized = run(text, device, words, out, groups=words.shape[1])
    return out, optimized


def binary(names):
    return [f"%r = {name} %x, %y : T" for name in names.split()]


def unary(names):
    return [f"%r = {name} %x : T" for name in names.split()]


INTEGER_OPS = [
    *binary("arith.addi arith.subi arith.muli arith.xori arith.divsi arith.divui arith.remsi"),
    *binary("arith.remui arith.ceildivsi arith.ceildivui arith.floordivsi arith.minui arith.maxsi"),
    *binary("math.ipowi"),
    *unary("math.absi math.ctlz math.cttz math.ctpop"),
    *(
        f"%rm = arith.constant 7 : T\n%rs = arith.andi %y, %rm : T\n%r = arith.{name} %x, %rs : T"
        for name in ("shli", "shrui", "shrsi")
    ),
    *(f"%r = arith.cmpi {name}, %x, %y : T => i1" for name in ("ult", "sge", "eq")),
    "%rl, %r = arith.mulsi_extended %x, %y : T",
    "%rl, %r = arith.mului_extended %x, %y : T",
    "%r, %rh = arith.mului_extended %x, %y : T",
    "%rl, %r = arith.addui_extended %x, %y : T, i1 => i1",
    "%r = arith.extui %x : T to i32 => i32",
    "%r = arith.trunci %x : T to i1 => i1",
    "%ri = arith.index_castui %x : T to index\n%r = arith.index_cast %ri : index to i32 => i32",
    "%ri = arith.index_cast %x : T to index\n%r = arith.index_castui %ri : index to i8 => i8",
    "%r = arith.uitofp %x : T to f32 => f32",
    "%rf = arith.uitofp %x : T to f32\n%r = arith.fptoui %rf : f32 to T",
    "%r = arith.sitofp %x : T to f16 => f16",
    "%r = arith.uitofp %x : T to f16 => f16",
    "%rs = arith.constant 50 : T\n%rz = arith.constant 0 : T\n"
    "%r = scf.for unsigned %rn = %x to %y step %rs iter_args(%ra = %rz) -> T : T {\n"
    "%rm = arith.minsi %ra, %rn : T\n scf.yield %rm : T }",
]


@pytest.mark.parametrize("width", [8, 16])
def test_integers(device, width):
    top = 1 << width - 1
    edges = [-top, 1 - top, -100, -7, -1, 0, 1, 2, 3, 96, top - 1]
    rows = [(x, y) for x, y in itertools.product(edges, edges) if y and (x, y) != (-top, -1)]
    words = np.array(rows, np.int32).T.copy() + (5 << width)
    wanted, _ = apply(INTEGER_OPS, f"i{width}", words, "cpu", None)
    for got in apply(INTEGER_OPS, f"i{width}", words, device, PLAIN):
        for op, mine, theirs in zip(INTEGER_OPS, got, wanted):
            np.testing.assert_array_equal(mine, theirs, op)


def halves(words):
    return words.astype(np.int16).view(np.float16)


def as_bf16(values):
    """The bits of the nearest `bf16`, found in exact arithmetic."""
    values = np.asarray(values, np.longdouble)
    step = np.ldexp(np.longdouble(1), np.maximum(np.frexp(values)[1] - 8, -133))
    return (np.rint(values / step) * step).astype(np.float32).view(np.int32) >> 16


def assert_same_floats(got, wanted, name):
    np.testing.assert_array_equal(got, wanted, name)
    np.testing.assert_array_equal(*(np.signbit(x)[~np.isnan(wanted)] for x in (got, wanted)), name)


FLOAT_OPS = {
    "%r = arith.addf %x, %y : T": np.add,
    "%r = arith.mulf %x, %y : T": np.multiply,
    "%r = arith.divf %x, %y : T": np.divide,
    "%r = arith.negf %x : T": lambda x, _: -x,
    "%r = math.floor %x : T": lambda x, _: np.floor(x),
    "%r = math.sqrt %x : T": lambda x, _: np.sqrt(x),
    "%rc = arith.constant 0.1015625 : T\n%r = arith.subf %x, %rc : T": lambda x, _: x - 0.1015625,
}


@pytest.mark.parametrize("capabilities", [PLAIN, "Shader, Int16"])
def test_f16(device, capabilities):
    edges = [0, 1, 3, 0x3FF, 0x400, 0x3800, 0x3C00, 0x3C01, 0x4C00, 0x7BFF, 0x7C00, 0x7E00]
    edges += [each | 0x8000 for each in edges]
    random = np.random.default_rng(0).integers(0, 1 << 16, (2000, 2))
    words = np.array([*itertools.product(edges, edges), *random], np.int32).T.copy()
    ops = [*FLOAT_OPS, "%r = arith.bitcast %x : T to T", "%r = math.isnormal %x : T => i1"]
    x, y = halves(words)
    out, _ = apply(ops, "f16", words, device, capabilities)
    for (op, reference), got in zip(FLOAT_OPS.items(), out):
        assert_same_floats(halves(got), reference(x, y), op)
    np.testing.assert_array_equal(out[-2], words[0].astype(np.int16))
    np.testing.assert_array_equal(out[-1] != 0, np.isfinite(x) & (abs(x) >= 2.0**-14))


def test_bf16_needs_no_capability(device):
    rng = np.random.default_rng(1)
    words = (rng.normal(size=(2, 1000)).astype(np.float32).view(np.int32) >> 16).copy()
    x, y = (words << 16).view(np.float32).astype(np.float64)
    out, _ = apply(list(FLOAT_OPS), "bf16", words, device, PLAIN)
    for (op, reference), got in zip(FLOAT_OPS.items(), out):
        wanted = (as_bf16(reference(x, y)) << 16).view(np.float32)
        assert_same_floats((got << 16).view(np.float32), wanted, op)


@pytest.mark.parametrize(
    ("cast", "source", "dtype"),
    [
        ("truncf", "f64", "f8"),
        ("sitofp", "i32", "i4"),
        ("uitofp", "i32", "u4"),
        ("sitofp", "i64", "i8"),
        ("uitofp", "i64", "u8"),
    ],
)
def test_a_conversion_rounds_only_once(device, cast, source, dtype):
    """Each is just beside a tie, on which an `f32` would put it."""
    ties = [(1 << 30) + (n << 22) for n in (1, 3)] + [(1 << 62) + (1 << 54)] * (source == "i64")
    numbers = [tie + offset for tie in ties for offset in (-1, 0, 1)] + [0, 1, 257]
    values = np.array(numbers + [-n for n in numbers if cast != "uitofp"], dtype)
    body = f"""%i = gpu.global_id x
        %x = memref.load %in[%i] : memref<?x{source}>
        %near = arith.{cast} %x : {source} to bf16
        %wide = arith.extf %near : bf16 to f32
        memref.store %wide, %out[%i] : memref<?xf32>"""
    text = kernels.kernel(f"%in: memref<?x{source}>, %out: memref<?xf32>", body)
    out = np.zeros(len(values), np.float32)
    run(text, device, values, out, groups=len(values))
    np.testing.assert_array_equal(out.view(np.int32) >> 16, as_bf16(values))


@pytest.mark.parametrize(
    "target",
    [
        {"capabilities": PLAIN},
        {"capabilities": "Shader, Int8, Float16"},
        {"capabilities": "Shader, StoragePushConstant8, StoragePushConstant16", "version": "v1.5"},
    ],
)
def test_arguments_helpers_and_allocations(device, target):
    helper = """func.func @twice(%x: i8) -> i8 {
        %r = arith.addi %x, %x : i8
        return %r : i8 }"""
    body = """%kept = memref.alloca() : memref<2xi8>
        %d = func.call @twice(%n) : (i8) -> i8
        memref.store %d, %kept[%c1] : memref<2xi8>
        %e = memref.load %kept[%c1] : memref<2xi8>
        %f = arith.sitofp %e : i8 to f32
        %g = arith.extf %h : f16 to f32
        memref.store %f, %out[%c0] : memref<2xf32>
        memref.store %g, %out[%c1] : memref<2xf32>"""
    text = kernels.kernel("%out: memref<2xf32>, %n: i8, %h: f16", body, helper, **target)
    out = np.zeros(2, np.float32)
    run(text, device, out, groups=1, push_constants=[100, 0.1])
    assert out.tolist() == [-56, float(np.float16(0.1))]


STORING = "Shader, StorageBuffer8BitAccess, StorageBuffer16BitAccess"


@pytest.mark.parametrize("capabilities", [PLAIN, STORING, "Shader, Int8, Float16"])
@pytest.mark.parametrize(("type", "dtype"), [("i8", "i1"), ("i16", "i2"), ("f16", "f2")])
def test_a_matmul(device, capabilities, type, dtype):
    kind, buffer = type[0], f"memref<6x6x{type}>"
    body = f"""%i = gpu.global_id x
        %j = gpu.global_id y
        %c6 = arith.constant 6 : index
        scf.for %k = %c0 to %c6 step %c1 {{
          %x = memref.load %a[%i, %k] : {buffer}
          %y = memref.load %b[%k, %j] : {buffer}
          %z = memref.load %c[%i, %j] : {buffer}
          %p = arith.mul{kind} %x, %y : {type}
          %s = arith.add{kind} %z, %p : {type}
          memref.store %s, %c[%i, %j] : {buffer}
        }}"""
    arguments = ", ".join(f"%{name}: {buffer}" for name in "abc")
    text = kernels.kernel(arguments, body, capabilities=capabilities, version="v1.5")
    a, b, c = np.random.default_rng(2).uniform(-100, 100, (3, 6, 6)).astype(dtype)
    wanted = c
    for k in range(6):
        wanted = wanted + a[:, k, None] * b[k]
    *_, optimized = run(text, device, a, b, c, groups=(6, 6))
    np.testing.assert_array_equal([c, optimized], [wanted, wanted])


@pytest.mark.parametrize("capabilities", [None, PLAIN])
def test_rounding_modes(device, capabilities):
    step, tiny = 2.0**-10, 2.0**-24
    rows = {  # downward, upward, toward zero, to the nearest and away
        1 + step / 2: [1, 1 + step, 1, 1 + step],
        -1 - step / 4: [-1 - step, -1, -1, -1],
        2 - step / 8: [2 - step, 2, 2 - step, 2],
        tiny / 2: [0, tiny, 0, tiny],
        1e6: [65504, np.inf, 65504, np.inf],
        **{exact: [exact] * 4 for exact in (-0.0, 3, -np.inf, np.nan)},
    }
    body = ["%i = gpu.global_id x", "%x = memref.load %in[%i] : memref<?xf32>"]
    for n, mode in enumerate(("downward", "upward", "toward_zero", "to_nearest_away")):
        body += [
            f"%h{n} = arith.truncf %x {mode} : f32 to f16",
            f"%w{n} = arith.extf %h{n} : f16 to f32",
            f"memref.store %w{n}, %out[%i, %c{n}] : memref<?x4xf32>",
        ]
    arguments = "%in: memref<?xf32>, %out: memref<?x4xf32>"
    text = kernels.kernel(arguments, "\n".join(body), capabilities=capabilities)
    out = np.zeros((len(rows), 4), np.float32)
    run(text, device, np.array(list(rows), np.float32), out, groups=len(rows))
    assert_same_floats(out, np.array(list(rows.values())), "truncf")


def test_vectors_and_complex_numbers(device):
    body = """%w = vector.load %io[%c0] : memref<8xi32>, vector<8xi32>
        %v = arith.trunci %w : vector<8xi32> to vector<8xi8>
        %k = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, -128]> : vector<8xi8>
        %p = arith.muli %v, %k : vector<8xi8>
        %sum = vector.reduction <add>, %p : vector<8xi8> into i8
        %packed = vector.bitcast %p : vector<8xi8> to vector<2xi32>
        vector.store %packed, %io[%c0] : memref<8xi32>, vector<2xi32>
        %h = arith.sitofp %sum : i8 to f16
        %z = complex.create %h, %h : complex<f16>
        %square = complex.mul %z, %z : complex<f16>
        %im = complex.im %square : complex<f16>
        %whole = arith.fptosi %im : f16 to i32
        memref.store %whole, %io[%c2] : memref<8xi32>"""
    data = np.arange(8, dtype=np.int32) * 37 + 6
    products = data.astype("i1") * np.array([1, 2, 3, 4, 5, 6, 7, -128], "i1")
    run(kernels.kernel("%io: memref<8xi32>", body, capabilities=PLAIN), device, data, groups=1)
    total = np.float16(products.sum(dtype="i1"))
    assert data[:3].tolist() == [*products.view("i4"), int(total * total * 2)]
