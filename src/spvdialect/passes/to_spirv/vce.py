"""`spirv-update-vce`: the version, capabilities and extensions that a module must declare."""

from __future__ import annotations

from collections.abc import Callable

from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic
from spvdialect.ir.availability import Availability
from spvdialect.ir.core import Operation
from spvdialect.passes.to_spirv.abi import UsedVariables
from spvdialect.passes.to_spirv.needs import needs_of
from spvdialect.passes.to_spirv.target import DEFAULT_TARGET, target_of, with_implied
from spvdialect.types.spirv_target import VerCapExtAttr

Blame = Callable[[Operation, str], Diagnostic]
"""Makes the error for an op that needs too much."""

_Version = tuple[int, int]
_LISTS_ALL_VARIABLES = (1, 4)


def update_vce(root: Operation) -> None:
    for module in list(root.walk(spirv.ModuleOp)):
        declare_needs(module)


def declare_needs(
    module: spirv.ModuleOp, *, newest: _Version = (1, 6), blame: Blame = Operation.error
) -> None:
    """What came after version `newest` is asked for as an extension."""
    target, stated = target_of(module), module.vce_triple
    if target or not stated:
        declared = _Declared(target.vce if target else DEFAULT_TARGET, newest, blame)
    else:
        # The module itself is all that tells of the device, so it keeps what it asks for.
        offered = VerCapExtAttr(
            max(stated.version, DEFAULT_TARGET.version),
            (*stated.capabilities, *DEFAULT_TARGET.capabilities),
            (*stated.extensions, *DEFAULT_TARGET.extensions),
        )
        declared = _Declared(offered, newest, blame, stated)

    # The ops in functions come first, as they make for the most telling errors.
    first_users: dict[Availability, Operation] = {}
    for op in sorted(module.walk(), key=lambda op: op is not module and _is_incidental(op)):
        for need in needs_of(op):
            first_users.setdefault(need, op)
    # A choice between capabilities waits, as one of them may be needed anyway.
    for need in sorted(first_users, key=lambda need: len(need.capabilities) > 1):
        declared.add(need, first_users[need])
    module.vce_triple = declared.triple()

    if declared.version >= _LISTS_ALL_VARIABLES:
        variables = UsedVariables(module)
        for op in module.body.entry.ops:
            if isinstance(op, spirv.EntryPointOp):
                op.interface = list(dict.fromkeys((*op.interface, *variables.of(op.fn))))


def _is_incidental(op: Operation) -> bool:
    return "sym_name" in op.attributes or isinstance(op, spirv.AddressOfOp)


class _Declared:
    def __init__(
        self,
        target: VerCapExtAttr,
        newest: _Version,
        blame: Blame,
        start: VerCapExtAttr | None = None,
    ) -> None:
        start = start or VerCapExtAttr((1, 0))
        self.version = start.version
        self._capabilities = list(start.capabilities)
        self._extensions = list(start.extensions)
        self._target = target
        self._offered = with_implied(target.capabilities)
        self._newest = newest
        self._blame = blame

    def triple(self) -> VerCapExtAttr:
        capabilities = tuple(with_implied(self._capabilities))
        return VerCapExtAttr(self.version, capabilities, tuple(self._extensions))

    def add(self, need: Availability, op: Operation) -> None:
        wanted = [spirv.Capability.named(name) for name in need.capabilities]
        if wanted and set(wanted).isdisjoint(with_implied(self._capabilities)):
            chosen = next((each for each in wanted if each in self._offered), None)
            if chosen is None:
                raise self._lack(op, f"the capability {' or '.join(need.capabilities[:3])}")
            self._capabilities.append(chosen)
            for capability in with_implied([chosen]):
                self._add_version(capability.availability[0], op, f" for {capability.name}")
        # An extension that brings a capability also brings what the capability allows.
        bringers = {name for each in wanted for name in each.availability[0].extensions}
        if need.extensions or (need.version and bringers.isdisjoint(self._extensions)):
            self._add_version(need, op, "")

    def _add_version(self, need: Availability, op: Operation, purpose: str) -> None:
        version = need.version
        if version and version <= self.version:
            return
        if not set(need.extensions).isdisjoint(self._extensions):
            return
        extension = next((e for e in need.extensions if e in self._target.extensions), None)
        is_core = version is not None and version <= self._target.version
        if extension:
            self._extensions.append(extension)
        elif is_core and version and version <= self._newest:
            self.version = version
        elif is_core and need.extensions:
            self._extensions.append(need.extensions[0])
        elif version or need.extensions:
            ways = [f"SPIR-V {version[0]}.{version[1]}"] if version else []
            ways += [f"the extension {name}" for name in need.extensions]
            raise self._lack(op, " or ".join(ways) + purpose)

    def _lack(self, op: Operation, what: str) -> Diagnostic:
        return self._blame(op, f"requires {what}, which the target environment lacks")
