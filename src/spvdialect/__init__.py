"""MLIR's SPIR-V dialect in Python.

Exports load on demand, so the generator runs even while the generated package is missing.
"""

import os.path
from importlib import import_module
from typing import TYPE_CHECKING

__path__.append(os.path.join(__path__[0], "released"))

_EXPORTS = {
    "verify": "spvdialect.analysis.verifier",  # for `Operation.verify`
    "DeviceArray": "spvdialect.runner.device_array",
    "Image": "spvdialect.runner.images",
    "Sampler": "spvdialect.runner.sampler",
    "devices": "spvdialect.runner.registry",
    "to_device": "spvdialect.runner.device_array",
    "Error": "spvdialect.errors",
    "compile": "spvdialect.passes.to_spirv.compile",
    "diff": "spvdialect.compare",
    "link": "spvdialect.passes.link.linker",
    "optimize": "spvdialect.passes.optimize.pipeline",
    "info": "spvdialect.reflection",
    "load": "spvdialect.runner.launch",
    "run": "spvdialect.runner.launch",
    "parse": "spvdialect.text.parser",
    "to_text": "spvdialect.text.printer",
    "serialize": "spvdialect.binary.write.serializer",
    "deserialize": "spvdialect.binary.read.deserializer",
}

__all__ = [
    "DeviceArray",
    "Error",
    "Image",
    "Sampler",
    "compile",
    "deserialize",
    "devices",
    "diff",
    "info",
    "link",
    "load",
    "optimize",
    "parse",
    "run",
    "serialize",
    "to_device",
    "to_text",
]

if TYPE_CHECKING:
    from spvdialect.analysis.verifier import verify as verify
    from spvdialect.binary.read.deserializer import deserialize
    from spvdialect.binary.write.serializer import serialize
    from spvdialect.compare import diff
    from spvdialect.errors import Error
    from spvdialect.passes.link.linker import link
    from spvdialect.passes.optimize.pipeline import optimize
    from spvdialect.passes.to_spirv.compile import compile
    from spvdialect.reflection import info
    from spvdialect.runner.device_array import DeviceArray, to_device
    from spvdialect.runner.images import Image
    from spvdialect.runner.launch import load, run
    from spvdialect.runner.registry import devices
    from spvdialect.runner.sampler import Sampler
    from spvdialect.text.parser import parse
    from spvdialect.text.printer import to_text
else:

    def __getattr__(name):
        if name not in _EXPORTS:
            raise AttributeError(f"module 'spvdialect' has no attribute '{name}'")
        value = globals()[name] = getattr(import_module(_EXPORTS[name]), name)
        return value
