"""Checks an expression's sorts and writes it as Python, in one walk."""

from __future__ import annotations

import keyword
import math
import re
from collections.abc import Sequence

from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import ATOM, LEVELS, Code, joined
from spvdialect_codegen.language.conversions import advice_on
from spvdialect_codegen.language.lists import OVER_LISTS
from spvdialect_codegen.language.op_forms import FIELDS, OpForms
from spvdialect_codegen.language.operators import arithmetic_sort, as_type, as_types, compared
from spvdialect_codegen.language.primitives import PRIMITIVES
from spvdialect_codegen.language.sorts import BOOL, INT, Class, Sort, fits
from spvdialect_codegen.language.syntax import Node
from spvdialect_codegen.naming import BUILTIN_TYPES
from spvdialect_codegen.problems import Problem, Text, unknown
from spvdialect_codegen.spec.constraints import ConstraintTree

ATTRIBUTES = "attribute()"
"""Among the variables: the op's dictionary of attributes."""

_TAKES = {
    **dict.fromkeys(OVER_LISTS, "one list"),
    **dict.fromkeys(("lanes", "lane_count"), "the name of an operand, and only in `computes`"),
    "present": "one argument",
    "symbol": "the name of an attribute that holds a symbol",
    "attribute": "a name in quotes, of this op or after another op",
}
_WORDS = {
    "true": Code("True", BOOL),
    "false": Code("False", BOOL),
    "inf": Code('float("inf")', sorts.REAL),
    "dynamic": Code("types.DYNAMIC", INT),
    "dynamic_stride": Code("types.DYNAMIC_STRIDE", INT),
    "nan": Code('float("nan")', sorts.REAL),
}


