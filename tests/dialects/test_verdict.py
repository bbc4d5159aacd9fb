"""`verify` against spirv-val, on valid instructions with one thing changed.

SPVDIALECT_SEEDS sets how many mutants of each sample must not be refused wrongly.
"""

import functools
import os
import signal
from collections import Counter

import pytest

from support import oracles
from support.verdict import grammar, harvest, validator
from support.verdict.compare import AGREED, TOO_LAX, TOO_STRICT, family_of, judge
from support.verdict.mutants import Mutant, mutants_of
from support.verdict.samples import own_samples
from support.verdict.sheltered import sheltered_map

# The child that judges runs nothing but Python and spirv-val.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")

MUTANTS = 6
SHADERS = ("sampling.frag", "subgroups.comp", "cooperative.comp", "opencl_library.spvasm")

# What we accept and spirv-val refuses: `python -m support.verdict --mutants 6` lists them.
# Lower a count when it falls.
TOO_LAX_BY_FAMILY = {
    "arithmetic": 5,
    "atomic": 30,
    "barrier": 9,
    "bit": 2,
    "casts": 3,
    "composite": 7,
    "constants": 3,
    "cooperative_matrix": 2,
    "dot_product": 1,
    "glsl": 8,
    "group": 4,
    "hit_object": 11,
    "image": 23,
    "khronos/constant_creation": 10,
    "khronos/pipe": 1,
    "khronos/vendor_ext": 32,
    "logical": 2,
    "non_uniform": 36,
    "opencl": 71,
    "pipe": 14,
    "pointer": 24,
    "ray_tracing": 8,
    "types": 20,
}

WITHOUT_A_SAMPLE = {
    *("GL.IMix", "OpBufferPointerEXT", "OpConstantPipeStorage"),
    *("OpImageSparseSampleProjImplicitLod", "OpImageSparseSampleProjDrefImplicitLod"),
    *("OpImageSparseSampleProjExplicitLod", "OpImageSparseSampleProjDrefExplicitLod"),
}


@pytest.fixture(autouse=True)
def _library():
    oracles.require(str(validator.LIBRARY))


@functools.cache
def verdicts(count):
    return list(judge(mutants_of(own_samples(), count)))


def wrongly_refused(verdicts):
    return [str(each) for each in verdicts if each.outcome == TOO_STRICT]


def test_every_instruction_that_computes_has_a_sample():
    missing = grammar.instructions().keys() - {each.name for each in own_samples()}
    assert {name for name in missing if harvest.stands_alone(name)} == WITHOUT_A_SAMPLE


def test_both_accept_the_samples():
    unchanged = judge([Mutant(each, "nothing", each) for each in own_samples()])
    assert [str(each) for each in unchanged if each.outcome != AGREED] == []


def test_nothing_valid_is_refused():
    assert wrongly_refused(verdicts(int(os.environ.get("SPVDIALECT_SEEDS", MUTANTS)))) == []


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


def test_we_accept_no_more_than_is_known():
    lax = (each.mutant.sample.name for each in verdicts(MUTANTS) if each.outcome == TOO_LAX)
    assert not Counter(map(family_of, lax)) - Counter(TOO_LAX_BY_FAMILY)


def test_a_crash_costs_only_its_own_verdict():
    def halved(number):
        if number % 2:
            signal.raise_signal(signal.SIGKILL)
        return number // 2

    assert list(sheltered_map(halved, [4, 3, 5, 8, 7])) == [2, None, None, 4, None]
