"""Each file of examples/ has every op of its dialect, and means the same to us and to mlir-opt."""

from pathlib import Path

import pytest

import spvdialect
from spvdialect.ir import registry
from support import oracles

FILES = sorted(Path(__file__).with_name("examples").glob("*.mlir"))


@pytest.fixture(scope="module", params=FILES, ids=lambda path: path.stem)
def path(request):
    return request.param


def parse(text):
    module = spvdialect.parse(text, allow_unregistered=True)
    module.verify()
    return module


def through_mlir(text, generic=True):
    flags = ["--allow-unregistered-dialect", *["--mlir-print-op-generic"] * generic]
    return oracles.tool("mlir-opt", *flags, data=text.encode()).decode()


def test_every_op_has_an_example(path):
    shown = {op.name for op in parse(path.read_text("utf-8")).walk()}
    assert {each.name for each in registry.op_classes(path.stem)} - shown == set()


def test_mlir_reads_what_we_print_as_the_same(path):
    text = path.read_text("utf-8")
    wanted = through_mlir(text)
    for source in (text, wanted, through_mlir(text, generic=False)):
        assert through_mlir(str(parse(source))) == wanted
    assert through_mlir(spvdialect.to_text(parse(text), generic=True)) == wanted


def test_no_op_falls_back_to_the_generic_syntax(path):
    assert f'"{path.stem}.' not in str(parse(through_mlir(path.read_text("utf-8"))))
