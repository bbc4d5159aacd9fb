"""Turns images, samplers and arrays of descriptors into the buffers and addresses of the core."""

from __future__ import annotations

from spvdialect.runner.shader import Resource, Shader


def is_buffer(resource: Resource) -> bool:
    return resource.kind in ("storage_buffer", "uniform_buffer")


def with_records(shader: Shader) -> list[Resource]:
    """The resources that the core does not know."""
    return [each for each in shader.resources if each.is_array or not is_buffer(each)]
