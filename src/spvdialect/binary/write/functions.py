"""Writes a function, from its flattened control flow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import from_attributes
from spvdialect.analysis.flow import FlatBlock, Flow, flatten
from spvdialect.binary.words import MAX_INSTRUCTION_WORDS, to_word
from spvdialect.binary.write.edges import (
    repeat_block_local,
    separate_bare_headers,
    separate_twin_edges,
)
from spvdialect.binary.write.module import ModuleWriter, line_of
from spvdialect.binary.write.sections import emit, too_long
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import DictionaryAttr, StringAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.location import Location
from spvdialect.ir.per_class import PerClass
from spvdialect.ir.types import none
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_PLACED = frozenset({"variable", "block_local"})
"""The traits of ops that a binary may need somewhere else than where they stand."""


def _follows_terminator(op: Operation) -> bool:
    return debug_names.AFTER_TERMINATOR in op.attributes and isinstance(op, spirv.ExtInstOp)


def _unlink(flow: Flow) -> None:
    """Python 3.13 frees a long chain of blocks by recursion in C, which overflows a small stack."""
    for block in flow.blocks + flow.dropped:
        block.edges.clear()
        block.merge = block.continue_target = None


class FunctionWriter:
    def __init__(self, writer: ModuleWriter, function: spirv.FuncOp) -> None:
        self._writer = writer
        self._function = function
        self._out = writer.functions if function.body.blocks else writer.prototypes
        self._labels: dict[FlatBlock, int] = defaultdict(writer.new_id)
        self._line: Location | None = None
        self._is_at_start = True

    def run(self) -> None:
        writer, function, type = self._writer, self._function, self._function.function_type
        id, result = writer.symbol_id(function), (type.results or (none,))[0]
        words = [writer.types[result], id, function.function_control.value, writer.types[type]]
        self._move_to(line_of(function))
        emit(self._out, o.OpFunction, words)
        self._move_to(None)
        writer.annotate(id, function)
        arguments = function.body.entry.arguments if function.body.blocks else ()
        for number, input in enumerate(type.inputs):
            id = writer.ids[arguments[number]] if arguments else writer.new_id()
            emit(self._out, o.OpFunctionParameter, [writer.types[input], id])
            self._annotate_argument(id, attributes_at(function, "arg_attrs", number))
        flow = flatten(function.body)
        try:
            self._body(flow)
        finally:
            _unlink(flow)
        emit(self._out, o.OpFunctionEnd, ())
        writer.ids.clear()  # no other function can use them, and a small table is quicker

    def _annotate_argument(self, id: int, attributes: DictionaryAttr | None) -> None:
        if attributes and attributes.entries:
            name = attributes.mapping.get(debug_names.NAME)
            self._writer.name(id, name.value if isinstance(name, StringAttr) else None)
            self._writer.decorate(id, from_attributes(attributes.mapping))

    def _move_to(self, place: Location | None) -> None:
        if place != self._line:
            self._line = place
            self._writer.line(self._out, place)

    def _body(self, flow: Flow) -> None:
        for loop in flow.tangled_loops:
            raise loop.error(
                "cannot be serialized: its continue block holds an early exit or a return, "
                "and is also the target of an early or conditional continue"
            )
        separate_twin_edges(flow, self._writer.needs.version < (1, 6))
        separate_bare_headers(flow)
        incoming: dict[FlatBlock, dict[FlatBlock, Sequence[Value]]] = defaultdict(dict)
        for block in flow.blocks:
            for target, values in block.edges:
                incoming[target][block] = values
        self._undefine(flow, incoming)
        self._writer.ids.aliases = {value: flow.resolve(value) for value in list(flow.aliases)}
        placed = [op for b in flow.blocks for op in b.ops if not _PLACED.isdisjoint(op.traits)]
        variables = [op for op in placed if "variable" in op.traits]
        repeated = repeat_block_local(flow) if len(placed) > len(variables) else {}
        for block in flow.blocks:
            label, self._line = self._labels[block], None
            emit(self._out, o.OpLabel, (label,))
            self._name_block(block, label)
            if block is flow.blocks[0]:
                self._instructions(variables)
                self._is_at_start = False
            elif block.arguments and incoming[block]:
                self._phis(block, incoming[block])
            for op in repeated.get(block, ()):
                self._writer.ids.pop(op.result, None)
            end = len(block.ops)
            while end and _follows_terminator(block.ops[end - 1]):
                end -= 1
            if end:
                self._instructions(block.ops[:end])
            self._terminator(block)
            if end < len(block.ops):
                self._instructions(block.ops[end:])

    def _undefine(
        self, flow: Flow, incoming: dict[FlatBlock, dict[FlatBlock, Sequence[Value]]]
    ) -> None:
        """Blocks that nothing reaches may use values that are left out with their blocks."""
        orphans = [a for block in flow.blocks[1:] if not incoming[block] for a in block.arguments]
        for block in flow.dropped:
            orphans += block.arguments
            orphans += (r for op in block.ops if "declaration" not in op.traits for r in op.results)
        for value in orphans:
            flow.aliases[value] = spirv.UndefOp(value.type).result

    def _name_block(self, block: FlatBlock, label: int) -> None:
        key = debug_names.LABEL
        for op in (*block.ops, block.last) if block.last else block.ops:
            if key in op.attributes and isinstance(name := op.attributes[key], StringAttr):
                self._writer.name(label, name.value)
                return

    def _phis(self, block: FlatBlock, incoming: dict[FlatBlock, Sequence[Value]]) -> None:
        writer, ids = self._writer, self._writer.ids
        for number, argument in enumerate(block.arguments):
            words = [writer.types[argument.type], ids[argument]]
            for source, values in incoming.items():
                words += (ids[values[number]], self._labels[source])
            emit(self._out, o.OpPhi, words)
            self._annotate_argument(words[1], block.attributes_of(argument))

    def _instructions(self, ops: Iterable[Operation]) -> None:
        op: Operation = self._function
        try:
            for op in ops:
                (_WRITERS.get(type(op)) or _writer_for(type(op)))(self, op)
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None

    def _declaration(self, op: Operation) -> None:
        """The others are declared as they are used, so where they stand has no effect."""
        if not op.results[0].is_used:
            self._writer.ids[op.results[0]]

    def _variable(self, op: Operation) -> None:
        """All are written at the start of the function."""
        if self._is_at_start:
            self._instruction(op)

    def _instruction(self, op: Operation) -> None:
        """Every op of every function passes through here."""
        writer, opcode = self._writer, op.opcode
        if op.instruction_set and opcode is not None:
            words = [writer.set_id(op.instruction_set), opcode, *op.encode(writer)]
            opcode = o.OpExtInst
        elif opcode is None or opcode == o.OpExtInst:
            opcode, words = self._raw(op)
        else:
            words = op.encode(writer)
        id = 0
        if op.results:
            result, ids = op.results[0], writer.ids
            if result in ids:
                id = ids[result]
            else:
                id = ids[result] = writer.new_id()
            words = (
                [id, *words] if op.result_words == 1 else [writer.types[result.type], id, *words]
            )
        elif op.result_words:
            id = writer.new_id()
            words = [writer.types[none], id, *words]
        if type(op.origin) is Location or self._line:
            self._move_to(line_of(op))
        if len(words) >= MAX_INSTRUCTION_WORDS:
            raise too_long()
        self._out.append(len(words) + 1 << 16 | opcode)
        self._out += words
        for key in op.attributes:
            if key not in op.signature.properties:
                self._annotate(id, op)
                break

    def _annotate(self, id: int, op: Operation) -> None:
        if id:
            self._writer.annotate(id, op)
        elif self._writer.decorations_of(op):
            raise Mismatch("has no result to decorate")

    def _raw(self, op: Operation) -> tuple[int, list[int]]:
        writer = self._writer
        if isinstance(op, spirv.ExtInstOp):
            return writer.extended(op)
        if isinstance(op, spirv.InstructionOp) and 0 <= op.number < 1 << 16:
            return op.number, writer.raw_words(op)
        raise Mismatch("has no SPIR-V encoding")

    def _terminator(self, block: FlatBlock) -> None:
        labels, last = self._labels, block.last
        if last is not None and (self._line or type(last.origin) is Location):
            self._move_to(line_of(last))  # nothing may come between a merge and its branch
        if block.merge is not None:
            named = [labels[each] for each in (block.merge, block.continue_target) if each]
            opcode = o.OpLoopMerge if block.continue_target else o.OpSelectionMerge
            emit(self._out, opcode, named + self._control(block.construct))
        targets = [labels[target] for target, _ in block.edges]
        if last is None or block.is_jump or (type(last) is spirv.BranchOp and not last.attributes):
            emit(self._out, o.OpBranch, targets)
        else:
            self._writer.targets = iter(targets)
            self._instructions([last])

    def _control(self, construct: Operation | None) -> list[int]:
        match construct:
            case spirv.SelectionOp():
                return [construct.selection_control.value]
            case spirv.LoopOp():
                words = [construct.loop_control.value, *(construct.loop_parameters or ())]
            case spirv.MergeHintOp():
                words = list(construct.control)
                if not words:
                    raise construct.error("needs a control mask")
                mask = spirv.LoopControl if len(construct.labels) > 1 else spirv.SelectionControl
                mask(to_word(words[0]))  # refuses unknown bits
            case _:
                return [0]
        return list(map(to_word, words))


_Write = Callable[[FunctionWriter, Operation], None]
_COPIES = PerClass[_Write](FunctionWriter._instruction)
_WRITERS: dict[type, _Write] = {}


def _writer_for(kind: type[Operation]) -> _Write:
    if "declaration" in kind.traits:
        return _WRITERS.setdefault(kind, FunctionWriter._declaration)
    is_variable = "variable" in kind.traits
    return _WRITERS.setdefault(kind, FunctionWriter._variable if is_variable else _COPIES[kind])
