"""The directives of formats, on twins of MLIR's ops where mlir-opt can judge them."""

import re
from contextlib import nullcontext

import pytest

import spvdialect
from spvdialect import ir
from support import oracles
from support.specs import SAMPLES, files_for, imported

TWINS = """
func.func @f(%n: index, %k: i32, %x: f32, %c: i1, %m: memref<8x8xf32>, %u: vector<2x1xf32>) {
  scf.for %i = %n to %n step %n {
  }
  %r:2 = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x, %b = %c) -> (f32, i1) : i32 {
    scf.yield %a, %b : f32, i1
  } {note}
  scf.if %c {} else { scf.yield }
  %s = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %x : f32 }
  %w = scf.while (%a = %x) : (f32) -> i1 { scf.condition(%c) %c : i1 } do {
  ^bb0(%b: i1):
    scf.yield %x : f32
  } attributes {note}
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  %v = memref.subview %m[%n, 0] [4, %n] [1, 1]
    : memref<8x8xf32> to memref<4x?xf32, strided<[8, 1], offset: ?>>
  %d:3 = affine.delinearize_index %n into (4, %n, 2) : index, index, index
  %e:6 = memref.extract_strided_metadata %m
    : memref<8x8xf32> -> memref<f32>, index, index, index, index, index
  %o:2 = memref.distinct_objects %m, %e#0 : memref<8x8xf32>, memref<f32>
  vector.print %x : f32 punctuation <comma>
  vector.print punctuation <newline> str "a"
  %t = vector.transpose %u, [1, 0] : vector<2x1xf32> to vector<1x2xf32>
  %l:2 = vector.to_elements %t : vector<1x2xf32>
  vector.print
  return
}
"""
OWN = [
    "%0:3 = ods.split[%arg0, %arg1] [%arg0] : (i32, f32, i32) -> [i1] [] [f32, i8]",
    "%0 = ods.split[] [] : () -> [] [i1] []",
    "ods.zip(%arg0, %arg0) (%arg1, %arg1) : (i32, i32, f32, f32) -> ()",
    "ods.nest[(%arg0, %arg1), (), (%arg0)] : [(i32, f32), (), (i32)]",
    "ods.nest[] {note} : []",
    "ods.tile [[%arg0 : i32], 4, [-8]]",
    "ods.lock shared for %arg0, now",
    'ods.lock alone forever, now <{depth = 2 : i32, label = "a"}> {note}',
    "ods.pass(%arg0 : i32, %arg1 : f32)\n     {note}",
]
FAULTS = {
    'ods.print str "a" str "b"': "the clause 'str' stands twice",
    "ods.for %i = %n to %n step %n iter_args(%a = %n) -> (i1) {}": "expects different type",
    '"ods.distinct_objects"(%c) : (i1) -> f32': "#0 of 'outputs' must be 'i1', but got 'f32'",
    "ods.if %c { return }": "expects regions to end with 'ods.yield'",
    "ods.subview %n[9223372036854775808] [] [] : index to i1": "integer value too large",
    "ods.extract_strided_metadata %n : index -> i1, index, index": "cannot share 3 results evenly",
    "ods.zip(%n) () : (index) -> ()": "needs lists of operands of one size, but has [0, 1]",
    '"ods.zip"(%n) : (index) -> ()': "cannot share 1 operands evenly",
    '"ods.nest"(%n) <{sizes = array<i32: 2>}> : (index) -> ()': "does not share out 1 values",
    '"ods.delinearize_index"(%n, %n) <{static_basis = array<i64: 2>}> : (index, index) -> ()': (
        "'static_basis' has 0 dynamic entries, but 1 values"
    ),
    '"ods.split"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()': "'resultSegmentSizes'",
    '"ods.for"(%n, %n, %n) ({ ods.yield }) : (index, index, index) -> ()': (
        "expects 1 argument in the region 'body', but has 0"
    ),
}


@pytest.fixture(scope="module")
def ods(tmp_path_factory):
    spec = (SAMPLES / "ods.yaml").read_text()
    with imported(files_for(tmp_path_factory.mktemp("ods"), spec, "ods.yaml")) as package:
        yield package.ods


def checked(text):
    module = spvdialect.parse(text)
    module.verify()
    return module


def as_ours(text):
    return re.sub(r"\b(scf|memref|affine|vector)\.", "ods.", text.strip())


def anonymous(text):
    """Without the names of values, some of which MLIR takes from the op."""
    return re.sub(r"%(?!base_buffer|offset|sizes|strides)[\w#]+", "%", as_ours(text)).split("\n")


