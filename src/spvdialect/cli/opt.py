"""Parses and verifies text or a SPIR-V binary, runs passes on it, and prints it."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import spvdialect
from spvdialect.cli import chunks, files, say
from spvdialect.cli.arguments import (
    add_text_flags,
    command_parser,
    parse_arguments,
    with_two_dashes,
)
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.registry import in_module, load_entry_points

if TYPE_CHECKING:
    from spvdialect.passes import PassManager


def _parser() -> ArgumentParser:
    parser = command_parser("opt", __doc__, add_help=False)
    parser.add_argument("--help", "-h", action="store_true", help="show this, and the passes")
    parser.add_argument("input", nargs="?", default="-")
    add_text_flags(parser)
    parser.add_argument("--pass-pipeline", "-p", default="", help="as for mlir-opt")
    parser.add_argument(
        "--emit-spirv", action="store_true", help="write a binary; implied by -o X.spv"
    )
    parser.add_argument("--mlir-print-ir-after-all", action="store_true", help="on standard error")
    parser.add_argument("--mlir-timing", action="store_true", help="time each pass")
    return parser


def _passes_help() -> str:
    from spvdialect.passes.options import describe
    from spvdialect.passes.registry import find_pass, pass_names

    load_entry_points()
    lines = [line for name in pass_names() for line in describe(name, find_pass(name))]
    head = 'Passes, each a flag; -O is --optimize. Options follow as in --PASS="a=1 b=2":'
    return "\n".join([head, *lines])


def _pass_manager(parser: ArgumentParser, options: Namespace, flags: list[str]) -> PassManager:
    from spvdialect.passes import PassManager
    from spvdialect.passes.registry import is_pass

    def dump(name: str, op: Operation) -> None:
        text = chunks.printed(op, options).decode()
        print(f"// -----// IR Dump After {name} //----- //\n{text}", file=sys.stderr)

    manager = PassManager(after_each=dump if options.mlir_print_ir_after_all else None)
    try:
        for flag in flags:
            name, _, settings = flag.removeprefix("--").partition("=")
            if not is_pass(name):
                parser.error(f"unrecognized argument: {flag}")
            manager.add(f"{name}{{{settings}}}")
        manager.add(options.pass_pipeline)
    except Error as error:
        parser.error(str(error))
    return manager


def _print_timings(timings: list[tuple[str, float]]) -> None:
    total = sum(seconds for _, seconds in timings)
    print("  Execution time report\n  ----Wall Time----  ----Name----", file=sys.stderr)
    for name, seconds in [*timings, ("Total", total)]:
        print(f"  {seconds:8.4f} ({seconds / (total or 1):6.1%})  {name}", file=sys.stderr)


def main(arguments: list[str]) -> int:
    parser = _parser()
    arguments = with_two_dashes(
        [f"--optimize{word[2:]}" if word.partition("=")[0] == "-O" else word for word in arguments]
    )
    # Passes are flags that argparse cannot be told of: `--load` adds to them.
    names = (word.partition("=")[0] for word in arguments)
    own = {"--", *parser._option_string_actions}
    flags = [word for word, name in zip(arguments, names) if name[:2] == "--" and name not in own]
    options = parse_arguments(parser, [word for word in arguments if word not in flags])
    if options.help:
        say(f"{parser.format_help()}\n{_passes_help()}\n")
        return 0
    manager = _pass_manager(parser, options, flags) if flags or options.pass_pipeline else None

    def transform(op: Operation) -> bytes:
        if manager:
            manager.run(op)
        if options.emit_spirv or options.output.endswith(".spv"):
            return spvdialect.serialize(op, verify=False)
        return chunks.printed(op, options)

    data = files.read_bytes(options.input)
    if files.is_binary(data):
        op = files.from_binary(data, options.input)
        output, succeeded = transform(op if options.no_implicit_module else in_module([op])), True
    else:
        output, succeeded = chunks.process(files.to_source(data, options.input), options, transform)
    if succeeded or options.output == "-":
        files.write_output(options.output, output)
    if options.mlir_timing:
        _print_timings(manager.timings if manager else [])
    return 0 if succeeded else 1
