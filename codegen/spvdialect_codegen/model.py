"""The resolved model: everything checked, every name bound. Templates read only this."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

from spvdialect_codegen.frozen import frozen
from spvdialect_codegen.naming import folder_of
from spvdialect_codegen.problems import SpecFile, Text
from spvdialect_codegen.spec.schema import FileSpec


class Symbol(NamedTuple):
    """A Python name and where generated code imports it from."""

    name: str
    module: str = ""
    """A hand-written module, or the name of a generated one within `dialect`."""
    dialect: str = ""
    is_built_in: bool = False

    def __str__(self) -> str:
        return self.name


class Availability(NamedTuple):
    version: tuple[int, int] | None = (1, 0)
    capabilities: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    last_version: tuple[int, int] | None = None


class Case(NamedTuple):
    python_name: str
    spelling: str
    value: int
    aliases: tuple[str, ...]
    parameters: tuple[str, ...]
    availability: Availability
    is_added: bool = False
    """By a user's specs, to a built-in enum."""


@dataclass(frozen=True, eq=False)
class Enum:
    symbol: Symbol
    name: Text
    summary: str
    mnemonic: str
    is_flags: bool
    separator: str
    integer_type: str
    cases: tuple[Case, ...]
    mnemonic_inside: bool = False

    @cached_property
    def has_only_words(self) -> bool:
        """Whether each case can stand as a keyword."""
        return all(case.spelling.replace(".", "_").isidentifier() for case in self.cases)


class AddedCases(NamedTuple):
    """What a user's specs add to a built-in enum."""

    symbol: Symbol
    name: Text
    enum: Enum
    cases: tuple[Case, ...]


class Parameter(NamedTuple):
    name: str
    python_name: str
    kind: str
    """The Python class of its values."""
    is_list: bool
    is_optional: bool
    declaration: str
    is_keyword: bool
    default: str = ""

    @property
    def annotation(self) -> str:
        return (
            f"Sequence[{self.kind}]" if self.is_list else self.kind
        ) + " | None" * self.is_optional


class Definition(NamedTuple):
    """A type or an attribute."""

    symbol: Symbol
    name: Text
    is_type: bool
    summary: str
    mnemonic: str
    parameters: tuple[Parameter, ...] = ()
    is_keyed: bool = False
    opcode: int | None = None
    availability: Availability = Availability()
    verifier: str = ""
    format: str = ""
    pieces: tuple[str, ...] = ()
    """Python for the format."""

    @property
    def is_generated(self) -> bool:
        return bool(self.symbol.dialect)


ALL_LANES = frozenset({"bit", "bits", "float"})


@frozen
class Constraint:
    symbol: Symbol
    summary: str
    test: str
    """Python, about `x`."""
    lanes: frozenset[str] = field(default=ALL_LANES, kw_only=True)
    """The kinds of numbers that its types may be, or have as elements."""
    type_class: Text | None = field(default=None, kw_only=True)
    """The class of all its types, if they have one."""


@frozen
class AttributeKind(Constraint):
    attribute_class: str = "Attribute"
    enum: Enum | None = None
    wrap: str = ""
    unwrap: str = ""
    given: str = ""
    got: str = ""
    implied_type: str = ""
    classes: tuple[str, ...] = ("Attribute",)
    """Each attribute of the kind is of one of these."""


class Reference(NamedTuple):
    """The type of an operand or result (its values if `by_value`), or an attribute.

    An attribute `by_value` may be missing or of any kind, so need not have been read.
    """

    part: Part
    by_value: bool = False


class Call(NamedTuple):
    function: str
    arguments: tuple[TypeSource, ...]
    is_list: bool = False


TypeSource: TypeAlias = Reference | Call | str
"""What a type is inferred from; a string is a Python constant."""


def is_list(term: TypeSource) -> bool:
    """Whether it gives a type for each value of a part, rather than one for all."""
    if isinstance(term, Reference):
        return not term.part.is_single
    return isinstance(term, Call) and term.is_list


class Relation(NamedTuple):
    call: Call
    must: str
    is_reflexive: bool
    """Whether it holds of its first argument itself, which is quick to test."""


@dataclass(eq=False)
class Part:
    """An operand, result, attribute, successor, region or region's argument, or a shown value."""

    name: Text
    python_name: str
    role: str
    arity: str = "one"
    declaration: str = ""
    # Operands, results and arguments.
    constraint: Constraint | None = None
    equal_to: list[TypeSource] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    sources: list[TypeSource] = field(default_factory=list)
    """Each way to work out its type; for a shown value, the way to derive it."""
    assumed: TypeSource | None = None
    """The source that `infer` gives."""
    region: Part | None = None
    view: View | None = None
    """Also of the view's attribute."""
    # Attributes and shown values.
    kind: AttributeKind | None = None
    default: str = ""
    symbol_trait: str = ""
    literal_parameter: Part | None = None
    id_parameters: Part | None = None
    # Regions.
    block_counts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        self.is_single = self.arity == "one"

    @property
    def is_flag(self) -> bool:
        return self.kind is not None and self.kind.attribute_class == "UnitAttr"


