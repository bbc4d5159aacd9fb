"""Runs a compute shader or a host function on .npy files, and replaces those it may write."""

from __future__ import annotations

import os
import re
import signal
import sys
import threading
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

from spvdialect.cli import files, launch_values as values, npy
from spvdialect.cli.arguments import command_parser, parse_arguments
from spvdialect.errors import Error
from spvdialect.ir.types import BaseMemRefType, ComplexType, MemRefType, Type, VectorType
from spvdialect.runner.device_array import to_device
from spvdialect.runner.images import Image
from spvdialect.runner.memory import Slot
from spvdialect.runner.program import Program
from spvdialect.runner.sampler import Sampler
from spvdialect.runner.shader import Resource, Shader


def _parser() -> ArgumentParser:
    parser = command_parser("run", __doc__)
    parser._negative_number_matcher = re.compile(r"(?i)-([\d.]|inf|nan)")  # `-1.5,2` is no flag
    add = parser.add_argument
    add("input", help="MLIR text or a SPIR-V binary")
    add(
        "buffers",
        nargs="*",
        metavar="[[SET:]BINDING=]FILE",
        help="by default set 0, in order; for a function, a file or a number for each argument",
    )
    add("--function", metavar="NAME", help="a host function; main, if no flag is for a shader")
    add("--result", action="append", default=[], metavar="FILE", help="for each memref it returns")
    add("--groups", type=values.counts, metavar="X,Y,Z", help="workgroups to run")
    add(
        "--push-constants",
        type=values.pushed,
        metavar="A,B,...",
        help="every number, in order; @FILE for an address",
    )
    add("--spec-constant", type=values.setting, action="append", default=[], metavar="ID=VALUE")
    add("--entry-point", metavar="NAME", help="needed where there are several")
    add(
        "--sampler",
        type=values.sampler,
        action="append",
        default=[],
        metavar="BINDING=WORD,...",
        help="such as 1=nearest,repeat",
    )
    add(
        "--format",
        type=values.image_format,
        action="append",
        default=[],
        metavar="BINDING=NAME",
        help="an image's, such as 1=rgba8_srgb",
    )
    add("--device", type=values.device, default="cpu", help="cpu, vulkan or vulkan:N")
    add("--threads", type=int, metavar="N", help="for the CPU; by default one for each core")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parse_arguments(parser, arguments)
    listed = options.groups, options.push_constants, options.spec_constant
    is_shader = any(listed) or options.sampler or options.format or options.entry_point is not None
    if is_shader and (options.function is not None or options.result):
        parser.error("a host function takes no groups, constants, images or entry point")
    source = files.read_module(options.input)
    constants = dict(options.spec_constant)
    program = Program(source, options.device, options.entry_point, constants, options.threads)
    with program, _warning_lines():
        if options.function is not None or options.result:
            _call(program, "main" if options.function is None else options.function, options)
        elif "main" in program.functions and not is_shader:
            _call(program, "main", options)
        else:
            _dispatch(program, parser, options)
    return 0


def _dispatch(program: Program, parser: ArgumentParser, options: Namespace) -> None:
    resources = {each.slot: each for each in program.shader.given}
    paths = _paths(parser, options.buffers, resources)
    pointees = [each for each in options.push_constants or () if isinstance(each, str)]
    arrays = npy.load_all([*chain(*paths.values()), *pointees])
    loaded = {id(arrays[path]): arrays[path] for path in pointees}
    moved = {key: to_device(array, options.device) for key, array in loaded.items()}
    before = {path: arrays[path].tobytes() for path in pointees}
    arrays = {path: moved.get(id(array), array) for path, array in arrays.items()}
    pushed = options.push_constants and [
        arrays[each] if isinstance(each, str) else each for each in options.push_constants
    ]
    given = {slot: [arrays[path] for path in listed] for slot, listed in paths.items()}
    _describe_images(given, program.shader, dict(options.sampler), dict(options.format))
    buffers = {
        slot: items if slot in resources and resources[slot].is_array else items[0]
        for slot, items in given.items()
    }
    with _interruptible():
        program(buffers, options.groups or 1, push_constants=pushed)
    written = [path for slot in resources.keys() & program.shader.written for path in paths[slot]]
    written += [path for path in pointees if arrays[path].read().tobytes() != before[path]]
    files.write_outputs({path: npy.saved(arrays[path]) for path in written})


