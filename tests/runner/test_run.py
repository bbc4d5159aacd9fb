"""`spvdialect.run`: how buffers and constants reach a shader, and what is refused."""

import functools
import re
import struct
import sys

import numpy as np
import pytest

import spvdialect
from spvdialect.runner import registry
from support import oracles

INTS = "layout(binding = 0) buffer A { int a[]; };"
COPY = f"{INTS} layout(binding = 1) buffer B {{ int b[2]; }}; void main() {{ a[0] = b[1]; }}"
PUSH = f"""{INTS} layout(push_constant) uniform P {{ int n; float x; }};
    void main() {{ a[0] = n + int(x); }}"""


@functools.cache
def shader(source, stage="comp"):
    return oracles.glslang(f"#version 450\n{source}", stage)


def ints(*values):
    return np.array(values, dtype=np.int32)


def test_a_dict_binds_sets_and_read_only_memory_serves_for_reading(device):
    binary = shader("""layout(set = 1, binding = 3) buffer A { int a[]; };
        layout(binding = 2) buffer B { int b[]; }; layout(binding = 0) uniform U { int u; };
        layout(binding = 7) uniform sampler2D unused;
        void main() { a[gl_WorkGroupID.x] = b[gl_WorkGroupID.x] * u; }""")
    out = bytearray(8)
    buffers = {(1, 3): out, 2: struct.pack("2i", 3, 4), 0: struct.pack("i", 5)}
    spvdialect.run(binary, buffers, 2, device=device)
    assert struct.unpack("2i", out) == (15, 20)


@pytest.mark.parametrize("given", [[-4, 9.0], {"x": 9, "n": -4}, struct.pack("if", -4, 9)])
def test_push_constants_in_each_form(device, given):
    a = ints(0)
    spvdialect.run(shader(PUSH), [a], push_constants=given, device=device)
    assert a[0] == 5


def test_push_constants_follow_their_layout(device):
    binary = shader(f"""{INTS} layout(push_constant) uniform P {{
        int n; ivec3 v; layout(row_major) mat2x3 m; ivec2 pairs[2]; }};
        void main() {{ a[0] = v.z; a[1] = int(m[1][0]); a[2] = pairs[1].x; }}""")
    a, given = ints(0, 0, 0), [1, (2, 3, 4), np.arange(5.0, 11).reshape(2, 3), [11, 12, 13, 14]]
    spvdialect.run(binary, [a], push_constants=given, device=device)
    assert a.tolist() == [4, 8, 13]


def test_spec_constants_by_id_and_name_leave_the_module_alone(device):
    module = spvdialect.deserialize(
        shader(f"""{INTS} layout(local_size_x_id = 0) in; layout(constant_id = 1) const int k = 1;
            void main() {{ a[gl_LocalInvocationID.x] = k * 2; }}""")
    )
    a, before = ints(0, 0, 0, 0), str(module)
    spvdialect.run(module, [a], spec_constants={0: 3, "k": -7}, device=device)
    assert a.tolist() == [-14, -14, -14, 0]
    assert str(module) == before


def test_entry_points_are_chosen_by_name(device):
    kernel = """gpu.func @set{0}(%b: memref<1xi32>) kernel attributes
        {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
        %i = arith.constant 0 : index  %v = arith.constant {0} : i32
        memref.store %v, %b[%i] : memref<1xi32>  gpu.return }}"""
    module = spvdialect.parse(f"gpu.module @m {{ {kernel.format(1)} {kernel.format(2)} }}")
    a = ints(0)
    spvdialect.run(module, [a], entry_point="set2", device=device)
    assert a[0] == 2
    with pytest.raises(spvdialect.Error, match=r"several entry points.*'set1'.*'set2'"):
        spvdialect.run(module, [a], device=device)


def test_empty_buffers_and_no_groups(device):
    a = ints(7)
    spvdialect.run(shader(COPY), [a, ints(1, 2)], (4, 0), device=device)
    assert a[0] == 7
    measure = "layout(binding = 1) buffer B { int b[]; }; void main() { a[0] = b.length(); }"
    spvdialect.run(shader(INTS + measure), [a, ints()], device=device)
    assert a[0] == 0


UNUSED = """gpu.module @m { gpu.func @k(%x: memref<?xi32>, %y: memref<?xi32>, %n: i32) kernel
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %i = gpu.global_id x  %v = arith.constant 5 : i32
    memref.store %v, %y[%i] : memref<?xi32>  gpu.return } }"""


@pytest.mark.parametrize("unused", [None, bytes(4)])
def test_arguments_that_a_kernel_does_not_use(device, unused):
    a = ints(0)
    spvdialect.run(spvdialect.parse(UNUSED), [unused, a], push_constants=[1], device=device)
    assert a[0] == 5


