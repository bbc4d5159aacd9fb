"""What the Khronos grammar says of instructions. Extended ones are `GL.Sin` and `CL.sin`."""

import functools
import json
import re
from pathlib import Path

ORACLES = Path(__file__).parents[3] / ".oracles"
SETS = {"GL": "GLSL.std.450", "CL": "OpenCL.std"}
_FILES = {"": "spirv.core", "GL": "extinst.glsl.std.450", "CL": "extinst.opencl.std.100"}
_VENDOR = re.compile(r".*(ALTERA|AMDX?|ARM|INTEL|NV|QCOM|VALVE)")


@functools.cache
def _read(prefix):
    path = ORACLES / "include" / "spirv" / "unified1" / f"{_FILES[prefix]}.grammar.json"
    return json.loads(path.read_text("utf-8"))


@functools.cache
def instructions():
    """Those of the core, the two sets and the KHR and EXT extensions, by name."""
    return {
        f"{prefix}.{entry['opname']}" if prefix else entry["opname"]: entry
        for prefix in _FILES
        for entry in _read(prefix)["instructions"]
        if not _VENDOR.fullmatch(entry["opname"])
    }


@functools.cache
def enums():
    """The cases of each kind of enum operand, by name."""
    return {
        kind["kind"]: {case["enumerant"]: case for case in kind["enumerants"]}
        for kind in _read("")["operand_kinds"]
        if "enumerants" in kind
    }


@functools.cache
def implied_capabilities(name):
    direct = enums()["Capability"].get(name, {}).get("capabilities", ())
    return frozenset([name]).union(*map(implied_capabilities, direct))


def parameters(kind, word):
    """The kinds of the operands that follow a case, or the cases of a mask."""
    cases = (enums()[kind].get(name, {}) for name in word.split("|"))
    return [each["kind"] for case in cases for each in case.get("parameters", ())]


def operand_kinds(name, operands):
    """The kind of each operand that an instruction has, its result aside."""
    listed = instructions()[name].get("operands", ())
    pending = [each for each in listed if not each["kind"].startswith("IdResult")]
    kinds = []
    for operand in operands:
        entry = pending[0] if pending else {"kind": "IdRef"}
        kinds.append(kind := entry["kind"])
        if entry.get("quantifier") != "*":
            following = parameters(kind, operand) if kind in enums() else ()
            pending[:1] = [{"kind": each} for each in following]
    return kinds


def has_result(name):
    listed = instructions()[name].get("operands", ())
    return "." in name or any(each["kind"] == "IdResult" for each in listed)
