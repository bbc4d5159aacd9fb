#version 450
layout(triangles, fractional_odd_spacing, cw, point_mode) in;
layout(location = 0) in Corner { vec3 normal; } corners[];
layout(location = 1) patch in vec4 centre;
layout(binding = 0) uniform sampler2D heights;
void main() {
  vec3 normal = mat3(corners[0].normal, corners[1].normal, corners[2].normal) * gl_TessCoord;
  float height = textureLod(heights, gl_TessCoord.xy, gl_TessLevelInner[0]).r;
  gl_Position = mix(centre, gl_in[0].gl_Position, gl_TessCoord.x) + vec4(normal * height, 0);
}
