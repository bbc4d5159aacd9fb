"""Python as text: literals, docstrings, imports and long lines."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from spvdialect_codegen.model import Symbol
from spvdialect_codegen.naming import BUILT_IN_PACKAGE, ONLY_IN_ANNOTATIONS, RUNTIME

WIDTH = 100

_STRING = r'"""(?:[^"\\]++|\\.|"(?!""))*+"""|"(?:[^"\\\n]++|\\.)*+"|\'[^\'\n]*\''
# What the groups catch is an f-string and a name; the rest is skipped.
_NAMES = re.compile(
    rf"f({_STRING})|([A-Za-z_]\w*+)(?!=)|{_STRING}|#.*|\n ++\w++ = |\.?\w++|\s[ ]*+"
)
_FIELD = re.compile(r"\{([^{}]*)\}")
_PUNCTUATION = re.compile(rf"{_STRING}|[()\[\]{{}},]| (?:or|and) ")


@lru_cache(maxsize=4096)
def _escape(text: str) -> str:
    """Leaves only printable ASCII, so that no tool reads prose as anything else."""
    return text.encode("unicode_escape").decode().replace('"', '\\"')


def literal(value: object) -> str:
    if isinstance(value, str):
        return f'"{_escape(value)}"'
    if isinstance(value, tuple):
        return tuple_of(map(literal, value))
    return repr(value)


def tuple_of(items: Iterable[str]) -> str:
    items = list(items)
    if len(items) == 1:
        if items[0].startswith("*present("):
            return items[0][1:]
        return f"tuple({items[0][1:]})" if items[0][0] == "*" else f"({items[0]},)"
    return f"({', '.join(items)})"


def docstring(indent: int, *paragraphs: str) -> str:
    """Without the indentation of its first line. Indented lines are kept as they are."""
    lines, width = list[str](), WIDTH - indent - 6
    for paragraph in filter(None, (text.strip("\n") for text in paragraphs)):
        lines += [""] * bool(lines)
        for line in (each.rstrip(" ") for each in paragraph.split("\n")):
            # A quote needs its backslash only where it could help to end the docstring.
            line = (
                re.sub(r'(?<!")\\"(?=[^\\])', '"', _escape(line))
                if "\\" not in line
                else _escape(line)
            )
            if len(line) <= width or line[0] == " ":
                lines.append(line)
            else:
                lines += textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    text = "\n".join(lines) + "\n" * (len(lines) > 1)
    return textwrap.indent(f'"""{text}"""', " " * indent).lstrip(" ")


def names_in(code: str) -> set[str]:
    """The plain names that code uses: not in strings, not after a dot, not keywords of calls."""
    found = set(_NAMES.findall(code))
    fields = " ".join(_FIELD.findall("".join(text for text, _ in found).replace("{{", "")))
    return {name for _, name in found} | (names_in(fields) if fields else set())


def imports(code: str, symbols: Mapping[str, Symbol], dialect: str, module: str) -> str:
    """The import statements that a generated module needs, as isort orders them."""
    found: dict[str, list[str]] = defaultdict(list)
    for_checkers: list[str] = []
    for name in names_in(code):
        if name in ONLY_IN_ANNOTATIONS:
            for_checkers.append(f"    from {RUNTIME[name]} import {name}")
            found["typing"].append("TYPE_CHECKING")
        elif name in RUNTIME:
            found[RUNTIME[name]].append(name)
        elif name in symbols:
            source, original = import_source(symbols[name], dialect)
            if source != f".{module}":
                found[source].append(name if original == name else f"{original} as {name}")
    sections: dict[int, list[str]] = defaultdict(list)
    for source in sorted(found, key=lambda s: (not s.startswith(".."), s.lower())):
        section = 0 if source in ("collections.abc", "typing") else 2 if source[:1] == "." else 1
        sections[section] += _statements(source, set(found[source]))
    blocks = ["from __future__ import annotations"]
    blocks += ["\n".join(sections[section]) for section in sorted(sections)]
    if for_checkers:
        blocks.append("\n".join(["if TYPE_CHECKING:", *sorted(for_checkers)]))
    return "\n\n".join(blocks)


def import_source(symbol: Symbol, dialect: str) -> tuple[str, str]:
    """The module to import from, and the name there."""
    if not symbol.dialect and symbol.name.endswith("_hooks") and not symbol.name[0].isupper():
        package, _, module = symbol.module.rpartition(".")
        return package, module
    if not symbol.dialect:
        return symbol.module, symbol.name
    if symbol.is_built_in:
        return f"{BUILT_IN_PACKAGE}.{symbol.dialect}.{symbol.module}", symbol.name
    return f"{f'..{symbol.dialect}' * (symbol.dialect != dialect)}.{symbol.module}", symbol.name


def _statements(source: str, names: set[str]) -> list[str]:
    ordered = sorted(names, key=import_order)
    if not source:
        return [f"import {name}" for name in ordered]
    return [f"from {source} import {', '.join(ordered)}"]


@cache
def import_order(name: str) -> tuple[object, ...]:
    """Constants, classes, then the rest, with numbers in natural order."""
    name = name.partition(" ")[0]
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.lower())
    return 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2, natural, name


def fit(code: str) -> str:
    """Breaks long lines at brackets, and evens out blank lines. Docstrings stay as they are."""
    lines, in_docstring = [], False
    for line in code.strip().split("\n"):
        if len(line) <= WIDTH and '"""' not in line:
            lines.append(line)
            continue
        quotes = line.count('"""') if in_docstring or line.lstrip().startswith('"""') else 0
        lines += [line] if len(line) <= WIDTH or in_docstring or quotes else _break(line)
        in_docstring ^= quotes == 1
    text = re.sub(r"\n\n\n+", "\n\n", "\n".join(lines))
    return re.sub(r"\n\n?(?=class )", "\n\n\n", text) + "\n"


def _break(line: str) -> list[str]:
    if len(line) <= WIDTH:
        return [line]
    indent = line[: len(line) - len(line.lstrip())]
    if match := re.fullmatch(
        r"(\s*if )(.*)():|(\s*from \S+ import |.*lambda x: )([^(].*?)(,?)", line
    ):
        head, body, tail = (match[1], match[2], ":") if match[1] else match.group(4, 5, 6)
        is_import = "import " in head
        pieces = _cut(body, ",") if is_import else _cut(body, " or ", " and ")
        if len(pieces) > 1 and (is_import or _is_balanced(head)):
            return [f"{head}(", *_indented(indent, pieces, is_import), f"{indent}){tail}"]
    pair = _widest_brackets(line)
    if pair is None:
        return [line]
    start, end = pair
    inside = line[start + 1 : end]
    pieces = _cut(inside, ",")
    is_list = len(pieces) > 1 or inside.endswith(",")
    if len(indent) + 4 + len(inside) <= WIDTH and line[start] == "(" and "import " not in line:
        pieces, is_list = [inside], False
    return [*_break(line[: start + 1]), *_indented(indent, pieces, is_list), indent + line[end:]]


def _indented(indent: str, pieces: list[str], commas: bool) -> list[str]:
    return [part for piece in pieces for part in _break(f"{indent}    {piece}{',' * commas}")]


def _is_balanced(code: str) -> bool:
    return code.count("(") == code.count(")")


def _cut(code: str, *separators: str) -> list[str]:
    """Splits outside all brackets. A comma is dropped; an operator starts the next piece."""
    pieces, start, depth = [], 0, 0
    for match in _PUNCTUATION.finditer(code):
        token = match[0]
        depth += (token in "([{") - (token in ")]}")
        if not depth and token in separators:
            pieces.append(code[start : match.start()].strip())
            start = match.end() if token == "," else match.start()
    return [piece for piece in (*pieces, code[start:].strip()) if piece]


def _widest_brackets(line: str) -> tuple[int, int] | None:
    """The longest outermost pair of brackets."""
    pairs, start, depth = [], 0, 0
    for match in _PUNCTUATION.finditer(line):
        if match[0] in "([{":
            start, depth = start if depth else match.start(), depth + 1
        elif match[0] in ")]}":
            depth -= 1
            if not depth and match.start() > start + 1:
                pairs.append((start, match.start()))
    return max(pairs, key=lambda pair: pair[1] - pair[0], default=None)
