summary: Calls from the host into a library for sparse matrices.

enums:
  TransposeMode:
    summary: How a product reads a matrix.
    mnemonic: mat_transpose_mode
    mnemonic_inside: true
    cases: {NON_TRANSPOSE: 0, TRANSPOSE: 1, CONJUGATE_TRANSPOSE: 2}
  Prune2To4SpMatFlag:
    summary: Whether a matrix is cut down to two values in every four, and checked.
    mnemonic: prune_2to4_spmat_flag
    mnemonic_inside: true
    cases: {NONE: 0, PRUNE_ONLY: 1, PRUNE_AND_CHECK: 2}
  SpGEMMWorkEstimationOrComputeKind:
    summary: A step of a product of sparse matrices.
    mnemonic: spgemm_work_estimation_or_compute_kind
    mnemonic_inside: true
    cases: {WORK_ESTIMATION: 0, COMPUTE: 1}

families:
  makes_sparse:
    family: async
    operands: {rows: index, columns: index}
    results: {matrix: SpMatHandleType, token: optional<AsyncTokenType>}
  from_three_arrays:
    family: makes_sparse
    operands: {count: index, major: AnyMemRef, minor: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<Async>(type($token), $dependencies) $rows `,` $columns `,` $count `,` $major `,` $minor `,` $values
      attr-dict `:` type($major) `,` type($minor) `,` type($values)
  on_handle:
    family: async
    format: "custom<Async>(type($token), $dependencies) $handle attr-dict"
  destroys: {family: [on_handle, async_command]}

  gives_size:
    results: {size: index, token: optional<AsyncTokenType>}
  spmv:
    family: async
    operands: {a: SpMatHandleType, x: DnTensorHandleType, y: DnTensorHandleType}
    attributes: {modeA: TransposeMode = NON_TRANSPOSE, computeType: AType}
  product:
    family: async
    attributes: {modeA: TransposeMode = NON_TRANSPOSE, modeB: TransposeMode = NON_TRANSPOSE, computeType: AType}
  spmm:
    family: product
    operands: {a: SpMatHandleType, b: DnTensorHandleType, c: DnTensorHandleType}
  sddmm:
    family: product
    operands: {a: DnTensorHandleType, b: DnTensorHandleType, c: SpMatHandleType}
  spgemm:
    family: product
    operands: {state: SpGEMMOpHandleType, a: SpMatHandleType, b: SpMatHandleType, c: SpMatHandleType}

ops:
  create_dn_tensor:
    family: async
    summary: A handle for a dense vector or matrix in a memref.
    operands: {memref: AnyMemRef, sizes: variadic<index>}
    results: {tensor: DnTensorHandleType, token: optional<AsyncTokenType>}
    format: "custom<Async>(type($token), $dependencies) $memref `,` $sizes attr-dict `:` type($sizes) `into` type($memref)"
  create_coo: {family: from_three_arrays, summary: "A sparse matrix from each value's row, and its column."}
  create_csr: {family: from_three_arrays, summary: "A sparse matrix from where each row starts, and each value's column."}
  create_csc: {family: from_three_arrays, summary: "A sparse matrix from where each column starts, and each value's row."}
  create_coo_aos:
    family: makes_sparse
    class: CreateCooAoSOp
    summary: A sparse matrix from pairs of a row and a column.
    operands: {count: index, pairs: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<Async>(type($token), $dependencies) $rows `,` $columns `,` $count `,` $pairs `,` $values
      attr-dict `:` type($pairs) `,` type($values)
  create_bsr:
    family: makes_sparse
    summary: As `gpu.create_csr`, with a dense block of `height` by `width` in place of each value.
    operands: {count: index, height: index, width: index, major: AnyMemRef, minor: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<Async>(type($token), $dependencies) $rows `,` $columns `,` $count `,` $height `,` $width `,`
      $major `,` $minor `,` $values attr-dict `:` type($major) `,` type($minor) `,` type($values)
  create_2to4_spmat:
    family: makes_sparse
    class: Create2To4SpMatOp
    summary: A sparse matrix from a dense one that has two values in every four.
    operands: {memref: AnyMemRef}
    attributes: {pruneFlag: Prune2To4SpMatFlag = PRUNE_AND_CHECK}
    format: >-
      custom<Async>(type($token), $dependencies) ` ` `{` keyword($pruneFlag) `}` $rows `,` $columns `,` $memref
      attr-dict `:` type($memref)
  destroy_dn_tensor: {family: destroys, summary: Releases a dense handle., operands: {handle: DnTensorHandleType}}
  destroy_sp_mat: {family: destroys, summary: Releases a sparse handle., operands: {handle: SpMatHandleType}}
  spmat_get_size:
    family: on_handle
    class: SpMatGetSizeOp
    summary: How many rows, columns and values a sparse matrix has.
    operands: {handle: SpMatHandleType}
    results: {rows: index, columns: index, count: index, token: optional<AsyncTokenType>}
  set_csr_pointers:
    family: async_command
    summary: Gives a matrix of `gpu.create_csr` other arrays.
    operands: {matrix: SpMatHandleType, major: AnyMemRef, minor: AnyMemRef, values: AnyMemRef}
    format: >-
      custom<Async>(type($token), $dependencies) $matrix `,` $major `,` $minor `,` $values
      attr-dict `:` type($major) `,` type($minor) `,` type($values)

  spmv_buffer_size:
    family: [spmv, gives_size]
    class: SpMVBufferSizeOp
    summary: The bytes of scratch memory that `gpu.spmv` needs.
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $x `,` $y
      attr-dict `into` $computeType
  spmv:
    family: [spmv, async_command]
    class: SpMVOp
    summary: Adds to the dense vector `y` the product of a sparse matrix and `x`.
    operands: {buffer: AnyMemRef}
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $x `,` $y `,` $buffer
      attr-dict `:` type($buffer) `into` $computeType
  spmm_buffer_size:
    family: spmm
    class: SpMMBufferSizeOp
    summary: The bytes of each scratch memory that `gpu.spmm` needs.
    results: {sizes: variadic<index>, token: optional<AsyncTokenType>}
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $b (`{` keyword($modeB)^ `}`)? `,` $c
      attr-dict `:` type($sizes) `into` $computeType
  spmm:
    family: [spmm, async_command]
    class: SpMMOp
    summary: Adds to the dense matrix `c` the product of a sparse and a dense one.
    operands: {buffers: variadic<AnyMemRef>}
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $b (`{` keyword($modeB)^ `}`)? `,` $c
      `,` $buffers attr-dict `:` type($buffers) `into` $computeType
  sddmm_buffer_size:
    family: [sddmm, gives_size]
    class: SDDMMBufferSizeOp
    summary: The bytes of scratch memory that `gpu.sddmm` needs.
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $b (`{` keyword($modeB)^ `}`)? `,` $c
      attr-dict `into` $computeType
  sddmm:
    family: [sddmm, async_command]
    class: SDDMMOp
    summary: Adds the product of two dense matrices to the values that the sparse `c` has.
    operands: {buffer: AnyMemRef}
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $b (`{` keyword($modeB)^ `}`)? `,` $c
      `,` $buffer attr-dict `:` type($buffer) `into` $computeType

  spgemm_create_descr:
    family: async
    class: SpGEMMCreateDescrOp
    summary: Begins a product of two sparse matrices.
    results: {state: SpGEMMOpHandleType, token: optional<AsyncTokenType>}
    format: "(custom<Async>(type($token), $dependencies)^)? attr-dict"
  spgemm_work_estimation_or_compute:
    family: [spgemm, gives_size]
    class: SpGEMMWorkEstimationOrComputeOp
    summary: Takes a step of the product, and gives the bytes of scratch memory that the step needs.
    operands: {buffer_size: index, buffer: AnyMemRef}
    attributes: {kind: SpGEMMWorkEstimationOrComputeKind}
    format: >-
      custom<Async>(type($token), $dependencies) ` ` `{` keyword($kind) `}`
      $a (`{` keyword($modeA)^ `}`)? `,` $b (`{` keyword($modeB)^ `}`)? `,` $c `,` $state `,` $buffer_size `,` $buffer
      attr-dict `:` $computeType `into` type($buffer)
  spgemm_copy:
    family: [spgemm, async_command]
    class: SpGEMMCopyOp
    summary: Puts the finished product into `c`.
    format: >-
      custom<Async>(type($token), $dependencies) $a (`{` keyword($modeA)^ `}`)? `,` $b (`{` keyword($modeB)^ `}`)? `,` $c
      `,` $state attr-dict `:` $computeType
  spgemm_destroy_descr:
    family: destroys
    class: SpGEMMDestroyDescrOp
    summary: Releases the state of a product.
    operands: {handle: SpGEMMOpHandleType}
