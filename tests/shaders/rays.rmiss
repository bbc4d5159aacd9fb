// target: vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 2) uniform samplerCube sky;
layout(location = 0) rayPayloadInEXT vec3 colour;
void main() { colour = textureLod(sky, gl_WorldRayDirectionEXT, 0).rgb; }
