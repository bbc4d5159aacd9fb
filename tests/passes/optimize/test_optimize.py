"""What `-O` and its passes make of shaders. `test_soundness.py` has what they must leave alone."""

import re
from collections import Counter

import pytest

import spvdialect
from spvdialect import cli
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.passes import PassManager
from spvdialect.passes.registry import find_pass, pass_names
from support import oracles, specs

PRELUDE = """#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) in vec4 a;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform U { vec4 v; vec4 table[4]; };
layout(binding = 1) buffer B { float data[]; };
struct S { vec2 p; float q; float r; };
"""

# The source after the prelude, and how often these instructions are left.
CASES = {
    "early returns": (
        """float f(float x) { if (x > 1) return 1; if (x < 0) return 0; return x; }
        void main() { color = vec4(f(a.x), f(a.y), 0, 0); }""",
        "FunctionCall 0, Variable 0, Label 1, Select 4",
    ),
    "structs and private globals": (
        """S g; void set(out S s) { s.p = a.xy; s.q = a.z; }
        void main() { set(g); g.p.y += 1; color = vec4(g.p, g.q, 1); }""",
        "Variable 0, AccessChain 0, Store 1",
    ),
    "a struct through a join": (
        """void main() { S s = S(a.xy, 1, 2); if (n > 0) { data[0] = 1; s = S(a.zw, a.x, 3); }
        color = vec4(s.q); }""",
        "Phi 1, CompositeConstruct 1",
    ),
    "a constant table": (
        """float at(int i) { float w[3]; w[0] = 1; w[1] = 4; w[2] = 6; return w[i]; }
        void main() { color = vec4(at(n), at(n + 1), 0, 0); }""",
        "Variable 0, Store 1",
    ),
    "a copy of a uniform array": (
        "void main() { vec4 t[4] = table; color = t[n]; }",
        "Variable 0, Load 2, Store 1",
    ),
    "a loop that asks": (
        """void main() { float t[4]; [[unroll]] for (int i = 0; i < 4; i++) t[i] = data[i] * a.x;
        color = vec4(t[0], t[1], t[2], t[3]); }""",
        "LoopMerge 0, Variable 0, FMul 4",
    ),
    "a long loop that asks": (
        """void main() { [[unroll]] for (int i = 0; i < 256; i++) { if (i > n) return;
        float t[2]; [[unroll]] for (int j = 0; j < 2; j++) t[j] = data[i + j];
        data[i] = t[0] * t[1]; } }""",
        "LoopMerge 1, Variable 0, FMul 1",
    ),
    "a long loop that frees an array": (
        """void main() { float t[200]; [[unroll]] for (int i = 0; i < 200; i++) t[i] = data[i + n];
        [[unroll]] for (int i = 0; i < 200; i++) data[i] = t[199 - i] * a.x; }""",
        "LoopMerge 0, Variable 0, FMul 200",
    ),
    "a loop that forbids it": (
        "void main() { [[dont_unroll]] for (int i = 0; i < 1; i++) data[i] = 1; }",
        "LoopMerge 1",
    ),
    "a nest with an unknown count": (
        """void main() { [[unroll]] for (int i = 0; i < 4; i++)
        [[unroll]] for (int j = 0; j < n; j++) data[i + j] += 1; }""",
        "LoopMerge 2",
    ),
    "a triangular nest": (
        """void main() { [[unroll]] for (int i = 0; i < 4; i++)
        [[unroll]] for (int j = 0; j < i; j++) data[i * 4 + j] = 1; }""",
        "LoopMerge 0, Store 6",
    ),
    "a dead loop": (
        "void main() { float s = 0; for (int i = 0; i < n; i++) s += data[i]; color = a; }",
        "LoopMerge 0, Load 1",
    ),
    "a break without a selection": (
        "void main() { for (int i = 0; i < n; i++) { if (data[i] > 0) break; data[i] = 1; } }",
        "SelectionMerge 0, BranchConditional 2",
    ),
    "a loop that runs once": (
        """void main() { vec4 c; do { if (n > 0) { c = a; break; } c = -a; } while (false);
        color = c; }""",
        "LoopMerge 0, Label 1",
    ),
    "loads and stores": (
        "void main() { data[0] = a.x; data[1] = 2; data[0] = data[0] + data[1]; color = v + v; }",
        "Load 2, Store 3",
    ),
    "a repeated condition": (
        "void main() { if (n > 0) { data[0] = 1; if (n > 0) data[1] = 1; else data[2] = 1; } }",
        "SelectionMerge 1, Store 2",
    ),
    "swizzles": (
        "void main() { vec4 c = a; c.xy = a.wz; c.zw = c.yx; color = c.wzyx; }",
        "VectorShuffle 1, CompositeInsert 0, CompositeExtract 0",
    ),
    "a lane that nothing reads": (
        "void main() { vec4 c = a; c.w = sin(a.x); color = vec4((c * v).xyz, 1); }",
        "ExtInst 0",
    ),
    "an output in parts": (
        "void main() { color.x = 1; color.yzw = a.xyz; if (n > 0) color.x = 2; }",
        "Store 1, AccessChain 0, Label 1",
    ),
    "an output that may stay unwritten": (
        "void main() { color.x = 1; if (n > 0) color.y = 2; }",
        "Store 2",
    ),
    "approximations": (
        """void main() { float x = 2; mat2 m = mat2(x, 1, 0, x);
        color = vec4(m * m * vec2(x), pow(x, 3), dot(vec2(x), normalize(vec2(x, 0)))); }""",
        "ExtInst 0, MatrixTimesMatrix 0, MatrixTimesVector 0, Dot 0, CompositeConstruct 0",
    ),
}


