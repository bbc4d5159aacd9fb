// target: vulkan1.2
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 0, local_size_y = 2, local_size_z_id = 7) in;
layout(constant_id = 1) const int count = 4;
layout(constant_id = 2) const bool fast = true;
layout(constant_id = 3) const bool slow = false;
layout(constant_id = 4) const float gain = -1.5;
layout(constant_id = 5) const double precise_gain = 0.1lf;
layout(constant_id = 6) const int64_t far = -5000000000l;
layout(constant_id = 8) const uint8_t tiny = uint8_t(200);
const int padded = (count + 3) / 4 * 4 % 64;
const uint mask = ~uint(count << 2) ^ gl_WorkGroupSize.x;
const int chosen = fast && !slow || count > 2 ? -count : int(far);
const ivec3 extent = ivec3(count, padded, 1);
const double widened = double(gain);
struct Row { float cells[padded]; };
shared Row rows[gl_WorkGroupSize.x * 2];
layout(binding = 0) buffer Data { double total; float values[count]; };
float sum(float items[count]) {
  float all = 0;
  for (int i = 0; i < items.length(); i++) all += items[i];
  return all;
}
void main() {
  float local[count];
  for (int i = 0; i < count; i++) local[i] = values[i] * gain;
  rows[mask & 1].cells[extent.yx.y - 1] = sum(local);
  if (fast) total = precise_gain * chosen + widened + rows[0].cells[extent.z] + uint(tiny);
}
