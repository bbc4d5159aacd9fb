struct Particle { float3 position; float life; float2x2 spin; };
StructuredBuffer<Particle> source : register(t0);
AppendStructuredBuffer<Particle> alive : register(u1);
RWByteAddressBuffer counters : register(u2);
RWTexture2D<uint> heat : register(u3);
groupshared uint total;
static const float weights[3] = {0.25, 0.5, 0.25};
[numthreads(8, 2, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  if (lane == 0) total = 0;
  GroupMemoryBarrierWithGroupSync();
  Particle particle = source[id.x];
  [loop] for (uint i = 0; i < 3; i++) {
    switch (counters.Load(4 * i)) {
    case 0: continue;
    case 1: particle.life -= weights[i];
    default: break;
    }
    if (particle.life < 0) break;
  }
  uint before;
  InterlockedAdd(total, WaveActiveSum(lane), before);
  InterlockedMax(heat[id.xy], before);
  counters.Store2(16, asuint(particle.position.xy) + f32tof16(particle.life));
  if (particle.life > 0) alive.Append(particle);
}
