"""What the printer's template needs to know of a format's elements."""

from __future__ import annotations

import re
from collections.abc import Sequence

from spvdialect_codegen.model import Element, Op, Part
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.render.snippets import differs, spell, spread
from spvdialect_codegen.render.spacing import Spacing
from spvdialect_codegen.render.syntax import sizes_of
from spvdialect_codegen.resolve.elements import is_inverted, leaves, walk


def _presence(op: Op, leaf: Element) -> str:
    """Python that tells whether an op has something to show for an element."""
    part = leaf.part
    assert part is not None
    if part.default:
        return f"self.attributes[{literal(part.name)}] is not {part.default}"
    if part.role == "attribute":
        return f"{literal(part.name)} in self.attributes"
    if part.is_single and part.assumed and leaf.form == "type":
        return f"{part.python_name}.type is not {spell(part.assumed, 'print', op)}"
    if part.role == "region":
        return f"self.{part.python_name}{'.blocks' * part.is_single}"
    if part.view and sizes_of(part):
        return f"self.{part.view.python_name}"
    return f"self.{part.python_name}" if part.role == "successor" else part.python_name


def _anchoring(op: Op, group: Element) -> list[str]:
    return list(dict.fromkeys(_presence(op, anchor) for anchor in group.anchors))


def misfits(op: Op) -> list[str]:
    """Tests, one of which holds when the format would lose something of the op."""
    assert op.format is not None
    elements = list(walk(op.format.elements))
    steps = [step for each in elements if each.form == "region" for step in each.inference]
    tests = [differs(part, term, "print", op) for part, term in (*steps, *op.format.inference)]
    # `{}` has no block, unless the region must have one. Only a terminator keeps a block filled.
    for part in op.regions if "no_terminator" in op.traits else ():
        if part.block_counts != (1,):
            tests.append(
                f"checks.starts_empty({'*' * (not part.is_single)}self.{part.python_name})"
            )
    if op.implied_terminator:
        tests.append(f"checks.lacks_terminator(self, {op.implied_terminator})")
    for group in (each for each in elements if each.form == "group"):
        anchoring = _anchoring(op, group)
        beside, opposite = group.elements, group.otherwise
        if is_inverted(group):
            beside, opposite = opposite, beside
        absent = " and ".join(map(_negated, anchoring))
        others = (_presence(op, leaf) for leaf in leaves(beside))
        tests += [f"({other} and {absent})" for other in others if other not in anchoring]
        tests += [
            f"({_presence(op, leaf)} and {a})" for leaf in leaves(opposite) for a in anchoring
        ]
    for oilist in (each for each in elements if each.form == "oilist"):
        for clause in oilist.elements:
            # The parser reads each attribute of a clause, and sets each flag.
            needed = [e for e in clause.elements if e.form == "attribute" and e.part]
            for leaf in (e for e in needed if e.part and not e.part.is_single):
                own = _presence(op, leaf)
                tests += [f"({a} and {_negated(own)})" for a in _anchoring(op, clause) if a != own]
    return list(dict.fromkeys(tests))


def _negated(test: str) -> str:
    if " is not " in test:
        return test.replace(" is not ", " is ", 1)
    return test.replace(" in ", " not in ") if " in " in test else f"not {test}"


