summary: Structured control flow.
hooks: [spvdialect.hooks.scf.control_flow]

traits:
  yields: Ends a region, and hands its operands to the op around it.
  picks_region: >-
    Runs one region and has what that yields as results. A boolean picks the first if true;
    a number picks by `cases`, with the default first.
  decides: Ends the first region of a loop; its first operand tells whether to go on.

ops:
  if:
    summary: Runs one of two regions, and has what it yields as results.
    operands: {condition: i1}
    results: {outputs: variadic<Any>}
    regions: {then_region: block, else_region: optional<block>}
    traits: [picks_region]
    effects: [nested]
    implements: {choice: {selector: condition}}
    verify: [verify_if]
    syntax: if
    example: |
      func.func @pick(%c: i1, %a: f32, %b: f32) -> f32 {
        %0 = scf.if %c -> (f32) {
          scf.yield %a : f32
        } else {
          scf.yield %b : f32
        }
        return %0 : f32
      }
  for:
    summary: Counts from a lower bound to below an upper one, by a positive step.
    description: >-
      The body gets the count and the values that the last trip yielded, at first `initArgs`.
      Bounds compare as signed unless the loop is `unsigned`.
    vars: {T: IndexOrSignless}
    operands: {lowerBound: T, upperBound: T, step: T, initArgs: variadic<Any>}
    attributes: {unsignedCmp: UnitAttr}
    results: {outputs: variadic<Any>}
    regions: {body: block}
    effects: [nested]
    implements: {loop: {lower: lowerBound, upper: upperBound, inits: initArgs}}
    verify: [verify_for]
    syntax: for
  while:
    summary: Runs two regions in turn, until the first one's condition is false.
    operands: {inits: variadic<Any>}
    results: {outputs: variadic<Any>}
    regions: {before: block, after: block}
    effects: [nested, may_not_end]
    implements: {loop: {test: before, body: after}}
    verify: [verify_while]
    syntax: while
  index_switch:
    summary: Runs the region of the case that equals an index, or else the default.
    operands: {arg: index}
    attributes: {cases: DenseI64Array}
    results: {outputs: variadic<Any>}
    regions: {default_region: block, case_regions: variadic<block>}
    traits: [picks_region]
    effects: [nested]
    implements: {choice: {selector: arg}}
    verify: [verify_index_switch]
    syntax: index_switch
  execute_region:
    summary: Runs a region, which may have several blocks, once.
    attributes: {no_inline: UnitAttr}
    results: {outputs: variadic<Any>}
    regions: {body: region}
    requires:
      len(body) > 0: needs at least one block
      len(arguments(body)) == 0: region should have no arguments
      all(block.ops[-1] is yields implies block.ops[-1].operands == outputs for block in body):
        must yield the types of its results
    effects: [nested, may_not_end]
    format: >-
      (`->` custom<ResultTypes>(type($outputs))^)? (`no_inline` $no_inline^)? $body attr-dict
  yield:
    family: yields_values
    summary: Ends a region, with the values that it gives.
    traits: [yields, "parent<execute_region, for, if, index_switch, while>"]
    effects: [none]
    implements: [yield]
  condition:
    summary: Passes values on to a loop's second region if the condition holds, or else out of it.
    operands: {condition: i1, args: variadic<Any>}
    traits: [terminator, decides, parent<while>]
    effects: [none]
    implements: {yield: {values: args}}
    format: "`(` $condition `)` attr-dict ($args^ `:` type($args))?"
