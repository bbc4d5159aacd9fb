"""Sorts a binary's instructions into sections, and finds where each module-level id is defined."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from spvdialect.binary.read.stream import Stream
from spvdialect.binary.reader import TOO_FEW
from spvdialect.binary.words import unpack_string
from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.core import Operation
from spvdialect.ir.location import Location
from spvdialect.limits import MAX_GROUP_DECORATIONS
from spvdialect_generated.spirv import opcodes as o

_DECORATE = (o.OpDecorate, o.OpDecorateId, o.OpDecorateString)
_MEMBER_DECORATE = (o.OpMemberDecorate, o.OpMemberDecorateIdEXT, o.OpMemberDecorateString)
_HEADER = (
    *(o.OpCapability, o.OpExtension, o.OpMemoryModel, o.OpEntryPoint, o.OpExecutionMode),
    *(o.OpExecutionModeId, o.OpSource, o.OpSourceContinued, o.OpSourceExtension),
    *(o.OpModuleProcessed, o.OpGraphEntryPointARM),
)
_CONTINUED = (
    o.OpTypeStructContinuedINTEL,
    o.OpConstantCompositeContinuedINTEL,
    o.OpSpecConstantCompositeContinuedINTEL,
)
_DECLARING_NOTHING = frozenset(
    {*_DECORATE, *_MEMBER_DECORATE, *_HEADER, *_CONTINUED, o.OpName, o.OpMemberName, o.OpString}
    | {o.OpExtInstImport, o.OpLine, o.OpNoLine, o.OpGroupDecorate, o.OpGroupMemberDecorate}
    | {o.OpDecorationGroup, o.OpTypeForwardPointer, o.OpNop}
)
"""No type, value or member of the module."""
_ENDS = {o.OpFunction: "OpFunctionEnd", o.OpGraphARM: "OpGraphEndARM"}
_BUILTIN_TYPES = (
    *(o.OpTypeVoid, o.OpTypeBool, o.OpTypeInt, o.OpTypeFloat, o.OpTypeVector, o.OpTypeFunction),
    *(o.OpTypeUntypedPointerKHR, o.OpTypeGraphARM),
)
_VALUES_WITHOUT_OPS = (
    *(o.OpConstantTrue, o.OpConstantFalse, o.OpConstantComposite, o.OpConstantNull),
    *(o.OpSpecConstantTrue, o.OpSpecConstantFalse, o.OpExtInstWithForwardRefsKHR),
)
_PLAIN_CONSTANTS = frozenset(
    {o.OpConstant, o.OpConstantTrue, o.OpConstantFalse, o.OpConstantComposite}
    | {o.OpConstantNull, o.OpUndef}
)
_TYPE = -1


def op_class(opcode: int) -> Any:
    """The op or type class of a core instruction."""
    found = registry.find_opcode(opcode)
    if found is None:
        is_known = opcode in vars(o).values()
        raise Mismatch("cannot stand here" if is_known else "is newer than this release's grammar")
    return found


@cache
def instruction_class(opcode: int) -> type[Operation]:
    found: type = op_class(opcode)
    if not issubclass(found, Operation):
        raise Mismatch("cannot stand here")
    return found


@cache
def _result_words(opcode: int) -> int:
    """As an op's class says it, or else `_TYPE`."""
    if opcode in _VALUES_WITHOUT_OPS:
        return 2
    found = None if opcode in _BUILTIN_TYPES else op_class(opcode)
    return found.result_words if found and issubclass(found, Operation) else _TYPE


