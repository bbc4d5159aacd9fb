"""Finds the printf calls of a shader, for which neither device has an output."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import StringAttr
from spvdialect.ir.core import Operation


def printf_warnings(functions: Iterable[Operation]) -> Iterator[str]:
    for function in functions:
        for op in function.walk(spirv.ExtInstOp):
            if op.set == "NonSemantic.DebugPrintf":
                format = next((str(w) for w in op.words or () if isinstance(w, StringAttr)), "...")
                yield f"{op.location}: printf({format}) is dropped: `run` prints nothing"
