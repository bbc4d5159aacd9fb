"""What `-O` must leave alone. A twin of a case shows what it would otherwise have done."""

import re

import numpy as np
import pytest

import spvdialect
from support import oracles
from support.random_programs import optimized

_EXTENSIONS = (
    "AMD_texture_gather_bias_lod",
    *("EXT_control_flow_attributes", "EXT_nonuniform_qualifier", "EXT_buffer_reference"),
    *("KHR_shader_subgroup_arithmetic", "KHR_memory_scope_semantics", "EXT_spirv_intrinsics"),
    *("EXT_demote_to_helper_invocation", "EXT_debug_printf", "ARB_shader_clock"),
    "ARB_fragment_shader_interlock",
)
DATA = "layout(binding = 0) buffer Data { int a, b, c; float x, y, z; int list[4]; };"
PIXEL = """layout(binding = 1) uniform sampler2D map;
layout(location = 0) in vec2 uv; layout(location = 1) flat in int k;
layout(location = 0) out vec4 colour;"""


def compiled(declarations, body, stage="comp", *flags):
    head = "".join(f"#extension GL_{name} : enable\n" for name in _EXTENSIONS)
    source = f"#version 460\n{head}{declarations}\nvoid main() {{ {body} }}"
    return oracles.glslang(source, stage, *flags)


def edited(binary, old, new):
    text, count = re.subn(old, new, oracles.disassemble(binary), count=1)
    assert count == 1
    return oracles.assemble(text)


class Listing:
    """A binary after `-O`."""

    def __init__(self, binary, **options):
        self.text = oracles.disassemble(optimized(binary, **options))
        code = self.text[self.text.index("OpFunction ") :]
        # A loop begins with its header, and so the merge instruction goes to the top of that.
        self.code = re.sub(
            r"(OpLabel\n)((?:(?!.*OpLabel).*\n)*?)(.*OpLoopMerge.*\n)", r"\1\3\2", code
        )

    def only(self, *names):
        """Those instructions, in their order."""
        return " ".join(name for name in re.findall(r"\bOp(\w+)", self.code) if name in names)

    def decorated(self, decoration):
        """The instructions in functions that have it."""
        ids = re.findall(rf"OpDecorate (%\w+) {decoration}\b", self.text)
        return [name for id, name in re.findall(r"(%\w+) = Op(\w+)", self.code) if id in ids]


def after(*shader, **options):
    return Listing(compiled(*shader), **options)


# Memory


@pytest.mark.parametrize("model", ["", "#pragma use_vulkan_memory_model\n"], ids=["glsl", "vulkan"])
@pytest.mark.parametrize("qualifier", ["volatile", "coherent", ""])
def test_volatile_and_coherent_accesses_all_happen(qualifier, model):
    memory = f"""layout(binding = 1) {qualifier} buffer Block {{ int v; }} block;
    layout(binding = 2) buffer Member {{ int w; {qualifier} int v; }} member;
    layout(binding = 3) {qualifier} buffer Array {{ int v; }} array[2];"""
    again = "c = 0 * {0}.v; {0}.v = 1; {0}.v = 2; a = {0}.v + {0}.v; barrier();"
    listing = after(
        model + DATA + memory, "".join(map(again.format, ("block", "member", "array[1]")))
    )
    each = "Load Store Store Store Load Load Store" if qualifier else "Store Store Store"
    assert listing.only("Load", "Store") == " ".join([each] * 3)


@pytest.mark.parametrize("qualifier", ["volatile", "coherent", ""])
def test_an_image_that_others_write_is_read_again(qualifier):
    image = f"layout(binding = 1, r32i) {qualifier} uniform iimage1D m;"
    listing = after(DATA + image, "a = imageLoad(m, 0).x + imageLoad(m, 0).y;")
    assert listing.only("ImageRead") == ("ImageRead ImageRead" if qualifier else "ImageRead")


@pytest.mark.parametrize("qualifier", ["volatile", "coherent"])
def test_a_wait_through_a_reference_stays(qualifier):
    reference = f"layout(buffer_reference) {qualifier} buffer Flag {{ int up; }};"
    given = "layout(push_constant) uniform Given { Flag flag; };"
    listing = after(DATA + reference + given, "while (flag.up == 0) {} a = 1;")
    assert listing.only("LoopMerge", "IEqual") == "LoopMerge IEqual"


def test_a_volatile_local_stays_in_memory():
    binary = compiled(DATA, "int v = a; b = v;")
    listing = Listing(edited(binary, r"(OpLoad %int %v)\b", r"\1 Volatile"))
    assert listing.only("Variable", "Load", "Store") == "Variable Load Store Load Store"
    assert not Listing(binary).only("Variable")


