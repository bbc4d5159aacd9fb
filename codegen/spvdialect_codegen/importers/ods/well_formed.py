"""Refuses what is TableGen but no ODS. llvm-tblgen leaves that to mlir-tblgen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from spvdialect_codegen.importers.ods.tablegen import Record, Records
from spvdialect_codegen.problems import GenerationError

_MEMBERS = {
    "arguments": ("a type, attribute or property", "TypeConstraint", "AttrConstraint", "Property"),
    "results": ("a type", "TypeConstraint"),
    "regions": ("a region", "Region"),
    "successors": ("a successor", "Successor"),
}


def check_records(records: Records) -> None:
    errors = [f"{record.where}: error: {record.name} {why}" for record, why in _faults(records)]
    if errors:
        raise GenerationError("\n".join(errors))


def _faults(records: Records) -> Iterator[tuple[Record, str]]:
    names: dict[tuple[Record, str], Record] = {}
    for op in records.in_order("Op"):
        yield from ((op, why) for why in _of_op(op))
        if (first := names.setdefault((op["opDialect"], op["opName"]), op)) is not op:
            yield op, f"has the name of {first.name}"
    for definition in records.in_order("AttrOrTypeDef"):
        if not (definition["dialect"] and definition["dialect"]["name"]):
            yield definition, "needs a dialect with a name"
        for each, name in definition["parameters"] or ():
            if not (name and isinstance(each, str | Record)):
                yield definition, "needs a type and a name for each of its parameters"


def _of_op(op: Record) -> Iterator[str]:
    if not (op["opName"] and op["opDialect"] and op["opDialect"]["name"]):
        yield "needs a name, and a dialect with a name"
    for key, (wanted, *classes) in _MEMBERS.items():
        for number, (each, _) in enumerate(op[key] or (), 1):
            if not _is_a(each["constraint"] if _is_a(each, "OpVariable") else each, *classes):
                yield f"needs {wanted} as number {number} of its {key}"
    names = Counter(name for key in _MEMBERS for _, name in op[key] or () if name)
    yield from (f"has two parts named '{name}'" for name, count in names.items() if count > 1)


def _is_a(value: object, *classes: str) -> bool:
    return isinstance(value, Record) and value.is_a(*classes)
