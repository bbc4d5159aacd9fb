"""Runs llvm-tblgen, and reads the records that it dumps."""

from __future__ import annotations

import inspect
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spvdialect_codegen.problems import GenerationError

_PROGRAM = "llvm-tblgen"
_SHOWN_LINES = 20
_UNDECODED = "\ufffd"
"""What llvm-tblgen writes for a byte that is no UTF-8."""


class Record:
    """One `def`. A field that it lacks or leaves unset is None."""

    def __init__(self, records: Records, fields: dict[str, Any]) -> None:
        self._records = records
        self._fields = fields
        self.name: str = fields["!name"]
        self.classes: list[str] = fields["!superclasses"]
        self.is_anonymous = bool(fields.get("!anonymous"))

    def __getitem__(self, field: str) -> Any:
        """A dag is the list of its arguments, each as a value and a name."""
        return self._records.value(self._fields.get(field))

    def is_a(self, *classes: str) -> bool:
        return any(name in self.classes for name in classes)

    def text(self, field: str) -> str:
        """On one line."""
        value = self._fields.get(field)
        return " ".join(value.split()) if isinstance(value, str) else ""

    def paragraphs(self, field: str) -> str:
        """With its lines, less the margin."""
        lines = str(self._fields.get(field) or "").splitlines()
        return inspect.cleandoc("\n".join(line.rstrip() for line in lines)).strip()

    @property
    def place(self) -> tuple[str, int]:
        """The file and line of its `def` or `defm`. An old llvm-tblgen does not tell."""
        file, _, line = (self._fields.get("!locs") or [":0"])[-1].rpartition(":")
        return file, int(line)

    @property
    def where(self) -> str:
        """For an error."""
        file, line = self.place
        return f"{file}:{line}" if file else "<unknown>"

    @property
    def short_name(self) -> str:
        """Without the dialect's prefix, as ODS names the class of an op."""
        return self.name.partition("_")[2] or self.name


class Records:
    def __init__(self, dump: dict[str, Any]) -> None:
        self._instances: dict[str, list[str]] = dump["!instanceof"]
        self._all = {name: Record(self, each) for name, each in dump.items() if name[0] != "!"}

    def of_class(self, name: str) -> list[Record]:
        return [self._all[each] for each in sorted(self._instances.get(name, ()))]

    def holding(self, text: str) -> Record | None:
        return next((each for each in self._all.values() if text in str(each._fields)), None)

    def in_order(self, name: str) -> list[Record]:
        """Those of a class, as they stand in their files."""
        return sorted(self.of_class(name), key=lambda record: record.place)

    def value(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.value(each) for each in value]
        if not isinstance(value, dict):
            return value
        if value["kind"] == "dag":
            return [(self.value(each), name) for each, name in value["args"]]
        return self._all[value["def"]] if value["kind"] == "def" else None


def read_records(source: Path, includes: Sequence[Path]) -> Records:
    try:
        source.open("rb").close()
    except OSError as error:
        raise GenerationError(f"error: cannot read {source}: {error.strerror}") from None
    program = find_tblgen()
    if program is None:
        raise GenerationError(
            f"error: {_PROGRAM} is not on PATH, under that name or as {_PROGRAM}-NUMBER; "
            "it comes with LLVM, which must be as new as the MLIR whose files it reads"
        )
    # MLIR's own files usually lie beside the program.
    installed = Path(program).resolve().parent.parent / "include"
    folders = (f"-I{folder}" for folder in (*includes, source.parent, installed))
    file = f"./{source}" if str(source).startswith("-") else str(source)
    try:
        done = _run(program, "--dump-json", *folders, file)
    except OSError as error:
        raise GenerationError(f"error: cannot run {program}: {error.strerror}") from None
    if done.returncode < 0:
        cause = "a file that includes itself, with no #ifndef around it, would do that"
        raise GenerationError(f"error: {program} crashed on {source}; {cause}")
    if done.returncode:
        last = f"error: {program} (LLVM {_version(program) or '?'}) could not read {source}"
        said = done.stderr.splitlines()[:_SHOWN_LINES]
        raise GenerationError("\n".join([*said, last + _remedy(done.stderr)]))
    try:
        records = Records(json.loads(done.stdout))
    except (ValueError, KeyError, TypeError):
        raise GenerationError(f"error: what {program} wrote is no dump of records") from None
    if _UNDECODED in done.stdout and (record := records.holding(_UNDECODED)):
        raise GenerationError(f"{record.where}: error: {record.name} is not in UTF-8")
    return records


def _remedy(said: str) -> str:
    if "find include file" in said:
        return "; name the folders of its includes with -I"
    if re.search(f"^[\ufeff{_UNDECODED}]", said, re.MULTILINE):
        return "; it takes UTF-8 without a byte-order mark"
    return ""


def find_tblgen() -> str | None:
    """The newest on PATH: an old one cannot read a newer MLIR's files."""
    versions = dict(_numbered())
    if plain := shutil.which(_PROGRAM):
        versions[_version(plain) if versions else 0] = plain
    return versions[max(versions)] if versions else None


def _numbered() -> Iterator[tuple[int, str]]:
    for folder in reversed(os.get_exec_path()):
        for path in Path(folder).glob(f"{_PROGRAM}-*"):
            number = re.fullmatch(rf"{_PROGRAM}-([0-9]+)(\.[0-9]+)?(\.exe)?", path.name)
            if number and shutil.which(path):
                yield int(number[1]), str(path.absolute())


def _version(program: str) -> int:
    try:
        found = re.search(r"version ([0-9]+)", _run(program, "--version").stdout)
    except OSError:
        return 0
    return int(found[1]) if found else 0


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
