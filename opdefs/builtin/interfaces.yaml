interfaces:
  call:
    summary: Runs the function that `callee` names, and has what it returns as `outputs`.
    members: {callee: Symbol, arguments: variadic<operand>, outputs: variadic<result>}
  function:
    summary: A symbol that can be called. The entry block of its `body`, if any, takes the arguments.
    members: {body: region, function_type: AFunctionType}
  return:
    summary: Leaves the function around it, however deep it stands, and hands `values` to the caller.
    members: {values: variadic<operand>}
  branch:
    summary: Goes to one of its successors, which the `selector` picks. A jump has none.
    members: {selector: optional<operand>}
  loop:
    summary: >-
      Runs its `body` any number of times, each time after its `test` region if it has one.
      A count is the body's first argument; with bounds, it goes from `lower` to below `upper`.
    members:
      body: region
      test: optional<region>
      lower: optional<operand>
      upper: optional<operand>
      step: optional<operand>
      inits: variadic<operand>
      outputs: variadic<result>
  choice:
    summary: >-
      Runs one of its regions, once. A boolean `selector` picks the first if it is true;
      a number picks by `cases`, with the default first. Without one, the region's blocks choose.
    members: {selector: optional<operand>, cases: optional<DenseI64Array>, outputs: variadic<result>}
  yield:
    summary: >-
      Ends a region, and hands `values` to the op around it.
      In a loop, a false `condition` makes this the last trip.
    members: {values: variadic<operand>, condition: optional<operand>}
  variable:
    summary: Gives the `address` of new memory, which is gone when its function returns.
    members: {address: result, initializer: optional<operand>}
  load:
    summary: Gives the `value` at an `address`, or in the element there that `indices` pick.
    members: {address: operand, indices: variadic<operand>, value: result}
  store:
    summary: Puts a `value` at an `address`, or into the element there that `indices` pick.
    members: {address: operand, indices: variadic<operand>, value: operand}
  part:
    summary: Gives the `address` of the part that `indices` pick in the memory at `base`.
    members: {base: operand, indices: variadic<operand>, address: result}
