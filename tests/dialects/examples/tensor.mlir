func.func @elements(%i: index, %x: f32, %any: tensor<*xf32>) {
  %0 = tensor.empty(%i) : tensor<?x4xf32>
  %1 = tensor.splat %x : tensor<2xf32>
  %2 = tensor.splat %x[%i] : tensor<?x2xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %none = tensor.from_elements : tensor<0xf32>
  %4 = tensor.generate %i {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<?x3xf32>
  %5 = tensor.pad %0 nofold low[%i, 1] high[0, 2] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } {note} : tensor<?x4xf32> to tensor<9x7xf32>
  %6 = tensor.extract %5[%i, %i] : tensor<9x7xf32>
  %7 = tensor.insert %6 into %1[%i] : tensor<2xf32>
  %8 = tensor.dim %any, %i : tensor<*xf32>
  %9 = tensor.rank %any : tensor<*xf32>
  return
}

func.func @slices(%i: index, %t: tensor<8x6xf32>, %places: tensor<5x1xi32>) {
  %0 = tensor.extract_slice %t[%i, 1] [1, 3] [1, 2] : tensor<8x6xf32> to tensor<3xf32>
  %1 = tensor.insert_slice %0 into %t[2, %i] [3, 1] [%i, 1] : tensor<3xf32> into tensor<8x6xf32>
  %2 = scf.forall (%n) in (6) shared_outs(%out = %t) -> (tensor<8x6xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %out[0, %n] [3, 1] [1, 1] : tensor<3xf32> into tensor<8x6xf32>
    }
  }
  %3 = tensor.concat dim(1) %t, %1 : (tensor<8x6xf32>, tensor<8x6xf32>) -> tensor<?x12xf32>
  %4 = tensor.gather %t[%places] gather_dims([0]) : (tensor<8x6xf32>, tensor<5x1xi32>) -> tensor<5x1x6xf32>
  %5 = tensor.gather %t[%places] gather_dims([1]) unique : (tensor<8x6xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
  %6 = tensor.scatter %5 into %t[%places] scatter_dims([1]) unique : (tensor<5x8xf32>, tensor<8x6xf32>, tensor<5x1xi32>) -> tensor<8x6xf32>
  return
}

func.func @casts(%i: index, %t: tensor<8x6xf32>, %shape: tensor<3xindex>) {
  %0 = tensor.cast %t : tensor<8x6xf32> to tensor<?x6xf32>
  %1 = tensor.bitcast %t : tensor<8x6xf32> to tensor<*xui32>
  %2 = tensor.reshape %t(%shape) : (tensor<8x6xf32>, tensor<3xindex>) -> tensor<2x4x6xf32>
  %3 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%i, 2, 6] : tensor<?x6xf32> into tensor<?x2x6xf32>
  %4 = tensor.collapse_shape %3 [[0], [1, 2]] : tensor<?x2x6xf32> into tensor<?x12xf32>
  return
}
