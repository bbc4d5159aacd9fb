// target: vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec3 colour;
layout(location = 1) rayPayloadEXT bool shadowed;
hitAttributeEXT vec3 normal;
void main() {
  vec3 where = gl_WorldRayOriginEXT + gl_WorldRayDirectionEXT * gl_HitTEXT;
  shadowed = true;
  traceRayEXT(scene, gl_IncomingRayFlagsEXT, 0xff, 0, 0, 1, where, 0.01, gl_WorldToObjectEXT[1], 100, 1);
  colour = shadowed ? vec3(gl_InstanceCustomIndexEXT + gl_PrimitiveID) : gl_ObjectToWorldEXT * vec4(normal, 0);
}
