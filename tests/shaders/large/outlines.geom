#version 450
// Draws each triangle into the views that see it, with fins on its silhouette edges.
#extension GL_EXT_control_flow_attributes : require
layout(triangles_adjacency, invocations = 2) in;
layout(triangle_strip, max_vertices = 15) out;

layout(binding = 0) uniform Views { mat4 clip[2]; vec4 eye[2]; vec4 ink; vec2 viewport; float width; float crease; } views;
layout(location = 0) in Corner { vec3 position; vec3 normal; vec2 uv; } corners[];
layout(location = 0) out Fragment { vec3 normal; vec2 uv; noperspective vec3 edges; flat vec4 ink; } fragment;

struct Vertex { vec4 clip; vec3 normal; vec2 uv; vec3 edges; };
vec4 ink = vec4(0.0);

Vertex fetch(int i) {
  Vertex v;
  v.clip = views.clip[gl_InvocationID] * vec4(corners[i].position, 1.0);
  v.normal = corners[i].normal;
  v.uv = corners[i].uv;
  v.edges = vec3(0.0);
  return v;
}
void emit(Vertex v) {
  gl_Position = v.clip;
  gl_Layer = gl_InvocationID;
  fragment.normal = v.normal;
  fragment.uv = v.uv;
  fragment.edges = v.edges;
  fragment.ink = ink;
  EmitVertex();
}

vec2 pixelOf(Vertex v) { return v.clip.xy / v.clip.w * views.viewport * 0.5; }
vec3 faceNormal(int a, int b, int c) {
  return normalize(cross(corners[b].position - corners[a].position, corners[c].position - corners[a].position));
}
bool facesEye(vec3 normal, int at) { return dot(normal, views.eye[gl_InvocationID].xyz - corners[at].position) > 0.0; }

uint outcode(vec4 clip) {
  uint code = 0u;
  for (int axis = 0; axis < 2; ++axis) {
    if (clip[axis] < -clip.w) code |= 1u << (2 * axis);
    if (clip[axis] > clip.w) code |= 2u << (2 * axis);
  }
  return clip.z < 0.0 ? code | 16u : code;
}

void measureHeights(inout Vertex triangle[3]) {
  vec2 p[3];
  for (int i = 0; i < 3; ++i) p[i] = pixelOf(triangle[i]);
  float area = abs(determinant(mat2(p[1] - p[0], p[2] - p[0])));
  [[unroll]] for (int i = 0; i < 3; ++i) triangle[i].edges[i] = area / distance(p[(i + 1) % 3], p[(i + 2) % 3]);
}

void fin(Vertex from, Vertex to) {
  vec2 along = pixelOf(to) - pixelOf(from);
  if (dot(along, along) < 1.0) return;
  vec2 across = normalize(vec2(-along.y, along.x)) * views.width / views.viewport;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    Vertex v = i < 2 ? from : to;
    if ((i & 1) == 1) v.clip.xy += across * v.clip.w;
    emit(v);
  }
  EndPrimitive();
}

void main() {
  vec3 normal = faceNormal(0, 2, 4);
  if (!facesEye(normal, 0)) return;
  Vertex triangle[3] = Vertex[](fetch(0), fetch(2), fetch(4));
  if ((outcode(triangle[0].clip) & outcode(triangle[1].clip) & outcode(triangle[2].clip)) != 0u) return;
  measureHeights(triangle);
  for (int i = 0; i < 3; ++i) emit(triangle[i]);
  EndPrimitive();
  ink = views.ink;
  for (int i = 0; i < 3; ++i) {
    vec3 beyond = faceNormal(2 * i, 2 * i + 1, (2 * i + 2) % 6);
    if (!facesEye(beyond, 2 * i) || dot(beyond, normal) < views.crease) fin(triangle[i], triangle[(i + 1) % 3]);
  }
}
