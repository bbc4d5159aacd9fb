// target: vulkan1.2
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_null_initializer : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Mail { uint flag; devicecoherent uint letter; nonprivate uint note; volatile uint v; };
layout(binding = 1, r32ui) uniform workgroupcoherent uimage2D board;
layout(binding = 2, r32i) uniform volatile iimage2D ticker;
shared uint seen[2] = {};
void main() {
  letter = note + v;
  atomicStore(flag, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
  while (atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsMakeVisible) == 0) {}
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  seen[1] = letter + imageLoad(ticker, ivec2(0)).x;
  imageStore(board, ivec2(1), imageLoad(board, ivec2(seen[0])));
  memoryBarrier(gl_ScopeSubgroup, gl_StorageSemanticsImage, gl_SemanticsRelease);
}
