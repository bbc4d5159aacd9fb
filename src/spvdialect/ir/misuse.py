"""The words for a slip in a call to the IR."""

from __future__ import annotations

from spvdialect.errors import KindError

_HINTS = {
    # (what was given, what was wanted), by the names of their classes
    ("Operation", "Value"): "use its `.result`",
    ("Value", "Operation"): "use its `.defining_op`",
    ("Value", "Type"): "use its `.type`",
    ("type", "Operation"): "call the class to make one",
    ("Region", "Block"): "use its `.entry`",
    ("Attribute", "Value"): "make a constant op of it",
    ("bool", "Attribute"): "set `unit` for a flag, and delete the key to clear it",
    ("int", "Attribute"): "use `IntegerAttr(value, i32)`",
    ("float", "Attribute"): "use `FloatAttr.of(value, f32)`",
    ("str", "Attribute"): "use `StringAttr(value)`",
    ("Type", "Attribute"): "use `TypeAttr(value)`",
}
_NOUNS = {"Operation": "op", "Iterable": "sequence", "Sequence": "pair", "str": "string"}


def brief(value: object) -> str:
    """A value as a message shows it."""
    from reprlib import Repr

    shortener = Repr()
    shortener.maxstring = shortener.maxother = 80
    return shortener.repr(value)


def wrong_kind(value: object, kind: type, role: str) -> KindError:
    hints = (_HINTS.get((given.__name__, kind.__name__)) for given in type(value).__mro__)
    hint = next((f"; {text}" for text in hints if text), "")
    noun = _NOUNS.get(kind.__name__, kind.__name__.lower())
    article = "an" if noun[0] in "aeiou" else "a"
    return KindError(f"{role} must be {article} {noun}, not {brief(value)}{hint}")


def expect(value: object, kind: type, role: str) -> None:
    """Raises unless `value` is of the class that its role needs."""
    if not isinstance(value, kind):
        raise wrong_kind(value, kind, role)
