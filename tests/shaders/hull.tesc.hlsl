struct Point { float3 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors factors(InputPatch<Point, 3> corners) {
  Factors result;
  for (int i = 0; i < 3; i++) result.edges[i] = length(corners[i].position);
  result.inside = 2;
  return result;
}
[domain("tri")] [partitioning("fractional_even")] [outputtopology("triangle_ccw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 3> corners, uint id : SV_OutputControlPointID) { return corners[id]; }
