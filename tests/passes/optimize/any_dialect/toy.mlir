// RUN: optimize
// CHECK-NOT: toy.cell
// CHECK: %[[SQUARE:.*]] = toy.mul %arg0, %arg0
// CHECK: %[[SUM:.*]] = toy.repeat {{.*}}, %[[SQUARE]]
// CHECK-NEXT: ^bb0(%{{.*}}: i32, %[[OLD:.*]]: !toy.fixed<8>)
// CHECK-NEXT:   %[[NEW:.*]] = toy.add %[[OLD]], %[[SQUARE]]
// CHECK-NEXT:   toy.give %[[NEW]]
// CHECK: return %[[SUM]]
// CHECK-NOT: func.func
func.func @everything(%x: !f, %n: i32) -> !f {
  %one = arith.constant 1 : i32
  %cell = toy.cell : !toy.cell
  %first = func.call @square(%x) : (!f) -> !f
  toy.set %cell, %first : !toy.cell, !f
  "toy.repeat"(%one, %n, %one) ({
  ^bb0(%i: i32):
    %old = toy.get %cell : !toy.cell -> !f
    %again = func.call @square(%x) : (!f) -> !f
    %new = toy.add %old, %again : !f
    %unused = toy.mul %new, %new : !f
    toy.set %cell, %new : !toy.cell, !f
    toy.give
  }) : (i32, i32, i32) -> ()
  %last = toy.get %cell : !toy.cell -> !f
  return %last : !f
}
func.func private @square(%x: !f) -> !f {
  %0 = toy.mul %x, %x : !f
  return %0 : !f
}

// -----
// RUN: optimize
// CHECK: toy.set
// CHECK-NEXT: toy.mystery
// CHECK-NEXT: toy.get
// CHECK-NEXT: return
func.func @an_op_that_says_nothing_may_do_anything(%cell: !toy.cell, %x: !f) -> !f {
  toy.set %cell, %x : !toy.cell, !f
  "toy.mystery"() : () -> ()
  %0 = toy.get %cell : !toy.cell -> !f
  return %0 : !f
}

// -----
// RUN: mem2reg
// CHECK: %[[CELL:.*]] = toy.cell
// CHECK-NEXT: %[[ANY:.*]] = toy.get %[[CELL]]
// CHECK-NEXT: %[[EITHER:.*]] = toy.when
// CHECK-NEXT:   toy.give %arg1
// CHECK:        toy.give %[[ANY]]
// CHECK: return %[[EITHER]]
func.func @without_an_undefined_value(%c: i1, %x: !f) -> !f {
  %cell = toy.cell : !toy.cell
  "toy.when"(%c) ({
    toy.set %cell, %x : !toy.cell, !f
    toy.give
  }, {
    toy.give
  }) : (i1) -> ()
  %0 = toy.get %cell : !toy.cell -> !f
  return %0 : !f
}

// -----
// RUN: loop-invariant-code-motion, flatten-choices
// CHECK: toy.mul
// CHECK-NEXT: toy.repeat
// CHECK-NOT: toy.when
// CHECK: arith.select
func.func @hoisted_and_flattened(%x: !f, %n: i32, %c: i1) -> !f {
  %r = "toy.repeat"(%n, %n, %n, %x) ({
  ^bb0(%i: i32, %old: !f):
    %new = "toy.when"(%c) ({
      %square = toy.mul %x, %x : !f
      %sum = toy.add %old, %square : !f
      toy.give %sum : !f
    }, {
      toy.give %old : !f
    }) : (i1) -> !f
    toy.give %new : !f
  }) : (i32, i32, i32, !f) -> !f
  return %r : !f
}

// -----
// RUN: unroll-loops
// CHECK-NOT: toy.repeat
// CHECK: toy.add %arg0, %arg0
func.func @one_trip(%x: !f) -> !f {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = "toy.repeat"(%zero, %one, %one, %x) ({
  ^bb0(%i: i32, %old: !f):
    %new = toy.add %old, %x : !f
    toy.give %new : !f
  }) : (i32, i32, i32, !f) -> !f
  return %r : !f
}

// -----
// RUN: optimize
// CHECK: toy.repeat
// CHECK: toy.set
// CHECK: %[[AFTER_LOOP:.*]] = toy.get
// CHECK: toy.when
// CHECK: toy.set
// CHECK: %[[AFTER_CHOICE:.*]] = toy.get
// CHECK: return %[[AFTER_LOOP]], %[[AFTER_CHOICE]]
func.func @terminators_that_are_no_yields(%x: !f, %y: !f, %c: i1) -> (!f, !f) {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %cell = toy.cell : !toy.cell
  toy.set %cell, %x : !toy.cell, !f
  "toy.repeat"(%one, %three, %one) ({
  ^bb0(%i: i32):
    toy.set %cell, %y : !toy.cell, !f
    toy.end
  }) : (i32, i32, i32) -> ()
  %0 = toy.get %cell : !toy.cell -> !f
  "toy.when"(%c) ({
    toy.set %cell, %x : !toy.cell, !f
    toy.end
  }, {
    toy.give
  }) : (i1) -> ()
  %1 = toy.get %cell : !toy.cell -> !f
  return %0, %1 : !f, !f
}
