"""`spvdialect.binary.serializer`."""

from spvdialect.binary.write.serializer import only_spirv_module, serialize

__all__ = ["serialize", "only_spirv_module"]
