func.func @making(%x: f32, %row: vector<4xf32>, %column: vector<2x1xf32>) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.broadcast %row : vector<4xf32> to vector<[2]x4xf32>
  %2 = vector.broadcast %column {note} : vector<2x1xf32> to vector<3x2x[8]xf32>
  %3:2 = vector.to_elements %column : vector<2x1xf32>
  %4 = vector.from_elements %3#1, %3#0 : vector<1x2xf32>
  %5 = vector.from_elements %x : vector<f32>
  %6 = vector.step : vector<[4]xindex>
  %vscale = vector.vscale
  return
}

func.func @parts(%v: vector<2x3x[4]xi8>, %point: vector<i8>, %i: index) {
  %0 = vector.extract %v[1] : vector<3x[4]xi8> from vector<2x3x[4]xi8>
  %1 = vector.extract %v[%i, -1, 3] : i8 from vector<2x3x[4]xi8>
  %2 = vector.extract %point[] : i8 from vector<i8>
  %3 = vector.insert %0, %v [%i] : vector<3x[4]xi8> into vector<2x3x[4]xi8>
  %4 = vector.insert %1, %v [0, %i, 2] : i8 into vector<2x3x[4]xi8>
  %5 = vector.insert %2, %point [] : i8 into vector<i8>
  return
}

func.func @windows(%v: vector<4x6x[2]xf16>, %long: vector<[8]xf16>) {
  %0 = vector.extract_strided_slice %v {offsets = [1, 2], sizes = [3, 2], strides = [1, 1]} : vector<4x6x[2]xf16> to vector<3x2x[2]xf16>
  %1 = vector.extract %0[0] : vector<2x[2]xf16> from vector<3x2x[2]xf16>
  %2 = vector.insert_strided_slice %1, %v {offsets = [3, 4, 0], strides = [1, 1]} : vector<2x[2]xf16> into vector<4x6x[2]xf16>
  %3 = vector.scalable.extract %long[4] : vector<2xf16> from vector<[8]xf16>
  %4 = vector.scalable.insert %3, %long[6] : vector<2xf16> into vector<[8]xf16>
  return
}

func.func @printing(%v: vector<2xi1>, %i: index) {
  vector.print %v : vector<2xi1>
  vector.print punctuation <open>
  vector.print %i : index punctuation <no_punctuation>
  vector.print str "done\0A"
  return
}

func.func @shapes(%a: vector<2x4xi32>, %b: vector<3x4xi32>, %point: vector<i32>, %s: vector<2x[4]xi32>) {
  %0 = vector.shuffle %a, %b [4, -1, 0, 0] : vector<2x4xi32>, vector<3x4xi32>
  %1 = vector.shuffle %point, %point [1, 0] : vector<i32>, vector<i32>
  %2 = vector.interleave %s, %s : vector<2x[4]xi32> -> vector<2x[8]xi32>
  %3 = vector.interleave %point, %point : vector<i32> -> vector<2xi32>
  %even, %odd = vector.deinterleave %b : vector<3x4xi32> -> vector<3x2xi32>
  %4 = vector.transpose %s, [1, 0] : vector<2x[4]xi32> to vector<[4]x2xi32>
  %5 = vector.transpose %point, [] : vector<i32> to vector<i32>
  %6 = vector.shape_cast %s : vector<2x[4]xi32> to vector<[8]xi32>
  %7 = vector.bitcast %a : vector<2x4xi32> to vector<2x2xindex>
  %8 = vector.bitcast %point : vector<i32> to vector<f32>
  return
}

func.func @arithmetic(%row: vector<4xf32>, %s: vector<[2]xf32>, %x: f32, %m: vector<2x4xi16>, %r: vector<4xi16>) {
  %0 = vector.fma %row, %row, %row : vector<4xf32>
  %1 = vector.reduction <maxnumf>, %s : vector<[2]xf32> into f32
  %2 = vector.reduction <add>, %row, %x fastmath<reassoc,nnan> : vector<4xf32> into f32
  %3 = vector.multi_reduction <xor>, %m, %r [0] : vector<2x4xi16> to vector<4xi16>
  %4 = vector.multi_reduction <mul>, %row, %x [0] : vector<4xf32> to f32
  %totals, %last = vector.scan <minsi>, %m, %r {inclusive = false, reduction_dim = 0 : i64} : vector<2x4xi16>, vector<4xi16>
  %5 = vector.outerproduct %row, %s : vector<4xf32>, vector<[2]xf32>
  %6 = vector.outerproduct %row, %s, %5 {kind = #vector.kind<maximumf>} : vector<4xf32>, vector<[2]xf32>
  %7 = vector.outerproduct %row, %x, %row : vector<4xf32>, f32
  return
}

#product = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"],
  doc = "a product of matrices"
}
#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"],
  kind = #vector.kind<maxui>
}

