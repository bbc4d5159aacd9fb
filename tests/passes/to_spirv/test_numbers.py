"""arith and math at the edges of their domains, against NumPy and Python."""

import itertools
import math

import numpy as np
import pytest

from support import kernels

INF, NAN = math.inf, math.nan
DTYPES = {"i1": "?", "i8": "i1", "i16": "i2", "i32": "i4", "i64": "i8"}
DTYPES |= {"f16": "f2", "f32": "f4", "f64": "f8"}
FLOATS = [
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    -0.5,
    2.5,
    -2.5,
    3,
    -3,
    0.49999997,
    1e-6,
    7.25,
    1e4,
    INF,
    -INF,
    NAN,
]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def each(ops, type, *columns, lanes=0):
    """Applies each op to each row of the columns. An op is its name, or a whole `%r = ...`."""
    element = f"vector<{lanes}x{type}>" if lanes else type
    rows = len(columns[0]) // (lanes or 1)
    given, results = f"memref<{rows}x{element}>", f"memref<{len(ops)}x{rows}x{element}>"
    names = "xy"[: len(columns)]
    body = ["%i = gpu.global_id x", *(f"%{n} = memref.load %{n}s[%i] : {given}" for n in names)]
    for number, op in enumerate(ops):
        text = op if "%" in op else f"%r = {op} {', '.join(f'%{n}' for n in names)} : T"
        body += [
            text.replace("%r", f"%r{number}_").replace("T", element),
            f"%at{number} = arith.constant {number} : index",
            f"memref.store %r{number}_, %out[%at{number}, %i] : {results}",
        ]
    arguments = "".join(f"%{n}s: {given}, " for n in names) + f"%out: {results}"
    out = np.zeros((len(ops), len(columns[0])), DTYPES[type])
    kernels.run(kernels.kernel(arguments, "\n".join(body)), *columns, out, groups=(rows, 1, 1))
    return dict(zip(ops, out, strict=True))


def pairs(values, type, keep=lambda x, y: True):
    rows = [row for row in itertools.product(values, repeat=2) if keep(*row)]
    return [np.array(column, DTYPES[type]) for column in zip(*rows, strict=True)]


def assert_same(got, wanted, name):
    """To the bit, but for which NaN."""
    np.testing.assert_array_equal(got, wanted, name)
    is_number = ~np.isnan(wanted)
    np.testing.assert_array_equal(np.signbit(got)[is_number], np.signbit(wanted)[is_number], name)


def edges(width):
    top = 1 << (width - 1)
    return [-top, 1 - top, -7, -6, -3, -1, 0, 1, 2, 3, 6, 7, 96, top - 1]


def wrapped(number, width):
    return (number + (1 << (width - 1))) % (1 << width) - (1 << (width - 1))


