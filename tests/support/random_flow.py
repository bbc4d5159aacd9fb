"""Random structured control flow in assembly, with freedoms that no compiler's output shows.

Blocks leave their constructs in every allowed way, and use any value that dominates them. A few
of the modules break a rule, so ask spirv-val first.
"""

import random
from dataclasses import dataclass, field, replace

_HEAD = """OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
{decorations}
%bool = OpTypeBool
%int = OpTypeInt 32 0
%pointer = OpTypePointer Function %int
%signature = OpTypeFunction %int %int %pointer
%f = OpFunction %int None %signature
%v = OpFunctionParameter %int
%p = OpFunctionParameter %pointer
"""


@dataclass(eq=False)
class _Block:
    name: str
    merge: str = ""
    targets: list = field(default_factory=list)
    is_switch: bool = False


@dataclass(frozen=True)
class _Place:
    """`end` is where the code goes when it is done, and `exits` where it may go sooner."""

    end: _Block | None
    loop_exits: tuple = ()
    switch_exits: tuple = ()
    may_leave: bool = True
    depth: int = 0

    @property
    def exits(self):
        return (*self.loop_exits, *self.switch_exits)


class _Graph:
    def __init__(self, rng):
        self._rng = rng
        self._count = 0
        self.blocks = []
        self.fill(self.new(), _Place(None), first=True)

    def new(self):
        self._count += 1
        return _Block(f"b{self._count}")

    def fill(self, block, place, first=False):
        self.blocks.append(block)
        rng, how = self._rng, self._rng.random()
        if first:
            self._go_on(block, place, [])
        elif how < 0.75 - 0.17 * place.depth and self._count < 30:
            merge, inside = self.new(), replace(place, depth=place.depth + 1)
            rng.choice((self._selection, self._loop, self._switch))(block, merge, inside)
            self.fill(merge, place)
        elif how > 0.85:
            self._go_on(block, place, rng.sample(place.exits, min(len(place.exits), 1)))
        elif place.may_leave and rng.random() < 0.4:
            ways = [*place.exits, *[place.end] * bool(place.end)]
            block.targets = rng.choices(ways, k=rng.randrange(3)) if ways else []
        else:
            block.targets = [place.end] * bool(place.end)

    def _go_on(self, block, place, others):
        following = self.new()
        block.targets = [following, *others]
        self._rng.shuffle(block.targets)
        self.fill(following, place)

    def _arm(self, place):
        if self._rng.random() < 0.3:
            return self._rng.choice([place.end, *place.exits])
        arm = self.new()
        self.fill(arm, place)
        return arm

    def _selection(self, block, merge, place):
        block.merge = f"OpSelectionMerge %{merge.name} None"
        block.targets = [self._arm(replace(place, end=merge)) for _ in range(2)]

    def _switch(self, block, merge, place):
        rng = self._rng
        block.merge, block.is_switch = f"OpSelectionMerge %{merge.name} None", True
        cases = [self.new() for _ in range(rng.randrange(4))]
        for case, following in zip(cases, [*cases[1:], merge]):
            end = rng.choice((merge, following))
            self.fill(case, replace(place, end=end, switch_exits=(merge,)))
        block.targets = [each for case in cases for each in [case] * rng.choice((1, 1, 2))]
        if not cases or rng.random() < 0.5:
            block.targets.insert(0, rng.choice([merge, *place.loop_exits]))

    def _loop(self, block, merge, place):
        rng = self._rng
        latch = block if rng.random() < 0.15 else self.new()
        block.merge = f"OpLoopMerge %{merge.name} %{latch.name} None"
        tail = latch
        if latch is not block:
            body = replace(place, end=latch, loop_exits=(merge, latch), switch_exits=())
            block.targets = [self._arm(body) for _ in range(rng.choice((1, 1, 2)))]
        if latch is not block and rng.random() < 0.4:
            tail = self.new()
            self.fill(latch, _Place(tail, may_leave=False, depth=place.depth + 1))
        if tail is not block:
            self.blocks.append(tail)
        tail.targets = rng.choice(([block], [block, merge], [merge, block]))


def _dominators(blocks, predecessors):
    """For each block that can be reached."""
    found, changed = {blocks[0]: {blocks[0]}}, True
    while changed:
        changed = False
        for block in blocks[1:]:
            if known := [found[each] for each in predecessors[block] if each in found]:
                now = set.intersection(*known) | {block}
                changed, found[block] = changed or now != found.get(block), now
    return found


def _terminator(rng, block):
    name, labels = block.name, [f"%{target.name}" for target in block.targets]
    if block.is_switch:
        cases = "".join(f" {n} {label}" for n, label in enumerate(labels[1:]))
        return f"OpSwitch %v_{name} {labels[0]}{cases}"
    if len(labels) == 2:
        return f"OpBranchConditional %c_{name} {labels[0]} {labels[1]}"
    if labels:
        return f"OpBranch {labels[0]}"
    return rng.choice((f"OpReturnValue %v_{name}", "OpUnreachable"))


def module(seed):
    rng = random.Random(seed)
    blocks = _Graph(rng).blocks
    predecessors = {to: [each for each in blocks if to in each.targets] for to in blocks}
    dominators = _dominators(blocks, predecessors)

    def visible(prefix, block, at_end=False):
        earlier = blocks[: blocks.index(block) + at_end]
        above = [each for each in earlier if each in dominators.get(block, [block])]
        return rng.choice([f"%{prefix}", *(f"%{prefix}_{each.name}" for each in above[-4:])])

    lines, decorations = [], []
    for block in blocks:
        name, operand = block.name, visible("v", block)
        lines.append(f"%{name} = OpLabel")
        if predecessors[block] and rng.random() < 0.4:
            pairs = (f"{visible('v', each, True)} %{each.name}" for each in predecessors[block])
            operand = f"%phi_{name}"
            lines.append(f"{operand} = OpPhi %int {' '.join(pairs)}")
            decorations += [f"OpDecorate {operand} RelaxedPrecision"] * (rng.random() < 0.1)
        lines += [
            f"%v_{name} = OpIAdd %int {operand} {visible('v', block)}",
            f"%p_{name} = OpCopyObject %pointer {visible('p', block)}",
            f"%c_{name} = OpIEqual %bool %v_{name} %v",
            block.merge,
            _terminator(rng, block),
        ]
    return _HEAD.format(decorations="\n".join(decorations)) + "\n".join([*lines, "OpFunctionEnd\n"])
