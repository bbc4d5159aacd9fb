// Parallax mapping, projected decals and clustered lights, written to three targets.
struct Varyings {
  float4 position : SV_Position; float3 world : POSITION0; float3 normal : NORMAL0;
  float4 tangent : TANGENT0; float2 uv : TEXCOORD0; nointerpolation uint flags : FLAGS0;
};
struct Targets { float4 colour : SV_Target0; float4 normal : SV_Target1; float2 finish : SV_Target2; };
struct Surface { float3 albedo; float3 normal; float gloss; float metal; };
struct Decal { float4x4 toBox; float4 atlas; float4 tint; };
struct Light { float3 position; float range; float3 colour; float unused; };

cbuffer Frame : register(b0) { float3 eye; float depthScale; uint3 grid; float sliceScale; float2 tileSize; uint decalCount; };
Texture2D albedoMap : register(t1);
Texture2D normalMap : register(t2);
Texture2D heightMap : register(t3);
Texture2D atlasMap : register(t4);
StructuredBuffer<Decal> decals : register(t5);
StructuredBuffer<Light> lights : register(t6);
Buffer<uint> cells : register(t7);
SamplerState repeating : register(s8);
SamplerState clamped : register(s9);

static const int LAYERS = 8;
static const float3 AMBIENT[2] = { float3(0.1, 0.08, 0.05), float3(0.2, 0.3, 0.45) };
static float3 toEye;
static float2 uvDx, uvDy;

float4 fetch(Texture2D map, SamplerState how, float2 uv) { return map.SampleGrad(how, uv, uvDx, uvDy); }
float3 fetchNormal(Texture2D map, SamplerState how, float2 uv) {
  float2 xy = fetch(map, how, uv).xy * 2 - 1;
  return float3(xy, sqrt(saturate(1 - dot(xy, xy))));
}
float3x3 frameOf(Varyings v) {
  float3 n = normalize(v.normal), t = normalize(v.tangent.xyz);
  return float3x3(t, cross(n, t) * v.tangent.w, n);
}

float2 parallax(float2 uv, float3 view) {
  float2 stride = view.xy / view.z * depthScale / LAYERS;
  float before = 0;
  [loop] for (int i = 0; i < LAYERS; ++i) {
    float gap = 1 - fetch(heightMap, repeating, uv).r - float(i) / LAYERS;
    if (gap <= 0) return uv + stride * gap / (gap - before - 1e-5);
    before = gap;
    uv -= stride;
  }
  return uv;
}

void project(Decal decal, float3 world, inout Surface s) {
  float3 p = mul(decal.toBox, float4(world, 1)).xyz;
  [branch] if (any(abs(p) > 1)) return;
  float4 texel = decal.tint * atlasMap.SampleLevel(clamped, (p.xy * 0.5 + 0.5) * decal.atlas.xy + decal.atlas.zw, 0);
  texel.a *= 1 - p.z * p.z;
  s.albedo = lerp(s.albedo, texel.rgb, texel.a);
  s.gloss = lerp(s.gloss, 0.2, texel.a);
}

uint cellOf(float4 position) {
  uint3 cell = uint3(position.xy / tileSize, max(log2(position.w) * sliceScale, 0));
  cell = min(cell, grid - 1);
  return (cell.z * grid.y + cell.y) * grid.x + cell.x;
}
float3 shine(Light light, Surface s, float3 world) {
  float3 l = light.position - world;
  float reach = saturate(1 - length(l) / light.range);
  l = normalize(l);
  float power = exp2(10 * s.gloss + 1);
  float highlight = pow(saturate(dot(s.normal, normalize(l + toEye))), power) * (power + 8) / 8;
  float3 tint = lerp(0.04, s.albedo, s.metal);
  return light.colour * reach * reach * saturate(dot(s.normal, l)) * (s.albedo * (1 - s.metal) + tint * highlight);
}
float3 lightCell(uint cell, Surface s, float3 world) {
  float3 sum = s.albedo * lerp(AMBIENT[0], AMBIENT[1], s.normal.y * 0.5 + 0.5);
  [unroll] for (uint word = 0; word < 2; ++word) {
    uint bits = cells[cell * 2 + word];
    while (bits != 0) {
      sum += shine(lights[word * 32 + firstbitlow(bits)], s, world);
      bits &= bits - 1;
    }
  }
  return sum;
}

Targets main(Varyings v, bool front : SV_IsFrontFace) {
  toEye = normalize(eye - v.world);
  uvDx = ddx(v.uv);
  uvDy = ddy(v.uv);
  float3x3 frame = frameOf(v);
  if (v.flags & 1) v.uv = parallax(v.uv, mul(frame, toEye));
  float4 base = albedoMap.Sample(repeating, v.uv);
  clip(base.a - 0.1);
  Surface s = (Surface)0;
  s.albedo = base.rgb;
  s.gloss = base.a;
  s.normal = normalize(mul(fetchNormal(normalMap, repeating, v.uv), frame));
  [flatten] if (!front) s.normal = -s.normal;
  if (v.flags & 2) s.metal = 1;
  for (uint i = 0; i < decalCount; ++i) project(decals[i], v.world, s);
  Targets targets = (Targets)0;
  targets.colour = float4(lightCell(cellOf(v.position), s, v.world), 1);
  targets.normal.xyz = s.normal * 0.5 + 0.5;
  targets.finish = float2(s.gloss, s.metal);
  return targets;
}
