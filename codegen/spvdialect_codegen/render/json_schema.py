"""The JSON Schema of a spec file, for editors. It derives from the loader's classes."""

from __future__ import annotations

import json
from functools import cache
from typing import Any

from spvdialect_codegen.output import MARK
from spvdialect_codegen.problems import Text
from spvdialect_codegen.spec.loader import Key, keys_of, shape_of
from spvdialect_codegen.spec.schema import FileSpec

Json = dict[str, Any]

# The loader reads `1.3`, `true` and `null` as text, where an editor's YAML reader does not.
_SCALARS: dict[type, Json] = {
    Text: {"type": ["string", "number", "boolean", "null"]},
    int: {"type": "integer"},
    bool: {"type": "boolean"},
}


@cache
def json_schema() -> str:
    definitions: Json = {"Text": _SCALARS[Text]}
    schema = {
        "$comment": f"{MARK}. Do not edit.",
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A spec file of spvdialect",
        **_mapping(FileSpec, definitions),
        "definitions": definitions,
    }
    # The mark belongs in the first line.
    return json.dumps(schema, indent=1).replace("{\n ", "{", 1) + "\n"


def _mapping(section: type, definitions: Json) -> Json:
    properties = {
        name: {"description": key.doc, **_key(key, definitions)}
        for name, key in keys_of(section).items()
    }
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def _key(key: Key, definitions: Json) -> Json:
    if shape_of(key.kind)[0] is None:
        return _SCALARS[key.kind]
    whole = _value(key.kind, definitions)
    item = {"anyOf": [whole, _SCALARS[Text]]}
    return {"anyOf": [item, {"type": "array", "items": item}]} if key.or_list else whole


def _value(kind: Any, definitions: Json) -> Json:
    shape, kind = shape_of(kind)
    if shape is dict:
        return {"type": ["object", "null"], "additionalProperties": _value(kind, definitions)}
    if shape is list:
        return {"anyOf": [{"type": "array", "items": (item := _value(kind, definitions))}, item]}
    if kind in (int, bool):
        return _SCALARS[kind]
    if kind.__name__ not in definitions:
        whole = _mapping(kind, definitions)
        short = kind.shorthand and _key(keys_of(kind)[kind.shorthand], definitions)
        definitions[kind.__name__] = {"anyOf": [whole, short]} if short else whole
    return {"$ref": f"#/definitions/{kind.__name__}"}
