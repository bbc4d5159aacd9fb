struct Point { float3 position : POSITION; };
struct Factors { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; };
[domain("quad")]
float4 main(Factors factors, float2 uv : SV_DomainLocation, const OutputPatch<Point, 4> corners) : SV_Position {
  float3 top = lerp(corners[0].position, corners[1].position, uv.x);
  float3 bottom = lerp(corners[2].position, corners[3].position, uv.x);
  return float4(lerp(top, bottom, uv.y), factors.inside[0]);
}
