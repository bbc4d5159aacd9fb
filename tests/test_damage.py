"""Damaged input ends in success or in an Error. `support.fuzz` makes the long runs."""

import collections

import pytest

import spvdialect
from support import extremes, fuzz, oracles, random_flow
from support.specs import seeds

STRIDE = 25
"""Making every sample would take longer than the whole test."""


@pytest.mark.parametrize("reader", ["text", "binary"])
def test_damaged_input(reader):
    outcomes = collections.Counter()
    for seed in seeds(600):
        data = fuzz.damaged(reader, seed, STRIDE)
        outcomes[fuzz.try_input(data, seed)] += 1
    assert outcomes.keys() == {"refused", "invalid", "valid"}


def test_info_on_a_struct_that_points_to_an_array_of_itself():
    pointer = "!spirv.ptr<!spirv.array<2 x !spirv.struct<S>>, PhysicalStorageBuffer>"
    module = spvdialect.parse(f"""spirv.module Logical GLSL450 {{
        spirv.GlobalVariable @v bind(0, 0) : !spirv.ptr<!spirv.struct<S, ({pointer} [0])>, Uniform>
    }}""")
    assert "ptr<...>" in str(spvdialect.info(module))


def test_random_structured_flow():
    binaries = (oracles.assemble(random_flow.module(seed)) for seed in seeds(16))
    valid = list(filter(oracles.is_valid, binaries))
    assert valid
    for binary in valid:
        oracles.assert_round_trips(binary)


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("spirv.mlir.instruction 60000() : () -> ()", "no plain instruction"),
        ("spirv.mlir.instruction 253() : () -> ()", "no plain instruction"),
        ("spirv.mlir.instruction 21() : () -> ()", "no plain instruction"),
        ("spirv.mlir.instruction 225(%in) : (i32) -> ()", "too few operands"),
        ("spirv.mlir.instruction 225(%in, %in, %in) : (i32, i32, i32) -> ()", "too many operands"),
        ("spirv.mlir.instruction 225(%in, %in) : (i32, i32) -> i32", "has 1 results"),
        ("spirv.mlir.instruction 225 [unit, #spirv.literal<9>](%in) : (i32) -> ()", "needs an id"),
        ('spirv.ExtInst "GLSL.std.450" 5() : () -> i32', "too few operands"),
        (
            '"spirv.CopyMemory"(%p, %p) <{source_memory_access = #spirv.memory_access<Volatile>}>'
            " : (!spirv.ptr<i32, StorageBuffer>, !spirv.ptr<i32, StorageBuffer>) -> ()",
            "source_memory_access without memory_access",
        ),
    ],
)
def test_what_would_be_a_malformed_instruction(op, message):
    module = spvdialect.parse(extremes.shader(f"{op}\n%r = spirv.IAdd %in, %in : i32"))
    with pytest.raises(spvdialect.Error, match=message):
        module.verify()


def test_blocks_follow_their_dominators_whatever_a_hint_says():
    text = """spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
      spirv.func @f(%c: i1) "None" {
        spirv.Branch ^head
      ^head:
        spirv.mlir.merge_hint [1, 2] control [0]
        spirv.BranchConditional %c, ^body, ^out
      ^out:
        spirv.mlir.label 1
        spirv.Return
      ^next:
        spirv.mlir.label 2
        %twice = spirv.LogicalNot %once : i1
        spirv.Branch ^body
      ^body:
        %once = spirv.LogicalNot %c : i1
        spirv.Branch ^next
      }
    }"""
    module = spvdialect.deserialize(spvdialect.serialize(spvdialect.parse(text)))
    module.verify()
    assert str(module).count("LogicalNot") == 2
