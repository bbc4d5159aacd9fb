"""Lists the mutants on which `verify` and mlir-opt disagree, and counts them by dialect."""

import argparse
import collections
import re
import sys
from pathlib import Path

from .compare import (
    ACCEPTED,
    CRASHED,
    REFUSED,
    TOO_LAX,
    TOO_STRICT,
    UNREAD,
    refused_share,
    verdicts,
)
from .samples import DIALECTS, samples_in, source_files

_OUTCOMES = (ACCEPTED, REFUSED, TOO_LAX, TOO_STRICT, CRASHED, UNREAD)


def _arguments():
    parser = argparse.ArgumentParser("python -m support.mlir_verdict", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="a dialect or an op: memref, scf.for")
    add("--mutants", type=int, default=40, metavar="N", help="about so many of each op")
    add("--seed", type=int, default=0)
    add("--files", type=Path, nargs="+", metavar="FILE", help="start from these, and no others")
    add("--whole", action="store_true", help="show all of each example, not just what changed")
    add("--counts", action="store_true", help="list nothing but the counts")
    return parser.parse_args()


def _example(mutant, whole):
    if whole:
        return mutant.text.splitlines()
    before = mutant.site.text.splitlines()
    changed = [line for line in mutant.text.splitlines() if line not in before]
    changed = [line for line in changed if "unrealized_conversion_cast" not in line]
    return [f"- {before[mutant.site.line].strip()}", *(f"+ {line.strip()}" for line in changed[:4])]


def _print_groups(found, whole):
    groups = collections.defaultdict(list)
    for verdict in found:
        if verdict.outcome not in (ACCEPTED, REFUSED):
            gist = re.sub(r"(?<!^)'.*'|\w+<.*>|-?\d+", "_", verdict.fault.split("' op ")[-1])
            op = "" if verdict.outcome == UNREAD else verdict.mutant.site.op
            groups[verdict.outcome, op, gist].append(verdict)
    for (outcome, op, _), group in sorted(groups.items()):
        shortest = min(group, key=lambda verdict: len(verdict.mutant.text))
        print(f"{outcome} x{len(group)} {op}: {shortest.fault[:300]}")
        if op or whole:
            print(*(f"    {line}" for line in _example(shortest.mutant, whole)), sep="\n")


def main():
    arguments = _arguments()
    samples = samples_in(arguments.files or source_files())
    found = list(verdicts(samples, arguments.names or DIALECTS, arguments.mutants, arguments.seed))
    if not arguments.counts:
        _print_groups(found, arguments.whole)
    counts = collections.defaultdict(collections.Counter)
    for verdict in found:
        counts[verdict.mutant.site.op.partition(".")[0]][verdict.outcome] += 1
    total = sum(counts.values(), collections.Counter())
    row = ("{:10}" + "{:>13}" * 7).format
    print("\n" + row("dialect", *_OUTCOMES, "we refuse"))
    for dialect, count in (*sorted(counts.items()), ("all", total)):
        print(row(dialect, *(count[each] for each in _OUTCOMES), f"{refused_share(count):.1%}"))
    return bool(total[TOO_STRICT] or total[CRASHED] or refused_share(total) < 0.95)


sys.exit(main())
