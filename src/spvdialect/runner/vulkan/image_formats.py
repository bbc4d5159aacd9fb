"""States the formats of storage images, for a device that cannot do without."""

from __future__ import annotations

from collections.abc import Mapping

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.interned import Interned
from spvdialect.ir.types import IntegerType, Type
from spvdialect.rewrite.inlining import inline_call
from spvdialect.rewrite.replacing import Replacer
from spvdialect.runner.formats import FORMATS, Format
from spvdialect.runner.shader import Resource, Shader
from spvdialect.runner.vulkan.driver import Driver

_FEATURES: dict[type[Operation], str] = {
    spirv.ImageReadOp: "shaderStorageImageReadWithoutFormat",
    spirv.ImageWriteOp: "shaderStorageImageWriteWithoutFormat",
}


def in_need_of_formats(shader: Shader, driver: Driver) -> list[Resource]:
    lacking = [kind for kind, feature in _FEATURES.items() if feature not in driver.features]
    types = {op.operands[0].type for kind in lacking for op in shader.module.walk(kind)}
    return [
        each
        for each in shader.resources
        if each.image and each.image in types and each.image.format is spirv.ImageFormat.Unknown
    ]


def likely_format(image: spirv.ImageType) -> Format:
    """To compile for until something is bound."""
    if not isinstance(image.element, IntegerType):
        return FORMATS["rgba32f"]
    sign = "i" if image.element.signed else "ui"
    return FORMATS[f"r64{sign}" if image.element.width == 64 else f"rgba32{sign}"]


def state_formats(module: spirv.ModuleOp, formats: Mapping[str, Format]) -> None:
    """By the names of the variables. A function that is passed one of them is inlined."""
    for variable in list(module.walk(spirv.GlobalVariableOp)):
        if format := formats.get(variable.sym_name):
            stating = _Stating(spirv.ImageFormat.named(format.spirv or "Unknown"))
            variable.type = stating.replaced(variable.type)
            while call := _first_call(handles := _handles_of(module, variable, stating)):
                inline_call(call)
            for handle in handles:
                handle.type = stating.replaced(handle.type)


class _Stating(Replacer):
    def __init__(self, format: spirv.ImageFormat) -> None:
        super().__init__()
        self._format = format

    def convert(self, value: Interned) -> Interned:
        if isinstance(value, spirv.ImageType):
            return value.replace(format=self._format)
        return self.rebuilt(value) if isinstance(value, Type) else value


def _handles_of(
    module: spirv.ModuleOp, variable: spirv.GlobalVariableOp, stating: _Stating
) -> list[Value]:
    """The pointers and images that come from it."""
    name = variable.sym_name
    handles = [op.result for op in module.walk(spirv.AddressOfOp) if op.variable == name]
    for handle in handles:
        for user in handle.users:
            if "terminator" in user.traits or isinstance(user, spirv.StoreOp | spirv.SelectOp):
                raise user.error("passes on an image without a format, which this device needs")
            handles += [each for each in user.results if stating.replaced(each.type) != each.type]
    return handles


def _first_call(handles: list[Value]) -> Operation | None:
    users = (user for handle in handles for user in handle.users)
    return next((user for user in users if isinstance(user, spirv.FunctionCallOp)), None)
