summary: Pipes, which pass packets from one kernel to another.

constraints:
  Packet: DataIn<StorageClass.Generic>

families:
  reads_pipe:
    requires:
      pipe.qualifier == ReadOnly: needs a ReadOnly pipe, not a {pipe.qualifier} one
    effects: [reads, writes, volatile]
  writes_pipe:
    requires:
      pipe.qualifier == WriteOnly: needs a WriteOnly pipe, not a {pipe.qualifier} one
    effects: [reads, writes, volatile]
  pipe_transfer:
    operands: {pipe: PipeType, pointer: Packet, packet_size: Int32, packet_alignment: Int32}
    results: {result: Int32}
  reserved_transfer:
    operands:
      {pipe: PipeType, reserve_id: ReserveIdType, index: Int32, pointer: Packet, packet_size: Int32, packet_alignment: Int32}
    results: {result: Int32}
  reserve:
    operands: {pipe: PipeType, num_packets: Int32, packet_size: Int32, packet_alignment: Int32}
    results: {result: ReserveIdType}
  commit:
    operands: {pipe: PipeType, reserve_id: ReserveIdType, packet_size: Int32, packet_alignment: Int32}
  group_reserve: {family: reserve, attributes: {execution_scope: Scope}, effects: [reads, writes, convergent, volatile]}
  group_commit: {family: commit, attributes: {execution_scope: Scope}, effects: [reads, writes, convergent, volatile]}
  pipe_query:
    operands: {pipe: PipeType, packet_size: Int32, packet_alignment: Int32}
    results: {result: Int32}
    requires:
      pipe.qualifier != ReadWrite: needs a ReadOnly or WriteOnly pipe
    effects: [reads, volatile]

ops:
  ReadPipe: {family: [pipe_transfer, reads_pipe], summary: Takes a packet from a pipe; gives 0 on success.}
  WritePipe: {family: [pipe_transfer, writes_pipe], summary: Puts a packet into a pipe; gives 0 on success.}
  ReservedReadPipe: {family: [reserved_transfer, reads_pipe], summary: Reads one of the packets of a reservation.}
  ReservedWritePipe: {family: [reserved_transfer, writes_pipe], summary: Writes one of the packets of a reservation.}
  ReserveReadPipePackets: {family: [reserve, reads_pipe], summary: Reserves packets to read.}
  ReserveWritePipePackets: {family: [reserve, writes_pipe], summary: Reserves room for packets to write.}
  CommitReadPipe: {family: [commit, reads_pipe], summary: Ends a reservation for reading.}
  CommitWritePipe: {family: [commit, writes_pipe], summary: Ends a reservation for writing.}
  GroupReserveReadPipePackets: {family: [group_reserve, reads_pipe], summary: Reserves packets for a group to read.}
  GroupReserveWritePipePackets: {family: [group_reserve, writes_pipe], summary: Reserves room for a group to write.}
  GroupCommitReadPipe: {family: [group_commit, reads_pipe], summary: Ends a group's reservation for reading.}
  GroupCommitWritePipe: {family: [group_commit, writes_pipe], summary: Ends a group's reservation for writing.}
  GetNumPipePackets: {family: pipe_query, summary: How many packets a pipe holds.}
  GetMaxPipePackets: {family: pipe_query, summary: How many packets a pipe can hold.}
  IsValidReserveId:
    summary: Whether a reservation succeeded.
    operands: {reserve_id: ReserveIdType}
    results: {result: i1}
    effects: [none]
  ConstantPipeStorage:
    summary: Room for the packets of a pipe.
    attributes: {packet_size: I32, packet_alignment: I32, capacity: I32}
    results: {result: PipeStorageType}
  CreatePipeFromPipeStorage:
    summary: A pipe whose packets lie in that room.
    operands: {pipe_storage: PipeStorageType}
    results: {result: PipeType}
