summary: Arithmetic on indices, whose width only the target decides.
hooks: [spvdialect.hooks.index.ops]

enums:
  CmpPredicate:
    summary: How two indices are compared; `s` is signed and `u` unsigned.
    mnemonic: cmp_predicate
    mnemonic_inside: true
    cases: {eq: 0, ne: 1, slt: 2, sle: 3, sgt: 4, sge: 5, ult: 6, ule: 7, ugt: 8, uge: 9}

functions:
  compare_indices(CmpPredicate p, bits a, bits b):
    p in [eq, sle, sge, ule, uge] if a == b
    else p == ne or p in ([slt, sle] if signed(a) < signed(b) else [sgt, sge])
    or p in ([ult, ule] if unsigned(a) < unsigned(b) else [ugt, uge])

families:
  binary:
    operands: {lhs: index, rhs: index}
    results: {result: index}
    format: "$lhs `,` $rhs attr-dict"
  commuting: {family: binary, traits: [commutative]}
  division: {family: binary, effects: {speculatable: is_safe_divisor(rhs)}}
  shift: {family: binary, effects: [speculatable]}
  cast:
    operands: {input: AnyInteger | index}
    results: {output: (AnyInteger | index) & arith.index_unless(input)}
    format: "$input attr-dict `:` type($input) `to` type($output)"
  literal: {traits: [pure, constant], result_hint: index_name, format: "attr-dict $value"}

ops:
  constant: {family: literal, attributes: {value: Index}, results: {result: index}, summary: An index.}
  bool.constant:
    family: literal
    summary: True or false, as a comparison gives.
    attributes: {value: Boolean}
    results: {result: i1}
  sizeof:
    class: SizeOfOp
    summary: The bits of an index on the target.
    results: {result: index}
    traits: [pure]
    format: attr-dict

  add: {family: commuting, computes: lhs + rhs, summary: Addition.}
  sub: {family: binary, computes: lhs - rhs, summary: Subtraction.}
  mul: {family: commuting, computes: lhs * rhs, summary: Multiplication.}
  divs: {family: division, class: DivSOp, computes: "sdiv(lhs, rhs)", summary: "Signed division, rounding toward zero."}
  divu: {family: division, class: DivUOp, computes: "udiv(lhs, rhs)", summary: "Unsigned division, rounding down."}
  ceildivs:
    family: division
    class: CeilDivSOp
    summary: Signed division, rounding up.
    computes: ceiling_quotient(dividend(lhs, rhs), signed(rhs))
  ceildivu:
    family: division
    class: CeilDivUOp
    summary: Unsigned division, rounding up.
    computes: ceiling_quotient(unsigned(lhs), unsigned(rhs))
  floordivs:
    family: division
    class: FloorDivSOp
    summary: Signed division, rounding down.
    computes: dividend(lhs, rhs) // signed(rhs)
  rems: {family: division, class: RemSOp, computes: "srem(lhs, rhs)", summary: Signed remainder with the dividend's sign.}
  remu: {family: division, class: RemUOp, computes: "urem(lhs, rhs)", summary: Unsigned remainder.}
  maxs: {family: commuting, class: MaxSOp, computes: "max(signed(lhs), signed(rhs))", summary: Signed maximum.}
  maxu: {family: commuting, class: MaxUOp, computes: "max(unsigned(lhs), unsigned(rhs))", summary: Unsigned maximum.}
  mins: {family: commuting, class: MinSOp, computes: "min(signed(lhs), signed(rhs))", summary: Signed minimum.}
  minu: {family: commuting, class: MinUOp, computes: "min(unsigned(lhs), unsigned(rhs))", summary: Unsigned minimum.}
  shl: {family: shift, computes: "shl(lhs, rhs)", summary: Shifts left.}
  shrs: {family: shift, class: ShrSOp, computes: "ashr(lhs, rhs)", summary: "Shifts right, copying the sign."}
  shru: {family: shift, class: ShrUOp, computes: "lshr(lhs, rhs)", summary: "Shifts right, filling with zeros."}
  and: {family: commuting, computes: lhs & rhs, summary: Bitwise and.}
  or: {family: commuting, computes: lhs | rhs, summary: Bitwise or.}
  xor: {family: commuting, class: XOrOp, computes: lhs ^ rhs, summary: Bitwise exclusive or.}

  casts: {family: cast, class: CastSOp, computes: signed(input), summary: "Between an index and an integer, as signed."}
  castu: {family: cast, class: CastUOp, computes: unsigned(input), summary: "Between an index and an integer, as unsigned."}
  cmp:
    summary: Compares indices.
    attributes: {pred: CmpPredicate}
    operands: {lhs: index, rhs: index}
    results: {result: i1}
    computes: compare_indices(pred, lhs, rhs)
    format: "keyword($pred) `(` $lhs `,` $rhs `)` attr-dict"

rules:
  - add(x, 0) -> x
  - add(add(x, const a), const b) -> add(x, a + b)
  - sub(x, 0) -> x
  - sub(x, x) -> 0
  - mul(x, 0) -> 0
  - mul(x, 1) -> x
  - mul(mul(x, const a), const b) -> mul(x, a * b)
  - cmp(x, x, pred=p) -> p in [eq, sle, sge, ule, uge]
