// target: vulkan1.2
#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Owner;
struct Links { Node left, right; };
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Links links; Owner owner; int value; };
layout(buffer_reference) buffer Owner { Node head; Owner next; float weights[]; };
layout(push_constant) uniform Push { Owner owner; uvec2 address; };
Node last(restrict Node node) {
  while (uint64_t(node.links.right) != 0) node = node.value < 0 ? node.links.left : node.links.right;
  return node;
}
void main() {
  Node found[2] = {last(owner.next.head), Node(address) + 1};
  found[1].links = found[0].links;
  found[0].owner.weights[atomicAdd(found[1].value, 1)] = uvec2(found[0]).x;
}
