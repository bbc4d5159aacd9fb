"""Generating from specs that a test writes, and using the result without a trace."""

import contextlib
import importlib
import importlib.util
import inspect
import os
import sys
from pathlib import Path
from unittest import mock

import pytest

from spvdialect.ir import registry
from spvdialect.ir.enums import Enum
from spvdialect_codegen import GenerationError, package_files

SAMPLES = Path(__file__).parents[1] / "specs"
PACKAGE = "package_under_test"


def seeds(quick):
    """`quick` seeds, or as many as SPVDIALECT_SEEDS asks for."""
    return range(int(os.environ.get("SPVDIALECT_SEEDS", quick)))


def files_for(folder, spec, name="toy.yaml"):
    """The generated files for one spec, which is text or bytes."""
    path = Path(folder, name)
    path.write_bytes(spec.encode() if isinstance(spec, str) else spec)
    return package_files(path, path.with_name(PACKAGE))


def errors_for(folder, spec):
    """The first line of each error, less the file's name."""
    with pytest.raises(GenerationError) as caught:
        files_for(folder, spec)
    start = f"{Path(folder, 'toy.yaml')}:"
    lines = str(caught.value).split("\n")
    return [line.removeprefix(start) for line in lines if line.startswith(start)]


class _Importer:
    """Serves generated files from memory."""

    def __init__(self, files):
        paths = (name for name in files if name.endswith(".py"))
        self.sources = {
            f"{PACKAGE}/{path[:-3]}".removesuffix("/__init__").replace("/", "."): files[path]
            for path in paths
        }

    def find_spec(self, name, path, target=None):
        if name in self.sources:
            return importlib.util.spec_from_loader(name, self, is_package=name.count(".") < 2)
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        code = compile(self.sources[module.__name__], module.__name__, "exec", dont_inherit=True)
        exec(code, vars(module))


@contextlib.contextmanager
def imported(files):
    """Imports every module of a package, and afterwards takes back all that it registered."""
    importer, extend = _Importer(files), Enum.extend.__func__
    with contextlib.ExitStack() as undo:

        def extend_for_now(enum, case):
            if case.value not in enum._cases:
                # Only this one: the others must stay the objects that modules already hold.
                undo.callback(enum._instances.pop, (case.value,), None)
            for table in (enum._cases, enum._values):
                undo.enter_context(mock.patch.dict(table))
            if not hasattr(enum, case.spelling):
                undo.callback(delattr, enum, case.spelling)
            return extend(enum, case)

        importlib.import_module("spvdialect_generated")
        undo.enter_context(mock.patch.object(Enum, "extend", classmethod(extend_for_now)))
        sys.meta_path.insert(0, importer)
        try:
            for module in importer.sources:
                inspect.getmembers(importlib.import_module(module))  # makes its classes
            yield sys.modules[PACKAGE]
        finally:
            sys.meta_path.remove(importer)
            for module in importer.sources:
                sys.modules.pop(module, None)
            registry.register(PACKAGE, {})
