"""Whatever spec generates, its package imports and parses what it prints."""

import random

import pytest

import spvdialect
from spvdialect import ir
from spvdialect.dialects import builtin
from spvdialect.ir import registry
from support import fuzz_specs, random_specs
from support.specs import imported, seeds


def followers():
    """One of each way in which the text after an op can start."""
    cast = builtin.UnrealizedConversionCastOp
    unknown = registry.unregistered_op("other.op").create((), (), {})
    return [cast([], [ir.i32]), cast([], [ir.i32, ir.f32]), cast([], []), unknown, ir.Block(), None]


def in_context(op, block, follower):
    block.append(op)
    region = ir.Region([ir.Block(), block])
    if isinstance(follower, ir.Block):
        region.append(follower)
    elif follower:
        block.append(follower)
    return registry.unregistered_op("other.holder").create((), (), {}, regions=(region,))


@pytest.mark.parametrize("seed", seeds(4))
def test_random_ops_parse_what_they_print(seed, tmp_path):
    rng = random.Random(seed)
    specs, files = random_specs.sound_ops(rng, tmp_path, 80)
    assert 10 < len(specs) < 80
    with imported(files) as package:
        for name, spec in specs.items():
            op_class = registry.find_op(f"toy.{name}")
            assert "".join(spec["summary"].split()) in "".join(op_class.__doc__.split())
            for follower in followers() + followers():
                block = ir.Block()
                op = random_specs.random_op(rng, package.toy, op_class, spec, block)
                op.verify_self()
                root = in_context(op, block, follower)
                generic = spvdialect.to_text(root, generic=True)
                for text in (str(root), generic):
                    try:
                        again = spvdialect.parse(
                            text, allow_unregistered=True, implicit_module=False
                        )
                    except spvdialect.Error as error:
                        pytest.fail(f"{spec}\n{text}\n{error}", pytrace=False)
                    assert spvdialect.to_text(again, generic=True) == generic, f"{spec}\n{text}"


def test_damaged_specs_are_refused_or_import(tmp_path):
    outcomes = [fuzz_specs.try_seed(seed, tmp_path) for seed in seeds(400)]
    assert any(outcomes)
    assert not all(outcomes)
