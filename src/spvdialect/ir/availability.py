"""What a SPIR-V module must declare in order to use an op, a type or an enum case."""

from __future__ import annotations


class Availability:
    """One of `capabilities`, if there are any; and `version`, or else one of `extensions`.

    `version` is None for what no core version has.
    """

    __slots__ = ("version", "capabilities", "extensions", "last_version")

    def __init__(
        self,
        version: tuple[int, int] | None = (1, 0),
        capabilities: tuple[str, ...] = (),
        extensions: tuple[str, ...] = (),
        last_version: tuple[int, int] | None = None,
    ) -> None:
        self.version = version
        self.capabilities = capabilities
        self.extensions = extensions
        self.last_version = last_version


ALWAYS = Availability()
