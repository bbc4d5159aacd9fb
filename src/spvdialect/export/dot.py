"""Draws functions' control flow in Graphviz's DOT language."""

from __future__ import annotations

from collections.abc import Iterable

from spvdialect.analysis.debug_names import name_of
from spvdialect.ir.ancestry import fixed_nesting
from spvdialect.ir.attributes import DenseAttr
from spvdialect.ir.core import Block, Operation
from spvdialect.ir.strings import printable
from spvdialect.ir.symbols import symbol_name
from spvdialect.recursion import recursive
from spvdialect.text.printer import Printer

_MAX_LINES, _MAX_COLUMNS = 10, 64

_FUNCTION = 'style=rounded; color="#555555"'
_LOOP = 'style="rounded,filled"; color="#3b6fb6"; fillcolor="#e6effb"'
_SELECTION = 'style="rounded,filled"; color="#b8860b"; fillcolor="#fdf5df"'
_EXIT = 'color="#c62828", fontcolor="#c62828", penwidth=1.5'
_BACK_EDGE = 'color="#3b6fb6", constraint=false'


def to_dot(functions: Iterable[Operation]) -> str:
    """One graph, with a cluster for each function and, inside it, for each construct."""
    with fixed_nesting():
        drawing = _Drawing()
        for function in functions:
            drawing.add_function(function)
        return drawing.finish()


def _quoted(*lines: str, end: str = "") -> str:
    """Graphviz reads backslashes and HTML entities in a label; neither may come from a name."""
    short = (text if len(text) <= _MAX_COLUMNS else f"{text[:_MAX_COLUMNS]}..." for text in lines)
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "".join(printable(text).translate(escapes) + end for text in short) + '"'


class _LinePrinter(Printer):
    def line(self, op: Operation) -> str:
        """The op's first line, with the names that values and blocks have in the whole text."""
        self._pieces = []
        self._whole_op(op, "spirv.")
        return "".join(self._pieces)[1:].partition("\n")[0]


class _Drawing:
    """A node is a run of ops: a block's first, or the one that follows a construct."""

    _printer: _LinePrinter

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._edges: list[str] = []  # an edge inside a cluster would pull both its ends in
        self._ids: dict[Block | Operation, int] = {}

    def finish(self) -> str:
        head = [
            "digraph control_flow {",
            'graph [fontname="Helvetica", fontsize=11, labeljust=l];',
            'node [shape=box, style=filled, fillcolor=white, fontname="Courier", fontsize=10];',
            'edge [fontname="Helvetica", fontsize=10];',
        ]
        return "\n".join([*head, *self._lines, *self._edges, "}\n"])

    def add_function(self, function: Operation) -> None:
        self._printer = _LinePrinter(function, generic=False, debug_info=False)
        self._add_cluster(function, name_of(function) or f"@{symbol_name(function)}", _FUNCTION)

    def _id(self, key: Block | Operation) -> int:
        return self._ids.setdefault(key, len(self._ids))

    def _add_cluster(self, op: Operation, title: str, style: str) -> None:
        self._lines += [f"subgraph cluster_{self._id(op)} {{", f"label={_quoted(title)}; {style};"]
        for block in op.regions[0].blocks:
            self._add_block(block)
        self._lines.append("}")

    def _add_block(self, block: Block) -> None:
        node: Block | Operation = block
        title, run = self._printer.names[block] + _role(block), list[Operation]()
        for op in block.ops:
            if "exit_target" in op.traits and op.regions[0].blocks:
                self._add_node(node, title, run)
                self._add_construct(op, node)
                node, title, run = op, f"{self._printer.names[block]}, the rest", []
            elif op.regions and not op.name.startswith("spirv."):
                raise op.error("cannot be drawn: convert it to the spirv dialect first")
            else:
                run.append(op)
        self._add_node(node, title, run)
        if block.last:
            self._add_edges(node, block.last)

    @recursive
    def _add_construct(self, op: Operation, before: Block | Operation) -> None:
        blocks = op.regions[0].blocks
        is_loop = "loop" in op.traits
        title = "loop" if is_loop else "switch" if _is_switch(blocks[0].last) else "selection"
        self._add_cluster(op, title, _LOOP if is_loop else _SELECTION)
        self._add_edge(before, blocks[0])
        self._add_edge(blocks[-1], op)

    def _add_node(self, node: Block | Operation, title: str, run: list[Operation]) -> None:
        left_out = len(run) - _MAX_LINES
        shown = run if left_out < 2 else [*run[: _MAX_LINES // 2], *run[-_MAX_LINES // 2 :]]
        lines = [self._printer.line(op) for op in shown]
        if shown is not run:
            lines.insert(_MAX_LINES // 2, f"... {left_out} more ops")
        label = _quoted(title, *lines, end="\\l")
        style = f", {_EXIT}" if run and _leaves_early(run[-1]) else ""
        self._lines.append(f"n{self._id(node)} [label={label}{style}];")

    def _add_edges(self, node: Block | Operation, terminator: Operation) -> None:
        if target := terminator.exit_target():
            label = _quoted(terminator.name.rpartition(".")[2].replace("_", " "))
            self._add_edge(node, target, f"label={label}", "style=dashed", _EXIT)
        for successor, case in zip(terminator.successors, _cases(terminator)):
            settings = [f"label={_quoted(case)}"] if case else []
            if _role(successor) == " (header)" and terminator.parent is not _first(successor):
                settings.append(_BACK_EDGE)
            self._add_edge(node, successor, *settings)

    def _add_edge(self, start: Block | Operation, end: Block | Operation, *settings: str) -> None:
        listed = f" [{', '.join(settings)}]" if settings else ""
        self._edges.append(f"n{self._id(start)} -> n{self._id(end)}{listed};")


def _first(block: Block) -> Block | None:
    return block.parent.entry if block.parent else None


def _is_switch(op: Operation | None) -> bool:
    return op is not None and "multiway" in op.traits


def _role(block: Block) -> str:
    construct = block.parent_op
    if construct is None or "exit_target" not in construct.traits:
        return ""
    blocks = construct.regions[0].blocks
    roles = (
        {blocks[1]: " (header)", blocks[-2]: " (continue)"} if "loop" in construct.traits else {}
    )
    return " (merge)" if block is blocks[-1] else roles.get(block, "")


def _leaves_early(op: Operation) -> bool:
    """An early exit, or a return or kill from inside a construct."""
    parent = op.parent_op
    ends_the_flow = "terminator" in op.traits and not op.successors and "merge" not in op.traits
    is_nested = parent is not None and "exit_target" in parent.traits
    return ends_the_flow and is_nested and "unreached" not in op.traits


def _cases(terminator: Operation) -> list[str]:
    if _is_switch(terminator):
        literals = terminator.attributes.get("literals")
        cases = literals.elements if isinstance(literals, DenseAttr) else []
        return ["default", *[case.bare for case in cases]]
    count = len(terminator.successors)
    return ["true", "false"] if count == 2 else [""] * count
