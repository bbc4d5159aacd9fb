"""Turns what the caller gives for each slot into what a device binds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

from spvdialect.errors import Error
from spvdialect.runner.constants import Packer
from spvdialect.runner.device import Bound, Descriptor, Span
from spvdialect.runner.device_array import DeviceArray
from spvdialect.runner.memory import Block, Slot, view_of
from spvdialect.runner.shader import Kind, Resource, Shader
from spvdialect.runner.staging import Staging

Binder: TypeAlias = Callable[[Any, Staging, str], Bound]
"""Checks what is given for a slot. The string names that in errors."""


class Bindings:
    """All that does not depend on a launch's arguments is worked out once."""

    def __init__(self, shader: Shader) -> None:
        by_slot: dict[Slot, list[Resource]] = defaultdict(list)
        for resource in shader.given:
            by_slot[resource.slot].append(resource)
        self._binders = [
            (slot, _binder(shared, shader.kinds[slot], shader), shared[0].what)
            for slot, shared in by_slot.items()
        ]

    def bind(self, given: Mapping[Slot, object], staging: Staging) -> dict[Slot, Bound]:
        return {slot: bind(given.get(slot), staging, what) for slot, bind, what in self._binders}


def _binder(resources: list[Resource], kind: Kind, shader: Shader) -> Binder:
    one: Callable[[Any, Staging, str], Descriptor]
    layouts = [each.layout for each in resources]
    if kind == "storage_buffer":
        one = partial(_buffer, Block(*layouts), any(each.is_written for each in resources))
    elif kind == "uniform_buffer":
        largest = max(layouts, key=lambda each: each.size or 0)
        one = partial(_uniform, Block(*layouts), cache(partial(Packer, largest, "member")))
    else:
        from spvdialect.runner.images import ImageBinder, SamplerBinder

        if kind == "sampler":
            one = SamplerBinder([image for each in resources for image in each.sampled])
        else:
            one = ImageBinder(resources, kind, "sampler" in shader.kinds.values())
    if not any(each.is_array for each in resources):
        return one
    least = max(each.count or 1 for each in resources)
    is_open = any(each.count is None for each in resources)
    return partial(_array, one, least, is_open, kind == "sampler")


def _buffer(block: Block, is_written: bool, given: Any, staging: Staging, what: str) -> Span:
    if isinstance(given, DeviceArray):
        return given.span_on(staging.device, what, block.check(given.empty, given.nbytes, what))
    view = view_of(given, what)
    return staging.span(view, is_written, what, block.check(view, view.nbytes, what))


def _uniform(
    block: Block, packer: Callable[[], Packer], given: Any, staging: Staging, what: str
) -> Span:
    """It may be given as numbers, like push constants."""
    if isinstance(given, (list, tuple, dict)):
        try:
            given = bytearray(packer().pack(given, staging))
        except Error as error:
            raise Error(f"in {what}, {error}") from None
    return _buffer(block, False, given, staging, what)


def _array(
    one: Callable[[Any, Staging, str], Descriptor],
    count: int,
    is_open: bool,
    has_default: bool,
    given: Any,
    staging: Staging,
    what: str,
) -> tuple[Descriptor, ...]:
    """An open array has at least `count` descriptors."""
    if given is None and (is_open or not has_default):
        raise Error(f"{what} is missing")
    if not isinstance(given, list | tuple | None):
        raise Error(f"{what} is an array of descriptors: give a list, not a {type(given).__name__}")
    items = [None] * count if given is None else _flattened(given)
    if len(items) < count or (len(items) > count and not is_open):
        due = f"at least {count}" if is_open else count
        raise Error(f"{what} is an array of {due} descriptors, but is given {len(items)}")
    return tuple([one(each, staging, f"item {n} of {what}") for n, each in enumerate(items)])


def _flattened(items: Sequence[Any]) -> Sequence[Any]:
    """An array of arrays may be nested lists."""
    while items and all(isinstance(each, list | tuple) for each in items):
        items = [inner for each in items for inner in each]
    return items
