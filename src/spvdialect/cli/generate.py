"""Turns YAML specs into a Python package, with reference pages."""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from collections import Counter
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
    parser.add_argument(
        "--prove", action="store_true", help="first prove the rules; fail if one is wrong"
    )
    parser.add_argument(
        "--prove-timeout", type=int, default=120, metavar="SECONDS", help="for each rule"
    )
    options = parser.parse_args(arguments)
    try:
        if options.prove and not _rules_hold(options.specs, options.output, options.prove_timeout):
            return 1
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


def _rules_hold(specs: Path, output: Path, seconds: int) -> bool:
    from spvdialect.prove import prove

    findings = prove(specs, output, seconds)
    for finding in findings:
        if finding.outcome in ("wrong", "unproved"):
            print(finding, file=sys.stderr)
    counts = Counter(finding.outcome for finding in findings)
    outcomes = ("proved", "unproved", "wrong", "inexact")
    say(f"rules: {', '.join(f'{counts[outcome]} {outcome}' for outcome in outcomes)}\n")
    return not counts["wrong"]
