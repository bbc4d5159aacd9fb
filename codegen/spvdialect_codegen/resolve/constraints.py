"""Compiles constraints into Python tests, each with a summary for errors."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from spvdialect_codegen import model
from spvdialect_codegen.frozen import changed
from spvdialect_codegen.limits import MAX_EXPANSION, MAX_NESTING
from spvdialect_codegen.naming import (
    ATTRIBUTE_CLASSES,
    BUILTIN_TYPES,
    TYPE_CLASSES,
    scalar_type,
    snake_case,
)
from spvdialect_codegen.problems import Consequence, Place, Problem, SpecFile, Text, unknown
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.constraints import ConstraintTree, parse_constraint, word_of
from spvdialect_codegen.spec.schema import AttributeKindSpec, ConstraintSpec

_WITH_NUMBERS = ("IntegerAttr", "FloatAttr", "DenseArrayAttr")
_LITERALS = {"true": "True", "false": "False", "null": "None"}


class _Test(NamedTuple):
    code: str
    """Python in which `@` stands for the subject."""
    summary: str
    is_union: bool = False
    lanes: frozenset[str] = model.ALL_LANES
    type_class: Text | None = None

    @property
    def operand(self) -> str:
        return f"({self.code})" if self.is_union else self.code


class Constraints:
    """`user` is the file whose generated code needs the constraint."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._catalog = scope.catalog
        self._named: dict[Place, model.Constraint] = {}
        self._open: list[Entry[ConstraintSpec]] = []
        self._depth = self._steps = 0
        self._most_steps = MAX_EXPANSION

    def resolve_named(self) -> None:
        entries: list[Entry[ConstraintSpec]] = [*self._catalog.constraints]
        entries += [*self._catalog.attribute_kinds]
        # Their names come first, so that what is imported gives way to them.
        for step in (self._declare, self._describe):
            for entry in entries:
                with self._scope.problems.about(f"constraint '{entry.name}'"):
                    step(entry)

    def _declare(self, entry: Entry[ConstraintSpec]) -> None:
        if not re.fullmatch(r"[A-Za-z]\w*(<\w+(, *\w+)*>)?", entry.name, re.ASCII):
            message = "a constraint is named like `Small` or, with parameters, like `Pair<A, B>`"
            raise Problem(entry.name.place, message)
        if "<" not in entry.name:
            self._symbol(entry)

    def _describe(self, entry: Entry[ConstraintSpec]) -> None:
        self._declare(entry)
        if "<" in entry.name:
            bound = {name: _Test("True", name) for name in _parameters(entry)}
            summary = self._body(entry, entry.file, bound).summary
        else:
            summary = self._resolve(entry).summary
        self._scope.dialect(entry.file).named_constraints[entry.name] = summary

    def constant(self, name: Text, user: SpecFile) -> str | None:
        """Python for a number, a builtin type, `Enum.Case` or a type without parameters."""
        if re.fullmatch(r"-?(0|[1-9][0-9]*)", name) or name in _LITERALS:
            return _LITERALS.get(name, str(name))
        if scalar := scalar_type(name):
            return scalar
        owner, _, case = name.rpartition(".")
        if enum := self._scope.enums.find(Text.at(owner, name.place)):
            return self.case(enum.spec, Text.at(case, name.place), user)
        found = self._scope.classes.find(name)
        if found and found.spec.is_generated and not found.spec.parameters:
            return f"{self._scope.use(found.spec.symbol, user)}()"
        return None

    def type_constant(self, name: Text, user: SpecFile) -> str | None:
        found = self._scope.classes.find(name)
        is_type = scalar_type(name) or (found and found.spec.is_type)
        return self.constant(name, user) if is_type else None

    def is_known(self, name: Text) -> bool:
        """Whether a name stands for a type, or for a set of them."""
        is_named = self._catalog.constraints.find(name) or self._scope.classes.find(name)
        return bool(is_named) or name in BUILTIN_TYPES or name in TYPE_CLASSES

    def case(self, enum: model.Enum, name: Text, user: SpecFile) -> str:
        for case in enum.cases:
            if name == case.spelling or name in case.aliases:
                member = f'named("{case.spelling}")' if case.is_added else case.python_name
                return f"{self._scope.use(enum.symbol, user)}.{member}"
        raise unknown(f"{enum.name} case", name, [case.spelling for case in enum.cases])

    def of_types(self, tree: ConstraintTree, text: Text, user: SpecFile) -> model.Constraint:
        """The constraint, under the name that `user`'s code knows it by."""
        source = text.file
        key = "types", tree, source.dialect, source.is_built_in, user.dialect, user.is_built_in
        return self._scope.once(key, lambda: self._of_types(tree, text, user))

    def _of_types(self, tree: ConstraintTree, text: Text, user: SpecFile) -> model.Constraint:
        entry = self._catalog.constraints.find(word_of(text, tree.name))
        if entry and tree.form == "name" and "<" not in entry.name:
            return self._imported(self._resolve(entry), user)
        test = self._compile(tree, text, user, {})
        return self._anonymous(_constraint(model.Symbol(""), test), tree, user)

    def of_attributes(self, name: Text, user: SpecFile) -> model.AttributeKind:
        if entry := self._catalog.attribute_kinds.find(name):
            if "<" in entry.name:
                raise Problem(name.place, f"'{name}' has parameters; name a kind that gives them")
            kind = self._imported(self._resolve(entry), user)
        else:
            enum, class_name = self._scope.enums.find(name), self._class(name, user)
            definition = self._scope.classes.find(name)
            if not class_name or name in TYPE_CLASSES or (definition and definition.spec.is_type):
                tables = (self._catalog.attribute_kinds, self._scope.enums, self._scope.classes)
                known = [each for table in tables for each in table.visible_from(name)]
                raise self._catalog.unknown("attribute kind", name, [*known, *ATTRIBUTE_CLASSES])
            plain = model.AttributeKind(
                model.Symbol(""),
                f"{'an' if name[0] in 'AEIO' else 'a'} {name}",
                "",
                class_name,
                enum.spec if enum else None,
                given=class_name,
                got=class_name,
                classes=(class_name,),
                type_class=name if definition else None,
            )
            kind = self._anonymous(plain, ConstraintTree("name", f"{name}Attr"), user)
        assert isinstance(kind, model.AttributeKind)
        return kind

    def _imported(self, constraint: model.Constraint, user: SpecFile) -> model.Constraint:
        symbol = model.Symbol(self._scope.use(constraint.symbol, user))
        key = "imported", constraint.symbol, symbol
        return self._scope.once(key, lambda: changed(constraint, symbol=symbol))

    def _anonymous(
        self, constraint: model.Constraint, tree: ConstraintTree, user: SpecFile
    ) -> model.Constraint:
        """Gives a constraint that is written in place a constant of its own."""
        dialect = self._scope.dialect(user)
        name = _constant_name(str(tree).replace("|", " or ").replace("&", " and "))
        name = f"IS_{name}".replace("_ATTR_ATTR", "_ATTR")
        while True:
            symbol = model.Symbol(name, "constraints", user.dialect, user.is_built_in)
            candidate = changed(constraint, symbol=symbol)
            is_free = name not in dialect.symbols
            if is_free or dialect.constraints.get(name) == candidate:
                dialect.symbols[name], dialect.constraints[name] = symbol, candidate
                return candidate
            name += "_"

    def _resolve(self, entry: Entry[ConstraintSpec]) -> model.Constraint:
        key = entry.name.place
        if key not in self._named:
            test = self._body(entry, entry.file, {})
            constraint = _constraint(self._symbol(entry), test)
            if isinstance(entry.spec, AttributeKindSpec):
                constraint = self._kind(constraint, entry.spec, entry.file)
            self._scope.dialect(entry.file).constraints[constraint.symbol.name] = constraint
            self._named[key] = constraint
        return self._named[key]

    def _symbol(self, entry: Entry[ConstraintSpec]) -> model.Symbol:
        suffix = "_ATTR" * isinstance(entry.spec, AttributeKindSpec)
        name = _constant_name(entry.name) + suffix
        while not entry.file.is_built_in and self._scope.is_built_in(name, entry.dialect):
            name += "_"
        return self._scope.define(name, "constraints", entry.name)

    def _kind(
        self, base: model.Constraint, spec: AttributeKindSpec, user: SpecFile
    ) -> model.AttributeKind:
        attribute_class = (spec.is_ and self._class(spec.is_, user)) or "Attribute"
        implied = spec.implied_type and self.type_constant(spec.implied_type, user)
        if spec.implied_type and not (implied and attribute_class in _WITH_NUMBERS):
            message = f"`implied_type` is one type, for a kind that is {' or '.join(_WITH_NUMBERS)}"
            raise Problem(spec.implied_type.place, message)
        if alone := (spec.wrap or spec.unwrap) if not (spec.wrap and spec.unwrap) else None:
            raise Problem(alone.place, "`wrap` and `unwrap` go together")
        kind = model.AttributeKind(
            base.symbol,
            base.summary,
            base.test,
            attribute_class,
            given=attribute_class,
            got=attribute_class,
            implied_type=implied or "",
            classes=self._classes(spec.is_, user) if spec.is_ else ("Attribute",),
        )
        if not (spec.wrap and spec.unwrap):
            return kind
        return changed(
            kind,
            wrap=self._scope.hook(spec.wrap, 1, user),
            unwrap=self._scope.hook(spec.unwrap, 1, user),
            given=self._catalog.hook(spec.wrap, 1).parameter_types[0],
            got=self._catalog.hook(spec.unwrap, 1).return_type,
        )

    def _classes(self, text: Text, user: SpecFile) -> tuple[str, ...]:
        tree = parse_constraint(text).conjuncts()[0]
        found: list[str] = []
        for each in tree.arguments if tree.form == "|" else (tree,):
            name = word_of(text, each.name)
            is_kind = each.form == "name" and self._catalog.attribute_kinds.find(name)
            own = self.of_attributes(name, user).classes if is_kind else ()
            found += own or [self._class(name, user) or "Attribute"]
        return tuple(dict.fromkeys(found))

    def _body(
        self, entry: Entry[ConstraintSpec], user: SpecFile, bound: Mapping[str, _Test]
    ) -> _Test:
        spec = entry.spec
        if any(entry.name is other.name for other in self._open) and not bound:
            raise Problem(entry.name.place, f"'{entry.name}' is defined by itself")
        self._open.append(entry)
        try:
            tests = [self._compile_text(spec.is_, user, bound)] if spec.is_ else []
            for field, text in spec.where.items():
                self._check_field(spec, field)
                test = self._compile_text(text, user, bound)
                code = test.code.replace("@", f"@.{field}")
                lanes = test.lanes if field == "element" else model.ALL_LANES
                tests.append(_Test(code, f"{field} {test.summary}", test.is_union, lanes))
        finally:
            self._open.pop()
        if spec.hook:
            tests.append(_Test(f"{self._scope.callable(spec.hook, 1, user)}(@)", spec.hook))
        whole = _all_of(tests, " with ")
        summary = spec.summary or whole.summary
        for name, test in bound.items():
            summary = summary.replace(f"{{{name}}}", test.summary)
            _check_size(whole._replace(summary=summary), entry.name)
        return _check_size(whole._replace(summary=str(summary)), entry.name)

    def _check_field(self, spec: ConstraintSpec, field: Text) -> None:
        if not (field.isascii() and field.isidentifier()) or keyword.iskeyword(field):
            raise Problem(field.place, f"'{field}' cannot name a field")
        found = self._scope.classes.find(spec.is_) if spec.is_ else None
        if found and found.spec.is_generated:
            fields = [parameter.python_name for parameter in found.spec.parameters]
        elif spec.is_ and (listed := (TYPE_CLASSES | ATTRIBUTE_CLASSES).get(spec.is_)) is not None:
            fields = [*listed]
        else:
            return
        if field not in fields:
            raise unknown(f"{spec.is_} field", field, fields)

    def _compile_text(self, text: Text, user: SpecFile, bound: Mapping[str, _Test]) -> _Test:
        return self._compile(parse_constraint(text), text, user, bound)

    def _compile(
        self, tree: ConstraintTree, text: Text, user: SpecFile, bound: Mapping[str, _Test]
    ) -> _Test:
        self._steps = self._steps + 1 if self._depth else 0
        if self._depth > MAX_NESTING:
            raise Problem(text.place, f"nesting exceeds the limit of {MAX_NESTING} levels")
        if self._steps > self._most_steps:
            # A file of such constraints is not to cost the whole limit for each.
            was_told, self._most_steps = self._most_steps < MAX_EXPANSION, MAX_EXPANSION // 50
            raise Consequence(text.place, "") if was_told else _too_large(text)
        self._depth += 1
        try:
            return _check_size(self._test(tree, text, user, bound), text)
        finally:
            self._depth -= 1

    def _test(
        self, tree: ConstraintTree, text: Text, user: SpecFile, bound: Mapping[str, _Test]
    ) -> _Test:
        if tree.form == "call":
            message = f"'{tree.name}(...)' can stand only beside '&' in an op's part"
            raise Problem(word_of(text, tree.name).place, message)
        tests = [self._compile(each, text, user, bound) for each in tree.arguments]
        if tree.form == "&":
            return _all_of(tests, " and ")
        if tree.form == "|":
            return _any_of(tests)
        if tree.name in bound:
            return bound[tree.name]
        if tree.name == "each" and len(tests) == 1:
            code = f"all({tests[0].code.replace('@', 'each')} for each in @)"
            return _Test(code, f"each {tests[0].summary}")
        return self._apply(word_of(text, tree.name), tests, user)

    def _apply(self, name: Text, arguments: list[_Test], user: SpecFile) -> _Test:
        kind = self._catalog.attribute_kinds.find(name)
        entry = self._catalog.constraints.find(name) or kind
        parameters = _parameters(entry) if entry else []
        if entry and len(parameters) != len(arguments):
            raise Problem(name.place, f"'{name}' takes {len(parameters)} arguments: {entry.name}")
        if entry and parameters:
            return self._body(entry, user, dict(zip(parameters, arguments)))
        if entry:
            constraint = self._imported(self._resolve(entry), user)
            code = f"{constraint.symbol}[@]"
            return _Test(code, constraint.summary, False, constraint.lanes, constraint.type_class)
        if not arguments and (class_name := self._class(name, user)):
            return _Test(f"isinstance(@, {class_name})", str(name), False, _lanes(name), name)
        if not arguments and (constant := self.constant(name, user)):
            is_number = constant.lstrip("-").isdigit()
            return _Test(
                f"@ {'==' if is_number else 'is'} {constant}", str(name), False, _lanes(name)
            )
        tables = (self._catalog.constraints, self._scope.classes)
        known = [each for table in tables for each in table.visible_from(name)]
        raise self._catalog.unknown("constraint", name, [*known, *BUILTIN_TYPES, *TYPE_CLASSES])

    def _class(self, name: Text, user: SpecFile) -> str | None:
        if found := self._scope.classes.find(name) or self._scope.enums.find(name):
            return self._scope.use(found.spec.symbol, user)
        return str(name) if name in TYPE_CLASSES or name in ATTRIBUTE_CLASSES else None


