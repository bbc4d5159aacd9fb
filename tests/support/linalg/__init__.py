"""Puts linalg programs through MLIR's pipelines, and compares what comes out with NumPy.

`python -m support.linalg [WORD...]` runs every case whose name has all of the words: on both
devices, before and after `-O`. With `--once`, those four ways take turns.
"""

import re
import subprocess
from itertools import product
from typing import NamedTuple
from unittest import mock

import numpy as np

import spvdialect
from spvdialect.runner import shader

from .. import oracles
from .pipelines import PIPELINES
from .programs import GLOBALS, PROGRAMS

SIZES = {
    "even": {"m": 8, "n": 16, "k": 12},
    "odd": {"m": 7, "n": 11, "k": 5},
    "dynamic": {"m": 5, "n": 9, "k": 6},
}
_DTYPES = {"i1": bool, "index": "i4", "complex<f32>": "c8"}


class Case(NamedTuple):
    program: str
    sizes: str
    pipeline: str

    def __str__(self):
        return "-".join(self)


def is_possible(sizes, pipeline):
    """MLIR maps tiles of one size only to a static grid."""
    return (sizes, pipeline) != ("dynamic", "vector")


CASES = [Case(*each) for each in product(PROGRAMS, SIZES, PIPELINES) if is_possible(*each[1:])]


class Declared(NamedTuple):
    name: str
    axes: str | None
    """None for a number."""
    element: str


def _declared(text):
    found = (re.fullmatch(r"(\w+)(?::(\w*):|=)(.*)", word) for word in text.split())
    return [Declared(*each.groups()) for each in found]


def _size(axis, sizes):
    """A capital is the size that a window of 3, or pooling by 2, takes to the small letter's."""
    m, n = sizes["m"], sizes["n"]
    return {**sizes, "M": m + 2, "N": n + 2, "Y": 2 * m, "X": 2 * n}.get(axis) or int(axis)


def linalg_text(case):
    program, sizes, is_dynamic = PROGRAMS[case.program], SIZES[case.sizes], case.sizes == "dynamic"
    arguments, temporaries = _declared(program.arguments), _declared(program.temporaries)
    words, measures = {}, {}
    for name, axes, element in (*arguments, *temporaries):
        shape = ["?" if is_dynamic and a.isalpha() else str(_size(a, sizes)) for a in axes or ""]
        words[name] = element if axes is None else f"memref<{'x'.join([*shape, element])}>"
        words |= {f"{name}.{n}": size for n, size in enumerate(shape)}
        words[f"{name}.element"] = element
        words[f"{name}.rows"] = "%m" if is_dynamic else str(sizes["m"])
        for n, axis in enumerate(axes or ""):
            measures.setdefault(axis, f"%{axis} = memref.dim %{name}, %c{n} : ${name}")
    lines = [f"%c{n} = arith.constant {n} : index" for n in range(4)]
    lines += [line for axis, line in measures.items() if axis in sizes]
    for name, axes, _ in temporaries:
        dynamic = ", ".join(f"%{axis}" for axis in axes if is_dynamic and axis.isalpha())
        lines.append(f"%{name} = memref.alloc({dynamic}) : ${name}")
    lines += [
        program.body,
        *(f"memref.dealloc %{each.name} : ${each.name}" for each in temporaries),
    ]
    signature = ", ".join(f"%{each.name}: ${each.name}" for each in arguments)
    text = "\n".join([f"func.func @main({signature}) {{", *lines, "return", "}"])
    text = re.sub(r"\$(\w+(?:\.(?:\d|element|rows))?)", lambda found: words[found[1]], text)
    return f"{GLOBALS}\n{text}" if "@table" in text else text


def kernel_text(case):
    """None where MLIR cannot take this program through this pipeline."""
    passes, script = PIPELINES[case.pipeline]
    command = [oracles.require("mlir-opt"), f"--pass-pipeline=builtin.module({passes})"]
    text = f"{linalg_text(case)}\n{script}"
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)
    return None if done.returncode or "linalg." in done.stdout else done.stdout


def _random(declared, sizes, random):
    _, axes, element = declared
    shape = [_size(axis, sizes) for axis in axes or ""]
    dtype = np.dtype(_DTYPES.get(element) or f"{element[0]}{int(element[1:]) // 8}")
    if dtype.kind in "ib":
        return np.array(
            random.integers(*((-100, 100) if dtype.kind == "i" else (0, 2)), shape), dtype
        )
    parts = random.standard_normal((2, *shape))
    numbers = np.array(parts[0] + 1j * parts[1] if dtype.kind == "c" else parts[0], dtype)
    return numbers if axes is not None else numbers[()]


def check(case, text, device, *, optimized=False):
    """Also shows each kernel that is launched to spirv-val."""
    program, random = PROGRAMS[case.program], np.random.default_rng(0)
    given = [_random(each, SIZES[case.sizes], random) for each in _declared(program.arguments)]
    arguments = [each.copy() for each in given]
    with _inspected(optimized), spvdialect.load(spvdialect.parse(text), device) as loaded:
        loaded.call("main", *arguments)
    changed = program.expect(*given)
    for found, expected in zip(arguments, [*given[: -len(changed)], *changed], strict=True):
        tolerance = {"f": 1e-4, "c": 1e-4}.get(found.dtype.kind, 0)
        tolerance *= 20 if found.dtype == np.float16 else 1
        np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance)


def _inspected(optimized):
    lower = shader.spirv_module

    def inspect(source):
        module = lower(source)
        if optimized:
            spvdialect.optimize(module)
        oracles.validate(spvdialect.serialize(module), "vulkan1.1")
        return module

    return mock.patch.object(shader, "spirv_module", inspect)
