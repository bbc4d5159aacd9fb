"""Random structured control flow in assembly, with freedoms that no compiler's output shows.

Blocks leave their constructs in every allowed way, and use any value that dominates them. A few
of the modules break a rule, so ask spirv-val first. `shader` makes one that can be run.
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


def _predecessors(blocks):
    return {to: [each for each in blocks if to in each.targets] for to in blocks}


def module(seed):
    rng = random.Random(seed)
    blocks = _Graph(rng).blocks
    predecessors = _predecessors(blocks)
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


# One invocation calls `%f` on each pair of numbers in its buffer. The first of a pair is a state
# that blocks stir as they run, and that decides their branches; the second gets the result.
_SHADER = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %id BuiltIn WorkgroupId
OpDecorate %pairs ArrayStride 8
OpDecorate %Data Block
OpMemberDecorate %Data 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 0
%pair = OpTypeVector %int 2
%triple = OpTypeVector %int 3
%pairs = OpTypeRuntimeArray %pair
%Data = OpTypeStruct %pairs
%to_data = OpTypePointer StorageBuffer %Data
%to_pair = OpTypePointer StorageBuffer %pair
%to_id = OpTypePointer Input %triple
%pointer = OpTypePointer Function %int
%plain = OpTypeFunction %void
%signature = OpTypeFunction %int %pair %pointer
%data = OpVariable %to_data StorageBuffer
%id = OpVariable %to_id Input
{constants}
%main = OpFunction %void None %plain
%start = OpLabel
%state = OpVariable %pointer Function
%ids = OpLoad %triple %id
%row = OpCompositeExtract %int %ids 0
%place = OpAccessChain %to_pair %data %n0 %row
%given = OpLoad %pair %place
%first = OpCompositeExtract %int %given 0
OpStore %state %first
%result = OpFunctionCall %int %f %given %state
%last = OpLoad %int %state
%both = OpCompositeConstruct %pair %last %result
OpStore %place %both
OpReturn
OpFunctionEnd
%f = OpFunction %int None %signature
%two = OpFunctionParameter %pair
%p = OpFunctionParameter %pointer
%top = OpLabel
%local = OpVariable %pointer Function %n5
OpBranch %b1
"""
_STIR, _ROLL = 2654435761, 29
_MOST_STEPS = 200


def shader(seed):
    """A compute shader, and up to 8 first states from which it is sure to return."""
    rng = random.Random(seed)
    blocks = _Graph(rng).blocks
    predecessors = _predecessors(blocks)
    dominators = _dominators(blocks, predecessors)
    stirring = {block for block in blocks if rng.random() < (0.8 if block.targets[1:] else 0.3)}

    def above(block, at_end=False):
        earlier = blocks[: blocks.index(block) + at_end]
        return [each for each in earlier if each in dominators.get(block, [block])][-3:]

    def value(block, at_end=False):
        known = [f"%v_{each.name}" for each in above(block, at_end)]
        return rng.choice([f"%n{rng.randrange(3)}", *known, *known])

    lines, rolls, returning = [], {}, set()
    for block in blocks:
        name, operand = block.name, value(block)
        lines.append(f"%{name} = OpLabel")
        if predecessors[block] and rng.random() < 0.4:
            pairs = (f"{value(each, True)} %{each.name}" for each in predecessors[block])
            operand = f"%phi_{name}"
            lines.append(f"{operand} = OpPhi %int {' '.join(pairs)}")
        lines += _work(rng, name, operand, block in stirring)
        # A branch goes by its own roll, an earlier one or a constant.
        own = [block] * 8 * (block in stirring)
        earlier = [each for each in above(block) if each in stirring]
        roll = rolls[block] = rng.choice([*own, *earlier, rng.randrange(4)])
        ending = _terminator(rng, block)
        if block.is_switch:
            ending = ending.replace(f"%v_{name}", _roll_name(roll, "%n", "%roll_"))
        elif block.targets:
            ending = ending.replace(f"%c_{name}", _roll_name(roll, "%odd", "%odd_"))
        elif ending != "OpUnreachable" or rng.random() < 0.7:
            ending = f"OpReturnValue %v_{name}"
            returning.add(block)
        lines += [block.merge, ending]
    constants = [f"%n{n} = OpConstant %int {n}" for n in (*range(8), _ROLL, _STIR)]
    constants += [f"%odd{n} = OpConstant{n % 2 == 1} %bool" for n in range(4)]
    text = _SHADER.format(constants="\n".join(constants)) + "\n".join([*lines, "OpFunctionEnd\n"])
    states = (rng.getrandbits(32) for _ in range(40))
    return text, [s for s in states if _last_block(blocks[0], s, stirring, rolls) in returning][:8]


def _roll_name(roll, of_constant, of_block):
    return f"{of_constant}{roll}" if isinstance(roll, int) else f"{of_block}{roll.name}"


def _work(rng, name, operand, stirs):
    other = rng.choice((f"OpCompositeExtract %int %two {rng.randrange(2)}", "OpLoad %int %local"))
    lines = [f"%x_{name} = {other}", f"%v_{name} = OpIAdd %int {operand} %x_{name}"]
    if rng.random() < 0.3:
        lines = [f"%v_{name} = OpCopyObject %int {operand}"]
    lines += [f"OpStore %local %v_{name}"] * (rng.random() < 0.3)
    stirring = [
        f"%old_{name} = OpLoad %int %p",
        f"%next_{name} = OpIAdd %int %old_{name} %n7",
        f"%new_{name} = OpIMul %int %next_{name} %n{_STIR}",
        f"OpStore %p %new_{name}",
        f"%roll_{name} = OpShiftRightLogical %int %new_{name} %n{_ROLL}",
        f"%low_{name} = OpBitwiseAnd %int %roll_{name} %n1",
        f"%odd_{name} = OpINotEqual %bool %low_{name} %n0",
    ]
    return lines + stirring * stirs


def _last_block(block, state, stirring, rolls):
    """Where a run stands after `_MOST_STEPS` blocks, or ends before that."""
    rolled = {}
    for _ in range(_MOST_STEPS):
        if block in stirring:
            state = (state + 7) * _STIR % 2**32
            rolled[block] = state >> _ROLL
        if not block.targets:
            break
        roll, (default, *others) = rolled.get(rolls[block], rolls[block]), block.targets
        if block.is_switch:
            block = others[roll] if roll < len(others) else default
        else:
            block = others[0] if others and roll % 2 == 0 else default
    return block
