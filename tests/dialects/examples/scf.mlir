func.func @in_order(%b: i1, %n: index, %k: i32, %x: f32) {
  scf.if %b {
  } {note}
  %0 = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x) -> (f32) : i32 {
    scf.yield %a : f32
  }
  %1 = scf.while (%a = %k) : (i32) -> f32 {
    scf.condition(%b) %x : f32
  } do {
  ^bb0(%a: f32):
    scf.yield %k : i32
  }
  %2 = scf.index_switch %n -> f32
  case 2 {
    scf.yield %0 : f32
  }
  default {
    scf.yield %1 : f32
  }
  scf.execute_region {
    scf.yield
  }
  %3:2 = scf.execute_region -> (f32, i1) no_inline {
    scf.yield %x, %b : f32, i1
  } {note}
  return
}

// -----

func.func @reductions(%n: index, %k: i32, %x: f32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {note}
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %k) -> (f32, i32) {
    scf.reduce(%x, %k : f32, i32) {
    ^bb0(%a: f32, %b: f32):
      %1 = arith.addf %a, %b : f32
      scf.reduce.return %1 : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    } {note}
  }
  return
}

// -----

func.func @threads(%n: index, %t: tensor<8xf32>) {
  scf.forall (%i, %j) in (%n, 4) {
  }
  %0 = scf.forall (%i) = (%n) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
    }
  } {note}
  return
}