def test_a_fault_on_the_cpu_names_the_line_of_the_kernel():
    with pytest.raises(spvdialect.Error, match=r"k.mlir:4:5: error: .* write out of bounds"):
        spvdialect.run(
            spvdialect.parse(UNUSED, filename="k.mlir"), {1: ints(0)}, 2, push_constants=[1]
        )


FLOATS = "layout(binding = 0) buffer A { float a[]; }; void main() { a[0] = 1; }"
A, B = ints(0, 0), ints(1, 2)


@pytest.mark.parametrize(
    ("source", "buffers", "options", "message"),
    [
        (COPY, [A], {}, "buffer 'B' at set 0, binding 1 is missing"),
        (COPY, [A, ints(1)], {}, "'B' at set 0, binding 1 has 4 bytes, but the shader needs 8"),
        (COPY, [bytes(8), B], {}, "'A' .* is read-only"),
        (COPY, [A, ints(1, 2, 3, 4)[::2]], {}, "'B' .* not contiguous"),
        (COPY, [A, B.astype(B.dtype.newbyteorder())], {}, "'B' .* byte order"),
        (COPY, [A, B.astype(np.int64)], {}, "holds int64, but the shader has si32"),
        (FLOATS, [np.zeros(2)], {}, "holds float64, but the shader has f32"),
        (COPY, [A, B.astype(object)], {}, "holds Python objects"),
        (COPY, [A, [1, 2]], {}, "'B' .* must be a NumPy array"),
        (COPY, A, {}, "must be a list or a dict"),
        (COPY, {"a": A}, {}, "key must be a binding"),
        (COPY, {0: A, (0, 0): B}, {}, "two buffers are given for set 0, binding 0"),
        (COPY, [A, B], {"groups": (1, -1)}, "groups must be"),
        (COPY, [A, B], {"groups": (1, 1, 1, 1)}, "groups must be"),
        (COPY, [A, B], {"groups": 1.5}, "groups must be"),
        (COPY, [A, B], {"entry_point": "mian"}, "no compute .* 'mian'; it has 'main'"),
        (COPY, [A, B], {"spec_constants": {3: 1}}, "no spec constant 3"),
        (COPY, [A, B], {"device": "gpu"}, "no device 'gpu'"),
        (PUSH, [A], {}, r"needs push constants \(n: si32, x: f32\)"),
        (PUSH, [A], {"push_constants": bytes(4)}, "has 4 bytes, but the shader needs 8"),
        (PUSH, [A], {"push_constants": [1]}, "expected 2 values"),
        (PUSH, [A], {"push_constants": [1.5, 1]}, "'n' has type si32, and cannot be 1.5"),
        (PUSH, [A], {"push_constants": [1 << 31, 1]}, "cannot be 2147483648"),
        (PUSH, [A], {"push_constants": {"n": 1}}, "are n, x, but n are given"),
    ],
    ids=lambda value: value if isinstance(value, str) and "main()" not in value else "",
)
def test_refusals(device, source, buffers, options, message):
    with pytest.raises(spvdialect.Error, match=message):
        spvdialect.run(shader(source), buffers, **{"device": device} | options)
    assert A.tolist() == [0, 0]


def test_only_compute_shaders_run():
    with pytest.raises(spvdialect.Error, match=r"no compute .*; it has 'main' \(Fragment\)"):
        spvdialect.run(shader("void main() {}", "frag"))


def test_a_workgroup_that_the_driver_cannot_hold():
    oracles.require_vulkan()
    wide = shader("layout(local_size_x_id = 0) in; void main() {}")
    with pytest.raises(spvdialect.Error, match=r"workgroup size is \(100000, 1, 1\)"):
        spvdialect.run(wide, spec_constants={0: 100_000}, device="vulkan")
    large = shader("shared int s[1 << 20]; void main() { s[0] = 1; }")
    with pytest.raises(spvdialect.Error, match="4194304 bytes of workgroup memory"):
        spvdialect.run(large, device="vulkan")


@pytest.mark.parametrize(("on", "package"), [("cpu", "llvmlite"), ("vulkan", "vulkan")])
def test_a_missing_extra_is_named(on, package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.setattr(registry, "_opened", {})
    with pytest.raises(spvdialect.Error, match="'run' extra"):
        spvdialect.run(shader(COPY), [A, B], device=on)


def test_a_module_written_by_hand(device):
    text = oracles.shared("cases/global-id-kernel.mlir").read_text(encoding="utf-8")
    a, bare = ints(0, 0, 0), re.sub(r"requires #spirv.vce<.*?>", "", text)
    spvdialect.run(spvdialect.parse(bare), [a], 3, device=device)
    assert a.tolist() == [0, 1, 2]
    with pytest.raises(spvdialect.Error, match="must list @buf"):
        spvdialect.run(spvdialect.parse(text.replace("v1.3", "v1.4")), [a], device="vulkan")
