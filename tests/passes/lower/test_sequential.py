import numpy as np

from support.each_way import outcomes
from support.kernels import kernel


def test_grids_and_regions_run_one_trip_after_the_other(device):
    body = """
    scf.forall (%i, %j) = (0, 1) to (%c2, 4) step (1, 2) {
      %v = scf.execute_region -> index {
        %sum = arith.addi %i, %j : index
        scf.yield %sum : index
      }
      memref.store %v, %data[%i, %j] : memref<3x4xindex>
    }
    %r:2 = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c3) step (%c2, %c1) init (%c3, %c1)
        -> (index, index) {
      scf.reduce(%i, %j : index, index) {
      ^bb0(%a: index, %b: index):
        %0 = arith.addi %a, %b : index
        scf.reduce.return %0 : index
      }, {
      ^bb0(%a: index, %b: index):
        %0 = arith.muli %a, %b : index
        scf.reduce.return %0 : index
      }
    }
    memref.store %r#0, %data[%c2, %c0] : memref<3x4xindex>
    memref.store %r#1, %data[%c2, %c1] : memref<3x4xindex>"""
    data = np.zeros((3, 4), np.int32)
    for (got,) in outcomes(kernel("%data: memref<3x4xindex>", body), device, data):
        assert got.tolist() == [[0, 1, 0, 3], [0, 2, 0, 4], [7, 4, 0, 0]]
