"""Makes each access through one of our addresses, `row << 32 | offset`, find the real memory.

Pointers keep our addresses until then, so those that a shader stores or compares are ours too.
"""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.defaults import Defaults
from spvdialect.analysis.layout import Layout, Layouts
from spvdialect.analysis.requirements.variables import without_arrays
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import IntegerAttr, number, unit
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import i32, i64
from spvdialect.meaning.effects import effects_of
from spvdialect.meaning.lanes import constant_in, width_of
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.constructs import If
from spvdialect.rewrite.expression import Expression
from spvdialect.rewrite.module_index import ModuleIndex
from spvdialect.runner.vulkan.address_table import HEADER, MOST_ALIGNED, ROW, AddressTable
from spvdialect.types.spirv_facts import is_cooperative_matrix, part_type, pointee

_CHAINS = (spirv.AccessChainOp, spirv.InBoundsAccessChainOp)
_ZEROS, _SINK, _LAST_ROW, _FAULT, _ROWS = range(5)
_TABLE = spirv.PointerType(
    spirv.StructType(
        (
            i64,
            i64,
            i32,
            i32,
            spirv.RuntimeArrayType(spirv.StructType((i64, i64), (0, 8)), ROW.size),
        ),
        (0, 8, 16, 20, HEADER.size),
        decorations=((spirv.Decoration.Block, unit),),
    ),
    spirv.StorageClass.StorageBuffer,
)


def translate_addresses(module: spirv.ModuleOp, table: AddressTable) -> None:
    """Notes in the table what it must know of them."""
    name, body = ModuleIndex(module).fresh_name("addresses"), module.body.entry
    set, binding = table.slot
    body.insert(
        spirv.GlobalVariableOp(name, _TABLE, descriptor_set=set, binding=binding), body.first
    )
    defaults = Defaults(module)
    layouts = Layouts(module, defaults)
    for op, position, is_write in [found for each in module.walk() for found in _accesses(each)]:
        pointer = op.operands[position]
        chains = _chains_to(pointer)
        size, is_strided = _extent(op, pointer, chains, layouts, defaults)
        table.accesses.append(op)
        table.widest = max(table.widest, size)
        b = Builder.before_op(op)
        lookup = _Lookup(Expression(b, b(spirv.AddressOfOp(name, _TABLE))))
        ours = lookup.address_of(pointer)
        real = lookup.find(ours, size, _alignment(op, size), is_write, len(table.accesses))
        if is_strided:  # only the struct around a matrix says how it lies, so move that
            real += lookup.address_of(pointer := chains[0].operands[0]) - ours
        moved = {pointer: real.apply(spirv.ConvertUToPtrOp, type=pointer.type).value}
        for chain in chains if is_strided else ():
            b.insert(chain.clone(moved))
        op.set_operand(position, moved[op.operands[position]])


class _Lookup:
    def __init__(self, table: Expression) -> None:
        self._table = table

    def address_of(self, pointer: Value) -> Expression:
        return self._table.of(pointer).apply(spirv.ConvertPtrToUOp, type=i64).unsigned

    def find(
        self, ours: Expression, size: int, alignment: int, is_write: bool, access: int
    ) -> Expression:
        row, last = (ours >> 32).to(i32), self._load(_LAST_ROW)
        row, offset = (row < last).choose(row, last), ours & 0xFFFF_FFFF
        real = self._load(_ROWS, row, 0) + offset
        is_wild = (offset + size > self._load(_ROWS, row, 1)) | (real & alignment - 1 != 0)
        b, fault, mark = self._table.builder, self._field(_FAULT), row.like(access)
        with If(b, is_wild.value):
            b.insert(spirv.StoreOp(fault, mark.value))
        return is_wild.choose(self._load(_SINK if is_write else _ZEROS), real)

    def _field(self, *path: Expression | int) -> Value:
        table = self._table
        indices = [table.constant(each, i32) if isinstance(each, int) else each for each in path]
        return table.builder(spirv.AccessChainOp(table.value, [each.value for each in indices]))

    def _load(self, *path: Expression | int) -> Expression:
        return self._table.of(spirv.LoadOp(self._field(*path))).unsigned


def _accesses(op: Operation) -> Iterator[tuple[Operation, int, bool]]:
    """The position of each operand that it goes through, and whether it may write there."""
    for position, value in enumerate(op.operands):
        type = value.type
        if getattr(type, "storage_class", None) is spirv.StorageClass.PhysicalStorageBuffer:
            kinds = {each.kind for each in effects_of(op, nested=False) if each.value is value}
            is_stored = isinstance(op, spirv.StoreOp) and position > 0
            if kinds and not is_stored:
                yield op, position, "write" in kinds


def _chains_to(pointer: Value) -> list[Operation]:
    chains: list[Operation] = []
    while isinstance(op := pointer.defining_op, _CHAINS):
        chains.insert(0, op)
        pointer = op.operands[0]
    return chains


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
