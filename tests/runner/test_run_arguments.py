"""What `run` makes of spec constants, NumPy's numbers and several threads."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import spvdialect
from support.oracles import glslang

WIDE = """#version 450
    layout(constant_id = 3) const uint WIDTH = 2; layout(local_size_x_id = 3) in;
    layout(binding = 0) buffer A { uint a[]; };
    layout(push_constant) uniform P { uint n; float x; };
    void main() { a[gl_LocalInvocationID.x] = WIDTH + n + uint(x); }"""


def run_wide(device="cpu", **options):
    a = np.zeros(4, np.uint32)
    defaults = {"buffers": [a], "push_constants": [0, 0], "device": device}
    spvdialect.run(glslang(WIDE), **defaults | options)
    return a.tolist()


@pytest.mark.parametrize("given", [{"WIDTH": 3}, {"WIDTH": 3, 3: 3}])
def test_a_name_sets_every_constant_of_its_id(device, given):
    assert run_wide(device, spec_constants=given) == [3, 3, 3, 0]


def test_numpy_numbers_serve_as_arguments(device):
    a = np.zeros(4, np.uint32)
    run_wide(
        device,
        buffers={(np.uint8(0), np.int64(0)): a},
        groups=np.array([1, 1], np.uint64),
        spec_constants={np.int16(3): np.uint64(3)},
        push_constants={np.str_("n"): np.uint64(3_000_000_000), "x": np.float16(2)},
    )
    assert a.tolist() == [3_000_000_005] * 3 + [0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"spec_constants": {"WIDTH": 3, 3: 4}}, "'WIDTH' and 3 are one, with id 3, but are given"),
        ({"spec_constants": {3.0: 1}}, "key must be an id or a name, not 3.0"),
        ({"spec_constants": np.array([1, 2])}, "must be a dict by id or name"),
        ({"spec_constants": {3: np.uint64(1 << 32)}}, "cannot be 4294967296"),
        ({"spec_constants": {3: np.float32(2.5)}}, "cannot be 2.5"),
        ({"push_constants": [np.int64(1 << 40), 0]}, "cannot be 1099511627776"),
        ({"push_constants": [0, np.float64(1e39)]}, r"has type f32, and cannot be 1e\+39"),
        ({"push_constants": [0, np.complex64(1j)]}, "cannot be 1j"),
        ({"groups": np.uint64(1 << 32)}, "groups must be"),
        ({"groups": np.array([1.0])}, "groups must be"),
        ({"buffers": {np.int8(-1): bytearray(8)}}, "key must be a binding"),
        ({"buffers": {(0, np.uint64(1 << 32)): bytearray(8)}}, "key must be a binding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_does_not_fit_is_refused(options, message):
    with pytest.raises(spvdialect.Error, match=message):
        run_wide(**options)


def test_threads_run_one_module_at_once(device):
    module = spvdialect.deserialize(glslang(WIDE))

    def run(n):
        a = np.zeros(2, np.uint32)
        spvdialect.run(module, [a], push_constants=[n, 0], spec_constants={3: 2}, device=device)
        return a.tolist()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, range(4))) == [[n + 2] * 2 for n in range(4)]


UNIFORM = """#version 450
    layout(binding = 0) buffer A { float a[]; };
    layout(binding = 1) uniform U { int n; vec3 v; float w[2]; mat2 m; } u;
    void main() { a[0] = u.n; a[1] = u.v.z; a[2] = u.w[1]; a[3] = u.m[1].x; }"""


def test_a_uniform_buffer_may_be_given_as_numbers(device):
    program = spvdialect.load(glslang(UNIFORM), device)
    named = {"n": np.int64(1), "v": (2, 3, 4), "w": np.array([5.0, 6]), "m": [[7, 8], [9, 10]]}
    for given in (named, [*range(1, 11)]):
        program([a := np.zeros(4, np.float32), given])
        assert a.tolist() == [1, 4, 6, 9]
    for given, message in [
        ({"n": 1}, "the members are n, v, w, m, but n are given"),
        (named | {"v": 1}, "expected 3 values for member 'v', but got 1"),
        (named | {"n": 0.5}, "member 'n' has type si32, and cannot be 0.5"),
    ]:
        with pytest.raises(spvdialect.Error, match=f"'u' at set 0, binding 1, {message}"):
            program([a, given])


SCALE = """gpu.module @kernels {
  gpu.func @scale(%a: memref<?x?xf32>, %factor: f32, %b: memref<?x?xf32>, %row: index) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %i = gpu.global_id x
    %old = memref.load %a[%row, %i] : memref<?x?xf32>
    %new = arith.mulf %old, %factor : f32
    memref.store %new, %b[%i, %row] : memref<?x?xf32>
    gpu.return
  }
}"""


def test_the_sizes_of_memrefs_come_from_each_launchs_arrays(device):
    program = spvdialect.load(spvdialect.parse(SCALE), device)
    for width in (3, 5):
        a = np.frombuffer(np.arange(2 * width, dtype="f4").tobytes(), "f4").reshape(2, width)
        b = spvdialect.to_device(np.zeros((width, 4), "f4"), device)
        program([a, b], width, push_constants=[2, np.int8(1)])
        assert b.read().tolist() == [[0, 2 * each, 0, 0] for each in a[1]]
    for buffers, numbers, message in [
        ([a, b], [2, 1 << 31], "a kernel's index has 32 bits"),
        ([a, b], [2, 0.5], "argument #3 of 'scale' has type index"),
        ([a, a], [2, 1], "argument #2 .* is read-only"),
        ([a.T, b], [2, 1], "not contiguous"),
        ([a], [2, 1], "argument #2 .* is missing"),
    ]:
        with pytest.raises(spvdialect.Error, match=message):
            program(buffers, push_constants=numbers)


def test_an_address_may_be_pushed_as_integers(device):
    source = """#version 450
    #extension GL_EXT_buffer_reference_uvec2 : require
    #extension GL_ARB_gpu_shader_int64 : require
    layout(buffer_reference) buffer A { int a; };
    layout(push_constant) uniform P { uint64_t whole; uvec2 halves; };
    void main() { A(halves).a = A(whole).a + 1; }"""
    program = spvdialect.load(glslang(source), device)
    first, second = (spvdialect.to_device(np.int32([n]), device) for n in (4, 0))
    program(push_constants=[first, second])
    assert second.read() == 5
    with pytest.raises(spvdialect.Error, match=r"'whole', but got 2; .* give to_device\(array\)"):
        program(push_constants={"whole": np.int32([1, 2]), "halves": second})
