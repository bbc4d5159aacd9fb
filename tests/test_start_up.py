"""A small file's time goes into imports, so what the command loads for one may not grow unseen."""

import subprocess
import sys

import pytest

import spvdialect

SHADER = """
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @colour {location = 0 : i32} : !spirv.ptr<f32, Output>
  spirv.func @main() "None" {
    %half = spirv.Constant 0.5 : f32
    %root = spirv.GL.Sqrt %half : f32
    %sum = spirv.FAdd %root, %half : f32
    %colour = spirv.mlir.addressof @colour : !spirv.ptr<f32, Output>
    spirv.Store "Output" %colour, %sum : f32
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @colour
  spirv.ExecutionMode @main "OriginUpperLeft"
}
"""

PROGRAM = """
import atexit, sys
import argparse, contextlib, contextvars, math, re, struct, typing
argparse.ArgumentParser().parse_args([])
from spvdialect.cli import main

def report(before=set(sys.modules)):
    from spvdialect.ir.core import Operation

    kinds = [Operation]
    for kind in kinds:
        kinds += kind.__subclasses__()
    print(len(kinds), *sorted(sys.modules.keys() - before), file=sys.stderr)

atexit.register(report)
main()
"""

LIBRARIES = {"array", "errno", "importlib.machinery"}
"""What may be loaded beyond those that the program above names."""


def loaded(tmp_path, suffix, *flags):
    """How many classes of ops were made, and which modules imported."""
    path = tmp_path / f"shader{suffix}"
    binary = suffix == ".spv"
    path.write_bytes(spvdialect.serialize(spvdialect.parse(SHADER)) if binary else SHADER.encode())
    command = [sys.executable, "-c", PROGRAM, "opt", path, *flags]
    classes, *modules = subprocess.run(command, capture_output=True, check=True).stderr.split()
    return int(classes), [name.decode() for name in modules]


@pytest.mark.parametrize(
    ("suffix", "most_modules", "most_classes", "unwanted"),
    [
        (".mlir", 98, 20, ("binary", "passes", "rewrite", "meaning.lanes", "hooks.spirv.image")),
        (
            ".spv",
            116,
            25,
            ("text.lexer", "binary.write.", "passes", "rewrite", "hooks.spirv.image"),
        ),
    ],
)
def test_a_small_file_loads_little(tmp_path, suffix, most_modules, most_classes, unwanted):
    classes, modules = loaded(tmp_path, suffix)
    assert {name for name in modules if not name.startswith("spvdialect")} <= LIBRARIES
    assert [name for name in modules if name.removeprefix("spvdialect.").startswith(unwanted)] == []
    assert len(modules) <= most_modules, "each costs 0.1 ms; import it where it is needed"
    assert classes <= most_classes


def test_the_optimizer_loads_no_family_that_it_has_no_use_for(tmp_path):
    _, modules = loaded(tmp_path, ".spv", "-O")
    assert [name for name in modules if "khronos" in name or "ray_tracing" in name] == []
