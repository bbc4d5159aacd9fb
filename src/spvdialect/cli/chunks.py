"""`--split-input-file` and `--verify-diagnostics`, as MLIR's tests use them."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import spvdialect
from spvdialect.cli import report
from spvdialect.cli.arguments import SPLIT_MARKER
from spvdialect.errors import Diagnostic, Error
from spvdialect.ir.core import Operation

if TYPE_CHECKING:  # a binary does without the parser
    from spvdialect.text.lexer import Source


def printed(op: Operation, options: Namespace) -> bytes:
    generic, debug_info = options.mlir_print_op_generic, options.mlir_print_debuginfo
    readable = not options.mlir_print_local_scope
    text = spvdialect.to_text(op, generic=generic, debug_info=debug_info, readable=readable)
    return f"{text}\n\n".encode()


def process(
    source: Source, options: Namespace, transform: Callable[[Operation], bytes]
) -> tuple[bytes, bool]:
    """Parses, verifies and transforms each chunk. Returns the output, and whether all went well."""
    from spvdialect.text.parser import parse_source

    outputs, succeeded = [], True
    for chunk in _split(source) if options.split_input_file else [source]:
        output, errors = b"", list[Error]()
        try:
            op = parse_source(
                chunk, options.allow_unregistered_dialect, not options.no_implicit_module
            )
            op.verify()
            output = transform(op)
        except Error as error:
            errors = [error]
        if options.verify_diagnostics:
            errors = list(_against_expectations(chunk, errors))
        for each in errors:
            report(each)
        succeeded &= not errors
        outputs.append(output)
    return f"{SPLIT_MARKER}\n".encode().join(outputs), succeeded


def _split(source: Source) -> Iterator[Source]:
    from spvdialect.text.lexer import Source

    line = 1
    for text in re.split(rf"(?m)^[ \t]*{SPLIT_MARKER}[ \t\r]*$", source.text):
        yield Source(text, source.name, line)
        line += text.count("\n")


class _Expectation:
    def __init__(self, chunk: Source, match: re.Match[str], annotated: set[int]) -> None:
        self.place = chunk.locate_offset(match.start())
        self.severity, is_regex, where, self.text = match.groups()
        pieces = re.split(r"\{\{(.*?)\}\}", self.text) if is_regex else [self.text]
        self._pattern = "".join(p if n % 2 else re.escape(p) for n, p in enumerate(pieces))
        self._line = self.place.line
        if where == "unknown":
            self._line = 0
        elif where in ("above", "below"):
            while self._line in annotated:
                self._line += 1 if where == "below" else -1
        elif where:
            self._line += int(where)

    def matches(self, severity: str, line: int, message: str) -> bool:
        if (severity, line) != (self.severity, self._line):
            return False
        try:
            return re.search(self._pattern, message) is not None
        except re.error as error:
            raise Diagnostic(self.place, f"invalid regex: {error}") from None


def _against_expectations(chunk: Source, errors: list[Error]) -> Iterator[Error]:
    """Errors that no comment expects, and comments whose error did not come.

    A note may go unexpected, since ours need not be MLIR's.
    """
    where = r"(?:@([+-]\d{1,9}|above|below|unknown))?"
    pattern = r"expected-(error|warning|remark|note)(-re)? *" + where + r" *\{\{(.*)\}\}"
    matches = list(re.finditer(pattern, chunk.text))
    annotated = {chunk.locate_offset(match.start()).line for match in matches}
    pending = [_Expectation(chunk, match, annotated) for match in matches]

    def consume(severity: str, line: int, message: str) -> bool:
        found = next((each for each in pending if each.matches(severity, line, message)), None)
        if found:
            pending.remove(found)
        return found is not None

    for error in errors:
        if not isinstance(error, Diagnostic):
            yield error
            continue
        if not consume("error", error.location.line, error.message):
            yield Diagnostic(error.location, f"unexpected error: {error.message}")
        for place, note in error.notes:
            consume("note", place.line, note)
    for each in pending:
        yield Diagnostic(each.place, f'expected {each.severity} "{each.text}" was not produced')
