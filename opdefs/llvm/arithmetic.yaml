summary: Arithmetic, comparisons and casts.

traits:
  binary: Has two operands of one type.
  cast: Gives its operand another type.

families:
  unary:
    operands: {operand: T}
    results: {result: T}
    traits: [pure]
    format: "$operand attr-dict `:` type($result)"
  binary:
    operands: {lhs: T, rhs: T}
    results: {result: T}
    traits: [pure, binary]
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
  int_binary: {family: binary, vars: {T: IntLike}}
  division: {family: int_binary, effects: {speculatable: false}}
  float_binary: {family: binary, vars: {T: FloatLike}}
  comparison:
    operands: {lhs: T, rhs: T}
    results: {result: with_bools(T)}
    traits: [pure, binary]
    format: "quoted($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"
  cast:
    traits: [pure, cast]
    format: "$operand attr-dict `:` type($operand) `to` type($result)"
  from_int: {family: cast, operands: {operand: IntLike}}
  from_float: {family: cast, operands: {operand: FloatLike}}
  int_to_int: {family: from_int, results: {result: IntLike & same_shape(operand)}}
  int_to_float: {family: from_int, results: {result: FloatLike & same_shape(operand)}}
  float_to_int: {family: from_float, results: {result: IntLike & same_shape(operand)}}
  float_to_float: {family: from_float, results: {result: FloatLike & same_shape(operand)}}

ops:
  add:
    family: int_binary
    traits: [commutative]
    summary: Integer addition, wrapping around.
    example: |
      llvm.func @twice(%x: i32) -> i32 {
        %0 = llvm.add %x, %x : i32
        llvm.return %0 : i32
      }
  sub: {family: int_binary, summary: "Integer subtraction, wrapping around."}
  mul: {family: int_binary, traits: [commutative], summary: The low bits of an integer product.}
  udiv: {family: division, class: UDivOp, summary: Unsigned division.}
  sdiv: {family: division, class: SDivOp, summary: "Signed division, rounding toward zero."}
  urem: {family: division, class: URemOp, summary: Unsigned remainder.}
  srem: {family: division, class: SRemOp, summary: Signed remainder with the sign of the dividend.}
  and: {family: int_binary, traits: [commutative], summary: Bitwise and.}
  or: {family: int_binary, traits: [commutative], summary: Bitwise or.}
  xor: {family: int_binary, class: XOrOp, traits: [commutative], summary: Bitwise exclusive or.}
  shl: {family: int_binary, summary: Shifts left.}
  lshr: {family: int_binary, class: LShrOp, summary: "Shifts right, filling with zeros."}
  ashr: {family: int_binary, class: AShrOp, summary: "Shifts right, filling with the sign."}

  fadd: {family: float_binary, class: FAddOp, traits: [commutative], summary: Float addition.}
  fsub: {family: float_binary, class: FSubOp, summary: Float subtraction.}
  fmul: {family: float_binary, class: FMulOp, traits: [commutative], summary: Float multiplication.}
  fdiv: {family: float_binary, class: FDivOp, summary: Float division.}
  frem: {family: float_binary, class: FRemOp, summary: Float remainder with the sign of the dividend.}
  fneg: {family: unary, class: FNegOp, vars: {T: FloatLike}, summary: Flips the sign of a float.}

  icmp:
    family: comparison
    class: ICmpOp
    summary: Compares integers or pointers.
    vars: {T: IntLike | Pointer}
    attributes: {predicate: ICmpPredicate}
  fcmp:
    family: comparison
    class: FCmpOp
    summary: Compares floats.
    vars: {T: FloatLike}
    attributes: {predicate: FCmpPredicate}
  select:
    summary: One of two values, chosen as a whole or by element.
    vars: {T: Compatible}
    operands: {condition: chooses(T), true_value: T, false_value: T}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($condition) `,` type($result)"

  trunc: {family: int_to_int, verify: [verify_narrows], summary: The low bits of an integer.}
  zext: {family: int_to_int, class: ZExtOp, verify: [verify_widens], summary: Widens with zeros.}
  sext: {family: int_to_int, class: SExtOp, verify: [verify_widens], summary: Widens with the sign.}
  fptrunc: {family: float_to_float, class: FPTruncOp, verify: [verify_narrows], summary: Narrows a float.}
  fpext: {family: float_to_float, class: FPExtOp, verify: [verify_widens], summary: Widens a float.}
  sitofp: {family: int_to_float, class: SIToFPOp, summary: A signed integer as a float.}
  uitofp: {family: int_to_float, class: UIToFPOp, summary: An unsigned integer as a float.}
  fptosi: {family: float_to_int, class: FPToSIOp, summary: A float cut to a signed integer.}
  fptoui: {family: float_to_int, class: FPToUIOp, summary: A float cut to an unsigned integer.}
  bitcast:
    family: cast
    summary: The same bits in another type.
    operands: {operand: IntLike | FloatLike}
    results: {result: IntLike | FloatLike}
    verify: [verify_same_size]
  ptrtoint:
    family: cast
    class: PtrToIntOp
    summary: An address as a number.
    operands: {operand: Pointer}
    results: {result: SignlessInteger}
  inttoptr:
    family: cast
    class: IntToPtrOp
    summary: A number as an address.
    operands: {operand: SignlessInteger}
    results: {result: Pointer}

relations:
  chooses: be i1, or a vector of i1 as long as {0}
