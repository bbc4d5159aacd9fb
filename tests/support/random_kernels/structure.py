"""Random nests of scf, with memory and calls."""

from itertools import count, product

from .arithmetic import to_i32
from .blocks import Block, Memref, listed, typed, types_of
from .semantics import Type

I32, INDEX = Type("i32"), Type("index")
_DEEPEST = 4  # with at most 7 trips each, far from where a driver cuts loops short


def _arrow(types):
    return f" -> ({listed(types)})" if types else ""


def _assignments(arguments, values):
    return listed(f"{argument} = {value}" for argument, value in zip(arguments, values))


class Writer:
    def __init__(self, rng, arithmetic):
        self.rng, self.arithmetic, self.pick = rng, arithmetic, arithmetic.pick
        self.numbers = count()
        self.helpers = {}
        self.checksums = {}  # by lanes, the buffer that takes the values nothing else uses
        self.ops_left = 0

    def helper(self):
        """The text of a function that later code may call."""
        name, result = f"helper{len(self.helpers)}", self.arithmetic.any_type()
        body = Block(self.numbers, [I32, *self.some_types()])
        self.fill_function(body, ops=6)
        value = self.pick(body, result)
        body.end(f"func.return {typed([value])}", [value])
        self.helpers[name] = body
        return f"func.func @{name}({body.signature()}) -> {result} {{\n{body.text()}}}\n"

    def kernel_body(self, buffers, checksums):
        """The arguments are `buffers`, then `checksums`, which no random store overwrites."""
        body = Block(self.numbers, [*buffers, *checksums])
        body.offered = body.arguments[: len(buffers)]
        self.checksums = {v.type.element.lanes: v for v in body.arguments[len(buffers) :]}
        for memory in 2 * body.offered:
            indices = [body.constant(INDEX, self.rng.randrange(n)) for n in memory.type.shape]
            body.offered.append(body.load(memory, indices))
        self.fill_function(body, ops=36)
        self.observe(body)
        body.end("gpu.return")
        return body

    def fill_function(self, body, ops):
        self.ops_left = ops
        while self.ops_left > 0:
            self.fill(body)

    def fill(self, block):
        for _ in range(self.rng.randint(0, 5)):
            if self.ops_left <= 0:
                break
            self.ops_left -= 1
            makers = [self.arithmetic.operation] * 10 + [self.access, self.access, self.alloca]
            if self.helpers:
                makers.append(self.call)
            if block.depth < _DEEPEST:
                makers += [self.if_, self.for_, self.while_] * 2 + [self.index_switch]
            results = self.rng.choice(makers)(block)
            block.offered += [value for value in results if value not in block.offered]

    def observe(self, block):
        """Fold into the output what would be dead code, and a sample of the rest."""
        for lanes, memory in self.checksums.items():
            at = [block.constant(INDEX, self.rng.randrange(memory.type.shape[0]))]
            total = block.load(memory, at)
            for value in block.offered:
                fits = isinstance(value.type, Type) and value.type.lanes == lanes
                if fits and (not value.used or self.rng.random() < 0.3):
                    scaled = block.binary("muli", total, 31)
                    total = block.binary("addi", scaled, to_i32(block, value))
            block.store(block.binary("addi", total, self.rng.randint(1, 99)), memory, at)

    def some_types(self):
        return [self.arithmetic.any_type() for _ in range(self.rng.randint(0, 3))]

    def finish(self, block, types, first=()):
        """Fill a region's block and make it yield `first` and values of `types`."""
        self.fill(block)
        values = [*first, *(self.pick(block, type) for type in types)]
        self.observe(block)
        block.end(f"scf.yield {typed(values)}", values)
        return block

    def small(self, block, type, mask, offset):
        """A value from `offset` to `offset + mask`."""
        if self.rng.random() < 0.25:
            return block.constant(type, offset + self.rng.randint(0, mask))
        return block.binary("addi", block.binary("andi", self.pick(block, type), mask), offset)

    def alloca(self, block):
        element, shape = self.arithmetic.any_type(), self.rng.choice([(1,), (3,), (2, 2)])
        memory = block.alloca(Memref(shape, element, "Function"))
        for place in product(*map(range, shape)):
            indices = [block.constant(INDEX, index) for index in place]
            block.store(self.pick(block, element), memory, indices)
        return [memory, block.load(memory, self.indices(block, memory))]

    def indices(self, block, memory):
        return [
            block.binary("remui", block.binary("andi", self.pick(block, INDEX), 63), size)
            for size in memory.type.shape
        ]

    def access(self, block):
        memories = [value for value in block.visible() if isinstance(value.type, Memref)]
        if not memories:
            return self.alloca(block)
        memory = self.rng.choice(memories)
        indices = self.indices(block, memory)
        if self.rng.random() < 0.5:
            return [block.load(memory, indices)]
        block.store(self.pick(block, memory.type.element), memory, indices)
        return []

    def call(self, block):
        if block.depth > 1:  # the callee's loops multiply with ours
            return []
        name, callee = self.rng.choice(list(self.helpers.items()))
        operands = [self.pick(block, type) for type in types_of(callee.arguments)]
        results = types_of(callee.results)
        signature = f"({listed(types_of(operands))}) -> {listed(results)}"
        text = f"func.call @{name}({listed(operands)}) : {signature}"
        return block.add(text, results, lambda state: callee.run({}, [state[v] for v in operands]))

    def if_(self, block):
        condition, types = self.arithmetic.condition(block), self.some_types()
        then, otherwise = self.finish(block.nested(), types), block.nested()
        text = f"scf.if {condition}{_arrow(types)} {{\n{then.text()}}}"
        if types or self.rng.random() < 0.5:
            text += f" else {{\n{self.finish(otherwise, types).text()}}}"
        return block.add(
            text, types, lambda state: (then if state[condition][0] else otherwise).run(state)
        )

    def for_(self, block):
        type, types = Type(self.rng.choice(self.arithmetic.integers)), self.some_types()
        unsigned = self.rng.random() < 0.3
        # The range straddles the point where the other signedness would wrap.
        middle = 0 if not unsigned else 4 if type == INDEX else 2 ** (type.width - 1)
        lower, upper = (
            self.small(block, type, 3, middle - 3),
            self.small(block, type, 7, middle - 3),
        )
        step = self.small(block, type, 1, 1)
        initial = [self.pick(block, each) for each in types]
        body = self.finish(block.nested([type, *types]), types)
        counter, *carried = body.arguments

        def evaluate(state):
            values = [state[value] for value in initial]
            bounds = [state[bound][0] for bound in (lower, upper, step)]
            for i in range(*(bounds if unsigned else map(type.signed, bounds))):
                values = body.run(state, [(type.wrap(i),), *values])
            return values

        text = f"scf.for {'unsigned ' * unsigned}{counter} = {lower} to {upper} step {step}"
        if types:
            text += f" iter_args({_assignments(carried, initial)}){_arrow(types)}"
        if type != INDEX:
            text += f" : {type}"
        return block.add(f"{text} {{\n{body.text()}}}", types, evaluate)

    def while_(self, block):
        """The first value counts trips; the others differ between the two regions."""
        carried, passed = self.some_types(), self.some_types()
        initial = [self.small(block, I32, 3, 0), *(self.pick(block, type) for type in carried)]
        before, after = block.nested([I32, *carried]), block.nested([I32, *passed])
        self.fill(before)
        go_on = before.compare("sgt", before.arguments[0], 0)
        if self.rng.random() < 0.4:
            go_on = before.binary("andi", go_on, self.arithmetic.condition(before))
        forwarded = [before.arguments[0], *(self.pick(before, type) for type in passed)]
        self.observe(before)
        before.end(f"scf.condition({go_on}) {typed(forwarded)}", [go_on, *forwarded])
        self.finish(after, carried, first=[after.binary("subi", after.arguments[0], 1)])

        def evaluate(state):
            values = [state[value] for value in initial]
            while True:
                (again,), *values = before.run(state, values)
                if not again:
                    return values
                values = after.run(state, values)

        types = types_of(forwarded)
        text = (
            f"scf.while ({_assignments(before.arguments, initial)})"
            f" : ({listed(types_of(initial))}){_arrow(types)} {{\n{before.text()}}}"
            f" do {{\n^bb0({after.signature()}):\n{after.text()}}}"
        )
        return block.add(text, types, evaluate)

    def index_switch(self, block):
        selector, types = self.small(block, INDEX, 3, -1), self.some_types()
        labels = self.rng.sample(range(-1, 4), self.rng.randint(0, 3))
        cases = {label: self.finish(block.nested(), types) for label in labels}
        default = self.finish(block.nested(), types)
        text = f"scf.index_switch {selector}{f' -> {listed(types)}' if types else ''}\n"
        text += "".join(f"case {label} {{\n{case.text()}}}\n" for label, case in cases.items())

        def evaluate(state):
            return cases.get(INDEX.signed(state[selector][0]), default).run(state)

        return block.add(f"{text}default {{\n{default.text()}}}", types, evaluate)
