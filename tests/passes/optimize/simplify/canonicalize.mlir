// RUN: --canonicalize

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0, %arg1
func.func @identities(%x: i32, %p: i1) -> (i32, i1) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %a = spirv.IAdd %zero, %x : i32
  %b = spirv.IMul %a, %one : i32
  %c = spirv.Not %b : i32
  %d = spirv.Not %c : i32
  %e = spirv.BitwiseAnd %d, %d : i32
  %true = spirv.IEqual %e, %x : i32
  %f = spirv.Select %true, %e, %zero : i1, i32
  %q = spirv.LogicalAnd %p, %true : i1
  return %f, %q : i32, i1
}

// CHECK-LABEL: @undefined_stays
// CHECK: spirv.SDiv
// CHECK: spirv.UMod
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.ConvertFToU
// CHECK: spirv.FDiv
// CHECK: spirv.FAdd
func.func @undefined_stays(%x: f32) -> (i8, i8, i8, i8, f32, f32) {
  %min = spirv.Constant -128 : i8
  %minus = spirv.Constant -1 : i8
  %zero = spirv.Constant 0 : i8
  %eight = spirv.Constant 8 : i8
  %big = spirv.Constant 256.0 : f32
  %none = spirv.Constant 0.0 : f32
  %0 = spirv.SDiv %min, %minus : i8
  %1 = spirv.UMod %eight, %zero : i8
  %2 = spirv.ShiftLeftLogical %minus, %eight : i8, i8
  %3 = spirv.ConvertFToU %big : f32 to i8
  %4 = spirv.FDiv %big, %none : f32
  %5 = spirv.FAdd %x, %none : f32  // -0 + 0 is +0
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, f32, f32
}

// CHECK-LABEL: @signedness_and_decorations_stay
// CHECK: spirv.Bitcast %arg0 : i32 to si32
// CHECK: spirv.CopyObject {{.*}}non_uniform
func.func @signedness_and_decorations_stay(%x: i32) -> (si32, i32) {
  %zero = spirv.Constant 0 : i32
  %0 = "spirv.IAdd"(%x, %zero) : (i32, i32) -> si32
  %1 = spirv.CopyObject %x {non_uniform} : i32
  return %0, %1 : si32, i32
}

// CHECK-LABEL: @index_of_either_width
// CHECK: arith.constant 4294967296 : index
// CHECK: arith.divui
func.func @index_of_either_width() -> index {
  %half = arith.constant 65536 : index
  %whole = arith.muli %half, %half : index
  %back = arith.divui %whole, %half : index
  return %back : index
}

// CHECK-LABEL: @rounds_once
// CHECK: spirv.Constant 1.15292164E+18 : f32
func.func @rounds_once() -> f32 {
  %just_past_a_tie = spirv.Constant 0x1000001000000001 : i64
  %0 = spirv.ConvertUToF %just_past_a_tie : i64 to f32
  return %0 : f32
}

// CHECK-LABEL: @bits
// CHECK-DAG: spirv.Constant 513 : i16
// CHECK-DAG: spirv.Constant -2 : i32
// CHECK-DAG: spirv.Constant 483 : i32
// CHECK-NOT: spirv.Bit
func.func @bits() -> (i16, i32, i32) {
  %bytes = spirv.Constant dense<[1, 2]> : vector<2xi8>
  %base = spirv.Constant 0x163 : i32
  %offset = spirv.Constant 4 : i32
  %count = spirv.Constant 3 : i32
  %top = spirv.Constant 7 : i32
  %0 = spirv.Bitcast %bytes : vector<2xi8> to i16
  %1 = spirv.BitFieldSExtract %base, %offset, %count : i32, i32, i32
  %2 = spirv.BitFieldInsert %base, %count, %top, %count : i32, i32, i32
  return %0, %1, %2 : i16, i32, i32
}

!pair = !spirv.struct<(i32, vector<3xi32>)>

