"""Writes ops, blocks and regions. Generated printers and syntax hooks call the same methods."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, OpaqueAttr, StringAttr, spell_dictionary
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.interned import modules_in_use
from spvdialect.ir.location import Location
from spvdialect.ir.stray_values import reporting_stray_values
from spvdialect.ir.strings import quote, quote_if_needed
from spvdialect.ir.types import OpaqueType, Type, spell_results
from spvdialect.limits import LONG_LINE, MAX_LONG_TEXT
from spvdialect.recursion import Steps, complete
from spvdialect.text.generic import RESOURCES, split_attributes
from spvdialect.text.names import Namer

_REGION = "\0"
"""Encloses a region's number in an op's text, so that nested text is never copied.

Strings escape it.
"""

_MAX_INDENT = 128
"""Deeper nests are not indented further, which keeps their text linear in size."""


_WIDTH = 120


def to_text(
    op: Operation, *, generic: bool = False, debug_info: bool = False, readable: bool = False
) -> str:
    """An op's text: in generic syntax if `generic`, with locations if `debug_info`.

    `readable` is what the commands print: aliases come first, and values have their debug names.
    """
    with reporting_stray_values(op):
        text = Printer(op, generic, debug_info, readable).run()
    resources = ""
    if (_may_exist("elements") and "dense_resource<" in text) or RESOURCES in op.attributes:
        from spvdialect.text.resources import spell_section

        resources = spell_section(op, text)
    if readable and (OpaqueType._layout or OpaqueAttr._layout):  # this process has made one
        from spvdialect.text.opaque import sparing_opaque

        text = sparing_opaque(lambda rest: _with_aliases(rest, debug_info), text)
    elif readable:
        text = _with_aliases(text, debug_info)
    return text + resources


def _may_exist(*modules: str) -> bool:
    return any(f"spvdialect.ir.{module}" in modules_in_use for module in modules)


def _has_long_line(text: str) -> bool:
    """Leaps to the last line break within reach, until there is none."""
    start = 0
    while len(text) - start > _WIDTH:
        start = text.rfind("\n", start, start + _WIDTH + 1) + 1
        if not start:
            return True
    return False


def _with_aliases(text: str, debug_info: bool) -> str:
    before: list[str] = []
    after: list[str] = []
    may_have_any = debug_info or _may_exist("affine", "location_attributes", "rare_attributes")
    if may_have_any and ("affine_" in text or "loc(" in text or "distinct[" in text):
        from spvdialect.text.attribute_aliases import AttributeAliases

        before, text, after = AttributeAliases(text, debug_info).run()
    # Only shaders have aliases for types: other text is matched by tests written for MLIR.
    if "spirv.module" in text and _has_long_line(text):
        from spvdialect.text.aliases import TypeAliases

        aliases = TypeAliases(_WIDTH)
        lines = aliases.shorten(text)
        text = ("\n".join(aliases.definitions) + lines).removeprefix("\n")
    return "\n".join([*before, text, *after])


class Printer:
    def __init__(
        self, root: Operation, generic: bool, debug_info: bool, debug_names: bool = False
    ) -> None:
        scope = root
        while "isolated" not in scope.traits and scope.parent_op is not None:
            scope = scope.parent_op
        self._namer = Namer(scope, generic, debug_names)
        self.names = self._namer.names
        self.indent = ""
        self._name_of = self.names.__getitem__
        self._root = root
        self._generic = generic
        self._debug_info = debug_info
        self._pieces: list[str] = []
        self._long_text = 0
        self._plain_names: dict[str, dict[type, str]] = defaultdict(dict)
        """By the prefix that is left out: how the plain ops that have been met are called."""
        self._pending: list[tuple[Region, bool, bool]] = []

    def run(self) -> str:
        self._whole_op(self._root, "builtin.")
        self._pieces[0] = self._pieces[0].removeprefix("\n")
        return "".join(self._pieces)

    # For ops' own printers.

    def values(self, values: Iterable[Value]) -> str:
        match values:
            case (only,):
                return self.names[only]
        return ", ".join(map(self._name_of, values))

    def types(self, values: Iterable[Value]) -> str:
        match values:
            case (only,):
                return only.type.text
        return ", ".join([value.type.text for value in values])

    def typed_values(self, values: Sequence[Value]) -> str:
        return f"{self.values(values)} : {self.types(values)}"

    def functional_type(self, operands: Sequence[Value], results: Sequence[Value]) -> str:
        return f"({self.types(operands)}) -> {spell_results([r.type for r in results])}"

    def argument(self, value: Value) -> str:
        return f"{self.names[value]}: {value.type.text}{self.location_of(value)}"

    def location_of(self, argument: Value) -> str:
        """What follows an argument, where locations are printed and it has one."""
        place = getattr(argument, "_location", None) if self._debug_info else None
        return _spell_location(place) if place else ""

    def symbol(self, name: Attribute) -> str:
        """A string attribute as the name of a symbol."""
        return f"@{quote_if_needed(name.value)}" if isinstance(name, StringAttr) else name.text

    def short(self, value: Type | Attribute, kind: type) -> str:
        """Without its name, if it is of the class that the op's syntax expects."""
        return getattr(value, "_short") if type(value) is kind else value.text  # noqa: B009

    def edge(self, edge: Edge) -> str:
        block, values = edge
        return f"{self.names[block]}({self.typed_values(values)})" if values else self.names[block]

    def attr_dict(self, op: Operation, shown: Container[str] = (), keyword: str = "") -> str:
        """The attributes that the op's syntax has not `shown`, after a space; or nothing."""
        if not op.attributes:
            return ""
        rest, defaults = [], op.signature.defaults
        for key, value in op.attributes.items():
            if key not in shown and defaults.get(key) is not value and key != RESOURCES:
                rest.append((key, value))
        if not rest:
            return ""
        rest.sort()
        return f"{keyword and ' '}{keyword} {spell_dictionary(rest)}"

    def region(self, region: Region, *, arguments: bool = True, terminators: bool = True) -> str:
        """`{ ... }`. The op's syntax may show the entry's arguments, or imply the terminator."""
        self._pending.append((region, arguments, terminators))
        return f"{_REGION}{len(self._pending) - 1}{_REGION}"

    def short_region(self, region: Region, *, arguments: bool = True) -> str:
        """Without its implied terminator, where that says nothing."""
        last = region.blocks[0].last if len(region.blocks) == 1 else None
        is_needed = last is None or bool(last.operands or last.attributes or last.results)
        if last and not is_needed:
            is_needed = any(block.first for each in last.regions for block in each.blocks)
        return self.region(region, arguments=arguments, terminators=is_needed)

    def one_line_region(self, region: Region) -> str:
        """`{ op }`, for one op without regions whose results an implied terminator takes."""
        ops = region.blocks[0].ops
        first, last = ops[0], ops[-1]
        if self._debug_info or (last is not first and last.attributes):
            return self.region(region)
        try:
            text = first.print(self)
        except Mismatch:
            text = None
        return f"{{ {self.generic_op(first) if text is None else first.name + text} }}"

    def groups(
        self, groups: Iterable[Sequence[Value]], spell: Callable[[Sequence[Value]], str]
    ) -> str:
        return ", ".join([f"({spell(group)})" for group in groups])

    def prop_dict(self, op: Operation, shown: Container[str]) -> str:
        """As `attr_dict`, for the attributes that the op's spec names."""
        others = [
            key for key in op.attributes if key in shown or key not in op.signature.properties
        ]
        text = self.attr_dict(op, others)
        return text and f" <{text[1:]}>"

    def generic_op(self, op: Operation) -> str:
        """An op without its results, in generic syntax."""
        properties, discardable = split_attributes(op)
        text = f"{quote(op.name)}({self.values(op.operands)})"
        if op.successors:
            text += f"[{', '.join([self.names[block] for block in op.successors])}]"
        if properties:
            text += f" <{properties}>"
        if op.regions:
            text += f" ({', '.join([self.region(region) for region in op.regions])})"
        if discardable:
            text += f" {spell_dictionary(sorted(discardable.items()))}"
        return f"{text} : {self.functional_type(op.operands, op.results)}"

    # The walk.

    def _whole_op(self, op: Operation, prefix: str) -> None:
        if rest := self._op(op, "\n", prefix):
            complete(rest)

    def _plain_ops(
        self, op: Operation | None, end: Operation | None, start: str, prefix: str
    ) -> Operation | None:
        """Writes ops of one short line, as most are. Gives the first other one before `end`."""
        write, names = self._pieces.append, self.names
        plain_names = self._plain_names[prefix]
        while op is not end and op is not None:
            name = plain_names.get(type(op))
            try:
                text = op.print(self) if name else None
            except Mismatch:
                text = None
            if text is None or len(text) > LONG_LINE:
                return op
            if results := op.results:
                write(f"{start}{names[results[0]]} = {name}{text}")
            else:
                write(f"{start}{name}{text}")
            op = op.next
        return None

    def _op(self, op: Operation, start: str, prefix: str) -> Steps | None:
        """`start` is a line break and the indent. An op with regions is left to the steps."""
        if op in self._namer.postponed:
            return self._isolated_op(op, start, prefix)
        try:
            text = None if self._generic else op.print(self)
        except Mismatch:
            text = None
        if text is None:
            self._pending.clear()
            name, text = "", self.generic_op(op)
        else:
            name = op.name
            if prefix and name.startswith(prefix) and name.count(".") == 1:
                name = name[len(prefix) :]
            if op.signature.is_plain and not self._debug_info:
                self._plain_names[prefix][type(op)] = name
        results = op.results
        if not results:
            line = f"{start}{name}{text}"
        elif len(results) == 1:
            line = f"{start}{self.names[results[0]]} = {name}{text}"
        else:
            line = f"{start}{self._result_names(results)} = {name}{text}"
        if len(line) > LONG_LINE:
            self._count_long_line(op, line)
        if self._pending:
            return self._with_regions(op, line, not name)
        self._pieces.append(line + _spell_location(op.location) if self._debug_info else line)
        return None

    def _result_names(self, results: Sequence[Value]) -> str:
        """`%0:3`, or `%base, %sizes:2`."""
        name, _, last = self.names[results[-1]].partition("#")
        if last == str(len(results) - 1):
            return f"{name}:{len(results)}"
        counts = Counter([self.names[each].partition("#")[0] for each in results])
        return ", ".join([f"{name}:{n}" if n > 1 else name for name, n in counts.items()])

    def _isolated_op(self, op: Operation, start: str, prefix: str) -> Steps:
        """Its names and lines are kept only while it is written, so their memory is used again."""
        first, outer = len(self._pieces), self._namer.enter(op)
        if rest := self._op(op, start, prefix):
            yield rest
        self._namer.leave(outer)
        if "symbol_table" not in op.traits and len(self.indent) < _MAX_INDENT:
            self._pieces[first:] = ["".join(self._pieces[first:])]

    def _count_long_line(self, op: Operation, line: str) -> None:
        """A type that doubles at each level is short as an alias, but is printed at each use."""
        self._long_text += len(line)
        if self._long_text > MAX_LONG_TEXT:
            raise op.error(f"takes the printed text past the limit of {MAX_LONG_TEXT} characters")

    def _with_regions(self, op: Operation, line: str, is_generic: bool) -> Steps:
        pending, self._pending = self._pending, []
        write, outer = self._pieces.append, self.indent
        parts = iter(line.split(_REGION))
        text = next(parts)
        self.indent = f"{outer}  "[:_MAX_INDENT]
        start, prefix = f"\n{self.indent}", op.default_dialect and f"{op.default_dialect}."
        for number in parts:
            region, arguments, terminators = pending[int(number)]
            write(f"{text}{{")
            blocks = region.blocks
            sources = self._predecessors(blocks) if len(blocks) > 1 else None
            for block in blocks:
                if sources is not None and block is not blocks[0]:
                    comment = _spell_predecessors(sources.get(block))
                    write(f"\n{outer}{self._label(block)}:  // {comment}")
                elif (arguments and block.arguments) or (is_generic and block.first is None):
                    write(f"\n{outer}{self._label(block)}:")
                inner, end = block.first, None if terminators else block.last
                while inner := self._plain_ops(inner, end, start, prefix):
                    if rest := self._op(inner, start, prefix):
                        yield rest
                    inner = inner.next
            text = f"\n{outer}}}{next(parts)}"
        write(text)
        self.indent = outer
        if self._debug_info:
            write(_spell_location(op.location))

    def _label(self, block: Block) -> str:
        if not block.arguments:
            return self.names[block]
        return f"{self.names[block]}({', '.join(map(self.argument, block.arguments))})"

    def _predecessors(self, blocks: list[Block]) -> dict[Block, list[str]]:
        sources: dict[Block, list[str]] = defaultdict(list)
        for block in blocks:
            for successor in block.last.successors if block.last else ():
                sources[successor].append(self.names[block])
        return sources


def _spell_predecessors(names: list[str] | None) -> str:
    if not names:
        return "no predecessors"
    return f"pred: {names[0]}" if len(names) == 1 else f"{len(names)} preds: {', '.join(names)}"


def _spell_location(place: Location) -> str:
    if place.attribute:
        return f" {place.attribute}"
    if not place.is_line:
        return " loc(unknown)"
    return f" loc({quote(place.file or '')}:{place.line}:{place.column})"
