// For each pixel, counts the steps of z = z * z + c until z leaves the circle of radius 2, up to
// a limit. The first pixel has c = left + top * i, and pixels lie `pitch` apart.
!Counts = memref<?xi32, #spirv.storage_class<StorageBuffer>>

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @mandelbrot(%counts: !Counts, %width32: i32, %limit: i32, %left: f32, %top: f32, %pitch: f32) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 8, 1]>} {
      %c0 = arith.constant 0 : index
      %none = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %zero = arith.constant 0.0 : f32
      %four = arith.constant 4.0 : f32
      %width = arith.index_cast %width32 : i32 to index
      %x = gpu.global_id x
      %y = gpu.global_id y
      %row = arith.muli %y, %width : index
      %pixel = arith.addi %row, %x : index
      %pixels = memref.dim %counts, %c0 : !Counts
      %has_column = arith.cmpi ult, %x, %width : index
      %has_row = arith.cmpi ult, %pixel, %pixels : index
      %inside = arith.andi %has_column, %has_row : i1
      scf.if %inside {
        %x32 = arith.index_cast %x : index to i32
        %y32 = arith.index_cast %y : index to i32
        %xf = arith.sitofp %x32 : i32 to f32
        %yf = arith.sitofp %y32 : i32 to f32
        %across = arith.mulf %xf, %pitch : f32
        %down = arith.mulf %yf, %pitch : f32
        %c_re = arith.addf %left, %across : f32
        %c_im = arith.subf %top, %down : f32

        %last:3 = scf.while (%steps = %none, %re = %zero, %im = %zero) : (i32, f32, f32) -> (i32, f32, f32) {
          %re2 = arith.mulf %re, %re : f32
          %im2 = arith.mulf %im, %im : f32
          %norm = arith.addf %re2, %im2 : f32
          %near = arith.cmpf ole, %norm, %four : f32
          %early = arith.cmpi slt, %steps, %limit : i32
          %go_on = arith.andi %near, %early : i1
          %square_re = arith.subf %re2, %im2 : f32
          %cross = arith.mulf %re, %im : f32
          %square_im = arith.addf %cross, %cross : f32
          scf.condition(%go_on) %steps, %square_re, %square_im : i32, f32, f32
        } do {
        ^bb0(%steps: i32, %square_re: f32, %square_im: f32):
          %next = arith.addi %steps, %one : i32
          %re = arith.addf %square_re, %c_re : f32
          %im = arith.addf %square_im, %c_im : f32
          scf.yield %next, %re, %im : i32, f32, f32
        }
        memref.store %last#0, %counts[%pixel] : !Counts
      }
      gpu.return
    }
  }
}
