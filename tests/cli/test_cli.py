"""The commands as a user meets them: statuses, streams, ordinary files and failing machines."""

import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest

import spvdialect
from support import oracles
from support.commands import PROGRAM, command, process

KERNEL = Path(__file__).parents[2] / "examples" / "collatz.mlir"
TEXT = """// größe
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.SpecConstant @"größe" spec_id(1) = 4 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}
"""
GOOD = TEXT.encode()
BAD = GOOD.replace(b"spirv.Return", b"spirv.Retrun")
WRITERS = [("opt",), ("translate", "--serialize-spirv"), ("compile",), ("info",), ("graph",)]
each_writer = pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0])


@pytest.fixture(autouse=True)
def in_a_folder_with_an_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.mlir").write_bytes(GOOD)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "optimize",
        "opt --no-such-pass",
        "opt a b",
        "opt -o",
        "opt --pass-pipeline=builtin.module(",
        "translate in.mlir",
        "translate --serialize-spirv --deserialize-spirv",
        "translate --serialize-spirv in.mlir in.mlir",
        "translate --serialize-spirv -j -1",
        "run",
        "run in.mlir --groups 1,x",
        "run in.mlir --device gpu",
        "run in.mlir a.npy 0=b.npy",
        "graph --format gif",
        "generate",
    ],
)
def test_bad_usage_exits_with_2(line):
    done = command(*line.split())
    assert (done.status, done.out) == (2, b"")
    assert "usage: spvdialect" in done.err


@pytest.mark.parametrize("name", ["opt", "translate", "compile", "run", "info", "graph"])
def test_every_flag_is_in_the_manual(name):
    done = command(name, "--help")
    flags = set(re.findall(r"--[a-z][a-z-]+", done.out.decode().partition("Passes, each")[0]))
    manual = (KERNEL.parents[1] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert done.status == 0
    assert [flag for flag in flags if f"`{flag}" not in manual] == []


@each_writer
@pytest.mark.parametrize(
    "content", [BAD, b"\x03\x02\x23\x07cut short", TEXT.encode("utf-16"), None]
)
def test_bad_input_exits_with_1_and_leaves_the_output(words, content):
    if content:
        Path("bad").write_bytes(content)
    Path("out").write_text("old")
    done = command(*words, "bad", "-o", "out")
    assert (done.status, Path("out").read_text()) == (1, "old")
    assert done.err.startswith("bad:" if content else "error: cannot read bad")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_called_by_its_name(encoding):
    assert "UTF-16" in command("opt", stdin=GOOD.decode("ascii", "ignore").encode(encoding)).err


@each_writer
def test_files_as_people_save_them(words):
    clean = command(*words, stdin=GOOD)
    assert (clean.status, clean.err) == (0, "") and clean.out
    saved = GOOD.rstrip().replace(b"  ", b"\t").replace(b"\n", b" \r\n")
    Path("-ü x.mlir").write_bytes(b"\xef\xbb\xbf" + saved)
    assert command(*words, "-o", "ü.out", "--", "-ü x.mlir").status == 0
    assert Path("ü.out").read_bytes() == clean.out
    assert command(*words, stdin=GOOD.replace(b"\n", b"\r")) == clean


def test_an_ascii_locale_changes_nothing():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    Path("ü.mlir").write_bytes(GOOD)
    assert process("info", "ü.mlir", env=env) == command("info", "in.mlir")
    failed = process("opt", input=BAD.replace(b"Retrun", "Retrun // ü".encode()), env=env)
    assert (failed.status, failed.err[:19]) == (1, "<stdin>:5:5: error:")


def test_an_ascii_locale_generates_the_same():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    Path("größe.yaml").write_text("dialect: toy\nops: {a: {summary: Größe.}}", "utf-8")
    drifted = process("generate", "--check", "größe.yaml", "-o", "out", env=env)
    assert (drifted.status, "Größe".encode() in drifted.out) == (1, True)
    assert command("generate", "größe.yaml", "-o", "out").status == 0
    assert process("generate", "--check", "größe.yaml", "-o", "out", env=env).status == 0


@pytest.mark.parametrize(
    "words",
    [("opt",), ("compile",), ("info",), ("graph",), ("translate", "--test-spirv-roundtrip")],
)
def test_a_binary_serves_as_well_as_text(words):
    assert command("opt", "in.mlir", "-o", "in.spv").status == 0
    assert Path("in.spv").read_bytes() == spvdialect.serialize(spvdialect.parse(TEXT))
    from_binary = command(*words, "in.spv")
    assert from_binary.status == 0 and b"main" in from_binary.out


def test_one_dash_or_two():
    one = command("opt", "-cse", "-mlir-print-op-generic", "-o=-", "in.mlir")
    assert one == command("opt", "in.mlir", "--cse", "--mlir-print-op-generic")
    assert one.out.startswith(b'"builtin.module"')


def test_split_input_carries_on_and_counts_lines_in_the_whole_file():
    done = command("opt", "--split-input-file", stdin=b"// -----\r\n".join([GOOD, BAD, GOOD]))
    assert (done.status, done.out.count(b"spirv.module")) == (1, 2)
    assert done.err.startswith("<stdin>:15:5: error:")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (BAD.replace(b"Retrun", b"Retrun // expected-error {{Retrun}}"), ""),
        (BAD.replace(b"Retrun", b"Retrun\r\n// expected-error-re@above {{R{{.*}}n}}\r"), ""),
        (BAD, "unexpected error"),
        (GOOD + b"// expected-error@-2 {{gone}}", 'expected error "gone" was not produced'),
        (GOOD + b"// expected-warning {{gone}}", 'expected warning "gone" was not produced'),
    ],
)
def test_verify_diagnostics(source, complaint):
    done = command("opt", "-verify-diagnostics", stdin=source)
    assert done.status == bool(complaint)
    assert complaint in done.err


