#version 450
// Says which texels are no numbers.
#extension GL_EXT_debug_printf : require
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba32f) uniform readonly image2D picture;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  vec4 colour = imageLoad(picture, pixel);
  if (isnan(colour.r)) debugPrintfEXT("%d,%d has alpha %.2f\n", pixel.x, pixel.y, colour.a);
}
