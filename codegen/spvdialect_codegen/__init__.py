"""Turns YAML specs into a Python package: load, check, resolve into one model, render."""

from __future__ import annotations

from pathlib import Path

from spvdialect_codegen.output import drift, replace_package
from spvdialect_codegen.problems import GenerationError
from spvdialect_codegen.render import render
from spvdialect_codegen.resolve import resolve
from spvdialect_codegen.spec.catalog import load

__all__ = ["GenerationError", "check", "generate"]


def generate(specs: Path, output: Path) -> None:
    """Writes the package for `specs` to `output`. After an error, `output` is as it was."""
    replace_package(output, render(resolve(load(specs))))


def check(specs: Path, output: Path) -> str:
    """The diff from `output` to what `specs` generate; empty where the two agree."""
    return drift(output, render(resolve(load(specs))))
