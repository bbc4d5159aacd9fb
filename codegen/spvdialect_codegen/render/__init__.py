"""Renders the model through the templates, into the text of each file of the package."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple

from spvdialect_codegen.model import (
    AttributeKind,
    Dialect,
    Op,
    Symbol,
    is_list,
)
from spvdialect_codegen.naming import RUNTIME_MODULE, RUNTIME_VERSION, camel_case
from spvdialect_codegen.output import MARK
from spvdialect_codegen.render import (
    constructor,
    index,
    layout,
    markdown,
    printout,
    python,
    snippets,
    syntax,
)
from spvdialect_codegen.render.decision_tree import trees
from spvdialect_codegen.render.engine import Engine
from spvdialect_codegen.render.json_schema import json_schema
from spvdialect_codegen.resolve.elements import trial, walk

_IMPORTS = "\0"
"""Where a template wants its imports, which are known only once it is rendered."""


class Siblings(NamedTuple):
    """Ops whose members are the same. Several share a base class; one has its members itself."""

    base: str
    members: str
    ops: list[Op]

    @property
    def root(self) -> str:
        computations = [op.computation for op in self.ops]
        return computations[0].base if computations[0] and all(computations) else "Operation"

    def bases(self, op: Op) -> str:
        is_apart = op.computation is not None and op.computation.base != self.root
        return f"{self.base}, {op.computation.base}" if op.computation and is_apart else self.base


def render(dialects: list[Dialect]) -> dict[str, str]:
    renderer = _renderer()
    modules: dict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
    rules: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for dialect in dialects:
        for module, rule_set in dialect.rule_sets.items():
            for rule in rule_set.rules:
                rules[rule.root.op.name][rule_set.name].append(rule.spelling)
            for root in sorted({rule.root.op.symbol.dialect for rule in rule_set.rules}):
                modules[rule_set.name, root] += (f"{dialect.folder}.{module}",)
    files = {
        "__init__.py": renderer.file(
            "package.py.j2", "the specs", dialects=dialects, rules=modules, version=RUNTIME_VERSION
        ),
        "py.typed": f"# {MARK}. Do not edit.\n",
        "spec.schema.json": json_schema(),
    }
    for dialect in dialects:
        for module, text in renderer.modules(dialect).items():
            files[f"{dialect.folder}/{module}.py"] = text
        files[f"{dialect.folder}/__init__.py"] = renderer.index(dialect)
        files[f"{dialect.folder}/__init__.pyi"] = renderer.file(
            "dialect.pyi.j2",
            f"the {dialect.name} specs",
            dialect=dialect,
            exports=index.exports(dialect),
        )
        for page, text in renderer.reference(dialect, rules).items():
            files[f"{dialect.folder}/reference/{page}.md"] = text
    return files


@cache
def _renderer() -> _Renderer:
    return _Renderer()


class _Renderer:
    def __init__(self) -> None:
        self._templates = Engine()
        self._templates.filters.update(
            literal=python.literal, type_local=snippets.type_local, resolved=snippets.resolved
        )
        self._templates.filters.update(part_row=markdown.part_row, check_row=markdown.check_row)
        self._templates.tests["attribute_kind"] = lambda value: isinstance(value, AttributeKind)
        self._templates.globals.update(
            python=python,
            md=markdown,
            snippets=snippets,
            syntax=syntax,
            constructor=constructor,
            printout=printout,
            walk=walk,
            trial=trial,
            is_list=is_list,
            IMPORTS=_IMPORTS,
        )

    def _text(self, template: str, **context: object) -> str:
        return self._templates.get_template(template).render(context)

    def file(self, template: str, source: str, **context: object) -> str:
        return _finished(self._text(template, **context), source)

    def index(self, dialect: Dialect) -> str:
        """It is not laid out: a line of a table must stay one, however long."""
        code = self._text("dialect.py.j2", dialect=dialect, tables=index.tables(dialect))
        return _marked(f"{code.strip()}\n", f"the {dialect.name} specs")

    def modules(self, dialect: Dialect) -> dict[str, str]:
        modules: dict[str, str] = {}
        specs = f"the {dialect.name} specs"

        def add(
            module: str,
            template: str,
            source: str,
            more: Mapping[str, Symbol] = {},
            packages: Mapping[str, Symbol] = {},
            **context: object,
        ) -> None:
            """Only this module needs `more` and `packages`. Its template knows `more` too."""
            symbols = {**more, **packages, **dialect.symbols}
            own = {symbol.name: name for name, symbol in more.items()}
            code = self._text(template, dialect=dialect, **own | context)
            imports = python.imports(code, symbols, dialect.name, module)
            modules[module] = _finished(code.replace(_IMPORTS + "\n", imports + "\n", 1), source)

        sections = {
            "enums": dialect.enums,
            "added_cases": dialect.added_cases,
            "definitions": [each for each in dialect.definitions if each.is_generated],
            "constraints": dialect.constraints
            or [each for each in dialect.functions if each.symbol.module == "constraints"],
            "functions": [each for each in dialect.functions if each.symbol.module == "functions"],
            "opcodes": dialect.opcodes,
        }
        deferral = _runtime(dialect, "deferred", "make_on_first_use")
        for module in (name for name, content in sections.items() if content):
            add(module, f"{module}.py.j2", specs, deferral)
        if dialect.interfaces:
            add("interfaces", "interfaces.py.j2", specs, _runtime(dialect, "Interface", "Member"))
        if dialect.folds:
            add("folds", "folds.py.j2", specs, _runtime(dialect, "fold_like"))
        for module, rule_set in dialect.rule_sets.items():
            own = _runtime(dialect, "Iterator", "Match", "Site", "Tree")
            context = {"rule_set": rule_set, "trees": list(trees(rule_set))}
            add(module, "rules.py.j2", specs, own, rule_set.packages, **context)
        members: dict[Hashable, str] = {}
        for module, ops in _by_module(dialect).items():
            file = ops[0].file
            add(
                module,
                "ops.py.j2",
                file.name,
                deferral,
                all_siblings=self._siblings(ops, members),
                summary=dialect.files[file].summary,
                checkers=dialect.checkers.get(module, {}).values(),
            )
        return modules

    def reference(self, dialect: Dialect, rules: Mapping[str, object]) -> dict[str, str]:
        """`rules` has, for each op's name, those of each set."""

        def page(template: str, **context: object) -> str:
            text = self._text(template, dialect=dialect, **context).strip()
            return markdown.tidy(f"<!-- {MARK}. Do not edit. -->\n\n{text}")

        modules = _by_module(dialect)
        foreign = {
            rule_set.name: texts
            for rule_set in dialect.rule_sets.values()
            if (texts := [r.spelling for r in rule_set.rules if r.root.op.symbol.is_built_in])
        }
        pages = {"README": page("reference.md.j2", modules=modules, foreign_rules=foreign)}
        if dialect.enums or dialect.added_cases:
            pages["enums"] = page("reference_enums.md.j2")
        for module, ops in modules.items():
            summary = dialect.files[ops[0].file].summary
            pages[module] = page(
                "reference_ops.md.j2", module=module, summary=summary, ops=ops, rules=rules
            )
        return pages

    def _siblings(self, ops: list[Op], rendered: dict[Hashable, str]) -> list[Siblings]:
        macros = vars(self._templates.get_template("members.j2").module)
        groups: dict[str, list[Op]] = defaultdict(list)
        for op in ops:
            key = snippets.members_key(op)
            if key not in rendered:
                rendered[key] = macros["members"](op)
            groups[rendered[key]].append(op)
        by_base: dict[str, Siblings] = {}
        for members, group in groups.items():
            base = f"_{camel_case(group[0].family)}"
            if base == "_" or base in by_base or len(group) == 1:
                base = f"_Like{group[0].symbol}"
            by_base[base] = Siblings(base, members, group)
        return list(by_base.values())


def _runtime(dialect: Dialect, *names: str) -> dict[str, Symbol]:
    """Each under a name that the dialect has no other use for."""
    found = {}
    for name in names:
        symbol = Symbol(name, "collections.abc" if name == "Iterator" else RUNTIME_MODULE)
        while dialect.symbols.get(name, symbol) != symbol:
            name += "_"
        found[name] = symbol
    return found


def _by_module(dialect: Dialect) -> dict[str, list[Op]]:
    modules: dict[str, list[Op]] = defaultdict(list)
    for op in dialect.ops:
        modules[op.symbol.module].append(op)
    return modules


def _finished(code: str, source: str) -> str:
    return layout.fit(_marked(code, source))


def _marked(code: str, source: str) -> str:
    return f"# {MARK} from {python.literal(source)[1:-1]}. Do not edit.\n{code}"
