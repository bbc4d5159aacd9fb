"""Writes a module another way: with other ids, and its declarations in another order."""

import re
from collections import defaultdict

from . import oracles

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\n|\S+', re.DOTALL)
_UNORDERED = re.compile(
    r"Op(Capability|Extension|ExtInstImport|EntryPoint|ExecutionMode|String|(?=Name|MemberName)"
    r"|(?=Decorate|MemberDecorate))"
)
_DECLARATION = re.compile(r"Op(Type|Constant|SpecConstant|Variable|Undef|UntypedVariable)")


def instructions(binary):
    """Each as a list of tokens."""
    text = oracles.tool("spirv-dis", "--raw-id", "--no-header", "--no-color", "-", data=binary)
    found = [[]]
    for token in _TOKEN.findall(text.decode()):
        found.append([]) if token == "\n" else found[-1].append(token)
    return [each for each in found if each]


def opcode(instruction):
    return instruction[2] if instruction[1:2] == ["="] else instruction[0]


def shuffled(binary, random):
    found = instructions(binary)
    first = next((n for n, each in enumerate(found) if opcode(each) == "OpFunction"), len(found))
    head, functions = found[:first], []
    for each in found[first:]:
        if opcode(each) == "OpFunction":
            functions.append([])
        functions[-1].append(each)
    # Debug information must stay behind the functions that it names.
    if all(each[-1] == ["OpFunctionEnd"] for each in functions):
        functions.sort(key=lambda f: (any(opcode(i) == "OpLabel" for i in f), random.random()))
    lines = [i for part in (head, *functions) for i in _shuffle_runs(part, random)]
    for line in lines:
        if line[0] == "OpEntryPoint":
            line[4:] = random.sample(line[4:], len(line[4:]))
    ids = list(dict.fromkeys(token for line in lines for token in line if token[0] == "%"))
    renamed = dict(zip(ids, (f"%{n + 1}" for n in random.sample(range(len(ids)), len(ids)))))
    text = "\n".join(" ".join(renamed.get(token, token) for token in line) for line in lines)
    return oracles.assemble(text, f"spv1.{binary[5]}", "--preserve-numeric-ids")


def _shuffle_runs(lines, random):
    """Reorders neighbours of one kind, and keeps each id ahead of its uses."""
    run, kind = [], None
    for line in [*lines, ["end"]]:
        name = opcode(line)
        match = _UNORDERED.match(name)
        own = (match[1] or "Name" in name) if match else _DECLARATION.match(name) and "declaration"
        if name == "OpTypeForwardPointer" or own is None or own != kind:
            yield from _any_order(run, random)
            run, kind = [], None if name == "OpTypeForwardPointer" else own
        run.append(line)


def _any_order(lines, random):
    depth, ranked = defaultdict(float), []
    names = {}
    for line in lines:
        rank = max((depth[token] for token in line if token[0] == "%"), default=0) + random.random()
        if line[1:2] == ["="]:
            depth[line[0]] = rank
        if line[0] in ("OpName", "OpMemberName"):  # of several names for one id, the last counts
            rank = names.setdefault(tuple(line[:-1]), rank)
        ranked.append(rank)
    return [line for _, line in sorted(zip(ranked, lines), key=lambda pair: pair[0])]
