"""An op's operands, attributes, results, successors and regions, and how their types relate."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

from spvdialect_codegen import model
from spvdialect_codegen.language.compiler import Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.sorts import Sort
from spvdialect_codegen.language.syntax import parse
from spvdialect_codegen.model import Call, Part, Reference, TypeSource, View, is_list
from spvdialect_codegen.naming import OPERATION_MEMBERS, check_identifier, member_name, snake_case
from spvdialect_codegen.problems import Consequence, Problem, SpecFile, Text, unknown
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.derived_types import derived_type, split_declaration
from spvdialect_codegen.resolve.inference import infer, needs, size_source
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.constraints import (
    ConstraintTree,
    parse_constraint,
    word_of,
)
from spvdialect_codegen.spec.schema import OpSpec

_REGIONS = {
    "region": ("one", ()),
    "block": ("one", (1,)),
    "optional<block>": ("one", (0, 1)),
    "variadic<block>": ("variadic", (1,)),
    "variadic<region>": ("variadic", ()),
}
_SUCCESSORS = {"block": "one", "variadic<block>": "variadic"}
_ANY = ConstraintTree("name", "Any")
_GENERIC_SYNTAX_KEYS = ("operandSegmentSizes", "case_operand_segments", "resultSegmentSizes")
_VIEWS = {"IndexList": ("mixed", "DenseI64Array"), "Segments": ("grouped", "DenseI32Array")}
_ANY_COUNT: tuple[int, ...] = ()
VALUE_ROLES = ("operand", "result", "argument")


def parts_of(scope: Scope, constraints: Constraints, spec: OpSpec, user: SpecFile) -> Parts:
    """Ops that have all their parts from the same lines, as in a family, share them."""
    sections = (
        spec.vars, spec.operands, spec.attributes, spec.results, spec.successors, spec.regions,
        spec.shown, spec.infer, *spec.arguments.values(), {name: name for name in spec.arguments},
    )  # fmt: skip
    lines = [
        (number, name, name.place, text, text.place)
        for number, section in enumerate(sections)
        for name, text in section.items()
    ]
    key = "parts", user.dialect, user.is_built_in, *lines
    return scope.once(key, lambda: Parts(scope, constraints, spec, user))


class Parts:
    """Notes each part's problems, and goes on to the next. `faulty` are those that had any."""

    def __init__(self, scope: Scope, constraints: Constraints, spec: OpSpec, user: SpecFile):
        self._scope = scope
        self._constraints = constraints
        self._spec = spec
        self._user = user
        self.by_name: dict[str, Part] = {}
        self._by_role: dict[str, list[Part]] = defaultdict(list)
        self._bound: dict[str, list[Part]] = defaultdict(list)
        self.faulty: set[str] = set()
        self._python_names: dict[str, Text] = {}
        self._values = spec.operands | spec.results
        for arguments in spec.arguments.values():
            self._values |= arguments
        before = scope.problems.count
        self._declare()
        self._bind_variables()
        self._each(spec.attributes, self._attribute)
        self._each(spec.shown, self._shown)
        self._each(self._values, self._value)
        self._each(self._values, self._derive)
        for name, text in spec.infer.items():
            scope.problems.attempt(self._assume, name, text)
        if not self.faulty:
            self._check_sizes()
        self.is_sound = scope.problems.count == before

    def _each(self, section: dict[Text, Text], step: Callable[[Part, Text], None]) -> None:
        for name, text in section.items():
            try:
                if name not in self.faulty:
                    step(self.by_name[name], text)
            except Problem as problem:
                self._scope.problems.add(problem)
                self.faulty.add(name)

    def _assume(self, name: Text, text: Text) -> None:
        part = self.lookup(name, "operand", "result", *("argument",) * bool(self._spec.arguments))
        part.assumed = self._derived(part, text) or self._type_term(
            parse_constraint(text), text, part
        )
        part.sources.append(part.assumed)

    def _derive(self, part: Part, text: Text) -> None:
        if term := self._derived(part, text):
            part.equal_to.append(term)
            part.sources.insert(0, term)

    def _derived(self, part: Part, text: Text) -> Call | None:
        if (expression := split_declaration(text)[1]) is None:
            return None
        if self.faulty:
            raise Consequence(text.place, "")
        names = Names(self._scope, self._constraints, self._user)
        return derived_type(names, self.by_name, part, expression)

    def _check_sizes(self) -> None:
        """What tells each list of operands or arguments from the next."""
        note = self._scope.problems.add
        open_ended: set[Part | None] = set()
        for part in self.with_role("operand"):
            if _is_nested(part.declaration) != bool(part.view and part.view.form == "grouped"):
                message = f"variadic<variadic<...>> and an attribute Segments({part.name})"
                note(Problem(part.name.place, f"{message} go together"))
        for part in self.with_role("argument"):
            if not part.is_single and size_source(part) is None:
                if part.region in open_ended:
                    message = f"the number of '{part.name}' must follow from the op's other parts"
                    note(Problem(part.name.place, f"{message}, as in variadic<operands>"))
                open_ended.add(part.region)

    @property
    def alike(self) -> tuple[tuple[Part, ...], ...]:
        return tuple(tuple(parts) for parts in self._bound.values() if len(parts) > 1)

    @cached_property
    def result_inference(self) -> model.Inference:
        """What the constructor can work out from its other arguments."""
        given = (p for p in self.with_role("operand", "attribute") if not p.kind or p.is_single)
        return infer((p for p in self.with_role("result") if p.arity != "optional"), given)

    def has_member(self, python_name: str) -> bool:
        return python_name in self._python_names

    def with_role(self, *roles: str) -> Sequence[Part]:
        if not roles[1:]:
            return self._by_role[roles[0]]
        return [part for part in self.by_name.values() if part.role in roles]

    def lookup(self, name: Text, *roles: str) -> Part:
        part = self.by_name.get(name)
        if name in self.faulty:
            raise Consequence(name.place, "")
        if part is None or (roles and part.role not in roles):
            known = [p.name for p in self.by_name.values() if not roles or p.role in roles]
            raise unknown(" or ".join(roles) or "part", name, known)
        return part

    def _declare(self) -> None:
        spec = self._spec
        sections = {
            "operand": spec.operands, "attribute": spec.attributes, "result": spec.results,
            "successor": spec.successors, "region": spec.regions, "shown": spec.shown,
        }  # fmt: skip
        note = self._scope.problems.add
        for role, section in sections.items():
            if not section:
                continue
            for name, text in section.items():
                try:
                    self._add(self._part(name, role, text))
                except Problem as problem:
                    note(problem)
                    self.faulty.add(name)
            varying = [part for part in self.with_role(role) if not part.is_single]
            if len(varying) > 1 and role in ("successor", "region"):
                note(Problem(varying[1].name.place, f"only one {role} can vary in number"))
        for region, arguments in spec.arguments.items():
            for name, text in arguments.items():
                try:
                    self._add_argument(region, self._part(name, "argument", text))
                except Problem as problem:
                    note(problem)
                    self.faulty.add(name)
        for part in self.with_role("successor")[:-1]:
            if not part.is_single:
                note(Problem(part.name.place, "a variadic successor must come last"))

    def _add_argument(self, region: Text, part: Part) -> None:
        part.region = self.lookup(region, "region")
        if not part.region.is_single:
            raise Problem(region.place, f"'{region}' is variadic, so its arguments have no names")
        self._add(part)

    def _add(self, part: Part) -> None:
        name = part.name
        if name in self.by_name:
            raise Problem(name.place, f"'{name}' names the op's {self.by_name[name].role} already")
        if name in _GENERIC_SYNTAX_KEYS:
            raise Problem(name.place, f"the generic syntax has its own use for '{name}'")
        for taken in _python_names(part, len(self._spec.results) > 1):
            self._claim(taken, name)
        self.by_name[name] = part
        self._by_role[part.role].append(part)

    def _claim(self, taken: str, name: Text) -> None:
        if (first := self._python_names.setdefault(taken, name)) is not name:
            raise Problem(name.place, f"'{name}' collides in Python with '{first}', as '{taken}'")

    def _part(self, name: Text, role: str, text: Text) -> Part:
        check_identifier(name, f"an op's {role}")
        arity, counts = "one", _ANY_COUNT
        if role == "region":
            if text not in _REGIONS:
                raise unknown("kind of region", text, _REGIONS)
            arity, counts = _REGIONS[text]
        elif role == "successor":
            if text not in _SUCCESSORS:
                raise unknown("kind of successor", text, _SUCCESSORS)
            arity = _SUCCESSORS[text]
        elif role == "attribute":
            arity = parse_constraint(split_declaration(text)[0]).peel("optional", "variadic")[0]
        elif role != "shown":
            arity = _declared(text)[0]
            if role != "operand" and _is_nested(text):
                raise Problem(text.place, "only an operand can be a variadic of variadics")
        python_name = snake_case(name)
        is_the_result = role == "result" and arity == "one" and len(self._spec.results) == 1
        if not (python_name == "result" and is_the_result):
            python_name = member_name(python_name, OPERATION_MEMBERS)
        return Part(name, python_name, role, arity, str(text), block_counts=counts)

    def _bind_variables(self) -> None:
        spec = self._spec
        self._each(self._values, self._bind)
        for variable in spec.vars:
            parts = self._bound[variable]
            parts.sort(key=lambda part: not part.is_single)
            if not (parts and parts[0].is_single):
                message = f"type variable '{variable}' needs a single operand or result to be it"
                kind = Consequence if self.faulty else Problem
                self._scope.problems.add(kind(variable.place, message))
            for part in parts:
                part.sources += [Reference(p) for p in parts if p.is_single and p is not part]

    def _bind(self, part: Part, text: Text) -> None:
        for term in dict.fromkeys(_declared(text)[1].conjuncts()):
            if term.form == "name" and term.name in self._spec.vars:
                self._bound[term.name].append(part)

    def _attribute(self, part: Part, text: Text) -> None:
        declared, default = split_declaration(text)
        tree = parse_constraint(declared).peel("optional")[1]
        name = word_of(text, tree.name)
        if tree.form == "applied" and name == "symbol":
            trait = word_of(text, str(tree.arguments[0]))
            catalog = self._scope.catalog
            part.symbol_trait = catalog.lookup(catalog.traits, trait).name
            name = Text.at("Symbol", name.place)
        elif tree.form == "call" and name in _VIEWS and not self._scope.enums.find(name):
            form, kind_name = _VIEWS[name]
            self._view(form, part, tree, text)
            name, tree = Text.at(f"builtin.{kind_name}", name.place), tree._replace(form="name")
        elif tree.form not in ("name", "call"):
            raise Problem(text.place, f"expected a kind of attribute, but got '{tree}'")
        kind = part.kind = self._constraints.of_attributes(name, self._user)
        if part.is_flag:
            part.arity, part.is_single = "optional", False
        if tree.form == "call":
            if not kind.enum:
                raise Problem(name.place, f"'{name}' is no enum, so has no parameters")
            for holder in tree.arguments:
                found = self.lookup(word_of(text, str(holder)), "operand", "attribute")
                if found.role == "attribute":
                    if found is part or found.is_single:
                        message = "the literal of an enum's parameter is an optional attribute"
                        raise Problem(found.name.place, message)
                    part.literal_parameter = found
                elif found.arity == "variadic":
                    part.id_parameters = found
                else:
                    raise Problem(found.name.place, "the ids of an enum's parameters are variadic")
        if default is not None:
            part.default = self._default(kind, default)
            if not part.is_single:
                raise Problem(text.place, "an attribute with a default is never absent")

    def _view(self, form: str, part: Part, tree: ConstraintTree, text: Text) -> None:
        operand = self.lookup(word_of(text, str(tree.arguments[0])), "operand")
        options = list(map(str, tree.arguments[1:]))
        if (
            options not in ([], ["unchecked"])
            or operand.arity != "variadic"
            or operand.view
            or not part.is_single
        ):
            message = f"{tree.name}(...) is never absent, and has one variadic operand to itself"
            raise Problem(text.place, message)
        stem = part.python_name.removeprefix("static_") if form == "mixed" else operand.python_name
        name = f"{form}_{stem.rstrip('_')}"
        part.view = operand.view = View(form, name, operand, part, is_checked=not options)
        self._claim(part.view.python_name, part.name)

    def _default(self, kind: model.AttributeKind, text: Text) -> str:
        """An expression for the plain value, or for the attribute where its kind has none."""
        word = word_of(text, text.strip())
        if kind.enum and re.fullmatch(r"\w+", word):
            return self._constraints.case(kind.enum, word, self._user)
        names = Names(self._scope, self._constraints, self._user)
        wanted = names.annotated_sort(kind.given, text.place)
        compiler = Compiler(names, {})
        python = compiler.expect(
            parse(text), Sort("enum", enum=kind.enum) if kind.enum else wanted
        ).python
        if compiler.may_be:
            raise Problem(word.place, "a default must have a value")
        return (
            f"{kind.symbol}.wrap({python})"
            if kind.wrap
            else f"({python})"
            if " | " in python
            else python
        )

    def _shown(self, part: Part, text: Text) -> None:
        """`Enum & hook(part)` or, for a type, `hook(part)`."""
        *kinds, derivation = parse_constraint(text).conjuncts()
        if kinds:
            part.kind = self._constraints.of_attributes(word_of(text, str(kinds[0])), self._user)
        if part.is_flag:
            raise Problem(text.place, "a unit attribute cannot be shown")
        term = self._term(derivation, text) if kinds else self._type_term(derivation, text)
        if any(each.role == "shown" and not each.sources for each in needs(term)):
            raise Problem(text.place, "a shown value can use only those that come before it")
        part.sources.append(term)

    def _value(self, part: Part, text: Text) -> None:
        tests: list[tuple[ConstraintTree, Text]] = []
        for term in _declared(text)[1].conjuncts():
            if term.form == "name" and term.name in self._spec.vars:
                if self._bound[term.name][0] is part:
                    bound = self._spec.vars[word_of(text, term.name)]
                    tests.append((parse_constraint(bound), bound))
            elif term.form == "call" or self._names_a_part(part, term, text):
                self._relate(part, term, text)
            else:
                tests.append((term, text))
        tests = [(test, source) for test, source in tests if test != _ANY]
        if not tests:
            return
        for test, source in tests:
            name = Text.at(test.name, source.place)
            if test.form == "name" and not self._scope.catalog.constraints.find(name):
                name = word_of(source, name)
                if constant := self._constraints.type_constant(name, self._user):
                    part.sources.append(constant)
                elif self._constraints.constant(name, self._user):
                    raise Problem(name.place, f"'{name}' is no type")
        whole = ConstraintTree("&", "", tuple(t for t, _ in tests)) if tests[1:] else tests[0][0]
        part.constraint = self._constraints.of_types(whole, tests[0][1], self._user)

    def _names_a_part(self, part: Part, term: ConstraintTree, text: Text) -> bool:
        """Parts are often named after their types, as in `index: index`."""
        other = self.by_name.get(term.name) if term.form == "name" else None
        if other is None:
            return False
        name = word_of(text, term.name)
        if not self._constraints.is_known(name):
            if other is part:
                raise Problem(name.place, f"the type of '{name}' cannot be given as its own")
            return True
        if other is part or other.kind or other.declaration == name:
            return False
        message = f"'{name}' is both a type and the op's {other.role}; rename that, or use `vars`"
        raise Problem(name.place, message)

    def _relate(self, part: Part, term: ConstraintTree, text: Text) -> None:
        name = word_of(text, term.name)
        relation = self._scope.catalog.relations.find(name) if term.form == "call" else None
        if relation is None:
            inferred = self._type_term(term, text, part)
            part.equal_to.append(inferred)
            part.sources.append(inferred)
            _tie_back(inferred, part)
            return
        arguments = tuple(self._term(argument, text) for argument in term.arguments)
        hook = self._scope.callable(relation.name, len(arguments) + 1, self._user)
        must = str(relation.spec.must or f"satisfy {name}")
        for number, argument in enumerate(arguments):
            named = argument.part.name if isinstance(argument, Reference) else None
            must = must.replace(f"{{{number}}}", named or str(term.arguments[number]))
        default = relation.spec.default
        part.relations.append(model.Relation(Call(hook, arguments), must, default == "same"))
        if default == "same":
            part.sources.append(self._type_term(term.arguments[0], text))
            _tie_back(arguments[0], part)
        elif default:
            hook = self._scope.callable(default, len(arguments), self._user)
            part.sources.append(Call(hook, arguments))

    def _type_term(self, tree: ConstraintTree, text: Text, of: Part | None = None) -> TypeSource:
        """One type; or a list, where it is `of` a part that varies. A hook is taken at its word."""
        term, name = self._term(tree, text), word_of(text, tree.name)
        may_be_list = of is not None and not of.is_single
        if isinstance(term, Call) and may_be_list:
            return term._replace(is_list=self._scope.gives_list(name, len(term.arguments)))
        if isinstance(term, Reference):
            part = term.part
            is_type = (part.is_single or may_be_list) and not (
                term.by_value or part.kind or part.role == "attribute"
            )
        else:
            is_type = isinstance(term, Call) or bool(
                self._constraints.type_constant(name, self._user)
            )
        if not is_type:
            raise Problem(name.place, f"'{tree}' is not one type")
        return term

    def _term(self, tree: ConstraintTree, text: Text) -> TypeSource:
        name = word_of(text, tree.name)
        if tree.form == "call" and name == "values":
            operand = self.lookup(word_of(text, str(tree.arguments[0])), "operand")
            return Reference(operand, by_value=True)
        if tree.form == "call":
            arguments = tuple(self._term(argument, text) for argument in tree.arguments)
            return Call(self._scope.callable(name, len(arguments), self._user), arguments)
        if tree.form != "name":
            raise Problem(text.place, f"'{tree}' is a constraint, not one type")
        if name in self._spec.vars:
            if not (self._bound[name] and self._bound[name][0].is_single):
                raise Consequence(name.place, "")
            return Reference(self._bound[name][0])
        if name not in self.by_name and (constant := self._constraints.constant(name, self._user)):
            return constant
        arguments = ("argument",) * bool(self._spec.arguments)
        return Reference(self.lookup(name, "operand", "result", "attribute", "shown", *arguments))


@lru_cache(maxsize=1024)
def _declared(text: Text) -> tuple[str, ConstraintTree]:
    """The arity of an operand, result or argument, and what each of its values is."""
    arity, tree = parse_constraint(split_declaration(text)[0]).peel("optional", "variadic")
    return arity, tree.peel("variadic")[1] if arity == "variadic" else tree


def _is_nested(declaration: str) -> bool:
    return declaration.replace(" ", "").startswith("variadic<variadic<")


def _tie_back(term: TypeSource, part: Part) -> None:
    """Where a part has another's type, the other has its type too."""
    if (
        isinstance(term, Reference)
        and term.part.role != "shown"
        and (part.is_single or is_list(term))
    ):
        term.part.sources.append(Reference(part))


def _python_names(part: Part, has_several_results: bool) -> list[str]:
    """The names that a part takes up in its class, its constructor and its methods."""
    name = part.python_name
    stem = name.rstrip("_")
    names = [name, f"{stem}_text"]
    if part.role in VALUE_ROLES:
        names += f"type_of_{name}", f"types_of_{name}"
    if part.role == "result" and has_several_results:
        names += f"{stem}_type", f"{stem}_types"
    return [*names, f"{name}_operands"] if part.role == "successor" else names
