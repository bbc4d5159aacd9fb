"""Random shaders that mostly move data: through composites, calls, tables and memory.

A compute shader has `INVOCATIONS` invocations, and takes `buffers`, of which the first two are
one. Every result is defined: indices are in range, variables are written before they are read,
floats are small whole numbers, and invocations meet only at barriers and in sums.
The order of side effects is whichever glslang picks, so compare a binary only with its own kin.
"""

import random
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import numpy as np

INVOCATIONS = 4


class Type(NamedTuple):
    """`kind` is scalar, vector, matrix, array or struct."""

    name: str
    kind: str = "scalar"
    parts: tuple = ()

    @property
    def scalar(self):
        return self.parts[0].scalar if self.parts else self


INT, FLOAT, BOOL = Type("int"), Type("float"), Type("bool")


def vector(scalar, count):
    prefix = {INT: "i", FLOAT: "", BOOL: "b"}[scalar]
    return Type(f"{prefix}vec{count}", "vector", (scalar,) * count) if count > 1 else scalar


def matrix(columns, rows):
    return Type(f"mat{columns}x{rows}", "matrix", (vector(FLOAT, rows),) * columns)


def array(element, count):
    base, bracket, rest = element.name.partition("[")
    return Type(f"{base}[{count}]{bracket}{rest}", "array", (element,) * count)


@cache
def _holds(whole, part):
    if whole.kind == part.kind == "vector":
        return whole.scalar == part.scalar and len(whole.parts) >= len(part.parts)
    return whole == part or any(_holds(each, part) for each in whole.parts)


def _leaves(text, type):
    """Each scalar in a value, as an int."""
    if not type.parts:
        return [f"int({text})"]
    steps = (f".m{n}" if type.kind == "struct" else f"[{n}]" for n in range(len(type.parts)))
    return [leaf for step, part in zip(steps, type.parts) for leaf in _leaves(text + step, part)]


_IVEC4, _VEC4 = vector(INT, 4), vector(FLOAT, 4)
_NUMBERS = [vector(scalar, count) for scalar in (INT, FLOAT) for count in (1, 1, 2, 3, 4)]
_ROW = Type("Row", "struct", (array(INT, 4), _IVEC4, array(vector(INT, 2), 2)))
_GIVEN = Type("Given", "struct", (array(array(_IVEC4, 2), 2), matrix(4, 4), array(_VEC4, 3)))
_COMPUTE = f"""\
layout(local_size_x = {INVOCATIONS}) in;
layout(binding = 0) buffer First {{ Row rows[{INVOCATIONS}]; int sums[{INVOCATIONS}]; int total; }};
layout(binding = 1) buffer Second {{ Row same_rows[{INVOCATIONS}]; }};
shared int tile[{INVOCATIONS}];
shared ivec4 own[{INVOCATIONS}];
#define me gl_LocalInvocationIndex"""


def program(seed, stage="comp"):
    """The GLSL source of a "comp", "vert" or "frag" shader."""
    return _Writer(random.Random(seed), stage).program()


