"""Seeded functions of `scf` nests, which differ in ops, types, constants, depths and names."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

_TARGET = (
    "spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64, Float64], "
    "[SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>"
)
_WORDS = (
    "acc base bias carry cell col count delta edge error gain head left limit mask mean next "
    "norm offset part rest right row scale slope step sum tail tile total value weight"
)
_INTEGERS, _FLOATS = ("i32", "i64", "index"), ("f32", "f64")
_TYPES = ("f32", "f32", "i32", "i32", "index", "i64", "f64", "vector<4xf32>", "vector<2xi32>")
_INTEGER_OPS = ("addi", "addi", "subi", "muli", "divsi", "divui", "remui", "andi", "ori", "xori")
_FLOAT_OPS = ("addf", "addf", "subf", "mulf", "mulf", "divf")
_INTEGER_TESTS = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "uge")
_FLOAT_TESTS = ("oeq", "one", "olt", "ole", "ogt", "oge", "une")
_CASTS = (
    ("sitofp", "i32", "f32"),
    ("uitofp", "i32", "f32"),
    ("sitofp", "i64", "f64"),
    ("fptosi", "f32", "i32"),
    ("extsi", "i32", "i64"),
    ("trunci", "i64", "i32"),
    ("extf", "f32", "f64"),
    ("truncf", "f64", "f32"),
    ("index_cast", "index", "i32"),
    ("index_cast", "i32", "index"),
)


def _list(items: Sequence[str]) -> str:
    return ", ".join(items)


class _Writer:
    def __init__(self, memory_space: str) -> None:
        self.random = Random(0)
        self.memory_space = memory_space
        self.lines: list[str] = []
        self.ops = 0
        self.depth = 1
        self.names = 0
        self.visible: list[tuple[str, str]] = []
        self.buffers: list[tuple[str, str, str]] = []

    def line(self, text: str, ops: int = 1) -> None:
        self.lines.append("  " * self.depth + text)
        self.ops += ops

    def name(self) -> str:
        self.names += 1
        return f"%{self.random.choice(('', self.random.choice(_WORDS.split())))}{self.names}"

    def define(self, type: str, op: str) -> str:
        name = self.name()
        self.line(f"{name} = {op}")
        self.visible.append((name, type))
        return name

    def value(self, type: str) -> str:
        """A recent value of the type, or now and then a new constant."""
        known = [name for name, each in self.visible if each == type]
        if known and self.random.random() < 0.92:
            return self.random.choice(known[-6:])
        size = 10 ** self.random.randrange(1, 5)
        number = self.random.randrange(size)
        literal = f"{number / 8:e}" if "f" in type else str(number)
        literal = f"dense<{literal}>" if "vector" in type else literal
        return self.define(type, f"arith.constant {literal} : {type}")

    def some_types(self, least: int, most: int) -> list[str]:
        return self.random.choices(_TYPES, k=self.random.randint(least, most))

    def arithmetic(self) -> None:
        type = self.random.choice(_TYPES)
        op = self.random.choice(_FLOAT_OPS if "f" in type else _INTEGER_OPS)
        self.define(type, f"arith.{op} {self.value(type)}, {self.value(type)} : {type}")

    def test(self) -> str:
        type = self.random.choice(_INTEGERS + _FLOATS)
        op, tests = ("cmpf", _FLOAT_TESTS) if type in _FLOATS else ("cmpi", _INTEGER_TESTS)
        operands = _list([self.random.choice(tests), self.value(type), self.value(type)])
        return self.define("i1", f"arith.{op} {operands} : {type}")

    def select(self) -> None:
        type = self.random.choice(_INTEGERS + _FLOATS)
        operands = _list([self.test(), self.value(type), self.value(type)])
        self.define(type, f"arith.select {operands} : {type}")

    def cast(self) -> None:
        op, source, target = self.random.choice(_CASTS)
        self.define(target, f"arith.{op} {self.value(source)} : {source} to {target}")

    def access(self) -> None:
        buffer, type, element = self.random.choice(self.buffers)
        place = f"{buffer}[{_list([self.value('index') for _ in range(type.count('x'))])}]"
        if self.random.random() < 0.6:
            self.define(element, f"memref.load {place} : {type}")
        else:
            self.line(f"memref.store {self.value(element)}, {place} : {type}")

    def pass_on(self, op: str, types: Sequence[str]) -> None:
        values = _list([self.value(type) for type in types])
        self.line(f"{op} {values} : {_list(types)}" if types else op)

    def block(self, arguments: Sequence[tuple[str, str]], finish: Callable[[], None]) -> None:
        outside = list(self.visible)
        self.visible += arguments
        self.depth += 1
        steps = (self.arithmetic, self.access, self.cast, self.select, self.choose, self.count)
        nesting = max(7 - self.depth, 0) * 0.45
        weights = (9, 4, 2, 1, nesting, nesting * 0.8, nesting * 0.2)
        length = self.random.randint(1, 16 if self.depth == 2 else 7)
        for step in self.random.choices((*steps, self.repeat), weights, k=length):
            step()
        finish()
        self.depth -= 1
        self.visible = outside

    def open(self, types: Sequence[str], op: str) -> list[tuple[str, str]]:
        """Writes the first line of an op with regions, and gives its results."""
        name = self.name()
        if len(types) > 1:
            self.line(f"{name}:{len(types)} = {op} {{")
            return [(f"{name}#{index}", type) for index, type in enumerate(types)]
        self.line(f"{name} = {op} {{" if types else f"{op} {{")
        return [(name, type) for type in types]

    def close(self, results: Sequence[tuple[str, str]]) -> None:
        self.line("}", ops=0)
        self.visible += results

    def carried(self, types: Sequence[str]) -> tuple[list[tuple[str, str]], str]:
        arguments = [(self.name(), type) for type in types]
        return arguments, _list([f"{name} = {self.value(type)}" for name, type in arguments])

    def choose(self) -> None:
        types = self.some_types(0, 2)
        results = self.open(types, f"scf.if {self.test()}" + f" -> ({_list(types)})" * bool(types))
        self.block([], lambda: self.pass_on("scf.yield", types))
        if types or self.random.random() < 0.4:
            self.line("} else {", ops=0)
            self.block([], lambda: self.pass_on("scf.yield", types))
        self.close(results)

    def count(self) -> None:
        types, counter = self.some_types(0, 3), self.name()
        start, stop, step = (self.value("index") for _ in range(3))
        arguments, initial = self.carried(types)
        carries = f" iter_args({initial}) -> ({_list(types)})" * bool(types)
        results = self.open(types, f"scf.for {counter} = {start} to {stop} step {step}{carries}")
        self.block([(counter, "index"), *arguments], lambda: self.pass_on("scf.yield", types))
        self.close(results)

    def repeat(self) -> None:
        types = self.some_types(1, 2)
        arguments, initial = self.carried(types)
        results = self.open(types, f"scf.while ({initial}) : ({_list(types)}) -> ({_list(types)})")
        self.block(arguments, lambda: self.pass_on(f"scf.condition({self.test()})", types))
        arguments = [(self.name(), type) for type in types]
        self.line("} do {", ops=0)
        self.line(f"^bb0({_list([f'{name}: {type}' for name, type in arguments])}):", ops=0)
        self.block(arguments, lambda: self.pass_on("scf.yield", types))
        self.close(results)

    def buffer(self) -> tuple[str, str, str]:
        rank, element = self.random.randint(1, 2), self.random.choice(("f32", "f32", "i32"))
        shape = "".join(f"{8 * self.random.randint(1, 64)}x" for _ in range(rank))
        return self.name(), f"memref<{shape}{element}{self.memory_space}>", element

    def function(self) -> None:
        self.names = 0
        self.buffers = [self.buffer() for _ in range(self.random.randint(1, 3))]
        scalars = [(self.name(), type) for type in self.some_types(1, 4)]
        arguments = _list([f"{name}: {type}" for name, type, *_ in (*self.buffers, *scalars)])
        symbol = "_".join([*self.random.sample(_WORDS.split(), 2), str(self.ops)])
        types = self.some_types(0, 1)
        self.line(f"func.func @{symbol}({arguments}){''.join(f' -> {each}' for each in types)} {{")
        self.block(scalars, lambda: self.pass_on("func.return", types))
        self.close([])


def nests(ops: int, *, for_spirv: bool = False) -> str:
    """A module of about so many ops; `for_spirv` adds a target and storage classes."""
    writer = _Writer(", #spirv.storage_class<StorageBuffer>" if for_spirv else "")
    while writer.ops < ops:
        writer.function()
    attributes = f" attributes {{{_TARGET}}}" if for_spirv else ""
    return "\n".join([f"builtin.module{attributes} {{", *writer.lines, "}\n"])
