"""What ops compute on the CPU device, against lavapipe."""

import numpy as np
import pytest
from llvmlite import binding

import spvdialect
from spvdialect.export.llvm_ir import to_llvm_ir
from spvdialect.passes import PassManager
from support.oracles import glslang, optimize, require_vulkan, tool

COUNT = 12
HEAD = f"""#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = {COUNT}) in;
layout(binding = 0) buffer F {{ vec4 floats[{COUNT}][4]; }};
layout(binding = 1) buffer I {{ ivec4 ints[{COUNT}][2]; }};
layout(binding = 2) buffer R {{ float reals[{COUNT}][256]; }};
layout(binding = 3) buffer W {{ int words[{COUNT}][256]; }};
#define ID gl_LocalInvocationIndex
int n = 0, m = 0;
void put(float x) {{ reals[ID][n++] = x; }}
void put(int x) {{ words[ID][m++] = x; }}
void put(uint x) {{ put(int(x)); }}
void put(vec4 v) {{ for (int k = 0; k < 4; k++) put(v[k]); }}
void put(ivec4 v) {{ for (int k = 0; k < 4; k++) put(v[k]); }}
void put(uvec4 v) {{ put(ivec4(v)); }}
void put(mat4 x) {{ for (int k = 0; k < 4; k++) put(x[k]); }}
"""
INPUTS = """vec4 a = floats[ID][0], b = floats[ID][1], c = floats[ID][2], d = floats[ID][3];
ivec4 i = ints[ID][0], j = ints[ID][1]; uvec4 u = uvec4(i), v = uvec4(j); float x = a.x, y = b.x;
"""
LAYOUTS = """
struct Inner { vec3 p; float q; mat3x2 r; bool s; };
layout(binding = 4, %s) buffer L {
  float first; layout(row_major) mat3x4 rows[2]; Inner inner[2]; mat2 columns; vec3 tail[];
};"""
THROUGH_LAYOUT = """
Inner copy = inner[ID & 1]; put(copy.p.z); put(copy.q); put(mat4(copy.r)); put(mat4(rows[1]));
put(rows[ID & 1][ID % 3]); put(rows[0][2][ID & 3]); put(mat4(columns)); put(tail.length());
put(tail[ID].y); barrier();
if (ID == 1) { copy.s = true; inner[0] = copy; rows[0] = mat3x4(a, b, c); rows[1][2] = d; }
"""

