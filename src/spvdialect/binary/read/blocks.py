"""Cuts a function's instructions into blocks, and links them, before any is decoded."""

from __future__ import annotations

from functools import cache
from itertools import compress, count

from spvdialect.analysis.dominance import reverse_postorder
from spvdialect.binary.read.module import ModuleReader
from spvdialect.binary.read.outline import instruction_class
from spvdialect.binary.reader import TOO_FEW, TOO_MANY
from spvdialect.errors import Mismatch
from spvdialect.ir.lazy import cached_property
from spvdialect.ir.registry import find_opcode
from spvdialect.ir.types import IntegerType, Type
from spvdialect_generated.spirv import opcodes as o

_MAY_TRAIL = (o.OpLine, o.OpNoLine, o.OpExtInst)
_SPECIAL = frozenset({o.OpLabel, o.OpPhi, o.OpLoopMerge, o.OpSelectionMerge})
_TYPED_WITHOUT_OPS = (o.OpPhi, o.OpFunctionParameter, o.OpExtInstWithForwardRefsKHR)
_WITHOUT_OPS = frozenset({*_SPECIAL, *_TYPED_WITHOUT_OPS, o.OpLine, o.OpNoLine})
"""To look for their ops would be to search all installed packages."""

BRANCH, BRANCH_IF = 2 << 16 | o.OpBranch, 4 << 16 | o.OpBranchConditional
"""The first words of the branches that hold only ids."""


@cache
def _is_typed(opcode: int) -> bool:
    if opcode in _WITHOUT_OPS:
        return opcode in _TYPED_WITHOUT_OPS
    return getattr(find_opcode(opcode), "result_words", 0) == 2


class RawBlock:
    """Instructions by their offsets. `body` has neither the phis, the merge nor the terminator.

    `trailing` is the debug information that spirv-opt leaves after a function's last terminator.
    """

    __slots__ = (
        *("label", "index", "phis", "body", "merge_at", "last", "trailing"),
        *("targets", "merge", "continue_target", "entries", "is_live"),
    )

    def __init__(self, label: int, index: int) -> None:
        self.label = label
        self.index = index
        self.phis: list[int] = []
        self.body: list[int] = []
        self.merge_at = self.last = 0
        self.trailing: list[int] = []
        self.targets: list[RawBlock] = []
        self.merge: RawBlock | None = None
        self.continue_target: RawBlock | None = None
        self.entries = 0
        """How many blocks branch to it."""
        self.is_live = False


