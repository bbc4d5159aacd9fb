func.func @count(%n: i32, %go: i1) -> i32 {
  cf.assert %go, "must go"
  cf.br ^head(%n : i32)
^head(%i: i32):
  cf.cond_br %go weights([9, 1]), ^head(%i : i32), ^done
^done:
  cf.cond_br %go, ^end, ^end {note}
^end:
  return %i : i32
}

func.func @choose(%n: i8, %f: f32) -> f32 {
  cf.switch %n : i8, [default: ^next]
^next:
  cf.switch %n : i8, [
    default: ^end(%f : f32),
    -1: ^next,
    4: ^end(%f : f32)
  ] {note}
^end(%x: f32):
  return %x : f32
}
