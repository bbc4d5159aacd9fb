"""Lists a shader's entry points, resources, inputs and outputs, and counts its instructions."""

from __future__ import annotations

from spvdialect.cli import files
from spvdialect.cli.arguments import add_input_and_output, command_parser, parse_arguments
from spvdialect.reflection.json_text import to_json
from spvdialect.reflection.source import spirv_module
from spvdialect.reflection.summary import summarize
from spvdialect.reflection.table import to_table


def main(arguments: list[str]) -> int:
    parser = command_parser("info", __doc__)
    add_input_and_output(parser)
    parser.add_argument("--json", action="store_true", help="print JSON rather than tables")
    options = parse_arguments(parser, arguments)
    data = files.read_bytes(options.input)
    module = spirv_module(files.to_module(data, options.input))
    shader = summarize(module, data if files.is_binary(data) else None)
    text = to_json(shader) if options.json else to_table(shader)
    files.write_output(options.output, text.encode())
    return 0
