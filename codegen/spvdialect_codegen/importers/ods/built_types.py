"""Code that builds a type, as an expression. Only the simplest is understood; the rest gives ""."""

from __future__ import annotations

import re
from collections.abc import Callable

from spvdialect_codegen.importers.ods.definitions import Definitions
from spvdialect_codegen.naming import snake_case

_BUILDER = r"\$_builder\."
_SCALARS: dict[str, Callable[..., str]] = {
    rf"{_BUILDER}getIntegerType\((\d+)\)": "i{}".format,
    rf"{_BUILDER}get(I\d+|B?F\d+|Index)Type\(\)": str.lower,
    rf"{_BUILDER}getType<BFloat16Type>\(\)": lambda: "bf16",
}


class BuiltTypes:
    """For the ops of one dialect."""

    def __init__(self, dialect: str, definitions: Definitions) -> None:
        self._dialect = dialect
        self._definitions = definitions

    def expression(self, code: str, subject: str = "") -> str:
        """`subject` is the part whose type `@` stands for."""
        if code == "@":
            return subject
        for pattern, spell in _SCALARS.items():
            if scalar := re.fullmatch(pattern, code):
                return spell(*scalar.groups())
        if vector := re.fullmatch(r"VectorType::get\(\{(\d+)\},(.*)\);?", code):
            element = self.expression(vector[2], subject)
            return element and f"VectorType([{vector[1]}], {element})"
        if field := re.fullmatch(r"cast<([\w:]+)>\(@\)\.get(\w+)\(\)", code):
            name = snake_case(field[2])
            return f"{subject}.{name}" if name in self._class(field[1])[1] else ""
        if made := re.fullmatch(rf"(?:{_BUILDER}getType<([\w:]+)>|([\w:]+)::get)\((.*)\)", code):
            name, parameters = self._class(made[1] or made[2])
            argument = self.expression(made[3], subject)
            if name and len(parameters) == bool(argument) == bool(made[3]):
                return f"{name}({argument})"
        return ""

    def _class(self, cpp_name: str) -> tuple[str, list[str]]:
        """Its name in a spec and its parameters, if they have come along."""
        record = self._definitions.record_of(cpp_name, self._dialect)
        item = self._definitions.item(record, self._dialect) if record else None
        if not (item and item.origin) or "syntax" in item.lost:
            return "", []
        return item.name_in(self._dialect), [*map(snake_case, item.keys.get("parameters", ()))]
