#version 450
// Culls terrain patches, and picks their levels from size on screen and from roughness.
#extension GL_EXT_control_flow_attributes : require
layout(vertices = 4) out;

layout(binding = 0) uniform Scene {
  mat4 view; mat4 projection; vec4 frustum[6]; vec2 viewport; float height; float edgePixels; float mostLevel;
} scene;
layout(binding = 1) uniform sampler2D heights;

layout(location = 0) in vec2 inUv[];
layout(location = 1) in uint inNeighbours[];
layout(location = 0) out vec2 outUv[];
layout(location = 1) out float outRoughness[];
layout(location = 2) patch out vec4 outBounds;

struct Box { vec3 low; vec3 high; };
const ivec2 EDGES[4] = ivec2[](ivec2(3, 0), ivec2(0, 1), ivec2(1, 2), ivec2(2, 3));

float heightAt(vec2 uv, float level) { return textureLod(heights, uv, level).r * scene.height; }
vec3 corner(int i) {
  vec3 p = gl_in[i].gl_Position.xyz;
  p.y += heightAt(inUv[i], 0.0);
  return p;
}
void include(inout Box box, vec3 p) { box.low = min(box.low, p); box.high = max(box.high, p); }

Box bounds(vec3 corners[4]) {
  Box box = Box(corners[0], corners[0]);
  for (int i = 1; i < corners.length(); ++i) include(box, corners[i]);
  box.low.y -= 0.1 * scene.height;
  box.high.y += 0.1 * scene.height;
  return box;
}
bool outside(Box box, vec4 plane) {
  vec3 farthest;
  [[unroll]] for (int axis = 0; axis < 3; ++axis) farthest[axis] = plane[axis] > 0.0 ? box.high[axis] : box.low[axis];
  return dot(plane.xyz, farthest) + plane.w < 0.0;
}
bool visible(Box box) {
  for (int i = 0; i < 6; ++i)
    if (outside(box, scene.frustum[i])) return false;
  return true;
}

vec2 onScreen(vec4 eyeSpace) {
  vec4 clip = scene.projection * eyeSpace;
  return clip.xy / clip.w * scene.viewport;
}
float edgeLevel(vec3 a, vec3 b) {
  precise vec4 middle = scene.view * vec4(0.5 * (a + b), 1.0);
  vec4 reach = vec4(distance(a, b) * 0.5, 0.0, 0.0, 0.0);
  return clamp(distance(onScreen(middle - reach), onScreen(middle + reach)) / scene.edgePixels, 1.0, scene.mostLevel);
}
float powerOfTwo(float level) { return exp2(ceil(log2(level))); }
float roughness(vec2 uv) {
  float coarse = heightAt(uv, 4.0), worst = 0.0;
  [[unroll]] for (int level = 0; level < 4; level += 2) worst = max(worst, abs(heightAt(uv, float(level)) - coarse));
  return worst / scene.height;
}
void setLevels(float outer[4], float detail) {
  for (int i = 0; i < 4; ++i) gl_TessLevelOuter[i] = outer[i];
  gl_TessLevelInner[0] = detail * mix(outer[1], outer[3], 0.5);
  gl_TessLevelInner[1] = detail * mix(outer[0], outer[2], 0.5);
}

void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  outUv[gl_InvocationID] = inUv[gl_InvocationID];
  outRoughness[gl_InvocationID] = roughness(inUv[gl_InvocationID]);
  barrier();
  if (gl_InvocationID != 0) return;
  vec3 corners[4];
  [[unroll]] for (int i = 0; i < 4; ++i) corners[i] = corner(i);
  Box box = bounds(corners);
  outBounds = vec4(box.low.xz, box.high.xz);
  if (!visible(box)) {
    setLevels(float[](0.0, 0.0, 0.0, 0.0), 0.0);
    return;
  }
  float outer[4], detail = 0.5;
  [[unroll]] for (int i = 0; i < 4; ++i) {
    outer[i] = edgeLevel(corners[EDGES[i].x], corners[EDGES[i].y]);
    if (bitfieldExtract(inNeighbours[0], i, 1) != 0u) outer[i] = powerOfTwo(outer[i]);
    detail += outRoughness[i];
  }
  setLevels(outer, min(detail, 1.0));
}
