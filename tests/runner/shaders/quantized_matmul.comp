#version 450
// Weights of four bits times activations of eight, in blocks of 32 that share a scale.
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_integer_dot_product : require
layout(local_size_x = 16) in;
struct Nibbles { float16_t scale; uint8_t pairs[16]; };
struct Bytes { uint scale_and_sum; int quads[8]; };
layout(binding = 0) readonly buffer Weights { Nibbles weights[]; };
layout(binding = 1) readonly buffer Activations { Bytes activations[]; };
layout(binding = 2) writeonly buffer Products { float products[]; };
layout(push_constant) uniform Shape { uint blocks; };
shared float partial[16];

void main() {
  uint row = gl_WorkGroupID.x, column = gl_WorkGroupID.y, lane = gl_LocalInvocationIndex;
  float sum = 0.0;
  for (uint block = lane; block < blocks; block += 16) {
    uint w = row * blocks + block, a = column * blocks + block;
    int whole = 0;
    for (uint k = 0; k < 4; k++) {
      uint word = 0;
      for (uint n = 0; n < 4; n++) word |= uint(weights[w].pairs[4 * k + n]) << 8 * n;
      whole += dotPacked4x8EXT(int(word & 0x0F0F0F0F), activations[a].quads[k]);
      whole += dotPacked4x8EXT(int(word >> 4 & 0x0F0F0F0F), activations[a].quads[k + 4]);
    }
    vec2 scale_and_sum = unpackHalf2x16(activations[a].scale_and_sum);
    sum += float(weights[w].scale) * scale_and_sum.x * (float(whole) - 8.0 * scale_and_sum.y);
  }
  partial[lane] = sum;
  for (uint span = 8; span > 0; span >>= 1) {
    barrier();
    if (lane < span) partial[lane] += partial[lane + span];
  }
  if (lane == 0) products[row * gl_NumWorkGroups.y + column] = partial[0];
}
