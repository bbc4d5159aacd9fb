"""Samples from real modules: those in tests/shaders, and the corpus where it is there."""

import collections
import random
import re

from support import oracles, shaders

from . import grammar
from .compare import family_of, setting_of
from .terms import Term, value

_PREFIXES = {f'"{name}"': prefix for prefix, name in grammar.SETS.items()}
_LINE = re.compile(r"^\s*(?:(%\S+) = )?(Op\w+)([^;\n]*)", re.MULTILINE)


def shader_texts(names):
    return [oracles.disassemble(shaders.build(name)) for name in names]


def corpus_texts():
    paths = sorted((oracles.SHARED / "corpus").rglob("*.spvasm"))
    return [path.read_text("utf-8", errors="replace") for path in paths]


def stands_alone(name):
    """False for the instructions that give a module its structure, names and decorations."""
    in_a_whole = ("OpSelectionMerge", "OpLoopMerge", "OpExtInst")
    in_a_whole += ("OpTypeVoid", "OpTypeFunction", "OpTypeForwardPointer")
    return name not in in_a_whole and family_of(name) not in ("structural", "structure")


def real_samples(texts, count, seed=0):
    """At most `count` valid and different uses of each instruction."""
    uses = collections.defaultdict(list)
    for term in dict.fromkeys(term for text in texts for term in _instructions_in(text)):
        uses[term.name].append(term)
    samples = []
    for name, terms in uses.items():
        if stands_alone(name):
            chosen = random.Random(f"{seed} {name}").sample(terms, min(count, len(terms)))
            samples += filter(setting_of, chosen)
    return samples


def _instructions_in(text):
    """Leaves out those that refer to a block, a function or a recursive type."""
    known, sets = {}, {}
    for result, name, rest in _LINE.findall(text):
        words = rest.split()
        if name == "OpExtInstImport":
            sets[result] = _PREFIXES.get(words[0])
        elif name == "OpExtInst":
            name, words = f"{sets.get(words[1])}.{words[2]}", [words[0], *words[3:]]
        listed = grammar.instructions().get(name, {}).get("operands", [{}])
        has_type = "." in name or listed[0].get("kind") == "IdResultType"
        parts = [known.get(word) if word[0] == "%" else word for word in words]
        type = parts.pop(0) if has_type else None
        if has_type and not type:
            continue
        term = Term(name, type, tuple(parts))
        is_whole = all(parts) and name in grammar.instructions()
        if is_whole:
            yield term
        if is_whole and (term.is_type or (term.is_constant and name != "OpSpecConstantOp")):
            known[result] = term
        elif type and name != "OpFunction":
            known[result] = value(type)
