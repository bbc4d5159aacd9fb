"""What cannot handle one of the rarer builtin types refuses it."""

import pytest

import spvdialect
from spvdialect.passes import PassManager


def kernel(type, body):
    return spvdialect.parse(f"""module attributes {{gpu.container_module}} {{ gpu.module @m {{
      gpu.func @k(%b: {type}) kernel attributes {{known_block_size = array<i32: 1, 1, 1>}} {{
        %i = arith.constant 1 : index
        {body}
        gpu.return
      }} }} }}""")


def test_a_layout_without_strides_is_not_ignored():
    type = "memref<8xf32, affine_map<(i) -> (i floordiv 2)>>"
    store = f"%x = arith.constant 1.0 : f32\nmemref.store %x, %m[%i] : {type}"
    for op in (
        kernel(type, store.replace("%m", "%b")),
        kernel("memref<8xf32>", f"%m = memref.alloca() : {type}\n{store}"),
    ):
        with pytest.raises(spvdialect.Error, match="strided layout"):
            spvdialect.compile(op)


@pytest.mark.parametrize(
    "type",
    [
        "memref<*xf32>",
        "memref<2xvector<[4]xf32>>",
        "memref<2xf80>",
        "i0",
        "tuple<>",
    ],
)
def test_a_kernel_cannot_take(type):
    with pytest.raises(spvdialect.Error, match="error: "):
        spvdialect.compile(kernel(type, ""))


def test_sparse_elements_are_not_taken_for_dense_ones():
    type = "memref<8xvector<4xf32>>"
    op = kernel(
        type,
        f"%x = arith.constant sparse<1, 2.0> : vector<4xf32>\nmemref.store %x, %b[%i] : {type}",
    )
    with pytest.raises(spvdialect.Error, match="not dense"):
        spvdialect.compile(op)


@pytest.mark.parametrize(
    "type", ["i0", "f80", "tf32", "vector<[4]xf32>", "complex<f32>", "vector<2xf4E2M1FN>"]
)
@pytest.mark.parametrize("finish", [spvdialect.serialize, PassManager("convert-spirv-to-llvm").run])
def test_a_shader_cannot_hold(type, finish):
    text = f"""spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {{
      spirv.func @f(%x: {type}) -> {type} "None" {{ spirv.ReturnValue %x : {type} }} }}"""
    with pytest.raises(spvdialect.Error, match="error: "):
        finish(spvdialect.parse(text))
