# Facts from the Khronos Group's SPIR-V grammar, 1.6 revision 4.
# Written by `make import-grammar`. Do not edit.
instructions:
  OpReadPipe:
    opcode: 274
    result: value
    operands: {pipe: id, pointer: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpWritePipe:
    opcode: 275
    result: value
    operands: {pipe: id, pointer: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpReservedReadPipe:
    opcode: 276
    result: value
    operands: {pipe: id, reserve_id: id, index: id, pointer: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpReservedWritePipe:
    opcode: 277
    result: value
    operands: {pipe: id, reserve_id: id, index: id, pointer: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpReserveReadPipePackets:
    opcode: 278
    result: value
    operands: {pipe: id, num_packets: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpReserveWritePipePackets:
    opcode: 279
    result: value
    operands: {pipe: id, num_packets: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpCommitReadPipe:
    opcode: 280
    operands: {pipe: id, reserve_id: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpCommitWritePipe:
    opcode: 281
    operands: {pipe: id, reserve_id: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpIsValidReserveId:
    opcode: 282
    result: value
    operands: {reserve_id: id}
    capabilities: [Pipes]
  OpGetNumPipePackets:
    opcode: 283
    result: value
    operands: {pipe: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpGetMaxPipePackets:
    opcode: 284
    result: value
    operands: {pipe: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpGroupReserveReadPipePackets:
    opcode: 285
    result: value
    operands: {execution: id<Scope>, pipe: id, num_packets: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpGroupReserveWritePipePackets:
    opcode: 286
    result: value
    operands: {execution: id<Scope>, pipe: id, num_packets: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpGroupCommitReadPipe:
    opcode: 287
    operands: {execution: id<Scope>, pipe: id, reserve_id: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpGroupCommitWritePipe:
    opcode: 288
    operands: {execution: id<Scope>, pipe: id, reserve_id: id, packet_size: id, packet_alignment: id}
    capabilities: [Pipes]
  OpConstantPipeStorage:
    opcode: 323
    result: value
    operands: {packet_size: literal, packet_alignment: literal, capacity: literal}
    traits: [declaration]
    version: '1.1'
    capabilities: [PipeStorage]
  OpCreatePipeFromPipeStorage:
    opcode: 324
    result: value
    operands: {pipe_storage: id}
    version: '1.1'
    capabilities: [PipeStorage]
