cbuffer Scene : register(b0) {
  row_major float4x4 view;
  column_major float3x4 bones[2];
  float2 jitter : packoffset(c12.z);
};
[[vk::constant_id(0)]] const int bone_count = 2;
struct Vertex { float3 position : POSITION; float2 weights : BLENDWEIGHT; uint id : SV_VertexID; };
struct Varyings { float4 position : SV_Position; nointerpolation uint id : ID; float clip : SV_ClipDistance0; };
Varyings main(Vertex vertex, uint instance : SV_InstanceID) {
  float3 world = 0;
  [unroll] for (int i = 0; i < bone_count; i++)
    world += mul(bones[i], float4(vertex.position, 1)) * vertex.weights[i];
  Varyings next = (Varyings)0;
  next.position = mul(float4(world, 1), view) + float4(jitter, view._m01, view._m10);
  next.id = vertex.id + instance;
  next.clip = world.y;
  return next;
}
