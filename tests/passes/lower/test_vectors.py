"""Each op of the vector dialect gives NumPy's result, on both devices and after `-O`."""

import re
from functools import reduce

import numpy as np
import pytest

import spvdialect
from spvdialect.passes.lower.vectors import lanes
from support import each_way, kernels, oracles
from support.random_programs import optimized

ELEMENTS = {"?": "i1", "b": "i8", "h": "i16", "i": "i32", "l": "i64", "e": "f16", "f": "f32"}
RANDOM = np.random.default_rng(14)


def ints(*shape, dtype="i4"):
    return RANDOM.integers(-9, 10, shape).astype(dtype)


def floats(*shape):
    return ints(*shape, dtype="f4")


def bools(*shape):
    """Both values occur."""
    return RANDOM.permutation(np.arange(np.prod(shape)) % 2 == 0).reshape(shape)


def spelled(array, kind="vector"):
    element = ELEMENTS[array.dtype.char]
    if kind == "vector" and not isinstance(array, np.ndarray):
        return element
    return f"{kind}<{''.join(f'{n}x' for n in array.shape)}{element}>"


class Case:
    """In `body`, `%x` is the input `x`, `$x` its type, and `%r` must come to equal `r`.

    Inputs default to those in `USUAL`. `b` is a memref, which must come to equal `after`.
    A Python integer is an index that the compiler cannot see.
    """

    def __init__(self, body, r=None, after=None, helpers="", **inputs):
        self.body, self.r, self.after, self.helpers = body, r, after, helpers
        used = set(re.findall(r"[%$](\w+)", body))
        self.inputs = {name: each for name, each in USUAL.items() if name in used} | inputs

    def text(self):
        arguments, lines, types = [], [], {}
        named = self.inputs | ({} if self.r is None else {"r": self.r})
        for name, given in named.items():
            array = np.int32(given) if type(given) is int else given
            buffer, vector = spelled(array, "memref"), spelled(array)
            if type(given) is int:
                buffer, vector = "memref<index>", "index"
            place = f"%{name}_[{', '.join(['%c0'] * array.ndim)}]"
            is_scalar, is_buffer = not isinstance(array, np.ndarray), name == "b"
            access = f"{place} : {buffer}" + f", {vector}" * (not is_scalar)
            dialect = "memref" if is_scalar else "vector"
            arguments.append(f"%{name}{'_' * (not is_buffer)}: {buffer}")
            types[name] = buffer if is_buffer else vector
            if name == "r":
                lines += [self.body, f"{dialect}.store %r, {access}"]
            elif not is_buffer:
                lines.append(f"%{name} = {dialect}.load {access}")
        lines += [self.body] * (self.r is None)
        text = kernels.kernel(", ".join(arguments), "\n".join(lines), self.helpers)
        return re.sub(r"\$(\w+)", lambda found: types[found[1]], text)

    def check(self, binary, device):
        arrays = {
            name: np.array(given, "i4" if type(given) is int else None)
            for name, given in self.inputs.items()
        }
        if self.r is not None:
            arrays["r"] = np.full(self.r.shape, 77).astype(self.r.dtype)
        buffers = [each.reshape(-1) for each in arrays.values()]
        spvdialect.run(binary, buffers=buffers, groups=(1,), device=device)
        for name, wanted in (("r", self.r), ("b", self.after)):
            if wanted is not None:
                np.testing.assert_array_equal(arrays[name], wanted)


def put(array, place, value):
    copy = array.copy()
    copy[place] = value
    return copy


def maps(*subscripts, reductions):
    dims = ", ".join(sorted(set("".join(subscripts))))
    listed = ", ".join(f"affine_map<({dims}) -> ({', '.join(each)})>" for each in subscripts)
    kinds = ", ".join(f'"{"reduction" if d in reductions else "parallel"}"' for d in dims[::3])
    return f"indexing_maps = [{listed}], iterator_types = [{kinds}]"


def masked(op, types=" -> $r", passthru=""):
    return f"{'%r = ' * bool(types)}vector.mask %m{passthru} {{ {op} }} : $m{types}"