class Outline:
    """Decorations are kept as the offset of their instruction and the words to skip in it."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.header: dict[int, list[int]] = {opcode: [] for opcode in _HEADER}
        self.names: dict[int, str] = {}
        self.member_names: dict[int, dict[int, str]] = defaultdict(dict)
        self.decorations: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self.member_decorations: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self.strings: dict[int, str] = {}
        self.sets: dict[int, str] = {}
        self.types: dict[int, int] = {}
        self.values: dict[int, int] = {}
        self.constants: set[int] = set()
        """The values that specialization cannot change."""
        self.continued: dict[int, list[int]] = defaultdict(list)
        self.lines: dict[int, Location] = {}
        self.body: list[tuple[int, int]] = []
        """In order: the id and offset of each value and function; 0 for what defines no id."""
        self.functions: dict[int, list[int]] = {}
        """The offsets of each function's instructions, up to its end."""
        self._bound = stream.bound
        self._is_defined = bytearray(stream.bound)
        self._line: Location | None = None
        self._previous = 0
        self._handed_out = 0
        self._offsets = stream.offsets()
        self.first_words = list(map(stream.words.__getitem__, self._offsets))
        """Each instruction's word count and opcode."""
        self._next = 0
        self._sort()
        self.annotated = (self.names.keys() | self.decorations.keys()) - {0}

    def define(self, id: int) -> int:
        if not 0 < id < self._bound:
            raise Mismatch(f"defines id {id}, which is not below the bound {self._bound}")
        if self._is_defined[id]:
            raise Mismatch(f"defines id {id} a second time")
        self._is_defined[id] = 1
        return id

    def line(self, words: Iterator[int]) -> Location:
        file = next(words)
        if file not in self.strings:
            raise Mismatch(f"names id {file} as its file, which is no string")
        return Location(self.strings[file], next(words), next(words))

    def _sort(self) -> None:
        stream, offsets, first_words = self.stream, self._offsets, self.first_words
        try:
            while self._next < len(offsets):
                offset, first = offsets[self._next], first_words[self._next]
                opcode, end = first & 0xFFFF, offset + (first >> 16)
                words = iter(stream.words[offset + 1 : end])
                self._next += 1
                if opcode not in _DECLARING_NOTHING:
                    self._declaration(opcode, offset, words)
                elif opcode in _DECORATE:
                    self.decorations[next(words)].append((offset, 1))
                elif opcode in _MEMBER_DECORATE:
                    self.member_decorations[next(words)].append((next(words), offset, 2))
                elif opcode == o.OpName:
                    id = next(words)
                    self.names[id] = stream.string(offset + 2, end) or self.names.get(id, "")
                elif opcode == o.OpMemberName:
                    struct, member = next(words), next(words)
                    self.member_names[struct][member] = stream.string(offset + 3, end)
                else:
                    self._other(opcode, offset, words)
        except (StopIteration, Mismatch) as error:
            message = f"{stream.describe(offset)} {str(error) or TOO_FEW}"
            raise stream.error(offset, message) from None

    def _other(self, opcode: int, offset: int, words: Iterator[int]) -> None:
        if opcode in _HEADER:
            self.header[o.OpSource if opcode == o.OpSourceContinued else opcode].append(offset)
        elif opcode in (o.OpString, o.OpExtInstImport):
            id = self.define(next(words))
            (self.strings if opcode == o.OpString else self.sets)[id] = unpack_string(words)
        elif opcode in (o.OpLine, o.OpNoLine):
            self._line = self.line(words) if opcode == o.OpLine else None
        elif opcode in (o.OpGroupDecorate, o.OpGroupMemberDecorate):
            self._apply_group(opcode, words)
        elif opcode in _CONTINUED:
            self.continued[self._previous] += words

    def _apply_group(self, opcode: int, words: Iterator[int]) -> None:
        group = list(self.decorations.get(next(words), ()))
        for target in words:
            self._handed_out += len(group) + len(self.decorations.get(target, ()))
            if self._handed_out > MAX_GROUP_DECORATIONS:
                raise Mismatch(f"exceeds the limit of {MAX_GROUP_DECORATIONS} group decorations")
            if opcode == o.OpGroupDecorate:
                self.decorations[target] = list(dict.fromkeys(self.decorations[target] + group))
            else:
                member = next(words)
                self.member_decorations[target] += [(member, *each) for each in group]

    def _declaration(self, opcode: int, offset: int, words: Iterator[int]) -> None:
        self._previous = offset
        if self._line:
            self.lines[offset] = self._line
        id, result_words = 0, _result_words(opcode)
        if result_words == _TYPE:
            self.types[self.define(next(words))] = offset
            return
        if result_words == 2:
            next(words)
        if result_words:
            id = self.define(next(words))
            self.values[id] = offset
        if opcode in _PLAIN_CONSTANTS:
            self.constants.add(id)
        self.body.append((id, offset))
        if opcode in _ENDS:
            self.functions[id] = self._function(_ENDS[opcode])
            self._line = None

    def _function(self, end: str) -> list[int]:
        start = self._next
        try:
            self._next = self.first_words.index(1 << 16 | getattr(o, end), start) + 1
        except ValueError:
            raise Mismatch(f"has no {end}: the binary is truncated") from None
        return self._offsets[start : self._next - 1]
