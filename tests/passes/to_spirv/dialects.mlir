// The syntax of arith, math, scf, memref and gpu, beyond what random kernels use.
module attributes {gpu.container_module} {
gpu.module @m attributes {a} {
  gpu.func @k(%b: memref<?x4xf32, #gpu.address_space<global>>, %n: index {x.y}) workgroup(%w: memref<4xf32, #gpu.address_space<workgroup>> {x.z = 1}, %w2: memref<4xf32, 3>) private(%p: memref<1xi32, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 1, 2, 3>} {
    %t = gpu.thread_id x
    %t1 = gpu.block_id y upper_bound 8
    %t2 = gpu.block_dim z
    %t3 = gpu.grid_dim x
    %t4 = gpu.global_id x
    %t5 = gpu.lane_id
    %t6 = gpu.subgroup_id : index
    %t7 = gpu.num_subgroups upper_bound 4 : index
    %t8 = gpu.subgroup_size : index
    gpu.barrier
    %c0 = arith.constant 0 : index
    %cm = arith.constant -3 : i32
    %tr = arith.constant true
    %f = arith.constant 1.0 : f32
    %v = arith.constant dense<1> : vector<2xi32>
    %d = memref.dim %b, %c0 : memref<?x4xf32, #gpu.address_space<global>>
    %al = memref.alloca() {alignment = 8 : i64} : memref<f32>
    %am = memref.alloc(%n) : memref<?xf32>
    %l = memref.load %al[] {nontemporal = true} : memref<f32>
    memref.store %l, %am[%c0] : memref<?xf32>
    %at = memref.atomic_rmw addf %l, %am[%c0] : (f32, memref<?xf32>) -> f32
    memref.dealloc %am : memref<?xf32>
    %a = arith.addi %cm, %cm overflow<nsw, nuw> : i32
    %e = arith.divsi %cm, %cm exact : i32
    %g = arith.addf %f, %f fastmath<nnan,ninf> : f32
    %g2 = arith.addf %f, %f fastmath<fast> : f32
    %h = arith.truncf %f toward_zero fastmath<contract> : f32 to f16
    %h2 = arith.extf %f fastmath<none> : f32 to f64
    %q = arith.cmpf true, %f, %f : f32
    %vc = arith.cmpi ult, %v, %v : vector<2xi32>
    %se = arith.select %vc, %v, %v : vector<2xi1>, vector<2xi32>
    %se2 = arith.select %tr, %v, %v {a} : vector<2xi32>
    %cl = math.clampf %f to [%f, %f] : f32
    %nn = math.isnan %f : f32
    scf.for %i = %c0 to %n step %n {
    } {a}
    %r:2 = scf.for unsigned %i = %cm to %cm step %a iter_args(%x = %f, %y = %f) -> (f32, f32) : i32 {
      scf.yield %x, %y : f32, f32
    }
    scf.if %tr {
    } else {
    } {a}
    scf.if %tr {
    }
    %i = scf.if %tr -> f32 { scf.yield %f : f32 } else { scf.yield %f : f32 }
    scf.while : () -> () { scf.condition(%tr) } do { scf.yield } attributes {a}
    %wh = scf.while (%x = %f) : (f32) -> f32 { scf.condition(%tr) %x : f32 } do { ^bb0(%y: f32): scf.yield %y : f32 }
    scf.index_switch %n {a} case 1 { scf.yield } case -2 { scf.yield } default { scf.yield }
    %sw = scf.index_switch %n -> f32 default { scf.yield %f : f32 }
    gpu.return
  }
  gpu.func @h(%x: f32) -> f32 { gpu.return %x : f32 }
}
gpu.module @n [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {}
}
