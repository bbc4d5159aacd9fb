"""What the names in an expression stand for, apart from its own variables."""

from __future__ import annotations

import keyword
import re
from typing import TYPE_CHECKING

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.sorts import Callee, Class, Sort
from spvdialect_codegen.naming import (
    ATTRIBUTE_CLASSES,
    BUILTIN_TYPES,
    RUNTIME,
    RUNTIME_MODULE,
    SUBCLASSES,
    TYPE_CLASSES,
)
from spvdialect_codegen.problems import Place, Problem, SpecFile, Text
from spvdialect_codegen.spec.hooks import read_fields

if TYPE_CHECKING:
    from spvdialect_codegen.resolve.constraints import Constraints
    from spvdialect_codegen.resolve.scope import Scope

_PYTHON = {
    "bool": "bool", "int": "int", "real": "float", "string": "str", "type": "Type",
    "attribute": "Attribute", "value": "Value", "op": "Operation", "any": "Any", "never": "Any",
    "block": "Block",
}  # fmt: skip
_LANES = {"bit": "Bits", "bits": "Bits", "float": "Float", "lane": "Lane", "number": "Number"}
_ANNOTATED = {python: sorts.NAMED[name] for name, python in _PYTHON.items() if name in sorts.NAMED}
_ON_LANES = frozenset(
    "Bits float_with_bits lane_count nearest reinterpret shift_left shift_right width_of".split()
)
"""These are called through the runtime's module, so only a run that computes loads them."""
_TAKEN = frozenset(
    """self cls site op all_attributes runtime as_a known unknown undefined item_at where_known abs
    all any bool float int isinstance len list max min memoized pow range sum zip enumerate next
    iter""".split()
).union(_ON_LANES, RUNTIME, keyword.kwlist)


