"""Gives ids to what a module declares, writing each declaration when it is first needed."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from itertools import filterfalse

from spvdialect.analysis import debug_names
from spvdialect.analysis.decorations import from_attributes, is_decoration
from spvdialect.binary.words import to_word
from spvdialect.binary.write.constants import ConstantWriter
from spvdialect.binary.write.sections import Sections, emit
from spvdialect.binary.write.types import TypeWriter
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    type_of,
    unit,
)
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.depth import at_depth
from spvdialect.ir.location import Location
from spvdialect.ir.mould import twin_key
from spvdialect.ir.signature import Signature
from spvdialect.ir.symbols import symbol_in
from spvdialect.ir.types import Type
from spvdialect.limits import MAX_NESTING
from spvdialect.types.spirv import Decorations
from spvdialect.types.spirv_constants import replicated_type, symbol_type, wrapped_op
from spvdialect.types.spirv_facts import as_pointer
from spvdialect.types.spirv_target import VerCapExtAttr
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_SPECIALIZABLE = {
    o.OpConstant: o.OpSpecConstant,
    o.OpConstantTrue: o.OpSpecConstantTrue,
    o.OpConstantFalse: o.OpSpecConstantFalse,
    o.OpConstantComposite: o.OpSpecConstantComposite,
    o.OpConstantCompositeReplicateEXT: o.OpSpecConstantCompositeReplicateEXT,
}
_COMPOSITES = (o.OpConstantComposite, o.OpConstantCompositeReplicateEXT)
_SPECIALIZED = {*_SPECIALIZABLE.values(), o.OpSpecConstantOp}


class Ids(dict[Value, int]):
    """A value that has no id yet is an alias, is declared now, or is yet to be defined."""

    def __init__(self, writer: ModuleWriter) -> None:
        self._writer = writer
        self.aliases: Mapping[Value, Value] = {}

    def __missing__(self, value: Value) -> int:
        owner = value.owner
        if value in self.aliases:
            id = self[self.aliases[value]]
        elif isinstance(owner, Operation) and "declaration" in owner.traits:
            id = self._writer.declare_op(owner)
        else:
            id = self._writer.new_id()
        self[value] = id
        return id


def line_of(op: Operation) -> Location | None:
    """The place that an op was given. Where it merely stands in some text is not one."""
    origin = op.origin
    return origin if isinstance(origin, Location) and origin.is_line else None


@cache
def _not_decorations(signature: Signature) -> set[str]:
    """Some of a symbol's own attributes are decorations, such as its binding."""
    own = signature.properties
    return set(filterfalse(is_decoration, own) if "sym_name" in own else own)


