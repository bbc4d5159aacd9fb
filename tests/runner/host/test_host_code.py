"""Host functions that launch nothing."""

import math
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import spvdialect

INDICES = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(5))


def program(signature, body, others=""):
    text = f"{others}\nfunc.func @main{signature} {{\n{INDICES}{body}\n}}"
    return spvdialect.load(spvdialect.parse(text))


def main(signature, body, *arguments, others=""):
    return program(signature, body, others).call("main", *arguments)


def same(found, expected):
    return np.array_equal(found, expected, equal_nan=True)


@pytest.mark.parametrize(
    ("op", "type", "operands", "expected"),
    [
        ("arith.addi %0, %1", "i8", (100, 100), -56),
        ("arith.divui %0, %1", "i8", (-2, 200), 1),
        ("arith.floordivsi %0, %1", "index", (-7, 2), -4),
        ("arith.muli %0, %1", "index", (1 << 20, 1 << 20), 1 << 40),
        ("arith.xori %0, %1", "i1", (True, np.False_), True),
        ("arith.addf %0, %1", "f32", (1.0, 2.0**-30), 1.0),
        ("arith.divf %0, %1", "f16", (0.0, 0), math.nan),
        ("arith.maximumf %0, %1", "f32", (1.0, math.nan), math.nan),
        ("arith.maxnumf %0, %1", "f32", (1.0, math.nan), 1.0),
        ("arith.maxnumf %0, %1", "f32", (0.0, -0.0), 0.0),
        ("arith.negf %0", "f32", (math.nan,), math.nan),
        ("math.exp %0", "f64", (1.0,), math.e),
        ("math.exp %0", "f64", (1000.0,), math.inf),
        ("math.log %0", "f32", (0.0,), -math.inf),
        ("math.acos %0", "f32", (2.0,), math.nan),
        ("math.powf %0, %1", "f32", (-1.0, 0.5), math.nan),
        ("complex.mul %0, %1", "complex<f32>", (1 + 2j, 3j), -6 + 3j),
        ("complex.div %0, %1", "complex<f64>", (-6 + 3j, 3j), 1 + 2j),
        (
            "arith.subi %0, %1",
            "vector<2x3xi16>",
            ([[1, 2, 3], [4, 5, 6]], np.ones((2, 3), int)),
            [[0, 1, 2], [3, 4, 5]],
        ),
    ],
)
def test_arithmetic(op, type, operands, expected):
    names = ", ".join(f"%{n}: {type}" for n in range(len(operands)))
    found = main(f"({names}) -> {type}", f"%r = {op} : {type}\nreturn %r : {type}", *operands)
    assert same(found, expected)


def test_an_undefined_result_is_an_error_at_its_op():
    with pytest.raises(spvdialect.Error, match=r":8:.*'arith.divsi' op has no defined .* -5, 0"):
        main("(%a: index)", "%r = arith.divsi %a, %c0 : index\nreturn", -5)


def test_structured_control_flow():
    body = """
    %sum = scf.for %i = %c0 to %n step %c2 iter_args(%s = %c0) -> index {
      %m = affine.apply affine_map<(d) -> (d mod 3)>(%i)
      %term = scf.index_switch %m -> index
      case 1 { scf.yield %i : index }
      case 2 { scf.yield %c1 : index }
      default { scf.yield %c0 : index }
      %more = index.add %s, %term
      scf.yield %more : index
    }
    %power = scf.while (%p = %c1) : (index) -> index {
      %small = arith.cmpi slt, %p, %n : index
      scf.condition(%small) %p : index
    } do {
    ^bb0(%q: index):
      %twice = arith.muli %q, %c2 : index
      scf.yield %twice : index
    }
    %total = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %n) step (%c1, %c4) init (%c0) -> index {
      %product = arith.muli %i, %j : index
      scf.reduce(%product : index) {
      ^bb0(%x: index, %y: index):
        %z = arith.addi %x, %y : index
        scf.reduce.return %z : index
      }
    }
    scf.forall (%i) in (3) { memref.store %i, %out[%i] : memref<3xindex> }
    return %sum, %power, %total : index, index, index"""
    out = np.zeros(3, np.int32)
    found = main("(%n: index, %out: memref<3xindex>) -> (index, index, index)", body, 11, out)
    assert (found, out.tolist()) == ((16, 16, 45), [0, 1, 2])


