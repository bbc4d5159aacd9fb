"""Measures spvdialect beside its peers: all of it, or the sections and rows that are named."""

from __future__ import annotations

import subprocess
from argparse import ArgumentParser
from pathlib import Path

import growth
import speed
from measure import ROOT, clean_environment, install

SECTIONS = ("speed", "growth", "kernels", "optimizer")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    known = (*SECTIONS, *speed.ROWS)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--runs", type=int, default=5, help="how many times to run each side")
    parser.add_argument(
        "--against", type=Path, metavar="DIR", help="another checkout to run beside the speed rows"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"unknown section or row '{unknown.pop()}'")
    sections, programs = options.names or SECTIONS, install(peers=("xdsl", "taichi", "numba"))
    if rows := [name for name in speed.ROWS if name in sections or "speed" in sections]:
        earlier = options.against and install(options.against.resolve(), "other-venv")
        speed.report(programs, options.runs, rows, earlier)
    if "growth" in sections:
        growth.report(programs, min(options.runs, 3))
    for section in ("kernels", "optimizer"):  # these import the installed package
        if section in sections:
            command = [programs / "python", ROOT / "benchmarks" / f"{section}.py"]
            subprocess.run(command, check=True, env=clean_environment())


if __name__ == "__main__":
    main()