class Names:
    """`user` is the file whose generated code will hold the expression."""

    def __init__(self, scope: Scope, constraints: Constraints, user: SpecFile) -> None:
        self.scope = scope
        self.constraints = constraints
        self.user = user

    def runtime(self, name: str) -> str:
        if name in _ON_LANES:
            return f"{self.scope.use(model.Symbol('runtime', 'spvdialect'), self.user)}.{name}"
        return self._imported(name)

    def _imported(self, name: str) -> str:
        return self.scope.use(model.Symbol(name, RUNTIME_MODULE), self.user)

    def is_taken(self, name: str) -> bool:
        """Whether generated code has its own use for a name in lower case."""
        is_numbered = name.startswith("made_") or (name[:3] == "op_" and name[3:4].isdigit())
        return name in _TAKEN or is_numbered or name.endswith("_hooks") or name[:1] == "_"

    def local(self, name: Text) -> str:
        """Python for a variable. It hides nothing that generated code calls."""
        catalog = self.scope.catalog
        is_called = catalog.functions.find(name) or name in catalog.dialect_names
        return f"{name}_" if is_called or self.is_taken(name) or not name.islower() else str(name)

    # Classes.

    def find_class(self, name: Text) -> Class | None:
        if found := self.scope.classes.find(name):
            key = "class", found.dialect, found.name
            return self.scope.once(key, lambda: self._class(found.spec))
        fields = TYPE_CLASSES.get(name, ATTRIBUTE_CLASSES.get(name))
        return (
            None
            if fields is None
            else Class(model.Symbol(name), name in TYPE_CLASSES, fields, None)
        )

    def _class(self, definition: model.Definition) -> Class:
        fields = {each.python_name: each.annotation for each in definition.parameters}
        if not definition.is_generated:
            module = Text.at(definition.symbol.module, definition.name.place)
            fields, bases = read_fields(module, definition.symbol.name, self.scope.catalog.roots)
            for base in bases:
                fields = {**TYPE_CLASSES.get(base, {}), **fields}
        return Class(definition.symbol, definition.is_type, fields, definition.name.place)

    def classes_with(self, field: Text, is_type: bool) -> list[Class]:
        names = [*self.scope.classes.visible_from(field), *TYPE_CLASSES, *ATTRIBUTE_CLASSES]
        found = (self.find_class(Text.at(name, field.place)) for name in names)
        having = [c for c in found if c and c.is_type == is_type and field in c.fields]
        heirs = " ".join(SUBCLASSES.get(c.symbol.name, "") for c in having if not c.place).split()
        return [c for c in having if c.place or c.symbol.name not in heirs]

    def class_code(self, found: Class) -> str:
        return self.scope.use(found.symbol, self.user) if found.place else found.symbol.name

    # Sorts.

    def named_sort(self, name: Text) -> Sort:
        """As the head of a function spells it."""
        if match := re.fullmatch(r"(list|optional)<(.*)>", name):
            inner = self.named_sort(Text.at(match[2], name.place))
            return sorts.list_of(inner) if match[1] == "list" else inner.optional
        if sort := sorts.NAMED.get(name) or self._defined_sort(name):
            return sort
        known = [*self.scope.enums.visible_from(name), *self.scope.classes.visible_from(name)]
        raise self.scope.catalog.unknown("sort", name, [*sorts.NAMED, *TYPE_CLASSES, *known])

    def _defined_sort(self, name: Text) -> Sort | None:
        if enum := self.scope.enums.find(name):
            return Sort("enum", enum=enum.spec)
        found = self.find_class(name)
        if found is None:
            return None
        return (sorts.TYPE if found.is_type else sorts.ATTRIBUTE)._replace(of_class=found)

    def annotated_sort(self, annotation: str, place: Place) -> Sort:
        if annotation in _ANNOTATED:
            return _ANNOTATED[annotation]
        if annotation.endswith(" | None"):
            return self.annotated_sort(annotation.removesuffix(" | None"), place).optional
        if match := re.fullmatch(r"(?:Sequence|list)\[(.*)\]|tuple\[(.*), \.\.\.\]", annotation):
            return sorts.list_of(self.annotated_sort(match[1] or match[2], place))
        return self._defined_sort(Text.at(annotation, place)) or sorts.ANY

    def annotation(self, sort: Sort) -> str:
        if sort.is_optional:
            return f"{self.annotation(sort.required)} | None"
        if sort.item:
            return f"Sequence[{self.annotation(sort.item)}]"
        if sort.enum:
            return self.scope.use(sort.enum.symbol, self.user)
        if sort.of_class and sort.is_checked and sort.name != "value":
            return self.class_code(sort.of_class)
        return _PYTHON.get(sort.name) or self._imported(_LANES[sort.name])

    # Constants and functions.

    def constant(self, name: Text, expected: Sort | None) -> Code | None:
        """A builtin type, a type without parameters, or an enum's case."""
        if expected and expected.enum and "." not in name:
            case = self.constraints.case(expected.enum, name, self.user)
            return Code(case, expected.required)
        python = self.constraints.constant(name, self.user)
        if python is None or name == "null":
            return None
        if enum := self.scope.enums.find(Text.at(name.rpartition(".")[0], name.place)):
            return Code(python, Sort("enum", enum=enum.spec))
        found = None if name in BUILTIN_TYPES else self.find_class(name)
        return Code(python, sorts.ATTRIBUTE if found and not found.is_type else sorts.TYPE)

    def callee(self, name: Text, count: int) -> Callee | None:
        """Its symbol is the Python that calls it."""
        function, found = self.scope.function(name), self.scope.catalog.hooks.find(name)
        if function:
            if (wanted := len(function.parameters)) != count:
                raise Problem(name.place, f"'{name}' takes {wanted} arguments, but gets {count}")
            python = self.scope.use(function.symbol, self.user)
            return function._replace(symbol=model.Symbol(python))
        if found is None:
            return None
        python, hook, place = self.scope.hook(name, count, self.user), found.spec, found.name.place
        annotations = (*hook.parameter_types, *hook.parameter_types[-1:] * count)[:count]
        parameters = tuple(self.annotated_sort(each, place) for each in annotations)
        return Callee(
            model.Symbol(python), parameters, self.annotated_sort(hook.return_type, place)
        )
