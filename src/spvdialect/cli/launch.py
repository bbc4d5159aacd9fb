"""Runs a compute shader on .npy files, and replaces those that it may have written."""

from __future__ import annotations

import io
import os
import re
import signal
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from tokenize import TokenError
from typing import Any

from spvdialect.cli import files
from spvdialect.cli.arguments import command_parser, parse_arguments
from spvdialect.errors import Error
from spvdialect.runner.launch import DEVICES, prepare
from spvdialect.runner.memory import Slot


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
    parser._negative_number_matcher = re.compile(r"-[\d.]")  # `-1.5,2` is a value, not a flag
    add = parser.add_argument
    add("input", help="MLIR text or a SPIR-V binary")
    add("buffers", nargs="*", metavar="[[SET:]BINDING=]FILE", help="by default set 0, in order")
    add("--groups", type=_counts, default=[1], metavar="X,Y,Z", help="workgroups to run")
    add("--push-constants", type=_numbers, metavar="A,B,...", help="every number, in order")
    add("--spec-constant", type=_setting, action="append", default=[], metavar="ID=VALUE")
    add("--entry-point", metavar="NAME", help="needed where there are several")
    add("--device", choices=DEVICES, default="cpu")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parse_arguments(parser, arguments)
    paths = _paths(parser, options.buffers)
    shader = files.read_module(options.input)
    # A file that is given twice is one buffer.
    real = {slot: os.path.realpath(path) for slot, path in paths.items()}
    arrays = {key: _load(path) for key, path in dict(zip(real.values(), paths.values())).items()}
    launch = prepare(
        shader,
        {slot: arrays[key] for slot, key in real.items()},
        options.groups,
        options.push_constants,
        dict(options.spec_constant),
        options.entry_point,
    )
    for warning in launch.warnings if sys.stderr else ():
        print(f"warning: {warning}", file=sys.stderr)
    with _interruptible():
        launch.run_on(options.device)
    files.write_outputs({paths[slot]: _saved(arrays[real[slot]]) for slot in launch.written})
    return 0


def _paths(parser: ArgumentParser, words: list[str]) -> dict[Slot, str]:
    paths: dict[Slot, str] = {}
    for position, word in enumerate(words):
        named = re.match(r"(?:(\d{1,10}):)?(\d{1,10})=", word)
        slot = (int(named[1] or 0), int(named[2])) if named else (0, position)
        if slot in paths:
            parser.error(f"two files are given for set {slot[0]}, binding {slot[1]}")
        paths[slot] = word[named.end() :] if named else word
    return paths


def _load(path: str) -> Any:
    """In row-major order and this machine's byte order, however it was saved."""
    try:
        from numpy.lib.format import read_array
    except ImportError:
        raise Error(".npy files need 'numpy': install spvdialect with its 'run' extra") from None
    try:
        array = read_array(io.BytesIO(files.read_bytes(path)), allow_pickle=False)
    except (ValueError, TypeError, SyntaxError, OverflowError, TokenError) as error:
        raise Error(f"{path} is not a .npy file of numbers: {error}") from None
    return array.astype(array.dtype.newbyteorder("="), order="C", copy=False)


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
