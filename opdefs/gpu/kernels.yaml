summary: Kernels, and what an invocation knows of its place in the grid.
hooks: [spvdialect.hooks.gpu.kernels]

enums:
  Dimension:
    summary: An axis of the grid.
    mnemonic: dim
    mnemonic_inside: true
    cases: {x: 0, y: 1, z: 2}
  AddressSpace:
    summary: Who shares a memref; all invocations, one workgroup, or none.
    cases: {global: 1, workgroup: 2, private: 3}

attribute_kinds:
  IndexBound:
    is: IntegerAttr
    where: {type: index}
    summary: index attribute
    implied_type: index
    wrap: index_attr
    unwrap: integer
  Extents:
    is: DenseArrayAttr
    where: {element: i32}
    hook: has_three_axes
    summary: i32 dense array attribute with 3 elements
    wrap: dense_i32_array
    unwrap: dense_integers

families:
  position:
    attributes: {upper_bound: optional<IndexBound>}
    results: {result: index}
    traits: [pure]
    format: "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)"
  along_axis:
    attributes: {dimension: Dimension, upper_bound: optional<IndexBound>}
    results: {result: index}
    traits: [pure]
    result_hint: axis_name
    format: "` ` keyword($dimension) (`upper_bound` $upper_bound^)? attr-dict"

ops:
  module:
    class: GPUModuleOp
    summary: Kernels and their helpers, which compile to one binary.
    attributes: {sym_name: String, targets: optional<ArrayAttr>}
    regions: {body: block}
    traits: [isolated, symbol, symbol_table, no_terminator]
    syntax: gpu_module
    example: |
      gpu.module @kernels {
        gpu.func @clear(%out: memref<64xf32>) kernel {
          %i = gpu.global_id x
          %zero = arith.constant 0.0 : f32
          memref.store %zero, %out[%i] : memref<64xf32>
          gpu.return
        }
      }
  func:
    class: GPUFuncOp
    summary: A kernel, or a function that kernels call.
    description: >-
      As in MLIR, its name `sym_name`, the mark `gpu.kernel` and the count `workgroup_attributions`
      are plain entries of its attributes. The entry block has the function's arguments,
      then its workgroup memory, then its private memory.
    attributes:
      function_type: AFunctionType
      arg_attrs: optional<DictionaryArray>
      res_attrs: optional<DictionaryArray>
      workgroup_attrib_attrs: optional<DictionaryArray>
      private_attrib_attrs: optional<DictionaryArray>
      known_block_size: optional<Extents>
      known_grid_size: optional<Extents>
    regions: {body: region}
    traits: [function, isolated, attributions, parent<module>]
    implements: [function]
    verify: [verify_gpu_function]
    syntax: gpu_function
  return:
    family: yields_values
    summary: Returns from a `gpu.func`.
    traits: [parent<func>, returns]
    effects: [volatile]
    implements: [return]
  barrier:
    summary: Waits for the whole workgroup, and makes its writes visible to it.
    effects: [fence, convergent]
    format: attr-dict

  thread_id: {family: along_axis, summary: The invocation's place in its workgroup.}
  block_id: {family: along_axis, summary: The workgroup's place in the grid.}
  global_id: {family: along_axis, summary: The invocation's place in the grid.}
  block_dim: {family: along_axis, summary: The size of a workgroup.}
  grid_dim: {family: along_axis, summary: The number of workgroups.}
  subgroup_id: {family: position, summary: The subgroup's place in its workgroup.}
  num_subgroups: {family: position, summary: The number of subgroups in a workgroup.}
  subgroup_size: {family: position, summary: The size of a subgroup.}
  lane_id:
    family: position
    summary: The invocation's place in its subgroup.
    format: "(`upper_bound` $upper_bound^)? attr-dict"
