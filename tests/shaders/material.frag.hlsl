Texture2D<float4> albedo : register(t0);
Texture2DArray<float> shadows : register(t1);
Texture2DMS<float4> samples : register(t2);
Buffer<uint4> palette : register(t3);
SamplerState smooth : register(s4);
SamplerComparisonState nearer : register(s5);
struct Targets { float4 colour : SV_Target0; float depth : SV_DepthLessEqual; };
Targets main(float4 where : SV_Position, centroid float2 uv : TEXCOORD0, bool front : SV_IsFrontFace) {
  uint width, height, levels;
  albedo.GetDimensions(0, width, height, levels);
  float4 c = albedo.Sample(smooth, uv, int2(1, -1)) + albedo.SampleBias(smooth, uv, 1);
  c += albedo.SampleGrad(smooth, uv, ddx(uv), ddy_fine(uv)) + albedo.GatherGreen(smooth, uv);
  c += albedo.Load(int3(width, height, levels) / 2) + samples.Load(int2(where.xy), 1) + palette[width];
  c *= shadows.SampleCmpLevelZero(nearer, float3(uv, 0), where.z) + albedo.CalculateLevelOfDetail(smooth, uv);
  clip(c.a - 0.5);
  [branch] if (!front) c = saturate(rcp(c)) % 0.5;
  Targets targets = {c, where.z};
  return targets;
}
