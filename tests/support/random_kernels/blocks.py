"""A block of MLIR under construction, held twice: as text, and as steps that evaluate it."""

from dataclasses import dataclass

from . import semantics
from .semantics import Type


@dataclass(eq=False)
class Value:
    name: str
    type: "Type | Memref"
    used: bool = False

    def __str__(self):
        return self.name


@dataclass(frozen=True)
class Memref:
    """At run time, a dict from indices to elements."""

    shape: tuple[int, ...]
    element: Type
    storage: str

    def __str__(self):
        shape = "".join(f"{size}x" for size in self.shape)
        return f"memref<{shape}{self.element}, #spirv.storage_class<{self.storage}>>"


def listed(items):
    return ", ".join(map(str, items))


def types_of(values):
    return [value.type for value in values]


def typed(values):
    return f"{listed(values)} : {listed(types_of(values))}" if values else ""


class Block:
    """At run time, `state` maps each Value to a tuple of lanes, of which a scalar has one."""

    def __init__(self, numbers, argument_types=(), parent=None):
        self.numbers, self.parent = numbers, parent
        self.depth = parent.depth + 1 if parent else 0
        self.arguments = [self.new_value(type) for type in argument_types]
        self.offered = list(self.arguments)  # what later ops may take, unlike guards and the like
        self.lines, self.steps, self.results = [], [], []

    def new_value(self, type):
        return Value(f"%v{next(self.numbers)}", type)

    def nested(self, argument_types=()):
        return Block(self.numbers, argument_types, self)

    def visible(self):
        return (self.parent.visible() if self.parent else []) + self.offered

    def signature(self):
        return listed(f"{argument}: {argument.type}" for argument in self.arguments)

    def text(self):
        lines = "\n".join(self.lines).splitlines()
        return "".join(f"  {line}\n" for line in lines)

    def run(self, state, arguments=()):
        state.update(zip(self.arguments, arguments, strict=True))
        for step in self.steps:
            step(state)
        return [state[value] for value in self.results]

    def end(self, text, results=()):
        self.lines.append(text.rstrip())
        self.results = results

    def add(self, text, result_types, evaluate):
        """Append an op. `evaluate` takes the state and returns the results' values."""
        results = [self.new_value(type) for type in result_types]
        self.lines.append(f"{listed(results)} = {text}" if results else text)
        self.steps.append(lambda state: state.update(zip(results, evaluate(state), strict=True)))
        return results

    def lanewise(self, text, type, function, *operands):
        def evaluate(state):
            return [tuple(map(function, *(state[operand] for operand in operands)))]

        return self.add(text, [type], evaluate)[0]

    def constant(self, type, *numbers):
        """One number for every lane, or one for all."""
        lanes = tuple(map(type.wrap, numbers))
        if type.element == "i1":
            words = ["true" if lane else "false" for lane in lanes]
        else:
            words = [str(lane if type.is_float else type.signed(lane)) for lane in lanes]
        if type.lanes:
            text = f"dense<{f'[{listed(words)}]' if words[1:] else words[0]}> : {type}"
            lanes *= type.lanes // len(lanes)
        else:
            text = words[0] if type.element == "i1" else f"{words[0]} : {type}"
        return self.add(f"arith.constant {text}", [type], lambda state: [lanes])[0]

    def _like(self, model, operand):
        return operand if isinstance(operand, Value) else self.constant(model.type, operand)

    def binary(self, name, a, b):
        b, type = self._like(a, b), a.type
        text = f"arith.{name} {a}, {b} : {type}"
        return self.lanewise(text, type, lambda x, y: semantics.binary(name, type, x, y), a, b)

    def extended(self, name, a, b):
        types = [a.type, a.type.of("i1") if name == "addui_extended" else a.type]
        text = f"arith.{name} {a}, {b} : {listed(dict.fromkeys(types))}"

        def evaluate(state):
            return zip(*(semantics.extended(name, a.type, *x) for x in zip(state[a], state[b])))

        return self.add(text, types, evaluate)

    def negate(self, a):
        return self.lanewise(f"arith.negf {a} : {a.type}", a.type, lambda x: -x, a)

    def compare(self, predicate, a, b):
        b, type = self._like(a, b), a.type
        text = f"arith.{'cmpf' if type.is_float else 'cmpi'} {predicate}, {a}, {b} : {type}"
        return self.lanewise(
            text, type.of("i1"), lambda x, y: semantics.compare(predicate, type, x, y), a, b
        )

    def select(self, condition, a, b):
        b, text = self._like(a, b), f"arith.select {condition}, {a}"
        if condition.type.lanes:
            text += f", {b} : {condition.type}, {a.type}"
            return self.lanewise(text, a.type, lambda c, x, y: x if c else y, condition, a, b)
        text += f", {b} : {a.type}"
        return self.add(text, [a.type], lambda state: [state[a if state[condition][0] else b]])[0]

    def cast(self, name, a, element):
        target = a.type.of(element)
        text = f"arith.{name} {a} : {a.type} to {target}"
        return self.lanewise(text, target, lambda x: semantics.cast(name, a.type, target, x), a)

    def alloca(self, type):
        return self.add(f"memref.alloca() : {type}", [type], lambda state: [{}])[0]

    def load(self, memory, indices):
        def evaluate(state):
            return [state[memory][tuple(state[index][0] for index in indices)]]

        text = f"memref.load {memory}[{listed(indices)}] : {memory.type}"
        return self.add(text, [memory.type.element], evaluate)[0]

    def store(self, value, memory, indices):
        def evaluate(state):
            state[memory][tuple(state[index][0] for index in indices)] = state[value]
            return []

        self.add(f"memref.store {value}, {memory}[{listed(indices)}] : {memory.type}", [], evaluate)
