"""Makes the command's own imports quicker. They are most of its time on a small file."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType


class _Loader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        with open(path, "rb", buffering=0) as file:  # a buffer would cost three more system calls
            return file.readall()


class _OwnModules:
    """Ours are plain source files, so they need no search among folders and suffixes."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith(("spvdialect.", "spvdialect_generated."))):
            return None
        stem = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
        for file, folders in ((f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem])):
            if os.access(file, os.F_OK):
                spec = ModuleSpec(name, _Loader(name, file), origin=file)
                spec.has_location, spec.submodule_search_locations = True, folders
                spec.cached = ""  # only for show, and the loader works it out anyway
                return spec
        return None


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
