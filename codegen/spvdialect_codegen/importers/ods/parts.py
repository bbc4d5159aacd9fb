"""The operands, attributes, results, regions and successors of one op."""

from __future__ import annotations

from dataclasses import dataclass, field

from spvdialect_codegen.importers.ods.constraints import Constraints
from spvdialect_codegen.importers.ods.defaults import case_of, value_of
from spvdialect_codegen.importers.ods.definitions import Definitions, squeezed
from spvdialect_codegen.importers.ods.draft import Draft, Item
from spvdialect_codegen.importers.ods.predicates import TRUE, Test, is_exact, plain
from spvdialect_codegen.importers.ods.tablegen import Record
from spvdialect_codegen.naming import scalar_type, snake_case

_PROPERTIES = {
    "bool": "Boolean", "std::string": "String", "int32_t": "I32", "uint32_t": "I32",
    "int64_t": "I64", "uint64_t": "I64",
}  # fmt: skip


@dataclass(eq=False)
class Part:
    """`role` is the key of the op that it stands under. `shown` is its form in a format."""

    role: str
    name: str
    constraint: str = "Any"
    arity: str = "{}"
    test: Test = TRUE
    effects: list[Record] = field(default_factory=list)
    shown: str = "{}"
    value: str = ""
    """An attribute's default, or the expression that gives a type."""
    builder: str = ""
    """The code that builds its type, where it can have only one."""
    why_hidden: str = ""
    """What keeps a format from showing it as MLIR does."""
    lost_default: bool = False
    is_qualified: bool = False
    """Whether MLIR writes its type in full, where we would leave out the name."""

    @property
    def is_single(self) -> bool:
        return self.arity == "{}"

    @property
    def may_be_short(self) -> bool:
        """Whether a spec's format would leave out the name of its type."""
        own = self.test[0].of
        return self.is_single and isinstance(own, Record) and bool(own["parameters"])

    @property
    def declaration(self) -> str:
        return self.arity.format(self.constraint) + f" = {self.value}" * bool(self.value)


