"""What a dialect's `__init__.py` and its stub list: where each class is, and what finds it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spvdialect_codegen.model import Dialect, Symbol
from spvdialect_codegen.render import python

_FEW = 12


def exports(dialect: Dialect) -> dict[str, list[str]]:
    """The names in each module, as isort orders both."""
    found: dict[str, list[str]] = defaultdict(list)
    for name, module in sorted(_homes(dialect), key=lambda home: python.import_order(home[0])):
        found[module].append(name)
    return dict(sorted(found.items(), key=lambda item: (item[0][0] == ".", item[0])))


def tables(dialect: Dialect) -> dict[str, list[str]]:
    """The lines of each `Listing` that the runtime's `Dialect` takes."""
    types = [each for each in dialect.definitions if each.is_type]
    attributes = dialect.enums + [each for each in dialect.definitions if not each.is_type]
    return {
        "exports": _lines(_homes(dialect)),
        "ops": _lines(
            (name, op.symbol) for op in dialect.ops for name in (op.mnemonic, *op.aliases)
        ),
        "types": _lines((each.mnemonic.partition(".")[2], each.symbol) for each in types),
        "attributes": _lines((each.mnemonic.partition(".")[2], each.symbol) for each in attributes),
        "opcodes": _lines(_opcodes(dialect)),
        "traits": _lines(_traits(dialect)),
    }


def _homes(dialect: Dialect) -> Iterator[tuple[str, str]]:
    kinds = dialect.enums, dialect.added_cases, dialect.definitions, dialect.interfaces, dialect.ops
    for kind in kinds:
        for each in kind:
            yield each.symbol.name, python.import_source(each.symbol, dialect.name)[0]


def _opcodes(dialect: Dialect) -> Iterator[tuple[tuple[str, int], Symbol]]:
    for each in dialect.definitions:
        if each.opcode is not None:
            yield ("", each.opcode), each.symbol
    for op in dialect.ops:
        if op.encoding:
            yield (str(op.encoding.instruction_set), op.encoding.opcode), op.symbol


def _traits(dialect: Dialect) -> Iterator[tuple[str, str]]:
    """The ops that have each trait, or `*` where they are too many to spare much loading."""
    having: dict[str, list[str]] = defaultdict(list)
    for op in dialect.ops:
        for trait in op.traits:
            having[trait].append(op.symbol.name)
    for trait, names in sorted(having.items()):
        yield trait, " ".join(names) if len(names) <= _FEW else "*"


def _lines(entries: Iterable[tuple[object, object]]) -> list[str]:
    return [python.literal(f"{key}: {word}")[1:-1] for key, word in dict(entries).items()]