class Compiler(OpForms):
    # Atoms.

    def _number(self, node: Node, _: Sort | None) -> Code:
        if re.fullmatch(r"0x.*|[0-9]+", node.word):
            return Code(node.word if "x" in node.word else str(int(node.word)), INT)
        number = float(node.word)
        return Code(repr(number), sorts.REAL) if math.isfinite(number) else _WORDS["inf"]

    def _string(self, node: Node, _: Sort | None) -> Code:
        return Code(ascii(node.word[1:-1]), sorts.STRING)

    def _name(self, node: Node, expected: Sort | None) -> Code:
        if (path := node.path) in self._variables:
            self.used.add(path)
            return self._variables[path]
        if node.path in ("undefined", "unknown"):
            return self._runtime(node.path, sorts.NEVER, may_be=node.path)
        name = node.placed(node.path)
        is_case = expected is not None and expected.enum is not None
        found = (None if is_case else _WORDS.get(name)) or self._names.constant(name, expected)
        if f"lanes({name})" in self._variables and found is None:
            raise Problem(name.place, f"beside lanes({name}), say lanes({name})[i] for one lane")
        if found is None:
            raise unknown("name", name, [*self._variables, *_WORDS, *BUILTIN_TYPES])
        return found

    def _field(self, node: Node, expected: Sort | None) -> Code:
        if node.path and node.path.partition(".")[0] not in self._variables:
            return self._name(node, expected)
        owner, field = as_type(self.value(node.parts[0])), node.placed(node.word)
        if owner.sort is sorts.ANY and field[0] != "_" and not keyword.iskeyword(field):
            return Code(f"{owner.atom}.{field}", sorts.ANY)
        if owner.sort.name in FIELDS:
            return self._member(owner, field)
        if owner.sort.enum and field == "parameters":
            return Code(f"{owner.atom}.{field}", sorts.list_of(sorts.STRING))
        if owner.sort.name not in ("type", "attribute"):
            raise Problem(field.place, f"{owner.sort} has no fields")
        found = self._class_of(owner, field)
        if field not in found.fields:
            raise unknown(f"field of {found.symbol}", field, found.fields)
        sort = self._names.annotated_sort(found.fields[field], found.place or field.place)
        return Code(f"{self._of_class(owner, found).atom}.{field}", sort)

    def _class_of(self, owner: Code, field: Text) -> Class:
        told = self._facts.get(owner.python) or self._facts.get(f"({owner.python})")
        found = told or owner.sort.of_class
        return found or self._only_class_with(field, owner.sort.name == "type")

    def _only_class_with(self, field: Text, is_type: bool) -> Class:
        found = self._names.classes_with(field, is_type)
        if len(found) == 1:
            return found[0]
        if not found:
            raise Problem(field.place, f"no class has a field '{field}'")
        listed = ", ".join(str(each.symbol) for each in found[:4])
        message = f"several classes have '{field}' ({listed}); test with `is` which one this is"
        raise Problem(field.place, message)

    # Operators.

    def _choice(self, node: Node, expected: Sort | None) -> Code:
        condition = self.expect(node.parts[1], BOOL)
        with self._assuming(condition.if_true):
            yes = self.value(node.parts[0], expected)
        with self._assuming(condition.if_false):
            no = self.value(node.parts[2], yes.sort if yes.sort.enum else expected)
        if "type" in (yes.sort.name, no.sort.name):
            yes, no = as_type(yes), as_type(no)
        test = _truth(condition).within("if", is_right=True)
        python = f"{yes.within('if', is_right=True)} if {test} else {no.python}"
        return Code(python, self._common([yes, no], node), LEVELS["if"])

    def _logic(self, node: Node, _: Sort | None) -> Code:
        left = self.expect(node.parts[0], BOOL)
        with self._assuming(left.if_false if node.word == "or" else left.if_true):
            right = self.expect(node.parts[1], BOOL)
        if node.word == "and":
            return joined(left, "and", right, BOOL)._replace(
                if_true={**left.if_true, **right.if_true}
            )
        if node.word == "implies":
            broken = joined(left, "and", right.negated(), BOOL)
            return joined(left.negated(), "or", right, BOOL)._replace(opposite=broken)
        return joined(left, "or", right, BOOL)._replace(
            if_false={**left.if_false, **right.if_false}
        )

    def _unary(self, node: Node, _: Sort | None) -> Code:
        if node.word == "not":
            return self.expect(node.parts[0], BOOL).negated()
        operand = self.value(node.parts[0])
        takes = ("int", "bit", "bits", "any", *("float", "real") * (node.word == "-"))
        if operand.sort.name not in takes:
            raise node.problem(f"'{node.word}' cannot take {operand.sort}{advice_on(operand.sort)}")
        return Code(f"{node.word}{operand.atom}", operand.sort, LEVELS["~"])

    def _binary(self, node: Node, expected: Sort | None) -> Code:
        left, operator = self.value(node.parts[0], expected), node.word
        right = self.value(node.parts[1], left.sort)
        if on_lists := self._on_lists(left, operator, right, node):
            return on_lists
        sort = arithmetic_sort(left.sort, operator, right.sort)
        if sort is None:
            advice = advice_on(left.sort) or advice_on(right.sort)
            message = f"'{operator}' cannot take {left.sort} and {right.sort}{advice}"
            raise node.parts[0].problem(message, operator)
        is_safe = re.fullmatch(r"[1-9][0-9]{0,2}", right.python)
        if operator in ("<<", ">>") and sort is INT and not is_safe:
            name = "shift_left" if operator == "<<" else "shift_right"
            return self._runtime(name, INT, left.python, right.python, may_be="unknown")
        if operator in ("//", "%", "<<", "/") and sort is not sorts.FLOAT and not is_safe:
            self.may_be.add("unknown" if operator == "<<" else "undefined")
        return joined(left, operator, right, sort)

    def _comparison(self, node: Node, _: Sort | None) -> Code:
        operators = (
            " ".join(node.words).replace("not in", "not_in").replace("is not", "is_not").split()
        )
        # In `Lod in mask`, the right side tells whose case the left is.
        is_bare = node.parts[0].form == "name" and node.parts[0].word not in self._variables
        early = self.value(node.parts[1]) if is_bare and "is" not in operators[0] else None
        left, links = self.value(node.parts[0], early.sort if early else None), list[Code]()
        for operator, part in zip(operators, node.parts[1:]):
            if operator.startswith("is"):
                test = self._is(left, part)
                links.append(test.negated() if operator == "is_not" else test)
                continue
            expected = sorts.list_of(as_type(left).sort) if "in" in operator else left.sort
            right = self.value(part, expected) if early is None or links else early
            link = compared(left, operator.replace("_", " "), right)
            if link is None:
                advice = advice_on(left.sort) or advice_on(right.sort)
                raise part.problem(f"cannot compare {left.sort} with {right.sort}{advice}")
            links.append(link)
            left = right
        whole, *more = links
        for link in more:
            whole = joined(whole, "and", link, BOOL)
        return whole

    def _is(self, subject: Code, node: Node) -> Code:
        """`x is ImageType`, `x is IntLike | FloatLike`, `x is Like(Int32)`."""
        subject = as_type(subject)
        if subject.sort == sorts.OP:
            return self._is_op(subject, node)
        if not (fits(subject.sort, sorts.TYPE) or fits(subject.sort, sorts.ATTRIBUTE)):
            raise node.problem(f"`is` tests a type or attribute, not {subject.sort}")
        if node.path and (found := self._names.find_class(node.placed(node.path))):
            python = f"isinstance({subject.python}, {self._names.class_code(found)})"
            return Code(python, BOOL, if_true={subject.python: found})
        names, self.needs_constraints = self._names, True
        constraint = names.constraints.of_types(_as_constraint(node), node.source, names.user)
        found = names.find_class(constraint.type_class) if constraint.type_class else None
        # Not under the subject's own Python: a checker would not see through the constraint.
        told = {f"({subject.python})": found} if found else {}
        return Code(f"{constraint.symbol}[{subject.python}]", BOOL, if_true=told)

    # Calls.

    def _call(self, node: Node, _: Sort | None) -> Code:
        function, *arguments = node.parts
        if function.form == "field" and function.word == "replace":
            return self._replaced(function.parts[0], arguments)
        if not function.path:
            raise function.problem("only a function can be called")
        name = function.placed(function.path)
        if name in OVER_LISTS and len(arguments) == 1:
            return self._over_list(name, arguments[0])
        if name == "present" and len(arguments) == 1:
            return self._present(arguments[0])
        if len(arguments) == 1 and (code := self._of_the_op(name, arguments[0])):
            return code
        if name == "attribute" and [each.form for each in arguments[1:]] == ["string"]:
            op, key = self.expect(arguments[0], sorts.OP), self.compile(arguments[1])
            return Code(f"{op.atom}.attributes.get({key.python})", sorts.ATTRIBUTE.optional)
        if found := self._names.find_class(name):
            return self._made(self._names.class_code(found), found, arguments)
        if name in PRIMITIVES:
            return self._primitive(name, arguments)
        callee = self._names.callee(name, len(arguments))
        if callee is None and name in _TAKES:
            raise Problem(name.place, f"'{name}' takes {_TAKES[name]}")
        if callee is None:
            catalog = self._names.scope.catalog
            known = [*catalog.functions.visible_from(name), *catalog.hooks.visible_from(name)]
            raise catalog.unknown("function", name, [*known, *PRIMITIVES, *OVER_LISTS, "present"])
        self.may_be |= callee.may_be
        self.needs_constraints |= callee.needs_constraints
        given = (self.expect(*pair).python for pair in zip(arguments, callee.parameters))
        return Code(f"{callee.symbol}({', '.join(given)})", callee.sort)

    def _replaced(self, node: Node, arguments: Sequence[Node]) -> Code:
        """`source.replace(element=i1)`."""
        original = as_type(self.value(node))
        if original.sort.name not in ("type", "attribute"):
            raise node.problem(f"`replace` takes a type or attribute, not {original.sort}")
        if not arguments or any(each.form != "keyword" for each in arguments):
            raise node.problem("`replace` takes fields by name, as in replace(element=i1)")
        field = arguments[0].placed(arguments[0].word)
        found = self._class_of(original, field)
        return self._made(f"{self._of_class(original, found).atom}.replace", found, arguments)

    def _made(self, function: str, found: Class, arguments: Sequence[Node]) -> Code:
        """A new type or attribute. Its class checks the fields that are given by position."""
        given = []
        for number, each in enumerate(arguments):
            if each.form != "keyword":
                if number and arguments[number - 1].form == "keyword":
                    raise each.problem("expected a field by name, as the one before is")
                given.append(as_types(as_type(self.value(each))).python)
            elif (field := each.placed(each.word)) in found.fields:
                sort = self._names.annotated_sort(found.fields[field], found.place or field.place)
                given.append(f"{field}={self.expect(each.parts[0], sort).python}")
            else:
                raise unknown(f"field of {found.symbol}", field, found.fields)
        sort = sorts.TYPE if found.is_type else sorts.ATTRIBUTE
        return Code(f"{function}({', '.join(given)})", sort._replace(of_class=found))

    def _of_the_op(self, name: str, argument: Node) -> Code | None:
        """`lanes(x)`, `lane_count(x)`, `symbol(x)` and `attribute("name")`, where on offer."""
        if name == "attribute" and argument.form == "string" and ATTRIBUTES in self._variables:
            self.used.add(ATTRIBUTES)
            key = self.compile(argument).python
            return Code(
                f"{self._variables[ATTRIBUTES].python}.get({key})", sorts.ATTRIBUTE.optional
            )
        if (key := f"{name}({argument.path})") in self._variables:
            self.used.add(key)
        return self._variables.get(key)

    def _present(self, node: Node) -> Code:
        code = self.compile(node)
        if not code.sort.is_optional:
            raise node.problem("this is always present")
        absent = Code(f"{code.atom} is None", BOOL, LEVELS["=="])
        return Code(f"{code.atom} is not None", BOOL, LEVELS["=="], absent, {code.python: None})

    def _primitive(self, name: Text, arguments: Sequence[Node]) -> Code:
        given = [as_type(self.value(argument)) for argument in arguments]
        for each in PRIMITIVES[name]:
            if len(each.parameters) == len(given) and all(map(_suits, given, each.parameters)):
                self.may_be |= each.may_be
                python = re.sub(r"\$(\w+)", lambda m: self._names.runtime(m[1]), each.python)
                texts = [code.python for code in given]
                if python.startswith("{0}"):
                    texts[0] = f"({texts[0]})" if texts[0].isdigit() else given[0].atom
                return Code(python.format(*texts), each.sort, ATOM)
        takes = " or ".join(f"({', '.join(map(str, p.parameters))})" for p in PRIMITIVES[name])
        got = ", ".join(str(code.sort) for code in given)
        advice = next(filter(None, (advice_on(code.sort) for code in given)), "")
        raise Problem(name.place, f"'{name}' takes {takes}, but got ({got}){advice}")


def _suits(code: Code, wanted: Sort) -> bool:
    return fits(code.sort, wanted) or (code.sort, wanted) == (sorts.BIT, BOOL)


def _truth(condition: Code) -> Code:
    """Where Python asks for truth itself, `bool(x)` is `x`."""
    match = re.fullmatch(r"bool\((\w+)\)", condition.python)
    return Code(match[1], BOOL) if match else condition


def _as_constraint(node: Node) -> ConstraintTree:
    if node.form == "binary" and node.word in "|&":
        return ConstraintTree(node.word, "", tuple(map(_as_constraint, node.parts)))
    if node.form == "call" and node.parts[0].path:
        return ConstraintTree(
            "applied", node.parts[0].path, tuple(map(_as_constraint, node.parts[1:]))
        )
    if not (node.path or node.form == "number"):
        raise node.problem("expected a class or a constraint")
    return ConstraintTree("name", node.path or node.word)
