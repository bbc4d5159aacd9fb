#version 450
// Metallic-roughness shading with cascaded shadows, punctual lights and an environment.
#extension GL_EXT_control_flow_attributes : require

const float PI = 3.14159265;
const int CASCADES = 4;
const uint DIRECTIONAL = 0u, POINT = 1u, SPOT = 2u;
layout(constant_id = 0) const bool SOFT_SHADOWS = true;
layout(constant_id = 1) const int TONE_CURVE = 1;

struct Light { vec3 position; float range; vec3 direction; uint kind; vec3 colour; float cone; };
struct Surface { vec3 albedo; vec3 normal; vec3 f0; vec3 glow; float rough; float metal; float ao; };
struct Response { vec3 diffuse; vec3 specular; };

layout(set = 0, binding = 0) uniform Frame {
  mat4 view; mat4 shadowMatrix[CASCADES]; vec4 splits; vec3 eye; float exposure;
  vec3 fogColour; float fogDensity; uint lightCount;
} frame;
layout(set = 0, binding = 1, std430) readonly buffer Lights { Light lights[]; };
layout(set = 0, binding = 2) uniform sampler2DArrayShadow shadowMap;
layout(set = 0, binding = 3) uniform samplerCube irradiance;
layout(set = 0, binding = 4) uniform samplerCube reflections;
layout(set = 0, binding = 5) uniform sampler2D splitSum;
layout(set = 1, binding = 0) uniform sampler2D maps[4];
layout(push_constant) uniform Material { vec4 tint; vec3 glow; float cutoff; vec2 factors; uint flags; } material;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 packedNormal;

vec3 toEye;
float facing;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float fifth(float x) { return square(square(x)) * x; }
bool has(uint flag) { return (material.flags & flag) != 0u; }

mat3 tangentFrame(vec3 n) {
  vec3 px = dFdx(position), py = dFdy(position);
  vec2 ux = dFdx(uv), uy = dFdy(uv);
  vec3 t = normalize(px * uy.y - py * ux.y);
  t -= n * dot(n, t);
  return mat3(t, cross(n, t), n);
}

vec3 shadingNormal() {
  vec3 n = normalize(gl_FrontFacing ? normal : -normal);
  if (!has(1u)) return n;
  vec3 bump;
  bump.xy = texture(maps[1], uv).xy * 2.0 - 1.0;
  bump.z = sqrt(saturate(1.0 - dot(bump.xy, bump.xy)));
  return normalize(tangentFrame(n) * bump);
}

bool readSurface(out Surface s, out float alpha) {
  vec4 base = texture(maps[0], uv) * material.tint;
  vec3 orm = has(2u) ? texture(maps[2], uv).rgb : vec3(1.0);
  alpha = base.a;
  s.albedo = base.rgb;
  s.normal = shadingNormal();
  s.ao = orm.r;
  s.rough = max(orm.g * material.factors.x, 0.04);
  s.metal = orm.b * material.factors.y;
  s.f0 = mix(vec3(0.04), s.albedo, s.metal);
  s.glow = material.glow;
  if (has(4u)) s.glow *= texture(maps[3], uv).rgb;
  return alpha >= material.cutoff;
}

float distribution(float nh, float rough) {
  float a2 = square(square(rough));
  return a2 / (PI * square(square(nh) * (a2 - 1.0) + 1.0));
}
float masking(float cosine, float rough) {
  float k = square(rough + 1.0) / 8.0;
  return cosine / (cosine * (1.0 - k) + k);
}
vec3 fresnel(float cosine, vec3 f0, float f90) { return f0 + (vec3(f90) - f0) * fifth(1.0 - cosine); }

int cascadeOf(float depth) {
  [[unroll]] for (int i = 0; i < CASCADES - 1; ++i)
    if (depth < frame.splits[i]) return i;
  return CASCADES - 1;
}

