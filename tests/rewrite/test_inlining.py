"""SPIR-V binaries are judged by spirv-val, and by what they compute before and after."""

import random
import re
import sys

import numpy as np
import pytest

import spvdialect
from spvdialect.analysis import CallGraph
from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir import symbol_in
from spvdialect.rewrite import inline_call, inline_region, why_not_inline
from support import oracles, random_flow, random_glsl
from support.specs import seeds


def inline_all(module, callees_first=False):
    graph = CallGraph(module)
    names = [name for (name,) in graph.components()]
    for name in names if callees_first else names[::-1]:
        pending = graph.calls(name)
        while pending:
            pending += inline_call(pending.pop())
    module.verify()
    assert not list(module.walk(spirv.FunctionCallOp))
    binary = spvdialect.serialize(module)
    oracles.validate(binary)
    return binary


def computed(binary, seed):
    data = np.array(random_glsl.inputs(seed), np.int32)
    spvdialect.run(binary, buffers=[data], groups=(1, 1, 1))
    return data.tolist()


@pytest.mark.parametrize("seed", seeds(2))
def test_random_shaders_compute_the_same(seed):
    before = oracles.glslang(random_glsl.program(seed))
    after = inline_all(spvdialect.deserialize(before), callees_first=seed % 2)
    assert computed(after, seed) == computed(before, seed)


CALLER = """
%main = OpFunction %int None %signature
%x = OpFunctionParameter %int
%q = OpFunctionParameter %pointer
%start = OpLabel
OpBranch %header
%header = OpLabel
%first = OpFunctionCall %int %f %x %q
%again = OpIEqual %bool %first %x
OpLoopMerge %done %latch None
OpBranchConditional %again %latch %done
%latch = OpLabel
%second = OpFunctionCall %int %f %first %q
OpBranch %header
%done = OpLabel
OpReturnValue %first
OpFunctionEnd
"""


@pytest.mark.parametrize("seed", seeds(12))
def test_random_flow_stays_valid_in_a_header_and_a_continue_block(seed):
    text = random_flow.module(seed)
    for version in (text, re.sub(r"%p_\w+ = .*", "", text)):
        binary = oracles.assemble(version + CALLER)
        if not oracles.is_valid(binary):
            continue
        module = spvdialect.deserialize(binary)
        reasons = map(why_not_inline, module.walk(spirv.FunctionCallOp))
        if reason := next(filter(None, reasons), None):
            assert reason == "it has merge hints" or (version is text and "phi" in reason)
        else:
            inline_all(module)


SHADER = """#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler chosen;
layout(location = 0) out vec4 color;
nonuniformEXT int pick(int x) { for (;; x++) { if (x > 5) return x; if (x < 0) discard; } }
void main() { color = texture(sampler2D(textures[pick(1)], chosen), vec2(pick(2))); }
"""


@pytest.mark.parametrize("flags", [(), ("-g",), ("-gVS",)])
def test_a_call_between_a_sampled_image_and_its_use(flags):
    before = oracles.glslang(SHADER, "frag", *flags)
    after = inline_all(spvdialect.deserialize(before))
    oracles.validate(after, "vulkan1.3")
    copies = list(spvdialect.deserialize(after).walk(spirv.CopyObjectOp))
    assert len(copies) == 2 and all("non_uniform" in op.attributes for op in copies)


def compute_shader(helper):
    return oracles.glslang(f"""#version 450
        layout(local_size_x = 1) in;
        layout(binding = 0) buffer Data {{ int data[16]; }};
        int f(int x) {{ {helper} }}
        void main() {{ for (int n = 0; n < 16; data[n] = f(data[n]), n++); }}""")


