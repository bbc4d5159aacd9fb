// One step of heat spreading on a grid: each inner cell becomes the mean of its four neighbours.
!Grid = memref<?x?xf32, #spirv.storage_class<StorageBuffer>>

gpu.module @kernels {
  gpu.func @stencil(%old: !Grid, %new: !Grid) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 8, 1]>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %quarter = arith.constant 0.25 : f32
    %height = memref.dim %old, %c0 : !Grid
    %width = memref.dim %old, %c1 : !Grid
    %left = gpu.global_id x
    %up = gpu.global_id y
    %x = arith.addi %left, %c1 : index
    %y = arith.addi %up, %c1 : index
    %right = arith.addi %x, %c1 : index
    %down = arith.addi %y, %c1 : index
    %has_column = arith.cmpi ult, %right, %width : index
    %has_row = arith.cmpi ult, %down, %height : index
    %inside = arith.andi %has_column, %has_row : i1
    scf.if %inside {
      %north = memref.load %old[%up, %x] : !Grid
      %south = memref.load %old[%down, %x] : !Grid
      %west = memref.load %old[%y, %left] : !Grid
      %east = memref.load %old[%y, %right] : !Grid
      %two = arith.addf %north, %south : f32
      %three = arith.addf %two, %west : f32
      %four = arith.addf %three, %east : f32
      %mean = arith.mulf %four, %quarter : f32
      memref.store %mean, %new[%y, %x] : !Grid
    }
    gpu.return
  }
}
