#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_ARB_shader_group_vote : require
#extension GL_EXT_subgroup_uniform_control_flow : require
#extension GL_EXT_maximal_reconvergence : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { vec2 f; int i; uint u; };
void main() [[subgroup_uniform_control_flow, maximally_reconverges]] {
  bool b = subgroupElect() != subgroupAll(i > 0) != subgroupAny(u > 0) != subgroupAllEqual(f);
  b = anyInvocationARB(b) != allInvocationsARB(b) != allInvocationsEqualARB(b);
  uvec4 ballot = subgroupBallot(b) & gl_SubgroupLtMask;
  b = subgroupInverseBallot(ballot) != subgroupBallotBitExtract(ballot, gl_SubgroupInvocationID);
  u = subgroupBallotBitCount(ballot) + subgroupBallotExclusiveBitCount(ballot);
  u += subgroupBallotFindLSB(ballot) + subgroupBallotFindMSB(ballot) + gl_SubgroupSize * gl_SubgroupID;
  f = subgroupAdd(f) + subgroupInclusiveMul(f) + subgroupExclusiveMin(f) + subgroupClusteredMax(f, 4);
  i = subgroupAdd(i) + subgroupMul(i) + subgroupMin(i) + subgroupMax(i) + subgroupClusteredAnd(i, 2);
  u = subgroupMin(u) + subgroupMax(u) + subgroupOr(u) + subgroupXor(u) + gl_NumSubgroups;
  subgroupBarrier();
  if (subgroupAnd(b) != subgroupOr(b) != subgroupXor(b)) f = subgroupBroadcast(f, 3) + subgroupBroadcastFirst(f);
  f = subgroupShuffle(f, u) + subgroupShuffleXor(f, 1) + subgroupShuffleUp(f, 1) + subgroupShuffleDown(f, 2);
  f = subgroupQuadBroadcast(f, 1) + subgroupQuadSwapDiagonal(f) + subgroupRotate(f, u) + subgroupClusteredRotate(f, u, 4);
}
