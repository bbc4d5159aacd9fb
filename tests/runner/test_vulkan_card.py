"""The Vulkan device as a discrete card would treat it: memory, limits, loss, forks."""

import gc
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest

import spvdialect
from spvdialect.runner import registry
from spvdialect.runner.device import Span
from spvdialect.runner.shader import reflect
from spvdialect.runner.vulkan import VulkanDevice, blocks, choice, list_devices, loans, pool
from support import oracles
from support.card import HOSTS, OWN, Card

ADD = """#version 450
layout(binding = 0) readonly buffer A { int a[]; }; layout(binding = 1) buffer B { int b[]; };
layout(push_constant) uniform P { int more; };
void main() { b[gl_WorkGroupID.x] += a[gl_WorkGroupID.x] + more; }"""


@cache
def adding():
    return oracles.glslang(ADD)


@pytest.fixture
def card(monkeypatch):
    oracles.require_vulkan()
    monkeypatch.setattr(registry, "_opened", type(registry._opened)())
    return Card(import_module("vulkan"), monkeypatch)


def on_host(array):
    return Span(array.view("u1").data, 0, array.nbytes)


def add(kernel, a, b, count, more=0):
    kernel.dispatch({(0, 0): a, (0, 1): b}, (count, 1, 1), np.int32(more).tobytes())


def read(device, buffer, size):
    data = bytearray(size)
    device.download(buffer, memoryview(data))
    return data


def test_a_repeated_launch_is_one_submission_and_allocates_nothing(card):
    kernel = VulkanDevice().compile(reflect(adding()))
    a, b = np.arange(100, dtype=np.int32), np.zeros(100, np.int32)
    add(kernel, on_host(a), on_host(b), 100)
    allocations, card.submissions = set(card.allocations), 0
    for count, more in ((100, 0), (100, 5), (50, 5)):
        add(kernel, on_host(a.copy()), on_host(b), count, more)
    assert b.tolist() == [4 * n + 10 if n < 50 else 3 * n + 5 for n in range(100)]
    assert (card.submissions, set(card.allocations)) == (3, allocations)
    assert card.used(OWN) and card.used(HOSTS)


@pytest.mark.parametrize("is_full", [False, True], ids=["staged", "mapped"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("SPVDIALECT_SEEDS", 2))))
def test_buffers_hold_what_bytearrays_do(card, monkeypatch, seed, is_full):
    for module in (blocks, loans):
        monkeypatch.setattr(module, "MOST_STAGED", 1024)
    device, choose = VulkanDevice(), random.Random(seed)
    if is_full:
        monkeypatch.setattr(card, "used", lambda heap: (heap != HOSTS) << 40)
    kernel, pairs = device.compile(reflect(adding())), []
    for _ in range(60):
        size = choose.choice([0, 3, 256, 1001, 4000])
        pairs = [*pairs[-3:], (device.allocate(size), bytearray(size))]
        (one, first), (other, second) = choose.choice(pairs), choose.choice(pairs)
        data = choose.randbytes(choose.choice([len(first), choose.randint(0, len(first))]))
        device.upload(one, memoryview(data))
        first[: len(data)] = data
        if one is not other:
            count = choose.randint(0, min(len(first), len(second)))
            start, at = (choose.randint(0, len(each) - count) for each in (first, second))
            source = choose.choice([one, memoryview(first)])
            device.copy(Span(source, start, count), Span(other, at, count))
            second[at : at + count] = first[start : start + count]
        words = np.frombuffer(second, np.int32, len(second) // 4)
        on_the_host = np.ones_like(words)
        add(kernel, Span(other, 0, words.nbytes), on_host(on_the_host), len(words))
        assert on_the_host.tolist() == (words + 1).tolist()
        for buffer, expected in pairs:
            assert read(device, buffer, len(expected)) == expected


def test_a_full_card_frees_what_is_idle_and_then_uses_the_host(card):
    card.heaps[:2] = 64 << 20, 64 << 20
    device = VulkanDevice()
    device.allocate(8 << 20)
    kept = [device.allocate(20 << 20) for _ in range(3)]
    assert (card.used(OWN), card.used(HOSTS)) == (60 << 20, 0)
    kept += [device.allocate(20 << 20) for _ in range(3)]
    assert card.used(HOSTS) == 60 << 20
    with pytest.raises(spvdialect.Error, match="has no room for 20971520 more bytes"):
        device.allocate(20 << 20)
    with pytest.raises(spvdialect.Error, match=r"has 1099511627776 bytes, but .* only 67108864"):
        device.allocate(1 << 40)
    device.upload(kept[-1], memoryview(b"fine"))
    assert read(device, kept[-1], 6) == b"fine\0\0"


def test_there_may_be_more_buffers_than_allocations(card):
    card.limits["maxMemoryAllocationCount"] = 3
    device = VulkanDevice()
    kept = [device.allocate(100) for _ in range(600)]
    assert len(card.allocations) == 3
    with pytest.raises(spvdialect.Error, match="has no room"):
        device.allocate(1 << 20)
    kept.clear()
    device.allocate(1 << 20)


def test_what_is_kept_is_bounded_and_goes_with_the_last_user(card, monkeypatch):
    monkeypatch.setattr(pool, "MOST_IDLE", 16)
    device = VulkanDevice()
    for sizes, most in (([1] * 5, 4), (range(1, 6000, 100), 16 + 1)):
        for size in sizes:
            if size == 1:
                kernel = device.compile(reflect(adding()))
            add(kernel, on_host(a := np.ones(size, np.int32)), on_host(a), 1)
        assert len(device.queue.pool._made) == most
    for size in range(40, 100, 10):
        device.allocate(size << 20)
    assert card.used(OWN) <= card.heaps[OWN] // 8
    del device
    add(kernel, on_host(a), on_host(a), 1)
    del kernel
    assert (a[0], card.allocations) == (4, {})


def test_threads_share_a_device(card):
    device = VulkanDevice()

    def work(more):
        kernel, kept = device.compile(reflect(adding())), Span(device.allocate(256), 0, 256)
        for _ in range(5):
            add(kernel, on_host(np.ones(64, np.int32)), kept, 64, more)
        return set(np.frombuffer(read(device, kept.buffer, 256), np.int32).tolist())

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(8))) == [{5 * (n + 1)} for n in range(8)]


