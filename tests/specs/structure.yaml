dialect: flow
traits:
  early: Leaves early.
families:
  leave: &leave {family: yields_values, traits: [early, parent<scope>]}
  again: *leave
ops:
  scope:
    description: |
      A scope.

          with indented text
    attributes: {sym_name: String}
    results: {outputs: variadic<Any>}
    regions: {body: region, rest: variadic<block>}
    default_dialect: flow
    format: "symbol($sym_name) (`->` type($outputs)^)? $body (`else` $rest^)? attr-dict-with-keyword"
    example: |
      flow.scope @s { flow.exit }
  exit: {family: leave, aliases: [quit], class: Exit}
  jump:
    operands: {on: i1}
    attributes: {to: symbol<function>}
    successors: {first: block, others: variadic<block>}
    traits: [terminator]
