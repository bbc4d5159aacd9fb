"""The flags that commands share."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, HelpFormatter, Namespace
from importlib import import_module

from spvdialect.errors import Error

SPLIT_MARKER = "// -----"


def command_parser(name: str, description: str | None, add_help: bool = True) -> ArgumentParser:
    parser = ArgumentParser(
        f"spvdialect {name}",
        description=description,
        add_help=add_help,
        allow_abbrev=False,
        # Asking the terminal for its width would import shutil, a tenth of the start-up time.
        formatter_class=lambda prog: HelpFormatter(prog, width=80),
    )
    parser.add_argument(
        "--load",
        action="append",
        default=[],
        metavar="MODULE",
        help="import a generated package, or a module that registers passes",
    )
    return parser


def add_input_and_output(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="?", default="-", help="MLIR text or a SPIR-V binary")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="where to write")


def add_text_flags(parser: ArgumentParser) -> None:
    """The flags that mlir-opt and mlir-translate have in common."""
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="where to write")
    for flag, meaning in (
        ("split-input-file", f"treat each part between `{SPLIT_MARKER}` lines by itself"),
        ("verify-diagnostics", "check errors against `expected-error` comments"),
        ("allow-unregistered-dialect", "accept ops, types and attributes of unknown dialects"),
        ("no-implicit-module", "do not wrap the input in a module"),
        ("mlir-print-op-generic", "print every op in the generic syntax"),
        ("mlir-print-debuginfo", "print locations"),
        ("mlir-print-local-scope", "print no aliases, and number the values"),
        ("mlir-disable-threading", "no effect: there is one thread"),
    ):
        parser.add_argument(f"--{flag}", action="store_true", help=meaning)


def with_two_dashes(arguments: list[str]) -> list[str]:
    """LLVM's tools take `-flag` for `--flag`."""

    def is_long(word: str) -> bool:
        if word.lower().partition(",")[0] in ("-inf", "-infinity", "-nan"):
            return False
        return word[:1] == "-" and word[1:3].isalpha() and len(word.partition("=")[0]) > 2

    end = arguments.index("--") if "--" in arguments else len(arguments)
    return [f"-{word}" if is_long(word) else word for word in arguments[:end]] + arguments[end:]


def parse_arguments(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Also imports what `--load` names."""
    arguments = with_two_dashes(arguments)
    options, rest = parser.parse_known_args(arguments)
    if rest:  # files on both sides of a flag, or a mistake; this way is slower
        options = parser.parse_intermixed_args(arguments)
    load_modules(options.load)
    return options


def load_modules(modules: list[str]) -> None:
    if modules and "" not in sys.path:
        sys.path.insert(0, "")
    for module in modules:
        try:
            import_module(module)
        except (ImportError, ValueError, TypeError) as error:
            raise Error(f"cannot load '{module}': {error}") from None
