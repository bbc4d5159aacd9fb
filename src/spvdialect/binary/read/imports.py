"""Brings module-level ids into a function, or into a symbol's region, as ops."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from spvdialect.binary.read.module import ModuleReader
from spvdialect.binary.read.outline import instruction_class, op_class
from spvdialect.binary.reader import NeedsOperands
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.mould import Mould, twin_key
from spvdialect.ir.types import Type, none
from spvdialect.types.spirv_constants import replicated_part
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_INLINED = (o.OpSpecConstantOp, o.OpConstantCompositeReplicateEXT, o.OpGraphConstantARM)
"""MLIR has these inside functions, so they go there unless something else needs their symbol."""

_MAX_INLINED_DEPTH = 16
_REPEATED = (spirv.ConstantOp, spirv.AddressOfOp)


class Imports(dict[int, Value]):
    """The values for module-level ids, each made on demand and appended to `block`."""

    def __init__(self, module: ModuleReader, inlined: set[int] | None = None) -> None:
        self.block = Block()
        self._module = module
        self._inlined = inlined
        self._depth = 0
        self._plain: dict[Hashable, Value] = {}

    def __missing__(self, id: int) -> Value:
        module = self._module
        if id not in module.imported:
            op = self._op(id)
            value = self[id] = self.add(op)
            if len(module.outline.functions) > 1 and isinstance(op, _REPEATED):
                module.imported[id] = Mould(op), twin_key(op), op.position
            return value
        mould, key, position = module.imported[id]
        twin = self._plain.get(key) or mould.append_to(self.block, (), (), module.stream, position)
        assert twin is not None
        self[id] = self._plain[key] = twin
        return twin

    def add(self, op: Operation) -> Value:
        """Twins get one id when they are written, so they are one value from the start."""
        if op.operands or op.regions:
            return self.block.append(op).result
        value = self._plain.setdefault(twin_key(op), op.results[0])
        if value.owner is op:
            self.block.append(op)
        return value

    def undefined(self, type: Type) -> Value:
        return self.add(spirv.UndefOp(type))

    def _op(self, id: int) -> Operation:
        module, outline = self._module, self._module.outline
        if id in outline.strings:
            return spirv.StringOp(outline.strings[id])
        if id in outline.types:
            return spirv.TypeIdOp(module.types[id])
        opcode = module.opcode_of(id)
        if module.plain_constant(id) or self._may_inline(id, opcode):
            op = self.definition(id)
            if id in outline.annotated:
                module.annotate(op, id)
            return op
        is_variable = opcode in (o.OpVariable, o.OpUntypedVariableKHR)
        kind = spirv.AddressOfOp if is_variable else spirv.ReferenceOfOp
        op = kind(module.symbol_of(id), module.type_of(id))
        op.origin, op.position = module.stream, module.offset_of(id)
        return op

    def _may_inline(self, id: int, opcode: int) -> bool:
        if self._inlined is None or opcode not in _INLINED or id in self._module.symbols:
            return False
        if self._depth >= _MAX_INLINED_DEPTH:
            return False
        self._inlined.add(id)
        return True

    def definition(self, id: int) -> Operation:
        """The op that computes a module-level value, with its operands imported before it."""
        module = self._module
        offset, opcode, type = module.offset_of(id), module.opcode_of(id), module.type_of(id)
        op: Operation
        if opcode == o.OpUndef:
            op = spirv.UndefOp(type)
        elif id in module.outline.constants:
            op = spirv.ConstantOp(module.plain_constant(id) or module.read_constant(id), type)
        else:
            outer, module.value_of = module.value_of, self
            self._depth += 1
            with module.reading(offset, op_class(opcode).result_words):
                op = self._computed(opcode, type, offset)
            self._depth -= 1
            module.value_of = outer
        op.origin, op.position = module.stream, offset
        return op

    def _computed(self, opcode: int, type: Type, offset: int) -> Operation:
        module = self._module
        if opcode == o.OpConstantCompositeReplicateEXT:
            return spirv.EXTConstantCompositeReplicateOp(
                self._replicated(next(module.words), type), type
            )
        if opcode != o.OpSpecConstantOp:
            if "declaration" not in op_class(opcode).traits:
                raise Mismatch("cannot stand outside a function")
            return self._decode(opcode, (type,))
        block = Block()
        wrapped = block.append(self._decode(next(module.words), (type,)))
        wrapped.origin, wrapped.position = module.stream, offset
        if len(wrapped.results) != 1 or type is none:
            raise Mismatch(f"cannot wrap '{wrapped.name}'")
        block.append(spirv.YieldOp(wrapped.result))
        return spirv.SpecConstantOperationOp(type, Region([block]))

    def _replicated(self, id: int, type: Type) -> Attribute:
        """What a replicate holds. MLIR writes replicates of replicates as one op."""
        module, outline = self._module, self._module.outline
        if self._inlined is None:
            return module.part_of(type, id)
        inner, chain = id, set[int]()
        while module.opcode_of(inner) == o.OpConstantCompositeReplicateEXT:
            if inner in chain or inner in module.symbols or inner in outline.annotated:
                break
            chain.add(inner)
            with module.reading(module.offset_of(inner), 2) as words:
                inner = next(words)
        value = module.plain_constant(inner)
        if value and replicated_part(type, value) is module.type_of(inner):
            self._inlined |= chain
            return value
        return module.part_of(type, id)

    def _decode(self, opcode: int, types: Sequence[Type]) -> Operation:
        found = instruction_class(opcode)
        if not found.result_words:
            raise Mismatch(f"cannot wrap '{found.name}'")
        try:
            return found.decode(self._module, types)
        except NeedsOperands:
            raise Mismatch(f"cannot wrap '{found.name}'") from None
