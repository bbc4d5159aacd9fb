// Sums the values into one partial sum for each workgroup. Each invocation adds up a strided
// share of them; the workgroup then halves its 64 sums until one is left.
!Floats = memref<?xf32, #spirv.storage_class<StorageBuffer>>
!Scratch = memref<64xf32, #spirv.storage_class<Workgroup>>

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @reduce(%values: !Floats, %sums: !Floats) workgroup(%scratch: !Scratch) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c6 = arith.constant 6 : index
      %c32 = arith.constant 32 : index
      %zero = arith.constant 0.0 : f32
      %thread = gpu.thread_id x
      %first = gpu.global_id x
      %threads = gpu.block_dim x
      %groups = gpu.grid_dim x
      %stride = arith.muli %threads, %groups : index
      %length = memref.dim %values, %c0 : !Floats

      %share = scf.for %i = %first to %length step %stride iter_args(%so_far = %zero) -> f32 {
        %value = memref.load %values[%i] : !Floats
        %sum = arith.addf %so_far, %value : f32
        scf.yield %sum : f32
      }
      memref.store %share, %scratch[%thread] : !Scratch
      gpu.barrier

      scf.for %round = %c0 to %c6 step %c1 {
        %half = arith.shrui %c32, %round : index
        %active = arith.cmpi ult, %thread, %half : index
        scf.if %active {
          %partner = arith.addi %thread, %half : index
          %mine = memref.load %scratch[%thread] : !Scratch
          %theirs = memref.load %scratch[%partner] : !Scratch
          %sum = arith.addf %mine, %theirs : f32
          memref.store %sum, %scratch[%thread] : !Scratch
        }
        gpu.barrier
      }

      %is_leader = arith.cmpi eq, %thread, %c0 : index
      scf.if %is_leader {
        %group = gpu.block_id x
        %total = memref.load %scratch[%c0] : !Scratch
        memref.store %total, %sums[%group] : !Floats
      }
      gpu.return
    }
  }
}
