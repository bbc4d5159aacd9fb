"""Converts many files in one call, and carries on past those that fail."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, redirect_stderr
from functools import cache, partial
from typing import NoReturn, TypeAlias

from spvdialect.cli import files, report
from spvdialect.cli.arguments import load_modules
from spvdialect.errors import Error

Converter: TypeAlias = Callable[[str, Namespace], tuple[bytes, bool]]
"""Gives a file's output and whether all went well. It may raise an error, or report it."""

_Outcome: TypeAlias = tuple[bool, str]
"""Whether a file was written, and what there is to say about it."""

_BAR_WIDTH = 30


def plan(inputs: Sequence[str], folder: str, reads: Sequence[str], writes: str) -> dict[str, str]:
    """The output for each input file. What is found in a folder keeps its path below it."""
    identity = cache(_identity)
    outputs: dict[str, str] = {}
    writers: dict[str, str] = {}
    for given in inputs:
        is_folder = os.path.isdir(given)
        paths = [*_search(given, reads, folder)] if is_folder else [given]
        if not paths:
            raise Error(f"there is no {' or '.join(reads)} file in {given}")
        for path in paths:
            name = os.path.relpath(path, given) if is_folder else os.path.basename(path)
            stem, suffix = os.path.splitext(name)
            output = os.path.join(folder, (stem if suffix.lower() in reads else name) + writes)
            rival = writers.setdefault(identity(output), path)
            if identity(rival) != identity(path):
                raise Error(f"{rival} and {path} would both be written to {output}")
            outputs[rival] = outputs.get(rival, output)
    for path in outputs:
        writer = writers.get(identity(path), path)
        if identity(writer) != identity(path):
            raise Error(f"the output for {writer} would replace the input {path}")
    return outputs


def _identity(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def _search(root: str, suffixes: Sequence[str], skipped: str) -> Iterator[str]:
    def refuse(error: OSError) -> NoReturn:
        raise Error(f"cannot read {error.filename}: {error.strerror}")

    skipped = _identity(skipped)
    for folder, inner, names in os.walk(root, onerror=refuse):
        inner[:] = sorted(n for n in inner if _identity(os.path.join(folder, n)) != skipped)
        wanted = (name for name in names if os.path.splitext(name)[1].lower() in suffixes)
        yield from (os.path.join(folder, name) for name in sorted(wanted))


def convert(outputs: dict[str, str], converter: Converter, options: Namespace) -> int:
    """Returns the exit status. Errors come in the order of the inputs, however many jobs run."""
    files.make_folder(options.output)
    failed, total = 0, len(outputs)
    work = partial(_convert_one, converter, options)
    with closing(_outcomes(work, outputs, options)) as outcomes, closing(_Progress(total)) as bar:
        for succeeded, said in outcomes:
            failed += not succeeded
            bar.advance(said)
    summary = f"translated {total - failed} of {total} file{'s' * (total != 1)}"
    print(summary + f"; {failed} failed" * bool(failed), file=sys.stderr)
    return 1 if failed else 0


def _convert_one(converter: Converter, options: Namespace, path: str, target: str) -> _Outcome:
    with redirect_stderr(io.StringIO()) as stream:
        try:
            output, succeeded = converter(path, options)
            if succeeded:
                files.make_folder(os.path.dirname(target))
                files.write_output(target, output)
        except Error as error:
            report(error)
            succeeded = False
    gc.collect(0)  # the collector is off, and this file's IR is all cycles
    said = stream.getvalue()
    return succeeded, f"{path}: {said}" if said and path not in said else said


def _outcomes(
    work: Callable[[str, str], _Outcome], outputs: dict[str, str], options: Namespace
) -> Generator[_Outcome, None, None]:
    jobs = min(options.jobs or os.cpu_count() or 1, len(outputs))
    if jobs == 1:
        yield from map(work, outputs, outputs.values())
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor  # slow to import

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(options.load,))
    try:
        yield from pool.map(work, outputs, outputs.values())
    except BrokenExecutor:
        raise Error("a job was killed, perhaps for lack of memory; try a lower -j") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(modules: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops handing out files instead
    load_modules(modules)


class _Progress:
    """A bar on the last line of a terminal, below the messages. Elsewhere, the messages alone."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._is_shown = sys.stderr.isatty()
        self._show("", self._bar())

    def advance(self, messages: str) -> None:
        self._done += 1
        self._show(messages, self._bar())

    def close(self) -> None:
        self._show("", "")

    def _bar(self) -> str:
        filled = "#" * (_BAR_WIDTH * self._done // self._total)
        return f"[{filled:<{_BAR_WIDTH}}] {self._done}/{self._total}"

    def _show(self, messages: str, bar: str) -> None:
        text = f"\r\x1b[K{messages}{bar}" if self._is_shown else messages
        print(text, end="", file=sys.stderr, flush=True)
