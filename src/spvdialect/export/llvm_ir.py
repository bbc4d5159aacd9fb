"""Writes the llvm dialect as LLVM IR text."""

from __future__ import annotations

import re
import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import cast
from weakref import WeakKeyDictionary

from spvdialect.dialects import builtin, llvm
from spvdialect.ir import Attribute, DenseAttr, FloatAttr, IntegerAttr
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.symbols import NameSupply, symbol_name
from spvdialect.ir.types import Type, VectorType, f32, i1
from spvdialect.limits import LONG_LINE, MAX_LONG_TEXT
from spvdialect.recursion import recursive
from spvdialect.types.llvm import ArrayType, StructType, part_of
from spvdialect.types.llvm_attributes import case_values, gep_indices

_FLOATS = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
_FILLERS: dict[type[Operation], str] = {
    llvm.ZeroOp: "zeroinitializer",
    llvm.UndefOp: "undef",
    llvm.PoisonOp: "poison",
}
_FUNCTION_FLAGS = ("always_inline", "no_inline", "convergent")

_LONGEST_INLINE = 1024
"""A longer constant is written once, as the operand of a `freeze`, rather than at each use."""

_Constant = str | list["_Constant"]

_spellings: WeakKeyDictionary[Type, str] = WeakKeyDictionary()


def to_llvm_ir(module: Operation) -> str:
    """The text of a verified module. Modules inside it are merged into it."""
    return _Exporter().run(module)


def spell_type(type: Type) -> str:
    if (text := _spellings.get(type)) is None:
        text = _spellings[type] = _spell_type(type)
    return text


@recursive
def _spell_type(type: Type) -> str:
    match type:
        case VectorType():
            return f"<{type.length} x {spell_type(type.element)}>"
        case ArrayType():
            return f"[{type.length} x {spell_type(type.element)}]"
        case StructType():
            return _enclose(type, [spell_type(member) for member in type.members])
    return _FLOATS.get(type.text, type.text.removeprefix("!llvm."))


def mangle(type: Type) -> str:
    """As a type stands in the name of an intrinsic."""
    return f"v{type.length}{type.element}" if isinstance(type, VectorType) else type.text


def spell_scalar(value: IntegerAttr | FloatAttr) -> str:
    if isinstance(value, IntegerAttr):
        return value.bare if value.type is i1 else str(value.value)
    bits = value.bits
    if value.type.width == 16:
        return f"0x{'H' if value.type.name == 'f16' else 'R'}{bits:04X}"
    if value.type is f32 and bits >> 23 & 0xFF == 0xFF:  # by hand, to keep a NaN's payload
        bits = bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29
    elif value.type is f32:
        bits = int.from_bytes(struct.pack(">d", value.value))
    return f"0x{bits:016X}"


def _enclose(type: Type, parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    if isinstance(type, StructType):
        return f"<{{ {text} }}>" if type.packed else f"{{ {text} }}"
    return f"<{text}>" if isinstance(type, VectorType) else f"[{text}]"


def _literal(value: Attribute) -> _Constant:
    if isinstance(value, DenseAttr):
        elements = value.elements
        spelled = {element: spell_scalar(element) for element in set(elements)}
        return [spelled[element] for element in elements]
    assert isinstance(value, IntegerAttr | FloatAttr)
    return spell_scalar(value)


@recursive
def _spell_constant(value: _Constant, type: Type) -> str:
    if isinstance(value, str):
        return value
    if isinstance(type, ArrayType | VectorType):
        element, name = type.element, spell_type(type.element)
        is_flat = not isinstance(element, ArrayType | StructType | VectorType)
        parts = cast(list[str], value) if is_flat else [_spell_constant(p, element) for p in value]
        return _enclose(type, [f"{name} " + f", {name} ".join(parts)] if parts else [])
    members = [(part_of(type, n), part) for n, part in enumerate(value)]
    return _enclose(type, [f"{spell_type(t)} {_spell_constant(part, t)}" for t, part in members])


def _part(whole: _Constant, path: Sequence[int]) -> _Constant:
    """A filler, such as `poison`, is each of its own parts."""
    for index in path:
        whole = whole[index] if isinstance(whole, list) else whole
    return whole


@recursive
def _with_part(whole: _Constant, type: Type, path: Sequence[int], part: _Constant) -> _Constant:
    if not path:
        return part
    assert isinstance(type, ArrayType | StructType | VectorType)
    count = len(type.members) if isinstance(type, StructType) else type.length
    parts: list[_Constant] = [whole] * count if isinstance(whole, str) else whole.copy()
    parts[path[0]] = _with_part(parts[path[0]], part_of(type, path[0]), path[1:], part)
    return parts


def _quote(name: str) -> str:
    if re.fullmatch(r"[A-Za-z_.$][\w.$]*", name, re.ASCII):
        return name
    data = name.encode(errors="surrogateescape")
    text = "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:02X}" for b in data)
    return f'"{text}"'


