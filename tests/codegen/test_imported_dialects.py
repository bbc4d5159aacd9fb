"""Three of MLIR's dialects, imported, with mlir-opt as the judge. `support.ods_sweep` has all."""

import pytest

import spvdialect
from support import ods_samples, ods_sweep, oracles
from support.specs import imported

FILES = ("EmitC/IR/EmitC", "Shape/IR/ShapeOps", "Tosa/IR/TosaOps")
PROGRAM = """
func.func @tosa(%x: tensor<4x8xf32>) -> tensor<1xf32> {
  %0 = tosa.add %x, %x : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = tosa.maximum %0, %x {nan_mode = IGNORE} : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x8xf32>
  %2 = tosa.const_shape {values = dense<32> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.reshape %1, %2 : (tensor<4x8xf32>, !tosa.shape<1>) -> tensor<32xf32>
  %4 = tosa.reduce_sum %3 {axis = 0 : i32} : (tensor<32xf32>) -> tensor<1xf32>
  return %4 : tensor<1xf32>
}
func.func @shape(%x: tensor<?xf32>, %y: !shape.shape) -> !shape.size {
  %0 = shape.shape_of %x : tensor<?xf32> -> !shape.shape
  %1 = shape.cstr_broadcastable %0, %y : !shape.shape, !shape.shape
  %2 = shape.assuming %1 -> (!shape.size) {
    %3 = shape.rank %y : !shape.shape -> !shape.size
    shape.assuming_yield %3 : !shape.size
  }
  return %2 : !shape.size
}
emitc.func @emitc(%x: !emitc.array<4x8xi32>, %i: !emitc.size_t) -> i1 {
  %0 = subscript %x[%i, %i] : (!emitc.array<4x8xi32>, !emitc.size_t, !emitc.size_t) -> !emitc.lvalue<i32>
  %1 = load %0 : <i32>
  %2 = call_opaque "abs"(%1) : (i32) -> i32
  %3 = cmp lt, %1, %2 : (i32, i32) -> i1
  return %3 : i1
}
"""  # noqa: E501


@pytest.fixture(scope="module")
def dialects(tmp_path_factory):
    files = [ods_sweep.includes() / f"mlir/Dialect/{name}.td" for name in FILES]
    outcomes, sources = ods_sweep.generated(files, tmp_path_factory.mktemp("specs"))
    with imported(sources) as package:
        yield {each.dialect: each for each in outcomes}, ods_sweep.sampler_for(package, outcomes)


@pytest.mark.parametrize(
    ("dialect", "ops", "with_syntax"), [("emitc", 49, 36), ("shape", 40, 33), ("tosa", 94, 77)]
)
def test_each_side_reads_the_others_text_of_every_op(dialects, dialect, ops, with_syntax):
    outcomes, sampler = dialects
    own = ods_sweep.with_own_syntax(outcomes[dialect])
    assert sum(item.section == "ops" for item in outcomes[dialect].items) == ops
    assert len(own) == with_syntax
    assert ods_samples.judged(sampler, own) == ({*own}, [])


@pytest.mark.usefixtures("dialects")
def test_a_valid_program_comes_back_the_same():
    generic = oracles.tool("mlir-opt", "--mlir-print-op-generic", data=PROGRAM.encode())
    module = spvdialect.parse(generic.decode())
    module.verify()
    text = str(module)
    assert all(each in text for each in ("= tosa.add %", '"tosa.maximum"(', " emitc.cmp lt, %"))
    assert oracles.tool("mlir-opt", "--mlir-print-op-generic", data=text.encode()) == generic
