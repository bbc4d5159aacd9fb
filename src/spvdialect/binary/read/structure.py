"""Works out which blocks of a binary make up which region."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from spvdialect.binary.read.blocks import RawBlock
from spvdialect.errors import Mismatch
from spvdialect.limits import MAX_NESTING
from spvdialect.recursion import Steps, complete

_first_index = attrgetter("first.index")


class Unstructured(Exception):
    """The merge instructions do not describe nested regions, as a kernel's need not."""


class Chain:
    """What becomes one block of the IR: blocks of the binary, and constructs between them."""

    def __init__(self, first: RawBlock) -> None:
        self.first = first
        self.steps: list[RawBlock | Construct] = []
        self.last = first


class Construct:
    """A selection, a loop or, without a header, the function's body.

    A loop's `chains` start with its header's, unless the header is its own continue target, and
    end with its continue construct's.
    """

    def __init__(self, header: RawBlock | None, parent: Construct | None, is_switch: bool) -> None:
        self.header = header
        self.merge = header and header.merge
        self.continue_target = header and header.continue_target
        self.depth: int = parent.depth + 1 if parent else 0
        self.chains: list[Chain] = []
        self.loop: Construct | None = self if self.continue_target else parent and parent.loop
        outer_switch = None if self.continue_target else parent and parent.switch
        self.switch: Construct | None = self if is_switch else outer_switch
        self.is_in_continue = False


def plain(blocks: list[RawBlock]) -> Construct:
    """Every block by itself, in no construct."""
    body = Construct(None, None, False)
    for block in blocks:
        body.chains.append(Chain(block))
        body.chains[-1].steps.append(block)
    return body


class Structurer:
    """Raises Unstructured. `may_fold` tells whether a block's phis can be done without."""

    def __init__(
        self, is_switch: Callable[[RawBlock], bool], may_fold: Callable[[RawBlock], bool]
    ) -> None:
        self._is_switch = is_switch
        self._may_fold = may_fold
        self._starts: dict[RawBlock, Construct] = {}
        self._claimed: set[RawBlock] = set()

    def run(self, entry: RawBlock) -> Construct:
        body = Construct(None, None, False)
        complete(self._explore(body, [entry]))
        return body

    def _claim(self, block: RawBlock) -> None:
        if block in self._claimed:
            raise Unstructured
        self._claimed.add(block)

    def _explore(self, construct: Construct, targets: list[RawBlock]) -> Steps:
        """Adds all that can be reached from `targets` without leaving the construct."""
        chains, pending = [], list(targets)
        while pending:
            block = pending.pop()
            if not self._leaves(block, construct) and self._starts.get(block) is not construct:
                self._claim(block)
                self._starts[block] = construct
                chains.append(chain := Chain(block))
                yield self._follow(chain, construct)
                pending += chain.last.targets
        construct.chains += sorted(chains, key=_first_index)

    @staticmethod
    def _leaves(target: RawBlock, construct: Construct) -> bool:
        loop, switch = construct.loop, construct.switch
        if loop and target in (loop.merge, loop.continue_target):
            if loop.is_in_continue or target is loop.header:
                raise Unstructured
            return True
        return target is construct.merge or (switch is not None and target is switch.merge)

    def _follow(self, chain: Chain, construct: Construct, is_opened: bool = False) -> Steps:
        """`is_opened` says that the chain's first block heads `construct` itself."""
        block = chain.first
        while True:
            if block.continue_target and not is_opened:
                chain.steps.append(loop := self._open(block, construct))
                yield self._loop(loop)
                following = block.merge
            elif block.merge and not is_opened:
                chain.steps += (block, selection := self._open(block, construct))
                yield self._explore(selection, block.targets)
                following = block.merge
            else:
                chain.steps.append(block)
                following = self._runs_on_into(block, construct)
            if following is None:
                chain.last = block
                return
            block, is_opened = following, False

    def _runs_on_into(self, block: RawBlock, construct: Construct) -> RawBlock | None:
        """The block that can follow in the same block of the IR."""
        if len(block.targets) != 1 or (target := block.targets[0]) in self._claimed:
            return None
        if self._is_switch(block):
            return None
        if target.continue_target:
            if target.entries != 2:
                return None
        elif not construct.is_in_continue:
            return None
        elif target.entries != 1 or not self._may_fold(target):
            raise Unstructured
        self._claim(target)
        return target

    def _open(self, header: RawBlock, parent: Construct) -> Construct:
        construct = Construct(header, parent, self._is_switch(header))
        if construct.depth > MAX_NESTING - 4:  # the module and function are levels too
            raise Mismatch(f"exceeds the limit of {MAX_NESTING} nested regions")
        assert header.merge is not None
        self._claim(header.merge)
        return construct

    def _loop(self, loop: Construct) -> Steps:
        header, latch = loop.header, loop.continue_target
        assert header is not None and latch is not None
        if latch is not header:
            self._claim(latch)
            loop.chains.append(first := Chain(header))
            yield self._follow(first, loop, is_opened=True)
            yield self._explore(loop, first.last.targets)
        loop.is_in_continue = True
        loop.chains.append(last := Chain(latch))
        yield self._follow(last, loop, is_opened=latch is header)
        targets = set(last.last.targets)
        if header not in targets or not targets <= {header, header.merge}:
            raise Unstructured
