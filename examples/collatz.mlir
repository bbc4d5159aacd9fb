// Replaces each number with the count of its Collatz steps down to 1: a loop around a branch.
!Numbers = memref<8xi32, #spirv.storage_class<StorageBuffer>>

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @collatz(%numbers: !Numbers) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %three = arith.constant 3 : i32
      %i = gpu.global_id x
      %start = memref.load %numbers[%i] : !Numbers
      %last:2 = scf.while (%n = %start, %steps = %zero) : (i32, i32) -> (i32, i32) {
        %go_on = arith.cmpi ugt, %n, %one : i32
        scf.condition(%go_on) %n, %steps : i32, i32
      } do {
      ^bb0(%n: i32, %steps: i32):
        %low_bit = arith.andi %n, %one : i32
        %is_odd = arith.cmpi eq, %low_bit, %one : i32
        %next = scf.if %is_odd -> i32 {
          %tripled = arith.muli %n, %three : i32
          %up = arith.addi %tripled, %one : i32
          scf.yield %up : i32
        } else {
          %down = arith.shrui %n, %one : i32
          scf.yield %down : i32
        }
        %more = arith.addi %steps, %one : i32
        scf.yield %next, %more : i32, i32
      }
      memref.store %last#1, %numbers[%i] : !Numbers
      gpu.return
    }
  }
}
