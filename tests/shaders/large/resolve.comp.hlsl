// Temporal anti-aliasing, with a histogram of brightness for the exposure.
struct Neighbourhood { float3 mean; float3 deviation; float3 centre; int2 nearest; };
struct Thread { uint3 pixel : SV_DispatchThreadID; uint3 local : SV_GroupThreadID; uint3 group : SV_GroupID; uint index : SV_GroupIndex; };

cbuffer Settings : register(b0) { float2 size; float2 jitter; float feedback; float sharpness; float2 logRange; uint reset; };
Texture2D<float4> current : register(t1);
Texture2D<float4> history : register(t2);
Texture2D<float2> motion : register(t3);
Texture2D<float> depth : register(t4);
SamplerState bilinear : register(s5);
RWTexture2D<float4> resolved : register(u6);
RWStructuredBuffer<uint> histogram : register(u7);

static const int SIDE = 10;
static const int2 AROUND[8] = { int2(-1, -1), int2(0, -1), int2(1, -1), int2(-1, 0), int2(1, 0), int2(-1, 1), int2(0, 1), int2(1, 1) };
static float2 texel;
groupshared float4 tile[SIDE * SIDE];
groupshared uint bins[64];

float3 toYCoCg(float3 c) { return mul(float3x3(0.25, 0.5, 0.25, 0.5, 0, -0.5, -0.25, 0.5, -0.25), c); }
float3 toRgb(float3 c) { return float3(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z); }
float4 cached(int2 at) { return tile[(at.y + 1) * SIDE + at.x + 1]; }

void fillTile(Thread thread) {
  for (uint i = thread.index; i < SIDE * SIDE; i += 64) {
    int2 at = clamp(int2(thread.group.xy) * 8 - 1 + int2(i % SIDE, i / SIDE), 0, int2(size) - 1);
    tile[i] = float4(toYCoCg(current[at].rgb), depth[at]);
  }
  bins[thread.index] = 0;
  GroupMemoryBarrierWithGroupSync();
}

Neighbourhood survey(int2 at) {
  Neighbourhood n;
  float closest = cached(at).w;
  n.centre = cached(at).xyz;
  n.nearest = 0;
  float3 sum = n.centre, squares = n.centre * n.centre;
  [unroll] for (int i = 0; i < 8; ++i) {
    float4 other = cached(at + AROUND[i]);
    sum += other.xyz;
    squares += other.xyz * other.xyz;
    if (other.w < closest) { closest = other.w; n.nearest = AROUND[i]; }
  }
  n.mean = sum / 9;
  n.deviation = sqrt(abs(squares / 9 - n.mean * n.mean));
  return n;
}

void cubicTaps(float2 uv, out float2 places[3], out float2 weights[3]) {
  float2 centre = floor(uv * size - 0.5) + 0.5, f = uv * size - centre;
  float2 inner = f * (0.5 + f * (2 - 1.5 * f));
  weights[0] = f * (-0.5 + f * (1 - 0.5 * f));
  weights[1] = 1 + f * f * (-2.5 + 1.5 * f) + inner;
  weights[2] = f * f * (-0.5 + 0.5 * f);
  places[0] = (centre - 1) * texel;
  places[1] = (centre + inner / weights[1]) * texel;
  places[2] = (centre + 2) * texel;
}
float3 cubic(Texture2D<float4> map, SamplerState how, float2 uv) {
  float2 places[3], weights[3];
  cubicTaps(uv, places, weights);
  float4 sum = 0;
  [unroll] for (int y = 0; y < 3; ++y) {
    [unroll] for (int x = 0; x < 3; ++x) {
      if (x != 1 && y != 1) continue;
      sum += float4(map.SampleLevel(how, float2(places[x].x, places[y].y), 0).rgb, 1) * weights[x].x * weights[y].y;
    }
  }
  return sum.rgb / sum.a;
}
void confine(inout float3 colour, Neighbourhood n) {
  float3 excess = abs(colour - n.mean) / (n.deviation + 1e-4);
  float most = max(excess.x, max(excess.y, excess.z));
  if (most > 1) colour = n.mean + (colour - n.mean) / most;
}
float3 blended(Neighbourhood n, int2 pixel) {
  float3 now = n.centre + (n.centre - n.mean) * sharpness;
  float2 uv = (pixel + 0.5) * texel - motion[pixel + n.nearest] + jitter;
  if (reset != 0 || any(uv != saturate(uv))) return now;
  float3 before = toYCoCg(cubic(history, bilinear, uv));
  confine(before, n);
  float2 weights = float2(1 - feedback, feedback) / (1 + float2(now.x, before.x));
  return (now * weights.x + before * weights.y) / (weights.x + weights.y);
}
uint binOf(float brightness) {
  if (brightness < 1e-4) return 0;
  return uint(saturate((log2(brightness) - logRange.x) * logRange.y) * 62 + 1);
}

[numthreads(8, 8, 1)]
void main(Thread thread) {
  texel = 1 / size;
  fillTile(thread);
  if (all(thread.pixel.xy < uint2(size))) {
    float3 colour = blended(survey(thread.local.xy), thread.pixel.xy);
    resolved[thread.pixel.xy] = float4(toRgb(colour), 1);
    InterlockedAdd(bins[binOf(colour.x)], 1);
  }
  GroupMemoryBarrierWithGroupSync();
  if (bins[thread.index] != 0) InterlockedAdd(histogram[thread.index], bins[thread.index]);
}
