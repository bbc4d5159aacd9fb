// target: vulkan1.2
#version 450
// A matrix of 5-bit weights, in blocks of 256 with 6-bit scales, times a few vectors.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint THREADS = 32;
layout(constant_id = 1) const uint ROWS = 2;
layout(constant_id = 2) const uint COLUMNS = 1;
layout(constant_id = 3) const bool USE_SUBGROUPS = false;
const uint BLOCK = 256;

struct Block { f16vec2 range; uint8_t scales[12]; uint8_t high[32]; uint8_t low[128]; };
struct WideBlock { f16vec2 range; uint16_t scales[6]; uint16_t high[16]; uint16_t low[64]; };

layout(binding = 0) readonly buffer Weights { Block blocks[]; };
layout(binding = 0) readonly buffer WideWeights { WideBlock wideBlocks[]; };
layout(binding = 1) readonly buffer Vectors { f16vec4 vectors[]; };
layout(binding = 2) writeonly buffer Results { float results[]; };
layout(binding = 3) readonly buffer Biases { float biases[]; };
layout(push_constant) uniform Shape {
  uint width; uint height; uint weightStride; uint vectorStride; uint resultStride; uint heads; uint repeat2; uint repeat3; uint flags;
} shape;

shared float partials[COLUMNS][ROWS][THREADS];
float sums[COLUMNS][ROWS];

void offsetsOf(uint batch, out uint weights, out uint vector, out uint result) {
  uint source = 0;
  if (batch != 0) source = batch / shape.heads / shape.repeat3 * (shape.heads / shape.repeat2) + batch % shape.heads / shape.repeat2;
  weights = source * shape.weightStride / BLOCK;
  vector = batch * shape.vectorStride;
  result = batch * shape.resultStride;
}

vec2 scaleOf(uint block, uint part) {
  uint8_t scale, least;
  if (part < 4) {
    scale = blocks[block].scales[part] & uint8_t(63);
    least = blocks[block].scales[part + 4] & uint8_t(63);
  } else {
    scale = (blocks[block].scales[part + 4] & uint8_t(15)) | ((blocks[block].scales[part - 4] >> 6) << 4);
    least = (blocks[block].scales[part + 4] >> 4) | ((blocks[block].scales[part] >> 6) << 4);
  }
  return vec2(blocks[block].range) * vec2(scale, least);
}

vec4 fourWeights(uint block, uint part, uint at) {
  const uint word = (part / 2) * 16 + at / 2;
  const uint low = uint(wideBlocks[block].low[word]) | uint(wideBlocks[block].low[word + 1]) << 16;
  const uint high = pack32(u16vec2(wideBlocks[block].high[at / 2], wideBlocks[block].high[at / 2 + 1]));
  return vec4(unpack8(((low >> (4 * (part % 2))) & 0x0F0F0F0F) | ((high >> part) & 0x01010101) << 4));
}

void addBlock(uint weights, uint vector, uint index, uint lane, uint firstRow, uint rows) {
  [[unroll]] for (uint row = 0; row < rows; ++row) {
    const uint block = weights + (firstRow + row) * (shape.width / BLOCK) + index;
    [[unroll]] for (uint part = 0; part < 8; part += 2) {
      const vec2 first = scaleOf(block, part), second = scaleOf(block, part + 1);
      const vec4 a = fourWeights(block, part, 4 * lane), b = fourWeights(block, part + 1, 4 * lane);
      [[unroll]] for (uint column = 0; column < COLUMNS; ++column) {
        const uint at = (column * shape.vectorStride + vector + index * BLOCK + part * 32) / 4 + lane;
        const vec4 x = vec4(vectors[at]), y = vec4(vectors[at + 8]);
        const float least = fma(x.x + x.y + x.z + x.w, first.y, (y.x + y.y + y.z + y.w) * second.y);
        sums[column][row] = fma(dot(a, x), first.x, fma(dot(b, y), second.x, sums[column][row] - least));
      }
    }
  }
}

void write(uint at, float value) {
  if ((shape.flags & 1) != 0) value += biases[at];
  results[at] = value;
}

void reduce(uint result, uint firstRow, uint rows, uint me) {
  [[unroll]] for (uint column = 0; column < COLUMNS; ++column)
    [[unroll]] for (uint row = 0; row < rows; ++row)
      partials[column][row][me] = USE_SUBGROUPS ? subgroupAdd(sums[column][row]) : sums[column][row];
  barrier();
  if (!USE_SUBGROUPS) {
    [[unroll]] for (uint stride = THREADS / 2; stride > 0; stride >>= 1) {
      if (me < stride)
        [[unroll]] for (uint column = 0; column < COLUMNS; ++column)
          [[unroll]] for (uint row = 0; row < rows; ++row) partials[column][row][me] += partials[column][row][me + stride];
      barrier();
    }
  }
  if (me != 0) return;
  [[unroll]] for (uint column = 0; column < COLUMNS; ++column)
    [[unroll]] for (uint row = 0; row < rows; ++row)
      write(column * shape.resultStride + result + firstRow + row, partials[column][row][0]);
}

void multiply(uint firstRow, uint rows) {
  uint weights, vector, result;
  offsetsOf(gl_GlobalInvocationID.y, weights, vector, result);
  const uint me = gl_LocalInvocationID.x;
  [[unroll]] for (uint column = 0; column < COLUMNS; ++column)
    [[unroll]] for (uint row = 0; row < ROWS; ++row) sums[column][row] = 0.0;
  [[unroll]] for (uint index = me / 8; index < shape.width / BLOCK; index += THREADS / 8)
    addBlock(weights, vector, index, me % 8, firstRow, rows);
  reduce(result, firstRow, rows, me);
}

void main() {
  const uint firstRow = ROWS * (gl_WorkGroupID.x + gl_NumWorkGroups.x * gl_WorkGroupID.z);
  if (firstRow + ROWS <= shape.height) {
    multiply(firstRow, ROWS);
  } else {
    if (firstRow >= shape.height) return;
    multiply(firstRow, shape.height - firstRow);
  }
}
