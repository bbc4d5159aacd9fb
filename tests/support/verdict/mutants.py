"""The instructions that differ from a sample in one type, enum or number."""

import random
from typing import NamedTuple

from . import grammar
from .terms import (
    SCALARS,
    Term,
    array,
    boolean,
    constant,
    cooperative,
    declare,
    f32,
    image,
    matrix,
    pointer,
    struct,
    u32,
    untyped,
    value,
    vector,
    vector_by_id,
    void,
)

_STRANGERS = (boolean, u32, f32, struct(u32, f32), array(f32, 4), matrix(f32, 4, 4), pointer(u32))
_STORAGE_CLASSES = (
    *("Function", "Private", "Workgroup", "CrossWorkgroup", "Generic", "Input"),
    *("UniformConstant", "StorageBuffer", "PhysicalStorageBuffer"),
)
_NUMBERS = {
    "IdScope": (0, 1, 2, 3, 4, 5, 6, 9),
    "IdMemorySemantics": (0, 0x42, 0x44, 0x48, 0x50, 0x46, 0x40, 0x8, 0x2044, 0x4042, 0x8000),
    "LiteralInteger": (0, 1, 2, 3, 8),
}
_ARGUMENTS = {
    "Bias": value(f32),
    "Lod": value(f32),
    "MinLod": value(f32),
    "Grad": value(vector(f32, 2)),
    "ConstOffset": constant(vector(u32, 2)),
    "Offset": value(vector(u32, 2)),
    "ConstOffsets": constant(array(vector(u32, 2), 4)),
    "Offsets": value(array(vector(u32, 2), 4)),
    "Aligned": "4",
}


class Mutant(NamedTuple):
    sample: Term
    change: str
    instruction: Term


def mutants_of(samples, count=None, seed=0):
    """All, or `count` of each sample's. Which ones does not depend on the other samples."""
    mutants = []
    for sample in samples:
        own = _every_mutant(sample)
        if count and count < len(own):
            own = random.Random(f"{seed} {sample.line()}").sample(own, count)
        mutants += own
    return mutants


def _every_mutant(sample):
    changes = (*_result_changes(sample), *_operand_changes(sample), *_uniform_changes(sample))
    first = {}
    for change, instruction in changes:
        first.setdefault(instruction, change)
    return [Mutant(sample, change, each) for each, change in first.items() if each != sample]


def _result_changes(sample):
    for type in (*_other_types(sample.type), void) if sample.type else ():
        yield f"result: {type}", sample._replace(type=type)


def _operand_changes(sample):
    kinds = grammar.operand_kinds(sample.name, sample.operands)
    for place, (kind, operand) in enumerate(zip(kinds, sample.operands)):
        stop = place + 1
        if kind in grammar.enums():
            stop += len(grammar.parameters(kind, operand))
            others = _other_cases(kind)
        else:
            others = [(each,) for each in _other_operands(kind, operand)]
        for other in others:
            change = f"operand {place}: {' '.join(map(str, other))}"
            yield change, sample.with_operands(place, stop, *other)


def _uniform_changes(sample):
    """A type changes wherever it stands, since one place alone would only break their equality."""
    first = sample.type or next((x.type for x in sample.operands if isinstance(x, Term)), None)
    for old in dict.fromkeys([first, *_scalars_in(sample)]):
        for new in _near_types(old) if old else ():
            yield f"every {old}: {new}", _substituted(sample, old, new)


def _scalars_in(term):
    if term in SCALARS:
        yield term
    for part in (term.type, *term.operands):
        if isinstance(part, Term) and not part.is_constant:
            yield from _scalars_in(part)


def _substituted(term, old, new):
    def inside(part):
        is_kept = not isinstance(part, Term) or part.is_constant
        return part if is_kept else _substituted(part, old, new)

    if term == old:
        return new
    if term.name in ("OpFunctionParameter", "OpVariable") and len(term.operands) < 2:
        return value(inside(term.type))
    return term._replace(type=inside(term.type), operands=tuple(map(inside, term.operands)))


def _other_cases(kind):
    """Each with the operands that it takes."""
    for name in _STORAGE_CLASSES if kind == "StorageClass" else grammar.enums()[kind]:
        argument = _ARGUMENTS.get(name, constant(u32, 2))
        yield name, *[argument] * len(grammar.parameters(kind, name))


def _other_operands(kind, operand):
    numbers = _NUMBERS.get(kind, ())
    if not isinstance(operand, Term):
        return map(str, numbers)
    if operand.is_type:
        return (*_other_types(operand), void)
    if operand.name in ("OpFunction", "OpLabel"):
        return ()
    if not operand.is_constant:
        return map(value, _other_types(operand.type))
    number = operand.operands[0] if operand.name == "OpConstant" else 1
    types = (*SCALARS[:-2], vector(u32, 2)) if numbers else _other_types(operand.type)
    return [*(constant(type, number) for type in types), *(constant(u32, n) for n in numbers)]


def _other_types(type):
    return (*_near_types(type), *_STRANGERS)


def _with_part(type, place, parts):
    return [type.with_operands(place, place + 1, part) for part in parts]


def _near_types(type):
    """Those that differ from a type in one respect."""
    match type.name.removeprefix("OpType"), *type.operands:
        case ["Bool" | "Int" | "Float", *_]:
            return [*SCALARS, vector(type, 2), vector(type, 4), cooperative(type)]
        case "Vector", element, length:
            return [
                *_with_part(type, 0, SCALARS),
                *(vector(element, other) for other in (2, 3, 4, 5, 8)),
                *(element, vector_by_id(element, length), vector_by_id(element, None)),
            ]
        case "Matrix", column, _:
            return [*_with_part(type, 0, _near_types(column)), *_with_part(type, 1, "234")]
        case "Pointer", storage, pointee:
            pointees = [*_near_types(pointee), u32, f32]
            stored = _with_part(type, 0, _STORAGE_CLASSES)
            return [*stored, *_with_part(type, 1, pointees), untyped(storage), pointee]
        case "UntypedPointerKHR", storage:
            return [*_with_part(type, 0, _STORAGE_CLASSES), pointer(u32, storage)]
        case ["Image", *_]:
            choices = ((void, u32, f32), grammar.enums()["Dim"], "01", "01", "01", "012")
            others = (_with_part(type, place, parts) for place, parts in enumerate(choices))
            return [*(each for group in others for each in group), declare("SampledImage", type)]
        case "SampledImage", inner:
            return [*_with_part(type, 0, _near_types(inner)), inner]
        case "Array", element, _:
            longer = (array(element, length) for length in (2, 3, 4))
            return [*_with_part(type, 0, _near_types(element)), *longer]
        case "Struct", *members:
            changed = (_with_part(type, n, _near_types(each)) for n, each in enumerate(members))
            return [*(each for group in changed for each in group), struct(*members, u32)]
        case ["CooperativeMatrixKHR", *_]:
            sizes = [constant(u32, number) for number in (0, 1, 2, 16)]
            choices = (SCALARS, sizes[2:3], sizes[3:], sizes[3:], sizes[:3])
            others = (_with_part(type, place, parts) for place, parts in enumerate(choices))
            return [each for group in others for each in group]
        case "Pipe", _:
            return _with_part(type, 0, grammar.enums()["AccessQualifier"])
    return [declare("Sampler"), image()]
