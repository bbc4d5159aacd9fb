"""Makes each access through one of our addresses, `row << 32 | offset`, find the real memory.

Pointers keep our addresses until then, so those that a shader stores or compares are ours too.
"""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.descriptors import chains_to, without_arrays
from spvdialect.analysis.layout import Layout, Layouts
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import IntegerAttr, number, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import symbol_in
from spvdialect.ir.types import i32, i64
from spvdialect.meaning.effects import effects_of
from spvdialect.meaning.lanes import constant_in, width_of
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.constructs import If
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.module_index import ModuleIndex
from spvdialect.runner.memory import Slot
from spvdialect.runner.vulkan.address_table import HEADER, MOST_ALIGNED, ROW, AddressTable
from spvdialect.types.spirv_facts import is_cooperative_matrix, part_type, pointee

_ZEROS, _SINK, _LAST_ROW, _FAULT, _ROWS = range(5)
_SPARE = spirv.PointerType(i64, spirv.StorageClass.Private)
_ROW_ARRAY = spirv.RuntimeArrayType(spirv.StructType((i64, i64), (0, 8)), ROW.size)
_BLOCK = spirv.StructType(
    (i64, i64, i32, i32, _ROW_ARRAY),
    (0, 8, 16, 20, HEADER.size),
    decorations=((spirv.Decoration.Block, unit),),
)
_TABLE = spirv.PointerType(_BLOCK, spirv.StorageClass.StorageBuffer)


def translate_addresses(module: spirv.ModuleOp, table: AddressTable) -> None:
    """Notes in the table what it must know of them."""
    lookup = _Lookup(module, table.slot)
    defaults = Defaults(module)
    layouts = Layouts(module, defaults)
    for op, position, is_write in [found for each in module.walk() for found in _accesses(each)]:
        pointer = op.operands[position]
        chains = chains_to(pointer)
        size, is_strided = _extent(op, pointer, chains, layouts, defaults)
        table.accesses.append(op)
        table.widest = max(table.widest, size)
        b = Builder.before_op(op)
        ours = _address_of(b, pointer)
        real = lookup.find(ours, size, _alignment(op, size), is_write, len(table.accesses))
        if is_strided:  # only the struct around a matrix says how it lies, so move that
            real += _address_of(b, pointer := chains[0].operands[0]) - ours
        moved = {pointer: real.apply(spirv.ConvertUToPtrOp, type=pointer.type).value}
        for chain in chains if is_strided else ():
            b.insert(chain.clone(moved))
        op.set_operand(position, moved[op.operands[position]])


def _address_of(b: Builder, pointer: Value) -> Expression:
    return Expression(b, pointer).apply(spirv.ConvertPtrToUOp, type=i64).unsigned


class _Lookup:
    def __init__(self, module: spirv.ModuleOp, slot: Slot) -> None:
        body, fresh_name = module.body.entry, ModuleIndex(module).fresh_name
        self._table = spirv.GlobalVariableOp(fresh_name("addresses"), _TABLE)
        self._table.descriptor_set, self._table.binding = slot
        self._spares = [spirv.GlobalVariableOp(fresh_name(n), _SPARE) for n in ("zeros", "sink")]
        for variable in (self._table, *self._spares):
            body.insert(variable, body.first)
        # Read first: where no lane is active, lavapipe reads buffers as 0, yet follows pointers.
        main = symbol_in(module, next(module.walk(spirv.EntryPointOp)).fn)
        assert isinstance(main, spirv.FuncOp)
        b = Builder(main.body.entry, main.body.entry.first, main)
        for field, spare in zip((_ZEROS, _SINK), self._spares):
            b.insert(spirv.StoreOp(_pointer_to(b, spare), self._load(b, field).value))

    def find(
        self, ours: Expression, size: int, alignment: int, is_write: bool, access: int
    ) -> Expression:
        b = ours.builder
        row, last = (ours >> 32).to(i32), self._load(b, _LAST_ROW)
        row, offset = (row < last).choose(row, last), ours & 0xFFFF_FFFF
        real = self._load(b, _ROWS, row, 0) + offset
        is_wild = (offset + size > self._load(b, _ROWS, row, 1)) | (real & alignment - 1 != 0)
        with If(b, is_wild.value):
            b.insert(spirv.StoreOp(self._field(b, _FAULT), row.like(access).value))
        return is_wild.choose(b(spirv.LoadOp(_pointer_to(b, self._spares[is_write]))), real)

    def _field(self, b: Builder, *path: Expression | int) -> Value:
        indices = [
            b(spirv.ConstantOp(number(each, i32))) if isinstance(each, int) else each.value
            for each in path
        ]
        return b(spirv.AccessChainOp(_pointer_to(b, self._table), indices))

    def _load(self, b: Builder, *path: Expression | int) -> Expression:
        return Expression(b, b(spirv.LoadOp(self._field(b, *path)))).unsigned


def _pointer_to(b: Builder, variable: spirv.GlobalVariableOp) -> Value:
    return b(spirv.AddressOfOp(variable.sym_name, variable.type))


def _accesses(op: Operation) -> Iterator[tuple[Operation, int, bool]]:
    """The position of each operand that it goes through, and whether it may write there."""
    for position, value in enumerate(op.operands):
        type = value.type
        if getattr(type, "storage_class", None) is spirv.StorageClass.PhysicalStorageBuffer:
            kinds = {each.kind for each in effects_of(op, nested=False) if each.value is value}
            is_stored = isinstance(op, spirv.StoreOp) and position > 0
            if kinds and not is_stored:
                yield op, position, "write" in kinds


def _extent(
    op: Operation, pointer: Value, chains: list[Operation], layouts: Layouts, defaults: Defaults
) -> tuple[int, bool]:
    """The bytes from the first that it touches to the last, and if a matrix's stride counts."""
    types = [value.type for value in (*op.operands, *op.results)]
    if not isinstance(pointer.type, spirv.PointerType) or any(map(is_cooperative_matrix, types)):
        raise op.error("goes through an address to bytes whose extent cannot be checked")
    layout, size = layouts.of(pointee((chains[0].operands[0] if chains else pointer).type)), None
    for index in (index for chain in chains for index in chain.operands[1:]):
        layout, size = _part(layout, defaults.number(constant_in(index)), layouts)
    if not layout.size:
        raise op.error("goes through an address to a type that lacks offsets or strides")
    is_matrix = isinstance(without_arrays(layout.type), spirv.MatrixType)
    return size or layout.size, is_matrix or size is not None


def _part(whole: Layout, index: int | None, layouts: Layouts) -> tuple[Layout, int | None]:
    """A column of a row-major matrix is spread out, and so has a size of its own."""
    type = whole.type
    if whole.members:
        return whole.members[index or 0].layout, None
    if isinstance(type, spirv.MatrixType):
        spread = (type.rows - 1) * (whole.matrix_stride or 0) + width_of(type.element) // 8
        return layouts.of(type.column), spread if whole.row_major else None
    return whole.element or layouts.of(part_type(type)), None


def _alignment(op: Operation, size: int) -> int:
    """A card may fault where a promise of it is broken. More than the access can use is dropped."""
    useful = min(size & -size, MOST_ALIGNED)
    promises = {k: v for k, v in op.attributes.items() if k.endswith("alignment")}
    kept = [min(v.bits, useful) for v in promises.values() if isinstance(v, IntegerAttr)]
    op.attributes.update({key: number(min(kept), i32) for key in promises})
    return min(kept, default=useful)
