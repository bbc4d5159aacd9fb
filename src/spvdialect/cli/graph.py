"""Draws the control flow of a shader's functions, as DOT or, through Graphviz, as a picture."""

from __future__ import annotations

import os
import subprocess

from spvdialect.analysis.debug_names import name_of
from spvdialect.cli import files
from spvdialect.cli.arguments import add_input_and_output, command_parser, parse_arguments
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.export.dot import to_dot
from spvdialect.ir.core import Operation
from spvdialect.ir.strings import printable
from spvdialect.ir.symbols import find_symbol, symbol_name
from spvdialect.reflection.source import as_spirv

_FORMATS = ("dot", "svg", "png", "pdf")


def main(arguments: list[str]) -> int:
    parser = command_parser("graph", __doc__)
    add_input_and_output(parser)
    parser.add_argument("--function", metavar="NAME", help="draw this one; by default, all")
    parser.add_argument("--format", choices=_FORMATS, help="by default the output's suffix, or dot")
    options = parse_arguments(parser, arguments)
    root = as_spirv(files.read_module(options.input))
    drawing = to_dot(_choose(root, options.function)).encode()
    wanted = options.format or os.path.splitext(options.output)[1][1:].lower()
    files.write_output(
        options.output, _render(drawing, wanted) if wanted in _FORMATS[1:] else drawing
    )
    return 0


def _choose(root: Operation, name: str | None) -> list[Operation]:
    functions = [op for op in root.walk() if "function" in op.traits and op.regions[0].blocks]
    if not functions:
        raise Error("there is no function to draw")
    if name is None:
        return functions
    entries = root.walk(spirv.EntryPointOp)
    entered = {find_symbol(entry, entry.fn) for entry in entries if entry.entry_name == name}
    chosen = [op for op in functions if op in entered or name in _names(op)]
    if not chosen:
        known = ", ".join(printable(symbol_name(op) or "") for op in functions)
        raise Error(f"there is no function '{name}'; there are: {known}")
    return chosen


def _names(function: Operation) -> tuple[str | None, ...]:
    """glslang follows a function's name with its parameters: `blend(vf4;f1;`."""
    symbol, name = symbol_name(function), name_of(function) or ""
    return symbol, f"@{symbol}", name, name.partition("(")[0]


def _render(drawing: bytes, format: str) -> bytes:
    try:
        done = subprocess.run(["dot", f"-T{format}"], input=drawing, capture_output=True)
    except OSError as error:
        raise Error(
            f"{format.upper()} output needs Graphviz's 'dot' ({error.strerror}): "
            "install Graphviz (Debian: graphviz), or write a .dot file"
        ) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"
        raise Error(f"Graphviz could not draw the graph: {said}")
    return done.stdout
