"""Rewrites a module so that its only resources are plain buffers."""

from __future__ import annotations

from collections.abc import Mapping

from spvdialect.dialects import spirv
from spvdialect.passes.to_llvm.structure import drop_debug_info
from spvdialect.runner.cpu.promotion import promote_locals
from spvdialect.runner.cpu.reach import keep_reached
from spvdialect.runner.cpu.resources import is_buffer, with_records
from spvdialect.runner.cpu.resources.descriptors import Look
from spvdialect.runner.cpu.resources.handles import Handles
from spvdialect.runner.cpu.resources.hidden import Hidden, HiddenBuffers
from spvdialect.runner.cpu.resources.image_ops import LOWERINGS, Access
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Shader


def lower_resources(
    module: spirv.ModuleOp, shader: Shader, looks: Mapping[Slot, frozenset[Look]]
) -> tuple[dict[Hidden | Slot, Slot], set[Slot]]:
    """Changes a copy of the shader's module. Gives its hidden slots, and those with addresses."""
    drop_debug_info(module)
    keep_reached(module, shader.entry.fn)  # the rest may have resources that are not bound
    promote_locals(module)  # so that most ops show which image they use
    keep_reached(module, shader.entry.fn)
    _refuse_the_rest(module)
    accesses = [Access(op, shader, looks) for op in module.walk() if type(op) in LOWERINGS]
    described = {each.variable.sym_name: each for each in with_records(shader)}
    handles, hidden = Handles(module, described), HiddenBuffers(module, shader)
    handles.replace()
    for each in shader.resources:
        if each.slot in looks and each.variable.sym_name not in described:
            hidden.move(each.variable.sym_name, each.slot)  # an array's records take its slot
    for access in accesses:
        access.lower(handles, hidden)
    handles.finish()
    addressed = {slot for each in accesses if not each.is_direct for slot in each.slots}
    return hidden.slots, addressed | {each.slot for each in described.values() if is_buffer(each)}


def _refuse_the_rest(module: spirv.ModuleOp) -> None:
    for op in module.walk():
        if "on_image" in op.traits and type(op) not in LOWERINGS:
            raise op.error("cannot run on the CPU device")
