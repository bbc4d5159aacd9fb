"""The edges of arith, math, complex, index, cf, func and ub, with mlir-opt as the judge."""

import pytest

import spvdialect
from spvdialect.passes import PassManager
from support.mlir_verdict.judges import mlir_readings, our_fault

ARGUMENTS = """%c: i1, %i: i8, %x: index, %f: f32, %z: complex<f32>, %v: vector<4xf16>,
    %t: tensor<4xi32>, %open: tensor<?xi32>, %any: tensor<*xi32>, %m: memref<4xi32>"""
ADD = '"arith.addi"(%t, %open) : (tensor<4xi32>, tensor<?xi32>) -> '
SWITCH = '"cf.switch"(%i)[^end, ^end] <{{case_operand_segments = array<i32: 0>, {}, '
SWITCH += "operandSegmentSizes = array<i32: 1, 0, 0>}}> : (i8) -> () ^end:"

# What our message says; nothing for a valid op.
OPS = {
    f"{ADD} tensor<4xi32>": "",
    f"{ADD} tensor<?xi32>": "have same type",
    '"arith.addi"(%t, %any) : (tensor<4xi32>, tensor<*xi32>) -> tensor<4xi32>': "have same type",
    '"arith.cmpi"(%i, %i) <{predicate = 1 : i32}> : (i8, i8) -> i1': "predicate",
    "arith.addi %m, %m : memref<4xi32>": "signless-integer-like",
    "arith.extsi %t : tensor<4xi32> to tensor<?xi64>": "same shape",
    'arith.extsi %t : tensor<4xi32> to tensor<4xi64, "sparse">': "same shape",
    "arith.extsi %any : tensor<*xi32> to tensor<*xi64>": "same shape",
    "arith.index_cast %m : memref<4xi32> to tensor<4xindex>": "same shape",
    "arith.bitcast %m : memref<4xi32> to memref<4xf64>": "as wide as",
    "arith.scaling_extf %v, %v : vector<4xf16>, vector<4xf16> to vector<4xbf16>": "wider",
    "arith.scaling_truncf %f, %v : f32, vector<4xf16> to f16": "be a scalar or",
    "arith.constant dense<[1, 2]> : vector<[2]xi8>": "one value for all lanes",
    "arith.constant 1 : si8": "signless",
    "math.fpowi %v, %t : vector<4xf16>, tensor<4xi32>": "same shape",
    "complex.constant [1.0, 2.0] : complex<f32>": "two numbers of the type 'f32'",
    "complex.constant [1.0] : complex<f64>": "two numbers",
    "complex.bitcast %v : vector<4xf16> to vector<4xf16>": "",
    "complex.bitcast %z : complex<f32> to complex<i32>": "between a complex number and",
    "complex.bitcast %z : complex<f32> to i32": "cannot make 32 bits of 64",
    "complex.create %i, %i : complex<i8>": "must be floating-point",
    "index.casts %x : index to index": "be an index if",
    "cf.cond_br %c weights([]), ^end, ^end ^end:": "",
    '"cf.cond_br"(%c)[^a, ^a] {operand_segment_sizes = array<i32: 1, 0, 0>} : (i1) -> () ^a:': "",
    "cf.cond_br %c weights([1]), ^end, ^end ^end:": "a weight for each",
    "cf.cond_br %c weights([0, 0]), ^end, ^end ^end:": "both be zero",
    "cf.switch %i : i8, [default: ^end, 1: ^end, 257: ^end] ^end:": "",
    "cf.switch %i : i8, [default: ^end, 0x8000000000000000: ^end] ^end:": "64-bit",
    "cf.switch %x : index, [default: ^end] ^end:": "integer selector",
    SWITCH.format("case_values = dense<1> : tensor<1xi8>"): "",
    SWITCH.format("case_values = dense<1> : vector<2xi8>"): "2 case values for 1 cases",
    SWITCH.format("case_values = dense<1> : vector<1xi9>"): "cases of the type 'i9'",
    "constant @f : () -> ()": "names a function of the type",
    "constant @none : () -> ()": "does not name a function",
    '%0 = ub.poison : () -> () "func.call_indirect"(%0, %i) : (() -> (), i8) -> ()': "arguments",
    "ub.poison <1> : i8": "kind of attribute",
}
TEXTS = {f"func.func @f({ARGUMENTS}) {{ {op} return }}\n": fault for op, fault in OPS.items()} | {
    "func.func private @f(i8 {note})\n": "dialect attributes",
    "func.func private @f() -> (i8 {note})\n": "dialect attributes",
    "func.func @f()\n": "cannot be public",
}


