"""Jinja, without the work that these templates do not need: a fifth of the time of a run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse
from operator import attrgetter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame, MacroRef

_HERE = Path(__file__).parent
_BEFORE_TEXT = re.compile(r"\n(?=.)")


class _PlainPython(CodeGenerator):
    """`a.b` never means `a["b"]`, nor the reverse, and no function asks for the context."""

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write("[")
        self.visit(node.arg, frame)
        self.write("]")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        assert not (forward_caller or node.dyn_args or node.dyn_kwargs)
        self.visit(node.node, frame)
        self.write("(")
        for argument in (*node.args, *node.kwargs):
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        """The function itself, unless it needs a `Macro` to fill in its defaults."""
        if macro_ref.node.defaults:
            super().macro_def(macro_ref, frame)
        else:
            self.write("macro")


class _Bytecode(FileSystemBytecodeCache):
    """Lies with Python's own, and like that is done without where it cannot be written."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _indent(text: str, width: int, first: bool = False) -> str:
    return " " * width * first + _BEFORE_TEXT.sub("\n" + " " * width, text)


class Engine(Environment):
    code_generator_class = _PlainPython

    def __init__(self) -> None:
        super().__init__(
            loader=FileSystemLoader(_HERE / "templates"),
            bytecode_cache=_Bytecode(str(_HERE / "__pycache__"), "compiled-%s.cache"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.filters.update(
            list=list,
            indent=_indent,
            map=self._map,
            join=self._join,
            selectattr=lambda items, *test: filter(self._test(*test), items),
            rejectattr=lambda items, *test: filterfalse(self._test(*test), items),
        )

    def _map(self, items: Iterable[Any], name: str = "", attribute: str = "") -> Iterator[Any]:
        return map(attrgetter(attribute) if attribute else self.filters[name], items)

    def _join(self, items: Iterable[Any], separator: str = "", attribute: str = "") -> str:
        return separator.join(map(str, map(attrgetter(attribute), items) if attribute else items))

    def _test(self, attribute: str, name: str = "", *others: object) -> Callable[[Any], Any]:
        get = attrgetter(attribute)
        tests: dict[str, Any] = self.tests
        return (lambda item: tests[name](get(item), *others)) if name else get
