#version 450
layout(location = 0) in dvec2 wide;
layout(xfb_buffer = 0, xfb_stride = 32) out gl_PerVertex { layout(xfb_offset = 16) vec4 gl_Position; };
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out Captured { dvec2 wide; float narrow[2]; } captured;
layout(location = 4, xfb_buffer = 2, xfb_offset = 4, xfb_stride = 12) out uvec2 halves;
void main() {
  gl_Position = vec4(wide, 0, 1);
  captured.wide = wide * 1e300lf;
  captured.narrow = float[](1e-40, 3.4028234e38);
  halves = unpackDouble2x32(wide.x);
}
