"""Rules: a pattern of ops on the left, and on the right the Python that makes what replaces it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from spvdialect_codegen import model
from spvdialect_codegen.frozen import changed
from spvdialect_codegen.language import sorts
from spvdialect_codegen.language.code import Code
from spvdialect_codegen.language.compiler import Compiler
from spvdialect_codegen.language.names import Names
from spvdialect_codegen.language.primitives import PRIMITIVES
from spvdialect_codegen.language.syntax import Node, parse
from spvdialect_codegen.naming import BUILT_IN_PACKAGE, snake_case
from spvdialect_codegen.problems import Place, Problem, Text, unknown
from spvdialect_codegen.resolve.constraints import Constraints
from spvdialect_codegen.resolve.meaning import check_result
from spvdialect_codegen.resolve.part_sorts import (
    attribute_code,
    attribute_sort,
    lane_sort,
)
from spvdialect_codegen.resolve.scope import Scope

_MAX_OPS = 8
"""On a left side. Each that commutes doubles the forms of the rule."""

_WORDS = {"true": True, "false": False, "inf": float("inf")}

FindOp = Callable[[Text, bool], model.Op | None]
"""The op of a name; where there is none, a problem if the second argument insists."""


def resolve_rules(scope: Scope, constraints: Constraints, find_op: FindOp) -> None:
    counts = Counter[tuple[str, str, str]]()
    for file, spec in scope.catalog.files.items():
        canonical = Text.at("canonicalize", Place(file, 1, 1))
        for name, texts in [(canonical, spec.rules), *spec.rule_sets.items()]:
            if not texts:
                continue
            if snake_case(name) != name.replace("-", "_") or not name[:1].isalpha():
                message = f"'{name}' cannot name a set of rules: use small letters, digits and '-'"
                scope.problems.add(Problem(name.place, message))
                continue
            module = f"{snake_case(name)}_rules"
            rule_set = scope.dialect(file).rule_sets.setdefault(module, model.RuleSet(str(name)))
            for text in texts:
                with scope.problems.about("rule"):
                    names = Names(scope, constraints, file)
                    rule = _RuleResolver(names, find_op, rule_set).resolve(text)
                    stem = snake_case(rule.root.op.symbol.name.removesuffix("Op"))
                    counts[file.dialect, module, stem] += 1
                    number = counts[file.dialect, module, stem]
                    rule_set.rules.append(changed(rule, function=f"_{stem}_{number}"))


class _RuleResolver:
    def __init__(self, names: Names, find_op: FindOp, rule_set: model.RuleSet) -> None:
        self._names = names
        self._find_op = find_op
        self._rule_set = rule_set
        self._variables: dict[str, Code] = {}
        self._constants: set[str] = set()
        self._ops = 0
        self._unexplained = ""
        self._statements: list[str] = []
        self._made: list[model.Op] = []

    def resolve(self, text: Text) -> model.Rule:
        node = parse(text, "rule")
        left, right, *condition = node.parts
        if left.form != "call":
            raise left.problem("the left side of a rule is an op, as in `IAdd(x, 0)`")
        root = self._pattern(left)
        compiler = Compiler(self._names, self._variables)
        refusal = compiler.expect(condition[0], sorts.BOOL).negated().python if condition else ""
        result = self._value(compiler, right, root.op.results[0], "site.type", is_root=True)
        used = {name: code for name, code in self._variables.items() if name in compiler.used}
        return model.Rule(
            text,
            "",
            root,
            "inexact" not in node.words,
            {name: f"{c.python}: {self._names.annotation(c.sort)}" for name, c in used.items()},
            refusal,
            (*self._statements, f"return {result}"),
            tuple(self._made),
            self._unexplained,
        )

    def _op(self, node: Node, insist: bool) -> model.Op | None:
        name = node.parts[0].placed(node.parts[0].path)
        op = self._find_op(name, insist)
        if op is None:
            return None
        if len(op.results) != 1 or not op.results[0].is_single or op.regions or op.successors:
            message = (
                f"a rule's ops have one result and no regions or successors, unlike '{op.name}'"
            )
            raise Problem(name.place, message)
        if any(not part.is_single for part in op.operands[:-1]):
            raise Problem(name.place, "in a rule only an op's last operand can vary in number")
        return op

    def _class_code(self, op: model.Op) -> str:
        """Through its dialect, which loads the op's family only when the rule needs it."""
        package = model.Symbol(
            op.symbol.dialect, BUILT_IN_PACKAGE if op.symbol.is_built_in else ".."
        )
        name = package.name
        if self._names.is_taken(name) or not name.islower():
            name += "_"
        while self._rule_set.packages.setdefault(name, package) != package:
            name += "_"
        return f"{name}.{op.symbol}"

    def _arguments(
        self, node: Node, op: model.Op
    ) -> tuple[list[tuple[model.Part, Node]], dict[model.Part, Node]]:
        """The operands in order, and the parts that are given by name."""
        given = [part for part in node.parts[1:] if part.form != "keyword"]
        parts = [part for part in op.operands if part.is_single]
        rest = op.operands[len(parts) :]
        most = len(given) if rest and rest[0].arity == "variadic" else len(op.operands)
        if not len(parts) <= len(given) <= most:
            raise node.problem(
                f"'{op.name}' takes {len(parts)} operands, but has {len(given)} here"
            )
        by_name, named = {str(part.name): part for part in (*op.attributes, *op.results)}, {}
        for each in (part for part in node.parts if part.form == "keyword"):
            if each.word not in by_name:
                raise unknown("attribute or result", each.placed(each.word), by_name)
            named[by_name[each.word]] = each.parts[0]
        return list(zip(parts + rest * len(given), given)), named

    # The left side.

    def _pattern(self, node: Node) -> model.SoughtOp:
        op, is_root = self._op(node, True), not self._ops
        assert op is not None
        self._ops += 1
        if self._ops > _MAX_OPS:
            raise node.problem(f"the left side exceeds the limit of {_MAX_OPS} ops")
        if not is_root and "pure" not in op.traits:
            raise node.problem(f"'{op.name}' is not `pure`, so a rule cannot look into it")
        operands, named = self._arguments(node, op)
        return model.SoughtOp(
            op,
            self._class_code(op),
            tuple(self._operand(part, each) for part, each in operands),
            tuple((part, self._attribute(part, each)) for part, each in named.items()),
        )

    def _operand(self, part: model.Part, node: Node) -> model.Sought:
        if node.form == "call":
            return self._pattern(node)
        if (number := _literal(node)) is not None:
            if isinstance(number, float) and lane_sort(part) in (sorts.BIT, sorts.BITS):
                raise node.problem(f"'{part.name}' holds integers, so is never {number}")
            return model.Literal(
                number, 'float("inf")' if number == _WORDS["inf"] else repr(number)
            )
        if node.form == "constant" or node.path in self._constants:
            self._constants.add(node.word)
            return self._bind(node, lane_sort(part))
        if node.form != "name":
            raise node.problem("expected a name, `const` and a name, a number or an op")
        return self._bind(node, sorts.VALUE)

    def _attribute(self, part: model.Part, node: Node) -> model.Variable | model.Literal:
        if part.kind is None:
            raise node.problem("on the left a result has no name; test its type after `if`")
        sort, number = attribute_sort(self._names, part), _literal(node)
        if sort.enum and node.path.rpartition(".")[2] in (c.spelling for c in sort.enum.cases):
            python = Compiler(self._names, {}).expect(node, sort.required).python
            return model.Literal(node.word, python)
        if number is not None:
            return model.Literal(
                number, Compiler(self._names, {}).expect(node, sort.required).python
            )
        if node.form != "name":
            raise node.problem("expected a name, a number or an enum's case")
        code = attribute_code(self._names, part, "@")
        return changed(self._bind(node, code.sort), read=code.python)

    def _bind(self, node: Node, sort: sorts.Sort) -> model.Variable:
        name = node.placed(node.word)
        known = self._variables.setdefault(name, Code(self._names.local(name), sort))
        if known.sort.name != sort.name and sorts.LANE not in (known.sort, sort):
            raise Problem(name.place, f"'{name}' is {known.sort} before, but {sort} here")
        return model.Variable(str(name), known.sort.name if name in self._constants else "")

    # The right side.

    def _value(
        self, compiler: Compiler, node: Node, part: model.Part, type: str, *, is_root: bool = False
    ) -> str:
        """Python for a value. `type` is what a constant gets, and the root op too."""
        if op := self._op_to_make(node):
            return self._make(compiler, node, op, type if is_root else "")
        code = compiler.value(node)
        if code.sort.name == "value":
            return code.python
        check_result(code, part, node)
        return f"site.constant({code.python}{type and ', '}{type})"

    def _op_to_make(self, node: Node) -> model.Op | None:
        if node.form != "call" or not node.parts[0].path:
            return None
        name, catalog = node.parts[0].placed(node.parts[0].path), self._names.scope.catalog
        is_function = name in PRIMITIVES or catalog.functions.find(name) or catalog.hooks.find(name)
        if is_function and not any(map(self._is_value, node.parts[1:])):
            return None
        return self._op(node, not is_function)

    def _is_value(self, node: Node) -> bool:
        code = self._variables.get(node.path)
        return code.sort.name == "value" if code else self._op_to_make(node) is not None

    def _make(self, compiler: Compiler, node: Node, op: model.Op, result_type: str) -> str:
        (operands, named), result = self._arguments(node, op), op.results[0]
        if result in named:
            result_type = compiler.expect(named.pop(result), sorts.TYPE).python
        elif not result_type and not op.result_inference:
            raise node.problem(f"'{op.name}' needs its type here: add `{result.name}=type(x)`")
        values = {
            at: self._local(self._value(compiler, each, part, ""))
            for at, (part, each) in enumerate(operands)
            if self._is_value(each)
        }
        types = {operands[at][0]: f"{value}.type" for at, value in reversed(values.items())}
        types |= {result: result_type} if result_type else {}
        for at, (part, each) in enumerate(operands):
            if at not in values:
                values[at] = self._value(compiler, each, part, _type_for(part, types))
        arguments = _operand_arguments(op, [values[at] for at in range(len(operands))])
        for part in op.attributes:
            if part in named:
                code = compiler.expect(named[part], attribute_sort(self._names, part))
                arguments.append(f"{part.python_name}={code.python}")
                if op.computation and part not in op.computation.attributes:
                    self._unexplained = part.name
            elif part.is_single and not part.default:
                raise node.problem(f"'{op.name}' needs its attribute: add `{part.name}=...`")
        arguments += [f"result_type={result_type}"] * bool(result_type)
        self._made.append(op)
        return f"site.make({self._class_code(op)}({', '.join(arguments)}))"

    def _local(self, python: str) -> str:
        if python.isidentifier():
            return python
        self._statements.append(f"made_{len(self._statements) + 1} = {python}")
        return f"made_{len(self._statements)}"


