"""Members, classes and modules that cost nothing until they are first read."""

from __future__ import annotations

import sys
from _thread import RLock
from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property", "deferred", "import_on_first_use", "make_on_first_use"]

if TYPE_CHECKING:
    from builtins import type as deferred
    from functools import cached_property
else:

    class cached_property:
        """Python 3.11's own holds a lock, for which a recursion on a new stack would wait."""

        def __init__(self, function):
            self._function = function
            self.__doc__ = function.__doc__

        def __set_name__(self, owner, name):
            self._name = name

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self._name] = self._function(instance)
            return value

    def deferred(name, bases, members, /, **keywords):
        """A metaclass that leaves the class to `make_on_first_use`.

        Python takes five times as long to make a class as to run its body, and a shader uses few
        of a family's ops. The class's own module may name it only as the base of another such.
        """
        return _Unmade(name, bases, members, keywords)


class _Unmade:
    def __init__(
        self, name: str, bases: tuple[Any, ...], members: dict[str, Any], keywords: dict[str, Any]
    ) -> None:
        self._statement = name, bases, members, keywords
        self._lock = RLock()
        self._made: type | None = None

    def make(self) -> type:
        with self._lock:
            if self._made is None:
                name, bases, members, keywords = self._statement
                bases = tuple([each.make() if type(each) is _Unmade else each for each in bases])
                self._made = type(name, bases, members, **keywords)
            return self._made


def make_on_first_use(module: str) -> None:
    """Ends a module that has `deferred` classes. Its importers see only ordinary ones."""
    scope = vars(sys.modules[module])
    names = [*scope]
    unmade = {name: scope.pop(name) for name in names if type(scope[name]) is _Unmade}

    def find(name: str) -> object:
        if name in unmade:
            return scope.setdefault(name, unmade[name].make())
        if name == "__all__":  # for `import *`
            return [each for each in names if each[0] != "_"]
        raise AttributeError(f"module '{module}' has no attribute '{name}'")

    scope.update(__getattr__=find, __dir__=names.copy)


class _Unimported:
    def __init__(self, scope: dict[str, Any], alias: str, module: str) -> None:
        self.__import = scope, alias, module

    def __getattr__(self, name: str) -> Any:
        scope, alias, module = self.__import
        scope[alias] = import_module(module)
        return getattr(scope[alias], name)


def import_on_first_use(importer: str, /, **modules: str) -> None:
    """Gives `importer` these names. Each module takes its stand-in's place at the first dot."""
    scope = vars(sys.modules[importer])
    scope.update({alias: _Unimported(scope, alias, module) for alias, module in modules.items()})