x, y, z, row, short = ints(3, 5), ints(3, 5), ints(2, 3, 4), ints(7), ints(3)
f, g, h, b, m, on = floats(3, 5), floats(5, 2), floats(3, 2), ints(4, 6), bools(3, 5), bools(7)
s, zero_d, m3 = np.int32(-4), np.array(6, "i4"), bools(3, 2, 5)
small, steps = ints(3, 5, dtype="i1") * 14, RANDOM.permutation(15).astype("i4").reshape(3, 5) - 4
padded, grid = np.pad(b, (0, 8), constant_values=s), np.indices((3, 5))
USUAL = dict(zip("xyzfghbms", (x, y, z, f, g, h, b, m, s)))
MATMUL = maps("ik", "kj", "ij", reductions="k")
SWAP = "permutation_map = affine_map<(i, j) -> (j, i)>"
READ = "vector.transfer_read %b[%i, %j], %s"
WRITE = "vector.transfer_write %x, %b[%i, %j]"

CASES = {
    # Shapes.
    "broadcast a scalar": Case("%r = vector.broadcast %s : i32 to $r", np.full((2, 3), s)),
    "broadcast 0-D": Case("%r = vector.broadcast %x : $x to $r", np.full(3, zero_d), x=zero_d),
    "stretch": Case(
        "%r = vector.broadcast %x : $x to $r", np.broadcast_to(x[:, :1], (2, 3, 4)), x=x[:, :1]
    ),
    "transpose": Case("%r = vector.transpose %z, [1, 2, 0] : $z to $r", z.transpose(1, 2, 0)),
    "shape_cast": Case("%r = vector.shape_cast %z : $z to $r", z.reshape(6, 4)),
    "shuffle": Case("%r = vector.shuffle %x, %y [4, 0, 0, 2] : $x, $y", np.r_[x, y][[4, 0, 0, 2]]),
    "shuffle 0-D": Case("%r = vector.shuffle %x, %x [1, 0] : $x, $x", np.full(2, zero_d), x=zero_d),
    "interleave": Case(
        "%r = vector.interleave %x, %y : $x -> $r", np.dstack([x, y]).reshape(3, 10)
    ),
    "deinterleave": Case(
        "%e, %o = vector.deinterleave %z : $z -> $r\n%r = arith.subi %e, %o : $r",
        z[..., ::2] - z[..., 1::2],
    ),
    "bitcast to wider": Case(
        "%r = vector.bitcast %x : $x to $r", z.astype("i1").view("i4"), x=z.astype("i1")
    ),
    "bitcast to narrower": Case("%r = vector.bitcast %f : $f to $r", f.view("i2")),
    "bitcast booleans": Case(
        "%w = vector.bitcast %m : $m to vector<2xi8>\n%n = arith.addi %w, %w : vector<2xi8>\n"
        "%r = vector.bitcast %n : vector<2xi8> to $r",
        np.r_[False, on, False, ~on],
        m=np.r_[on, True, ~on, False],
    ),
    "extract": Case("%r = vector.extract %z[1, 2] : $r from $z", z[1, 2]),
    "extract 0-D": Case("%r = vector.extract %x[] : i32 from $x", zero_d[()], x=zero_d),
    "extract dynamic": Case(
        "%r = vector.extract %z[%i, 1, %j] : i32 from $z", z[1, 1, 2], i=1, j=2
    ),
    "insert": Case("%r = vector.insert %s, %x[2, 1] : i32 into $x", put(x, (2, 1), s)),
    "insert dynamic": Case(
        "%r = vector.insert %v, %x[%i] : $v into $x", put(x, 1, y[0]), v=y[0], i=1
    ),
    "extract a slice": Case(
        "%r = vector.extract_strided_slice %z {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]}"
        " : $z to $r",
        z[1:, 1:],
    ),
    "insert a slice": Case(
        "%r = vector.insert_strided_slice %v, %z {offsets = [1, 1, 2], strides = [1, 1]}"
        " : $v into $z",
        put(z, np.s_[1, 1:, 2:], x[:2, :2]),
        v=x[:2, :2],
    ),
    "elements": Case(
        "%e:3 = vector.to_elements %x : $x\n"
        "%r = vector.from_elements %e#2, %e#0, %e#1, %e#1, %e#0, %e#2 : $r",
        short[[[2, 0, 1], [1, 0, 2]]],
        x=short,
    ),
    "step": Case(
        "%n = vector.step : vector<6xindex>\n%r = arith.index_cast %n : vector<6xindex> to $r",
        np.arange(6, dtype="i4"),
    ),
    "constant": Case(f"%r = arith.constant dense<{x.tolist()}> : $r", x),
    "poison": Case(
        "%p = ub.poison : vector<2x7xi32>\n"
        "%v = vector.insert %x, %p[1] : $x into vector<2x7xi32>\n"
        "%r = vector.extract %v[1] : $r from vector<2x7xi32>",
        row,
        x=row,
    ),
    "create_mask": Case(
        "%r = vector.create_mask %i, %j : $r", (grid[0] < 9) & (grid[1] < 2), i=9, j=2
    ),
    "negative bound": Case("%r = vector.create_mask %i : $r", np.zeros(5, "?"), i=-1),
    "constant_mask": Case("%r = vector.constant_mask [2, 3] : $r", (grid[0] < 2) & (grid[1] < 3)),
    # Lane by lane.
    "select": Case(
        "%c = arith.cmpi slt, %x, %y : $x\n%r = arith.select %c, %x, %y : vector<3x5xi1>, $x",
        np.minimum(x, y),
    ),
    "select a whole": Case("%r = arith.select %c, %x, %y : $x", y, c=np.False_),
    "two results": Case(
        "%l, %u = arith.mulsi_extended %x, %y : $x\n%r = arith.xori %l, %u : $x",
        x * y ^ x * y >> 31,
    ),
    "math": Case("%r = math.absf %f : $f", abs(f)),
    "fma": Case("%r = vector.fma %f, %f, %f : $f", f * f + f),
    "short beside long": Case(
        "%v = vector.extract %z[0, 1] : $r from $z\n%n = arith.constant dense<3> : $r\n"
        "%t = arith.addi %n, %n : $r\n%r = arith.muli %v, %t : $r",
        z[0, 1] * 6,
    ),
    "across a subgroup": Case("%r = gpu.subgroup_reduce add %x : ($x) -> $x", row, x=row),
    # Control flow.
    "for": Case(
        "%q, %r = scf.for %n = %c0 to %i step %c1 iter_args(%u = %s, %v = %x) -> (i32, $x) {\n"
        "%w = vector.broadcast %u : i32 to $x\n%t = arith.addi %v, %w : $x\n"
        "%d = arith.addi %u, %u : i32\nscf.yield %d, %t : i32, $x\n}",
        x + 7 * s,
        i=3,
    ),
    "while and if": Case(
        "%q, %r = scf.while (%v = %x, %n = %c0) : ($x, index) -> (index, $x) {\n"
        "%go = arith.cmpi ult, %n, %i : index\nscf.condition(%go) %n, %v : index, $x\n} do {\n"
        "^bb0(%n: index, %v: $x):\n%first = arith.cmpi eq, %n, %c0 : index\n"
        "%t = scf.if %first -> $x { scf.yield %y : $x } else {\n"
        "%d = arith.addi %v, %v : $x\nscf.yield %d : $x }\n"
        "%k = arith.addi %n, %c1 : index\nscf.yield %t, %k : $x, index\n}",
        y * 4,
        i=3,
    ),
    "short in a loop": Case(
        "%r = scf.for %n = %c0 to %i step %c1 iter_args(%v = %x) -> ($x) {\n"
        "%t = vector.shuffle %v, %v [1, 2, 0] : $x, $x\nscf.yield %t : $x\n}",
        np.roll(short, -2),
        x=short,
        i=2,
    ),
    "call": Case(
        "%r = func.call @twice(%x) : ($x) -> $x",
        x * 2,
        helpers="func.func @twice(%v: $x) -> $x {\n%t = arith.addi %v, %v : $x\nreturn %t : $x\n}",
    ),
    # Products and reductions.
    "contract": Case(f"%r = vector.contract {{{MATMUL}}} %f, %g, %h : $f, $g into $h", f @ g + h),
    "contract bytes": Case(
        f"%r = vector.contract {{{maps('ik', 'jk', 'ji', reductions='k')}}} %x, %y, %a"
        " : $x, $y into $a",
        small[:2].astype("i4") @ small.T.astype("i4") + x[:2, :3],
        x=small,
        y=small[:2],
        a=x[:2, :3],
    ),
    "contract to a scalar": Case(
        f"%r = vector.contract {{{maps('ij', 'ji', '', reductions='ij')}, "
        "kind = #vector.kind<maxsi>} %x, %y, %s : $x, $y into i32",
        max((x * y).max(), s),
        y=y.T.copy(),
    ),
    "contract masked": Case(
        masked(f"vector.contract {{{MATMUL}}} %f, %g, %h : $f, $g into $h"),
        np.einsum("ik,kj,ijk->ij", f, g, m3) + h,
        m=m3,
    ),
    "outerproduct": Case(
        "%r = vector.outerproduct %x, %y : $x, $y", np.outer(short, row), x=short, y=row
    ),
    "outerproduct masked": Case(
        masked("vector.outerproduct %x, %y, %f : $x, $y"),
        np.outer(h[:, 0], g[:, 0]) * m + f,
        x=h[:, 0],
        y=g[:, 0],
    ),
    "axpy": Case(
        "%r = vector.outerproduct %x, %s, %x {kind = #vector.kind<minsi>} : $x, i32",
        np.minimum(row * s, row),
        x=row,
    ),
    "multi_reduction": Case(
        "%r = vector.multi_reduction <add>, %z, %a [0, 2] : $z to $a",
        z.sum((0, 2), "i4") + short,
        a=short,
    ),
    "multi_reduction masked": Case(
        masked("vector.multi_reduction <maximumf>, %f, %a [1] : $f to $a"),
        np.maximum(f.max(1, where=m, initial=-99), h[:, 0]),
        a=h[:, 0],
    ),
    "reduction with acc": Case(
        "%r = vector.reduction <add>, %x, %s : $x into i32", row.sum(dtype="i4") + s, x=row
    ),
    "reduction of booleans": Case(
        masked("vector.reduction <minsi>, %x : $x into i1"), np.False_, m=on, x=~on
    ),
    "inclusive scan": Case(
        "%r, %t = vector.scan <add>, %x, %a {inclusive = true, reduction_dim = 1 : i64} : $x, $a",
        x.cumsum(1, "i4"),
        a=short,
    ),
    "exclusive scan": Case(
        "%t, %l = vector.scan <mul>, %x, %a {inclusive = false, reduction_dim = 0 : i64} : $x, $a\n"
        "%w = vector.broadcast %l : $a to $x\n%r = arith.addi %t, %w : $x",
        np.r_[y[:1], x[:2]].cumprod(0, "i4") + y[0] * x[0] * x[1],
        a=y[0],
    ),
    # Memory.
    "read past the ends": Case(f"%r = {READ} : $b, $r", padded[2:5, 3:8], i=2, j=3),
    "read transposed and masked": Case(
        f"%r = {READ}, %m {{{SWAP}}} : $b, $r",
        np.where(m, padded[2:5, :5], s).T,
        i=2,
        j=0,
    ),
    "read a column, broadcast": Case(
        f"%r = {READ} {{in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>}}"
        " : $b, $r",
        np.tile(padded[1:6, 4:5], 2),
        i=1,
        j=4,
    ),
    "read 0-D": Case(f"%r = {READ} : $b, $r", np.array(b[3, 4]), i=3, j=4),
    "read with a passthru": Case(
        masked(f"{READ} : $b, $r", passthru=", %x"),
        np.where(m, padded[2:5, 3:8], x),
        i=2,
        j=3,
    ),
    "write past the ends": Case(
        f"{WRITE} {{{SWAP}}} : $x, $b",
        after=put(b, np.s_[1:, 4:], x.T[:3, :2]),
        i=1,
        j=4,
    ),
    "write masked": Case(
        masked(f"{WRITE} : $x, $b", ""),
        after=put(b, np.s_[1:, 1:], np.where(m, x, b[1:, 1:])),
        i=1,
        j=1,
    ),
    "maskedload": Case(
        "%r = vector.maskedload %b[%c1, %c2], %m, %x : $b, $m, $x into $r",
        np.r_[b[1, 2], row[1], b[1, 4:], row[4:]],
        x=row,
        m=np.array([1, 0, 1, 1, 0, 0, 0], "?"),
    ),
    "maskedstore": Case(
        "vector.maskedstore %b[%c1, %c0], %m, %x : $b, $m, $x",
        after=put(b, np.s_[1:, :5], np.where(m, x, b[1:, :5])),
    ),
    "expandload": Case(
        "%r = vector.expandload %b[%c3, %c2], %m, %x : $b, $m, $x into $r",
        put(row, on, b[3, 2:]),
        x=row,
        m=on,
    ),
    "compressstore": Case(
        "vector.compressstore %b[%c3, %c2], %m, %x : $b, $m, $x",
        after=put(b, np.s_[3, 2:], row[on]),
        x=row,
        m=on,
    ),
    "gather": Case(
        "%r = vector.gather %b[%c1, %c2] [%n], %m, %x : $b, $n, $m, $x into $r",
        np.where(m, b.flat[steps + 8], x),
        n=np.where(m, steps, 1000),
    ),
    "scatter": Case(
        "vector.scatter %b[%c1, %c2] [%n], %m, %x : $b, $n, $m, $x",
        after=put(b.ravel(), steps[m] + 8, x[m]).reshape(b.shape),
        n=steps.astype("i1"),
    ),
    "memref of long vectors": Case(
        "%t = memref.alloca() : memref<2x$x>\n"
        "memref.store %x, %t[%i] : memref<2x$x>\n"
        "%r = vector.transfer_read %t[%i], %y : memref<2x$x>, $r",
        np.stack([x, y]),
        i=1,
    ),
    "global of long vectors": Case(
        "%t = memref.get_global @g : memref<2x$x, 3>\nmemref.store %x, %t[%c1] : memref<2x$x, 3>\n"
        "%r = memref.load %t[%c1] : memref<2x$x, 3>",
        x,
        helpers="memref.global @g : memref<2x$x, 3> = uninitialized",
    ),
    "type_cast": Case(
        "%t = vector.type_cast %b : $b to memref<$r>\n%r = memref.load %t[] : memref<$r>\n"
        "%u = vector.type_cast %t : memref<$r> to memref<4x$x>\n"
        "memref.store %x, %u[%i] : memref<4x$x>",
        b,
        after=put(b, 2, row[:6]),
        x=row[:6],
        i=2,
    ),
}


