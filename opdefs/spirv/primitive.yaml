summary: What geometry, task and mesh shaders emit.

constraints:
  TaskPayload:
    is: Pointer
    where: {storage_class: StorageClass.TaskPayloadWorkgroupEXT}
    summary: a variable with a storage class of TaskPayloadWorkgroupEXT

families:
  emits: {format: "operands attr-dict `:` type(operands)"}

ops:
  EmitVertex: {summary: Emits the output variables as the next vertex.}
  EndPrimitive: {summary: Ends the strip of vertices and starts another.}
  EmitStreamVertex: {family: emits, operands: {stream: Int}, summary: Emits a vertex to one stream.}
  EndStreamPrimitive: {family: emits, operands: {stream: Int}, summary: Ends the strip of one stream.}

  EXT.EmitMeshTasks:
    family: emits
    summary: Launches a grid of mesh workgroups and ends the task shader.
    operands:
      group_count_x: Unsigned32
      group_count_y: Unsigned32
      group_count_z: Unsigned32
      payload: optional<TaskPayload>
    traits: [terminator]
  EXT.SetMeshOutputs:
    family: emits
    summary: Sets how many vertices and primitives the mesh workgroup emits.
    operands: {vertex_count: Unsigned32, primitive_count: Unsigned32}
  NV.WritePackedPrimitiveIndices4x8:
    family: emits
    summary: Writes the four bytes of a word as primitive indices.
    operands: {index_offset: Int, packed_indices: Int}
