"""The section `{-# ... #-}` of a file, which holds the bytes of `dense_resource` constants."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, Attribute, StringAttr, false, true
from spvdialect.ir.checks import as_a
from spvdialect.ir.core import Operation
from spvdialect.ir.elements import DenseResourceAttr
from spvdialect.ir.interned import Interned
from spvdialect.ir.strings import quote_if_needed
from spvdialect.ir.symbol_references import held_by
from spvdialect.text.generic import RESOURCES
from spvdialect.text.hexadecimal import from_hexadecimal

if TYPE_CHECKING:
    from spvdialect.text.attribute_parser import AttributeParser

_OPENING, _CLOSING = ["{", "-", "#"], ["#", "-", "}"]
_DIALECTS, _EXTERNAL = "dialect_resources", "external_resources"
_BLOBS = (_DIALECTS, "builtin")
_ALIGNMENT_BYTES = 4

_Entries = dict[tuple[str, str], dict[str, Attribute]]
"""By the part of the section and the owner, then by key."""


def take_sections(p: AttributeParser) -> tuple[dict[int, int], ArrayAttr | None]:
    """Reads them ahead of the ops, which need `p.blobs`.

    Gives the end of each section by its start, and what the module is to carry along: the
    resources of others, and blobs that opaque text may name.
    """
    ends, entries = dict[int, int](), _Entries()
    for place, token in enumerate(p.tokens):
        if token == "#" and p.tokens[place - 2 : place + 1] == _OPENING:
            p.position = place + 1
            if not p.at("#"):
                p.separated(lambda: _part(p, entries))
            for mark in _CLOSING:
                p.expect(mark)
            ends[place - 2] = p.position
    p.position = 0
    if not p.allow_unregistered:
        entries.pop(_BLOBS, None)
    # Rows, since a dictionary would lose their order.
    rows = [
        ArrayAttr((*map(StringAttr, (part, owner, key)), value))
        for (part, owner), own in entries.items()
        for key, value in own.items()
    ]
    return ends, ArrayAttr(rows) if rows else None


def _part(p: AttributeParser, entries: _Entries) -> None:
    def owner() -> None:
        start, name = p.position, p.keyword()
        if part == _DIALECTS and name != "builtin" and not p.allow_unregistered:
            raise p.error(f"dialect '{name}' has no resources that are known", start)
        p.expect(":")
        found = p.delimited("{", lambda: _entry(p, (part, name) == _BLOBS), "}")
        entries.setdefault((part, name), {}).update(found)

    if p.peek() not in (_DIALECTS, _EXTERNAL):
        raise p.error(f"unknown key '{p.peek()}' in file metadata dictionary")
    part = p.keyword()
    p.expect(":")
    p.delimited("{", owner, "}")


def _entry(p: AttributeParser, is_blob: bool) -> tuple[str, Attribute]:
    key = p.keyword_or_string()
    p.expect(":")
    if not is_blob and p.peek() in ("true", "false"):
        return key, true if p.boolean() else false
    start, text = p.position, p.string()
    if is_blob:
        try:
            data = from_hexadecimal(text)
        except Mismatch:
            raise p.error(f"expected hex string blob for key '{key}'", start) from None
        alignment = int.from_bytes(data[:_ALIGNMENT_BYTES], "little")
        if len(data) < _ALIGNMENT_BYTES or alignment.bit_count() > 1:
            wanted = "to encode alignment in first 4 bytes, as a power of 2"
            raise p.error(f"expected hex string blob for key '{key}' {wanted}", start)
        p.blobs[key] = data[_ALIGNMENT_BYTES:], alignment or 1
    return key, StringAttr(text)


def spell_section(root: Operation, text: str) -> str:
    """What must follow `text`, which is that of `root`."""
    entries: _Entries = {_BLOBS: _blobs_in(root)}
    kept = root.attributes.get(RESOURCES)
    for row in kept.elements if isinstance(kept, ArrayAttr) else ():
        *names, value = as_a(row, ArrayAttr).elements
        part, owner, key = (as_a(name, StringAttr).value for name in names)
        if (part, owner) != _BLOBS or f"dense_resource<{quote_if_needed(key)}>" in text:
            entries.setdefault((part, owner), {}).setdefault(key, value)
    parts: dict[str, list[str]] = {}
    for (part, owner), own in entries.items():
        if lines := [f"      {quote_if_needed(key)}: {value}" for key, value in own.items()]:
            parts.setdefault(part, []).append(_braced(owner, lines, "    "))
    body = ",\n".join([_braced(part, owners, "  ") for part, owners in parts.items()])
    return body and f"\n\n{{-#\n{body}\n#-}}"


def _braced(name: str, items: list[str], indent: str) -> str:
    inside = ",\n".join(items)
    return f"{indent}{name}: {{\n{inside}\n{indent}}}"


def _blobs_in(root: Operation) -> dict[str, Attribute]:
    blobs: dict[str, Attribute] = {}
    seen: set[Interned] = set()
    for op in root.walk():
        inside = [*(operand.type for operand in op.operands), *held_by(op)]
        for each in inside:
            if each in seen:
                continue
            seen.add(each)
            inside += each.parts()
            if isinstance(each, DenseResourceAttr) and each.data is not None:
                data = each.alignment.to_bytes(_ALIGNMENT_BYTES, "little") + each.data
                blob = StringAttr(f"0x{data.hex().upper()}")
                if blobs.setdefault(each.name, blob) is not blob:
                    raise op.error(
                        f"has other bytes for the resource '{each.name}' than an earlier op"
                    )
    return blobs
