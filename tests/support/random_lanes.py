"""Random shaders whose indices and branches vary between invocations regularly, or not at all.

Each is written twice: in GLSL, and in Python for one invocation.
"""

import random
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

SIZES = [(1, 1, 1), (8, 8, 1), (64, 1, 1), (4, 8, 1), (16, 4, 2), (3, 5, 1), (48, 1, 1), (1, 32, 1)]
IDS = {"g": "gl_GlobalInvocationID", "l": "gl_LocalInvocationID", "w": "gl_WorkGroupID"}
VARIABLES = ["v0", "v1", "v2"]
LENGTH, SHARED = 1 << 14, 512


class Shader(NamedTuple):
    glsl: str
    python: str
    size: tuple[int, int, int]
    groups: tuple[int, int, int]
    constants: list[int]

    def expected(self, table):
        """The results, and whether any read is out of bounds."""
        extent, strays = np.multiply(self.size, self.groups).tolist(), []

        def read(index):
            strays.extend([index] * (index >= len(table)))
            return int(table[index]) if index < len(table) else 0

        names = {"read": read, "p0": self.constants[0], "p1": self.constants[1]}
        exec(self.python, names)
        places = [place[::-1] for place in product(*map(range, extent[::-1]))]
        pairs = ([divmod(*pair) for pair in zip(place, self.size)] for place in places)
        ids = (
            [*place, *[n for _, n in pair], *[n for n, _ in pair]]
            for place, pair in zip(places, pairs)
        )
        return [names["main"](*each) for each in ids], bool(strays)


class _Writer:
    """Gives pairs of the same thing in both languages."""

    def __init__(self, rng):
        self.rng, self.counters = rng, []

    def atom(self, *, uniform=False):
        rng = self.rng
        names = ["p0", "p1", str(rng.choice([0, 1, 2, 3, 8, 17])), *self.counters]
        ids = ["gx", "gx", "gy", "gy", "gz", "lx", "ly", "wx", "wy", *VARIABLES]
        name = rng.choice(names if uniform or rng.random() < 0.3 else ids)
        return name + "u" * name.isdigit(), name

    def number(self, depth=2, **options):
        rng = self.rng
        if not depth:
            return self.atom(**options)
        (a, x), sign = self.number(depth - 1, **options), rng.choice("+++-**/%&<>ri")
        if sign == "r":
            return f"t[{a}]", f"read({x})"
        if sign == "i":
            (b, y), (c, z) = self.atom(**options), self.atom(**options)
            return f"t[{b} * p0 + {c}]", f"read(({y} * p0 + {z}) % 2**32)"
        if sign in "+-" or (sign == "*" and rng.random() < 0.5):
            b, y = self.number(rng.randrange(depth), **options)
        elif sign in "/%" and rng.random() < 0.3:
            b = y = "p0"
        else:
            y = rng.choice([1, 2, 3] if sign in "<>" else [1, 2, 3, 4, 7, 8, 12, 16, 48, 64])
            b = f"{y}u"
        sign = sign * (1 + (sign in "<>"))
        return f"({a} {sign} {b})", f"(({x} {sign.replace('/', '//')} {y}) % 2**32)"

    def condition(self):
        options = {"uniform": self.rng.random() < 0.5}
        (a, x), (b, y) = self.number(1, **options), self.atom(**options)
        sign = self.rng.choice(["<", ">", "!="])
        return f"{a} {sign} {b}", f"{x} {sign} {y}"

    def block(self, depth):
        parts = [self.statement(depth) for _ in range(self.rng.randint(1, 3))]
        lines = [line for _, python in parts for line in python]
        return f"{{ {' '.join(glsl for glsl, _ in parts)} }}", [f"  {line}" for line in lines]

    def statement(self, depth):
        rng, kind = self.rng, self.rng.random()
        if not depth or kind < 0.35:
            name, (a, x) = rng.choice(VARIABLES), self.number(uniform=rng.random() < 0.2)
            if rng.random() < 0.5:
                return f"{name} = {a};", [f"{name} = {x}"]
            return f"{name} += {a};", [f"{name} = ({name} + {x}) % 2**32"]
        a, x = self.condition()
        if kind < 0.55:
            (b, y), (c, z) = self.block(depth - 1), self.block(depth - 1)
            return f"if ({a}) {b} else {c}", [f"if {x}:", *y, "else:", *z]
        if kind < 0.75:
            word = rng.choice(["return v0", *["break", "continue"] * 2 * bool(self.counters)])
            return f"if ({a}) {word};", [f"if {x}: {word}"]
        (b, y), i = self.atom(uniform=rng.random() < 0.6), f"i{len(self.counters)}"
        self.counters.append(i)
        c, z = self.block(depth - 1)
        self.counters.pop()
        head = f"for (uint {i} = 0u, n{i} = {b} % 5u; {i} < n{i}; {i}++)"
        return f"{head} {c}", [f"for {i} in range({y} % 5):", *z]


def shader(seed):
    rng = random.Random(seed)
    writer, size = _Writer(rng), rng.choice(SIZES)
    most = 37 if prod(size) == 1 else 3
    groups = rng.randint(1, most), rng.randint(1, min(most, 6)), rng.randint(1, 2)
    firsts = [writer.atom(uniform=True) if rng.random() < 0.5 else ("gx", "gx") for _ in VARIABLES]
    body, lines = writer.block(3)
    names = [f"{kind}{axis}" for kind in IDS for axis in "xyz"]
    ids = ", ".join(f"{name} = {IDS[name[0]]}.{name[1]}" for name in names)
    starts = ", ".join(f"{name} = {first}" for name, (first, _) in zip(VARIABLES, firsts))
    # Going through workgroup memory and back changes nothing but how the shader must be run.
    detour = "s[last - own] = result; barrier(); result = s[last - own];" * (rng.random() < 0.4)
    glsl = f"""#version 450
    layout(local_size_x = {size[0]}, local_size_y = {size[1]}, local_size_z = {size[2]}) in;
    layout(binding = 0) readonly buffer T {{ uint t[]; }};
    layout(binding = 1) buffer R {{ uint runs, r[]; }};
    layout(push_constant) uniform P {{ uint p0, p1; }};
    shared uint s[{SHARED}];
    uint work() {{ uint {ids}, {starts}; {body} return v0 ^ v1 * 3u ^ v2 * 5u; }}
    void main() {{
      uvec3 g = gl_GlobalInvocationID, n = gl_NumWorkGroups * gl_WorkGroupSize;
      uint result = work(), own = gl_LocalInvocationIndex, last = {prod(size) - 1};
      {detour}
      atomicAdd(runs, 1u);
      r[(g.z * n.y + g.y) * n.x + g.x] = result + p0 * 0u;
    }}"""
    python = [f"def main({', '.join(names)}):"]
    python += [f"  {name} = {first}" for name, (_, first) in zip(VARIABLES, firsts)]
    python += [*lines, "  return (v0 ^ v1 * 3 ^ v2 * 5) % 2**32"]
    constants = [rng.choice([1, 5, 16, 37, 400]), rng.choice([0, 3, 9, 2**32 - 2])]
    return Shader(glsl, "\n".join(python), size, groups, constants)
