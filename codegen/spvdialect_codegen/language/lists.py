"""Lists: writing them out, taking them apart, and going through them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack

from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.conversions import Conversions
from spvdialect_codegen.language.operators import as_type, as_types
from spvdialect_codegen.language.sorts import BOOL, INT, Sort, fits
from spvdialect_codegen.language.syntax import Node
from spvdialect_codegen.problems import Problem

OVER_LISTS = {"all": (BOOL, BOOL), "any": (BOOL, BOOL), "sum": (INT, INT)}


class ListForms(Conversions):
    def _list(self, node: Node, expected: Sort | None) -> Code:
        items = [self.value(part, expected and expected.item) for part in node.parts]
        kinds = [each.sort for each in items] + [expected and expected.item]
        if any(kind and kind.name == "type" for kind in kinds):
            items = list(map(as_type, items))
        sort = self._common(items, node)
        return Code(f"[{', '.join(item.python for item in items)}]", sorts.list_of(sort))

    def _item(self, node: Node, _: Sort | None) -> Code:
        items, index = self._items(node.parts[0]), self.expect(node.parts[1], INT)
        sort = items.sort.item or sorts.ANY
        return self._runtime("item_at", sort, items.python, index.python, may_be="unknown")

    def _items(self, node: Node) -> Code:
        return self.expect(node, sorts.list_of(sorts.ANY))

    def _slice(self, node: Node, _: Sort | None) -> Code:
        items, bounds = self._items(node.parts[0]), node.parts[1:]
        texts = [self.expect(each.parts[0], INT).python if each.parts else "" for each in bounds]
        if texts[2:] and not texts[2].lstrip("-").strip("0").isdigit():
            raise node.problem("the step of a slice is a number other than 0")
        return Code(f"{items.atom}[{':'.join(texts)}]", items.sort)

    def _on_lists(self, left: Code, operator: str, right: Code, node: Node) -> Code | None:
        """`+` joins two, and `*` repeats one."""
        if operator == "*" and left.sort.item and right.sort is INT:
            return Code(f"checks.repeated({left.python}, {right.python})", left.sort)
        if operator != "+" or not (left.sort.item and right.sort.item):
            return None
        if "type" in (left.sort.item.name, right.sort.item.name):
            left, right = as_types(left), as_types(right)
        return Code(f"[*{left.atom}, *{right.atom}]", self._common([left, right], node))

    def _comprehension(self, node: Node, expected: Sort | None) -> Code:
        body = self._looped(node, None, expected and expected.item)
        return Code(f"[{body.python}]", sorts.list_of(body.sort))

    _each = _comprehension

    def _over_list(self, name: str, node: Node) -> Code:
        item, sort = OVER_LISTS[name]
        if node.form == "each":
            return Code(f"{name}({self._looped(node, item, item).python})", sort)
        items = self._items(node)
        given = items.sort.item or sorts.ANY
        if not fits(given, item) and (given, item) != (sorts.BIT, BOOL):
            raise node.problem(f"expected list<{item}>, but got {items.sort}")
        return Code(f"{name}({items.python})", sort)

    def _looped(self, node: Node, wanted: Sort | None, expected: Sort | None) -> Code:
        """`body for x in list if condition`, without brackets. Its sort is the body's."""
        body, *clauses = node.parts
        loops = []
        with ExitStack() as stack:
            for clause in clauses:
                source, item_sorts = self._source(clause.parts[0])
                loops.append(f"for {self._bind(clause, item_sorts, stack)} in {source}")
                for condition in (self.expect(each, BOOL) for each in clause.parts[1:]):
                    loops.append(f"if {condition.within('if', is_right=True)}")
                    stack.enter_context(self._assuming(condition.if_true))
            code = self.expect(body, wanted) if wanted else self.value(body, expected)
            code = as_type(code) if expected and expected.name == "type" else code
        return Code(f"{code.python} {' '.join(loops)}", code.sort)

    def _source(self, node: Node) -> tuple[str, list[Sort]]:
        """What a loop goes through, and the sort of each of its variables."""
        name = node.parts[0].path if node.form == "call" else ""
        if (name == "zip" and node.parts[2:]) or (name == "enumerate" and len(node.parts) == 2):
            lists = [self._items(each) for each in node.parts[1:]]
            found = [INT] * (name == "enumerate") + [each.sort.item or sorts.ANY for each in lists]
            return f"{name}({', '.join(each.python for each in lists)})", found
        items = self._items(node)
        return items.within("or", is_right=True), [items.sort.item or sorts.ANY]

    def _bind(self, clause: Node, item_sorts: Sequence[Sort], stack: ExitStack) -> str:
        variables = [clause.placed(word) for word in clause.words[:-1]]
        if len(variables) != len(item_sorts):
            raise clause.problem(f"expected {len(item_sorts)} variables before 'in'")
        for variable, sort in zip(variables, item_sorts):
            if variable in self._variables:
                raise Problem(variable.place, f"'{variable}' names something else already")
            self._variables[variable] = Code(self._names.local(variable), sort)
            stack.callback(self._variables.pop, variable)
            stack.callback(self.used.discard, variable)
        return ", ".join(self._variables[variable].python for variable in variables)
