"""The words of a binary that is being written, by section."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import chain, count

from spvdialect.analysis.decorations import decoration_words
from spvdialect.binary.words import MAGIC, MAX_INSTRUCTION_WORDS, pack_string, unsigned_word
from spvdialect.binary.writer import Writer
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.limits import MAX_ID_BOUND
from spvdialect.types.spirv import Decorations
from spvdialect.types.spirv_target import VerCapExtAttr
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.enums import Capability, Decoration

_Spelling = tuple[tuple[int, int], list[int]]
"""A decoration's opcodes for an id and for a member, and its words."""

_STRING_DECORATION_EXTENSIONS = {"SPV_GOOGLE_decorate_string", "SPV_GOOGLE_hlsl_functionality1"}
_CONTINUED_BY = {
    o.OpTypeStruct: o.OpTypeStructContinuedINTEL,
    o.OpConstantComposite: o.OpConstantCompositeContinuedINTEL,
    o.OpSpecConstantComposite: o.OpSpecConstantCompositeContinuedINTEL,
}


def too_long() -> Mismatch:
    return Mismatch(f"exceeds the limit of {MAX_INSTRUCTION_WORDS} words in one instruction")


def emit(section: list[int], opcode: int, words: Sequence[int]) -> None:
    if len(words) >= MAX_INSTRUCTION_WORDS:
        raise too_long()
    section.append(len(words) + 1 << 16 | opcode)
    section += words


class Sections(Writer):
    def __init__(self, needs: VerCapExtAttr) -> None:
        self.needs = needs
        self.capabilities: list[int] = []
        self.extensions: list[int] = []
        self.imports: list[int] = []
        self.memory_model: list[int] = []
        self.entry_points: list[int] = []
        self.modes: list[int] = []
        self.strings: list[int] = []
        self.sources: list[int] = []
        self.names: list[int] = []
        self.processes: list[int] = []
        self.annotations: list[int] = []
        self.declarations: list[int] = []
        self.prototypes: list[int] = []
        self.functions: list[int] = []
        self.graph_entry_points: list[int] = []
        self.graphs: list[int] = []
        self.new_id = count(1).__next__
        self._decorations: dict[tuple[Decoration, Attribute], _Spelling] = {}
        self._strings: dict[tuple[int, str], int] = {}

    def to_bytes(self) -> bytes:
        bound = self.new_id()
        if bound > MAX_ID_BOUND:
            raise Mismatch(f"exceeds the limit of {MAX_ID_BOUND} ids")
        major, minor = self.needs.version
        sections = (
            [MAGIC, major << 16 | minor << 8, 0, bound, 0],
            *(self.capabilities, self.extensions, self.imports, self.memory_model),
            *(self.entry_points, self.modes),
            *(self.strings, self.sources, self.names, self.processes),
            *(self.annotations, self.declarations, self.prototypes, self.functions),
            *(self.graph_entry_points, self.graphs),
        )
        try:
            return b"".join([struct.pack(f"<{len(words)}I", *words) for words in sections])
        except struct.error:  # an encoding hook may hand over any number
            for word in chain(*sections):
                unsigned_word(word)
            raise

    def declare(self, opcode: int, words: Sequence[int]) -> None:
        most = MAX_INSTRUCTION_WORDS - 1
        if (
            opcode in _CONTINUED_BY
            and Capability.LongConstantCompositeINTEL in self.needs.capabilities
        ):
            for start in range(0, len(words), most):
                emit(
                    self.declarations,
                    _CONTINUED_BY[opcode] if start else opcode,
                    words[start : start + most],
                )
        else:
            emit(self.declarations, opcode, words)

    def string_id(self, text: str) -> int:
        return self._text_id(self.strings, o.OpString, text)

    def set_id(self, name: str) -> int:
        return self._text_id(self.imports, o.OpExtInstImport, name)

    def _text_id(self, section: list[int], opcode: int, text: str) -> int:
        id = self._strings.get((opcode, text))
        if id is None:
            id = self._strings[opcode, text] = self.new_id()
            emit(section, opcode, [id, *pack_string(text)])
        return id

    def name(self, id: int, name: str | None, *member: int) -> None:
        if name is not None:
            emit(
                self.names,
                o.OpMemberName if member else o.OpName,
                [id, *member, *pack_string(name)],
            )

    def decorate(self, id: int, decorations: Decorations, *member: int) -> None:
        for each in decorations:
            opcodes, words = self._decorations.get(each) or self._spell(*each)
            emit(self.annotations, opcodes[bool(member)], [id, *member, *words])

    def _spell(self, decoration: Decoration, value: Attribute) -> _Spelling:
        kinds = set(decoration.parameters)
        if "id" in kinds:
            opcodes = o.OpDecorateId, o.OpMemberDecorateIdEXT
        elif kinds == {"string"} and self._has_string_decorations():
            opcodes = o.OpDecorateString, o.OpMemberDecorateString
        else:
            opcodes = o.OpDecorate, o.OpMemberDecorate
        spelling = opcodes, decoration_words(self, decoration, value)
        return self._decorations.setdefault((decoration, value), spelling)

    def declare_ids_in(self, decorations: Decorations) -> None:
        """What a decoration names has to be declared before its target."""
        for decoration, value in decorations:
            if "id" in decoration.parameters:
                decoration_words(self, decoration, value)

    def _has_string_decorations(self) -> bool:
        needs = self.needs
        return needs.version >= (1, 4) or not _STRING_DECORATION_EXTENSIONS.isdisjoint(
            needs.extensions
        )
