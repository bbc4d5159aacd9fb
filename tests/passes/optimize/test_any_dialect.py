"""The general passes know ops only by their effects and interfaces, so they serve a user's too."""

import shutil
from pathlib import Path

import pytest

import spvdialect
from spvdialect.passes import PassManager
from spvdialect_codegen import package_files
from support import oracles, specs

TOY = Path(__file__).parents[3] / "examples" / "toy"

MORE_OPS = """
summary: Memory, control flow and functions.
types:
  Cell: {summary: Holds one number.}
ops:
  cell:
    results: {address: CellType}
    effects: {allocates: address}
    implements: [variable]
    format: "attr-dict `:` type($address)"
  get:
    operands: {address: CellType}
    results: {value: Any}
    effects: {reads: address}
    implements: [load]
    format: "$address attr-dict `:` type($address) `->` type($value)"
  set:
    operands: {address: CellType, value: Any}
    effects: {writes: address}
    implements: [store]
    format: "$address `,` $value attr-dict `:` type(operands)"
  mystery:
    operands: {inputs: variadic<Any>}
  when:
    operands: {flag: i1}
    results: {outputs: variadic<Any>}
    regions: {yes_region: block, no_region: block}
    effects: [nested]
    implements: {choice: {selector: flag}}
  repeat:
    operands: {lower: i32, upper: i32, step: i32, inits: variadic<Any>}
    results: {outputs: variadic<Any>}
    regions: {body: block}
    effects: [nested]
    implements: [loop]
  give: {family: yields_values, effects: [none], implements: [yield]}
  end: {family: yields_values, effects: [none]}
"""


@pytest.fixture(scope="module", autouse=True)
def toy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    shutil.copytree(TOY / "opdefs", folder / "opdefs")
    shutil.copy(TOY / "toy_hooks.py", folder)
    (folder / "opdefs" / "toy" / "more.yaml").write_text(MORE_OPS)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        with specs.imported(package_files(folder / "opdefs", folder / specs.PACKAGE)):
            yield


def pieces(name):
    """Each starts with its pipeline."""
    text = Path(__file__).with_name("any_dialect").joinpath(name).read_text("utf-8")
    for piece in text.split("// -----\n"):
        yield pytest.param(piece, id=f"{name}:{piece.partition('func.func @')[2].split('(')[0]}")


@pytest.mark.parametrize("text", [*pieces("scf.mlir"), *pieces("toy.mlir")])
def test_piece(text, tmp_path):
    op = spvdialect.parse("!f = !toy.fixed<8>\n" + text)
    op.verify()
    PassManager(text.partition("// RUN: ")[2].partition("\n")[0]).run(op)
    (tmp_path / "checks").write_text(text)
    oracles.tool("FileCheck", tmp_path / "checks", data=str(op).encode())
