"""Random compute shaders that are mostly control flow.

Each is one invocation over one buffer of `BUFFER_SIZE` 32-bit ints, at set 0, binding 0. Whatever
the buffer holds, the shader ends, and its result is defined:

- Every loop has a counter of its own, which no `continue` can skip and nothing else writes.
- Indices are masked, divisors positive, shifts short and variables initialised.
- Side effects stand only where GLSL fixes their order.

Statements fold a number of their own into the buffer's last element, so a wrong path shows.
"""

import random
from dataclasses import dataclass, replace

BUFFER_SIZE = 16

_PRELUDE = f"""\
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Data {{ int data[{BUFFER_SIZE}]; }};
struct Pair {{ int first; ivec2 rest; }};
bool mark(int place, bool answer) {{
  data[{BUFFER_SIZE - 1}] = data[{BUFFER_SIZE - 1}] * 31 + place;
  return answer;
}}"""

# A driver may cut long loops short (lavapipe does, at 65,535 trips in all), so bound the work.
_MOST_TRIPS = 4
_MOST_WORK = 2000


def program(seed):
    """The GLSL source of one shader."""
    return _Writer(random.Random(seed)).program()


def inputs(seed):
    """Contents for the buffer: small numbers, which make conditions go either way."""
    rng = random.Random(seed)
    return [rng.randint(-9, 20) for _ in range(BUFFER_SIZE)]


@dataclass(frozen=True)
class _Place:
    """What the code at one point may use."""

    returns: str
    counters: tuple[str, ...] = ()
    depth: int = 0
    runs: int = 1  # how often it can run in one call, at most
    in_loop: bool = False
    in_switch: bool = False
    in_continue: bool = False

    def inside(self, **changes):
        return replace(self, depth=self.depth + 1, **changes)


@dataclass(frozen=True)
class _Helper:
    name: str
    returns: str
    work: int


def _indent(lines):
    return ["  " + line for line in lines]