def test_only_an_overlap_with_what_is_written_is_refused(card):
    kernel, a = VulkanDevice().compile(reflect(adding())), np.arange(4, dtype=np.int32)
    with pytest.raises(spvdialect.Error, match=r"binding 0 partly overlaps .* binding 1"):
        add(kernel, on_host(a), on_host(a[1:]), 1)
    add(kernel, on_host(a[:2]), on_host(a[2:]), 2)
    add(kernel, on_host(a), on_host(a), 4)
    assert a.tolist() == [0, 2, 4, 8]


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("maxStorageBufferRange", "the size of the buffer 'A' at set 0, binding 0 is 8"),
        ("maxPerStageDescriptorStorageBuffers", "the number of storage buffers is 2"),
        ("maxDescriptorSetStorageBuffers", "the number of storage buffers is 2"),
        ("maxPerStageResources", "the number of buffers and images is 2"),
        ("maxPushConstantsSize", "the size of the push constants is 4"),
    ],
)
def test_limits(card, limit, message):
    card.limits[limit] = 1
    with pytest.raises(spvdialect.Error, match=f"{message}, but .* allows at most 1"):
        spvdialect.run(adding(), [*np.ones((2, 2), "i4")], push_constants=[0], device="vulkan")


def test_a_lost_device_says_so_and_the_next_load_opens_another(card):
    program, a = spvdialect.load(adding(), "vulkan"), np.ones(1, np.int32)
    kept, before = spvdialect.to_device(a, "vulkan"), set(threading.enumerate())
    card.on_wait = lambda: import_module("vulkan").VK_ERROR_DEVICE_LOST
    for work in (partial(program, [a, a], push_constants=[1]), kept.read):
        with pytest.raises(spvdialect.Error, match="was lost, with all that it held"):
            work()
        card.on_wait = lambda: None
    spvdialect.run(adding(), [a, a], push_constants=[5], device="vulkan")
    assert a[0] == 7
    del program, kept, work
    settle(before)


def settle(threads_before):
    """A device that is closed while it runs is destroyed by a thread."""
    gc.collect()
    for thread in set(threading.enumerate()) - threads_before:
        thread.join()


