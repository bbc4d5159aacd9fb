"""The words of SPIR-V's binary format. `read` and `write` deal with whole modules."""

from spvdialect.exports import released_folder

__path__.append(released_folder(__name__))
