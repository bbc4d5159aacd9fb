"""Finds what ops have in common, and moves it into families."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from spvdialect_codegen.importers.ods.draft import Draft, Item
from spvdialect_codegen.naming import snake_case

_OWN = ("summary", "class", "family")
_FACTS = ("traits", "effects")
_LEAST_SAVED = 50
"""Characters in each op, for a family to be worth its name."""


def gather_families(draft: Draft) -> None:
    """First ops with the same parts; then what is left, by its class in ODS and its format."""
    ops = [item for item in draft.items if item.section == "ops"]
    _gather(draft, ops, _shape, lambda key: key not in _OWN)
    roots = [i for i in draft.items if i.section in ("ops", "families") and "family" not in i.keys]
    _gather(draft, roots, _class_and_format, lambda key: key in (*_FACTS, "format"))


def _shape(item: Item) -> str:
    return repr([each for each in item.keys.items() if each[0] not in _OWN + _FACTS and each[1]])


def _class_and_format(item: Item) -> str:
    return repr((_classes(item)[-1:], item.keys.get("format")))


def _classes(item: Item) -> list[str]:
    """Those between `Op` and the record."""
    below = item.classes[item.classes.index("Op") + 1 :] if "Op" in item.classes else []
    return [name for name in below if name not in ("Arguments", "Results")]


def _gather(
    draft: Draft,
    items: list[Item],
    group_of: Callable[[Item], str],
    may_move: Callable[[str], bool],
) -> None:
    groups: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in items:
        groups[item.dialect, group_of(item)].append(item)
    for first, *others in groups.values():
        members = [first, *others]
        shared = {key: _shared(key, members) for key in first.keys if may_move(key)}
        shared = {key: value for key, value in shared.items() if value}
        if len(repr(shared)) < _LEAST_SAVED or not others:
            continue
        classes = [name for name in first.classes if all(name in each.classes for each in others)]
        family = draft.add(first.dialect, "families", _name(members, classes, items), first.origin)
        family.keys, family.classes = shared, classes
        for member in members:
            own = {key: value for key, value in member.keys.items() if key not in shared}
            if "traits" in shared:
                own["traits"] = [t for t in member.keys["traits"] if t not in shared["traits"]]
            member.keys = {"family": family.name, **own}


def _shared(key: str, members: Sequence[Item]) -> Any:
    first, *others = (member.keys.get(key) for member in members)
    if key == "traits":
        return [trait for trait in first or () if all(trait in (each or ()) for each in others)]
    return first if all(each == first for each in others) else None


def _name(members: Sequence[Item], classes: list[str], everyone: Sequence[Item]) -> str:
    """After their class, if they are most of it; or else after the first of them."""
    for name in _classes(Item("", "", "", "", classes=classes))[::-1]:
        stem = snake_case(re.sub(r"^[A-Za-z0-9]+_|Op(Base)?$|Base$", "", name))
        if stem and 2 * len(members) > sum(name in each.classes for each in everyone):
            return stem
    return f"like_{snake_case(members[0].name).removeprefix('like_')}"