def instructions(binary):
    bodies = oracles.disassemble(binary).partition("= OpFunction ")[2]
    return Counter(re.findall(r"\bOp(\w+)", bodies))


def optimized(binary, pipeline="optimize"):
    module = spvdialect.deserialize(binary)
    PassManager(pipeline).run(module)
    return spvdialect.serialize(module)


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    source, counts = CASES[case]
    before = oracles.glslang(PRELUDE + source, "frag")
    after = optimized(before)
    oracles.validate(after, "vulkan1.1")
    expected = {name: int(count) for name, count in map(str.split, counts.split(", "))}
    found = instructions(after)
    assert {name: found[name] for name in expected} == expected
    assert oracles.behaviour(before, after) == "same"


@pytest.mark.parametrize("flag", ["-g", "-gVS"])
@pytest.mark.parametrize("case", [*CASES][:4])
def test_debug_information_changes_no_code(case, flag):
    plain, described = (
        optimized(oracles.glslang(PRELUDE + CASES[case][0], "frag", *flags))
        for flags in ((), (flag,))
    )
    oracles.validate(described, "vulkan1.1")
    assert instructions(optimized(described, "strip-debug")) == instructions(plain)
    assert re.search(r"OpLine|DebugLine", oracles.disassemble(described))


def test_one_option_keeps_floats_exact():
    binary = oracles.glslang(
        PRELUDE + "void main() { float x = 1; color = a * 0 + sin(x); }", "frag"
    )
    assert not instructions(optimized(binary))["ExtInst"]
    exact = instructions(optimized(binary, "optimize{inexact=false}"))
    assert (exact["ExtInst"], exact["VectorTimesScalar"]) == (1, 1)


def test_an_invariant_output_keeps_floats_exact():
    source = "#version 450\ninvariant gl_Position; layout(location = 0) in vec4 p;"
    binary = oracles.glslang(source + "void main() { gl_Position = p * 3 * 0.1; }", "vert")
    assert instructions(optimized(binary))["VectorTimesScalar"] == 2