def _parameters(entry: Entry[ConstraintSpec]) -> list[str]:
    return re.findall(r"\w+", entry.name)[1:] if "<" in entry.name else []


def _too_large(text: Text) -> Problem:
    message = f"written out, the constraint exceeds the limit of {MAX_EXPANSION} characters"
    return Problem(text.place, message)


def _check_size(test: _Test, text: Text) -> _Test:
    if len(test.code) + len(test.summary) > MAX_EXPANSION:
        raise _too_large(text)
    return test


def _all_of(tests: list[_Test], joint: str) -> _Test:
    if len(tests) == 1:
        return tests[0]
    code = " and ".join(test.operand for test in tests) or "True"
    lanes = model.ALL_LANES.intersection(*[test.lanes for test in tests])
    type_class = next(filter(None, (test.type_class for test in tests[::-1])), None)
    return _Test(code, joint.join(test.summary for test in tests), False, lanes, type_class)


def _any_of(tests: list[_Test]) -> _Test:
    if all(re.fullmatch(r"@ == -?\d+", test.code) for test in tests):
        numbers = [test.summary for test in tests]
        return _Test(f"@ in ({', '.join(numbers)})", "/".join(numbers))
    summary = " or ".join(test.summary for test in tests)
    lanes = frozenset[str]().union(*[test.lanes for test in tests])
    type_class = tests[0].type_class if len({test.type_class for test in tests}) == 1 else None
    classes = [re.fullmatch(r"isinstance\(@, ([\w |]+)\)", test.code) for test in tests]
    if all(classes):
        code = f"isinstance(@, {' | '.join(match[1] for match in classes if match)})"
        return _Test(code, summary, False, lanes, type_class)
    codes = (f"({t.code})" if " and " in t.code and not t.is_union else t.code for t in tests)
    return _Test(" or ".join(codes), summary, True, lanes, type_class)


@cache
def _lanes(name: str) -> frozenset[str]:
    """Of a builtin type, or of the types of a class."""
    if name == "FloatType" or re.fullmatch(r"[bt]?f[0-9]+(E\w+)?", name):
        return frozenset({"float"})
    if name in ("IntegerType", "IndexType", "index") or re.fullmatch(r"[su]?i[0-9]+", name):
        return frozenset({"bit"} if name == "i1" else {"bit", "bits"})
    return model.ALL_LANES


def _constraint(symbol: model.Symbol, test: _Test) -> model.Constraint:
    code = test.code.replace("@", "x")
    return model.Constraint(
        symbol, test.summary, code, lanes=test.lanes, type_class=test.type_class
    )


def _constant_name(name: str) -> str:
    return snake_case(name).upper()