def _operand_arguments(op: model.Op, values: Sequence[str]) -> list[str]:
    count = sum(part.is_single for part in op.operands)
    arguments, rest = [*values[:count]], ", ".join(values[count:])
    if count < len(op.operands) and (rest or op.operands[-1].arity == "variadic"):
        last = op.operands[-1]
        arguments.append(f"{last.python_name}={rest if last.arity == 'optional' else f'[{rest}]'}")
    return arguments


def _type_for(part: model.Part, known: dict[model.Part, str]) -> str:
    """A constant has the type that the spec ties it to, or else that of the op's first value."""
    alike = [part]
    for each in alike:
        if each in known:
            return known[each]
        for source in each.sources:
            if isinstance(source, str) and source.startswith("types."):
                return source
            if isinstance(source, model.Reference) and source.part not in alike:
                alike.append(source.part)
    is_derived = any(isinstance(source, model.Call) for source in part.sources)
    operands = [python for each, python in known.items() if each.role == "operand"]
    return operands[-1] if operands and not is_derived else ""


def _literal(node: Node) -> float | None:
    if node.form == "unary" and node.word == "-" and node.parts[0].form == "number":
        number = _literal(node.parts[0])
        return None if number is None else -number
    if node.form == "number":
        is_whole = node.word.isdigit() or "x" in node.word
        return int(node.word, 16 if "x" in node.word else 10) if is_whole else float(node.word)
    return _WORDS.get(node.path)
