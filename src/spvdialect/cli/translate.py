"""Converts between MLIR text and SPIR-V binaries."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

import spvdialect
from spvdialect.cli import chunks, files
from spvdialect.cli.arguments import add_text_flags, command_parser, parse_arguments
from spvdialect.ir.core import Operation

_MODES = {
    "serialize-spirv": "text to a binary",
    "deserialize-spirv": "a binary to text",
    "test-spirv-roundtrip": "text to a binary and back",
}


def _parser() -> ArgumentParser:
    parser = command_parser("translate", __doc__)
    parser.add_argument("input", nargs="?", default="-")
    add_text_flags(parser)
    modes = parser.add_mutually_exclusive_group(required=True)
    for mode, meaning in _MODES.items():
        modes.add_argument(f"--{mode}", dest="mode", action="store_const", const=mode, help=meaning)
    return parser


def translate(path: str, options: Namespace) -> tuple[bytes, bool]:
    """One file's output, and whether all went well."""

    def from_text(op: Operation) -> bytes:
        binary = spvdialect.serialize(op, verify=False)
        return binary if options.mode == "serialize-spirv" else to_text(binary)

    def to_text(binary: bytes) -> bytes:
        return chunks.printed(files.from_binary(binary, path, options), options)

    data = files.read_bytes(path)
    if options.mode == "deserialize-spirv":
        return to_text(data), True
    return chunks.process(files.to_source(data, path), options, from_text)


def main(arguments: list[str]) -> int:
    options = parse_arguments(_parser(), arguments)
    output, succeeded = translate(options.input, options)
    if succeeded or options.output == "-":
        files.write_output(options.output, output)
    return 0 if succeeded else 1
