summary: Loops whose trips may run in any order, or at once.
hooks: [spvdialect.hooks.scf.parallel]

attribute_kinds:
  DeviceMapping: {is: Attribute, hook: is_device_mapping, summary: device mapping}
  DeviceMappings:
    {is: ArrayAttr, where: {elements: each<DeviceMapping>}, summary: array of device mappings}

ops:
  parallel:
    summary: Runs its body for each point of a grid, and combines what the trips give.
    description: Each result starts as one of `initVals`; `scf.reduce` says how a trip joins in.
    operands:
      lowerBound: variadic<index>
      upperBound: variadic<index>
      step: variadic<index>
      initVals: variadic<Any>
    results: {outputs: variadic<Any>}
    regions: {body: block}
    arguments: {body: {counts: variadic<index>}}
    traits: [implied_terminator<reduce>]
    requires:
      len(step) > 0: needs at least one dimension
      len(lowerBound) == len(upperBound) == len(step) == len(counts):
        needs a count, two bounds and a step for each dimension
      all(present(constant(each)) implies constant(each) > 0 for each in step): needs positive steps
      len(initVals) == len(outputs): has {len(initVals)} initial values, but {len(outputs)} results
      yielded(body) == outputs: must reduce values of the types of its results
    effects: [nested]
    infer: {initVals: outputs}
    format: >-
      ` ` `(` $counts `)` `=` ` ` `(` $lowerBound `)` `to` ` ` `(` $upperBound `)` `step` ` ` `(` $step `)`
      (`init` ` ` `(` $initVals^ `)`)? (`->` custom<ResultTypes>(type($outputs))^)?
      terminated($body) attr-dict
    example: |
      func.func @sum(%m: memref<?xf32>, %from: index, %to: index, %by: index, %x: f32) -> f32 {
        %0 = scf.parallel (%i) = (%from) to (%to) step (%by) init (%x) -> f32 {
          %1 = memref.load %m[%i] : memref<?xf32>
          scf.reduce(%1 : f32) {
          ^bb0(%a: f32, %b: f32):
            %2 = arith.addf %a, %b : f32
            scf.reduce.return %2 : f32
          }
        }
        return %0 : f32
      }
  reduce:
    summary: Ends a trip of `scf.parallel`. Each value has a region that combines two of its kind.
    operands: {values: variadic<Any>}
    regions: {reductions: variadic<block>}
    traits: [terminator, parent<parallel>]
    requires:
      len(reductions) == len(values): has {len(values)} values, but {len(reductions)} regions
      all(arguments(region) == [value, value] for value, region in zip(values, reductions)):
        needs two arguments of a value's type in its region
      all(terminator(region) is scf.reduce.return and yielded(region) == [value] for value, region in zip(values, reductions)):
        needs an 'scf.reduce.return' of a value's type in its region
    effects: [nested]
    syntax: reduce
  reduce.return:
    summary: Gives the combination of two values.
    operands: {value: Any}
    traits: [terminator, parent<reduce>]
    effects: [none]
    format: "$value attr-dict `:` type($value)"
  forall:
    summary: Runs its body once for each thread of a grid; the threads fill shared tensors.
    description: On a device, `mapping` says what runs each dimension.
    operands:
      dynamicLowerBound: variadic<index>
      dynamicUpperBound: variadic<index>
      dynamicStep: variadic<index>
      shared: variadic<RankedTensor>
    attributes:
      staticLowerBound: IndexList(dynamicLowerBound)
      staticUpperBound: IndexList(dynamicUpperBound)
      staticStep: IndexList(dynamicStep)
      mapping: optional<DeviceMappings>
    results: {outputs: variadic<shared>}
    regions: {body: block}
    arguments: {body: {counts: variadic<index>, parts: variadic<shared>}}
    traits: [implied_terminator<forall.in_parallel>]
    requires:
      len(staticLowerBound) == len(staticUpperBound) == len(staticStep) == len(counts):
        needs a count, two bounds and a step for each dimension
      masks_in(mapping) <= 1: can have one mask at most
      len(mapping.elements) in [0, len(counts) + masks_in(mapping)]: must map each of its dimensions, or none
    effects: [nested]
    format: >-
      ` ` `(` $counts `)`
      custom<Grid>($dynamicLowerBound, $staticLowerBound, $dynamicUpperBound, $staticUpperBound,
      $dynamicStep, $staticStep)
      (`shared_outs` `` custom<Assignments>($parts, $shared)^
      `->` custom<ParenthesizedTypes>(type($outputs)))? $body attr-dict
  forall.in_parallel:
    class: InParallelOp
    summary: Ends a thread of `scf.forall`, with the ops that put its part into the shared tensors.
    regions: {body: block}
    traits: [terminator, parent<forall>, no_terminator, graph]
    effects: [nested]
    verify: [verify_in_parallel]
    format: $body attr-dict
