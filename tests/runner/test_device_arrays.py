"""Devices by name, arrays that stay on them, and addresses."""

import copy
import os

import numpy as np
import pytest

import spvdialect
from spvdialect import to_device
from spvdialect.runner import addresses, registry
from support import oracles
from support.commands import command

TWICE = """#version 450
    layout(binding = 0) buffer A { int a[]; }; layout(binding = 1) buffer B { int b[]; };
    void main() { b[gl_WorkGroupID.x] = 2 * a[gl_WorkGroupID.x]; }"""


def test_an_array_stays_for_any_program(device):
    given = np.arange(6, dtype=">i4").reshape(2, 3).T
    a, out = to_device(given, device), np.zeros((3, 2), np.int32)
    spvdialect.run(oracles.glslang(TWICE), [a, a], 6, device=device)
    program = spvdialect.load(oracles.glslang(TWICE), device)
    program([a, out], 6)
    assert (a.shape, a.dtype, given[1, 0]) == ((3, 2), np.int32, 1)
    assert (a.read() == 2 * given).all() and (out == 4 * given).all()
    twin = copy.copy(a)
    a.write(out)
    assert (np.asarray(a) == out).all() and (twin.read() == 2 * given).all()
    for wrong, message in ((np.zeros(2), "holds float64"), (np.zeros(2, "f8,O"), "holds numbers")):
        with pytest.raises(spvdialect.Error, match=message):
            program([to_device(wrong, device), out])
    with pytest.raises(spvdialect.Error, match=r"cannot write int32 of the shape \(2, 3\)"):
        a.write(out.T)


@pytest.mark.parametrize(
    "given",
    [np.float32(3), np.zeros((0, 2)), np.ones(3, "i1,f4"), np.ones(3, bool), b"abc"],
    ids=repr,
)
def test_any_numbers_come_back(device, given):
    assert to_device(given, device).read().tobytes() == bytes(memoryview(given))


def test_a_host_function_takes_them(device):
    text = """func.func @main(%a: memref<?xi32>, %b: memref<?xi32>) -> i32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      gpu.launch blocks(%i, %j, %k) in (%x = %c1, %y = %c1, %z = %c1)
          threads(%l, %m, %n) in (%u = %c1, %v = %c1, %w = %c1) {
        %old = memref.load %a[%c0] : memref<?xi32>
        %new = arith.addi %old, %old : i32
        memref.store %new, %a[%c0] : memref<?xi32>
        gpu.terminator
      }
      %seen = memref.load %b[%c0] : memref<?xi32>
      memref.store %seen, %b[%c1] : memref<?xi32>
      return %seen : i32
    }"""
    program = spvdialect.load(spvdialect.parse(text), device)
    a = to_device(np.array([3, 0, 1], np.int32), device)
    assert [program.call("main", a, a) for _ in range(2)] == [6, 12]
    assert a.read().tolist() == [12, 12, 1]


def test_an_array_of_another_device_is_refused():
    oracles.require_vulkan()
    a, b = (to_device(np.zeros(1, np.int32), name) for name in ("cpu", "vulkan:0"))
    spvdialect.run(oracles.glslang(TWICE), [b, b], device="vulkan")
    with pytest.raises(spvdialect.Error, match=r"'B' .* is on 'vulkan:0'"):
        spvdialect.run(oracles.glslang(TWICE), [a, b])
    with pytest.raises(spvdialect.Error, match=r"'A' .* is on 'cpu'"):
        spvdialect.run(oracles.glslang(TWICE), [a, b], device="vulkan")


LINKED = """#version 450
    #extension GL_EXT_buffer_reference : require
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(buffer_reference, buffer_reference_align = 4) buffer Ints { int at[]; };
    layout(binding = 0) buffer A { Ints stored; };
    layout(push_constant) uniform P { Ints ends[2]; int add; uint64_t plain; };
    void main() { ends[1].at[1] = ends[0].at[0] + stored.at[0] + Ints(plain).at[0] + add; }"""


def test_addresses_in_buffers_and_push_constants(device):
    program = spvdialect.load(oracles.glslang(LINKED), device)
    held, out = to_device(np.array([20, 300], np.int32), device), np.zeros(2, np.int32)
    table, one = np.array([held.address + 4], np.uint64), np.array([1], np.int32)
    rows = len(addresses._rows)
    program([table], push_constants=[[one, out], 4000, held])
    assert out.tolist() == [0, 4321]
    named = {"ends": [one.tobytes(), held], "add": 0, "plain": np.uint64(held.address)}
    program([table], push_constants=named)
    assert held.read().tolist() == [20, 321]
    del held, named
    assert len(addresses._rows) == rows - 1


def test_the_command_takes_addresses_images_and_lists(device, tmp_path, monkeypatch):
    binary = oracles.glslang("""#version 450
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer Floats { float at[]; };
    layout(push_constant) uniform P { Floats to; float x; };
    layout(binding = 0, r32f) uniform image2D out_;
    layout(binding = 1) uniform sampler2D pair[2];
    layout(binding = 2) uniform texture2D alone; layout(binding = 3) uniform sampler how;
    void main() {
        imageStore(out_, ivec2(1, 0), textureLod(pair[1], vec2(1.3, 0), 0));
        to.at[0] = textureLod(sampler2D(alone, how), vec2(2), 0).r; to.at[1] = x;
    }""")
    monkeypatch.chdir(tmp_path)
    for name, array in {"o": [[0, 0]], "a": [[1, 2]], "b": [[3, 4]], "to": [0, 0]}.items():
        np.save(name, np.array(array, np.float32))
    words = f"""- o.npy 1=a.npy 1=b.npy 2=a.npy --push-constants @to.npy,-inf --device {device}
        --sampler 1=nearest,repeat --sampler 3=clamp_to_border,opaque_white --format 2=r32f"""
    assert command("run", *words.split(), stdin=binary) == (0, b"", "")
    assert (np.load("o.npy").tolist(), np.load("to.npy").tolist()) == ([[0, 3]], [1, -np.inf])
    for extra, status, message in [
        ("--sampler 4=nearest", 1, "no image or sampler at set 0, binding 4"),
        ("--sampler 1=cubic", 2, "expected BINDING= and some of nearest"),
        ("--format 1=rgb", 2, "expected BINDING= and one of r8"),
        ("--threads 0", 1, "threads must be a count from 1"),
    ]:
        found = command("run", *words.split(), *extra.split(), stdin=binary)
        assert found.status == status and message in found[2]


def test_each_listed_device_can_be_opened():
    oracles.require_vulkan()
    names = [each.name for each in spvdialect.devices()]
    assert names[:2] == ["cpu", "vulkan:0"]
    assert [line.split()[0] for line in command("devices")[1].decode().splitlines()] == names
    assert all(to_device([1], name).read() == 1 for name in names)
    with pytest.raises(spvdialect.Error, match="no Vulkan device 99"):
        to_device([1], "vulkan:99")


def test_the_number_of_threads(monkeypatch):
    monkeypatch.delenv("SPVDIALECT_THREADS", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 5, 6}, raising=False)
    assert registry.thread_count(None) == 3
    monkeypatch.setenv("SPVDIALECT_THREADS", "7")
    assert (registry.thread_count(None), registry.thread_count(np.int8(2))) == (7, 2)
    monkeypatch.setenv("SPVDIALECT_THREADS", "many")
    for wrong in (None, 0, 1.5, "2"):
        with pytest.raises(spvdialect.Error, match="must be a count from 1"):
            registry.thread_count(wrong)
