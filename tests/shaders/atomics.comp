#version 450
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_image_load_formatted : require
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 0) coherent volatile buffer Totals { int i; uint u; uint64_t wide; float f; };
layout(binding = 1, r32i) uniform restrict iimage2DArray bins;
layout(binding = 2) uniform readonly image3D unformatted;
layout(binding = 3, rgba8) uniform writeonly imageBuffer texels;
layout(binding = 4, r32ui) uniform uimage2DMS samples;
shared uint tile[4][8];
void main() {
  tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = gl_LocalInvocationIndex;
  memoryBarrierShared();
  barrier();
  uint old = atomicAdd(tile[0][0], 1) + atomicMin(u, 2) + atomicMax(u, 3) + atomicExchange(u, 4);
  old += atomicMin(i, -1) + atomicMax(i, 1) + atomicAnd(i, 6) + atomicOr(i, 1) + atomicXor(i, 5);
  atomicCompSwap(wide, uint64_t(old), 0xfedcba9876543210ul);
  atomicMax(f, atomicMin(f, atomicAdd(f, 0.5)));
  groupMemoryBarrier();
  ivec3 at = ivec3(gl_GlobalInvocationID + gl_NumWorkGroups * gl_WorkGroupSize) % imageSize(bins);
  imageAtomicCompSwap(bins, at, 0, imageAtomicMax(bins, at, 7));
  imageAtomicOr(samples, at.xy, imageSamples(samples) - 1, old);
  imageStore(samples, at.xy, 0, imageLoad(samples, at.yx, 1));
  memoryBarrierImage();
  imageStore(texels, at.x, imageLoad(unformatted, at));
}
