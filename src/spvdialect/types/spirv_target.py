"""The attributes that say what a module needs and what a device offers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Self

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DictionaryAttr, IntegerAttr
from spvdialect.ir.strings import quote_if_needed
from spvdialect_generated.spirv.definitions import ResourceLimitsAttr
from spvdialect_generated.spirv.enums import Capability, StorageClass

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser

_APIS = "Metal OpenCL Vulkan WebGPU"
_VENDORS = "AMD Apple ARM Broadcom Imagination Intel NVIDIA Qualcomm SwiftShader"
_DEVICE_TYPES = "CPU DiscreteGPU IntegratedGPU Other"

_VERSIONS = {f"v1.{minor}": (1, minor) for minor in range(7)}


class VerCapExtAttr(Attribute):
    """`#spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]>`. Any name may be an extension."""

    version: tuple[int, int]
    capabilities: Sequence[Capability] = ()
    extensions: Sequence[str] = ()

    def _settle(self) -> None:
        if self.version not in _VERSIONS.values():
            raise Mismatch("unknown version: v{}.{}".format(*self.version))

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        version = _VERSIONS.get(p.peek())
        if version is None:
            raise p.error(f"unknown version: {p.peek()}")
        p.position += 1
        p.expect(",")
        capabilities = p.delimited("[", lambda: p.keyword_enum(Capability), "]")
        p.expect(",")
        extensions = p.delimited("[", p.keyword_or_string, "]")
        p.expect(">")
        return cls(version, tuple(capabilities), tuple(extensions))

    def spell(self) -> str:
        capabilities = ", ".join(capability.name for capability in self.capabilities)
        extensions = ", ".join(map(quote_if_needed, self.extensions))
        major, minor = self.version
        return f"#spirv.vce<v{major}.{minor}, [{capabilities}], [{extensions}]>"


class TargetEnvAttr(Attribute):
    """`#spirv.target_env<#spirv.vce<...>, api=Vulkan, AMD, #spirv.resource_limits<>>`."""

    vce: VerCapExtAttr
    limits: ResourceLimitsAttr
    api: str = ""
    device: str = ""

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        start, vce = p.position, p.attribute()
        if not isinstance(vce, VerCapExtAttr):
            raise p.error("expected #spirv.vce", start)
        p.expect(",")
        api = device = ""
        if p.accept("api"):
            p.expect("=")
            api = _known(p, "client API", _APIS)
            p.expect(",")
        if not p.at_attribute():
            parts = [_known(p, "vendor", _VENDORS)]
            parts += [_known(p, "device type", _DEVICE_TYPES)] if p.accept(":") else []
            parts += [str(p.integer())] if p.accept(":") else []
            device = ":".join(takewhile(bool, parts))
            p.expect(",")
        limits = _parse_limits(p)
        p.expect(">")
        return cls(vce, limits, api, device)

    def spell(self) -> str:
        items = (str(self.vce), self.api and f"api={self.api}", self.device, str(self.limits))
        return f"#spirv.target_env<{', '.join(filter(None, items))}>"


def _known(p: Parser, what: str, names: str) -> str:
    """One of `names`, or nothing for `Unknown`."""
    name = p.keyword()
    if name not in (*names.split(), "Unknown"):
        raise p.error(f"unknown {what}: {name}", p.position - 1)
    return "" if name == "Unknown" else name


def _parse_limits(p: Parser) -> ResourceLimitsAttr:
    start, limits = p.position, p.attribute()
    if isinstance(limits, DictionaryAttr):  # as they were once written
        fields = {k: v.value if isinstance(v, IntegerAttr) else v for k, v in limits.entries}
        kinds = {each.name: each.kind for each in ResourceLimitsAttr._parameters}
        if all(key in kinds and isinstance(value, kinds[key]) for key, value in fields.items()):
            return ResourceLimitsAttr().replace(**fields)
    if not isinstance(limits, ResourceLimitsAttr):
        raise p.error("expected #spirv.resource_limits", start)
    return limits


class InterfaceVarABIAttr(Attribute):
    """`#spirv.interface_var_abi<(0, 1), StorageBuffer>`: where a kernel's argument binds."""

    descriptor_set: int
    binding: int
    storage_class: StorageClass | None = None

    def _settle(self) -> None:
        for name, number in (("descriptor set", self.descriptor_set), ("binding", self.binding)):
            if number >> 32:
                raise Mismatch(f"{name} {number} is out of range")

    @classmethod
    def parse(cls, p: Parser) -> Self:
        p.expect("<")
        p.expect("(")
        descriptor_set = p.integer()
        p.expect(",")
        binding = p.integer()
        p.expect(")")
        storage_class = p.keyword_enum(StorageClass) if p.accept(",") else None
        p.expect(">")
        return cls(descriptor_set, binding, storage_class)

    def spell(self) -> str:
        storage = f", {self.storage_class.name}" if self.storage_class else ""
        return f"#spirv.interface_var_abi<({self.descriptor_set}, {self.binding}){storage}>"
