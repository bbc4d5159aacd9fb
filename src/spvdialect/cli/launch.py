"""Runs a compute shader or a host function on .npy files, and replaces those it may write."""

from __future__ import annotations

import io
import os
import re
import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tokenize import TokenError
from typing import Any, Literal

from spvdialect.cli import files
from spvdialect.cli.arguments import command_parser, parse_arguments
from spvdialect.errors import Error
from spvdialect.ir.types import BaseMemRefType, ComplexType, MemRefType, Type, VectorType
from spvdialect.runner.memory import Slot
from spvdialect.runner.program import DEVICES, Program


def _number(text: str) -> float:
    if text in ("true", "false"):
        return text == "true"
    try:
        if "0x" in text:
            return int(text, 16)
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    except ValueError:
        raise ArgumentTypeError(f"'{text}' is not a number") from None


def _numbers(text: str) -> list[float]:
    return [_number(each.strip()) for each in text.split(",")]


def _counts(text: str) -> list[int]:
    if not re.fullmatch(r" *\d{1,10} *(, *\d{1,10} *){0,2}", text):
        raise ArgumentTypeError(f"expected X, X,Y or X,Y,Z, not '{text}'")
    return [int(each) for each in text.split(",")]


def _setting(text: str) -> tuple[int | str, float]:
    key, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"expected ID=VALUE or NAME=VALUE, not '{text}'")
    return int(key) if key.isdecimal() else key, _number(value)


def _parser() -> ArgumentParser:
    parser = command_parser("run", __doc__)
    parser._negative_number_matcher = re.compile(r"-([\d.]|inf$)")  # `-1.5,2` is no flag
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
    add("--groups", type=_counts, metavar="X,Y,Z", help="workgroups to run")
    add("--push-constants", type=_numbers, metavar="A,B,...", help="every number, in order")
    add("--spec-constant", type=_setting, action="append", default=[], metavar="ID=VALUE")
    add("--entry-point", metavar="NAME", help="needed where there are several")
    add("--device", choices=DEVICES, default="cpu")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parse_arguments(parser, arguments)
    shader_flags = options.groups, options.push_constants, options.spec_constant
    is_shader = any(shader_flags) or options.entry_point is not None
    if is_shader and (options.function is not None or options.result):
        parser.error("a host function takes no groups, constants or entry point")
    source = files.read_module(options.input)
    constants = dict(options.spec_constant)
    with Program(source, options.device, options.entry_point, constants) as program:
        if options.function is not None or options.result:
            _call(program, "main" if options.function is None else options.function, options)
        elif "main" in program.functions and not is_shader:
            _call(program, "main", options)
        else:
            _dispatch(program, _paths(parser, options.buffers), options)
    return 0


def _dispatch(program: Program, paths: dict[Slot, str], options: Namespace) -> None:
    arrays = _load_all(paths.values())
    for warning in program.shader.warnings if sys.stderr else ():
        print(f"warning: {warning}", file=sys.stderr)
    buffers = {slot: arrays[path] for slot, path in paths.items()}
    with _interruptible():
        program(buffers, options.groups or 1, push_constants=options.push_constants)
    files.write_outputs({paths[slot]: _saved(buffers[slot]) for slot in program.shader.written})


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
    arrays = _load_all(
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
    outputs = {words[n]: _saved(arguments[n]) for n in plan.written}
    outputs |= {path: _saved(results[n]) for path, n in zip(options.result, returned)}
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
        return _numbers(word) if isinstance(type, VectorType) else _number(word)
    except (ArgumentTypeError, ValueError):
        raise Error(f"{what} has type {type}, and cannot be '{word}'") from None


def _spelled(result: Any) -> str:
    """As an argument is."""
    parts = result.ravel().tolist() if hasattr(result, "ravel") else [result]
    return ",".join(str(part).lower() for part in parts)


def _paths(parser: ArgumentParser, words: list[str]) -> dict[Slot, str]:
    paths: dict[Slot, str] = {}
    for position, word in enumerate(words):
        named = re.match(r"(?:(\d{1,10}):)?(\d{1,10})=", word)
        slot = (int(named[1] or 0), int(named[2])) if named else (0, position)
        if slot in paths:
            parser.error(f"two files are given for set {slot[0]}, binding {slot[1]}")
        paths[slot] = word[named.end() :] if named else word
    return paths


def _load_all(paths: Iterable[str], by_columns: Iterable[str] = ()) -> dict[str, Any]:
    """A file that is given twice is one array."""
    real = {path: os.path.realpath(path) for path in paths}
    turned = {real[path] for path in by_columns}
    named = dict(zip(real.values(), real))
    arrays = {key: _load(path, "F" if key in turned else "C") for key, path in named.items()}
    return {path: arrays[key] for path, key in real.items()}


def _load(path: str, order: Literal["C", "F"]) -> Any:
    """In NumPy's `order` and this machine's byte order, however it was saved."""
    try:
        from numpy.lib.format import read_array
    except ImportError:
        raise Error(".npy files need 'numpy': install spvdialect with its 'run' extra") from None
    try:
        array = read_array(io.BytesIO(files.read_bytes(path)), allow_pickle=False)
    except (ValueError, TypeError, SyntaxError, OverflowError, TokenError) as error:
        raise Error(f"{path} is not a .npy file of numbers: {error}") from None
    return array.astype(array.dtype.newbyteorder("="), order=order, copy=False)


def _saved(array: Any) -> bytes:
    import numpy

    stream = io.BytesIO()
    numpy.save(stream, array)
    return stream.getvalue()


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
