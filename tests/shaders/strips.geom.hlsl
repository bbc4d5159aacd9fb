struct Corner { float4 position : SV_Position; float2 uv : TEXCOORD0; };
[maxvertexcount(6)]
void main(triangle Corner corners[3], inout TriangleStream<Corner> strip) {
  for (int side = 0; side < 2; side++) {
    for (int i = 0; i < 3; i++) strip.Append(corners[side ? 2 - i : i]);
    strip.RestartStrip();
  }
}
