// target: vulkan1.2
#version 460
// Interpolates the triangle that was hit, and reads its layered, bindless material.
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_control_flow_attributes : require

struct Hit { vec3 position; float away; vec3 normal; float rough; vec3 albedo; float metal; vec3 glow; };
struct Vertex { vec3 position; vec3 normal; vec2 uv; uint colour; };
struct Layer { vec4 tint; vec4 placement; int map; int mode; };
struct Material { Layer layers[2]; vec3 glow; float rough; float metal; int bumpMap; };
struct Mesh { uint64_t vertices; uint64_t indices; uint material; uint shortIndices; };
struct Sample { vec3 position; vec3 normal; vec3 tangent; vec2 uv; vec4 colour; float level; };

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Vertices { Vertex at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Words { uint at[]; };
layout(binding = 4, scalar) readonly buffer Meshes { Mesh meshes[]; };
layout(binding = 5, scalar) readonly buffer Materials { Material materials[]; };
layout(set = 1, binding = 0) uniform texture2D maps[];
layout(set = 1, binding = 1) uniform sampler trilinear;
layout(location = 0) rayPayloadInEXT Hit hit;
hitAttributeEXT vec2 weights;

uint indexAt(Mesh mesh, uint n) {
  Words words = Words(mesh.indices);
  if (mesh.shortIndices == 0u) return words.at[n];
  return (words.at[n / 2u] >> (16u * (n % 2u))) & 0xffffu;
}
void fetch(Mesh mesh, out Vertex corners[3]) {
  [[unroll]] for (uint i = 0u; i < 3u; ++i) corners[i] = Vertices(mesh.vertices).at[indexAt(mesh, 3u * gl_PrimitiveID + i)];
}

Sample interpolate(Vertex corners[3]) {
  vec3 w = vec3(1.0 - weights.x - weights.y, weights);
  Sample s = Sample(vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0), vec4(0.0), 0.0);
  for (int i = 0; i < 3; ++i) {
    s.position += w[i] * corners[i].position;
    s.normal += w[i] * corners[i].normal;
    s.uv += w[i] * corners[i].uv;
    s.colour += w[i] * unpackUnorm4x8(corners[i].colour);
  }
  vec3 e1 = corners[1].position - corners[0].position, e2 = corners[2].position - corners[0].position;
  vec2 d1 = corners[1].uv - corners[0].uv, d2 = corners[2].uv - corners[0].uv;
  s.level = 0.5 * log2(abs(d1.x * d2.y - d1.y * d2.x) / length(cross(e1, e2))) + log2(gl_HitTEXT);
  s.position = gl_ObjectToWorldEXT * vec4(s.position, 1.0);
  s.normal = normalize((s.normal * gl_WorldToObjectEXT).xyz);
  s.tangent = normalize(gl_ObjectToWorldEXT * vec4(e1 * d2.y - e2 * d1.y, 0.0));
  return s;
}

vec4 lookUp(int map, vec2 uv, float level, vec4 otherwise) {
  if (map < 0) return otherwise;
  return textureLod(nonuniformEXT(sampler2D(maps[nonuniformEXT(map)], trilinear)), uv, level);
}
vec3 combine(vec3 below, vec3 above, int mode) {
  switch (mode) {
    case 1: return below * above;
    case 2: above = 1.0 - (1.0 - below) * (1.0 - above); break;
    case 3: above *= 0.5;
    case 4: above += below; break;
  }
  return above;
}
vec3 albedoOf(Material material, Sample s) {
  vec3 albedo = s.colour.rgb;
  for (int i = 0; i < material.layers.length(); ++i) {
    Layer layer = material.layers[i];
    vec4 texel = layer.tint * lookUp(layer.map, s.uv * layer.placement.xy + layer.placement.zw, s.level, vec4(1.0));
    albedo = mix(albedo, combine(albedo, texel.rgb, layer.mode), texel.a);
  }
  return albedo;
}

void main() {
  Mesh mesh = meshes[gl_InstanceCustomIndexEXT + gl_GeometryIndexEXT];
  Material material = materials[mesh.material];
  Vertex corners[3];
  fetch(mesh, corners);
  Sample s = interpolate(corners);
  if (gl_HitKindEXT == gl_HitKindBackFacingTriangleEXT) s.normal = -s.normal;
  vec3 bump = lookUp(material.bumpMap, s.uv, s.level, vec4(0.5, 0.5, 1.0, 0.0)).xyz * 2.0 - 1.0;
  hit.position = s.position;
  hit.away = gl_HitTEXT;
  hit.normal = normalize(mat3(s.tangent, cross(s.normal, s.tangent), s.normal) * bump);
  hit.albedo = albedoOf(material, s);
  hit.rough = material.rough;
  hit.metal = material.metal;
  hit.glow = material.glow;
}
