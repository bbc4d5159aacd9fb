"""SPIR-V instructions: which op or type claims each, and the default spec for the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spvdialect_codegen.naming import (
    RESERVED_CLASS_NAMES,
    check_identifier,
    check_word,
    member_name,
)
from spvdialect_codegen.problems import Consequence, Problem, Text
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.constraints import word_of
from spvdialect_codegen.spec.loader import integer
from spvdialect_codegen.spec.schema import (
    DefinitionSpec,
    InstructionSetSpec,
    InstructionSpec,
    OpSpec,
)

PARAMETER_IDS = "operand_arguments"
"""MLIR's name for the operands that the bits of a mask bring along."""

_VENDORS = re.compile(r"(KHR|EXT|NVX?|AMDX?|ARM|INTEL|ALTERA|QCOM|GOOGLE|HUAWEI|VALVE|IMG)$")
_WRAPPERS = {"": "{}", "?": "optional<{}>", "*": "variadic<{}>"}


class Slot(NamedTuple):
    """An operand of an instruction. `kind` is `id`, `literal`, `string` or `enum`."""

    name: Text
    kind: str
    enum: str
    quantifier: str


def slots(instruction: InstructionSpec) -> list[Slot]:
    return [Slot(name, *_holds(text)) for name, text in instruction.operands.items()]


@cache
def _holds(text: Text) -> tuple[str, str, str]:
    match = re.fullmatch(r"(?:(id|literal|string)|id<([\w.]+)>|([\w.]+))([?*]?)", text)
    if not match:
        raise Problem(text.place, f"expected id, literal, string or an enum, but got '{text}'")
    return match[1] or ("id" if match[2] else "enum"), match[2] or match[3] or "", match[4]


def check_opcode(opcode: int, instruction_set: str | None, owner: Text) -> None:
    if owner.file.dialect != "spirv":
        message = "only the spirv dialect has a binary encoding; add `dialect: spirv` to the file"
        raise Problem(owner.place, message)
    if opcode >> (32 if instruction_set else 16):
        raise Problem(owner.place, f"opcode {opcode} is out of range")


def opcode_label(opcode: int, instruction_set: str | None) -> str:
    return f"opcode {opcode}" + (f" of {instruction_set}" if instruction_set else "")