@pytest.mark.parametrize(
    ("helper", "exits"),
    [
        ("if (x < 0) return 1; if (x > 9) return 2; else if (x > 5) return 3; return x;", set()),
        ("switch (x) { case 1: return 7; case 2: case 3: return 8; } return x;", set()),
        ("if (x > 0) { x--; if (x > 4) return 1; } return x;", {"switch_break"}),
        ("if (x > 0) switch (x & 3) { case 1: return 7; case 2: x++; } return x;", {"break"}),
        (
            "for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++)"
            " switch (i * j - x) { case 0: return i - j; case 1: continue; } return 99;",
            {"break", "switch_break"},
        ),
    ],
)
def test_returns_take_the_cheapest_way_out(helper, exits):
    before = compute_shader(helper)
    module = spvdialect.deserialize(before)
    after = inline_all(module)
    main = symbol_in(next(module.walk(spirv.ModuleOp)), "main")
    found = {op.name.removeprefix("spirv.mlir.") for op in main.walk() if "exit" in op.traits}
    assert found - {"continue"} == exits
    assert all(computed(after, seed) == computed(before, seed) for seed in range(2))


def many_returns(rng, depth, in_loop=False):
    def inner(in_loop=in_loop):
        return f"{{ {many_returns(rng, depth - 1, in_loop)} }}"

    def statement():
        test, n = f"(x & {rng.randint(1, 7)}) == 0", f"n{depth}"
        kind = rng.randrange(7 if depth else 2)
        if kind < 2:
            exits = [f"return x + {rng.randrange(99)}", *["break", "continue"] * in_loop]
            return f"if ({test}) {rng.choice(exits)}; x = x * 5 + 3;"
        if kind < 4:
            return f"if ({test}) {inner()}" + (f" else {inner()}" if kind == 3 else "")
        if kind == 4:
            return f"switch (x & 3) {{ case 0: {inner()} case 1: {inner()} break; case 2: x++; }}"
        if kind == 5:
            return f"{{ int {n} = 0; do {inner(True)} while (++{n} < 2); x += {n}; }}"
        return f"for (int {n} = 0; ; {n}++) {{ if ({n} > 1) return x; {inner(True)} }}"

    ending = "return x * 2;" if rng.random() < 0.3 else "x = (x >> 1) + 9;"
    return " ".join([*(statement() for _ in range(rng.randint(1, 2))), ending])


@pytest.mark.parametrize("seed", seeds(4))
def test_returns_from_any_depth(seed):
    before = compute_shader(many_returns(random.Random(seed), 3) + "return x;")
    if seed % 2:
        before = oracles.tool("spirv-opt", "--ssa-rewrite", "-", "-o", "-", data=before)
    assert computed(inline_all(spvdialect.deserialize(before)), seed) == computed(before, seed)


KERNEL = """
spirv.module Physical64 OpenCL requires #spirv.vce<v1.2, [Kernel, Addresses, Linkage], []> {
  spirv.func @tangle(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.BranchConditional %c, ^left, ^right
  ^left:
    spirv.BranchConditional %c, ^right, ^out
  ^right:
    spirv.BranchConditional %c, ^left, ^other
  ^out:
    spirv.ReturnValue %a : i32
  ^other:
    spirv.ReturnValue %b : i32
  }
  spirv.func @main(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    %r = spirv.FunctionCall @tangle(%c, %b, %a) : (i1, i32, i32) -> i32
    spirv.ReturnValue %r : i32
  }
}
"""


def test_a_kernel_needs_no_structure():
    binary = inline_all(next(spvdialect.parse(KERNEL).walk(spirv.ModuleOp)))
    assert "OpSelectionMerge" not in oracles.disassemble(binary)
    oracles.assert_round_trips(binary)


COUNTER = """
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @data bind(0, 0)
      : !spirv.ptr<!spirv.struct<(!spirv.array<16 x i32, stride=4> [0]), Block>, StorageBuffer>
  spirv.func @count() -> i32 "None" {
    spirv.Branch ^next
  ^next:
    %five = spirv.Constant 5 : i32
    %v = spirv.Variable init(%five) : !spirv.ptr<i32, Function>
    %old = spirv.Load "Function" %v : i32
    %new = spirv.IAdd %old, %old : i32
    spirv.Store "Function" %v, %new : i32
    spirv.ReturnValue %new : i32
  }
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %end = spirv.Constant 16 : i32
    %data = spirv.mlir.addressof @data
        : !spirv.ptr<!spirv.struct<(!spirv.array<16 x i32, stride=4> [0]), Block>, StorageBuffer>
    spirv.mlir.loop {
      spirv.Branch ^header(%zero : i32)
    ^header(%n: i32):
      %more = spirv.ULessThan %n, %end : i32
      spirv.BranchConditional %more, ^body, ^merge
    ^body:
      %count = spirv.FunctionCall @count() : () -> i32
      %p = spirv.AccessChain %data[%zero, %n]
          : !spirv.ptr<!spirv.struct<(!spirv.array<16 x i32, stride=4> [0]), Block>, StorageBuffer>,
            i32, i32 -> !spirv.ptr<i32, StorageBuffer>
      spirv.Store "StorageBuffer" %p, %count : i32
      %next = spirv.IAdd %n, %one : i32
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
"""


