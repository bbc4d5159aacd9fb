"""Finds hooks in their modules' source. Nothing is imported: hooks may need generated code."""

from __future__ import annotations

import ast
import keyword
import os.path
import re
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spvdialect_codegen.problems import Problem, Text

_BODIES = re.compile(rb"(\n(?:def |\) -> ).*:)(?:\n    .*|\n(?=\n))*")


class Hook(NamedTuple):
    module: str
    name: str
    parameter_types: tuple[str, ...]
    required: int
    is_variadic: bool
    return_type: str

    def takes(self, count: int) -> bool:
        return self.required <= count and (self.is_variadic or count <= len(self.parameter_types))


def read_hooks(module: Text, roots: list[Path]) -> dict[str, Hook]:
    """The public functions of a module, which lies below one of `roots` or on Python's path."""
    released = Text.at(module.replace(".", ".released.", 1), module.place)
    if module.startswith("spvdialect.") and _find_source(released, roots):
        return _released_hooks(released, roots)
    return _functions(module, roots)


def _functions(module: Text, roots: list[Path]) -> dict[str, Hook]:
    functions = (node for node in _statements(module, roots) if isinstance(node, ast.FunctionDef))
    return {f.name: _describe(module, f) for f in functions if not f.name.startswith("_")}


def _released_hooks(module: Text, roots: list[Path]) -> dict[str, Hook]:
    """The functions in its `__all__`, each from the module that now defines it."""
    hooks, offered = _functions(module, roots), []
    for node in _statements(module, roots):
        match node:
            case ast.ImportFrom(module=str(source)) if source.startswith("spvdialect"):
                there = _functions(Text.at(source, module.place), roots)
                hooks |= {n.asname or n.name: there[n.name] for n in node.names if n.name in there}
            case ast.Assign(targets=[ast.Name("__all__")]):
                offered = ast.literal_eval(node.value)
    return {name: hooks[name] for name in offered if name in hooks}


def read_classes(module: Text, roots: list[Path]) -> list[str]:
    return [node.name for node in _statements(module, roots) if isinstance(node, ast.ClassDef)]


def read_fields(module: Text, name: str, roots: list[Path]) -> tuple[dict[str, str], list[str]]:
    """The annotations of a class's fields and properties, and the names of its bases."""
    classes = (node for node in _statements(module, roots) if isinstance(node, ast.ClassDef))
    found, fields = next(node for node in classes if node.name == name), {}
    for node in found.body:
        if isinstance(node, ast.AnnAssign):
            fields[ast.unparse(node.target)] = ast.unparse(node.annotation)
        elif isinstance(node, ast.FunctionDef) and node.returns and node.decorator_list:
            is_property = "property" in ast.unparse(node.decorator_list[0])
            fields |= {node.name: ast.unparse(node.returns)} if is_property else {}
    return fields, [ast.unparse(base) for base in found.bases]


def _statements(module: Text, roots: list[Path]) -> list[ast.stmt]:
    path = _find_source(module, roots)
    if path is None:
        where = "beside the specs, beside the output or on Python's path"
        raise Problem(module.place, f"cannot find the module '{module}' {where}")
    try:
        return _parse(path.read_bytes(), module.startswith("spvdialect."))
    except (SyntaxError, ValueError, OSError) as error:
        raise Problem(module.place, f"cannot read the module {path}: {error}") from None


@cache
def _parse(source: bytes, is_ours: bool) -> list[ast.stmt]:
    """Our own modules are formatted and checked, so the bodies of functions need no parsing."""
    return ast.parse(_BODIES.sub(lambda m: m[1] + b" ...", source) if is_ours else source).body


def _find_source(module: Text, roots: list[Path]) -> Path | None:
    parts = module.split(".")
    if all(
        part.isascii() and part.isidentifier() and not keyword.iskeyword(part) for part in parts
    ):
        for root in (*map(str, roots), *sys.path):
            if parts[1:] and not os.access(os.path.join(root, parts[0]), os.F_OK):
                continue
            stem = os.path.join(root, *parts)
            for path in (f"{stem}.py", os.path.join(stem, "__init__.py")):
                if os.path.isfile(path):
                    return Path(path)
    return None


def _describe(module: str, function: ast.FunctionDef) -> Hook:
    def spell(annotation: ast.expr | None) -> str:
        if isinstance(annotation, ast.Name):
            return annotation.id
        return ast.unparse(annotation) if annotation else "Any"

    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    return Hook(
        str(module),
        function.name,
        tuple(spell(each.annotation) for each in [*positional, arguments.vararg] if each),
        len(positional) - len(arguments.defaults),
        arguments.vararg is not None,
        spell(function.returns),
    )
