"""Imports run one way."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]

# Lowest first. A module belongs to the first that matches, and may import nothing above it.
LAYERS = [
    r"spvdialect\.(errors|exports|limits|collector|recursion|ir|meaning|runtime|text|binary\.(reader|writer|words))\b",
    r"spvdialect_generated\.\w+\.(enums|opcodes)$",
    r"spvdialect\.types\b|spvdialect_generated\.\w+\.definitions$",
    r"spvdialect\.hooks\b",
    r"spvdialect_generated\b",
    r"spvdialect\.(binary|dialects)\b",
    r"spvdialect\.analysis\b",
    r"spvdialect\b(?!\.(cli|prove|__main__)\b)",
    r"spvdialect\.(cli|prove|__main__)\b|spvdialect_codegen\b",
]


def statements(node):
    """The import statements that run, also within functions."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif not isinstance(child, ast.expr) and not is_for_checkers(child):
            yield from statements(child)


def is_for_checkers(node):
    return isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"


def imports():
    """Each module, with each of the project's modules that it imports."""
    paths = {
        ".".join(path.relative_to(ROOT / top).with_suffix("").parts): path
        for top in ("src", "generated", "codegen")
        for path in (ROOT / top).rglob("*.py")
    }
    for module, path in paths.items():
        for node in statements(ast.parse(path.read_bytes())):
            for alias in node.names:
                target = alias.name
                if isinstance(node, ast.ImportFrom):
                    relative = "." * node.level + (node.module or "")
                    source = resolve_name(relative, module.rpartition(".")[0])
                    inner = f"{source}.{target}"
                    target = inner if {inner, f"{inner}.__init__"} & paths.keys() else source
                if target.startswith("spvdialect"):
                    yield module, target


def layer(module):
    return next(number for number, pattern in enumerate(LAYERS) if re.match(pattern, module))


def is_allowed(module, target):
    if module.startswith("spvdialect_codegen"):
        return target.startswith("spvdialect_codegen")
    return layer(target) <= layer(module)


def test_imports_run_one_way():
    found = set(imports())
    assert ("spvdialect.cli.generate", "spvdialect_codegen") in found
    assert sorted(pair for pair in found if not is_allowed(*pair)) == []