func.func @contractions(%a: vector<2x3xf16>, %b: vector<3x[4]xf16>, %c: vector<2x[4]xf32>, %v: vector<8xi8>, %x: i32,
                        %on: vector<2x[4]x3xi1>) {
  %0 = vector.contract #product %a, %b, %c : vector<2x3xf16>, vector<3x[4]xf16> into vector<2x[4]xf32>
  %1 = vector.contract #dot %v, %v, %x {note} : vector<8xi8>, vector<8xi8> into i32
  %2 = vector.mask %on { vector.contract #product %a, %b, %c : vector<2x3xf16>, vector<3x[4]xf16> into vector<2x[4]xf32> } : vector<2x[4]x3xi1> -> vector<2x[4]xf32>
  return
}

func.func @masks(%i: index, %m: memref<?xf32>, %t: tensor<?xf32>, %x: f32, %v: vector<4xf32>, %at: vector<4xi32>) {
  %0 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %1 = vector.constant_mask [1] : vector<i1>
  %2 = vector.create_mask %i, %i : vector<2x[4]xi1>
  %on = vector.create_mask %i : vector<4xi1>
  %3 = vector.mask %on, %v { vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %on { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } {note} : vector<4xi1>
  %4 = vector.mask %on { vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  %5 = vector.mask %on {
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %sum : f32
  } : vector<4xi1> -> f32
  %6 = vector.mask %on { vector.multi_reduction <add>, %v, %x [0] : vector<4xf32> to f32 } : vector<4xi1> -> f32
  %7 = vector.mask %on { vector.outerproduct %v, %x : vector<4xf32>, f32 } : vector<4xi1> -> vector<4xf32>
  %8 = vector.mask %on { vector.gather %t[%i] [%at], %on, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %9 = vector.mask %on, %v { vector.yield %3 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %on {} : vector<4xi1>
  return
}

func.func @memory(%m: memref<8x?xf32>, %rows: memref<8xvector<4xf32>>, %t: tensor<8x?xf32>, %i: index,
                  %on: vector<4xi1>, %at: vector<4xindex>, %sparse: memref<8xf32, strided<[2]>>) {
  %v = vector.load %m[%i, %i] {alignment = 16 : i64, nontemporal = true} : memref<8x?xf32>, vector<4xf32>
  %0 = vector.load %sparse[%i] : memref<8xf32, strided<[2]>>, vector<1xf32>
  vector.store %v, %rows[%i] : memref<8xvector<4xf32>>, vector<4xf32>
  %1 = vector.maskedload %m[%i, %i], %on, %v : memref<8x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %on, %v {alignment = 4 : i64} : memref<8x?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i, %i], %on, %v : memref<8x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i, %i], %on, %v : memref<8x?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i, %i] [%at], %on, %v : memref<8x?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i, %i] [%at], %on, %v : memref<8x?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  %4 = vector.scatter %t[%i, %i] [%at], %on, %v : tensor<8x?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<8x?xf32>
  %5 = vector.type_cast %rows : memref<8xvector<4xf32>> to memref<vector<8x4xf32>>
  return
}

func.func @transfers(%m: memref<?x?x?xf32>, %rows: memref<?xvector<4xf32>>, %t: tensor<f32>, %i: index, %x: f32,
                     %row: vector<4xf32>, %on: vector<[4]x2xi1>) {
  %0 = vector.transfer_read %m[%i, %i, %i], %x {in_bounds = [true, false]} : memref<?x?x?xf32>, vector<2x[4]xf32>
  %1 = vector.transfer_read %m[%i, %i, %i], %x, %on {permutation_map = affine_map<(a, b, c) -> (c, 0, a)>} : memref<?x?x?xf32>, vector<2x3x[4]xf32>
  %2 = vector.transfer_read %rows[%i], %row : memref<?xvector<4xf32>>, vector<2x4xf32>
  %3 = vector.transfer_read %t[], %x : tensor<f32>, vector<f32>
  %4 = vector.transfer_read %t[], %x {permutation_map = affine_map<() -> (0)>} : tensor<f32>, vector<1xf32>
  vector.transfer_write %0, %m[%i, %i, %i], %on {permutation_map = affine_map<(a, b, c) -> (b, a)>} : vector<2x[4]xf32>, memref<?x?x?xf32>
  vector.transfer_write %2, %rows[%i] {in_bounds = [true]} : vector<2x4xf32>, memref<?xvector<4xf32>>
  %5 = vector.transfer_write %3, %t[] : vector<f32>, tensor<f32>
  return
}
