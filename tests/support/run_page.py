"""Runs one page's blocks in the current folder; tests/test_docs.py has the rules."""

import contextlib
import importlib
import io
import re
import subprocess
import sys
import tempfile
import textwrap
import traceback
from pathlib import Path

import spvdialect

_BLOCK = re.compile(r"^( *)```(\w*) *(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"(?:#|//) ([\w./-]+\.\w+)\n")


def _shell(code):
    command = ["bash", "-euo", "pipefail", "-c", code]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode == 0, done.stdout


def _generate(code):
    from spvdialect_codegen import generate

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "example.yaml").write_text(code, "utf-8")
        generate(Path(folder, "example.yaml"), Path(folder, "package"))


def _run(language, code, namespace):
    """Whether the block succeeded, and what it printed."""
    if language == "sh":
        return _shell(code)
    importlib.invalidate_caches()
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            if language == "python":
                exec(code, namespace)
            elif language == "mlir":
                spvdialect.parse(code).verify()
            elif language == "yaml":
                _generate(code)
        except Exception:
            return False, traceback.format_exc()
    return True, printed.getvalue()


def run_page(page):
    text, namespace, printed = page.read_text("utf-8"), {"__name__": "__main__"}, ""
    for block in _BLOCK.finditer(text):
        language, word, code = block[2], block[3], textwrap.dedent(block[4])
        place = f"{page}:{text.count(chr(10), 0, block.start()) + 1}"
        if word == "output":
            for line in code.splitlines():
                if line.strip() not in printed:
                    sys.exit(f"{place}: {line!r} is not in:\n{printed}")
        elif word == "skip":
            continue
        elif named := _FILE_NAME.match(code):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(code, "utf-8")
        else:
            succeeded, printed = _run(language, code, namespace)
            if succeeded == (word == "fails"):
                sys.exit(f"{place}: the block {'succeeded' if succeeded else 'failed'}:\n{printed}")


if __name__ == "__main__":
    sys.path.insert(0, "")
    run_page(Path(sys.argv[1]))
