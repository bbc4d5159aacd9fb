"""The CPU device in somebody else's process: Ctrl-C, threads, small stacks and memory."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from llvmlite import binding

import spvdialect
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.cpu import compile_kernel
from support import extremes
from support.commands import python
from support.oracles import glslang

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def shader(body, size=1, top=""):
    head = f"layout(local_size_x = {size}) in; layout(binding = 0) buffer A {{ int a[]; }};"
    return glslang(f"#version 450\n{head}\n{top}\nvoid main() {{ {body} }}")


INTERRUPTED = """
import array, os, signal, sys, threading, time, spvdialect

def press_once_running():
    while not data[0]:
        time.sleep(0.001)
    os.kill(os.getpid(), signal.SIGINT)

def threads():
    return len(os.listdir("/proc/self/task"))

signal.signal(signal.SIGINT, signal.default_int_handler)
for path in sys.argv[1:]:
    data, before = array.array("i", [0, 0, 0]), threads()
    finger = threading.Thread(target=press_once_running)
    finger.start()
    try:
        spvdialect.run(open(path, "rb").read(), [data], [2**32 - 1] * 3)
    except KeyboardInterrupt:
        print(data[2], signal.getsignal(signal.SIGINT) is signal.default_int_handler)
    finger.join()
    while threads() > before:  # the system lists a thread for a moment after it is joined
        time.sleep(0.001)
"""


@on_linux
def test_ctrl_c_stops_a_kernel(tmp_path):
    endless = "int wait() { while (a[1] == 0) {} return 7; }"
    shaders = [
        shader("a[0] = 1; a[2] = wait();", 1, endless),
        shader("a[0] = 1; while (a[1] == 0) barrier(); a[2] = 7;", 20),
        shader("a[0] = 1;", 8),
    ]
    paths = [tmp_path / f"{n}.spv" for n in range(len(shaders))]
    for path, binary in zip(paths, shaders):
        path.write_bytes(binary)
    assert python(INTERRUPTED, *paths, timeout=60).splitlines() == ["0 True"] * len(shaders)


def test_threads_compile_at_once_and_share_a_kernel():
    body = "s[gl_LocalInvocationIndex] = a[0]; barrier(); a[1] = s[15] * 3;"
    binary = shader(body, 16, "shared int s[16];")
    kernel = compile_kernel(spvdialect.deserialize(binary), "main")

    def work(number):
        own, shared = np.int32([[number, 0], [-number, 0]])
        spvdialect.run(binary, [own], 50)
        kernel.dispatch([BoundBuffer(0, 0, "storage", memoryview(shared))], (5000, 1, 1))
        return own[1], shared[1]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [(3 * n, -3 * n) for n in range(8)]


SMALL_STACK = """
import array, sys, threading, spvdialect

def work():
    data = array.array("i", [3, 0])
    spvdialect.run(module, [data])
    print(data[1])

module = spvdialect.deserialize(open(sys.argv[1], "rb").read())
spvdialect.run(module, [array.array("i", [3, 0])], 0)  # importing needs a stack of its own
threading.stack_size(1 << 17)  # Python 3.15 keeps 48 KiB of it in reserve
threading.Thread(target=work).start()
"""


def test_a_kernel_needs_none_of_the_callers_stack(tmp_path):
    arrays = "".join(f"int p{n}[128]; p{n}[a[0]] = {n};" for n in range(32))
    total = " + ".join(f"p{n}[a[0]]" for n in range(32))
    (tmp_path / "in.spv").write_bytes(shader(f"{arrays} a[1] = {total};", 8))
    assert python(SMALL_STACK, tmp_path / "in.spv") == "496\n"


def test_a_long_chain_of_calls():
    top = "int f0(int x) { return x; }"
    top += "".join(f"int f{n + 1}(int x) {{ return f{n}(x) + 1; }}" for n in range(400))
    data = np.int32([5])
    spvdialect.run(shader("a[0] = f400(a[0]);", 1, top), [data])
    assert data[0] == 405


@pytest.mark.parametrize("nest", [extremes.arrays, extremes.selections])
def test_deep_nests_under_the_usual_recursion_limit(nest):
    data = np.int32([0])
    spvdialect.run(spvdialect.parse(nest(400)), [data])
    assert data[0] == 1


def test_no_part_of_llvm_outlives_a_run():
    def open_objects():
        gc.collect()
        objects = [each for each in gc.get_objects() if type(each).__module__ != "builtins"]
        return sum(
            issubclass(type(each), binding.ffi.ObjectRef) and not each.closed for each in objects
        )

    binary, before = shader("a[0]++;"), open_objects()
    kernel = compile_kernel(spvdialect.deserialize(binary), "main")
    assert open_objects() > before
    del kernel
    assert open_objects() == before
