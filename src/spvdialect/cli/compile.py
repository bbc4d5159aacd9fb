"""Compiles gpu kernels to a SPIR-V binary for Vulkan or OpenCL."""

from __future__ import annotations

import spvdialect
from spvdialect.cli import files
from spvdialect.cli.arguments import command_parser, parse_arguments


def main(arguments: list[str]) -> int:
    parser = command_parser("compile", __doc__)
    parser.add_argument("input", nargs="?", default="-")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="where to write")
    parser.add_argument("--use-64bit-index", action="store_true", help="give `index` 64 bits")
    options = parse_arguments(parser, arguments)
    module = files.read_module(options.input)
    binary = spvdialect.compile(module, use_64bit_index=options.use_64bit_index)
    files.write_output(options.output, binary)
    return 0
