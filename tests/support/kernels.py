"""Writes small kernels, and runs them."""

import spvdialect
from spvdialect.runner import vulkan
from spvdialect.runner.buffers import BoundBuffer

from . import oracles


def module(functions, capabilities=None, version="v1.3", extensions=""):
    """A `gpu.module`; without capabilities it names no target."""
    vce = f"#spirv.vce<{version}, [{capabilities}], [{extensions}]>"
    target = f"spirv.target_env = #spirv.target_env<{vce}, #spirv.resource_limits<>>"
    attributes = f"attributes {{{target}}} " if capabilities else ""
    return f"module {attributes}{{\ngpu.module @m {{\n{functions}\n}}\n}}"


def kernel(arguments, body, helpers="", **target):
    """`@k`, in whose body the indices `%c0` to `%c3` exist."""
    indices = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(4))
    function = f"gpu.func @k({arguments}) kernel {{\n{indices}{body}\ngpu.return\n}}"
    return module(f"{helpers}\n{function}", **target)


def compiled(text):
    binary = spvdialect.compile(spvdialect.parse(text))
    oracles.validate(binary, "vulkan1.1")
    return binary


def execute(binary, *arrays, groups=(1, 1, 1), push=b"", entry="k"):
    """Runs a binary on the Vulkan device, in place."""
    oracles.require_vulkan()
    views = [memoryview(array.reshape(-1).view("u1")) for array in arrays]
    bindings = [BoundBuffer(0, n, "storage", view) for n, view in enumerate(views)]
    vulkan.dispatch(binary, entry, bindings, groups, push)


def run(text, *arrays, **options):
    execute(compiled(text), *arrays, **options)
