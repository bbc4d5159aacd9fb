func.func private @outside(i32 {my.note}, f32) -> (i1 {my.note = 1}, index) attributes {no_inline}

func.func nested @direct(%i: i32, %f: f32) -> index {
  %0:2 = call @outside(%i, %f) {no_inline} : (i32, f32) -> (i1, index)
  return %0#1 : index
}

func.func private @outside_too(i32) -> ((i32) -> f32)

func.func @indirect(%i: i32) -> f32 {
  %0 = constant @outside_too : (i32) -> ((i32) -> f32)
  %1 = call_indirect %0(%i) : (i32) -> ((i32) -> f32)
  %2 = call_indirect %1(%i) {note} : (i32) -> f32
  return %2 : f32
}
