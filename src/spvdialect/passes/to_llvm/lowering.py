"""The state of one module's conversion, and the pieces that many converters build."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import llvm, spirv
from spvdialect.ir.attributes import number
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import NameSupply
from spvdialect.ir.types import Type, VectorType, i32
from spvdialect.meaning.rules import Match
from spvdialect.passes.to_llvm.specialization import Symbols
from spvdialect.passes.to_llvm.types import Layout, Types
from spvdialect.rewrite.conversion import Conversion, Converters, Decline
from spvdialect.rewrite.permissions import Permissions
from spvdialect.types.llvm import ArrayType, StructType

_MAX_PARTS = 1 << 16


def count_parts(type: Type) -> int:
    """For code that goes through them one by one."""
    assert isinstance(type, ArrayType | StructType | VectorType)
    count = len(type.members) if isinstance(type, StructType) else type.length
    if count > _MAX_PARTS:
        raise Decline(f"exceeds the limit of {_MAX_PARTS} parts that are handled one by one")
    return count


class _PlainConversions(Permissions):
    """LLVM takes no liberties, and so needs no decoration. It lacks those that change a result."""

    def allows(self, root: Operation, match: Match) -> bool:
        rounding = root.attributes.get("fp_rounding_mode", spirv.FPRoundingMode.RTE)
        return (
            rounding is spirv.FPRoundingMode.RTE and "saturated_conversion" not in root.attributes
        )

    def decorate(self, new: Operation, old: Sequence[Operation], is_last: bool) -> None:
        pass


class Lowering(Conversion):
    types: Types

    def __init__(self, converters: Converters, module: Operation) -> None:
        self.module = module
        self.symbols = Symbols(module)
        super().__init__(converters, Types(self.symbols), _PlainConversions(None))
        self.names = NameSupply(set(self.symbols.ops))
        self.globals: dict[Operation, llvm.GlobalOp] = {}
        self.buffer_sizes: dict[Operation, llvm.GlobalOp] = {}
        """By SPIR-V variable: its global, and the one that holds its size in bytes."""
        self.barrier: llvm.FuncOp | None = None
        self.layouts: dict[Value, Layout] = {}
        """For SPIR-V pointers to matrices whose layout their type does not tell."""

    def result_type(self, op: Operation) -> Type:
        return self.types[op.result.type]

    def declare(self, symbol: Operation) -> None:
        """Adds to the top of the module."""
        block = self.module.regions[0].entry
        block.insert(symbol.locate_at(self.source or self.module), block.first)

    def number(self, value: float, type: Type = i32) -> Value:
        return self(llvm.ConstantOp(number(value, type), type))

    def extract(self, composite: Value, *path: int) -> Value:
        """Only the last index can be into a vector."""
        if not path:
            return composite
        if isinstance(composite.type, VectorType):
            return self(llvm.ExtractElementOp(composite, self.number(path[0])))
        depth = _aggregate_depth(composite.type, path)
        return self.extract(self(llvm.ExtractValueOp(composite, path[:depth])), *path[depth:])

    def replace_part(self, composite: Value, part: Value, *path: int) -> Value:
        if not path:
            return part
        if isinstance(composite.type, VectorType):
            return self(llvm.InsertElementOp(composite, part, self.number(path[0])))
        depth = _aggregate_depth(composite.type, path)
        if depth < len(path):
            part = self.replace_part(self.extract(composite, *path[:depth]), part, *path[depth:])
        return self(llvm.InsertValueOp(composite, part, path[:depth]))

    def split(self, composite: Value) -> list[Value]:
        return [self.extract(composite, n) for n in range(count_parts(composite.type))]

    def join(self, type: Type, parts: Sequence[Value]) -> Value:
        composite = self(llvm.PoisonOp(type))
        for index, part in enumerate(parts):
            composite = self.replace_part(composite, part, index)
        return composite


def _aggregate_depth(type: Type, path: Sequence[int]) -> int:
    """How many indices of a path come before a vector."""
    for depth, index in enumerate(path):
        if isinstance(type, VectorType):
            return depth
        assert isinstance(type, ArrayType | StructType)
        if isinstance(type, ArrayType) and not 0 <= index < type.length:
            raise Decline(f"has the index {index}, but the array's length is {type.length}")
        type = type.element if isinstance(type, ArrayType) else type.members[index]
    return len(path)
