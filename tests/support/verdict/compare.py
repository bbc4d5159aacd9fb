"""Our verdict on an instruction beside spirv-val's."""

import functools
import re
from typing import NamedTuple

from spvdialect import Error, deserialize
from spvdialect.ir import registry

from . import grammar, validator
from .assembly import module_text
from .mutants import Mutant
from .sheltered import sheltered_map
from .tolerated import row_for
from .unchecked import rule_against

AGREED, NOT_JUDGED = "agreed", "not judged"
TOO_LAX = "we accept, spirv-val refuses"
TOO_STRICT = "we refuse, spirv-val accepts"
TOLERATED = "we accept for a reason, spirv-val refuses"
UNCHECKED = "we refuse by a rule that spirv-val does not check"


class Setting(NamedTuple):
    """A kind of module. No one module can have every capability: some forbid what others need."""

    models: str
    minor_version: int
    without: tuple

    def complaint(self, binary):
        return validator.validate(binary, self.minor_version, self.without)


_NEVER = ("BindlessTextureNV", "GraphARM")  # each asks for an instruction of its own
_OF_VULKAN = ("VulkanMemoryModel", *_NEVER)
_SETTINGS = (
    Setting("PhysicalStorageBuffer64 Vulkan", 6, ("Kernel", *_NEVER)),
    Setting("Physical64 OpenCL", 6, ("Matrix", *_OF_VULKAN)),
    Setting("Physical64 GLSL450", 6, ("Kernel", "CooperativeMatrixKHR", *_OF_VULKAN)),
    Setting("Physical64 OpenCL", 3, ("Matrix", *_OF_VULKAN)),
)
_ABOUT_THE_MODULE = re.compile(r"[Cc]apabilit|requires one of the following extensions")


class Verdict(NamedTuple):
    mutant: Mutant
    outcome: str
    message: str

    def __str__(self):
        sample, change, _ = self.mutant
        return f"{sample.line()}  [{change}]  {self.outcome}: {self.message}"


@functools.cache
def family_of(name):
    """The spec file of an instruction's op."""
    if name.startswith("OpType"):
        return "types"
    instruction_set = grammar.SETS.get(name.split(".")[0], "")
    op_class = registry.find_opcode(grammar.instructions()[name]["opcode"], instruction_set)
    module = op_class.__module__.rpartition(".")[2] if op_class else "structural"
    return module.removesuffix("_ops").replace("khronos_", "khronos/")


def _binary(instruction, setting, left_out=False):
    return validator.assemble(module_text(instruction, setting.models, left_out=left_out))


def their_complaint(instruction, setting=_SETTINGS[0], left_out=False):
    return setting.complaint(_binary(instruction, setting, left_out))


def _our_complaint(binary):
    try:
        deserialize(binary).verify()
    except Error as error:
        return str(error).splitlines()[0].split("error: ", 1)[-1]
    return ""


@functools.cache
def setting_of(instruction):
    """The first in which spirv-val accepts an instruction, or None."""
    return next((each for each in _SETTINGS if not their_complaint(instruction, each)), None)


def judge(mutants):
    """The verdict on each."""
    for sample in dict.fromkeys(each.sample for each in mutants):
        assert setting_of(sample), f"spirv-val refuses the sample {sample.line()}"
    for mutant, found in zip(mutants, sheltered_map(_outcome, mutants)):
        yield Verdict(mutant, *(found or (NOT_JUDGED, "spirv-val crashes")))


def _outcome(mutant):
    instruction, setting = mutant.instruction, setting_of(mutant.sample)
    try:
        binary = _binary(instruction, setting)
    except ValueError as error:  # such as a constant that its new type cannot hold
        return NOT_JUDGED, str(error)
    theirs, ours = setting.complaint(binary), _our_complaint(binary)
    if bool(theirs) == bool(ours):
        return AGREED, ours
    if ours:
        rule = rule_against(instruction, ours)
        return (UNCHECKED, rule) if rule else (TOO_STRICT, ours)
    if _ABOUT_THE_MODULE.search(theirs) or their_complaint(instruction, setting, left_out=True):
        return NOT_JUDGED, theirs
    if setting_of(instruction):
        return AGREED, ""
    row = row_for(instruction, theirs)
    return (TOLERATED, row) if row else (TOO_LAX, theirs)
