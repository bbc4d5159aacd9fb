"""Binds a format to an op's parts, and checks that the parser will find all that it needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from spvdialect_codegen.frozen import changed
from spvdialect_codegen.model import Element, Format, Inference, Part
from spvdialect_codegen.problems import Consequence, Problem, SpecFile, Text, unknown
from spvdialect_codegen.resolve.ambiguity import check_ambiguity
from spvdialect_codegen.resolve.custom import custom_directive
from spvdialect_codegen.resolve.elements import leaves, may_be_absent, walk
from spvdialect_codegen.resolve.inference import infer, needs
from spvdialect_codegen.resolve.part_sorts import constraints_on
from spvdialect_codegen.resolve.parts import VALUE_ROLES, Parts
from spvdialect_codegen.resolve.scope import Scope
from spvdialect_codegen.spec.constraints import word_of
from spvdialect_codegen.spec.formats import Item, check_literal, parse_format

_DIRECTIVES = (
    *("attr-dict", "attr-dict-with-keyword", "operands", "regions", "successors", "type"),
    *("functional-type", "qualified", "quoted", "keyword", "symbol", "terminated", "prop-dict"),
)
_FORMS = {
    "operand": "value", "attribute": "attribute", "shown": "shown", "successor": "successor",
    "region": "region", "argument": "value",
}  # fmt: skip
_COMMA = Element("literal", ",")


def default_format(parts: Parts) -> str:
    """`%a, %b {attributes} : (A, B) -> R`. Several groups of no fixed size get keywords."""
    operands = parts.with_role("operand")
    is_positional = all(part.is_single for part in operands[:-1])
    plain = [part for part in operands if is_positional or part.is_single]
    text = "operands" if is_positional else " `,` ".join(f"${part.name}" for part in plain)
    for name in (part.name for part in operands if part not in plain):
        text += f" (`{name}` `(` ${name}^ `:` type(${name}) `)`)?"
    results = [part.name for part in parts.with_role("result") if not part.is_single]
    for name in results if results[1:] else ():
        text += f" (`{name}` `(` type(${name})^ `)`)?"
    for role in ("successor", "region"):
        text += f" {role}s" * bool(parts.with_role(role))
    if parts.with_role("region"):
        text += " attr-dict-with-keyword"
    else:
        text += " attr-dict"
    ends_open = any(not part.is_single for part in parts.with_role("successor"))
    has_types = plain or parts.with_role("result") or ends_open
    return text + " `:` functional-type(operands, results)" * bool(has_types)


class FormatResolver:
    def __init__(
        self, scope: Scope, parts: Parts, text: Text, user: SpecFile, even_results: bool
    ) -> None:
        self._even_results = even_results
        self._scope = scope
        self._parts = parts
        self._text = text
        self._user = user
        self._seen: set[Part] = set()
        self._typed: set[Part] = set()
        self._depth = 0
        """In how many optional groups the item at hand stands."""

    def resolve(self) -> Format:
        problems, before = self._scope.problems, self._scope.problems.count
        elements = self._items(parse_format(self._text))
        # A misspelled name would also count as an omitted part, so each step needs the last.
        if problems.count == before:
            self._check_complete(elements)
        if problems.count > before or not self._parts.is_sound:
            raise Consequence(self._text.place, "")
        inference = self._infer()
        closers = check_ambiguity(elements, self._text.place, self._scope.catalog.unprefixed_ops)
        hooks = tuple(element.hooks for element in walk(elements) if element.hooks)
        return Format(" ".join(self._text.split()), elements, inference, hooks, closers)

    def _check_complete(self, elements: tuple[Element, ...]) -> None:
        note = self._scope.problems.add
        dictionaries = sum(element.form == "attr_dict" for element in elements)
        if dictionaries > 1:
            note(self._problem("attr-dict", "attr-dict stands twice in the format", skip=1))
        if sum(element.form == "prop_dict" for element in elements) > 1:
            note(self._problem("prop-dict", "prop-dict stands twice in the format", skip=1))
        dictionaries += any(element.form == "prop_dict" for element in elements)
        for part in self._parts.by_name.values():
            has_other_way = part.role == "attribute" and (
                dictionaries or part.default or not part.is_single
            )
            if not (part in self._seen or part.role in ("result", "argument") or has_other_way):
                note(self._problem("", f"the format omits {part.role} '{part.name}'"))

    def _known(self) -> list[Part]:
        """What the parser has by now for working out types."""
        shown = (p for p in self._seen if p.role == "shown" or (p.kind and p.is_single))
        return [*shown, *self._typed]

    def _infer(self) -> Inference:
        untyped = [p for p in self._parts.with_role("operand", "result") if p not in self._typed]
        known = self._known()
        while True:
            inference = infer(untyped, known, self._seen)
            inferred = [part for part, _ in inference]
            part = next((part for part in untyped if part not in inferred), None)
            if part is None:
                return inference
            message = f"the type of {part.role} '{part.name}' cannot be inferred"
            remedy = f"add type(${part.name}) to the format"
            self._scope.problems.add(self._problem("", f"{message}; {remedy}"))
            # That one type may settle others.
            untyped.remove(part)
            known.append(part)

    def _problem(self, word: str, message: str, skip: int = 0) -> Problem:
        return Problem(self._text.place.find(word, skip), message)

    def _items(self, items: Iterable[Item]) -> tuple[Element, ...]:
        attempt = self._scope.problems.attempt
        return tuple(e for item in items for e in attempt(self._element, item) or ())

    def _element(self, item: Item) -> list[Element]:
        """An optional attribute that is no anchor gets a group of its own."""
        if item.is_anchor:
            raise self._problem("^", "'^' marks the anchor of an optional group, `(...)?`")
        elements = self._item(item)
        only = elements[0] if len(elements) == 1 else _COMMA
        if only.form == "custom" and only.text == "sure":
            elements = [changed(only, text="")]
        if only.form != "attribute" or not only.part or only.part.is_single:
            return elements
        if only.part.is_flag:
            word = f"${only.part.name}"
            message = (
                f"optional attribute '{only.part.name}' must be the anchor of an optional group"
            )
            raise self._problem(word, f"{message}: (... {word}^ ...)?")
        return [Element("group", "", only.part, (only,), anchors=(only,))]

    def _item(self, item: Item) -> list[Element]:
        match item.form:
            case "literal":
                return [self._literal(item.text)]
            case "variable":
                return [self._variable(self._part(item))]
            case "group":
                return [self._group(item)]
            case "oilist":
                return [Element("oilist", elements=self._clauses(item.items))]
            case "constant":
                raise self._problem(f'"{item.text}"', "a string stands only in custom<...>(...)")
        return self._directive(item)

    def _literal(self, text: str) -> Element:
        if text in ("", " ", "\\n"):
            return Element("space", text)
        return Element("literal", check_literal(text, self._text))

    def _part(self, item: Item) -> Part:
        if item.form != "variable":
            raise self._problem(item.text, f"expected a $variable, but got '{item.text}'")
        if item.text in self._parts.by_name and not self._parts.faulty:
            return self._parts.by_name[item.text]
        return self._parts.lookup(Text.at(item.text, self._text.place.find(f"${item.text}")))

    def _variable(self, part: Part) -> Element:
        word = f"${part.name}"
        if part.role == "result":
            raise self._problem(word, f"a result stands only in type({word})")
        if part in self._seen:
            raise self._problem(word, f"{word} stands twice in the format", skip=1)
        if part.region in self._seen:
            raise self._problem(word, f"{word} must come before its region")
        element = Element(_FORMS[part.role], part=part)
        if self._depth and not may_be_absent(element):
            raise self._problem(word, f"{word} is always there, so cannot be in an optional group")
        if part.name in self._parts.faulty:
            raise Consequence(part.name.place, "")
        self._seen.add(part)
        if part.role == "attribute" and part.kind:
            element = self._shortened(element, part.kind.type_class)
        return self._with_arguments(element, part) if part.role == "region" else element

    def _with_arguments(self, element: Element, region: Part) -> Element:
        """Arguments that the format has named must have their types before the region is read."""
        arguments = [part for part in self._parts.with_role("argument") if part.region is region]
        if self._seen.isdisjoint(arguments):
            return element
        untyped = [p for p in self._parts.with_role(*VALUE_ROLES) if p not in self._typed]
        steps = dict(infer(untyped, self._known(), self._seen))
        for part in arguments:
            if part not in self._seen:
                message = f"the format names other arguments of '{region.name}', but omits"
                raise self._problem(f"${region.name}", f"{message} '{part.name}'")
            if part not in self._typed and part not in steps:
                message = f"the type of argument '{part.name}' must be known before its region"
                raise self._problem(f"${region.name}", f"{message}; add type(${part.name})")
        needed = {*arguments}
        for part, term in reversed(steps.items()):
            needed |= needs(term) if part in needed else set()
        inference = tuple(step for step in steps.items() if step[0] in needed)
        return changed(element, inputs=tuple(arguments), inference=inference)

    def _branch(self, items: Sequence[Item], are_anchors: bool = False) -> list[list[Element]]:
        """The elements of each item of an optional group."""
        self._depth += 1
        steps = (self._item if are_anchors or i.is_anchor else self._element for i in items)
        found = [self._scope.problems.attempt(step, i) or [] for step, i in zip(steps, items)]
        self._depth -= 1
        return found

    def _group(self, item: Item) -> Element:
        items = [each for branch in item.items for each in branch.items]
        marked = [number for number, each in enumerate(items) if each.is_anchor]
        if len(marked) != 1:
            raise self._problem(")?", "an optional group needs exactly one anchor, marked '^'")
        self._check_anchor(items[marked[0]])
        before, known, problems = self._seen.copy(), self._known(), self._scope.problems.count
        found, size = self._branch(items), len(item.items[0].items)
        if self._scope.problems.count > problems:
            raise Consequence(self._text.place, "")
        anchors = tuple(leaves(found[marked[0]]))
        if not anchors:
            raise self._problem("^", "an anchor must show a part or a type")
        then, otherwise = (
            tuple(e for es in side for e in es) for side in (found[:size], found[size:])
        )
        was_read = all(anchor.part in before and not _is_assumed(anchor) for anchor in anchors)
        return Element(
            "group",
            "read" * was_read,
            anchors[0].part,
            then,
            otherwise=otherwise,
            anchors=anchors,
            inference=self._assumed(then + otherwise, known),
        )

    def _check_anchor(self, item: Item) -> None:
        is_type = item.text == "type"
        while item.form == "directive" and len(item.items) == 1:
            item = item.items[0]
            is_type |= item.form == "directive" and item.text == "type"
        if item.form == "variable":
            part = self._part(item)
            if not may_be_absent(
                Element("type" if is_type else _FORMS.get(part.role, ""), "", part)
            ):
                message = f"${part.name} is always there, so cannot anchor an optional group"
                raise self._problem(f"${part.name}", message)

    def _assumed(self, elements: Sequence[Element], known: Sequence[Part]) -> Inference:
        """A single type that stands in a group is, without the outermost, what `infer` says."""
        steps = []
        for leaf in filter(_is_assumed, leaves(elements) if not self._depth else ()):
            assert leaf.part is not None and leaf.part.assumed is not None
            if not needs(leaf.part.assumed) <= set(known):
                message = f"what `infer` needs for '{leaf.part.name}' must come before its group"
                raise self._problem(f"type(${leaf.part.name})", message)
            steps.append((leaf.part, leaf.part.assumed))
        return tuple(steps)

    def _clauses(self, branches: Sequence[Item]) -> tuple[Element, ...]:
        clauses: dict[str, Element] = {}
        for branch in branches:
            first, known = branch.items[0], self._known()
            if first.form != "literal" or not first.text[:1].isalpha() or first.text in clauses:
                raise self._problem(
                    "oilist", "each clause of an oilist starts with its own keyword"
                )
            if any(item.is_anchor for item in branch.items):
                raise self._problem("^", "a clause of an oilist needs no anchor")
            problems = self._scope.problems.count
            elements = tuple(e for es in self._branch(branch.items, True) for e in es)
            if self._scope.problems.count > problems:
                raise Consequence(self._text.place, "")
            if not (anchors := tuple(leaves(elements))):
                raise self._problem(f"`{first.text}`", "a clause of an oilist must show a part")
            clauses[first.text] = Element(
                "group",
                first.text,
                anchors[0].part,
                elements,
                anchors=anchors,
                inference=self._assumed(elements, known),
            )
        return tuple(clauses.values())

    def _directive(self, item: Item) -> list[Element]:
        name, arguments = item.text, item.items
        if name.startswith("custom<"):
            found = [self._argument(argument) for argument in arguments]
            return [custom_directive(self._scope, self._text, name, found, self._user)]
        wanted = 2 if name == "functional-type" else int(bool(arguments))
        if len(arguments) != wanted:
            raise self._problem(name, f"{name} takes {wanted} argument{'s' * (wanted > 1)}")
        if name == "ref":
            raise self._problem(name, "ref stands only in custom<...>(...)")
        if name not in _DIRECTIVES:
            raise unknown("directive", word_of(self._text, name), _DIRECTIVES)
        if name == "type" and arguments:
            return self._types(self._type_parts(arguments[0]))
        if name == "qualified" and arguments:
            return [self._qualified(element) for element in self._item(arguments[0])]
        if arguments and name != "functional-type":
            return [self._styled(name, self._part(arguments[0]))]
        if self._depth and name not in ("operands", "regions", "successors"):
            raise self._problem(name, f"{name} cannot stand in an optional group")
        if name.startswith("attr-dict"):
            return [Element("attr_dict", "attributes" * name.endswith("keyword"))]
        if name == "prop-dict":
            return [Element("prop_dict")]
        if arguments:
            return [self._functional(arguments)]
        if name not in ("operands", "regions", "successors"):
            raise self._problem(name, f"{name} needs an argument in parentheses")
        return self._listed(self._parts.with_role(name[:-1]), "variable")

    def _argument(self, item: Item) -> Element:
        """Of a custom directive."""
        if item.form == "constant":
            return Element("constant", item.text)
        is_again = item.text == "ref" and item.form == "directive" and len(item.items) == 1
        item = item.items[0] if is_again else item
        is_type = item.text == "type" and item.form == "directive" and len(item.items) == 1
        part = self._typed_part(item.items[0]) if is_type else self._part(item)
        if not is_again:
            return self._type(part) if is_type else self._variable(part)
        if part not in (self._typed if is_type else self._seen):
            raise self._problem(
                "ref", f"ref needs what the format has shown of '{part.name}' before"
            )
        return Element(
            "ref", elements=(Element("type" if is_type else _FORMS[part.role], "", part),)
        )

    def _qualified(self, element: Element) -> Element:
        if element.form not in ("attribute", "custom"):
            return changed(element, short="")
        kind = element.part and element.part.kind
        if element.text or element.hooks or (kind and kind.enum and kind.enum.integer_type):
            raise self._problem("qualified", "this attribute has no qualified form")
        return changed(element, text="qualified", short="")

    def _styled(self, style: str, part: Part) -> Element:
        element, kind = self._variable(part), part.kind
        if style == "terminated":
            if part.role != "region":
                raise self._problem(style, f"terminated() needs a region, not ${part.name}")
            return changed(element, text=style)
        if style == "symbol" and not (kind and kind.attribute_class == "StringAttr"):
            raise self._problem(style, f"symbol() needs a string attribute, not ${part.name}")
        if style != "symbol" and not (kind and kind.enum):
            raise self._problem(style, f"{style}() needs an enum attribute, not ${part.name}")
        if style == "keyword" and kind and kind.enum and kind.enum.is_flags:
            names_zero = any(case.value == 0 for case in kind.enum.cases)
            if kind.enum.separator != "|" or not names_zero:
                raise self._problem(style, "keyword() needs flags with `|` and a case for 0")
        return changed(element, text=style)

    def _type_parts(self, item: Item) -> list[Part]:
        if item.form == "directive" and item.text in ("operands", "results"):
            return [p for p in self._parts.with_role(item.text[:-1]) if p not in self._typed]
        return [self._typed_part(item)]

    def _typed_part(self, item: Item) -> Part:
        part = self._part(item)
        if part.role not in VALUE_ROLES:
            raise self._problem(f"${part.name}", f"{part.role} '{part.name}' has no type")
        return part

    def _type(self, part: Part) -> Element:
        word, element = f"type(${part.name})", Element("type", "read" * (part in self._seen), part)
        if part in self._typed:
            raise self._problem(word, f"{word} stands twice in the format", skip=1)
        if self._depth and not may_be_absent(element):
            raise self._problem(word, f"{word} is always there, so cannot be in an optional group")
        if part not in self._seen and (part.region or (part.view and part.view.form == "grouped")):
            raise self._problem(word, f"{word} must come after ${part.name}")
        self._typed.add(part)
        classes = (each.type_class for each in constraints_on(part) if part.is_single)
        return self._shortened(element, next(filter(None, classes), None))

    def _shortened(self, element: Element, class_name: Text | None) -> Element:
        found = self._scope.classes.find(class_name) if class_name else None
        if not (found and found.spec.format):
            return element
        return changed(element, short=self._scope.use(found.spec.symbol, self._user))

    def _can_share_out(self, parts: Sequence[Part]) -> bool:
        """Whether the parser will know where the types of each end."""
        is_even = self._even_results and [*parts] == self._parts.with_role("result")
        return is_even or self._seen.issuperset(parts)

    def _types(self, parts: list[Part]) -> list[Element]:
        if all(part.is_single for part in parts[:-1]) or not self._can_share_out(parts):
            return self._listed(parts, "type")
        if self._depth:
            return self._listed(parts, "type")
        return [Element("types", inputs=tuple(p for p in parts if self._type(p)))]

    def _listed(self, parts: Sequence[Part], form: str) -> list[Element]:
        """Parts with commas between. The last one may vary in number."""
        if not all(part.is_single for part in parts[:-1]):
            role = parts[0].role
            raise self._problem(f"{role}s", f"the format is ambiguous: name each {role} by itself")
        elements: list[Element] = []
        for part in parts:
            comma = (_COMMA,) * bool(elements)
            was_read = part in self._seen
            is_plain = part.is_single or (
                not comma and (form == "type" or part.arity == "variadic")
            )
            element = (self._type if form == "type" else self._variable)(part)
            if is_plain:
                elements += (*comma, element)
            else:
                inside = (*comma, element)
                elements.append(
                    Element("group", "read" * was_read, part, inside, anchors=(element,))
                )
        return elements

    def _functional(self, arguments: tuple[Item, ...]) -> Element:
        inputs, outputs = (tuple(self._type_parts(argument)) for argument in arguments)
        for side in (inputs, outputs):
            if sum(not part.is_single for part in side) > 1 and not self._can_share_out(side):
                message = "the format is ambiguous: several of these types vary in number"
                raise self._problem("functional-type", message)
            for part in side:
                self._type(part)
        return Element("functional", inputs=inputs, outputs=outputs)


def _is_assumed(leaf: Element) -> bool:
    return leaf.form == "type" and leaf.part is not None and leaf.part.is_single
