"""Python expressions for an op's parts, as each generated method holds them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import pairwise

from spvdialect_codegen.model import (
    Availability,
    Call,
    Case,
    Definition,
    Enum,
    Op,
    Parameter,
    Part,
    Reference,
    Relation,
    TypeSource,
    is_list,
)
from spvdialect_codegen.naming import snake_case
from spvdialect_codegen.render.python import literal, names_in, tuple_of
from spvdialect_codegen.resolve.inference import size_source


def type_local(part: Part) -> str:
    """The parser's variable for a part's type or types."""
    return f"type{'s' * (not part.is_single)}_of_{part.python_name}"


def result_parameter(op: Op, part: Part) -> str:
    """The constructor's parameter for a result's type or types."""
    stem = "result" if len(op.results) == 1 else part.python_name.rstrip("_")
    return f"{stem}_type{'s' * (part.arity == 'variadic')}"


def spell(term: TypeSource, method: str, op: Op) -> str:
    """`method` is `init`, `parse`, `print`, or `op` for the other methods of a finished op."""
    if isinstance(term, Call):
        return f"{term.function}({', '.join(spell(a, method, op) for a in term.arguments)})"
    return _reference(term, method, op) if isinstance(term, Reference) else term


def _reference(term: Reference, method: str, op: Op) -> str:
    part = term.part
    name = part.python_name
    if part.role == "shown":
        return name if method in ("parse", "print") else spell(part.sources[0], method, op)
    if part.role == "attribute":
        attributes = "self.attributes" if method in ("op", "print") else "attributes"
        key = f"'{part.name}'"
        is_there = part.is_single and not term.by_value
        return f"{attributes}[{key}]" if is_there else f"{attributes}.get({key})"
    if method == "parse":
        if term.by_value:
            return f"parser.inspect({resolved(part)})"
        return _as_tuple(type_local(part), part)
    if method == "init":
        if part.role == "result":
            return _as_tuple(result_parameter(op, part), part)
        name = given(part)
    if term.by_value:
        return name
    return f"{name}.type" if part.is_single else f"types_of({name})"


def _as_tuple(code: str, part: Part) -> str:
    return code if part.is_single else f"tuple({code})"


def given(part: Part) -> str:
    """A constructor's argument: one value, or a sequence of them."""
    return f"present({part.python_name})" if part.arity == "optional" else part.python_name


def resolved(part: Part) -> str:
    method = "resolve" if part.is_single else "resolve_all"
    return f"parser.{method}({part.python_name}, {type_local(part)})"


def spread(items: Iterable[tuple[Part, str]]) -> str:
    """One tuple of all the items, where those of varying parts are sequences."""
    return tuple_of(code if part.is_single else f"*{code}" for part, code in items)


def spread_names(parts: Sequence[Part]) -> str:
    return spread((part, part.python_name) for part in parts)


def creation(
    op: Op, operands: Sequence[str], result_types: str, attributes: str, edges: Sequence[str]
) -> list[str]:
    """The statements that end in `create(`, less its closing bracket."""
    regions = spread_names(op.regions)
    if not op.has_segments:
        arguments = [spread(zip(op.operands, operands)), result_types, attributes]
        return [", ".join(arguments + [f"regions={regions}"] * bool(op.regions))]
    groups = (f"({code},)" if p.is_single else code for p, code in zip(op.operands, operands))
    return [
        f"operands, successors, segments = join_groups({tuple_of(groups)}, "
        f"{spread(zip(op.successors, edges))})",
        f"operands, {result_types}, {attributes}, successors, {regions}, segments",
    ]


def targets(parts: Sequence[Part], names: Iterable[str]) -> str:
    """The left side of an assignment that takes a sequence apart."""
    items = [name if part.is_single else f"*{name}" for part, name in zip(parts, names)]
    if len(items) == 1:
        return f"({items[0]},)" if parts[0].is_single else items[0][1:]
    return ", ".join(items)


