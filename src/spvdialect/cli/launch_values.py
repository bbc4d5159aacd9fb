"""The numbers, bindings and samplers in the flags of `run`."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError
from typing import Any, get_args

from spvdialect.errors import Error
from spvdialect.runner.formats import FORMATS
from spvdialect.runner.memory import Slot
from spvdialect.runner.registry import check_name
from spvdialect.runner.sampler import Address, Border, Filter, Sampler


def number(text: str) -> float:
    if text in ("true", "false"):
        return text == "true"
    try:
        if "0x" in text:
            return int(text, 16)
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    except ValueError:
        raise ArgumentTypeError(f"'{text}' is not a number") from None


def numbers(text: str) -> list[float]:
    return [number(each.strip()) for each in text.split(",")]


def counts(text: str) -> list[int]:
    if not re.fullmatch(r" *\d{1,10} *(, *\d{1,10} *){0,2}", text):
        raise ArgumentTypeError(f"expected X, X,Y or X,Y,Z, not '{text}'")
    return [int(each) for each in text.split(",")]


def setting(text: str) -> tuple[int | str, float]:
    key, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError(f"expected ID=VALUE or NAME=VALUE, not '{text}'")
    return int(key) if key.isdecimal() else key, number(value)


def pushed(text: str) -> list[float | str]:
    """Numbers, and the files that are marked `@`."""
    words = [each.strip() for each in text.split(",")]
    return [word[1:] if word.startswith("@") else number(word) for word in words]


def device(text: str) -> str:
    try:
        return check_name(text)
    except Error as error:
        raise ArgumentTypeError(str(error)) from None


def split_slot(text: str) -> tuple[Slot | None, str]:
    """A leading `[SET:]BINDING=`, and the rest."""
    if named := re.match(r"(?:(\d{1,10}):)?(\d{1,10})=", text):
        return (int(named[1] or 0), int(named[2])), text[named.end() :]
    return None, text


def image_format(text: str) -> tuple[Slot, str]:
    slot, name = split_slot(text)
    if slot is None or name not in FORMATS:
        raise ArgumentTypeError(f"expected BINDING= and one of {', '.join(FORMATS)}, not '{text}'")
    return slot, name


def sampler(text: str) -> tuple[Slot, Sampler]:
    """Filters go by their order: magnifying, minifying, then between levels."""
    slot, rest = split_slot(text)
    words = [each.strip() for each in rest.split(",")]
    kinds = get_args(Filter), get_args(Address), get_args(Border), ("unnormalized",)
    filters, modes, borders, flags = found = [[w for w in words if w in kind] for kind in kinds]
    if slot is None or sum(map(len, found)) < len(words) or len(filters) > 3 or len(borders) > 1:
        known = ", ".join(word for kind in kinds for word in kind)
        raise ArgumentTypeError(f"expected BINDING= and some of {known}, not '{text}'")
    options: dict[str, Any] = dict(zip(("filter", "min_filter", "mip_filter"), filters))
    options.update(zip(("border",), borders), address=modes or "clamp_to_edge")
    try:
        return slot, Sampler(**options, unnormalized=bool(flags))
    except Error as error:
        raise ArgumentTypeError(str(error)) from None
