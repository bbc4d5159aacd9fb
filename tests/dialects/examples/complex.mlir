func.func @parts(%z: complex<f32>, %f: f32, %bits: i64) {
  %0 = complex.constant [0.5, -1.0] : complex<f64>
  %1 = complex.constant [1 : i8, 2 : i8] {unit = #complex.number<:f32 0.0, 1.0>} : complex<i8>
  %2 = complex.create %f, %f : complex<f32>
  %3 = complex.re %z : complex<f32>
  %4 = complex.im %z fastmath<nnan> : complex<f32>
  %5 = complex.bitcast %z : complex<f32> to f64
  %6 = complex.bitcast %bits : i64 to complex<f32>
  return
}

func.func @functions(%z: complex<f32>, %n: i16) {
  %0 = complex.add %z, %z : complex<f32>
  %1 = complex.sub %z, %z fastmath<fast> : complex<f32>
  %2 = complex.mul %z, %z : complex<f32>
  %3 = complex.div %z, %z fastmath<fast> : complex<f32>
  %4 = complex.atan2 %z, %z : complex<f32>
  %5 = complex.pow %z, %z fastmath<fast> : complex<f32>
  %6 = complex.eq %z, %z : complex<f32>
  %7 = complex.neq %z, %z : complex<f32>
  %8 = complex.neg %z : complex<f32>
  %9 = complex.conj %z fastmath<afn> : complex<f32>
  %10 = complex.abs %z : complex<f32>
  %11 = complex.angle %z fastmath<afn> : complex<f32>
  %12 = complex.sign %z : complex<f32>
  %13 = complex.sqrt %z fastmath<afn> : complex<f32>
  %14 = complex.rsqrt %z : complex<f32>
  %15 = complex.exp %z fastmath<afn> : complex<f32>
  %16 = complex.expm1 %z : complex<f32>
  %17 = complex.log %z fastmath<afn> : complex<f32>
  %18 = complex.log1p %z : complex<f32>
  %19 = complex.sin %z fastmath<afn> : complex<f32>
  %20 = complex.cos %z : complex<f32>
  %21 = complex.tan %z fastmath<afn> : complex<f32>
  %22 = complex.tanh %z : complex<f32>
  %23 = complex.powi %z, %n fastmath<contract> : complex<f32>, i16
  return
}
