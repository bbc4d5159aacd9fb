"""Moves what ops have in common into families: by their classes in ODS, then by their parts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from spvdialect_codegen.importers.ods.draft import APART, Draft, Item
from spvdialect_codegen.naming import snake_case

_OWN = ("summary", "description", "class", "family")
_FACTS = ("traits", "effects")
_COST_OF_ENTRY, _COST_OF_KEY = 40, 15
"""In characters: of a family, and of `family:` in an op that had none."""


def gather_families(draft: Draft) -> None:
    ops = [item for item in draft.items if item.section == "ops"]
    for members in _grouped(ops, lambda op: op.dialect).values():
        _gather(draft, members, 0, "")


def _gather(draft: Draft, ops: list[Item], depth: int, stem: str) -> None:
    """`ops` agree in their first `depth` classes, the last of which gives the name `stem`."""
    is_named = bool(stem) and _make_family(draft, ops, stem)
    loners = []
    for name, members in _grouped(ops, lambda op: "".join(_classes(op)[depth:][:1])).items():
        if name and members[1:]:
            _gather(draft, members, depth + 1, _stem(name))
        else:
            loners += members
    for members in _grouped(loners, _parts).values():
        is_most = depth > 1 and not is_named and 2 * len(members) > len(ops)
        _make_family(draft, members, stem if is_most else _name(draft, members))


def _grouped(ops: list[Item], key: Callable[[Item], Hashable]) -> dict[Any, list[Item]]:
    groups = defaultdict(list)
    for op in ops:
        groups[key(op)].append(op)
    return groups


def _classes(op: Item) -> list[str]:
    """Those between `Op` and the record."""
    below = op.classes[op.classes.index("Op") + 1 :]
    return [name for name in below if name not in ("Arguments", "Results")]


def _parts(op: Item) -> str:
    return repr([each for each in op.keys.items() if each[0] not in _OWN + _FACTS and each[1]])


def _make_family(draft: Draft, members: list[Item], wish: str) -> bool:
    """Of all that they share, if that makes the file shorter."""
    first = members[0]
    shared = {key: value for key in first.keys if (value := _shared(key, members))}
    parent = first.keys.get("family", "")
    size = sum(len(f"{key}: {value}") for key, value in shared.items())
    cost = _COST_OF_ENTRY + size + (0 if parent else _COST_OF_KEY * len(members))
    if size * len(members) <= cost:
        return False
    family = draft.add(first.dialect, "families", wish, first.origin)
    family.keys = {"family": parent, **shared}
    for member in members:
        own = {key: value for key, value in member.keys.items() if key not in (*shared, "family")}
        if "traits" in shared:
            own["traits"] = [each for each in member.keys["traits"] if each not in shared["traits"]]
        member.keys = {"family": family.name, **own}
    return True


def _shared(key: str, members: Sequence[Item]) -> Any:
    first, *others = (member.keys.get(key) for member in members)
    if key == "traits":
        return [trait for trait in first or () if all(trait in (each or ()) for each in others)]
    return first if key not in _OWN and all(each == first for each in others) else None


def _stem(name: str) -> str:
    """`Toy_BinaryOp` gives `binary`."""
    return snake_case(re.sub(r"^[A-Za-z0-9]+_|Op(Base)?$|Base$", "", name)) or "base"


def _name(draft: Draft, members: Sequence[Item]) -> str:
    """The words that all their names have; or else after the first of them."""
    first, *others = (snake_case(member.name).split("_") for member in members)
    common = "_".join(word for word in first if all(word in each for each in others))
    is_free = common and draft.is_free(members[0].dialect, common + APART["families"])
    return common if is_free else f"like_{'_'.join(first)}"
