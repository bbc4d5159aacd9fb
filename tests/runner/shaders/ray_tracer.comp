#version 450
// Mirrored spheres under a sky.
layout(local_size_x = 8, local_size_y = 8) in;
struct Sphere { vec3 centre; float radius; vec3 colour; float shine; };
layout(binding = 0) readonly buffer Scene { Sphere spheres[]; };
layout(binding = 1) uniform samplerCube sky;
layout(binding = 2, rgba16f) uniform writeonly image2D picture;
const vec3 SUN = vec3(0, 0.8, -0.6);

int first_hit(vec3 origin, vec3 direction, out float nearest) {
  int hit = -1;
  nearest = 1e9;
  for (int n = 0; n < spheres.length(); n++) {
    vec3 to_centre = spheres[n].centre - origin;
    float along = dot(to_centre, direction);
    float inside = along * along - dot(to_centre, to_centre) + spheres[n].radius * spheres[n].radius;
    float t = along - sqrt(max(inside, 0.0));
    if (inside > 0.0 && t > 0.01 && t < nearest) { nearest = t; hit = n; }
  }
  return hit;
}

void main() {
  vec2 at = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(picture)) * 2.0 - 1.0;
  vec3 origin = vec3(0), direction = normalize(vec3(at, 1)), colour = vec3(0);
  float share = 1.0, t;
  for (int bounce = 0; bounce < 3; bounce++) {
    int hit = first_hit(origin, direction, t);
    if (hit < 0) break;
    Sphere sphere = spheres[hit];
    origin += direction * t;
    vec3 normal = normalize(origin - sphere.centre);
    colour += share * (1.0 - sphere.shine) * sphere.colour * max(dot(normal, SUN), 0.0);
    share *= sphere.shine;
    direction = reflect(direction, normal);
  }
  colour += share * texture(sky, direction).rgb;
  imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(colour, 1));
}
