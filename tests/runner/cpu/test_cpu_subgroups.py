"""Subgroup ops on the CPU device, against lavapipe where it has them, else against NumPy."""

import functools
import random

import numpy as np
import pytest

import spvdialect
from support import cpu_cases, oracles
from support.groups import JOINS, assert_same, samples
from support.processors import PROCESSORS, on_processor
from support.specs import seeds

EXTENSIONS = [
    *(f"KHR_shader_subgroup_{name}" for name in ("vote", "ballot", "arithmetic", "clustered")),
    *(f"KHR_shader_subgroup_{name}" for name in ("shuffle", "shuffle_relative", "quad", "rotate")),
    *(f"EXT_shader_subgroup_extended_types_{t}" for t in ("int8", "int16", "int64", "float16")),
    *("EXT_shader_explicit_arithmetic_types", "ARB_shader_ballot", "ARB_shader_group_vote"),
    "EXT_shader_quad_control",
]
SCALARS = {"i8": "int8_t", "i16": "int16_t", "i32": "int", "i64": "int64_t"}
SCALARS |= {"f16": "float16_t", "f32": "float", "f64": "double"}


def shader(body, size, type="uint", helpers=""):
    """`put(v)` appends to this invocation's column of the results, and `x` is its input."""
    return oracles.glslang(
        "#version 450\n"
        + "".join(f"#extension GL_{name} : enable\n" for name in EXTENSIONS)
        + f"""layout(local_size_x = {size}) in;
        layout(binding = 0) buffer In {{ {type} inputs[]; }};
        layout(binding = 1) buffer Out {{ {type} results[]; }};
        uint t, lane, row;
        void put({type} v) {{ results[row++ * {size} + t] = v; }}
        {helpers}
        void main() {{
            t = gl_LocalInvocationIndex; lane = gl_SubgroupInvocationID; row = 0;
            {type} x = inputs[t];
            {body}
        }}"""
    )


def results(binary, inputs, rows, device="cpu"):
    out = np.zeros((rows, *inputs.shape), inputs.dtype)
    spvdialect.run(binary, [inputs, out], device=device)
    return out


@functools.cache
def vulkan_subgroup_size():
    return results(shader("put(gl_SubgroupSize);", 1), np.zeros(1, "u4"), 1, "vulkan").item()


def assert_as_on_vulkan(body, size, helpers=""):
    oracles.require_vulkan()
    if vulkan_subgroup_size() != 8:
        pytest.skip("the Vulkan device has subgroups of another size")
    binary, inputs = shader(body, size, helpers=helpers), np.arange(size, dtype="u4") * 37 % 23
    wanted = results(binary, inputs, 64, "vulkan")
    assert wanted.any()
    assert_same(results(binary, inputs, 64), wanted)
    assert_same(results(oracles.optimize(binary), inputs, 64), wanted)


def puts(expressions):
    return "".join(f"put(uint({each.strip()}));\n" for each in expressions.split(";"))


VOTES = puts("""subgroupElect(); subgroupAny(x > 20); subgroupAll(x > 2); subgroupAllEqual(t / 12);
    subgroupAllEqual(vec2(1, t / 12)); subgroupBallot(x > 9).x; subgroupBallot(true).y;
    subgroupBroadcastFirst(x); subgroupBallotBitCount(subgroupBallot(x > 5));
    subgroupBallotInclusiveBitCount(subgroupBallot(x > 5));
    subgroupBallotExclusiveBitCount(subgroupBallot(x > 5));
    subgroupBallotFindLSB(subgroupBallot(true)); subgroupBallotFindMSB(subgroupBallot(true));
    subgroupInverseBallot(uvec4(0x5a, 0, 0, 0)); subgroupBallotBitExtract(uvec4(0x5a), x % 8);
    subgroupAdd(x); subgroupInclusiveMul(x + 1); subgroupExclusiveMax(x); subgroupMin(int(x) - 9);
    subgroupExclusiveAnd(x); subgroupInclusiveXor(uvec3(x, t, 1)).y""")
MOVES = puts("""subgroupBroadcast(x, 5); subgroupShuffle(x, x % 8); subgroupShuffleXor(x, 3);
    subgroupShuffleUp(x, 2) * uint(lane >= 2); subgroupShuffleDown(x, 3) * uint(lane < 5);
    subgroupQuadBroadcast(x, 2); subgroupQuadSwapHorizontal(x); subgroupQuadSwapVertical(x);
    subgroupQuadSwapDiagonal(x); subgroupShuffleXor(vec2(1, x), 4).y""")


def test_whole_subgroups():
    assert_as_on_vulkan(VOTES + MOVES, 24)


