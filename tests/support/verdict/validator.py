"""spirv-as and spirv-val in this process, since starting them would take most of the time."""

import ctypes
import functools
import struct
from ctypes import POINTER, byref, c_bool, c_char_p, c_size_t, c_void_p

from . import grammar

LIBRARY = grammar.ORACLES / "lib" / "libSPIRV-Tools-shared.so"
_UNIVERSAL_1_6 = 24
_HEADER_BYTES = 20


class _Binary(ctypes.Structure):
    _fields_ = [("code", c_void_p), ("word_count", c_size_t)]


class _Diagnostic(ctypes.Structure):
    _fields_ = [("position", c_size_t * 3), ("error", c_char_p)]


@functools.cache
def _tools():
    library = ctypes.CDLL(str(LIBRARY))
    library.spvContextCreate.restype = library.spvValidatorOptionsCreate.restype = c_void_p
    options = c_void_p(library.spvValidatorOptionsCreate())
    library.spvValidatorOptionsSetSkipBlockLayout(options, c_bool(True))
    library.spvValidatorOptionsSetFriendlyNames(options, c_bool(False))
    return library, c_void_p(library.spvContextCreate(_UNIVERSAL_1_6)), options


def _complaint(function, *arguments):
    """Calls a function whose last argument receives a diagnostic; "" where it succeeds."""
    library, context, _ = _tools()
    diagnostic = POINTER(_Diagnostic)()
    failed = function(context, *arguments, byref(diagnostic))
    message = diagnostic.contents.error.decode() if diagnostic else "no reason given"
    library.spvDiagnosticDestroy(diagnostic)
    return message.split("\n  ")[0].strip().replace("\n", " ") if failed else ""


def assemble(text):
    """Raises ValueError for text that is not assembly."""
    library, binary, data = _tools()[0], POINTER(_Binary)(), text.encode()
    if message := _complaint(library.spvTextToBinary, data, c_size_t(len(data)), byref(binary)):
        raise ValueError(message)
    code = ctypes.string_at(binary.contents.code, 4 * binary.contents.word_count)
    library.spvBinaryDestroy(binary)
    return code


@functools.cache
def _declarations(minor_version, without):
    cases = grammar.enums()["Capability"]
    names = [
        name
        for name, case in cases.items()
        if grammar.implied_capabilities(name).isdisjoint(without)
        and (minor_version == 6 or case["version"] <= f"1.{minor_version}")
    ]
    extensions = {each for name in names for each in cases[name].get("extensions", ())}
    lines = [f"OpCapability {name}" for name in names]
    lines += [f'OpExtension "{name}"' for name in sorted(extensions)]
    return assemble("\n".join(lines))[_HEADER_BYTES:]


def validate(binary, minor_version, without):
    """spirv-val's complaint, or "", once every capability is added but those `without`."""
    library, _, options = _tools()
    header = bytearray(binary[:_HEADER_BYTES])
    struct.pack_into("=I", header, 4, 1 << 16 | minor_version << 8)
    whole = bytes(header) + _declarations(minor_version, without) + binary[_HEADER_BYTES:]
    words = _Binary(ctypes.cast(whole, c_void_p), len(whole) // 4)
    return _complaint(library.spvValidateWithOptions, options, byref(words))
