// RUN: mem2reg, remove-dead-values
// CHECK-NOT: memref
// CHECK: %[[SUM:.*]] = scf.for {{.*}} iter_args(%[[OLD:.*]] = %arg1)
// CHECK:   %[[NEW:.*]] = scf.if
// CHECK:     arith.addi %[[OLD]]
// CHECK:   else
// CHECK:     scf.yield %[[OLD]]
// CHECK:   scf.yield %[[NEW]]
// CHECK: return %[[SUM]]
func.func @through_for_and_if(%n: index, %x: i32, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xi32>
  memref.store %x, %m[%c1] : memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    scf.if %c {
      %old = memref.load %m[%c1] : memref<2xi32>
      %new = arith.addi %old, %x : i32
      memref.store %new, %m[%c1] : memref<2xi32>
      memref.store %old, %m[%c0] : memref<2xi32>
    }
  }
  %r = memref.load %m[%c1] : memref<2xi32>
  return %r : i32
}

// -----
// RUN: mem2reg
// CHECK-NOT: memref
// CHECK: %[[LAST:.*]] = scf.while (%[[TESTED:.*]] = %arg0)
// CHECK:   scf.condition(%{{.*}}) %[[TESTED]]
// CHECK: return %[[LAST]]
func.func @through_while(%x: i32, %limit: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  scf.while : () -> () {
    %v = memref.load %m[] : memref<i32>
    %more = arith.cmpi slt, %v, %limit : i32
    scf.condition(%more)
  } do {
    %v = memref.load %m[] : memref<i32>
    %twice = arith.addi %v, %v : i32
    memref.store %twice, %m[] : memref<i32>
    scf.yield
  }
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}

// -----
// RUN: mem2reg
// CHECK-COUNT-2: memref.store
// CHECK: memref.load
func.func @a_run_time_index_keeps_the_variable(%x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2xi32>
  %y = arith.addi %x, %x : i32
  memref.store %x, %m[%c0] : memref<2xi32>
  memref.store %y, %m[%i] : memref<2xi32>
  %r = memref.load %m[%c0] : memref<2xi32>
  return %r : i32
}

// -----
// RUN: sccp, canonicalize
// CHECK-NOT: scf.for
// CHECK: return %c1_i32
func.func @a_flag_that_never_changes(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%flag = %one) -> i32 {
    %is_one = arith.cmpi eq, %flag, %one : i32
    %next = scf.if %is_one -> i32 {
      scf.yield %one : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %next : i32
  }
  return %r : i32
}

// -----
// RUN: cse, remove-dead-stores
// CHECK: func.func
// CHECK-NEXT: %[[FIRST:.*]] = memref.load %arg0
// CHECK-NEXT: memref.store %arg3, %arg1
// CHECK-NEXT: %[[AGAIN:.*]] = memref.load %arg0
// CHECK-NEXT: return %[[FIRST]], %[[FIRST]], %arg3, %[[AGAIN]]
func.func @buffers_may_be_one(%a: memref<?xi32>, %b: memref<?xi32>, %i: index, %x: i32)
    -> (i32, i32, i32, i32) {
  %0 = memref.load %a[%i] : memref<?xi32>
  %1 = memref.load %a[%i] : memref<?xi32>
  memref.store %0, %b[%i] : memref<?xi32>
  memref.store %x, %b[%i] : memref<?xi32>
  %2 = memref.load %b[%i] : memref<?xi32>
  %3 = memref.load %a[%i] : memref<?xi32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----
// RUN: cse
// CHECK: memref.load
// CHECK: scf.for
// CHECK: memref.load
func.func @a_later_trip_sees_the_store(%a: memref<i32>, %n: index) {
  %c1 = arith.constant 1 : index
  %0 = memref.load %a[] : memref<i32>
  scf.for %i = %c1 to %n step %c1 {
    %1 = memref.load %a[] : memref<i32>
    %2 = arith.addi %0, %1 : i32
    memref.store %2, %a[] : memref<i32>
  }
  return
}

// -----
// RUN: loop-invariant-code-motion
// CHECK: arith.muli %arg1, %arg1
// CHECK-NEXT: scf.for
// CHECK-NEXT:   arith.index_cast
// CHECK-NEXT:   scf.for
// CHECK-NEXT:     arith.divsi
func.func @each_op_as_far_as_it_may(%n: index, %x: i32, %a: memref<i32>) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    scf.for %j = %c1 to %n step %c1 {
      %square = arith.muli %x, %x : i32
      %row = arith.index_cast %i : index to i32
      %risky = arith.divsi %square, %row : i32
      memref.store %risky, %a[] : memref<i32>
    }
  }
  return
}

// -----
// RUN: unroll-loops, canonicalize
// CHECK-NOT: scf.for
// CHECK: return %c45_i32
func.func @a_sum_of_constants() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%sum = %c0) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----
// RUN: unroll-loops
// CHECK: scf.for
func.func @a_loop_that_would_grow(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%p = %x) -> i32 : i32 {
    %next = arith.muli %p, %p : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----
// RUN: flatten-choices
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: arith.select %arg0, %[[SUM]], %arg1
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.divui
func.func @a_division_stays_guarded(%c: i1, %x: i32) -> (i32, i32) {
  %0 = scf.if %c -> i32 {
    %sum = arith.addi %x, %x : i32
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  %1 = scf.if %c -> i32 {
    %quotient = arith.divui %0, %x : i32
    scf.yield %quotient : i32
  } else {
    scf.yield %x : i32
  }
  return %0, %1 : i32, i32
}

// -----
// RUN: inline, symbol-dce
// CHECK: func.func @all_but_recursion
// CHECK-NEXT: arith.addi %arg0, %arg0
// CHECK-NEXT: call @forever
// CHECK-NOT: @twice
func.func @all_but_recursion(%x: i32) -> i32 {
  %0 = call @twice(%x) : (i32) -> i32
  %1 = call @forever(%0) : (i32) -> i32
  return %1 : i32
}
func.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func private @forever(%x: i32) -> i32 {
  %0 = call @forever(%x) : (i32) -> i32
  return %0 : i32
}

// -----
// RUN: canonicalize
// CHECK: scf.while
func.func @a_loop_that_may_not_end_stays(%c: i1) {
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  return
}

// -----
// RUN: remove-dead-values
// CHECK-NOT: scf.while
// CHECK: return
func.func @unless_loops_are_taken_to_end(%c: i1) {
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  return
}
