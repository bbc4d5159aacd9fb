"""The core of the compiler: what it has met so far, and how one sort stands for another."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code, Facts
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.operators import as_type, as_types
from spvdialect_codegen.language.sorts import BOOL, Class, Sort, fits
from spvdialect_codegen.language.syntax import Node


class Conversions:
    """`variables` are the names that the expression may use: parts, or parameters."""

    def __init__(self, names: Names, variables: Mapping[str, Code]) -> None:
        self._names = names
        self._variables = dict(variables)
        self._facts: Facts = {}
        self.used: set[str] = set()
        self.may_be: set[str] = set()
        """`unknown` and `undefined`, where what was compiled so far may have no value."""
        self.needs_constraints = False

    def expect(self, node: Node, wanted: Sort) -> Code:
        return self._converted(self.compile(node, wanted), wanted, node)

    def value(self, node: Node, expected: Sort | None = None) -> Code:
        """What is absent makes the whole expression unknown."""
        return self._known(self.compile(node, expected))

    def compile(self, node: Node, expected: Sort | None = None) -> Code:
        """`expected` only tells whose case a bare name may be."""
        form = getattr(self, f"_{node.form}", None)
        if form is None:
            what = {"constant": "`const`", "keyword": "`name=`"}[node.form]
            raise node.problem(f"{what} cannot stand here")
        code: Code = form(node, expected)
        return code

    def _runtime(self, name: str, sort: Sort, *arguments: str, may_be: str = "") -> Code:
        self.may_be.update(may_be.split())
        return Code(f"{self._names.runtime(name)}({', '.join(arguments)})", sort)

    def _known(self, code: Code) -> Code:
        if not code.sort.is_optional:
            return code
        if code.python in self._facts and code.python.isidentifier():
            return code._replace(sort=code.sort.required)
        return self._runtime("known", code.sort.required, code.python, may_be="unknown")

    def _converted(self, code: Code, wanted: Sort, node: Node) -> Code:
        if not (wanted.is_optional and fits(code.sort, wanted)):
            code = self._known(code)
        if wanted.name == "type":
            code = as_type(code)
        elif wanted.item == sorts.TYPE:
            code = as_types(code)
        elif wanted is BOOL and code.sort is sorts.BIT:
            return Code(f"bool({code.python})", BOOL, opposite=code.negated())
        elif wanted.name in ("bit", "bits") and code.sort is BOOL:
            return self._runtime("Bits", sorts.BIT, code.python, "1")
        if not fits(code.sort, wanted):
            raise node.problem(f"expected {wanted}, but got {code.sort}{advice_on(code.sort)}")
        return self._of_class(code, wanted.of_class) if wanted.of_class else code

    def _of_class(self, code: Code, wanted: Class) -> Code:
        # Python's checkers follow `isinstance` through plain names, but not through calls.
        is_followed = self._facts.get(code.python) == wanted and re.fullmatch(
            r"[\w.]+", code.python
        )
        sort = code.sort._replace(of_class=wanted, is_checked=True)
        if is_followed or code.sort == sort:
            return code._replace(sort=sort)
        return self._runtime("as_a", sort, code.python, self._names.class_code(wanted))

    @contextmanager
    def _assuming(self, facts: Facts) -> Iterator[None]:
        outer, self._facts = self._facts, {**self._facts, **facts}
        yield
        self._facts = outer

    def _common(self, codes: Sequence[Code], node: Node) -> Sort:
        sort = sorts.NEVER
        for code in codes:
            if (both := sorts.common(sort, code.sort)) is None:
                raise node.problem(f"{sort} and {code.sort} have no sort in common")
            sort = both
        return sort


def advice_on(sort: Sort) -> str:
    if sort.name in ("bit", "bits"):
        return "; say signed(...) or unsigned(...)"
    return "; its constraint must tell integers from floats" * (sort is sorts.LANE)
