"""Reads ops, blocks and regions. Generated parsers and syntax hooks call the same methods."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spvdialect.collector import collector_paused
from spvdialect.errors import Diagnostic, Mismatch
from spvdialect.ir import registry
from spvdialect.ir.attributes import Attribute
from spvdialect.ir.core import Block, Edge, Operation, Region, Value
from spvdialect.ir.depth import at_level
from spvdialect.ir.location import Location
from spvdialect.ir.registry import in_module
from spvdialect.ir.types import FunctionType, Type
from spvdialect.text.format_parser import FormatParser
from spvdialect.text.generic import RESOURCES, complete_properties, from_generic_parts
from spvdialect.text.lexer import END, Source
from spvdialect.text.long_lists import refuse_long_lists
from spvdialect.text.moulds import NAME_AFTER_RESULT, learn
from spvdialect.text.type_parser import PARTLY_KNOWN

_UNPREFIXED = ("builtin", "func")


def parse(
    text: str,
    *,
    filename: str = "<string>",
    allow_unregistered: bool = False,
    implicit_module: bool = True,
) -> Operation:
    """Reads MLIR text, without verifying it.

    The ops are put in a `builtin.module` unless they are one. With `implicit_module` off, the
    text must hold a single op, which is returned.
    """
    source = Source(text.removeprefix("\ufeff"), filename)
    return parse_source(source, allow_unregistered, implicit_module)


def parse_source(source: Source, allow_unregistered: bool, implicit_module: bool) -> Operation:
    refuse_long_lists(source)
    with collector_paused():
        try:
            return _read(Parser(source, allow_unregistered), implicit_module)
        except _BeyondOurOps:
            return _read(Parser(source, allow_unregistered, PARTLY_KNOWN), implicit_module)


class _BeyondOurOps(Exception):
    """A generic op of a partly known dialect has a form that our class for it lacks.

    Such ops name and enclose one another, so then all of them must count as unregistered.
    """


def _read(parser: Parser, implicit_module: bool) -> Operation:
    root = _root_of(parser.file(), parser.source, implicit_module)
    try:
        for op in parser.partly_known:
            op.verify_self()
    except (Diagnostic, Mismatch):
        raise _BeyondOurOps from None
    if parser.resources and root.name == "builtin.module":
        root.attributes[RESOURCES] = parser.resources
    return root


def _root_of(block: Block, source: Source, implicit_module: bool) -> Operation:
    only = block.first if block.first is block.last else None
    if only is not None and (only.name == "builtin.module" or not implicit_module):
        return only.detach()
    if not implicit_module:
        message = f"source must contain a single top-level operation, found: {len(block.ops)}"
        raise Diagnostic(source.locate(0), message)
    module = in_module(block.ops)
    module.origin = source
    return module


class Parser(FormatParser):
    def __init__(
        self, source: Source, allow_unregistered: bool = False, opaque: tuple[str, ...] = ()
    ) -> None:
        """A generic op whose name starts with one of `opaque` counts as unregistered."""
        super().__init__(source, allow_unregistered)
        self._opaque = opaque
        self.partly_known: list[Operation] = []
        self._op_classes: dict[str, type[Operation]] = {}
        self._blocks: dict[str, Block] = {}
        self._undefined_blocks: dict[str, int] = {}
        self._located: list[tuple[Operation | Value, str, int]] = []
        """What has its location from an alias, with that and its position."""
        self._argument_locations: dict[int, tuple[Location | str, int]] = {}
        self.resources: Attribute | None = None
        self._default_dialect = ""
        self._unchecked: list[int] = []

    def file(self) -> Block:
        block, sections = Block(), dict[int, int]()
        text = self.source.text
        if text.find("{-#", 0, text.rfind("#") + 1) >= 0:  # one character is found far sooner
            from spvdialect.text.resources import take_sections

            sections, self.resources = take_sections(self)
        while True:
            self._ops(block)
            if self.at(END):
                break
            if self.position in sections:
                self.position = sections[self.position]
            elif self.peek()[0] in "#!":
                self._alias()
            else:
                raise self.error("expected operation name in quotes")
        self._check_values_defined(0)
        self._check_blocks_defined()
        for owner, alias, position in self._located:
            self._locate(owner, self._aliased_location(alias, position), position)
        return block

    def _alias(self) -> None:
        name = self.peek()
        if "." in name or len(name) < 2:
            raise self.error("an alias needs a name without a '.'")
        if name in self._types or name in self._attributes:
            raise self.error(f"redefinition of alias id '{name[1:]}'")
        self.position += 1
        self.expect("=")
        if name[0] == "!":
            self._types[name] = self.type()
        else:
            self._attributes[name] = self.typed_attribute()

    def _aliased_location(self, alias: str, position: int) -> Location:
        from spvdialect.text.locations import as_location

        if alias not in self._attributes:
            raise self.error("operation location alias was never defined", position)
        try:
            return as_location(self._attributes[alias]).location
        except Mismatch as mismatch:
            raise self.error(str(mismatch), position) from None

    # Ops.

    def _ops(self, block: Block) -> None:
        """Reads ops up to a token that cannot start one."""
        tokens, lines = self.tokens, self._lines
        while True:
            line = lines[self.position]
            if line is not None and line.mould is not None:
                self._repeated_ops(block)
            if tokens[self.position][:1] in "}^#!{":  # also true of END
                return
            self._op(block)

    def _repeated_ops(self, block: Block) -> None:
        """Reads lines for as long as they have a mould and all is in order. Most ops come here."""
        tokens, lines, values, source = self.tokens, self._lines, self._values, self.source
        undefined, start = self._undefined_values, self.position
        line = lines[start]
        while line is not None and (mould := line.mould) is not None:
            end = start + line.length
            line = lines[end]
            if line is None:  # the op may go on
                break
            operands: tuple[Value, ...] = ()
            try:
                for place, type in mould.operands:
                    value = values[tokens[start + place]]
                    if value.type is not type:
                        raise KeyError
                    operands += (value,)
            except KeyError:  # no such value of that type
                break
            successors: tuple[Block, ...] = ()
            if mould.successor_places:
                for place in mould.successor_places:
                    successors += (self._block_named(start + place),)
            name_at = start + mould.name_place
            result = mould.op.append_to(block, operands, successors, source, name_at)
            if result is not None:
                name = tokens[start]
                if undefined or "#" in name or values.setdefault(name, result) is not result:
                    self.define(start, result)
            start = end
        self.position = start

    def _op(self, block: Block) -> None:
        tokens, start = self.tokens, self.position
        names: Sequence[tuple[int, int]] = ()
        if tokens[start][0] != "%":
            name_at = start
        elif tokens[start + 1] == "=":
            name_at = start + NAME_AFTER_RESULT
        else:
            names = self.separated(self._result_name)
            self.expect("=")
            name_at = self.position
        self.position, self.is_repeatable = name_at + 1, True
        op_class = self._op_classes.get(tokens[name_at])
        try:
            op = op_class.parse(self) if op_class else self._unfamiliar_op(name_at)
        except Mismatch as mismatch:
            raise self._op_error(name_at, mismatch) from None
        op.origin = self.source
        op.position = name_at
        if self._unchecked and self._unchecked[-1] > name_at:
            self._check_parts(op)
        block.append(op)
        if name_at != start:
            if names or len(op.results) != 1:
                self._define_results(op, start, names)
            else:
                self.define(start, op.results[0])
        if self._undefined_values and "isolated" in op.traits:
            self._check_values_defined(name_at)
        line = self._lines[start]
        if tokens[self.position] == "loc":
            self._locate(op, *self._location_here())
        elif line is not None and start + line.length == self.position and self.is_repeatable:
            # At the 2nd time, the 4th, the 8th...: a line may never come again, or never do.
            times = line.times_parsed = line.times_parsed + 1
            if times > 1 and line.mould is None and times.bit_count() == 1:
                line.mould = learn(op, tokens[start : self.position], self._values, self._blocks)

    def _op_error(self, name_at: int, mismatch: Mismatch) -> Diagnostic:
        name = self.tokens[name_at].strip('"')
        return self.error(f"'{name}' op {mismatch}", name_at)

    def _check_parts(self, op: Operation) -> None:
        """A dictionary can hold anything, so the op that had one is checked before it is used."""
        while self._unchecked and self._unchecked[-1] > op.position:
            self._unchecked.pop()
        try:
            complete_properties(op.signature, op.attributes)
            op.signature.check(op)
        except Mismatch as mismatch:
            raise op.error(str(mismatch)) from None

    def _location_here(self) -> tuple[Location | str, int]:
        start = self.position
        return self.location(), start

    def _locate(self, owner: Operation | Value, found: Location | str, position: int) -> None:
        if isinstance(found, str):
            self._located.append((owner, found, position))
        elif isinstance(owner, Value):
            owner._location = found
        else:
            owner.origin = found

    def _result_name(self) -> tuple[int, int]:
        name = self.operand()
        count = self.integer() if self.accept(":") else 1
        if count < 1:
            raise self.error("expected named operation to have at least 1 result", name)
        return name, count

    def _define_results(self, op: Operation, start: int, names: Sequence[tuple[int, int]]) -> None:
        """`names` has the position and count of each, if they have been read."""
        if not names:
            end, self.position = self.position, start
            names, self.position = [self._result_name()], end
        named = sum([count for _, count in names])
        if not op.results:
            raise self.error("cannot name an operation with no results", start)
        if named != len(op.results):
            message = (
                f"operation defines {len(op.results)} results but was provided {named} to bind"
            )
            raise self.error(message, start)
        results = iter(op.results)
        for name, count in names:
            self.define(name, next(results))
            for number in range(1, count):
                self.define(name, next(results), f"#{number}")

    def _unfamiliar_op(self, name_at: int) -> Operation:
        token = self.tokens[name_at]
        if token[:1] == '"':
            self.position = name_at
            return self.generic_op()
        if not (token[:1].isalpha() or token[:1] == "_"):
            raise self.error("expected operation name in quotes", name_at)
        if "." in token:
            op_class = registry.find_op(token)
            if op_class:
                self._op_classes[token] = op_class
        elif not (op_class := self._op_classes.get(key := f"{self._default_dialect} {token}")):
            names = (f"{dialect}.{token}" for dialect in (self._default_dialect, *_UNPREFIXED))
            op_class = next((registry.find_op(n) for n in names if registry.has_op(n)), None)
            if op_class:
                self._op_classes[key] = op_class
        if op_class is None:
            raise self.error(f"custom op '{token}' is unknown", name_at)
        return op_class.parse(self)

    def generic_op(self) -> Operation:
        name_at = self.position
        op_class = self._generic_class(self.string(), name_at)
        operands = self.delimited("(", self.operand, ")")
        successors = self.delimited("[", self.successor, "]") if self.at("[") else []
        properties: Attribute | None = None
        if self.accept("<"):
            properties = self.typed_attribute()
            self.expect(">")
        regions = self.delimited("(", lambda: self.region(op_class), ")") if self.at("(") else []
        attributes = self.dictionary() if self.at("{") else {}
        self.expect(":")
        if not (self.at("(") or isinstance(self._types.get(self.peek()), FunctionType)):
            raise self.expected("function type")
        type = self.function_type()
        if len(type.inputs) != len(operands):
            wanted = f"{len(operands)} operand type{'s' * (len(operands) != 1)}"
            raise self.error(f"expected {wanted} but had {len(type.inputs)}", self.position - 1)
        values = self.resolve_all(operands, type.inputs)
        parts = op_class, values, type.results, properties, attributes, successors, regions
        if self.allow_unregistered and not self._opaque and op_class.name.startswith(PARTLY_KNOWN):
            op = self._partly_known_op(lambda: from_generic_parts(*parts), {*attributes})
        else:
            op = from_generic_parts(*parts)
        op.origin, op.position = self.source, name_at
        return op

    def _partly_known_op(self, make: Callable[[], Operation], discardable: set[str]) -> Operation:
        try:
            op = make()
        except Mismatch:
            raise _BeyondOurOps from None
        properties = op.attributes.keys() - discardable - op.signature.properties.keys()
        if properties and "unregistered" not in op.traits:
            raise _BeyondOurOps
        self.partly_known.append(op)
        self.is_repeatable = False
        return op

    def _generic_class(self, name: str, name_at: int) -> type[Operation]:
        if not name.startswith(self._opaque) and (op_class := registry.find_op(name)):
            return op_class
        dialect = name.partition(".")[0]
        if not name:
            raise self.error("empty operation name is invalid", name_at)
        if "\0" in name:
            raise self.error("null character not allowed in operation name", name_at)
        if registry.is_registered(dialect) and not self.allow_unregistered:
            message = f"unregistered operation '{name}' found in dialect ('{dialect}')"
            raise self.error(f"{message} that does not allow unknown operations", name_at)
        if not self.allow_unregistered:
            raise self.error(
                "operation being parsed with an unregistered dialect. "
                "If this is intended, please use -allow-unregistered-dialect",
                name_at,
            )
        return registry.unregistered_op(name)

    def attr_dict(self, attributes: dict[str, Attribute], keyword: str = "") -> None:
        """Adds the optional `{...}` of a custom syntax to `attributes`."""
        if self.tokens[self.position] != (keyword or "{"):
            return
        self.position += bool(keyword)
        start = self.position
        for name, value in self.dictionary().items():
            if "." not in name:  # it may be one of the op's own
                self._unchecked.append(start)
            if attributes.setdefault(name, value) is not value:
                raise self.error(f"attribute '{name}' occurs more than once", start)

    def prop_dict(self, attributes: dict[str, Attribute]) -> None:
        """The same for `<{...}>`."""
        if self.peek(1) == "{" and self.accept("<"):
            self.attr_dict(attributes)
            self.expect(">")

    def check_later(self) -> None:
        """For a syntax that leaves required attributes to its dictionary."""
        self._unchecked.append(self.position)

    # Blocks and regions.

    def successor(self) -> Block:
        name = self.tokens[self.position]
        if name[:1] != "^" or name == "^":
            raise self.expected("block name")
        self.position += 1
        return self._block_named(self.position - 1)

    def _block_named(self, position: int) -> Block:
        name = self.tokens[position]
        block = self._blocks.get(name)
        if block is None:
            block = self._blocks[name] = Block()
            self._undefined_blocks[name] = position
        return block

    def edge(self) -> Edge:
        """`^block`, or `^block(%a : i32)`."""
        block = self.successor()
        if self.tokens[self.position] != "(":
            return block, ()
        self.position += 1
        values = self.typed_operands()
        self.expect(")")
        return block, values

    def edges(self) -> list[Edge]:
        return self.separated(self.edge) if self.peek()[:1] == "^" else []

    def regions(self, owner: type[Operation]) -> list[Region]:
        return self.separated(lambda: self.region(owner)) if self.at("{") else []

    def argument(self) -> tuple[int, Type]:
        """`%name: type`, as a block or a function declares it."""
        name = self.operand()
        self.expect(":")
        type = self.type()
        if self.tokens[self.position] == "loc":
            self.argument_location(name)
        return name, type

    def argument_location(self, name: int | None = None) -> None:
        """Reads a `loc(...)` if one comes, for the argument whose name stands at `name`."""
        if self.at("loc"):
            found = self._location_here()
            if name is not None:
                self._argument_locations[name] = found

    skip_location = argument_location

    def _add_argument(self, block: Block, name: int, type: Type) -> None:
        value = block.add_argument(type)
        self.define(name, value)
        if name in self._argument_locations:
            self._locate(value, *self._argument_locations.pop(name))

    def region(self, owner: type[Operation], arguments: Sequence[tuple[int, Type]] = ()) -> Region:
        """`{ ... }`. `arguments` are the entry block's, where the op's own syntax named them."""
        return at_level(self._depth, self._region)(owner, arguments)

    def _region(self, owner: type[Operation], arguments: Sequence[tuple[int, Type]]) -> Region:
        self.expect("{")
        self.descend()
        tokens, values, visible = self.tokens, self._values, len(self._values)
        outer = self._blocks, self._undefined_blocks, self._default_dialect
        self._blocks, self._undefined_blocks = {}, {}
        self._default_dialect = owner.default_dialect
        region, first = Region(), tokens[self.position][:1]
        if arguments and first == "^":
            raise self.error("invalid block name in region with named arguments")
        if arguments or first not in ("^", "}"):
            entry = region.append(Block())
            for name, type in arguments:
                self._add_argument(entry, name, type)
            self._ops(entry)
        while tokens[self.position] != "}":
            if tokens[self.position][:1] != "^":
                raise self.expected("'}'")
            self._labelled_block(region)
        self.position += 1
        if self._undefined_blocks:
            self._check_blocks_defined()
        self._blocks, self._undefined_blocks, self._default_dialect = outer
        for _ in range(len(values) - visible):
            values.popitem()
        self._depth -= 1
        return region

    def filled_region(
        self, owner: type[Operation], arguments: Sequence[tuple[int, Type]] = ()
    ) -> Region:
        """A region that has a block even where nothing is written in it."""
        region = self.region(owner, arguments)
        if not region.blocks:
            region.append(Block())
        return region

    def _labelled_block(self, region: Region) -> None:
        name, block = self.tokens[self.position], self.successor()
        if self._undefined_blocks.pop(name, None) is None:
            raise self.error(f"redefinition of block '{name}'", self.position - 1)
        region.append(block)
        if self.tokens[self.position] == "(":
            for argument, type in self.delimited("(", self.argument, ")"):
                self._add_argument(block, argument, type)
        self.expect(":")
        self._ops(block)

    def _check_blocks_defined(self) -> None:
        for use in self._undefined_blocks.values():
            raise self.error("reference to an undefined block", use)
