"""Joins SPIR-V modules into one, so that imports meet exports."""

from __future__ import annotations

import spvdialect
from spvdialect.cli import files
from spvdialect.cli.arguments import command_parser, parse_arguments


def main(arguments: list[str]) -> int:
    parser = command_parser("link", __doc__)
    add = parser.add_argument
    add("inputs", nargs="+", metavar="input", help="MLIR text or a SPIR-V binary")
    add("-o", dest="output", default="-", metavar="FILE", help="a binary, or text for X.mlir")
    add("--create-library", action="store_true", help="keep the exports")
    add("--allow-partial-linkage", action="store_true", help="keep imports that nothing exports")
    add("--use-highest-version", action="store_true", help="no effect: it always is used")
    options = parse_arguments(parser, arguments)
    module = spvdialect.link(
        [files.read_module(path) for path in options.inputs],
        create_library=options.create_library,
        allow_partial_linkage=options.allow_partial_linkage,
    )
    if options.output.endswith(".mlir"):
        text = spvdialect.to_text(module, readable=True)
        files.write_output(options.output, f"{text}\n".encode())
    else:
        files.write_output(options.output, spvdialect.serialize(module, verify=False))
    return 0
