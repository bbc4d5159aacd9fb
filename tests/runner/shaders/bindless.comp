#version 450
// Each invocation picks its own texture and buffer, from arrays of any length.
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 16) in;
layout(binding = 0) uniform sampler2D textures[];
layout(binding = 1) buffer Tally { uint count; } tallies[];
layout(binding = 2) readonly buffer Picks { uvec2 picks[]; };
layout(binding = 3) writeonly buffer Colours { vec4 colours[]; };

void main() {
  uvec2 pick = picks[gl_GlobalInvocationID.x];
  colours[gl_GlobalInvocationID.x] = texture(textures[nonuniformEXT(pick.x)], vec2(1.2));
  atomicAdd(tallies[nonuniformEXT(pick.y)].count, 1u);
}
