summary: Arithmetic on fixed-point numbers.
hooks: [toy_hooks]

types:
  Fixed:
    summary: A 32-bit number whose low `bits` are its fraction.
    parameters: {bits: int}

attributes:
  Ratio:
    summary: One integer divided by another.
    parameters: {numerator: int, denominator: int}

enums:
  Rounding:
    summary: What becomes of the bits that do not fit.
    cases: {down: 0, nearest: 1}

constraints:
  Fixed: {is: FixedType, hook: has_room, summary: a fixed-point number with 1 to 15 fraction bits}

families:
  binary:
    vars: {T: Fixed}
    operands: {lhs: T, rhs: T}
    results: {result: T}
    traits: [pure, commutative]

ops:
  ratio:
    summary: The fixed-point number nearest to a ratio.
    attributes: {value: RatioAttr}
    results: {result: Fixed}
    traits: [pure]
    verify: [verify_ratio]
    format: "$value attr-dict `:` type($result)"
    example: "%third = toy.ratio #toy.ratio<1, 3> : !toy.fixed<8>"
  from_int:
    summary: An integer as a fixed-point number.
    operands: {input: i32}
    results: {result: Fixed}
    traits: [pure]
    format: "$input attr-dict `:` type($result)"
  to_int:
    summary: The integer part of a fixed-point number.
    operands: {input: Fixed}
    attributes: {rounding: Rounding = down}
    results: {result: i32}
    traits: [pure]
    format: "$input (`round` keyword($rounding)^)? attr-dict `:` type($input)"
  add:
    family: binary
    summary: A sum, wrapping around.
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
  mul:
    family: binary
    summary: A product. Before it is rounded, it must fit in 32 bits.
    attributes: {rounding: Rounding = down}
    format: "$lhs `,` $rhs (`round` keyword($rounding)^)? attr-dict `:` type($result)"
    example: |
      func.func @square(%x: !toy.fixed<8>) -> !toy.fixed<8> {
        %0 = toy.mul %x, %x round nearest : !toy.fixed<8>
        return %0 : !toy.fixed<8>
      }
