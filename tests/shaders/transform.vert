// target: vulkan1.0
#version 450
#extension GL_ARB_shader_draw_parameters : require
#extension GL_EXT_multiview : require
struct Bone { mat4x3 pose; vec3 pivot; float weights[2]; };
layout(std140, binding = 0) uniform Scene {
  layout(row_major) mat4 view[2];
  layout(column_major, offset = 144) mat3 normal;
  layout(row_major) mat2x3 skew;
  Bone root;
} scene;
layout(std430, set = 1, binding = 0) readonly buffer Bones { Bone bones[]; };
layout(push_constant) uniform Push { layout(offset = 16) vec4 plane; bool flip; } push;
layout(location = 0) in vec3 position;
layout(location = 1) in uvec2 joints;
layout(location = 2) in mat2 twist;
layout(location = 0) out Varyings { flat int id; noperspective vec2 uv; centroid vec3 normal; } next;
layout(location = 3, component = 2) out vec2 packed_tail;
invariant gl_Position;
out float gl_ClipDistance[1];
out float gl_CullDistance[1];
void main() {
  Bone bone = push.flip ? bones[joints.x % bones.length()] : scene.root;
  precise vec3 world = bone.pose * vec4(position - bone.pivot, 1) * bone.weights[joints.y & 1];
  mat3 basis = transpose(inverse(scene.normal)) * determinant(twist) + outerProduct(world, position);
  gl_Position = scene.view[gl_ViewIndex] * scene.view[0] * vec4(world, 1);
  gl_PointSize = 1;
  gl_ClipDistance[0] = dot(gl_Position, push.plane);
  gl_CullDistance[0] = -0.0;
  next.id = gl_VertexIndex + gl_InstanceIndex - gl_BaseVertexARB + gl_DrawIDARB;
  next.uv = world * scene.skew;
  next.normal = matrixCompMult(basis, mat3(2))[1];
  packed_tail.yx = twist[0];
}
