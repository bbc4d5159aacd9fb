#version 450
// Screen-space ambient occlusion of one tile, then a blur that keeps edges.
#extension GL_EXT_control_flow_attributes : require

const int TILE = 8, APRON = 2, SIDE = TILE + 2 * APRON;
layout(local_size_x = TILE, local_size_y = TILE) in;
layout(constant_id = 0) const int SAMPLES = 4;

layout(binding = 0) uniform sampler2D depths;
layout(binding = 1) uniform sampler2D history;
layout(binding = 2, r16f) uniform writeonly image2D result;
layout(binding = 3) uniform Camera {
  mat4 projection; mat4 reprojection; vec4 kernel[16]; vec2 planes; vec2 texel; float radius; float bias; uint frame;
} camera;

struct Texel { float open; float depth; };
shared Texel tile[SIDE][SIDE];
uint state;

void seed(ivec2 pixel) { state = uint(pixel.x) * 1973u + uint(pixel.y) * 9277u + camera.frame * 26699u | 1u; }
float random() {
  state ^= state << 13; state ^= state >> 17; state ^= state << 5;
  return float(state >> 8) * (1.0 / 16777216.0);
}

float linearDepth(vec2 uv) {
  float z = textureLod(depths, uv, 0.0).r;
  return camera.planes.x * camera.planes.y / (camera.planes.y - z * (camera.planes.y - camera.planes.x));
}
vec3 viewPosition(vec2 uv) {
  float depth = linearDepth(uv);
  return vec3((uv * 2.0 - 1.0) * depth / vec2(camera.projection[0][0], camera.projection[1][1]), -depth);
}
vec3 gentlerSlope(vec3 centre, vec2 uv, vec2 stride) {
  vec3 ahead = viewPosition(uv + stride) - centre, behind = centre - viewPosition(uv - stride);
  return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}
mat3 hemisphere(vec3 n) {
  float angle = random() * 6.2831853;
  vec3 twist = vec3(cos(angle), sin(angle), 0.0);
  mat3 basis;
  basis[0] = normalize(twist - n * dot(twist, n));
  basis[1] = cross(n, basis[0]);
  basis[2] = n;
  return basis;
}
bool project(vec3 p, mat4 matrix, out vec2 uv) {
  vec4 clip = matrix * vec4(p, 1.0);
  uv = clip.xy / clip.w * 0.5 + 0.5;
  return clip.w > 0.0 && all(equal(uv, clamp(uv, 0.0, 1.0)));
}
vec2 centreOf(ivec2 pixel) { return (vec2(pixel) + 0.5) * camera.texel; }

Texel measure(ivec2 pixel) {
  vec2 uv = centreOf(pixel);
  vec3 p = viewPosition(uv);
  if (-p.z >= camera.planes.y * 0.99) return Texel(1.0, -p.z);
  seed(pixel);
  vec3 across = gentlerSlope(p, uv, vec2(camera.texel.x, 0.0)), down = gentlerSlope(p, uv, vec2(0.0, camera.texel.y));
  mat3 basis = hemisphere(normalize(cross(across, down)));
  float hidden = 0.0;
  [[unroll]] for (int i = 0; i < SAMPLES; ++i) {
    vec3 probe = p + basis * camera.kernel[i].xyz * camera.radius;
    vec2 there;
    if (!project(probe, camera.projection, there)) continue;
    float z = -linearDepth(there);
    hidden += (z >= probe.z + camera.bias ? 1.0 : 0.0) * smoothstep(0.0, 1.0, camera.radius / abs(p.z - z));
  }
  return Texel(1.0 - hidden / float(SAMPLES), -p.z);
}

void accumulate(Texel other, float depth, float weight, inout vec2 sum) {
  weight *= exp2(-abs(other.depth - depth) * 8.0);
  sum.x += other.open * weight;
  sum.y += weight;
}
float blur(ivec2 at) {
  const float weights[APRON + 1] = float[](0.375, 0.25, 0.0625);
  vec2 sum = vec2(0.0);
  [[unroll]] for (int y = -APRON; y <= APRON; ++y) {
    [[unroll]] for (int x = -APRON; x <= APRON; ++x) {
      if (abs(x) + abs(y) > APRON) continue;
      accumulate(tile[at.y + y][at.x + x], tile[at.y][at.x].depth, weights[abs(x)] * weights[abs(y)], sum);
    }
  }
  return sum.x / sum.y;
}

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * TILE - APRON;
  for (uint i = gl_LocalInvocationIndex; i < SIDE * SIDE; i += TILE * TILE) {
    ivec2 at = ivec2(i % SIDE, i / SIDE);
    tile[at.y][at.x] = measure(corner + at);
  }
  barrier();
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(result)))) return;
  float open = blur(ivec2(gl_LocalInvocationID.xy) + APRON);
  vec2 before;
  if (project(viewPosition(centreOf(pixel)), camera.reprojection, before))
    open = mix(open, textureLod(history, before, 0.0).r, 0.9);
  imageStore(result, pixel, vec4(open));
}
