#version 450
// A bicubic patch, displaced by a sum of trochoidal waves that fade near the shore.
#extension GL_EXT_control_flow_attributes : require
layout(quads, fractional_odd_spacing, ccw) in;

struct Wave { vec2 direction; float steepness; float span; };
struct Point { vec3 position; vec3 du; vec3 dv; };

layout(binding = 0) uniform Sea { mat4 clip; Wave waves[6]; vec3 eye; float time; vec4 shore; int waveCount; } sea;
layout(binding = 1) uniform sampler2D seabed;
layout(location = 0) patch in vec4 inRectangle;
layout(location = 0) out vec3 outPosition;
layout(location = 1) out vec3 outNormal;
layout(location = 2) out vec4 outFoam;

const float GRAVITY = 9.81, TAU = 6.2831853;
float crest = 0.0;

void bernstein(float t, out float value[4], out float slope[4]) {
  float s = 1.0 - t;
  value[0] = s * s * s;
  value[1] = 3.0 * s * s * t;
  value[2] = 3.0 * s * t * t;
  value[3] = t * t * t;
  slope[0] = -3.0 * s * s;
  slope[1] = 3.0 * s * (s - 2.0 * t);
  slope[2] = 3.0 * t * (2.0 * s - t);
  slope[3] = 3.0 * t * t;
}

Point onPatch(vec2 at) {
  float u[4], du[4], v[4], dv[4];
  bernstein(at.x, u, du);
  bernstein(at.y, v, dv);
  Point p = Point(vec3(0.0), vec3(0.0), vec3(0.0));
  [[unroll]] for (int row = 0; row < 4; ++row) {
    [[unroll]] for (int column = 0; column < 4; ++column) {
      vec3 control = gl_in[row * 4 + column].gl_Position.xyz;
      p.position += u[column] * v[row] * control;
      p.du += du[column] * v[row] * control;
      p.dv += u[column] * dv[row] * control;
    }
  }
  return p;
}

float depthAt(vec2 uv) {
  if (uv.x < 0.0 || uv.x > 1.0 || uv.y < 0.0 || uv.y > 1.0) return sea.shore.w;
  return textureLod(seabed, uv, 0.0).r * sea.shore.w;
}

float fade(Wave wave, float away, float depth) {
  if (away > wave.span * 80.0) return 0.0;
  float shallow = clamp(depth / (0.5 * wave.span), 0.0, 1.0);
  return shallow * (1.0 - smoothstep(40.0, 80.0, away / wave.span));
}

void addWave(Wave wave, vec2 rest, float strength, inout Point p) {
  float k = TAU / wave.span;
  vec2 d = normalize(wave.direction);
  float phase = k * (dot(d, rest) - sqrt(GRAVITY / k) * sea.time);
  float steep = wave.steepness * strength;
  p.position.xz += d * (steep / k * cos(phase));
  p.position.y += steep / k * sin(phase);
  p.du += steep * vec3(-d.x * d.x * sin(phase), d.x * cos(phase), -d.x * d.y * sin(phase));
  p.dv += steep * vec3(-d.x * d.y * sin(phase), d.y * cos(phase), -d.y * d.y * sin(phase));
  crest += steep * max(sin(phase), 0.0);
}

void main() {
  Point p = onPatch(gl_TessCoord.xy);
  vec2 uv = mix(inRectangle.xy, inRectangle.zw, gl_TessCoord.xy), rest = p.position.xz;
  float depth = depthAt(uv), away = distance(sea.eye, p.position);
  for (int i = 0; i < 6; ++i) {
    if (i >= sea.waveCount) break;
    float strength = fade(sea.waves[i], away, depth);
    if (strength > 0.0) addWave(sea.waves[i], rest, strength, p);
  }
  outPosition = p.position;
  outNormal = normalize(cross(p.dv, p.du));
  outFoam.xy = uv;
  outFoam.z = crest;
  outFoam.w = 1.0 - smoothstep(sea.shore.x, sea.shore.y, depth);
  gl_Position = sea.clip * vec4(p.position, 1.0);
}