def unsigned(choose):
    return lambda p, q: choose(p.view("u4"), q.view("u4")).view("i4")


KINDS = {
    "add": (np.add, 0),
    "mul": (np.multiply, 1),
    "and": (np.bitwise_and, -1),
    "or": (np.bitwise_or, 0),
    "xor": (np.bitwise_xor, 0),
    "minsi": (np.minimum, 2**31 - 1),
    "maxsi": (np.maximum, -(2**31)),
    "minui": (unsigned(np.minimum), -1),
    "maxui": (unsigned(np.maximum), 0),
    "minnumf": (np.fmin, np.nan),
    "maxnumf": (np.fmax, np.nan),
    "minimumf": (np.minimum, np.inf),
    "maximumf": (np.maximum, -np.inf),
}
for kind, (combine, neutral) in KINDS.items():
    terms = np.array([3, -5, 7, 2, -1, 6, 9], "f4" if kind.endswith("f") else "i4")
    total = f"vector.reduction <{kind}>, %x : $x into $s"
    CASES[f"reduction {kind}"] = Case(
        f"%all = {total}\n%some = vector.mask %m {{ {total} }} : $m -> $s\n"
        f"%off = vector.constant_mask [0] : $m\n%none = vector.mask %off {{ {total} }} : $m -> $s\n"
        "%r = vector.from_elements %all, %some, %none : $r",
        np.array([reduce(combine, terms), reduce(combine, terms[on]), neutral], terms.dtype),
        x=terms,
        m=on,
        s=terms[0],
    )