def buffers(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(-9, 20, 13 * INVOCATIONS + 4, np.int32)
    floats = rng.integers(-7, 8, 28).astype(np.float32)
    return [rows, rows, np.concatenate([rng.integers(-9, 20, 16, np.int32), floats.view(np.int32)])]


class _Variable(NamedTuple):
    text: str
    type: Type
    is_writable: bool = True


class _Writer:
    def __init__(self, rng, stage):
        self.rng, self.stage = rng, stage
        self.types = [*_NUMBERS, BOOL, vector(BOOL, 2), matrix(2, 2), matrix(3, 2)]
        self.variables = [_Variable("given", _GIVEN, False)]
        self.counters = []
        self.helpers = []
        self.returns = None
        self.names = self.statements_left = self.calls_left = self.depth = 0

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def chance(self, probability):
        return self.rng.random() < probability

    def one_of(self, *choices):
        return self.rng.choice(choices)

    def any_type(self):
        return self.rng.choice(self.types[-4:] if self.chance(0.4) else self.types)

    @contextmanager
    def scope(self):
        variables, counters = self.variables.copy(), self.counters.copy()
        self.depth += 1
        yield
        self.depth -= 1
        self.variables, self.counters = variables, counters

    # Declarations

    def program(self):
        for _ in range(4):
            small = [each for each in self.types if len(_leaves("", each)) <= 4]
            parts = tuple(self.rng.choices(small[-3:] + small, k=self.rng.randint(2, 3)))
            struct = Type(self.name("S"), "struct", parts)
            self.types.append(self.one_of(struct, array(parts[0], self.rng.randint(2, 4))))
        lines = ["#version 450", "#extension GL_EXT_control_flow_attributes : require"]
        for type in (_ROW, _GIVEN, *self.types):
            members = "".join(f"{part.name} m{n}; " for n, part in enumerate(type.parts))
            lines += [f"struct {type.name} {{ {members}}};"] * (type.kind == "struct")
        lines += ["layout(binding = 2) uniform Third { Given given; };", "int sum = 0;"]
        lines += self.memory() if self.stage == "comp" else self.interface()
        for is_constant in self.rng.choices((True, False), k=3):
            name, type = self.name("g"), self.any_type()
            lines.append(f"{'const ' * is_constant}{type.name} {name} = {self.literal(type)};")
            self.variables.append(_Variable(name, type, not is_constant))
        for _ in range(self.rng.randint(0, 3)):
            lines += self.helper()
        return "\n".join([*lines, *self.main(), ""])

    def memory(self):
        self.variables += [_Variable(f"{name}[me]", _ROW) for name in ("rows", "same_rows")]
        self.variables += [_Variable("own[me]", _IVEC4)]
        self.variables += [_Variable("tile", array(INT, INVOCATIONS), False)]
        return [_COMPUTE]

    def interface(self):
        self.variables.append(_Variable("incoming", array(_IVEC4, 2), False))
        self.variables.append(_Variable("(floor(clamp(shade, -7.0, 7.0)))", _VEC4, False))
        flat = "flat " * (self.stage == "frag")
        return [
            f"layout(location = 0) {flat}in ivec4 incoming[2];",
            "layout(location = 2) in vec4 shade;",
            "layout(location = 0) out ivec4 whole;",
            "layout(location = 1) out vec4 partly;",
            "layout(location = 2) out vec2 pairs[2];",
            "layout(location = 4) out int total;",
        ]

    def helper(self):
        name, self.returns = self.name("f"), self.any_type()
        modes = self.rng.choices(("in", "in", "inout", "out"), k=self.rng.randint(1, 3))
        parameters = [(mode, self.any_type(), self.name("p")) for mode in modes]
        self.statements_left, self.calls_left, body = 4, 1, []
        with self.scope():
            for mode, type, parameter in parameters:
                body += self.fill(parameter, type) if mode == "out" else []
                self.variables.append(_Variable(parameter, type))
            body += [*self.statements(4), f"return {self.value(self.returns)};"]
        self.helpers.append((name, self.returns, parameters))
        signature = ", ".join(f"{mode} {type.name} {each}" for mode, type, each in parameters)
        return [f"{self.returns.name} {name}({signature}) {{", *body, "}"]

    def main(self):
        self.returns, self.statements_left, self.calls_left = None, 14, 4
        if self.stage == "comp":
            body = ["own[me] = rows[me].m1.wzyx; tile[me] = rows[me].m0[1]; barrier();"]
        else:
            body = [f"whole = {self.value(_IVEC4)};"]
            self.variables.append(_Variable("whole", _IVEC4))
        first = len(self.variables) - 3
        body += [line for _ in range(3) for line in self.declaration()]
        while self.statements_left > 0:
            body += self.statements(3)
            if self.stage == "comp" and self.chance(0.3):
                body.append(f"{{ int t = {self.value(INT)}; barrier(); tile[me] = t; barrier(); }}")
        for text, type, _ in self.variables[first:]:
            leaves = _leaves(text, type)
            body += [f"sum = sum * 31 + {leaf};" for leaf in leaves if self.chance(2 / len(leaves))]
        return [
            "void main() {",
            *body,
            f"{'sums[me]' if self.stage == 'comp' else 'total'} = sum; }}",
        ]

    # Expressions

    def literal(self, type):
        if type.parts:
            return f"{type.name}({', '.join(map(self.literal, type.parts))})"
        number = self.one_of(0, 1, -1, 2, self.rng.randint(-7, 8))
        return {INT: f"({number})", FLOAT: f"({number}.0)", BOOL: str(number > 0).lower()}[type]

    def index(self, count, depth):
        fitting = [name for name, limit in self.counters if limit <= count]
        if fitting and self.chance(0.6):
            return self.rng.choice(fitting)
        if depth > 0 and self.chance(0.25):
            return f"uint({self.value(INT, 0)}) % {count}u"
        return self.rng.randrange(count)

    def place(self, wanted, depth=1, to_write=False):
        """A part of a variable, or None if none has such a part."""
        found = [v for v in self.variables if _holds(v.type, wanted) and v.is_writable >= to_write]
        if not found:
            return None
        text, type, _ = self.rng.choice(found[-3:] if self.chance(0.5) else found)
        while type != wanted and not type.kind == wanted.kind == "vector":
            n = self.rng.choice([n for n, part in enumerate(type.parts) if _holds(part, wanted)])
            text += f".m{n}" if type.kind == "struct" else f"[{self.index(len(type.parts), depth)}]"
            type = type.parts[n]
        if type.kind == "vector" and (type != wanted or self.chance(0.4)):
            pick = self.rng.sample if to_write else self.rng.choices
            text += "." + "".join(pick("xyzw"[: len(type.parts)], k=len(wanted.parts)))
        return text

    def value(self, type, depth=2):
        if depth > 0 and self.chance(0.65):
            kinds = [self.built] * 2 * bool(type.parts) + [self.chosen, self.call]
            kinds += [self.computed] * 3 * (type.kind not in ("array", "struct"))
            if text := self.rng.choice(kinds)(type, depth - 1):
                return text
        if text := self.chance(0.9) and self.place(type, depth):
            return text
        return self.built(type, 0) if type.parts and self.chance(0.6) else self.literal(type)

    def built(self, type, depth):
        parts = list(type.parts)
        if type.kind == "vector":
            cut = self.rng.randrange(1, len(parts))
            halves = [vector(type.scalar, cut), vector(type.scalar, len(parts) - cut)]
            parts = self.one_of(parts, halves, halves, parts[:1])
        return f"{type.name}({', '.join(self.value(part, depth) for part in parts)})"

    def chosen(self, type, depth):
        if type.kind == "array":  # glslang may select one whole, which needs SPIR-V 1.4
            return None
        return f"({self.condition()} ? {self.value(type, depth)} : {self.value(type, depth)})"

    def condition(self):
        return self.computed(BOOL, 0) if self.chance(0.8) else self.value(BOOL, 1)

    def call(self, type, depth):
        fitting = [helper for helper in self.helpers if helper[1] == type]
        if not fitting or self.calls_left <= 0:
            return None
        self.calls_left -= 1
        name, _, parameters = self.rng.choice(fitting)
        arguments = [
            self.value(each, depth) if mode == "in" else self.place(each, to_write=True)
            for mode, each, _ in parameters
        ]
        return f"{name}({', '.join(arguments)})" if all(arguments) else None

    def computed(self, type, depth):
        count = len(type.parts) or 1
        if type.scalar == BOOL:
            compared = vector(self.one_of(INT, FLOAT), count)
            a, b = self.value(compared, depth), self.value(compared, depth)
            if count > 1:
                return f"{self.one_of('lessThan', 'notEqual')}({a}, {b})"
            return f"{self.one_of('', '', '!')}({a} {self.one_of('<', '>=', '<=', '!=')} {b})"
        a, b = self.value(type, depth), self.value(self.one_of(type, type, type.scalar), depth)
        forms = [f"{a} {operator} {b}" for operator in "+-"] + [f"-{a}"]
        if type.kind == "matrix":
            product = f"{a} * {self.value(matrix(count, count), 0)}"
            rows = len(type.parts[0].parts)
            flipped = f"transpose({self.value(matrix(rows, count), 0)})"
            wrapped = ", ".join(f"mod(({product})[{n}], 16.0)" for n in range(count))
            return self.one_of(flipped, f"{type.name}({wrapped})") if not depth else None
        forms += [f"{a} * {b}", f"min({a}, {b})", f"abs({a})", f"{a} * {b} + {self.value(type, 0)}"]
        forms += [f"mix({a}, {self.value(type, 0)}, {self.value(vector(BOOL, count), 1)})"]
        if type.scalar == INT:
            forms += [f"{a} {operator} {b}" for operator in "&|^"]
            forms += [f"{a} {operator} ({b} & 7)" for operator in ("<<", ">>")]
            forms += [
                f"{a} / (({b} & 3) + 1)",
                f"{type.name}({self.value(vector(FLOAT, count), 0)})",
            ]
            return f"({self.rng.choice(forms)})"
        forms += [f"{type.name}({self.value(vector(INT, count), 0)} & 15)", f"floor({a} / 4.0)"]
        forms += [f"{a} * dot({b}, {b})", f"({a} + 3.0) * 2.0 - {b}"]
        if count > 1:
            forms += [f"{self.value(matrix(2, count), 0)} * {self.value(vector(FLOAT, 2), 0)}"]
        return f"(mod({self.rng.choice(forms)}, 16.0) - 7.0)"

    # Statements, as lists of lines

    def statements(self, most):
        lines = []
        for _ in range(self.rng.randint(1, most)):
            self.statements_left -= 1
            kinds = [self.assignment] * 4 + [self.declaration, self.observation, self.effect]
            kinds += [self.call_statement] * 2 * bool(self.helpers)
            if self.statements_left > 0 and self.depth < 4:
                kinds += [self.selection, self.selection, self.loop, self.loop]
            lines += self.rng.choice(kinds)()
        return lines

    def block(self):
        with self.scope():
            return self.statements(2)

    def fill(self, text, type):
        """Writes all of a place: at once, part by part, or in a loop."""
        count = len(type.parts)
        if not count or self.chance(0.5):
            return [f"{text} = {self.value(type)};"]
        if type.kind != "struct" and self.chance(0.5):
            with self.scope():
                head, counter = self.loop_head(count)
                return [head, *self.fill(f"{text}[{counter}]", type.parts[0]), "}"]
        form = "{}.m{}" if type.kind == "struct" else "{}[{}]"
        order = self.rng.sample(range(count), count)
        return [f"{form.format(text, n)} = {self.value(type.parts[n], 0)};" for n in order]

    def declaration(self):
        name, type = self.name("v"), self.one_of(*[self.any_type()] * 5, *_GIVEN.parts, _ROW)
        lines = [f"{type.name} {name};", *self.fill(name, type)]
        self.variables.append(_Variable(name, type, self.chance(0.75)))
        return lines

    def target(self):
        """A place to write to, and its type."""
        type = self.rng.choice([each for each in self.variables if each.is_writable]).type
        while type.parts and self.chance(0.6):
            type = self.rng.choice(type.parts)
        if type.kind == "vector" and self.chance(0.5):
            type = vector(type.scalar, self.rng.randint(1, len(type.parts)))
        return self.place(type, to_write=True), type

    def assignment(self):
        if not any(each.is_writable for each in self.variables):
            return self.declaration()
        target, type = self.target()
        is_int = type.scalar == INT and type.kind in ("scalar", "vector")
        operator = self.one_of("=", "+=", "^=") if is_int else "="
        line = f"{target} {operator} {self.value(type)};"
        if self.chance(0.2):
            return [f"if ({self.condition()}) {line} else {target} = {self.value(type, 1)};"]
        if self.chance(0.2):
            return [line, *self.observation(), f"{target} = {self.value(type, 1)};"]
        return [line]

    def call_statement(self):
        type, name = self.rng.choice(self.helpers)[1], self.name("r")
        if not (call := self.call(type, 1)):
            return self.observation()
        self.variables.append(_Variable(name, type))
        return [f"{type.name} {name} = {call};"]

    def observation(self):
        return [f"sum = sum * 31 + int({self.value(self.one_of(INT, FLOAT), 1)});"]

    def effect(self):
        if self.stage != "comp":
            lanes = "".join(self.rng.sample("xyzw", self.rng.randint(1, 4)))
            value, pair = self.value(vector(FLOAT, len(lanes))), self.value(vector(FLOAT, 2), 1)
            return [
                self.one_of(f"partly.{lanes} = {value};", f"pairs[{self.index(2, 1)}] = {pair};")
            ]
        cell = self.one_of("rows[me].m0", "same_rows[me].m0") + f"[{self.index(4, 1)}]"
        change = f"atomic{self.one_of('Add', 'Exchange', 'Max')}({cell}, {self.value(INT, 1)})"
        return [self.one_of(f"sum += {change};", f"atomicAdd(total, {self.value(INT, 1)});")]

    def selection(self):
        hint = self.one_of(*[""] * 4, "[[flatten]] ", "[[dont_flatten]] ")
        lines = [f"{hint}if ({self.condition()}) {{", *self.block()]
        if self.returns and self.chance(0.4):
            lines.append(f"return {self.value(self.returns, 1)};")
        elif self.counters and self.chance(0.3):
            lines.append(self.one_of("break;", "continue;"))
        elif self.stage == "frag" and self.chance(0.05):
            lines.append("discard;")
        return [*lines, *(["} else {", *self.block()] if self.chance(0.5) else []), "}"]

    def loop_head(self, count):
        i, hint = self.name("i"), self.one_of("", "", "[[unroll]] ", "[[unroll]] ", "[[loop]] ")
        self.counters.append((i, count))
        self.variables.append(_Variable(i, INT, False))
        up, down = f"0; {i} < {count}; ++{i}", f"{count - 1}; {i} >= 0; --{i}"
        return f"{hint}for (int {i} = {self.one_of(up, up, down)}) {{", i

    def loop(self):
        with self.scope():
            self.depth += 1  # which bounds the work
            head, counter = self.loop_head(self.rng.randint(0, 4))
            early = [f"if ({counter} > ({self.value(INT, 0)} & 3)) break;"] * self.chance(0.2)
            lines = [head, *early, *self.block(), "}"]
            self.depth -= 1
        return lines
