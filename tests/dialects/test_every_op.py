"""Every SPIR-V op goes through text and binary, and none of Khronos's or MLIR's is missing."""

import functools
import inspect
import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

import spvdialect
from spvdialect.ir import registry
from support import op_samples, oracles

ROOT = Path(__file__).parents[2]
STRUCTURE = Path(__file__).with_name("structure.mlir")
SPLIT = "\n// -----\n"
GRAMMARS = {
    "": "spirv.core",
    "GLSL.std.450": "extinst.glsl.std.450",
    "OpenCL.std": "extinst.opencl.std.100",
}

# The samples of these are valid by the specification, but MLIR's verifier refuses them.
STRICTER_IN_MLIR = {
    *("Bitcast", "Unreachable", "SDot", "UDot", "SUDot"),
    *("KHR.CooperativeMatrixMulAdd", "ARM.GraphConstant"),
    *("ImageDrefGather", "ImageFetch", "ImageRead", "ImageWrite"),
    *("ImageSampleImplicitLod", "ImageSampleProjDrefImplicitLod"),
}


@functools.cache
def free_standing():
    return [each for each in registry.op_classes("spirv") if not op_samples.needs_a_place(each)]


@pytest.fixture(scope="module", params=["sampled", "structural"])
def module(request):
    if request.param == "sampled":
        return op_samples.module_with(free_standing())
    return parse(STRUCTURE.read_text("utf-8"))


def parse(text):
    module = spvdialect.parse(text).regions[0].entry.first.detach()
    module.verify()
    return module


def generic_lines(module):
    return spvdialect.to_text(module, generic=True).splitlines()


def test_the_structural_example_has_all_the_other_ops():
    shown = {op.name for op in parse(STRUCTURE.read_text("utf-8")).walk()}
    assert {
        each.name for each in registry.op_classes("spirv") if op_samples.needs_a_place(each)
    } <= shown


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
def test_text_round_trip(module, generic):
    again = parse(spvdialect.to_text(module, generic=generic))
    assert generic_lines(again) == generic_lines(module)


def instructions(module):
    """Each op with all that it holds, but for what a binary has once, or not at all."""
    return sorted(
        (op.name, str([value.type for value in (*op.operands, *op.results)]), str(held))
        for op in module.walk()
        if op.opcode is not None and not op.traits & {"declaration", "function", "terminator"}
        for held in [sorted((key, str(value)) for key, value in op.attributes.items())]
    )


def test_binary_round_trip(module):
    binary = spvdialect.serialize(module)
    again = spvdialect.deserialize(binary)
    assert instructions(again) == instructions(module)
    lost = {op.name for op in module.walk()} - {op.name for op in again.walk()}
    assert lost <= {"spirv.mlir.type_id", "spirv.String", "spirv.Undef"}  # which nothing uses
    settled = spvdialect.serialize(again)
    assert spvdialect.serialize(spvdialect.deserialize(settled)) == settled


def test_khronos_tools_decode_every_instruction_as_the_one_it_is_named_for():
    # `spirv.ExtInst` names a set that they do not know.
    op_classes = [each for each in free_standing() if each.name != "spirv.ExtInst"]
    text = oracles.disassemble(spvdialect.serialize(op_samples.module_with(op_classes)))
    words = set(re.findall(r"\w+", text))
    for instruction_set in GRAMMARS:
        sampled = {each.opcode for each in op_classes if each.instruction_set == instruction_set}
        for instruction in grammar(instruction_set):
            if instruction["opcode"] in sampled - {7}:  # an unused OpString is not written
                assert words & set(names_of(instruction))


@functools.cache
def grammar(instruction_set):
    prefix = Path(oracles.require("spirv-val")).resolve().parents[1]
    path = prefix / "include" / "spirv" / "unified1" / f"{GRAMMARS[instruction_set]}.grammar.json"
    return json.loads(path.read_text("utf-8"))["instructions"]


def names_of(instruction):
    return [instruction["opname"], *instruction.get("aliases", ())]


def structural_instructions():
    specs = (path.read_text("utf-8") for path in (ROOT / "opdefs" / "spirv").glob("*.yaml"))
    loaded = (yaml.load(text, yaml.CSafeLoader) for text in specs)
    return {name for spec in loaded for name in spec.get("structural", ())}


def test_no_core_instruction_is_missing():
    structural = structural_instructions()
    assert len(grammar("")) >= 871
    for instruction in grammar(""):
        found = registry.find_opcode(instruction["opcode"])
        assert found or instruction["opname"] in structural, instruction["opname"]
        for name in names_of(instruction) if hasattr(found, "signature") else ():
            assert registry.find_op(f"spirv.{name.removeprefix('Op')}") is found, name


@pytest.mark.parametrize(
    ("instruction_set", "prefix", "count"), [("GLSL.std.450", "GL", 81), ("OpenCL.std", "CL", 162)]
)
def test_no_extended_instruction_is_missing(instruction_set, prefix, count):
    assert len(grammar(instruction_set)) == count
    for instruction in grammar(instruction_set):
        found = registry.find_opcode(instruction["opcode"], instruction_set)
        assert found.name == f"spirv.{prefix}.{instruction['opname']}"


def mlir_opt(chunks, *flags):
    """What it prints for each chunk, and all its complaints."""
    command = [oracles.require("mlir-opt"), "--split-input-file", *flags]
    done = subprocess.run(command, input=SPLIT.join(chunks), capture_output=True, text=True)
    return [chunk.strip() for chunk in done.stdout.split(SPLIT[1:])], done.stderr


@functools.cache
def ops_of_mlir():
    ours = list(registry.op_classes("spirv"))
    _, errors = mlir_opt([each.name for each in ours])
    unknown = set(re.findall(r"custom op '([\w.]+)' is unknown", errors))
    return [each for each in ours if each.name not in unknown]


def test_no_op_of_mlir_is_missing():
    assert len(ops_of_mlir()) == 306


def test_few_ops_of_mlir_have_a_verify_hook():
    """The traits' hooks check where an op stands, and how a function and its returns agree."""
    specs = "".join(path.read_text("utf-8") for path in ROOT.glob("opdefs/*/*.yaml"))
    of_traits = set(re.findall(r"verify: (\w+)", specs))
    hooks = {
        each.name: set(
            re.findall(r"(verify_\w+)\(\s*self[,)]", inspect.getsource(each.verify_self))
        )
        - {"verify_self"}
        for each in ops_of_mlir()
    }
    with_their_own = {name for name in hooks if hooks[name] - of_traits}
    assert {"spirv.mlir.loop", "spirv.FunctionCall"} < with_their_own
    assert len(with_their_own) <= 15
    assert sum(map(bool, hooks.values())) <= 30


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
@pytest.mark.parametrize("verified", [True, False], ids=["verified", "syntax-only"])
def test_mlir_reads_our_text_and_prints_the_same(generic, verified):
    texts = {
        each.name: spvdialect.to_text(op_samples.module_with([each]), generic=generic).strip()
        for each in ops_of_mlir()
        if not op_samples.needs_a_place(each)
        and verified != (each.name.removeprefix("spirv.") in STRICTER_IN_MLIR)
    }
    if verified and not generic:  # MLIR cannot read back what it prints for these
        del texts["spirv.INTEL.SubgroupBlockWrite"], texts["spirv.AccessChain"]
    flags = ["--no-implicit-module", *["--mlir-print-op-generic"] * generic]
    if not verified:
        flags += ["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"]
        flags += ["--mlir-print-assume-verified"]
    printed, errors = mlir_opt(texts.values(), *flags)
    assert not errors
    assert dict(zip(texts, printed)) == texts
