summary: What an invocation knows of its place in the grid.

attribute_kinds:
  IndexBound: {is: IntegerAttr, where: {type: index}, summary: index attribute, implied_type: index, wrap: index_attr, unwrap: integer}

traits:
  per_invocation: Its result may differ among the invocations of a workgroup, whatever its operands.
  needs_block_size: Depends on the size of the workgroup, which only a kernel knows.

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
  thread_id: {family: along_axis, traits: [per_invocation], summary: The invocation's place in its workgroup.}
  block_id: {family: along_axis, summary: The workgroup's place in the grid.}
  global_id: {family: along_axis, traits: [per_invocation], summary: The invocation's place in the grid.}
  block_dim: {family: along_axis, traits: [needs_block_size], summary: The size of a workgroup.}
  grid_dim: {family: along_axis, summary: The number of workgroups.}
  cluster_id: {family: along_axis, summary: The cluster's place in the grid.}
  cluster_dim: {family: along_axis, summary: The number of clusters.}
  cluster_block_id: {family: along_axis, summary: The workgroup's place in its cluster.}
  cluster_dim_blocks: {family: along_axis, summary: The number of workgroups in a cluster.}
  subgroup_id: {family: position, traits: [per_invocation], summary: The subgroup's place in its workgroup.}
  num_subgroups: {family: position, traits: [needs_block_size], summary: The number of subgroups in a workgroup.}
  subgroup_size: {family: position, summary: The size of a subgroup.}
  lane_id:
    family: position
    summary: The invocation's place in its subgroup.
    traits: [per_invocation]
    format: "(`upper_bound` $upper_bound^)? attr-dict"