def _describe_images(
    given: dict[Slot, list[Any]],
    shader: Shader,
    samplers: dict[Slot, Sampler],
    formats: dict[Slot, str],
) -> None:
    """What is said of an array of descriptors holds for each of them."""
    for slot in sorted(samplers.keys() | formats.keys()):
        resources = [each for each in shader.given if each.slot == slot]
        if any(each.image for each in resources):
            said = partial(Image, sampler=samplers.get(slot), format=formats.get(slot))
            given.update({slot: list(map(said, given[slot]))} if slot in given else {})
        elif shader.kinds.get(slot) == "sampler" and slot not in formats:
            given[slot] = [samplers[slot]] * (resources[0].count or 1)
        else:
            wanted = "image" if slot in formats else "image or sampler"
            raise Error(f"the shader uses no {wanted} at set {slot[0]}, binding {slot[1]}")


def _call(program: Program, name: str, options: Namespace) -> None:
    """Prints the numbers that the function returns, one to a line."""
    with _interruptible():
        plan = program.host(name).plan(name)
    words, types = options.buffers, plan.type.inputs
    returned = [n for n, type in enumerate(plan.type.results) if isinstance(type, BaseMemRefType)]
    if len(words) != len(types):
        listed = ", ".join(map(str, types))
        raise Error(f"{plan.name(None)} takes ({listed}), but is given {len(words)} arguments")
    if len(options.result) != len(returned):
        raise Error(f"{plan.name(None)} returns {len(returned)} memrefs: give each a --result")
    targets = [os.path.realpath(path) for path in options.result]
    written = {os.path.realpath(words[n]) for n in plan.written}
    for path, target in zip(options.result, targets):
        if target in written or targets.count(target) > 1:
            raise Error(f"two outputs would go to {path}")
    arrays = npy.load_all(
        [word for word, type in zip(words, types) if isinstance(type, BaseMemRefType)],
        by_columns=[word for word, type in zip(words, types) if _is_column_major(type)],
    )
    arguments = [
        arrays[word] if isinstance(type, BaseMemRefType) else _argument(word, type, plan.name(n))
        for n, (word, type) in enumerate(zip(words, types))
    ]
    with _interruptible():
        found = program.call(name, *arguments)
    results = [found] if len(plan.type.results) == 1 else found or ()
    outputs = {words[n]: npy.saved(arguments[n]) for n in plan.written}
    outputs |= {path: npy.saved(results[n]) for path, n in zip(options.result, returned)}
    if numbers := [_spelled(each) for n, each in enumerate(results) if n not in returned]:
        outputs["-"] = "".join(f"{each}\n" for each in numbers).encode() + outputs.get("-", b"")
    files.write_outputs(outputs)


def _is_column_major(type: Type) -> bool:
    strides = type.strides if isinstance(type, MemRefType) and type.is_strided else ()
    return bool(strides) and strides[0] == 1 != strides[-1]


def _argument(word: str, type: Type, what: str) -> Any:
    try:
        if isinstance(type, ComplexType):
            return complex(word)
        return values.numbers(word) if isinstance(type, VectorType) else values.number(word)
    except (ArgumentTypeError, ValueError):
        raise Error(f"{what} has type {type}, and cannot be '{word}'") from None


def _spelled(result: Any) -> str:
    """As an argument is."""
    parts = result.ravel().tolist() if hasattr(result, "ravel") else [result]
    return ",".join(str(part).lower() for part in parts)


def _paths(
    parser: ArgumentParser, words: list[str], resources: dict[Slot, Resource]
) -> dict[Slot, list[str]]:
    """Only an array of descriptors has several."""
    paths: dict[Slot, list[str]] = {}
    for position, word in enumerate(words):
        named, path = values.split_slot(word)
        slot = named or (0, position)
        if slot in paths and not (slot in resources and resources[slot].is_array):
            parser.error(f"two files are given for set {slot[0]}, binding {slot[1]}")
        paths.setdefault(slot, []).append(path)
    return paths


@contextmanager
def _warning_lines() -> Iterator[None]:
    with warnings.catch_warnings(record=True, action="always", category=RuntimeWarning) as caught:
        try:
            yield
        finally:
            for each in caught if caught and sys.stderr else ():
                print(f"warning: {each.message}", file=sys.stderr)


@contextmanager
def _interruptible() -> Iterator[None]:
    """Python's handler waits for native code to return, and LLVM or a driver may compile long."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