@pytest.mark.parametrize("size", [1, 3, 8, 21])
def test_built_ins(size):
    masks = [f"gl_Subgroup{name}Mask.x" for name in ("Eq", "Ge", "Gt", "Le", "Lt")]
    ids = "gl_SubgroupSize; gl_NumSubgroups; gl_SubgroupID; lane; gl_SubgroupGeMask.y"
    t = np.arange(size, dtype="u4")
    own, fixed = 1 << t % 8, [8 + 0 * t, -(-size // 8) + 0 * t]
    wanted = [*fixed, t // 8, t % 8, 0 * t, own, 256 - own, 256 - 2 * own, 2 * own - 1, own - 1]
    assert_same(results(shader(puts(";".join([ids, *masks])), size), t, 10), wanted)


def test_divergent_branches_and_calls():
    helpers = f"void vote(uint x) {{ if (x == 14) return; {VOTES} }}"
    body = """if (x % 3 == 0) vote(x); else if (x < 18) vote(x + 1);
    switch (x % 4) { case 0: put(subgroupAdd(1)); break; case 1: put(subgroupAdd(t)); break; }
    put(subgroupAdd(1));"""
    assert_as_on_vulkan(body, 16, helpers)


def test_divergent_loops():
    body = """uint last = 0;
    for (uint i = 0; i < x; i++) {
        if ((i + t) % 3 == 0) continue;
        last = subgroupAdd(t);
        put(last);
        if (subgroupElect() && i > 6) break;
    }
    put(last); put(subgroupBallot(true).x);"""
    assert_as_on_vulkan(body, 16)


def test_an_op_before_a_break_sees_the_lanes_of_its_own_trip():
    body = """for (;;) {
        if (subgroupBroadcastFirst(x) == x) {
            for (uint i = 0; ; i++) if (i == t % 2) { put(count()); break; }
            put(subgroupAdd(1));
            break;
        }
    }
    put(count());"""
    binary = shader(body, 8, helpers="uint count() { return subgroupAdd(1); }")
    got = results(binary, np.array([5, 7, 5, 5, 9, 7, 5, 7], "u4"), 3)
    assert_same(got, [[3, 3, 3, 1, 1, 3, 3, 3], [4, 3, 4, 4, 1, 3, 4, 3], [8] * 8])


def test_a_subgroup_barrier_does_not_wait_for_the_workgroup():
    body = """if (gl_SubgroupID == 0) { subgroupBarrier(); subgroupBarrier(); }
    uint sum = subgroupAdd(x);
    if (subgroupElect()) sums[gl_SubgroupID] = sum;
    barrier();
    put(subgroupAdd(lane < gl_NumSubgroups ? sums[lane] : 0));"""
    inputs = np.arange(29, dtype="u4")
    assert (results(shader(body, 29, helpers="shared uint sums[4];"), inputs, 1) == 406).all()


KINDS = {"Add": "add", "Mul": "mul", "Min": "minsi", "Max": "maxsi"}
BITWISE = {"And": "and", "Or": "or", "Xor": "xor"}


def identity(kind, dtype):
    if kind[:3] not in ("min", "max"):
        return np.array({"mul": 1, "and": -1}.get(kind, 0)).astype(dtype)
    if dtype.kind == "f":
        return np.inf if kind[:3] == "min" else -np.inf
    return np.iinfo(dtype).max if kind[:3] == "min" else np.iinfo(dtype).min


@pytest.mark.parametrize("type", [*SCALARS, "u8", "u64"])
def test_arithmetic_on_vectors_of_every_width_with_lanes_missing(type):
    size, kinds = 13, KINDS if type[0] == "f" else KINDS | BITWISE
    inputs = samples(type.replace("u", "i"), "mul", (size, 2))
    inputs = inputs.view(f"u{inputs.itemsize}") if type[0] == "u" else inputs
    forms = {
        "{}(x)": lambda t, u: u // 8 == t // 8,
        "Inclusive{}(x)": lambda t, u: t - t % 8 <= u <= t,
        "Exclusive{}(x)": lambda t, u: t - t % 8 <= u < t,
        "Clustered{}(x, 4)": lambda t, u: u // 4 == t // 4,
    }
    calls = "".join(f"put(subgroup{form.format(name)});" for name in kinds for form in forms)
    active = [t for t in range(size) if t not in (0, 5, 10)]
    wanted = np.zeros((len(kinds), len(forms), size, 2), inputs.dtype)
    for row, kind in zip(wanted, kinds.values()):
        for place, joins in zip(row, forms.values()):
            for t in active:
                members = inputs[[u for u in active if joins(t, u)]]
                place[t] = JOINS[kind](members) if len(members) else identity(kind, inputs.dtype)
    got = results(
        shader(f"if (t % 5 != 0) {{ {calls} }}", size, f"{type}vec2"),
        inputs,
        wanted.size // inputs.size,
    )
    assert_same(got.reshape(wanted.shape), wanted)


@pytest.mark.parametrize("type", SCALARS)
def test_moves_of_every_width(type):
    body = """put(subgroupShuffle(x, 7 - lane)); put(subgroupRotate(x, 3));
    put(subgroupClusteredRotate(x, 1, 4)); put(subgroupBroadcastFirst(x));
    put(subgroupAllEqual(x) || !subgroupAllEqual(inputs[0]) ? x : -x);"""
    x, t = samples(type, "add", 16), np.arange(16)
    sources = [t ^ 7, t & 8 | (t + 3) & 7, t & 12 | (t + 1) & 3, t & 8]
    assert_same(results(shader(body, 16, SCALARS[type]), x, 5), [*x[sources], -x])


def test_booleans_quad_votes_and_the_older_extensions():
    body = puts("""subgroupInclusiveXor(x > 0); subgroupExclusiveAnd(x > 0); subgroupOr(x > 8);
    subgroupShuffleXor(x > 0, 1); subgroupQuadAll(x > 0); subgroupQuadAny(x > 2);
    ballotARB(x > 0); readInvocationARB(x, 2); readFirstInvocationARB(x); anyInvocationARB(x > 2);
    allInvocationsARB(x > 0); allInvocationsEqualARB(x < 9); gl_SubGroupLtMaskARB""")
    wanted = [[1, 0, 1, 0, 0, 1], [1, 1, 1, 1, 1, 0], [0] * 6, [1, 1, 1, 1, 1, 0]]
    wanted += [[1, 1, 1, 1, 0, 0]] * 2 + [[n] * 6 for n in (0b101111, 3, 1, 1, 0, 1)]
    got = results(shader(body, 6), np.array([1, 2, 3, 4, 0, 1], "u4"), 13)
    assert_same(got, [*wanted, [0, 1, 3, 7, 15, 31]])


def test_a_lane_that_is_inactive_or_missing_gives_zero():
    body = "if (t != 1) { put(subgroupShuffleDown(x, 1)); put(subgroupShuffle(x, 8 + t)); }"
    assert_same(results(shader(body, 4), np.arange(1, 5, dtype="u4"), 2), [[0, 0, 4, 0], [0] * 4])


def test_refuses_the_scope_of_a_workgroup():
    text = str(spvdialect.deserialize(shader("put(subgroupAdd(x));", 8)))
    module = spvdialect.parse(text.replace("<Subgroup>", "<Workgroup>"))
    with pytest.raises(spvdialect.Error, match="GroupNonUniformIAdd' on more than a subgroup"):
        results(module, np.zeros(8, "u4"), 1)


def random_statements(rng, depth=0, in_loop=False, may_call=True):
    """Branches and loops that differ from lane to lane. `h` hashes what the subgroup ops give."""

    def inner(in_loop=in_loop):
        return "{" + random_statements(rng, depth + 1, in_loop, may_call) + "}"

    def test():
        return f"(h + t * {rng.randrange(1, 9)}) % {rng.randrange(2, 6)} == 0"

    def together():
        op = rng.choice(["Ballot(true).x", "Add(t)", "BroadcastFirst(t)", "ExclusiveAdd(1u)"])
        return f"h = h * 31 + subgroup{op};"

    def leave():
        way = rng.choice(["break", "break", "continue", "return"] if in_loop else ["return"])
        return f"if ({test()}) {{ {together()} {way}; }}"

    def loop():
        i = f"i{depth}"
        return f"for (uint {i} = 0; {i} < 1 + (t + {rng.randrange(4)}) % 4; {i}++) {inner(True)}"

    kinds = [together, leave, *[lambda: "helper();"] * may_call]
    kinds += [loop, lambda: f"if ({test()}) {inner()} else {inner()}"] * 2 * (depth < 3)
    return "\n".join(rng.choice(kinds)() for _ in range(rng.randrange(1, 4))) + together()


@pytest.mark.parametrize("seed", seeds(3))
def test_random_control_flow(seed):
    rng = random.Random(seed)
    helpers = f"""uint h;
    void helper() {{ {random_statements(rng, 2, may_call=False)} }}
    void work() {{ {random_statements(rng)} }}"""
    assert_as_on_vulkan("h = x; work(); put(h);", 16, helpers)


def test_every_processor_gives_the_same():
    body = f"{VOTES} {MOVES} put(uint(subgroupShuffle(x > 9, x) ^^ subgroupInclusiveXor(x > 4)));"
    for type in SCALARS.values():
        value = f"subgroupShuffle({type}(x), x % 8)"
        body += f"put(uint(subgroupInclusiveAdd({value}) + subgroupClusteredMax({value}, 2)));"
    inputs = np.arange(13, dtype="u4") * 37 % 23
    binary = shader(f"if (t != 4) {{ {body} }}", 13)
    launches, wanted = (
        {0: (binary, [inputs, np.zeros((40, 13), "u4")], 1)},
        results(binary, inputs, 40),
    )
    for processor in PROCESSORS.values():
        outcome = on_processor(processor, cpu_cases.run_all, launches)
        assert outcome.object_files
        if outcome.result:
            assert_same(outcome.result[0][1], wanted)
