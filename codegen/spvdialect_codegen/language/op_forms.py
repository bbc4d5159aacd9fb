"""Looking at other ops, and at blocks."""

from __future__ import annotations

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import LEVELS, Code, joined
from spvdialect_codegen.language.lists import ListForms
from spvdialect_codegen.language.sorts import BOOL, Class, list_of
from spvdialect_codegen.language.syntax import Node
from spvdialect_codegen.problems import Text, unknown

OWNER = "@"
"""In the Python of a field, stands for what has it."""

FIELDS = {
    "op": {
        "name": Code("@.name", sorts.STRING),
        "operands": Code("@.operands", list_of(sorts.VALUE)),
        "results": Code("@.results", list_of(sorts.VALUE)),
        "regions": Code("checks.blocks_of(@.regions)", list_of(sorts.REGION)),
        "parent": Code("@.parent_op", sorts.OP.optional),
    },
    "block": {
        "arguments": Code("@.arguments", list_of(sorts.VALUE)),
        "ops": Code("@.ops", list_of(sorts.OP)),
    },
}


class OpForms(ListForms):
    def _is_op(self, op: Code, node: Node) -> Code:
        """`symbol(callee) is function | global_value`, `parent is scf.for`."""
        if node.form == "binary" and node.word == "|":
            left, right = (self._is_op(op, part) for part in node.parts)
            return joined(left, "or", right, BOOL)
        if not node.path:
            raise node.problem("expected a trait or an op")
        catalog, name = self._names.scope.catalog, node.placed(node.path)
        if not catalog.traits.find(name) and (found := catalog.ops.find(name)):
            told = Class(model.Symbol(found.name), False, {}, found.name.place)
            python = f'{op.atom}.name == "{found.dialect}.{found.name}"'
            return Code(python, BOOL, LEVELS["=="], if_true={op.python: told})
        trait = catalog.lookup(catalog.traits, name).name
        if "<" in trait:
            raise node.problem("expected a trait without parameters")
        lacks = Code(f'"{trait}" not in {op.atom}.traits', BOOL, LEVELS["=="])
        return Code(f'"{trait}" in {op.atom}.traits', BOOL, LEVELS["=="], lacks)

    def _member(self, owner: Code, field: Text) -> Code:
        """After `is` has told which op it is, its parts are fields too."""
        fields, subject = FIELDS[owner.sort.name], owner.atom
        told = self._facts.get(owner.python)
        if told and told.place:
            parts = self._names.scope.parts_of_op(Text.at(told.symbol.name, told.place))
            subject = f"checks.untyped({owner.python})" if field in parts else subject
            fields = {**fields, **parts}
        if field not in fields:
            raise unknown(f"field of {'this' if told else 'any'} {owner.sort}", field, fields)
        return fields[field]._replace(python=fields[field].python.replace(OWNER, subject))
