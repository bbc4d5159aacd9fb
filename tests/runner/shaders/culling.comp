#version 450
// Lists the spheres that are in view and in front of a pyramid of farthest depths.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Spheres { vec4 spheres[]; };
layout(binding = 1) uniform Camera { vec4 planes[4]; };
layout(binding = 2) uniform sampler2D pyramid;
layout(binding = 3) buffer Visible { uint count; uint visible[]; };

void main() {
  uint n = gl_GlobalInvocationID.x;
  if (n >= spheres.length()) return;
  vec4 sphere = spheres[n];
  for (int k = 0; k < 4; k++)
    if (dot(planes[k], vec4(sphere.xyz, 1)) < -sphere.w) return;
  int texels = int(sphere.w * float(textureSize(pyramid, 0).x));
  int level = min(findMSB(texels) + 1, textureQueryLevels(pyramid) - 1);
  if (sphere.z - sphere.w < textureLod(pyramid, sphere.xy, float(level)).x)
    visible[atomicAdd(count, 1u)] = n;
}
