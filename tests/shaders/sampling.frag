#version 450
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2D flat2d;
layout(binding = 2) uniform isampler3D volume;
layout(binding = 3) uniform samplerCubeArray cubes;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform usampler2DMSArray multi;
layout(binding = 6) uniform samplerBuffer texels;
layout(binding = 7) uniform texture2D separate[2];
layout(binding = 8) uniform sampler filtering;
layout(binding = 9) uniform samplerShadow comparing;
layout(binding = 10, input_attachment_index = 0) uniform subpassInput previous;
layout(binding = 11, input_attachment_index = 1) uniform subpassInputMS previous_samples;
layout(location = 0) in vec4 p;
layout(location = 1) flat in ivec3 i;
layout(location = 0) out vec4 c;
const ivec2 offset = ivec2(-1, 2);
vec4 through(texture2D image, sampler how) { return texture(sampler2D(image, how), p.xy); }
void main() {
  c = texture(line, p.x) + texture(cubes, p, 0.5) + textureLod(volume, p.xyz, 1);
  c += textureOffset(flat2d, p.xy, offset, 1) + textureLodOffset(flat2d, p.xy, 2, offset);
  c += textureGrad(flat2d, p.xy, p.zw, p.wz) + textureGradOffset(flat2d, p.xy, p.zw, p.wz, offset);
  c += textureProj(flat2d, p) + textureProjLod(flat2d, p.xyz, 0) + textureProjGrad(line, p.xy, 1, 2);
  c += texture(shadow, p.xyz) + textureLod(shadow, p.xyz, 0);
  c += textureProj(shadow, p) + textureProjLodOffset(shadow, p, 0, offset);
  c += texelFetch(texels, i.x) + texelFetch(multi, i, 3) + texelFetchOffset(flat2d, i.xy, 1, offset);
  c += textureGather(flat2d, p.xy, 2) + textureGather(shadow, p.xy, p.z);
  c += textureGatherOffset(flat2d, p.xy, i.xy);
  c += textureGatherOffsets(flat2d, p.xy, ivec2[](offset, -offset, ivec2(0), ivec2(3)));
  c.xyz += textureSize(cubes, 0) + textureSize(multi) + textureSize(texels);
  c.xy += textureQueryLod(flat2d, p.xy) + textureQueryLevels(volume) + textureSamples(multi);
  c += through(separate[1], filtering) + texture(sampler2DShadow(separate[0], comparing), p.xyz);
  c += subpassLoad(previous) + subpassLoad(previous_samples, gl_SampleID);
}