COUNT = """
func.func private @count(%n: index) -> index {
  %one = arith.constant 1 : index
  %narrow = arith.index_cast %n : index to i32
  cf.switch %narrow : i32, [default: ^more, 0: ^done(%n : index)]
^more:
  %less = arith.subi %n, %one : index
  %f = func.constant @count : (index) -> index
  %rest = func.call_indirect %f(%less) : (index) -> index
  %all = arith.addi %rest, %n : index
  cf.br ^done(%all : index)
^done(%r: index):
  return %r : index
}"""


def test_branches_and_deep_recursion():
    body = "%r = call @count(%n) : (index) -> index\nreturn %r : index"
    assert main("(%n: index) -> index", body, 3000, others=COUNT) == 3000 * 3001 // 2


def test_endless_recursion_is_an_error():
    with pytest.raises(spvdialect.Error, match="more than 100000 deep"):
        spvdialect.load(spvdialect.parse("func.func @f() { call @f() : () -> ()\nreturn }")).call(
            "f"
        )


def test_an_endless_loop_can_be_interrupted():
    endless = program("()", "cf.br ^again\n^again: cf.br ^again")
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        endless.call("main")


def strided(shape, strides, offset):
    return f"memref<{shape}xi32, strided<[{strides}], offset: {offset}>>"


VIEWS = [
    (
        "subview %a[%c1, %c0] [%c2, %c3] [%c2, %c2]",
        strided("?x?", "?, ?", "?"),
        lambda a: a[1::2, ::2],
    ),
    ("subview %a[1, 2] [3, 1] [1, 1]", strided(3, 6, 8), lambda a: a[1:, 2]),
    ("subview %a[1, 2] [1, 1] [1, 1]", strided(1, 1, 8), lambda a: a[1, 2:3]),
    ("transpose %a (i, j) -> (j, i)", strided("6x4", "1, 6", 0), np.transpose),
    ("collapse_shape %a [[0, 1]]", "memref<24xi32>", np.ravel),
    (
        "expand_shape %a [[0], [1, 2]] output_shape [4, 2, 3]",
        "memref<4x2x3xi32>",
        lambda a: a.reshape(4, 2, 3),
    ),
    (
        "reinterpret_cast %a to offset: [5], sizes: [4], strides: [5]",
        strided(4, 5, 5),
        lambda a: a.ravel()[5::5],
    ),
    ("cast %a", "memref<*xi32>", lambda a: a),
]


@pytest.mark.parametrize(("op", "type", "view"), VIEWS, ids=[op.split()[0] for op, *_ in VIEWS])
def test_a_view_is_returned_as_one(op, type, view):
    a, to = np.arange(24, dtype=np.int32).reshape(4, 6), "into" if "_shape" in op else "to"
    body = f"%v = memref.{op} : memref<4x6xi32> {to} {type}\nreturn %v : {type}"
    found = main(f"(%a: memref<4x6xi32>) -> {type}", body, a)
    assert same(found, view(a)) and np.shares_memory(found, a)


def test_bytes_viewed_reshaped_and_grown():
    body = """
    %floats = memref.view %a[%c4][%c2] : memref<?xi8> to memref<?xf32>
    %copy = memref.alloc(%c2) : memref<?xf32>
    memref.copy %floats, %copy : memref<?xf32> to memref<?xf32>
    %grown = memref.realloc %copy(%c4) : memref<?xf32> to memref<?xf32>
    %r = memref.reshape %grown(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x?xf32>
    return %r : memref<?x?xf32>"""
    signature = "(%a: memref<?xi8>, %shape: memref<2xi32>) -> memref<?x?xf32>"
    found = main(signature, body, np.float32([1, 2, 3]).view("i1"), np.int32([2, 2]))
    assert found.shape == (2, 2) and found[0].tolist() == [2, 3]