@pytest.mark.parametrize("flags", [(), ("--mlir-print-op-generic",)])
def test_twins_read_and_print_as_mlir_does(ods, flags):
    theirs = oracles.tool("mlir-opt", *flags, data=TWINS.encode()).decode()
    for text in (theirs, TWINS):
        ours = spvdialect.to_text(checked(as_ours(text)), generic=bool(flags))
        assert anonymous(ours) == anonymous(theirs)


@pytest.mark.parametrize("line", OWN)
def test_both_syntaxes_come_back(ods, line):
    module = checked(f"func.func @f(%arg0: i32, %arg1: f32) {{ {line}\n return }}")
    assert f"    {line}\n" in str(module)
    assert str(checked(spvdialect.to_text(module, generic=True))) == str(module)


@pytest.mark.parametrize("line", FAULTS)
def test_faults(ods, line):
    with pytest.raises(spvdialect.Error, match=re.escape(FAULTS[line])):
        checked(f"func.func @f(%n: index, %c: i1) {{ {line}\n return }}")


def test_constructors_and_accessors(ods):
    a, b = ir.Block([ir.index, ir.f32]).arguments
    view = ods.SubviewOp(b, [a, 0], [4, a], [1, 1], ir.f32)
    assert (view.mixed_sizes, view.sizes, view.static_strides) == ((4, a), (a,), (1, 1))
    assert ods.NestOp([[a, b], []]).grouped_lists == ((a, b), ())
    split = ods.SplitOp([a], [], [ir.i1], [ir.f32, ir.i8])
    assert (split.left, split.middle, split.right) == (split.results[:1], None, split.results[1:])
    loop = ods.ForOp(a, a, a, [b], body=ir.Region([ir.Block([ir.index, ir.f32])]))
    assert [loop.counter, *loop.carried] == loop.body.entry.arguments
    assert [each.type for each in loop.outputs] == [ir.f32]


def test_what_a_format_cannot_hold_is_printed_in_the_generic_syntax(ods):
    for line in (
        '"ods.if"(%c) ({ "ods.condition"(%c) : (i1) -> () }, {}) : (i1) -> ()',
        '"ods.distinct_objects"(%c) : (i1) -> f32',
        '"ods.while"(%c) ({ ^bb0(%a: f32): ods.yield }, { ods.yield }) : (i1) -> ()',
    ):
        text = str(spvdialect.parse(f"func.func @f(%c: i1) {{ {line}\n return }}"))
        assert line.partition("(")[0] in text


def test_a_group_of_operands_may_be_empty_unless_that_is_ambiguous(ods):
    text = str(checked("ods.flags() %0 = ods.typed_flags () -> ()"))
    assert "ods.flags\n  %0 = ods.typed_flags () -> ()" in text


def test_types_that_expressions_give(ods):
    text = str(checked("%0 = ods.mask [3, 4] %1 = ods.mask [] {width = 8 : i32}"))
    assert [op.result.type.text for op in checked(text).walk(ods.MaskOp)] == [
        "vector<4x3x2xi1>",
        "vector<2xi8>",
    ]
    mask = ods.MaskOp([3]).result
    assert ods.TransposeOp(mask, [1, 0]).result.type.text == "vector<2x3xi1>"
    assert [each.type for each in ods.ToElementsOp(mask).elements] == [ir.i1] * 6


LOOP = "ods.for %i = %n to %n step %n iter_args(%a = %c) -> i1 {{ {} ods.yield %a : i1 }}"
MAP = "ods.map {} {{ ^bb0(%a: i8, %b: i8): {} }} attributes {{callee = @g}} : ({}) -> ()"
SMALL, LARGE = "vector<2xi8>", "vector<4xi8>"


