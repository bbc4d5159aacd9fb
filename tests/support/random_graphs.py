"""Random control-flow graphs in cf, and what they compute by an interpreter of their own.

`python -m support.random_graphs 1000` runs that many on both devices, before and after `-O`.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import numpy as np

import spvdialect

from . import each_way, kernels

LANES, BATCH = 8, 5
_STEPS = 150
_BUFFER = "memref<?xi32>"
_TYPES = ("i32", "i32", "i32", "i64", "i1", _BUFFER)
_ALL = 2**32 - 1


@dataclass
class Block:
    """It mixes some values into `%hN`, and adds that to the trace in a buffer."""

    number: int
    types: list[str]
    successors: list[int] = field(default_factory=list)
    mixed: list[tuple[str, str]] = field(default_factory=list)
    buffer: str = "%a"
    passed: list[list[str]] = field(default_factory=list)
    flag: str = ""
    cases: list[int] = field(default_factory=list)
    returned: str = ""

    @property
    def arguments(self):
        return {f"%p{self.number}_{n}": type for n, type in enumerate(self.types)}

    @property
    def values(self):
        n = self.number
        return self.arguments | {f"%h{n}": "i32", f"%w{n}": "i64", f"%t{n}": "i1"}


class Graph:
    def __init__(self, random):
        count = random.choice((3, 6, 10, 16, 28))
        backwards, reach = random.choice((0, 0.15, 0.4)), random.choice((2, 4, count))
        self.is_region = random.random() < 0.3
        self.blocks = [
            Block(n, random.choices(_TYPES, k=random.randrange(4) if n else 0))
            for n in range(count)
        ]
        for n, block in enumerate(self.blocks[:-1]):
            for _ in range(random.choice((0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 5)) if n else 2):
                step = random.randint(1, reach)
                target = n + 1 - step if random.random() < backwards else n + step
                block.successors.append(min(max(target, 1), count - 1))
        for block in self.blocks:
            self._fill(block, random)

    def reached(self, without=None, start=0):
        found = [start] * (without != start)
        for n in found:
            found += {*self.blocks[n].successors} - {*found, without}
        return found

    def _fill(self, block, random):
        """A block may use the values of all that dominate it."""
        visible = {"%x": "i32", "%a": _BUFFER, "%b": _BUFFER}
        if block.number in self.reached():
            for other in self.blocks:
                if other is not block and block.number not in self.reached(other.number):
                    visible |= other.values

        def some(type):
            names = [name for name in visible if visible[name] == type]
            return random.choice(names if random.random() < 0.5 else names[-2:])

        visible |= block.arguments
        block.buffer = some(_BUFFER)
        numbers = [name for name in visible if visible[name] != _BUFFER]
        own = [name for name in block.arguments if name in numbers]
        block.mixed = [(name, visible[name]) for name in own + random.choices(numbers, k=2)]
        visible |= block.values
        block.passed = [[*map(some, self.blocks[n].types)] for n in block.successors]
        block.returned = some("i32")
        if len(block.successors) > 2 or (block.successors and random.random() < 0.1):
            block.flag = random.choice(("i32", "i64", "i8"))
            scale = 2**33 if block.flag == "i64" else 1
            block.cases = [scale * n for n in random.sample(range(-4, 4), len(block.passed) - 1)]

    def run(self, x, traces):
        """What it returns, or None if it takes too long. `traces` are a lane's of both buffers."""
        known, block = {"%x": x, "%a": 0, "%b": 1}, self.blocks[0]
        for _ in range(_STEPS):
            n, buffer = block.number, known[block.buffer]
            h = traces[buffer]
            for name, _ in block.mixed:
                h = (h * 31 + known[name]) & _ALL
            traces[buffer] = h = (h + n + 1) * 0x2545F491 & _ALL
            digit = (h >> 29) - (h >> 31 << 3)
            known |= {f"%h{n}": h, f"%w{n}": h * 3, f"%t{n}": int(h >> 31)}
            if not block.successors:
                return known[block.returned]
            if block.flag:
                flag = digit * 2**33 if block.flag == "i64" else digit
                way = block.cases.index(flag) + 1 if flag in block.cases else 0
            else:
                way = 0 if known[f"%t{n}"] or len(block.successors) == 1 else 1
            passed, block = (
                [known[v] for v in block.passed[way]],
                self.blocks[block.successors[way]],
            )
            known.update(zip(block.arguments, passed))
        return None

    def text(self, name):
        body = "\n".join(line for block in self.blocks for line in self._lines(block))
        if self.is_region:
            body = f"%r = scf.execute_region -> i32 {{\n{body}\n}}\nreturn %r : i32"
        numbers = {"31": 31, "29": 29, "0": 0, "odd": 0x2545F491}
        constants = "".join(f"%k{k} = arith.constant {n} : i32\n" for k, n in numbers.items())
        constants += "%k3 = arith.constant 3 : i64\n%k33 = arith.constant 33 : i64\n"
        arguments = f"%x: i32, %i: index, %a: {_BUFFER}, %b: {_BUFFER}"
        return f"func.func @{name}({arguments}) -> i32 {{\n{constants}{body}\n}}"

    def _lines(self, block):
        n = block.number
        if n:
            yield f"^b{n}({', '.join(f'{v}: {t}' for v, t in block.arguments.items())}):"
        yield f"%m{n}_0 = memref.load {block.buffer}[%i] : {_BUFFER}"
        for k, (name, type) in enumerate(block.mixed):
            if type != "i32":
                cast = "extui" if type == "i1" else "trunci"
                yield f"%n{n}_{k} = arith.{cast} {name} : {type} to i32"
                name = f"%n{n}_{k}"
            yield f"%s{n}_{k} = arith.muli %m{n}_{k}, %k31 : i32"
            yield f"%m{n}_{k + 1} = arith.addi %s{n}_{k}, {name} : i32"
        yield f"%id{n} = arith.constant {n + 1} : i32"
        yield f"%sum{n} = arith.addi %m{n}_{len(block.mixed)}, %id{n} : i32"
        yield f"%h{n} = arith.muli %sum{n}, %kodd : i32"
        yield f"memref.store %h{n}, {block.buffer}[%i] : {_BUFFER}"
        yield f"%wide{n} = arith.extui %h{n} : i32 to i64"
        yield f"%w{n} = arith.muli %wide{n}, %k3 : i64"
        yield f"%t{n} = arith.cmpi slt, %h{n}, %k0 : i32"
        edges = [
            f"^b{to}" + f"({', '.join(values)} : {', '.join(self.blocks[to].types)})" * bool(values)
            for to, values in zip(block.successors, block.passed)
        ]
        if block.flag:
            yield f"%i32_{n} = arith.shrsi %h{n}, %k29 : i32"
            yield f"%i8_{n} = arith.trunci %i32_{n} : i32 to i8"
            yield f"%long{n} = arith.extsi %i32_{n} : i32 to i64"
            yield f"%i64_{n} = arith.shli %long{n}, %k33 : i64"
            cases = "".join(f", {case}: {edge}" for case, edge in zip(block.cases, edges[1:]))
            yield f"cf.switch %{block.flag}_{n} : {block.flag}, [default: {edges[0]}{cases}]"
        elif len(edges) == 2:
            yield f"cf.cond_br %t{n}, {edges[0]}, {edges[1]}"
        elif edges:
            yield f"cf.br {edges[0]}"
        else:
            yield f"{'scf.yield' if self.is_region else 'return'} {block.returned} : i32"

    def kinds(self):
        """Which of the hard shapes it has."""
        reached = self.reached()
        onward = {
            n: {m for s in self.blocks[n].successors for m in self.reached(None, s)}
            for n in reached
        }
        left = {n: set(self.blocks[n].successors) - {n} for n in reached}
        # A graph is reducible if merging each block into its only predecessor leaves one.
        while lone := [n for n in left if sum(n in each for each in left.values()) == 1]:
            source = next(m for m in left if lone[0] in left[m])
            left[source] = (left[source] | left.pop(lone[0])) - {source, lone[0]}
        found = {
            "irreducible": len(left) > 1,
            "with a loop": any(n in onward[n] for n in reached),
            "with an endless loop": any(
                each and all(self.blocks[m].successors for m in each) for each in onward.values()
            ),
            "with unreachable blocks": len(reached) < len(self.blocks),
            "with several returns": sum(not self.blocks[n].successors for n in reached) > 1,
        }
        return [kind for kind in found if found[kind]]


