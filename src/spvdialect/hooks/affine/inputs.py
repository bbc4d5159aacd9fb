"""Which values may be the symbols and the dims of an op's map."""

from __future__ import annotations

from spvdialect.hooks.builtin.constants import constant
from spvdialect.ir.ancestry import child_on_the_way, shared_answers
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.types import DYNAMIC, MemRefType, index
from spvdialect.meaning.effects import is_pure
from spvdialect.recursion import recursive

_APPLIES = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_SIZES = ("memref.dim", "tensor.dim")
_SIZED_BY = {"memref.alloc": "dynamic_sizes", "memref.view": "sizes", "memref.subview": "sizes"}
# MLIR takes no symbol from a division that may trap, and trusts a constant divisor only in arith.
_ARITH_DIVISIONS = {f"arith.{name}" for name in ("divsi", "divui", "ceildivsi", "ceildivui")}
_INDEX_DIVISIONS = {
    f"index.{name}" for name in "divs divu ceildivs ceildivu floordivs rems remu".split()
}


def is_symbol(value: Value, user: Operation) -> bool:
    """Whether it stays the same throughout the scope around its user."""
    return _scope_of(user).has_symbol(value)


def is_dim(value: Value, user: Operation) -> bool:
    """Whether it is a symbol, the count of an affine loop, or an affine function of those."""
    return _scope_of(user).has_dim(value)


def is_surely_dim(value: Value, user: Operation) -> bool:
    """As `is_dim`, whatever the unregistered ops are."""
    return _scope_of(user, trusts_unknown=False).has_dim(value)


def _has_trait(op: Operation, trait: str) -> bool:
    return trait in op.traits


def _scope_of(user: Operation, trusts_unknown: bool = True) -> _Scope:
    child = child_on_the_way(user, _has_trait, "affine_scope")
    region = child.parent.parent if child and child.parent else None
    scopes: dict[Region | None, _Scope] = shared_answers((_Scope, trusts_unknown))
    return scopes.get(region) or scopes.setdefault(region, _Scope(region, trusts_unknown))


class _Scope:
    """Answers are no while they are sought: unverified ops may form a cycle."""

    def __init__(self, region: Region | None, trusts_unknown: bool) -> None:
        self._trusts_unknown = trusts_unknown
        self._symbols: dict[Value, bool] = {}
        self._dims: dict[Value, bool] = {}
        self._outside: set[Region | None] = set()
        while region is not None:
            self._outside.add(region)
            owner = region.parent
            is_open = owner is not None and "isolated" not in owner.traits
            region = owner.parent.parent if owner and owner.parent and is_open else None

    def has_symbol(self, value: Value) -> bool:
        if value not in self._symbols:
            self._symbols[value] = False
            self._symbols[value] = value.type is index and self._is_fixed(value)
        return self._symbols[value]

    def has_dim(self, value: Value) -> bool:
        if value not in self._dims:
            self._dims[value] = False
            self._dims[value] = self.has_symbol(value) or (
                value.type is index and self._is_counted(value)
            )
        return self._dims[value]

    def _trusts(self, op: Operation | None) -> bool:
        """For all we know, an unregistered op is a scope, and is pure."""
        return self._trusts_unknown and op is not None and "unregistered" in op.traits

    @recursive
    def _is_counted(self, value: Value) -> bool:
        owner = value.owner
        if isinstance(owner, Operation):
            return owner.name in _APPLIES and all(map(self.has_dim, owner.operands))
        loop = owner.parent_op.name if owner.parent_op else ""
        return loop == "affine.parallel" or (loop == "affine.for" and value is owner.arguments[0])

    @recursive
    def _is_fixed(self, value: Value) -> bool:
        block, op = value.block, value.owner
        if block is not None and (block.parent in self._outside or self._trusts(block.parent_op)):
            return True
        if isinstance(op, Block):
            return False
        if op.name in _SIZES and len(op.operands) == 2:
            return self._has_fixed_size(*op.operands)
        is_function = self._trusts(op) or (is_pure(op) and not _may_trap(op))
        return is_function and all(map(self.has_symbol, op.operands))

    def _has_fixed_size(self, shaped: Value, dimension: Value) -> bool:
        holder = shaped.block.parent_op if shaped.block else None
        if holder is not None and ("affine_scope" in holder.traits or self._trusts(holder)):
            return True
        maker, place = _before_casts(shaped), constant(dimension)
        if maker is None or maker.name not in _SIZED_BY or place is None:
            return False
        type = maker.results[0].type
        if not (isinstance(type, MemRefType) and 0 <= place < type.rank):
            return False
        if type.shape[place] != DYNAMIC:
            return True
        sizes = getattr(maker, _SIZED_BY[maker.name], ())[type.shape[:place].count(DYNAMIC) :]
        return bool(sizes) and self.has_symbol(sizes[0])


def _before_casts(memref: Value) -> Operation | None:
    """The op that made a memref, if it has had a rank all the way."""
    op, passed = memref.defining_op, set()
    while op is not None and op.name == "memref.cast" and op not in passed:
        passed.add(op)
        op = op.operands[0].defining_op if isinstance(op.operands[0].type, MemRefType) else None
    return op


def _may_trap(op: Operation) -> bool:
    if op.name not in _ARITH_DIVISIONS:
        return op.name in _INDEX_DIVISIONS
    divisor = constant(op.operands[1])
    return not divisor or (divisor == -1 and op.name.endswith("si"))
