"""Sets our verdict on mutants beside mlir-opt's."""

import collections
import functools
from random import Random
from typing import NamedTuple

from .changes import cases_in
from .judges import mlir_readings, our_fault
from .mutants import Mutant, mutant_of, sites_in

ACCEPTED, REFUSED, TOO_LAX, TOO_STRICT = "both accept", "both refuse", "too lax", "too strict"
CRASHED, UNREAD = "we crash", "unread"


class Verdict(NamedTuple):
    mutant: Mutant
    outcome: str
    fault: str


def verdicts(samples, names, count, seed):
    """Judges about `count` mutants of each op that has one of these names or dialects."""
    cases, mutants = cases_in(samples), []
    fault_of_sample = functools.cache(_our_fault_or_crash)
    for (op, generic), sites in sorted(_sites(samples, names).items()):
        random, texts = Random(f"{seed} {op} {generic}"), set()
        for site in random.choices(sites, k=count if generic else count // 4):
            if (fault := fault_of_sample(site.text)[1]) and site.text not in texts:
                texts.add(site.text)
                yield Verdict(Mutant(site, site.text), UNREAD, fault)
            mutant = mutant_of(site, random, cases)
            if not fault and mutant.text != site.text and mutant.text not in texts:
                texts.add(mutant.text)
                mutants.append(mutant)
    for mutant, reading in zip(
        mutants, mlir_readings([each.text for each in mutants]), strict=True
    ):
        if reading:
            crashed, fault = _our_fault_or_crash(mutant.text)
            if crashed:
                yield Verdict(mutant, CRASHED, fault)
            elif reading.printed:
                yield Verdict(mutant, TOO_STRICT if fault else ACCEPTED, fault)
            else:
                yield Verdict(mutant, REFUSED if fault else TOO_LAX, reading.fault)


def _our_fault_or_crash(text):
    try:
        return False, our_fault(text)
    except Exception as error:
        return True, f"{type(error).__name__}: {error}"


def _sites(samples, names):
    """The places of each op in either syntax, within the samples that mlir-opt accepts."""
    samples = [text for text in samples if any(f'"{name}' in text for name in names)]
    sites = collections.defaultdict(list)
    for sample, custom in zip(samples, mlir_readings(samples, generic=False), strict=True):
        if custom and custom.printed:
            for site in (*sites_in(sample, True), *sites_in(f"{custom.printed}\n", False)):
                if site.op in names or site.op.partition(".")[0] in names:
                    sites[site.op, site.generic].append(site)
    return sites


def refused_share(counts):
    """How much of what mlir-opt refuses we refuse too."""
    return counts[REFUSED] / (counts[REFUSED] + counts[TOO_LAX] or 1)
