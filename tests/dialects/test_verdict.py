"""`verify` against spirv-val, on valid instructions with one thing changed.

SPVDIALECT_SEEDS sets how many mutants of each sample are judged; `make verdict` judges all.
"""

import functools
import os
import signal
from pathlib import Path

import pytest

import spvdialect
from support import oracles
from support.verdict import grammar, harvest, tolerated, validator
from support.verdict.compare import AGREED, TOO_LAX, TOO_STRICT, judge
from support.verdict.mutants import Mutant, mutants_of
from support.verdict.samples import own_samples
from support.verdict.sheltered import sheltered_map

# The child that judges runs nothing but Python and spirv-val.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")

MUTANTS = int(os.environ.get("SPVDIALECT_SEEDS", 6))
SHADERS = ("sampling.frag", "subgroups.comp", "cooperative.comp", "opencl_library.spvasm")

WITHOUT_A_SAMPLE = {
    *("GL.IMix", "OpBufferPointerEXT", "OpConstantPipeStorage"),
    *("OpImageSparseSampleProjImplicitLod", "OpImageSparseSampleProjDrefImplicitLod"),
    *("OpImageSparseSampleProjExplicitLod", "OpImageSparseSampleProjDrefExplicitLod"),
}


@pytest.fixture(autouse=True)
def _library():
    oracles.require(str(validator.LIBRARY))


@functools.cache
def verdicts():
    return list(judge(mutants_of(own_samples(), MUTANTS)))


def wrongly_refused(verdicts):
    return [str(each) for each in verdicts if each.outcome == TOO_STRICT]


def test_every_instruction_that_computes_has_a_sample():
    missing = grammar.instructions().keys() - {each.name for each in own_samples()}
    assert {name for name in missing if harvest.stands_alone(name)} == WITHOUT_A_SAMPLE


def test_both_accept_the_samples():
    unchanged = judge([Mutant(each, "nothing", each) for each in own_samples()])
    assert [str(each) for each in unchanged if each.outcome != AGREED] == []


def test_nothing_valid_is_refused():
    assert wrongly_refused(verdicts()) == []


@pytest.mark.parametrize(
    "name",
    [
        *("OpGroupNonUniformBallot", "OpGroupNonUniformBallotBitCount", "OpDot", "GL.Distance"),
        *("OpVectorTimesMatrix", "OpMatrixTimesVector", "OpOuterProduct", "OpULessThan"),
    ],
)
def test_ballots_of_any_width_and_vectors_of_either_form(name):
    samples = [each for each in own_samples() if each.name == name]
    assert samples
    assert wrongly_refused(judge(mutants_of(samples))) == []


@pytest.mark.parametrize("source", ["shaders", "corpus"])
def test_nothing_valid_is_refused_near_real_instructions(source):
    if source == "corpus":
        oracles.shared("corpus")
    texts = harvest.shader_texts(SHADERS) if source == "shaders" else harvest.corpus_texts()
    samples = harvest.real_samples(texts, 1)
    assert len(samples) > 50
    assert wrongly_refused(judge(mutants_of(samples, 2))) == []


def test_nothing_invalid_is_accepted_without_a_reason():
    assert [str(each) for each in verdicts() if each.outcome == TOO_LAX] == []


@pytest.mark.parametrize(
    "name",
    [
        *("OpConstantComposite", "OpConstantCompositeReplicateEXT", "OpSpecConstantComposite"),
        *("OpSpecConstantCompositeReplicateEXT", "OpPtrDiff", "OpUntypedArrayLengthKHR"),
    ],
)
def test_null_parts_and_untyped_pointers_keep_their_types(name):
    found = list(judge(mutants_of([each for each in own_samples() if each.name == name])))
    assert found
    assert [str(each) for each in found if each.outcome in (TOO_LAX, TOO_STRICT)] == []


def test_an_initializer_keeps_its_type():
    binary = validator.assemble("""
        OpMemoryModel Logical GLSL450
        %int = OpTypeInt 32 0
        %one = OpTypeStruct %int
        %two = OpTypeStruct %int %int
        %pointer = OpTypePointer Private %one
        %null = OpConstantNull %two
        %variable = OpVariable %pointer Private %null""")
    with pytest.raises(spvdialect.Error, match="needs an initializer of type"):
        spvdialect.deserialize(binary)


def test_the_manual_gives_each_reason():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    assert [row for row, _, _ in tolerated.ROWS if f"\n| {row}" not in page] == []


def test_a_crash_costs_only_its_own_verdict():
    def halved(number):
        if number % 2:
            signal.raise_signal(signal.SIGKILL)
        return number // 2

    assert list(sheltered_map(halved, [4, 3, 5, 8, 7])) == [2, None, None, 4, None]
