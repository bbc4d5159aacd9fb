summary: Loops and choices whose bounds and conditions are affine.
hooks: [spvdialect.hooks.affine.bounds, spvdialect.hooks.affine.parallel]

attribute_kinds:
  Groups:
    is: DenseAttr
    hook: has_i32_elements
    summary: 32-bit signless integer elements attribute
    wrap: groups_attr
    unwrap: group_sizes

functions:
  has_i32_elements(DenseAttr elements): elements.type.element == i32
  binds(op loop, AffineMap map, list<value> inputs):
    has_dims(loop, inputs, map.dims) and has_symbols(loop, inputs, map.dims)
  cuts(list<int> groups, AffineMap map, int rank):
    len(groups) == rank and all(size > 0 for size in groups) and sum(groups) == len(map.results)

families:
  construct:
    results: {outputs: variadic<Any>}
    traits: [needs_scope, implied_terminator<yield>]
    effects: [nested]

ops:
  for:
    family: construct
    summary: Counts from the greatest result of one map to below the least of another.
    description: The body gets the count and the values that the last trip yielded, at first `inits`.
    operands:
      lowerBoundOperands: variadic<index>
      upperBoundOperands: variadic<index>
      inits: variadic<Any>
    attributes: {lowerBoundMap: AffineMap, upperBoundMap: AffineMap, step: Index}
    results: {outputs: variadic<inits>}
    regions: {body: block}
    arguments: {body: {count: index, carried: variadic<inits>}}
    requires:
      len(lowerBoundMap.results) > 0 and len(upperBoundMap.results) > 0: needs a result in the map of each bound
      lowerBoundMap.inputs == 0 or binds(self, lowerBoundMap, lowerBoundOperands):
        has an operand in its lower bound that is no valid dim or symbol
      upperBoundMap.inputs == 0 or binds(self, upperBoundMap, upperBoundOperands):
        has an operand in its upper bound that is no valid dim or symbol
    implements: [loop]
    format: >-
      custom<Count>($count) `=` custom<Bound>($lowerBoundMap, $lowerBoundOperands, "max")
      `to` custom<Bound>($upperBoundMap, $upperBoundOperands, "min") `` custom<Step>($step)
      (`iter_args` `` custom<Assignments>($carried, $inits)^
      `->` custom<ParenthesizedTypes>(type($outputs)))? $body attr-dict
    example: |
      func.func @fill(%m: memref<?xf32>, %n: index, %x: f32) {
        affine.for %i = 0 to %n step 2 {
          affine.store %x, %m[%i] : memref<?xf32>
        }
        return
      }
  if:
    family: construct
    summary: Runs its first region if its operands lie in a set, and else its second.
    operands: {inputs: variadic<index>}
    attributes: {condition: IntegerSet}
    regions: {then_region: block, else_region: optional<block>}
    requires:
      len(inputs) == condition.inputs: has {len(inputs)} operands for a set of {condition.inputs} inputs
      has_dims(self, inputs, condition.dims): has an operand that is no valid dim
      has_symbols(self, inputs, condition.dims): has an operand that is no valid symbol
      len(else_region) > 0 or len(outputs) == 0: must have an else block if defining values
      all(len(block.arguments) == 0 for block in then_region + else_region): regions should have no arguments
    format: >-
      custom<AppliedSet>($condition, $inputs) (`->` custom<ResultTypes>(type($outputs))^)?
      $then_region (`else` $else_region^)? attr-dict
  parallel:
    family: construct
    summary: Runs its body for each point of a grid, in any order, and combines what the trips yield.
    description: >-
      The groups say how many results of a map bound each dimension. The operands are those of the
      lower map, then of the upper. Each of `reductions` is the number of an `arith.AtomicRMWKind`.
    operands: {mapOperands: variadic<index>}
    attributes:
      reductions: I64Array
      lowerBoundsMap: AffineMap
      lowerBoundsGroups: Groups
      upperBoundsMap: AffineMap
      upperBoundsGroups: Groups
      steps: I64Array
    regions: {body: block}
    arguments: {body: {counts: variadic<Any>}}
    infer: {counts: index}
    requires:
      len(counts) == len(steps): has {len(steps)} steps, but its body takes {len(counts)} counts
      cuts(lowerBoundsGroups, lowerBoundsMap, len(steps)): needs a group of lower bounds for each dimension
      cuts(upperBoundsGroups, upperBoundsMap, len(steps)): needs a group of upper bounds for each dimension
      binds(self, lowerBoundsMap, mapOperands[:lowerBoundsMap.inputs]):
        has an operand in its lower bounds that is no valid dim or symbol
      binds(self, upperBoundsMap, mapOperands[lowerBoundsMap.inputs:]):
        has an operand in its upper bounds that is no valid dim or symbol
      len(reductions) == len(outputs): has {len(reductions)} reductions, but {len(outputs)} results
      all(reduces(kind, output) for kind, output in zip(reductions, outputs)):
        has a reduction that does not suit the type of its result
    format: >-
      ` ` `(` $counts `)` `=`
      custom<Ranges>($lowerBoundsMap, $lowerBoundsGroups, $upperBoundsMap, $upperBoundsGroups, $mapOperands)
      `` custom<Steps>($steps, ref($counts)) `` custom<Reductions>($reductions)
      (`->` custom<ParenthesizedTypes>(type($outputs))^)? $body attr-dict
  yield:
    family: yields_values
    summary: Ends a region, with the values that it gives.
    traits: ["parent<for, if, parallel>"]
    requires:
      values == parent.results: must give the types of its parent's results
    effects: [none]
    implements: [yield]
