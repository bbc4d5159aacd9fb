"""The Vulkan runner, on glslang's output."""

import os
import struct
import subprocess
import sys
from contextlib import ExitStack, closing

import numpy as np
import pytest

from spvdialect.errors import Error
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.device import Span
from spvdialect.runner.vulkan import VulkanDevice, dispatch
from spvdialect.runner.vulkan.code import Use
from spvdialect.runner.vulkan.driver import open_device
from spvdialect.runner.vulkan.pipeline import Pipeline
from support.oracles import glslang, require_validation_layer, require_vulkan

ONE = (1, 1, 1)
INTS = "layout(binding = 0) buffer A { int a[]; };"


def shader(declarations, body):
    require_vulkan()
    return glslang(f"#version 450\n{declarations}\nvoid main() {{ {body} }}")


def storage(array, binding=0, set=0):
    return BoundBuffer(set, binding, "storage", memoryview(array))


def test_sets_uniforms_and_push_constants():
    binary = shader(
        """layout(set = 2, binding = 5) buffer Y { float y[]; };
        layout(binding = 1) uniform U { float scale; };
        layout(push_constant) uniform P { float offset; };""",
        "uint i = gl_WorkGroupID.y * 3 + gl_WorkGroupID.x; y[i] = y[i] * scale + offset;",
    )
    y = np.arange(6, dtype=np.float32).reshape(2, 3)
    scale = BoundBuffer(0, 1, "uniform", memoryview(struct.pack("4f", 2, 0, 0, 0)))
    dispatch(binary, "main", [storage(y, 5, 2), scale], (3, 2, 1), struct.pack("f", 0.5))
    assert y.tolist() == [[0.5, 2.5, 4.5], [6.5, 8.5, 10.5]]


@pytest.mark.parametrize("name", ["int8", "int16", "int64", "float16", "float64"])
def test_narrow_and_wide_types(name):
    binary = shader(
        f"""#extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(binding = 0) buffer A {{ {name}_t a[]; }};""",
        "a[gl_WorkGroupID.x] *= a[gl_WorkGroupID.x];",
    )
    values = np.array([-3, 5, 11], name)
    dispatch(binary, "main", [storage(values)], (3, 1, 1))
    assert values.tolist() == [9, 25, 121]


def test_an_index_out_of_bounds_stays_inside_the_buffer():
    memory = np.array([1 << 28, 7, 7, 7], np.int32)
    binary = shader(INTS, "a[a[0]] = a[-a[0]]; a[3] = 0;")
    dispatch(binary, "main", [storage(memory[:2])], ONE)
    assert memory[2:].tolist() == [7, 7]


def test_empty_and_repeated_buffers():
    binary = shader(
        INTS + "layout(binding = 1) buffer B { int b[]; };"
        "layout(binding = 2) buffer C { int c[]; };",
        "a[0] = b[1] + c.length();",
    )
    both = np.array([1, 2], np.int32)
    dispatch(binary, "main", [storage(both), storage(both, 1), storage(both[:0], 2)], ONE)
    assert both.tolist() == [2, 2]


def test_a_pipeline_runs_many_times_between_copies():
    binary, counter = shader(INTS, "a[0]++;"), np.array([10], np.int32)
    with closing(VulkanDevice()) as device:
        pipeline = Pipeline(device.queue, binary, "main", [Use((0, 0), "storage_buffer", "", True)])
        buffer, data = device.allocate(4), counter.data.cast("B")
        device.upload(buffer, data)
        for groups in (ONE, (0, 1, 1), ONE):
            pipeline.dispatch({(0, 0): Span(buffer, 0, 4)}, groups, b"")
        assert counter[0] == 10
        device.download(buffer, data)
    assert counter[0] == 12


ARRAY = np.zeros(4, np.int32)


@pytest.mark.parametrize(
    ("bindings", "groups", "constants", "message"),
    [
        ([storage(b"1234")], ONE, b"", "binding 0 is not writable"),
        ([storage(ARRAY[::2])], ONE, b"", "binding 0 is not contiguous"),
        ([storage(ARRAY), storage(ARRAY)], ONE, b"", "binding 0 is given twice"),
        ([storage(ARRAY), storage(ARRAY[1:], 1)], ONE, b"", "partly overlaps"),
        ([storage(ARRAY, set=1 << 20)], ONE, b"", "descriptor set's number is 1048576"),
        ([storage(ARRAY)], (1, -1, 1), b"", r"cannot dispatch \(1, -1, 1\)"),
        ([storage(ARRAY)], ONE, bytes(1 << 20), "size of the push constants is 1048576"),
    ],
    ids=["read-only", "strided", "twice", "overlap", "set", "groups", "constants"],
)
def test_refusals_leave_the_buffers_alone(bindings, groups, constants, message):
    with pytest.raises(Error, match=message):
        dispatch(shader(INTS, "a[0] = 1;"), "main", bindings, groups, constants)
    assert not ARRAY.any()


def test_a_missing_package_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "vulkan", None)
    with pytest.raises(Error, match="'run' extra"):
        VulkanDevice()


def test_a_missing_driver_says_what_to_install(tmp_path):
    require_vulkan()
    nowhere = dict.fromkeys(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"], str(tmp_path / "none.json"))
    code = "from spvdialect.runner.vulkan import dispatch; dispatch(b'', 'main', [], (1, 1, 1))"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | nowhere, capture_output=True, text=True
    )
    assert "Error: no Vulkan driver was found: install" in done.stderr


def test_the_validation_layer_is_heard(validation_messages):
    require_validation_layer()
    with open_device() as device, ExitStack() as cleanup:
        device.create(cleanup, "Buffer", size=4, usage=0)
    with open_device():  # a later instance does not hide it
        pass
    assert "VUID-VkBufferCreateInfo-" in validation_messages.take()
