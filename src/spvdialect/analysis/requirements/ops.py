"""What ops need: by their specs, their attributes and the types that they touch."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

from spvdialect.analysis.debug_names import PROCESSES, entries
from spvdialect.analysis.decorations import TYPE_DECORATIONS, from_attributes, is_decoration
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.analysis.requirements.decorations import use_needs
from spvdialect.analysis.requirements.need import (
    Force,
    Need,
    Setting,
    of_case,
    of_instruction,
    one_of,
)
from spvdialect.analysis.requirements.numbers import Place
from spvdialect.analysis.requirements.pointers import passed_pointer_needs
from spvdialect.analysis.requirements.rules import RULES, exponent_needs
from spvdialect.analysis.requirements.synchronization import (
    atomic_needs,
    enum_needs,
    unknown_scope_needs,
)
from spvdialect.analysis.requirements.types import TypeNeeds
from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    StringAttr,
    TypeAttr,
)
from spvdialect.ir.core import Operation
from spvdialect.ir.enums import Enum
from spvdialect.ir.registry import find_opcode
from spvdialect.ir.types import FloatType, IntegerType, VectorType
from spvdialect.types.spirv import Decorations, MatrixType, PointerType
from spvdialect.types.spirv_facts import pointee
from spvdialect_generated.spirv import opcodes as o
from spvdialect_generated.spirv.enums import Capability, Feature

_MOVERS = {o.OpLoad, o.OpStore, o.OpCopyObject, o.OpSConvert, o.OpUConvert, o.OpFConvert}
"""The ops that can handle a narrow number on a device that only stores such numbers."""

_MOVABLE = (IntegerType, FloatType, VectorType, MatrixType)

_LAYOUTS = ("base_type", "data_type", "structure")
"""The types that say how memory behind an untyped pointer is laid out."""


def needs_of(module: spirv.ModuleOp) -> dict[Need, Operation]:
    """All that a module needs, each with the first op that needs it."""
    finder, found = OpNeeds(module), dict[Need, Operation]()
    # The ops in functions come first, as they make for the most telling errors.
    for op in sorted(module.walk(), key=lambda op: op is not module and _is_incidental(op)):
        for need in finder.of(op):
            found.setdefault(need, op)
    if not finder.setting.stages:
        found.setdefault(one_of(Capability.Linkage, force=Force.POSSIBLE), module)
    return found


def _is_incidental(op: Operation) -> bool:
    return "sym_name" in op.attributes or isinstance(op, spirv.AddressOfOp)


class OpNeeds:
    """Tells what each op of one module needs. A type counts only for the first op that has it."""

    def __init__(self, module: spirv.ModuleOp) -> None:
        self.setting = Setting(module)
        self._types = TypeNeeds(self.setting)

    def of(self, op: Operation) -> list[Need]:
        """Of the op itself, without those in its regions."""
        opcode = None if op.instruction_set else op.opcode
        if "global_variable" in op.traits:
            opcode = o.OpVariable
        needs = of_instruction(op.availability)
        if op.attributes:
            needs += self._of_attributes(op)
        is_mover = opcode in _MOVERS and not isinstance(op.parent_op, spirv.SpecConstantOperationOp)
        for value in (*op.operands, *op.results):
            is_moved = is_mover and isinstance(value.type, _MOVABLE)
            needs += self._types.of(value.type, "moved" if is_moved else "computed")
        if opcode == o.OpCopyMemory:  # it counts as loading the whole
            needs += self._types.of(pointee(op.operands[0].type))
        if op.instruction_set:
            needs += exponent_needs(op)
        elif opcode in RULES:
            for rule in RULES[opcode]:
                needs += rule(op, self.setting)
        elif "atomic" in op.traits:
            needs += atomic_needs(op, type(op))
        elif "terminator" in op.traits and "merge" not in op.traits:
            needs += passed_pointer_needs(op, self.setting)
        for region in op.regions:
            for argument in (each for block in region.blocks for each in block.arguments):
                needs += self._types.of(argument.type)
        return needs

    def _of_attributes(self, op: Operation) -> Iterator[Need]:
        own = op.signature.properties
        for key, attribute in op.attributes.items():
            if key in ("arg_attrs", ARGUMENT_ATTRS, TYPE_DECORATIONS):
                for each in _dictionaries_in(attribute):
                    yield from self._types.of_decorations(_decorations(each))
            elif key not in own:
                continue
            elif isinstance(attribute, Enum) and not isinstance(attribute, Capability):
                yield from enum_needs(op, key, attribute, self.setting)
            elif isinstance(attribute, TypeAttr):
                place = _place_behind(op) if key in _LAYOUTS else "computed"
                yield from self._types.of(attribute, place)
            elif key in ("default_value", "words") or "takes_ids" in op.traits:
                yield from self._types.of(attribute)
        if isinstance(op, spirv.ModuleOp):
            yield from of_case(Feature.ModuleProcessed) if PROCESSES in op.attributes else ()
        elif "sym_name" in own:  # some of a symbol's own attributes are decorations
            decorations = _decorations(op.attributes, [k for k in own if not is_decoration(k)])
            yield from self._types.of_decorations(decorations)
            yield from use_needs(decorations, self.setting)
        elif not op.attributes.keys() <= own.keys():
            yield from self._types.of_decorations(_decorations(op.attributes, own))
        if "names_blocks" in op.traits and isinstance(op, spirv.MergeHintOp):
            yield from _merge_hint_needs(op)
        elif "words" in own:
            yield from self._of_raw(op)

    def _of_raw(self, op: Operation) -> Iterator[Need]:
        """Of an instruction that is kept word for word."""
        if isinstance(op, spirv.InstructionOp):
            yield from unknown_scope_needs(self.setting)
            kind = find_opcode(op.number)
        elif isinstance(op, spirv.ExtInstOp | spirv.GlobalExtInstOp):
            yield from _set_needs(op.attributes["set"])
            yield from of_case(Feature.ForwardReferences) if op.forward_refs else ()
            kind = find_opcode(op.instruction, op.set) if op.set else None
        else:
            return
        if kind is not None:
            yield from of_instruction(kind.availability)
            yield from atomic_needs(op, kind) if "atomic" in getattr(kind, "traits", ()) else ()


def _place_behind(op: Operation) -> Place:
    """Where the pointer points that an op takes or makes."""
    types = [value.type for value in (*op.operands, *op.results)]
    types += [op.type] if isinstance(op, spirv.GlobalVariableOp) else []
    return next((type.storage_class for type in types if isinstance(type, PointerType)), "computed")


def _merge_hint_needs(op: Operation) -> list[Need]:
    match op.attributes["labels"], op.attributes["control"]:
        case DenseArrayAttr([_, _]), DenseArrayAttr([mask, *_]):
            with suppress(Mismatch):  # a bit that no spec has needs nothing that is known
                return of_case(spirv.LoopControl(mask))
    return []


def _set_needs(set: Attribute) -> list[Need]:
    """The name of an extended instruction set tells what it needs."""
    name = set.value if isinstance(set, StringAttr) else ""
    if name.startswith("SPV_"):
        return [Need(version=None, extensions=(name,), force=Force.SPECIFIED)]
    return of_case(Feature.NonSemanticSet) if name.startswith("NonSemantic.") else []


def _decorations(attributes: Mapping[str, Attribute], own: Container[str] = ()) -> Decorations:
    try:
        return from_attributes(attributes, own)
    except Mismatch:  # the serializer reports it; other passes may yet remove the attribute
        known = {key: value for key, value in attributes.items() if is_decoration(key)}
        return from_attributes(known, own)


def _dictionaries_in(attribute: Attribute) -> Iterator[Mapping[str, Attribute]]:
    """Those in a dictionary, or in arrays however nested."""
    pending = [*entries(attribute).values()] or [attribute]
    for each in pending:
        if isinstance(each, ArrayAttr):
            pending += each.elements
        elif isinstance(each, DictionaryAttr):
            yield each.mapping
