"""MLIR's string literals. Bytes that are not UTF-8 travel as lone surrogates."""

from __future__ import annotations

import re

_ESCAPES = {byte: f"\\{byte:02X}" for byte in (*range(0x20), ord('"'), *range(0x7F, 0x100))}
_ESCAPES[ord("\\")] = "\\\\"
_NAMED = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}


def to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def quote(text: str) -> str:
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    return f'"{to_bytes(text).decode("latin-1").translate(_ESCAPES)}"'


def unquote(literal: str) -> str:
    """Raises ValueError at an unknown escape."""
    body = literal[1:-1]
    if "\\" not in body:
        return body
    return from_bytes(re.sub(rb"\\([0-9a-fA-F]{2}|.?)", _unescape, to_bytes(body)))


def _unescape(match: re.Match[bytes]) -> bytes:
    if match[1] in _NAMED:
        return _NAMED[match[1]]
    (byte,) = bytes.fromhex(match[1].decode())
    return bytes([byte])


def is_bare(name: str) -> bool:
    """Whether the name can be written without quotes."""
    return name.isascii() and (
        name.isidentifier()
        or (name.replace(".", "_").replace("$", "_").isidentifier() and name[0] not in ".$")
    )


def quote_if_needed(name: str) -> str:
    return name if is_bare(name) else quote(name)


def printable(text: str) -> str:
    """For people to read: control characters and bytes that are not UTF-8 become escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else quote(char)[1:-1] for char in text)


def plain_letters(name: str) -> str:
    """The nearest in ASCII's letters, digits, `_` and `.`. Other scripts go by their numbers."""
    if not name.isascii():
        from unicodedata import combining, normalize

        letters = (char for char in normalize("NFKD", name) if not combining(char))
        name = "".join(char if char.isascii() else f"u{ord(char):04X}" for char in letters)
    return re.sub(r"[^\w.]+", "_", name).strip("_")
