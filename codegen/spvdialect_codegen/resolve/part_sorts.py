"""The sorts that an op's parts have in expressions."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.sorts import Class, Sort


def constraints_on(part: model.Part) -> list[model.Constraint]:
    """Its own, and those of the parts whose type it has."""
    parts = [part]
    for each in parts:
        sources = (s.part for s in each.sources if isinstance(s, model.Reference))
        parts += [] if each.constraint else [s for s in sources if s not in parts]
    return [each.constraint for each in parts if each.constraint]


def class_of(names: Names, part: model.Part) -> Class | None:
    classes = (each.type_class for each in constraints_on(part) if each.type_class)
    return next(map(names.find_class, classes), None)


def lane_sort(part: model.Part) -> Sort:
    kinds = (constraint.lanes for constraint in constraints_on(part))
    return sorts.lane_sort(model.ALL_LANES.intersection(*kinds))


def attribute_sort(names: Names, part: model.Part) -> Sort:
    """Of what its accessor gives."""
    assert part.kind is not None
    if part.is_flag:
        return sorts.BOOL
    if part.kind.enum:
        sort = Sort("enum", enum=part.kind.enum)
    else:
        sort = names.annotated_sort(part.kind.got, part.name.place)
    return sort if part.is_single else sort.optional


def attribute_code(names: Names, part: model.Part, owner: str) -> Code:
    """Flags that are absent are flags of which none is set."""
    python, sort = f"{owner}.{part.python_name}", attribute_sort(names, part)
    if sort.is_optional and sort.enum and sort.enum.is_flags:
        return Code(f"{python} or {names.annotation(sort.required)}(0)", sort.required, 1)
    return Code(python, sort)
