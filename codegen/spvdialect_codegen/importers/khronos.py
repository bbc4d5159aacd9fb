"""Turns the Khronos grammar into specs: `make import-grammar`, or this module with GRAMMARS OUTPUT.

Only facts are imported. It replaces the files that it wrote before, and no others.
"""

from __future__ import annotations

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import yaml

from spvdialect_codegen.naming import snake_case

Json = dict[str, Any]

_MARK = "Written by `make import-grammar`"

_SETS_WITH_OPS = {
    "GLSL.std.450": ("extinst.glsl.std.450", "GL", "glsl"),
    "OpenCL.std": ("extinst.opencl.std.100", "CL", "opencl"),
}
_SETS_WITH_LITERALS = {
    "DebugInfo": "extinst.debuginfo",
    "OpenCL.DebugInfo.100": "extinst.opencl.debuginfo.100",
}
_KINDS = {
    "IdScope": "id<Scope>",
    "IdMemorySemantics": "id<MemorySemantics>",
    "LiteralString": "string",
    "LiteralFloat": "float",
}
_UNSORTED_CLASSES = ("Reserved", "@exclude")


def _kind(operand: Json) -> str:
    kind: str = operand["kind"]
    plain = "id" if kind.startswith(("Id", "PairId")) else "literal"
    is_enum = not kind.startswith(("Id", "Literal", "Pair"))
    return _KINDS.get(kind, kind if is_enum else plain) + str(operand.get("quantifier", ""))


def _availability(entry: Json) -> Json:
    version = entry.get("version", "1.0").lower()
    facts = {
        "version": version if version != "1.0" or entry.get("extensions") else None,
        "last_version": entry.get("lastVersion"),
        "capabilities": entry.get("capabilities"),
        "extensions": entry.get("extensions"),
    }
    return {key: value for key, value in facts.items() if value}


def _operands(entry: Json) -> dict[str, str]:
    operands, seen = {}, Counter[str]()
    for operand in entry.get("operands", []):
        if operand["kind"] not in ("IdResult", "IdResultType"):
            label = re.split(r",|\.\.\.", operand.get("name", operand["kind"]))[0]
            name = snake_case(label).removesuffix("_0") or "operand"
            name = name if name[0].isalpha() else f"operand_{name}"
            seen[name] += 1
            is_taken = seen[name] > 1 or name == "result"
            operands[f"{name}{seen[name]}" if is_taken else name] = _kind(operand)
    return operands


def _instruction(entry: Json, instruction_set: str = "") -> Json:
    kinds = [operand["kind"] for operand in entry.get("operands", [])]
    result = "id" if "IdResult" in kinds else None
    if instruction_set or "IdResultType" in kinds:
        result = "value"
    elif result and entry["opname"].startswith("OpType"):
        result = "type"
    is_declaration = result and entry["opname"].startswith(("OpConstant", "OpSpecConstant"))
    traits = {"declaration": is_declaration, "atomic": entry.get("class") == "Atomic"}
    facts = {
        "set": instruction_set,
        "aliases": entry.get("aliases"),
        "result": result,
        "operands": _operands(entry),
        "traits": [name for name, holds in traits.items() if holds],
    }
    given = {key: value for key, value in facts.items() if value}
    return {"opcode": entry["opcode"], **given, **_availability(entry)}


def _enum(kind: Json) -> Json:
    cases: Json = {}
    for entry in kind["enumerants"]:
        name = entry["enumerant"]
        parameters = [re.sub("<.*>", "", _kind(each)) for each in entry.get("parameters", [])]
        facts = {"aliases": entry.get("aliases"), "parameters": parameters, **_availability(entry)}
        given = {key: value for key, value in facts.items() if value}
        value = int(str(entry["value"]), 0)
        name = kind["kind"] + name if name[0].isdigit() else name
        cases[name] = {"value": value, **given} if given else value
    return {"flags": True, "cases": cases} if kind["category"] == "BitEnum" else {"cases": cases}


def _layouts(grammar: Json) -> dict[int, str]:
    """An enum's own parameters are literals too, so one that has any makes the rest literals."""
    open_ended = {
        kind["kind"]
        for kind in grammar.get("operand_kinds", [])
        if any("parameters" in case for case in kind.get("enumerants", []))
    }
    layouts = {}
    for entry in grammar["instructions"]:
        layout = ""
        for operand in entry.get("operands", []):
            kind = operand["kind"]
            letters = "".join("il"[w != "Id"] for w in re.findall("Id|Literal", kind)) or "l"
            repeats = operand.get("quantifier") == "*" or kind in open_ended
            layout += "*" * (repeats and "*" not in layout) + letters
        if "l" in layout:
            layouts[entry["opcode"]] = layout
    return layouts


def _file_of(entry: Json) -> str:
    vendor = re.search(r"[A-Z]{2,}$", entry["opname"])
    if entry["class"] in _UNSORTED_CLASSES and vendor:
        return f"vendor_{re.sub('.*(?=INTEL|ALTERA|QCOM|KHR|EXT|NV$)', '', vendor[0]).lower()}"
    return snake_case(entry["class"])


def import_grammar(grammars: Path) -> dict[str, str]:
    """The text of each spec file, by name."""

    def read(name: str) -> Json:
        grammar: Json = json.loads((grammars / f"{name}.grammar.json").read_bytes())
        return grammar

    core = read("spirv.core")
    files: dict[str, Json] = defaultdict(lambda: defaultdict(dict))
    for entry in core["instructions"]:
        files[_file_of(entry)]["instructions"][entry["opname"]] = _instruction(entry)
    for kind in core["operand_kinds"]:
        if "enumerants" in kind:
            files["enums"]["enums"][kind["kind"]] = _enum(kind)
    for name, (grammar, prefix, file) in _SETS_WITH_OPS.items():
        for entry in read(grammar)["instructions"]:
            files[file]["instructions"][f"{prefix}.{entry['opname']}"] = _instruction(entry, name)
    for name, grammar in _SETS_WITH_LITERALS.items():
        files["debug_info"]["instruction_sets"][name] = {"layouts": _layouts(read(grammar))}
    release = f"{core['major_version']}.{core['minor_version']} revision {core['revision']}"
    header = (
        f"# Facts from the Khronos Group's SPIR-V grammar, {release}.\n# {_MARK}. Do not edit.\n"
    )
    return {
        f"{name}.yaml": header
        + yaml.safe_dump(dict(content), sort_keys=False, default_flow_style=None, width=100)
        for name, content in files.items()
    }


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    output = Path(arguments[1])
    try:
        files = import_grammar(Path(arguments[0]))
        output.mkdir(parents=True, exist_ok=True)
        present = {path.name: path.read_text("utf-8") for path in output.glob("*.yaml")}
        ours = {name for name, text in present.items() if _MARK in text[:200]}
        if in_the_way := sorted(files.keys() & present.keys() - ours):
            raise ValueError(f"{output / in_the_way[0]} was written by hand; move it")
        for name in ours - files.keys():
            (output / name).unlink()
        for name, text in files.items():
            (output / name).write_text(text, encoding="utf-8", newline="\n")
    except (OSError, ValueError, KeyError) as error:
        print(f"error: cannot import the grammar in {arguments[0]}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
