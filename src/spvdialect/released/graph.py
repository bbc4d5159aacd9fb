"""`spvdialect.graph`."""

from spvdialect.export.dot import to_dot

__all__ = ["to_dot"]
