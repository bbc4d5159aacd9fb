// c = a @ b for row-major a (m x k) and b (k x n), of any size. A workgroup computes one 8 x 8
// tile of c, and stages the tiles of a and b that it needs in workgroup memory.
!Floats = memref<?xf32, #spirv.storage_class<StorageBuffer>>
!Tile = memref<8x8xf32, #spirv.storage_class<Workgroup>>

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @matmul(%a: !Floats, %b: !Floats, %c: !Floats, %m32: i32, %n32: i32, %k32: i32)
        workgroup(%a_tile: !Tile, %b_tile: !Tile) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 8, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %zero = arith.constant 0.0 : f32
      %m = arith.index_cast %m32 : i32 to index
      %n = arith.index_cast %n32 : i32 to index
      %k = arith.index_cast %k32 : i32 to index
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      %column = gpu.global_id x
      %row = gpu.global_id y
      %has_row = arith.cmpi ult, %row, %m : index
      %has_column = arith.cmpi ult, %column, %n : index

      %dot = scf.for %start = %c0 to %k step %c8 iter_args(%so_far = %zero) -> f32 {
        // Each invocation fetches one element of each tile; past the edges, zero.
        %a_column = arith.addi %start, %x : index
        %has_a_column = arith.cmpi ult, %a_column, %k : index
        %in_a = arith.andi %has_row, %has_a_column : i1
        %from_a = scf.if %in_a -> f32 {
          %first = arith.muli %row, %k : index
          %at = arith.addi %first, %a_column : index
          %element = memref.load %a[%at] : !Floats
          scf.yield %element : f32
        } else {
          scf.yield %zero : f32
        }
        %b_row = arith.addi %start, %y : index
        %has_b_row = arith.cmpi ult, %b_row, %k : index
        %in_b = arith.andi %has_b_row, %has_column : i1
        %from_b = scf.if %in_b -> f32 {
          %first = arith.muli %b_row, %n : index
          %at = arith.addi %first, %column : index
          %element = memref.load %b[%at] : !Floats
          scf.yield %element : f32
        } else {
          scf.yield %zero : f32
        }
        memref.store %from_a, %a_tile[%y, %x] : !Tile
        memref.store %from_b, %b_tile[%y, %x] : !Tile
        gpu.barrier

        %with_tile = scf.for %i = %c0 to %c8 step %c1 iter_args(%partial = %so_far) -> f32 {
          %left = memref.load %a_tile[%y, %i] : !Tile
          %right = memref.load %b_tile[%i, %x] : !Tile
          %product = arith.mulf %left, %right : f32
          %sum = arith.addf %partial, %product : f32
          scf.yield %sum : f32
        }
        gpu.barrier
        scf.yield %with_tile : f32
      }

      %in_c = arith.andi %has_row, %has_column : i1
      scf.if %in_c {
        %first = arith.muli %row, %n : index
        %at = arith.addi %first, %column : index
        memref.store %dot, %c[%at] : !Floats
      }
      gpu.return
    }
  }
}
