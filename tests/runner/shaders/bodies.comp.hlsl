// The pull of all bodies on each, a tile at a time.
Buffer<float4> bodies : register(t0);
RWBuffer<float4> pulls : register(u1);
groupshared float4 tile[32];

[numthreads(32, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
  uint count;
  bodies.GetDimensions(count);
  float3 here = bodies[min(id.x, count - 1)].xyz, pull = 0;
  for (uint first = 0; first < count; first += 32) {
    tile[index] = 0;
    if (first + index < count) tile[index] = bodies[first + index];
    GroupMemoryBarrierWithGroupSync();
    for (uint n = 0; n < 32; n++) {
      float3 apart = tile[n].xyz - here;
      float nearness = rsqrt(dot(apart, apart) + 0.01);
      pull += apart * (tile[n].w * nearness * nearness * nearness);
    }
    GroupMemoryBarrierWithGroupSync();
  }
  if (id.x < count) pulls[id.x] = float4(pull, 0);
}
