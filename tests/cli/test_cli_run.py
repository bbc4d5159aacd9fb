"""`spvdialect run` and its .npy files."""

import sys
from pathlib import Path

import numpy as np
import pytest

from support import oracles
from support.commands import command

SAXPY = Path(__file__).parents[2] / "examples" / "saxpy.mlir"
X = np.arange(100, dtype=np.float32).reshape(10, 10)


@pytest.fixture(autouse=True)
def in_a_folder_with_arrays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("x.npy", np.asfortranarray(X.astype(">f4")))
    np.save("y.npy", np.ones_like(X))


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_only_what_the_shader_writes_is_replaced(device):
    before = contents()
    flags = "--groups", 2, "--push-constants", "-2e0", "--device", device
    assert command("run", SAXPY, *flags, "x.npy", "y.npy") == (0, b"", "")
    assert np.array_equal(np.load("y.npy"), 1 - 2 * X)
    assert contents()["x.npy"] == before["x.npy"]


def test_a_binary_with_sets_and_spec_constants_and_one_file_bound_twice(device):
    binary = oracles.glslang("""#version 450
        layout(constant_id = 3) const float k = 0;
        layout(set = 1, binding = 2) buffer A { float a[]; };
        layout(binding = 5) buffer B { float b[]; };
        void main() { a[0] = k; b[1] = -k; }""")
    words = "-", "1:2=y.npy", "5=./y.npy", "--spec-constant", "3=0.5", "--device", device
    assert command("run", *words, stdin=binary).status == 0
    assert np.load("y.npy")[0, :3].tolist() == [0.5, -0.5, 1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x.npy y.npy", "needs push constants"),
        ("x.npy --push-constants 1", "binding 1 is missing"),
        ("x.npy absent.npy", "cannot read absent.npy"),
        ("cut.npy y.npy", "cut.npy is not a .npy file"),
        ("objects.npy y.npy", "objects.npy is not a .npy file of numbers"),
        ("doubles.npy y.npy --push-constants 1", "holds float64"),
    ],
)
def test_a_refusal_changes_no_file(line, message):
    Path("cut.npy").write_bytes(Path("x.npy").read_bytes()[:-1])
    np.save("objects.npy", X.astype(object))
    np.save("doubles.npy", X.astype(float))
    before = contents()
    done = command("run", SAXPY, *line.split())
    assert done.status == 1 and message in done.err
    assert contents() == before


def test_without_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy.lib.format", None)
    assert "'run' extra" in command("run", SAXPY, "x.npy", "y.npy").err
