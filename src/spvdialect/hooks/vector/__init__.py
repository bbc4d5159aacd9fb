"""The hooks of the vector dialect."""

from spvdialect.exports import released_names

__getattr__ = released_names(__name__)