@pytest.mark.parametrize("width", [8, 16, 32, 64])
def test_integer_division_and_wide_products(width):
    def unsigned(n):
        return n % (1 << width)

    reference = {
        "arith.remsi": lambda x, y: abs(x) % abs(y) * (-1 if x < 0 else 1),
        "arith.floordivsi": lambda x, y: x // y,
        "arith.ceildivsi": lambda x, y: -(-x // y),
        "arith.ceildivui": lambda x, y: -(-unsigned(x) // unsigned(y)),
        "%rlow, %r = arith.mulsi_extended %x, %y : T": lambda x, y: x * y >> width,
        "%rlow, %r = arith.mului_extended %x, %y : T": (
            lambda x, y: unsigned(x) * unsigned(y) >> width
        ),
        "math.ipowi": lambda x, y: pow(x, abs(y), 1 << width) if y >= 0 or abs(x) == 1 else 0,
    }
    xs, ys = pairs(edges(width), f"i{width}", lambda x, y: y and (x, y) != (edges(width)[0], -1))
    for name, got in each(list(reference), f"i{width}", xs, ys).items():
        wanted = [wrapped(reference[name](int(x), int(y)), width) for x, y in zip(xs, ys)]
        assert got.tolist() == wanted, name


@pytest.mark.parametrize("width", [8, 16, 32, 64])
def test_counting_bits(width):
    reference = {
        "math.ctlz": lambda n: width - n.bit_length(),
        "math.cttz": lambda n: (n & -n).bit_length() - 1 if n else width,
        "math.ctpop": int.bit_count,
    }
    xs = np.array([*edges(width), 1 << (width - 3), 1 << (width // 2)], DTYPES[f"i{width}"])
    for name, got in each(list(reference), f"i{width}", xs, lanes=2).items():
        assert got.tolist() == [reference[name](int(x) % (1 << width)) for x in xs], name


@pytest.mark.parametrize("lanes", [0, 1, 4])
def test_booleans_are_integers_of_one_bit(lanes):
    reference = {
        "arith.addi": "0110", "arith.subi": "0110", "arith.muli": "0001", "arith.maxsi": "0001",
        "arith.minsi": "0111", "arith.maxui": "0111", "arith.minui": "0001",
        "arith.cmpi slt,": "0010", "arith.cmpi ult,": "0100", "arith.cmpi eq,": "1001",
        "%rlow, %r = arith.mulsi_extended %x, %y : T": "0000",
        "%rlow, %r = arith.addui_extended %x, %y : T, T": "0001",
        "%r = math.ctlz %x : T": "1100",
    }  # fmt: skip
    results = each(list(reference), "i1", *pairs([0, 1], "i1"), lanes=lanes)
    assert {name: "".join(map(str, got.view("u1"))) for name, got in results.items()} == reference


@pytest.mark.parametrize("type", ["f16", "f32", "f64"])
def test_exact_float_functions(type):
    def extreme(choose, zero):
        return lambda x, y: np.where((x == 0) & (y == 0), zero(x, y), choose(x, y))

    reference = {
        "arith.maximumf": extreme(np.maximum, lambda x, y: x + y),
        "arith.minimumf": extreme(np.minimum, lambda x, y: -(-x - y)),
        "arith.remf": np.fmod,
        "math.copysign": np.copysign,
        "%r = math.round %x : T": lambda x, _: np.trunc(x.astype("f8") + np.copysign(0.5, x)),
    }
    xs, ys = pairs(FLOATS, type)
    for name, got in each(list(reference), type, xs, ys).items():
        assert_same(got, reference[name](xs, ys), name)


@pytest.mark.parametrize("lanes", [0, 2])
def test_rounding_doubles_of_every_size(lanes):
    reference = {
        "math.roundeven": np.rint,
        "math.floor": np.floor,
        "math.ceil": np.ceil,
        "math.trunc": np.trunc,
        "math.round": lambda x: np.trunc(x) + np.trunc(2 * np.modf(x)[0]),
    }
    near_powers = [2.0**n + step for n in range(55) for step in (-0.75, -0.5, 0.25, 0.5, 1, 1.5)]
    sizes = np.array([*FLOATS, *near_powers, np.nextafter(0.5, 0), 1e300])
    xs = np.concatenate([sizes, -sizes])
    for name, got in each(list(reference), "f64", xs, lanes=lanes).items():
        assert_same(got, reference[name](xs), name)


def test_a_negative_double_to_a_large_power():
    xs, ys = pairs([-1, 2**30, 2**30 + 0.5, 2**30 + 1], "f64", lambda x, _: x < 0)
    assert_same(each(["math.powf"], "f64", xs, ys)["math.powf"], [-1, 1, NAN, -1], "powf")


def test_remainders_of_a_vector_finish_at_different_times():
    xs, ys = np.array([1e30, 1, -100.5], "f4"), np.array([7, 3, 0.3], "f4")
    assert_same(each(["arith.remf"], "f32", xs, ys, lanes=3)["arith.remf"], np.fmod(xs, ys), "remf")


def test_float_arithmetic_is_not_reordered():
    xs, ys = np.array([1e20], "f4"), np.array([1], "f4")
    (got,) = each(
        ["%rs = arith.addf %x, %y : T\n%r = arith.subf %rs, %x : T"], "f32", xs, ys
    ).values()
    assert got[0] == 0


@pytest.mark.parametrize(("type", "tolerance"), [("f16", 2e-3), ("f32", 2e-5)])
def test_functions_of_two_floats(type, tolerance):
    xs, ys = pairs(FLOATS, type)
    got = each(["math.powf", "math.atan2"], type, xs, ys)
    np.testing.assert_allclose(got["math.powf"], np.power(xs, ys), tolerance, 1e-37)
    np.testing.assert_allclose(got["math.atan2"], np.arctan2(xs, ys), tolerance, 1e-5)


def test_functions_that_glsl_lacks():
    reference = {
        "math.log1p": np.log1p,
        "math.expm1": np.expm1,
        "math.log10": np.log10,
        "math.cbrt": np.cbrt,
        "math.erf": np.vectorize(math.erf),
        "math.erfc": np.vectorize(math.erfc),
    }
    xs = np.array([*FLOATS, 1e-20, -1e-10, *np.linspace(-6, 6, 101)], "f4")
    for name, got in each(list(reference), "f32", xs).items():
        wanted = reference[name](xs.astype("f8")).astype("f4")
        np.testing.assert_allclose(got, wanted, 1e-5, 1e-37, err_msg=name)


def test_functions_that_glsl_has():
    names = "sin cos tan asin acos atan sinh cosh tanh asinh atanh exp exp2 log log2 sqrt".split()
    xs = np.linspace(0.1, 0.9, 9, dtype="f4")
    for name, got in each([f"math.{name}" for name in names], "f32", xs).items():
        function = getattr(math, name.removeprefix("math."))
        np.testing.assert_allclose(got, [function(x) for x in xs], 2e-3, err_msg=name)


def test_whole_powers_of_doubles():
    xs, ys = pairs([-3, -2, 1, 2, 5], "f64")
    op = "%rn = arith.fptosi %y : T to i32\n%r = math.fpowi %x, %rn : T, i32"
    np.testing.assert_allclose(each([op], "f64", xs, ys)[op], xs**ys, 1e-15)


@pytest.mark.parametrize(("wide", "narrow"), [("f32", "f16"), ("f64", "f32"), ("f64", "f16")])
def test_truncf_rounds_to_nearest_even(wide, narrow):
    limits = np.finfo(DTYPES[narrow])
    step, top = float(limits.eps), float(limits.max)
    ties = [1 + step / 2, 1 + 3 * step / 2, 2 - step / 2, top * (1 + step / 8), top * (1 + step)]
    spread = np.random.default_rng(0).uniform(-100, 100, 41)
    xs = np.array([*ties, *spread, 0.0, -0.0, INF, -INF, NAN, -1e30], DTYPES[wide])
    op = f"%r0 = arith.truncf %x : T to {narrow}\n%r = arith.extf %r0 : {narrow} to T"
    assert_same(each([op], wide, xs)[op], xs.astype(DTYPES[narrow]).astype(xs.dtype), "truncf")


def test_remainder_of_a_widened_negative_number():
    xs = np.array([-6, 6, -(2**31), -1024], "i4")
    op = """%r0 = arith.extsi %x : i32 to i64
        %r1 = arith.constant 1023 : i64
        %r2 = arith.remsi %r0, %r1 : i64
        %r = arith.trunci %r2 : i64 to i32"""
    assert each([op], "i32", xs)[op].tolist() == [-6, 6, -2, -1]


DOUBLE_FUNCTIONS = {
    **{name: getattr(np, name) for name in "exp exp2 expm1 log log2 log10 log1p cbrt".split()},
    **{name: getattr(np, name) for name in "sin cos tan sinh cosh tanh".split()},
    **{f"a{name}": getattr(np, f"arc{name}") for name in "sin cos tan sinh cosh tanh".split()},
    **{name: np.vectorize(getattr(math, name)) for name in ("erf", "erfc")},
}


def doubles(count, largest):
    rng = np.random.default_rng(3)
    spread = rng.choice([-1, 1], count) * 10 ** rng.uniform(-20, largest, count)
    return np.concatenate([FLOATS, spread, rng.uniform(-1, 1, count), rng.uniform(-30, 30, count)])


def assert_close(got, wanted, tolerance, name):
    np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=1e-307, err_msg=name)
    assert_same(got[wanted == 0], wanted[wanted == 0], name)


def test_functions_of_doubles():
    xs = np.append(doubles(300, 8), [709.7, 710.4, -708, 1023.5, np.pi, 1 + 1e-15, 1e300, 1e-300])
    results = each([f"math.{name}" for name in DOUBLE_FUNCTIONS], "f64", xs)
    for (name, reference), got in zip(DOUBLE_FUNCTIONS.items(), results.values()):
        kept = ~(np.isfinite(xs) & (abs(xs) > 1e8) & (name in ("sin", "cos", "tan")))
        assert_close(got[kept], reference(xs[kept]), 2e-13 if name == "erfc" else 2e-15, name)


def test_powers_and_angles_of_doubles():
    xs, ys = pairs(doubles(6, 2), "f64")
    results = each(["math.powf", "math.atan2"], "f64", xs, ys)
    assert_close(results["math.powf"], np.power(xs, ys), 2e-13, "powf")
    assert_close(results["math.atan2"], np.arctan2(xs, ys), 2e-15, "atan2")
