"""How large a size can get, by the ops that compute it."""

from __future__ import annotations

from math import inf

from spvdialect.dialects import arith
from spvdialect.ir.core import Value
from spvdialect.passes.lower.views.indices import Index, folded
from spvdialect.recursion import recursive


def upper_bound(size: Index) -> int | None:
    """As in affine maps, arithmetic on a size is taken not to overflow."""
    bound = size if isinstance(size, int) else _Bounds()[size]
    return None if bound == inf else max(int(bound), 0)


class _Bounds(dict[Value, float]):
    @recursive
    def __missing__(self, value: Value) -> float:
        known = folded(value)
        bound = self[value] = known if isinstance(known, int) else self._of(value)
        return bound

    def _of(self, value: Value) -> float:
        op = value.defining_op
        if op is None or len(op.operands) < 2:
            return inf
        x, y = op.operands[-2:]
        if isinstance(folded(x), int) and "commutative" in op.traits:
            x, y = y, x
        number = folded(y)
        match op:
            case arith.MinSIOp():
                return min(self[x], self[y])
            case arith.MaxSIOp() | arith.SelectOp():
                return max(self[x], self[y])
            case arith.AddIOp():
                return self[x] + self[y]
        if isinstance(number, Value) or number < 1:
            return inf
        match op:
            case arith.MinUIOp() | arith.AndIOp():
                return number
            case arith.RemUIOp() | arith.RemSIOp():
                return number - 1
            case arith.SubIOp():
                return self[x] - number
            case arith.MulIOp():
                return self[x] * number
            case arith.DivSIOp() | arith.FloorDivSIOp() | arith.CeilDivSIOp() if self[x] < inf:
                return -(-self[x] // number)
        return inf
