"""Valid texts to start from: each top-level op of a test file, with the symbols that it names."""

import re
from pathlib import Path

from support.oracles import shared

from .judges import mlir_readings

DIALECTS = "affine arith cf complex func gpu index math memref scf tensor ub vector".split()
_OWN_EXAMPLES = Path(__file__).parents[2] / "dialects"
_MOST_LINES = 150


def own_files():
    return sorted(_OWN_EXAMPLES.rglob("*.mlir"))


def source_files():
    return [*sorted(shared("mlir-tests").rglob("*.mlir")), *own_files()]


def samples_in(paths):
    """Texts in the generic syntax that use no other dialects of MLIR's than ours."""
    pieces = [
        f"{piece}\n"
        for path in paths
        for piece in re.split(r"(?m)^// -----+\s*?\n", path.read_text())
    ]
    modules = [reading.printed for reading in mlir_readings(pieces) if reading and reading.printed]
    found = dict.fromkeys(sample for module in modules for sample in _cut(module))
    return [sample for sample in found if sample.count("\n") <= _MOST_LINES and _is_ours(sample)]


def _is_ours(sample):
    dialects = set(re.findall(r'["#!](\w+)[.<]', sample))
    return dialects <= {*DIALECTS, "builtin"}


def _cut(module):
    head, *lines, tail = module.split("\n")
    ops = re.split(r'(?m)^(?=  [%"])', "".join(f"{line}\n" for line in lines))[1:]
    if not tail.startswith("})"):  # a resource section follows
        return
    if any(op.startswith("  %") for op in ops):
        yield f"{module}\n"
        return
    symbols = {name[1]: op for op in ops if (name := re.match(r'.*sym_name = "(.*?)"', op))}
    for op in ops:
        needed = [op]
        for user in needed:
            named = (symbols.get(name) for name in re.findall(r'@"?([\w$.]+)', user))
            needed += [other for other in dict.fromkeys(named) if other and other not in needed]
        yield f"{head}\n{''.join(needed)}{tail}\n"