def test_mlir_gives_these_verdicts():
    accepted = [bool(reading.printed) for reading in mlir_readings(list(TEXTS))]
    assert dict(zip(TEXTS, accepted)) == {text: not fault for text, fault in TEXTS.items()}


@pytest.mark.parametrize(("text", "fault"), TEXTS.items(), ids=range(len(TEXTS)))
def test_we_give_them_too(text, fault):
    assert fault in our_fault(text) if fault else not our_fault(text)
    if not fault:
        module = spvdialect.parse(text)
        again = spvdialect.parse(str(module))
        assert spvdialect.to_text(again, generic=True) == spvdialect.to_text(module, generic=True)


def optimized(text):
    module = spvdialect.parse(text)
    spvdialect.optimize(module)
    module.verify()
    return str(module)


def test_a_switch_on_a_boolean_is_no_conditional_branch():
    text = optimized("""func.func @f(%c: i1) -> i1 {
      cf.switch %c : i1, [default: ^off, 1: ^on]
    ^off:
      return %c : i1
    ^on:
      ub.unreachable }""")
    assert "true" not in text


def test_an_assertion_and_a_function_used_as_a_value_stay():
    text = optimized("""func.func private @g() { return }
    func.func @f(%c: i1) -> (() -> ()) {
      cf.assert %c, "no"
      %g = constant @g : () -> ()
      call_indirect %g() : () -> ()
      return %g : () -> () }""")
    assert "cf.assert" in text and "func.func private @g" in text and "call_indirect" in text


def test_complex_numbers_fold():
    text = optimized("""func.func @f() -> (complex<f64>, f64) {
      %z = complex.constant [1.0, 2.0] : complex<f64>
      %square = complex.mul %z, %z : complex<f64>
      %twice = complex.add %z, %z : complex<f64>
      %part = complex.im %twice : complex<f64>
      return %square, %part : complex<f64>, f64 }""")
    assert "complex.constant [-3.000000e+00, 4.000000e+00]" in text
    assert "arith.constant 4.000000e+00" in text


def test_indices_fold_to_constants_of_their_own_dialect():
    text = optimized("""func.func @f() -> (index, i1) {
      %two = index.constant 2
      %four = index.mul %two, %two
      %less = index.cmp slt(%two, %four)
      return %four, %less : index, i1 }""")
    assert "index.constant 4" in text and "index.bool.constant true" in text


@pytest.mark.parametrize(
    ("type", "folds"),
    [
        ("tensor<2xi8>", True),
        ("tensor<?xi8>", False),
        ("tensor<*xi8>", False),
        ("tensor<0xi8>", True),
    ],
)
def test_a_constant_is_made_only_of_a_known_size(type, folds):
    module = spvdialect.parse(f"""func.func @f(%a: {type}) -> {type} {{
      %0 = arith.subi %a, %a : {type}
      return %0 : {type} }}""")
    PassManager("canonicalize").run(module)
    module.verify()
    assert ("arith.subi" not in str(module)) == folds


@pytest.mark.parametrize(
    "op",
    [
        "%0 = arith.scaling_extf %h, %h : f16, f16 to f32",
        "%0 = arith.index_cast %m : memref<4xi32> to memref<4xindex>",
        "%0 = arith.bitcast %m : memref<4xi32> to memref<4xf32>",
        "%0 = arith.constant dense<1> : tensor<4xi32> %1 = arith.addi %0, %0 : tensor<4xi32>",
        "%0 = arith.constant dense<1.0> : vector<[4]xf32> %1 = math.sin %0 : vector<[4]xf32>",
        '%0 = arith.cmpf olt, %h, %h : f16 cf.assert %0, "no"',
    ],
)
def test_compile_refuses_what_it_cannot_lower(op):
    module = spvdialect.parse(f"""module attributes {{gpu.container_module}} {{ gpu.module @m {{
      gpu.func @k(%m: memref<4xi32>, %h: f16) kernel
          attributes {{known_block_size = array<i32: 1, 1, 1>}} {{
        {op}
        gpu.return }} }} }}""")
    with pytest.raises(spvdialect.Error, match=r"error: '(arith|math|cf)\."):
        spvdialect.compile(module)


def test_no_inline_becomes_a_function_control():
    module = spvdialect.parse("func.func @f() attributes {no_inline} { return }")
    PassManager("convert-func-to-spirv").run(module)
    assert 'spirv.func @f() "DontInline" {' in str(module)
