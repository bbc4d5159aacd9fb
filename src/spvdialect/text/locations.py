"""Reads locations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.location_attributes import (
    CallSiteLoc,
    FileLoc,
    FusedLoc,
    LocationAttr,
    NameLoc,
    UnknownLoc,
)
from spvdialect.text.cursor import DIGITS

if TYPE_CHECKING:
    from spvdialect.text.attribute_parser import AttributeParser


def parse_location(p: AttributeParser) -> LocationAttr:
    """What follows `loc`."""
    p.expect("(")
    found = _instance(p)
    p.expect(")")
    return found


def _instance(p: AttributeParser) -> LocationAttr:
    start = p.position
    try:
        return p.nested(lambda: _kinds(p))
    except Mismatch as mismatch:
        raise p.error(str(mismatch), start) from None


def _kinds(p: AttributeParser) -> LocationAttr:
    if p.peek()[:1] == "#":
        return as_location(p.attribute())
    if p.accept("unknown"):
        return UnknownLoc()
    if p.accept("callsite"):
        p.expect("(")
        callee = _instance(p)
        p.expect("at")
        caller = _instance(p)
        p.expect(")")
        return CallSiteLoc(callee, caller)
    if p.accept("fused"):
        metadata = None
        if p.accept("<"):
            metadata = p.typed_attribute()
            p.expect(">")
        return FusedLoc.joining(p.delimited("[", lambda: _instance(p), "]"), metadata)
    if p.peek()[:1] != '"':
        raise p.expected("location instance")
    name = p.string()
    if p.accept(":"):
        return _place(p, name)
    return NameLoc(name, parse_location(p)) if p.at("(") else NameLoc(name)


def as_location(attribute: object) -> LocationAttr:
    if not isinstance(attribute, LocationAttr):
        raise Mismatch(f"expected location, but found '{attribute}'")
    return attribute


def _place(p: AttributeParser, file: str) -> FileLoc:
    line = p.integer()
    if not p.accept(":"):
        return FileLoc(file, line)
    column = p.integer()
    if not p.accept("to"):
        return FileLoc(file, line, column)
    last_line = p.integer() if p.peek()[:1] in DIGITS else line
    p.expect(":")
    return FileLoc(file, line, column, (last_line, p.integer()))
