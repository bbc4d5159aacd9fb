#version 450
// Sphere tracing of a small scene, with soft shadows, occlusion and one bounce.
#extension GL_EXT_control_flow_attributes : require

layout(push_constant) uniform Settings { vec2 size; float time; int steps; vec3 eye; float zoom; } settings;
layout(location = 0) out vec4 colour;

struct Ray { vec3 origin; vec3 direction; };
struct Nearest { float away; int material; };
struct Paint { vec3 colour; float mirror; };

const vec3 SUN = vec3(0.48, 0.8, 0.36);
const Paint PAINTS[3] = Paint[](Paint(vec3(0.5), 0.0), Paint(vec3(0.8, 0.2, 0.1), 0.3), Paint(vec3(0.1, 0.3, 0.7), 0.6));
int evaluations = 0;
mat2 spin;

mat2 rotation(float angle) { float c = cos(angle), s = sin(angle); return mat2(c, -s, s, c); }
vec3 along(Ray ray, float t) { return ray.origin + t * ray.direction; }
float sphere(vec3 p, float radius) { return length(p) - radius; }
float ring(vec3 p, vec2 radii) { return length(vec2(length(p.xz) - radii.x, p.y)) - radii.y; }
float box(vec3 p, vec3 extent) {
  vec3 q = abs(p) - extent;
  return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}
float blend(float a, float b, float width) {
  float h = max(width - abs(a - b), 0.0) / width;
  return min(a, b) - h * h * width * 0.25;
}
Nearest closer(Nearest a, Nearest b) { if (a.away < b.away) return a; return b; }

float hash(vec2 p) { p = fract(p * vec2(0.31, 0.17)); p += dot(p, p.yx + 3.0); return fract(p.x * p.y); }
float noise(vec2 p) {
  vec2 cell = floor(p), f = fract(p);
  f = f * f * (3.0 - 2.0 * f);
  float corners[4];
  [[unroll]] for (int i = 0; i < 4; ++i) corners[i] = hash(cell + vec2(i & 1, i >> 1));
  return mix(mix(corners[0], corners[1], f.x), mix(corners[2], corners[3], f.x), f.y);
}
float clouds(vec2 p) {
  float sum = 0.0, weight = 0.5;
  for (int octave = 0; octave < 3; ++octave) {
    sum += weight * noise(p);
    p = mat2(1.6, 1.2, -1.2, 1.6) * p;
    weight *= 0.5;
  }
  return sum;
}

Nearest scene(vec3 p) {
  evaluations++;
  Nearest found = Nearest(p.y + 1.0, 0);
  vec3 q = p;
  q.xz = spin * q.xz;
  found = closer(found, Nearest(blend(box(q, vec3(0.5)), sphere(q - vec3(0.0, 0.7, 0.0), 0.4), 0.3), 1));
  q = p - vec3(1.8, 0.0, 0.0);
  q.yz *= spin;
  return closer(found, Nearest(ring(q, vec2(0.6, 0.15)), 2));
}

vec3 normalAt(vec3 p) {
  const vec2 e = vec2(1.0, -1.0) * 0.001;
  return normalize(e.xyy * scene(p + e.xyy).away + e.yyx * scene(p + e.yyx).away +
                   e.yxy * scene(p + e.yxy).away + e.xxx * scene(p + e.xxx).away);
}

bool march(Ray ray, out float t, out int material) {
  t = 0.01;
  material = -1;
  for (int i = 0; i < min(settings.steps, 12); ++i) {
    Nearest found = scene(along(ray, t));
    if (found.away < 0.01 * t) {
      material = found.material;
      return true;
    }
    t += found.away;
    if (t > 40.0) break;
  }
  return false;
}

float penumbra(Ray ray) {
  float lit = 1.0, t = 0.05;
  int left = 6;
  while (t < 8.0 && left-- > 0) {
    float away = scene(along(ray, t)).away;
    if (away < 0.001) return 0.0;
    lit = min(lit, 8.0 * away / t);
    t += clamp(away, 0.05, 1.0);
  }
  return lit;
}

float occlusion(vec3 p, vec3 n) {
  float hidden = 0.0;
  for (int i = 1; i <= 3; ++i) hidden += (0.1 * float(i) - scene(p + n * 0.1 * float(i)).away) / float(1 << i);
  return clamp(1.0 - 4.0 * hidden, 0.0, 1.0);
}

vec3 sky(vec3 d) {
  vec3 blue = mix(vec3(0.7, 0.8, 0.9), vec3(0.2, 0.4, 0.8), max(d.y, 0.0));
  if (d.y <= 0.0) return blue;
  return mix(blue, vec3(1.0), smoothstep(0.4, 0.8, clouds(d.xz / (d.y + 0.1))));
}

Paint paintAt(vec3 p, int material) {
  Paint paint = PAINTS[material];
  if (material == 0 && ((int(floor(p.x)) ^ int(floor(p.z))) & 1) == 0) paint.colour *= 0.4;
  return paint;
}

vec3 trace(Ray ray) {
  vec3 sum = vec3(0.0), weight = vec3(1.0);
  for (int bounce = 0; bounce < 2; ++bounce) {
    float t;
    int material;
    if (!march(ray, t, material)) return sum + weight * sky(ray.direction);
    vec3 p = along(ray, t), n = normalAt(p);
    Paint paint = paintAt(p, material);
    float light = max(dot(n, SUN), 0.0) * penumbra(Ray(p, SUN)) + 0.2 * occlusion(p, n);
    sum += weight * (1.0 - paint.mirror) * paint.colour * light;
    if (paint.mirror == 0.0) break;
    weight *= paint.mirror;
    ray = Ray(p + 0.01 * n, reflect(ray.direction, n));
  }
  return sum;
}

Ray camera(vec2 pixel) {
  vec3 forward = normalize(-settings.eye), right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
  vec2 p = (2.0 * pixel - settings.size) / settings.size.y;
  return Ray(settings.eye, mat3(right, cross(right, forward), forward) * normalize(vec3(p, settings.zoom)));
}

void main() {
  spin = rotation(settings.time);
  colour = vec4(pow(trace(camera(gl_FragCoord.xy)), vec3(1.0 / 2.2)), 1.0);
}
