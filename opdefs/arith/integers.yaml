summary: Constants, selection and integer arithmetic.

families:
  int_binary:
    vars: {T: IntLike}
    operands: {lhs: T, rhs: T}
    results: {result: T}
    traits: [pure]
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
  int_commutative: {family: int_binary, traits: [commutative]}
  int_wrapping:
    family: int_binary
    attributes: {overflowFlags: IntegerOverflowFlags = none}
    format: "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
  int_exact:
    family: int_binary
    attributes: {isExact: UnitAttr}
    format: "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
  wide_product:
    vars: {T: IntLike}
    operands: {lhs: T, rhs: T}
    results: {low: T, high: T}
    traits: [pure, commutative]
    format: "$lhs `,` $rhs attr-dict `:` type($lhs)"

ops:
  constant:
    summary: A number, or a vector of numbers.
    attributes: {value: Typed}
    results: {result: attribute_type(value)}
    traits: [pure, constant]
    verify: [verify_signless]
    result_hint: number_name
    format: "attr-dict $value"
    example: "%0 = arith.constant 42 : i32"
  select:
    summary: One of two values, as a whole or for each element.
    vars: {T: Any}
    operands: {condition: BoolLike, true_value: T, false_value: T}
    results: {result: T}
    traits: [pure]
    verify: [verify_select]
    syntax: select
    fold: select
  cmpi:
    class: CmpIOp
    summary: Compares integers.
    vars: {T: IntLike}
    attributes: {predicate: CmpIPredicate}
    operands: {lhs: T, rhs: T}
    results: {result: with_bools(T)}
    traits: [pure]
    format: "keyword($predicate) `,` $lhs `,` $rhs attr-dict `:` type($lhs)"
    fold: integer_predicate

  addi: {family: int_wrapping, class: AddIOp, traits: [commutative], fold: add, summary: Integer addition.}
  subi: {family: int_wrapping, class: SubIOp, fold: subtract, summary: Integer subtraction.}
  muli: {family: int_wrapping, class: MulIOp, traits: [commutative], fold: multiply, summary: Integer multiplication.}
  shli: {family: int_wrapping, class: ShLIOp, fold: shift_left, summary: Shifts left.}
  shrsi: {family: int_exact, class: ShRSIOp, fold: shift_right_signed, summary: "Shifts right, copying the sign."}
  shrui: {family: int_exact, class: ShRUIOp, fold: shift_right, summary: "Shifts right, filling with zeros."}
  divsi: {family: int_exact, class: DivSIOp, fold: sdiv, summary: "Signed division, rounding toward zero."}
  divui: {family: int_exact, class: DivUIOp, fold: udiv, summary: "Unsigned division, rounding down."}
  ceildivsi: {family: int_binary, class: CeilDivSIOp, fold: sdiv_up, summary: "Signed division, rounding up."}
  ceildivui: {family: int_binary, class: CeilDivUIOp, fold: udiv_up, summary: "Unsigned division, rounding up."}
  floordivsi: {family: int_binary, class: FloorDivSIOp, fold: sdiv_down, summary: "Signed division, rounding down."}
  remsi: {family: int_binary, class: RemSIOp, fold: srem, summary: Signed remainder with the dividend's sign.}
  remui: {family: int_binary, class: RemUIOp, fold: umod, summary: Unsigned remainder.}
  andi: {family: int_commutative, class: AndIOp, fold: and, summary: Bitwise and.}
  ori: {family: int_commutative, class: OrIOp, fold: or, summary: Bitwise or.}
  xori: {family: int_commutative, class: XOrIOp, fold: xor, summary: Bitwise exclusive or.}
  maxsi: {family: int_commutative, class: MaxSIOp, fold: smax, summary: Signed maximum.}
  maxui: {family: int_commutative, class: MaxUIOp, fold: umax, summary: Unsigned maximum.}
  minsi: {family: int_commutative, class: MinSIOp, fold: smin, summary: Signed minimum.}
  minui: {family: int_commutative, class: MinUIOp, fold: umin, summary: Unsigned minimum.}

  addui_extended:
    class: AddUIExtendedOp
    summary: An unsigned sum and its carry.
    vars: {T: IntLike}
    operands: {lhs: T, rhs: T}
    results: {sum: T, overflow: with_bools(T)}
    traits: [pure, commutative]
    format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"
  mulsi_extended:
    family: wide_product
    class: MulSIExtendedOp
    summary: Both halves of a signed product.
  mului_extended:
    family: wide_product
    class: MulUIExtendedOp
    summary: Both halves of an unsigned product.
