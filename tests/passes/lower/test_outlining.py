import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import gpu
from support import oracles
from support.each_way import after, names_in, outcomes

HOST = """
memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]>
func.func private @unused() { return }
func.func private @inner() -> memref<2xf32> {
  %t = memref.get_global @table : memref<2xf32>
  return %t : memref<2xf32>
}
func.func private @outer() {
  %t = func.call @inner() : () -> memref<2xf32>
  return
}
func.func @main(%n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)
      threads(%g, %h, %i) in (%j = %n, %k = %c1, %l = %c1) {
    func.call @outer() : () -> ()
    gpu.terminator
  }
  %t = gpu.launch async blocks(%a, %b, %c) in (%d = %n, %e = %c1, %f = %c1)
      threads(%g, %h, %i) in (%j = %c1, %k = %c1, %l = %c1) {
    cf.br ^next(%n : index)
  ^next(%m: index):
    gpu.terminator
  }
  gpu.wait [%t]
  return
}"""

REVERSE = """
func.func @main(%data: memref<8xf32>, %factor: f32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
      workgroup(%tile: memref<4xf32, #gpu.address_space<workgroup>>)
      private(%own: memref<2xf32, #gpu.address_space<private>>) {
    %i = affine.apply affine_map<(t)[b, s] -> (b * s + t)>(%tx)[%bx, %sx]
    %x = memref.load %data[%i] : memref<8xf32>
    memref.store %x, %tile[%tx] : memref<4xf32, #gpu.address_space<workgroup>>
    memref.store %factor, %own[%c1] : memref<2xf32, #gpu.address_space<private>>
    gpu.barrier
    %y = affine.load %tile[3 - %tx] : memref<4xf32, #gpu.address_space<workgroup>>
    %f = memref.load %own[%c1] : memref<2xf32, #gpu.address_space<private>>
    %z = arith.mulf %y, %f : f32
    memref.store %z, %data[%i] : memref<8xf32>
    gpu.terminator
  }
  return
}"""


def summary(module):
    return [
        (str(op.kernel), len(op.arguments), len(op.results)) for op in module.walk(gpu.LaunchFuncOp)
    ], [
        (op.known_block_size, op.known_grid_size, len(list(op.parent.ops)))
        for op in module.walk(gpu.GPUFuncOp)
    ]


def test_names_sizes_and_symbols_are_those_of_mlir():
    theirs = oracles.tool("mlir-opt", "--gpu-kernel-outlining", data=HOST.encode()).decode()
    module = after("gpu-kernel-outlining", HOST)
    assert summary(module) == summary(spvdialect.parse(theirs))
    assert "gpu.launch" not in names_in(module)
    oracles.tool("mlir-opt", data=str(module).encode())


def test_a_launch_runs_with_its_memory_and_its_constants(device):
    data = np.arange(8, dtype=np.float32)
    for (got,) in outcomes(REVERSE, device, data, groups=2, push_constants=[2.0]):
        assert got.tolist() == [6, 4, 2, 0, 14, 12, 10, 8]


def test_a_function_alone_has_no_place_for_a_kernel():
    with pytest.raises(spvdialect.Error, match="run the pass on a module around it"):
        after("builtin.module(func.func(gpu-kernel-outlining))", REVERSE)


def test_a_variable_of_the_host_is_passed_and_not_copied():
    text = HOST.replace(" constant @table", " @table").replace(
        "func.call @outer() : () -> ()",
        "%t = memref.get_global @table : memref<2xf32>\n%x = memref.load %t[%a] : memref<2xf32>",
    )
    module = after("gpu-kernel-outlining", text)
    assert names_in(module).count("memref.global") == 1
    assert str(next(module.walk(gpu.LaunchFuncOp)).arguments[0].type) == "memref<2xf32>"
