"""Checks an expression's sorts and writes it as Python, in one walk."""

from __future__ import annotations

import keyword
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import ATOM, LEVELS, Code, Facts, joined
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.operators import arithmetic_sort, as_type, compared
from spvdialect_codegen.language.primitives import PRIMITIVES
from spvdialect_codegen.language.sorts import BOOL, INT, Class, Sort, fits
from spvdialect_codegen.language.syntax import Node
from spvdialect_codegen.naming import BUILTIN_TYPES
from spvdialect_codegen.problems import Problem, Text, unknown
from spvdialect_codegen.spec.constraints import ConstraintTree

ATTRIBUTES = "attribute()"
"""Among the variables: the op's dictionary of attributes."""

_WORDS = {
    "true": Code("True", BOOL),
    "false": Code("False", BOOL),
    "inf": Code('float("inf")', sorts.REAL),
    "nan": Code('float("nan")', sorts.REAL),
}
_OVER_LISTS = {"all": (BOOL, BOOL), "any": (BOOL, BOOL), "sum": (INT, INT)}


class Compiler:
    """`variables` are the names that the expression may use: parts, or parameters."""

    def __init__(self, names: Names, variables: Mapping[str, Code]) -> None:
        self._names = names
        self._variables = dict(variables)
        self._facts: Facts = {}
        self.used: set[str] = set()
        self.may_be: set[str] = set()
        """`unknown` and `undefined`, where what was compiled so far may have no value."""
        self.needs_constraints = False

    def expect(self, node: Node, wanted: Sort) -> Code:
        return self._converted(self.compile(node, wanted), wanted, node)

    def value(self, node: Node, expected: Sort | None = None) -> Code:
        """What is absent makes the whole expression unknown."""
        return self._known(self.compile(node, expected))

    def compile(self, node: Node, expected: Sort | None = None) -> Code:
        """`expected` only tells whose case a bare name may be."""
        form = getattr(self, f"_{node.form}", None)
        if form is None:
            what = {"constant": "`const`", "keyword": "`name=`", "each": "`for`"}[node.form]
            raise node.problem(f"{what} cannot stand here")
        code: Code = form(node, expected)
        return code

    # Conversions.

    def _runtime(self, name: str, sort: Sort, *arguments: str, may_be: str = "") -> Code:
        self.may_be.update(may_be.split())
        return Code(f"{self._names.runtime(name)}({', '.join(arguments)})", sort)

    def _known(self, code: Code) -> Code:
        if not code.sort.is_optional:
            return code
        if code.python in self._facts and code.python.isidentifier():
            return code._replace(sort=code.sort.required)
        return self._runtime("known", code.sort.required, code.python, may_be="unknown")

    def _converted(self, code: Code, wanted: Sort, node: Node) -> Code:
        if not (wanted.is_optional and fits(code.sort, wanted)):
            code = self._known(code)
        if wanted.name == "type":
            code = as_type(code)
        elif wanted.item == sorts.TYPE and code.sort.item and code.sort.item.name == "value":
            code = Code(f"types_of({code.python})", sorts.list_of(sorts.TYPE))
        elif wanted is BOOL and code.sort is sorts.BIT:
            return Code(f"bool({code.python})", BOOL, opposite=code.negated())
        elif wanted.name in ("bit", "bits") and code.sort is BOOL:
            return self._runtime("Bits", sorts.BIT, code.python, "1")
        if not fits(code.sort, wanted):
            raise node.problem(f"expected {wanted}, but got {code.sort}{_advice(code.sort)}")
        return self._of_class(code, wanted.of_class) if wanted.of_class else code

    def _of_class(self, code: Code, wanted: Class) -> Code:
        # Python's checkers follow `isinstance` through plain names, but not through calls.
        is_followed = self._facts.get(code.python) == wanted and re.fullmatch(
            r"[\w.]+", code.python
        )
        sort = code.sort._replace(of_class=wanted, is_checked=True)
        if is_followed or code.sort == sort:
            return code._replace(sort=sort)
        return self._runtime("as_a", sort, code.python, self._names.class_code(wanted))

    @contextmanager
    def _assuming(self, facts: Facts) -> Iterator[None]:
        outer, self._facts = self._facts, {**self._facts, **facts}
        yield
        self._facts = outer

    # Atoms.

    def _number(self, node: Node, _: Sort | None) -> Code:
        if re.fullmatch(r"0x.*|[0-9]+", node.word):
            return Code(node.word if "x" in node.word else str(int(node.word)), INT)
        number = float(node.word)
        return Code(repr(number), sorts.REAL) if math.isfinite(number) else _WORDS["inf"]

    def _string(self, node: Node, _: Sort | None) -> Code:
        return Code(ascii(node.word[1:-1]), sorts.STRING)

    def _name(self, node: Node, expected: Sort | None) -> Code:
        if node.path in self._variables:
            self.used.add(node.path)
            return self._variables[node.path]
        if node.path in ("undefined", "unknown"):
            return self._runtime(node.path, sorts.NEVER, may_be=node.path)
        name = node.placed(node.path)
        is_case = expected is not None and expected.enum is not None
        found = (None if is_case else _WORDS.get(name)) or self._names.constant(name, expected)
        if found is None:
            raise unknown("name", name, [*self._variables, *_WORDS, *BUILTIN_TYPES])
        return found

    def _list(self, node: Node, expected: Sort | None) -> Code:
        items = [self.value(part, expected and expected.item) for part in node.parts]
        if expected and expected.item and expected.item.name == "type":
            items = list(map(as_type, items))
        sort = self._common(items, node)
        return Code(f"[{', '.join(item.python for item in items)}]", sorts.list_of(sort))

    def _common(self, codes: Sequence[Code], node: Node) -> Sort:
        sort = sorts.NEVER
        for code in codes:
            if (both := sorts.common(sort, code.sort)) is None:
                raise node.problem(f"{sort} and {code.sort} have no sort in common")
            sort = both
        return sort

    def _field(self, node: Node, expected: Sort | None) -> Code:
        if node.path and node.path.partition(".")[0] not in self._variables:
            return self._name(node, expected)
        owner, field = as_type(self.value(node.parts[0])), node.placed(node.word)
        if owner.sort is sorts.ANY and field[0] != "_" and not keyword.iskeyword(field):
            return Code(f"{owner.atom}.{field}", sorts.ANY)
        if owner.sort.enum and field == "parameters":
            return Code(f"{owner.atom}.{field}", sorts.list_of(sorts.STRING))
        if owner.sort.name not in ("type", "attribute"):
            raise Problem(field.place, f"{owner.sort} has no fields")
        told = self._facts.get(owner.python) or self._facts.get(f"({owner.python})")
        found = told or owner.sort.of_class
        found = found or self._only_class_with(field, owner.sort.name == "type")
        if field not in found.fields:
            raise unknown(f"field of {found.symbol}", field, found.fields)
        sort = self._names.annotated_sort(found.fields[field], found.place or field.place)
        return Code(f"{self._of_class(owner, found).atom}.{field}", sort)

    def _only_class_with(self, field: Text, is_type: bool) -> Class:
        found = self._names.classes_with(field, is_type)
        if len(found) == 1:
            return found[0]
        if not found:
            raise Problem(field.place, f"no class has a field '{field}'")
        listed = ", ".join(str(each.symbol) for each in found[:4])
        message = f"several classes have '{field}' ({listed}); test with `is` which one this is"
        raise Problem(field.place, message)

    def _item(self, node: Node, _: Sort | None) -> Code:
        items, index = self._items(node.parts[0]), self.expect(node.parts[1], INT)
        sort = items.sort.item or sorts.ANY
        return self._runtime("item_at", sort, items.python, index.python, may_be="unknown")

    def _items(self, node: Node) -> Code:
        return self.expect(node, sorts.list_of(sorts.ANY))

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
            raise node.problem(f"'{node.word}' cannot take {operand.sort}{_advice(operand.sort)}")
        return Code(f"{node.word}{operand.atom}", operand.sort, LEVELS["~"])

    def _binary(self, node: Node, expected: Sort | None) -> Code:
        left, operator = self.value(node.parts[0], expected), node.word
        right = self.value(node.parts[1], left.sort)
        sort = arithmetic_sort(left.sort, operator, right.sort)
        if sort is None:
            advice = _advice(left.sort) or _advice(right.sort)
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
                advice = _advice(left.sort) or _advice(right.sort)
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
            return self._has_trait(subject, node)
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

    def _has_trait(self, op: Code, node: Node) -> Code:
        """`symbol(callee) is function`, `symbol(name) is global_value | function`."""
        if node.form == "binary" and node.word == "|":
            left, right = (self._has_trait(op, part) for part in node.parts)
            return joined(left, "or", right, BOOL)
        if not node.path:
            raise node.problem("expected a trait")
        catalog = self._names.scope.catalog
        trait = catalog.lookup(catalog.traits, node.placed(node.path)).name
        if "<" in trait:
            raise node.problem("expected a trait without parameters")
        return Code(f'"{trait}" in {op.atom}.traits', BOOL, LEVELS["=="])

    # Calls.

    def _call(self, node: Node, _: Sort | None) -> Code:
        function, *arguments = node.parts
        if not function.path:
            raise function.problem("only a function can be called")
        name = function.placed(function.path)
        if name in _OVER_LISTS and len(arguments) == 1:
            return self._over_list(name, arguments[0])
        if name == "present" and len(arguments) == 1:
            return self._present(arguments[0])
        if len(arguments) == 1 and (code := self._of_the_op(name, arguments[0])):
            return code
        if name in PRIMITIVES:
            return self._primitive(name, arguments)
        callee = self._names.callee(name, len(arguments))
        if callee is None:
            catalog = self._names.scope.catalog
            known = [*catalog.functions.visible_from(name), *catalog.hooks.visible_from(name)]
            raise catalog.unknown("function", name, [*known, *PRIMITIVES, *_OVER_LISTS, "present"])
        self.may_be |= callee.may_be
        self.needs_constraints |= callee.needs_constraints
        given = (self.expect(*pair).python for pair in zip(arguments, callee.parameters))
        return Code(f"{callee.symbol}({', '.join(given)})", callee.sort)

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

    def _over_list(self, name: str, node: Node) -> Code:
        item, sort = _OVER_LISTS[name]
        if node.form != "each":
            items = self._items(node)
            if not fits(items.sort.item or sorts.ANY, item) and (items.sort.item, item) != (
                sorts.BIT,
                BOOL,
            ):
                raise node.problem(f"expected list<{item}>, but got {items.sort}")
            return Code(f"{name}({items.python})", sort)
        variable, items = node.placed(node.words[0]), self._items(node.parts[1])
        if variable in self._variables:
            raise Problem(variable.place, f"'{variable}' names something else already")
        local = self._names.local(variable)
        self._variables[variable] = Code(local, items.sort.item or sorts.ANY)
        body = self.expect(node.parts[0], item)
        del self._variables[variable]
        self.used.discard(variable)
        source = items.within("or", is_right=True)
        return Code(f"{name}({body.python} for {local} in {source})", sort)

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
        advice = next(filter(None, (_advice(code.sort) for code in given)), "")
        raise Problem(name.place, f"'{name}' takes {takes}, but got ({got}){advice}")


def _suits(code: Code, wanted: Sort) -> bool:
    return fits(code.sort, wanted) or (code.sort, wanted) == (sorts.BIT, BOOL)


def _truth(condition: Code) -> Code:
    """Where Python asks for truth itself, `bool(x)` is `x`."""
    match = re.fullmatch(r"bool\((\w+)\)", condition.python)
    return Code(match[1], BOOL) if match else condition


def _advice(sort: Sort) -> str:
    if sort.name in ("bit", "bits"):
        return "; say signed(...) or unsigned(...)"
    return "; its constraint must tell integers from floats" * (sort is sorts.LANE)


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