class Parts:
    """`by_name` goes by the names in ODS; a part's own `name` differs where that would not do."""

    def __init__(
        self, op: Record, item: Item, draft: Draft, kinds: Constraints, definitions: Definitions
    ) -> None:
        self._item = item
        self._constraints = kinds
        self._definitions = definitions
        self._draft = draft
        self.by_name: dict[str, Part] = {}
        self.requires: list[str] = []
        self.hands_over = False
        """Whether some operands have gone to the successors."""
        self._segments: dict[str, str] = {}
        for key in ("arguments", "results", "successors", "regions"):
            for record, name in op[key] or ():
                self._add(key, record, name)
        for attribute, operand in self._segments.items():
            if attribute in self.by_name:
                self.by_name[attribute].constraint = f"Segments({operand})"

    def of(self, *roles: str) -> list[Part]:
        return [part for part in self.by_name.values() if part.role in roles]

    def hand_over(self, part: Part) -> None:
        self.hands_over = True
        self.by_name = {name: each for name, each in self.by_name.items() if each is not part}

    def _is_refused(self, feature: str) -> bool:
        return self._draft.refusal(self._item.origin, feature) is not None

    def _add(self, key: str, record: Record, name: str | None) -> None:
        effects = []
        if record.is_a("OpVariable"):
            effects = [each for each in record["decorators"] if each.is_a("MemoryEffect")]
            record = record["constraint"]
        is_attribute = record.is_a("AttrConstraint", "Property")
        role = key if key != "arguments" else "attributes" if is_attribute else "operands"
        part = Part(role, name or role[:-1], effects=effects)
        if is_attribute and (self._is_refused("attributes") or not part.name[0].isalpha()):
            self._item.lose("constraint", part.name)
            return
        if is_attribute:
            self._attribute(part, record)
        elif role in ("operands", "results"):
            self._value(part, record)
        else:
            is_block = role == "successors" or record["blocks"] == 1
            part.constraint = "block" if is_block else "region"
            is_variadic = record.is_a("VariadicRegion", "VariadicSuccessor")
            part.arity = "variadic<{}>" if is_variadic else "{}"
        if not is_attribute:
            part.name = self._free_name(part)
        self.by_name[name or part.name] = part
        if record.is_a("VariadicOfVariadic"):
            self._segments[record["segmentAttrName"]] = part.name

    def _free_name(self, part: Part) -> str:
        """Only an attribute's name stands in text, so any other may change."""
        stem = part.name.lstrip("_")
        if self._is_refused("names") or not stem[:1].isalpha():
            return f"{part.role[:-1]}{len(self.of(part.role)) + 1}"
        if scalar_type(stem) and part.declaration != stem:
            stem += "_value"
        taken = {snake_case(each.name) for each in self.by_name.values()}
        names = (f"{stem}{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
        return next(name for name in names if snake_case(name) not in taken)

    def _value(self, part: Part, record: Record) -> None:
        if record.is_a("Variadic", "Optional"):
            part.arity = "optional<{}>" if record.is_a("Optional") else "variadic<{}>"
            if record.is_a("VariadicOfVariadic"):
                part.arity = "variadic<variadic<{}>>"
            record = record["baseType"]
        if not self._is_refused("constraints"):
            part.test = self._constraints.test(record)
            part.constraint = self._constraints.of_types(record)
            part.builder = plain(record.text("builderCall"))
            own = part.test[0].of
            if isinstance(own, Record) and all(case.of is own for case in part.test):
                part.is_qualified = not record.text("cppType").endswith(own.text("cppClassName"))
        if self._constraints.is_marked(part.constraint):
            self._item.lost_elsewhere.add("constraint")
        elif self._is_refused("constraints") or not is_exact(part.test):
            self._item.lose("constraint", part.name)

    def _attribute(self, part: Part, record: Record) -> None:
        base, default = record, record.text("defaultValue")
        while inner := base["baseAttr"] or base["baseProperty"]:
            base = inner
        is_optional = bool(record["isOptional"] or default)
        if self._is_refused("constraints"):
            part.constraint, part.why_hidden = "Attribute", f"the kind of {part.name}"
            self._item.lose("constraint", part.name)
        elif base.is_a("EnumAttr", "EnumAttrInfo", "EnumProp"):
            self._enum(part, base)
        elif base.is_a("Property"):
            self._property(part, base)
        else:
            self._plain_attribute(part, record, base)
        if part.constraint == "UnitAttr":
            return
        if default and not self._is_refused("defaults"):
            enum = base["enum"] or base
            is_enum = (
                enum.is_a("EnumInfo") and not part.why_hidden and "qualified" not in part.shown
            )
            part.value = case_of(enum, default) if is_enum else self._default(part, default)
        if is_optional and not part.value:
            part.arity = "optional<{}>"
            part.lost_default = bool(record["defaultValue"])
            if part.lost_default and record.text("defaultValue") != "{}":
                self._item.lose("default", part.name)

    def _default(self, part: Part, code: str) -> str:
        """A kind of the dialect's own has no plain values, so it needs the attribute."""
        type = self._constraints.integer_type(part.constraint)
        if type and (number := value_of("int", code)):
            return f"IntegerAttr({number}, {type})"
        return value_of(part.constraint, code)

    def _enum(self, part: Part, record: Record) -> None:
        enum, dialect = record["enum"] or record, self._item.dialect
        is_integer = not record.is_a("EnumAttr")
        item = self._definitions.item(enum if is_integer else record, dialect)
        part.constraint = item.name_in(dialect) if item else "Attribute"
        if item and item.section != "enums":
            part.shown = "qualified({})"
        elif item is None:
            part.why_hidden = f"the enum of {part.name}"
            self._item.lose("constraint", part.name)
        elif is_integer or squeezed(record) == "$value":
            is_quoted = is_integer and enum.is_a("BitEnumBase") and not record.is_a("Property")
            part.shown = "quoted({})" if is_quoted else "keyword({})"

    def _property(self, part: Part, record: Record) -> None:
        kind = _PROPERTIES.get(plain(record.text("storageType")))
        part.constraint = "UnitAttr" if "UnitProp" in record.name else kind or "Attribute"
        if kind is None:
            part.why_hidden = f"the property {part.name}"
            self._item.lose("constraint", part.name)

    def _plain_attribute(self, part: Part, record: Record, base: Record) -> None:
        part.test = self._constraints.test(record)
        part.constraint = self._constraints.of_attributes(base)
        bounds = part.test[0].bounds if len(part.test) == 1 else ()
        if bounds and not self._is_refused("conditions"):
            self.requires += [bound.format(part.name) for bound in bounds]
        elif not is_exact(part.test) or any(case.bounds for case in part.test):
            self._item.lose("constraint", part.name)
        if bounds and not is_exact(part.test):
            self._item.lose("constraint", part.name)
        if base.name == "SymbolNameAttr":
            part.shown = "symbol({})"
        # MLIR leaves out a number's type where the attribute's constraint fixes it.
        fixes_type = base["valueType"] and base["valueType"]["builderCall"]
        is_bare = fixes_type and part.test[0].of in ("IntegerAttr", "FloatAttr")
        if is_bare and not self._constraints.has_implied_type(part.constraint):
            part.why_hidden = f"the type of {part.name}"
