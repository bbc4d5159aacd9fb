// Sobel's operator on the brightness of a tile, which a workgroup loads once.
Texture2D<float4> colours : register(t0);
SamplerState corners : register(s1);
RWTexture2D<float> strengths : register(u2);
groupshared float tile[10][10];

float brightness(Texture2D<float4> image, SamplerState state, float2 at) {
  return dot(image.SampleLevel(state, at, 0).rgb, float3(0.299, 0.587, 0.114));
}

[numthreads(8, 8, 1)]
void main(uint3 group : SV_GroupID, uint3 local : SV_GroupThreadID, uint index : SV_GroupIndex) {
  uint width, height;
  colours.GetDimensions(width, height);
  for (uint n = index; n < 100; n += 64) {
    float2 pixel = float2(group.xy * 8 + uint2(n % 10, n / 10)) - 0.5;
    tile[n / 10][n % 10] = brightness(colours, corners, pixel / float2(width, height));
  }
  GroupMemoryBarrierWithGroupSync();
  float2 slope = 0;
  [unroll] for (uint k = 0; k < 3; k++) {
    float weight = k == 1 ? 2 : 1;
    slope.x += weight * (tile[local.y + k][local.x + 2] - tile[local.y + k][local.x]);
    slope.y += weight * (tile[local.y + 2][local.x + k] - tile[local.y][local.x + k]);
  }
  uint2 pixel = group.xy * 8 + local.xy;
  if (pixel.x < width && pixel.y < height) strengths[pixel] = length(slope);
}
