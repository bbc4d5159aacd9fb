"""What an op takes over from its families."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from spvdialect_codegen.frozen import changed
from spvdialect_codegen.language.syntax import parse
from spvdialect_codegen.problems import Text
from spvdialect_codegen.spec.schema import OpSpec

_ADDED_TO = ("traits", "verify")
_INPUTS = ("operands", "attributes", "successors", "regions")


def overlay(base: OpSpec, top: OpSpec) -> OpSpec:
    """Mappings merge by key, traits and verifiers add up, and the rest is replaced."""
    merged: dict[str, Any] = {}
    for name, over in vars(top).items():
        if over is None or (not over and type(over) in (dict, list)):
            continue
        if isinstance(over, dict):
            merged[name] = getattr(base, name) | over
        elif name in _ADDED_TO:
            merged[name] = list(dict.fromkeys(getattr(base, name) + over))
        else:
            merged[name] = over
    if "pure" in top.traits and "pure" not in base.traits:
        merged["effects"] = top.effects
    if top.format:
        merged["syntax"] = top.syntax
    return changed(base, **merged)


def fitted_to(own: OpSpec, family: OpSpec) -> OpSpec:
    """The family, less what the built-in specs cannot know of a user's op with parts of its own.

    So a built-in family may come to say more without breaking the specs that use it.
    """
    if not any(text.file.is_built_in for text in (*family.requires, *family.effects)):
        return family
    anew = _changed_parts(own, family)
    requires = {
        text: message
        for text, message in family.requires.items()
        if not text.file.is_built_in or anew.isdisjoint(node.path for node in parse(text).walk())
    }
    family = replace(family, requires=requires)
    if own.effects or not (anew or any(getattr(own, role) for role in _INPUTS)):
        return family
    if not all(effect.file.is_built_in for effect in family.effects):
        return family
    # Silence is safe, but for a pure op, which would then count as speculatable.
    doubts = {e: [Text.at("false", e.place)] for e, given in family.effects.items() if given}
    return replace(family, effects=doubts if "pure" in family.traits else {})


def _changed_parts(own: OpSpec, family: OpSpec) -> set[str]:
    """Those that the op defines anew, or whose type variable it does."""
    roles = (*_INPUTS, "results")
    parts = {name: text for role in roles for name, text in getattr(family, role).items()}
    before = parts | family.vars
    anew = {
        str(name)
        for role in (*roles, "vars")
        for name, text in getattr(own, role).items()
        if before.get(name, text) != text
    }
    variables = anew.intersection(family.vars)
    return anew | {n for n, text in parts.items() if variables & {*re.findall(r"\w+", text)}}
