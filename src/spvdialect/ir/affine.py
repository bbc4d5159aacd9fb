"""Affine maps and integer sets. Both are attributes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.affine_expressions import (
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    as_expression,
)
from spvdialect.ir.attributes import Attribute


class _OverInputs(Attribute):
    """`dims` and `symbols` count the inputs."""

    dims: int
    symbols: int

    @property
    def inputs(self) -> int:
        return self.dims + self.symbols

    def _check(self, expressions: Sequence[AffineExpr]) -> None:
        if min(self.dims, self.symbols) < 0:
            raise Mismatch("the numbers of dims and symbols cannot be negative")
        for part in (part for expression in expressions for part in expression.walk()):
            count = self.dims if isinstance(part, AffineDim) else self.symbols
            if isinstance(part, AffineDim | AffineSymbol) and part.position >= count:
                raise Mismatch(f"{part} is not among the inputs {self._spell_inputs()}")

    def _evaluate(
        self, expressions: Sequence[AffineExpr], dims: Sequence[int], symbols: Sequence[int]
    ) -> tuple[int, ...]:
        if (len(dims), len(symbols)) != (self.dims, self.symbols):
            raise Mismatch(
                f"{self} takes {self.dims} dims and {self.symbols} symbols, "
                f"not {len(dims)} and {len(symbols)}"
            )
        return tuple([expression.evaluate(dims, symbols) for expression in expressions])

    def _after(self, inner: AffineMap, expressions: Sequence[AffineExpr]) -> list[AffineExpr]:
        if len(inner.results) != self.dims:
            raise Mismatch(f"{self} takes {self.dims} dims, but {inner} has {len(inner.results)}")
        later = [AffineSymbol(self.symbols + n) for n in range(inner.symbols)]
        dims = [result.substitute((), later) for result in inner.results]
        return [expression.substitute(dims) for expression in expressions]

    def _spell_inputs(self) -> str:
        dims = ", ".join([f"d{n}" for n in range(self.dims)])
        symbols = ", ".join([f"s{n}" for n in range(self.symbols)])
        return f"({dims})[{symbols}]" if symbols else f"({dims})"


class AffineMap(_OverInputs):
    """`affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`."""

    results: Sequence[AffineExpr]

    def _settle(self) -> None:
        self._check(self.results)

    @staticmethod
    def of(
        dims: int, symbols: int, results: Callable[..., Sequence[AffineExpr | int]]
    ) -> AffineMap:
        """`results` gets each dim and then each symbol."""
        inputs = [*map(AffineDim, range(dims)), *map(AffineSymbol, range(symbols))]
        return AffineMap(dims, symbols, tuple(map(as_expression, results(*inputs))))

    @staticmethod
    def identity(dims: int) -> AffineMap:
        return AffineMap(dims, 0, tuple(map(AffineDim, range(dims))))

    @staticmethod
    def minor_identity(dims: int, results: int) -> AffineMap:
        """Keeps the last few dims."""
        return AffineMap(dims, 0, tuple(map(AffineDim, range(dims - results, dims))))

    @property
    def positions(self) -> tuple[int, ...]:
        """For each result, the dim that it is, or -1."""
        return tuple(
            [each.position if isinstance(each, AffineDim) else -1 for each in self.results]
        )

    @property
    def constants(self) -> tuple[int, ...]:
        """The values of the results that are constants."""
        return tuple([each.value for each in self.results if isinstance(each, AffineConstant)])

    @property
    def is_identity(self) -> bool:
        return len(self.results) == self.dims and self.positions == tuple(range(self.dims))

    @property
    def is_minor_identity(self) -> bool:
        first = self.dims - len(self.results)
        return first >= 0 and not self.symbols and self.positions == tuple(range(first, self.dims))

    @property
    def is_projected_permutation(self) -> bool:
        """Whether each result is another dim."""
        return not self.symbols and len(set(self.positions) - {-1}) == len(self.results)

    @property
    def is_permutation(self) -> bool:
        return self.is_projected_permutation and len(self.results) == self.dims

    def evaluate(self, dims: Sequence[int], symbols: Sequence[int] = ()) -> tuple[int, ...]:
        return self._evaluate(self.results, dims, symbols)

    def compose(self, inner: AffineMap) -> AffineMap:
        """This map after `inner`. Its own symbols come first."""
        return AffineMap(inner.dims, self.symbols + inner.symbols, self._after(inner, self.results))

    def spell(self) -> str:
        return f"affine_map<{self._spell_inputs()} -> ({', '.join(map(str, self.results))})>"


class IntegerSet(_OverInputs):
    """`affine_set<(d0)[s0] : (s0 - d0 >= 0)>`.

    Each constraint is at least 0, or just 0 where `equalities` says so.
    """

    constraints: Sequence[AffineExpr]
    equalities: Sequence[bool]

    def _settle(self) -> None:
        self._check(self.constraints)
        if len(self.constraints) != len(self.equalities):
            raise Mismatch("an integer set must say of each constraint whether it is an equality")
        if not self.constraints:
            self.__dict__.update(constraints=(AffineConstant(0),), equalities=(True,))

    def contains(self, dims: Sequence[int], symbols: Sequence[int] = ()) -> bool:
        values = zip(self._evaluate(self.constraints, dims, symbols), self.equalities)
        return all(value == 0 if is_equality else value >= 0 for value, is_equality in values)

    def compose(self, inner: AffineMap) -> IntegerSet:
        """The points that `inner` takes into this set. Its own symbols come first."""
        constraints = self._after(inner, self.constraints)
        return IntegerSet(inner.dims, self.symbols + inner.symbols, constraints, self.equalities)

    def spell(self) -> str:
        pairs = zip(self.constraints, self.equalities)
        constraints = ", ".join([f"{each} {'==' if equal else '>='} 0" for each, equal in pairs])
        return f"affine_set<{self._spell_inputs()} : ({constraints})>"
