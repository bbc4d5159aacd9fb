"""`--convert-spirv-to-llvm` and the LLVM IR of its output, run as plain functions."""

import ctypes

import numpy as np
import pytest
from llvmlite import binding

import spvdialect
from spvdialect.export.llvm_ir import to_llvm_ir
from spvdialect.passes import PassManager
from support.oracles import shared, tool


def lowered(text):
    module = spvdialect.parse(text)
    module.verify()
    PassManager("convert-spirv-to-llvm").run(module)
    return module


def call(llvm_ir, name, *arguments):
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    binding.parse_assembly(llvm_ir).verify()
    engine = binding.create_lljit_compiler()
    library = binding.JITLibraryBuilder().add_ir(llvm_ir).export_symbol(name).link(engine, "test")
    return ctypes.CFUNCTYPE(ctypes.c_int32)(library[name])(*arguments)


def both_translations(text):
    """Ours and MLIR's, which looks only at the outermost module."""
    module = lowered(text)
    inner = str(list(module.walk(type(module)))[-1])
    return to_llvm_ir(module), tool(
        "mlir-translate", "--mlir-to-llvmir", data=inner.encode()
    ).decode()


@pytest.mark.parametrize(
    ("case", "function", "results"),
    [
        ("selection-result", "pick", {(1, 4, 5): 4, (0, 4, 5): 5}),
        ("same-target-selection", "pick", {(1, 4, 5): 4, (0, 4, 5): 5}),
        ("loop-result", "count", {(-3,): 0, (0,): 0, (9,): 9}),
        ("switch-op", "pick", {(4, 1, 2): 1, (5, 1, 2): 2}),
        ("smod", "f", {(-7, 3): 2, (7, -3): -2, (-6, 3): 0, (7, 3): 1, (-7, -3): -1}),
    ],
)
def test_cases(case, function, results):
    for llvm_ir in both_translations(shared(f"cases/{case}.mlir").read_text()):
        assert {arguments: call(llvm_ir, function, *arguments) for arguments in results} == results


def test_array_constant():
    for llvm_ir in both_translations(shared("cases/array-constant.mlir").read_text()):
        assert "ret [2 x i32] [i32 5, i32 6]" in llvm_ir


def test_a_long_constant_is_written_once():
    type = "!spirv.array<1000 x i32>"
    llvm_ir = to_llvm_ir(
        lowered(f"""spirv.module Logical GLSL450 {{ spirv.func @f() -> i32 "None" {{
        %k = spirv.Constant dense<{[*range(5000, 6000)]}> : tensor<1000xi32> : {type}
        %a = spirv.CompositeExtract %k[7 : i32] : {type}
        %b = spirv.CompositeExtract %k[900 : i32] : {type}
        %c = spirv.ISub %b, %a : i32
        spirv.ReturnValue %c : i32 }} }}""")
    )
    assert (llvm_ir.count("5999"), call(llvm_ir, "f")) == (1, 893)


def test_global_id_kernel():
    text, values = shared("cases/global-id-kernel.mlir").read_text(), np.zeros(5, np.int32)
    assert all("@buf_descriptor_set0_binding0" in each for each in both_translations(text))
    spvdialect.run(spvdialect.parse(text), buffers=[values], groups=(5, 1, 1))
    assert values.tolist() == [0, 1, 2, 3, 4]


def test_an_initializer_lies_as_its_layout_says():
    held = "!spirv.struct<(i8, !spirv.array<2 x i32, stride=8>, vector<2xi1>)>"
    pointer = f"!spirv.ptr<{held}, Private>"
    text = f"""spirv.module Logical GLSL450 {{
      spirv.SpecConstant @six = 6 : i32
      spirv.GlobalVariable @v initializer([1 : i8, [5 : i32, @six], dense<true> : vector<2xi1>])
        : {pointer}
      spirv.func @f(%n: i32) -> i32 "None" {{
        %one = spirv.Constant 1 : i32
        %v = spirv.mlir.addressof @v : {pointer}
        %p = spirv.AccessChain %v[%one, %n] : {pointer}, i32, i32 -> !spirv.ptr<i32, Private>
        %x = spirv.Load "Private" %p : i32
        spirv.ReturnValue %x : i32
      }}
    }}"""
    for llvm_ir in both_translations(text):
        assert [call(llvm_ir, "f", n) for n in (0, 1)] == [5, 6]


def test_branch_weights_are_kept():
    text = """spirv.func @f(%c: i1) "None" {
      spirv.BranchConditional %c [1, 2], ^a, ^b
    ^a:
      spirv.Return
    ^b:
      spirv.Return
    }"""
    assert "llvm.cond_br %arg0 weights([1, 2]), ^bb1, ^bb2" in str(lowered(text))
    assert all('"branch_weights", i32 1, i32 2' in each for each in both_translations(text))


def test_an_op_without_a_conversion_is_named():
    with pytest.raises(spvdialect.Error, match=r"'spirv\.Kill' op has no conversion"):
        lowered('spirv.func @f() "None" { spirv.Kill }')


def test_only_the_llvm_dialect_is_translated():
    with pytest.raises(spvdialect.Error, match="cannot be translated to LLVM IR"):
        to_llvm_ir(spvdialect.parse('spirv.func @f() "None" { spirv.Return }'))


def test_a_pointer_is_a_number_too():
    held = "!spirv.ptr<i32, PhysicalStorageBuffer, stride=12>"
    text = f"""spirv.module PhysicalStorageBuffer64 GLSL450 {{
      spirv.func @f(%low: i32, %n: i32) -> i32 "None" {{
        %words = spirv.CompositeConstruct %low, %n : (i32, i32) -> vector<2xi32>
        %p = spirv.Bitcast %words : vector<2xi32> to {held}
        %q = spirv.PtrAccessChain %p[%n] : {held}, i32 -> {held}
        %back = spirv.Bitcast %q : {held} to vector<2xi32>
        %moved = spirv.CompositeExtract %back[0 : i32] : vector<2xi32>
        %steps = "spirv.PtrDiff"(%p, %q) : ({held}, {held}) -> i32
        %both = spirv.IMul %moved, %steps : i32
        spirv.ReturnValue %both : i32
      }}
    }}"""
    for llvm_ir in both_translations(text):
        assert call(llvm_ir, "f", 100, 3) == (100 + 3 * 12) * -3
