"""Cuts shaders down to what MLIR reads, since few lie wholly within its dialect.

An op that it cannot parse gives way to `spirv.Undef`, or to `spirv.Unreachable` if it ends a block.
A function or global that it still refuses is left out, with all that mentions it.
"""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

import spvdialect
from measure import peer
from spvdialect.dialects import spirv

SPLIT = "// -----\n"

_SYMBOL = re.compile(r'@("(?:[^"\\]|\\.)*"|[\w$.]+)')
_STRUCT = re.compile(r"(?<=!spirv\.struct<)\w+")
_DECLARATION = re.compile(r"^  spirv\..*\n(?:  [ ^}].*\n)*", re.MULTILINE)
_NAME = re.compile(r"([%^@])[\w$.#-]+")
_OWN_FAULT = re.compile(r"<stdin>:(\d+):\d+: error: (?!.*(?:undeclared SSA|undefined block))")


class Module(NamedTuple):
    header: str
    declarations: Sequence[str]

    @staticmethod
    def of(text: str) -> Module:
        return Module(text[: text.index("\n") + 1], _DECLARATION.findall(text))

    def __str__(self) -> str:
        return "".join([self.header, *self.declarations, "}\n"])

    def only(self, wanted: set[str]) -> Module:
        return Module(self.header, [each for each in self.declarations if each in wanted])

    def joined(self, parts: Iterable[Module]) -> Module:
        return self.only({declaration for part in parts for declaration in part.declarations})

    def parts(self) -> list[Module]:
        """For each declaration, the least module that holds it."""
        by_symbol = {
            symbol[1]: declaration
            for declaration in self.declarations
            if not declaration.startswith(("  spirv.EntryPoint", "  spirv.ExecutionMode"))
            and (symbol := _SYMBOL.search(declaration))
        }

        def part(declaration: str) -> Module:
            needed = [declaration]
            for each in needed:
                mentioned = {by_symbol.get(symbol, each) for symbol in _SYMBOL.findall(each)}
                needed += mentioned.difference(needed)
            return self.only(set(needed))

        return [part(declaration) for declaration in self.declarations]

    def has_code(self) -> bool:
        return any(each.startswith("  spirv.func") for each in self.declarations)


def _mlir_opt(pieces: Iterable[object], *flags: str) -> subprocess.CompletedProcess[str]:
    command = [str(peer("mlir-opt")), "--mlir-disable-threading", "--split-input-file", *flags]
    text = SPLIT.join(map(str, pieces))
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def _unparsed(lines: Iterable[str]) -> set[str]:
    distinct = list(dict.fromkeys(lines))
    pieces = [f"{line}{'}' * line.endswith('{')}\n" for line in distinct]
    errors = _mlir_opt(pieces, "--mlir-very-unsafe-disable-verifier-on-parsing").stderr
    return {distinct[int(line) // 2] for line in _OWN_FAULT.findall(errors)}


def _shape(line: str) -> str:
    """Without its results, and with numbers for names, so that one trial serves many lines."""
    numbers, op = count(), re.sub(r"^ *(%\S+ = )?", "", line)
    return _NAME.sub(lambda name: f"{name[1]}x{next(numbers)}", op)


def _without(text: str, unparsed: set[str]) -> str:
    module, lines = spvdialect.parse(text, implicit_module=False), ["", *text.split("\n")]
    gone: set[str] = set()
    for op in [*module.walk()][1:]:
        line = lines[op.location.line]
        if op.parent_op is module:
            if _shape(line) in unparsed and isinstance(op, spirv.GlobalOp | spirv.GlobalVariableOp):
                gone.add(_SYMBOL.findall(line)[0])
        elif op.parent and (_shape(line) in unparsed or gone & {*_SYMBOL.findall(line)}):
            if op.next is None:
                op.parent.append(spirv.UnreachableOp())
            elif any(result.is_used for result in op.results):
                stand_ins = [spirv.UndefOp(result.type) for result in op.results]
                op.replace_all_uses_with([op.parent.insert(new, op).result for new in stand_ins])
            op.discard()
    return f"{module}\n"


def numbered(text: str, number: int) -> str:
    """Makes names unique, as MLIR has one table of structs for a whole file."""
    text = _STRUCT.sub(rf"\g<0>_{number}", text)
    return _SYMBOL.sub(lambda symbol: re.sub(r'("?)$', rf"_{number}\1", symbol[0], count=1), text)


def _are_read(modules: Sequence[Module]) -> list[bool]:
    return [bool(result) for result in _mlir_opt(modules).stdout.split(SPLIT)]


def within_mlir_opt(texts: Sequence[str]) -> list[Module]:
    known: set[str] = set()
    unparsed: set[str] = set()
    for _ in range(2):  # again for the stand-ins whose types MLIR lacks
        shapes = {_shape(line) for text in texts for line in text.split("\n")} - known
        known |= shapes
        unparsed |= _unparsed(shape for shape in shapes if shape.startswith(("spirv.", '"')))
        texts = [_without(text, unparsed) for text in texts]
    modules = [Module.of(numbered(text, number)) for number, text in enumerate(texts)]
    for number, is_read in enumerate(_are_read(modules)):
        if not is_read and (parts := modules[number].parts()):
            modules[number] = modules[number].joined(compress(parts, _are_read(parts)))
    return [module for module in modules if module.has_code()]


def _is_translated(module: Module) -> bool:
    def succeeds(direction: str, given: bytes) -> bool:
        command = [str(peer("mlir-translate")), "--no-implicit-module", direction]
        return not subprocess.run(command, input=given, capture_output=True).returncode

    text = str(module)
    binary = spvdialect.serialize(spvdialect.parse(text))
    return succeeds("--deserialize-spirv", binary) and succeeds("--serialize-spirv", text.encode())


def within_mlir_translate(module: Module) -> Module:
    if _is_translated(module):
        return module
    return module.joined(filter(_is_translated, filter(Module.has_code, module.parts())))
