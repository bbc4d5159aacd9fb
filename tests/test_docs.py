"""Runs the fenced blocks of the README and each page, in order, in a folder of the page's own.

- A block whose first line is a comment holding only a file's name (`# specs/toy.yaml`,
  `// kernel.mlir`) is saved under that name, and not run.
- Any other `sh` block is run by bash, and `python` blocks run as parts of one script. An `mlir`
  block must parse and verify, and a `yaml` block must generate. Other languages are left alone.
- A word after the language changes that: with `sh skip` the block is ignored, `sh fails` must
  fail, and each line of `text output` must be in what the block before it printed.
- The folder starts with a copy of examples/. `<!-- copy: opdefs tests/shaders -->` copies more.
- `<!-- needs: spirv-val vulkan -->` names the outside programs that the page uses.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import oracles

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def directive(name, page):
    return " ".join(re.findall(rf"<!-- {name}: (.*?) -->", page.read_text("utf-8"))).split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_page(page, tmp_path):
    for name in directive("needs", page):
        if name == "vulkan":
            oracles.require_vulkan()
        else:
            (oracles.require_module if name == "z3" else oracles.require)(name)
    for name in ["examples", *directive("copy", page)]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, tmp_path / name, dirs_exist_ok=True)
    # A page that regenerates the built-in dialects goes on to use its own copy of them.
    path = [str(tmp_path / "generated"), *filter(None, [os.environ.get("PYTHONPATH")])]
    done = subprocess.run(
        [sys.executable, "-P", ROOT / "tests/support/run_page.py", page],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
