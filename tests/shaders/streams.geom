#version 450
layout(triangles_adjacency, invocations = 2) in;
layout(points, max_vertices = 12) out;
layout(location = 0) in vec4 colours[];
layout(location = 0, stream = 0) out vec4 first;
layout(location = 1, stream = 1) out vec4 second;
void main() {
  for (int i = 0; i < gl_in.length(); i += 2) {
    gl_Position = gl_in[i].gl_Position;
    gl_Layer = gl_InvocationID;
    gl_ViewportIndex = gl_PrimitiveIDIn & 1;
    first = colours[i];
    EmitStreamVertex(0);
    if (first.a == 0) continue;
    second = colours[i + 1];
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
  }
  EndStreamPrimitive(0);
}
