#version 450
layout(binding = 0) buffer Data { vec3 a, b, c; ivec2 i, j; uvec2 u, v; vec4 q; double d; };
void main() {
  a = round(a) + roundEven(b) + trunc(c) + abs(a) + sign(b) + floor(c) + ceil(a) + fract(b);
  b = radians(a) + degrees(a) + sin(a) + cos(a) + tan(a) + asin(a) + acos(a) + atan(a) + atan(a, b);
  c = sinh(b) + cosh(b) + tanh(b) + asinh(b) + acosh(b) + atanh(b) + mod(a, b) / -c;
  a = pow(b, c) + exp(b) + log(b) + exp2(b) + log2(b) + sqrt(b) + inversesqrt(b) + modf(b, c);
  b = min(a, c) + max(a, c) + clamp(a, b, c) + step(a, c) + smoothstep(a, b, c) + fma(a, b, c);
  c = cross(a, b) * distance(a, b) + faceforward(a, b, c) + reflect(a, b) + refract(a, b, 0.5);
  a.xy = ldexp(frexp(b.xy, i), j) + intBitsToFloat(i) + mix(a.xy, b.xy, isnan(c.xy));
  i = abs(j) + sign(j) + min(i, j) + max(i, j) + clamp(i, j, ivec2(9)) + findLSB(j) + findMSB(j);
  u = min(u, v) + max(u, v) + clamp(u, v, uvec2(9)) + findMSB(v) + bitCount(v) + bitfieldReverse(v);
  j = bitfieldExtract(i, 1, 3) + bitfieldInsert(i, j, 2, 4) + i % j + i / j + (i >> v) + ~j;
  v = bitfieldExtract(u, 1, 3) + uaddCarry(u, v, u) + usubBorrow(u, v, u) + u % v + u / v + (u >> i);
  umulExtended(u, v, u, v);
  imulExtended(i, j, i, j);
  u.x = packSnorm4x8(q) ^ packUnorm4x8(q) ^ packSnorm2x16(q.xy) ^ packUnorm2x16(q.xy) ^ packHalf2x16(q.zw);
  q = unpackSnorm4x8(u.x) + unpackUnorm4x8(u.y);
  q.wx = unpackSnorm2x16(v.x) + unpackUnorm2x16(v.y) + unpackHalf2x16(u.x);
  bool odd = any(isinf(q)) ^^ all(not(lessThanEqual(a, b))) == (a != c);
  d = odd ? packDouble2x32(u) : (a * b)[i.x & 1];
}
