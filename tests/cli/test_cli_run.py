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


HOST = """
func.func @main(%a: memref<?x?xf32>, %s: f32, %b: memref<?x?xf32>) -> (index, memref<?x?xf32>, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?x?xf32>
  gpu.launch blocks(%i, %j, %k) in (%x = %n, %y = %n, %z = %c1)
      threads(%l, %m, %o) in (%u = %c1, %v = %c1, %w = %c1) {
    %old = memref.load %a[%i, %j] : memref<?x?xf32>
    %new = arith.mulf %old, %s : f32
    memref.store %new, %b[%i, %j] : memref<?x?xf32>
    gpu.terminator
  }
  %is_one = arith.cmpi eq, %n, %c1 : index
  return %n, %a, %is_one : index, memref<?x?xf32>, i1
}
func.func @late(%a: memref<?x?xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %x = arith.constant 9.0 : f32
  memref.store %x, %a[%c0, %c0] : memref<?x?xf32>
  memref.store %x, %a[%i, %i] : memref<?x?xf32>
  return
}"""


def test_main_is_called_with_files_and_numbers(device):
    before = contents()
    words = "x.npy", "-2.5", "y.npy", "--result", "r.npy", "--device", device
    assert command("run", "-", *words, stdin=HOST.encode()) == (0, b"10\nfalse\n", "")
    assert np.array_equal(np.load("y.npy"), -2.5 * X) and np.array_equal(np.load("r.npy"), X)
    assert contents()["x.npy"] == before["x.npy"]


@pytest.mark.parametrize("name", ["x.npy", "rows.npy"])
def test_a_file_of_either_order_fits_a_column_major_memref(name):
    np.save("rows.npy", X)
    type = "memref<?x?xf32, strided<[1, ?]>>"
    text = f"""func.func @main(%a: {type}) -> f32 {{
      %x = affine.load %a[0, 1] : {type}
      affine.store %x, %a[2, 3] : {type}
      return %x : f32
    }}"""
    assert command("run", "-", name, stdin=text.encode()) == (0, b"1.0\n", "")
    assert np.array_equal(np.load(name), np.where(X == 23, 1, X))


def test_groups_choose_the_kernel_instead():
    words = "x.npy", "y.npy", "--groups", "10,10", "--push-constants", 3
    assert command("run", "-", *words, stdin=HOST.encode()).status == 0
    assert np.array_equal(np.load("y.npy"), 3 * X)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--function late y.npy 10", 1, "is out of bounds"),
        ("--function late y.npy x.npy", 1, "#1 of 'late' has type index, and cannot be 'x.npy'"),
        ("--function late y.npy", 1, "but is given 1 arguments"),
        ("--function early", 1, "no host function 'early'; it has 'main', 'late'"),
        ("x.npy 1 y.npy", 1, "returns 1 memrefs: give each a --result"),
        ("x.npy 1 y.npy --result ./y.npy", 1, "two outputs would go to ./y.npy"),
        ("x.npy 1 y.npy --result no/r.npy", 1, "cannot write no/r.npy"),
        ("--function late --groups 1", 2, "a host function takes no groups"),
    ],
)
def test_a_failed_call_leaves_the_files(words, status, message):
    before, done = contents(), command("run", "-", *words.split(), stdin=HOST.encode())
    assert (done.status, done.out, contents()) == (status, b"", before)
    assert message in done.err


def test_infinities_and_nans_with_a_sign_are_no_flags():
    source = b"func.func @main(%a: f32, %b: f32, %c: f32) -> f32 { return %b : f32 }"
    assert command("run", "-", "-nan", "-inf", "-Infinity", stdin=source) == (0, b"-inf\n", "")
    assert command("run", SAXPY, "x.npy", "y.npy", "--push-constants", "-nan").status == 0
    assert np.isnan(np.load("y.npy")[0]).all()
