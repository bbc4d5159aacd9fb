"""Random arith ops, with the guards that make their results the same everywhere.

Every value that a block offers keeps to two rules:

- An index fits 16 bits, signed, so that 32-bit and 64-bit targets agree.
- A float is NaN, infinite, or a multiple of 1/4 below 512. Sums and products are taken of small
  finite ones only, and are exact even in f16: fusing or reordering them changes nothing.
"""

from .blocks import Memref
from .semantics import FLOAT_PREDICATES, INT_PREDICATES, Type

_BITWISE_AND_EXTREMES = ["andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
_WRAPPING = ["addi", "subi", "muli"]
_SIGNED_DIVISIONS = ["divsi", "remsi", "floordivsi", "ceildivsi"]
_UNSIGNED_DIVISIONS = ["divui", "remui", "ceildivui"]
_SHIFTS = ["shli", "shrsi", "shrui"]


def clamp(block, value, low=-16, high=16):
    """Any float, NaN too, made finite and small."""
    return block.binary("minnumf", block.binary("maxnumf", value, low), high)


def to_i32(block, value):
    """An i32, or a vector of them, that depends on all of `value` but the sign of a zero."""
    type = value.type
    if type.is_float:
        quarters = block.binary("mulf", clamp(block, value, -500, 500), 4)
        number = block.cast("fptosi", quarters, "i32")
        return block.select(block.compare("ord", value, value), number, 9999)
    if type.element == "index":
        return block.cast("index_cast", value, "i32")
    if type.width == 64:
        high = block.binary("muli", block.binary("shrui", value, 32), 17)
        return block.cast("trunci", block.binary("addi", value, high), "i32")
    return value if type.width == 32 else block.cast("extsi", value, "i32")


class Arithmetic:
    def __init__(self, rng, integers, floats, lanes):
        self.rng, self.integers, self.floats, self.lanes = rng, integers, floats, lanes

    def any_type(self):
        element = self.rng.choice([*self.integers, *self.integers, *self.floats, "i1"])
        return Type(element, self.lanes if self.rng.random() < 0.2 else 0)

    def number(self, type):
        if type.is_float:
            return self.rng.randint(-60, 60) / 4
        if type.element == "index" or self.rng.random() < 0.5:
            return self.rng.randint(-9, 12)
        top = 2 ** (type.width - 1)
        return self.rng.choice([top, top - 1, -1, *(self.rng.randrange(2 * top) for _ in range(3))])

    def pick(self, block, type):
        """A value of `type`; by preference one that nothing uses yet, or one made from others."""
        fitting = [value for value in block.visible() if value.type == type]
        roll = self.rng.random()
        if roll < 0.12:
            return block.constant(type, *(self.number(type) for _ in range(type.lanes or 1)))
        if not fitting or roll < 0.25:
            return self.derive(block, type)
        unused = [value for value in fitting if not value.used]
        return self.use(self.rng.choice(unused if unused and roll < 0.8 else fitting))

    @staticmethod
    def use(value):
        value.used = True
        return value

    def derive(self, block, type):
        sources = [
            value
            for value in block.visible()
            if not isinstance(value.type, Memref) and value.type.lanes == type.lanes
        ]
        if not sources:
            return block.constant(type, *(self.number(type) for _ in range(type.lanes or 1)))
        return self.convert(block, self.use(self.rng.choice(sources)), type.element)

    def convert(self, block, value, element):
        source, target = value.type, value.type.of(element)
        signed = self.rng.random() < 0.5
        if source == target:
            return value
        if source.is_float and target.is_float:
            return block.cast("extf" if source.width < target.width else "truncf", value, element)
        if source.is_float:
            if element == "i1":
                return block.compare(self.rng.choice(FLOAT_PREDICATES), value, 1)
            if element == "index":
                return self.convert(block, self.convert(block, value, "i32"), element)
            if signed:
                return block.cast("fptosi", clamp(block, value, -128, 127), element)
            return block.cast("fptoui", clamp(block, value, 0, 255), element)
        if target.is_float:
            if source.element == "index":
                value = block.cast("index_cast", value, "i32")
            if value.type.width > 8:
                value = block.binary("remsi" if signed else "remui", value, 200)
            return block.cast("sitofp" if signed else "uitofp", value, element)
        if "index" in (source.element, element):
            if source.width > (16 if signed else 8):
                value = block.binary("remsi" if signed else "andi", value, 1023)
            return block.cast("index_cast" if signed else "index_castui", value, element)
        if source.width > target.width:
            return block.cast("trunci", value, element)
        return block.cast("extsi" if signed else "extui", value, element)

    def condition(self, block, lanes=0):
        if self.rng.random() < 0.3:
            return self.pick(block, Type("i1", lanes))
        return self.comparison(block, Type(self.any_type().element, lanes))

    def comparison(self, block, type):
        predicate = self.rng.choice(FLOAT_PREDICATES if type.is_float else INT_PREDICATES)
        return block.compare(predicate, self.pick(block, type), self.pick(block, type))

    def operation(self, block):
        """Append one op, after its guards, and return its results."""
        type, roll = self.any_type(), self.rng.random()
        if roll < 0.15:
            return [self.comparison(block, type)]
        if roll < 0.25:
            return [self.derive(block, type)]
        a, b = self.pick(block, type), self.pick(block, type)
        if roll < 0.33:
            return [block.select(self.condition(block, self.rng.choice([0, type.lanes])), a, b)]
        if type.is_float:
            return [self.float_operation(block, a, b)]
        if roll < 0.42 and type.element not in ("i1", "index"):
            name = self.rng.choice(["addui_extended", "mulsi_extended", "mului_extended"])
            return block.extended(name, a, b)
        return [self.integer_operation(block, a, b)]

    def integer_operation(self, block, a, b):
        names = _WRAPPING + _BITWISE_AND_EXTREMES
        if a.type.element != "i1":
            names += (_SIGNED_DIVISIONS + _UNSIGNED_DIVISIONS) * 2 + _SHIFTS
        name, is_index = self.rng.choice(names), a.type.element == "index"
        if is_index and name in (*_UNSIGNED_DIVISIONS, "shrui"):
            a, b = block.binary("andi", a, 0x7FFF), block.binary("andi", b, 63)
        if name in _SHIFTS:
            b = block.binary("andi", b, 7 if is_index else a.type.width - 1)
        elif name in _SIGNED_DIVISIONS + _UNSIGNED_DIVISIONS:
            safe = block.compare("ne", b, 0)
            if name in _SIGNED_DIVISIONS and not is_index:
                least = -(2 ** (a.type.width - 1))
                fits = block.binary(
                    "ori", block.compare("ne", a, least), block.compare("ne", b, -1)
                )
                safe = block.binary("andi", safe, fits)
            b = block.select(safe, b, self.rng.choice([2, 3, 7]))
        result = block.binary(name, a, b)
        if is_index and name not in _BITWISE_AND_EXTREMES:
            return block.binary("remsi", result, 10007)
        return result

    def float_operation(self, block, a, b):
        roll, type = self.rng.random(), a.type
        if roll < 0.45:
            name = self.rng.choice(["minimumf", "maximumf", "minnumf", "maxnumf"])
            return block.binary(name, a, b)
        if roll < 0.55:
            return block.negate(a)
        if roll < 0.65 and f"i{type.width}" in self.integers:
            bits = block.cast("bitcast", clamp(block, a, 1, 16), f"i{type.width}")
            flipped = block.binary("xori", bits, 2 ** (type.width - 1))
            return block.cast("bitcast", flipped, type.element)
        a, b = clamp(block, a), clamp(block, b)
        if roll < 0.85:
            whole = block.binary("remsi", self.pick(block, type.of("i32")), 8)
            a = block.binary("mulf", a, block.cast("sitofp", whole, type.element))
        return block.binary(self.rng.choice(["addf", "subf"]), a, b)
