"""Enums, types and attributes. Each becomes an entry when it is first asked for."""

from __future__ import annotations

import re
from collections.abc import Mapping

from spvdialect_codegen.importers.ods.defaults import case_name, case_of, value_of
from spvdialect_codegen.importers.ods.draft import SUFFIXES, Draft, Item
from spvdialect_codegen.importers.ods.losses import CPP
from spvdialect_codegen.importers.ods.predicates import plain
from spvdialect_codegen.importers.ods.source import Source
from spvdialect_codegen.importers.ods.tablegen import Record
from spvdialect_codegen.naming import camel_case, snake_case
from spvdialect_codegen.spec.catalog import CORE_DIALECT

_BRACKETED, _BARE = "`<`$value`>`", "$value"
_VERBATIM = {"parameters": {"spelling": "string"}, "format": "`` custom<Verbatim>($spelling)"}
_PARAMETERS = {
    r"u?int\d+_t|int|unsigned|size_t": "int",
    r"bool": "bool",
    r"StringRef|std::string": "string",
    r"\w*Type|[\w:]*TypeInterface": "type",
    r"[\w:]*Attr(Interface)?|Attribute|AffineMap": "attribute",
}


def squeezed(record: Record) -> str:
    """Its format, without what only sets spaces."""
    tokens = re.findall(r"`[^`]*`|\S", record.text("assemblyFormat"))
    return "".join(token for token in tokens if token.strip("` "))


