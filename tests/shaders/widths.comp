#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(scalar, binding = 0) buffer Data {
  i8vec3 a; uint8_t b; i16vec2 c; uint16_t d; f16vec3 h; f16mat2 m; i64vec2 e; uint64_t f; dmat2x3 g;
};
layout(binding = 1) uniform Settings { float16_t scale; int8_t bias; };
layout(push_constant) uniform Push { int16_t step_size; uint8_t limit; };
const float16_t table[4] = {-0.0hf, 65504.0hf, 5.96e-8hf, 0.333hf};
void main() {
  a = a * int8_t(-128) + bias;
  b = min(b, limit) >> 1;
  c = i16vec2(a.xy) - int16_t(-32768) * step_size;
  d = pack16(u8vec2(b, 255)) + float16BitsToUint16(scale);
  h.xy = m * h.yz * table[d & 3us];
  e = i64vec2(c) * (-9223372036854775807l - 1) + int64_t(h.z);
  f = packUint2x32(uvec2(e)) / 18446744073709551615ul + doubleBitsToUint64(g[1].z);
  g = g * double(f) + dmat2x3(4.9406564584124654e-324lf);
}