def test_vectors_and_atomics():
    body = """
    %pad = arith.constant -1.0 : f32
    %v = vector.transfer_read %a[%c1], %pad : memref<?xf32>, vector<8xf32>
    %sum = vector.reduction <add>, %v : vector<8xf32> into f32
    %pair = vector.broadcast %sum : f32 to vector<3xf32>
    memref.store %pair, %b[%c1] : memref<2xvector<3xf32>>
    %old = memref.atomic_rmw maximumf %sum, %a[%c0] : (f32, memref<?xf32>) -> f32
    return %old : f32"""
    a, b = np.float32([1, 10, 20]), np.zeros((2, 3), np.float32)
    assert main("(%a: memref<?xf32>, %b: memref<2xvector<3xf32>>) -> f32", body, a, b) == 1
    assert (a[0], b.tolist()) == (24, [[0] * 3, [24] * 3])


@pytest.mark.parametrize(("kind", "left"), [("maxs", 3), ("maxu", -5), ("mins", -5), ("minu", 3)])
def test_an_atomic_extreme_respects_the_sign(kind, left):
    body = f"""%old = memref.atomic_rmw {kind} %v, %a[] : (i32, memref<i32>) -> i32
    return %old : i32"""
    a = np.array(3, np.int32)
    assert (main("(%a: memref<i32>, %v: i32) -> i32", body, a, -5), a) == (3, left)


def test_globals_last_from_call_to_call():
    others = """memref.global "private" @total : memref<i64> = dense<100>
    memref.global "private" constant @steps : memref<2x2xi64> = dense<[[1, 2], [-3, 4]]>"""
    body = """%total = memref.get_global @total : memref<i64>
    %steps = memref.get_global @steps : memref<2x2xi64>
    %step = memref.load %steps[%c1, %c0] : memref<2x2xi64>
    %old = memref.load %total[] : memref<i64>
    %new = arith.addi %old, %step : i64
    memref.store %new, %total[] : memref<i64>
    return %total : memref<i64>"""
    counter = program("() -> memref<i64>", body, others)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(counter.call, ["main"] * 20))
    assert sorted(map(int, found)) == list(range(40, 100, 3))


