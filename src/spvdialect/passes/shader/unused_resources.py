"""`remove-unused-resources`: drops the descriptors and push constants that no code uses."""

from __future__ import annotations

from spvdialect.analysis.calls import storage_of
from spvdialect.analysis.visibility import linkage_of
from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.passes.optimize.symbol_dce import remove_unneeded
from spvdialect.passes.shader.modules import modules_in
from spvdialect.passes.shader.shedding import shedding_needs

_RESOURCES = frozenset(
    map(
        spirv.StorageClass.named,
        "UniformConstant Uniform StorageBuffer PushConstant AtomicCounter "
        "ShaderRecordBufferKHR".split(),
    )
)


def remove_unused_resources(root: Operation) -> None:
    """Removes the buffers, images, samplers and push constants that nothing can reach."""
    for module in modules_in(root):
        ops = module.body.entry.ops
        with shedding_needs(module):
            remove_unneeded(
                module, [op for op in ops if storage_of(op) in _RESOURCES and not linkage_of(op)]
            )
