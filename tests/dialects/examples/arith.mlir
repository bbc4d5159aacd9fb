func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant -3 : index
  %2 = arith.constant {note} 1.5 : bf16
  %3 = arith.constant dense<[1, 2]> : tensor<2xsi32>
  %4 = arith.constant dense<7> : vector<[4]xi8>
  return
}

func.func @integers(%i: i32, %v: vector<2x[4]xi8>, %t: tensor<?x4xi64>, %x: index) {
  %0 = arith.addi %i, %i : i32
  %1 = arith.subi %v, %v : vector<2x[4]xi8>
  %2 = arith.muli %t, %t : tensor<?x4xi64>
  %3 = arith.shli %x, %x : index
  %4 = arith.shrsi %i, %i : i32
  %5 = arith.shrui %v, %v : vector<2x[4]xi8>
  %6 = arith.divsi %t, %t : tensor<?x4xi64>
  %7 = arith.divui %x, %x : index
  %8 = arith.ceildivsi %i, %i : i32
  %9 = arith.ceildivui %v, %v : vector<2x[4]xi8>
  %10 = arith.floordivsi %t, %t : tensor<?x4xi64>
  %11 = arith.remsi %x, %x : index
  %12 = arith.remui %i, %i : i32
  %13 = arith.andi %v, %v : vector<2x[4]xi8>
  %14 = arith.ori %t, %t : tensor<?x4xi64>
  %15 = arith.xori %x, %x : index
  %16 = arith.maxsi %i, %i : i32
  %17 = arith.maxui %v, %v : vector<2x[4]xi8>
  %18 = arith.minsi %t, %t : tensor<?x4xi64>
  %19 = arith.minui %x, %x : index
  %20:2 = arith.mulsi_extended %i, %i : i32
  %21:2 = arith.mului_extended %v, %v : vector<2x[4]xi8>
  %22 = arith.addi %i, %i overflow<nsw, nuw> : i32
  %23 = arith.divsi %i, %i exact : i32
  %24:2 = arith.addui_extended %t, %t : tensor<?x4xi64>, tensor<?x4xi1>
  %25 = arith.cmpi ule, %v, %v : vector<2x[4]xi8>
  return
}

func.func @floats(%f: f32, %v: vector<4xf16>, %t: tensor<*xf64>) {
  %0 = arith.addf %f, %f : f32
  %1 = arith.subf %v, %v fastmath<nnan,contract> : vector<4xf16>
  %2 = arith.mulf %t, %t fastmath<fast> : tensor<*xf64>
  %3 = arith.divf %f, %f : f32
  %4 = arith.remf %v, %v fastmath<nnan,contract> : vector<4xf16>
  %5 = arith.maximumf %t, %t fastmath<fast> : tensor<*xf64>
  %6 = arith.minimumf %f, %f : f32
  %7 = arith.maxnumf %v, %v fastmath<nnan,contract> : vector<4xf16>
  %8 = arith.minnumf %t, %t fastmath<fast> : tensor<*xf64>
  %9 = arith.negf %f : f32
  %10 = arith.cmpf uno, %v, %v fastmath<ninf> : vector<4xf16>
  return
}

func.func @choices(%c: i1, %cs: tensor<4xi1>, %t: tensor<4xf32>, %m: memref<?xi8>) {
  %0 = arith.select %c, %m, %m : memref<?xi8>
  %1 = arith.select %cs, %t, %t : tensor<4xi1>, tensor<4xf32>
  return
}

func.func @casts(%i: i32, %f: f32, %v: vector<4xf16>, %t: tensor<?xi16>, %m: memref<4xi32>, %s: f8E8M0FNU) {
  %0 = arith.extsi %t : tensor<?xi16> to tensor<?xi32>
  %1 = arith.extui %i : i32 to i64
  %2 = arith.trunci %i overflow<nuw> : i32 to i1
  %3 = arith.extf %v fastmath<contract> : vector<4xf16> to vector<4xf32>
  %4 = arith.truncf %f toward_zero : f32 to bf16
  %5 = arith.scaling_extf %v, %s : vector<4xf16>, f8E8M0FNU to vector<4xf32>
  %6 = arith.scaling_truncf %v, %v upward fastmath<fast> : vector<4xf16>, vector<4xf16> to vector<4xf4E2M1FN>
  %7 = arith.sitofp %t : tensor<?xi16> to tensor<?xf32>
  %8 = arith.uitofp %i : i32 to f64
  %9 = arith.fptosi %v : vector<4xf16> to vector<4xi8>
  %10 = arith.fptoui %f : f32 to i32
  %11 = arith.index_cast %m : memref<4xi32> to memref<?xindex>
  %12 = arith.index_castui %i : i32 to index
  %13 = arith.bitcast %m : memref<4xi32> to memref<4xf32>
  return
}
