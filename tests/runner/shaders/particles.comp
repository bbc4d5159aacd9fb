#version 450
// Particles drift in a volume of wind, bounce off the floor, and take their colour from a ramp.
layout(local_size_x = 64) in;
struct Particle { vec3 position; float age; vec3 velocity; uint colour; };
layout(binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1) uniform sampler3D wind;
layout(binding = 2) uniform samplerBuffer ramp;
layout(binding = 3) uniform Step { vec3 gravity; float dt; };

void main() {
  uint n = gl_GlobalInvocationID.x;
  if (n >= particles.length()) return;
  Particle p = particles[n];
  p.velocity += (gravity + textureLod(wind, p.position, 0.0).xyz) * dt;
  p.position += p.velocity * dt;
  if (p.position.y < 0.0) {
    p.position.y = -p.position.y;
    p.velocity = reflect(p.velocity, vec3(0, 1, 0));
  }
  p.colour = packUnorm4x8(texelFetch(ramp, min(int(p.age), textureSize(ramp) - 1)));
  p.age += 1.0;
  particles[n] = p;
}
