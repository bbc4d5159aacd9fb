"""Which types of an op's parts can be worked out from which, and in what order."""

from __future__ import annotations

from collections.abc import Container, Iterable

from spvdialect_codegen.model import Call, Inference, Part, TypeSource, is_list


def needs(term: TypeSource) -> set[Part]:
    if isinstance(term, Call):
        return {part for argument in term.arguments for part in needs(argument)}
    if isinstance(term, str) or (term.by_value and term.part.kind):
        return set()
    return {term.part}


def infer(
    wanted: Iterable[Part], known: Iterable[Part], counted: Container[Part] = ()
) -> Inference:
    """Ways to work out as many of the wanted types as can be.

    One type serves for all the values of a part only where that is among the `counted`.
    """
    available, pending = set(known), list(wanted)
    steps: list[tuple[Part, TypeSource]] = []
    while True:
        ready = ((p, s) for p in pending for s in p.sources if needs(s) <= available)
        step = next(((p, s) for p, s in ready if p.is_single or p in counted or is_list(s)), None)
        if step is None:
            return tuple(steps)
        steps.append(step)
        available.add(step[0])
        pending.remove(step[0])


def size_source(argument: Part) -> TypeSource | None:
    """The list of types that tells how many there are of a region's argument."""
    lists = filter(is_list, argument.equal_to)
    return next((t for t in lists if all(part.role != "argument" for part in needs(t))), None)
