"""The built-in dialects: `from spvdialect.dialects import spirv, scf`."""

from importlib import import_module
from typing import TYPE_CHECKING

if not TYPE_CHECKING:

    def __getattr__(name):
        """Serves a dialect that has specs, but as yet no module here for type checkers."""
        package = f"spvdialect_generated.{name}"
        try:
            return import_module(package)
        except ModuleNotFoundError as error:
            if error.name != package:
                raise
            raise AttributeError(f"there is no dialect '{name}'") from None
