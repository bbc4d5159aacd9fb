summary: What the invocations of a workgroup or a subgroup do together.

enums:
  AllReduceOperation:
    summary: How a reduction joins two numbers.
    mnemonic: all_reduce_op
    mnemonic_inside: true
    cases:
      {add: 0, mul: 1, minui: 2, minsi: 3, minnumf: 4, maxui: 5, maxsi: 6, maxnumf: 7, and: 8, or: 9, xor: 10,
       minimumf: 11, maximumf: 12}
  ShuffleMode:
    summary: How a shuffle finds the lane to read from its offset.
    mnemonic_inside: true
    cases: {xor: 0, down: 1, up: 2, idx: 3}
  BroadcastType:
    summary: The lane that a broadcast reads.
    mnemonic: broadcast
    mnemonic_inside: true
    cases: {first_active_lane: 0, specific_lane: 1}

constraints:
  Number: {is: SignlessInteger | AnyFloat, summary: signless integer or floating-point}
  FloatLike: scalar_or_vector<AnyFloat>
  NumberRow: {is: vector_of<Number>, where: {rank: 1}, summary: 1-D vector of such values}

functions:
  can_join(AllReduceOperation how, type t): >-
    how in [add, mul] or (how in [minnumf, maxnumf, minimumf, maximumf]) == (t is FloatLike)
  is_spread(type whole, type share, int lanes):
    is: >-
      whole == share or whole is BaseVectorType and share is BaseVectorType
      and whole.element == share.element and whole.rank == share.rank
      and all(whole.shape[n] % share.shape[n] == 0 for n in range(whole.rank))
      and product(whole.shape) == product(share.shape) * lanes
    summary: Whether each lane has all of a value, or an equal share of a vector.

families:
  reduction:
    operands: {value: T}
    results: {result: T}
    requires: {"can_join(op, value)": "cannot reduce '{value}' by {op}"}
  exchange:
    vars: {T: Number | NumberRow}
    operands: {value: T}
    results: {received: T, valid: i1}
    effects: [convergent]

ops:
  barrier:
    summary: Waits for the whole workgroup, and makes its writes visible to it.
    effects: [fence, convergent]
    format: attr-dict

  all_reduce:
    family: reduction
    summary: Joins a value of each invocation of the workgroup, by `op` or by its region.
    description: With `uniform`, all of the workgroup's invocations come here together, or none does.
    vars: {T: Number}
    attributes: {op: optional<AllReduceOperation>, uniform: UnitAttr}
    regions: {body: region}
    traits: [isolated, needs_block_size]
    requires:
      present(op) == (len(body) == 0): needs either an operation or a region, and not both
      arguments(body) == [type(value)] * 2: needs a region with two arguments of type '{value}'
      present(op) or any(each is gpu.yield for each in ops(body)): needs a 'gpu.yield' in its region
      all(each is gpu.yield implies each.operands == [type(value)] for each in ops(body)): must yield one '{value}'
    effects: [convergent, nested]
    format: "(keyword($op)^)? $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)"
  subgroup_reduce:
    family: reduction
    summary: Joins a value of each invocation of the subgroup, or of each cluster in it.
    description: A cluster has `cluster_size` lanes, which lie `cluster_stride` apart.
    vars: {T: Number | NumberRow}
    attributes: {op: AllReduceOperation, uniform: UnitAttr, cluster_size: optional<I32>, cluster_stride: I32 = 1}
    requires:
      is_power_of_two(bits(cluster_size, 32)): cluster size {cluster_size} is not a power of two
      is_power_of_two(bits(cluster_stride, 32)): cluster stride {cluster_stride} is not a power of two
      cluster_stride == 1 or present(cluster_size): has a cluster stride, but no cluster size
    effects: [convergent]
    format: >-
      keyword($op) $value (`uniform` $uniform^)?
      (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
      attr-dict `:` functional-type(operands, results)
  yield:
    family: yields_values
    summary: Ends the region of a `gpu.all_reduce` or a `gpu.warp_execute_on_lane_0`.
    effects: [none]

  shuffle:
    family: exchange
    summary: The value of another of the first `width` lanes, and whether there is such a lane.
    operands: {offset: i32, width: i32}
    attributes: {mode: ShuffleMode}
    result_hint: "%shuffleResult, %valid"
    format: "keyword($mode) $value `,` $offset `,` $width attr-dict `:` type($value)"
  rotate:
    family: exchange
    summary: The value of the lane `offset` further round a ring of `width` lanes, and whether it is valid.
    attributes: {offset: I32, width: I32}
    requires:
      is_power_of_two(bits(width, 32)): width {width} is not a power of two
      0 <= offset < abs(width): offset must be in the range [0, {width})
    result_hint: "%rotateResult, %valid"
    format: "$value `,` $offset `,` $width attr-dict `:` type($value)"
  subgroup_broadcast:
    summary: The value of one lane, in all of the subgroup.
    vars: {T: Any}
    operands: {value: T, lane: optional<i32>}
    attributes: {broadcast_type: BroadcastType}
    results: {result: T}
    requires: {present(lane) == (broadcast_type == specific_lane): takes a lane for 'specific_lane' and only for that}
    effects: [convergent]
    format: "$value `,` keyword($broadcast_type) ($lane^)? attr-dict `:` type($result)"

  warp_execute_on_lane_0:
    class: WarpExecuteOnLane0Op
    summary: Runs its region on a subgroup's first lane, with whole vectors where each lane outside has a share.
    operands: {lane: index, inputs: variadic<Any>}
    attributes: {warp_size: I64}
    results: {outputs: variadic<Any>}
    regions: {body: block}
    traits: [implied_terminator<yield>]
    requires:
      len(arguments(body)) == len(inputs): needs an argument in its region for each of its {len(inputs)} inputs
      len(yielded(body)) == len(outputs): must yield a value for each of its {len(outputs)} results
      all(is_spread(whole, share, warp_size) for whole, share in zip(arguments(body), inputs)):
        needs each argument to be its input, or a vector of {warp_size} lanes' inputs
      all(is_spread(whole, share, warp_size) for whole, share in zip(yielded(body), outputs)):
        needs each value that it yields to be its result, or a vector of {warp_size} lanes' results
    effects: [convergent, nested]
    format: >-
      `(` $lane `)` `` `[` $warp_size `]` (`args` `(` $inputs^ `:` type($inputs) `)`)?
      (`->` custom<ParenthesizedTypes>(type($outputs))^)? $body attr-dict
