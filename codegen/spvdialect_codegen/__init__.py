"""Turns YAML specs into a Python package: load, check, resolve into one model, render."""

from __future__ import annotations

import os.path
from importlib.util import find_spec
from pathlib import Path

from spvdialect_codegen.output import drift, replace_package
from spvdialect_codegen.problems import GenerationError
from spvdialect_codegen.render import render
from spvdialect_codegen.resolve import resolve

__all__ = ["GenerationError", "check", "generate"]

# The modules that have moved. The runtime's folder is only found, since it may not be imported.
if (_runtime := find_spec("spvdialect")) and _runtime.origin:
    __path__.append(os.path.join(os.path.dirname(_runtime.origin), "released", "codegen"))


def generate(specs: Path, output: Path) -> None:
    """Writes the package for `specs` to `output`. After an error, `output` is as it was."""
    replace_package(output, package_files(specs, output))


def check(specs: Path, output: Path) -> str:
    """The diff from `output` to what `specs` generate; empty where the two agree."""
    return drift(output, package_files(specs, output))


def package_files(specs: Path, output: Path) -> dict[str, str]:
    """The text of each file, by its path within the package."""
    return render(resolve(specs, hook_roots(specs, output)))


def hook_roots(specs: Path, output: Path) -> list[Path]:
    """Where modules of hooks are sought, before Python's path."""
    folder = (specs if os.path.isdir(specs) else specs.parent).absolute()
    return [Path(), output.absolute().parent, folder, folder.parent]
