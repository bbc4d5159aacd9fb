"""What the ops of memref and tensor refuse, and the result types that their constructors infer."""

from pathlib import Path

import pytest

import spvdialect
from spvdialect import ir
from spvdialect.dialects import memref, tensor
from spvdialect.meaning import is_removable, is_speculatable
from support.mlir_verdict.judges import mlir_readings, our_fault

ARGUMENTS = {
    "i": "index", "x": "f32", "m": "memref<4x6xf32>", "row": "memref<8xi8>",
    "t": "tensor<4x6xf32>", "at": "tensor<5x1xi32>",
}  # fmt: skip
GLOBAL = "memref.global @g : memref<2xf32>\n"

REFUSALS = Path(__file__).with_name("buffer_refusals.txt")  # an op, and part of its error


def function(*lines):
    arguments = ", ".join(f"%{name}: {type}" for name, type in ARGUMENTS.items())
    return "\n".join([f"{GLOBAL}func.func @f({arguments}) {{", *lines, "return\n}\n"])


def refusals():
    return [line.split(" | ") for line in REFUSALS.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(("op", "message"), refusals(), ids=lambda text: text.split()[0])
def test_refusal(op, message):
    assert message in our_fault(function(op))


def test_mlir_refuses_them_too():
    valid, *others = mlir_readings([function(), *(function(op) for op, _ in refusals())])
    assert valid.printed
    assert not any(each.printed for each in others)


def test_constructors_infer_result_types():
    module = spvdialect.parse(function())
    block = module.regions[0].entry.last.regions[0].entry
    i, _, m, _, t, at = block.arguments
    swap = ir.AffineMap.of(2, 0, lambda a, b: [b, a])
    made = {
        "memref<2x?xf32, strided<[12, 1], offset: 6>>": memref.SubViewOp(m, [1, 0], [2, i], [2, 1]),
        "memref<6x4xf32, strided<[1, 6]>>": memref.TransposeOp(m, swap),
        "memref<24xf32>": memref.CollapseShapeOp(m, [[0, 1]]),
        "memref<4x2x3xf32>": memref.ExpandShapeOp(m, [4, 2, 3], [[0], [1, 2]]),
        "tensor<1x?xf32>": tensor.ExtractSliceOp(t, [i, 0], [1, i], [1, 1]),
        "tensor<24xf32>": tensor.CollapseShapeOp(t, [[0, 1]]),
        "tensor<8x6xf32>": tensor.ConcatOp([t, t], 0),
        "tensor<5x4x1xf32>": tensor.GatherOp(t, at, [1]),
    }
    for type, op in made.items():
        block.insert(op, block.last)
        assert str(op.result.type) == type
    module.verify()


def test_an_initial_value_of_another_tensor_type_keeps_it():
    properties = 'initial_value = dense<1> : tensor<2xi8, "e">, sym_name = "g", type = memref<2xi8>'
    module = spvdialect.parse(f'"memref.global"() <{{{properties}}}> : () -> ()')
    module.verify()
    assert properties in str(module)


def test_what_may_be_undefined_is_not_speculated():
    module = spvdialect.parse(
        function(
            "tensor.extract %t[%i, %i] : tensor<4x6xf32>",
            "tensor.dim %t, %i : tensor<4x6xf32>",
            "memref.assume_alignment %m, 16 : memref<4x6xf32>",
        )
    )
    *ops, _ = module.regions[0].entry.last.regions[0].entry.ops
    assert [(is_removable(op), is_speculatable(op)) for op in ops] == [(True, False)] * 3


def test_a_kernel_names_the_op_that_has_no_lowering():
    text = """gpu.module @m {
      gpu.func @k(%a: memref<4xf32>, %b: memref<4xf32>) kernel
          attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
        %more = memref.realloc %a : memref<4xf32> to memref<8xf32>
        gpu.return
      }
    }"""
    with pytest.raises(spvdialect.errors.Diagnostic, match=r":4:17: error: 'memref\.realloc' op "):
        spvdialect.compile(spvdialect.parse(text))