def unpacking(op: Op, body: str, arguments: bool = True) -> list[str]:
    """Statements that bind those of the op's values and edges which `body` uses."""
    used, statements = names_in(body), []
    for parts, source in (
        (op.operands, "operands"),
        (op.results, "results"),
        (op.successors, "edges"),
    ):
        names = [part.python_name if part.python_name in used else "_" for part in parts]
        if not set(names) - {"_"}:
            continue
        if source == "operands" and op.successors and all(part.is_single for part in parts):
            statements.append(f"{targets(parts, names)} = self.operands[:{len(parts)}]")
        elif source == "operands" and op.has_segments:
            statements.append(f"{_groups(parts, names)} = self.operand_groups")
        elif source == "results" and op.has_result_groups:
            statements.append(f"{_groups(parts, names)} = self.signature.result_groups(self)")
        else:
            statements.append(f"{targets(parts, names)} = self.{source}")
    for region in op.regions if arguments else ():
        parts = op.arguments_of(region)
        names = [part.python_name if part.python_name in used else "_" for part in parts]
        if set(names) - {"_"}:
            statements.append(
                f"{_groups(parts, names)} = self._arguments_of_{region.python_name}()"
            )
    return statements


def uses_any(body: str, parts: Sequence[Part]) -> bool:
    return not names_in(body).isdisjoint(part.python_name for part in parts)


def _groups(parts: Sequence[Part], names: Sequence[str]) -> str:
    """The left side of an assignment that takes one tuple for each part."""
    groups = [f"({n},)" if p.is_single and n != "_" else n for p, n in zip(parts, names)]
    return ", ".join(groups) if groups[1:] else f"({groups[0]},)"


def argument_counts(op: Op, region: Part) -> str:
    """How many there are of each argument; None for the one that takes the rest."""

    def count(part: Part) -> str:
        source = size_source(part)
        return "1" if part.is_single else f"len({spell(source, 'op', op)})" if source else "None"

    return ", ".join(map(count, op.arguments_of(region)))


def result_sizes(op: Op, method: str) -> str:
    """The statement that notes the `resultSegmentSizes` of an op that is being made."""

    def count(part: Part) -> str:
        name = type_local(part) if method == "parse" else result_parameter(op, part)
        is_one = method == "init" and part.arity == "optional"
        return "1" if part.is_single else f"len(present({name}))" if is_one else f"len({name})"

    return f"checks.note_result_sizes(attributes, {', '.join(map(count, op.results))})"


def count_bounds(parts: Sequence[Part]) -> tuple[int, int | None]:
    is_open = any(part.arity == "variadic" for part in parts)
    return sum(part.is_single for part in parts), None if is_open else len(parts)


def signature_doubts(op: Op) -> list[str]:
    """Quick tests, one of which holds when a part that can change is missing or wrong."""
    least, most = count_bounds(op.operands)
    if op.has_segments:
        # A part called `sum` hides Python's; such an op always takes the full check.
        hides_sum = any(part.python_name == "sum" for part in op.parts)
        doubts = ["self.segments" if hides_sum else "sum(self.segments) != len(self.operands)"]
    elif least == most:
        doubts = [f"len(self.operands) != {least}" if least else "self.operands"]
    else:
        # From `len(self.operands) < 1`, pyright would conclude that unpacking them may fail.
        doubts = [f"operand_count < {least}"] * bool(least)
        doubts += [f"operand_count > {most}"] * (most is not None)
    if op.has_result_groups:
        doubts.append("self.results")
    for part in op.attributes:
        kind, key = part.kind.symbol if part.kind else "", literal(part.name)
        if part.is_single:
            doubts.append(f"not {kind}[self.attributes.get({key})]")
        else:
            doubts.append(f"{key} in self.attributes")
    return doubts


@cache
def _availability_arguments(needs: Availability) -> Sequence[str]:
    fields = [needs.version, needs.capabilities, needs.extensions, needs.last_version]
    while len(fields) > 1 and not fields[-1]:
        fields.pop()
    return [] if needs == Availability() else list(map(literal, fields))


@cache
def availability(needs: Availability) -> str:
    arguments = _availability_arguments(needs)
    return f"Availability({', '.join(arguments)})" if arguments else ""


def case(enum: Enum, case: Case) -> str:
    """The `Case(...)` that defines one."""
    arguments = [hex(case.value) if enum.is_flags else str(case.value)]
    arguments += [literal(case.spelling)] * (case.is_added or case.spelling != case.python_name)
    arguments += [f"aliases={literal(case.aliases)}"] * bool(case.aliases)
    arguments += [f"parameters={literal(case.parameters)}"] * bool(case.parameters)
    if needs := _availability_arguments(case.availability):
        arguments.append(f"needs={tuple_of(needs)}")
    return f"Case({', '.join(arguments)})"


def differences(alike: Sequence[Part]) -> list[str]:
    """Tests, one of which holds when parts that share a type variable differ."""
    first = f"{alike[0].python_name}.type"
    return [_differs(part, first) for part in alike[1:]]


