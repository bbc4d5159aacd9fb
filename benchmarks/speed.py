"""One row for each kind of work: our command, the peer's, and the ratio that we aim to keep."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import inputs
from measure import ROOT, WORK, Command, Missing, compare, median, peer, ratio, write

_MLIR_SPIRV_OPS = 306


class Row(NamedTuple):
    ours: list[Command]
    theirs: list[Command]
    scale: float = 1
    """How much more work our side does."""


def _mlir_opt(*arguments: str | Path) -> Command:
    return [peer("mlir-opt"), "--mlir-disable-threading", *arguments]


def _opt(programs: Path, *arguments: str | Path) -> Row:
    return Row([[programs / "spvdialect", "opt", *arguments]], [_mlir_opt(*arguments)])


def _text(programs: Path) -> Row:
    return _opt(programs, write("shader.mlir", inputs.shader(100_000)))


def _text_beside_xdsl(programs: Path) -> Row:
    path = write("plain.mlir", inputs.structured(20_000, for_spirv=False))
    return Row([[programs / "spvdialect", "opt", path]], [[programs / "xdsl-opt", path]])


def _conversion(programs: Path) -> Row:
    return _opt(programs, "--convert-scf-to-spirv", write("scf.mlir", inputs.structured(30_000)))


def _translation(programs: Path, direction: str) -> Row:
    path = write("instructions.mlir", inputs.shader(int(100_000 / inputs.INSTRUCTIONS_PER_OP)))
    translate = [programs / "spvdialect", "translate", "--no-implicit-module"]
    if direction == "--deserialize-spirv":
        binary = path.with_suffix(".spv")
        subprocess.run([*translate, "--serialize-spirv", path, "-o", binary], check=True)
        path = binary
    theirs = [peer("mlir-translate"), "--mlir-disable-threading", "--no-implicit-module"]
    return Row([[*translate, direction, path]], [[*theirs, direction, path]])


def _small_file(programs: Path) -> Row:
    return _opt(programs, write("small.mlir", inputs.shader(1)))


def _corpus(programs: Path) -> Row:
    sources = sorted((ROOT.parent / "shared" / "corpus").glob("*/*.spvasm"))
    if not sources:
        raise Missing("../shared/corpus is not there")
    folder, copies = WORK / "corpus", WORK / "corpus-copies"
    folder.mkdir(exist_ok=True)
    binaries = [folder / f"{path.parent.name}-{path.stem}.spv" for path in sources]
    for source, binary in zip(sources, binaries):
        version = source.parent.name
        subprocess.run(
            [peer("spirv-as"), "--target-env", version, source, "-o", binary], check=True
        )
    ours = [programs / "spvdialect", "translate", "--spirv-to-spirv", folder, "-o", copies]
    optimizer = [peer("spirv-opt"), "--scalar-block-layout"]
    return Row([ours], [[*optimizer, binary, "-o", WORK / "copy.spv"] for binary in binaries])


def _generation(programs: Path) -> Row:
    include = peer("mlir-tblgen").parent.parent / "include"
    definitions = include / "mlir/Dialect/SPIRV/IR/SPIRVOps.td"
    if not definitions.exists():
        raise Missing("MLIR's op definitions are not installed")
    output = WORK / "generated"
    count = sum(
        path.read_text("utf-8").count('\n    name = "')
        for path in (ROOT / "generated").rglob("*_ops.py")
    )
    ours: list[Command] = [
        [shutil.which("rm") or "rm", "-rf", output],
        [programs / "spvdialect", "generate", ROOT / "opdefs", "-o", output],
    ]
    backends = ("-gen-op-decls", "-gen-op-defs", "-gen-spirv-serialization")
    theirs: list[Command] = [
        [peer("mlir-tblgen"), each, "-I", include, definitions] for each in backends
    ]
    return Row(ours, theirs, count / _MLIR_SPIRV_OPS)


_ROWS: list[tuple[str, str, float, Callable[[Path], Row]]] = [
    ("Parse, verify, print 100,000 ops", "mlir-opt", 1.5, _text),
    ("The same, 20,000 ops", "xdsl-opt", 0.05, _text_beside_xdsl),
    ("`--convert-scf-to-spirv`, 30,000 ops", "mlir-opt", 2.5, _conversion),
    (
        "Deserialize and print 100,000 instructions",
        "mlir-translate",
        2,
        lambda programs: _translation(programs, "--deserialize-spirv"),
    ),
    (
        "Parse and serialize them",
        "mlir-translate",
        2,
        lambda programs: _translation(programs, "--serialize-spirv"),
    ),
    ("One small file", "mlir-opt", 1.5, _small_file),
    ("The corpus, binary to binary", "spirv-opt", 1, _corpus),
    ("Generate every dialect (ratio per op)", "mlir-tblgen", 1, _generation),
]


def report(programs: Path, runs: int) -> None:
    print("| Work | Peer | Ours | Peer's | Ratio | Goal | Memory ratio |\n" + "|---" * 7 + "|")
    for work, name, goal, make in _ROWS:
        try:
            row = make(programs)
        except Missing as missing:
            print(f"| {work} | {name} | skipped: {missing} | | | | |")
            continue
        ours, theirs = compare(row.ours, row.theirs, runs=runs)
        time, memory = ratio(ours, theirs)
        print(
            f"| {work} | {name} | {median(ours).seconds:.3f} s | {median(theirs).seconds:.3f} s "
            f"| {time / row.scale:.3g} | {goal} "
            f"| {memory:.2g} |",
            flush=True,
        )
