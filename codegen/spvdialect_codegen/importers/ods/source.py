"""The records of a TableGen file, by dialect."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from spvdialect_codegen.importers.ods.predicates import Predicates, plain
from spvdialect_codegen.importers.ods.tablegen import Record, Records
from spvdialect_codegen.spec.catalog import CORE_DIALECT


class Source:
    """`ops` has the dialects to import: those with ops or, without any, those with definitions."""

    def __init__(self, records: Records, new_names: Mapping[str, str]) -> None:
        self.records = records
        self._new_names = new_names
        self.definitions: dict[str, list[Record]] = defaultdict(list)
        self.ops: dict[str, list[Record]] = {}
        for record in records.in_order("AttrOrTypeDef"):
            if (dialect := self.dialect_of(record["dialect"])) != CORE_DIALECT:
                self.definitions[dialect].append(record)
        for op in records.in_order("Op"):
            self.ops.setdefault(self.dialect_of(op["opDialect"]), []).append(op)
        self.ops = self.ops or {dialect: [] for dialect in self.definitions}
        self.summaries = {
            self.dialect_of(d): d.text("summary") for d in records.of_class("Dialect")
        }
        self.classes = {
            _cpp_name(r, "cppClassName"): r for rs in self.definitions.values() for r in rs
        }
        interfaces = {_cpp_name(r, "cppInterfaceName") for r in records.of_class("TypeInterface")}
        whole = {name: each for name, each in self.classes.items() if not self._is_partial(each)}
        self.predicates = Predicates(whole, interfaces)

    def _is_partial(self, definition: Record) -> bool:
        """Our `llvm` types lack forms such as `!llvm.ptr<3>`, which their classes would refuse."""
        return definition.is_a("TypeDef") and self.dialect_of(definition["dialect"]) == "llvm"

    def dialect_of(self, dialect: Record) -> str:
        return self.renamed(dialect.text("name"))

    def renamed(self, name: str) -> str:
        return self._new_names.get(name, name)


def _cpp_name(record: Record, field: str) -> str:
    space = record["cppNamespace"]
    if space is None and record["dialect"]:
        space = record["dialect"]["cppNamespace"]
    return plain(f"{space or ''}::{record.text(field)}")
