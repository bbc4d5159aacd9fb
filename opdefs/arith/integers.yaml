summary: Constants, selection and integer arithmetic.

functions:
  compare_integers(CmpIPredicate p, bits a, bits b):
    p in [eq, sle, sge, ule, uge] if a == b
    else p == ne or (signed(a) < signed(b) if p in [slt, sle] else signed(a) > signed(b) if p in [sgt, sge]
    else unsigned(a) < unsigned(b) if p in [ult, ule] else p != eq and unsigned(a) > unsigned(b))

families:
  int_binary:
    vars: {T: IntLike}
    operands: {lhs: T, rhs: T}
    results: {result: T}
    traits: [pure, open_sizes]
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
  int_commutative: {family: int_binary, traits: [commutative]}
  int_wrapping:
    family: int_binary
    attributes: {overflowFlags: IntegerOverflowFlags = none}
    effects: [speculatable]
    format: "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
  int_exact:
    family: int_binary
    attributes: {isExact: UnitAttr}
    format: "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
  wide_product:
    vars: {T: IntLike}
    operands: {lhs: T, rhs: T}
    results: {low: T, high: T}
    result_hint: "%low, %high"
    traits: [pure, commutative]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)"

ops:
  constant:
    summary: A number, or a vector or tensor of numbers.
    attributes: {value: AnyTyped}
    results: {result: attribute_type(value)}
    traits: [pure, constant]
    requires:
      result is AnyInteger implies result is SignlessInteger: integer return type must be signless
      result is AnyScalableVector implies value is DenseAttr and value.is_splat: needs one value for all lanes of a scalable vector
    result_hint: number_name
    format: "attr-dict $value"
    example: "%0 = arith.constant 42 : i32"
  select:
    summary: One of two values, as a whole or for each element.
    vars: {T: Any}
    operands: {condition: BoolLike, true_value: T, false_value: T}
    results: {result: T}
    traits: [pure, selects]
    requires:
      condition is i1 or condition == with_bools(result): >-
        expected condition to be a signless i1 or to have the same shape as the result,
        '{with_bools(result)}', but got '{condition}'
    computes: true_value if condition else false_value
    syntax: select
  cmpi:
    class: CmpIOp
    summary: Compares integers.
    vars: {T: IntLike}
    attributes: {predicate: CmpIPredicate}
    operands: {lhs: T, rhs: T}
    results: {result: with_bools(T)}
    traits: [pure]
    computes: compare_integers(predicate, lhs, rhs)
    format: "keyword($predicate) `,` $lhs `,` $rhs attr-dict `:` type($lhs)"

  addi: {family: int_wrapping, class: AddIOp, traits: [commutative], computes: lhs + rhs, summary: Integer addition.}
  subi: {family: int_wrapping, class: SubIOp, computes: lhs - rhs, summary: Integer subtraction.}
  muli: {family: int_wrapping, class: MulIOp, traits: [commutative], computes: lhs * rhs, summary: Integer multiplication.}
  shli: {family: int_wrapping, class: ShLIOp, computes: "shl(lhs, rhs)", summary: Shifts left.}
  shrsi:
    family: int_exact
    class: ShRSIOp
    summary: "Shifts right, copying the sign."
    computes: ashr(lhs, rhs)
    effects: [speculatable]
  shrui:
    family: int_exact
    class: ShRUIOp
    summary: "Shifts right, filling with zeros."
    computes: lshr(lhs, rhs)
    effects: [speculatable]
  divsi:
    family: int_exact
    class: DivSIOp
    summary: "Signed division, rounding toward zero."
    computes: sdiv(lhs, rhs)
    effects: {speculatable: is_safe_divisor(rhs)}
  divui:
    family: int_exact
    class: DivUIOp
    summary: "Unsigned division, rounding down."
    computes: udiv(lhs, rhs)
    effects: {speculatable: is_safe_divisor(rhs)}
  ceildivsi:
    family: int_binary
    class: CeilDivSIOp
    summary: "Signed division, rounding up."
    computes: ceiling_quotient(dividend(lhs, rhs), signed(rhs))
    effects: {speculatable: is_safe_divisor(rhs)}
  ceildivui:
    family: int_binary
    class: CeilDivUIOp
    summary: "Unsigned division, rounding up."
    computes: ceiling_quotient(unsigned(lhs), unsigned(rhs))
    effects: {speculatable: is_safe_divisor(rhs)}
  floordivsi:
    family: int_binary
    class: FloorDivSIOp
    summary: "Signed division, rounding down."
    computes: dividend(lhs, rhs) // signed(rhs)
    effects: {speculatable: is_safe_divisor(rhs)}
  remsi:
    family: int_binary
    class: RemSIOp
    summary: Signed remainder with the dividend's sign.
    computes: srem(lhs, rhs)
    effects: {speculatable: is_safe_divisor(rhs)}
  remui:
    family: int_binary
    class: RemUIOp
    summary: Unsigned remainder.
    computes: urem(lhs, rhs)
    effects: {speculatable: is_safe_divisor(rhs)}
  andi: {family: int_commutative, class: AndIOp, computes: lhs & rhs, summary: Bitwise and.}
  ori: {family: int_commutative, class: OrIOp, computes: lhs | rhs, summary: Bitwise or.}
  xori: {family: int_commutative, class: XOrIOp, computes: lhs ^ rhs, summary: Bitwise exclusive or.}
  maxsi: {family: int_commutative, class: MaxSIOp, computes: "max(signed(lhs), signed(rhs))", summary: Signed maximum.}
  maxui: {family: int_commutative, class: MaxUIOp, computes: "max(unsigned(lhs), unsigned(rhs))", summary: Unsigned maximum.}
  minsi: {family: int_commutative, class: MinSIOp, computes: "min(signed(lhs), signed(rhs))", summary: Signed minimum.}
  minui: {family: int_commutative, class: MinUIOp, computes: "min(unsigned(lhs), unsigned(rhs))", summary: Unsigned minimum.}

  addui_extended:
    class: AddUIExtendedOp
    summary: An unsigned sum and its carry.
    vars: {T: IntLike}
    operands: {lhs: T, rhs: T}
    results: {sum: T, overflow: BoolLike & lanes_like(T)}
    infer: {overflow: with_bools(T)}
    result_hint: "%sum, %overflow"
    traits: [pure, commutative]
    computes: "[lhs + rhs, unsigned(lhs + rhs) < unsigned(lhs)]"
    format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
  mulsi_extended:
    family: wide_product
    class: MulSIExtendedOp
    summary: Both halves of a signed product.
    computes: "[lhs * rhs, high_half(signed(lhs) * signed(rhs), lhs)]"
  mului_extended:
    family: wide_product
    class: MulUIExtendedOp
    summary: Both halves of an unsigned product.
    computes: "[lhs * rhs, high_half(unsigned(lhs) * unsigned(rhs), lhs)]"
