"""`spvdialect.binary.deserializer`."""

from spvdialect.binary.read.deserializer import deserialize

__all__ = ["deserialize"]
