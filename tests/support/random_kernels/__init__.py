"""Random `gpu.module` kernels of scf, arith, memref and func, with the results they must give.

The results come from an evaluation in plain Python that shares nothing with the product.
"""

import math
import random
from dataclasses import dataclass
from textwrap import indent

import numpy as np

from .arithmetic import Arithmetic
from .blocks import Memref, listed
from .semantics import Type
from .structure import Writer

_CAPABILITIES = {"i8": "Int8", "i16": "Int16", "i64": "Int64", "f16": "Float16", "f64": "Float64"}


@dataclass(frozen=True)
class Kernel:
    """One invocation of `@k`, with the buffers bound to set 0 in order."""

    text: str
    inputs: list[np.ndarray]
    expected: list[np.ndarray]

    def buffers(self):
        """Copies of the inputs, to run on."""
        return [array.copy() for array in self.inputs]

    def check(self, buffers):
        """All NaNs count as equal, and so do both zeros: Vulkan keeps neither apart."""
        for binding, (got, wanted) in enumerate(zip(buffers, self.expected, strict=True)):
            np.testing.assert_array_equal(got, wanted, f"binding {binding}", strict=True)


def kernel(seed, optional_types=tuple(_CAPABILITIES)):
    """A kernel on i1, i32, index, f32, some of `optional_types`, and vectors of these."""
    rng = random.Random(seed)
    chosen = [name for name in optional_types if rng.random() < 0.5]
    integers = ["i32", "index", *(name for name in chosen if name.startswith("i"))]
    floats = ["f32", *(name for name in chosen if name.startswith("f"))]
    lanes = rng.choice([2, 4])
    arithmetic = Arithmetic(rng, integers, floats, lanes)

    data = [_buffer("i32", 0, 3, 4), _buffer("f32", 0, 8)]
    data += [_buffer("i32", lanes, 2), _buffer("f32", lanes, 2)]
    data += [_buffer("i64", 0, 4)] * ("i64" in chosen)
    writer = Writer(rng, arithmetic)
    helpers = "".join(writer.helper() for _ in range(rng.randint(0, 2)))
    body = writer.kernel_body(data, checksums=[_buffer("i32", 0, 8), _buffer("i32", lanes, 4)])

    types = [argument.type for argument in body.arguments]
    memories = [_contents(rng, arithmetic, type) for type in types]
    inputs = list(map(_array, types, memories))
    body.run({}, memories)
    text = _module(helpers, body, [_CAPABILITIES[name] for name in chosen])
    return Kernel(text, inputs, list(map(_array, types, memories)))


def _buffer(element, lanes, *shape):
    return Memref(shape, Type(element, lanes), "StorageBuffer")


def _contents(rng, arithmetic, type):
    def lane():
        if type.element.is_float and rng.random() < 0.3:
            return rng.choice([math.nan, math.nan, math.inf, -math.inf])
        return type.element.wrap(arithmetic.number(type.element))

    lanes = range(type.element.lanes or 1)
    return {place: tuple(lane() for _ in lanes) for place in np.ndindex(type.shape)}


def _array(type, memory):
    element = type.element
    size, shape = element.width // 8, (*type.shape, element.lanes) if element.lanes else type.shape
    array = np.array(list(memory.values()), f"{'f' if element.is_float else 'u'}{size}")
    return array.view(f"{element.element[0]}{size}").reshape(shape)


def _module(helpers, body, capabilities):
    vce = f"v1.3, [{listed(['Shader', *capabilities])}], [SPV_KHR_storage_buffer_storage_class]"
    target = f"#spirv.target_env<#spirv.vce<{vce}>, #spirv.resource_limits<>>"
    abi = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>"
    function = f"gpu.func @k({body.signature()}) kernel attributes {{{abi}}} {{\n{body.text()}}}\n"
    return (
        f"module attributes {{gpu.container_module, spirv.target_env = {target}}} {{\n"
        f"  gpu.module @m {{\n{indent(helpers + function, '    ')}  }}\n}}\n"
    )
