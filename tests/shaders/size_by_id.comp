// target: vulkan1.3
#version 450
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_integer_dot_product : require
#extension GL_EXT_expect_assume : require
#extension GL_EXT_shader_realtime_clock : require
layout(local_size_x_id = 0, local_size_y = 2) in;
struct Item { vec3 where; int tags[2]; };
layout(std140, binding = 0) uniform Source { Item source; };
layout(std430, binding = 1) buffer Target { Item target; uvec2 now; ivec4 bytes; };
shared Floats { float floats[4]; };
shared Words { uint words[4]; };
void main() {
  target = source;
  floats[0] = source.where.x;
  assumeEXT(words[0] != 1);
  now = clockRealtime2x32EXT() + expectEXT(words[0], 0u) + dotPacked4x8EXT(now.x, now.y);
  bytes.x = dotAccSatEXT(bytes, bytes, 3) + dotEXT(bytes, uvec4(gl_WorkGroupSize, 1));
}
