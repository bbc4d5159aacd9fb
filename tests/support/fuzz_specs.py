"""Damages the specs in tests/specs. Each must be refused, or give a package that imports.

From tests/: `SPVDIALECT_SEEDS=100000 python -m support.fuzz_specs [FIRST_SEED]`.
"""

import collections
import functools
import random
import re
import sys
import tempfile
import time
import traceback

from spvdialect_codegen import GenerationError
from support.specs import SAMPLES, files_for, imported, seeds

_TOKEN = re.compile(rb"\w+|\s+|.", re.DOTALL)
_NASTY = [
    *(b"", b"''", b'""', b"[]", b"{}", b"~", b"null", b"None", b"class", b"self", b"-1", b"0x"),
    *(b"1e9", b"4294967296", b"9" * 5000, b"[" * 99, b"*x", b"&x ", b"!x ", b"<<", b"? ", b"\t"),
    *(b"\r", b"\x00", b"\xff", b"\x07", "é".encode(), "\u2028".encode(), b"\\", b'"""', b"---\n"),
    *(b"^", b")?", b"``", b"type(", b"$", b"results", b"operands", b"Any", b"Type", b"_", b"."),
]


@functools.cache
def _samples():
    return [_TOKEN.findall(path.read_bytes()) for path in sorted(SAMPLES.glob("*.yaml"))]


def damaged(seed):
    rng = random.Random(seed)
    tokens = rng.choice(_samples()).copy()
    for _ in range(rng.choice((1, 1, 2, 4))):
        at, donor = rng.randrange(len(tokens)), rng.choice([tokens, rng.choice(_samples())])
        start, how = rng.randrange(len(donor)), rng.randrange(8)
        if how < 3:  # One word for another leaves the YAML whole, so gets furthest.
            words = [n for n, token in enumerate(tokens) if token[:1].isalnum()] or [at]
            others = _NASTY if how == 0 else [t for t in donor if t[:1].isalnum()] or _NASTY
            tokens[rng.choice(words)] = rng.choice(others)
        elif how == 3:
            tokens[at : at + rng.randrange(2)] = [rng.choice(_NASTY)]
        elif how == 4:
            tokens[at : at + rng.choice((1, 2, 5, len(tokens)))] = [b""]
        elif how == 5:
            tokens[at:at] = donor[start : start + rng.randrange(1, 8)]
        else:
            lines = b"".join(tokens).split(b"\n")
            line = rng.choice(b"".join(donor).split(b"\n"))
            n = rng.randrange(len(lines))
            lines[n : n + rng.randrange(2)] = [line] if how == 6 else []
            tokens = _TOKEN.findall(b"\n".join(lines)) or [b""]
    return b"".join(tokens)


def try_seed(seed, folder):
    """Whether the damaged spec generates. Any exception is a fault."""
    try:
        files = files_for(folder, damaged(seed))
    except GenerationError:
        return False
    with imported(files):
        return True


def main(first):
    outcomes, slowest = collections.Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in (first + n for n in seeds(1000)):
            start = time.process_time()
            try:
                outcomes["generated" if try_seed(seed, folder) else "refused"] += 1
            except Exception:
                outcomes["faults"] += 1
                print(f"seed {seed}:", traceback.format_exc(-2), flush=True)
            slowest = max(slowest, time.process_time() - start)
    print(f"{dict(outcomes)}; the slowest took {slowest:.2f} s")
    return outcomes["faults"] > 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 0))
