"""The syntax and checks of structured control flow."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.directives import parse_assignments
from spvdialect.hooks.builtin.properties import dense_i64_array
from spvdialect.ir.attributes import Attribute, DenseArrayAttr, unit
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.signature import first_mismatch, types_of
from spvdialect.ir.types import Type, i1, i64, index, spell_types

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer


# Checks.


def _terminator(region: Region, what: str, trait: str = "yields") -> Operation:
    last = region.blocks[0].last
    if last is None or trait not in last.traits:
        name = "scf.yield" if trait == "yields" else "scf.condition"
        raise Mismatch(f"expects the {what} region to terminate with '{name}'")
    return last


def _check_flow(source: str, given: Sequence[Value], target: str, taken: Sequence[Value]) -> None:
    number = first_mismatch(given, taken)
    if number is None:
        return
    if len(given) != len(taken):
        raise Mismatch(f"has {len(given)} {source}, but {len(taken)} {target}")
    raise Mismatch(
        f"has type '{given[number].type}' for #{number} of the {source}, "
        f"but '{taken[number].type}' for that of the {target}"
    )


def _check_branch(op: Operation, region: Region, what: str) -> None:
    if region.blocks[0].arguments:
        raise Mismatch(f"{what} region should have no arguments")
    yielded = _terminator(region, what).operands
    if yielded or op.results:
        _check_flow(f"values yielded by the {what} region", yielded, "results", op.results)


def verify_if(op: Operation) -> None:
    _check_branch(op, op.regions[0], "'then'")
    if op.regions[1].blocks:
        _check_branch(op, op.regions[1], "'else'")
    elif op.results:
        raise Mismatch("must have an else block if defining values")


def verify_for(op: Operation) -> None:
    arguments = op.regions[0].blocks[0].arguments
    if len(op.operands) - 3 != len(op.results):
        raise Mismatch("mismatch in number of loop-carried values and defined values")
    if not arguments or arguments[0].type is not op.operands[0].type:
        raise Mismatch("expected induction variable to be same type as bounds and step")
    _check_flow("initial values", op.operands[3:], "results", op.results)
    _check_flow("region iter_args", arguments[1:], "results", op.results)
    yielded = _terminator(op.regions[0], "body").operands
    _check_flow("yielded values", yielded, "results", op.results)


def verify_while(op: Operation) -> None:
    before, after = op.regions[0].blocks[0].arguments, op.regions[1].blocks[0].arguments
    forwarded = _terminator(op.regions[0], "'before'", "decides").operands[1:]
    yielded = _terminator(op.regions[1], "'after'").operands
    _check_flow("initial values", op.operands, "'before' arguments", before)
    _check_flow("yielded values", yielded, "'before' arguments", before)
    _check_flow("forwarded values", forwarded, "'after' arguments", after)
    _check_flow("forwarded values", forwarded, "results", op.results)


def _cases(op: Operation) -> Sequence[int]:
    cases = op.attributes["cases"]
    assert isinstance(cases, DenseArrayAttr)
    if len(cases.values) != len(op.regions) - 1:
        raise Mismatch(
            f"has {len(op.regions) - 1} case regions but {len(cases.values)} case values"
        )
    return cases.values


def verify_index_switch(op: Operation) -> None:
    seen: set[int] = set()
    _check_branch(op, op.regions[0], "default")
    for case, region in zip(_cases(op), op.regions[1:]):
        if case in seen:
            raise Mismatch(f"has duplicate case value: {case}")
        seen.add(case)
        _check_branch(op, region, f"case {case}")


# Parsing.


def _parse_region(
    parser: Parser, op_class: type[Operation], arguments: Sequence[tuple[int, Type]] = ()
) -> Region:
    """A region whose `scf.yield` may be left out."""
    region = parser.filled_region(op_class, arguments)
    parser.imply_terminator("scf.yield", (region,))
    return region


def _parse_results(parser: Parser) -> list[Type]:
    return parser.result_types() if parser.accept("->") else []


def parse_if(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {}
    condition = parser.resolve(parser.operand(), i1)
    types = _parse_results(parser)
    then = _parse_region(parser, op_class)
    otherwise = _parse_region(parser, op_class) if parser.accept("else") else Region()
    parser.attr_dict(attributes)
    return op_class.create((condition,), types, attributes, regions=(then, otherwise))


def parse_for(parser: Parser, op_class: type[Op]) -> Op:
    attributes: dict[str, Attribute] = {"unsignedCmp": unit} if parser.accept("unsigned") else {}
    counter, bounds = parser.operand(), []
    for keyword in ("=", "to", "step"):
        parser.expect(keyword)
        bounds.append(parser.operand())
    names: Sequence[int] = ()
    initial: Sequence[int] = ()
    types: Sequence[Type] = ()
    if parser.accept("iter_args"):
        names, initial = parse_assignments(parser)
        parser.expect("->")
        types = parser.result_types()
        if len(names) != len(types):
            raise Mismatch("mismatch in number of loop-carried values and defined values")
    type = parser.type() if parser.accept(":") else index
    operands = parser.resolve_all([*bounds, *initial], [type, type, type, *types])
    body = _parse_region(parser, op_class, [(counter, type), *zip(names, types)])
    parser.attr_dict(attributes)
    return op_class.create(operands, types, attributes, regions=(body,))


def parse_while(parser: Parser, op_class: type[Op]) -> Op:
    names, initial = parse_assignments(parser)
    parser.expect(":")
    attributes: dict[str, Attribute] = {}
    type = parser.function_type()
    operands = parser.resolve_all(initial, type.inputs)
    before = parser.region(op_class, list(zip(names, type.inputs)))
    parser.expect("do")
    after = parser.region(op_class)
    parser.attr_dict(attributes, "attributes")
    return op_class.create(operands, type.results, attributes, regions=(before, after))


def parse_index_switch(parser: Parser, op_class: type[Op]) -> Op:
    selector, attributes = parser.resolve(parser.operand(), index), dict[str, Attribute]()
    parser.attr_dict(attributes)
    types = parser.type_list() if parser.accept("->") else []
    cases, regions = [], []
    while parser.accept("case"):
        cases.append(parser.integer())
        if not i64.holds(cases[-1]):
            raise parser.error("integer value too large", parser.position - 1)
        regions.append(_parse_region(parser, op_class))
    parser.expect("default")
    regions.insert(0, _parse_region(parser, op_class))
    attributes["cases"] = dense_i64_array(cases)
    return op_class.create((selector,), types, attributes, regions=tuple(regions))


# Printing. An op that its syntax cannot hold raises Mismatch, and is printed in generic form.


def _only_block(region: Region) -> Block:
    if len(region.blocks) != 1:
        raise Mismatch("expects a region of one block")
    return region.blocks[0]


def _print_region(printer: Printer, region: Region, *, arguments: bool = True) -> str:
    """Leaves out an `scf.yield` that says nothing."""
    last = _only_block(region).last
    if last is None or "yields" not in last.traits:
        raise Mismatch("expects the region to terminate with 'scf.yield'")
    is_needed = bool(last.operands or last.attributes)
    return printer.region(region, arguments=arguments, terminators=is_needed)


def _print_assignments(printer: Printer, names: Sequence[Value], values: Sequence[Value]) -> str:
    _check_flow("arguments", names, "operands", values)
    return ", ".join([f"{printer.names[n]} = {printer.names[v]}" for n, v in zip(names, values)])


def print_if(printer: Printer, op: Operation) -> str | None:
    if op.operands[0].type is not i1:
        return None
    then, otherwise = op.regions
    text = f" {printer.values(op.operands)}"
    if op.results:
        text += f" -> ({printer.types(op.results)})"
    text += f" {_print_region(printer, then)}"
    if otherwise.blocks:
        text += f" else {_print_region(printer, otherwise)}"
    return text + printer.attr_dict(op)


def print_for(printer: Printer, op: Operation) -> str | None:
    arguments, bounds, names = _only_block(op.regions[0]).arguments, op.operands[:3], printer.names
    if first_mismatch(bounds, arguments[:1] * 3) is not None:
        return None
    _check_flow("initial values", op.operands[3:], "results", op.results)
    lower, upper, step = bounds
    text = " unsigned" * ("unsignedCmp" in op.attributes)
    text += f" {names[arguments[0]]} = {names[lower]} to {names[upper]} step {names[step]}"
    if carried := _print_assignments(printer, arguments[1:], op.operands[3:]):
        text += f" iter_args({carried}) -> ({printer.types(op.results)})"
    if arguments[0].type is not index:
        text += f"  : {arguments[0].type}"
    body = _print_region(printer, op.regions[0], arguments=False)
    return f"{text} {body}{printer.attr_dict(op, ('unsignedCmp',))}"


def print_while(printer: Printer, op: Operation) -> str:
    before, after = op.regions
    carried = _print_assignments(printer, _only_block(before).arguments, op.operands)
    return (
        f"{carried and f' ({carried})'} : {printer.functional_type(op.operands, op.results)}"
        f" {printer.region(before, arguments=False)} do {printer.region(after)}"
        f"{printer.attr_dict(op, (), 'attributes')}"
    )


def print_index_switch(printer: Printer, op: Operation) -> str | None:
    if op.operands[0].type is not index:
        return None
    lines = [f" {printer.values(op.operands)}{printer.attr_dict(op, ('cases',))}"]
    lines[0] += f" -> {spell_types(types_of(op.results))} " if op.results else " "
    for case, region in zip(_cases(op), op.regions[1:]):
        lines.append(f"case {case} {printer.region(region)}")
    lines.append(f"default {_print_region(printer, op.regions[0])}")
    return f"\n{printer.indent}".join(lines)
