"""Decodes the instructions inside a function."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.binary import debug_names
from spvdialect.binary.blocks import RawBlock, RawFunction
from spvdialect.binary.decorations import to_argument_attributes
from spvdialect.binary.imports import Imports
from spvdialect.binary.module_reader import ModuleReader
from spvdialect.binary.outline import instruction_class
from spvdialect.binary.raw_reader import extended_words, raw_instruction, set_name, unless_implied
from spvdialect.binary.reader import NeedsOperands
from spvdialect.binary.scopes import Scopes
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import DictionaryAttr, StringAttr
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.location import Origin
from spvdialect.ir.registry import find_opcode
from spvdialect.ir.types import Type, none
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_EXTENDED = (o.OpExtInst, o.OpExtInstWithForwardRefsKHR)
_NO_ATTRIBUTES = DictionaryAttr()


class _Values(dict[int, Value]):
    """The ids that are in scope. Asking for another carries it here, or imports it."""

    def __init__(self, reader: InstructionReader) -> None:
        self._reader = reader

    def __missing__(self, id: int) -> Value:
        reader = self._reader
        value = reader.find(id, reader.block, reader.is_live)
        if id in reader.imports:
            self[id] = value
        return value


class InstructionReader:
    """Decodes one function's instructions, and keeps track of its ids."""

    def __init__(self, module: ModuleReader, function: RawFunction, inlined: set[int]) -> None:
        self.imports = Imports(module, inlined)
        self.scopes = Scopes(self.imports.undefined)
        self.values = _Values(self)
        self.block = Block()
        self.is_live = True
        self.origin: Origin = module.stream
        self.label: str | None = None
        """The name of the block that is being read, until an op takes it."""
        self._module = module
        self._function = function
        self._out_of_scope: dict[int, Value] = {}
        self._classes = module.classes

    def find(self, id: int, block: Block, is_live: bool) -> Value:
        """An id's value, as it can be used at the end of `block`."""
        value = self.values.get(id) or self._out_of_scope.get(id)
        if value is not None:
            return self.scopes.reach(value, block, is_live)
        if is_live or self._module.is_static(id):
            return self.imports[id]
        return self.imports.undefined(self._function.type_of(id))

    def define(self, id: int, value: Value) -> None:
        self.values[self._module.outline.define(id)] = value

    def close_scope(self, size: int) -> None:
        """Puts all but the first `size` ids out of scope."""
        values = self.values
        self._out_of_scope.update([values.popitem() for _ in range(len(values) - size)])

    def argument_attributes(self, id: int) -> DictionaryAttr:
        outline = self._module.outline
        if id not in outline.names and id not in outline.decorations:
            return _NO_ATTRIBUTES
        attributes = to_argument_attributes(self._module.decorations_of(id))
        if id in self._module.outline.names:
            attributes[debug_names.NAME] = StringAttr(self._module.outline.names[id])
        return DictionaryAttr.of(attributes)

    def enter(self, raw: RawBlock) -> None:
        self.is_live = raw.is_live
        self.label = self._module.outline.names.get(raw.label, self.label)

    def append(self, op: Operation, offset: int) -> Operation:
        op.origin, op.position = self.origin, offset
        if self.label is not None:
            op.attributes[debug_names.LABEL], self.label = StringAttr(self.label), None
        return self.block.append(op)

    def read(self, offsets: Sequence[int]) -> None:
        """Appends an op for each instruction. Every one of them passes through this loop."""
        module, classes, values, block = self._module, self._classes, self.values, self.block
        words, types, outline = module.stream.words, module.types, module.outline
        names, decorations, define = outline.names, outline.decorations, outline.define
        module.value_of = values
        offset = 0
        try:
            for offset in offsets:
                head = words[offset]
                module.words = operands = iter(words[offset + 1 : offset + (head >> 16)])
                kind = classes.get(head & 0xFFFF) or self._unfamiliar(head & 0xFFFF)
                if kind is None:
                    continue
                result_types: Sequence[Type] = ()
                id = 0
                if kind.result_words:
                    result_types = (types[next(operands)] if kind.result_words == 2 else none,)
                    id = define(next(operands))
                try:
                    if head & 0xFFFF in _EXTENDED:
                        op = self._extended(head & 0xFFFF, result_types)
                    else:
                        op = kind.decode(module, result_types)
                except NeedsOperands:
                    rest = module.stream.operands(offset)[kind.result_words :]
                    op = raw_instruction(module, kind, rest, result_types)
                for _ in module.words:
                    raise Mismatch("has too many operands")
                if id:
                    if op.results:
                        values[id] = op.results[0]
                    if id in names or id in decorations:
                        module.annotate(op, id)
                if self.label is None:
                    op.origin = self.origin
                    op.position = offset
                    block.append(op)
                else:
                    self.append(op, offset)
        except (StopIteration, Mismatch) as error:
            raise module.failure(offset, error) from None

    def _unfamiliar(self, opcode: int) -> type[Operation] | None:
        """Looks a class up, or deals with an instruction that has no op."""
        module = self._module
        if opcode in (o.OpLine, o.OpNoLine):
            self.origin = module.outline.line(module.words) if opcode == o.OpLine else module.stream
            return None
        if opcode == o.OpUndef:
            op, id = spirv.UndefOp(module.types[next(module.words)]), next(module.words)
            module.annotate(op, id)
            self.define(id, self.imports.add(op))
            return None
        kind = instruction_class(o.OpExtInst if opcode in _EXTENDED else opcode)
        if "module_level" in kind.traits:
            raise Mismatch("cannot stand inside a function")
        self._classes[opcode] = kind
        return kind

    def _extended(self, opcode: int, result_types: Sequence[Type]) -> Operation:
        module = self._module
        name, number = set_name(module, next(module.words)), next(module.words)
        kind: type[Operation] | None = find_opcode(number, name) if name else None
        if kind is not None and opcode == o.OpExtInst:
            return kind.decode(module, result_types)
        words, operands = extended_words(module, name, number)
        forward = opcode != o.OpExtInst
        return spirv.ExtInstOp(
            operands, name, number, result_types[0], unless_implied(words), forward
        )
