summary: Kernels, and the modules and binaries that hold them.
hooks: [spvdialect.hooks.gpu.kernels]

enums:
  CompilationTarget:
    summary: How far an object has been compiled.
    cases: {offload: 1, assembly: 2, bin: 3, fatbin: 4}

attributes:
  KernelMetadata:
    summary: What is known of a compiled kernel.
    parameters: {name: string, function_type: type, arg_attrs: optional<ArrayAttr>, metadata: optional<DictionaryAttr>}
    verify: verify_kernel
    format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"
  KernelTable:
    summary: The kernels of an object.
    parameters: {kernels: list<KernelMetadataAttr>}
    verify: verify_kernel_table
    format: "`<` (`[` qualified($kernels)^ `]`)? `>`"
  Object:
    summary: Code for one target.
    parameters:
      target: attribute
      code: string
      format: CompilationTarget = fatbin
      properties: optional<DictionaryAttr>
      kernels: optional<KernelTableAttr>
    verify: verify_object
    format: >-
      `<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)?
      custom<ObjectCode>($format, $code) `>`
  SelectObject:
    summary: Picks an object by its number or its target; by default the first.
    parameters: {target: optional<attribute>}
    verify: verify_selection
    format: "(`<` $target^ `>`)?"

attribute_kinds:
  Extents:
    is: DenseArrayAttr
    where: {element: i32}
    hook: has_three_axes
    summary: i32 dense array attribute with 3 elements
    wrap: dense_i32_array
    unwrap: dense_integers
  Target: {is: Attribute, hook: is_target, summary: a GPU target}
  Targets: {is: ArrayAttr, where: {elements: each<Target>}, summary: array of GPU targets}
  Objects: {is: ArrayAttr, where: {elements: each<ObjectAttr>}, summary: array of GPU objects}

ops:
  module:
    class: GPUModuleOp
    summary: Kernels and their helpers, which compile to one binary.
    attributes: {sym_name: String, targets: optional<Targets>, offloadingHandler: optional<SelectObjectAttr>}
    takes_last: [offloadingHandler]
    regions: {body: block}
    traits: [isolated, symbol, symbol_table, no_terminator, graph]
    requires:
      len(targets.elements) > 0: has an empty list of targets
      len(arguments(body)) == 0: region should have no arguments
    format: "symbol($sym_name) (`<` qualified($offloadingHandler)^ `>`)? ($targets^)? attr-dict-with-keyword $body"
    example: |
      gpu.module @kernels {
        gpu.func @clear(%out: memref<64xf32>) kernel {
          %i = gpu.global_id x
          %zero = arith.constant 0.0 : f32
          memref.store %zero, %out[%i] : memref<64xf32>
          gpu.return
        }
      }
  binary:
    summary: A module as it was compiled, for one target or several.
    attributes: {sym_name: String, objects: Objects, offloadingHandler: optional<SelectObjectAttr>}
    traits: [symbol]
    requires: {len(objects.elements) > 0: needs at least one object}
    format: "symbol($sym_name) custom<OffloadingHandler>($offloadingHandler) attr-dict $objects"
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
      known_cluster_size: optional<Extents>
    takes_last: [known_cluster_size]
    regions: {body: region}
    traits: [function, isolated, attributions, affine_scope, parent<module>]
    requires:
      not func.has_plain_names(arg_attrs): arguments may only have dialect attributes
      not func.has_plain_names(res_attrs): results may only have dialect attributes
    implements: [function]
    verify: [verify_gpu_function]
    syntax: gpu_function
  return:
    family: yields_values
    summary: Returns from a `gpu.func`.
    traits: [parent<func>, returns]
    effects: [volatile]
    implements: [return]

  dynamic_shared_memory:
    summary: The bytes of workgroup memory that the launch asked for.
    results: {result: memref_of<i8>}
    traits: [pure]
    requires:
      result.rank == 1 and not result.is_static: must give one dimension of size '?', but gives '{result}'
      present(result.memory_space) and result.memory_space == AddressSpace.workgroup: must give workgroup memory
    format: "attr-dict `:` type($result)"
  printf:
    summary: Prints numbers from a kernel, as C's `printf` does.
    operands: {values: variadic<AnyInteger | index | AnyFloat>}
    attributes: {format: String}
    effects: [writes, volatile]
    format: "$format attr-dict (`,` $values^ `:` type($values))?"
