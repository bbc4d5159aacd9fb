"""Runs compute shaders."""

from spvdialect.exports import released_folder

__path__.append(released_folder(__name__))
