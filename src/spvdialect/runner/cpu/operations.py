"""The LLVM ops that need no memory, on a gang's values. None of them traps or gives poison."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from spvdialect.dialects import llvm
from spvdialect.export.llvm_ir import spell_scalar
from spvdialect.ir import Attribute, DenseAttr, FloatAttr, IntegerAttr
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.types import Type, VectorType, element_of, f16
from spvdialect.recursion import recursive
from spvdialect.runner.cpu.arithmetic import arithmetic
from spvdialect.runner.cpu.code import Code, Scalar, bits_in, held_type, zero
from spvdialect.runner.cpu.lanes import resized
from spvdialect.runner.cpu.values import Tree, parts, parts_of, scalar

_zeros: WeakKeyDictionary[Type, Tree] = WeakKeyDictionary()
"""A nested value is built level by level, each from a zero that holds all the levels within."""


def compute(code: Code, op: Operation, operands: Sequence[Tree]) -> Tree:
    type = op.result.type
    match op:
        case llvm.ConstantOp():
            return constant(op.value)
        case llvm.ZeroOp() | llvm.UndefOp() | llvm.PoisonOp():
            return zero_of(type)
        case llvm.ExtractValueOp():
            part = operands[0]
            for index in op.position_:
                part = parts(part)[index]
            return part
        case llvm.InsertValueOp():
            return _with_part(operands[0], op.position_, operands[1])
        case llvm.ShuffleVectorOp():
            both = parts(operands[0]) + parts(operands[1])
            return [both[pick] for pick in op.mask]
        case llvm.ExtractElementOp():
            chosen, *others = parts(operands[0])
            for number, other in enumerate(others, 1):
                chosen = _if_equal(code, operands[1], number, other, chosen)
            return chosen
        case llvm.InsertElementOp():
            olds = enumerate(parts(operands[0]))
            return [_if_equal(code, operands[2], n, operands[1], old) for n, old in olds]
        case llvm.SelectOp():
            return each_part(code.select, operands)
        case llvm.BitcastOp():
            return bitcast(code, [scalar(each) for each in parts(operands[0])], type)
        case llvm.IntToPtrOp() | llvm.PtrToIntOp():
            return resized(code, scalar(operands[0]), held_type(type))
    return each_part(partial(arithmetic, code, op), operands)


def initial_value(code: Code, variable: llvm.GlobalOp) -> Tree:
    *steps, end = variable.regions[0].entry.ops
    values: dict[Value, Tree] = {}
    for op in steps:
        values[op.result] = compute(code, op, [values[each] for each in op.operands])
    return values[end.operands[0]]


@recursive
def each_part(function: Callable[..., Scalar], operands: Sequence[Tree]) -> Tree:
    """Part by part; a scalar goes with every part."""
    last = operands[-1]
    if not isinstance(last, list):
        return function(*map(scalar, operands))
    columns = [each if isinstance(each, list) else [each] * len(last) for each in operands]
    return [each_part(function, row) for row in zip(*columns)]


def constant(value: Attribute) -> Tree:
    if isinstance(value, DenseAttr):
        return [constant(element) for element in value.elements]
    assert isinstance(value, IntegerAttr | FloatAttr)
    if value.type is f16:
        return Scalar("i16", str(value.bits))
    return Scalar(held_type(value.type), spell_scalar(value))


@recursive
def zero_of(type: Type) -> Tree:
    if type not in _zeros:
        inside = parts_of(type)
        _zeros[type] = zero(held_type(type)) if inside is None else [zero_of(t) for _, t in inside]
    return _zeros[type]


def _with_part(whole: Tree, path: Sequence[int], part: Tree) -> Tree:
    top = holder = [whole]
    at = 0
    for index in path:
        holder[at] = inner = parts(holder[at]).copy()
        holder, at = inner, index
    holder[at] = part
    return top[0]


def _if_equal(code: Code, index: Tree, number: int, yes: Tree, no: Tree) -> Tree:
    index = scalar(index)
    if index.known is not None:
        return yes if index.known == number else no
    is_it = code.compare("eq", index, Scalar(index.type, str(number)))
    return code.select(is_it, scalar(yes), scalar(no))


def bitcast(code: Code, sources: list[Scalar], target: Type) -> Tree:
    pieces = _regrouped(code, sources, held_type(element_of(target)))
    return [*pieces] if isinstance(target, VectorType) else pieces[0]


def _regrouped(code: Code, sources: list[Scalar], type: str) -> list[Scalar]:
    old, new = bits_in(sources[0].type), bits_in(type)
    if old == new:
        return [code.cast("bitcast", each, type) for each in sources]
    integers, pieces = [code.cast("bitcast", each, f"i{old}") for each in sources], []
    for start in range(0, old * len(sources), new):
        piece = zero(f"i{new}")
        for at in range(start - start % old, start + new, old):
            low = code.apply(
                "lshr", integers[at // old], Scalar(f"i{old}", str(max(start - at, 0)))
            )
            fitted = code.cast("zext" if new > old else "trunc", low, piece.type)
            placed = code.apply("shl", fitted, Scalar(piece.type, str(max(at - start, 0))))
            piece = code.apply("or", piece, placed)
        pieces.append(code.cast("bitcast", piece, type))
    return pieces