@pytest.mark.parametrize(
    ("line", "error"),
    [
        (LOOP.format("ods.peek %c : (i1) -> ()"), None),
        (LOOP.format("ods.peek %n : (index) -> ()"), "needs a carried type"),
        (LOOP.format("ods.if %c { ods.peek %n : (index) -> () }"), "is too deep"),
        (MAP.format("%v, %w", "ods.yield %n, %a : index, i8", f"{SMALL}, {LARGE}"), None),
        (MAP.format("%w, %v", "ods.yield %n, %a : index, i8", f"{LARGE}, {SMALL}"), "must grow"),
        (MAP.format("%v", "ods.yield %n, %a : index, i8", SMALL), "takes elements"),
        (MAP.format("%v, %v", "ods.yield %a : i8", f"{SMALL}, {SMALL}"), "cannot call func.func"),
        (MAP.format("%v, %v", "ods.print ods.yield %a, %a : i8, i8", f"{SMALL}, {SMALL}"), "print"),
        (f"%0 = ods.transpose %v, [1] : {SMALL} to {SMALL}", "cannot work out 'result'"),
        (f"%0 = ods.transpose %v, [-1] : {SMALL} to {SMALL}", "needs a permutation"),
        ('%0 = ods.mask [1] {width = "a"}', "attribute 'width' failed to satisfy constraint"),
    ],
)
def test_conditions_on_regions_parents_symbols_and_lists(ods, line, error):
    arguments = f"%n: index, %c: i1, %v: {SMALL}, %w: {LARGE}"
    text = f"func.func private @g(i8) func.func @f({arguments}) {{ {line}\n return }}"
    with pytest.raises(spvdialect.Error, match=error) if error else nullcontext():
        checked(text)


def test_formats_of_types_and_attributes_are_read_and_printed_as_mlir_does(ods):
    given = """module attributes {t.a = [
      !gpu.mma_matrix<16 x 8 x f16, "AOp">, #gpu.thread<x>,
      #gpu.select_object, #gpu.select_object<1>,
      #gpu.loop_dim_map<bound = (i) -> (i + 1), processor = block_x, map = (i)[n] -> (i * n)>,
      #gpu.kernel_table<>, #gpu.kernel_table<[
        #gpu.kernel_metadata<"a", () -> (), metadata = {k}, arg_attrs = [{}]>,
        #gpu.kernel_metadata<"b", (i32) -> ()>
      ]>
    ]} {}"""
    theirs = oracles.tool("mlir-opt", data=given.encode()).decode().strip()
    assert str(checked(given.replace("gpu.", "ods."))) == theirs.replace("gpu.", "ods.")


@pytest.mark.parametrize(
    ("given", "printed"),
    [
        ("#ods.brush<solid, round = false, width = 1>", "#ods.brush<solid>"),
        (
            "#ods.brush<[1, 2], round = true, width = 3>",
            "#ods.brush<[1, 2], width = 3, round = true>",
        ),
        ("!ods.tile<?x2xf32, #ods.brush<[4]>>", "!ods.tile<?x2xf32, <[4]>>"),
        ("#ods.edges<left|bottom|top>", "#ods.edges<ends|left>"),
        ('#ods.rank<"2d">', '#ods.rank<"2d">'),
        ('#ods<pen "red", 1>', '#ods<pen "red">'),
        ('#ods<pen "red", 2>', '#ods<pen "red", 2>'),
    ],
)
def test_defaults_and_short_forms_of_parameters(ods, given, printed):
    for text in (given, printed):
        assert checked(f"module attributes {{t.a = {text}}} {{}}").attributes["t.a"].text == printed


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ("#ods.brush<solid, width = 1, width = 2>", "expected round"),
        ("#ods.loop_dim_map<processor = x>", "is missing its parameter 'map'"),
        ('!ods.mma_matrix<2xi8, "A">', "must be a FloatType"),
        ('#ods.kernel_metadata<"a", i1, metadata = 1>', "expected a DictionaryAttr"),
    ],
)
def test_faults_in_parameters(ods, given, error):
    with pytest.raises(spvdialect.Error, match=error):
        checked(f"module attributes {{t.a = {given}}} {{}}")


def test_short_forms_defaults_and_signatures_in_ops(ods):
    lines = [
        "ods.func @declared(i1 {t.a}) -> (i8 {t.b})",
        "ods.func @f(%arg0: !ods.tile<f32>) attributes {t.c} {",
        "  ods.paint %arg0, %arg0 with <solid> at 2.500000e-01 : <f32>, !ods.tile<f32>",
        '  ods.paint %arg0, %arg0 "2d" or "2d" {label = "a"} : <f32>, !ods.tile<f32>',
        "  ods.yield",
        "}",
    ]
    module = checked("\n".join(lines))
    assert str(module).split("\n")[1:-1] == [f"  {line}" for line in lines]
    first = next(module.walk(ods.PaintOp))
    assert (first.label, first.sizes, first.edges_.name) == ("plain", (1, 2), "top|left")


def test_further_constructors(ods):
    square = ods.MaskOp.square(3).result
    assert ods.MaskOp.like(square.type, width=8).result.type.text == "vector<2x3x3x2xi8>"