def _alignment(op: Operation) -> str:
    return f", align {op.attributes['alignment'].bare}" if "alignment" in op.attributes else ""


class _Exporter:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._declarations: dict[str, None] = {}
        self._symbols: dict[tuple[Operation | None, str], str] = {}
        self._module: Operation | None = None
        self._names: dict[Value | Block, str] = {}
        self._long_constants: dict[Operation, str] = {}
        self._long_text = 0

    def run(self, root: Operation) -> str:
        ops, names = self._top_level(root), NameSupply()
        for op in ops:
            name = symbol_name(op) or ""
            unique = names.fresh(re.sub(r"^llvm\.|^$|\0", "_", name))
            self._symbols[op.parent_op, name] = f"@{_quote(unique)}"
        for op in ops:
            self._module = op.parent_op
            if isinstance(op, llvm.FuncOp):
                self._function(op)
            elif isinstance(op, llvm.GlobalOp):
                self._global(op)
            else:
                raise op.error("cannot be translated to LLVM IR; see --convert-spirv-to-llvm")
        return "\n".join([*self._lines, *self._declarations, ""])

    @recursive
    def _top_level(self, op: Operation) -> list[Operation]:
        if not isinstance(op, builtin.ModuleOp):
            return [op]
        return [each for child in op.regions[0].entry.ops for each in self._top_level(child)]

    def _counted(self, op: Operation, text: str) -> str:
        """A splat is short in MLIR, and so is a type that has an alias."""
        if len(text) > LONG_LINE:
            self._long_text += len(text)
            if self._long_text > MAX_LONG_TEXT:
                raise op.error(f"takes the LLVM IR past the limit of {MAX_LONG_TEXT} characters")
        return text

    def _symbol(self, name: str) -> str:
        return self._symbols[self._module, name]

    def _constant(self, op: Operation) -> _Constant | None:
        if isinstance(op, llvm.ConstantOp):
            return _literal(op.attributes["value"])
        if isinstance(op, llvm.AddressOfOp):
            return self._symbol(op.global_name)
        return _FILLERS.get(type(op))

    def _global(self, op: llvm.GlobalOp) -> None:
        value = None if op.value is None else _literal(op.value)
        for block in op.regions[0].blocks:
            value = self._evaluate(block)
        linkage, type = op.linkage.name, op.global_type
        if value is None and op.linkage is not llvm.Linkage.external:
            value = "undef"
        words = [self._symbol(op.sym_name), "=", linkage, "constant" if op.constant else "global"]
        if value is not None and op.linkage is llvm.Linkage.external:
            del words[2]  # the keyword marks a declaration
        words += [spell_type(type)] + ([] if value is None else [_spell_constant(value, type)])
        self._lines.append(self._counted(op, " ".join(words) + _alignment(op)))

    def _evaluate(self, block: Block) -> _Constant:
        known: dict[Value, _Constant] = {}
        for op in block.ops[:-1]:
            parts, value = [known[operand] for operand in op.operands], self._constant(op)
            if isinstance(op, llvm.InsertValueOp):
                value = _with_part(parts[0], op.result.type, op.position_, parts[1])
            elif isinstance(op, llvm.ExtractValueOp):
                value = _part(parts[0], op.position_)
            elif isinstance(op, llvm.ExtractElementOp):
                value = _part(parts[0], [_index(op, parts[1])])
            elif isinstance(op, llvm.InsertElementOp):
                value = _with_part(parts[0], op.result.type, [_index(op, parts[2])], parts[1])
            if value is None:
                raise op.error("cannot be part of a global's initializer")
            known[op.result] = value
        return known[block.terminator.operands[0]]

    def _function(self, op: llvm.FuncOp) -> None:
        type, blocks = op.function_type, op.body.blocks
        head = f"{_spell_result(type.results)} {self._symbol(op.sym_name)}"
        flags = "".join(f" {f.replace('_', '')}" for f in _FUNCTION_FLAGS if f in op.attributes)
        if not blocks:
            self._lines.append(f"declare {head}({', '.join(map(spell_type, type.inputs))}){flags}")
            return
        self._name_values(blocks)
        linkage = "" if op.linkage is llvm.Linkage.external else f"{op.linkage.name} "
        self._lines.append(
            f"\ndefine {linkage}{head}({self._typed(*blocks[0].arguments)}){flags} {{"
        )
        incoming: dict[Block, list[tuple[str, Sequence[Value]]]] = defaultdict(list)
        endings = [self._ending(block, incoming) for block in blocks]
        for block, ending in zip(blocks, endings):
            self._lines.append(f"{self._names[block][1:]}:")
            for n, argument in enumerate(block.arguments if block is not blocks[0] else ()):
                pairs = (
                    f"[{self._names[values[n]]}, {label}]" for label, values in incoming[block]
                )
                name, spelled = self._names[argument], spell_type(argument.type)
                self._lines.append(f"  {name} = phi {spelled} {', '.join(pairs)}")
            for each in block.ops[:-1]:
                if not each.results or self._names[each.result][0] == "%":
                    target = f"{self._names[each.result]} = " if each.results else ""
                    text = self._long_constants.pop(each, "")
                    text = text or self._counted(each, self._instruction(each))
                    self._lines.append(f"  {target}{text}")
            self._lines.append(ending)
        self._lines.append("}")

    def _name_values(self, blocks: Sequence[Block]) -> None:
        names = self._names = {}
        for number, block in enumerate(blocks):
            names[block] = f"%bb{number}"
            for argument in block.arguments:
                names[argument] = f"%v{len(names)}"
            for op in block.ops:
                constant = self._constant(op)
                for result in op.results:
                    spelled = constant is not None and _spell_constant(constant, result.type)
                    if spelled and len(spelled) > _LONGEST_INLINE:
                        text, spelled = f"freeze {spell_type(result.type)} {spelled}", ""
                        self._long_constants[op] = self._counted(op, text)
                    names[result] = spelled or f"%v{len(names)}"

    def _typed(self, *values: Value) -> str:
        return ", ".join([f"{spell_type(value.type)} {self._names[value]}" for value in values])

    def _ending(
        self, block: Block, incoming: dict[Block, list[tuple[str, Sequence[Value]]]]
    ) -> str:
        """A second edge to a block with arguments gets a block of its own, for the phis."""
        op, labels, detours, seen = block.terminator, list[str](), "", set[Block]()
        for target, values in op.edges:
            source, label = self._names[block], self._names[target]
            if values and target in seen:
                detours += f"\n{source[1:]}.{len(labels)}:\n  br label {label}"
                source = label = f"{source}.{len(labels)}"
            seen.add(target)
            incoming[target].append((source, values))
            labels.append(f"label {label}")
        match op:
            case llvm.BrOp():
                text = f"br {labels[0]}"
            case llvm.CondBrOp():
                text = f"br {self._typed(op.condition)}, {', '.join(labels)}"
                if op.branch_weights:
                    weights = "".join(f", i32 {weight}" for weight in op.branch_weights)
                    text += f', !prof !{{!"branch_weights"{weights}}}'
            case llvm.SwitchOp():
                cases = zip(case_values(op), labels[1:])
                listed = "".join(f"\n    {op.value.type} {value}, {to}" for value, to in cases)
                text = f"switch {self._typed(op.value)}, {labels[0]} [{listed}\n  ]"
            case llvm.ReturnOp():
                text = f"ret {self._typed(*op.operands) or 'void'}"
            case _:
                text = self._instruction(op)
        return f"  {text}{detours}"

    def _instruction(self, op: Operation) -> str:
        if not op.name.startswith("llvm.") or op.regions:
            raise op.error("cannot be translated to LLVM IR")
        name, operands, typed = op.name.rpartition(".")[2], op.operands, self._typed(*op.operands)
        result = _spell_result([value.type for value in op.results])
        match op:
            case llvm.CallOp():
                return f"call {result} {self._symbol(op.callee)}({typed})"
            case llvm.AllocaOp():
                return f"alloca {spell_type(op.elem_type)}, {typed}{_alignment(op)}"
            case llvm.GEPOp():
                indices = (
                    self._typed(i) if isinstance(i, Value) else f"i32 {i}" for i in gep_indices(op)
                )
                address = ", ".join([self._typed(op.base), *indices])
                return f"{name} {spell_type(op.elem_type)}, {address}"
            case llvm.LoadOp() | llvm.StoreOp():
                is_atomic = op.ordering is not llvm.AtomicOrdering.not_atomic
                name += " atomic" * is_atomic + " volatile" * op.volatile
                name += f" {result}," * bool(op.results)
                return f"{name} {typed}{f' {op.ordering.name}' * is_atomic}{_alignment(op)}"
            case llvm.AtomicRMWOp():
                return f"{name} {op.bin_op.name.lstrip('_')} {typed} {op.ordering.name}"
            case llvm.AtomicCmpXchgOp():
                return f"{name} {typed} {op.success_ordering.name} {op.failure_ordering.name}"
            case llvm.FenceOp():
                return f"{name} {op.ordering.name}"
            case llvm.ExtractValueOp() | llvm.InsertValueOp():
                return f"{name} {typed}, {', '.join(map(str, op.position_))}"
            case llvm.ShuffleVectorOp():
                mask = ", ".join(f"i32 {n if n >= 0 else 'poison'}" for n in op.mask)
                return f"{name} {typed}, <{len(op.mask)} x i32> <{mask}>"
            case llvm.ICmpOp() | llvm.FCmpOp():
                name += f" {op.predicate.name}"
        if "intrinsic" in op.traits:
            callee, types = (
                f"{result} @llvm.{name}.{mangle(op.result.type)}",
                [result] * len(operands),
            )
            if "is_zero_poison" in op.attributes:
                types, typed = [*types, "i1"], f"{typed}, i1 {op.attributes['is_zero_poison']}"
            self._declarations[f"declare {callee}({', '.join(types)})"] = None
            return f"call {callee}({typed})"
        if "cast" in op.traits:
            return f"{name} {typed} to {result}"
        if "binary" in op.traits:
            return f"{name} {self._typed(operands[0])}, {self._names[operands[1]]}"
        return f"{name} {typed}".rstrip()


def _spell_result(types: Sequence[Type]) -> str:
    return spell_type(types[0]) if types else "void"


def _index(op: Operation, position: _Constant) -> int:
    type = op.operands[0].type
    assert isinstance(type, VectorType)
    if not (isinstance(position, str) and position.isdigit() and int(position) < type.length):
        raise op.error("needs a position within the vector")
    return int(position)
