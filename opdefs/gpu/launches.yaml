summary: Starting kernels from the host, and waiting for them.
hooks: [spvdialect.hooks.gpu.launches]

constraints:
  LaunchSize: index | i32 | i64

families:
  launch:
    family: async_command
    operands:
      {grid_x: T, grid_y: T, grid_z: T, block_x: T, block_y: T, block_z: T,
       cluster_x: optional<index>, cluster_y: optional<index>, cluster_z: optional<index>,
       shared_bytes: optional<i32>}

ops:
  launch:
    family: launch
    summary: Runs its region once for each invocation of a grid.
    description: >-
      The region takes three numbers each for the workgroup's place, the invocation's place in it,
      the grid's size and the workgroup's size; with clusters, for the cluster's place and size too.
      Then come its workgroup memory, which `workgroup_attributions` counts, and its private memory.
    vars: {T: index}
    attributes: {module: optional<Symbol>, function: optional<Symbol>}
    regions: {body: region}
    traits: [affine_scope]
    requires:
      present(cluster_x) == present(cluster_y) and present(cluster_x) == present(cluster_z): needs all three sizes of a cluster, or none
    verify: [verify_launch]
    syntax: launch
  terminator:
    summary: Ends an invocation of a `gpu.launch`.
    traits: [terminator, parent<launch>]
    effects: [none]
    format: attr-dict
  launch_func:
    family: launch
    summary: Runs a kernel of a `gpu.module` or `gpu.binary` over a grid, on a `stream` if it has one.
    vars: {T: LaunchSize}
    operands:
      {cluster_x: optional<LaunchSize>, cluster_y: optional<LaunchSize>, cluster_z: optional<LaunchSize>,
       arguments: variadic<Any>, stream: optional<Any>}
    attributes: {kernel: SymbolRefAttr}
    infer: {grid_x: index, cluster_x: grid_x, cluster_y: grid_x, cluster_z: grid_x}
    requires:
      type(cluster_x) == type(cluster_y) and type(cluster_x) == type(cluster_z): needs one type for the sizes of a cluster
    verify: [verify_launch_func]
    format: >-
      custom<Async>(type($token), $dependencies) (`<` $stream^ `:` type($stream) `>`)? $kernel
      (`clusters` `in` ` ` `(` $cluster_x^ `,` $cluster_y `,` $cluster_z `)`)?
      `blocks` `in` ` ` `(` $grid_x `,` $grid_y `,` $grid_z `)`
      `threads` `in` ` ` `(` $block_x `,` $block_y `,` $block_z `)` (`:` type($grid_x)^)?
      (`dynamic_shared_memory_size` $shared_bytes^)?
      (`args` `(` custom<TypedValues>($arguments, type($arguments))^ `)`)? attr-dict
    example: |
      module attributes {gpu.container_module} {
        gpu.module @kernels {
          gpu.func @touch(%data: memref<64xf32>) kernel {
            gpu.return
          }
        }
        func.func @main(%data: memref<64xf32>, %n: index) {
          gpu.launch_func @kernels::@touch blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%data : memref<64xf32>)
          return
        }
      }
  wait:
    family: async_command
    summary: Waits for its dependencies or, with a token, joins them.
    format: "(custom<Async>(type($token), $dependencies)^)? attr-dict"
  set_default_device:
    summary: Chooses the device for what this thread of the host does next.
    operands: {device: i32}
    format: "attr-dict $device"
