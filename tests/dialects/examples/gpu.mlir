!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x4xf16, "BOp">
!c = !gpu.mma_matrix<16x4xf32, "COp">
#vulkan = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>

module attributes {gpu.container_module} {
  gpu.module @kernels [#vulkan] attributes {note = "kept"} {
    gpu.func @positions(%x: f32, %out: memref<?xindex>) kernel attributes {known_cluster_size = array<i32: 2, 1, 1>} {
      %0 = gpu.thread_id x upper_bound 64
      %1 = gpu.block_id y
      %2 = gpu.global_id z
      %3 = gpu.block_dim x
      %4 = gpu.grid_dim y
      %5 = gpu.cluster_id x
      %6 = gpu.cluster_dim y upper_bound 8
      %7 = gpu.cluster_block_id z
      %8 = gpu.cluster_dim_blocks x
      %9 = gpu.subgroup_id : index
      %10 = gpu.num_subgroups upper_bound 4 : index
      %11 = gpu.subgroup_size : index
      %12 = gpu.lane_id upper_bound 32
      %13 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.printf "start\n"
      gpu.printf "%d: %f\n", %0, %x : index, f32
      gpu.return
    }
    gpu.func @groups(%x: f32, %n: i32, %row: vector<4xi16>) -> f32
        workgroup(%tile : memref<8xf32, #gpu.address_space<workgroup>> {llvm.align = 16})
        private(%own : memref<2xf32>) {
      gpu.barrier
      %0 = gpu.all_reduce maxnumf %x uniform {} : (f32) -> f32
      %1 = gpu.all_reduce %n {
      ^bb0(%left: i32, %right: i32):
        %both = arith.ori %left, %right : i32
        gpu.yield %both : i32
      } : (i32) -> i32
      %2 = gpu.subgroup_reduce add %x : (f32) -> f32
      %3 = gpu.subgroup_reduce xor %row uniform cluster(size = 4) : (vector<4xi16>) -> vector<4xi16>
      %4 = gpu.subgroup_reduce minsi %n cluster(size = 4, stride = 2) : (i32) -> i32
      %5, %found = gpu.shuffle down %x, %n, %n : f32
      %6:2 = gpu.rotate %row, 3, 16 : vector<4xi16>
      %7 = gpu.subgroup_broadcast %x, first_active_lane : f32
      %8 = gpu.subgroup_broadcast %row, specific_lane %n : vector<4xi16>
      gpu.return %5 : f32
    }
  }
  gpu.module @chosen <#gpu.select_object<1>> [#vulkan, #nvvm.target] {}
  gpu.binary @plain [#gpu.object<#vulkan, "\03\02#\07">]
  gpu.binary @several <#gpu.select_object<#vulkan>> {note} [
    #gpu.object<#nvvm.target, properties = {O = 2}, assembly = "ret;">,
    #gpu.object<#vulkan, kernels = <[
      #gpu.kernel_metadata<"second", (i32) -> (), metadata = {registers = 12}, arg_attrs = [{}]>,
      #gpu.kernel_metadata<"first", () -> ()>]>, bin = "">,
    #gpu.object<#vulkan, kernels = #gpu.kernel_table<>, fatbin = "">]

  func.func @launches(%n: index, %m: i64, %bytes: i32, %x: f32, %out: memref<?xindex>) {
    gpu.set_default_device %bytes
    %ready = gpu.wait async
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      memref.store %sy, %out[%tx] : memref<?xindex>
      gpu.terminator
    }
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %0 = gpu.launch async [%ready] clusters(%cx, %cy, %cz) in (%kx = %two, %ky = %one, %kz = %one)
        blocks(%bx, %by, %bz) in (%gx = %n, %gy = %two, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %n, %sz = %two)
        dynamic_shared_memory_size %bytes module(@outlined) function(@body)
        workgroup(%tile : memref<4xindex, 3>) private(%own : memref<1xindex>) {
      memref.store %kx, %tile[%cy] : memref<4xindex, 3>
      cf.br ^end
    ^end:
      memref.store %gz, %own[%by] : memref<1xindex>
      gpu.terminator
    } {note}
    gpu.launch_func @kernels::@positions blocks in (%n, %one, %one) threads in (%two, %one, %one) args(%x : f32, %out : memref<?xindex>)
    %1 = gpu.launch_func async [%ready, %0] @plain::@any clusters in (%m, %m, %m) blocks in (%m, %m, %m) threads in (%m, %m, %m) : i64
        dynamic_shared_memory_size %bytes {note}
    gpu.launch_func <%m : i64> @plain::@any blocks in (%bytes, %bytes, %bytes) threads in (%bytes, %bytes, %bytes) : i32
    %2 = gpu.wait async [%0, %1]
    gpu.wait [%2]
    return
  }

  func.func @memory(%n: index, %x: f32, %host: memref<8x4xf32>, %any: memref<*xf32>, %after: !gpu.async.token) {
    gpu.host_register %any : memref<*xf32>
    %device, %0 = gpu.alloc async [%after] (%n) : memref<?x4xf32, 1>
    %shared = gpu.alloc host_shared ()[%n] : memref<4xf32, strided<[1], offset: ?>>
    %1 = gpu.memset async [%0] %device, %x : memref<?x4xf32, 1>, f32
    gpu.memcpy [%1] %host, %device : memref<8x4xf32>, memref<?x4xf32, 1>
    %2 = gpu.dealloc async %device : memref<?x4xf32, 1>
    gpu.host_unregister %any : memref<*xf32>
    return
  }

  func.func @matrices(%i: index, %x: f32, %halves: memref<32x32xf16>, %rows: memref<32x8xvector<4xf32>>) {
    %a = gpu.subgroup_mma_load_matrix %halves[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !a
    %b = gpu.subgroup_mma_load_matrix %halves[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !b
    %0 = gpu.subgroup_mma_constant_matrix %x : !c
    %1 = gpu.subgroup_mma_compute %a, %b, %0 {b_transpose} : !a, !b -> !c
    %2 = gpu.subgroup_mma_elementwise maxf %0, %1 : (!c, !c) -> !c
    %3 = gpu.subgroup_mma_extract_thread_local %2[%i] : !c -> f32
    %4 = gpu.subgroup_mma_insert_thread_local %3, %1[%i] : f32, !c -> !c
    gpu.subgroup_mma_store_matrix %4, %rows[%i, %i] {leadDimension = 8 : index} : !c, memref<32x8xvector<4xf32>>
    return
  }

  func.func @one_lane(%lane: index, %x: f32, %share: vector<2x1xf32>) {
    gpu.warp_execute_on_lane_0(%lane)[32] {}
    %0:2 = gpu.warp_execute_on_lane_0(%lane)[8] args(%x, %share : f32, vector<2x1xf32>) -> (vector<1x2xf32>, f32) {
    ^bb0(%same: f32, %whole: vector<4x4xf32>):
      gpu.yield %whole, %same : vector<4x4xf32>, f32
    } {note}
    return
  }

  func.func @sparse(%n: index, %places: memref<?xi32>, %values: memref<?xf64>, %scratch: memref<?xi8>, %after: !gpu.async.token) {
    %dense, %0 = gpu.create_dn_tensor async [%after] %values, %n, %n : index, index into memref<?xf64>
    %coo = gpu.create_coo %n, %n, %n, %places, %places, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>
    %pairs = gpu.create_coo_aos %n, %n, %n, %places, %values : memref<?xi32>, memref<?xf64>
    %csr, %1 = gpu.create_csr async %n, %n, %n, %places, %places, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>
    %csc = gpu.create_csc [%1] %n, %n, %n, %places, %places, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>
    %bsr = gpu.create_bsr %n, %n, %n, %n, %n, %places, %places, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>
    %half, %2 = gpu.create_2to4_spmat async [%1] {PRUNE_ONLY} %n, %n, %values : memref<?xf64>
    %3:4 = gpu.spmat_get_size async [%2] %half
    gpu.set_csr_pointers %csr, %places, %places, %values : memref<?xi32>, memref<?xi32>, memref<?xf64>
    %4 = gpu.spmv_buffer_size %coo{TRANSPOSE}, %dense, %dense into f64
    %5 = gpu.spmv async [%0] %pairs, %dense, %dense, %scratch : memref<?xi8> into f64
    %6:3 = gpu.spmm_buffer_size async %csc, %dense{CONJUGATE_TRANSPOSE}, %dense : index, index into f32
    gpu.spmm %bsr{TRANSPOSE}, %dense, %dense, %scratch, %scratch : memref<?xi8>, memref<?xi8> into f32
    %7 = gpu.sddmm_buffer_size %dense, %dense{TRANSPOSE}, %csr into f64
    gpu.sddmm %dense, %dense, %csr, %scratch : memref<?xi8> into f64
    %state, %8 = gpu.spgemm_create_descr async [%5]
    %9 = gpu.spgemm_work_estimation_or_compute {WORK_ESTIMATION} %coo, %csc{TRANSPOSE}, %csr, %state, %n, %scratch : f64 into memref<?xi8>
    gpu.spgemm_copy %coo{TRANSPOSE}, %csc, %csr, %state : f64
    gpu.spgemm_destroy_descr [%8] %state
    %10 = gpu.destroy_sp_mat async %csr
    gpu.destroy_dn_tensor %dense
    return
  }

  func.func private @mappings() attributes {
    gpu.known_block_size = array<i32: 8, 4, 1>,
    units = [#gpu.block<z>, #gpu.warpgroup<y>, #gpu.warp<x>, #gpu.thread<linear_dim_0>, #gpu.lane<linear_dim_9>],
    limits = [#gpu.mask<0xffffffff00000000>, #gpu.memory_space<workgroup>],
    loop = #gpu.loop_dim_map<bound = (n) -> (n ceildiv 4), processor = thread_y, map = (i)[s] -> (i + s)>}
}
