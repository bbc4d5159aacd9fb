// RUN: --cse

// CHECK-LABEL: @what_must_match
// CHECK-NEXT: %[[SUM:.*]] = spirv.IAdd %arg0, %arg1
// CHECK-NEXT: %[[LOOSE:.*]] = spirv.IAdd {{.*}}relaxed_precision
// CHECK-NEXT: %[[LESS:.*]] = spirv.ISub %arg0, %arg1
// CHECK-NEXT: %[[MORE:.*]] = spirv.ISub %arg1, %arg0
// CHECK-NEXT: return %[[SUM]], %[[SUM]], %[[LOOSE]], %[[LESS]], %[[MORE]]
func.func @what_must_match(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %0 = spirv.IAdd %x, %y : i32
  %1 = spirv.IAdd %y, %x {debug.name = "again"} : i32
  %2 = spirv.IAdd %x, %y {relaxed_precision} : i32
  %3 = spirv.ISub %x, %y : i32
  %4 = spirv.ISub %y, %x : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>

// CHECK-LABEL: @in_one_block
// CHECK-NEXT: spirv.Load
// CHECK-NEXT: spirv.SampledImage
// CHECK-NEXT: return
func.func @in_one_block(%p: !spirv.ptr<i32, Function>, %image: !image, %sampler: !spirv.sampler) {
  %0 = spirv.Load "Function" %p : i32
  %1 = spirv.Load "Function" %p : i32
  %2 = spirv.SampledImage %image, %sampler : !image, !spirv.sampler -> !spirv.sampled_image<!image>
  %3 = spirv.SampledImage %image, %sampler : !image, !spirv.sampler -> !spirv.sampled_image<!image>
  return
}

// The `continue` goes around the product, but not around the sum.
// CHECK-LABEL: @early_exit
// CHECK: %[[SUM:.*]] = spirv.IAdd
// CHECK: spirv.mlir.continue
// CHECK: spirv.IMul
// CHECK-NOT: spirv.IAdd
// CHECK: %[[PRODUCT:.*]] = spirv.IMul
// CHECK: spirv.IEqual %[[SUM]], %[[PRODUCT]]
func.func @early_exit(%x: i32, %c: i1) {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^body
  ^body:
    %0 = spirv.IAdd %x, %x : i32
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^skip, ^merge
    ^skip:
      spirv.mlir.continue
    ^merge:
      spirv.mlir.merge
    }
    %1 = spirv.IMul %x, %x : i32
    spirv.Branch ^continue
  ^continue:
    %2 = spirv.IAdd %x, %x : i32
    %3 = spirv.IMul %x, %x : i32
    %again = spirv.IEqual %2, %3 : i32
    spirv.BranchConditional %again, ^header, ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}
