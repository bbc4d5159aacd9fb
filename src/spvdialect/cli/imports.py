"""Makes the command's own imports quicker. They are most of its time on a small file."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType


class _OwnModules:
    """Ours are plain source files, so they need no search among folders and suffixes."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith(("spvdialect.", "spvdialect_generated."))):
            return None
        file = f"{path[0]}{os.sep}{name.rpartition('.')[2]}.py"
        if not os.access(file, os.F_OK):
            return None
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def quicken() -> None:
    """Only for a process that is ours."""
    sys.meta_path.insert(0, _OwnModules())
    _load_argparse_untranslated()


def _load_argparse_untranslated() -> None:
    """Python ships no translations of it, and `gettext` would be a twentieth of start-up."""
    plain = ModuleType("gettext")
    vars(plain).update(gettext=lambda text: text, ngettext=lambda one, many, n: (many, one)[n == 1])
    if sys.modules.setdefault("gettext", plain) is plain:
        try:
            import_module("argparse")
        finally:
            del sys.modules["gettext"]
