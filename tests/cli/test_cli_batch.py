"""`spvdialect translate` on many files."""

import os
import pty
import subprocess
from pathlib import Path

import pytest

import spvdialect
from support.commands import PROGRAM, command, process


def text(name):
    return f"""spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {{
        spirv.func @{name}() "None" {{ spirv.Return }} }}"""


def tree(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.fixture(autouse=True)
def in_a_folder_with_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in/deep").mkdir(parents=True)
    for name, content in {"a.mlir": text("a"), "deep/a.mlir": text("b"), "notes.txt": ""}.items():
        Path("in", name).write_text(content)


@pytest.mark.parametrize(("start", "jobs"), [(command, 1), (process, 2)])
def test_carries_on_past_a_bad_file(start, jobs):
    Path("in/bad.mlir").write_text("nonsense")
    Path("out").mkdir()
    Path("out/bad.spv").write_bytes(b"old")
    done = start("translate", "--serialize-spirv", "in", "-o", "out", "absent.mlir", f"-j{jobs}")
    assert done.status == 1
    assert done.err.startswith("in/bad.mlir:1:1: error:") and "\r" not in done.err
    assert done.err.endswith("translated 2 of 4 files; 2 failed\n")
    a, b = (spvdialect.serialize(spvdialect.parse(text(name))) for name in "ab")
    assert tree("out") == {"a.spv": a, "deep/a.spv": b, "bad.spv": b"old"}


def test_binary_to_binary_and_to_text():
    assert command("translate", "--serialize-spirv", "in", "-o", "spv").status == 0
    before = tree("spv")
    for _ in range(2):  # the second time must not take the first one's output for input
        assert command("translate", "--spirv-to-spirv", "spv", "-o", "spv/again").status == 0
    assert tree("spv/again") == before
    assert command("translate", "--deserialize-spirv", "spv/a.spv", "-o", "back/").status == 0
    assert b"spirv.func @a()" in tree("back")["a.mlir"]
    assert "--spirv-to-spirv" in command("translate", "--serialize-spirv", "spv/a.spv").err


def test_inputs_never_clash():
    done = command("translate", "--serialize-spirv", "in/a.mlir", "in/deep/a.mlir", "-o", "out")
    assert done.status == 1
    assert done.err == "error: in/a.mlir and in/deep/a.mlir would both be written to out/a.spv\n"
    assert not Path("out").exists()
    done = command("translate", "--test-spirv-roundtrip", "in/a.mlir", "in", "-o", "in/deep")
    assert done.status == 0  # one file named twice is one input
    Path("in/deep/deep").mkdir()
    Path("in/deep/deep/a.mlir").write_text(text("c"))
    done = command("translate", "--test-spirv-roundtrip", "in/deep", "-o", "in")
    assert done.status == 1 and "would replace the input in/deep/a.mlir" in done.err


def test_a_folder_without_inputs():
    done = command("translate", "--deserialize-spirv", "in", "-o", "out")
    assert (done.status, done.err) == (1, "error: there is no .spv file in in\n")


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    words = "translate", "--serialize-spirv", "in", "-o", "out"
    subprocess.run([*PROGRAM, *words], stderr=terminal, check=True, timeout=60)
    shown = b""
    while not shown.endswith(b"\n"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"] 1/2" in shown and shown.endswith(b"\r\x1b[Ktranslated 2 of 2 files\r\n")
