"""Small changes to the text of a type or an attribute."""

import re

_SCALAR = re.compile(r"(?:(?<=[\d?\]*]x)|(?<![\w%@#!.^]))(?:[su]?i\d+|b?f\d\w*|tf32|index)\b(?!\.)")
_SHAPED = re.compile(r"(vector|tensor|memref)<((?:(?:\d+|\?|\*|\[\d+\])x)*)(.*)>")
_NUMBER = re.compile(r"(?<![\w%@#^.])-?\d+(?![\w.])")
_LIST = re.compile(
    r"(?<=\[)[^\[\]]*(?=\])|(?<=array<i\d\d: )[^>]*|(?<=array<i1: )[^>]*|(?<=-> \()[^()]*(?=\)>)"
)
_CASE = re.compile(r"(#\w+\.\w+<|#\w+<\w+ )(\w+)(?=>)")
_NAME = re.compile(r'(?<![%\w])[ds]\d\b|\btrue\b|\bfalse\b|@\w+|(?<== )"\w+"')

_SCALARS = "i1 i8 i16 i32 i64 si32 ui8 index f16 bf16 f32 f64 f8E4M3FN complex<f32>".split()
_LAYOUTS = ["strided<[{}]>", "strided<[{}], offset: 3>", "strided<[{}], offset: ?>"]
_SPACES = ["1", "#gpu.address_space<workgroup>"]
_DYNAMIC = -(2**63)


def split(text):
    """The items of a list, at the commas outside brackets and strings."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(r'"(?:\\.|[^"\\])*"|->|[<>]=|[,<>()\[\]{}]', text):
        depth += (mark[0] in "<([{") - (mark[0] in ">)]}")
        if mark[0] == "," and not depth:
            items.append(text[start : mark.start()].strip())
            start = mark.end()
    return [*items, text[start:].strip()] if text.strip() else []


def types_in(text):
    """Where each type stands that is no part of another."""
    spans = []
    for found in re.finditer(rf"\b(?:vector|tensor|memref|complex)<|{_SCALAR.pattern}", text):
        if not spans or found.start() >= spans[-1][1]:
            spans.append(
                (found.start(), _closed(text, found.end()) if "<" in found[0] else found.end())
            )
    return spans


def _closed(text, start):
    depth = 1
    for mark in re.compile(r"->|[<>]=?").finditer(text, start):
        depth += (mark[0] == "<") - (mark[0] == ">")
        if not depth:
            return mark.end()
    return len(text)


def changed_element(text, random):
    """Another scalar type wherever one of them stands, as a function on texts."""
    old, new = random.choice(_SCALAR.findall(text) or [""]), random.choice(_SCALARS)
    return lambda text: _SCALAR.sub(lambda found: new if found[0] == old else found[0], text)


def changed_type(text, random):
    if shaped := _SHAPED.fullmatch(text):
        return _changed_shaped(*shaped.groups(), random)
    if random.random() < 0.25:
        return random.choice(["vector<4x{}>", "vector<{}>", "tensor<?x{}>", "memref<4x{}>"]).format(
            text
        )
    if "<" in text and _SCALAR.search(text) and random.random() < 0.7:
        return changed_element(text, random)(text)
    return changed_attribute(text, random) if "<" in text else random.choice(_SCALARS)


def _changed_shaped(kind, shape, rest, random):
    sizes, (element, *more) = shape.split("x")[:-1], split(rest)
    place = random.randrange(len(sizes) or 1)
    size = sizes[place].strip("[]") if sizes else "1"
    match random.choice(["element", "size", "size", "rank", "kind", "layout"]):
        case "element":
            element = random.choice(_SCALARS)
        case "size":
            others = ["1", "3", f"[{size}]", size] if kind == "vector" else ["0", "1", "3", "?"]
            sizes[place : place + 1] = [
                random.choice([*others, str(2 * int(size)) if size.isdigit() else "4"])
            ]
        case "rank":
            fewer, wider = (
                sizes[:place] + sizes[place + 1 :],
                [*sizes[:place], random.choice("12"), *sizes[place:]],
            )
            sizes = random.choice(
                [fewer, fewer, wider, wider, sizes[::-1], ["*"] * (kind != "vector")]
            )
        case "layout" if more and random.random() < 0.7:
            more = random.choice([more[1:], [changed_attribute(", ".join(more), random)]])
        case "layout" if kind == "memref":
            strides = ", ".join(random.choice("?12") for _ in sizes)
            more = [random.choice([*_LAYOUTS, *_SPACES]).format(strides)]
        case "layout" if kind == "tensor":
            more = ['"encoded"']
        case _:
            kind, more = random.choice(["vector", "tensor", "memref", None]), []
    if kind is None:
        return element
    return f"{kind}<{', '.join(['x'.join([*sizes, element]), *more])}>"


def cases_in(texts):
    """The cases that stand behind each start of an enum attribute."""
    cases = {}
    for start, case in sorted({found for text in texts for found in _CASE.findall(text)}):
        cases.setdefault(start, []).append(case)
    return cases


def changed_attribute(text, random, cases=None):
    """The text with one other number, list, name, enum case or type."""
    edits = [(found.span(), _changed_number) for found in _NUMBER.finditer(text)]
    edits += [(found.span(), _changed_list) for found in _LIST.finditer(text)]
    edits += [(found.span(), _changed_name) for found in _NAME.finditer(text)]
    edits += [(span, changed_type) for span in types_in(text) if span != (0, len(text))]
    for found in _CASE.finditer(text):
        others = [*(cases or {}).get(found[1], ()), "nonesuch"]
        edits.append((found.span(2), lambda _, random, others=others: random.choice(others)))
    if not edits:
        return text
    (start, end), change = random.choice(edits)
    return text[:start] + change(text[start:end], random) + text[end:]


def _changed_number(text, random):
    number = 2 if int(text) == _DYNAMIC else int(text)
    return str(random.choice([number + 1, number + 1, number - 1, number * 2, 0, 1, -1, 77]))


def _changed_list(text, random):
    items = split(text) or ["0"]
    place = random.randrange(len(items))
    shorter, longer = items[:place] + items[place + 1 :], [*items, items[place]]
    return ", ".join(random.choice([shorter, longer, items[::-1]]))


def _changed_name(text, random):
    if text[0] in '@"':
        return "@nonesuch" if text[0] == "@" else '"nonesuch"'
    return {"true": "false", "false": "true"}.get(text) or random.choice(["d0", "d1", "s0", "0"])
