#early = loc("early":1:2 to :9)
module {
  func.func @f(%a: i32 {t.a} loc("x"), %b: i32 loc(#late)) {
    "t.a"() {a = loc(#early)} : () -> () loc(callsite("a"("b":1:2) at #early))
    "t.a"() : () -> () loc(fused<affine_set<(d0) : (d0 >= 0)>>["a\n", "f":3:4])
    return loc(unknown)
  ^b(%c: i32 loc(callsite("p" at "q"))):
    return loc(#late)
  } loc("f":0:0)
} loc("m")
#late = loc("late"(#early))
