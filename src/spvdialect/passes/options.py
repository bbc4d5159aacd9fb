"""A pass's options: the parameters of its function after the first, read by their annotations."""

from __future__ import annotations

import enum
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import isinf
from pathlib import Path
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from spvdialect.errors import Error
from spvdialect.passes.registry import Pass

_TRUTHS = {"true": True, "false": False, "1": True, "0": False}


class _Kind(NamedTuple):
    """`read` raises ValueError or KeyError for text that is not of the kind."""

    shown: str
    wanted: str
    read: Callable[[str], Any]


def _read_float(text: str) -> float:
    number = float(text)
    if isinf(number) and "inf" not in text.lower():  # it has overflowed
        raise ValueError
    return number


_TEXT = _Kind("TEXT", "text", str)
_PLAIN = {
    bool: _Kind("true|false", "true or false", _TRUTHS.__getitem__),
    int: _Kind(
        "N", "a number, and a whole one", lambda text: int(text, 16 if "0x" in text else 10)
    ),
    float: _Kind("X", "a number", _read_float),
    Path: _Kind("PATH", "a path", Path),
}


def _one_of(choices: Mapping[str, object]) -> _Kind:
    return _Kind("|".join(choices), " or ".join(choices), choices.__getitem__)


def _read_list(item: _Kind, container: Callable[[Any], Any], text: str) -> Any:
    return container(map(item.read, text.split(",") if text else ()))


def _read_either(kinds: Sequence[_Kind], text: str) -> Any:
    for kind in kinds[:-1]:
        with suppress(ValueError, KeyError):
            return kind.read(text)
    return kinds[-1].read(text)


def _read_dotted(kinds: Sequence[_Kind], text: str) -> Any:
    return tuple([kind.read(each) for kind, each in zip(kinds, text.split("."), strict=True)])


def _side_of_pair(hint: Any) -> _Kind:
    """A union is the first of its members that fits, and a tuple has dots between its own."""
    origin, kinds = get_origin(hint), [_side_of_pair(each) for each in get_args(hint)]
    if origin not in (Union, UnionType, tuple):
        return _kind_of(hint)
    mark, read = (".", _read_dotted) if origin is tuple else ("|", _read_either)
    shown = mark.join([kind.shown for kind in kinds])
    return _Kind(shown if origin is tuple else f"({shown})", shown, partial(read, kinds))


def _read_pairs(key: _Kind, value: _Kind, text: str) -> Any:
    pairs = [each.rsplit(":", 1) for each in text.split(",")] if text else []
    found = {key.read(left.strip()): value.read(right.strip()) for left, right in pairs}
    if len(found) < len(pairs):
        raise KeyError
    return found


def _kind_of(hint: Any) -> _Kind:
    """An option with no annotation, or with one that is not known here, gets its text."""
    origin, arguments = get_origin(hint), [each for each in get_args(hint) if each is not NoneType]
    if origin in (Union, UnionType) and len(arguments) == 1:
        return _kind_of(arguments[0])
    if origin is Literal:
        return _one_of({str(choice): choice for choice in arguments})
    if origin in (list, tuple, Sequence):
        item = _kind_of(arguments[0])
        read = partial(_read_list, item, tuple if origin is tuple else list)
        return _Kind(f"{item.shown},...", f"a list, each of which is {item.wanted}", read)
    if origin in (dict, Mapping):
        key, value = map(_side_of_pair, arguments)
        shown = f"{key.shown}:{value.shown},..."
        return _Kind(shown, f"{shown} with each key once", partial(_read_pairs, key, value))
    if isinstance(hint, enum.EnumMeta):
        return _one_of(hint.__members__)
    return _PLAIN.get(hint, _TEXT)


class _Option(NamedTuple):
    kind: _Kind
    default: object


def _options(function: Pass) -> dict[str, _Option]:
    """By their names on a command line. `**` stands for any other that it takes."""
    found = {}
    for parameter in list(inspect.signature(function).parameters.values())[1:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            found["**"] = _Option(_TEXT, None)
        elif parameter.kind is not parameter.VAR_POSITIONAL:
            kind = _kind_of(_hint(function, parameter.annotation))
            found[parameter.name.replace("_", "-")] = _Option(kind, parameter.default)
    return found


def _hint(function: Pass, annotation: object) -> object:
    """One at a time: another may name what its module imports only for type checkers."""
    holder = SimpleNamespace(__annotations__={"it": annotation})
    try:
        return get_type_hints(holder, getattr(inspect.unwrap(function), "__globals__", {}))["it"]
    except NameError:
        return str


def read_options(name: str, function: Pass, text: str) -> dict[str, Any]:
    """The keyword arguments for `a=1 b c="x y"`."""
    options, given = _options(function), {}
    for key, has_value, value in re.findall(
        r"""([^\s=]*)(=?)("[^"]*"|'[^']*'|\S*)\s*""", text.strip()
    )[:-1]:
        option = options.get(key.replace("_", "-")) or options.get("**")
        if option is None:
            known = f"; it has {', '.join(options)}" * bool(options)
            raise Error(f"pass '{name}' has no option '{key}'{known}")
        value = value[1:-1] if value[:1] in ("'", '"') else value if has_value else "true"
        try:
            given[key.replace("-", "_")] = option.kind.read(value)
        except (ValueError, KeyError):
            message = f"option '{key}' of pass '{name}' must be {option.kind.wanted}, not '{value}'"
            raise Error(message) from None
    for key, option in options.items():
        if option.default is inspect.Parameter.empty and key.replace("-", "_") not in given:
            raise Error(f"pass '{name}' needs its option '{key}'")
    return given


def _default_note(default: object) -> str:
    if default is inspect.Parameter.empty:
        return " (needed)"
    items = default if isinstance(default, list | tuple) else [] if default is None else [default]
    words = (each.name if isinstance(each, enum.Enum) else str(each) for each in items)
    shown = ",".join(word.lower() if word in ("True", "False") else word for word in words)
    return shown and f" (default: {shown})"


def describe(name: str, function: Pass) -> list[str]:
    """Lines for `--help`."""
    summary = (inspect.getdoc(function) or "").partition("\n")[0]
    lines = [f"  --{name}", *[f"      {summary}"] * bool(summary)]
    for key, (kind, default) in _options(function).items():
        lines += [f"      {key}={kind.shown}{_default_note(default)}"] * (key != "**")
    return lines
