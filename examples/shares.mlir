// The same sums as reduce.mlir's, in the order that suits a CPU: each workgroup reads a share of
// the values from its start to its end, 64 at a time.
!Floats = memref<?xf32, #spirv.storage_class<StorageBuffer>>

gpu.module @kernels {
  gpu.func @shares(%values: !Floats, %sums: !Floats) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %zero = arith.constant 0.0 : f32
    %thread = gpu.thread_id x
    %group = gpu.block_id x
    %groups = gpu.grid_dim x
    %length = memref.dim %values, %c0 : !Floats
    %all_rows = arith.ceildivui %length, %c64 : index
    %rows = arith.ceildivui %all_rows, %groups : index
    %first_row = arith.muli %group, %rows : index
    %end_row = arith.addi %first_row, %rows : index

    %share = scf.for %row = %first_row to %end_row step %c1 iter_args(%so_far = %zero) -> f32 {
      %start = arith.muli %row, %c64 : index
      %i = arith.addi %start, %thread : index
      %inside = arith.cmpi ult, %i, %length : index
      %sum = scf.if %inside -> f32 {
        %value = memref.load %values[%i] : !Floats
        %more = arith.addf %so_far, %value : f32
        scf.yield %more : f32
      } else {
        scf.yield %so_far : f32
      }
      scf.yield %sum : f32
    }

    %total = gpu.all_reduce add %share uniform {} : (f32) -> f32
    %is_leader = arith.cmpi eq, %thread, %c0 : index
    scf.if %is_leader {
      memref.store %total, %sums[%group] : !Floats
    }
    gpu.return
  }
}
