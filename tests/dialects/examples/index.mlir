func.func @indices(%a: index, %b: index, %i: si16) {
  %0 = index.constant -3
  %1 = index.bool.constant {note} false
  %2 = index.sizeof
  %3 = index.add %a, %b
  %4 = index.sub %a, %b
  %5 = index.mul %a, %b
  %6 = index.divs %a, %b
  %7 = index.divu %a, %b
  %8 = index.ceildivs %a, %b
  %9 = index.ceildivu %a, %b
  %10 = index.floordivs %a, %b
  %11 = index.rems %a, %b
  %12 = index.remu %a, %b
  %13 = index.maxs %a, %b
  %14 = index.maxu %a, %b
  %15 = index.mins %a, %b
  %16 = index.minu %a, %b
  %17 = index.shl %a, %b
  %18 = index.shrs %a, %b
  %19 = index.shru %a, %b
  %20 = index.and %a, %b
  %21 = index.or %a, %b
  %22 = index.xor %a, %b
  %23 = index.casts %i : si16 to index
  %24 = index.castu %a : index to i64
  %25 = index.cmp sge(%a, %b)
  return
}
