summary: What geometry, task and mesh shaders emit.

constraints:
  TaskPayload:
    is: Pointer
    where: {storage_class: StorageClass.TaskPayloadWorkgroupEXT}
    hook: has_pointee
    summary: a variable with a storage class of TaskPayloadWorkgroupEXT

families:
  emits: {format: "operands attr-dict `:` type(operands)"}
  # It hands on the output variables, which then hold nothing.
  ends_output: {effects: [reads, writes, volatile]}
  to_stream:
    family: [emits, ends_output]
    operands: {stream: Int}
    requires:
      is_constant(stream): stream must come from a constant op

ops:
  EmitVertex: {family: ends_output, summary: Emits the output variables as the next vertex.}
  EndPrimitive: {family: ends_output, summary: Ends the strip of vertices and starts another.}
  EmitStreamVertex: {family: to_stream, summary: Emits a vertex to one stream.}
  EndStreamPrimitive: {family: to_stream, summary: Ends the strip of one stream.}

  EXT.EmitMeshTasks:
    family: emits
    summary: Launches a grid of mesh workgroups and ends the task shader.
    operands:
      group_count_x: Unsigned32
      group_count_y: Unsigned32
      group_count_z: Unsigned32
      payload: optional<TaskPayload>
    traits: [terminator]
    effects: [reads, convergent, volatile]
  EXT.SetMeshOutputs:
    family: emits
    summary: Sets how many vertices and primitives the mesh workgroup emits.
    operands: {vertex_count: Unsigned32, primitive_count: Unsigned32}
    effects: [reads, writes, convergent, volatile]
  NV.WritePackedPrimitiveIndices4x8:
    family: emits
    summary: Writes the four bytes of a word as primitive indices.
    operands: {index_offset: Int, packed_indices: Int}
    effects: [writes]
