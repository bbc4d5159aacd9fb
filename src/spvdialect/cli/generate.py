"""Turns YAML specs into a Python package, with reference pages."""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from pathlib import Path

from spvdialect.cli import say
from spvdialect_codegen import GenerationError, check, generate


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("spvdialect generate", description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "specs", type=Path, help="a spec file, a dialect's folder, or a folder of such folders"
    )
    parser.add_argument("-o", dest="output", type=Path, required=True, help="the package's folder")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail with a diff if it has drifted"
    )
    options = parser.parse_args(arguments)
    try:
        if not options.check:
            generate(options.specs, options.output)
        elif diff := check(options.specs, options.output):
            say(diff)
            print(f"error: {options.output} differs from what the specs generate", file=sys.stderr)
            return 1
    except GenerationError as error:
        print(error, file=sys.stderr)
        return 1
    return 0
