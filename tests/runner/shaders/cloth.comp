#version 450
// A step of a grid of masses and springs, from one image of positions to another.
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 0, rgba32f) uniform readonly image2D before;  // w is 0 where it is pinned
layout(binding = 1, rgba32f) uniform writeonly image2D after;
layout(binding = 2, rgba32f) uniform image2D velocities;
layout(push_constant) uniform Step { float dt, stiffness, spacing; };

void main() {
  ivec2 node = ivec2(gl_GlobalInvocationID.xy), size = imageSize(before);
  if (node.x >= size.x || node.y >= size.y) return;
  vec4 here = imageLoad(before, node);
  vec3 force = vec3(0, 0, -9.8);
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) {
      ivec2 other = node + ivec2(x, y);
      if (other == node || other != clamp(other, ivec2(0), size - 1)) continue;
      vec3 spring = imageLoad(before, other).xyz - here.xyz;
      force += stiffness * (length(spring) - spacing * length(vec2(x, y))) * normalize(spring);
    }
  vec3 velocity = (imageLoad(velocities, node).xyz + force * dt) * here.w;
  imageStore(velocities, node, vec4(velocity, 0));
  imageStore(after, node, here + vec4(velocity * dt, 0));
}
