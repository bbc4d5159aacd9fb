#version 450
// Each workgroup picks its texture, sampler and buffer from arrays.
layout(local_size_x = 8) in;
layout(binding = 0) uniform texture2D textures[3];
layout(binding = 1) uniform sampler samplers[2];
layout(binding = 2) buffer Mesh { uint total; vec4 colours[]; } meshes[3];
layout(binding = 3) readonly buffer Draws { uvec4 draws[]; };

void main() {
  uvec4 draw = draws[gl_WorkGroupID.x];
  uint count = meshes[draw.z].colours.length();
  for (uint n = gl_LocalInvocationIndex; n < count; n += 8) {
    vec2 at = meshes[draw.z].colours[n].xy;
    meshes[draw.z].colours[n] = texture(sampler2D(textures[draw.x], samplers[draw.y]), at);
    atomicAdd(meshes[draw.z].total, 1u);
  }
}
