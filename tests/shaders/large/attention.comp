// target: vulkan1.2
#version 450
// Attention with a running softmax, over 8-bit keys, on cooperative matrices.
#pragma use_vulkan_memory_model
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x = 32) in;
layout(constant_id = 0) const uint HEAD = 64;
layout(constant_id = 1) const bool CAUSAL = true;
const uint SIDE = 16, OWN = 4, STEPS = HEAD / SIDE;
#define Left coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseA>
#define Right coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseB>
#define Sum coopmat<float, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseAccumulator>

struct Block { float16_t scale; int16_t pairs[16]; };
struct Running { float most; float total; };
layout(binding = 0) readonly buffer Queries { float16_t queries[]; };
layout(binding = 1) readonly buffer Keys { Block keys[]; };
layout(binding = 2) readonly buffer Values { f16vec4 values[]; };
layout(binding = 3) writeonly buffer Results { vec4 results[]; };
layout(push_constant) uniform Shape { uint tokens; uint context; float scale; float cap; float slopeBase; } shape;

shared f16vec4 keyTile[SIDE * HEAD / 4];
shared float scores[SIDE * SIDE];

f16vec4 fourKeys(uint element) {
  const uint block = element / 32, at = element % 32 / 2;
  const i8vec2 a = unpack8(keys[block].pairs[at]), b = unpack8(keys[block].pairs[at + 1]);
  return keys[block].scale * f16vec4(a.x, a.y, b.x, b.y);
}
void stageKeys(uint first) {
  [[unroll]] for (uint i = 0; i < SIDE * HEAD / 4; i += gl_WorkGroupSize.x) {
    const uint at = i + gl_LocalInvocationIndex;
    keyTile[at] = first + at * 4 / HEAD < shape.context ? fourKeys(first * HEAD + at * 4) : f16vec4(0.0);
  }
  barrier();
}

Sum capped(Sum s) {
  if (shape.cap == 0.0) return s;
  [[unroll]] for (int i = 0; i < s.length(); ++i) s[i] = shape.cap * tanh(s[i] / shape.cap);
  return s;
}
void score(Left q[STEPS]) {
  Sum s = Sum(0.0);
  Right k;
  [[unroll]] for (uint d = 0; d < STEPS; ++d) {
    coopMatLoad(k, keyTile, d * SIDE / 4, HEAD / 4, gl_CooperativeMatrixLayoutColumnMajor);
    s = coopMatMulAdd(q[d], k, s);
  }
  s = capped(s * shape.scale);
  coopMatStore(s, scores, 0, SIDE, gl_CooperativeMatrixLayoutRowMajor);
  barrier();
}

float masked(float s, uint token, uint key, float slope) {
  if (key >= shape.context || (CAUSAL && key > token)) return -3.0e38;
  return s - slope * float(token - key);
}
float advance(inout Running running, float s, out float shrink) {
  const float most = max(running.most, subgroupMax(s)), weight = exp(s - most);
  shrink = exp(running.most - most);
  running = Running(most, running.total * shrink + subgroupAdd(weight));
  return weight;
}

void main() {
  const uint lane = gl_LocalInvocationIndex, firstToken = gl_WorkGroupID.x * OWN;
  const float slope = shape.slopeBase > 0.0 ? pow(shape.slopeBase, float(gl_WorkGroupID.y + 1)) : 0.0;
  Left q[STEPS];
  [[unroll]] for (uint d = 0; d < STEPS; ++d)
    coopMatLoad(q[d], queries, firstToken * HEAD + d * SIDE, HEAD, gl_CooperativeMatrixLayoutRowMajor);
  Running running[OWN];
  vec4 sums[OWN];
  [[unroll]] for (uint row = 0; row < OWN; ++row) {
    running[row] = Running(-3.0e38, 0.0);
    sums[row] = vec4(0.0);
  }
  [[dont_unroll]] for (uint first = 0; first < shape.context; first += SIDE) {
    if (CAUSAL && first > firstToken + OWN) break;
    stageKeys(first);
    score(q);
    const vec4 value = vec4(values[(first + lane % SIDE) * HEAD / 4 + gl_WorkGroupID.z]);
    [[unroll]] for (uint row = 0; row < OWN; ++row) {
      float shrink;
      const float s = masked(scores[row * SIDE + lane % SIDE], firstToken + row, first + lane, slope);
      const float weight = advance(running[row], s, shrink);
      sums[row] = sums[row] * shrink + subgroupAdd(weight * value);
    }
    barrier();
  }
  [[unroll]] for (uint row = 0; row < OWN; ++row)
    if (lane == row && firstToken + row < shape.tokens)
      results[(firstToken + row) * HEAD / 4 + gl_WorkGroupID.z] = sums[row] / running[row].total;
}
