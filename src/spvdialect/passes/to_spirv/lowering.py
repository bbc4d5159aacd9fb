"""What the converters of all source dialects share."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.dialects import arith, spirv
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import Attribute, number, unit
from spvdialect.ir.core import Block, Operation, Value
from spvdialect.ir.symbols import NameSupply, symbol_name
from spvdialect.ir.types import Type, i32, i64
from spvdialect.meaning.rules import Match
from spvdialect.passes.shader.target import is_opencl
from spvdialect.passes.to_spirv.types import SpirvTypes
from spvdialect.rewrite.conversion import Conversion, Decline, OpConverter
from spvdialect.rewrite.permissions import Permissions
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_facts import part_type, pointer_to
from spvdialect.types.spirv_struct import StructType
from spvdialect.types.spirv_target import TargetEnvAttr

_FUNCTION = spirv.StorageClass.Function
_CONTRACTIBLE = {f"spirv.F{name}" for name in ("Add", "Sub", "Mul", "Div", "Negate")}


class Scope:
    """The symbols of a module as they were when it was first looked at, and those added since."""

    def __init__(self, table: Operation) -> None:
        self.block: Block = table.regions[0].entry
        self.symbols = {name: op for op in self.block.ops if (name := symbol_name(op))}
        self.names = NameSupply(set(self.symbols))
        self.workgroup_variables = 0
        self.built_ins: dict[str, str] = {}


class _Liberties(Permissions):
    """What a rule may leave to the driver."""

    def __init__(self, strict: bool, is_opencl: bool) -> None:
        super().__init__(None)
        self._strict = strict
        self._needs_exact_remainder = strict and not is_opencl

    def allows(self, root: Operation, match: Match) -> bool:
        # Vulkan's `OpFRem` may be `x - y * trunc(x / y)`, which is far off for a large quotient.
        return not (self._needs_exact_remainder and root.name == "arith.remf") or _has_flag(
            root, "afn"
        )

    def decorate(self, new: Operation, old: Sequence[Operation], is_last: bool) -> None:
        is_lax = all(_has_flag(op, "contract") or _has_flag(op, "reassoc") for op in old)
        if self._strict and new.name in _CONTRACTIBLE and not is_lax:
            new.attributes["no_contraction"] = unit


def _has_flag(op: Operation, name: str) -> bool:
    flags = op.attributes.get("fastmath")
    return isinstance(flags, arith.FastMathFlags) and arith.FastMathFlags.named(name) in flags


class Lowering(Conversion):
    """With `strict`, float ops forbid the liberties that Vulkan takes and arith does not allow."""

    types: SpirvTypes

    def __init__(
        self,
        converters: dict[type[Operation], OpConverter],
        *,
        strict: bool = False,
        target: TargetEnvAttr | None = None,
        use_64bit_index: bool = False,
    ) -> None:
        self.strict = strict
        self.target = target
        self.is_opencl = is_opencl(target)
        self.index = i64 if use_64bit_index else i32
        self.size_constants: Sequence[str] = ()
        """The spec constants that size the workgroups of a kernel which states no size."""
        types = SpirvTypes(self.index, for_opencl=self.is_opencl)
        super().__init__(converters, types, _Liberties(strict, self.is_opencl))
        self._scopes: dict[Operation, Scope] = {}
        self._numbers: dict[tuple[str, Type], Attribute] = {}

    def run(self, root: Operation) -> None:
        self.root = root
        with fixed_nesting():  # what is around an op has been converted before it
            super().run(root)

    def emit(
        self,
        kind: type[Operation],
        operands: tuple[Value, ...],
        type: Type,
        **attributes: Attribute,
    ) -> Value:
        """Inserts an op of one result, without the inference that its constructor would do."""
        return self.insert(kind.create(operands, (type,), attributes)).results[0]

    def constant(self, value: float, type: Type) -> Value:
        key = (repr(value), type)  # the two zeros are equal, but must stay apart
        if key not in self._numbers:
            self._numbers[key] = number(value, type)
        return self.emit(spirv.ConstantOp, (), type, value=self._numbers[key])

    def variable(self, type: Type) -> Value:
        return self.emit(spirv.VariableOp, (), pointer_to(type, _FUNCTION), storage_class=_FUNCTION)

    def element(self, base: Value, offset: Value) -> Value:
        """A pointer into the flat array that stands for a memref."""
        assert isinstance(base.type, PointerType)
        held, storage = base.type.pointee, base.type.storage_class
        if not isinstance(held, StructType):
            return self.emit(spirv.InBoundsPtrAccessChainOp, (base, offset), base.type)
        pointer = pointer_to(part_type(part_type(held, 0), 0), storage)
        return self.emit(spirv.AccessChainOp, (base, self.constant(0, i32), offset), pointer)

    def load(self, pointer: Value) -> Value:
        assert isinstance(pointer.type, PointerType)
        return self.emit(spirv.LoadOp, (pointer,), pointer.type.pointee)

    def store(self, pointer: Value, value: Value) -> None:
        self.insert(spirv.StoreOp.create((pointer, value), (), {}))

    def scope(self, op: Operation) -> Scope:
        table = op.enclosing("symbol_table")
        if table is None:
            raise Decline("stands in no module")
        if table not in self._scopes:
            self._scopes[table] = Scope(table)
        return self._scopes[table]

    def declare(self, scope: Scope, name: str, type: Type, built_in: str | None = None) -> str:
        """Adds a global variable, and gives the name that it got."""
        name = scope.names.fresh(name)
        with self.at(scope.block, scope.block.first):
            scope.symbols[name] = self.insert(spirv.GlobalVariableOp(name, type, built_in=built_in))
        return name
