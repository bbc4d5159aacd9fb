"""Default values whose code is no more than a literal. Any other gives ""."""

from __future__ import annotations

import re

from spvdialect_codegen.importers.ods.tablegen import Record

_INTEGERS = ("int", "I32", "I64", "Index")
_LISTS = ("I32Array", "I64Array", "DenseI32Array", "DenseI64Array")
_BOOLEANS = {"true": "true", "1": "true", "false": "false", "0": "false", "bool()": "false"}


def case_name(case: Record) -> str:
    """Its text; or, where that can name nothing, its symbol."""
    text = case.text("str")
    return text if re.fullmatch(r"[A-Za-z]\w*", text, re.ASCII) else case.text("symbol")


def case_of(enum: Record, code: str) -> str:
    cases = {case["symbol"]: case_name(case) for case in enum["enumerants"]}
    names = [cases.get(each.strip().rpartition("::")[2], "") for each in code.split("|")]
    return " | ".join(names) if all(name.isidentifier() for name in names) else ""


def value_of(kind: str, code: str) -> str:
    if kind in ("Boolean", "bool"):
        return _BOOLEANS.get(code, "")
    if kind in ("String", "string"):
        return code if re.fullmatch(r'"[^"\\{}]*"', code) else ""
    if kind in ("F32", "F64"):
        real = re.fullmatch(r"(-?[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]{1,2})?)f?", code)
        return repr(float(real[1])) if real else ""
    if kind in _LISTS and code.startswith("{") and code.endswith("}"):
        items = [_integer(each.strip()) for each in code[1:-1].split(",") if each.strip()]
        return f"[{', '.join(items)}]" if all(items) else ""
    return _integer(code) if kind in _INTEGERS else ""


def _integer(code: str) -> str:
    digits = r"(-?(?:0x[0-9a-fA-F]+|0|[1-9][0-9]*))[uUlL]*"
    found = re.fullmatch(digits, code) or re.fullmatch(rf"static_cast<\w+>\({digits}\)", code)
    return str(int(found[1], 0)) if found else ""
