"""Lists the mutants on which `verify` and spirv-val disagree, and counts them by family."""

import argparse
import collections
import os
import sys

from support import shaders

from . import grammar, harvest
from .compare import TOLERATED, TOO_LAX, TOO_STRICT, UNCHECKED, family_of, judge
from .mutants import mutants_of
from .samples import own_samples

_KNOWN = (TOLERATED, UNCHECKED)


def _arguments():
    parser = argparse.ArgumentParser("python -m support.verdict", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="a family or an instruction: image, IAdd, GL.Sin")
    add("--mutants", type=int, metavar="N", help="only so many of each sample, and not all")
    add("--real", type=int, metavar="N", help="also N uses of each instruction in real shaders")
    add("--seed", type=int, default=0, help="for both of those choices")
    add("--known", action="store_true", help="also list the disagreements that have a reason")
    add("--counts", action="store_true", help="list nothing but the counts")
    arguments = parser.parse_args()
    known = {alias for name in grammar.instructions() for alias in _aliases(name)}
    for name in set(arguments.names) - known:
        parser.error(f"'{name}' is neither a family nor an instruction")
    return arguments


def _aliases(name):
    return {name, name.removeprefix("Op"), family_of(name)}


def _samples(arguments):
    samples = own_samples()
    if arguments.real:
        os.environ["PATH"] = os.pathsep.join([str(grammar.ORACLES / "bin"), *os.get_exec_path()])
        texts = [*harvest.shader_texts(shaders.names()), *harvest.corpus_texts()]
        samples = [*samples, *harvest.real_samples(texts, arguments.real, arguments.seed)]
    names = set(arguments.names)
    return [each for each in dict.fromkeys(samples) if not names or names & _aliases(each.name)]


def _print_counts(counts):
    row = "{:28}{:>9}{:>9}{:>12}{:>11}{:>11}".format
    print(row("\nfamily", "mutants", "too lax", "too strict", "tolerated", "unchecked"))
    total = sum(counts.values(), collections.Counter())
    for family, count in (*sorted(counts.items()), ("all", total)):
        print(row(family, count.total(), *(count[x] for x in (TOO_LAX, TOO_STRICT, *_KNOWN))))


def main():
    arguments = _arguments()
    listed = () if arguments.counts else (TOO_LAX, TOO_STRICT, *_KNOWN * arguments.known)
    counts, samples = collections.defaultdict(collections.Counter), _samples(arguments)
    for verdict in judge(mutants_of(samples, arguments.mutants, arguments.seed)):
        counts[family_of(verdict.mutant.sample.name)][verdict.outcome] += 1
        if verdict.outcome in listed:
            print(verdict)
    if not arguments.names:
        missing = sorted(grammar.instructions().keys() - {each.name for each in samples})
        print(f"\n{len(missing)} of {len(grammar.instructions())} have no sample:", *missing)
    _print_counts(counts)
    return any(count[TOO_LAX] or count[TOO_STRICT] for count in counts.values())


sys.exit(main())