// CHECK-LABEL: @parts
// CHECK-DAG: %[[FIVE:.*]] = spirv.Constant 5 : i32
// CHECK-DAG: %[[OLD:.*]] = spirv.CompositeExtract %arg0[1 : i32, 0 : i32]
// CHECK-DAG: %[[LANE:.*]] = spirv.CompositeExtract %arg2[1 : i32]
// CHECK-NEXT: return %arg1, %[[OLD]], %[[LANE]], %[[FIVE]]
func.func @parts(%pair: !pair, %x: i32, %v: vector<2xi32>) -> (i32, i32, i32, i32) {
  %first = spirv.CompositeInsert %x, %pair[0 : i32] : i32 into !pair
  %second = spirv.CompositeInsert %x, %first[1 : i32, 2 : i32] : i32 into !pair
  %0 = spirv.CompositeExtract %second[0 : i32] : !pair
  %1 = spirv.CompositeExtract %second[1 : i32, 0 : i32] : !pair
  %wide = spirv.CompositeConstruct %x, %v : (i32, vector<2xi32>) -> vector<3xi32>
  %2 = spirv.CompositeExtract %wide[2 : i32] : vector<3xi32>
  %grid = spirv.Constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> : !spirv.array<2 x !spirv.array<3 x i32>>
  %3 = spirv.CompositeExtract %grid[1 : i32, 1 : i32] : !spirv.array<2 x !spirv.array<3 x i32>>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// CHECK-LABEL: @partly_overwritten
// CHECK: %[[NEW:.*]] = spirv.CompositeInsert
// CHECK: spirv.CompositeExtract %[[NEW]]
func.func @partly_overwritten(%pair: !pair, %x: i32) -> vector<3xi32> {
  %0 = spirv.CompositeInsert %x, %pair[1 : i32, 2 : i32] : i32 into !pair
  %1 = spirv.CompositeExtract %0[1 : i32] : !pair
  return %1 : vector<3xi32>
}

// CHECK-LABEL: @specializable
spirv.module @specializable Logical GLSL450 {
  spirv.SpecConstant @size = 4 : i32
  // CHECK: spirv.SpecConstantOperation wraps "spirv.IAdd"
  // CHECK: spirv.CompositeExtract
  // CHECK: spirv.IMul
  spirv.func @f() -> i32 "None" {
    %two = spirv.Constant 2 : i32
    %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, %two) : (i32, i32) -> i32
    %both = spirv.Constant [@size, 1 : i32] : vector<2xi32>
    %size = spirv.CompositeExtract %both[0 : i32] : vector<2xi32>
    %0 = spirv.IMul %size, %sum : i32
    spirv.ReturnValue %0 : i32
  }
}

// CHECK-LABEL: @own_rounding
// CHECK: spirv.FDiv
spirv.module @own_rounding Logical GLSL450 {
  spirv.func @f() -> f32 "None" {
    %one = spirv.Constant 1.0 : f32
    %three = spirv.Constant 3.0 : f32
    %0 = spirv.FDiv %one, %three : f32
    spirv.ReturnValue %0 : f32
  }
  spirv.ExecutionMode @f "RoundingModeRTZ", 32
}

// CHECK-LABEL: @storage_only
// CHECK: spirv.FConvert
spirv.module @storage_only Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []> {
  spirv.func @f(%p: !spirv.ptr<f16, StorageBuffer>) "None" {
    %one = spirv.Constant 1.0 : f32
    %0 = spirv.FConvert %one : f32 to f16
    spirv.Store "StorageBuffer" %p, %0 : f16
    spirv.Return
  }
}

