"""What the parser and printer templates need to know of a format's elements."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect_codegen.model import Element, Op, Part
from spvdialect_codegen.render.python import literal
from spvdialect_codegen.render.snippets import differs, spell, spread
from spvdialect_codegen.resolve.ambiguity import leading
from spvdialect_codegen.resolve.format import walk

_FIRST_CHARACTERS = {
    "StringAttr": '"', "SymbolRefAttr": "@", "ArrayAttr": "[", "DictionaryAttr": "{",
}  # fmt: skip


def read_attribute(element: Element) -> str:
    """Python that parses an attribute, or a value that the format shows."""
    assert element.part is not None
    kind, style = element.part.kind, element.text
    if kind is None:
        return "parser.type()"
    if element.hooks:
        return f"{element.hooks[0]}(parser)"
    if element.part.is_flag:
        return "unit"
    if kind.enum:
        method = style if style in ("quoted", "keyword") else "bracketed"
        return f"parser.{method}_enum({kind.attribute_class})"
    if style == "symbol":
        return "StringAttr(parser.symbol_name())"
    if kind.implied_type and style != "qualified":
        method = "dense_array" if kind.attribute_class == "DenseArrayAttr" else "number"
        return f"parser.{method}({kind.implied_type})"
    return f"parser.property({kind.symbol})"


def group_lookahead(group: Element) -> str:
    """Python that tells whether an optional group comes next."""
    assert group.part is not None
    if group.text == "read":
        return group.part.python_name
    tests = []
    for number, element in enumerate(leading(group)):
        ahead = str(number or "")
        is_literal = element.form == "literal"
        tests.append(
            f"parser.peek({ahead}) == {literal(element.text)}"
            if is_literal
            else _starts(element, ahead)
        )
    return " and ".join(tests)


def _starts(element: Element, ahead: str) -> str:
    def first(character: str) -> str:
        return f"parser.peek({ahead})[:1] == {literal(character)}"

    plain = {
        "value": f"parser.at_operand({ahead})",
        "type": f"parser.at_type({ahead})",
        "successor": first("^"),
        "region": first("{"),
    }
    kind = element.part and element.part.kind
    if not kind or element.form != "attribute":
        return plain[element.form]
    if kind.enum and element.text == "keyword":
        return f"parser.at_case({kind.attribute_class}{ahead and ', '}{ahead})"
    if kind.enum:
        return first({"quoted": '"', "qualified": "#"}.get(element.text, "<"))
    if element.text == "symbol":
        return first("@")
    if kind.implied_type and element.text != "qualified":
        is_array = kind.attribute_class == "DenseArrayAttr"
        return first("[") if is_array else f"parser.at_number({ahead})"
    character = _FIRST_CHARACTERS.get(kind.attribute_class)
    return first(character) if character else f"parser.at_attribute({ahead})"


def grouped(elements: Sequence[Element]) -> list[Element]:
    """The elements inside optional groups."""
    return [inner for element in elements for inner in walk(element.elements)]


def shown_attributes(op: Op) -> list[Part]:
    assert op.format is not None
    return [e.part for e in walk(op.format.elements) if e.form == "attribute" and e.part]


def presence(part: Part) -> str:
    """Python that tells whether an op has something to show for a part."""
    if part.default:
        return f"self.attributes[{literal(part.name)}] is not {part.default}"
    if part.role == "attribute":
        return f"{literal(part.name)} in self.attributes"
    return part.python_name if part.role in ("operand", "result") else f"self.{part.python_name}"


def misfits(op: Op) -> list[str]:
    """Tests, one of which holds when the format would lose something of the op."""
    assert op.format is not None
    tests = [differs(part, spell(term, "print", op)) for part, term in op.format.inference]
    # `{}` has no block, unless the region must have one. Only a terminator keeps a block filled.
    for part in op.regions if "no_terminator" in op.traits else ():
        if part.block_counts != (1,):
            tests.append(
                f"checks.starts_empty({'*' * (not part.is_single)}self.{part.python_name})"
            )
    for group in (each for each in walk(op.format.elements) if each.form == "group" and each.part):
        assert group.part is not None
        others = (e.part for e in group.elements if e.part and e.part is not group.part)
        absent = _negated(presence(group.part))
        tests += [f"({presence(part)} and {absent})" for part in dict.fromkeys(others)]
    return tests


def _negated(test: str) -> str:
    if " is not " in test:
        return test.replace(" is not ", " is ")
    return test.replace(" in ", " not in ") if " in " in test else f"not {test}"


class Printout:
    """A format as f-strings, spaced as MLIR spaces it: one for each group, then the whole."""

    def __init__(self, op: Op) -> None:
        assert op.format is not None
        self._op = op
        self._wants_space, self._after_punctuation = True, False
        self.groups: list[tuple[str, str, str]] = []
        self.whole = self._string(op.format.elements)

    def _string(self, elements: Sequence[Element]) -> str:
        text = "".join(map(self._element, elements))
        if "{" not in text.replace("{{", ""):
            return '"' + text.replace("{{", "{").replace("}}", "}") + '"'
        return f'f"{text}"'

    def _element(self, element: Element) -> str:
        if element.form == "literal":
            return self._literal(element.text)
        if element.form == "space":
            self._wants_space, self._after_punctuation = False, not element.text
            return element.text
        if element.form == "attr_dict":
            self._after_punctuation = False
            return "{attr_dict}"
        if element.form == "group":
            return self._group(element)
        if element.part and element.part.is_flag:
            return ""
        space = " " * (self._wants_space or not self._after_punctuation)
        self._wants_space, self._after_punctuation = True, False
        return space + self._variable(element)

    def _literal(self, text: str) -> str:
        tight = ">)}]," if self._after_punctuation else "<>(){}[],"
        space = " " * (self._wants_space and text not in tight)
        self._wants_space = text not in "<({["
        self._after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return space + text.replace("{", "{{").replace("}", "}}")

    def _group(self, group: Element) -> str:
        assert group.part is not None
        was_open = self._wants_space
        text = self._string(group.elements)
        # Where the group is absent, what follows must not run into what came before.
        self._wants_space |= was_open
        name = f"{group.part.python_name.rstrip('_')}_text"
        while any(name == taken for taken, _, _ in self.groups):
            name = f"more_{name}"
        self.groups.append((name, text, presence(group.part)))
        return f"{{{name}}}"

    def _variable(self, element: Element) -> str:
        if element.part is None:
            sides = map(self._values, (element.inputs, element.outputs))
            return f"{{printer.functional_type({', '.join(sides)})}}"
        name, is_single = element.part.python_name, element.part.is_single
        match element.form:
            case "value":
                return f"{{names[{name}]}}" if is_single else f"{{printer.values({name})}}"
            case "type":
                return f"{{{name}.type.text}}" if is_single else f"{{printer.types({name})}}"
            case "successor" if is_single:
                return f"{{printer.edge({name})}}"
            case "successor":
                return f"{{', '.join(map(printer.edge, {name}))}}"
            case "region" if is_single:
                return f"{{printer.region(self.{name})}}"
            case "region":
                return f"{{', '.join(map(printer.region, self.{name}))}}"
        return self._attribute(element, element.part)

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
        if element.hooks:
            return f"{{{element.hooks[1]}(printer, {value})}}"
        if kind is None or style == "qualified":
            return f"{{{value}.text}}"
        if style == "symbol":
            return f"{{printer.symbol({value})}}"
        if kind.enum:
            return {"quoted": '\\"%s\\"', "keyword": "%s"}.get(style, "<%s>") % f"{{{value}.bare}}"
        return f"{{{value}.{'bare' if kind.implied_type else 'text'}}}"
