summary: Arithmetic, comparisons and casts.

traits:
  binary: Has two operands of one type.
  cast: Gives its operand another type.

functions:
  holds_of_integers(ICmpPredicate p, bits a, bits b):
    p in [eq, sle, sge, ule, uge] if a == b
    else p == ne or (p in [slt, sle] if signed(a) < signed(b) else p in [sgt, sge])
    or (p in [ult, ule] if unsigned(a) < unsigned(b) else p in [ugt, uge])
  holds_of_floats(FCmpPredicate p, float x, float y):
    p in [ueq, ugt, uge, ult, ule, une, uno] if are_unordered(x, y)
    else p in [olt, ole, one, ord, ult, ule, une] if x < y
    else p in [ogt, oge, one, ord, ugt, uge, une] if x > y
    else p in [oeq, oge, ole, ord, ueq, uge, ule]
  all_bits(type t): width(t) * (t.length if t is VectorType else 1)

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
  division: {family: int_binary, effects: {speculatable: is_safe_divisor(rhs)}}
  shift: {family: int_binary, effects: [speculatable]}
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
  float_to_int: {family: from_float, results: {result: IntLike & same_shape(operand)}, effects: [speculatable]}
  float_to_float: {family: from_float, results: {result: FloatLike & same_shape(operand)}}
  narrowing:
    requires: {width(result) < width(operand): needs a result that is narrower than its operand}
  widening:
    requires: {width(result) > width(operand): needs a result that is wider than its operand}

ops:
  add:
    family: int_binary
    traits: [commutative]
    summary: Integer addition, wrapping around.
    computes: lhs + rhs
    example: |
      llvm.func @twice(%x: i32) -> i32 {
        %0 = llvm.add %x, %x : i32
        llvm.return %0 : i32
      }
  sub: {family: int_binary, computes: lhs - rhs, summary: "Integer subtraction, wrapping around."}
  mul: {family: int_binary, traits: [commutative], computes: lhs * rhs, summary: The low bits of an integer product.}
  udiv: {family: division, class: UDivOp, computes: "udiv(lhs, rhs)", summary: Unsigned division.}
  sdiv: {family: division, class: SDivOp, computes: "sdiv(lhs, rhs)", summary: "Signed division, rounding toward zero."}
  urem: {family: division, class: URemOp, computes: "urem(lhs, rhs)", summary: Unsigned remainder.}
  srem:
    family: division
    class: SRemOp
    computes: srem(lhs, rhs)
    summary: Signed remainder with the sign of the dividend.
  and: {family: int_binary, traits: [commutative], computes: lhs & rhs, summary: Bitwise and.}
  or: {family: int_binary, traits: [commutative], computes: lhs | rhs, summary: Bitwise or.}
  xor: {family: int_binary, class: XOrOp, traits: [commutative], computes: lhs ^ rhs, summary: Bitwise exclusive or.}
  shl: {family: shift, computes: "shl(lhs, rhs)", summary: Shifts left.}
  lshr: {family: shift, class: LShrOp, computes: "lshr(lhs, rhs)", summary: "Shifts right, filling with zeros."}
  ashr: {family: shift, class: AShrOp, computes: "ashr(lhs, rhs)", summary: "Shifts right, filling with the sign."}

  fadd: {family: float_binary, class: FAddOp, traits: [commutative], computes: lhs + rhs, summary: Float addition.}
  fsub: {family: float_binary, class: FSubOp, computes: lhs - rhs, summary: Float subtraction.}
  fmul:
    family: float_binary
    class: FMulOp
    traits: [commutative]
    computes: lhs * rhs
    summary: Float multiplication.
  fdiv: {family: float_binary, class: FDivOp, computes: lhs / rhs, summary: Float division.}
  frem:
    family: float_binary
    class: FRemOp
    computes: fmod(lhs, rhs)
    summary: Float remainder with the sign of the dividend.
  fneg: {family: unary, class: FNegOp, vars: {T: FloatLike}, computes: -operand, summary: Flips the sign of a float.}

  icmp:
    family: comparison
    class: ICmpOp
    summary: Compares integers or pointers.
    computes: holds_of_integers(predicate, bits(lhs), bits(rhs))
    vars: {T: IntLike | Pointer}
    attributes: {predicate: ICmpPredicate}
  fcmp:
    family: comparison
    class: FCmpOp
    summary: Compares floats.
    computes: holds_of_floats(predicate, lhs, rhs)
    vars: {T: FloatLike}
    attributes: {predicate: FCmpPredicate}
  select:
    summary: One of two values, chosen as a whole or by element.
    computes: true_value if bits(condition) != 0 else false_value
    vars: {T: Compatible}
    operands: {condition: chooses(T), true_value: T, false_value: T}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($condition) `,` type($result)"

  trunc: {family: [int_to_int, narrowing], computes: operand, summary: The low bits of an integer.}
  zext:
    family: [int_to_int, widening]
    class: ZExtOp
    computes: unsigned(operand)
    summary: Widens with zeros.
  sext:
    family: [int_to_int, widening]
    class: SExtOp
    computes: signed(operand)
    summary: Widens with the sign.
  fptrunc:
    family: [float_to_float, narrowing]
    class: FPTruncOp
    computes: operand
    summary: Narrows a float.
  fpext: {family: [float_to_float, widening], class: FPExtOp, computes: operand, summary: Widens a float.}
  sitofp: {family: int_to_float, class: SIToFPOp, computes: signed(operand), summary: A signed integer as a float.}
  uitofp: {family: int_to_float, class: UIToFPOp, computes: unsigned(operand), summary: An unsigned integer as a float.}
  fptosi:
    family: float_to_int
    class: FPToSIOp
    computes: to_signed(operand, result)
    summary: A float cut to a signed integer.
  fptoui:
    family: float_to_int
    class: FPToUIOp
    computes: to_unsigned(operand, result)
    summary: A float cut to an unsigned integer.
  bitcast:
    family: cast
    summary: The same bits in another type.
    computes: reinterpret(operand, result) if width(operand) == width(result) else unknown
    operands: {operand: IntLike | FloatLike}
    results: {result: IntLike | FloatLike}
    requires:
      all_bits(result) == all_bits(operand): needs a result with as many bits as its operand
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
