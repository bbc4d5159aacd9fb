"""Uses of imported ops, made from their signatures, and what mlir-opt makes of their text.

Chance seldom satisfies a verifier that was left behind in C++, so only mlir-opt's parser and
printer judge these.
"""

import itertools
import random
import re
import subprocess

import spvdialect
from spvdialect.dialects import func
from spvdialect.errors import Error, Mismatch
from spvdialect.ir import registry
from spvdialect.ir.core import Block, Region
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import FunctionType, f32

from . import oracles

_ELEMENTS = "i1 i8 i16 i32 i64 f16 bf16 f32 f64 index".split()
_TYPES = [
    *_ELEMENTS,
    *(f"tensor<{'2x' * rank}{each}>" for rank in range(6) for each in ("i1", "i8", "i32", "f32")),
    *(
        f"vector<{size}x{each}>"
        for size in (2, 3, 4, 6, 8, 16, 32, "[4]", "[8]")
        for each in _ELEMENTS[:-1]
    ),
    *("tensor<2xindex>", "vector<[4]x[4]xf32>", "memref<4xf32>", "memref<4x4xi32>", "!llvm.ptr"),
    "!llvm.ptr<3>",
]
_ATTRIBUTES = [
    *(f"{1 if each[0] == 'i' else 1.5} : {each}" for each in [*_ELEMENTS, "index"]),
    *(f"array<{each}: {', '.join('1' * n)}>" for each in ("i32", "i64") for n in (1, 2, 3, 4, 6)),
    *('"text"', "@name", "unit", "f32", "(i32) -> i32", "[]", "[1, 2]", '["a"]', "{}", "1 : ui32"),
    *("dense<[1, 2]> : tensor<2xindex>", "affine_map<(d0) -> (d0)>"),
]
_PARAMETERS = ("", "<f32>", "<2>", '<"text">', "<2xf32>", "<type>")
_END = '"test.end"() : () -> ()'
_APART = "// -----\n"
_FLAGS = (
    *("--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading"),
    *("--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false"),
    *("--mlir-print-assume-verified", "--mlir-print-local-scope"),
)
_SHORT_POINTER = re.compile(r"!llvm\.ptr<3>.*[ (]<3>", re.DOTALL)
"""A limit that docs/from-tablegen.md states: we do not read `<3>` for `!llvm.ptr<3>`."""
_TRIES = 150
AGREED, UNJUDGED = "agreed", "unjudged"


def _parse(text):
    return spvdialect.parse(text, allow_unregistered=True).regions[0].entry.first.detach()


