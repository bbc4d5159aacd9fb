"""Makes mutants of one op in a text.

In the generic syntax, a cast stands between a value of a new type and the other ops, so that the
verdict is the op's own. In the custom syntax the text is changed as a careless writer would.
"""

import re
from typing import NamedTuple

from .changes import changed_attribute, changed_element, changed_type, split, types_in

_HEAD = re.compile(r'( *)(?:(%\w+)(:\d+)? = )?"([\w.]+)"\((.*?)\)(.*)')
_CUSTOM_HEAD = re.compile(r" *(?:%[^=]* = )?([a-z]\w*\.[\w.]+|return|call\w*)\b")
_CAST = '{} = "builtin.unrealized_conversion_cast"() : () -> ({})'
_STRANGERS = [
    "1 : i32",
    "1 : i64",
    "1 : index",
    "1.0 : f32",
    '"text"',
    "[1]",
    "array<i32: 1>",
    "unit",
    "i32",
]


class Site(NamedTuple):
    """An op in a text, by the line on which it starts."""

    op: str
    text: str
    line: int
    generic: bool


class Mutant(NamedTuple):
    site: Site
    text: str


def sites_in(text, generic):
    for number, line in enumerate(text.split("\n")):
        if head := (_HEAD if generic else _CUSTOM_HEAD).match(line):
            name = head[4 if generic else 1]
            yield Site(name if generic or "." in name else f"func.{name}", text, number, generic)


def mutant_of(site, random, cases):
    lines = site.text.split("\n")
    if not site.generic:
        _change_custom(lines, site.line, random, cases)
    elif (op := _GenericOp(lines, site.line)).attributes and random.random() < 0.4:
        op.change_attribute(random, cases)
    elif op.labels and random.random() < 0.3:
        op.change_block_argument(random)
    elif op.inputs or op.outputs:
        op.change_types(random)
    return Mutant(site, "\n".join(lines))


def _change_custom(lines, number, random, cases):
    line = lines[number]
    if (spans := types_in(line)) and random.random() < 0.5:
        old = line[slice(*random.choice(spans))]
        new = changed_type(old, random)
        for index, text in enumerate(lines):
            for start, end in reversed(types_in(text)):
                if text[start:end] == old:
                    lines[index] = lines[index][:start] + new + lines[index][end:]
    else:
        lines[number] = changed_attribute(line, random, cases)


def _indent(line):
    return len(line) - len(line.lstrip())


class _GenericOp:
    """Edits the lines of one op in place."""

    def __init__(self, lines, first):
        self.lines, self.first, self.last = lines, first, first
        depth = _indent(lines[first])
        while lines[self.last].endswith("{") or lines[self.last][depth] in " ^":
            self.last += 1
        inner = range(first + 1, self.last)
        self.labels = [n for n in inner if lines[n][depth] == "^" and "(%" in lines[n]]
        properties = re.search(r" <\{(.*?)\}>(?= \(\{| \{| : \()", lines[first])
        self.attributes = split(properties[1]) if properties else []
        self.properties = properties and properties.span(1)
        # The signature follows the last colon that stands outside brackets.
        line = lines[self.last]
        tail = line.strip().removeprefix("})").replace(" : (", " , (")
        self.signature = line[-len(split(tail)[-1]) :]
        inputs = split(self.signature.replace(") -> ", ") ,  "))[0]
        self.inputs = split(self.signature[1 : len(inputs) - 1])
        outputs = self.signature[len(inputs) + len(" -> ") :]
        self.outputs = split(outputs[1:-1]) if outputs.startswith("(") else [outputs]

    def change_attribute(self, random, cases):
        attributes, (start, end) = list(self.attributes), self.properties
        place = random.randrange(len(attributes))
        name, _, value = attributes[place].partition(" = ")
        if (luck := random.random()) < 0.15:
            del attributes[place]
        else:
            value = (
                random.choice(_STRANGERS)
                if luck < 0.25
                else changed_attribute(value, random, cases)
            )
            attributes[place] = f"{name} = {value or 'unit'}"
        line = self.lines[self.first]
        self.lines[self.first] = line[:start] + ", ".join(attributes) + line[end:]

    def change_block_argument(self, random):
        number = random.choice(self.labels)
        start, arguments = re.match(r"(.*?\()(.*)\):", self.lines[number]).groups()
        arguments = split(arguments)
        place = random.randrange(len(arguments))
        name, _, old = arguments[place].partition(": ")
        arguments[place] = f"%changed: {changed_type(old, random)}"
        self.lines[number] = f"{start}{', '.join(arguments)}):\n{_CAST.format(name, old)}"

    def change_types(self, random):
        """Changes one type; or all that equal it, or that have one scalar in them."""
        old = [*self.inputs, *self.outputs]
        place = random.randrange(len(old))
        other, luck = changed_type(old[place], random), random.random()
        if luck < 0.2:
            new = list(map(changed_element(old[place], random), old))
        else:
            places = (
                [n for n, each in enumerate(old) if each == old[place]] if luck < 0.45 else [place]
            )
            new = [other if n in places else each for n, each in enumerate(old)]
        self._retype(new[: len(self.inputs)], new[len(self.inputs) :])

    def _retype(self, inputs, outputs):
        lines = self.lines
        signature = f"({', '.join(inputs)}) -> ({', '.join(outputs)})"
        lines[self.last] = lines[self.last].removesuffix(self.signature) + signature
        indent, result, count, name, operands, rest = _HEAD.match(lines[self.first]).groups("")
        operands, casts, after = split(operands), [], ""
        for place, (old, new) in enumerate(zip(self.inputs, inputs, strict=True)):
            if old != new:
                operands[place] = f"%changed{place}"
                casts.append(_CAST.format(operands[place], new))
        if outputs != self.outputs:
            after = "\n" + _CAST.format(result + count, ", ".join(self.outputs))
            result = "%changed"
        results = f"{result}{count} = " if result else ""
        lines[self.first] = "\n".join(
            [*casts, f'{indent}{results}"{name}"({", ".join(operands)}){rest}']
        )
        lines[self.last] += after