@pytest.mark.parametrize(
    ("other", "write"),
    [
        ("layout(binding = 1) buffer Other { int d; };", "d = 2;"),
        ("layout(binding = 1) buffer Other { float d; };", "d = 2.0;"),
        ("layout(binding = 1, r32i) uniform iimageBuffer d;", "imageStore(d, 0, ivec4(2));"),
        ("layout(buffer_reference) buffer R { int d; };layout(push_constant) uniform P { R r; };",
         "r.d = 2;"),
    ],
    ids=["buffer", "other type", "texels", "reference"],
)  # fmt: skip
def test_two_bindings_may_be_one_memory(other, write):
    assert after(DATA + other, f"a = 1; {write} b = a + 1;").only("IAdd") == "IAdd"
    assert after(DATA + other, f"{write} a = 1; b = a + 1;").only("IAdd") == ""


def test_a_store_that_another_binding_reads_is_not_dead(device):
    other = "layout(binding = 1) buffer Other { int d; };"
    data = np.zeros(10, np.int32)
    binary = optimized(
        compiled(DATA + other, "a = 1; int seen = d; a = 2; d += 5; b = seen; c = a;")
    )
    spvdialect.run(binary, [data, data], device=device)
    assert data[:3].tolist() == [7, 1, 7]


def test_two_descriptors_of_an_array_may_be_one():
    pair = "layout(binding = 1) buffer M { int v; } m[2];"
    assert after(DATA + pair, "m[0].v = 1; m[1].v = 2; a = m[0].v;").only("Load") == "Load"


def test_atomics_stay_and_change_memory():
    body = "a = 1; atomicAdd(a, 0); atomicAdd(a, 0); b = a; a = 3;"
    expected = "Store AtomicIAdd AtomicIAdd Load Store Store"
    assert after(DATA, body).only("Load", "Store", "AtomicIAdd") == expected


def test_an_acquire_shows_what_others_wrote():
    acquire = "atomicLoad(c, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire)"
    body = f"int old = a; while ({acquire} == 0) {{}} b = a - old;"
    listing = after("#pragma use_vulkan_memory_model\n" + DATA, body)
    assert listing.only("Load", "LoopMerge", "AtomicLoad") == "Load LoopMerge AtomicLoad Load"


@pytest.mark.parametrize("barrier", ["barrier();", "groupMemoryBarrier();", "wait();", ""])
def test_nothing_is_known_across_a_barrier(barrier):
    declarations = DATA + "shared int s; void wait() { barrier(); }"
    listing = after(
        declarations, f"s = 1; {barrier} int seen = s; {barrier} s = 2; {barrier} a = seen + s;"
    )
    assert listing.only("Load", "Store") == ("Store Load Store Load Store" if barrier else "Store")


def test_a_loop_of_barriers_stays():
    listing = after(DATA, "for (int i = 0; i < a; ++i) barrier();")
    assert listing.only("LoopMerge", "ControlBarrier") == "LoopMerge ControlBarrier"


def test_an_interlock_is_a_barrier():
    body = (
        "int old = a; beginInvocationInterlockARB(); a += old; endInvocationInterlockARB(); a = 0;"
    )
    assert after(DATA, body, "frag").only("Load", "Store") == "Load Load Store Store"


def test_each_vertex_gets_its_outputs():
    layout = "layout(points) in; layout(points, max_vertices = 2) out;"
    listing = after(layout, "gl_Position = vec4(1); EmitVertex();" * 2, "geom")
    assert listing.only("Store", "EmitVertex") == "Store EmitVertex Store EmitVertex"


def test_a_demotion_parts_the_stores_and_the_helpers():
    body = "a = int(helperInvocationEXT()); demote; a = int(helperInvocationEXT());"
    expected = "IsHelperInvocationEXT Store IsHelperInvocationEXT Store"
    assert after(DATA, body, "frag").only("Store", "IsHelperInvocationEXT") == expected


ROWS = "layout(binding = 1) uniform Rows { ivec4 rows[4][4]; ivec4 two[2]; };"


def test_a_local_that_is_gathered_from_several_rows_is_no_copy_of_one():
    loop = "[[loop]] for (int i = 0; i < 4; ++i) { kept[i] = rows[i][i]; list[i] = kept[i / 2].x; }"
    before = compiled(DATA + ROWS, f"ivec4 kept[4]; {loop}")
    assert oracles.behaviour(before, optimized(before)) == "same"


