summary: Bitwise logic, shifts and bit fields.

functions:
  field_mask(bits base, bits offset, bits count):
    undefined if unsigned(offset) + unsigned(count) > width(base) else (1 << unsigned(count)) - 1 << unsigned(offset)
  field(bits base, bits offset, bits count): unsigned(base & field_mask(base, offset, count)) >> unsigned(offset)
  sign_extended(int n, int size): n - (n << 1 >> size << size)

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
    effects: [speculatable]
    format: "operands attr-dict `:` type($operand1) `,` type($operand2)"
  bit_field:
    vars: {T: IntLike}
    results: {result: T}
    traits: [pure]
    effects: [speculatable]
    format: "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)"
  bit_field_extract: {family: bit_field, operands: {base: T, offset: Int, count: Int}}

ops:
  BitwiseAnd: {family: bit_binary, computes: operand1 & operand2, summary: The bits set in both operands.}
  BitwiseOr: {family: bit_binary, computes: operand1 | operand2, summary: The bits set in either operand.}
  BitwiseXor: {family: bit_binary, computes: operand1 ^ operand2, summary: The bits set in just one operand.}
  Not: {family: bit_unary, computes: ~operand, summary: Flips every bit.}
  BitReverse: {family: bit_unary, computes: reversed_bits(operand), results: {result: T}, summary: The bits in the opposite order.}
  BitCount:
    family: bit_unary
    summary: How many bits are set.
    results: {result: IntLike & as_long_as(T)}
    computes: bit_count(unsigned(operand))

  ShiftLeftLogical:
    family: shift
    summary: Shifts toward the high bits, filling with zeros.
    computes: shl(operand1, operand2)
    example: |
      func.func @scale(%x: i64, %by: i32) -> i64 {
        %0 = spirv.ShiftLeftLogical %x, %by : i64, i32
        return %0 : i64
      }
  ShiftRightLogical:
    family: shift
    summary: "Shifts toward the low bits, filling with zeros."
    computes: lshr(operand1, operand2)
  ShiftRightArithmetic:
    family: shift
    summary: "Shifts toward the low bits, filling with the sign."
    computes: ashr(operand1, operand2)

  BitFieldInsert:
    family: bit_field
    summary: Replaces `count` bits at `offset` with the low bits of `insert`.
    operands: {base: T, insert: T, offset: Int, count: Int}
    computes: base ^ (base ^ insert << unsigned(offset)) & field_mask(base, offset, count)
  BitFieldSExtract:
    family: bit_field_extract
    summary: "`count` bits at `offset`, sign-extended."
    computes: sign_extended(field(base, offset, count), unsigned(count))
  BitFieldUExtract:
    family: bit_field_extract
    summary: "`count` bits at `offset`, zero-extended."
    computes: field(base, offset, count)
