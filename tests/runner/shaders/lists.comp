#version 450
// Sums linked lists whose nodes point into other buffers.
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 8) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 4) buffer Number { int value; };
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; Number number; };
layout(buffer_reference, buffer_reference_align = 8) buffer Heads { uvec2 words[]; };
layout(push_constant) uniform Job { Heads heads; Number sums; Number visits; };

void main() {
  uint n = gl_GlobalInvocationID.x;
  int sum = 0;
  for (Node node = Node(heads.words[n]); uint64_t(node) != 0; node = node.next) {
    sum += node.number.value;
    atomicAdd(visits.value, 1);
  }
  sums[n].value = sum;
  heads.words[n] = uvec2(sums + n);
}
