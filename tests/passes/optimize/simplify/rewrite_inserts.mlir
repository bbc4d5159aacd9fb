// RUN: --spirv-rewrite-inserts

!nest = !spirv.struct<(vector<2xf32>, i32)>

// CHECK-LABEL: @filled
// CHECK-NEXT: %[[INNER:.*]] = spirv.CompositeConstruct %arg0, %arg1 : (f32, f32) -> vector<2xf32>
// CHECK-NEXT: %[[OUTER:.*]] = spirv.CompositeConstruct %[[INNER]], %arg2
// CHECK-NEXT: return %[[OUTER]]
func.func @filled(%x: f32, %y: f32, %n: i32) -> !nest {
  %0 = spirv.Undef : vector<2xf32>
  %1 = spirv.CompositeInsert %x, %0[0 : i32] : f32 into vector<2xf32>
  %2 = spirv.CompositeInsert %y, %1[1 : i32] : f32 into vector<2xf32>
  %3 = spirv.Undef : !nest
  %4 = spirv.CompositeInsert %2, %3[0 : i32] : vector<2xf32> into !nest
  %5 = spirv.CompositeInsert %n, %4[1 : i32] : i32 into !nest
  return %5 : !nest
}

// CHECK-LABEL: @with_a_gap
// CHECK-NOT: spirv.CompositeConstruct
func.func @with_a_gap(%x: f32, %v: vector<3xf32>) -> vector<3xf32> {
  %0 = spirv.CompositeInsert %x, %v[0 : i32] : f32 into vector<3xf32>
  %1 = spirv.CompositeInsert %x, %0[2 : i32] : f32 into vector<3xf32>
  return %1 : vector<3xf32>
}