CASES = {
    "rounding": """
        put(roundEven(a * 9)); put(round(a * 9)); put(trunc(a * 9)); put(floor(a)); put(ceil(a));
        put(fract(a)); put(abs(a)); put(sign(a)); put(mod(a * 9, b)); put(modf(a * 9, d));
        put(d); put(frexp(a * 99, j)); put(j); put(ldexp(a, i & 7)); put(ivec4(a * 9));
        put(uvec4(abs(a * 9))); put(vec4(i)); put(vec4(u)); put(vec4(f16vec4(a)));
        put(float(double(x) / y));""",
    "transcendental": """
        put(sin(x)); put(cos(x)); put(tan(x)); put(asin(x)); put(acos(x)); put(atan(x));
        put(atan(x, y)); put(sinh(x)); put(cosh(x)); put(tanh(x)); put(asinh(x));
        put(acosh(x + 3)); put(atanh(x)); put(pow(x + 2, y)); put(exp(x)); put(exp2(x));
        put(log(x + 2)); put(log2(x + 2)); put(sqrt(x + 2)); put(inversesqrt(x + 2));
        put(radians(x)); put(degrees(x));""",
    "geometry": """
        put(min(a, b)); put(max(a, y)); put(clamp(a, -.2, .3)); put(mix(a, b, c));
        put(step(a, b)); put(mix(a, b, lessThan(c, d))); put(smoothstep(-.5, .7, a));
        put(fma(a, b, c)); put(length(a)); put(length(x)); put(distance(a, b));
        put(cross(a.xyz, b.zyx).xyzz); put(normalize(a)); put(faceforward(a, b, c));
        put(reflect(a, b)); put(refract(a, b, 1.3)); put(dot(a, b));
        put(int(any(lessThan(a, b)))); put(int(all(lessThan(a.xy, b.xy))));
        put(int(isinf(intBitsToFloat(0x7f7ffffe + int(ID)))));""",
    "matrices": """
        mat4 p = mat4(a, b, c, d) + mat4(3); mat2x4 q = mat2x4(c, a); put(p * a); put(a * p);
        put(mat4(p * q)); put(p * x); put(mat4(transpose(q))); put(inverse(p));
        put(mat4(outerProduct(a.xyz, b.xy))); put(determinant(p)); put(mat4(inverse(mat3(p))));""",
    "integers": """
        ivec4 s = (j & 15) + 1; put(abs(i)); put(sign(i)); put(min(i, j)); put(max(u, v));
        put(clamp(i, -5, 99)); put(clamp(u, 5u, 1u << 31)); put(i / s); put(u / uvec4(s));
        put(abs(i) % s); put(i << s); put(i >> s); put(u >> s); put(~i); put(-i);
        put(findLSB(i)); put(findMSB(i)); put(findMSB(u)); put(bitCount(i));
        put(bitfieldReverse(i)); put(bitfieldExtract(i, s.x, s.y - 1));
        put(bitfieldExtract(u, s.x, s.y - 1)); put(bitfieldInsert(i, j, s.x, s.y - 1));
        put(bitfieldExtract(i, 0, 32)); uvec4 h, l; put(uaddCarry(u, v, h)); put(h);
        put(usubBorrow(u, v, h)); put(h); umulExtended(u, v, h, l); put(h); put(l); ivec4 g, k;
        imulExtended(i, j, g, k); put(g); put(k); put(ivec4(i8vec4(i)));
        put(int(int64_t(i.x) * j.x >> 20));""",
    "packing": """
        put(packSnorm4x8(a)); put(packUnorm4x8(a)); put(packSnorm2x16(a.xy));
        put(packUnorm2x16(a.xy)); put(unpackHalf2x16(packHalf2x16(a.xy)).xyxy);
        put(unpackSnorm4x8(u.x)); put(unpackUnorm4x8(u.x)); put(unpackSnorm2x16(u.x).xyxy);
        put(unpackUnorm2x16(u.x).xyxy); put(floatBitsToInt(a));
        put(unpackDouble2x32(double(x)).yyyy);
        put(float(packDouble2x32(uvec2(0, 0x40100000 + ID))));""",
    "variables": (
        """
        layout(constant_id = 0) const int N = 5; const int TWICE = N * 2;
        const vec3 TABLE[3] = {vec3(1), vec3(2, 3, 4), vec3(5)}; struct S { bool b; bvec3 c;
        int k; }; void bump(inout int k, out S s) { k += N;
        s = S(k > 0, bvec3(k & 1, k & 2, k & 4), k); }""",
        """
        int own[TWICE]; int big[3000]; for (int k = 0; k < TWICE; k++) own[k] = k * i.x;
        put(own[u.y % TWICE]); put(TABLE[ID % 3][u.x % 3]); S s; bump(own[ID % 7], s);
        put(int(s.b)); s.c[ID % 3] = !s.c[u.x % 3]; put(ivec4(s.c, s.k)); big[ID * 99] = j.x;
        barrier(); put(big[ID * 99]); a[ID & 3] = 7; put(a);
        put(gl_WorkGroupSize.x + gl_NumWorkGroups.y);""",
    ),
    "barriers_and_atomics": (
        f"""
        shared int ring[{COUNT}]; shared int sum, least, bits, once; shared uint most;
        int pass(int k) {{ ring[ID] = k; barrier(); k = ring[(ID + 5) % {COUNT}]; barrier();
        return k; }}""",
        """
        if (ID == 0) { sum = least = bits = once = 0; most = 0;
        } for (int k = 0; k < 3; k++) { while ((i.x & 3) != 0) i.x++; i.x += pass(i.x + k);
        } put(i.x); atomicAdd(sum, j.x); atomicMin(least, j.x); atomicMax(most, v.x);
        atomicXor(bits, j.y); if (atomicCompSwap(once, 0, 7) == 0) atomicAdd(sum, 1);
        memoryBarrierShared(); barrier(); if (ID > 9) return; put(ivec4(sum, least, bits, once));
        put(most);""",
    ),
    **{name: (LAYOUTS % name, THROUGH_LAYOUT) for name in ("std140", "std430", "scalar")},
}  # fmt: skip


def results(binary, device, uses_layout):
    rng = np.random.default_rng(7)
    ints = rng.integers(-(2**31), 2**31, (COUNT, 8), dtype=np.int32)
    ints[0], ints[1] = 0, -1
    buffers = [rng.uniform(-0.9, 0.9, (COUNT, 16)).astype(np.float32), ints]
    buffers += [np.zeros((COUNT, 256), np.float32), np.zeros((COUNT, 256), np.int32)]
    buffers += [np.arange(1, 241, dtype=np.float32)] * uses_layout
    spvdialect.run(binary, buffers=buffers, groups=(1, 1, 1), device=device)
    return buffers[2:]


