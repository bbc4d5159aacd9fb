#version 450
// One direction of a Gaussian blur, with two texels in each linear sample.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) uniform writeonly image2D target;
layout(push_constant) uniform Pass { vec2 direction; };

vec4 both_sides(sampler2D image, vec2 at, vec2 away) {
  return texture(image, at - away) + texture(image, at + away);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(target)))) return;
  vec2 texel = 1.0 / vec2(textureSize(source, 0)), at = (vec2(pixel) + 0.5) * texel;
  // The binomial weights 1 4 6 4 1.
  vec4 sum = 6.0 * texture(source, at) + 5.0 * both_sides(source, at, 1.2 * direction * texel);
  imageStore(target, pixel, sum / 16.0);
}
