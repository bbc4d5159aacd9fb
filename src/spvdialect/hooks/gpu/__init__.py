"""The hooks of the gpu dialect."""

from spvdialect.exports import released_names

__getattr__ = released_names(__name__)