def test_a_variable_moves_to_the_entry_and_starts_anew_at_each_call():
    module = next(spvdialect.parse(COUNTER).walk(spirv.ModuleOp))
    assert computed(inline_all(module), 0) == [10] * 16
    first = symbol_in(module, "main").body.entry.first
    assert isinstance(first, spirv.VariableOp) and not first.operands


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("spirv.ReturnValue %new : i32", "spirv.Kill", "'spirv.Kill' would stand in a loop's cont"),
        ("%five =", "spirv.mlir.label 1\n%five =", "merge hints"),
    ],
)
def test_a_refusal_changes_nothing(old, new, reason):
    module = spvdialect.parse(COUNTER.replace(old, new))
    before, call = str(module), next(module.walk(spirv.FunctionCallOp))
    with pytest.raises(MisuseError, match=f"cannot inline 'count': .*{reason}"):
        inline_call(call)
    assert str(module) == before


FUNCS = """
func.func private @imported(i32) -> i32
func.func @both(%a: i32, %c: i1) -> (i32, i32) {
  %r = scf.if %c -> i32 {
    %x = func.call @imported(%a) : (i32) -> i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  return %r, %a : i32, i32
}
func.func @main(%a: i32, %c: i1) -> i32 {
  %r:2 = call @both(%a, %c) : (i32, i1) -> (i32, i32)
  %sum = arith.addi %r#0, %r#1 : i32
  return %sum : i32
}
"""


def test_func_calls_and_scf_regions():
    module = spvdialect.parse(FUNCS)
    main = symbol_in(module, "main")
    (inner,) = inline_call(main.body.entry.first)
    assert why_not_inline(inner) == "it has no body"
    choice = main.body.entry.first
    choice.replace_all_uses_with(inline_region(choice.then_region, choice))
    choice.erase()
    module.verify()
    call, add, _ = main.body.entry.ops
    assert call.callee == "imported" and add.operands == (call.result, main.body.entry.arguments[0])
    with pytest.raises(MisuseError, match=r"takes \(i32, i1\), not \(i32\)"):
        inline_region(symbol_in(module, "both").body, add, [call.result])
    with pytest.raises(MisuseError, match="does not implement"):
        inline_call(add)


def test_a_recursive_call_is_unrolled_once():
    module = spvdialect.parse("""func.func @f(%a: i32, %b: i32) -> i32 {
      %d = arith.subi %a, %b : i32
      %r = call @f(%b, %d) : (i32, i32) -> i32
      return %r : i32 }""")
    entry = symbol_in(module, "f").body.entry
    (call,) = inline_call(entry.first.next)
    module.verify()
    first, second = entry.ops[:2]
    assert second.operands == (entry.arguments[1], first.result)
    assert call.operands == (first.result, second.result)


def test_the_work_does_not_grow_with_the_caller():
    def steps(size):
        filler = "".join(f"%c{n} = spirv.IAdd %zero, %one : i32\n" for n in range(size))
        module = spvdialect.parse(COUNTER.replace("%p = ", filler + "%p = "))
        call, events = next(module.walk(spirv.FunctionCallOp)), []
        outer = sys.gettrace()
        sys.settrace(trace := lambda *_: events.append(None) or trace)
        try:
            inline_call(call)
        finally:
            sys.settrace(outer)
        return len(events)

    steps(0)
    assert steps(500) < steps(5) + 400
