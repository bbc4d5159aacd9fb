"""The syntax and checks of `gpu.launch`, and the kernel that a `gpu.launch_func` names."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from spvdialect.errors import Mismatch
from spvdialect.hooks.builtin.directives import parse_assignments, print_assignments
from spvdialect.hooks.gpu.attributions import (
    check_attributions,
    parse_attributions,
    print_attributions,
)
from spvdialect.hooks.gpu.tokens import parse_async, print_async, token_type
from spvdialect.ir import checks
from spvdialect.ir.attributes import Attribute, SymbolRefAttr, unit
from spvdialect.ir.core import Op, Operation
from spvdialect.ir.dialect_attributes import CONTAINER_MODULE
from spvdialect.ir.functions import function_type_of
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbols import symbol_in
from spvdialect.ir.types import i32, index, spell_types
from spvdialect.types.gpu_attributes import KERNEL, WORKGROUP_COUNT, launch_sizes

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_SHARED_BYTES = "dynamic_shared_memory_size"
_NAMES = ("module", "function")


class _Level(NamedTuple):
    """Where the three ids, sizes and operands of a clause begin, among those of their kind."""

    ids: int
    sizes: int
    operands: int


_LEVELS = {"clusters": _Level(12, 15, 6), "blocks": _Level(0, 6, 0), "threads": _Level(3, 9, 3)}


def parse_launch(parser: Parser, op_class: type[Op]) -> Op:
    token, dependencies = parse_async(parser)
    count = 9 if parser.at("clusters") else 6
    sizes, names, attributes = [0] * count, [0] * 2 * count, dict[str, Attribute]()
    for keyword, level in _LEVELS.items():
        if level.operands < count:
            _parse_level(parser, keyword, names, sizes)
    shared_bytes = [parser.operand()] if parser.accept(_SHARED_BYTES) else []
    for key in filter(parser.accept, _NAMES):
        parser.expect("(")
        attributes[key] = SymbolRefAttr(parser.symbol_name())
        parser.expect(")")
    owned = parse_attributions(parser, op_class, attributes)
    operands = (
        *[parser.resolve(each, token_type()) for each in dependencies],
        *[parser.resolve(each, index) for each in sizes],
        *[parser.resolve(each, i32) for each in shared_bytes],
    )
    body = parser.region(op_class, [(name, index) for name in names] + owned)
    parser.attr_dict(attributes)
    segments = (len(dependencies), *[int(n < count) for n in range(9)], len(shared_bytes))
    return op_class.create(operands, token, attributes, (), (body,), segments)


def _parse_level(parser: Parser, keyword: str, names: list[int], sizes: list[int]) -> None:
    """`blocks(%x, %y, %z) in (%a = %1, %b = %2, %c = %3)`."""
    level, start = _LEVELS[keyword], parser.position
    parser.expect(keyword)
    ids = parser.delimited("(", parser.operand, ")")
    parser.expect("in")
    size_names, operands = parse_assignments(parser)
    if not len(ids) == len(operands) == 3:
        raise parser.error(f"'{keyword}' needs three ids and three sizes", start)
    names[level.ids : level.ids + 3] = ids
    names[level.sizes : level.sizes + 3] = size_names
    sizes[level.operands : level.operands + 3] = operands


def print_launch(printer: Printer, op: Operation) -> str | None:
    check_attributions(op)
    dependencies, *_, shared_bytes = op.operand_groups
    sizes, arguments = launch_sizes(op), op.regions[0].entry.arguments
    is_usual = all(each.type is index for each in (*sizes, *arguments[: 2 * len(sizes)]))
    # MLIR reads dependencies only after `async`.
    if not is_usual or len(sizes) % 3 or (dependencies and not op.results):
        return None
    pieces = [print_async(printer, types_of(op.results), dependencies)] * len(op.results)
    for keyword, level in _LEVELS.items():
        if operands := sizes[level.operands :][:3]:
            ids = printer.values(arguments[level.ids :][:3])
            assigned = print_assignments(printer, arguments[level.sizes :][:3], operands)
            pieces.append(f"{keyword}({ids}) in {assigned}")
    pieces += [f"{_SHARED_BYTES} {printer.names[each]}" for each in shared_bytes]
    pieces += [f"{key}({op.attributes[key]})" for key in _NAMES if key in op.attributes]
    body = printer.region(op.regions[0], arguments=False)
    attr_dict = printer.attr_dict(op, (*_NAMES, WORKGROUP_COUNT))
    return f" {' '.join(pieces)}{print_attributions(printer, op)} {body}{attr_dict}"


def verify_launch(op: Operation) -> None:
    check_attributions(op)
    for last in (block.last for block in op.regions[0].blocks):
        if last and not last.successors and last.name != "gpu.terminator":
            raise Mismatch(f"needs 'gpu.terminator' or a branch to end a block, not '{last.name}'")


def verify_launch_func(op: Operation) -> None:
    module = next((each for each in op.ancestors() if each.name == "builtin.module"), None)
    if module is None or module.attributes.get(CONTAINER_MODULE) is not unit:
        raise Mismatch(f"must stand in a module with the attribute '{CONTAINER_MODULE}'")
    # As in MLIR, a launch that stands deeper may name a kernel that is yet to come.
    if op.parent_op and op.parent_op.parent_op is module:
        _check_kernel(op, module)


def _check_kernel(op: Operation, module: Operation) -> None:
    name = checks.as_a(op.attributes["kernel"], SymbolRefAttr)
    holder = kernel = symbol_in(module, name.name)
    if holder is None or holder.name not in ("gpu.module", "gpu.binary"):
        raise Mismatch(f"finds no 'gpu.module' or 'gpu.binary' named '{name.name}'")
    if holder.name == "gpu.binary":
        return
    for nested in name.nested:
        kernel = kernel and symbol_in(kernel, nested)
    if kernel is None or "function" not in kernel.traits:
        if any("unregistered" in each.traits for each in holder.regions[0].entry.ops):
            return  # it may be one of those
        raise Mismatch(f"finds no function {name}")
    if kernel.attributes.get(KERNEL) is not unit:
        raise Mismatch(f"launches {name}, which is no kernel")
    # A kernel of another dialect has been lowered, and may take its arguments otherwise.
    given, wanted = tuple(types_of(op.operand_groups[-2])), function_type_of(kernel).inputs
    if kernel.name == "gpu.func" and given != tuple(wanted):
        raise Mismatch(f"passes ({spell_types(given)}), but {name} takes ({spell_types(wanted)})")
