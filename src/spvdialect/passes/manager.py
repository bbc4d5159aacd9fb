"""Runs passes in order, and verifies after each."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Mapping

from spvdialect.errors import Error, KindError
from spvdialect.ir.core import Operation
from spvdialect.ir.misuse import brief, expect
from spvdialect.passes.registry import Pass, find_pass, is_users

_ANY_OP = "any"


class _Step:
    """A pass, with the names of the ops that lead from the root to those it runs on."""

    def __init__(
        self, name: str, function: Pass, options: Mapping[str, object], path: tuple[str, ...]
    ) -> None:
        self.name = name
        self.function = function
        self.options = options
        self.path = path

    def targets(self, root: Operation) -> list[Operation]:
        ops = [root]
        for name in self.path[1:] if self.path[:1] in ((root.name,), (_ANY_OP,)) else self.path:
            inside = (o for op in ops for r in op.regions for b in r.blocks for o in b.ops)
            ops = [op for op in inside if op.name == name or (name == _ANY_OP and op.regions)]
        return ops


class PassManager:
    """`PassManager("convert-scf-to-spirv").run(op)`.

    A pipeline is written as for MLIR: `builtin.module(a, spirv.module(b{option=1}))`.
    `after_each` is called with a pass's name and the root; `timings` gains names and seconds.
    """

    def __init__(
        self,
        pipeline: str = "",
        *,
        verify: bool = True,
        after_each: Callable[[str, Operation], None] | None = None,
    ) -> None:
        self.timings: list[tuple[str, float]] = []
        self._steps: list[_Step] = []
        self._verify = verify
        self._after_each = after_each
        self.add(pipeline)

    def add(self, step: str | Pass) -> None:
        """Appends a pipeline or a function."""
        if callable(step):
            self._steps.append(_Step(getattr(step, "__name__", "pass"), step, {}, ()))
            return
        if not isinstance(step, str):
            raise KindError(f"a pipeline is a string or a function, not {brief(step)}")
        if not step:  # which spares most runs compiling the pattern
            return
        path: list[str] = []
        for token in re.findall(r"[\w.-]+\s*(?:\(|\{[^{}]*\})?|\S", step):
            if token.endswith("(") and len(token) > 1:
                path.append(token[:-1].strip())
            elif token == ")" and path:
                path.pop()
            elif token[0].isalnum():
                name, _, options = token.rstrip("}").partition("{")
                self._add_named(name.strip(), options, tuple(path))
            elif token != ",":
                raise Error(f"unexpected '{token}' in the pass pipeline")
        if path:
            raise Error(f"the pass pipeline does not close '{path[-1]}('")

    def _add_named(self, name: str, text: str, path: tuple[str, ...]) -> None:
        function = find_pass(name)
        options = {}
        if text or is_users(name):  # a built-in pass needs none, and `inspect` is slow to import
            from spvdialect.passes.options import read_options

            options = read_options(name, function, text)
        self._steps.append(_Step(name, function, options, path))

    def run(self, root: Operation) -> None:
        expect(root, Operation, "what passes run on")
        for step in self._steps:
            start = time.perf_counter()
            for op in step.targets(root):
                step.function(op, **step.options)
            if self._verify:
                root.verify()
            self.timings.append((step.name, time.perf_counter() - start))
            if self._after_each:
                self._after_each(step.name, root)