def differs(part: Part, term: TypeSource, method: str, op: Op) -> str:
    expected = spell(term, method, op)
    if not is_list(term):
        return _differs(part, expected)
    return f"types_of({part.python_name}) != " + (
        expected if isinstance(term, Reference) else f"tuple({expected})"
    )


def _differs(part: Part, expected: str) -> str:
    if part.is_single:
        return f"{part.python_name}.type is not {expected}"
    return f"checks.any_other({part.python_name}, {expected})"


def violation(op: Op, relation: Relation, value: str) -> str:
    arguments = [spell(argument, "op", op) for argument in relation.call.arguments]
    test = f"not {relation.call.function}({value}.type, {', '.join(arguments)})"
    return f"{value}.type is not {arguments[0]} and {test}" if relation.is_reflexive else test


def parameter_checks(op: Op) -> list[tuple[str, str]]:
    """For each operand that holds enums' ids: it, and the enums with their literals."""
    enums: dict[Part | None, list[str]] = {}
    for part in op.attributes:
        if holder := part.literal_parameter or part.id_parameters:
            key = holder.name if holder is part.literal_parameter else None
            enums.setdefault(part.id_parameters, []).append(literal((part.name, key)))
    return [(ids.python_name if ids else "()", ", ".join(pairs)) for ids, pairs in enums.items()]


def members_key(op: Op) -> Hashable:
    """Equal for ops whose classes have the same members."""
    parts = [
        (
            *(part.name, part.role, part.declaration, part.default, part.symbol_trait),
            part.region and part.region.name,
            part.constraint and part.constraint.symbol.name,
            part.kind and part.kind.symbol.name,
            *[(each.must, spell(each.call, "parse", op)) for each in part.relations],
            *[spell(term, "parse", op) for term in part.sources + part.equal_to],
        )
        for part in op.parts
    ]
    encoding = op.encoding
    words = [(word.part.name, word.form) for word in (encoding and encoding.words) or ()]
    return (
        (*parts, op.variables, op.verifiers, op.result_hint, op.exit_target),
        (
            op.result_hints,
            *((each.head, *(code for _, code in each.given)) for each in op.constructors),
        ),
        tuple((each.name, each.arguments) for each in op.checkers),
        (op.format.text, op.format.hooks) if op.format else op.syntax_hooks,
        encoding and (encoding.result_words, encoding.hooks, encoding.words is None, *words),
        ("no_terminator" in op.traits, "open_sizes" in op.traits, op.has_result_segments),
        tuple(part.name for part in op.takes_last),
    )


def implementations(op: Op) -> str:
    def accessors(parts: dict[str, Part]) -> str:
        return ", ".join(f'"{member}": "{part.python_name}"' for member, part in parts.items())

    entries = (f'"{each.name}": {{{accessors(parts)}}}' for each, parts in op.interfaces)
    return f"{{{', '.join(entries)}}}"


def has_bare_interfaces(op: Op) -> bool:
    """Whether none has a member, so that a checker cannot tell the type of their table."""
    return not any(parts for _, parts in op.interfaces)


def field_default(rest: Sequence[Parameter]) -> str:
    """For the first of these fields. In Python it has one only if all the others have."""
    if not all(each.is_optional or each.default for each in rest):
        return ""
    return f" = {rest[0].default or None}"


def named_by(definitions: Sequence[Definition]) -> set[str]:
    """The names that their classes read, which must therefore be there from the start."""
    parameters = [each for definition in definitions for each in definition.parameters]
    code = [f"{each.kind}, {each.default}" for each in parameters]
    return names_in(", ".join(code + [piece for each in definitions for piece in each.pieces]))


def tree_name(op: Op) -> str:
    return f"_rules_for_{snake_case(op.name)}"


def optional_neighbours(op: Op) -> list[tuple[Part, Part]]:
    """An instruction tells its optional parts apart by their places alone."""
    words = (op.encoding and op.encoding.words) or ()
    return list(pairwise(word.part for word in words if not word.part.is_single))


def is_given(part: Part) -> str:
    if part.role == "attribute":
        return f"self.attributes.get({literal(part.name)})"
    return part.python_name if part.role == "operand" else f"self.{part.python_name}"


def parsed_types(parts: Sequence[Part]) -> str:
    if len(parts) == 1 and not parts[0].is_single:
        return type_local(parts[0])
    return spread((part, type_local(part)) for part in parts)
