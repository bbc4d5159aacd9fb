// y = a * x + y, one element to an invocation.
!Floats = memref<?xf32, #spirv.storage_class<StorageBuffer>>

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @saxpy(%a: f32, %x: !Floats, %y: !Floats) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %i = gpu.global_id x
      %length = memref.dim %y, %c0 : !Floats
      %inside = arith.cmpi ult, %i, %length : index
      scf.if %inside {
        %xi = memref.load %x[%i] : !Floats
        %yi = memref.load %y[%i] : !Floats
        %scaled = arith.mulf %a, %xi : f32
        %sum = arith.addf %scaled, %yi : f32
        memref.store %sum, %y[%i] : !Floats
      }
      gpu.return
    }
  }
}
