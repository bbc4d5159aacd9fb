#version 450
// Counts the values of each channel in a row of an image, and keeps each column's greatest.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8ui) uniform readonly uimage2D picture;
layout(binding = 1, r32ui) uniform uimage2D counts;
layout(binding = 2, r32i) uniform iimageBuffer peaks;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(picture)))) return;
  uvec4 colour = imageLoad(picture, pixel);
  for (int channel = 0; channel < 4; channel++)
    imageAtomicAdd(counts, ivec2(colour[channel] >> 4, channel), 1u);
  imageAtomicMax(peaks, pixel.x, int(colour.r) - 300);
}