@pytest.mark.parametrize("name", CASES)
def test_an_op_gives_numpys_result(name):
    case = CASES[name]
    binary = kernels.compiled(case.text())
    case.check(binary, "cpu")
    oracles.require_vulkan()
    case.check(optimized(binary), "vulkan")


def test_kernel_arguments_may_hold_long_vectors(device):
    type = "memref<?xvector<2x3xf32>>"
    view = "memref<2xvector<2x3xf32>, strided<[2], offset: 1>>"
    body = f"""
        %odd = memref.subview %b[1] [2] [2] : {type} to {view}
        %length = memref.dim %b, %c0 : {type}
        %last = arith.subi %length, %c1 : index
        %x = memref.load %b[%last] : {type}
        %y = arith.negf %x : vector<2x3xf32>
        memref.store %y, %odd[%c1] : {view}"""
    data = floats(5, 2, 3)
    for (found,) in each_way.outcomes(kernels.kernel(f"%b: {type}", body), device, data):
        np.testing.assert_array_equal(found, put(data, 3, -data[4]))


def test_short_vectors_stay_whole():
    text = """func.func @f(%b: memref<2xvector<4xf32>>, %i: index) {
        %unused = arith.constant dense<1.0> : vector<4xf32>
        %x = memref.load %b[%i] : memref<2xvector<4xf32>>
        %y = math.exp %x : vector<4xf32>
        memref.store %y, %b[%i] : memref<2xvector<4xf32>>
        return
    }"""
    assert str(each_way.after("convert-vector-to-scf", text)) == str(spvdialect.parse(text))


