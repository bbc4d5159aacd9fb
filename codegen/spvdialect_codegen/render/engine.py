"""Jinja, without the work that these templates do not need: a sixth of the time of a run."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.runtime import Context

_HERE = Path(__file__).parent


class _PlainCalls(Context):
    def call(self, function: Any, /, *args: Any, **keywords: Any) -> Any:
        """No function here asks to be passed the context."""
        keywords.pop("_loop_vars", None)
        return function(*args, **keywords)


class _Bytecode(FileSystemBytecodeCache):
    """Lies with Python's own, and like that is done without where it cannot be written."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class Engine(Environment):
    context_class = _PlainCalls
    # `a.b` never means `a["b"]`.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Filters such as `selectattr` come here too. Jinja would try `obj[argument]` first."""
        if isinstance(argument, str) and not isinstance(obj, dict):
            return getattr(obj, argument)
        return obj[argument]

    def __init__(self) -> None:
        super().__init__(
            loader=FileSystemLoader(_HERE / "templates"),
            bytecode_cache=_Bytecode(str(_HERE / "__pycache__")),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