class View(NamedTuple):
    """A variadic operand and an attribute that make one list together."""

    form: str
    """`mixed` for numbers among the values, `grouped` for lists of them."""
    python_name: str
    operand: Part
    attribute: Part
    is_checked: bool
    """Whether the verifier sees to it that they fit together."""


@frozen
class Element:
    """A piece of a format.

    `form` is `literal`, `space`, `value`, `type`, `attribute`, `shown`, `successor`, `region`,
    `attr_dict`, `prop_dict`, `functional`, `types`, `group`, `oilist` or `custom`; and, among the
    `elements` of a `custom`, `ref`, `constant` or `nothing`. A group's `part` is its first anchor.
    """

    form: str
    text: str = ""
    """A literal's text, a dictionary's keyword, or the style of an attribute."""
    part: Part | None = None
    elements: tuple[Element, ...] = ()
    inputs: tuple[Part, ...] = ()
    outputs: tuple[Part, ...] = ()
    hooks: tuple[str, str] | None = None
    short: str = ""
    """The class whose name a type or attribute goes without."""
    otherwise: tuple[Element, ...] = ()
    anchors: tuple[Element, ...] = ()
    """A group takes their branch where one of these has something to show."""
    inference: Inference = ()
    """Of the arguments that a region needs, or of the types that a group leaves out."""


Inference: TypeAlias = tuple[tuple[Part, TypeSource], ...]
"""Types to work out, in an order that works."""


class Format(NamedTuple):
    text: str
    elements: tuple[Element, ...]
    inference: Inference
    hooks: tuple[tuple[str, str], ...]
    empty_closers: Mapping[Part, str]
    """For each anchor whose group may be written with nothing in it, the closing bracket."""


class Word(NamedTuple):
    """How a part is written: `id`, `literal`, `string`, `enum`, `constant`, `static` or `label`."""

    part: Part
    form: str
    is_list: bool = False


class Encoding(NamedTuple):
    instruction: str
    opcode: int
    instruction_set: str
    result_words: int
    words: tuple[Word, ...] | None = None
    hooks: tuple[str, str] | None = None


class Function(NamedTuple):
    symbol: Symbol
    head: Text | None
    """None for one that stands for the type of a part."""
    text: Text
    summary: str
    parameters: tuple[str, ...]
    returns: str
    python: str


class Check(NamedTuple):
    """One condition of `requires`, and the Python for its failure."""

    text: Text
    message: Text
    is_broken: str
    complaint: str
    may_be_unknown: bool


class Checker(NamedTuple):
    """The function that makes the checks of one op or family."""

    name: str
    parameters: tuple[str, ...]
    arguments: tuple[str, ...]
    checks: tuple[Check, ...]
    triggers: tuple[str, ...]
    """If there are any: an op that has none of these attributes passes."""
    mismatch: str
    where_known: str
    """The names of these two in the generated module."""

    @property
    def body(self) -> object:
        return self.parameters, self.checks


class Computation(NamedTuple):
    text: Text
    base: str
    parameters: tuple[str, ...]
    returns: str
    python: str
    whole_operands: tuple[int, ...]
    may_be_undefined: bool
    counts_lanes: bool
    attributes: tuple[Part, ...]
    """Those that it reads."""


class Member(NamedTuple):
    name: Text
    python_name: str
    role: str
    arity: str
    got: str
    declaration: str


class Interface(NamedTuple):
    symbol: Symbol
    name: str
    summary: str
    members: tuple[Member, ...]


class Constructor(NamedTuple):
    name: str
    head: Text
    parameters: tuple[str, ...]
    given: tuple[tuple[Part, str], ...]
    """What it passes to the main constructor."""