def test_info_and_graph_compile_a_kernel_first():
    (entry,) = json.loads(command("info", KERNEL, "--json").out)["entry_points"]
    assert (entry["name"], entry["workgroup_size"]) == ("collatz", [8, 1, 1])
    assert b'label="loop"' in command("graph", KERNEL, "--function", "collatz").out
    assert "no function 'f'; there are: collatz" in command("graph", KERNEL, "--function", "f").err


def test_a_picture_needs_graphviz(monkeypatch):
    oracles.require("dot")
    assert command("graph", "in.mlir", "-o", "x.svg").status == 0
    monkeypatch.setenv("PATH", "")
    done = command("graph", "in.mlir", "-o", "x.svg")
    assert done.status == 1 and "install Graphviz" in done.err
    assert "<svg" in Path("x.svg").read_text(encoding="utf-8")


def test_replacing_keeps_links_and_permissions():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    assert command("opt", "in.mlir", "-o", "link").status == 0
    assert Path("link").is_symlink() and Path("real").stat().st_mode & 0o777 == 0o600
    assert b"spirv.module" in Path("real").read_bytes()


@pytest.mark.parametrize("target", [".", "absent/out", "absent/", ""])
def test_an_output_that_cannot_be(target):
    done = command("opt", "in.mlir", "-o", target)
    assert done.status == 1 and done.err.startswith(f"error: cannot write {target}:")
    assert os.listdir() == ["in.mlir"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_device():
    reason = "No space left on device\n"
    done = command("opt", "in.mlir", "-o", "/dev/full")
    assert done == (1, b"", f"error: cannot write /dev/full: {reason}")
    with open("/dev/full", "wb") as full:
        done = process("opt", "in.mlir", stdout=full)
    assert done == (1, None, f"error: cannot write <stdout>: {reason}")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
@pytest.mark.parametrize("words", ["--help", "--version", "generate --check toy.yaml -o out"])
def test_every_report_minds_a_full_device(words):
    Path("toy.yaml").write_text("ops: {a: {}}")
    with open("/dev/full", "wb") as full:
        done = process(*words.split(), stdout=full)
    assert done == (1, None, "error: cannot write <stdout>: No space left on device\n")


def test_a_write_that_stops_half_way_leaves_the_old_file():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    Path("out").write_text("old")
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = process("opt", "in.mlir", "-o", "out", preexec_fn=limit, env=env)
    assert (done.status, done.err) == (1, "error: cannot write out: File too large\n")
    assert (Path("out").read_text(), sorted(os.listdir())) == ("old", ["in.mlir", "out"])


def test_closed_streams():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert process("opt", "in.mlir", stdout=pipe) == (1, None, "")
    done = process("opt", preexec_fn=lambda: os.close(0))
    assert done == (1, b"", "error: cannot read <stdin>: Bad file descriptor\n")


def test_an_interrupt():
    os.mkfifo("slow")
    Path("out").write_text("old")
    running = subprocess.Popen(
        [*PROGRAM, "opt", "slow", "-o", "out"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open("slow", "wb"):  # returns once the command has opened the other end
        running.send_signal(signal.SIGINT)
    assert running.communicate(timeout=60) == (None, b"")
    assert (running.returncode, Path("out").read_text()) == (130, "old")


def test_a_loaded_pass_runs_under_pythons_own_settings(tmp_path):
    (tmp_path / "endless.py").write_text(
        "import gc, sys\n"
        "from spvdialect.passes import register_pass\n"
        "def depth(op): return 1 + max(map(depth, [op]))\n"
        "@register_pass('measure')\n"
        "def measure(root):\n"
        "    print(gc.isenabled(), sys.getrecursionlimit(), flush=True)\n"
        "    depth(root)\n"
    )
    words = [*PROGRAM, "opt", "--load", "endless", "--measure"]
    done = subprocess.run(words, input=b"module {}", cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout) == (1, b"True 1000\n")
    assert done.stderr.splitlines()[-1].startswith(b"RecursionError")