@pytest.mark.parametrize("length", [2, 3])
def test_a_local_gives_way_only_to_memory_that_is_as_long(length):
    body = f"ivec4 kept[{length}]; kept[0] = two[0]; kept[1] = two[1]; b = kept[a].x;"
    assert after(DATA + ROWS, body).only("Variable") == "Variable" * (length - 2)


@pytest.mark.parametrize("index", [-1, 9])
def test_an_index_that_turns_out_to_be_out_of_range_stays_valid(index):
    start = f"int i = {index}; int pair[2] = int[](a, b); ivec2 v = two[0].xy;"
    reads = "b = list[i] + two[1][i] + pair[i] + v[i] + (v + v)[i];"
    body = f"{start} if (a == 99) {{ {reads} v[i] = pair[i] = list[i] = 1; c = v.x + pair[0]; }}"
    text = after(DATA + ROWS, body).text
    assert re.search(rf"OpAccessChain .*int_{index % 2**32}\n", text)


def test_arms_whose_blocks_alternate_share_nothing_with_each_other():
    text = """OpCapability Shader
    OpCapability Linkage
    OpMemoryModel Logical GLSL450
    OpDecorate %f LinkageAttributes "f" Export
    %bool = OpTypeBool   %int = OpTypeInt 32 0   %pair = OpTypeVector %int 2
    %signature = OpTypeFunction %int %bool %bool %pair %int
    %f = OpFunction %int None %signature
    %c = OpFunctionParameter %bool   %d = OpFunctionParameter %bool
    %v = OpFunctionParameter %pair   %n = OpFunctionParameter %int
    %top = OpLabel   OpSelectionMerge %end None   OpBranchConditional %c %left %right
    %left = OpLabel   OpBranchConditional %d %end %left2
    %right = OpLabel   OpBranchConditional %d %end %right2
    %left2 = OpLabel   %a = OpCompositeExtract %int %v 0   OpReturnValue %a
    %right2 = OpLabel   %b = OpCompositeExtract %int %v 0   OpReturnValue %b
    %end = OpLabel   OpReturnValue %n
    OpFunctionEnd"""
    assert "CompositeExtract" in Listing(oracles.assemble(text)).code


# Decorations and modes


@pytest.mark.parametrize(
    "body",
    [
        "colour = texture(maps[nonuniformEXT(k)], uv);",
        "nonuniformEXT int i = k; colour = texture(maps[i], uv);",
        "colour = fetch(k);",
        "[[unroll]] for (int i = 0; i < 2; ++i) colour += fetch(k + i);",
        "if (uv.x > 0) colour = fetch(k); else colour = 2 * fetch(k);",
    ],
)
def test_non_uniform_stays_on_what_is_sampled(body):
    fetch = "vec4 fetch(int i) { return textureLod(maps[nonuniformEXT(i)], uv, 0); }"
    listing = after(f"{PIXEL} layout(binding = 2) uniform sampler2D maps[]; {fetch}", body, "frag")
    sampled = re.findall(r"OpImageSample\w+ %\w+ (%\w+)", listing.code)
    assert sampled
    assert all(f"OpDecorate {id} NonUniform" in listing.text for id in sampled)


def test_an_index_that_is_uniform_in_each_arm_picks_its_descriptor_there():
    maps = "layout(binding = 2) uniform sampler2D maps[2];"
    arms = "colour = textureLod(maps[i], uv, 0); else colour = textureLod(maps[i], uv, 1);"
    listing = after(PIXEL + maps, f"int i = k & 1; if (i == 0) {arms}", "frag")
    assert listing.only("SelectionMerge", "AccessChain").startswith("SelectionMerge")


def test_push_constants_get_no_index_that_may_differ_between_invocations():
    pushed = "layout(push_constant) uniform Push { vec4 colours[2]; };"
    arms = "if (i == 0) colour = colours[i]; else colour = -colours[i];"
    listing = after(PIXEL + pushed, f"int i = k & 1; {arms}", "frag")
    assert listing.only("SelectionMerge", "AccessChain").startswith("SelectionMerge")
    listing = after(PIXEL + pushed, "vec4 copy[2] = colours; colour = copy[k];", "frag")
    assert listing.only("Variable") == "Variable"


INEXACT = "float r = (x + 0.0) * 2.0 * 3.0 + y * 0.0; z = r;"
ARITHMETIC = ("FAdd", "FMul", "ExtInst")
AS_WRITTEN = "FAdd FMul FMul FMul FAdd"


def test_no_contraction_keeps_each_step():
    listing = after(DATA, f"precise {INEXACT}")
    assert listing.only(*ARITHMETIC) == " ".join(listing.decorated("NoContraction")) == AS_WRITTEN
    assert after(DATA, INEXACT).only(*ARITHMETIC) != AS_WRITTEN


