"""Shows what differs between two modules, whatever their ids and the order of their declarations.
Exits with 0 if nothing does, 1 if something does, and 2 for any trouble."""

from __future__ import annotations

from spvdialect.cli import files
from spvdialect.cli.arguments import command_parser, parse_arguments
from spvdialect.compare import diff
from spvdialect.ir.strings import printable


def main(arguments: list[str]) -> int:
    parser = command_parser("diff", __doc__)
    for side in ("old", "new"):
        parser.add_argument(side, help="MLIR text or a SPIR-V binary; - for standard input")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="where to write")
    parser.add_argument(
        "-U",
        "--unified",
        type=int,
        default=3,
        metavar="N",
        help="show N unchanged lines around each change (default: 3)",
    )
    parser.add_argument(
        "--debug-names", action="store_true", help="also compare names and source information"
    )
    options = parse_arguments(parser, arguments)
    if options.unified < 0:
        parser.error("argument -U/--unified: must not be negative")
    if options.old == options.new == "-":
        parser.error("only one input can be standard input")
    old, new = map(files.read_module, (options.old, options.new))
    difference, text = diff(old, new, debug_names=options.debug_names), ""
    if difference:
        names = [printable(files.display_name(path)) for path in (options.old, options.new)]
        text = "--- {}\n+++ {}\n".format(*names) + difference.to_text(options.unified)
    files.write_output(options.output, text.encode())
    return int(bool(difference))
