#version 450
// Deferred lighting with cascaded shadows: blocks inside blocks, read inside loops.
layout(binding = 1) uniform sampler2D samplerPosition;
layout(binding = 2) uniform sampler2D samplerNormal;
layout(binding = 3) uniform sampler2D samplerAlbedo;
layout(binding = 5) uniform sampler2DArray samplerShadowMap;
layout(binding = 6) uniform samplerCube prefilteredMap;
layout(location = 0) in vec2 inUV;
layout(location = 0) out vec4 outFragColor;

struct Light { vec4 position; vec4 target; vec4 color; mat4 viewMatrix; float radius; };
layout(binding = 4) uniform UBO { vec4 viewPos; Light lights[6]; int useShadows; int debugTarget; } ubo;
layout(push_constant) uniform PushConsts { float roughness; float metallic; vec3 tint; } material;
const float PI = 3.14159265359;

float distribution(float dotNH, float roughness) {
  float alpha2 = roughness * roughness * roughness * roughness;
  float denom = dotNH * dotNH * (alpha2 - 1.0) + 1.0;
  return alpha2 / (PI * denom * denom);
}

vec3 brdf(vec3 L, vec3 V, vec3 N, vec3 albedo, float metallic, float roughness) {
  vec3 H = normalize(V + L), color = vec3(0.0);
  float dotNV = clamp(dot(N, V), 0.0, 1.0), dotNL = clamp(dot(N, L), 0.0, 1.0);
  if (dotNL > 0.0) {
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    float G = dotNL / (dotNL * (1.0 - k) + k) * dotNV / (dotNV * (1.0 - k) + k);
    vec3 F0 = mix(vec3(0.04), albedo * material.tint, metallic);
    vec3 F = F0 + (1.0 - F0) * pow(1.0 - dotNV, 5.0);
    color += distribution(clamp(dot(N, H), 0.0, 1.0), roughness) * F * G / (4.0 * dotNV + 0.001);
  }
  return color;
}

float shadowAt(vec4 P, float layer, vec2 offset) {
  vec4 shadowCoord = P / P.w;
  shadowCoord.st = shadowCoord.st * 0.5 + 0.5;
  if (shadowCoord.z > -1.0 && shadowCoord.z < 1.0) {
    float dist = texture(samplerShadowMap, vec3(shadowCoord.st + offset, layer)).r;
    if (shadowCoord.w > 0.0 && dist < shadowCoord.z) return 0.25;
  }
  return 1.0;
}

void main() {
  vec3 fragPos = texture(samplerPosition, inUV).rgb;
  vec3 N = normalize(texture(samplerNormal, inUV).rgb);
  vec4 albedo = texture(samplerAlbedo, inUV);
  if (ubo.debugTarget > 0) {
    switch (ubo.debugTarget) {
      case 1: outFragColor.rgb = fragPos; break;
      case 2: outFragColor.rgb = albedo.aaa; break;
    }
    return;
  }
  vec3 color = albedo.rgb * textureLod(prefilteredMap, N, material.roughness * 9.0).rgb;
  for (int i = 0; i < 6; ++i) {
    vec3 L = ubo.lights[i].position.xyz - fragPos;
    float dist = length(L);
    if (dist < ubo.lights[i].radius) {
      vec3 V = normalize(ubo.viewPos.xyz - fragPos);
      vec3 dir = normalize(ubo.lights[i].position.xyz - ubo.lights[i].target.xyz);
      float spot = smoothstep(0.9, 0.96, dot(normalize(L), dir)), shadow = 0.0;
      vec4 clip = ubo.lights[i].viewMatrix * vec4(fragPos, 1.0);
      vec2 texel = 1.5 / vec2(textureSize(samplerShadowMap, 0).xy);
      for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++) shadow += shadowAt(clip, i, texel * vec2(x, y));
      vec3 lit = brdf(normalize(L), V, N, albedo.rgb, material.metallic, material.roughness);
      color += lit * ubo.lights[i].color.rgb * spot * (ubo.useShadows > 0 ? shadow / 9.0 : 1.0);
    }
  }
  outFragColor = vec4(pow(color, vec3(0.4545)), 1.0);
}
