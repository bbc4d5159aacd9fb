"""Turns a dialect's TableGen definitions into YAML specs, through llvm-tblgen."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from spvdialect.cli import say
from spvdialect_codegen import GenerationError
from spvdialect_codegen.importers.ods import LOSSES, Imported, import_ods

_COUNTED = {"ops": "op", "types": "type", "attributes": "attribute", "enums": "enum"}


def main(arguments: list[str]) -> int:
    parser = ArgumentParser("spvdialect import-ods", description=__doc__, allow_abbrev=False)
    parser.add_argument("file", type=Path, help="a .td file")
    parser.add_argument(
        "-I",
        dest="includes",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="a folder of included files",
    )
    parser.add_argument(
        "-o", dest="specs", type=Path, required=True, help="gets a folder for each dialect"
    )
    parser.add_argument(
        "--rename",
        type=_renaming,
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="give a dialect another name",
    )
    parser.add_argument(
        "--descriptions", action="store_true", help="keep each op's description beside its summary"
    )
    options = parser.parse_args(arguments)
    try:
        dialects = import_ods(
            options.file,
            options.includes,
            options.specs,
            dict(options.rename),
            options.descriptions,
        )
    except GenerationError as error:
        print(error, file=sys.stderr)
        return 1
    say("".join(f"{line}\n" for dialect in dialects for line in _summary(dialect)))
    return 0


def _renaming(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old and new):
        raise ArgumentTypeError(f"expected OLD=NEW, but got '{text}'")
    return old, new


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _summary(imported: Imported) -> Iterator[str]:
    sizes = Counter(item.section for item in imported.items)
    counts = [_count(sizes[section], noun) for section, noun in _COUNTED.items() if sizes[section]]
    yield f"{imported.path}: {', '.join(counts) or 'nothing new'}"
    ops = [item for item in imported.items if item.section == "ops"]
    for loss, words in LOSSES.items():
        if number := sum(loss in op.losses for op in ops):
            yield f"  {_count(number, 'op')} {words}"
    definitions = [item for item in imported.items if item.section in ("types", "attributes")]
    for loss, words in {"syntax": "kept as text", "verifier": "without a verifier"}.items():
        if number := sum(loss in item.lost for item in definitions):
            yield f"  {number} of the types and attributes {words}"
    if imported.undescribed:
        yield f"  {_count(imported.undescribed, 'description')} left out; --descriptions keeps them"
    if imported.present:
        remedy = f"--rename {imported.dialect}=NAME imports all"
        yield f"  {_count(len(imported.present), 'op')} left out as defined already; {remedy}"
    for name, why in imported.left_out.items():
        yield f"  left out {name!r}: {why}"
