"""`spirv-update-vce`: declares the version, capabilities, extensions and interfaces of a module."""

from __future__ import annotations

from spvdialect.analysis.calls import ShaderCalls
from spvdialect.analysis.requirements import Choice, Force, Version, interface_of, needs_of
from spvdialect.analysis.requirements.choice import Blame
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.passes.shader.target import DEFAULT_TARGET, target_of
from spvdialect.types.spirv_target import VerCapExtAttr


def update_vce(root: Operation) -> None:
    """Declares the version, capabilities and extensions that a module needs."""
    for module in list(root.walk(spirv.ModuleOp)):
        target = target_of(module)
        is_for_vulkan = target is not None and target.api == "Vulkan"
        declare_needs(module, insist=Force.SPECIFIED if is_for_vulkan else Force.VALIDATED)


def declare_needs(
    module: spirv.ModuleOp,
    *,
    newest: Version = (1, 6),
    insist: Force = Force.VALIDATED,
    blame: Blame = Operation.error,
) -> None:
    """The keywords are those of `Choice`."""
    target = target_of(module)
    offered = target.vce if target else DEFAULT_TARGET
    # Without a target the module is all that tells of the device, so it keeps what it asks for.
    stated = None if target else module.vce_triple
    if stated:
        offered = VerCapExtAttr(
            max(stated.version, offered.version),
            (*stated.capabilities, *offered.capabilities),
            (*stated.extensions, *offered.extensions),
        )
    choice = Choice(offered, stated, newest=newest, insist=insist, blame=blame)
    choice.meet(needs_of(module))
    choice.spell_out_implied()
    module.vce_triple = choice.triple()

    calls = ShaderCalls(module)
    for op in module.body.entry.ops:
        if isinstance(op, spirv.EntryPointOp):
            op.interface = interface_of(op, choice.version, calls)
