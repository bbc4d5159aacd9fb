// target: vulkan1.3
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_ARB_fragment_shader_interlock : require
#extension GL_EXT_fragment_shader_barycentric : require
#extension GL_EXT_fragment_shading_rate : require
layout(early_fragment_tests, pixel_interlock_ordered) in;
layout(set = 0, binding = 0) uniform texture2D images[];
layout(set = 0, binding = 1) uniform sampler samplers[];
layout(set = 1, binding = 0) buffer Table { vec4 rows[]; } tables[];
layout(set = 2, binding = 0, r32ui) uniform coherent uimage2D counts[];
layout(location = 0) flat in int which;
layout(location = 1) pervertexEXT in vec2 corners[];
layout(location = 0) out vec4 colour;
void main() {
  nonuniformEXT int index = which + gl_ShadingRateEXT;
  vec2 uv = corners[0] * gl_BaryCoordEXT.x + corners[1] * gl_BaryCoordNoPerspEXT.y;
  colour = texture(nonuniformEXT(sampler2D(images[index], samplers[index])), uv);
  beginInvocationInterlockARB();
  colour += tables[nonuniformEXT(which)].rows[imageAtomicAdd(counts[index], ivec2(uv), 1u)];
  endInvocationInterlockARB();
  if (colour.a < 0.5) discard;
}
