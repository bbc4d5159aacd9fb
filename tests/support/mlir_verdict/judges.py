"""What mlir-opt and we make of a text."""

import bisect
import itertools
import re
import subprocess
from typing import NamedTuple

import spvdialect
from spvdialect.errors import Diagnostic, Error
from support.oracles import require

_MARKER = "// -----\n"
_BATCH = 400
_FAULT = re.compile(r"^<stdin>:(\d+):\d+: error: (.*)", re.M)


class Reading(NamedTuple):
    printed: str  # empty if the text is refused
    fault: str


def mlir_readings(texts, generic=True):
    """A `Reading` of each text, which ends in a newline; None where mlir-opt crashes."""
    batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
    return [reading for batch in batches for reading in _read_batch(batch, generic)]


def _read_batch(texts, generic):
    command = [require("mlir-opt"), "--split-input-file", "--allow-unregistered-dialect"]
    command += ["--mlir-print-local-scope", "--mlir-disable-threading"]
    command += ["--mlir-print-op-generic"] * generic
    done = subprocess.run(
        command,
        input=_MARKER.join([*texts, ""]),
        capture_output=True,
        text=True,
        errors="replace",
        env={"LLVM_DISABLE_SYMBOLIZATION": "1"},
    )
    printed = done.stdout.split(_MARKER)[:-1]
    if done.returncode < 0 or len(printed) != len(texts):
        if len(texts) == 1:
            return [None]
        half = len(texts) // 2
        return _read_batch(texts[:half], generic) + _read_batch(texts[half:], generic)
    ends = list(itertools.accumulate(text.count("\n") + 1 for text in texts))
    faults = {}
    for line, fault in _FAULT.findall(done.stderr):
        faults.setdefault(bisect.bisect_left(ends, int(line)), fault)
    return [Reading(text.strip(), faults.get(index, "")) for index, text in enumerate(printed)]


def our_fault(text):
    """Why we refuse a text; empty if we do not."""
    try:
        spvdialect.parse(text, allow_unregistered=True).verify()
    except Error as error:
        return error.message if isinstance(error, Diagnostic) else str(error)
    return ""