ROW = "memref<?xindex>"
NEW = f"%b = memref.alloc(%c2) : {ROW}\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            f"%x = memref.load %a[%c3] : {ROW}",
            r"'memref.load' op is out of bounds: \[3\] in .*\[3\]",
        ),
        (f"{NEW}memref.copy %a, %b : {ROW} to {ROW}", r"cannot copy the sizes \[3\] to \[2\]"),
        (f"{NEW}memref.dealloc %b : {ROW}\nmemref.store %c0, %b[%c0] : {ROW}", "has been freed"),
        (f"%n = index.constant -1\n%b = memref.alloc(%n) : {ROW}", "one is negative"),
        (f"%n = index.constant {1 << 60}\n%b = memref.alloc(%n) : {ROW}", "cannot get .* bytes"),
        (f"%n = index.constant {1 << 31}\nmemref.store %n, %a[%c0] : {ROW}", "is an int32"),
        (f"%b = memref.cast %a : {ROW} to memref<4xindex>", r"sizes \[3\].* for 'memref<4xindex>'"),
        (
            f"%b = memref.subview %a[0] [%c4] [1] : {ROW} to memref<?xindex, strided<[1]>>",
            "out of bounds",
        ),
        ('%no = arith.constant false\ncf.assert %no, "too few"', "failed: too few"),
        (f"memref.store %c1, %a[%c0] : {ROW}\n%i = gpu.block_id x", "cannot be run on the host"),
        (
            f"memref.store %c1, %a[%c0] : {ROW}\ncall @print() : () -> ()",
            "'print', which has no body",
        ),
        (
            "%g = memref.get_global @g : memref<index>\nmemref.store %c1, %g[] : memref<index>",
            "'g', which is read-only",
        ),
    ],
)
def test_faults_name_their_op(body, message):
    others = "func.func private @print()\nmemref.global constant @g : memref<index> = dense<1>"
    a = np.zeros(3, np.int32)
    with pytest.raises(spvdialect.Error, match=rf"<string>:\d+:\d+: error: .*{message}"):
        main(f"(%a: {ROW})", f"{body}\nreturn", a, others=others)
    assert not a.any()


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("type", "given", "message"),
    [
        ("memref<?xf32>", [1.0], "a list and not a NumPy array"),
        ("memref<?xf32>", np.zeros(2), "holds float64 and not float32"),
        ("memref<?xf32>", np.zeros(2, ">f4"), "holds >f4 and not float32"),
        ("memref<?xindex>", np.zeros(2, "i8"), "an index in a memref has 32 bits"),
        ("memref<?xf32>", np.zeros((2, 1), "f4"), r"the shape \(2, 1\)"),
        ("memref<?x3xf32>", np.zeros((3, 2), "f4"), r"the shape \(3, 2\)"),
        ("memref<?xvector<2xf32>>", np.zeros((3, 3), "f4"), r"the shape \(3, 3\)"),
        ("memref<?x?xf32>", np.zeros((3, 2), "f4").T, "not contiguous"),
        ("memref<?xf32>", np.zeros(9, "u1")[1:].view("f4"), "not aligned"),
        ("memref<?xf32, strided<[2]>>", np.zeros(3, "f4"), r"strides of \(4,\) bytes"),
        ("memref<?xf32, strided<[?]>>", np.zeros(3, "f4")[::-1], "a negative stride"),
        ("memref<?xf32, strided<[1], offset: 2>>", np.zeros(3, "f4")[1:], "starts 2 elements into"),
        ("i8", 256, "has type i8, and cannot be 256"),
        ("index", 1.5, "has type index, and cannot be 1.5"),
        ("f32", "1", "cannot be '1'"),
        ("f32", np.zeros(1, "f4"), r"cannot be an array of the shape \(1,\)"),
    ],
)
def test_a_wrong_argument_is_named_before_anything_runs(type, given, message):
    a = np.zeros(3, np.int32)
    with pytest.raises(spvdialect.Error, match=f"argument #1 of 'main' .*{message}"):
        main(f"(%a: {ROW}, %b: {type})", f"memref.store %c1, %a[%c0] : {ROW}\nreturn", a, given)
    assert not a.any()


def test_writes_are_followed_through_calls_loops_and_views():
    others = """func.func @clear(%a: memref<2xindex>, %i: index) {
      memref.store %i, %a[%i] : memref<2xindex>
      return
    }"""
    body = f"""%r:2 = scf.for %i = %c0 to %c1 step %c1
        iter_args(%x = %a, %y = %b) -> ({ROW}, {ROW}) {{
      scf.yield %x, %y : {ROW}, {ROW}
    }}
    %v = memref.cast %r#1 : {ROW} to memref<2xindex>
    call @clear(%v, %c1) : (memref<2xindex>, index) -> ()
    return"""
    clear, b = program(f"(%a: {ROW}, %b: {ROW})", body, others), np.zeros(2, np.int32)
    clear.call("main", read_only(b.copy()), b)
    assert b.tolist() == [0, 1]
    with pytest.raises(spvdialect.Error, match="argument #1 of 'main' is read-only"):
        clear.call("main", b, read_only(b.copy()))


def test_a_wrong_name_or_count():
    with pytest.raises(spvdialect.Error, match="no host function 'f'; it has 'main'"):
        program("()", "return").call("f")
    with pytest.raises(spvdialect.Error, match=r"'main' takes \(f32\), but is given 0 arguments"):
        main("(%a: f32)", "return")