float shadow(vec3 n, vec3 l) {
  int cascade = cascadeOf(-(frame.view * vec4(position, 1.0)).z);
  vec4 p = frame.shadowMatrix[cascade] * vec4(position + n * 0.02, 1.0);
  p.xyz /= p.w;
  p.xy = p.xy * 0.5 + 0.5;
  if (p.z > 1.0 || any(lessThan(p.xy, vec2(0.0)))) return 1.0;
  p.z -= max(0.002 * (1.0 - dot(n, l)), 0.0005);
  if (!SOFT_SHADOWS) return texture(shadowMap, vec4(p.xy, cascade, p.z));
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0).xy);
  float lit = 0.0;
  for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x)
      lit += texture(shadowMap, vec4(p.xy + vec2(x, y) * texel, cascade, p.z));
  return lit / 9.0;
}

float arrive(Light light, vec3 n, out vec3 l) {
  if (light.kind == DIRECTIONAL) {
    l = -light.direction;
    return shadow(n, l);
  }
  vec3 offset = light.position - position;
  float distance2 = dot(offset, offset);
  l = offset * inversesqrt(distance2);
  float falloff = square(saturate(1.0 - square(distance2 / square(light.range)))) / (distance2 + 1.0);
  if (light.kind == SPOT) falloff *= smoothstep(light.cone, light.cone + 0.1, dot(-l, light.direction));
  return falloff;
}

void addLight(Light light, Surface s, inout Response total) {
  vec3 l;
  float strength = arrive(light, s.normal, l);
  float nl = dot(s.normal, l);
  if (nl <= 0.0 || strength == 0.0) return;
  vec3 h = normalize(l + toEye), radiance = light.colour * strength * nl;
  vec3 f = fresnel(saturate(dot(h, toEye)), s.f0, 1.0);
  float g = masking(nl, s.rough) * masking(facing, s.rough);
  total.specular += radiance * f * g * distribution(saturate(dot(s.normal, h)), s.rough) / (4.0 * nl * facing + 1e-4);
  total.diffuse += radiance * (1.0 - f) * (1.0 - s.metal) * s.albedo / PI;
}

Response ambient(Surface s) {
  vec3 f = fresnel(facing, s.f0, 1.0 - s.rough);
  vec2 scale = texture(splitSum, vec2(facing, s.rough)).rg;
  float level = s.rough * float(textureQueryLevels(reflections) - 1);
  Response r;
  r.diffuse = texture(irradiance, s.normal).rgb * s.albedo * (1.0 - f) * (1.0 - s.metal) * s.ao;
  r.specular = textureLod(reflections, reflect(-toEye, s.normal), level).rgb * (f * scale.x + scale.y);
  return r;
}

vec3 toneMap(vec3 c) {
  c *= frame.exposure;
  switch (TONE_CURVE) {
    case 0: return c / (1.0 + c);
    case 1: return clamp(c * (2.5 * c + 0.03) / (c * (2.4 * c + 0.6) + 0.14), 0.0, 1.0);
    default: return c;
  }
}

vec2 octahedral(vec3 n) {
  n /= abs(n.x) + abs(n.y) + abs(n.z);
  if (n.z < 0.0) n.xy = (1.0 - abs(n.yx)) * vec2(n.x >= 0.0 ? 1.0 : -1.0, n.y >= 0.0 ? 1.0 : -1.0);
  return n.xy;
}

void main() {
  Surface s;
  float alpha;
  if (!readSurface(s, alpha)) discard;
  toEye = normalize(frame.eye - position);
  facing = max(dot(s.normal, toEye), 1e-3);
  Response total = ambient(s);
  for (uint i = 0u; i < frame.lightCount; ++i) addLight(lights[i], s, total);
  float clear = exp(-frame.fogDensity * distance(frame.eye, position));
  colour.rgb = toneMap(mix(frame.fogColour, total.diffuse + total.specular + s.glow, clear));
  colour.a = alpha;
  packedNormal = octahedral(s.normal);
}
