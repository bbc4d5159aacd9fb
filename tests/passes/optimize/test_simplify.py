"""`--canonicalize`, `--cse` and `--spirv-rewrite-inserts`. SPVDIALECT_SEEDS sets a test's count."""

import os
import random
import re
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.ir import i1, i32
from spvdialect.passes import PassManager
from spvdialect.rewrite import SpirvBuilder
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.vulkan import dispatch
from support import oracles, random_glsl, random_kernels, shaders


def seeds(count):
    return range(int(os.environ.get("SPVDIALECT_SEEDS", count)))


def simplified(op):
    PassManager("canonicalize,cse").run(op)
    return op


def run(binary, entry_point, arrays):
    oracles.validate(binary, "vulkan1.1")
    bound = [BoundBuffer(0, n, "storage", memoryview(array)) for n, array in enumerate(arrays)]
    dispatch(binary, entry_point, bound, (1, 1, 1))
    return arrays


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("simplify").iterdir()), ids=lambda path: path.stem
)
def test_file(path):
    text = path.read_text("utf-8")
    op = spvdialect.parse(text)
    op.verify()
    PassManager(re.match(r"// RUN: --(\S+)", text)[1]).run(op)
    oracles.tool("FileCheck", path, data=str(op).encode())


@pytest.mark.parametrize("optimised", [False, True])
@pytest.mark.parametrize("known_inputs", [False, True])
@pytest.mark.parametrize("seed", seeds(3))
def test_random_shaders_compute_the_same(seed, optimised, known_inputs):
    oracles.require_vulkan()
    binary = oracles.glslang(random_glsl.program(seed))
    module = spvdialect.deserialize(oracles.optimize(binary) if optimised else binary)
    if known_inputs:
        fix_some_choices(module, random.Random(seed))

    def results():
        data = np.array(random_glsl.inputs(seed), np.int32)
        return run(spvdialect.serialize(module), "main", [data])[0].tolist()

    before = results()
    simplified(module)
    assert results() == before


def fix_some_choices(module, rng):
    """Makes branches constant, in the ways that leave every loop its way out."""
    for op in module.walk():
        leaves = any("exit" in inner.traits for inner in (op.parent_op or op).walk())
        if isinstance(op, spirv.SwitchOp) and len(op.successors) > 1:
            choices = [9, *[literal.value for literal in op.literals.elements]]
        elif isinstance(op, spirv.BranchConditionalOp):
            is_selection = isinstance(op.parent_op, spirv.SelectionOp)
            choices = [0, 1] * (is_selection and not leaves)
            for value, target in zip((1, 0), op.successors):
                if isinstance(target.last, spirv.BreakOp | spirv.ReturnOp | spirv.ReturnValueOp):
                    choices = [value]
        else:
            continue
        if choices and rng.random() < 0.5:
            constant = SpirvBuilder.before_op(op).constant(rng.choice(choices), op.operands[0].type)
            op.set_operand(0, constant)


@pytest.mark.parametrize("seed", seeds(4))
def test_random_kernels_compute_the_same(seed):
    oracles.require_vulkan()
    kernel = random_kernels.kernel(seed)
    before_lowering = spvdialect.compile(simplified(spvdialect.parse(kernel.text)))
    lowered = spvdialect.deserialize(spvdialect.compile(spvdialect.parse(kernel.text)))
    for binary in (before_lowering, spvdialect.serialize(simplified(lowered))):
        kernel.check(run(binary, "k", kernel.buffers()))


@pytest.mark.parametrize("name", [name for name in shaders.names() if name.endswith(".spvasm")])
def test_unusual_modules_stay_valid(name):
    binary = shaders.build(name)
    oracles.validate(spvdialect.serialize(simplified(spvdialect.deserialize(binary))))


@pytest.mark.parametrize("name", [name for name in shaders.names() if name.startswith("flow_")])
def test_any_constant_branch_leaves_a_valid_module(name):
    binary = shaders.build(name)
    for seed in seeds(3):
        rng, module = random.Random(seed), spvdialect.deserialize(binary)
        for op in module.walk():
            if len(op.successors) > 1 and rng.random() < 0.6:
                type = op.operands[0].type
                value = rng.randrange(2 if type is i1 else 4)
                op.set_operand(0, SpirvBuilder.before_op(op).constant(value, type))
        oracles.validate(spvdialect.serialize(simplified(module)))


def test_the_corpus_stays_valid():
    paths = sorted(oracles.shared("corpus").glob("*/*"))
    for path in paths[:: max(1, len(paths) // len(seeds(25)))]:
        binary = oracles.tool("spirv-as", "--target-env", path.parent.name, "-o", "-", path)
        oracles.validate(spvdialect.serialize(simplified(spvdialect.deserialize(binary))))


@pytest.mark.parametrize("is_constant", [False, True])
def test_the_deepest_nest(is_constant):
    b = SpirvBuilder()
    with b.module() as module, b.function("f", [i1, i32], i32) as (condition, x):
        with ExitStack() as nest:
            for _ in range(1023):
                nest.enter_context(b.if_(b.constant(1, i1) if is_constant else condition))
                twice = b(spirv.IAddOp(x, x))
            b.return_(twice)
        b.return_(x)
    simplified(module)
    assert len(list(module.walk(spirv.SelectionOp))) == (0 if is_constant else 1023)
    assert len(list(module.walk(spirv.IAddOp))) == 1


def test_one_round_follows_a_chain_of_choices():
    b = SpirvBuilder()
    with b.module() as module, b.function("f", [], i32):
        count = b.constant(0)
        for _ in range(100):
            with b.if_(b(spirv.SLessThanOp(count, b.constant(50)))) as choice:
                choice.yield_(b(spirv.IAddOp(count, b.constant(1))))
            with choice.else_():
                choice.yield_(count)
            count = choice.result
        b.return_(count)
    PassManager("canonicalize{max-iterations=1}").run(module)
    constant, _ = next(module.walk(spirv.FuncOp)).body.entry
    assert constant.value.value == 50