def test_growth_has_a_bound():
    levels = (f"float f{n + 1}(float x) {{ return f{n}(f{n}(x)); }}" for n in range(40))
    source = f"float f0(float x) {{ return x * a.x; }} {' '.join(levels)} void main() {{"
    source += "[[unroll]] for (int i = 0; i < 1000000; i++) data[i] = 1; color.x = f40(a.y); }"
    binary = oracles.glslang(PRELUDE + source, "frag")
    after = optimized(binary, "mem2reg, inline{max-growth=2000}, unroll-loops{max-growth=2000}")
    oracles.validate(after)
    found = instructions(after)
    assert found["LoopMerge"] == 1 and found["FunctionCall"]
    assert found.total() < instructions(binary).total() + 2000


def test_the_command(tmp_path, capfd):
    (tmp_path / "in.spv").write_bytes(oracles.glslang(PRELUDE + CASES["swizzles"][0], "frag"))
    assert cli.run(["opt", "-O", str(tmp_path / "in.spv"), "-o", str(tmp_path / "out.spv")]) == 0
    assert not instructions((tmp_path / "out.spv").read_bytes())["Variable"]
    assert cli.run(["opt", "-O=inexact=false", str(tmp_path / "in.spv")]) == 0
    assert "spirv.VectorShuffle" in capfd.readouterr().out


def test_a_faulty_module_is_refused_before_it_is_changed():
    module = spvdialect.deserialize(oracles.glslang(PRELUDE + CASES["swizzles"][0], "frag"))
    next(module.walk(spirv.ReturnOp)).erase()
    text = str(module)
    with pytest.raises(Error, match="terminator"):
        spvdialect.optimize(module)
    assert str(module) == text


PASSES = [name for name in pass_names() if ".passes.optimize." in find_pass(name).__module__]


def test_each_pass_alone_keeps_the_corpus_valid():
    """SPVDIALECT_SEEDS=374 takes all of it."""
    paths = sorted(oracles.shared("corpus").glob("*/*"))
    for path in paths[:: max(1, len(paths) // len(specs.seeds(12)))]:
        binary = oracles.tool("spirv-as", "--target-env", path.parent.name, "-o", "-", path)
        for result in {optimized(binary, name) for name in PASSES}:
            oracles.validate(result)


def test_narrow_numbers_behind_an_address_ask_nothing_of_push_constants():
    source = """#version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_shader_16bit_storage : require
        layout(buffer_reference) buffer Halves { float16_t at[]; };
        layout(push_constant) uniform P { Halves halves; };
        void main() { halves.at[0] = halves.at[1]; }"""
    binary = oracles.glslang(source)
    oracles.validate(optimized(binary))
    oracles.assert_round_trips(binary)


def test_narrow_numbers_behind_an_address_let_it_be_cast():
    source = """#version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_shader_16bit_storage : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        layout(buffer_reference) buffer Halves { float16_t at[]; };
        layout(push_constant) uniform P { uvec2 address; };
        void main() { Halves(address).at[0] = Halves(address).at[1]; }"""
    binary = oracles.glslang(source)
    oracles.validate(optimized(binary))
    oracles.assert_round_trips(binary)


@pytest.mark.parametrize("size", ["local_size_x = 96", "local_size_x_id = 0"])
def test_the_workgroup_size_stays_before_a_matrix_of_the_workgroup(size):
    source = f"""#version 450
        #extension GL_KHR_cooperative_matrix : require
        #extension GL_KHR_memory_scope_semantics : require
        #pragma use_vulkan_memory_model
        layout({size}) in;
        layout(binding = 0) buffer B {{ float data[]; }};
        #define TILE coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseAccumulator>
        void main() {{ coopMatStore(TILE(2), data, 0, 16, gl_CooperativeMatrixLayoutRowMajor); }}"""
    binary = oracles.glslang(source, "comp", "--target-env", "vulkan1.3")
    oracles.validate(optimized(binary))
    oracles.assert_round_trips(binary)
