// Instanced plants that bend in the wind and under feet, lit by spherical harmonics.
struct Attributes {
  float3 position : POSITION; float3 normal : NORMAL; float2 uv : TEXCOORD0; float4 stiffness : COLOR0; uint instance : SV_InstanceID;
};
struct Varyings {
  float4 position : SV_Position; float4 uvAndFade : TEXCOORD0; float3 normal : TEXCOORD1;
  float3 ambient : TEXCOORD2; float4 shadow[2] : TEXCOORD3; float fog : TEXCOORD5;
};
struct Plant { float3 root; float scale; float angle; float phase; uint probe; };
struct Probe { float3 bands[9]; };
struct Pose { float3 position; float3 normal; };

cbuffer View : register(b0) { float4x4 toClip; float4x4 toShadow[2]; float3 eye; float time; float4 fogShape; };
cbuffer Weather : register(b1) { float2 wind; float2 fadeRange; float4 feet[3]; };
ByteAddressBuffer plants : register(t2);
StructuredBuffer<Probe> probes : register(t3);
Texture2D gusts : register(t4);
SamplerState repeating : register(s5);

static const float4 PACES = float4(1.9, 0.8, 0.37, 0.19);
static Plant plant;

Plant readPlant(ByteAddressBuffer source, uint index) {
  uint4 first = source.Load4(index * 24);
  uint2 second = source.Load2(index * 24 + 16);
  Plant p;
  p.root = asfloat(first.xyz);
  p.scale = asfloat(first.w);
  p.angle = f16tof32(second.x);
  p.phase = f16tof32(second.x >> 16);
  p.probe = second.y;
  return p;
}
float4 waves(float4 x) {
  x = abs(frac(x + 0.5) * 2 - 1);
  return x * x * (3 - 2 * x);
}
float gustAt(Texture2D map, SamplerState how, float2 place) { return map.SampleLevel(how, place * 0.01 - wind * time, 0).r; }

void turn(inout float3 v, float angle) {
  float s, c;
  sincos(angle, s, c);
  v.xz = float2(c * v.x - s * v.z, s * v.x + c * v.z);
}
void bend(inout Pose pose, float2 push) {
  float reach = length(pose.position);
  if (reach < 1e-4) return;
  pose.position.xz += push * pose.position.y * pose.position.y;
  pose.position = normalize(pose.position) * reach;
}
void flutter(inout Pose pose, float4 stiffness) {
  float4 w = waves((time + plant.phase + stiffness.g) * PACES);
  float2 sum = w.xz + w.yw;
  pose.position += sum.xyx * float3(stiffness.r * pose.normal.x, stiffness.b, stiffness.r * pose.normal.z) * 0.1;
}
float2 trampling() {
  float2 push = 0;
  [unroll] for (int i = 0; i < 3; ++i) {
    float2 offset = plant.root.xz - feet[i].xz;
    if (dot(offset, offset) >= feet[i].w * feet[i].w) continue;
    push += normalize(offset) * (feet[i].w - length(offset));
  }
  return push;
}

float3 irradiance(Probe probe, float3 n) {
  float basis[9] = { 0.28, 0.49 * n.y, 0.49 * n.z, 0.49 * n.x, 1.09 * n.x * n.y, 1.09 * n.y * n.z,
                     0.32 * (3 * n.z * n.z - 1), 1.09 * n.x * n.z, 0.55 * (n.x * n.x - n.y * n.y) };
  float3 sum = 0;
  [unroll] for (int i = 0; i < 9; ++i) sum += probe.bands[i] * basis[i];
  return max(sum, 0);
}
float fogAt(float3 world) {
  float rise = (world.y - eye.y) * fogShape.y;
  float thinning = abs(rise) > 0.01 ? (1 - exp(-rise)) / rise : 1;
  return saturate(exp(-fogShape.x * thinning * distance(world, eye)));
}

Varyings main(Attributes input) {
  plant = readPlant(plants, input.instance);
  Varyings output = (Varyings)0;
  float fade = 1 - smoothstep(fadeRange.x, fadeRange.y, distance(plant.root, eye));
  if (fade <= 0) return output;
  Pose pose = { input.position * plant.scale, input.normal };
  turn(pose.position, plant.angle);
  turn(pose.normal, plant.angle);
  flutter(pose, input.stiffness);
  bend(pose, wind * gustAt(gusts, repeating, plant.root.xz) + trampling());
  float4 world = float4(pose.position + plant.root, 1);
  output.position = mul(toClip, world);
  output.uvAndFade.xy = input.uv;
  output.uvAndFade.z = fade;
  output.normal = pose.normal;
  output.ambient = irradiance(probes[plant.probe], pose.normal);
  for (int i = 0; i < 2; ++i) output.shadow[i] = mul(toShadow[i], world);
  output.fog = fogAt(world.xyz);
  return output;
}