class RawFunction:
    """`blocks` leaves out those that no branch and no merge instruction leads to."""

    def __init__(self, module: ModuleReader, offsets: list[int]) -> None:
        self._module = module
        self._stream = module.stream
        self._offsets = offsets
        self.labels: dict[int, RawBlock] = {}
        self.head: list[int] = []
        self.blocks: list[RawBlock] = []
        self._cut()
        for block in self.blocks:
            self._link(block)
        if self.blocks:
            self._prune()
        if self.blocks and self.head:
            self._move_early_debug_information()

    def _move_early_debug_information(self) -> None:
        """What stands among the parameters goes to the start of the first block."""
        early = {offset for offset in self.head if self._stream.opcode(offset) == o.OpExtInst}
        self.head = [offset for offset in self.head if offset not in early]
        self.blocks[0].body[:0] = sorted(early)

    def _cut(self) -> None:
        words, offsets, define = self._stream.words, self._offsets, self._module.outline.define
        opcodes = [words[offset] & 0xFFFF for offset in offsets]
        block, body, start = None, self.head, 0
        try:
            for at in compress(count(), map(_SPECIAL.__contains__, opcodes)):
                body += offsets[start:at]
                opcode, offset, start = opcodes[at], offsets[at], at + 1
                if opcode == o.OpLabel:
                    size = words[offset] >> 16
                    if size == 1:
                        raise Mismatch(TOO_FEW)
                    block = RawBlock(define(words[offset + 1]), len(self.blocks))
                    if size > 2:
                        raise Mismatch(TOO_MANY)
                    self.labels[block.label], body, block.last = block, block.body, offset
                    self.blocks.append(block)
                elif block is None or block.merge_at:
                    raise Mismatch("cannot stand here")
                elif opcode == o.OpPhi:
                    block.phis.append(offset)
                else:
                    block.merge_at = offset
        except Mismatch as error:
            raise self._module.failure(offset, error) from None
        body += offsets[start:]

    def _link(self, block: RawBlock) -> None:
        words, body = self._stream.words, block.body
        while body and words[body[-1]] & 0xFFFF in _MAY_TRAIL:
            if words[offset := body.pop()] & 0xFFFF == o.OpExtInst:
                block.trailing.insert(0, offset)
        offset = body.pop() if body else block.last
        try:
            opcode = words[offset] & 0xFFFF
            if words[offset] == BRANCH:
                block.targets.append(self._block(words[offset + 1]))
            elif offset == block.last or "terminator" not in instruction_class(opcode).traits:
                raise Mismatch("is the last of its block, but is no terminator")
            else:
                block.targets += map(self._block, self._target_ids(opcode, offset))
            block.last = offset
            if block.merge_at:
                offset = block.merge_at
                self._link_merge(block, opcode)
        except Mismatch as error:
            raise self._module.failure(offset, error) from None

    def _link_merge(self, block: RawBlock, terminator: int) -> None:
        words, offset = self._stream.words, block.merge_at
        is_loop = words[offset] & 0xFFFF == o.OpLoopMerge
        if words[offset] >> 16 < 3 + is_loop:
            raise Mismatch(TOO_FEW)
        if not block.targets or terminator == (o.OpSwitch if is_loop else o.OpBranch):
            raise Mismatch("is not followed by a branch that suits it")
        block.merge = self._block(words[offset + 1])
        block.continue_target = self._block(words[offset + 2]) if is_loop else None

    def _block(self, id: int) -> RawBlock:
        block = self.labels.get(id)
        if block is None:
            raise Mismatch(f"uses id {id} as a block, which its function does not have")
        if not block.index:
            raise Mismatch("cannot go to its function's first block")
        return block

    def _target_ids(self, opcode: int, offset: int) -> list[int]:
        operands = self._stream.operands(offset)
        if opcode == o.OpBranch:
            return operands[:1]
        if opcode == o.OpBranchConditional:
            return operands[1:3]
        if opcode != o.OpSwitch:
            return []
        step = 2
        if len(operands) > 2 and self._module.has_wide_integers:
            selector = self.type_of(operands[0])
            step = 1 + (selector.width + 31) // 32 if isinstance(selector, IntegerType) else 2
        return operands[1::step]

    def type_of(self, id: int) -> Type:
        """For when the value is needed before it is decoded."""
        if id in self._type_ids:
            return self._module.types[self._type_ids[id]]
        return self._module.type_of(id)

    @cached_property
    def _type_ids(self) -> dict[int, int]:
        words = self._stream.words
        typed = (
            at for at in self._offsets if words[at] >= 3 << 16 and _is_typed(words[at] & 0xFFFF)
        )
        return {words[at + 2]: words[at + 1] for at in typed}

    def _prune(self) -> None:
        def with_named(block: RawBlock) -> list[RawBlock]:
            return [*block.targets, *filter(None, (block.merge, block.continue_target))]

        live = self.blocks[:1]
        live[0].is_live = True
        for block in live:
            for target in block.targets:
                if not target.is_live:
                    target.is_live = True
                    live.append(target)
        if len(live) < len(self.blocks):
            self.blocks = sorted(reverse_postorder(live[0], with_named), key=lambda b: b.index)
        for block in self.blocks:
            for target in set(block.targets):
                target.entries += 1
