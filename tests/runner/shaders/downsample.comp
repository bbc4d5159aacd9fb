#version 450
// Two levels of each layer at once: the means of four texels, and of four of those.
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) uniform sampler2DArray source;
layout(binding = 1, r32f) uniform writeonly image2DArray levels[2];
shared float means[4][4];

void main() {
  ivec3 pixel = ivec3(gl_GlobalInvocationID);
  uvec2 local = gl_LocalInvocationID.xy;
  vec2 corner = vec2(2 * pixel.xy + 1) / vec2(textureSize(source, 0).xy);
  float mean = dot(textureGather(source, vec3(corner, pixel.z), 1), vec4(0.25));
  imageStore(levels[0], pixel, vec4(means[local.y][local.x] = mean));
  barrier();
  if (((local.x | local.y) & 1) != 0) return;
  mean += means[local.y][local.x + 1] + means[local.y + 1][local.x] + means[local.y + 1][local.x + 1];
  imageStore(levels[1], ivec3(pixel.xy / 2, pixel.z), vec4(mean / 4.0));
}
