"""Spellings that MLIR seldom prints, and ops whose dialect we know in part or not at all."""

import pytest

import spvdialect
from spvdialect.passes import PassManager
from support import oracles


def function(body):
    arguments = "%m: memref<?xf32>, %n: index, %x: f32, %k: i32"
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


def through_mlir(text, *flags):
    flags = ("--allow-unregistered-dialect", *flags)
    return oracles.tool("mlir-opt", *flags, data=text.encode()).decode()


def generic(text):
    return through_mlir(text, "--mlir-print-op-generic")


def checked(text):
    module = spvdialect.parse(text, allow_unregistered=True)
    module.verify()
    return module


@pytest.mark.parametrize(
    "body",
    [
        "%0 = memref.alloc(%n)[] : memref<?xf32>",
        "%0 = memref.realloc %m() : memref<?xf32> to memref<4xf32>",
        "%0 = tensor.splat %x[] : tensor<4xf32>",
        "%0 = gpu.alloc (%n)[] : memref<?xf32>",
        '%0 = scf.for %i = %n to %n step %n iter_args(%a loc("a") = %x) -> f32 {'
        " scf.yield %a : f32 }",
        '"memref.prefetch"(%m, %n) {isWrite = true, localityHint = 1 : i32, isDataCache = true, a}'
        " : (memref<?xf32>, index) -> ()",
    ],
)
def test_rare_spellings(body):
    assert generic(str(checked(function(body)))) == generic(function(body))


ALIASES = """
#four = 4 : index
#add = #vector.kind<add>
#order = array<i64: 0>
!nothing = () -> ()
func.func private @g()
"""
VECTOR = "%v = vector.broadcast %x : f32 to vector<4xf32>\n"


@pytest.mark.parametrize(
    ("body", "alias"),
    [
        ("%0 = index.constant ALIAS", "#four"),
        (VECTOR + "%0 = vector.reduction ALIAS, %v : vector<4xf32> into f32", "#add"),
        (VECTOR + "%0 = vector.transpose %v, ALIAS : vector<4xf32> to vector<4xf32>", "#order"),
        ("call @g() : ALIAS", "!nothing"),
    ],
)
def test_an_alias_stands_for_a_short_form(body, alias):
    text = ALIASES + function(body.replace("ALIAS", alias))
    assert generic(str(checked(text))) == generic(text)
    with pytest.raises(spvdialect.Error, match=r"invalid kind of attribute|expected '\('"):
        checked(f'#wrong = "a"\n{ALIASES}' + function(body.replace("ALIAS", "#wrong")))


def test_a_half_converted_function_is_read_and_not_inlined():
    text = """
    func.func @f(%a: i32) -> index { spirv.ReturnValue %a : i32 }
    func.func @g(%a: i32) -> index { %0 = call @f(%a) : (i32) -> index return %0 : index }
    """
    module = checked(text)
    PassManager("inline").run(module)
    assert generic(str(module)) == generic(text)


def test_the_sizes_of_a_switch_must_add_up():
    text = function("""\"cf.switch"(%k)[^next]
      <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, LAST>}>
      : (i32) -> () ^next:""")
    assert "cf.switch %" in str(checked(text.replace("LAST", "0")))
    with pytest.raises(spvdialect.Error, match="must add up"):
        checked(text.replace("LAST", "1"))


def test_the_count_of_an_affine_loop_keeps_its_location():
    text = through_mlir(function('affine.for %i loc("i") = 0 to 4 {}'), "--mlir-print-debuginfo")
    assert ' loc("i") = 0 to 4' in spvdialect.to_text(checked(text), debug_info=True)


def test_the_resources_of_others_keep_their_order():
    text = "module {} {-# external_resources: {z: {b: true, a: false}, y: {c: true}} #-}"
    assert generic(str(checked(text))) == generic(text)


LAUNCH = """module attributes {gpu.container_module} {
  gpu.module @m { llvm.func @k(!llvm.ptr<1>) attributes {gpu.kernel} }
  func.func @f(%n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}"""


@pytest.mark.parametrize(
    "text",
    [
        "llvm.func @v(i32, ...) llvm.func fastcc @f() { llvm.return }",
        'llvm.mlir.global constant @s("a") func.func @f() {'
        " %0 = llvm.mlir.addressof @s : !llvm.ptr return }",
        function("%0 = llvm.mul %k, %k overflow<nsw> : i32"),
        function("%0 = llvm.mlir.constant(1 : index) : i64"),
        LAUNCH,
        "shape.func @f(%n: index) { affine.for %i = 0 to %n {} shape.return }",
        function("""affine.for %i = 0 to 4 {
            %0 = shape.size_to_index %n : index
            affine.for %j = 0 to %0 {}
          }"""),
        function("""affine.for %i = 0 to 4 {
            %0 = "other.op"() : () -> index
            %1 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%0]
            %2 = affine.apply affine_map<()[s0] -> (s0)>()[%1]
          }"""),
        function("""%0 = memref.generic_atomic_rmw %m[%n] : memref<?xf32> {
          ^bb0(%a: f32):
            %1 = llvm.intr.powi(%a, %k) : (f32, i32) -> f32
            memref.atomic_yield %1 : f32
          }"""),
    ],
)
def test_what_we_do_not_know_passes_through(text):
    assert generic(str(checked(generic(text)))) == generic(text)


def test_llvm_ops_that_fit_keep_their_classes_and_are_checked_without_the_flag():
    assert "llvm.mul %" in str(checked(generic(function("%0 = llvm.mul %k, %k : i32"))))
    with pytest.raises(spvdialect.Error, match=r"'llvm\.mul' op"):
        spvdialect.parse(function('%0 = "llvm.mul"(%x, %x) : (f32, f32) -> f32')).verify()
