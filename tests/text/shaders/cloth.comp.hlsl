// A cloth simulation: structured buffers of structs, shared memory, and functions with many inputs.
struct Particle { float4 pos; float4 vel; float4 uv; float4 normal; float pinned; };
[[vk::binding(0)]] StructuredBuffer<Particle> particleIn;
[[vk::binding(1)]] RWStructuredBuffer<Particle> particleOut;
struct Parameters {
  float deltaT; float particleMass; float springStiffness; float damping; float restDistH;
  float sphereRadius; float4 spherePos; float4 gravity; int2 particleCount; float4x4 model;
};
cbuffer ubo : register(b2) { Parameters params; };
groupshared float4 sharedData[100];

float3 springForce(float3 p0, float3 p1, float restDist) {
  float3 dist = p0 - p1;
  return normalize(dist) * params.springStiffness * (length(dist) - restDist);
}

[numthreads(10, 10, 1)]
void main(uint3 id : SV_DispatchThreadID, uint local : SV_GroupIndex) {
  uint index = id.y * params.particleCount.x + id.x;
  if (index > params.particleCount.x * params.particleCount.y) return;
  if (particleIn[index].pinned == 1.0) {
    particleOut[index].pos = particleIn[index].pos;
    particleOut[index].vel = float4(0, 0, 0, 0);
    return;
  }
  sharedData[local] = particleIn[index].pos;
  GroupMemoryBarrierWithGroupSync();
  float3 force = params.gravity.xyz * params.particleMass;
  float3 pos = sharedData[local].xyz, vel = particleIn[index].vel.xyz;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      if (id.x + x < params.particleCount.x && id.y + y < params.particleCount.y) {
        uint other = index + y * params.particleCount.x + x;
        force += springForce(particleIn[other].pos.xyz, pos, params.restDistH);
      }
    }
  }
  float3 f = (force - params.damping * vel) / params.particleMass;
  particleOut[index].pos = float4(pos + vel * params.deltaT + 0.5 * f * params.deltaT, 1.0);
  particleOut[index].vel = float4(vel + f * params.deltaT, 0.0);
  float3 sphereDist = particleOut[index].pos.xyz - params.spherePos.xyz;
  if (length(sphereDist) < params.sphereRadius + 0.01) {
    particleOut[index].pos.xyz = params.spherePos.xyz + normalize(sphereDist) * params.sphereRadius;
    particleOut[index].vel = float4(0, 0, 0, 0);
  }
  particleOut[index].normal = float4(mul((float3x3)params.model, cross(f, vel)), 0.0);
}