def _through_mlir(texts, *flags):
    """What mlir-opt prints for each text, or nothing."""
    command = [oracles.require("mlir-opt"), *_FLAGS, *flags]
    done = subprocess.run(
        command, input=_APART.join(texts), capture_output=True, text=True, timeout=120
    )
    printed = done.stdout.split(_APART)
    if done.returncode >= 0 and len(printed) == len(texts):
        return [each.strip() for each in printed]
    halves = (texts[: len(texts) // 2], texts[len(texts) // 2 :])
    return [each for half in halves for each in _through_mlir(half, *flags)] if texts[1:] else [""]


def _holders(spellings):
    return [f'"test.hold"() {{it = [{each}]}} : () -> ()\n' for each in spellings]


def _readable(spellings):
    """As attributes, those that both sides read."""
    found = []
    for text, theirs in zip(_holders(spellings), _through_mlir(_holders(spellings))):
        try:
            found += _parse(text).attributes["it"].elements if theirs else ()
        except Error:
            continue
    return found


class Sampler:
    """Draws on builtin types and attributes, and on those in the indexes of some dialects."""

    def __init__(self, dialects):
        def spellings(mark, table):
            names = (f"{each.name}.{name}" for each in dialects for name in getattr(each, table))
            return [f"{mark}{name}{rest}" for name in names for rest in _PARAMETERS]

        types = _readable([*_TYPES, *spellings("!", "types")])
        self._types = [each.value for each in types]
        self._attributes = _readable([*_ATTRIBUTES, *spellings("#", "attributes")])

    def samples(self, name):
        """Functions around the op in its own syntax: with few of its optional parts, and all."""
        op_class, chance = registry.find_op(name), random.Random(name)
        signature = op_class.signature
        values = [
            (part, [each for each in self._types if _admits(part, each)])
            for part in (*signature.operands, *signature.results)
        ]
        properties = [(part, self._choices(part.kind)) for part in signature.properties.values()]
        for share in (0.1, 1):
            tries = (self._try(op_class, values, properties, chance, share) for _ in range(_TRIES))
            yield from itertools.islice(filter(None, tries), 1)

    def _choices(self, kind):
        is_enum = issubclass(kind.attribute_class, Enum)
        return kind.attribute_class.all() if is_enum else [a for a in self._attributes if kind[a]]

    def _try(self, op_class, values, properties, chance, share):
        favourite = chance.choice([each for _, own in values for each in own] or [None])
        favourite = f32 if chance.random() < 0.2 else favourite  # what dialects' types hold here
        likeness = chance.choice([1, 0.7, 0])

        def pick(part, choices):
            is_liked = favourite in choices and chance.random() < likeness
            is_there = choices and (part.arity == "one" or chance.random() < share)
            count = 1 + (part.arity == "variadic") if is_there else 0
            return [favourite if is_liked else chance.choice(choices) for _ in range(count)]

        signature = op_class.signature
        groups = [pick(*each) for each in values]
        inputs, outputs = groups[: len(signature.operands)], groups[len(signature.operands) :]
        attributes = {part.key: each for part, own in properties for each in pick(part, own)}
        block = Block([each for group in inputs for each in group])
        targets = [_ended(Block()) for _ in signature.successors]
        sizes = (*map(len, inputs), *(0 for _ in targets)) if signature.has_segments else ()
        op = op_class.create(
            tuple(block.arguments),
            [each for group in outputs for each in group],
            signature.defaults | attributes,
            tuple(targets),
            tuple(Region([_ended(Block())]) for _ in signature.regions),
            sizes,
        )
        block.append(op)
        type = FunctionType(tuple(argument.type for argument in block.arguments), ())
        function = func.FuncOp("sample", type, body=Region([block, *targets]))
        try:
            signature.check(op)
        except Mismatch:
            return None
        for part, choices in properties:  # a condition such as `len(pad) == 4`
            for choice in choices if part.key in attributes else ():
                if part.key in _complaint(op):
                    op.attributes[part.key] = choice
        return function if f'"{op.name}"' not in str(function) else None


def _complaint(op):
    try:
        op.verify_self()
    except Mismatch as mismatch:
        return str(mismatch)
    return ""


def _admits(part, type):
    return part.constraint is None or part.constraint[type]


def _ended(block):
    block.append(_parse(_END))
    return block


def verdicts(functions):
    """For each, `AGREED`, `UNJUDGED`, or which side fails to read the other's text, with that."""

    def meaning(texts):
        return _through_mlir([f"{text}\n" for text in texts], "--mlir-print-op-generic")

    generic = [f"{spvdialect.to_text(function, generic=True)}\n" for function in functions]
    ours, theirs = [*map(str, functions)], _through_mlir(generic)
    readings = map(meaning, (generic, ours, theirs, map(_as_generic, theirs)))
    for text, answer, meant, read, reread, echoed in zip(ours, theirs, *readings):
        if not meant or reread != meant:  # so invalid that mlir-opt cannot read its own text
            yield UNJUDGED
        elif read != meant:
            yield f"mlir-opt misreads\n{text}"
        elif echoed != meant and _SHORT_POINTER.search(answer):
            yield UNJUDGED
        else:
            yield AGREED if echoed == meant else f"we misread\n{answer}"


def _as_generic(text):
    try:
        return spvdialect.to_text(_parse(text), generic=True) if text else ""
    except Error:
        return ""


def judged(sampler, names):
    """The ops on whose text both sides agree, and each disagreement."""
    samples = [(name, each) for name in names for each in sampler.samples(name)]
    found = list(zip(samples, verdicts([function for _, function in samples]))) if samples else []
    agreed = {name for (name, _), verdict in found if verdict == AGREED}
    return agreed, [verdict for _, verdict in found if verdict not in (AGREED, UNJUDGED)]
