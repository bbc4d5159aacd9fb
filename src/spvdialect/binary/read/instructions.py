"""Decodes the instructions inside a function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import to_argument_attributes
from spvdialect.binary.read import moulds
from spvdialect.binary.read.blocks import RawBlock, RawFunction
from spvdialect.binary.read.imports import Imports
from spvdialect.binary.read.module import ModuleReader
from spvdialect.binary.read.outline import instruction_class
from spvdialect.binary.read.raw import extended_words, raw_instruction, set_name, unless_implied
from spvdialect.binary.read.scopes import Scopes
from spvdialect.binary.reader import TOO_MANY, NeedsOperands
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import DictionaryAttr, StringAttr
from spvdialect.ir.core import Block, Edge, Operation, Value
from spvdialect.ir.location import Origin
from spvdialect.ir.registry import find_opcode
from spvdialect.ir.types import Type, none
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_EXTENDED = (o.OpExtInst, o.OpExtInstWithForwardRefsKHR)
_NO_ATTRIBUTES = DictionaryAttr()
_NO_TARGETS: Iterator[Edge] = iter(())


class _Values(dict[int, Value]):
    """The ids that are in scope. Asking for another carries it here, or imports it."""

    def __init__(self, reader: InstructionReader) -> None:
        self._reader = reader

    def __missing__(self, id: int) -> Value:
        reader = self._reader
        value = reader.find(id, reader.block, reader.is_live)
        if id in reader.imports:
            self[id] = value
        else:
            reader.module.is_repeatable = False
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
        self.module = module
        self._function = function
        self._out_of_scope: dict[int, Value] = {}
        self._is_learning = len(module.stream.words) >= moulds.MIN_WORDS

    def find(self, id: int, block: Block, is_live: bool) -> Value:
        """An id's value, as it can be used at the end of `block`."""
        value = self.values.get(id) or self._out_of_scope.get(id)
        if value is not None:
            return self.scopes.reach(value, block, is_live)
        if is_live or self.module.is_static(id):
            return self.imports[id]
        return self.imports.undefined(self._function.type_of(id))

    def define(self, id: int, value: Value) -> None:
        self.values[self.module.outline.define(id)] = value

    def close_scope(self, size: int) -> None:
        """Puts all but the first `size` ids out of scope."""
        values, out_of_scope = self.values, self._out_of_scope
        for _ in range(len(values) - size):
            id, value = values.popitem()
            out_of_scope[id] = value

    def argument_attributes(self, id: int) -> DictionaryAttr:
        if id not in self.module.outline.annotated:
            return _NO_ATTRIBUTES
        attributes = to_argument_attributes(self.module.decorations_of(id))
        if id in self.module.outline.names:
            attributes[debug_names.NAME] = StringAttr(self.module.outline.names[id])
        return DictionaryAttr.of(attributes)

    def enter(self, raw: RawBlock) -> None:
        self.is_live = raw.is_live
        self.label = self.module.outline.names.get(raw.label, self.label)

    def append(self, op: Operation, offset: int) -> Operation:
        op.origin, op.position = self.origin, offset
        if self.label is not None:
            op.attributes[debug_names.LABEL], self.label = StringAttr(self.label), None
        return self.block.append(op)

    def read(self, offsets: Sequence[int], successors: tuple[Block, ...] = ()) -> None:
        """Appends an op for each instruction. Every one of them passes through this loop."""
        module, values, block = self.module, self.values, self.block
        words, outline = module.stream.words, module.outline
        known = module.branch_moulds if successors else module.moulds
        offset = 0
        try:
            for offset in offsets:
                mould = known.get(words[offset])
                if mould is not None and self.label is None:
                    own = words[offset : offset + mould.size]
                    op_mould = mould.ops.get(mould.pick_others(own))
                    if op_mould is not None:
                        id = mould.id_place and outline.define(own[mould.id_place])
                        operands: tuple[Value, ...] = ()
                        for place in mould.operand_places:
                            operands += (values[own[place]],)
                        result = op_mould.append_to(
                            block, operands, successors, self.origin, offset
                        )
                        if result is not None:
                            values[id] = result
                        if id in outline.annotated:
                            module.annotate(block.terminator, id)
                        continue
                self._decode(offset, successors, known)
        except (StopIteration, Mismatch) as error:
            raise module.failure(offset, error) from None

    def _decode(
        self, offset: int, successors: tuple[Block, ...], known: dict[int, moulds.InstructionMould]
    ) -> None:
        module, words = self.module, self.module.stream.words
        opcode, end = words[offset] & 0xFFFF, offset + (words[offset] >> 16)
        module.words = operands = iter(words[offset + 1 : end])
        kind = module.classes.get(opcode) or self._unfamiliar(opcode)
        if kind is None:
            return
        module.value_of = self.values
        module.is_repeatable = self._is_learning
        module.targets = zip(successors, repeat(())) if successors else _NO_TARGETS
        result_types: Sequence[Type] = ()
        id, result_words = 0, kind.result_words
        if result_words:
            result_types = (module.types[next(operands)] if result_words == 2 else none,)
            id = module.outline.define(next(operands))
        try:
            if opcode in _EXTENDED:
                op = self._extended(opcode, result_types)
            else:
                op = kind.decode(module, result_types)
        except NeedsOperands:
            module.is_repeatable = False
            rest = words[offset + 1 + result_words : end]
            op = raw_instruction(module, kind, rest, result_types)
        for _ in module.words:
            raise Mismatch(TOO_MANY)
        if module.is_repeatable:
            moulds.learn(known, op, words[offset:end], self.values, self._function.labels)
        if id and op.results:
            self.values[id] = op.results[0]
        if id in module.outline.annotated:
            module.annotate(op, id)
        self.append(op, offset)

    def _unfamiliar(self, opcode: int) -> type[Operation] | None:
        """Looks a class up, or deals with an instruction that has no op."""
        module = self.module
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
        module.classes[opcode] = kind
        return kind

    def _extended(self, opcode: int, result_types: Sequence[Type]) -> Operation:
        module = self.module
        name, number = set_name(module, next(module.words)), next(module.words)
        kind: type[Operation] | None = find_opcode(number, name) if name else None
        if kind is not None and opcode == o.OpExtInst:
            return kind.decode(module, result_types)
        words, operands = extended_words(module, name, number)
        module.is_repeatable = False  # which words are operands depends on their ids
        forward = opcode != o.OpExtInst
        return spirv.ExtInstOp(
            operands, name, number, result_types[0], unless_implied(words), forward
        )
