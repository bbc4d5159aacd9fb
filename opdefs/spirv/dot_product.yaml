summary: Dot products of integer vectors, which may be packed into words.

functions:
  factor_count(list<bits> v): 4 if len(v) == 1 else len(v)
  factor(list<bits> v, int n, bool is_signed):
    is: signed(packed_or_not(v, n)) if is_signed else unsigned(packed_or_not(v, n))
    summary: A component of a vector, or a byte of a word.
  packed_or_not(list<bits> v, int n): bits(unsigned(v[0]) >> 8 * n, 8) if len(v) == 1 else v[n]
  dot(list<bits> a, bool is_a_signed, list<bits> b, bool is_b_signed):
    sum(factor(a, n, is_a_signed) * factor(b, n, is_b_signed) for n in range(factor_count(a)))
  dot_within(list<bits> a, bool is_a_signed, list<bits> b, bool is_b_signed, int size):
    is: dot(a, is_a_signed, b, is_b_signed)
      if sum(abs(factor(a, n, is_a_signed) * factor(b, n, is_b_signed)) for n in range(factor_count(a))) < 1 << size
      else unknown
    summary: A dot product that needs at most `size` bits beside its sign, in whatever order it is summed.

families:
  integer_dot:
    vars: {T: IntLike}
    operands: {vector1: T, vector2: any_sign(T)}
    attributes: {format: optional<PackedVectorFormat>}
    results: {result: Int}
    traits: [pure]
    requires:
      vector1 is Int implies present(format): requires Packed Vector Format attribute for integer vector operands
      present(format) implies vector1 is Int: with invalid format attribute for vector operands of type '{vector1}'
      present(format) implies vector1 is Int32:
        with specified Packed Vector Format ({format}) requires integer vector operands to be 32-bits wide
      present(format) or width(result) >= width(component_of(vector1)): >-
        result type has insufficient bit-width ({width(result)} bits)
        for the specified vector operand type ({width(component_of(vector1))} bits)
    format: "operands (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)"
  accumulating_dot:
    family: integer_dot
    vars: {R: Int}
    operands: {accumulator: R}
    results: {result: R}
  unsigned_by_unsigned:
    family: by_unsigned
    requires:
      vector1 is Int | UnsignedLike: the first vector must be signless or unsigned, but is '{vector1}'
      result is Unsigned: the result must be signless or unsigned, but is '{result}'
  by_unsigned:
    requires:
      vector2 is Int | UnsignedLike: the second vector must be signless or unsigned, but is '{vector2}'

ops:
  SDot:
    family: integer_dot
    summary: The dot product of signed vectors.
    traits: [commutative]
    computes: dot(lanes(vector1), true, lanes(vector2), true)
  UDot:
    family: [integer_dot, unsigned_by_unsigned]
    summary: The dot product of unsigned vectors.
    traits: [commutative]
    computes: dot(lanes(vector1), false, lanes(vector2), false)
  SUDot:
    family: [integer_dot, by_unsigned]
    summary: The dot product of a signed and an unsigned vector.
    computes: dot(lanes(vector1), true, lanes(vector2), false)
  SDotAccSat:
    family: accumulating_dot
    summary: "`SDot` plus an accumulator, saturating."
    computes:
      saturated_signed(dot_within(lanes(vector1), true, lanes(vector2), true, width(result) - 1)
      + signed(accumulator), width(result))
  UDotAccSat:
    family: [accumulating_dot, unsigned_by_unsigned]
    summary: "`UDot` plus an accumulator, saturating."
    computes:
      saturated_unsigned(dot_within(lanes(vector1), false, lanes(vector2), false, width(result))
      + unsigned(accumulator), width(result))
  SUDotAccSat:
    family: [accumulating_dot, by_unsigned]
    summary: "`SUDot` plus an accumulator, saturating."
    computes:
      saturated_signed(dot_within(lanes(vector1), true, lanes(vector2), false, width(result) - 1)
      + signed(accumulator), width(result))
