func.func @of_one_float(%f: f32, %v: vector<4xf16>, %t: tensor<*xf64>) {
  %0 = math.absf %f : f32
  %1 = math.ceil %v fastmath<nnan,contract> : vector<4xf16>
  %2 = math.floor %t fastmath<fast> : tensor<*xf64>
  %3 = math.trunc %f : f32
  %4 = math.round %v fastmath<nnan,contract> : vector<4xf16>
  %5 = math.roundeven %t fastmath<fast> : tensor<*xf64>
  %6 = math.sqrt %f : f32
  %7 = math.rsqrt %v fastmath<nnan,contract> : vector<4xf16>
  %8 = math.cbrt %t fastmath<fast> : tensor<*xf64>
  %9 = math.exp %f : f32
  %10 = math.exp2 %v fastmath<nnan,contract> : vector<4xf16>
  %11 = math.expm1 %t fastmath<fast> : tensor<*xf64>
  %12 = math.log %f : f32
  %13 = math.log2 %v fastmath<nnan,contract> : vector<4xf16>
  %14 = math.log10 %t fastmath<fast> : tensor<*xf64>
  %15 = math.log1p %f : f32
  %16 = math.sin %v fastmath<nnan,contract> : vector<4xf16>
  %17 = math.cos %t fastmath<fast> : tensor<*xf64>
  %18 = math.tan %f : f32
  %19 = math.asin %v fastmath<nnan,contract> : vector<4xf16>
  %20 = math.acos %t fastmath<fast> : tensor<*xf64>
  %21 = math.atan %f : f32
  %22 = math.sinh %v fastmath<nnan,contract> : vector<4xf16>
  %23 = math.cosh %t fastmath<fast> : tensor<*xf64>
  %24 = math.tanh %f : f32
  %25 = math.asinh %v fastmath<nnan,contract> : vector<4xf16>
  %26 = math.acosh %t fastmath<fast> : tensor<*xf64>
  %27 = math.atanh %f : f32
  %28 = math.erf %v fastmath<nnan,contract> : vector<4xf16>
  %29 = math.erfc %t fastmath<fast> : tensor<*xf64>
  %30:2 = math.sincos %f : f32
  %31 = math.isnan %f : f32
  %32 = math.isinf %t : tensor<*xf64>
  %33 = math.isfinite %f : f32
  %34 = math.isnormal %t : tensor<*xf64>
  return
}

func.func @of_several_floats(%f: f32, %v: vector<4xf16>, %t: tensor<*xf64>, %n: vector<4xi32>) {
  %0 = math.atan2 %f, %f : f32
  %1 = math.copysign %v, %v fastmath<nnan,contract> : vector<4xf16>
  %2 = math.powf %t, %t fastmath<fast> : tensor<*xf64>
  %3 = math.fma %v, %v, %v : vector<4xf16>
  %4 = math.clampf %f to [%f, %f] fastmath<nsz> : f32
  %5 = math.fpowi %v, %n : vector<4xf16>, vector<4xi32>
  return
}

func.func @of_integers(%i: i32, %t: tensor<?xindex>) {
  %0 = math.absi %i : i32
  %1 = math.ctlz %t : tensor<?xindex>
  %2 = math.cttz %i : i32
  %3 = math.ctpop %t : tensor<?xindex>
  %4 = math.ipowi %i, %i : i32
  return
}