def test_a_precise_product_is_not_shared_with_one_that_may_fuse():
    listing = after(DATA, "float p = x, q = y; x = p * q; precise float r = p * q + z; y = r;")
    assert listing.decorated("NoContraction") == ["FMul", "FAdd"]


def test_one_option_keeps_floats_exact():
    assert after(DATA, INEXACT, inexact=False).only(*ARITHMETIC) == AS_WRITTEN


def with_float_mode(mode, body):
    binary = compiled(DATA, body)
    extension = f'OpCapability {mode}\nOpExtension "SPV_KHR_float_controls"\n'
    binary = edited(binary, r"(?=%1 = OpExtInstImport)", extension)
    return Listing(edited(binary, r"(?=OpSource )", f"OpExecutionMode %main {mode} 32\n"))


@pytest.mark.parametrize("mode", ["SignedZeroInfNanPreserve", "DenormPreserve", "RoundingModeRTZ"])
def test_a_float_mode_forbids_inexact_rules(mode):
    assert with_float_mode(mode, INEXACT).only(*ARITHMETIC) == AS_WRITTEN


@pytest.mark.parametrize("mode", ["RoundingModeRTZ", "DenormFlushToZero"])
def test_constants_are_not_folded_in_another_mode_than_theirs(mode):
    body = "float p = 1e-20; for (int i = 0; i < 1; ++i) p *= 1.1e-20; x = p;"
    assert with_float_mode(mode, body).only("FMul") == "FMul"
    assert after(DATA, body).only("FMul") == ""


def test_relaxed_precision_neither_spreads_nor_goes():
    binary = compiled(DATA, "float p = x, q = y; x = p * q; y = p * q + 1;")
    product = re.search(r"(%\w+) = OpFMul", oracles.disassemble(binary))[1]
    listing = Listing(edited(binary, "(?=OpDecorate )", f"OpDecorate {product} RelaxedPrecision\n"))
    assert listing.decorated("RelaxedPrecision") == ["FMul"]
    assert listing.only(*ARITHMETIC) in ("FMul FMul FAdd", "FMul ExtInst")


def test_dont_inline_is_obeyed_and_the_call_may_write():
    binary = compiled(DATA + "int g; void f() { g += b; }", "g = 1; f(); a = g;")
    listing = Listing(edited(binary, r"(%f_ = OpFunction %void) None", r"\1 DontInline"))
    assert listing.only("FunctionCall", "Store", "Load").startswith("Store FunctionCall Load Store")
    assert not Listing(binary).only("FunctionCall")


def test_hints_against_unrolling_and_flattening_are_obeyed():
    body = "int s = a; {} for (int i = 0; i < 2; ++i) s *= s; {} if (s > 0) s = 1; b = s;"
    hinted = after(DATA, body.format("[[dont_unroll]]", "[[dont_flatten]]"))
    assert hinted.only("LoopMerge", "SelectionMerge") == "LoopMerge SelectionMerge"
    assert after(DATA, body.format("", "")).only("LoopMerge", "SelectionMerge") == ""


@pytest.mark.parametrize("target", ["vulkan1.1", "vulkan1.3"])
def test_the_interface_stays_even_where_nothing_uses_it(target):
    unused = """layout(constant_id = 3) const int UNUSED = 7;
    layout(constant_id = 4) const int N = 2;
    layout(push_constant) uniform Push { layout(offset = 16) vec4 p; mat3 q; };
    layout(set = 1, binding = 5) uniform Sized { float f; vec2 sized[N]; };
    layout(location = 1, component = 1) out float never; layout(early_fragment_tests) in;"""
    body = "vec4 dead = texture(map, uv) + p + sized[k].x + a; if (false) never = 1; colour.x = N;"
    before = compiled(PIXEL + DATA + unused, body, "frag", "--target-env", target)

    def interface(text):
        lines = re.findall(r"Op(?:EntryPoint|ExecutionMode|\w*Decorate|SpecConstant) .*", text)
        return sorted(re.sub(r"%\d+", "%", line) for line in lines)

    listing = Listing(before)
    assert interface(listing.text) == interface(oracles.disassemble(before))
    assert listing.only("Load") == ""
    assert "OpConvertSToF %float %N" in listing.code


# Ops of which little or nothing is known


