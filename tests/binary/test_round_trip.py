"""Binary to IR to text to IR to binary, judged by spirv-val and by a symbolic comparison."""

import os
import struct
import subprocess
import sys

import pytest

import spvdialect
from support import oracles, random_glsl, shaders

SEEDS = range(int(os.environ.get("SPVDIALECT_SEEDS", "6")))
CASES = """array-length break-in-if continue-in-if do-while early-return loop-hints nested-loops
    return-in-loop""".split()


def case(name):
    return oracles.glslang(oracles.shared(f"cases/{name}.comp").read_text())


@pytest.mark.parametrize("name", CASES)
def test_reported_cases(name):
    binary = case(name)
    oracles.assert_round_trips(binary)
    oracles.assert_round_trips(oracles.optimize(binary))


@pytest.mark.parametrize(("name", "debug"), shaders.variants())
def test_shaders_of_every_stage(name, debug):
    oracles.assert_round_trips(shaders.build(name, debug))


@pytest.mark.parametrize("name", ["hints.comp", "discard.frag"])
def test_optimised_debug_information(name):
    binary = oracles.optimize(shaders.build(name, "-gVS"))
    oracles.assert_round_trips(binary)


@pytest.mark.parametrize("seed", sorted({*SEEDS, 1606}))
def test_random_control_flow(seed):
    binary = oracles.glslang(random_glsl.program(seed))
    for each in (binary, oracles.optimize(binary)):
        oracles.assert_round_trips(each)
        assert "merge_hint" not in str(spvdialect.deserialize(each))


@pytest.mark.parametrize("name", [n for n in shaders.names() if n.startswith("flow_")])
def test_structured_flow_becomes_regions(name):
    assert "merge_hint" not in str(spvdialect.deserialize(shaders.build(name, None)))


@pytest.mark.parametrize(
    ("name", "exit"),
    [("break-in-if", "spirv.mlir.break"), ("continue-in-if", "spirv.mlir.continue")],
)
def test_early_exits_are_ops(name, exit):
    assert exit in [op.name for op in spvdialect.deserialize(case(name)).walk()]


def test_loop_hints_are_kept_apart():
    text = str(spvdialect.deserialize(case("loop-hints")))
    assert text.index("control(DontUnroll)") < text.index("control(Unroll)")


def test_big_endian_reads_the_same():
    binary = case("break-in-if")
    count = len(binary) // 4
    swapped = struct.pack(f">{count}I", *struct.unpack(f"<{count}I", binary))
    assert str(spvdialect.deserialize(swapped)) == str(spvdialect.deserialize(binary))


def test_result_does_not_depend_on_hash_order():
    binary = oracles.optimize(oracles.glslang(random_glsl.program(1)))
    script = (
        "import sys, spvdialect; m = spvdialect.deserialize(sys.stdin.buffer.read());"
        "sys.stdout.buffer.write(str(m).encode() + spvdialect.serialize(m))"
    )
    outputs = {
        subprocess.run(
            [sys.executable, "-c", script],
            input=binary,
            capture_output=True,
            check=True,
            env=os.environ | {"PYTHONHASHSEED": seed},
        ).stdout
        for seed in "123"
    }
    assert len(outputs) == 1
