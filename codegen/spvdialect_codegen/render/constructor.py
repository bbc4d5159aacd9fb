"""The parameters of an op's constructor."""

from __future__ import annotations

from spvdialect_codegen.model import Constructor, Op, Part
from spvdialect_codegen.render.snippets import given, result_parameter, spread


def parameters(op: Op) -> list[str]:
    """What is required comes first: operands, successors, attributes, then result types."""
    inferred = {part for part, _ in op.result_inference}
    carried = {part.id_parameters for part in op.attributes}
    leading: list[tuple[str, bool]] = []
    optional: list[str] = []
    last: list[str] = []

    def add(part: Part, name: str, kind: str, item: str = "") -> None:
        later = last if part in op.takes_last else optional
        if part.is_flag:
            later.append(f"{name}: bool = False")
        elif part.view:
            if part.role == "operand":
                item = "int | Value" if part.view.form == "mixed" else "Sequence[Value]"
                leading.append((f"{part.view.python_name}: Sequence[{item}]", True))
        elif part.arity == "optional" or part.default or (part in inferred and part.is_single):
            later.append(f"{name}: {kind} | None = None")
        elif part in carried:
            last.append(f"{name}: Sequence[{kind}] = ()")
        elif part.arity == "variadic":
            leading.append((f"{name}: Sequence[{item or kind}]", True))
        else:
            leading.append((f"{name}: {kind}", False))

    for part in op.operands:
        add(part, part.python_name, "Value")
    for part in op.successors:
        add(part, part.python_name, "Block", "Edge")
        if part.is_single:
            optional.append(f"{part.python_name}_operands: Sequence[Value] = ()")
    for part in op.attributes:
        add(part, part.python_name, part.kind.given if part.kind else "")
    for part in op.results:
        add(part, result_parameter(op, part), "Type")
    for part in op.regions:
        kind = "Region | None = None" if part.is_single else "Sequence[Region] = ()"
        optional.append(f"{part.python_name}: {kind}")
    # Sequences with nothing required after them may be left out.
    required = max((n + 1 for n, (_, many) in enumerate(leading) if not many), default=0)
    return (
        [text + " = ()" * (n >= required) for n, (text, _) in enumerate(leading)] + optional + last
    )


def passed(op: Op, other: Constructor) -> str:
    """The keyword arguments with which a further constructor calls the main one."""

    def keyword(part: Part) -> str:
        if part.role == "result":
            return result_parameter(op, part)
        return part.view.python_name if part.view else part.python_name

    return ", ".join(f"{keyword(part)}={code}" for part, code in other.given)


def operands(op: Op) -> list[str]:
    return [given(part) for part in op.operands]


def result_types(op: Op) -> str:
    names = ((part, result_parameter(op, part)) for part in op.results)
    return spread((p, f"present({name})" if p.arity == "optional" else name) for p, name in names)


def edges(op: Op) -> list[str]:
    names = ((part, part.python_name) for part in op.successors)
    return [f"({name}, {name}_operands)" if part.is_single else name for part, name in names]