class Definitions:
    def __init__(self, draft: Draft, source: Source) -> None:
        records = source.records
        self._draft = draft
        self._dialect_of = source.dialect_of
        self._classes = source.classes
        self._items: dict[tuple[str, str], Item | None] = {}
        self._enums = {plain(each["cppType"] or ""): each for each in records.of_class("EnumInfo")}
        self._mnemonics = {
            (dialect, each.text("mnemonic"))
            for dialect, defined in source.definitions.items()
            for each in defined
        }
        self._enum_attributes = {each["enum"].name: each for each in records.of_class("EnumAttr")}

    def name_of(self, record: Record, user: str) -> str | None:
        """How the dialect `user` names the class, if it can have one."""
        item = self.item(record, user)
        return item.name_in(user) if item else None

    def record_of(self, cpp_name: str, user: str) -> Record | None:
        """A class without a namespace is the user's own, if that has one."""
        own = {n: r for n, r in self._classes.items() if self._dialect_of(r["dialect"]) == user}
        return _named(own, cpp_name) or _named(self._classes, cpp_name)

    def item(self, record: Record, user: str) -> Item | None:
        """An enum that is stored as a plain integer has no dialect, so it goes to its user's."""
        is_defined = record.is_a("AttrOrTypeDef")
        dialect = self._dialect_of(record["dialect"]) if is_defined else user
        if (key := (dialect, record.name)) not in self._items:
            make = self._definition if is_defined else self._integer_enum
            is_possible = dialect != CORE_DIALECT and not self._draft.refusal(record.name, "entry")
            self._items[key] = make(record, dialect) if is_possible else None
        return self._items[key]

    def _definition(self, record: Record, dialect: str) -> Item | None:
        mnemonic, is_type = record.text("mnemonic"), record.is_a("TypeDef")
        if not mnemonic:
            return None
        if present := self._draft.present.definitions.get(f"{'#!'[is_type]}{dialect}.{mnemonic}"):
            return present
        refusal = self._draft.refusal(record.name, "syntax")
        if record.is_a("EnumAttr") and squeezed(record) in (_BRACKETED, _BARE) and not refusal:
            item = self._enum(record["enum"], dialect, record.name)
            item.keys["mnemonic_inside"] = squeezed(record) == _BARE
        else:
            section = "types" if is_type else "attributes"
            wish = camel_case(record.text("cppClassName").removesuffix(SUFFIXES[section]))
            item = self._draft.add(dialect, section, wish, record.name)
            self._items[dialect, record.name] = item  # its parameters may lead back to it
            item.keys["summary"] = record.text("summary")
            if why := refusal or self._add_syntax(item, record):
                item.keys = {"summary": record.text("summary"), **_VERBATIM}
                item.lose("syntax", why)
            elif record["genVerifyDecl"]:
                item.lose("verifier")
        if mnemonic != snake_case(item.name):
            item.keys["mnemonic"] = mnemonic
        return item

    def _integer_enum(self, record: Record, dialect: str) -> Item | None:
        if self._draft.refusal(record.name, "syntax"):
            return None
        item = self._enum(record, dialect, record.name)
        item.keys["integer_type"] = f"i{record['bitwidth']}"
        # Text never names such an enum, but its usual name may be an attribute's.
        if (dialect, snake_case(item.name)) in self._mnemonics:
            item.keys["mnemonic"] = f"{snake_case(item.name)}_number"
        return item

    def _enum(self, enum: Record, dialect: str, origin: str) -> Item:
        item = self._draft.add(dialect, "enums", camel_case(enum.text("className")), origin)
        names: dict[int, list[str]] = {}
        for case in enum["enumerants"]:
            names.setdefault(case["value"], []).append(case_name(case))
        cases = {
            name: {"value": value, "aliases": others} if others else value
            for value, (name, *others) in names.items()
        }
        summary, separator = enum.text("summary"), enum["separator"] or "|"
        item.keys = {
            "summary": "" if re.match(r"allowed .* cases: ", summary) else summary,
            "flags": enum.is_a("BitEnumBase"),
            "separator": "" if "|" in separator else separator,
            "cases": cases,
            "spellings": {
                name: case["str"]
                for case in enum["enumerants"]
                if (name := case_name(case)) != case["str"] and name in cases
            },
        }
        return item

    def _add_syntax(self, item: Item, record: Record) -> str:
        """Or says why it cannot."""
        format = record.text("assemblyFormat")
        if record["hasCustomAssemblyFormat"] or (record["parameters"] and not format):
            return CPP
        if directive := re.search(r"custom<\w+>", format):
            return directive[0]
        parameters = {name: self._parameter(each, item) for each, name in record["parameters"]}
        if unknown := [name for name, kind in parameters.items() if not kind]:
            return f"{CPP} reads {unknown[0]}"
        item.keys |= {"parameters": parameters, "format": format}
        return ""

    def _parameter(self, parameter: Record | str, owner: Item) -> str:
        if isinstance(parameter, str):
            return self._of_cpp_type(plain(parameter), owner)
        cpp_type, default = plain(parameter.text("cppType")), parameter.text("defaultValue")
        has_code = parameter["parser"] or parameter["printer"]
        is_usual = parameter.is_a("EnumParameter", "StringRefParameter")
        if parameter.is_a("AttributeSelfTypeParameter") or (has_code and not is_usual):
            return ""
        kind = self._of_cpp_type(cpp_type, owner)
        if not (kind and default) or kind.startswith("list<"):
            return kind
        enum = self._enum_named(cpp_type)
        value = case_of(enum, default) if enum else value_of(kind, default)
        return f"{kind} = {value}" if value else f"optional<{kind}>"

    def _of_cpp_type(self, name: str, owner: Item) -> str:
        if wrapped := re.fullmatch(r"(ArrayRef|SmallVector|std::optional)<([\w:]+)>", name):
            kind = self._of_cpp_type(wrapped[2], owner)
            return kind if not kind or "optional" in wrapped[1] else f"list<{kind}>"
        if enum := self._enum_named(name):
            item = self.item(self._enum_attributes.get(enum.name, enum), owner.dialect)
            is_enum = item and item.section == "enums" and not enum.is_a("BitEnumBase")
            return item.name_in(owner.dialect) if item and is_enum else ""
        # MLIR leaves out the name of a dialect's class here, so it must be known which.
        record = self.record_of(name, owner.dialect)
        if record and (item := self.item(record, owner.dialect)):
            is_plain = item.section != "enums" and item is not owner
            return item.name_in(owner.dialect) if is_plain else ""
        return next((kind for cpp, kind in _PARAMETERS.items() if re.fullmatch(cpp, name)), "")

    def _enum_named(self, name: str) -> Record | None:
        return _named(self._enums, name)


def _named(records: Mapping[str, Record], name: str) -> Record | None:
    """The name may leave out a namespace."""
    within = (record for full, record in records.items() if full.endswith(f"::{name}"))
    return records.get(name) or (None if name in ("Type", "Attribute") else next(within, None))
