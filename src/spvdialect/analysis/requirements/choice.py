"""Meets needs with a version, capabilities and extensions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from spvdialect.analysis.requirements.need import Force, Need, Version, of_case
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.types.spirv_target import VerCapExtAttr
from spvdialect_generated.spirv.enums import Capability, Extension

Blame = Callable[[Operation, str], Error]
"""Makes the error for an op that needs too much."""

_LATEST = (1, 6)


def with_implied(capabilities: Iterable[Capability]) -> list[Capability]:
    found = list(dict.fromkeys(capabilities))
    for capability in found:
        found += [each for each in _need_of(capability).capabilities if each not in found]
    return found


def _need_of(capability: Capability) -> Need:
    """Here `capabilities` are those that it implies."""
    return next(iter(of_case(capability)), Need())


def _first_version(extension: str) -> Version:
    needs = (need for case in Extension.all() if case.name == extension for need in of_case(case))
    return next((need.version for need in needs if need.version), (1, 0))


def _spell(version: Version) -> str:
    return f"SPIR-V {version[0]}.{version[1]}"


class Choice:
    """What a module declares: at first `start`, and then as little more as meets its needs.

    It takes only what is `offered`. With None for that it takes anything, and would rather not
    raise the version. What came after version `newest` is taken as an extension, where it is one.
    It is an error if a need cannot be met whose force is `insist` or more.
    """

    def __init__(
        self,
        offered: VerCapExtAttr | None,
        start: VerCapExtAttr | None = None,
        *,
        newest: Version = _LATEST,
        insist: Force = Force.VALIDATED,
        blame: Blame = Operation.error,
    ) -> None:
        start = start or VerCapExtAttr((1, 0))
        self.version = start.version
        self._capabilities = list(start.capabilities)
        self._extensions = list(start.extensions)
        self._enabled = set(with_implied(start.capabilities))
        self._offered = offered
        self._newest = newest
        self._insist = insist
        self._blame = blame

    def triple(self) -> VerCapExtAttr:
        return VerCapExtAttr(self.version, tuple(self._capabilities), tuple(self._extensions))

    def meet(self, needs: Mapping[Need, Operation]) -> None:
        limits = {need.last_version: op for need, op in needs.items() if need.last_version}
        self._newest = min([self._newest, *limits])
        # A choice between capabilities waits, as one of them may be needed anyway.
        for need in sorted(needs, key=lambda need: (len(need.capabilities) > 1, _is_vague(need))):
            lack = self._add_capability(need) or self._add_version(need)
            if lack and need.force >= self._insist:
                why = "the target environment lacks" if self._offered else "this module cannot have"
                raise self._blame(needs[need], f"requires {lack}, which {why}")
        for last, op in limits.items():
            if self.version > last:
                message = f"requires {_spell(last)} or earlier, but the module needs"
                raise self._blame(op, f"{message} {_spell(self.version)}")

    def complete(self) -> None:
        """Takes what the capabilities and extensions of `start` need themselves, if it can."""
        for capability in self._capabilities:
            self._enable(_need_of(capability))
        self.version = max([self.version, *map(_first_version, self._extensions)])

    def spell_out_implied(self) -> None:
        """Lists the capabilities that others imply, as MLIR does, where they may be listed."""
        for capability in with_implied(self._capabilities):
            if capability not in self._capabilities and not self._enable(_need_of(capability)):
                self._capabilities.append(capability)

    # Each of these gives what the target lacks, or None where all is well.

    def _add_capability(self, need: Need) -> str | None:
        if not need.capabilities or not self._enabled.isdisjoint(need.capabilities):
            return None
        lacks = []
        for capability in self._candidates(need.capabilities):
            if lack := self._enable(_need_of(capability)):
                lacks.append(f"{lack} for {capability.name}")
                continue
            self._capabilities.append(capability)
            self._enabled.update(with_implied([capability]))
            return None
        names = " or ".join(capability.name for capability in need.capabilities[:3])
        return lacks[0] if lacks else f"the capability {names}"

    def _add_version(self, need: Need) -> str | None:
        # An extension that brings a capability also brings what the capability allows.
        bringers = {name for each in need.capabilities for name in _need_of(each).extensions}
        if need.extensions or (need.version and bringers.isdisjoint(self._extensions)):
            return self._enable(need)
        return None

    def _enable(self, need: Need) -> str | None:
        """Takes the need's version or one of its extensions."""
        version, offered = need.version, self._offered
        if (version and version <= self.version) or not (version or need.extensions):
            return None
        if not set(need.extensions).isdisjoint(self._extensions):
            return None
        highest = offered.version if offered else _LATEST
        usable = [name for name in need.extensions if _first_version(name) <= highest]
        if offered is None:
            listed = sorted(usable, key=_vendor_rank)
        else:
            listed = [name for name in usable if name in offered.extensions]
        if listed:
            self._add_extension(listed[0])
        elif version and version <= highest and usable and version > self._newest:
            self._add_extension(usable[0])
        elif version and version <= highest:
            self.version = version
        else:
            ways = [_spell(version)] if version else []
            for name in need.extensions:
                first = "" if name in usable else f" with {_spell(_first_version(name))}"
                ways.append(f"the extension {name}{first}")
            return " or ".join(ways)
        return None

    def _add_extension(self, name: str) -> None:
        self._extensions.append(name)
        self.version = max(self.version, _first_version(name))

    def _candidates(self, wanted: tuple[Capability, ...]) -> list[Capability]:
        """The capabilities that would do, best first."""
        if self._offered is None:
            return sorted(filter(self._fits, wanted), key=self._cost)
        listed = self._offered.capabilities
        implied = with_implied(listed)
        return [
            *(each for each in wanted if each in listed),
            *(each for each in wanted if each in implied),
            *(each for each in listed if not set(wanted).isdisjoint(with_implied([each]))),
        ]

    def _fits(self, capability: Capability) -> bool:
        """A shader cannot become a kernel, nor a kernel a shader."""
        new = set(with_implied([capability])) - self._enabled
        if Capability.Shader in self._enabled:
            return new.isdisjoint((Capability.Kernel, Capability.Addresses))
        return Capability.Kernel not in self._enabled or Capability.Shader not in new

    def _cost(self, capability: Capability) -> tuple[bool, bool]:
        need = _need_of(capability)
        ways = [need.version or _LATEST, *map(_first_version, need.extensions)]
        is_vendors = not need.version and min(map(_vendor_rank, need.extensions), default=0) > 1
        return min(ways) > self.version, is_vendors


def _is_vague(need: Need) -> bool:
    """Of two choices, the one that is not checked is the narrower, and may settle the other."""
    return len(need.capabilities) > 1 and need.force is Force.VALIDATED


def _vendor_rank(extension: str) -> int:
    return 0 if "_KHR_" in extension else 1 if "_EXT_" in extension else 2
