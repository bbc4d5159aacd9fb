"""What has been resolved so far, and the names through which generated code reaches it."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from spvdialect_codegen import model
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.sorts import Callee
from spvdialect_codegen.naming import RESERVED_CLASS_NAMES, RUNTIME_MODULE, camel_case, hooks_alias
from spvdialect_codegen.problems import Problem, SpecFile, Text
from spvdialect_codegen.spec.catalog import Catalog, Table
from spvdialect_codegen.spec.schema import Available

T = TypeVar("T")


class Scope:
    """`base` is that of the built-in specs, where they lie under a user's."""

    def __init__(self, catalog: Catalog, base: Scope | None) -> None:
        self.catalog = catalog
        self.problems = catalog.problems
        self.dialects: dict[str, model.Dialect] = {}
        self.enums: Table[model.Enum] = Table("enum", base.enums if base else None)
        self.classes: Table[model.Definition] = Table(
            "type or attribute", base.classes if base else None
        )
        self.function: Callable[[Text], Callee | None] = lambda _: None
        """Set once constraints can be resolved: they and functions use one another."""
        self.parts_of_op: Callable[[Text], Mapping[str, Code]] = lambda _: {}
        """Set once ops can be resolved."""
        self._discarded: dict[str, model.Dialect] = {}
        self._built_in: dict[tuple[str, str], Text] = base._owners if base else {}
        self._owners: dict[tuple[str, str], Text] = self._built_in.copy()
        self._capabilities: set[str] | None = None
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, step: Callable[[], T]) -> T:
        """For what many ops have in common. `key` must cover all that the step reads.

        A step that meets a problem runs again for the next op, which is at fault too.
        """
        result: T | None = self._results.get(key)
        if result is None:
            before = self.problems.count
            result = step()
            if self.problems.count == before:
                self._results[key] = result
        return result

    def claim(self, what: str, owner: Text) -> None:
        """Takes a name or a number that only one thing in a dialect can have."""
        first = self._owners.setdefault((owner.file.dialect, what), owner)
        if first is not owner and not owner.file.is_built_in:  # those were checked once
            raise Problem(owner.place, f"repeats {what}, which '{first}' has at {first.place}")

    def is_built_in(self, python_name: str, dialect: str) -> bool:
        return (dialect, f"the Python name {python_name}") in self._built_in

    def dialect(self, file: SpecFile) -> model.Dialect:
        """Where what a file defines goes. Built-in specs under a user's are generated already."""
        dialects = self._discarded if file.is_built_in else self.dialects
        if file.dialect not in dialects:
            dialects[file.dialect] = model.Dialect(file.dialect)
        return dialects[file.dialect]

    def define(
        self, name: str, module: str, owner: Text, is_generated: bool = True
    ) -> model.Symbol:
        file = owner.file
        if name in RESERVED_CLASS_NAMES:
            raise Problem(owner.place, f"'{name}' collides in Python with a name that is in use")
        symbol = model.Symbol(name, module, file.dialect, file.is_built_in)
        if not is_generated:
            symbol = model.Symbol(name, module)
        self.claim(f"the Python name {name}", owner)
        if self.dialect(file).symbols.setdefault(name, symbol) != symbol:
            raise Problem(owner.place, f"'{name}' collides in Python with a name that is in use")
        return symbol

    def use(self, symbol: model.Symbol, user: SpecFile) -> str:
        """The name for `symbol` in code that is generated from `user`'s dialect."""
        symbols, name = self.dialect(user).symbols, symbol.name
        if symbol.dialect not in ("", user.dialect, "builtin"):
            prefix = symbol.dialect
            if name.isupper() or name.islower():
                name = f"{prefix.upper() if name.isupper() else prefix.lower()}_{name}"
            else:
                name = f"{camel_case(prefix)}{name}"
        while name in RESERVED_CLASS_NAMES or symbols.setdefault(name, symbol) != symbol:
            name += "_"
        return name

    def callable(self, name: Text, arguments: int, user: SpecFile) -> str:
        """Python for a hook on types and attributes, or for a function that stands for one."""
        function = self.function(name)
        if function is None:
            return self.hook(name, arguments, user)
        if (count := len(function.parameters)) != arguments:
            raise Problem(name.place, f"'{name}' takes {count} arguments, but gets {arguments}")
        sorts = ((sort.item or sort).name for sort in function.parameters)
        if function.may_be or not {"type", "attribute", "enum", "value"}.issuperset(sorts):
            message = f"here '{name}' must take types and attributes alone, and always have a value"
            raise Problem(name.place, message)
        if not function.symbol.is_built_in and not any(
            s.item or s.name == "value" for s in function.parameters
        ):
            memoized = self.use(model.Symbol("memoized", RUNTIME_MODULE), user)
            self.dialect(user).memoized[function.symbol] = memoized
        return self.use(function.symbol, user)

    def gives_list(self, name: Text, arguments: int) -> bool:
        if function := self.function(name):
            return function.sort.item is not None
        returned = self.catalog.hook(name, arguments).return_type
        return returned.startswith(("Sequence[", "list[", "tuple["))

    def hook(self, name: Text, arguments: int, user: SpecFile, prefix: str = "") -> str:
        """Python for a hook."""
        hook = self.catalog.hook(name, arguments, prefix)
        return f"{self.use(model.Symbol(hooks_alias(hook.module), hook.module), user)}.{hook.name}"

    def check_capabilities(self, spec: Available) -> None:
        if not spec.capabilities:
            return
        if self._capabilities is None:
            enum = self.enums.within("spirv", "Capability")
            cases = enum.spec.cases if enum else ()
            self._capabilities = {name for case in cases for name in (case.spelling, *case.aliases)}
        for name in spec.capabilities:
            if name not in self._capabilities:
                raise self.catalog.unknown("capability", name, [*self._capabilities])


def availability(spec: Available) -> model.Availability:
    return model.Availability(
        _version(spec.version) if spec.version else None if spec.extensions else (1, 0),
        tuple(map(str, spec.capabilities)),
        tuple(map(str, spec.extensions)),
        _version(spec.last_version) if spec.last_version else None,
    )


def _version(text: Text) -> tuple[int, int] | None:
    if match := re.fullmatch(r"([0-9])\.([0-9]{1,2})", text):
        return int(match[1]), int(match[2])
    if text != "none":
        raise Problem(text.place, f"expected a version such as 1.3, or none, but got '{text}'")
    return None
