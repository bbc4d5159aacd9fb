import numpy as np
import pytest

from support.each_way import after, names_in, outcomes
from support.kernels import kernel

C = "complex<f32>"
Z = np.array([1 + 2j, -3 + 0.5j, 0.25 - 1j, -0.75 - 2.5j, -4, 2j, 0.1 + 0.2j, 1.5], np.complex64)
W = np.array([3 - 1j, 0.5j, 0.25 - 1j, -1.5, 0.5, 1 + 1j, -0.3 + 2j, 3], np.complex64)

UNARY = {
    "neg": np.negative,
    "conj": np.conj,
    "sign": lambda z: z / abs(z),
    "rsqrt": lambda z: 1 / np.sqrt(z),
    **{f: getattr(np, f) for f in "sqrt exp expm1 log log1p sin cos tan tanh".split()},
}
BINARY = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    "atan2": lambda y, x: -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y)),
}


def results(device, z, w, body, count, helpers="", type=C):
    """`body` makes the complex numbers `%r0`, `%r1` and so on of `%z` and `%w`."""
    row, table = f"memref<?x{type}>", f"memref<{count}x{len(z)}x{type}>"
    stores = "".join(f"affine.store %r{n}, %out[{n}, symbol(%i)] : {table}\n" for n in range(count))
    loads = f"%z = memref.load %zs[%i] : {row}\n%w = memref.load %ws[%i] : {row}"
    arguments = f"%zs: {row}, %ws: {row}, %out: {table}"
    text = kernel(arguments, f"%i = gpu.global_id x\n{loads}\n{body}\n{stores}", helpers)
    out = np.zeros((count, len(z)), z.dtype)
    return [got for *_, got in outcomes(text, device, z, w, out, groups=len(z))]


def applied(names, type=C):
    uses = [f"{name} %z" + ", %w" * (name in BINARY) for name in names]
    return "\n".join(f"%r{n} = complex.{use} : {type}" for n, use in enumerate(uses)), len(uses)


def test_functions(device):
    z, w = Z.astype(complex), W.astype(complex)
    expected = {f: UNARY[f](z) for f in UNARY} | {f: BINARY[f](z, w) for f in BINARY}
    for got in results(device, Z, W, *applied(expected)):
        for row, name in zip(got, expected):
            assert row == pytest.approx(expected[name], rel=1e-4), name


def test_large_small_and_zero_numbers(device):
    z = np.array([3e30 + 4e30j, 3e-30 - 4e-30j, 0, 1e-6 + 2e-6j], np.complex64)
    w = np.array([1e30 - 2e30j, 1e-30j, 2, 1], np.complex64)
    exact = z.astype(complex)
    for div, root, tanh, log1p, expm1 in results(
        device, z, w, *applied(["div", "sqrt", "tanh", "log1p", "expm1"])
    ):
        assert div == pytest.approx(exact / w, rel=1e-5, abs=0)
        assert root == pytest.approx(np.sqrt(exact), rel=1e-5, abs=0)
        assert tanh[2] == 0
        assert (log1p[3], expm1[3]) == pytest.approx((exact[3], exact[3]), rel=1e-4, abs=0)


def test_double_precision(device):
    z, w, type = Z.astype(complex) / 3, W.astype(complex), "complex<f64>"
    for got in results(device, z, w, *applied(["mul", "div", "sqrt"], type), type=type):
        assert got == pytest.approx(np.array([z * w, z / w, np.sqrt(z)]), rel=1e-13)


def test_values_pass_through_control_flow_calls_and_memory(device):
    helper = f"""func.func @swap(%a: {C}, %b: {C}) -> ({C}, {C}) {{ return %b, %a : {C}, {C} }}
    memref.global "private" constant @t : memref<2x{C}> = dense<[(1.0, 2.0), (3.0, -4.0)]>"""
    body = f"""
    %unit = complex.constant [0.0 : f32, 1.0 : f32] : {C}
    %same = complex.eq %z, %w : {C}
    %other = complex.neq %z, %w : {C}
    %r0 = arith.select %same, %unit, %z : {C}
    %r1 = scf.if %other -> {C} {{ scf.yield %w : {C} }} else {{ scf.yield %unit : {C} }}
    %r2 = scf.for %n = %c0 to %c3 step %c1 iter_args(%p = %z) -> {C} {{
      %q = complex.mul %p, %unit : {C}
      scf.yield %q : {C}
    }}
    %r3, %r4 = func.call @swap(%z, %w) : ({C}, {C}) -> ({C}, {C})
    %size = complex.abs %z : {C}
    %angle = complex.angle %z : {C}
    %r5 = complex.create %size, %angle : {C}
    %bits = complex.bitcast %z : {C} to i64
    %shift = arith.constant 32 : i64
    %high = arith.shrui %bits, %shift : i64
    %r6 = complex.bitcast %high : i64 to {C}
    %place = arith.index_cast %i : index to i8
    %three = arith.constant 3 : i8
    %power = arith.subi %place, %three : i8
    %r7 = complex.powi %z, %power : {C}, i8
    %t = memref.get_global @t : memref<2x{C}>
    %own = memref.alloca() : memref<2x{C}>
    memref.copy %t, %own : memref<2x{C}> to memref<2x{C}>
    %r8 = affine.load %own[symbol(%i) mod 2] : memref<2x{C}>"""
    expected = [np.where(Z == W, 1j, Z), np.where(Z == W, 1j, W), Z * -1j, W, Z]
    expected += [abs(Z) + 1j * np.angle(Z), Z.imag, Z ** np.arange(-3, 5), [1 + 2j, 3 - 4j] * 4]
    for got in results(device, Z, W, body, 9, helper):
        assert got == pytest.approx(np.array(expected), rel=1e-4)


def test_the_pass_alone_keeps_the_types():
    text = f"func.func @f(%z: {C}) -> {C} {{\n%w = complex.conj %z : {C}\nreturn %w : {C}\n}}"
    names = names_in(after("convert-complex-to-standard", text))[2:-1]
    assert names == ["complex.re", "complex.im", "arith.negf", "complex.create"]
