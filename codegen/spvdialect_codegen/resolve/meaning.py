"""What an op means: its `requires`, `computes` and `effects`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable
from contextlib import AbstractContextManager, suppress
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from spvdialect_codegen import model
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.compiler import ATTRIBUTES, Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.operators import as_type
from spvdialect_codegen.language.sorts import Sort
from spvdialect_codegen.language.syntax import Node, parse
from spvdialect_codegen.naming import snake_case
from spvdialect_codegen.problems import Problem, Text, unknown
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.resolve.part_sorts import attribute_code, class_of, lane_sort
from spvdialect_codegen.resolve.parts import VALUE_ROLES, Parts

_ON_MEMORY = ("reads", "writes", "allocates", "frees")
_CONDITIONAL = ("speculatable", "volatile", "fence", "convergent")
_EFFECTS = (*_ON_MEMORY, "nested", "may_not_end", *_CONDITIONAL, "none")


def check_result(code: Code, part: model.Part, node: Node) -> None:
    """A float is no integer's value, nor bits a float's, without a conversion."""
    if not sorts.fits(code.sort, sorts.NUMBER):
        raise node.problem(f"expected a number for '{part.name}', but got {code.sort}")
    wanted, is_float = lane_sort(part), code.sort in (sorts.FLOAT, sorts.REAL)
    is_bits = code.sort is not sorts.NEVER and code.sort.name in ("bit", "bits", "bool")
    if (wanted is sorts.FLOAT and is_bits) or (is_float and wanted in (sorts.BIT, sorts.BITS)):
        raise node.problem(f"'{part.name}' holds {wanted}, but this is {code.sort}")


def part_variables(names: Names, parts: Parts, owner: str) -> dict[str, Code]:
    """The parts of the op `owner`."""
    found = {}
    for part in parts.with_role(*VALUE_ROLES):
        sort = Sort("value", of_class=class_of(names, part))
        if not part.is_single:
            sort = sort.optional if part.arity == "optional" else sorts.list_of(sort)
        found[str(part.name)] = Code(f"{owner}.{part.python_name}", sort)
    for part in parts.with_role("attribute"):
        found[str(part.name)] = attribute_code(names, part, owner)
    for part in parts.with_role("region", "successor"):
        python = f"{owner}.{part.python_name}"
        if part.role == "region" and part.is_single:
            found[str(part.name)] = Code(f"{python}.blocks", sorts.REGION)
        elif part.role == "region":
            found[str(part.name)] = Code(f"checks.blocks_of({python})", sorts.list_of(sorts.REGION))
        elif not part.is_single:
            found[str(part.name)] = Code(python, sorts.list_of(sorts.ANY))
    return found


class _Condition(NamedTuple):
    text: Text
    message: Text


class _Compiled(NamedTuple):
    check: model.Check
    node: Node
    used: set[str]


@lru_cache(maxsize=1024)
def _words_in(*texts: str) -> frozenset[str]:
    return frozenset(re.findall(r"[A-Za-z_][A-Za-z0-9_]*", " ".join(texts)))


class Meaning:
    def __init__(self, names: Names, parts: Parts, op_name: Text) -> None:
        self._names = names
        self._parts = parts
        self._op_name = op_name

    def _of_op(self, owner: str) -> dict[str, Code]:
        """The op, as a condition sees it."""
        found = {
            "self": Code(owner, sorts.OP),
            "parent": Code(f"{owner}.parent_op", sorts.OP.optional),
            **part_variables(self._names, self._parts, owner),
        }
        for name in (part.name for part in self._parts.with_role("attribute")):
            code = found[name]
            is_reference = code.sort.of_class and code.sort.of_class.symbol.name == "SymbolRefAttr"
            if code.sort is sorts.STRING or (is_reference and not code.sort.is_optional):
                sought = f"find_symbol({owner}, {code.python})"
                found[f"symbol({name})"] = Code(sought, sorts.OP.optional)
        return found | {ATTRIBUTES: Code(f"{owner}.attributes", sorts.ANY)}

    # `requires`.

    @cached_property
    def _on_self(self) -> dict[str, Code]:
        return self._names.scope.once(("on self", self._parts), partial(self._of_op, "self"))

    @cached_property
    def _as_arguments(self) -> dict[str, Code]:
        return self._names.scope.once(("as arguments", self._parts), self._arguments)

    def _arguments(self) -> dict[str, Code]:
        variables = {"self": Code("op", sorts.OP), "parent": Code("_parent", sorts.OP.optional)}
        for name, part in self._parts.by_name.items():
            local = self._names.local(part.name)
            for key, python in ((name, local), (f"symbol({name})", f"_{local}")):
                if key in self._on_self:
                    variables[key] = Code(python, self._on_self[key].sort)
        return variables | {ATTRIBUTES: Code("all_attributes", sorts.ANY)}

    def requirements(self, requires: dict[Text, Text], module: str) -> tuple[model.Checker, ...]:
        """One function for the op's own conditions, and one for each family's, which ops share."""
        groups: dict[str, list[_Condition]] = defaultdict(list)
        for text, message in requires.items():
            owner = self._names.scope.catalog.family_requiring.get(text.place, self._op_name)
            groups[owner].append(_Condition(text, message))
        return tuple(filter(None, (self._checker(*each, module) for each in groups.items())))

    def _checker(
        self, owner: str, conditions: list[_Condition], module: str
    ) -> model.Checker | None:
        names, on_op, variables = self._names, self._on_self, self._as_arguments
        checks, triggers = [], set()
        used: set[str] = set()
        for condition in conditions:
            with self._checking(condition.text):
                compiled = names.scope.once(self._key(condition), partial(self._check, condition))
                checks.append(compiled.check)
                used |= compiled.used
                triggers.add(self._trigger(compiled.node))
        if not checks:
            return None
        taken = [name for name in variables if name in used]
        checker = model.Checker(
            f"_check_{snake_case(owner)}",
            tuple(f"{variables[n].python}: {names.annotation(variables[n].sort)}" for n in taken),
            tuple(self._argument(name, on_op[name]) for name in taken),
            tuple(checks),
            () if None in triggers else tuple(sorted(filter(None, triggers))),
            names.runtime("Mismatch"),
            names.runtime("where_known"),
        )
        known = names.scope.dialect(names.user).checkers.setdefault(module, {})
        while known.setdefault(checker.name, checker).body != checker.body:
            checker = checker._replace(name=f"{checker.name}_")
        return checker

    def _key(self, condition: _Condition) -> Hashable:
        """A condition compiles to the same for all ops that agree on the parts that it mentions."""
        user, words = self._names.user, _words_in(*condition)
        variables = self._as_arguments.items()
        mentioned = [(n, c.python, c.sort) for n, c in variables if _words_in(n) <= words]
        places = condition.text.place, condition.message.place
        return "check", user.dialect, user.is_built_in, *places, *mentioned

    def _check(self, condition: _Condition) -> _Compiled:
        text, message = condition
        compiler, node = Compiler(self._names, self._as_arguments), parse(text)
        broken = compiler.expect(node, sorts.BOOL).negated().python
        complaint = _message(compiler, message) or literal(f"failed to verify that {text}")
        check = model.Check(text, message, broken, complaint, bool(compiler.may_be))
        return _Compiled(check, node, compiler.used)

    def _checking(self, condition: Text) -> AbstractContextManager[None]:
        """A built-in condition is for those of a user's ops that it fits."""
        if condition.file.is_built_in and not self._op_name.file.is_built_in:
            return suppress(Problem)
        return self._names.scope.problems.about()

    def _argument(self, name: str, code: Code) -> str:
        """The verifier has most values in variables already."""
        part = self._parts.by_name.get(name)
        is_bound = part and part.role in VALUE_ROLES and part.arity != "optional"
        return code.python.removeprefix("self.") if is_bound else code.python

    def _trigger(self, node: Node) -> str | None:
        """An optional attribute without which the condition holds, so need not be checked."""
        if node.form == "logic" and node.word == "implies":
            premise = node.parts[0]
            while premise.form == "logic" and premise.word == "and":
                premise = premise.parts[0]
            is_presence = premise.form == "call" and premise.parts[0].path == "present"
            subject = premise.parts[-1] if is_presence or premise.words == ("in",) else None
        else:
            subject = node.parts[-1] if node.words == ("not", "in") else None
        part = self._parts.by_name.get(subject.path) if subject else None
        return part.name if part and part.kind and not part.is_single else None

    # `computes`.

    def computation(self, text: Text) -> model.Computation:
        names, node = self._names, parse(text)
        operands, results = (self._parts.with_role(role) for role in ("operand", "result"))
        if not results or not all(part.is_single for part in (*operands, *results)):
            message = "`computes` needs an op with a fixed number of operands and of results"
            raise Problem(text.place, message)
        calls = (each.parts for each in node.walk() if each.form == "call")
        whole = {call[-1].path for call in calls if call[0].path == "lanes"}
        variables = {
            str(p.name): attribute_code(names, p, "self")
            for p in self._parts.with_role("attribute")
        }
        parameters = []
        for part in (*operands, *results):
            key, sort = str(part.name), lane_sort(part) if part in operands else sorts.TYPE
            if part in operands and key in whole:
                key, sort = f"lanes({key})", sorts.list_of(sort)
            variables[key] = Code(names.local(part.name), sort)
            parameters.append(f"{variables[key].python}: {names.annotation(sort)}")
        for part in operands:
            count = f"{names.runtime('lane_count')}(self.{part.python_name}.type)"
            variables[f"lane_count({part.name})"] = Code(count, sorts.INT)
        compiler = Compiler(names, variables)
        code = compiler.value(node)
        if not results[1:]:
            check_result(code._replace(sort=code.sort.item or code.sort), results[0], node)
        elif not code.sort.item or (node.form == "list" and len(node.parts) != len(results)):
            raise node.problem(f"expected a list of {len(results)} numbers, one for each result")
        return model.Computation(
            text,
            names.runtime("Computed"),
            tuple(parameters),
            names.annotation(code.sort),
            code.python,
            tuple(n for n, part in enumerate(operands) if part.name in whole),
            "undefined" in compiler.may_be,
            any(name.startswith("lane_count(") for name in compiler.used),
            tuple(p for p in self._parts.with_role("attribute") if p.name in compiler.used),
        )

    # `effects`.

    def effects(self, stated: dict[Text, list[Text]], is_pure: bool, may_be_undefined: bool) -> str:
        """Python for them; nothing for an op that is silent, or is pure without more."""
        arguments = []
        for effect, values in stated.items():
            if effect not in _EFFECTS:
                raise unknown("effect", effect, _EFFECTS)
            if is_pure and effect not in ("speculatable", "none"):
                raise Problem(
                    effect.place, f"an op that is `pure` cannot have the effect '{effect}'"
                )
            if effect != "none":
                arguments.append(f"{effect}={self._effect(effect, values)}")
        if not stated and not (is_pure and may_be_undefined):
            return ""
        return f"{self._names.runtime('Effects')}({', '.join(arguments)})"

    def _effect(self, effect: Text, values: list[Text]) -> str:
        if effect in _ON_MEMORY:
            parts = [self._parts.lookup(name, "operand", "result") for name in values]
            if not parts:
                return f"({self._names.runtime('ANYWHERE')},)"
            return literal(tuple(part.python_name for part in parts))
        if not values:
            return "True"
        if effect not in _CONDITIONAL or values[1:]:
            wanted = "one condition at most" if effect in _CONDITIONAL else "no value"
            raise Problem(values[-1].place, f"the effect '{effect}' takes {wanted}")
        python = (
            Compiler(self._names, self._of_op("op")).expect(parse(values[0]), sorts.BOOL).python
        )
        return python if python in ("True", "False") else f"lambda op: {python}"


def _message(compiler: Compiler, message: Text) -> str:
    """An f-string, in which each `{expression}` shows its value."""
    pieces = re.split(r"\{([^{}\"'\\]+)\}", " ".join(message.split()))
    if len(pieces) == 1:
        return literal(pieces[0]) if message else ""
    for at, piece in enumerate(pieces):
        if at % 2:
            code = as_type(
                compiler.value(parse(Text.at(piece, message.place.find(piece, whole=False))))
            )
            python = f"{code.atom}.name" if code.sort.enum else code.python
            pieces[at] = "{" + python.replace('"', "'") + "}"
        else:
            pieces[at] = literal(piece)[1:-1].replace("{", "{{").replace("}", "}}")
    return f'f"{"".join(pieces)}"'
