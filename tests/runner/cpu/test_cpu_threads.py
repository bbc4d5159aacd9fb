"""Workgroups on several threads: atomics, waiting, and the threads' comings and goings."""

import sys
import time
from functools import cache

import numpy as np
import pytest

import spvdialect
from support.commands import python
from support.oracles import glslang

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@cache
def shader(body, size=1, qualifier=""):
    return glslang(f"""#version 450
    #extension GL_EXT_shader_atomic_float : require
    #define ID int(gl_GlobalInvocationID.x)
    layout(local_size_x = {size}) in;
    layout(binding = 0) {qualifier} buffer A {{ int a[]; }};
    layout(binding = 1) buffer B {{ float b[]; }};
    void main() {{ {body} }}""")


@pytest.mark.parametrize("size", [1, 64])
@pytest.mark.parametrize("threads", [1, 5])
def test_no_atomic_is_lost(size, threads):
    body = """a[8 + atomicAdd(a[0], 1)] = ID; atomicMax(a[1], ID); atomicXor(a[2 + ID % 3], ID);
        atomicAdd(b[0], 1.0); atomicAdd(b[1 + ID % 2], 2.0);"""
    ids = np.arange(1 << 18)
    a, b = np.zeros(8 + len(ids), np.int32), np.zeros(3, np.float32)
    spvdialect.run(shader(body, size), [a, b], len(ids) // size, threads=threads)
    parities = [np.bitwise_xor.reduce(ids[n::3]) for n in range(3)]
    assert a[:5].tolist() == [len(ids), ids[-1], *parities] and b.tolist() == [len(ids)] * 3
    np.testing.assert_array_equal(np.sort(a[8:]), ids)


def test_atomics_on_a_buffer_that_is_not_aligned():
    a = np.zeros(9, np.uint8)[1:]
    spvdialect.run(shader("atomicAdd(a[ID & 1], 1);", 64), [a], 1 << 14, threads=4)
    assert a.view(np.int32).tolist() == [1 << 19] * 2


@pytest.mark.parametrize(
    ("body", "qualifier"),
    [
        ("while (a[ID] == 0) {} a[ID + 1] = a[ID] + 1;", "coherent"),
        ("while (atomicOr(a[ID], 0) == 0) {} atomicExchange(a[ID + 1], a[ID] + 1);", ""),
    ],
)
def test_a_workgroup_may_wait_for_an_earlier_one(body, qualifier):
    a = np.int32([1] + [0] * 200)
    spvdialect.run(shader(body, 1, qualifier), [a], 200, threads=2)
    assert a.tolist() == [*range(1, 202)]


def test_workgroups_do_run_side_by_side():
    """Each waits for the other."""
    body = "atomicAdd(a[0], 1); while (atomicOr(a[0], 0) < 3) {}"
    a = np.int32([0])
    spvdialect.run(shader(body), [a], 3, threads=3)
    assert a[0] == 3


@pytest.mark.parametrize("body", ["a[ID]++;", "for (int k = 0; k <= ID % 2; k++) a[ID] += 1 - k;"])
def test_each_workgroup_runs_once_whether_threads_spin_sleep_or_have_gone(body):
    program = spvdialect.load(shader(body, 64), threads=3)
    a, wanted = np.zeros((2, 1 << 19), np.int32)
    rng = np.random.default_rng(0)
    for pause in [0] * 150 + [0.001] * 20 + [0.1, 0.102, 0.12]:
        groups = 1 << rng.integers(14)
        program([a], groups)
        wanted[: groups * 64] += 1
        time.sleep(pause)
    np.testing.assert_array_equal(a, wanted)


COMING_AND_GOING = """
import array, os, resource, sys, time, spvdialect

def threads():
    return len(os.listdir("/proc/self/task"))

program, data = spvdialect.load(open(sys.argv[1], "rb").read(), threads=4), array.array("i", [0, 4])
while threads() > 1:
    time.sleep(0.01)
program([data], 4)
print(threads())
while threads() > 1:
    time.sleep(0.01)
with open("/proc/self/statm") as file:  # no room for a stack, once the C library has used its own
    room = int(file.read().split()[0]) * resource.getpagesize() + (8 << 20)
resource.setrlimit(resource.RLIMIT_AS, (room, resource.RLIM_INFINITY))
data = array.array("i", [0, 0])
try:
    program([data], 1000)
    print(data[0])
except spvdialect.Error as error:
    print(error)
"""


@on_linux
def test_threads_end_when_idle_and_may_fail_to_start(tmp_path):
    path = tmp_path / "in.spv"
    path.write_bytes(shader("atomicAdd(a[0], 1); while (atomicOr(a[0], 0) < a[1]) {}"))
    count, outcome = python(COMING_AND_GOING, path, timeout=60).splitlines()
    assert int(count) <= 5 and outcome in ("1000", "cannot start a thread for the CPU device")


LOCKED = "b[0] += 1; memoryBarrierBuffer(); atomicExchange(a[0], 0);"


@pytest.mark.parametrize(
    "body",
    [
        f"while (atomicCompSwap(a[0], 0, 1) != 0) {{}} {LOCKED}",
        f"int old; do old = atomicExchange(a[0], 1); while (old == 1); {LOCKED} barrier();",
        f"while (true) if (atomicCompSwap(a[0], 0, ID + 1) == 0) {{ {LOCKED} break; }}",
        f"for (bool go = true; go;) if (atomicExchange(a[0], 1) == 0) {{ {LOCKED} go = false; }}",
    ],
)
def test_invocations_may_take_turns_at_a_lock(body):
    a, b = np.int32([0]), np.float32([0])
    spvdialect.run(shader(body, 24), [a, b], 10, threads=2)
    assert (a[0], b[0]) == (0, 240)


ON_A_BUSY_CORE = """
import array, ctypes, os, sys, threading, time, spvdialect
from spvdialect.runner.cpu.worker import pthreads

@ctypes.CFUNCTYPE(None)
def give_way():
    pauses.append(threading.current_thread() is threading.main_thread())
    time.sleep(0.3)

pthreads()[0].sched_yield, pauses, data = give_way, [], array.array("i", [0])
program = spvdialect.load(open(sys.argv[1], "rb").read())
threading.Timer(1, data.__setitem__, (0, 1)).start()
program([data])
print(sum(pauses), flush=True)
os._exit(0)
"""


@on_linux
def test_the_caller_soon_stops_spinning_where_each_spin_is_slow(tmp_path):
    """While it spins, it neither calls more threads nor sees Ctrl-C."""
    path = tmp_path / "in.spv"
    path.write_bytes(shader("while (a[0] == 0) {}", 1, "coherent"))
    assert int(python(ON_A_BUSY_CORE, path, timeout=60)) <= 2


@pytest.mark.parametrize(
    "declaration",
    [
        "layout(binding = 0) coherent buffer A { int a[]; } all[2];\n#define flags all[turn]",
        """layout(buffer_reference) coherent buffer A { int a[]; };
        layout(binding = 1) uniform U { uvec2 address; };
        #define flags A(address)""",
    ],
    ids=["descriptors", "address"],
)
def test_coherent_memory_is_read_again_however_it_is_reached(declaration):
    source = f"""#version 450
    #extension GL_EXT_buffer_reference_uvec2 : require
    layout(push_constant) uniform P {{ int turn; }};
    {declaration}
    void main() {{
      uint id = gl_WorkGroupID.x; while (flags.a[id] == 0) {{}} flags.a[id + 1] = flags.a[id] + 1;
    }}"""
    a = spvdialect.to_device(np.int32([1] + [0] * 50))
    buffers = [[a, a], np.uint64([a.address]).view(np.uint32)]
    spvdialect.run(glslang(source), buffers, 50, push_constants=[1], threads=2)
    assert a.read().tolist() == [*range(1, 52)]
