"""Compiles constraint expressions into Python tests, each with a summary for errors."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from spvdialect_codegen import model
from spvdialect_codegen.naming import ATTRIBUTE_CLASSES, BUILTIN_TYPES, TYPE_CLASSES, snake_case
from spvdialect_codegen.problems import Problem, SpecFile, Text, unknown
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.expressions import Expression, parse_expression, word_of
from spvdialect_codegen.spec.schema import AttributeKindSpec, ConstraintSpec

_LITERALS = {"true": "True", "false": "False", "null": "None"}
_MAX_EXPANSION = 40


class _Test(NamedTuple):
    code: str
    """Python in which `@` stands for the subject."""
    summary: str
    is_union: bool = False

    @property
    def operand(self) -> str:
        return f"({self.code})" if self.is_union else self.code


class Constraints:
    """`user` is the file whose generated code needs the constraint."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._catalog = scope.catalog
        self._named: dict[Text, dict[SpecFile, model.Constraint]] = {}
        self._open: list[Entry[ConstraintSpec]] = []

    def resolve_named(self) -> None:
        entries: list[Entry[ConstraintSpec]] = [*self._catalog.constraints]
        entries += [*self._catalog.attribute_kinds]
        for entry in entries:
            if not entry.file.is_built_in and "<" not in entry.name:
                with self._scope.problems.about(f"constraint '{entry.name}'"):
                    self._resolve(entry)

    def constant(self, name: Text, user: SpecFile) -> str | None:
        """Python for a number, a builtin type, `Enum.Case` or a type without parameters."""
        if re.fullmatch(r"-?(0|[1-9][0-9]*)", name) or name in _LITERALS:
            return _LITERALS.get(name, str(name))
        if name in BUILTIN_TYPES:
            return f"types.{name}"
        owner, _, case = name.rpartition(".")
        if enum := self._scope.enums.find(Text.at(owner, name.place)):
            return self.case(enum.spec, Text.at(case, name.place), user)
        found = self._scope.classes.find(name)
        if found and found.spec.is_generated and not found.spec.parameters:
            return f"{self._scope.use(found.spec.symbol, user)}()"
        return None

    def case(self, enum: model.Enum, name: Text, user: SpecFile) -> str:
        for case in enum.cases:
            if name == case.spelling or name in case.aliases:
                return f"{self._scope.use(enum.symbol, user)}.{case.python_name}"
        raise unknown(f"{enum.name} case", name, [case.spelling for case in enum.cases])

    def of_types(self, expression: Expression, text: Text, user: SpecFile) -> model.Constraint:
        """The constraint, under the name that `user`'s code knows it by."""
        entry = self._catalog.constraints.find(word_of(text, expression.name))
        if entry and expression.form == "name" and "<" not in entry.name:
            return self._imported(self._resolve(entry), user)
        test = self._compile(expression, text, user, {})
        return self._anonymous(
            model.Constraint(model.Symbol(""), test.summary, _about_x(test)), expression, user
        )

    def of_attributes(self, name: Text, user: SpecFile) -> model.AttributeKind:
        if entry := self._catalog.attribute_kinds.find(name):
            kind = self._imported(self._resolve(entry), user)
        else:
            enum, class_name = self._scope.enums.find(name), self._class(name, user)
            definition = self._scope.classes.find(name)
            if not class_name or name in TYPE_CLASSES or (definition and definition.spec.is_type):
                tables = (self._catalog.attribute_kinds, self._scope.enums, self._scope.classes)
                known = [each for table in tables for each in table.visible_from(name)]
                raise unknown("attribute kind", name, [*known, *ATTRIBUTE_CLASSES])
            plain = model.AttributeKind(
                model.Symbol(""),
                f"a {name}",
                "",
                class_name,
                enum.spec if enum else None,
                given=class_name,
                got=class_name,
            )
            kind = self._anonymous(plain, Expression("name", f"{name}Attr"), user)
        assert isinstance(kind, model.AttributeKind)
        return kind

    def _imported(self, constraint: model.Constraint, user: SpecFile) -> model.Constraint:
        return replace(constraint, symbol=model.Symbol(self._scope.use(constraint.symbol, user)))

    def _anonymous(
        self, constraint: model.Constraint, expression: Expression, user: SpecFile
    ) -> model.Constraint:
        """Gives a constraint that is written in place a constant of its own."""
        dialect = self._scope.dialect(user)
        name = _constant_name(str(expression).replace("|", " or ").replace("&", " and "))
        name = f"IS_{name}".replace("_ATTR_ATTR", "_ATTR")
        while True:
            symbol = model.Symbol(name, "constraints", user.dialect, user.is_built_in)
            candidate = replace(constraint, symbol=symbol)
            if dialect.constraints.setdefault(name, candidate) == candidate:
                dialect.symbols[name] = symbol
                return candidate
            name += "_"

    def _resolve(self, entry: Entry[ConstraintSpec]) -> model.Constraint:
        known = self._named.setdefault(entry.name, {})
        if entry.file not in known:
            test = self._body(entry, entry.file, {})
            symbol = self._symbol(entry)
            constraint = model.Constraint(symbol, test.summary, _about_x(test))
            if isinstance(entry.spec, AttributeKindSpec):
                constraint = self._kind(constraint, entry.spec, entry.file)
            constraints = self._scope.dialect(entry.file).constraints
            if constraints.setdefault(symbol.name, constraint) is not constraint:
                raise Problem(entry.name.place, f"collides in Python with another {symbol}")
            known[entry.file] = constraint
        return known[entry.file]

    def _symbol(self, entry: Entry[ConstraintSpec]) -> model.Symbol:
        suffix = "_ATTR" * isinstance(entry.spec, AttributeKindSpec)
        return self._scope.define(_constant_name(entry.name) + suffix, "constraints", entry.name)

    def _kind(
        self, base: model.Constraint, spec: AttributeKindSpec, user: SpecFile
    ) -> model.AttributeKind:
        attribute_class = (spec.is_ and self._class(spec.is_, user)) or "Attribute"
        implied = spec.implied_type and self.constant(spec.implied_type, user)
        kind = model.AttributeKind(
            base.symbol,
            base.summary,
            base.test,
            attribute_class,
            given=attribute_class,
            got=attribute_class,
            implied_type=implied or "",
        )
        if not (spec.wrap and spec.unwrap):
            return kind
        return replace(
            kind,
            wrap=self._scope.hook(spec.wrap, 1, user),
            unwrap=self._scope.hook(spec.unwrap, 1, user),
            given=self._catalog.hook(spec.wrap, 1).parameter_types[0],
            got=self._catalog.hook(spec.unwrap, 1).return_type,
        )

    def _body(
        self, entry: Entry[ConstraintSpec], user: SpecFile, bound: Mapping[str, _Test]
    ) -> _Test:
        spec = entry.spec
        if any(entry.name is other.name for other in self._open) and not bound:
            raise Problem(entry.name.place, f"'{entry.name}' is defined by itself")
        if len(self._open) > _MAX_EXPANSION:
            raise Problem(entry.name.place, f"'{entry.name}' expands without end")
        self._open.append(entry)
        try:
            tests = [self._compile_text(spec.is_, user, bound)] if spec.is_ else []
            for field, text in spec.where.items():
                if not field.isidentifier():
                    raise Problem(field.place, f"'{field}' cannot name a field")
                test = self._compile_text(text, user, bound)
                code = test.code.replace("@", f"@.{field}")
                tests.append(_Test(code, f"{field} {test.summary}", test.is_union))
        finally:
            self._open.pop()
        if spec.hook:
            tests.append(_Test(f"{self._scope.hook(spec.hook, 1, user)}(@)", spec.hook))
        whole = _all_of(tests, " with ")
        summary = spec.summary or whole.summary
        for name, test in bound.items():
            summary = summary.replace(f"{{{name}}}", test.summary)
        return whole._replace(summary=str(summary))

    def _compile_text(self, text: Text, user: SpecFile, bound: Mapping[str, _Test]) -> _Test:
        return self._compile(parse_expression(text), text, user, bound)

    def _compile(
        self, expression: Expression, text: Text, user: SpecFile, bound: Mapping[str, _Test]
    ) -> _Test:
        name = word_of(text, expression.name)
        if expression.form == "call":
            raise Problem(name.place, f"'{name}(...)' can stand only beside '&' in an op's part")
        tests = [self._compile(each, text, user, bound) for each in expression.arguments]
        if expression.form == "&":
            return _all_of(tests, " and ")
        if expression.form == "|":
            return _any_of(tests)
        if name in bound:
            return bound[name]
        if name == "each" and len(tests) == 1:
            code = f"all({tests[0].code.replace('@', 'each')} for each in @)"
            return _Test(code, f"each {tests[0].summary}")
        return self._apply(name, tests, user)

    def _apply(self, name: Text, arguments: list[_Test], user: SpecFile) -> _Test:
        kind = self._catalog.attribute_kinds.find(name)
        entry = self._catalog.constraints.find(name) or kind
        parameters = re.findall(r"\w+", entry.name)[1:] if entry else []
        if entry and len(parameters) != len(arguments):
            raise Problem(name.place, f"'{name}' takes {len(parameters)} arguments: {entry.name}")
        if entry and parameters:
            return self._body(entry, user, dict(zip(parameters, arguments)))
        if entry:
            constraint = self._imported(self._resolve(entry), user)
            return _Test(f"{constraint.symbol}[@]", constraint.summary)
        if not arguments and (class_name := self._class(name, user)):
            return _Test(f"isinstance(@, {class_name})", str(name))
        if not arguments and (constant := self.constant(name, user)):
            return _Test(
                f"@ {'==' if constant[-1].isdigit() and '.' not in constant else 'is'} {constant}",
                str(name),
            )
        tables = (self._catalog.constraints, self._scope.classes)
        known = [each for table in tables for each in table.visible_from(name)]
        raise unknown("constraint", name, [*known, *BUILTIN_TYPES, *TYPE_CLASSES])

    def _class(self, name: Text, user: SpecFile) -> str | None:
        if found := self._scope.classes.find(name) or self._scope.enums.find(name):
            return self._scope.use(found.spec.symbol, user)
        return str(name) if name in TYPE_CLASSES or name in ATTRIBUTE_CLASSES else None


def _all_of(tests: list[_Test], joint: str) -> _Test:
    if len(tests) == 1:
        return tests[0]
    code = " and ".join(test.operand for test in tests) or "True"
    return _Test(code, joint.join(test.summary for test in tests))


def _any_of(tests: list[_Test]) -> _Test:
    if all(re.fullmatch(r"@ == -?\d+", test.code) for test in tests):
        numbers = [test.summary for test in tests]
        return _Test(f"@ in ({', '.join(numbers)})", "/".join(numbers))
    summary = " or ".join(test.summary for test in tests)
    classes = [re.fullmatch(r"isinstance\(@, ([\w |]+)\)", test.code) for test in tests]
    if all(classes):
        return _Test(
            f"isinstance(@, {' | '.join(match[1] for match in classes if match)})", summary
        )
    codes = (f"({t.code})" if " and " in t.code and not t.is_union else t.code for t in tests)
    return _Test(" or ".join(codes), summary, is_union=True)


def _about_x(test: _Test) -> str:
    return test.code.replace("@", "x")


def _constant_name(name: str) -> str:
    return snake_case(name).upper()
