summary: Pipes, which pass packets from one kernel to another.

families:
  pipe_transfer:
    operands: {pipe: PipeType, pointer: Pointer, packet_size: Int, packet_alignment: Int}
    results: {result: Int}
  reserved_transfer:
    operands:
      {pipe: PipeType, reserve_id: ReserveIdType, index: Int, pointer: Pointer, packet_size: Int, packet_alignment: Int}
    results: {result: Int}
  reserve:
    operands: {pipe: PipeType, num_packets: Int, packet_size: Int, packet_alignment: Int}
    results: {result: ReserveIdType}
  commit:
    operands: {pipe: PipeType, reserve_id: ReserveIdType, packet_size: Int, packet_alignment: Int}
  group_reserve: {family: reserve, attributes: {execution_scope: Scope}}
  group_commit: {family: commit, attributes: {execution_scope: Scope}}
  pipe_query:
    operands: {pipe: PipeType, packet_size: Int, packet_alignment: Int}
    results: {result: Int}

ops:
  ReadPipe: {family: pipe_transfer, summary: Takes a packet from a pipe; gives 0 on success.}
  WritePipe: {family: pipe_transfer, summary: Puts a packet into a pipe; gives 0 on success.}
  ReservedReadPipe: {family: reserved_transfer, summary: Reads one of the packets of a reservation.}
  ReservedWritePipe: {family: reserved_transfer, summary: Writes one of the packets of a reservation.}
  ReserveReadPipePackets: {family: reserve, summary: Reserves packets to read.}
  ReserveWritePipePackets: {family: reserve, summary: Reserves room for packets to write.}
  CommitReadPipe: {family: commit, summary: Ends a reservation for reading.}
  CommitWritePipe: {family: commit, summary: Ends a reservation for writing.}
  GroupReserveReadPipePackets: {family: group_reserve, summary: Reserves packets for a group to read.}
  GroupReserveWritePipePackets: {family: group_reserve, summary: Reserves room for a group to write.}
  GroupCommitReadPipe: {family: group_commit, summary: Ends a group's reservation for reading.}
  GroupCommitWritePipe: {family: group_commit, summary: Ends a group's reservation for writing.}
  GetNumPipePackets: {family: pipe_query, summary: How many packets a pipe holds.}
  GetMaxPipePackets: {family: pipe_query, summary: How many packets a pipe can hold.}
  IsValidReserveId:
    summary: Whether a reservation succeeded.
    operands: {reserve_id: ReserveIdType}
    results: {result: i1}