class _Writer:
    def __init__(self, rng):
        self.rng = rng
        self.helpers = []
        self.numbers = 0
        self.statements_left = 0
        self.work = 0  # loop trips in one call of the current function, at most

    def number(self):
        self.numbers += 1
        return self.numbers

    def chance(self, probability):
        return self.rng.random() < probability

    def one_of(self, *choices):
        return self.rng.choice(choices)

    # Functions

    def program(self):
        lines = [_PRELUDE]
        for index in range(self.rng.randint(0, 3)):
            name, returns = f"helper{index}", self.one_of("int", "int", "bool", "void")
            lines += self.function(f"{name}(int x, inout int y)", returns, [], statements=7)
            self.helpers.append(_Helper(name, returns, self.work))
        start = ["int x = data[0], y = data[1];"]
        return "\n".join([*lines, *self.function("main()", "void", start, statements=24), ""])

    def function(self, signature, returns, start, statements):
        self.statements_left, self.work = statements, 0
        place = _Place(returns)
        body = [
            *start,
            "int z = data[2];",
            "int array[4] = int[](x, 2, y, -1);",
            "ivec3 vector = ivec3(z, x, 5);",
            "Pair pair = Pair(y, ivec2(3, z));",
        ]
        while self.statements_left > 0:
            body += self.statement(place)
        body.append(
            f"data[{self.rng.randrange(BUFFER_SIZE - 1)}] += x + 3 * y + 5 * z"
            " + array[x & 3] + (vector.x ^ vector.y ^ vector.z) + pair.first + pair.rest.y;"
        )
        if returns != "void":
            body.append(self.leave_function(place))
        return [f"{returns} {signature} {{", *_indent(body), "}"]

    # Expressions. Only `call` and `test` have side effects.

    def variable(self, place):
        scalar = self.one_of("x", "y", "z", *place.counters)
        return self.one_of(
            *"xyzxyz",
            f"array[{scalar} & 3]",
            f"data[{scalar} & 7]",
            f"data[{self.rng.randrange(BUFFER_SIZE - 1)}]",
            f"vector.{self.one_of(*'xyz')}",
            self.one_of("pair.first", "pair.rest.x", f"pair.rest[{scalar} & 1]"),
        )

    def integer(self, place, depth=2):
        if depth == 0 or self.chance(0.3):
            literal = str(self.rng.randint(0, 12))
            return self.one_of(literal, *place.counters, *[self.variable(place)] * 3)
        a, b = self.integer(place, depth - 1), self.integer(place, depth - 1)
        return self.one_of(
            *(f"({a} {operator} {b})" for operator in "++--*&|^"),
            f"({a} / (({b} & 7) + 1))",
            f"(({a} & 255) % (({b} & 7) + 1))",
            f"({a} {self.one_of('<<', '>>')} ({b} & 7))",
            f"{self.one_of('min', 'max')}({a}, {b})",
            f"({self.one_of('-', '~')}{a})",
            f"({self.comparison(place)} ? {a} : {b})",
        )

    def comparison(self, place):
        a, b = self.variable(place), self.integer(place, 0)
        return self.one_of(
            f"{a} {self.one_of('<', '<=', '>', '>=', '!=')} {b}",
            f"(({a} + {b}) & {self.one_of(1, 2, 3)}) {self.one_of('==', '!=')} 0",
            f"uint({a}) < uint({b})",
        )

    def call(self, place, returns):
        """A call of a helper, or None where there is none that we can afford."""
        fitting = [
            helper
            for helper in self.helpers
            if helper.returns == returns and self.work + helper.work * place.runs <= _MOST_WORK
        ]
        # spirv-opt may inline an OpUnreachable into a continue construct, which is invalid.
        if not fitting or place.in_continue:
            return None
        helper = self.rng.choice(fitting)
        self.work += helper.work * place.runs
        return f"{helper.name}({self.integer(place, 1)}, {self.one_of(*'xy')})"

    def test(self, place, depth=2):
        roll = self.rng.random()
        if depth and roll < 0.35:
            a, b = self.test(place, depth - 1), self.test(place, depth - 1)
            choice = f"({self.comparison(place)} ? {a} : {b})"
            return self.one_of(f"({a} && {b})", f"({a} || {b})", f"!({a} && {b})", choice)
        if roll < 0.45 and (call := self.call(place, "bool")):
            return call
        if roll < 0.55:
            return f"mark({self.number()}, {self.comparison(place)})"
        return self.one_of("true", "false") if roll > 0.98 else self.comparison(place)

    # Statements, as lists of lines

    def block(self, place, exit_chance):
        lines = [f"mark({self.number()}, true);"] if self.chance(0.6) else []
        for _ in range(self.rng.randint(0, 3)):
            if self.statements_left > 0:
                lines += self.statement(place)
        if self.chance(exit_chance):
            lines.append(self.exit(place))
        return _indent(lines)

    def statement(self, place):
        self.statements_left -= 1
        kinds = [self.assignment] * 3
        if place.in_loop or place.in_switch:
            kinds += [self.guarded_exit] * 2
        if place.depth < 5:
            kinds += [self.selection, self.selection, self.switch]
            if self.work + place.runs * (_MOST_TRIPS + 1) <= _MOST_WORK:
                kinds += [self.loop] * 3
        return self.rng.choice(kinds)(place)

    def assignment(self, place):
        roll = self.rng.random()
        if roll < 0.2 and (call := self.call(place, "int")):
            return [f"z = {call};"]
        if roll < 0.3 and (call := self.call(place, "void")):
            return [f"{call};"]
        value = self.integer(place)
        if roll < 0.45:
            return [
                self.one_of(
                    f"vector = vector.zxy + ivec3({value});",
                    f"vector.yx = pair.rest * {value};",
                    f"pair = Pair({value}, vector.xz);",
                    f"array = int[](array[1], {value}, array[3], array[0]);",
                    f"z = {self.test(place)} ? {value} : z;",
                )
            ]
        return [f"{self.variable(place)} {self.one_of('=', '+=', '-=', '^=')} {value};"]

    def leave_function(self, place):
        if place.returns == "void":
            return "return;"
        return f"return {self.integer(place) if place.returns == 'int' else self.test(place)};"

    def exit(self, place):
        exits = ["continue;"] * 4 * place.in_loop
        exits += ["break;"] * 4 * (place.in_loop or place.in_switch)
        if not exits and self.chance(0.6):  # most runs should get past their first statements
            return f"mark({self.number()}, true);"
        return self.one_of(*exits, None) or self.leave_function(place)

    def guarded_exit(self, place):
        return [f"if ({self.test(place)}) {self.exit(place)}"]

    def selection(self, place):
        hint = self.one_of(*[""] * 8, "[[flatten]] ", "[[dont_flatten]] ")
        lines = [f"{hint}if ({self.test(place)}) {{", *self.block(place.inside(), 0.35)]
        while self.chance(0.15):
            lines += [f"}} else if ({self.test(place)}) {{", *self.block(place.inside(), 0.35)]
        if self.chance(0.5):
            lines += ["} else {", *self.block(place.inside(), 0.25)]
        return [*lines, "}"]

    def switch(self, place):
        labels = [f"case {n}:" for n in self.rng.sample(range(-2, 6), self.rng.randint(0, 5))]
        if not labels or self.chance(0.7):
            labels.insert(self.rng.randint(0, len(labels)), "default:")
        lines = [f"switch (({self.integer(place, 1)} & 7) - 2) {{"]
        for label in labels:
            body = self.block(place.inside(in_switch=True), 0.6)
            # GLSL wants a statement after the last label.
            lines += [label, *(body or ["  break;"] * (label == labels[-1]))]
        return [*lines, "}"]

    def loop(self, place):
        i = f"i{self.number()}"
        runs = place.runs * (_MOST_TRIPS + 1)
        self.work += runs
        inner = place.inside(counters=(*place.counters, i), runs=runs, in_loop=True)
        latch = replace(inner, in_continue=True)
        limit = self.one_of(self.rng.randint(1, _MOST_TRIPS), f"({self.variable(place)} & 3)")
        hint = self.one_of(*[""] * 8, "[[unroll]] ", "[[dont_unroll]] ")
        form = self.one_of("for", "for", "for", "while", "do", "do", "endless", "once")
        if form == "for":
            condition, step = self.go_on(inner, f"{i} < {limit}"), self.step(latch, i)
            head, tail = [f"{hint}for (int {i} = 0; {condition}; {step}) {{"], "}"
        elif form == "while":
            condition = self.go_on(inner, f"{i}++ < {limit}")
            head, tail = [f"int {i} = 0;", f"{hint}while ({condition}) {{"], "}"
        elif form == "endless":
            opening = self.one_of("for (;;) {", "while (true) {")
            leave = self.one_of(*["break;"] * 5, None) or self.leave_function(place)
            head, tail = [f"int {i} = 0;", opening, f"  if ({i}++ >= {limit}) {leave}"], "}"
        else:
            condition = "false" if form == "once" else self.go_on(latch, f"++{i} < {limit}")
            head, tail = [f"int {i} = 0;", f"{hint}do {{"], f"}} while ({condition});"
        return ["{", *_indent([*head, *self.block(inner, 0.12), tail]), "}"]

    def go_on(self, place, in_range):
        """A loop's condition: true only where `in_range` was evaluated and is true."""
        if self.chance(0.5):
            return in_range
        other = self.test(place, 1)
        return self.one_of(
            f"{in_range} && {other}",
            f"{other} && {in_range}",
            f"{in_range} && ({other} || {self.comparison(place)})",
            f"({other} ? {in_range} : false)",
        )

    def step(self, place, counter):
        if self.chance(0.5):
            return f"{counter}++"
        test = self.test(place, 1)
        return self.one_of(
            f"{counter} += {test} ? 1 : 2",
            f"{test} ? {counter}++ : ({counter} += 2)",
            f"{counter}++, z = {test} ? {self.integer(place, 1)} : z",
        )
