"""Renders the model through the templates, into the text of each file of the package."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from spvdialect_codegen.model import AddedCases, AttributeKind, Definition, Dialect, Enum, Op
from spvdialect_codegen.naming import camel_case
from spvdialect_codegen.output import MARK
from spvdialect_codegen.render import constructor, layout, markdown, python, syntax, terms
from spvdialect_codegen.render.engine import Engine
from spvdialect_codegen.render.json_schema import json_schema
from spvdialect_codegen.resolve.format import walk

_IMPORTS = "\0"
"""Where a template wants its imports, which are known only once it is rendered."""


@dataclass(frozen=True)
class Shape:
    """Ops whose members are the same. Several share a base class; one has its members itself."""

    base: str
    members: str
    ops: list[Op]


def render(dialects: list[Dialect]) -> dict[str, str]:
    renderer = _renderer()
    files = {
        "__init__.py": renderer.file("package.py.j2", "the specs", dialects=dialects),
        "py.typed": f"# {MARK}. Do not edit.\n",
        "spec.schema.json": json_schema(),
    }
    for dialect in dialects:
        for module, text in renderer.modules(dialect).items():
            files[f"{dialect.name}/{module}.py"] = text
        for page, text in renderer.reference(dialect).items():
            files[f"{dialect.name}/reference/{page}.md"] = text
    return files


@cache
def _renderer() -> _Renderer:
    return _Renderer()


class _Renderer:
    def __init__(self) -> None:
        self._templates = Engine()
        self._templates.filters.update(
            literal=python.literal, type_local=terms.type_local, resolved=terms.resolved
        )
        self._templates.tests["attribute_kind"] = lambda value: isinstance(value, AttributeKind)
        self._templates.globals.update(
            python=python,
            md=markdown,
            terms=terms,
            syntax=syntax,
            constructor=constructor,
            walk=walk,
            IMPORTS=_IMPORTS,
        )

    def _text(self, template: str, **context: object) -> str:
        return self._templates.get_template(template).render(context)

    def file(self, template: str, source: str, **context: object) -> str:
        return _finished(self._text(template, **context), source)

    def modules(self, dialect: Dialect) -> dict[str, str]:
        modules: dict[str, str] = {}
        specs = f"the {dialect.name} specs"

        def add(module: str, template: str, source: str, **context: object) -> None:
            code = self._text(template, dialect=dialect, **context)
            imports = python.imports(code, dialect.symbols, dialect.name, module)
            modules[module] = _finished(code.replace(_IMPORTS + "\n", imports + "\n", 1), source)

        sections = {
            "enums": dialect.enums,
            "added_cases": dialect.added_cases,
            "definitions": [each for each in dialect.definitions if each.is_generated],
            "constraints": dialect.constraints,
            "opcodes": dialect.opcodes,
        }
        for module in (name for name, content in sections.items() if content):
            add(module, f"{module}.py.j2", specs)
        members: dict[Hashable, str] = {}
        for module, ops in _by_module(dialect).items():
            file = ops[0].file
            add(
                module,
                "ops.py.j2",
                file.name,
                shapes=self._shapes(ops, members),
                summary=dialect.files[file].summary,
            )
        exports: dict[str, list[str]] = defaultdict(list)
        named: list[Enum | AddedCases | Definition | Op] = [*dialect.enums, *dialect.added_cases]
        named += [*dialect.definitions, *dialect.ops]
        for symbol in (each.symbol for each in named):
            exports[python.import_source(symbol, dialect.name)[0]].append(symbol.name)
        for names in exports.values():
            names.sort(key=python.import_order)
        ordered = dict(sorted(exports.items(), key=lambda item: (item[0][0] == ".", item[0])))
        modules["__init__"] = self.file("dialect.py.j2", specs, dialect=dialect, exports=ordered)
        return modules

    def reference(self, dialect: Dialect) -> dict[str, str]:
        def page(template: str, **context: object) -> str:
            text = self._text(template, dialect=dialect, **context).strip()
            return markdown.tidy(f"<!-- {MARK}. Do not edit. -->\n\n{text}")

        modules = _by_module(dialect)
        pages = {"README": page("reference.md.j2", modules=modules)}
        if dialect.enums or dialect.added_cases:
            pages["enums"] = page("reference_enums.md.j2")
        for module, ops in modules.items():
            summary = dialect.files[ops[0].file].summary
            pages[module] = page("reference_ops.md.j2", module=module, summary=summary, ops=ops)
        return pages

    def _shapes(self, ops: list[Op], rendered: dict[Hashable, str]) -> list[Shape]:
        macros = vars(self._templates.get_template("members.j2").module)
        groups: dict[str, list[Op]] = defaultdict(list)
        for op in ops:
            key = terms.members_key(op)
            if key not in rendered:
                rendered[key] = macros["members"](op)
            groups[rendered[key]].append(op)
        shapes: dict[str, Shape] = {}
        for members, group in groups.items():
            base = f"_{camel_case(group[0].family)}"
            if base == "_" or base in shapes or len(group) == 1:
                base = f"_Like{group[0].symbol}"
            shapes[base] = Shape(base, members, group)
        return list(shapes.values())


def _by_module(dialect: Dialect) -> dict[str, list[Op]]:
    modules: dict[str, list[Op]] = defaultdict(list)
    for op in dialect.ops:
        modules[op.symbol.module].append(op)
    return modules


def _finished(code: str, source: str) -> str:
    return layout.fit(f"# {MARK} from {python.literal(source)[1:-1]}. Do not edit.\n{code}")
