"""Each rule of `--canonicalize` keeps the values of real IR. SPVDIALECT_SEEDS sets the tries."""

import functools
import importlib
import itertools
import math
import os
import random
from dataclasses import replace
from pathlib import Path

import pytest

from spvdialect.dialects import arith, func, spirv
from spvdialect.ir.core import Block, Operation, Region
from spvdialect.ir.types import (
    FloatType,
    FunctionType,
    IntegerType,
    element_of,
    i8,
    i16,
    i32,
    i64,
    vector,
)
from spvdialect.meaning import evaluate
from spvdialect.meaning.lanes import bits_in, constant_in, constant_of, fitted, lane_count
from spvdialect.meaning.rules import CANONICALIZE
from spvdialect.meaning.values import lane_type
from spvdialect.passes import PassManager
from spvdialect.prove.instances import instances
from spvdialect_codegen.model import SoughtOp
from spvdialect_codegen.resolve import resolve
from support.computes import edges

TRIES = int(os.environ.get("SPVDIALECT_SEEDS", 4))
INPUTS = 12


@functools.cache
def rules():
    """Each with the generated module that has its function."""
    return [
        (rule, f"spvdialect_generated.{dialect.name}.{module}")
        for dialect in resolve(Path(__file__).parents[2] / "opdefs", [])
        for module, rule_set in dialect.rule_sets.items()
        for rule in rule_set.rules
        if rule_set.name == CANONICALIZE
    ]


def commuted_forms(pattern):
    if not isinstance(pattern, SoughtOp):
        return [pattern]
    forms = list(itertools.product(*map(commuted_forms, pattern.operands)))
    forms += [operands[::-1] for operands in forms if "commutative" in pattern.op.traits]
    return [replace(pattern, operands=operands) for operands in forms]


def edge(rng, type):
    return rng.choice(edges.column(element_of(type), 1))


def can_be_widened(op):
    types = [value.type for value in (*op.operands, *op.results)]
    inner = [value.owner for value in op.operands if isinstance(value.owner, Operation)]
    is_scalar = all(element_of(type) is type for type in types)
    return is_scalar and not op.name.startswith("index.") and all(map(can_be_widened, inner))


def function_of(root, instance, rng, length):
    """A rule's left side, on vectors if `length` is more than 1, with its constants chosen."""
    block, copies = Block(), {}
    constants = {instance.bound[name] for name in instance.constants}
    constant_op = spirv.ConstantOp if root.name.startswith("spirv.") else arith.ConstantOp

    def copy(value):
        type = vector(length, value.type) if length > 1 else value.type
        if value in copies:
            return copies[value]
        if isinstance(op := value.owner, Operation):
            operands = tuple(map(copy, op.operands))
            made = block.append(op.create(operands, [type], op.attributes.copy())).result
        elif value in instance.literals:
            bits = fitted(instance.literals[value], lane_type(value.type, i64)).bits.unsigned
            made = block.append(constant_op(constant_of([bits], type))).result
        elif value in constants:
            made = block.append(constant_op(constant_of([edge(rng, type)], type))).result
        else:
            made = block.add_argument(type)
        return copies.setdefault(value, made)

    result = copy(root.result)
    block.append(func.ReturnOp([result]))
    type = FunctionType(tuple(each.type for each in block.arguments), (result.type,))
    return func.FuncOp("f", type, body=Region([block]))


def make_result_signed(function):
    (result,) = function.body.entry.last.operands
    if result.owner.name.startswith("spirv.") and result.type in (i8, i16, i32, i64):
        result.type = IntegerType(result.type.width, signed=True)
        function.function_type = function.function_type.replace(results=(result.type,))


def result_of(function, arguments):
    """Its lanes, or None where it has no value."""
    block = function.body.entry
    known = dict(zip(block.arguments, arguments))
    for op in list(block)[:-1]:
        given = [known[operand] for operand in op.operands]
        known[op.result] = (evaluate(op, given, approximate=True) or [constant_in(op.result)])[0]
    (returned,) = block.last.operands
    bits, type = bits_in(known[returned], returned.type), element_of(returned.type)
    count = lane_count(returned.type)
    return bits and [bits[n % len(bits)] % (1 << edges.width(type)) for n in range(count)]


def is_kept(before, after, type, is_exact):
    if after is None or before == after or not isinstance(type, FloatType):
        return before == after
    old, new = ([edges.as_float(bits, type) for bits in each] for each in (before, after))
    # In another order, a step that overflowed need not.
    old = [b if math.isinf(a) and a * b > 0 else a for a, b in zip(old, new)]
    return not is_exact and new == pytest.approx(old, rel=1e-2, nan_ok=True)


def compare(function, rule, rng):
    """Canonicalizes, and tells for how many inputs there was a value to keep."""
    types, text = function.function_type, str(function)
    inputs = [
        [constant_of([edge(rng, t) for _ in range(lane_count(t))], t) for t in types.inputs]
        for _ in range(INPUTS)
    ]
    valued = [(each, before) for each in inputs if (before := result_of(function, each))]
    PassManager(f"canonicalize{{inexact={str(not rule.is_exact).lower()}}}").run(function)
    for arguments, before in valued:
        after, type = result_of(function, arguments), element_of(types.results[0])
        assert is_kept(before, after, type, rule.is_exact), f"{text}\n{function}\n{arguments}"
    return len(valued)


def test_each_rule_applies_in_each_form_and_keeps_the_values(monkeypatch):
    idle = []
    for rule, module_name in rules():
        module, applied = importlib.import_module(module_name), []
        monkeypatch.setattr(module, rule.function, noting(getattr(module, rule.function), applied))
        for number, form in enumerate(commuted_forms(rule.root)):
            rng, choices, compared = random.Random(f"{rule.spelling} {number}"), instances(form), 0
            # A rule with a condition may need more tries to meet constants that suit it.
            for done in range(100 * TRIES):
                root, instance = rng.choice(choices)
                length = 1 + done % 2 * 2 if can_be_widened(root) else 1
                function = function_of(root, instance, rng, length)
                if done >= 50 * TRIES:  # or an earlier rule takes all but mixed signedness
                    make_result_signed(function)
                applied.clear()
                compared += compare(function, rule, rng) * any(applied)
                if done >= TRIES - 1 and compared:
                    break
            else:
                idle.append(f"form {number} of {rule.spelling}")
    assert len(rules()) > 100
    assert not idle, "\n".join(idle)


def noting(rule_function, applied):
    def noted(*arguments):
        value = rule_function(*arguments)
        applied.append(value is not None)
        return value

    return noted