def test_a_device_that_is_stuck_is_not_handed_out_again(card, monkeypatch):
    program, a = spvdialect.load(adding(), "vulkan"), np.ones(1, np.int32)
    device, vk = registry.open_device("vulkan"), import_module("vulkan")
    with monkeypatch.context() as patch:
        patch.setattr(card, "on_wait", lambda: signal.raise_signal(signal.SIGINT))
        patch.setattr(vk.lib, "vkGetFenceStatus", lambda *_: vk.VK_NOT_READY)
        with pytest.raises(KeyboardInterrupt):
            program([a, a], push_constants=[1])
        assert registry.open_device("vulkan") is not device
    program([a, a], push_constants=[1])
    assert device.is_usable and a[0] == 3


def test_an_interrupt_leaves_the_arrays_alone_and_the_program_working(card):
    program, a = spvdialect.load(adding(), "vulkan"), np.ones(9, np.int32)
    before = set(threading.enumerate())
    for more in (0, 1):
        card.on_wait = lambda: signal.raise_signal(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt):
            program([a, a], 9, push_constants=[50])
        card.on_wait = lambda: None
        if not more:
            program([a, a], 9, push_constants=[1])
    program.close()
    settle(before)
    assert a.tolist() == [3] * 9


FORK = """
import os, signal, sys, numpy as np, spvdialect
binary, a = sys.stdin.buffer.read(), np.ones(1, np.int32)
program = spvdialect.load(binary, "vulkan")
def attempt(make):
    try:
        make()([a, a], push_constants=[1])
        print(a[0], flush=True)
    except spvdialect.Error as error:
        print(error, flush=True)
def in_child(*makers):
    if not os.fork():
        signal.alarm(30)
        for make in makers:
            attempt(make)
        sys.exit()
    assert os.wait()[1] == 0
attempt(lambda: program)
in_child(lambda: program, lambda: spvdialect.load(binary, "vulkan"))
attempt(lambda: program)
spvdialect.runner.registry.open_device("vulkan").close()
in_child(lambda: spvdialect.load(binary, "vulkan"))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_child_can_use_vulkan_only_if_no_device_was_open():
    oracles.require_vulkan()
    command = [sys.executable, "-W", "ignore", "-c", FORK]
    done = subprocess.run(command, input=adding(), capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr.decode()
    said = ["spawn" if "'spawn'" in line else line for line in done.stdout.decode().splitlines()]
    assert said == ["3", "spawn", "spawn", "7", "15"]


def test_devices_are_listed_and_chosen():
    oracles.require_vulkan()
    infos = list_devices()
    assert [VulkanDevice(each.index).name for each in infos] == [each.name for each in infos]
    assert all(each.memory and "Vulkan 1." in each.description for each in infos)
    with pytest.raises(spvdialect.Error, match=r"no Vulkan device 99; there are: 0 \("):
        VulkanDevice(99)


def test_a_card_goes_first_and_a_queue_without_graphics(monkeypatch):
    oracles.require_vulkan()
    vk, graphics, compute, transfer = import_module("vulkan"), 1, 2, 4
    machine = {
        "software": (vk.VK_PHYSICAL_DEVICE_TYPE_CPU, 1, [graphics | compute]),
        "old": (vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 0, [compute]),
        "chip": (vk.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, 1, [graphics, graphics | compute]),
        "display": (vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 1, [graphics]),
        "card": (vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, 1, [7, transfer, compute | transfer]),
    }

    def properties(name):
        type, minor, _ = machine[name]
        version = vk.VK_MAKE_VERSION(1, minor, 0)
        return SimpleNamespace(deviceName=name, deviceType=type, apiVersion=version)

    def families(name):
        return [SimpleNamespace(queueFlags=flags) for flags in machine[name][2]]

    monkeypatch.setattr(vk, "vkGetPhysicalDeviceProperties", properties)
    monkeypatch.setattr(vk, "vkGetPhysicalDeviceQueueFamilyProperties", families)
    monkeypatch.setattr(choice, "_own_memory", lambda *_: 1)
    found = [(*each.info[:3], each.queue_family) for each in choice.candidates(vk, machine)]
    assert found == [
        (0, "card", "discrete", 2),
        (1, "chip", "integrated", 1),
        (2, "software", "cpu", 0),
    ]
