#version 450
// Spawns, moves and collides particles, and lists those that are alive and in view.
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int SUBSTEPS = 2;

struct Particle { vec3 position; float age; vec3 velocity; float life; vec4 colour; };
struct Field { vec3 centre; uint kind; vec3 axis; float strength; };
struct Contact { vec3 normal; float depth; };

layout(binding = 0, std430) buffer Particles { Particle particles[]; };
layout(binding = 1, std430) coherent buffer Counters { int budget; uint drawn; uint nearest; } counters;
layout(binding = 2, std430) writeonly buffer Keys { uvec2 keys[]; };
layout(binding = 3) uniform World {
  Field fields[4]; vec4 balls[3]; vec4 frustum[6]; vec4 ramp[4]; vec3 source; float dt; vec3 eye; uint frame; uint fieldCount;
} world;

uint state;
uint nextBits() { state = state * 1664525u + 1013904223u; return state ^ (state >> 16); }
float between(float low, float high) { return mix(low, high, float(nextBits() & 0xffffu) / 65535.0); }
vec3 inBall() {
  for (int attempt = 0; attempt < 4; ++attempt) {
    vec3 p;
    for (int axis = 0; axis < 3; ++axis) p[axis] = between(-1.0, 1.0);
    if (dot(p, p) <= 1.0) return p;
  }
  return vec3(0.0);
}

bool spawn(out Particle p) {
  p = Particle(world.source, 0.0, vec3(0.0), 0.0, vec4(0.0));
  if (atomicAdd(counters.budget, -1) <= 0) return false;
  p.velocity = inBall() + vec3(0.0, 4.0, 0.0);
  p.life = between(2.0, 5.0);
  return true;
}

vec3 pull(Field field, vec3 position, vec3 velocity) {
  vec3 offset = field.centre - position;
  switch (field.kind) {
    case 0u: return field.axis * field.strength;
    case 1u: return offset * field.strength / pow(dot(offset, offset) + 0.01, 1.5);
    case 2u: return cross(field.axis, offset) * field.strength;
    case 3u: return -velocity * length(velocity) * field.strength;
  }
  return vec3(0.0);
}
vec3 acceleration(vec3 position, vec3 velocity) {
  vec3 sum = vec3(0.0, -9.81, 0.0);
  for (uint i = 0u; i < min(world.fieldCount, 4u); ++i) sum += pull(world.fields[i], position, velocity);
  return sum;
}
void integrate(inout Particle p, float dt) {
  vec3 halfway = p.velocity + 0.5 * dt * acceleration(p.position, p.velocity);
  p.velocity += dt * acceleration(p.position + 0.5 * dt * p.velocity, halfway);
  p.position += dt * halfway;
  p.age += dt;
}

Contact deepest(vec3 position) {
  Contact found = Contact(vec3(0.0, 1.0, 0.0), -position.y);
  [[unroll]] for (int i = 0; i < 3; ++i) {
    vec3 offset = position - world.balls[i].xyz;
    float depth = world.balls[i].w - length(offset);
    if (depth > found.depth) found = Contact(normalize(offset), depth);
  }
  return found;
}
void collide(inout Particle p) {
  Contact contact = deepest(p.position);
  if (contact.depth <= 0.0) return;
  p.position += contact.normal * contact.depth;
  if (dot(p.velocity, contact.normal) < 0.0) p.velocity = 0.6 * reflect(p.velocity, contact.normal);
}

vec4 colourAt(float t) {
  float place = clamp(t, 0.0, 0.999) * 3.0;
  return mix(world.ramp[int(place)], world.ramp[int(place) + 1], fract(place));
}
bool inView(vec3 position) {
  bool inside = true;
  for (int i = 0; i < 6 && inside; ++i) inside = dot(world.frustum[i], vec4(position, 1.0)) > -0.1;
  return inside;
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  if (id >= particles.length()) return;
  state = id * 9781u + world.frame * 6271u;
  Particle p = particles[id];
  if (p.age >= p.life && !spawn(p)) return;
  for (int n = 0; n < SUBSTEPS; ++n) {
    integrate(p, world.dt / float(SUBSTEPS));
    collide(p);
  }
  p.colour = colourAt(p.age / p.life);
  particles[id] = p;
  if (!inView(p.position)) return;
  uint key = floatBitsToUint(distance(p.position, world.eye));
  atomicMin(counters.nearest, key);
  keys[atomicAdd(counters.drawn, 1u)] = uvec2(~key, id);
}
