"""Lets go of the capabilities and extensions that only removed code needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from spvdialect.analysis.requirements import Need, needs_of, with_implied
from spvdialect.analysis.requirements.need import of_case
from spvdialect.dialects import spirv


@contextmanager
def shedding_needs(module: spirv.ModuleOp) -> Iterator[None]:
    """What is declared for no reason that is known here stays."""
    before = [*needs_of(module)]
    yield
    if (triple := module.vce_triple) is None:
        return
    after = [*needs_of(module)]
    spare = _capabilities(before) - _capabilities(after)
    capabilities = [each for each in triple.capabilities if each not in spare]
    for implied in with_implied(triple.capabilities):
        if implied not in spare and implied not in with_implied(capabilities):
            capabilities.append(implied)
    unused = _extensions(before, triple.capabilities) - _extensions(after, capabilities)
    extensions = [each for each in triple.extensions if each not in unused]
    module.vce_triple = spirv.VerCapExtAttr(triple.version, capabilities, extensions)


def _capabilities(needs: Iterable[Need]) -> set[spirv.Capability]:
    return {capability for need in needs for capability in need.capabilities}


def _extensions(needs: Iterable[Need], capabilities: Iterable[spirv.Capability]) -> set[str]:
    own = (need for capability in with_implied(capabilities) for need in of_case(capability))
    return {extension for need in (*needs, *own) for extension in need.extensions}