class Instructions:
    def __init__(self, scope: Scope, base: Instructions | None) -> None:
        self._scope = scope
        catalog = self._catalog = scope.catalog
        self._own: dict[tuple[str, str], Entry[InstructionSpec]] = {}
        self._faulty: set[tuple[str, str]] = set()
        for entry in catalog.instructions:
            with scope.problems.about(f"instruction '{entry.name}'"):
                key = entry.dialect, self._op_name(entry, entry.name)
                self._faulty.add(key)
                self._add(entry, key)
                self._faulty.remove(key)
        self._by_op_name: dict[tuple[str, str], Entry[InstructionSpec]] = (
            base._by_op_name | self._own if base else self._own
        )
        for each in catalog.instruction_sets:
            with scope.problems.about(f"instruction set '{each.name}'"):
                self._add_layouts(each)
        self._claimed = {str(entry.name) for entry in catalog.structural}
        self._claimed.update(t.spec.instruction for t in catalog.types if t.spec.instruction)
        for op in catalog.ops:
            named = self._by_op_name.get((op.dialect, op.name))
            self._claimed.add(op.spec.instruction or (named.name if named else ""))

    def _add(self, entry: Entry[InstructionSpec], key: tuple[str, str]) -> None:
        name, spec = entry.name, entry.spec
        if spec.opcode is None:
            raise Problem(name.place, "needs an opcode")
        check_opcode(spec.opcode, spec.set, name)
        for each in (name, *spec.aliases):
            check_word(each, "an instruction") if spec.set else check_identifier(
                each, "an instruction"
            )
        if not spec.set and member_name(name, RESERVED_CLASS_NAMES) != name:
            raise Problem(name.place, f"'{name}' collides in Python; start the name with 'Op'")
        if spec.result is not None and spec.result not in ("value", "id", "type"):
            raise Problem(spec.result.place, "`result` is `value`, `id` or `type`")
        if spec.set and spec.result != "value":
            raise Problem(name.place, "an extended instruction needs `result: value`")
        slots(spec)
        self._scope.check_capabilities(spec)
        self._scope.claim(opcode_label(spec.opcode, spec.set), name)
        if (first := self._own.setdefault(key, entry)) is not entry:
            raise Problem(name.place, f"its op would have the name of '{first.name}', {key[1]}")
        if not spec.set:
            self._scope.dialect(entry.file).opcodes[name] = spec.opcode

    def _add_layouts(self, entry: Entry[InstructionSetSpec]) -> None:
        for layout in entry.spec.layouts.values():
            if not re.fullmatch(r"[il]*(\*[il]+)?", layout):
                raise Problem(layout.place, "a layout has `i` and `l`, and at most one `*`")
        if layouts := {integer(opcode): str(text) for opcode, text in entry.spec.layouts.items()}:
            self._scope.dialect(entry.file).layouts[str(entry.name)] = layouts

    def reserve_all(self) -> None:
        """Claims what resolving every op would, so that a user's specs cannot take it."""
        for op in self._catalog.ops:
            for name in (op.name, *op.spec.aliases):
                self._scope.claim(f"the op name {op.dialect}.{name}", op.name)
            if op.spec.opcode is not None:
                self._scope.claim(opcode_label(op.spec.opcode, op.spec.set), op.name)
        for default, entry in self._unclaimed(types=False):
            self._scope.claim(f"the op name {entry.dialect}.{default}", entry.name)
        for entry in self._own.values():
            if entry.spec.result != "type":
                self._scope.claim(f"the instruction {entry.name}", entry.name)

    def _op_name(self, entry: Entry[InstructionSpec], name: str) -> str:
        """As MLIR has it, `OpAtomicFAddEXT` is `EXT.AtomicFAdd`. A set's names stay."""
        if entry.spec.set:
            return name
        vendor = _VENDORS.search(name)
        stem = name.removeprefix("Op")
        return f"{vendor[0]}.{stem.removesuffix(vendor[0])}" if vendor else stem

    def of(self, op: Entry[OpSpec], spec: OpSpec) -> Entry[InstructionSpec] | None:
        entry = self._by_op_name.get((op.dialect, op.name)) if spec.opcode is None else None
        if spec.instruction:
            entry = self._catalog.lookup(self._catalog.instructions, spec.instruction)
        name = self._op_name(entry, entry.name) if entry else op.name
        if ((entry or op).dialect, name) in self._faulty:
            raise Consequence(op.name.place, "")
        return entry

    def op_names(self, entry: Entry[InstructionSpec]) -> list[str]:
        """All that an instruction's op may be called, in MLIR's style and in Khronos's."""
        names = [entry.name, *entry.spec.aliases]
        return [*(self._op_name(entry, n) for n in names), *(n.removeprefix("Op") for n in names)]

    def _unclaimed(self, types: bool) -> Iterator[tuple[str, Entry[InstructionSpec]]]:
        for (_, name), entry in self._own.items():
            if entry.name not in self._claimed and (entry.spec.result == "type") == types:
                yield name, entry

    def default_types(self) -> Iterator[Entry[DefinitionSpec]]:
        plain = {"id": "attribute", "literal": "int", "string": "string"}
        for _, entry in self._unclaimed(types=True):
            parameters = {}
            for slot in slots(entry.spec):
                wrapper = _WRAPPERS[slot.quantifier].replace("variadic", "list")
                kind = wrapper.format(plain.get(slot.kind, slot.enum))
                parameters[slot.name] = Text.at(kind, slot.name.place)
            yield Entry(
                Text.at(entry.name.removeprefix("OpType"), entry.name.place),
                DefinitionSpec(parameters=parameters, instruction=entry.name),
            )

    def default_ops(self) -> Iterator[Entry[OpSpec]]:
        for name, entry in self._unclaimed(types=False):
            yield Entry(Text.at(name, entry.name.place), OpSpec(instruction=entry.name))

    def default_parts(self, entry: Entry[InstructionSpec]) -> OpSpec:
        """Ids become operands of any type, and the rest attributes."""
        place = entry.name.place
        operands: dict[str, str] = {}
        attributes: dict[str, str] = {}
        takes_ids = False
        for slot in slots(entry.spec):
            wrapper = _WRAPPERS[slot.quantifier]
            if slot.kind == "id" and (slot.quantifier or not slot.enum):
                operands[slot.name] = wrapper.format("Any")
            elif slot.quantifier == "*":
                attributes[slot.name] = "I32Array"
            elif not slot.enum:
                attributes[slot.name] = wrapper.format(
                    "I32" if slot.kind == "literal" else "String"
                )
            else:
                name = word_of(slot.name, slot.enum)
                enum = self._catalog.lookup(self._scope.enums, name).spec
                kinds = {kind for case in enum.cases for kind in case.parameters}
                literal = [f"{slot.name}_literal"] * ("literal" in kinds)
                holders = ", ".join([*literal, *[PARAMETER_IDS] * ("id" in kinds)])
                attributes[slot.name] = wrapper.format(slot.enum + f"({holders})" * bool(holders))
                attributes.update(dict.fromkeys(literal, "optional<I32>"))
                takes_ids |= "id" in kinds
        if takes_ids:
            operands[PARAMETER_IDS] = "variadic<Any>"
        results = {"value": {"result": "Any"}, "id": {"result": "none"}}.get(
            entry.spec.result or ""
        )

        def placed(parts: dict[str, str]) -> dict[Text, Text]:
            return {Text.at(k, place): Text.at(v, place) for k, v in parts.items()}

        # The same texts let instructions that look alike share their parts and their format.
        sections = operands, attributes, results or {}
        key = "default parts", place.file, *[tuple(each.items()) for each in sections]
        inputs, properties, outputs = self._scope.once(key, lambda: [*map(placed, sections)])
        return OpSpec(
            instruction=entry.name, operands=inputs, attributes=properties, results=outputs
        )