def test_an_unknown_instruction_stays_and_may_touch_anything():
    unknown = (
        'spirv_instruction(set = "NonSemantic.Secret", id = 1) void f(spirv_by_reference int v);'
    )
    printed = 'debugPrintfEXT("%d", a);'
    binary = compiled(DATA + unknown, f"{printed} int v = 1; a = 2; f(v); b = v; c = a; a = 3;")
    listing = Listing(binary)
    expected = "Variable Load ExtInst Store Store ExtInst Load Store Load Store Store"
    assert listing.only("Variable", "ExtInst", "Load", "Store") == expected


def test_an_unregistered_op_stays_and_may_touch_anything():
    text = """func.func @f(%m: memref<i32>, %x: i32) -> i32 {
      %own = memref.alloca() : memref<i32>
      memref.store %x, %m[] : memref<i32>
      memref.store %x, %own[] : memref<i32>
      %0 = "some.op"(%own) : (memref<i32>) -> i32
      %1 = "some.op"(%own) : (memref<i32>) -> i32
      %2 = memref.load %m[] : memref<i32>
      %3 = memref.load %own[] : memref<i32>
      %4 = arith.addi %2, %3 : i32
      return %4 : i32
    }"""
    module = spvdialect.parse(text, allow_unregistered=True)
    before = str(module)
    spvdialect.optimize(module)
    assert str(module) == before


def test_the_clock_is_read_each_time():
    listing = after(DATA, "a = int(clock2x32ARB().x - clock2x32ARB().x);")
    assert listing.only("ReadClockKHR") == "ReadClockKHR ReadClockKHR"


# Ops that work together with other invocations. OP stands for one.

TOGETHER = {
    "DPdx": "dFdx(at.x)",
    "ImageSampleImplicitLod": "texture(map, at).x",
    "ImageQueryLod": "textureQueryLod(map, at).x",
    "ImageGather": "textureGather(map, at, 0, 1.0).x",
    "GroupNonUniformFAdd": "subgroupAdd(at.x)",
}
PLACES = {
    "one arm": ("if (k > 0) r = OP;", "SelectionMerge OP"),
    "an arm that asks for a select": ("[[flatten]] if (k > 0) r = OP;", "SelectionMerge OP"),
    "both arms": ("if (k > 0) r = OP; else r = -OP;", "SelectionMerge OP OP"),
    "used in one arm": ("float v = OP; if (k > 0) colour.y = v;", "OP SelectionMerge"),
    "before and in an arm": ("r = OP; if (k > 0) r *= OP;", "OP SelectionMerge OP"),
    "before and in a loop": ("r = OP; for (int i = 0; i < k; ++i) r *= OP;", "OP LoopMerge OP"),
    "around a return": ("r = OP; if (k > 0) return; r *= OP;", "OP SelectionMerge OP"),
    "around a discard": ("r = OP; if (k > 0) discard; r *= OP;", "OP SelectionMerge OP"),
    "around a demotion": ("r = OP; demote; r *= OP;", "OP OP"),
    "in and after a loop": (
        "int i = 0; do r += OP; while (++i < k); r *= OP;",
        "LoopMerge OP OP",
    ),
    "twice in a row": ("r = OP * OP;", "OP"),
}


@pytest.mark.parametrize("place", PLACES)
def test_a_convergent_op_keeps_its_company(place):
    body, expected = PLACES[place]
    body = body.replace("OP", f"({' + '.join(TOGETHER.values())})")
    listing = after(PIXEL, f"vec2 at = uv; float r = 1; {body} colour.x = r;", "frag")
    for name in TOGETHER:
        assert listing.only(name, "SelectionMerge", "LoopMerge") == expected.replace("OP", name)


def test_a_gather_without_a_bias_needs_no_company():
    body = "colour = textureGather(map, uv); if (k > 0) return; colour += textureGather(map, uv);"
    assert after(PIXEL, body, "frag").only("ImageGather") == "ImageGather"


def test_invocations_that_return_early_meet_again_after_the_call():
    early = "float f() { if (k > 0) return 1; colour.y = subgroupAdd(uv.y); return 2; }"
    code = after(PIXEL + early, "colour.x = dFdx(f());", "frag").code
    before_it, _ = code.split("OpDPdx")
    assert all(f"{merge} = OpLabel" in before_it for merge in re.findall(r"Merge (%\w+)", code))


def test_an_arm_that_breaks_stays_in_its_loop():
    body = "for (int i = 0;; ++i) if (i == k) { colour.x = subgroupAdd(uv.x); break; }"
    code = after(PIXEL, body, "frag").code
    merge = re.search(r"OpLoopMerge (%\w+)", code)[1]
    assert code.index("OpGroupNonUniformFAdd") < code.index(f"{merge} = OpLabel")
