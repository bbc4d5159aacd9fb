"""Questions about the elements of a resolved format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from spvdialect_codegen.model import Element

_LEAVES = ("value", "type", "attribute", "shown", "successor", "region")


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    """All, parents first, but for what a `ref` names again."""
    for element in elements:
        yield element
        if element.elements and element.form != "ref":
            yield from walk(element.elements + element.otherwise)


def leaves(elements: Iterable[Element]) -> list[Element]:
    """Those that show one part, or its type."""
    return [element for element in walk(elements) if element.form in _LEAVES]


def may_be_absent(leaf: Element) -> bool:
    assert leaf.part is not None
    if not leaf.part.is_single:
        return True
    if leaf.form == "type":
        return leaf.part.assumed is not None
    return leaf.form == "region" or bool(leaf.part.default)


def is_inverted(group: Element) -> bool:
    """Whether the anchor stands in the else-branch."""
    return bool(group.otherwise) and group.anchors[0] in leaves(group.otherwise)


def is_flag(element: Element) -> bool:
    return element.form == "attribute" and element.part is not None and element.part.is_flag


def leading(group: Element) -> list[Element]:
    """The elements by which a parser knows that an optional group comes next."""
    found = []
    for element in group.elements:
        if element.form == "space" or is_flag(element):
            continue
        if element.form == "literal":
            found.append(element)
            if not element.text[0].isalpha():
                continue
        elif element.form == "custom":
            found += element.elements if element.text == "sure" else ()
        elif element.form != "group" and element.part is group.part:
            found.append(element)
        break
    return found


def trial(group: Element) -> Element | None:
    """The directive that starts a group, where its hook tells whether the group is there."""
    first = next((each for each in group.elements if each.form != "space"), None)
    if first is None or first.form != "custom" or first.text == "sure":
        return None
    return first if group.anchors[0] in first.elements else None
