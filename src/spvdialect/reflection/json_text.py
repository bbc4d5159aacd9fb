"""A shader's interface as JSON. The standard encoder recurses, and structs nest too deeply."""

from __future__ import annotations

import json

from spvdialect.recursion import recursive
from spvdialect.reflection.model import ShaderInfo

_MAX_INDENT = 64


def to_json(shader: ShaderInfo) -> str:
    pieces: list[str] = []
    _write(shader.to_dict(), 0, pieces)
    return "".join([*pieces, "\n"])


@recursive
def _write(item: object, depth: int, pieces: list[str]) -> None:
    if isinstance(item, dict) and item:
        brackets, parts = "{}", [(f"{json.dumps(key)}: ", part) for key, part in item.items()]
    elif isinstance(item, list) and item:
        brackets, parts = "[]", [("", part) for part in item]
    else:
        pieces.append(json.dumps(item))
        return
    for number, (label, part) in enumerate(parts):
        pieces.append(("," if number else brackets[0]) + _new_line(depth + 1) + label)
        _write(part, depth + 1, pieces)
    pieces.append(_new_line(depth) + brackets[1])


def _new_line(depth: int) -> str:
    return "\n" + "  " * min(depth, _MAX_INDENT)