class Printout:
    """A format as f-strings, spaced as MLIR spaces it: one for each group, then the whole."""

    def __init__(self, op: Op) -> None:
        assert op.format is not None
        self._op = op
        self._spacing = Spacing()
        self.pieces: dict[str, str] = {}
        """The variables that the whole is made from."""
        self.whole = self._string(op.format.elements)

    def _string(self, elements: Sequence[Element]) -> str:
        text = "".join(map(self._element, elements))
        if "{" not in text.replace("{{", ""):
            return '"' + text.replace("{{", "{").replace("}}", "}") + '"'
        return f'f"{text}"'

    def _element(self, element: Element) -> str:
        match element.form:
            case "literal":
                return self._spacing.literal(element.text).replace("{", "{{").replace("}", "}}")
            case "space" if element.text == "\\n":
                return "\\n{printer.indent}"
            case "space":
                return self._spacing.space(element.text)
            case "attr_dict" | "prop_dict":
                self._spacing.dictionary()
                return "{attr_dict}" if element.form == "attr_dict" else "{_prop_dict}"
            case "group":
                return self._group(element)
            case "oilist":
                return "".join(map(self._group, element.elements))
        if element.part and element.part.is_flag:
            return ""
        space = self._spacing.before_variable()
        return space + (self._custom(element) if element.hooks else self._variable(element))

    def _group(self, group: Element) -> str:
        assert group.part is not None
        with self._spacing.branch():
            text = self._string(group.elements)
        with self._spacing.branch():
            otherwise = self._string(group.otherwise)
        if is_inverted(group):
            text, otherwise = otherwise, text
        name = f"{group.part.python_name.rstrip('_')}_text"
        while name in self.pieces:
            name = f"more_{name}"
        is_there = " or ".join(_anchoring(self._op, group))
        self.pieces[name] = f"{text} if {is_there} else {otherwise}"
        return f"{{{name}}}"

    def _custom(self, directive: Element) -> str:
        assert directive.hooks is not None
        given = ["printer"]
        for each in directive.elements:
            held = _held(each, directive.text == "sure")
            if each.form == "constant" and re.search(r"[{}#'\\]", held):
                # The field of an f-string cannot hold these.
                self.pieces[held := f"_string{len(self.pieces)}"] = each.text
            given.append(held.replace('"', "'"))
        call = f"{directive.hooks[1]}({', '.join(given)})"
        return f"{{{call}}}"

    def _variable(self, element: Element) -> str:
        if element.form == "types":
            return f"{{printer.types({self._values(element.inputs)})}}"
        if element.part is None:
            sides = map(self._values, (element.inputs, element.outputs))
            return f"{{printer.functional_type({', '.join(sides)})}}"
        part = element.part
        name, is_single = part.python_name, part.is_single
        match element.form:
            case "value" | "type" if part.view and sizes_of(part):
                return f"{{printer.groups(self.{part.view.python_name}, printer.{element.form}s)}}"
            case "value":
                return f"{{names[{name}]}}" if is_single else f"{{printer.values({name})}}"
            case "type" if element.short:
                return f"{{printer.short({name}.type, {element.short})}}"
            case "type":
                return f"{{{name}.type.text}}" if is_single else f"{{printer.types({name})}}"
            case "successor" if is_single:
                return f"{{printer.edge({name})}}"
            case "successor":
                return f"{{', '.join(map(printer.edge, {name}))}}"
            case "region":
                return self._region(element, part)
        return self._attribute(element, part)

    def _region(self, element: Element, part: Part) -> str:
        is_implied = self._op.implied_terminator and element.text != "terminated"
        method = "printer.short_region" if is_implied else "printer.region"
        if part.is_single:
            return (
                f"{{{method}(self.{part.python_name}{', arguments=False' * bool(element.inputs)})}}"
            )
        return f"{{', '.join(map({method}, self.{part.python_name}))}}"

    def _values(self, parts: Sequence[Part]) -> str:
        op = self._op
        if parts and tuple(parts) == tuple(op.results):
            return "self.results"
        if parts and tuple(parts) == tuple(op.operands) and not op.successors:
            return "self.operands"
        if len(parts) == 1 and not parts[0].is_single:
            return parts[0].python_name
        return spread((part, part.python_name) for part in parts)

    def _attribute(self, element: Element, part: Part) -> str:
        kind, style = part.kind, element.text
        value = part.python_name if part.role == "shown" else f"self.attributes['{part.name}']"
        if kind is None or style == "qualified":
            return f"{{{value}.text}}"
        if element.short:
            return f"{{printer.short({value}, {element.short})}}"
        if style == "symbol":
            return f"{{printer.symbol({value})}}"
        if kind.enum and style == "quoted" and not kind.enum.has_only_words:
            return f'\\"{{checks.as_a({value}, {kind.attribute_class}).name}}\\"'
        if kind.enum:
            return {"quoted": '\\"%s\\"', "keyword": "%s"}.get(style, "<%s>") % f"{{{value}.bare}}"
        return f"{{{value}.{'bare' if kind.implied_type else 'text'}}}"


def _held(element: Element, is_there: bool) -> str:
    """What a print hook gets for one argument of its directive."""
    part = element.part
    if element.form == "ref":
        return _held(element.elements[0], False)
    if part is None:
        return element.text or "None"
    name = part.python_name
    match element.form:
        case "type":
            return f"{name}.type" if part.is_single else f"types_of({name})"
        case "attribute" if part.is_single or is_there:
            return f"self.attributes['{part.name}']"
        case "attribute":
            return f"self.attributes.get('{part.name}')"
    return f"self.{name}" if element.form == "region" else name
