"""Decodes the instructions inside a function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import to_argument_attributes
from spvdialect.binary.read import moulds
from spvdialect.binary.read.blocks import BRANCH, BRANCH_IF, RawFunction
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
from spvdialect.ir.mould import Mould
from spvdialect.ir.registry import find_opcode
from spvdialect.ir.types import Type, i1, none
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_EXTENDED = (o.OpExtInst, o.OpExtInstWithForwardRefsKHR)
_NO_ATTRIBUTES = DictionaryAttr()
_NO_TARGETS: Iterator[Edge] = iter(())
_FORK = Mould(spirv.BranchConditionalOp(Value(i1, Block()), Block(), Block()))
_JUMP = Mould(spirv.BranchOp(Block()))


class InstructionReader:
    """Decodes one function's instructions, and keeps track of its ids."""

    def __init__(self, module: ModuleReader, function: RawFunction, inlined: set[int]) -> None:
        self.imports = Imports(module, inlined)
        self.scopes = Scopes(self.imports.undefined)
        self.values: dict[int, Value] = {}
        """The ids that are in scope."""
        self.block = Block()
        self.is_live = True
        self.origin: Origin = module.stream
        self.label: str | None = None
        """The name of the block that is being read, until an op takes it."""
        self.module = module
        self._function = function
        self._out_of_scope: dict[int, Value] = {}

    def __getitem__(self, id: int) -> Value:
        """An id's value, as the next op can use it."""
        return self.values.get(id) or self._fetch(id)

    def _fetch(self, id: int) -> Value:
        """Carries a value here that is out of scope, or imports it."""
        if id in self._out_of_scope and id not in self.imports:
            return self.scopes.reach(self._out_of_scope[id], self.block, self.is_live)
        if not (self.is_live or self.module.is_static(id)):
            return self.imports.undefined(self._function.type_of(id))
        value = self.values[id] = self.imports[id]
        return value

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

    def append(self, op: Operation, offset: int) -> Operation:
        op.origin, op.position = self.origin, offset
        if self.label is not None:
            op.attributes[debug_names.LABEL], self.label = StringAttr(self.label), None
        return self.block.append(op)

    def read(self, offsets: Sequence[int]) -> None:
        """Appends an op for each instruction. Every one of them passes through this loop."""
        module, values, block = self.module, self.values, self.block
        words, known, outline = module.stream.words, module.layouts, module.outline
        operands: tuple[Value, ...]
        try:
            for offset in offsets:
                layout = known.get(words[offset])
                if layout is None or self.label is not None:
                    self._decode(offset)
                    continue
                own = words[offset : offset + layout.size]
                mould = layout.plain or layout.moulds.get(layout.pick_literals(own))
                if mould is None:
                    self._decode(offset)
                    continue
                id = 0
                if layout.has_id:
                    type, id = module.types[own[1]], outline.define(own[2])
                operands = ()
                for place in layout.operands:
                    used = own[place]
                    operands += (values[used] if used in values else self._fetch(used),)
                result = mould.append_to(block, operands, (), self.origin, offset)
                if result is not None:
                    result.type = type
                    values[id] = result
                if id in outline.annotated:
                    module.annotate(block.terminator, id)
        except (StopIteration, Mismatch) as error:
            raise module.failure(offset, error) from None

    def branch(self, offset: int, successors: tuple[Block, ...]) -> None:
        """Appends a branch, with nothing on its edges yet."""
        words = self.module.stream.words
        try:
            if words[offset] == BRANCH and self.label is None:
                _JUMP.append_to(self.block, (), successors, self.origin, offset)
            elif words[offset] == BRANCH_IF and self.label is None:
                condition = self[words[offset + 1]]
                _FORK.append_to(self.block, (condition,), successors, self.origin, offset)
            else:
                self._decode(offset, successors)
        except (StopIteration, Mismatch) as error:
            raise self.module.failure(offset, error) from None

    def _decode(self, offset: int, successors: tuple[Block, ...] = ()) -> None:
        module, words = self.module, self.module.stream.words
        own = words[offset : offset + (words[offset] >> 16)]
        module.words = operands = iter(own)
        opcode = next(operands) & 0xFFFF
        kind = module.classes.get(opcode) or self._unfamiliar(opcode)
        if kind is None:
            return
        module.value_of = stand_ins = moulds.StandIns(module, self.__getitem__)
        module.is_repeatable = True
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
            op = raw_instruction(module, kind, own[1 + result_words :], result_types)
        for _ in module.words:
            raise Mismatch(TOO_MANY)
        if module.is_repeatable:
            moulds.learn(module.layouts, op, own, [stand_ins.places[each] for each in op.operands])
        if stand_ins.real:
            op.set_operands(map(stand_ins.real.get, op.operands, op.operands))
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
        module.is_repeatable = False  # which words are operands depends on their ids
        words, operands = extended_words(module, name, number)
        forward = opcode != o.OpExtInst
        return spirv.ExtInstOp(
            operands, name, number, result_types[0], unless_implied(words), forward
        )
