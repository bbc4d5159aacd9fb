"""`freeze-spec-constants`: makes constants of spec constants and all that is computed from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from spvdialect.analysis.defaults import Defaults
from spvdialect.dialects import spirv
from spvdialect.errors import Error
from spvdialect.ir.attributes import ArrayAttr, Attribute, IntegerAttr, SymbolRefAttr, type_of
from spvdialect.ir.core import Block, Operation, Region
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.symbol_references import references_in
from spvdialect.ir.symbols import symbol_name
from spvdialect.ir.types import Type
from spvdialect.passes.optimize.symbol_dce import needed_by
from spvdialect.passes.shader.modules import modules_in
from spvdialect.passes.shader.overlaps import check_room
from spvdialect.passes.shader.raw_instructions import own_ops
from spvdialect.passes.shader.workgroup_size import has_workgroups, is_size_constant, set_sizes
from spvdialect.recursion import recursive
from spvdialect.rewrite.replacing import Replacer, drop_idle_copies
from spvdialect.rewrite.spec_values import set_defaults
from spvdialect.types.spirv import Size
from spvdialect.types.spirv_constants import symbol_type

_OF_KNOWN_TYPE = ("value", "initializer", "constituents", "constituent")
"""The attributes whose op tells their type, so that any constant can stand in them."""


def freeze_spec_constants(
    root: Operation, values: Mapping[int | str, int | float | bool] | None = None
) -> None:
    """Fixes spec constants at these values, by id or name, and the rest at their defaults."""
    modules = modules_in(root)
    set_defaults(modules, {} if values is None else values)
    for module in modules:
        if any(_is_specialized(op) for op in module.walk()):
            _freeze(module)


def _is_specialized(op: Operation) -> bool:
    if isinstance(op, spirv.SpecConstantOperationOp | spirv.KHRSpecConstantDataOp):
        return True
    return "global_value" in op.traits and not isinstance(op, spirv.GlobalExtInstOp)


def _freeze(module: spirv.ModuleOp) -> None:
    defaults = Defaults(module)
    symbols = {op: symbol_name(op) or "" for op in module.body.entry if _is_specialized(op)}
    known = {op: v for op, name in symbols.items() if (v := defaults.value(SymbolRefAttr(name)))}
    _fix_workgroup_sizes(module, defaults)
    _fold_ops(module, defaults)
    for op in symbols:
        op.attributes.pop("spec_id", None)
    freezer = _Freezer(module, {symbols[op]: value for op, value in known.items()})
    left = [_as_plain(op, known[op]) if op in known else op for op in symbols]
    freezer.replace_throughout(module)
    for raw in module.walk(spirv.InstructionOp):
        if ops := own_ops(raw):
            _replace(raw, *ops)
    # A symbol stays for its built-in, or where no constant can be written in its place.
    optional = {op for op in left if "built_in" not in op.attributes}
    for op in optional - needed_by([module], optional):
        op.discard()
    drop_idle_copies(module)
    check_room(module, [new for old, new in freezer.done.items() if new is not old])
    module.verify()  # a constant or an index may not suit an array's new length


def _fix_workgroup_sizes(module: spirv.ModuleOp, defaults: Defaults) -> None:
    ops = module.body.entry.ops
    given: dict[str, Attribute] = {
        op.fn: op.attributes["values"]
        for op in ops
        if isinstance(op, spirv.ExecutionModeIdOp)
        and op.execution_mode is spirv.ExecutionMode.LocalSizeId
    }
    for constant in filter(is_size_constant, ops):
        functions = (op.fn for op in ops if has_workgroups(op))
        given |= dict.fromkeys(functions, SymbolRefAttr(symbol_name(constant) or ""))
    sizes: dict[str, Sequence[Attribute]] = {}
    for function, size in given.items():
        parts = [defaults.value(part) for part in defaults.parts(size, 3) if part]
        numbers = [part for part in parts if isinstance(part, IntegerAttr)]
        if any(number.value < 1 for number in numbers):
            shown = " x ".join([number.bare for number in numbers])
            raise Error(f"the workgroup size of '{function}' would be {shown}")
        if len(numbers) == 3:
            sizes[function] = numbers
    set_sizes(module, sizes)


def _fold_ops(module: spirv.ModuleOp, defaults: Defaults) -> None:
    """What only the device can work out stays an operation, on constants."""
    ops = [*module.walk()]
    computed = (spirv.ReferenceOfOp, spirv.SpecConstantOperationOp)
    values = [defaults.result(op.result) if isinstance(op, computed) else None for op in ops]
    for op, value in zip(ops, values):
        if value is not None:
            _replace(op, spirv.ConstantOp(value, op.result.type))
        elif isinstance(op, spirv.KHRSpecConstantDataOp):
            data = {"data": op.attributes["data"]}
            _replace(op, spirv.KHRConstantDataOp.create((), [op.result.type], data))
    for op in reversed([*module.walk()]):
        if isinstance(op, (*computed, spirv.ConstantOp)) and not op.result.is_used:
            op.erase()


def _replace(old: Operation, *new: Operation) -> None:
    assert old.parent is not None
    for op in new:
        old.parent.insert(op.locate_at(old), old)
    old.replace_all_uses_with(new[-1])
    old.discard()


def _as_plain(symbol: Operation, value: Attribute) -> Operation:
    body, type = Block(), symbol_type(symbol)
    body.append(spirv.YieldOp(body.append(spirv.ConstantOp(value, type)).result))
    plain = spirv.GlobalOp(symbol_name(symbol) or "", type, Region([body]))
    own = symbol.signature.properties
    plain.attributes.update({k: v for k, v in symbol.attributes.items() if k not in own})
    _replace(symbol, plain)
    return plain


class _Freezer(Replacer):
    """Puts values in the place of symbols."""

    def __init__(self, module: spirv.ModuleOp, values: Mapping[str, Attribute]) -> None:
        super().__init__()
        self._values = values
        self._asks_device = any(module.walk(spirv.EXTConstantSizeOfOp))
        self._types = {symbol_name(op): symbol_type(op) for op in module.body.entry}
        self._user: Operation = module

    def replace_in(self, op: Operation) -> None:
        self._user = op
        for key in _OF_KNOWN_TYPE:
            if key in op.attributes:
                op.attributes[key] = self._filled(op.attributes[key])
        if "condition" not in op.attributes:  # which has to be a symbol
            super().replace_in(op)

    @recursive
    def _filled(self, constant: Attribute) -> Attribute:
        if isinstance(constant, SymbolRefAttr):
            return self._values.get(constant.name, constant)
        if isinstance(constant, ArrayAttr) and references_in(constant):
            return ArrayAttr([self._filled(part) for part in constant])
        return constant

    def convert(self, value: Interned) -> Interned:
        match value:
            case SymbolRefAttr(name) if name in self._values:
                constant = self._values[name]
                return constant if type_of(constant) is self._types[name] else value
            case spirv.ArrayType(size=SymbolRefAttr()):
                return self.rebuilt(value, size=self._size(value.size, value))
            case spirv.CooperativeMatrixType() if references_in(value):
                return spirv.CooperativeMatrixType.of(
                    value.element,
                    self._size(value.rows, value),
                    self._size(value.columns, value),
                    self._case(value.scope, (spirv.Scope.Workgroup, spirv.Scope.Subgroup), value),
                    self._case(value.use, spirv.CooperativeMatrixUse.all(), value),
                )
        return self.rebuilt(value)

    def _size(self, size: Size, type: Type) -> Size:
        number = self.replaced(size)
        if isinstance(number, IntegerAttr):
            if 0 < number.value < 1 << 32:
                return number.value
            raise self._user.error(f"uses '{type}', in which {size} would be {number.bare}")
        if isinstance(number, SymbolRefAttr) and not self._asks_device:
            raise self._user.error(f"uses '{type}', in which {size} would be undefined")
        return size

    def _case(self, given: Attribute, cases: Sequence[Enum], type: Type) -> Attribute:
        number = self.replaced(given)
        if not isinstance(number, IntegerAttr):
            return number
        for case in cases:
            if case.value == number.bits:
                return case
        raise self._user.error(f"uses '{type}', in which {given} would be {number.bare}")
