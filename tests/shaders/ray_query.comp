// target: vulkan1.2
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require
#extension GL_EXT_ray_tracing_position_fetch : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Hit { vec3 where; int id; };
void search(rayQueryEXT query) {
  while (rayQueryProceedEXT(query)) {
    if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionTriangleEXT) {
      if (rayQueryGetIntersectionFrontFaceEXT(query, false)) rayQueryConfirmIntersectionEXT(query);
    } else if (rayQueryGetIntersectionCandidateAABBOpaqueEXT(query)) {
      rayQueryGenerateIntersectionEXT(query, rayQueryGetRayTMinEXT(query));
    } else {
      rayQueryTerminateEXT(query);
    }
  }
}
void main() {
  rayQueryEXT q;
  rayQueryInitializeEXT(q, scene, gl_RayFlagsSkipAABBEXT, 0xff, where, 0.01, vec3(0, 0, 1), 100);
  search(q);
  vec3 corners[3];
  rayQueryGetIntersectionTriangleVertexPositionsEXT(q, true, corners);
  where = rayQueryGetWorldRayOriginEXT(q) + rayQueryGetWorldRayDirectionEXT(q) * rayQueryGetIntersectionTEXT(q, true);
  where += rayQueryGetIntersectionObjectToWorldEXT(q, true) * vec4(corners[0], 1);
  where += rayQueryGetIntersectionWorldToObjectEXT(q, true)[3] + rayQueryGetIntersectionBarycentricsEXT(q, true).xyx;
  where += rayQueryGetIntersectionObjectRayOriginEXT(q, true) + rayQueryGetIntersectionObjectRayDirectionEXT(q, true);
  id = rayQueryGetIntersectionInstanceIdEXT(q, true) + rayQueryGetIntersectionInstanceCustomIndexEXT(q, true);
  id += rayQueryGetIntersectionGeometryIndexEXT(q, true) + rayQueryGetIntersectionPrimitiveIndexEXT(q, true);
  id += int(rayQueryGetRayFlagsEXT(q) + rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT(q, true));
}
