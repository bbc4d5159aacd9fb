"""The specs' own functions. Each is compiled when it is first called, so that its sort is known."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.compiler import Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.primitives import PRIMITIVES
from spvdialect_codegen.language.sorts import Callee
from spvdialect_codegen.language.syntax import Node, parse
from spvdialect_codegen.limits import MAX_NESTING
from spvdialect_codegen.problems import Consequence, Problem, Text
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import CORE_DIALECT, Entry
from spvdialect_codegen.spec.schema import FunctionSpec

_MAX_CALL_DEPTH = MAX_NESTING // 2


def parameters_of(names: Names, head: Node) -> dict[str, Code]:
    variables: dict[str, Code] = {}
    for parameter in head.parts:
        sort, variable = map(parameter.placed, parameter.words)
        if variable in variables:
            raise Problem(variable.place, f"repeated parameter '{variable}'")
        variables[variable] = Code(names.local(variable), names.named_sort(sort))
    return variables


class Functions:
    def __init__(self, scope: Scope, constraints: Constraints) -> None:
        self._scope = scope
        self._constraints = constraints
        self._compiled: dict[tuple[str, str], Callee | None] = {}
        self._open: list[tuple[str, str]] = []
        scope.function = self.find

    def resolve_all(self) -> None:
        for entry in self._scope.catalog.functions:
            self._scope.problems.attempt(self._callee, entry, entry.name)

    def find(self, name: Text) -> Callee | None:
        """A dialect's own hook goes before a function of `builtin`, and a user's before ours."""
        entry, hook = self._scope.catalog.functions.find(name), self._scope.catalog.hooks.find(name)
        if entry is None or (hook and hook.dialect != entry.dialect == CORE_DIALECT):
            return None
        if hook and entry.file.is_built_in and not hook.file.is_built_in:
            return None
        return self._callee(entry, name)

    def _callee(self, entry: Entry[FunctionSpec], use: Text) -> Callee:
        key = entry.dialect, str(entry.name)
        if key in self._open:
            raise Problem(use.place, f"'{use}' is defined by itself")
        if len(self._open) > _MAX_CALL_DEPTH:
            raise Problem(use.place, f"calls exceed the limit of {_MAX_CALL_DEPTH} levels")
        if key not in self._compiled:
            self._compiled[key] = None
            self._open.append(key)
            with self._scope.problems.about(f"function '{entry.name.partition('(')[0]}'"):
                self._compiled[key] = self._compile(entry)
            self._open.pop()
        if (callee := self._compiled[key]) is None:
            raise Consequence(use.place, "")
        return callee

    def _compile(self, entry: Entry[FunctionSpec]) -> Callee:
        head, names = parse(entry.name, "head"), Names(self._scope, self._constraints, entry.file)
        name = head.placed(head.word)
        if not name.islower():
            raise Problem(name.place, f"'{name}' cannot name a function: use lower case")
        if names.is_taken(name) or name in PRIMITIVES:
            raise Problem(name.place, f"'{name}' cannot name a function: it is reserved")
        if not entry.spec.is_:
            raise Problem(name.place, "a function needs an expression")
        variables = parameters_of(names, head)
        compiler = Compiler(names, variables)
        body = compiler.compile(parse(entry.spec.is_))
        # One that tests a constraint stands beside it, since constraints may call functions too.
        module = "constraints" if compiler.needs_constraints else "functions"
        symbol = self._scope.define(str(name), module, entry.name)
        self._scope.dialect(entry.file).functions.append(
            model.Function(
                symbol,
                entry.name,
                entry.spec.is_,
                entry.spec.summary or "",
                tuple(
                    f"{code.python}: {names.annotation(code.sort)}" for code in variables.values()
                ),
                names.annotation(body.sort),
                body.python,
            )
        )
        parameters = tuple(code.sort for code in variables.values())
        return Callee(
            symbol, parameters, body.sort, frozenset(compiler.may_be), module != "functions"
        )
