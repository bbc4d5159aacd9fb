#version 450
layout(vertices = 3) out;
layout(location = 0) in vec3 normal[];
layout(location = 0) out Corner { vec3 normal; } corners[];
layout(location = 1) patch out vec4 centre;
void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  corners[gl_InvocationID].normal = normalize(normal[gl_InvocationID]);
  barrier();
  if (gl_InvocationID != 0) return;
  centre = vec4(0);
  for (int i = 0; i < 3; i++) {
    centre += gl_out[i].gl_Position / gl_PatchVerticesIn;
    gl_TessLevelOuter[i] = 1 + gl_PrimitiveID % 4;
  }
  gl_TessLevelInner[0] = length(centre);
}
