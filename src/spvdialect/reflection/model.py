"""A shader's interface as plain, frozen records. Sizes, offsets and strides are in bytes."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from spvdialect.analysis.layout import Layout, Member as Member
from spvdialect.errors import Error
from spvdialect.limits import MAX_LISTED_MEMBERS
from spvdialect.recursion import recursive

_LEVELS_PER_MEMBER = 16


@dataclass(frozen=True)
class Mode:
    """An execution mode."""

    name: str
    operands: tuple[int | str | None, ...]
    """Numbers, with the spec constants at their defaults; a type is spelled."""
    spec_ids: tuple[int | None, ...]
    """For each operand, the id of the spec constant that sets it."""


@dataclass(frozen=True)
class EntryPoint:
    name: str
    stage: str
    """The execution model, such as `GLCompute` or `Fragment`."""
    function: str
    """The function's symbol."""
    workgroup_size: tuple[int | None, ...] | None
    """x, y and z, with the spec constants at their defaults."""
    workgroup_size_ids: tuple[int | None, ...] | None
    """For x, y and z, the id of the spec constant that sets it."""
    modes: tuple[Mode, ...] = ()
    instructions: int | None = None
    """Those of its function and of all that this calls, each function counted once."""


@dataclass(frozen=True)
class Binding:
    """A buffer, image, sampler or other resource."""

    name: str
    set: int | None
    binding: int | None
    kind: str
    """After Vulkan's descriptor types: `storage_buffer`, `sampled_image` and so on."""
    array: tuple[int | None, ...]
    """The lengths of an array of descriptors, outermost first."""
    layout: Layout
    """Of one descriptor."""
    used_by: tuple[str, ...]
    """The entry points that use it."""


@dataclass(frozen=True)
class Variable:
    """An input, an output or a block of push constants."""

    name: str
    location: int | None
    component: int | None
    built_in: str | None
    layout: Layout
    used_by: tuple[str, ...]
    index: int | None = None
    """Which input of the blend equation a fragment output is."""


@dataclass(frozen=True)
class SpecConstant:
    name: str
    id: int | None
    default: bool | int | float
    layout: Layout


@dataclass(frozen=True)
class FunctionCount:
    name: str
    function: str
    """The function's symbol."""
    count: int
    """From OpFunction to OpFunctionEnd, both included."""


@dataclass(frozen=True)
class OpcodeCount:
    opcode: str
    """Such as `OpLoad`."""
    count: int


@dataclass(frozen=True)
class InstructionCounts:
    """Of the binary, debug instructions included."""

    total: int
    functions: tuple[FunctionCount, ...]
    opcodes: tuple[OpcodeCount, ...]
    """The most frequent first."""


@dataclass(frozen=True)
class ShaderInfo:
    entry_points: tuple[EntryPoint, ...]
    bindings: tuple[Binding, ...]
    push_constants: tuple[Variable, ...]
    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]
    spec_constants: tuple[SpecConstant, ...]
    pointees: tuple[Layout, ...] = ()
    """What buffer references point to. They go by their places here, since they may form cycles."""
    instructions: InstructionCounts | None = None
    """None for a module that cannot be serialized."""

    def to_dict(self) -> dict[str, Any]:
        """What `spvdialect info --json` prints."""
        check_listable(self)
        return _record(self)


def inside_out(layout: Layout) -> list[Layout]:
    """It and all the layouts within it, each once and after its parts."""
    done: dict[int, Layout] = {}
    pending = [(layout, False)]
    while pending:
        each, has_parts_done = pending.pop()
        if has_parts_done:
            done[id(each)] = each
        elif id(each) not in done:
            pending += [(each, True), *[(part, False) for part in parts_of(each)]]
    return list(done.values())


def parts_of(layout: Layout) -> list[Layout]:
    return [layout.element] if layout.element else [member.layout for member in layout.members]


def check_listable(shader: ShaderInfo) -> None:
    listed: list[Binding | Variable] = [*shader.bindings, *shader.push_constants]
    listed += [*shader.inputs, *shader.outputs]
    check_layouts([*[each.layout for each in listed], *shader.pointees])


def check_layouts(layouts: list[Layout]) -> None:
    """A struct that doubles at each level is small as a layout, but not when written out."""

    def measure(whole: Layout) -> tuple[int, int]:
        """How many layouts lie within, and the sum of their depths."""
        known: dict[int, tuple[int, int]] = {}
        for layout in inside_out(whole):
            sizes = [known[id(part)] for part in parts_of(layout)]
            count = sum(inner + 1 for inner, _ in sizes)
            known[id(layout)] = count, count + sum(depths for _, depths in sizes)
        return known[id(whole)]

    sizes = map(measure, layouts)
    if sum(count + depths // _LEVELS_PER_MEMBER for count, depths in sizes) > MAX_LISTED_MEMBERS:
        raise Error(f"the interface exceeds the limit of {MAX_LISTED_MEMBERS} members to list")


@recursive
def _record(record: Any) -> dict[str, Any]:
    items = {field.name: getattr(record, field.name) for field in fields(record)}
    if isinstance(record, Layout):  # most of its fields are for one kind of type
        items = {key: item for key, item in items.items() if item not in (None, ())}
        del items["type"]
    return {key: _plain(item) for key, item in items.items()}


def _plain(item: object) -> object:
    if isinstance(item, tuple):
        return [_plain(each) for each in item]
    if isinstance(item, float) and not math.isfinite(item):
        return str(item)  # JSON has no such numbers
    return _record(item) if is_dataclass(item) else item
