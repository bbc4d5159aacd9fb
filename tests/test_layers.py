"""Imports run one way between the folders: also inside functions, and also for type checkers."""

import ast
import re
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# Lowest first: a folder, or a module of the top folder. Each may import only those before it.
LAYERS = """
    ir meaning text binary runtime
    generated_enums types hooks generated dialects
    analysis analysis.requirements binary.read binary.write rewrite
    passes passes.optimize passes.shader passes.lower passes.to_spirv passes.to_llvm
    passes.link export reflection compare runner codegen prove cli __main__ released
""".split()
# Folders that count as another: they import each other by design.
PARTS = {
    r"spvdialect\.(errors|exports|limits|collector|recursion)": "ir",
    r"spvdialect\.(hooks|released)\b.*": r"\1",
    r"spvdialect_codegen\b.*": "codegen",
    r"spvdialect_generated\.\w+\.(enums|opcodes)": "generated_enums",
    r"spvdialect_generated\.\w+\.definitions": "types",
    r"spvdialect_generated\b.*": "generated",
    r"spvdialect\.passes\.optimize\b.*": "passes.optimize",
    r"spvdialect\.passes\.lower\b.*": "passes.lower",
    r"spvdialect\.runner\.(cpu|host|vulkan)\b.*": "runner",
}
FRONT = "spvdialect"


@cache
def paths():
    return {
        ".".join(path.relative_to(ROOT / top).with_suffix("").parts): path
        for top in ("src", "generated", "codegen")
        for path in (ROOT / top).rglob("*.py")
    }


@cache
def imports():
    """Each module, with each of the project's modules that it imports."""
    found = set()
    for module, path in paths().items():
        for node in statements(ast.parse(path.read_bytes())):
            for alias in node.names:
                target = alias.name
                if isinstance(node, ast.ImportFrom):
                    relative = "." * node.level + (node.module or "")
                    source = resolve_name(relative, module.rpartition(".")[0])
                    inner = f"{source}.{target}"
                    target = inner if {inner, f"{inner}.__init__"} & paths().keys() else source
                if target.startswith("spvdialect"):
                    found.add((module.removesuffix(".__init__"), target))
    return sorted(found)


def statements(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import | ast.ImportFrom):
            yield child
        elif not isinstance(child, ast.expr):
            yield from statements(child)


def folder_of(module):
    for pattern, folder in PARTS.items():
        if match := re.fullmatch(pattern, module):
            return match.expand(folder)
    is_folder = f"{module}.__init__" in paths() or module.count(".") == 1
    return (module if is_folder else module.rpartition(".")[0]).removeprefix(f"{FRONT}.")


def layer(module):
    if folder_of(module) not in LAYERS:
        raise LookupError(f"'{folder_of(module)}' has no place in LAYERS")
    return LAYERS.index(folder_of(module))


def test_every_folder_has_a_layer():
    modules = {module.removesuffix(".__init__") for module in paths()} - {FRONT}
    assert set(map(folder_of, modules)) == set(LAYERS)
    with pytest.raises(LookupError, match=r"passes\.to_wasm"):
        layer("spvdialect.passes.to_wasm.lowering")


def test_imports_run_one_way():
    assert ("spvdialect.cli.translate", "spvdialect.export.llvm_ir") in imports()  # in a function
    pairs = (pair for pair in imports() if FRONT not in pair)
    assert [(module, target) for module, target in pairs if layer(target) > layer(module)] == []


def test_only_an_op_reaches_up_through_the_package():
    """For `str(op)` and `op.verify()`."""
    users = [module for module, target in imports() if target == FRONT]
    lowest = LAYERS.index("reflection")
    assert [module for module in users if layer(module) < lowest] == ["spvdialect.ir.core"]


def test_the_generator_imports_only_itself():
    targets = {target for module, target in imports() if folder_of(module) == "codegen"}
    assert set(map(folder_of, targets)) == {"codegen"}


def test_hooks_are_no_library():
    users = {folder_of(module) for module, target in imports() if folder_of(target) == "hooks"}
    assert users == {"hooks", "generated", "released"}


def test_generated_code_imports_the_runtime_hooks_and_types():
    targets = {target for module, target in imports() if module.startswith("spvdialect_generated")}
    outside = {folder_of(target) for target in targets if target.startswith(f"{FRONT}.")}
    assert outside == {"runtime", "hooks", "types"}
