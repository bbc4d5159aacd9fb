#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform sampler2DShadow depths;
layout(binding = 2, rgba16f) uniform image2DMS samples;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 c;
void main() {
  int code = sparseTextureARB(colours, p.xy, c);
  code |= sparseTextureLodOffsetARB(colours, p.xy, 1, ivec2(1), c);
  code |= sparseTextureGradClampARB(colours, p.xy, p.zw, p.wz, 2, c);
  code |= sparseTextureARB(depths, p.xyz, c.x) | sparseTextureLodARB(depths, p.xyz, 0, c.y);
  code |= sparseTexelFetchARB(colours, ivec2(p), 0, c);
  code |= sparseTextureGatherARB(colours, p.xy, c, 1) | sparseTextureGatherARB(depths, p.xy, p.z, c);
  code |= sparseImageLoadARB(samples, ivec2(p), 2, c);
  if (!sparseTexelsResidentARB(code)) c = textureOffsetClampARB(colours, p.xy, ivec2(2), 1, 0.5);
}
