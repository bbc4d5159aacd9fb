"""What arith's ops compute, on one lane.

An integer is its bit pattern, as a non-negative int. A float is a Python float: the programs
keep every result exact in every width, so nothing here rounds.
"""

import math
import operator
import struct
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Type:
    element: str  # "i1", "i32", "index", "f32", ...
    lanes: int = 0  # 0 for a scalar

    def __str__(self):
        return f"vector<{self.lanes}x{self.element}>" if self.lanes else self.element

    def of(self, element):
        return replace(self, element=element)

    @property
    def is_float(self):
        return self.element.startswith("f")

    @property
    def width(self):
        return 32 if self.element == "index" else int(self.element[1:])

    def wrap(self, number):
        return float(number) if self.is_float else int(number) % 2**self.width

    def signed(self, bits):
        return bits - 2**self.width if bits >> (self.width - 1) else bits


def _toward_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _ceiling(a, b):
    return -(-a // b)


def _nan_wins(choose):
    return lambda a, b: math.nan if math.isnan(a) or math.isnan(b) else choose(a, b)


def _number_wins(choose):
    return lambda a, b: b if math.isnan(a) else a if math.isnan(b) else choose(a, b)


_ON_SIGNED = {
    "divsi": _toward_zero,
    "remsi": lambda a, b: a - b * _toward_zero(a, b),
    "floordivsi": operator.floordiv,
    "ceildivsi": _ceiling,
    "shrsi": operator.rshift,
    "minsi": min,
    "maxsi": max,
}
_ON_STORED = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": _ceiling,
    "shli": operator.lshift,
    "shrui": operator.rshift,
    "minui": min,
    "maxui": max,
    "addf": operator.add,
    "subf": operator.sub,
    "mulf": operator.mul,
    "minimumf": _nan_wins(min),
    "maximumf": _nan_wins(max),
    "minnumf": _number_wins(min),
    "maxnumf": _number_wins(max),
}
_ORDERS = ["lt", "le", "gt", "ge"]
INT_PREDICATES = ["eq", "ne", *(sign + order for sign in "su" for order in _ORDERS)]
FLOAT_PREDICATES = ["false", "true", "ord", "uno"]
FLOAT_PREDICATES += [nan + relation for nan in "ou" for relation in ["eq", "ne", *_ORDERS]]


def binary(name, type, a, b):
    if name in _ON_SIGNED:
        return type.wrap(_ON_SIGNED[name](type.signed(a), type.signed(b)))
    return type.wrap(_ON_STORED[name](a, b))


def extended(name, type, a, b):
    """The low half of the whole result, and the high half or the carry."""
    if name == "mulsi_extended":
        a, b = type.signed(a), type.signed(b)
    whole = a + b if name == "addui_extended" else a * b
    return type.wrap(whole), type.wrap(whole >> type.width)


def compare(predicate, type, a, b):
    if type.is_float:
        unordered = math.isnan(a) or math.isnan(b)
        fixed = {"false": False, "true": True, "ord": not unordered, "uno": unordered}
        if predicate in fixed:
            return int(fixed[predicate])
        if unordered:
            return int(predicate.startswith("u"))
    elif predicate.startswith("s"):
        a, b = type.signed(a), type.signed(b)
    return int(getattr(operator, predicate[-2:])(a, b))


def cast(name, source, target, a):
    if name == "bitcast":
        return struct.unpack(_packing(target), struct.pack(_packing(source), a))[0]
    return target.wrap(source.signed(a) if name in ("extsi", "index_cast", "sitofp") else a)


def _packing(type):
    return {"i16": "H", "i32": "I", "i64": "Q", "f16": "e", "f32": "f", "f64": "d"}[type.element]
