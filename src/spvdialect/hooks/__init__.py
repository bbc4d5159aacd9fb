"""Functions that specs name, for what their languages cannot say. They know ops by trait."""

from spvdialect.exports import released_folder

__path__.append(released_folder(__name__))