class ModuleWriter(Sections):
    ids: Ids

    def __init__(self, module: spirv.ModuleOp, needs: VerCapExtAttr) -> None:
        super().__init__(needs)
        self.module = module
        self.ids = Ids(self)
        self.types = TypeWriter(self, module)
        self.constants = ConstantWriter(self)
        self._values: dict[tuple[object, ...], int] = {}
        self._twins: dict[Hashable, int] = {}
        self._symbols: dict[Operation, int] = {}
        self._open: set[Operation] = set()
        self._specialized: set[int] = set()

    # Names, decorations and lines.

    def decorations_of(self, op: Operation) -> Decorations:
        own = _not_decorations(op.signature)
        return () if own.issuperset(op.attributes) else from_attributes(op.attributes, own)

    def annotate(self, id: int, op: Operation) -> None:
        self.name(id, debug_names.name_of(op))
        self.decorate(id, self.decorations_of(op))

    def line(self, section: list[int], place: Location | None) -> None:
        if place is None:
            emit(section, o.OpNoLine, ())
        else:
            emit(section, o.OpLine, [self.string_id(place.file or ""), place.line, place.column])

    # Ids for attributes.

    def static(self, attribute: Attribute) -> int:
        match attribute:
            case SymbolRefAttr():
                return self.symbol_id(self._find(attribute))
            case StringAttr():
                return self.string_id(attribute.value)
            case TypeAttr():
                return self.types[attribute.value]
        type = type_of(attribute)
        if type is None:
            raise Mismatch(f"expected a number, string, type or symbol, but got {attribute}")
        return self.constants.of(attribute, type)

    def _find(self, reference: SymbolRefAttr) -> Operation:
        symbol = None if reference.nested else symbol_in(self.module, reference.name)
        if symbol is None:
            raise Mismatch(f"refers to {reference}, which the module does not have")
        return symbol

    def raw_words(self, op: Operation) -> list[int]:
        words = op.attributes.get("words")
        if not isinstance(words, ArrayAttr):
            return [self.ids[operand] for operand in op.operands]
        operands = iter(op.operands)
        return [
            self.ids[next(operands)] if word is unit else self._raw_word(word) for word in words
        ]

    def _raw_word(self, word: Attribute) -> int:
        return to_word(word.value) if isinstance(word, spirv.LiteralAttr) else self.static(word)

    def extended(self, op: spirv.ExtInstOp | spirv.GlobalExtInstOp) -> tuple[int, list[int]]:
        opcode = o.OpExtInstWithForwardRefsKHR if op.forward_refs else o.OpExtInst
        return opcode, [self.set_id(op.set), to_word(op.instruction), *self.raw_words(op)]

    # Values.

    def declare_value(
        self, opcode: int, head: Sequence[int], words: Sequence[int], *notes: Operation
    ) -> int:
        """Declares a value once. `head` is its type, if any; `notes` name and decorate it."""
        name, decorations, unique = self._said_by(notes) if notes else (None, (), [])
        key = (opcode, *head, *words, name, decorations, *unique)
        id = self._values.get(key)
        if id is None:
            if opcode in _COMPOSITES and not self._specialized.isdisjoint(words):
                opcode = _SPECIALIZABLE[opcode]
            if decorations:
                self.declare_ids_in(decorations)
            id = self._values[key] = self._declare_new(opcode, head, words)
            if notes:
                self.name(id, name)
                self.decorate(id, decorations)
        return id

    def _said_by(
        self, notes: Sequence[Operation]
    ) -> tuple[str | None, Decorations, list[Operation]]:
        """A value's name and decorations, and the ops that make it unlike any other."""
        names = [name for op in notes if (name := debug_names.name_of(op)) is not None]
        decorations = tuple(each for op in notes for each in self.decorations_of(op))
        # Such as alias scopes, which differ though their words are the same.
        unique = [op for op in notes if "declaration" in op.traits and "pure" not in op.traits]
        return names[0] if names else None, decorations, unique

    def _declare_new(self, opcode: int, head: Sequence[int], words: Sequence[int]) -> int:
        id = self.new_id()
        self.declare(opcode, [*head, id, *words])
        if opcode in _SPECIALIZED:
            self._specialized.add(id)
        return id

    def declare_op(self, op: Operation, *notes: Operation) -> int:
        """The id of an op with the trait `declaration`."""
        key = (
            None if notes or op.operands or op.regions or "pure" not in op.traits else twin_key(op)
        )
        if key in self._twins:
            return self._twins[key]
        self._enter(op)
        try:
            id = at_depth(len(self._open), self._declare_op)(op, (*notes, op))
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None
        self._open.remove(op)
        if key:
            self._twins[key] = id
        return id

    def _enter(self, op: Operation) -> None:
        if op in self._open:
            raise op.error("is defined in terms of itself")
        if len(self._open) > MAX_NESTING:
            raise op.error(f"exceeds the limit of {MAX_NESTING} nested declarations")
        self._open.add(op)

    def _declare_op(self, op: Operation, notes: Sequence[Operation]) -> int:
        type = op.result.type
        if op.opcode is None:  # it only names something that has an id
            (named,) = (op.attributes[key] for key in op.signature.properties)
            return self.static(named)
        if isinstance(op, spirv.ConstantOp):
            if isinstance(op.value, SymbolRefAttr) or (len(notes) == 1 and len(op.attributes) == 1):
                return self.constants.of(op.value, type)
            head, (opcode, words) = [self.types[type]], self.constants.instruction(op.value, type)
            return self.declare_value(opcode, head, words, *notes)
        head = [self.types[type]] * (op.result_words == 2)
        if isinstance(op, spirv.EXTConstantCompositeReplicateOp):
            part = replicated_type(op, type, op.value)
            opcode, words = self.constants.replicate(op.value, part, type)
            return self.declare_value(opcode, head, words, *notes)
        if isinstance(op, spirv.SpecConstantOperationOp):
            wrapped = wrapped_op(op)
            words, notes = [wrapped.opcode or 0, *wrapped.encode(self)], (*notes, wrapped)
        else:
            words = op.encode(self)
        return self.declare_value(op.opcode, head, words, *notes)

    # Symbols.

    def symbol_id(self, op: Operation) -> int:
        """Functions and extended instructions may be referred to before they are written."""
        if op not in self._symbols:
            if "function" in op.traits or isinstance(op, spirv.GlobalExtInstOp):
                self._symbols[op] = self.new_id()
            else:
                self._enter(op)
                try:
                    self._symbols[op] = at_depth(len(self._open), self._declare_symbol)(op)
                except Mismatch as mismatch:
                    raise op.error(str(mismatch)) from None
                self._open.remove(op)
        return self._symbols[op]

    def _declare_symbol(self, op: Operation) -> int:
        if isinstance(op, spirv.GlobalOp):
            definition = op.body.entry.terminator.previous
            assert definition is not None
            return self.declare_op(definition, op)
        type, decorations = symbol_type(op), self.decorations_of(op)
        self.declare_ids_in(decorations)
        type_id = self.types[type]
        opcode, words = self._symbol_instruction(op, type)
        if place := line_of(op):
            self.line(self.declarations, place)
        id = self._declare_new(opcode, [type_id], words)
        if place:
            self.line(self.declarations, None)
        self.name(id, debug_names.name_of(op))
        self.decorate(id, decorations)
        return id

    def _symbol_instruction(self, op: Operation, type: Type) -> tuple[int, list[int]]:
        constants = self.constants
        match op:
            case spirv.SpecConstantOp():
                opcode, words = constants.instruction(op.default_value, type)
                return _SPECIALIZABLE[opcode], words
            case spirv.SpecConstantCompositeOp():
                return o.OpSpecConstantComposite, constants.instruction(op.constituents, type)[1]
            case spirv.EXTSpecConstantCompositeReplicateOp():
                part = replicated_type(op, type, op.constituent)
                opcode, words = constants.replicate(op.constituent, part, type)
                return _SPECIALIZABLE[opcode], words
            case spirv.GlobalVariableOp():
                pointer = as_pointer(type)
                is_untyped = pointer.pointee is spirv.UntypedType()
                words = [pointer.storage_class.value]
                if is_untyped and op.data_type:
                    words.append(self.types[op.data_type])
                if op.initializer:
                    words.append(constants.of(op.initializer, op.data_type or pointer.pointee))
                return o.OpUntypedVariableKHR if is_untyped else o.OpVariable, words
        raise Mismatch("has no SPIR-V encoding")
