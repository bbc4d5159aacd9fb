"""Variables that only ever hold one constant. All invocations read a single copy of each.

A shader can index a constant only through a variable, so glslang makes one at each use.
"""

from __future__ import annotations

from collections import defaultdict

from spvdialect.analysis.places import Uses
from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Diagnostic
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type
from spvdialect.meaning.lanes import constant_in
from spvdialect.reflection.interface import storage_class
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.module_index import ModuleIndex
from spvdialect.runner.cpu.code import Code, bits_in
from spvdialect.runner.cpu.operations import initial_value
from spvdialect.runner.cpu.values import Tree, parts, parts_of, scalar
from spvdialect.types.llvm import size_of

_MAX_BYTES = 1 << 18


def make_tables(module: spirv.ModuleOp) -> list[spirv.GlobalVariableOp]:
    """Each is then a global with an initializer, which nothing writes to."""
    addresses: dict[str, list[Value]] = defaultdict(list)
    for op in module.walk(spirv.AddressOfOp):
        addresses[op.variable].append(op.pointer)
    tables = []
    for each in list(module.walk(spirv.GlobalVariableOp)):
        is_own = storage_class(each) is spirv.StorageClass.Private
        if is_own and (value := _take_constant(addresses[each.sym_name], each.initializer)):
            each.initializer = value
            tables.append(each)
    made: dict[tuple[Attribute, Type], spirv.GlobalVariableOp] = {}
    index, body = ModuleIndex(module), module.body.entry
    for local in list(module.walk(spirv.VariableOp)):
        first = constant_in(local.initializer) if local.initializer else None
        type = local.pointer.type
        if (first or not local.initializer) and (value := _take_constant([local.pointer], first)):
            if (value, type) not in made:
                table = spirv.GlobalVariableOp(index.fresh_name("table"), type, value)
                table.location = local.location
                index.add(body.insert(table, body.first))
                made[value, type] = table
            address = spirv.AddressOfOp(made[value, type].sym_name, type)
            local.pointer.replace_all_uses_with(Builder.before_op(local)(address))
            _erase_with_constant(local)
    return [*tables, *made.values()]


def _take_constant(pointers: list[Value], first: Attribute | None) -> Attribute | None:
    """The composite that a variable holds whenever it is set, if any. Its stores then go."""
    uses = Uses(pointers)
    values = {None if store.path else constant_in(store.value) for store in uses.stores}
    value, *others = values | {first} if first or not values else values
    if others or uses.others or not isinstance(value, ArrayAttr | DenseAttr):
        return None
    for store in uses.stores:
        _erase_with_constant(store.op)
    return value


def _erase_with_constant(op: Operation) -> None:
    sources = [each.owner for each in op.operands]
    op.erase()
    for source in sources:
        if isinstance(source, spirv.ConstantOp) and not source.result.is_used:
            source.erase()


def spell_table(table: llvm.GlobalOp) -> str:
    """Its type and value in LLVM IR, with each number at its offset."""
    size = size_of(table.global_type)
    if size > _MAX_BYTES:
        raise Diagnostic(table.location, f"a constant exceeds the limit of {_MAX_BYTES} bytes")
    fields: list[tuple[str, str]] = []
    value = initial_value(Code(1, 1, converts_halves=False), table)
    pending: list[tuple[int, Type, Tree]] = [(0, table.global_type, value)]
    end = 0
    while pending:
        start, type, value = pending.pop()
        if (inside := parts_of(type)) is not None:
            pending += [(start + at, t, v) for (at, t), v in zip(inside, parts(value))][::-1]
            continue
        number = scalar(value)
        if start > end:
            fields.append((f"[{start - end} x i8]", "zeroinitializer"))
        fields.append((number.type, number.text))
        end = start + -(-bits_in(number.type) // 8)
    fields.append((f"[{size - end} x i8]", "zeroinitializer"))
    types, values = ", ".join([type for type, _ in fields]), ", ".join(map(" ".join, fields))
    return f"<{{{types}}}> <{{{values}}}>"
