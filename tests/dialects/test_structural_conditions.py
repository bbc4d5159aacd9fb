"""What branches, modes, references and LLVM's ops ask of their parts."""

import re
import struct

import pytest

import spvdialect

GLOBALS = """
spirv.GlobalVariable @v : !spirv.ptr<f32, Private>
spirv.SpecConstant @c = 1 : i32
"""


def in_function(text):
    return f"""spirv.module Logical GLSL450 {{ {GLOBALS}
      spirv.func @f(%b: i1, %i: i32, %s: !spirv.struct<(f32)>) "None" {{ {text}
      ^next: spirv.Return }} }}"""


def beside_function(text):
    return f'spirv.module Logical GLSL450 {{ spirv.func @f() "None" {{ spirv.Return }} {text} }}'


def in_llvm(text):
    return f"llvm.func @f(%i: i32, %p: !llvm.ptr) {{ {text}\n ^next: llvm.return }}"


def abort(type):
    return in_function(
        f"spirv.KHR.Abort %s {{message_type = {type}}} : (!spirv.struct<(f32)>) -> ()"
    )


def then_return(text):
    return in_function(f"%0 = spirv.mlir.{text}\n spirv.Branch ^next")


def then_llvm_return(text):
    return in_llvm(f"%0 = llvm.{text}\n llvm.br ^next")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (in_function("spirv.BranchConditional %b [1], ^next, ^next"), "exactly two branch weights"),
        (in_function("spirv.BranchConditional %b [0, 0], ^next, ^next"), "cannot both be zero"),
        (in_function("spirv.Switch %i : i32, [default: ^next, -1: ^next, 4294967295: ^next]"),
         "literal 4294967295 twice"),
        (in_function("spirv.Switch %i : i32, [default: ^next, -2: ^next, 0: ^next, -2: ^next]"),
         "literal 4294967294 twice"),
        (abort("!spirv.struct<(i32)>"), "only in layout and decorations"),
        (then_return("addressof @c : !spirv.ptr<f32, Private>"), "expected spirv.GlobalVariable"),
        (then_return("addressof @no : !spirv.ptr<f32, Private>"), "expected spirv.GlobalVariable"),
        (then_return("addressof @v : !spirv.ptr<i32, Private>"), "result type mismatch"),
        (then_return("referenceof @v : i32"), "expected spirv.SpecConstant"),
        (then_return("referenceof @c : f32"), "result type mismatch"),
        (beside_function('spirv.ExecutionMode @f "LocalSizeId", 1, 1, 1'), "which takes ids"),
        (beside_function('spirv.ExecutionModeId @f "Invocations" [1 : i32]'), "takes literals"),
        (beside_function('spirv.ExecutionModeId @f "LocalSizeId" []'), "takes three values"),
        (in_llvm("llvm.switch %i : i32, ^next [1: ^next, 1: ^next]"), "a case value twice"),
        (then_llvm_return("zext %i : i32 to i32"), "wider than its operand"),
        (then_llvm_return("trunc %i : i32 to i64"), "narrower than its operand"),
        (then_llvm_return("bitcast %i : i32 to vector<2xi32>"), "as many bits"),
        (then_llvm_return("load %p {alignment = 3 : i64} : !llvm.ptr -> i32"), "not a power of 2"),
        (then_llvm_return("load %p atomic monotonic : !llvm.ptr -> i32"), "expected alignment"),
        (then_llvm_return("mlir.addressof @none : !llvm.ptr"), "must reference a global"),
        ("llvm.func internal @f()", "must have 'external' linkage"),
        ("llvm.mlir.global internal @g(1 : i32) : f32", "cannot have the value 1 : i32"),
    ],
)  # fmt: skip
def test_refused(text, message):
    with pytest.raises(spvdialect.Error, match=re.escape(message)):
        spvdialect.parse(text).verify()


def test_a_message_may_gain_a_layout():
    spvdialect.parse(abort("!spirv.struct<(f32 [0])>")).verify()


@pytest.mark.parametrize("composite", [44, 51], ids=["constant", "spec constant"])
def test_a_null_part_has_the_type_of_its_place(composite):
    def binary(null_type):
        words = [0x07230203, 0x10000, 0, 9, 0]
        for opcode, *operands in [
            (17, 1),  # Capability Shader
            (14, 0, 1),  # MemoryModel
            (22, 1, 32),  # %1 = f32
            (30, 2, 1),  # %2 = {f32}
            (30, 3, 1, 1),  # %3 = {f32, f32}
            (30, 4, 2),  # %4 = {%2}
            (46, null_type, 5),  # %5 = null
            (composite, 4, 6, 5),
            (32, 7, 6, 4),  # %7 = a Private pointer to %4
            (59, 7, 8, 6, 6),  # a variable that starts with the constant
        ]:
            words += [len(operands) + 1 << 16 | opcode, *operands]
        return struct.pack(f"<{len(words)}I", *words)

    spvdialect.deserialize(binary(2)).verify()
    with pytest.raises(spvdialect.Error, match="as part #0"):
        spvdialect.deserialize(binary(3))
