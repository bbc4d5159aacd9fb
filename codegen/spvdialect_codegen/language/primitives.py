"""The functions that the language has of itself. Specs build the rest from these."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from spvdialect_codegen.language.sorts import ANY, NAMED, Sort, list_of

# The head, the sort, and Python. `$name` is the runtime's. `?` marks what may be unknown, and `!`
# what may be undefined.
_TABLE = """
signed(bits)                int     {0}.signed
unsigned(bits)              int     {0}.unsigned
width(lane)                 int     {0}.width
width(type)                 int?    $width_of({0})
bits(lane)                  bits?   {0}.bits
bits(int,int)               bits?   $Bits({0}, {1})
reinterpret(lane,type)      lane?   $reinterpret({0}, {1})
float_with_bits(bits,type)  float   $float_with_bits({0}, {1})
nearest(float,type)         float   $nearest({0}, {1})
nearest(real,type)          float   $nearest({0}, {1})
type(float)                 type    {0}.type
type(type)                  type    {0}
int(bool)                   int     int({0})
int(float)                  int!    {0}.whole()
abs(int)                    int     abs({0})
abs(float)                  float   abs({0})
min(int,int)                int     min({0}, {1})
max(int,int)                int     max({0}, {1})
min(ints)                   int?    $known(min({0}, default=None))
max(ints)                   int?    $known(max({0}, default=None))
bit_count(int)              int     {0}.bit_count()
bit_length(int)             int     {0}.bit_length()
pow(bits,int)               bits?   pow({0}, {1})
scale(float,int)            float   {0}.scaled({1})
len(list)                   int     len({0})
range(int)                  ints    range({0})
range(int,int)              ints    range({0}, {1})
"""
_EXACT = {1: "floor ceil trunc round_even round_away sqrt", 2: "fmod", 3: "fma"}
_LIBRARY = {
    1: "cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan "
    "sinh cosh tanh asinh acosh atanh erf erfc",
    2: "atan2 pow",
}


class Primitive(NamedTuple):
    parameters: tuple[Sort, ...]
    sort: Sort
    python: str
    may_be: frozenset[str] = frozenset()
    """`unknown`, `undefined`, or both."""


def _primitives() -> dict[str, list[Primitive]]:
    sorts = NAMED | {"list": list_of(ANY), "ints": list_of(NAMED["int"])}
    marks = {"?": frozenset({"unknown"}), "!": frozenset({"undefined"})}
    found = defaultdict(list)
    for line in _TABLE.strip().split("\n"):
        head, sort, python = line.split(maxsplit=2)
        name, _, parameters = head.rstrip(")").partition("(")
        takes = tuple(sorts[each] for each in parameters.split(","))
        may_be = marks.get(sort[-1], frozenset())
        found[name].append(Primitive(takes, sorts[sort.rstrip("?!")], python, may_be))
    for table, may_be in ((_EXACT, frozenset[str]()), (_LIBRARY, marks["?"])):
        for count, names in table.items():
            others = "".join(f", {{{number}}}" for number in range(1, count))
            for name in names.split():
                python = f'{{0}}.apply("{name}"{others})'
                found[name].append(
                    Primitive((sorts["float"],) * count, sorts["float"], python, may_be)
                )
    return dict(found)


PRIMITIVES = _primitives()
