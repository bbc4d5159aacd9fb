"""Names what lines mention. Partners share a name, and nothing else does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from spvdialect.compare.items import HOLE, Item, Line, Mention
from spvdialect.ir.core import Block
from spvdialect.ir.strings import printable, quote_if_needed
from spvdialect.ir.symbols import NameSupply

_MAX_INDENT = 64


class Names:
    """Each is made when it is first needed, from a hint or else a number."""

    def __init__(self, partners: Mapping[Mention, Mention], hints: Mapping[Mention, str]) -> None:
        self._partners, self._hints = partners, hints
        self._names: dict[Mention, str] = {}
        self._supply = NameSupply()
        self._counts: Counter[str] = Counter()

    def of(self, mention: Mention) -> str:
        if mention not in self._names:
            partner = self._partners.get(mention, mention)
            sigil, stem = _style(mention)
            hint = self._hints.get(mention) or self._hints.get(partner)
            if not hint:
                hint = f"{stem}{self._counts[stem]}"
                self._counts[stem] += 1
            name = self._supply.fresh(sigil + hint)[1:]
            spelled = name if name.isascii() and name.isdigit() else quote_if_needed(name)
            self._names[mention] = self._names[partner] = sigil + spelled
        return self._names[mention]


def _style(mention: Mention) -> tuple[str, str]:
    if isinstance(mention, Item):
        return "!" if mention.kind == "struct" else "@", mention.kind
    return ("^", "bb") if isinstance(mention, Block) else ("%", "")


def spell(line: Line, items: Names, locals: Names) -> str:
    names = [(items if isinstance(each, Item) else locals).of(each) for each in line.mentions]
    text = "".join(map(str.__add__, line.text.split(HOLE), [*names, ""]))
    comment = line.comment and f"  // {printable(line.comment)}"
    return "  " * min(line.depth, _MAX_INDENT) + text + comment
