summary: Hints to the optimizer, and the clock.

constraints:
  DoubleWord: {is: "Unsigned & Int64 | Counted<Unsigned32, 2>", summary: "an unsigned 64-bit integer, whole or as two words"}

families:
  passes_on:
    vars: {T: Object}
    operands: {value: T}
    results: {result: T}
    format: "operands attr-dict `:` type($result)"

ops:
  Nop: {summary: Does nothing., effects: [none]}
  KHR.AssumeTrue:
    summary: Promises that a condition holds.
    operands: {condition: Bool}
    infer: {condition: i1}
    effects: [volatile]
    format: "$condition attr-dict"
  KHR.Expect:
    family: passes_on
    summary: A value, with a hint of what it most likely is.
    vars: {T: IntLike | BoolLike}
    operands: {expected_value: T}
    traits: [pure]
  KHR.Freeze: {family: passes_on, effects: [none], summary: "A value, with one fixed choice for whatever is undefined in it."}
  EXT.ArithmeticFence:
    family: passes_on
    summary: A value that no rearrangement of arithmetic may look through.
    effects: [none]
  KHR.ReadClock:
    summary: A 64-bit count of ticks, whole or as two words.
    attributes: {scope: Scope}
    results: {result: DoubleWord}
    effects: [reads, volatile]
    format: "$scope attr-dict `:` type($result)"
