summary: Bitwise logic, shifts and bit fields.

families:
  bit_unary:
    vars: {T: IntLike}
    operands: {operand: T}
    results: {result: any_sign(T)}
    traits: [pure]
    format: "$operand `:` type($operand) attr-dict"
  bit_binary: {family: int_binary, vars: {T: IntLike}, traits: [commutative]}
  shift:
    vars: {T: IntLike}
    operands: {operand1: T, operand2: IntLike & same_length(T)}
    results: {result: any_sign(T)}
    traits: [pure]
    format: "operands attr-dict `:` type($operand1) `,` type($operand2)"
  bit_field:
    vars: {T: IntLike}
    results: {result: T}
    traits: [pure]
    format: "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)"
  bit_field_extract: {family: bit_field, operands: {base: T, offset: Int, count: Int}}

ops:
  BitwiseAnd: {family: bit_binary, fold: and, summary: The bits set in both operands.}
  BitwiseOr: {family: bit_binary, fold: or, summary: The bits set in either operand.}
  BitwiseXor: {family: bit_binary, fold: xor, summary: The bits set in just one operand.}
  Not: {family: bit_unary, fold: not, summary: Flips every bit.}
  BitReverse: {family: bit_unary, fold: bit_reverse, summary: The bits in the opposite order.}
  BitCount:
    family: bit_unary
    summary: How many bits are set.
    results: {result: IntLike & as_long_as(T)}
    fold: bit_count

  ShiftLeftLogical:
    family: shift
    summary: Shifts toward the high bits, filling with zeros.
    fold: shift_left
    example: |
      func.func @scale(%x: i64, %by: i32) -> i64 {
        %0 = spirv.ShiftLeftLogical %x, %by : i64, i32
        return %0 : i64
      }
  ShiftRightLogical: {family: shift, fold: shift_right, summary: "Shifts toward the low bits, filling with zeros."}
  ShiftRightArithmetic: {family: shift, fold: shift_right_signed, summary: "Shifts toward the low bits, filling with the sign."}

  BitFieldInsert:
    family: bit_field
    summary: Replaces `count` bits at `offset` with the low bits of `insert`.
    operands: {base: T, insert: T, offset: Int, count: Int}
    fold: field_insert
  BitFieldSExtract: {family: bit_field_extract, fold: field_sextract, summary: "`count` bits at `offset`, sign-extended."}
  BitFieldUExtract: {family: bit_field_extract, fold: field_uextract, summary: "`count` bits at `offset`, zero-extended."}
