memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16 : i64}
memref.global @elsewhere : memref<2x2xf32, 1>
memref.global "public" @scratch : memref<f32> = uninitialized
memref.global @few : memref<4xf32> = sparse<1, 2.000000e+00>

func.func @memory(%i: index, %x: f32, %any: memref<*xf32>) {
  %a = memref.alloca() {alignment = 8 : i64} : memref<4x4xf32>
  %b = memref.alloc(%i) : memref<?xf32>
  %c = memref.alloc(%i)[%i] : memref<?xf32, strided<[1], offset: ?>>
  %d = memref.realloc %b : memref<?xf32> to memref<8xf32>
  %e = memref.realloc %d(%i) {alignment = 4 : i64} : memref<8xf32> to memref<?xf32>
  %0 = memref.load %a[%i, %i] {nontemporal = true} : memref<4x4xf32>
  memref.store %0, %e[%i] : memref<?xf32>
  %1 = memref.atomic_rmw addf %x, %e[%i] : (f32, memref<?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %e[%i] : memref<?xf32> {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %x : f32
    memref.atomic_yield %new : f32
  } {note}
  memref.alloca_scope {
    %inner = memref.alloca() : memref<f32>
  }
  %3:2 = memref.alloca_scope -> (f32, index) {
    memref.alloca_scope.return %x, %i : f32, index
  }
  %4 = memref.dim %any, %i : memref<*xf32>
  %5 = memref.rank %any : memref<*xf32>
  %6 = memref.get_global @primes : memref<3xi32>
  memref.dealloc %any : memref<*xf32>
  return
}

func.func @transfers(%i: index, %far: memref<8x8xf32>, %near: memref<?x8xf32, 1>, %tag: memref<i32>) {
  memref.copy %far, %near : memref<8x8xf32> to memref<?x8xf32, 1>
  memref.prefetch %far[%i, %i], read, locality<3>, data : memref<8x8xf32>
  memref.prefetch %tag[], write, locality<0>, instr : memref<i32>
  memref.dma_start %far[%i, %i], %near[%i, %i], %i, %tag[] : memref<8x8xf32>, memref<?x8xf32, 1>, memref<i32>
  memref.dma_start %near[%i, %i], %far[%i, %i], %i, %tag[], %i, %i : memref<?x8xf32, 1>, memref<8x8xf32>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

func.func @views(%i: index, %m: memref<8x6xf32>, %bytes: memref<?xi8>, %shape: memref<3xi32>) {
  %0 = memref.cast %m : memref<8x6xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %m : memref<8x6xf32> to memref<*xf32>
  %2 = memref.memory_space_cast %m : memref<8x6xf32> to memref<8x6xf32, 3>
  %3 = memref.subview %m[2, 1] [4, 2] [1, 3] : memref<8x6xf32> to memref<4x2xf32, strided<[6, 3], offset: 13>>
  %4 = memref.subview %m[%i, 0] [1, %i] [1, %i] : memref<8x6xf32> to memref<?xf32, strided<[?], offset: ?>>
  %5 = memref.reinterpret_cast %1 to offset: [%i], sizes: [2, %i], strides: [%i, 1] : memref<*xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %6 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?x4xf32>
  %7 = memref.transpose %m (i, j) -> (j, i) : memref<8x6xf32> to memref<6x8xf32, strided<[1, 6]>>
  %8 = memref.reshape %m(%shape) : (memref<8x6xf32>, memref<3xi32>) -> memref<?x?x?xf32>
  %9 = memref.expand_shape %4 [[0, 1]] output_shape [%i, 2] : memref<?xf32, strided<[?], offset: ?>> into memref<?x2xf32, strided<[?, ?], offset: ?>>
  %10 = memref.collapse_shape %3 [[0, 1]] : memref<4x2xf32, strided<[6, 3], offset: 13>> into memref<8xf32, strided<[3], offset: 13>>
  %11 = memref.assume_alignment %m, 16 : memref<8x6xf32>
  %12:2 = memref.distinct_objects %m, %bytes : memref<8x6xf32>, memref<?xi8>
  %13:6 = memref.extract_strided_metadata %2 : memref<8x6xf32, 3> -> memref<f32, 3>, index, index, index, index, index
  %14 = memref.extract_aligned_pointer_as_index %1 : memref<*xf32> -> index
  return
}
