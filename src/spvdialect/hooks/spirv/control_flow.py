"""The rules and syntax of selections, loops and early exits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.ancestry import child_on_the_way
from spvdialect.ir.attributes import ArrayAttr, Attribute, DenseArrayAttr
from spvdialect.ir.core import Block, Op, Operation
from spvdialect.ir.enums import Enum
from spvdialect.ir.signature import first_mismatch, types_of
from spvdialect.ir.types import i32, spell_types

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect.text.printer import Printer

_PARAMETERS = "loop_parameters"


def verify_in_function(op: Operation) -> None:
    # A construct makes this check itself, so what is inside one need climb no further.
    parent = op.parent_op
    while parent is not None and "symbol_table" not in (traits := parent.traits):
        if "in_function" in traits or "function" in traits:
            return
        parent = parent.parent_op
    raise Mismatch("must appear in a function-like op's block")


def parse_weights(parser: Parser) -> Attribute:
    return ArrayAttr(tuple(parser.delimited("[", lambda: parser.number(i32), "]")))


def print_weights(printer: Printer, weights: Attribute) -> str:
    assert isinstance(weights, ArrayAttr)
    return f"[{', '.join(weight.bare for weight in weights)}]"


def parse_construct(parser: Parser, op_class: type[Op]) -> Op:
    """`control(Unroll) -> i32 { ... }`, of which only the region is required."""
    attributes = op_class.signature.defaults.copy()
    if parser.accept("control"):
        ((key, default),) = attributes.items()
        assert isinstance(default, Enum)
        parser.expect("(")
        attributes[key] = parser.keyword_enum(type(default))
        if "loop" in op_class.traits and parser.accept(","):
            attributes[_PARAMETERS] = ArrayAttr(tuple(parser.separated(lambda: parser.number(i32))))
        parser.expect(")")
    types = parser.separated(parser.type) if parser.accept("->") else ()
    return op_class.create((), types, attributes, regions=(parser.region(op_class),))


def print_construct(printer: Printer, op: Operation) -> str | None:
    attributes, defaults, text = op.attributes, op.signature.defaults, ""
    if attributes != defaults:
        (key,) = defaults
        if attributes.keys() - {key, _PARAMETERS}:
            return None
        parameters = attributes.get(_PARAMETERS)
        items = [attributes[key], *(parameters if isinstance(parameters, ArrayAttr) else ())]
        if items != [defaults[key]]:
            text = f" control({', '.join(item.bare for item in items)})"
    if op.results:
        text += f" -> {printer.types(op.results)}"
    return f"{text} {printer.region(op.regions[0])}"


def _check_merge_block(op: Operation) -> None:
    blocks = op.regions[0].blocks
    last = blocks[-1]
    if last.first is None:
        raise Mismatch("has an empty block: expect at least a terminator")
    if "merge" not in last.first.traits:
        raise Mismatch("last block must be the merge block with only one 'spirv.mlir.merge' op")
    for block in blocks:
        if block.last and "merge" in block.last.traits and block is not last:
            raise Mismatch("should not have 'spirv.mlir.merge' op outside the merge block")
    if blocks[0].arguments:
        raise Mismatch("entry block cannot have arguments")


def verify_selection(op: Operation) -> None:
    blocks = op.regions[0].blocks
    if not blocks:
        _check_no_results(op)
        return
    _check_merge_block(op)
    if len(blocks) == 1:
        raise Mismatch("must have a selection header block")


def _check_no_results(op: Operation) -> None:
    if op.results:
        raise Mismatch("with an empty region cannot have results")


def verify_loop(op: Operation) -> None:
    blocks = op.regions[0].blocks
    _check_parameters(op)
    if not blocks:
        _check_no_results(op)
        return
    _check_merge_block(op)
    if len(blocks) == 1:
        raise Mismatch("must have an entry block branching to the loop header block")
    if len(blocks) == 2:
        raise Mismatch("must have a loop header block branched from the entry block")
    entry, header = blocks[:2]
    if entry.successors != (header,) or not entry.first or "jump" not in entry.first.traits:
        raise Mismatch("entry block must only have one 'spirv.Branch' op to the second block")
    if len(blocks) == 3:
        raise Mismatch("requires a loop continue block branching to the loop header block")
    if header not in blocks[-2].successors:
        raise Mismatch(
            "second to last block must be the loop continue block "
            "that branches to the loop header block"
        )
    for block in blocks[1:-2]:
        if header in block.successors:
            raise Mismatch(
                "can only have the entry and loop continue block branching to the loop header block"
            )


def _check_parameters(op: Operation) -> None:
    control, parameters = op.attributes["loop_control"], op.attributes.get(_PARAMETERS)
    assert isinstance(control, Enum)
    given = len(parameters.elements) if isinstance(parameters, ArrayAttr) else 0
    # Some vendors' bits announce more words than the grammar lists.
    if given < len(control.parameters) or (given and not control.parameters):
        raise Mismatch(
            f"control {control.name} takes {len(control.parameters)} values, but has {given}"
        )


def verify_merge(op: Operation) -> None:
    construct = op.parent_op
    assert construct is not None
    if first_mismatch(op.operands, construct.results) is not None:
        raise Mismatch(
            f"yields ({spell_types(types_of(op.operands))}), "
            f"but '{construct.name}' has results ({spell_types(types_of(construct.results))})"
        )


def verify_merge_hint(op: Operation) -> None:
    labels, control = op.attributes["labels"], op.attributes["control"]
    assert isinstance(labels, DenseArrayAttr) and isinstance(control, DenseArrayAttr)
    if len(labels.values) not in (1, 2) or not control.values:
        raise Mismatch("needs one or two labels, and a control mask")
    if op.next is None or not op.next.successors:
        raise Mismatch("must stand directly before a branch")


def _block_from_end(construct: Operation | None, distance: int) -> Block | None:
    blocks = construct.regions[0].blocks if construct else []
    return blocks[-distance] if len(blocks) > distance else None


def loop_merge(op: Operation) -> Block | None:
    return _block_from_end(op.enclosing("loop"), 1)


def loop_continue(op: Operation) -> Block | None:
    return _block_from_end(op.enclosing("loop"), 2)


def _is_no_plain_selection(op: Operation, _: None) -> bool:
    if "selection" not in op.traits:
        return True
    chooser = op.regions[0].entry.last
    return chooser is not None and "multiway" in chooser.traits


def switch_merge(op: Operation) -> Block | None:
    """A switch cannot be left from inside a loop that it holds."""
    child = child_on_the_way(op, _is_no_plain_selection, None)
    construct = child and child.parent_op
    return _block_from_end(construct, 1) if construct and "selection" in construct.traits else None


def _stops_exit(op: Operation, target: Block) -> bool:
    return op is target.parent_op or "exit_target" not in op.traits


def verify_exit(op: Operation) -> None:
    target = op.exit_target()
    if target is None:
        raise Mismatch("expects to be nested in a switch, with no loop in between")
    holder = child_on_the_way(op, _stops_exit, target)
    if holder is None or holder.parent_op is not target.parent_op:
        raise Mismatch("can leave only selections on the way to its target")
    if holder.parent is target:
        raise Mismatch("cannot stand inside the block that it goes to")
    if first_mismatch(op.operands, target.arguments) is not None:
        raise Mismatch(
            f"passes ({spell_types(types_of(op.operands))}), "
            f"but its target block takes ({spell_types(types_of(target.arguments))})"
        )
