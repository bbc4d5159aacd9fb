"""The LLVM ops that need no memory, on a gang's values. None of them traps or gives poison."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spvdialect.dialects import llvm
from spvdialect.errors import Mismatch
from spvdialect.ir import Attribute, DenseAttr, FloatAttr, IntegerAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type, VectorType, element_of
from spvdialect.llvm_ir import spell_scalar, spell_type
from spvdialect.runner.cpu.code import Code, Scalar, zero
from spvdialect.runner.cpu.helpers import bits_in, mangle
from spvdialect.runner.cpu.memory import Tree, parts_of
from spvdialect.types.llvm import ptr

_NO_POINTERS = "computes with pointers, which the CPU device lacks"


def scalar(value: Tree) -> Scalar:
    if not isinstance(value, Scalar):
        raise Mismatch(_NO_POINTERS)
    return value


def parts(value: Tree) -> list[Tree]:
    return value if isinstance(value, list) else [value]


def compute(code: Code, op: Operation, operands: Sequence[Tree]) -> Tree:
    type = op.result.type
    match op:
        case llvm.ConstantOp():
            return _constant(op.value)
        case llvm.ZeroOp() | llvm.UndefOp() | llvm.PoisonOp():
            return _zero(type)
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
            return _each(code.select, operands)
        case llvm.BitcastOp():
            pieces = _bitcast(code, [scalar(each) for each in parts(operands[0])], type)
            return [*pieces] if isinstance(type, VectorType) else pieces[0]
        case llvm.IntToPtrOp():
            raise Mismatch(_NO_POINTERS)
    return _each(lambda *scalars: _arithmetic(code, op, *scalars), operands)


def _each(function: Callable[..., Scalar], operands: Sequence[Tree]) -> Tree:
    """Part by part; a scalar goes with every part."""
    last = operands[-1]
    if not isinstance(last, list):
        return function(*map(scalar, operands))
    columns = [each if isinstance(each, list) else [each] * len(last) for each in operands]
    return [_each(function, row) for row in zip(*columns)]


def _constant(value: Attribute) -> Tree:
    if isinstance(value, DenseAttr):
        return [_constant(element) for element in value.elements]
    assert isinstance(value, IntegerAttr | FloatAttr)
    return Scalar(spell_type(value.type), spell_scalar(value))


def _zero(type: Type) -> Tree:
    if type is ptr:
        raise Mismatch(_NO_POINTERS)
    inside = parts_of(type)
    return zero(spell_type(type)) if inside is None else [_zero(part) for _, part in inside]


def _with_part(whole: Tree, path: Sequence[int], part: Tree) -> Tree:
    if not path:
        return part
    copy = parts(whole).copy()
    copy[path[0]] = _with_part(copy[path[0]], path[1:], part)
    return copy


def _if_equal(code: Code, index: Tree, number: int, yes: Tree, no: Tree) -> Tree:
    index = scalar(index)
    if index.known is not None:
        return yes if index.known == number else no
    is_it = code.compare("eq", index, Scalar(index.type, str(number)))
    return code.select(is_it, scalar(yes), scalar(no))


def _bitcast(code: Code, sources: list[Scalar], target: Type) -> list[Scalar]:
    type = spell_type(element_of(target))
    old, new = bits_in(sources[0].type), bits_in(type)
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


def _arithmetic(code: Code, op: Operation, x: Scalar, *rest: Scalar) -> Scalar:
    name = op.name.rpartition(".")[2]
    if "intrinsic" in op.traits:
        return _intrinsic(code, name, (x, *rest), "is_zero_poison" in op.attributes)
    if "cast" in op.traits:
        type = spell_type(element_of(op.result.type))
        if (x.type, type) == ("double", "half"):
            x = _rounded_to_odd(code, x)
        result = code.cast(name, x, type)
        return code.apply("freeze", result) if name in ("fptosi", "fptoui") else result
    if isinstance(op, llvm.ICmpOp | llvm.FCmpOp):
        return code.compare(op.predicate.name, x, *rest)
    if name in ("shl", "lshr", "ashr"):
        rest = (code.apply("urem", rest[0], Scalar(x.type, str(bits_in(x.type)))),)
    elif name in ("udiv", "urem", "sdiv", "srem"):
        rest = (_safe_divisor(code, x, rest[0], signed=name[0] == "s"),)
    return code.apply(name, x, *rest)


def _intrinsic(code: Code, name: str, operands: Sequence[Scalar], has_flag: bool) -> Scalar:
    type, varies = operands[0].type, any(each.varies for each in operands)
    spelled = code.spell(type, varies)
    callee = f"{spelled} @llvm.{name}.{f'v{code.lanes}' * varies}{mangle(type)}"
    code.helpers[callee] = (
        f"declare {callee}({', '.join([spelled] * len(operands) + ['i1'] * has_flag)})"
    )
    arguments = [code.typed(each, varies) for each in operands] + ["i1 false"] * has_flag
    return Scalar(type, code.value(f"call {callee}({', '.join(arguments)})"), varies)


def _safe_divisor(code: Code, x: Scalar, y: Scalar, *, signed: bool) -> Scalar:
    """One in place of a divisor that would trap."""
    if y.known not in (None, 0, -1):
        return y
    traps = code.compare("eq", y, zero(y.type))
    if signed:
        is_least = code.compare("eq", x, Scalar(x.type, str(-1 << bits_in(x.type) - 1)))
        overflows = code.apply("and", is_least, code.compare("eq", y, Scalar(y.type, "-1")))
        traps = code.apply("or", traps, overflows)
    return code.select(traps, Scalar(y.type, "1"), y)


def _rounded_to_odd(code: Code, x: Scalar) -> Scalar:
    """A float that rounds to the same half as the double does, for which x86 has no instruction."""
    near = code.cast("fptrunc", x, "float")
    sizes = [
        _intrinsic(code, "fabs", [each], False) for each in (code.cast("fpext", near, "double"), x)
    ]
    above, inexact = (code.cast("zext", code.compare(p, *sizes), "i32") for p in ("ogt", "one"))
    toward_zero = code.apply("sub", code.cast("bitcast", near, "i32"), above)
    return code.cast("bitcast", code.apply("or", toward_zero, inexact), "float")
