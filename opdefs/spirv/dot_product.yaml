summary: Dot products of integer vectors, which may be packed into words.

families:
  integer_dot:
    vars: {T: IntLike}
    operands: {vector1: T, vector2: any_sign(T)}
    attributes: {format: optional<PackedVectorFormat>}
    results: {result: Int}
    traits: [pure]
    verify: [verify_integer_dot]
    format: "operands (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)"
  accumulating_dot:
    family: integer_dot
    vars: {R: Int}
    operands: {accumulator: R}
    results: {result: R}

ops:
  SDot: {family: integer_dot, traits: [commutative], summary: The dot product of signed vectors.}
  UDot: {family: integer_dot, traits: [commutative], summary: The dot product of unsigned vectors.}
  SUDot: {family: integer_dot, summary: The dot product of a signed and an unsigned vector.}
  SDotAccSat: {family: accumulating_dot, summary: "`SDot` plus an accumulator, saturating."}
  UDotAccSat: {family: accumulating_dot, summary: "`UDot` plus an accumulator, saturating."}
  SUDotAccSat: {family: accumulating_dot, summary: "`SUDot` plus an accumulator, saturating."}
