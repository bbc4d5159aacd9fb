"""Takes damaged texts and binaries through the whole product. Only an Error may stop one.

From tests/: `SPVDIALECT_SEEDS=100000 python -m support.fuzz text|binary [FIRST_SEED]`.
"""

import collections
import contextlib
import functools
import itertools
import random
import re
import signal
import sys
import time
import traceback
from pathlib import Path
from unittest import mock

import pytest

import spvdialect
from spvdialect.binary.read import moulds
from spvdialect.export.dot import to_dot
from spvdialect.export.llvm_ir import to_llvm_ir
from spvdialect.ir import registry
from spvdialect.passes import PassManager
from spvdialect.passes.registry import pass_names
from spvdialect.text import parser
from support import mutations, op_samples, oracles, shaders
from support.specs import seeds

ROOT = Path(__file__).parents[2]
_LARGEST_TEXT = 8000
_HANG_SECONDS = 5


def _parse(text):
    return spvdialect.parse(text, allow_unregistered=True)


@functools.cache
def _shaders(stride):
    names = shaders.names()[:: min(stride, 4)]
    return [*map(shaders.build, names), shaders.build("rays.rmiss", "-gVS")]


@functools.cache
def _single_ops(stride):
    """A module for every `stride`th op that can stand alone."""
    classes = [each for each in registry.op_classes("spirv") if not op_samples.needs_a_place(each)]
    return [op_samples.module_with([each]) for each in classes[::stride]]


class _Pool:
    """Groups of samples. Each group is drawn from as often, and small samples more often."""

    def __init__(self, *groups):
        self._groups = [
            (group, list(itertools.accumulate(1 / (len(each) + 300) for each in group)))
            for group in groups
        ]

    def draw(self, rng):
        group, weights = rng.choice(self._groups)
        return rng.choices(group, cum_weights=weights)[0]


def _in_both_syntaxes(ops):
    texts = [spvdialect.to_text(op, generic=generic) for op in ops for generic in (False, True)]
    return [text for text in texts if len(text) < _LARGEST_TEXT]


def _written_by_hand(folder):
    chunks = []
    for path in sorted((ROOT / folder).rglob("*.mlir")):
        for chunk in path.read_text("utf-8").split("// -----"):
            with contextlib.suppress(spvdialect.Error):
                chunks += _in_both_syntaxes([_parse(chunk)])
                chunks += [chunk] * (len(chunk) < _LARGEST_TEXT)
    return chunks


@functools.cache
def _texts(stride):
    groups = map(
        _in_both_syntaxes, (map(spvdialect.deserialize, _shaders(stride)), _single_ops(stride))
    )
    return _Pool(*groups, _written_by_hand("tests"), _written_by_hand("examples"))


@functools.cache
def _binaries(stride):
    return _Pool(_shaders(stride), [spvdialect.serialize(each) for each in _single_ops(stride)])


def damaged(reader, seed, stride=1):
    rng = random.Random(seed)
    times = rng.choice((1, 1, 1, 2, 3))
    if reader == "binary":
        pool = _binaries(stride)
        return mutations.damage_binary(rng, pool.draw(rng), pool.draw(rng), times)
    text = _texts(stride).draw(rng)
    for _ in range(times):
        text = mutations.damage_text(rng, text, _texts(stride).draw(rng))
    return text


def _check_reads_back(op, generic):
    text = spvdialect.to_text(op, generic=generic)
    try:
        again = spvdialect.parse(text, allow_unregistered=True, implicit_module=False)
        again.verify()
    except spvdialect.Error as error:
        raise AssertionError(f"does not read back: {error.message}\n{error}") from None
    assert spvdialect.to_text(again, generic=generic) == text, "the text reads back as another"


def _check_writes_well(op, asks_oracle):
    try:
        binary = spvdialect.serialize(op, verify=False)
    except spvdialect.Error:
        return
    try:
        spvdialect.deserialize(binary)
    except spvdialect.Error as error:
        if "ExtInst" in error.message and "#spirv.literal" in str(op):
            return  # where a set's grammar has no literal, the reader takes one for an id
        raise AssertionError(f"the binary is malformed: {error.message}") from None
    if asks_oracle:
        oracles.disassemble(binary)


def _pipeline(rng, text):
    """Passes that have something to do."""
    if "spirv.func" in text:
        names = [name for name in pass_names() if not name.endswith("-to-spirv")]
    else:
        names = pass_names()
    return rng.sample(names, 3)


def _read(data):
    return _parse(data) if isinstance(data, str) else spvdialect.deserialize(data)


def _outcome(data):
    try:
        op = _read(data)
    except spvdialect.Error as error:
        return str(error)
    return spvdialect.to_text(op, generic=True), [each.position for each in op.walk()]


def check_short_cuts(data):
    """Ops that are made from what a reader remembers are those that it would have read."""
    quick = _outcome(data)
    forgetful = mock.patch.multiple(moulds, learn=mock.DEFAULT, PLAIN={})
    with forgetful, mock.patch.object(parser, "learn", lambda *_: None):
        assert _outcome(data) == quick, "a short cut changes the result"


def try_input(data, seed):
    """How far the input gets. Any exception is a fault."""
    rng = random.Random(seed)
    if seed % 3 == 0:
        check_short_cuts(data)
    try:
        op = _read(data)
    except spvdialect.Error as error:
        assert "error: " in str(error), "an error has no place"
        return "refused"
    text = spvdialect.to_text(op, debug_info=rng.random() < 0.1)
    try:
        op.verify()
    except spvdialect.Error as error:
        assert "error: " in str(error), "an error has no place"
        return "invalid"
    _check_reads_back(op, generic=rng.random() < 0.3)
    # Sets without ops are kept word for word, though spirv-dis has grammars for some of them.
    _check_writes_well(op, asks_oracle=rng.random() < 0.02 and "ExtInst" not in text)
    with contextlib.suppress(spvdialect.Error):
        to_dot([each for each in op.walk() if each.name == "spirv.func" and each.body.blocks])
        str(spvdialect.info(op))
    with contextlib.suppress(spvdialect.Error):
        if "gpu.module" in text and rng.random() < 0.5:
            spvdialect.compile(op)
        for name in _pipeline(rng, text):
            PassManager(name).run(op)
            if name.endswith("-to-llvm"):
                to_llvm_ir(op)
        _check_writes_well(op, asks_oracle=False)
    return "valid"


def _interrupt(*_):
    raise TimeoutError(f"took more than {_HANG_SECONDS} s")


def main(reader, first=0):
    outcomes, faults, slowest = collections.Counter(), set(), 0
    signal.signal(signal.SIGVTALRM, _interrupt)
    for seed in (int(first) + n for n in seeds(1000)):
        data, start = damaged(reader, seed), time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_SECONDS)
        try:
            outcomes[try_input(data, seed)] += 1
        except (Exception, pytest.fail.Exception) as fault:
            outcomes["faults"] += 1
            place = traceback.extract_tb(fault.__traceback__)[-1]
            kind = place.filename, place.lineno, re.sub(r"\d", "", str(fault))[:70]
            if kind not in faults:
                faults.add(kind)
                print(f"seed {seed}:", traceback.format_exc(-3), flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        slowest = max(slowest, time.process_time() - start)
    print(f"{dict(outcomes)}; the slowest took {slowest:.2f} s")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
