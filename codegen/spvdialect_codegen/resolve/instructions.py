"""SPIR-V instructions: which op or type claims each, and the default spec for the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spvdialect_codegen.problems import Problem, Text
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.schema import DefinitionSpec, InstructionSpec, OpSpec

PARAMETER_IDS = "operand_arguments"
"""MLIR's name for the operands that the bits of a mask bring along."""

_VENDORS = re.compile(r"(KHR|EXT|NVX?|AMDX?|ARM|INTEL|ALTERA|QCOM|GOOGLE|HUAWEI|VALVE|IMG)$")
_WRAPPERS = {"": "{}", "?": "optional<{}>", "*": "variadic<{}>"}


@dataclass(frozen=True)
class Slot:
    """An operand of an instruction. `kind` is `id`, `literal`, `string` or `enum`."""

    name: Text
    kind: str
    enum: str
    quantifier: str


def slots(instruction: InstructionSpec) -> list[Slot]:
    found = []
    for name, text in instruction.operands.items():
        match = re.fullmatch(r"(?:(id|literal|string)|id<([\w.]+)>|([\w.]+))([?*]?)", text)
        if not match:
            raise Problem(text.place, f"expected id, literal, string or an enum, but got '{text}'")
        kind = match[1] or ("id" if match[2] else "enum")
        found.append(Slot(name, kind, match[2] or match[3] or "", match[4]))
    return found


class Instructions:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        catalog = self._catalog = scope.catalog
        self._by_op_name: dict[tuple[str, str], Entry[InstructionSpec]] = {}
        for entry in catalog.instructions:
            with scope.problems.about(f"instruction '{entry.name}'"):
                if entry.spec.opcode is None:
                    raise Problem(entry.name.place, "needs an opcode")
                self._by_op_name[entry.dialect, self._op_name(entry, entry.name)] = entry
                if not entry.spec.set:
                    scope.dialect(entry.file).opcodes[entry.name] = entry.spec.opcode
        for each in catalog.instruction_sets:
            if layouts := each.spec.layouts:
                table = {int(opcode): str(layout) for opcode, layout in layouts.items()}
                scope.dialect(each.file).layouts[str(each.name)] = table
        self._claimed = {str(entry.name) for entry in catalog.structural}
        self._claimed.update(t.spec.instruction for t in catalog.types if t.spec.instruction)
        for op in catalog.ops:
            named = self._by_op_name.get((op.dialect, op.name))
            self._claimed.add(op.spec.instruction or (named.name if named else ""))

    def _op_name(self, entry: Entry[InstructionSpec], name: str) -> str:
        """As MLIR has it, `OpAtomicFAddEXT` is `EXT.AtomicFAdd`. A set's names stay."""
        if entry.spec.set:
            return name
        vendor = _VENDORS.search(name)
        stem = name.removeprefix("Op")
        return f"{vendor[0]}.{stem.removesuffix(vendor[0])}" if vendor else stem

    def of(self, op: Entry[OpSpec], spec: OpSpec) -> Entry[InstructionSpec] | None:
        if spec.instruction:
            return self._catalog.instructions[spec.instruction]
        return None if spec.opcode is not None else self._by_op_name.get((op.dialect, op.name))

    def op_names(self, entry: Entry[InstructionSpec]) -> list[str]:
        """All that an instruction's op may be called, in MLIR's style and in Khronos's."""
        names = [entry.name, *entry.spec.aliases]
        return [*(self._op_name(entry, n) for n in names), *(n.removeprefix("Op") for n in names)]

    @staticmethod
    def label(opcode: int, instruction_set: str) -> str:
        return f"opcode {opcode}" + (f" of {instruction_set}" if instruction_set else "")

    def built_in_opcodes(self) -> dict[str, Text]:
        """Opcodes that are taken, though no op of this run has them."""
        return {
            self.label(entry.spec.opcode or 0, entry.spec.set or ""): entry.name
            for entry in self._by_op_name.values()
            if entry.file.is_built_in
            or entry.spec.result == "type"
            or self._catalog.structural.find(entry.name)
        }

    def _unclaimed(self, types: bool) -> Iterator[tuple[str, Entry[InstructionSpec]]]:
        for (_, name), entry in self._by_op_name.items():
            if entry.name not in self._claimed and (entry.spec.result == "type") == types:
                yield name, entry

    def default_types(self) -> Iterator[Entry[DefinitionSpec]]:
        plain = {"id": "attribute", "literal": "int", "string": "string"}
        for _, entry in self._unclaimed(types=True):
            parameters = {}
            with self._scope.problems.about(f"instruction '{entry.name}'"):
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
            if not entry.file.is_built_in:
                with self._scope.problems.about(f"instruction '{entry.name}'"):
                    yield Entry(Text.at(name, entry.name.place), self.default_parts(entry))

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
                enum = self._scope.enums[Text.at(slot.enum, slot.name.place)].spec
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

        return OpSpec(
            instruction=entry.name,
            operands=placed(operands),
            attributes=placed(attributes),
            results=placed(results or {}),
        )
