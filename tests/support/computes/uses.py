"""Each op that has `computes`, with each choice of types and attributes that it admits."""

import functools
import itertools
import pkgutil
from contextlib import suppress

import spvdialect_generated
from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import false, true
from spvdialect.ir.core import Block, Value
from spvdialect.ir.enums import Enum, Flags
from spvdialect.ir.types import (
    ComplexType,
    VectorType,
    bf16,
    element_of,
    f16,
    f32,
    f64,
    i1,
    i8,
    i16,
    i32,
    i64,
    index,
    vector,
    with_element,
)
from spvdialect.meaning import evaluate
from spvdialect.meaning.lanes import bits_in, constant_of, lane_count
from spvdialect.meaning.stated import Computed
from spvdialect.meaning.values import as_lanes, output_types

from . import edges

_SCALARS = (i32, f32, i1, i8, i16, i64, f16, f64, bf16, index)
_VECTORS = (
    *(vector(4, each) for each in (i32, f32, i1, i8, i16, f64, index)),
    vector(2, f32),
    vector(2, i32),
)
_COMPLEX = (ComplexType(f32), ComplexType(f64))
_VECTOR_STEP = 5
"""An op that takes scalars too is tried on one vector type, in every so many rows."""


class Use:
    """An op in no block. Its operands' lanes come from the columns of `edges`."""

    def __init__(self, op):
        self.op, self.name = op, op.name
        self.inputs = [as_lanes(operand.type) for operand in op.operands]
        self.outputs = list(output_types(op))
        self.types = [*self.inputs, *self.outputs]
        self.elements = {element_of(type) for type in self.types}
        self.is_scalar = not any(isinstance(type, VectorType) for type in self.types)
        self.input_lanes = [
            (element_of(type), position, lane)
            for position, type in enumerate(self.inputs)
            for lane in range(lane_count(type))
        ]
        self.step = 1
        self.output_lanes = [element_of(t) for t in self.outputs for _ in range(lane_count(t))]

    def text(self, operands):
        """In the generic syntax."""
        attributes = ", ".join(f"{key} = {value}" for key, value in self.op.attributes.items())
        inputs = ", ".join(str(operand.type) for operand in self.op.operands)
        results = ", ".join(str(result.type) for result in self.op.results)
        return f'"{self.name}"({", ".join(operands)}) {{{attributes}}} : ({inputs}) -> ({results})'

    def __repr__(self):
        return self.text([])

    def value(self, lanes):
        """The lanes that `computes` gives for these, or None."""
        lanes = iter(lanes)
        given = [constant_of([*itertools.islice(lanes, lane_count(t))], t) for t in self.inputs]
        if (found := evaluate(self.op, given, approximate=True)) is None:
            return None
        parts = found if len(found) == len(self.outputs) else found[0].elements
        each = [(bits_in(part, type), lane_count(type)) for part, type in zip(parts, self.outputs)]
        lanes = [lane for bits, count in each for lane in bits * (count // len(bits))]
        return [lane % (1 << edges.width(type)) for lane, type in zip(lanes, self.output_lanes)]

    @functools.cached_property
    def cases(self):
        """The row, the operands' lanes and the results' lanes, wherever we give a value."""
        rows = zip(*(edges.lane_column(*lane) for lane in self.input_lanes))
        distinct = {lanes: row for row, lanes in enumerate(rows) if row % self.step == 0}
        valued = ((row, lanes, self.value(lanes)) for lanes, row in distinct.items())
        return [case for case in valued if case[2] is not None]

    def in_cases(self, columns):
        """From a column for each lane of the results, those lanes in each case."""
        return [[column[row] for column in columns] for row, _, _ in self.cases]


def computing_ops(approximate=False):
    dialects = pkgutil.iter_modules(spvdialect_generated.__path__)
    every = (each for dialect in dialects for each in registry.op_classes(dialect.name))
    computing = (each for each in every if issubclass(each, Computed))
    return [each for each in computing if ("approximate" in each.traits) == approximate]


def _attribute_choices(op_class):
    choices = []
    for key, part in op_class.signature.properties.items():
        enum = part.kind.attribute_class
        if issubclass(enum, Enum) and not issubclass(enum, Flags):
            choices.append([(key, case) for case in [*enum.all(), *[None] * (part.arity != "one")]])
        elif part.arity == "one" and part.kind[true]:
            choices.append([(key, false), (key, true)])
    for chosen in itertools.product(*choices):
        yield op_class.signature.defaults | {key: case for key, case in chosen if case is not None}


def _type_choices(parts, types):
    """Each part has the first one's type or one other, or the last is a struct."""
    pool = [[type for type in types if not _refuses(part, type)] for part in parts]
    for first in pool[0]:
        for other in types:
            own = [[type for type in dict.fromkeys((first, other)) if type in p] for p in pool[1:]]
            yield from itertools.product([first], *own)
        for second in (first, with_element(first, i32)):
            yield (*[first] * (len(parts) - 1), spirv.StructType((first, second)))


def _refuses(part, type):
    return part.constraint is not None and not part.constraint[type]


@functools.cache
def uses_of(op_class):
    signature, block, found = op_class.signature, Block(), []
    count, attribute_choices = len(signature.operands), list(_attribute_choices(op_class))
    pool = (
        (f32, f64, i1, *_COMPLEX) if op_class.name.startswith("complex.") else _SCALARS + _VECTORS
    )
    for types in dict.fromkeys(_type_choices([*signature.operands, *signature.results], pool)):
        for attributes in attribute_choices:
            operands = tuple(Value(type, block) for type in types[:count])
            op = op_class.create(operands, types[count:], dict(attributes))
            with suppress(Mismatch):
                op.verify_self()
                found.append(Use(op))
    scalars = [use for use in found if use.is_scalar]
    vectors = [use for use in found if not use.is_scalar]
    if not scalars:
        return vectors
    # Scalars may stand among vectors, as a condition or a count.
    shapes = {
        (*(lane_count(type) > 1 for type in use.types), *use.op.attributes.values()): use
        for use in reversed(vectors)
    }
    for use in shapes.values():
        use.step = _VECTOR_STEP
    return [*scalars, *shapes.values()]