def test_a_function_keeps_its_type_and_its_blocks_may_come_in_any_order():
    text = """func.func @f(%x: vector<2x3xi32>) -> vector<3xi32> {
        cf.br ^first
    ^second:
        %row = vector.extract %sum[1] : vector<3xi32> from vector<2x3xi32>
        return %row : vector<3xi32>
    ^first:
        %sum = arith.addi %x, %x : vector<2x3xi32>
        cf.br ^second
    }"""
    module = each_way.after("builtin.module(func.func(convert-vector-to-scf))", text)
    names = each_way.names_in(module)
    assert names.count("arith.addi") == 3 and names.count("vector.from_elements") == 1


def test_a_reduction_keeps_its_flags():
    text = """func.func @f(%x: vector<2xf32>) -> f32 {
        %0 = vector.reduction <add>, %x fastmath<reassoc> : vector<2xf32> into f32
        return %0 : f32
    }"""
    assert "fastmath<reassoc> : f32" in str(each_way.after("convert-vector-to-scf", text))


@pytest.mark.parametrize(
    ("arguments", "body", "message"),
    [
        ("", "%0 = vector.step : vector<[4]xindex>", "'vector.step' .* length is not known"),
        ("", "%0 = vector.vscale", "'vector.vscale' op is about scalable vectors"),
        ("", "%0 = ub.poison : vector<99999x99999xi8>", "'ub.poison' .* limit of 5000 lanes"),
        (
            "%x: i32",
            "%0 = vector.broadcast %x : i32 to vector<30x30xi32>\n"
            f"%1 = vector.contract {{{MATMUL}}} %0, %0, %0"
            " : vector<30x30xi32>, vector<30x30xi32> into vector<30x30xi32>",
            "'vector.contract' op exceeds the limit of 5000 unrolled ops",
        ),
        (
            "%x: f32",
            "%t = tensor.empty() : tensor<8xf32>\n"
            "%0 = vector.transfer_read %t[%c0], %x : tensor<8xf32>, vector<8xf32>",
            "'vector.transfer_read' .* bufferize first",
        ),
        (
            "%b: memref<8xf32>, %x: f32",
            "%0 = vector.transfer_read %b[%c0], %x : memref<8xf32>, vector<8xi32>",
            "'vector.transfer_read' .* made of the elements",
        ),
        (
            "%x: vector<2xsi32>",
            "%0 = vector.reduction <add>, %x : vector<2xsi32> into si32",
            "'vector.reduction' .* must be signless",
        ),
        (
            "%x: vector<2xi32>, %y: i32",
            "%0 = vector.multi_reduction <minnumf>, %x, %y [0] : vector<2xi32> to i32",
            "cannot combine 'i32' by 'minnumf'",
        ),
        (
            "%x: vector<2xindex>",
            "%0 = vector.bitcast %x : vector<2xindex> to vector<4xi32>",
            "'vector.bitcast' op takes the bits of an index",
        ),
        (
            "",
            "%0 = vector.step : vector<5xindex>\nvector.print %0 : vector<5xindex>",
            "'vector.print' op",
        ),
    ],
)
def test_errors_name_the_op_and_the_cause(monkeypatch, arguments, body, message):
    monkeypatch.setattr(lanes, "MAX_UNROLLED_OPS", 5000)
    with pytest.raises(spvdialect.Error, match=rf"^<string>:\d+:\d+: error: .*{message}"):
        spvdialect.compile(spvdialect.parse(kernels.kernel(arguments, body)))


def test_a_kernel_takes_a_long_vector_as_its_lanes(device):
    body = """%i = arith.index_cast %n : i8 to index
        vector.transfer_write %x, %b[%i, %c1] : vector<3x5xi32>, memref<?x?xi32>"""
    text = kernels.kernel("%x: vector<3x5xi32>, %b: memref<?x?xi32>, %n: i8", body)
    pushed = [x.tolist(), 1, *b.shape]
    for (found,) in each_way.outcomes(text, device, b, push_constants=pushed):
        np.testing.assert_array_equal(found, put(b, np.s_[1:, 1:], x))
