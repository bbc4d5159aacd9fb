summary: Ops on the invocations of a group that are active together.

constraints:
  Ballot: Counted<Unsigned, 4>

functions:
  is_partitioned(GroupOperation operation): >-
    operation in [PartitionedReduceEXT, PartitionedInclusiveScanEXT, PartitionedExclusiveScanEXT]

families:
  exchange:
    family: collective
    vars: {T: ScalarLike}
    results: {result: T}
    format: "$execution_scope operands attr-dict `:` type(operands)"
  ballot_query:
    family: collective
    operands: {value: Ballot}
    results: {result: Unsigned}
    infer: {result: i32}
    format: "$execution_scope operands attr-dict `:` type(operands) `,` type($result)"
  ballot_test: {family: ballot_query, results: {result: Bool}, infer: {result: i1}}
  int_reduction:
    family: collective
    vars: {T: IntLike}
    attributes: {group_operation: GroupOperation}
    # A partitioned operation has its ballot in place of the cluster size.
    operands: {value: T, cluster_size: "optional<Int | Counted<Int, 4>>"}
    results: {result: T}
    requires:
      group_operation == ClusteredReduce implies present(cluster_size): >-
        cluster size operand must be provided for 'ClusteredReduce' group operation
      is_partitioned(group_operation) implies present(cluster_size) and cluster_size is not Int: >-
        needs a ballot of four integers for '{group_operation}'
      is_partitioned(group_operation) or cluster_size is Unsigned: cluster size must be a signless/unsigned integer
      is_partitioned(group_operation) or is_constant(cluster_size): cluster size operand must come from a constant op
    format: >-
      $execution_scope $group_operation $value (`cluster_size` `(` $cluster_size^ `)`)? attr-dict
      `:` type($value) (`,` type($cluster_size)^)? `->` type(results)
  unsigned_reduction: {family: int_reduction, vars: {T: Like<Unsigned>}}
  float_reduction: {family: int_reduction, vars: {T: FloatLike}}
  logical_reduction: {family: int_reduction, vars: {T: BoolLike}}

