"""Measures spvdialect beside its peers: `run.py [--runs N] [SECTION ...]`."""

from __future__ import annotations

import subprocess
from argparse import ArgumentParser

import growth
import speed
from measure import ROOT, clean_environment, install

SECTIONS = ("speed", "growth", "kernels", "optimizer")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--runs", type=int, default=5, help="how many times to run each side")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"unknown section '{unknown.pop()}'")
    sections, programs = options.sections or SECTIONS, install()
    if "speed" in sections:
        speed.report(programs, options.runs)
    if "growth" in sections:
        growth.report(programs, min(options.runs, 3))
    for section in ("kernels", "optimizer"):  # these import the installed package
        if section in sections:
            command = [programs / "python", ROOT / "benchmarks" / f"{section}.py"]
            subprocess.run(command, check=True, env=clean_environment())


if __name__ == "__main__":
    main()
