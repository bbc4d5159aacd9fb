"""Builds a function's blocks and regions, as `structure` has planned them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter

from spvdialect.analysis.debug_names import AFTER_TERMINATOR
from spvdialect.analysis.flow import ARGUMENT_ATTRS
from spvdialect.binary.read import structure
from spvdialect.binary.read.blocks import RawBlock, RawFunction
from spvdialect.binary.read.instructions import InstructionReader
from spvdialect.binary.read.module import ModuleReader
from spvdialect.binary.read.scopes import Link, Scope
from spvdialect.binary.read.structure import Chain, Construct
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, DictionaryAttr, unit
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.mould import Mould
from spvdialect.ir.types import FunctionType, none
from spvdialect.recursion import Steps, complete
from spvdialect_generated import spirv
from spvdialect_generated.spirv import opcodes as o

_values_of = attrgetter("values")
_MERGE = Mould(spirv.MergeOp())


def read_function(module: ModuleReader, id: int, inlined: set[int]) -> Operation:
    offset = module.offset_of(id)
    with module.reading(offset, 2) as words:
        control, type = module.enum(spirv.FunctionControl), module.types[next(words)]
        if not isinstance(type, FunctionType):
            raise Mismatch(f"needs a function type, not '{type}'")
        if (type.results or (none,))[0] is not module.types[module.stream.operands(offset)[0]]:
            raise Mismatch("has a result type that differs from its function type's")
        function = spirv.FuncOp(module.symbol_of(id), type, function_control=control)
        reader = _FunctionReader(module, RawFunction(module, module.outline.functions[id]), inlined)
        reader.run(function)
        module.words = iter(())
    return function


class _FunctionReader:
    def __init__(self, module: ModuleReader, raw: RawFunction, inlined: set[int]) -> None:
        self._module = module
        self._stream = module.stream
        self._names = module.outline.names
        self._raw = raw
        self._code = InstructionReader(module, raw, inlined)
        self._scopes = self._code.scopes
        self._scope_of: dict[Construct, Scope] = {}
        self._starts: dict[RawBlock, Block] = defaultdict(Block)
        self._phis: dict[Block, Sequence[int]] = {}
        self._argument_attrs: dict[Block, list[DictionaryAttr]] = {}
        self._branches: list[tuple[Operation, list[Link]]] = []
        self._headers: dict[RawBlock, Block] = {}
        self._choices: dict[int, dict[int, int]] = {}
        self._given: dict[Link, list[Value]] = {}
        self._relays: dict[Construct, list[Block]] = {}
        """Blocks that hold only an exit, for the edges that leave a construct conditionally."""
        self._hinted: set[RawBlock | None] | None = None
        """The blocks that merge instructions name, if those are kept as hints."""

    def run(self, function: spirv.FuncOp) -> None:
        entry = self._parameters(function)
        if not self._raw.blocks:
            return
        body = self._plan()
        self._starts[self._raw.blocks[0]] = entry
        if self._raw.blocks[0].phis:
            raise Mismatch("has a phi in its first block")
        complete(self._region(body, self._open(body, Scope()), function.body, body.chains))
        self._connect()
        entry.take_ops(self._code.imports.block, entry.first)

    def _parameters(self, function: spirv.FuncOp) -> Block:
        entry, attributes = Block(), []
        for offset in self._raw.head:
            if self._stream.opcode(offset) in (o.OpLine, o.OpNoLine):
                self._code.read([offset])
                continue
            with self._module.reading(offset) as words:
                if self._stream.opcode(offset) != o.OpFunctionParameter:
                    raise Mismatch("stands before its function's first block")
                argument, id = entry.add_argument(self._module.types[next(words)]), next(words)
                self._code.define(id, argument)
                attributes.append(self._code.argument_attributes(id))
        if tuple(argument.type for argument in entry.arguments) != function.function_type.inputs:
            raise Mismatch("has parameters that differ from its function type's")
        if any(each.entries for each in attributes):
            function.arg_attrs = ArrayAttr(attributes)
        return entry

    def _plan(self) -> Construct:
        def is_switch(block: RawBlock) -> bool:
            return self._stream.opcode(block.last) == o.OpSwitch

        def may_fold(block: RawBlock) -> bool:
            ids = (id for phi in block.phis for id in self._stream.operands(phi)[1:2])
            return not any(id in self._module.outline.decorations for id in ids)

        try:
            return structure.Structurer(is_switch, may_fold).run(self._raw.blocks[0])
        except structure.Unstructured:
            blocks = self._raw.blocks
            self._hinted = {named for b in blocks for named in (b.merge, b.continue_target)}
            return structure.plain(blocks)

    # Blocks and their arguments.

    def _open(self, construct: Construct, scope: Scope) -> Scope:
        self._scope_of[construct] = self._scopes.of[scope.merge] = scope
        return scope

    def _heads_loop(self, raw: RawBlock) -> bool:
        return raw.continue_target is not None and self._hinted is None

    def _add_phis(self, block: Block, raw: RawBlock, *, define: bool) -> None:
        """A block on the way into a loop has the header's phis too, but does not define them."""
        if not raw.phis:
            return
        self._phis[block] = raw.phis
        attributes = []
        for offset in raw.phis:
            with self._module.reading(offset) as words:
                argument, id = block.add_argument(self._module.types[next(words)]), next(words)
                if define:
                    self._code.define(id, argument)
                    attributes.append(self._code.argument_attributes(id))
                self._module.words = iter(())
        if any(each.entries for each in attributes):
            self._argument_attrs[block] = attributes

    def _incoming_id(self, phi: int, label: int) -> int:
        if phi not in self._choices:
            operands = self._stream.operands(phi)
            self._choices[phi] = dict(zip(operands[3::2], operands[2::2]))
        if label not in self._choices[phi]:
            raise Mismatch(f"has no value for the edge from id {label}")
        return self._choices[phi][label]

    def _incoming(self, phi: int, link: Link) -> Value:
        try:
            return self._code.find(self._incoming_id(phi, link.label), link.block, link.is_live)
        except Mismatch as error:
            raise self._module.failure(phi, error) from None

    def _connect(self) -> None:
        """Gives each edge its values, now that all are defined."""
        passed: dict[Link, list[Value]] = {}
        for block, phis in self._phis.items():
            for link in self._scopes.incoming[block]:
                if link not in self._given:
                    passed[link] = [self._incoming(phi, link) for phi in phis]
        for link, values in (passed | self._given).items():
            link.values[:0] = values
        for op, links in self._branches:
            if not any(map(_values_of, links)):
                continue
            if op.successors:
                op.set_edges([*zip(op.successors, map(_values_of, links))])
            else:
                op.set_operands(links[0].values)
        for scope in self._scope_of.values():
            scope.parent = None  # else Python 3.13 frees the whole nest by recursion in C
            if scope.op and scope.yielded:
                scope.op.results = tuple(scope.results)
                scope.merge.terminator.set_operands(scope.yielded)
        for block, attributes in self._argument_attrs.items():
            block.terminator.attributes[ARGUMENT_ATTRS] = ArrayAttr(attributes)

    # Chains and constructs.

    def _region(
        self, construct: Construct, scope: Scope, region: Region, chains: Sequence[Chain]
    ) -> Steps:
        for chain in chains:
            block = self._starts[chain.first]
            self._scopes.of[region.append(block)] = scope
        for chain in chains:
            raw, block = chain.first, self._starts[chain.first]
            if raw.phis and block not in self._phis:
                heads_loop = self._heads_loop(raw)
                if block is scope.latch or not (heads_loop and raw.entries == 2):
                    self._add_phis(block, raw, define=not heads_loop)
            yield self._chain(chain, block, construct)

    def _chain(self, chain: Chain, block: Block, construct: Construct) -> Steps:
        code = self._code
        previous: RawBlock | Construct | None = None
        for step in chain.steps:
            code.block = block
            if isinstance(step, RawBlock):
                self._body(step, previous)
            elif step.continue_target:
                yield self._loop(step, construct, previous)
            else:
                yield self._selection(step, construct)
            previous = step
        code.block = block
        self._terminator(chain.last, construct)

    def _body(self, raw: RawBlock, previous: RawBlock | Construct | None) -> None:
        code = self._code
        code.is_live = raw.is_live
        if raw.label in self._names:
            code.label = self._names[raw.label]
        if raw.index:
            code.origin = self._stream
        if raw.phis and isinstance(previous, RawBlock):  # folded in, so each phi has one value
            link = Link(code.block, previous.label, raw.is_live)
            for phi in raw.phis:
                value = self._incoming(phi, link)
                code.define(self._stream.operands(phi)[1], value)
        if self._hinted and raw in self._hinted:
            code.append(spirv.LabelOp(raw.label), raw.last)
        if raw.body:
            code.read(raw.body)
        for offset in raw.trailing:
            code.read([offset])
            code.block.terminator.attributes[AFTER_TERMINATOR] = unit
        if self._hinted and raw.merge:
            operands, count = self._stream.operands(raw.merge_at), 1 + bool(raw.continue_target)
            code.append(spirv.MergeHintOp(operands[:count], operands[count:]), raw.merge_at)

    def _enter(self, op: Operation, construct: Construct, parent: Construct) -> Scope:
        """Puts the op of a construct in place, and turns to its first block."""
        code, header = self._code, construct.header
        assert header is not None and header.merge is not None
        op.origin, op.position = code.origin, header.merge_at
        scope = self._open(construct, Scope(op, self._scope_of[parent], code.block))
        scope.is_merge_live = header.merge.is_live
        code.block.append(op)
        code.block = op.regions[0].append(Block())
        self._scopes.of[code.block] = scope
        return scope

    def _leave(self, construct: Construct, scope: Scope, visible: int) -> None:
        assert scope.op is not None and construct.merge is not None
        self._add_phis(scope.merge, construct.merge, define=not self._heads_loop(construct.merge))
        merge = scope.op.regions[0].append(scope.merge)
        _MERGE.append_to(merge, (), (), scope.op.origin, scope.op.position)
        self._code.close_scope(visible)

    def _selection(self, construct: Construct, parent: Construct) -> Steps:
        header, visible = construct.header, len(self._code.values)
        assert header is not None
        with self._module.reading(header.merge_at, 1):
            op = spirv.SelectionOp(selection_control=self._module.enum(spirv.SelectionControl))
        scope = self._enter(op, construct, parent)
        self._terminator(header, construct)
        yield self._region(construct, scope, op.body, construct.chains)
        for relay in self._relays.pop(construct, ()):
            op.body.append(relay)
        self._leave(construct, scope, visible)

    def _loop(
        self, construct: Construct, parent: Construct, previous: RawBlock | Construct | None
    ) -> Steps:
        code, header, visible = self._code, construct.header, len(self._code.values)
        assert header is not None
        with self._module.reading(header.merge_at, 2) as words:
            control = self._module.enum(spirv.LoopControl)
            op = spirv.LoopOp(loop_control=control, loop_parameters=list(words) or None)
        holder = code.block
        scope = self._enter(op, construct, parent)
        inside = self._headers[header] = Block()
        link = self._link(code.block, inside, self._way_in(header, previous, holder))
        if (
            header.phis
            and not isinstance(previous, RawBlock)
            and (previous or holder in self._phis)
        ):
            carrier = self._scope_of[previous].merge if previous else holder
            arguments = carrier.arguments[: len(header.phis)]
            self._given[link] = [self._scopes.reach(a, holder, header.is_live) for a in arguments]
        self._branches.append((code.append(spirv.BranchOp(inside), header.merge_at), [link]))
        yield self._loop_body(construct, scope, op.body, inside)
        self._leave(construct, scope, visible)

    def _way_in(
        self, header: RawBlock, previous: RawBlock | Construct | None, holder: Block
    ) -> tuple[int, bool]:
        """The label of the one block that enters a loop, and whether it can be reached."""
        if isinstance(previous, RawBlock):
            return previous.label, previous.is_live
        links = self._scopes.incoming[holder] if previous is None else []
        return (links[0].label, links[0].is_live) if links else (0, header.is_live)

    def _loop_body(
        self, construct: Construct, scope: Scope, region: Region, inside: Block
    ) -> Steps:
        header, latch = construct.header, construct.continue_target
        assert header is not None and latch is not None
        self._scopes.of[region.append(inside)] = scope
        self._add_phis(inside, header, define=True)
        scope.latch = Block()
        if latch is header:  # MLIR wants a continue block apart from the header
            inside.append(spirv.BranchOp(scope.latch)).locate_at(region.entry.terminator)
            self._scopes.of[region.append(scope.latch)] = scope
            yield self._chain(construct.chains[0], scope.latch, construct)
            return
        self._starts[latch] = scope.latch
        yield self._chain(construct.chains[0], inside, construct)
        yield self._region(construct, scope, region, construct.chains[1:])

    # Edges.

    def _link(self, source: Block, target: Block, way: tuple[int, bool]) -> Link:
        link = Link(source, *way)
        self._scopes.incoming[target].append(link)
        return link

    def _terminator(self, raw: RawBlock, construct: Construct) -> None:
        code, way = self._code, (raw.label, raw.is_live)
        if not raw.targets:
            code.read([raw.last])
            return
        block = code.block
        relays: dict[RawBlock, Block] = {}
        successors, links = [], []
        for target in raw.targets:
            local = relays.get(target) or self._local(target, construct)
            if local is None and self._stream.opcode(raw.last) == o.OpBranch:
                code.append(self._exit(target, construct, block, way), raw.last)
                return
            if local is None:
                local = relays[target] = Block()
                self._scopes.of[local] = self._scope_of[construct]
                self._relays.setdefault(construct, []).append(local)
                exit = self._exit(target, construct, local, way)
                exit.origin, exit.position = code.origin, raw.last
                local.append(exit)
            successors.append(local)
            links.append(self._link(block, local, way))
        code.branch(raw.last, tuple(successors))
        self._branches.append((block.terminator, links))

    def _local(self, target: RawBlock, construct: Construct) -> Block | None:
        """The block of this region that an edge goes to; None if it leaves early."""
        scope, loop, switch = self._scope_of[construct], construct.loop, construct.switch
        if target is construct.merge:
            return scope.merge
        if construct is loop and target is loop.header:
            return self._headers[target]
        if loop and construct is not loop and target in (loop.merge, loop.continue_target):
            return None
        return None if switch and target is switch.merge else self._starts[target]

    def _exit(
        self, target: RawBlock, construct: Construct, block: Block, way: tuple[int, bool]
    ) -> Operation:
        loop = construct.loop
        op: Operation
        if loop and target is loop.merge:
            op, left = spirv.BreakOp(), loop
        elif loop and target is loop.continue_target:
            op, left = spirv.ContinueOp(), loop
        else:
            assert construct.switch is not None
            op, left = spirv.SwitchBreakOp(), construct.switch
        scope = self._scope_of[left]
        destination = scope.merge if target is left.merge else self._starts[target]
        scope.exit_targets.add(destination)
        self._branches.append((op, [self._link(block, destination, way)]))
        return op