@pytest.mark.parametrize("name", CASES)
def test_agrees_with_the_driver(name):
    require_vulkan()
    top, body = CASES[name] if isinstance(CASES[name], tuple) else ("", CASES[name])
    source, uses_layout = f"{HEAD}{top}\nvoid main() {{ {INPUTS}{body} }}", body is THROUGH_LAYOUT
    plain = glslang(source)
    reals, *exact = results(plain, "vulkan", uses_layout)
    # SPIR-V 1.5 copies between layouts with OpCopyLogical.
    others = [optimize(glslang(source, "comp", "--target-env", "vulkan1.2"))] if top else []
    for binary in (plain, *others):
        got, *rest = results(binary, "cpu", uses_layout)
        np.testing.assert_allclose(got, reals, rtol=1e-3, atol=1e-3)
        for ours, theirs in zip(rest, exact, strict=True):
            np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("name", CASES)
def test_llvm_takes_the_lowering(name):
    top, body = CASES[name] if isinstance(CASES[name], tuple) else ("", CASES[name])
    module = spvdialect.deserialize(
        glslang(f"{HEAD}{top}\nvoid main() {{ {INPUTS}{body} }}", "comp", "-gV")
    )
    PassManager("convert-spirv-to-llvm").run(module)
    text = str(module)
    assert str(spvdialect.parse(text)) == text
    assert b"define void @main()" in tool("mlir-translate", "--mlir-to-llvmir", data=text.encode())
    parsed = binding.parse_assembly(to_llvm_ir(module))
    parsed.verify()
    assert not parsed.get_function("main").is_declaration


@pytest.mark.parametrize("size", [(3, 2, 5), (1, 4, 1), (16, 1, 1)])
def test_built_in_ids(size):
    source = """#version 450
    layout(local_size_x = %d, local_size_y = %d, local_size_z = %d) in;
    layout(binding = 0) buffer A { uvec4 ids[][3]; };
    void main() {
      uvec3 at = gl_GlobalInvocationID, all = gl_NumWorkGroups * gl_WorkGroupSize;
      ids[(at.z * all.y + at.y) * all.x + at.x] = uvec4[](uvec4(at, 0),
        uvec4(gl_LocalInvocationID, gl_LocalInvocationIndex), uvec4(gl_WorkGroupID, 0));
    }"""
    groups = (2, 3, 2)
    places = np.array([*np.ndindex(*np.multiply(size, groups)[::-1])])[:, ::-1]
    ids = np.zeros((len(places), 3, 4), np.uint32)
    spvdialect.run(glslang(source % size), buffers=[ids], groups=groups)
    local = places % size
    np.testing.assert_array_equal(ids[:, :, :3], np.stack([places, local, places // size], 1))
    np.testing.assert_array_equal(ids[:, 1, 3], local @ [1, size[0], size[0] * size[1]])


def test_clocks_tick():
    source = """#version 450
    #extension GL_ARB_shader_clock : require
    #extension GL_ARB_gpu_shader_int64 : require
    #extension GL_EXT_shader_realtime_clock : require
    layout(local_size_x = 4) in; layout(binding = 0) buffer A { uint64_t whole; uvec2 halves; };
    void main() { whole = clockARB(); halves = clockRealtime2x32EXT(); }"""
    program, ticks = spvdialect.load(glslang(source)), np.zeros((2, 2), np.uint64)
    for row in ticks:
        program([row])
    assert ticks[0, 0] > 0 and (ticks[1] > ticks[0, ::-1]).all()


def test_blocks_of_workgroup_memory_lie_over_each_other():
    source = """#version 450
    #extension GL_EXT_shared_memory_block : require
    layout(local_size_x = 100) in; layout(binding = 0) buffer A { uint a[]; };
    shared Pairs { layout(offset = 8) uvec2 pairs[40]; }; shared Words { uint words[100]; };
    void main() {
      uint id = gl_LocalInvocationIndex; words[id] = id; barrier(); a[id] = pairs[id % 40].y;
    }"""
    a = np.zeros(100, np.uint32)
    spvdialect.run(glslang(source, "comp", "--target-env", "vulkan1.2"), [a])
    assert a.tolist() == [3 + n % 40 * 2 for n in range(100)]
