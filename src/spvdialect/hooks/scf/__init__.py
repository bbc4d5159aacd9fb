"""The hooks of the scf dialect."""

from spvdialect.exports import released_names

__getattr__ = released_names(__name__)
