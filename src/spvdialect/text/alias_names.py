"""What to call a type's alias, going by its spelling."""

from __future__ import annotations

from spvdialect.ir.strings import plain_letters, unquote

_STRUCT = "!spirv.struct<"
_MAX_NAME = 40
_MAX_PART = 16

_QUALIFIERS = {
    "Function": "local",
    "Input": "in",
    "Output": "out",
    "UniformConstant": "uniform",
    "StorageBuffer": "buffer",
    "PhysicalStorageBuffer": "ref",
    "PushConstant": "push",
    "Workgroup": "shared",
    "CrossWorkgroup": "global",
    "RayPayloadKHR": "payload",
    "IncomingRayPayloadKHR": "payload_in",
    "HitAttributeKHR": "hit",
    "ShaderRecordBufferKHR": "record",
    "TaskPayloadWorkgroupEXT": "task",
}
"""A pointer is named as a shader would declare its variable."""

_IMAGE_WORDS = {"MultiSampled": "MS", "Arrayed": "Array", "IsDepth": "Depth"}


def struct_name(text: str) -> tuple[str, bool]:
    """A struct's name as it is written, if any, and whether its members follow."""
    start = len(_STRUCT)
    if not text.startswith(_STRUCT) or text[start] == "(":
        return "", False
    end = text.find('"', start + 1) + 1 if text[start] == '"' else text.find(",", start)
    return text[start:end], text[end] == ","


def suggest_name(text: str, part: str) -> str:
    """`part` is the name of the first type of a dialect inside, if there is one."""
    kind, _, inside = text[:-1].partition("<")
    part = part[:_MAX_PART].rstrip("_")
    match kind:
        case "vector":
            name = _plain_name(text)
        case "!spirv.struct":
            name = struct_name(text)[0].removeprefix("spirv_") or "struct"
            name = unquote(name) if name[0] == '"' else name
        case "!spirv.ptr":
            space = inside[inside.rfind(">") + 1 :].partition(", ")[2].partition(",")[0]
            name = f"{_QUALIFIERS.get(space) or space.lower()}_{part or _plain_name(inside)}"
        case "!spirv.array":
            size, _, element = inside.partition(" x ")
            name = f"{part or _plain_name(element)}_{f'x{size}' if size.isdigit() else 'array'}"
        case "!spirv.rtarray":
            name = f"{part or _plain_name(inside)}_array"
        case "!spirv.matrix":
            columns, _, column = inside.partition(" x vector<")
            name = f"mat{columns}x{column[:-1].removesuffix('xf32')}"
        case "!spirv.image":
            _, dimensions, *modes = inside.split(", ")
            words = [word for mode, word in _IMAGE_WORDS.items() if mode in modes]
            name = f"image{dimensions.removeprefix('Dim')}{''.join(words)}"
        case "!spirv.sampled_image":
            name = f"sampled{part.removeprefix('image')}"
        case "!spirv.coopmatrix":
            name = f"{inside.rpartition(' ')[2]}_{inside.partition(',')[0]}"
        case _:
            name = kind.rpartition(".")[2]
    if not (name.isascii() and name.isidentifier()):
        name = plain_letters(name).replace(".", "_")
        name = name if name[:1].isalpha() else f"_{name}"
    return name[:_MAX_NAME]


def _plain_name(text: str) -> str:
    """For the first type in `text`: `f32`, `v4f32`, `sampler`."""
    first = text.partition(",")[0]
    if first.startswith("vector<"):
        return f"v{first[7:-1].replace('x', '', 1)}"
    return "function" if first[:1] == "(" else first.rpartition(".")[2]
