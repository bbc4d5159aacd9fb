summary: Tokens, handles, matrices, memory spaces, and what maps loops to the grid.
hooks: [spvdialect.hooks.gpu.tokens, spvdialect.types.gpu]

types:
  AsyncToken: {mnemonic: async.token, summary: Stands for work that may not have finished.}
  MMAMatrix:
    mnemonic: mma_matrix
    summary: A matrix that is spread over a subgroup. Its `role` is its place in `C += A * B`.
    parameters: {shape: list<int>, element: type, role: string}
    verify: verify_matrix
    format: "`<` custom<Shape>($shape, $element) `,` $role `>`"
  DnTensorHandle: {mnemonic: sparse.dntensor_handle, summary: A dense vector or matrix of the sparse library.}
  SpMatHandle: {mnemonic: sparse.spmat_handle, summary: A sparse matrix.}
  SpGEMMOpHandle: {mnemonic: sparse.spgemmop_handle, summary: The state of a product of sparse matrices.}

enums:
  Dimension:
    summary: An axis of the grid.
    mnemonic: dim
    mnemonic_inside: true
    cases: {x: 0, y: 1, z: 2}
  AddressSpace:
    summary: Who shares a memref; all invocations, one workgroup, or none.
    cases: {global: 1, workgroup: 2, private: 3}
  MappingId:
    summary: An axis of the grid, or a dimension of its flattened ids.
    cases:
      {x: 0, y: 1, z: 2, linear_dim_0: 3, linear_dim_1: 4, linear_dim_2: 5, linear_dim_3: 6, linear_dim_4: 7,
       linear_dim_5: 8, linear_dim_6: 9, linear_dim_7: 10, linear_dim_8: 11, linear_dim_9: 12}
  Processor:
    summary: What runs the trips of a parallel loop.
    cases: {block_x: 0, block_y: 1, block_z: 2, thread_x: 3, thread_y: 4, thread_z: 5, sequential: 6}

attributes:
  BlockMapping: {mnemonic: block, summary: Gives each workgroup a trip of a loop., parameters: &along {axis: keyword<MappingId>}}
  WarpgroupMapping: {mnemonic: warpgroup, summary: Gives each group of subgroups a trip., parameters: *along}
  WarpMapping: {mnemonic: warp, summary: Gives each subgroup a trip., parameters: *along}
  ThreadMapping: {mnemonic: thread, summary: Gives each invocation of a workgroup a trip., parameters: *along}
  LaneMapping: {mnemonic: lane, summary: Gives each invocation of a subgroup a trip., parameters: *along}
  MemorySpaceMapping: {mnemonic: memory_space, summary: Places a loop's data., parameters: {space: keyword<AddressSpace>}}
  MappingMask: {mnemonic: mask, summary: A bit for each unit that takes part in a loop., parameters: {mask: int}, verify: verify_mask}
  LoopDimMap:
    summary: What runs a dimension of a parallel loop, and how its ids and their count follow from the loop's.
    parameters: {processor: Processor, map: AffineMap, bound: AffineMap}
    format: "`<` struct($processor, custom<BareMap>($map), custom<BareMap>($bound)) `>`"

families:
  # Such an op starts after its dependencies. With a token, the host does not wait for it to end.
  # Ops name the token themselves, as it is their last result.
  async:
    operands: {dependencies: variadic<AsyncTokenType>}
  async_command:
    family: async
    results: {token: optional<AsyncTokenType>}
