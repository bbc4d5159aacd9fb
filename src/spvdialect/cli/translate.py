"""Converts between MLIR text, SPIR-V binaries and LLVM IR: one file, many, or folders of them."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

import spvdialect
from spvdialect.cli import chunks, files
from spvdialect.cli.arguments import add_text_flags, command_parser, parse_arguments
from spvdialect.errors import Diagnostic
from spvdialect.ir.core import Operation
from spvdialect.ir.location import Location

_TEXT, _BINARY = ".mlir", ".spv"


class _Mode:
    """`reads` and `writes` are the kinds of file, by suffix; `convert` takes a verified op."""

    def __init__(
        self,
        meaning: str,
        reads: tuple[str, ...],
        writes: str,
        convert: Callable[[Operation, Namespace], bytes],
    ) -> None:
        self.meaning = meaning
        self.reads = reads
        self.writes = writes
        self.convert = convert


def _to_binary(op: Operation, options: Namespace) -> bytes:
    return spvdialect.serialize(op, verify=False)


def _through_binary(op: Operation, options: Namespace) -> bytes:
    binary = _to_binary(op, options)
    return chunks.printed(files.from_binary(binary, "<round trip>"), options)


def _to_llvm_ir(op: Operation, options: Namespace) -> bytes:
    from spvdialect.export.llvm_ir import to_llvm_ir

    return to_llvm_ir(op).encode()


_MODES = {
    "mlir-to-llvmir": _Mode("the llvm dialect to LLVM IR", (_TEXT,), ".ll", _to_llvm_ir),
    "serialize-spirv": _Mode("text to a binary", (_TEXT,), _BINARY, _to_binary),
    "deserialize-spirv": _Mode("a binary to text", (_BINARY,), _TEXT, chunks.printed),
    "spirv-to-spirv": _Mode("a binary to IR and back", (_BINARY,), _BINARY, _to_binary),
    "test-spirv-roundtrip": _Mode(
        "to a binary and from there to text", (_TEXT, _BINARY), _TEXT, _through_binary
    ),
}


def _parser() -> ArgumentParser:
    parser = command_parser("translate", __doc__)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="several need -o FOLDER")
    add_text_flags(parser)
    parser.add_argument(
        "-j", "--jobs", type=int, default=1, metavar="N", help="files at a time; 0 for one a core"
    )
    modes = parser.add_mutually_exclusive_group(required=True)
    for name, mode in _MODES.items():
        modes.add_argument(
            f"--{name}", dest="mode", action="store_const", const=name, help=mode.meaning
        )
    return parser


def translate(path: str, options: Namespace) -> tuple[bytes, bool]:
    """One file's output, and whether all went well."""
    mode, data = _MODES[options.mode], files.read_bytes(path)
    if _TEXT in mode.reads and not files.is_binary(data):
        source = files.to_source(data, path)
        return chunks.process(source, options, lambda op: mode.convert(op, options))
    if _BINARY not in mode.reads:
        raise Diagnostic(
            Location(files.display_name(path), word=0),
            "this is a SPIR-V binary, but MLIR text is expected; --spirv-to-spirv takes a binary",
        )
    return mode.convert(files.from_binary(data, path), options), True


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parse_arguments(parser, arguments)
    inputs, target = options.inputs or ["-"], options.output
    if options.jobs < 0:
        parser.error("-j takes a number of jobs, or 0 for one a core")
    if len(inputs) > 1 or any(map(_is_folder, (inputs[0], target))):
        if target == "-" or "-" in inputs:
            parser.error("several files, or a folder, need -o FOLDER and cannot include '-'")
        from spvdialect.cli import batch

        mode = _MODES[options.mode]
        return batch.convert(
            batch.plan(inputs, target, mode.reads, mode.writes), translate, options
        )
    output, succeeded = translate(inputs[0], options)
    if succeeded or target == "-":
        files.write_output(target, output)
    return 0 if succeeded else 1


def _is_folder(path: str) -> bool:
    return path != "-" and (path.endswith(os.sep) or os.path.isdir(path))
