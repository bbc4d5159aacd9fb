// The softmax of each row of %in.
#both = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @main(%in: memref<?x?xf32>, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %rows = memref.dim %in, %c0 : memref<?x?xf32>
  %top = memref.alloc(%rows) : memref<?xf32>
  %sum = memref.alloc(%rows) : memref<?xf32>

  linalg.fill ins(%lowest : f32) outs(%top : memref<?xf32>)
  linalg.reduce { arith.maximumf } ins(%in : memref<?x?xf32>) outs(%top : memref<?xf32>) dimensions = [1]
  linalg.generic {indexing_maps = [#both, #row, #both], iterator_types = ["parallel", "parallel"]}
      ins(%in, %top : memref<?x?xf32>, memref<?xf32>) outs(%out : memref<?x?xf32>) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %below = arith.subf %x, %most : f32
    %power = math.exp %below : f32
    linalg.yield %power : f32
  }

  linalg.fill ins(%zero : f32) outs(%sum : memref<?xf32>)
  linalg.reduce { arith.addf } ins(%out : memref<?x?xf32>) outs(%sum : memref<?xf32>) dimensions = [1]
  linalg.generic {indexing_maps = [#row, #both], iterator_types = ["parallel", "parallel"]}
      ins(%sum : memref<?xf32>) outs(%out : memref<?x?xf32>) {
  ^bb0(%total: f32, %power: f32):
    %share = arith.divf %power, %total : f32
    linalg.yield %share : f32
  }

  memref.dealloc %top : memref<?xf32>
  memref.dealloc %sum : memref<?xf32>
  return
}
