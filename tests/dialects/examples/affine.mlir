func.func @indices(%i: index, %n: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0 mod 3)>(%i)[%n] {note}
  %1 = affine.apply affine_map<() -> (7)>()
  %2 = affine.min affine_map<(d0)[s0] -> (d0, s0 - 1, 64)>(%i)[%n]
  %3 = affine.max affine_map<()[s0] -> (0, s0 ceildiv 2)>()[%n]
  %4:3 = affine.delinearize_index %i into (%n, 8) : index, index, index
  %5:2 = affine.delinearize_index %i into (4, 8) {note} : index, index
  %6 = affine.linearize_index disjoint [%4#0, %4#1, %4#2] by (%n, 8) : index
  %7 = affine.linearize_index [%5#0, %5#1] by (4, 8) : index
  return
}

// -----

func.func @memory(%m: memref<?x8xf32>, %one: memref<f32>, %n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.load %m[%i + symbol(%n) * 2, %i mod 8] : memref<?x8xf32>
    affine.store %0, %one[] {note} : memref<f32>
    %1 = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<8xf32>
    affine.vector_store %1, %m[%i floordiv 2, 0] : memref<?x8xf32>, vector<8xf32>
    affine.prefetch %m[%i + 1, 0], read, locality<3>, data : memref<?x8xf32>
    affine.prefetch %one[], write, locality<0>, instr {note} : memref<f32>
  }
  return
}

// -----

func.func @transfers(%far: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<2xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.dma_start %far[%i * 8], %near[0], %tag[%i mod 2], %n : memref<64xf32>, memref<8xf32, 1>, memref<2xi32>
    affine.dma_start %near[0], %far[symbol(%n)], %tag[0], %n, %n, %n : memref<8xf32, 1>, memref<64xf32>, memref<2xi32>
    affine.dma_wait %tag[%i mod 2], %n : memref<2xi32>
  }
  return
}

// -----

func.func @loops(%n: index, %x: f32, %k: si32) {
  affine.for %i = -2 to %n step 4 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
    } {note}
    %0:2 = affine.for %j = affine_map<(d0) -> (d0)>(%i) to 9 iter_args(%a = %x, %b = %k) -> (f32, si32) {
      affine.yield %a, %b : f32, si32
    }
    affine.parallel (%p, %q) = (max(%i, 0), 0) to (min(%i + 4, symbol(%n)), 8) step (2, 1) {
      %1 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%p, %q)
    }
  }
  %2:2 = affine.parallel (%p) = (0) to (%n) reduce ("addf", "maxs") -> (f32, si32) {
    affine.yield %x, %k : f32, si32
  }
  return
}

// -----

func.func @choices(%i: index, %n: index, %x: f32) {
  affine.if affine_set<(d0)[s0] : (-d0 + s0 - 1 >= 0)>(%i)[%n] {
  } {note}
  %0 = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %x : f32
  }
  return
}
