"""One row for each kind of work: our command, the peer's, and the ratio that we aim to keep."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

import shaders
from measure import WORK, Command, Missing, compare, median, peer, ratio, succeed, write
from nests import nests

_MLIR_SPIRV_OPS = 306

_OPTIMIZE_FILES = """
import pathlib, sys, spvdialect
result, *paths = map(pathlib.Path, sys.argv[1:])
for path in paths:
    module = spvdialect.deserialize(path.read_bytes())
    spvdialect.optimize(module)
    result.write_bytes(spvdialect.serialize(module))
"""


class Sides(NamedTuple):
    ours: list[Command]
    theirs: list[Command]
    scale: float = 1
    """How much more work our side does."""


def _opt(programs: Path, *arguments: str | Path) -> Sides:
    theirs = [peer("mlir-opt"), "--mlir-disable-threading"]
    return Sides([[programs / "spvdialect", "opt", *arguments]], [[*theirs, *arguments]])


def _translate(programs: Path, *arguments: str | Path) -> Sides:
    arguments = ("--no-implicit-module", *arguments)
    theirs = [peer("mlir-translate"), "--mlir-disable-threading"]
    return Sides([[programs / "spvdialect", "translate", *arguments]], [[*theirs, *arguments]])


def _shaders(programs: Path) -> Sides:
    return _opt(programs, shaders.many_modules())


def _nests(programs: Path) -> Sides:
    return _opt(programs, write("nests.mlir", nests(100_000)))


def _nests_beside_xdsl(programs: Path) -> Sides:
    path = write("few-nests.mlir", nests(20_000))
    return Sides([[programs / "spvdialect", "opt", path]], [[programs / "xdsl-opt", path]])


def _conversion(programs: Path) -> Sides:
    path = write("nests-for-spirv.mlir", nests(30_000, for_spirv=True))
    return _opt(programs, "--convert-scf-to-spirv", path)


def _deserializing(programs: Path) -> Sides:
    return _translate(programs, "--deserialize-spirv", shaders.one_binary())


def _serializing(programs: Path) -> Sides:
    return _translate(programs, "--serialize-spirv", shaders.one_module())


def _small_file(programs: Path) -> Sides:
    return _opt(programs, shaders.small_file())


def _spirv_opt(folder: Path, *flags: str) -> list[Command]:
    """It takes one file at a time, so its start counts for each."""
    command = [peer("spirv-opt"), "--scalar-block-layout", *flags, "-o", WORK / "result.spv"]
    return [[*command, binary] for binary in sorted(folder.iterdir())]


def _copying(programs: Path) -> Sides:
    folder, copies = shaders.corpus(), WORK / "corpus-copies"
    ours = [programs / "spvdialect", "translate", "--spirv-to-spirv", folder, "-o", copies]
    return Sides([ours], _spirv_opt(folder))


def _optimizing(binaries: Callable[[], Path], programs: Path) -> Sides:
    """On the modules that spirv-opt does not fail on."""
    theirs = [command for command in _spirv_opt(binaries(), "-O") if succeed([command])]
    paths = [command[-1] for command in theirs]
    ours = [programs / "python", "-c", _OPTIMIZE_FILES, WORK / "result.spv", *paths]
    return Sides([ours], theirs)


def _generation(programs: Path) -> Sides:
    include = peer("mlir-tblgen").parent.parent / "include"
    definitions = include / "mlir/Dialect/SPIRV/IR/SPIRVOps.td"
    if not definitions.exists():
        raise Missing("MLIR's op definitions are not installed")
    output, (packages,) = WORK / "generated", programs.parent.glob("lib/*/site-packages")
    count = sum(
        path.read_text("utf-8").count('\n    name = "')
        for path in (packages / "spvdialect_generated").rglob("*_ops.py")
    )
    ours: list[Command] = [
        [shutil.which("rm") or "rm", "-rf", output],
        [programs / "spvdialect", "generate", packages / "spvdialect_codegen/opdefs", "-o", output],
    ]
    backends = ("-gen-op-decls", "-gen-op-defs", "-gen-spirv-serialization")
    theirs: list[Command] = [
        [peer("mlir-tblgen"), each, "-I", include, definitions] for each in backends
    ]
    return Sides(ours, theirs, count / _MLIR_SPIRV_OPS)


class Row(NamedTuple):
    work: str
    peer: str
    goal: float
    sides: Callable[[Path], Sides]


ROWS = {
    "shaders": Row("Parse, verify, print real shaders", "mlir-opt", 1.5, _shaders),
    "nests": Row("The same, 100,000 ops of varied `scf` nests", "mlir-opt", 1.5, _nests),
    "xdsl": Row("The same, 20,000 ops", "xdsl-opt", 0.05, _nests_beside_xdsl),
    "deserialize": Row("Deserialize and print real shaders", "mlir-translate", 2, _deserializing),
    "serialize": Row("Parse and serialize them", "mlir-translate", 2, _serializing),
    "small": Row("One small file", "mlir-opt", 1.3, _small_file),
    "convert": Row("`--convert-scf-to-spirv`, 30,000 ops", "mlir-opt", 1.8, _conversion),
    "copy": Row("The corpus, binary to binary", "spirv-opt, once a file", 1, _copying),
    "optimize": Row(
        "`-O` on the corpus", "spirv-opt -O, once a file", 2, partial(_optimizing, shaders.corpus)
    ),
    "optimize-large": Row(
        "`-O` on `tests/shaders/large`",
        "spirv-opt -O, once a file",
        2,
        partial(_optimizing, partial(shaders.compiled, "large")),
    ),
    "generate": Row("Generate every dialect (ratio per op)", "mlir-tblgen", 1, _generation),
}


def _cells(row: Row, programs: Path, earlier: Path | None, runs: int) -> list[str]:
    sides = row.sides(programs)
    others = [other for other in [earlier and row.sides(earlier)] if other and succeed(other.ours)]
    ours, theirs, *rest = compare(sides.ours, sides.theirs, *[o.ours for o in others], runs=runs)
    time, memory = ratio(ours, theirs)
    seconds = [f"{median(side).seconds:.3f} s" for side in (ours, theirs)]
    changes = [
        f"{ratio(ours, costs).seconds * other.scale / sides.scale:.2f}"
        for other, costs in zip(others, rest)
    ]
    changes += ["it cannot do this"] if earlier and not others else []
    return [*seconds, f"{time / sides.scale:.3g}", str(row.goal), f"{memory:.2g}", *changes]


def report(programs: Path, runs: int, names: Collection[str], earlier: Path | None) -> None:
    """`earlier` holds the programs of another checkout, which then take their turn as well."""
    heads = ["Work", "Peer", "Ours", "Peer's", "Ratio", "Goal", "Memory ratio"]
    heads += ["Ours over the other checkout's"] if earlier else []
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for row in (row for name, row in ROWS.items() if name in names):
        try:
            cells = _cells(row, programs, earlier, runs)
        except Missing as missing:
            cells = [f"skipped: {missing}"]
        print(f"| {' | '.join([row.work, row.peer, *cells])} |", flush=True)
