"""Spells what a predicate admits as a constraint or a kind of attribute, naming the long ones."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import Any

from spvdialect_codegen.importers.ods.definitions import Definitions
from spvdialect_codegen.importers.ods.draft import Draft, Item
from spvdialect_codegen.importers.ods.predicates import (
    ANYTHING,
    FOREIGN,
    Case,
    Predicates,
    Test,
    is_exact,
    leaves,
)
from spvdialect_codegen.importers.ods.tablegen import Record, Records
from spvdialect_codegen.naming import SUBCLASSES, camel_case, scalar_type

_LONGEST_IN_PLACE = 32
_LONGEST_TOLD = 50
# The built-in names of a class: alone, and with a constraint on its elements.
_CLASSES = {
    "IntegerType": ("AnyInteger", ""),
    "FloatType": ("AnyFloat", ""),
    "IndexType": ("index", ""),
    "NoneType": ("none", ""),
    "TupleType": ("AnyTuple", ""),
    "ComplexType": ("AnyComplex", "complex_of"),
    "ContainerType": ("AnyContainer", "container_of"),
    "ShapedType": ("ShapedType", "shaped_of"),
    "BaseVectorType": ("FixedOrScalableVector", "any_vector_of"),
    "VectorType": ("AnyVector", "vector_of"),
    "ScalableVectorType": ("AnyScalableVector", "scalable_vector_of"),
    "BaseTensorType": ("AnyTensor", "tensor_of"),
    "TensorType": ("RankedTensor", "ranked_tensor_of"),
    "UnrankedTensorType": ("UnrankedTensor", "unranked_tensor_of"),
    "BaseMemRefType": ("RankedOrUnrankedMemRef", "any_memref_of"),
    "MemRefType": ("AnyMemRef", "memref_of"),
    "UnrankedMemRefType": ("UnrankedMemRef", "unranked_memref_of"),
}
_FIELDS = {
    "rank": "of_rank<{}>", "length": "of_length<{}>", "is_static": "StaticShape",
    "is_strided": "StridedMemRef", "has_dimensions": "WithDimensions",
}  # fmt: skip
_INTEGERS = {
    "null": ("i", "SignlessInteger"),
    "true": ("si", "SignedInteger"),
    "false": ("ui", "UnsignedInteger"),
    "": ("", "AnyInteger"),
}
# The built-in kinds, by their class and what their one field is.
_KINDS = {
    (ANYTHING, ""): "Attribute", ("StringAttr", ""): "String", ("TypeAttr", ""): "AType",
    ("TypeAttr", "FunctionType"): "AFunctionType", ("SymbolRefAttr", "none"): "Symbol",
    ("IntegerAttr", "i1"): "Boolean", ("IntegerAttr", "i32"): "I32", ("IntegerAttr", "i64"): "I64",
    ("IntegerAttr", "index"): "Index", ("FloatAttr", "f32"): "F32", ("FloatAttr", "f64"): "F64",
    ("ArrayAttr", "I32"): "I32Array", ("ArrayAttr", "I64"): "I64Array",
    ("ArrayAttr", "Symbol"): "SymbolArray", ("ArrayAttr", "DictionaryAttr"): "DictionaryArray",
    ("DenseArrayAttr", "i32"): "DenseI32Array", ("DenseArrayAttr", "i64"): "DenseI64Array",
    ("DenseArrayAttr", "i1"): "DenseBoolArray",
}  # fmt: skip
_WITH_NUMBERS = ("IntegerAttr", "FloatAttr", "DenseArrayAttr")


class Constraints:
    """For the ops of one dialect."""

    def __init__(
        self,
        dialect: str,
        draft: Draft,
        records: Records,
        predicates: Predicates,
        definitions: Definitions,
    ) -> None:
        self._dialect = dialect
        self._draft = draft
        self._records = records
        self._predicates = predicates
        self._definitions = definitions
        self._named: dict[str, Item] = {}

    def test(self, record: Record) -> Test:
        return self._predicates.test(record["predicate"]) or (Case(ANYTHING, is_loose=True),)

    def of_types(self, record: Record) -> str:
        return self._type(self.test(record), record)

    def of_attributes(self, record: Record) -> str:
        return self._kind(self.test(record), record)

    def is_marked(self, name: str) -> bool:
        """Whether this is an entry that says itself that it is looser."""
        return any(item.name == name and item.lost for item in self._named.values())

    def integer_type(self, kind: str) -> str:
        """Of a kind that is named here, if it is an integer of one type."""
        keys = next((item.keys for item in self._named.values() if item.name == kind), {})
        return str(keys.get("implied_type", "")) if keys.get("is") == "IntegerAttr" else ""

    def has_implied_type(self, kind: str) -> bool:
        if any(name == kind and of in _WITH_NUMBERS for (of, _), name in _KINDS.items()):
            return True
        return any(
            item.name == kind and "implied_type" in item.keys for item in self._named.values()
        )

    @cached_property
    def _namesakes(self) -> dict[frozenset[Case], Record]:
        """A predicate does not say which named constraints it was put together from."""
        found: dict[frozenset[Case], Record] = {}
        for record in self._records.of_class("TypeConstraint"):
            if not record.is_anonymous:
                found.setdefault(frozenset(self.test(record)), record)
        return found

    def _type(self, test: Test, record: Record | None = None) -> str:
        text = " | ".join(dict.fromkeys(self._alternatives(*each) for each in _grouped(test)))
        if len(text) <= _LONGEST_IN_PLACE and (is_exact(test) or not _is_named(record)):
            return text
        if not _is_named(record):
            record = self._namesakes.get(frozenset(test))
        if record is None:
            return self._named[text].name if text in self._named else text
        is_free = self._draft.is_free(self._dialect, camel_case(record.short_name))
        wish = record.short_name if is_free else record.name
        return self._name("constraints", wish, {"is": text}, record, test)

    def _alternatives(self, of: Record | str, fields: dict[str, Any]) -> str:
        if isinstance(of, Record):
            return self._definitions.name_of(of, self._dialect) or FOREIGN
        if of == "IntegerType":
            prefix, whole = _INTEGERS[min(fields.get("signed", [""]))]
            widths = sorted(fields.get("width", ()))
            if widths and not prefix:
                return f"integer_of_width<{_union(widths)}>"
            return " | ".join(f"{prefix}{width}" for width in widths) or whole
        if "name" in fields:
            return " | ".join(sorted(fields["name"], key=lambda name: (len(name), name)))
        alone, applied = _CLASSES.get(of, (of, ""))
        terms = [f"{applied}<{self._type(fields['element'])}>" if "element" in fields else alone]
        if 0 not in fields.get("rank", [0]) or 1 not in fields.get("length", [1]):
            fields.pop("has_dimensions", None)
        terms += [
            form.format(_union(fields[key])) for key, form in _FIELDS.items() if key in fields
        ]
        return " & ".join(terms)

    def _kind(self, test: Test, record: Record | None = None) -> str:
        record = record if _is_named(record) else None
        first, *others = _grouped(test)
        if not others:
            return self._one_kind(*first, record, test)
        names = [self._one_kind(*each, None, ()) for each in (first, *others)]
        wish = record.short_name if record else "Or".join(map(_stem, names))
        return self._name("attribute_kinds", _stem(wish), {"is": " | ".join(names)}, record, test)

    def _one_kind(
        self, of: Record | str, fields: dict[str, Any], record: Record | None, test: Test
    ) -> str:
        if isinstance(of, Record):
            return self._definitions.name_of(of, self._dialect) or "Attribute"
        field, value = next(iter(fields.items()), ("", ()))
        if field == "elements":
            inner = self._kind(value)
        else:
            inner = self._type(value) if field and isinstance(value, tuple) else _union(value)
        inner = "" if inner in ("Any", "Attribute") else inner
        if (of, inner) in _KINDS or not inner:
            return _KINDS.get((of, inner), "Attribute" if of == FOREIGN else of)
        keys: dict[str, Any] = {"is": of, "where": {field: inner}}
        if field == "elements":
            keys = {"is": f"array_of<{inner}>"}
        if of in _WITH_NUMBERS and scalar_type(inner):
            keys["implied_type"] = inner
        wish = record.short_name if record else _stem(inner) + _stem(of)
        return self._name("attribute_kinds", _stem(wish), keys, record, test)

    def _name(
        self, section: str, wish: str, keys: dict[str, Any], record: Record | None, test: Test
    ) -> str:
        key = keys["is"] if section == "constraints" else repr(keys)
        if record and section == "constraints" and not is_exact(test):
            key = record.name  # two that read alike here may have lost different things
        if self._draft.refusal(key, "entry"):
            return "Any" if section == "constraints" else "Attribute"
        if key not in self._named:
            item = self._named[key] = self._draft.add(self._dialect, section, camel_case(wish), key)
            item.keys = keys
            # The summary of a looser one would claim too much.
            if not is_exact(test):
                item.lose("constraint", _told(record) if record else "")
            elif record and record.text("summary"):
                keys["summary"] = record.text("summary")
        return self._named[key].name


def _grouped(test: Test) -> list[tuple[Record | str, dict[str, Any]]]:
    """Each class with its fields; one class stands for all its subclasses where they agree."""
    groups: dict[tuple[tuple[str, Any], ...], list[Record | str]] = defaultdict(list)
    for case in test:
        groups[case.fields].append(case.of)
    found = []
    for fields, classes in groups.items():
        for parent in SUBCLASSES:
            if {*leaves(parent)} <= {*classes}:
                classes = [parent if each in leaves(parent) else each for each in classes]
        found += [(each, dict(fields)) for each in dict.fromkeys(classes)]
    return found


def _is_named(record: Record | None) -> bool:
    return record is not None and not record.is_anonymous


def _told(record: Record) -> str:
    """What it was, or where to look that up."""
    summary = record.text("summary")
    return summary if 0 < len(summary) <= _LONGEST_TOLD else record.name


def _union(values: Any) -> str:
    return " | ".join(map(str, sorted(values)))


def _stem(name: str) -> str:
    return camel_case(name.rpartition(".")[2]).removesuffix("Attr")[:40]
