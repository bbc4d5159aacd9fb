"""Turns the records of one run of llvm-tblgen into the entries of specs."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import partial

from spvdialect_codegen.importers.ods.built_types import BuiltTypes
from spvdialect_codegen.importers.ods.constraints import Constraints
from spvdialect_codegen.importers.ods.definitions import Definitions
from spvdialect_codegen.importers.ods.draft import Draft, Item
from spvdialect_codegen.importers.ods.formats import (
    NoFormat,
    carried_over,
    fold_successor_operands,
    is_default,
    shows_type,
)
from spvdialect_codegen.importers.ods.losses import CPP
from spvdialect_codegen.importers.ods.parts import Parts
from spvdialect_codegen.importers.ods.predicates import is_exact
from spvdialect_codegen.importers.ods.source import Source
from spvdialect_codegen.importers.ods.tablegen import Record
from spvdialect_codegen.importers.ods.traits import Traits
from spvdialect_codegen.naming import camel_case, snake_case

_ROLES = ("operands", "attributes", "results", "successors", "regions")
_LOST_WITH = {"traits": "trait", "relations": "condition", "conditions": "condition"}
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect ?\(\) ?\{ ?return "(\w+)";')


def fill(draft: Draft, source: Source, descriptions: bool) -> None:
    definitions = Definitions(draft, source)
    for dialect, ops in source.ops.items():
        if dialect not in draft.present.built_in or any(_is_new(draft, dialect, op) for op in ops):
            for record in source.definitions[dialect]:
                definitions.item(record, dialect)
    for dialect, ops in source.ops.items():
        importer = _Ops(dialect, draft, source, definitions)
        for op in ops:
            if _is_new(draft, dialect, op):
                importer.add(op, op.paragraphs("description") * descriptions)
    # A dialect that has one type is known, and then its others would be errors.
    for dialect in sorted({item.dialect for item in draft.items} - draft.present.built_in):
        for record in source.definitions[dialect]:
            definitions.item(record, dialect)


def _is_new(draft: Draft, dialect: str, op: Record) -> bool:
    is_present = f"{dialect}.{op['opName']}" in draft.present.ops
    return not is_present and draft.refusal(op.name, "entry") is None


class _Ops:
    def __init__(self, dialect: str, draft: Draft, source: Source, definitions: Definitions):
        self._dialect = dialect
        self._draft = draft
        self._source = source
        self._definitions = definitions
        self._constraints = Constraints(
            dialect, draft, source.records, source.predicates, definitions
        )
        self._built = BuiltTypes(dialect, definitions)
        self._own_traits: dict[str, str] = {}
        self._by_class: dict[str, list[tuple[str, Record]]] = defaultdict(list)
        for owner, ops in source.ops.items():
            for op in ops:
                self._by_class[op.short_name].append((owner, op))

    def add(self, op: Record, description: str) -> None:
        item = Item(self._dialect, "ops", op["opName"], op.name, classes=op.classes)
        refusal = partial(self._draft.refusal, op.name)
        parts = Parts(op, item, self._draft, self._constraints, self._definitions)
        traits = Traits(op, item, parts, self._built, self._find_op)
        format = op.text("assemblyFormat")
        if "BranchOpInterface" in traits and parts.of("successors"):
            format = fold_successor_operands(format, parts)
        traits.add_structure()
        effects, requires = None, []
        if not refusal("traits"):
            traits.add_facts()
            effects = traits.effects()
            for name in traits.unknown("NativeOpTrait"):
                traits.stated.append(self._own_trait(name))
                item.lost_elsewhere.add("trait")
        if not refusal("relations"):
            traits.relate_types()
        if not refusal("conditions"):
            requires = parts.requires + traits.conditions()
        try:
            format = self._format(op, format, parts)
        except NoFormat as why:
            format = ""
            if str(why):
                item.lose("syntax", str(why))
        self._note_losses(op, item, traits)
        infer = (
            traits.infer
            if refusal("relations")
            else self._fixed_types(format, parts) | traits.infer
        )
        inside = _DEFAULT_DIALECT.search(op.text("extraClassDeclaration"))
        usual = camel_case(item.name.removeprefix("mlir."))
        name = self._draft.claim(self._dialect, usual, "Op")
        item.keys = {
            "summary": op.text("summary"),
            "description": description,
            "class": f"{name}Op" if name != usual else "",
            "vars": traits.variables,
            **{role: {part.name: part.declaration for part in parts.of(role)} for role in _ROLES},
            "traits": traits.stated,
            "effects": effects if effects is None or any(effects.values()) else [*effects],
            "requires": requires,
            "infer": infer if format else {},
            "default_dialect": self._source.renamed(inside[1]) if inside and format else "",
            "format": "" if is_default(format, parts) else format,
            "syntax": "" if format else "generic",
        }
        self._draft.items.append(item)

    def _note_losses(self, op: Record, item: Item, traits: Traits) -> None:
        for feature, what in _LOST_WITH.items():
            if self._draft.refusal(op.name, feature):
                item.lose(what, f"its {feature}")
        if op["hasVerifier"] or op["hasRegionVerifier"]:
            item.lose("verifier")
        if op["hasFolder"] or op["hasCanonicalizer"] or op["hasCanonicalizeMethod"]:
            item.lose("folds")
        for name in traits.unknown("OpInterfaceTrait"):
            item.lose("interfaces", name)

    def _own_trait(self, name: str) -> str:
        """An empty entry, where its check can be written once for all its ops."""
        if name not in self._own_traits:
            wish = snake_case(name).removeprefix(f"{self._dialect}_").removesuffix("_op_trait")
            item = self._draft.add(self._dialect, "traits", wish, name)
            item.lose("trait", name)
            self._own_traits[name] = item.name
        return self._own_traits[name]

    def _fixed_types(self, format: str, parts: Parts) -> dict[str, str]:
        """Those that ODS can build, and that a spec's constraint does not spell out."""
        hidden = (part for part in parts.of("operands", "results") if not shows_type(format, part))
        built = {part: self._built.expression(part.builder) for part in hidden if not part.value}
        return {
            part.name: f"= {type}"
            for part, type in built.items()
            if type and not (is_exact(part.test) and re.fullmatch(r"[\w.]+(\(\))?", type))
        }

    def _format(self, op: Record, format: str, parts: Parts) -> str:
        if not format:
            raise NoFormat(CPP if op["hasCustomAssemblyFormat"] else "")
        if why := self._draft.refusal(op.name, "syntax"):
            raise NoFormat(why)
        return carried_over(format, parts)

    def _find_op(self, cpp_name: str) -> str | None:
        """One of these records, the dialect's own first; or else a built-in op."""
        *spaces, name = cpp_name.split("::")
        for dialect, op in sorted(self._by_class[name], key=lambda each: each[0] != self._dialect):
            is_there = not spaces or op.text("cppNamespace").endswith(spaces[-1])
            if is_there and self._draft.refusal(op.name, "entry") is None:
                return str(
                    op["opName"] if dialect == self._dialect else f"{dialect}.{op['opName']}"
                )
        wanted = ("".join(spaces[-1:]).lower() or "builtin", name)
        for full in sorted(self._draft.present.ops):
            dialect, _, mnemonic = full.partition(".")
            if (dialect, f"{camel_case(mnemonic)}Op") == wanted:
                return full
        return None
