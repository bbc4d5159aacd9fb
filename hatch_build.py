"""Puts the built-in specs into wheels, where users' own dialects build on them."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IncludeSpecs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads opdefs/ in place; a copy would go stale.
        if version == "editable":
            return
        if not Path(self.root, "generated/spvdialect_generated/__init__.py").exists():
            raise RuntimeError("generated/ is missing: run `make generate` before building")
        build_data["force_include"]["opdefs"] = "spvdialect_codegen/opdefs"
