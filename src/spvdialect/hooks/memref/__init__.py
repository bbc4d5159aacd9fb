"""The hooks of the memref dialect."""

from spvdialect.exports import released_names

__getattr__ = released_names(__name__)