def case(seed):
    """A graph, and for each lane an input on which it ends, its result and its two traces."""
    random = Random(seed)
    while True:
        graph, rows = Graph(random), []
        for x in [random.getrandbits(32) for _ in range(4 * LANES)]:
            traces = [0, 0]
            if (result := graph.run(x, traces)) is not None:
                rows.append((x, result, *traces))
        if len(rows) >= LANES:
            return graph, rows[:LANES]


def check(seeds, devices):
    """Runs the graphs in one kernel, a workgroup each. Gives the seeds of those that went wrong."""
    graphs, rows = zip(*map(case, seeds))
    inputs, *expected = np.array(rows, np.uint32).reshape(-1, 4).T.copy()
    calls = "".join(
        f"""case {n} {{
          %r = func.call @g{n}(%x, %i, %a, %b) : (i32, index, {_BUFFER}, {_BUFFER}) -> i32
          memref.store %r, %data[%i] : {_BUFFER}
          scf.yield
        }}\n"""
        for n in range(len(graphs))
    )
    kernel = f"""gpu.func @k(%data: {_BUFFER}, %a: {_BUFFER}, %b: {_BUFFER}) kernel
        attributes {{known_block_size = array<i32: {LANES}, 1, 1>}} {{
      %i = gpu.global_id x
      %group = gpu.block_id x
      %x = memref.load %data[%i] : {_BUFFER}
      scf.index_switch %group {calls} default {{ scf.yield }}
      gpu.return
    }}"""
    functions = [graph.text(f"g{n}") for n, graph in enumerate(graphs)]
    wrong = {}
    for stage, binary in zip(
        ("", " after -O"), each_way.binaries(kernels.module("\n".join([*functions, kernel])))
    ):
        for device in devices:
            buffers = [inputs.copy(), np.zeros_like(inputs), np.zeros_like(inputs)]
            spvdialect.run(binary, buffers, len(graphs), device=device)
            for lane in np.flatnonzero((np.array(buffers) != expected).any(axis=0)):
                wrong.setdefault(seeds[lane // LANES], f"wrong on {device}{stage}")
    return wrong


def main(total, first=0):
    counts, seeds = Counter(), range(first, first + total)
    for start in range(0, total, BATCH):
        batch = seeds[start : start + BATCH]
        wrong = check(batch, ("cpu", "vulkan"))
        for seed in batch:
            counts.update([wrong.get(seed, "right"), *case(seed)[0].kinds()])
            if seed in wrong:
                print(f"{seed}: {wrong[seed]}", flush=True)
    print(dict(counts))
    return int(counts["right"] < total)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
