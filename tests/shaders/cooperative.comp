// target: vulkan1.3
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const uint rows = 16;
layout(binding = 0) buffer Halves { float16_t halves[]; };
layout(binding = 1) coherent buffer Floats { float floats[]; };
void main() {
  coopmat<float16_t, gl_ScopeSubgroup, rows, 8, gl_MatrixUseA> a;
  coopmat<float16_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
  coopmat<float, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator> c =
      coopmat<float, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator>(0);
  coopMatLoad(a, halves, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(b, halves, 128, 8, gl_CooperativeMatrixLayoutColumnMajor);
  c = -coopMatMulAdd(a, b + b, c) * 2.0;
  for (int i = 0; i < c.length(); i++) c[i] += 1;
  coopMatStore(c, floats, 0, 8, gl_CooperativeMatrixLayoutRowMajor);

  coopmat<int8_t, gl_ScopeSubgroup, rows, 8, gl_MatrixUseA> p = coopmat<int8_t, gl_ScopeSubgroup, rows, 8, gl_MatrixUseA>(a);
  coopmat<uint8_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> q = coopmat<uint8_t, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB>(3);
  coopmat<int, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator> r =
      coopmat<int, gl_ScopeSubgroup, rows, 8, gl_MatrixUseAccumulator>(floats[0]);
  floats[0] = coopMatMulAdd(p, q, r, gl_MatrixOperandsSaturatingAccumulation)[0];
}