@frozen
class Op:
    symbol: Symbol
    mnemonic: Text
    name: str
    family: str
    aliases: tuple[str, ...]
    summary: str
    description: str
    example: str
    parts: tuple[Part, ...]
    alike: tuple[tuple[Part, ...], ...]
    """Parts that share a type variable."""
    variables: tuple[tuple[str, str], ...]
    traits: tuple[str, ...]
    declared_traits: tuple[str, ...]
    """As the specs spell them, with their arguments."""
    verifiers: tuple[Call, ...]
    result_inference: Inference
    format: Format | None
    syntax_hooks: tuple[str, str] | None
    result_hint: str
    exit_target: str
    fold: Symbol | None
    default_dialect: str
    encoding: Encoding | None
    availability: Availability
    checkers: tuple[Checker, ...] = ()
    computation: Computation | None = None
    effects: str = ""
    """Python, or nothing where the traits tell all."""
    declared_effects: tuple[str, ...] = ()
    interfaces: tuple[tuple[Interface, dict[str, Part]], ...] = ()
    implied_terminator: str = ""
    result_hints: tuple[str, ...] = ()
    constructors: tuple[Constructor, ...] = ()
    takes_last: tuple[Part, ...] = ()

    def with_role(self, role: str) -> list[Part]:
        return [part for part in self.parts if part.role == role]

    @cached_property
    def operands(self) -> list[Part]:
        return self.with_role("operand")

    @cached_property
    def results(self) -> list[Part]:
        return self.with_role("result")

    @cached_property
    def attributes(self) -> list[Part]:
        return self.with_role("attribute")

    @cached_property
    def successors(self) -> list[Part]:
        return self.with_role("successor")

    @cached_property
    def regions(self) -> list[Part]:
        return self.with_role("region")

    @cached_property
    def arguments(self) -> list[Part]:
        return self.with_role("argument")

    def arguments_of(self, region: Part) -> list[Part]:
        return [part for part in self.arguments if part.region is region]

    @cached_property
    def views(self) -> list[View]:
        return [part.view for part in self.operands if part.view]

    @cached_property
    def has_result_groups(self) -> bool:
        return sum(not part.is_single for part in self.results) > 1

    @property
    def has_result_segments(self) -> bool:
        return self.has_result_groups and "same_result_sizes" not in self.traits

    @cached_property
    def has_segments(self) -> bool:
        return bool(self.successors) or sum(not part.is_single for part in self.operands) > 1

    @property
    def file(self) -> SpecFile:
        return self.mnemonic.file


@frozen
class Variable:
    name: str
    lane: str
    """For a `const`, the sort of its lane."""
    read: str = ""
    """For an attribute, the Python that reads it from the op `@`."""


@frozen
class Literal:
    value: float | str
    """A number, or the name of an enum's case."""
    python: str


@frozen
class SoughtOp:
    op: Op
    op_class: str
    operands: tuple[Sought, ...]
    attributes: tuple[tuple[Part, Variable | Literal], ...]


Sought: TypeAlias = SoughtOp | Variable | Literal


@frozen
class Rule:
    text: Text
    function: str
    root: SoughtOp
    is_exact: bool
    parameters: dict[str, str]
    """For each variable that the function needs, its annotated parameter."""
    refusal: str
    """Python for the opposite of its condition."""
    statements: tuple[str, ...]
    made: tuple[Op, ...]
    unexplained: str
    """An attribute that it sets, and that the op's `computes` does not read."""

    @property
    def spelling(self) -> str:
        return " ".join(self.text.split())


@dataclass
class RuleSet:
    name: str
    rules: list[Rule] = field(default_factory=list)
    packages: dict[str, Symbol] = field(default_factory=dict)
    """The dialects whose ops it names, as its module imports them."""


@dataclass
class Dialect:
    name: str
    aliases: list[str] = field(default_factory=list)
    files: dict[SpecFile, FileSpec] = field(default_factory=dict)
    named_constraints: dict[str, str] = field(default_factory=dict)
    """The summary of each constraint and attribute kind that specs can name."""
    enums: list[Enum] = field(default_factory=list)
    added_cases: list[AddedCases] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    constraints: dict[str, Constraint] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    memoized: dict[Symbol, str] = field(default_factory=dict)
    """The functions that verifiers call for each op, with the decorator that spares them work."""
    interfaces: list[Interface] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)
    folds: dict[str, str] = field(default_factory=dict)
    checkers: dict[str, dict[str, Checker]] = field(default_factory=dict)
    rule_sets: dict[str, RuleSet] = field(default_factory=dict)
    """These two by their generated module."""
    opcodes: dict[str, int] = field(default_factory=dict)
    layouts: dict[str, dict[int, str]] = field(default_factory=dict)
    symbols: dict[str, Symbol] = field(default_factory=dict)
    """Every name that the dialect's code may use, beyond the runtime's."""

    @property
    def folder(self) -> str:
        return folder_of(self.name)

    def described(self, section: str, key: str = "") -> list[tuple[str, str]]:
        """The names in one section of all its files, each with the text of a key."""
        entries = (each for spec in self.files.values() for each in getattr(spec, section).items())
        return [(name, (getattr(entry, key) if key else entry) or "") for name, entry in entries]