// CHECK-LABEL: @switch_then_loop
// CHECK-NEXT: %[[SUM:.*]] = spirv.IAdd %arg0, %arg0
// CHECK-NEXT: return %[[SUM]]
func.func @switch_then_loop(%x: i32) -> i32 {
  %key = spirv.Constant -1 : i32
  %false = spirv.Constant false
  %done = spirv.mlir.selection -> i1 {
    spirv.Switch %key : i32, [default: ^merge(%false : i1), 4294967295: ^hit]
  ^hit:
    %true = spirv.LogicalNot %false : i1
    spirv.Branch ^merge(%true : i1)
  ^merge(%answer: i1):
    spirv.mlir.merge %answer : i1
  }
  %r = spirv.mlir.loop -> i32 {
    spirv.Branch ^header(%x : i32)
  ^header(%i: i32):
    spirv.Branch ^body
  ^body:
    spirv.mlir.selection {
      spirv.BranchConditional %done, ^leave, ^stay
    ^leave:
      %sum = spirv.IAdd %i, %i : i32
      spirv.mlir.break %sum : i32
    ^stay:
      spirv.mlir.merge
    }
    spirv.Branch ^continue
  ^continue:
    spirv.Branch ^header(%key : i32)
  ^merge(%out: i32):
    spirv.mlir.merge %out : i32
  }
  return %r : i32
}

// The counter only feeds itself, and nothing depends on the selection. The loop may never end.
// CHECK-LABEL: @dead_cycle
// CHECK-NEXT: spirv.mlir.loop {
// CHECK-NOT: i32
// CHECK-NOT: selection
// CHECK: spirv.mlir.merge
func.func @dead_cycle(%x: i32, %c: i1) {
  %r = spirv.mlir.loop -> i32 {
    spirv.Branch ^header(%x : i32)
  ^header(%i: i32):
    spirv.BranchConditional %c, ^continue, ^merge
  ^continue:
    %next = spirv.mlir.selection -> i32 {
      spirv.BranchConditional %c, ^grow, ^merge(%i : i32)
    ^grow:
      %more = spirv.IAdd %i, %x : i32
      spirv.Branch ^merge(%more : i32)
    ^merge(%n: i32):
      spirv.mlir.merge %n : i32
    }
    spirv.Branch ^header(%next : i32)
  ^merge:
    spirv.mlir.merge %i : i32
  }
  return
}

// CHECK-LABEL: @plain_blocks
// CHECK-NEXT: spirv.BranchConditional %arg1, ^bb1(%arg0 : i32), ^bb2
// CHECK: ^bb1(%[[LEFT:.*]]: i32):
// CHECK: spirv.Branch ^bb2{{.*}}block_arg_attrs = [{debug.name = "kept"}]
func.func @plain_blocks(%x: i32, %c: i1) -> i32 {
  %true = spirv.Constant true
  spirv.BranchConditional %true, ^both, ^never
^never:
  spirv.Branch ^left(%x, %x : i32, i32)
^both:
  spirv.BranchConditional %c, ^left(%x, %x : i32, i32), ^right(%x : i32)
^left(%same: i32, %a: i32):
  %b = spirv.IAdd %a, %same : i32
  spirv.Branch ^right(%b : i32) {block_arg_attrs = [{debug.name = "gone"}, {debug.name = "kept"}]}
^right(%d: i32):
  spirv.BranchConditional %c, ^left(%x, %d : i32, i32), ^end
^end:
  return %d : i32
}

// CHECK-LABEL: @picked_regions
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg0
// CHECK-NEXT: return %[[SUM]]
func.func @picked_regions(%x: i32) -> i32 {
  %two = arith.constant 2 : index
  %false = arith.cmpi ne, %x, %x : i32
  scf.if %false {
    %0 = func.call @picked_regions(%x) : (i32) -> i32
  }
  %r = scf.index_switch %two -> i32
  case 2 {
    %0 = scf.if %false -> i32 {
      scf.yield %x : i32
    } else {
      %1 = arith.addi %x, %x : i32
      scf.yield %1 : i32
    }
    scf.yield %0 : i32
  }
  default {
    scf.yield %x : i32
  }
  return %r : i32
}
