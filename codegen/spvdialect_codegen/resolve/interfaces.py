"""Interfaces, and which of an op's parts stand for their members."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.naming import camel_case, check_identifier, member_name, snake_case
from spvdialect_codegen.problems import Consequence, Problem, Text, unknown
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.parts import Parts
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.catalog import Entry
from spvdialect_codegen.spec.constraints import parse_constraint, word_of
from spvdialect_codegen.spec.schema import InterfaceSpec

_ROLES = {"operand": "Value", "result": "Value", "region": "Region", "successor": "Block"}
_INTERFACE_MEMBERS = frozenset({"op", "of", "covers"})


class Interfaces:
    def __init__(self, scope: Scope, constraints: Constraints) -> None:
        self._scope = scope
        self._constraints = constraints
        self._resolved: dict[tuple[str, str], model.Interface | None] = {}

    def resolve_all(self) -> None:
        for entry in self._scope.catalog.interfaces:
            self._scope.problems.attempt(self._interface, entry)

    def _interface(self, entry: Entry[InterfaceSpec]) -> model.Interface:
        key = entry.dialect, str(entry.name)
        if key not in self._resolved:
            self._resolved[key] = None
            with self._scope.problems.about(f"interface '{entry.name}'"):
                self._resolved[key] = self._define(entry)
        if (interface := self._resolved[key]) is None:
            raise Consequence(entry.name.place, "")
        return interface

    def _define(self, entry: Entry[InterfaceSpec]) -> model.Interface:
        check_identifier(entry.name, "an interface")
        members = tuple(self._member(*member) for member in entry.spec.members.items())
        symbol = self._scope.define(f"{camel_case(entry.name)}Like", "interfaces", entry.name)
        name, summary = f"{entry.dialect}.{entry.name}", entry.spec.summary or ""
        interface = model.Interface(symbol, name, summary, members)
        self._scope.dialect(entry.file).interfaces.append(interface)
        return interface

    def _member(self, name: Text, text: Text) -> model.Member:
        check_identifier(name, "a member")
        arity, expression = parse_constraint(text).peel("optional", "variadic")
        role = word_of(text, str(expression))
        python_name = member_name(snake_case(name), _INTERFACE_MEMBERS)
        if role in _ROLES:
            many = "Sequence[Edge]" if role == "successor" else f"Sequence[{_ROLES[role]}]"
            got = {"one": _ROLES[role], "optional": f"{_ROLES[role]} | None"}.get(arity, many)
            return model.Member(name, python_name, str(role), arity, got, text)
        if arity == "variadic":
            raise Problem(text.place, "an attribute cannot be variadic")
        kind = self._constraints.of_attributes(role, name.file)
        is_flag = kind.attribute_class == "UnitAttr"
        got = "bool | None" if is_flag else kind.got + " | None" * (arity == "optional")
        return model.Member(
            name, python_name, "attribute", "optional" if is_flag else arity, got, text
        )

    def implementation(
        self, name: Text, chosen: dict[Text, Text], parts: Parts
    ) -> tuple[model.Interface, dict[str, model.Part]]:
        """A member that is not named has the part of its own name and role, or else none."""
        catalog = self._scope.catalog
        interface = self._interface(catalog.lookup(catalog.interfaces, name))
        for each in chosen:
            if all(each != member.name for member in interface.members):
                raise unknown("member", each, [member.name for member in interface.members])
        found = {}
        for member in interface.members:
            has_namesake = any(part.name == member.name for part in parts.with_role(member.role))
            if member.name in chosen or has_namesake or member.arity == "one":
                wanted = chosen.get(member.name) or Text.at(member.name, name.place)
                if wanted not in parts.by_name and member.name not in chosen:
                    message = f"'{name}' needs the op's part for its '{member.name}'"
                    raise Problem(name.place, message)
                part = found[member.python_name] = parts.lookup(wanted, member.role)
                if not _suits(part, member):
                    message = (
                        f"'{part.name}' is {part.declaration}, but '{member.name}' of '{name}'"
                    )
                    raise Problem(wanted.place, f"{message} is {member.declaration}")
        return interface, found


def _suits(part: model.Part, member: model.Member) -> bool:
    if part.kind and not part.is_flag and part.kind.got != member.got.removesuffix(" | None"):
        return member.got.startswith("Attribute") and not part.kind.unwrap
    if member.arity == "variadic":
        return part.role != "successor" or not part.is_single
    return part.is_single or part.arity == member.arity
