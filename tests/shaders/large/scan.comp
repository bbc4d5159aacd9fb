#version 450
// A one-pass prefix sum that looks back at earlier groups, with statistics and a histogram.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_control_flow_attributes : require

const uint THREADS = 128, ITEMS = 4, BINS = 16;
const uint WAITING = 0u, PARTIAL = 1u, COMPLETE = 2u;
layout(local_size_x = THREADS) in;

struct Moments { float count; float mean; float spread; };

layout(binding = 0, std430) readonly buffer Source { uint source[]; };
layout(binding = 1, std430) writeonly buffer Sums { uint sums[]; };
layout(binding = 2, std430) coherent volatile buffer Progress { uint ticket; uint status[]; };
layout(binding = 3, std430) buffer Summary { uint histogram[BINS]; Moments moments[]; };
layout(push_constant) uniform Job { uint count; int shift; } job;

shared uint group, carried, totals[THREADS], bins[BINS];
shared Moments partials[THREADS];

bool leads() { return gl_LocalInvocationIndex == 0u; }
void synchronize() { memoryBarrierShared(); barrier(); }

void read(uint first, out uint items[ITEMS]) {
  [[unroll]] for (uint i = 0u; i < ITEMS; ++i) items[i] = first + i < job.count ? source[first + i] : 0u;
}
uint scanItems(inout uint items[ITEMS]) {
  uint sum = 0u;
  [[unroll]] for (uint i = 0u; i < ITEMS; ++i) {
    uint item = items[i];
    items[i] = sum;
    sum += item;
  }
  return sum;
}
uint scanGroup(uint value, out uint total) {
  uint before = subgroupExclusiveAdd(value);
  if (gl_SubgroupInvocationID == gl_SubgroupSize - 1u) totals[gl_SubgroupID] = before + value;
  synchronize();
  total = 0u;
  for (uint i = 0u; i < gl_NumSubgroups; ++i) {
    if (i == gl_SubgroupID) before += total;
    total += totals[i];
  }
  return before;
}

void publish(uint state, uint value) { atomicExchange(status[group], value << 2 | state); }
uint lookBack() {
  uint sum = 0u;
  for (int earlier = int(group) - 1; earlier >= 0; --earlier) {
    uint word;
    do word = status[earlier]; while ((word & 3u) == WAITING);
    sum += word >> 2;
    if ((word & 3u) == COMPLETE) break;
  }
  return sum;
}

Moments merged(Moments a, Moments b) {
  float count = a.count + b.count, gap = b.mean - a.mean;
  if (count == 0.0) return a;
  return Moments(count, a.mean + gap * b.count / count, a.spread + b.spread + gap * gap * a.count * b.count / count);
}
Moments fromLane(Moments m, uint mask) {
  return Moments(subgroupShuffleXor(m.count, mask), subgroupShuffleXor(m.mean, mask), subgroupShuffleXor(m.spread, mask));
}
void summarize(uint items[ITEMS]) {
  Moments m = Moments(0.0, 0.0, 0.0);
  for (uint i = 0u; i < ITEMS; ++i) m = merged(m, Moments(1.0, float(items[i]), 0.0));
  [[unroll]] for (uint mask = 1u; mask < 4u; mask <<= 1) m = merged(m, fromLane(m, mask));
  uint me = gl_LocalInvocationIndex;
  partials[me] = m;
  [[unroll]] for (uint stride = THREADS / 2u; stride >= 4u; stride >>= 1) {
    synchronize();
    if (me < stride) partials[me] = merged(partials[me], partials[me + stride]);
  }
  if (leads()) moments[group] = partials[0];
}
void tally(uint item) {
  uint bin = bitfieldExtract(item, job.shift & 15, 4);
  if (subgroupAllEqual(bin)) {
    uint lanes = subgroupBallotBitCount(subgroupBallot(true));
    if (subgroupElect()) atomicAdd(bins[bin], lanes);
    return;
  }
  atomicAdd(bins[bin], 1u);
}

void main() {
  if (leads()) group = atomicAdd(ticket, 1u);
  if (gl_LocalInvocationIndex < BINS) bins[gl_LocalInvocationIndex] = 0u;
  synchronize();
  uint first = (group * THREADS + gl_LocalInvocationIndex) * ITEMS, items[ITEMS], total;
  read(first, items);
  summarize(items);
  for (uint i = 0u; i < ITEMS; ++i) tally(items[i]);
  uint before = scanGroup(scanItems(items), total);
  if (leads()) {
    publish(PARTIAL, total);
    carried = lookBack();
    publish(COMPLETE, carried + total);
  }
  synchronize();
  [[unroll]] for (uint i = 0u; i < ITEMS; ++i)
    if (first + i < job.count) sums[first + i] = carried + before + items[i];
  if (gl_LocalInvocationIndex < BINS) atomicAdd(histogram[gl_LocalInvocationIndex], bins[gl_LocalInvocationIndex]);
}