ops:
  GroupNonUniformElect:
    family: collective
    summary: True in the active invocation with the lowest id, and in no other.
    results: {result: Bool}
    infer: {result: i1}
    format: "$execution_scope attr-dict `:` type($result)"
  GroupNonUniformAll: {family: group_vote, summary: Whether a predicate holds in every active invocation.}
  GroupNonUniformAny: {family: group_vote, summary: Whether a predicate holds in some active invocation.}
  GroupNonUniformAllEqual:
    family: ballot_test
    summary: Whether a value is the same in all active invocations.
    operands: {value: ScalarLike}
  KHR.GroupNonUniformQuadAll: {family: subgroup_vote, summary: Whether a predicate holds in the whole quad.}
  KHR.GroupNonUniformQuadAny: {family: subgroup_vote, summary: Whether a predicate holds somewhere in the quad.}

  GroupNonUniformBallot:
    family: group_vote
    summary: A bit for each active invocation in which a predicate holds.
    results: {result: Ballot}
    infer: {result: "vector_type(4, i32)"}
  GroupNonUniformInverseBallot: {family: ballot_test, summary: This invocation's bit of a ballot.}
  GroupNonUniformBallotBitExtract: {family: ballot_test, operands: {index: Unsigned}, summary: One bit of a ballot.}
  GroupNonUniformBallotFindLSB: {family: ballot_query, summary: The lowest invocation in a ballot.}
  GroupNonUniformBallotFindMSB: {family: ballot_query, summary: The highest invocation in a ballot.}
  GroupNonUniformBallotBitCount:
    family: ballot_query
    summary: Counts the invocations in a ballot, in all or up to this one.
    attributes: {group_operation: GroupOperation}
    format: "$execution_scope $group_operation $value attr-dict `:` type($value) `->` type($result)"
  EXT.GroupNonUniformPartition:
    summary: A ballot of the active invocations that have the same value as this one.
    operands: {value: ScalarLike}
    results: {result: "Tuple<Int, 4>"}
    infer: {result: "vector_type(4, i32)"}
    effects: [convergent]
    format: "$value attr-dict `:` type($value) `->` type($result)"

  GroupNonUniformBroadcast:
    family: exchange
    summary: The value of one invocation, which all of them name.
    operands: {value: T, id: Unsigned}
  GroupNonUniformBroadcastFirst:
    family: exchange
    summary: The value of the active invocation with the lowest id.
    operands: {value: T}
  GroupNonUniformShuffle:
    family: exchange
    summary: The value of the invocation that each one names.
    operands: {value: T, id: Unsigned}
  GroupNonUniformShuffleXor:
    family: exchange
    summary: The value of the invocation whose id differs by the bits of `mask`.
    operands: {value: T, mask: Unsigned}
  GroupNonUniformShuffleUp:
    family: exchange
    summary: The value of the invocation whose id is `delta` lower.
    operands: {value: T, delta: Unsigned}
  GroupNonUniformShuffleDown:
    family: exchange
    summary: The value of the invocation whose id is `delta` higher.
    operands: {value: T, delta: Unsigned}
  GroupNonUniformQuadBroadcast:
    family: exchange
    summary: The value of one invocation of the quad.
    operands: {value: T, index: Unsigned}
  GroupNonUniformQuadSwap:
    family: exchange
    summary: The value of the quad's invocation beside (0), above or below (1), or across from (2) this one.
    operands: {value: T, direction: Unsigned}
    requires:
      is_constant(direction): direction must come from a constant op
    format: "$execution_scope $value $direction attr-dict `:` type($value) `,` type($direction)"
  GroupNonUniformRotateKHR:
    family: exchange
    summary: The value of the invocation `delta` higher, wrapping around the group or cluster.
    instruction: OpGroupNonUniformRotateKHR
    operands: {value: T, delta: Unsigned, cluster_size: optional<Unsigned>}
    requires:
      is_constant(cluster_size): cluster size operand must come from a constant op
    format: >-
      $execution_scope $value `,` $delta (`,` `cluster_size` `(` $cluster_size^ `)`)? attr-dict
      `:` type(operands) `->` type(results)

  GroupNonUniformIAdd:
    family: int_reduction
    summary: Sums integers over the active invocations.
    example: |
      func.func @prefix_sum(%x: i32) -> i32 {
        %0 = spirv.GroupNonUniformIAdd <Subgroup> <ExclusiveScan> %x : i32 -> i32
        return %0 : i32
      }
  GroupNonUniformIMul: {family: int_reduction, summary: Multiplies integers over the active invocations.}
  GroupNonUniformSMin: {family: int_reduction, summary: The least signed integer of the active invocations.}
  GroupNonUniformSMax: {family: int_reduction, summary: The greatest signed integer of the active invocations.}
  GroupNonUniformUMin: {family: unsigned_reduction, summary: The least unsigned integer of the active invocations.}
  GroupNonUniformUMax: {family: unsigned_reduction, summary: The greatest unsigned integer of the active invocations.}
  GroupNonUniformBitwiseAnd: {family: int_reduction, summary: Bitwise and over the active invocations.}
  GroupNonUniformBitwiseOr: {family: int_reduction, summary: Bitwise or over the active invocations.}
  GroupNonUniformBitwiseXor: {family: int_reduction, summary: Bitwise exclusive or over the active invocations.}
  GroupNonUniformFAdd: {family: float_reduction, summary: Sums floats over the active invocations.}
  GroupNonUniformFMul: {family: float_reduction, summary: Multiplies floats over the active invocations.}
  GroupNonUniformFMin: {family: float_reduction, summary: The least float of the active invocations.}
  GroupNonUniformFMax: {family: float_reduction, summary: The greatest float of the active invocations.}
  GroupNonUniformLogicalAnd: {family: logical_reduction, summary: Boolean and over the active invocations.}
  GroupNonUniformLogicalOr: {family: logical_reduction, summary: Boolean or over the active invocations.}
  GroupNonUniformLogicalXor: {family: logical_reduction, summary: Boolean exclusive or over the active invocations.}
