hooks: [spvdialect.hooks.arith.ops]

constraints:
  Like<E>: E | vector_of<E>
  BoolLike: {is: scalar_vector_or_tensor<i1>, summary: bool-like}
  IntLike: {is: scalar_vector_or_tensor<IndexOrSignless>, summary: signless-integer-like}
  FixedIntLike: {is: scalar_vector_or_tensor<SignlessInteger>, summary: signless-fixed-width-integer-like}
  FloatLike: {is: scalar_vector_or_tensor<AnyFloat>, summary: floating-point-like}
  BitsLike: {is: scalar_vector_or_tensor<SignlessInteger | AnyFloat>, summary: signless-integer-or-float-like}

relations:
  lanes_like: have the same shape as {0}
  lanes_for: be a scalar or have the same shape as {0}

functions:
  lanes_for(type t, type other): t is not AnyContainer or lanes_like(t, other)

enums:
  CmpIPredicate:
    summary: How two integers are compared; `s` is signed and `u` unsigned.
    integer_type: i64
    cases: {eq: 0, ne: 1, slt: 2, sle: 3, sgt: 4, sge: 5, ult: 6, ule: 7, ugt: 8, uge: 9}
  CmpFPredicate:
    summary: How two floats are compared. With a NaN, `o` gives false and `u` true.
    integer_type: i64
    cases: {"false": 0, oeq: 1, ogt: 2, oge: 3, olt: 4, ole: 5, one: 6, ord: 7,
            ueq: 8, ugt: 9, uge: 10, ult: 11, ule: 12, une: 13, uno: 14, "true": 15}
  FastMathFlags:
    summary: What a floating-point op may assume or change.
    mnemonic: fastmath
    flags: true
    separator: ","
    cases: {none: 0, reassoc: 1, nnan: 2, ninf: 4, nsz: 8, arcp: 16, contract: 32, afn: 64, fast: 127}
  IntegerOverflowFlags:
    summary: Promises that an op does not wrap around, as signed or as unsigned.
    mnemonic: overflow
    flags: true
    separator: ", "
    cases: {none: 0, nsw: 1, nuw: 2}
  RoundingMode:
    summary: Which neighbour an inexact float becomes.
    integer_type: i32
    cases: {to_nearest_even: 0, downward: 1, upward: 2, toward_zero: 3, to_nearest_away: 4}
  AtomicRMWKind:
    summary: How an atomic update combines the old value with the new.
    integer_type: i64
    cases: {addf: 0, addi: 1, andi: 2, assign: 3, maximumf: 4, maxnumf: 5, maxs: 6, maxu: 7,
            minimumf: 8, minnumf: 9, mins: 10, minu: 11, mulf: 12, muli: 13, ori: 14, xori: 15}
