// target: vulkan1.2
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
#extension GL_EXT_debug_printf : require
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(binding = 0) buffer Data { int n; float values[]; };
int calls = 1;
void main() {
  [[unroll]] for (int i = 0; i < 4; i++) values[i] = 0;
  [[dont_unroll, dependency_infinite]] for (int i = 0; i < n; i++) values[i]++;
  [[dependency_length(4), min_iterations(2), max_iterations(64)]] while (n > 4) n--;
  [[iteration_multiple(2), peel_count(1), partial_count(8)]] do calls *= 2; while (calls < n);
#line 100 "größe/другой file.glsl"
  [[flatten]] if (n == 1) n = 2;
  [[dont_flatten]] switch (n) { case 2: n = 3; }
  debugPrintfEXT("\"%d\" calls\t{%v2f} \\ 100%%\n", calls, vec2(values[0]));
  debugPrintfEXT("");
}
