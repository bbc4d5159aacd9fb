#version 450
// Morph targets, then skinning by matrices or by dual quaternions, then wind.
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 0) const bool DUAL_QUATERNIONS = false;
const int TARGETS = 3;

struct Vertex { vec3 position; vec3 normal; vec4 tangent; };
struct Dual { vec4 real; vec4 dual; };
struct Instance { mat4 world; mat4 previous; vec4 morph; uint firstJoint; uint flags; float sway; };

layout(set = 0, binding = 0) uniform View { mat4 clip; mat4 previousClip; vec4 planes[2]; vec3 wind; float time; } view;
layout(set = 1, binding = 0, std430) readonly buffer Instances { Instance instances[]; };
layout(set = 1, binding = 1, std430) readonly buffer Matrices { mat4 matrices[]; };
layout(set = 1, binding = 2, std430) readonly buffer Duals { Dual duals[]; };
layout(set = 1, binding = 3, std430) readonly buffer Targets { Vertex targets[]; };

layout(location = 0) in vec3 inPosition;
layout(location = 1) in uint inNormal;
layout(location = 2) in vec4 inTangent;
layout(location = 3) in vec2 inUv;
layout(location = 4) in uvec4 inJoints;
layout(location = 5) in vec4 inWeights;
layout(location = 0) out Varyings { vec3 position; mat3 frame; vec2 uv; vec4 motion; flat uint flags; } next;
out gl_PerVertex { invariant vec4 gl_Position; float gl_ClipDistance[2]; };

Instance instance;

vec3 unpackNormal(uint bits) {
  vec3 n = vec3(unpackSnorm2x16(bits), 0.0);
  n.z = 1.0 - abs(n.x) - abs(n.y);
  float fold = max(-n.z, 0.0);
  n.x += n.x >= 0.0 ? -fold : fold;
  n.y += n.y >= 0.0 ? -fold : fold;
  return normalize(n);
}

void morph(inout Vertex v) {
  [[unroll]] for (int i = 0; i < TARGETS; ++i) {
    float weight = instance.morph[i];
    if (weight == 0.0) continue;
    Vertex change = targets[gl_VertexIndex * TARGETS + i];
    v.position += weight * change.position;
    v.normal += weight * change.normal;
    v.tangent.xyz += weight * change.tangent.xyz;
  }
}

Vertex transformed(Vertex v, mat4 m) {
  Vertex moved = v;
  moved.position = (m * vec4(v.position, 1.0)).xyz;
  moved.normal = mat3(m) * v.normal;
  moved.tangent.xyz = mat3(m) * v.tangent.xyz;
  return moved;
}
vec3 rotated(vec3 v, vec4 q) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

Dual blendedDual() {
  Dual parts[4];
  for (int i = 0; i < 4; ++i) parts[i] = duals[instance.firstJoint + inJoints[i]];
  Dual sum = Dual(vec4(0.0), vec4(0.0));
  for (int i = 0; i < 4; ++i) {
    float weight = dot(parts[0].real, parts[i].real) < 0.0 ? -inWeights[i] : inWeights[i];
    sum.real += weight * parts[i].real;
    sum.dual += weight * parts[i].dual;
  }
  float size = length(sum.real);
  return Dual(sum.real / size, sum.dual / size);
}

Vertex skinned(Vertex v) {
  if ((instance.flags & 1u) == 0u) return v;
  if (DUAL_QUATERNIONS) {
    Dual d = blendedDual();
    vec3 shift = 2.0 * (d.real.w * d.dual.xyz - d.dual.w * d.real.xyz + cross(d.real.xyz, d.dual.xyz));
    return Vertex(rotated(v.position, d.real) + shift, rotated(v.normal, d.real), vec4(rotated(v.tangent.xyz, d.real), v.tangent.w));
  }
  mat4 sum = mat4(0.0);
  [[unroll]] for (int i = 0; i < 4; ++i) sum += inWeights[i] * matrices[instance.firstJoint + inJoints[i]];
  return transformed(v, sum);
}

vec3 gust(vec3 p, float time) {
  float wave = 0.0;
  for (float pace = 1.0; pace < 5.0; pace *= 2.0) wave += sin(pace * (time + dot(p.xz, vec2(0.3, 0.2)))) / pace;
  return view.wind * wave * instance.sway * max(inPosition.y, 0.0);
}

void main() {
  instance = instances[gl_InstanceIndex];
  Vertex v = Vertex(inPosition, unpackNormal(inNormal), inTangent);
  morph(v);
  v = skinned(v);
  Vertex now = transformed(v, instance.world), before = transformed(v, instance.previous);
  now.position += gust(now.position, view.time);
  before.position += gust(before.position, view.time - 1.0 / 60.0);
  vec3 n = normalize(now.normal), t = normalize(now.tangent.xyz);
  gl_Position = view.clip * vec4(now.position, 1.0);
  for (int i = 0; i < 2; ++i) gl_ClipDistance[i] = dot(view.planes[i], vec4(now.position, 1.0));
  vec4 earlier = view.previousClip * vec4(before.position, 1.0);
  next.position = now.position;
  next.frame = mat3(t, cross(n, t) * now.tangent.w, n);
  next.uv = inUv;
  next.motion.xy = gl_Position.xy / gl_Position.w;
  next.motion.zw = earlier.xy / earlier.w;
  next.flags = instance.flags;
}
