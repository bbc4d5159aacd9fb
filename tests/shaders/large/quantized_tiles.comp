// target: vulkan1.2
#version 450
// A tiled product of 4-bit weights, coded through a table, with half-precision activations.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TILE_M = 16;
layout(constant_id = 2) const uint TILE_N = 16;
const uint TILE_K = 32, OWN_M = 4, OWN_N = 2, STRIDE = TILE_K / 2 + 1;

struct Block { float16_t scale; uint8_t codes[16]; };
layout(binding = 0) readonly buffer Weights { Block blocks[]; };
layout(binding = 1) readonly buffer Activations { f16mat2x4 activations[]; };
layout(binding = 2) writeonly buffer Results { float results[]; };
layout(push_constant) uniform Shape { uint m; uint n; uint k; uint slice; uint resultStride; uint activation; float limit; } shape;

const int8_t LEVELS[16] = {
  int8_t(-120), int8_t(-96), int8_t(-75), int8_t(-57), int8_t(-41), int8_t(-27), int8_t(-15), int8_t(-5),
  int8_t(0), int8_t(6), int8_t(17), int8_t(30), int8_t(46), int8_t(65), int8_t(88), int8_t(116)
};
shared float16_t levels[16];
shared f16vec2 left[TILE_M * STRIDE], right[TILE_N * STRIDE];

void shareLevels(uvec3 size) {
  for (uint i = gl_LocalInvocationIndex; i < LEVELS.length(); i += size.x) levels[i] = float16_t(LEVELS[i]);
  barrier();
}

void loadWeights(uint row, uint quarter, uint firstRow, uint k) {
  const uint to = row * STRIDE + quarter * 2;
  if (firstRow + row >= shape.m) {
    [[unroll]] for (uint i = 0; i < 2; ++i) left[to + i] = left[to + i + 8] = f16vec2(0.0);
    return;
  }
  const uint block = ((firstRow + row) * shape.k + k) / TILE_K;
  const float16_t scale = blocks[block].scale;
  [[unroll]] for (uint i = 0; i < 2; ++i) {
    const uint a = uint(blocks[block].codes[quarter * 4 + 2 * i]), b = uint(blocks[block].codes[quarter * 4 + 2 * i + 1]);
    left[to + i] = scale * f16vec2(levels[a & 15], levels[b & 15]);
    left[to + i + 8] = scale * f16vec2(levels[a >> 4], levels[b >> 4]);
  }
}

void loadActivations(uint column, uint quarter, uint firstColumn, uint k) {
  f16mat2x4 eight = f16mat2x4(0.0);
  if (firstColumn + column < shape.n) eight = activations[((firstColumn + column) * shape.k + k) / 8 + quarter];
  const uint to = column * STRIDE + quarter * 4;
  right[to + 0] = eight[0].xy;
  right[to + 1] = eight[0].zw;
  right[to + 2] = eight[1].xy;
  right[to + 3] = eight[1].zw;
}

float activate(float x) {
  if (shape.activation == 0) return x;
  if (shape.activation == 1) return max(x, 0.0);
  if (shape.activation == 2) return x / (1.0 + exp(-x));
  return clamp(x, -shape.limit, shape.limit);
}

void main() {
  shareLevels(gl_WorkGroupSize);
  const uint me = gl_LocalInvocationID.x, tiles = (shape.m + TILE_M - 1) / TILE_M;
  const uint firstRow = gl_WorkGroupID.x % tiles * TILE_M, firstColumn = gl_WorkGroupID.y * TILE_N;
  const uint slice = gl_WorkGroupID.x / tiles, end = min(shape.k, (slice + 1) * shape.slice);
  const uint ownRow = me % (TILE_M / OWN_M) * OWN_M, ownColumn = me / (TILE_M / OWN_M) * OWN_N;

  float sums[OWN_M * OWN_N];
  f16vec2 a[OWN_M], b;
  [[unroll]] for (uint i = 0; i < OWN_M * OWN_N; ++i) sums[i] = 0.0;

  for (uint k = slice * shape.slice; k < end; k += TILE_K) {
    [[unroll]] for (uint row = 0; row < TILE_M; row += gl_WorkGroupSize.x / 4) loadWeights(row + me / 4, me % 4, firstRow, k);
    [[unroll]] for (uint column = 0; column < TILE_N; column += gl_WorkGroupSize.x / 4)
      loadActivations(column + me / 4, me % 4, firstColumn, k);
    barrier();
    [[unroll]] for (uint i = 0; i < TILE_K / 2; ++i) {
      [[unroll]] for (uint row = 0; row < OWN_M; ++row) a[row] = left[(ownRow + row) * STRIDE + i];
      [[unroll]] for (uint column = 0; column < OWN_N; ++column) {
        b = right[(ownColumn + column) * STRIDE + i];
        [[unroll]] for (uint row = 0; row < OWN_M; ++row) {
          const uint at = column * OWN_M + row;
          sums[at] = fma(float(a[row].x), float(b.x), fma(float(a[row].y), float(b.y), sums[at]));
        }
      }
    }
    barrier();
  }

  [[unroll]] for (uint column = 0; column < OWN_N; ++column) {
    [[unroll]] for (uint row = 0; row < OWN_M; ++row) {
      const uint r = firstRow + ownRow + row, c = firstColumn + ownColumn + column;
      if (r < shape.m && c < shape.n) results[(slice * shape.n + c) * shape.resultStride + r] = activate(sums[column * OWN_M + row]);
    }
  }
}
