"""Compiles gpu kernels to a SPIR-V binary for Vulkan."""

from __future__ import annotations

import spvdialect
from spvdialect.cli import files
from spvdialect.cli.arguments import command_parser, parse_arguments


def main(arguments: list[str]) -> int:
    parser = command_parser("compile", __doc__)
    parser.add_argument("input", nargs="?", default="-")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="where to write")
    options = parse_arguments(parser, arguments)
    files.write_output(options.output, spvdialect.compile(files.read_module(options.input)))
    return 0
