"""Python as text: literals, docstrings and imports."""

from __future__ import annotations

import re
import string
import textwrap
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache

from spvdialect_codegen.model import Symbol
from spvdialect_codegen.naming import (
    BUILT_IN_PACKAGE,
    ONLY_IN_ANNOTATIONS,
    RUNTIME,
    RUNTIME_MODULE,
    folder_of,
)

WIDTH = 100

TRIPLE_QUOTED = r'"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'
STRING = rf'{TRIPLE_QUOTED}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\'[^\'\n]*\''
_PROSE = re.compile(rf"({STRING}|#.*)")
_TARGETS = re.compile(r"\n +\w+ = ")
_PUNCTUATION = re.sub("[_.=]", "", string.punctuation).encode()
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_DOCSTRINGS = re.compile(rf"\n *{TRIPLE_QUOTED}")
_LONE_QUOTE = re.compile(r'(?<!")\\"(?=[^\\])')
_FOR_ALL_FAMILIES = ("constraints", "definitions", "functions")
"""These modules are always loaded, and most of the hooks that they name are not needed."""
_DIGITS = re.compile(r"\d+")
_SPREAD_TUPLES = ("*present(", "*parser.resolve_all(")
_FIELD = re.compile(r"\{([^{}]*)\}")


def _escape(text: str) -> str:
    """Leaves only what is printable, so that no tool reads prose as anything else."""
    if text.isprintable() and "\\" not in text:
        return text.replace('"', '\\"')
    kept = (
        c if c.isprintable() and c != "\\" else c.encode("unicode_escape").decode() for c in text
    )
    return "".join(kept).replace('"', '\\"')


def comment(text: str) -> str:
    return _escape(" ".join(text.split()))


@lru_cache(maxsize=1024, typed=True)
def literal(value: Hashable) -> str:
    if isinstance(value, str):
        return f'"{_escape(value)}"'
    if isinstance(value, tuple):
        return tuple_of(map(literal, value))
    return repr(value)


def tuple_of(items: Iterable[str]) -> str:
    items = list(items)
    if len(items) == 1:
        if items[0].startswith(_SPREAD_TUPLES):
            return items[0][1:]
        return f"tuple({items[0][1:]})" if items[0][0] == "*" else f"({items[0]},)"
    return f"({', '.join(items)})"


def docstring(indent: int, *paragraphs: str) -> str:
    """Without the indentation of its first line. Indented lines are kept as they are."""
    lines: list[str] = []
    width = WIDTH - indent - 6
    for paragraph in filter(None, (text.strip("\n") for text in paragraphs)):
        lines += [""] * bool(lines)
        for line in (each.rstrip(" ") for each in paragraph.split("\n")):
            # A quote needs its backslash only where it could help to end the docstring.
            is_plain = "\\" not in line and '"' in line
            line = _LONE_QUOTE.sub('"', _escape(line)) if is_plain else _escape(line)
            if len(line) <= width or line[0] == " ":
                lines.append(line)
            else:
                lines += textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    if not lines[1:]:
        return f'"""{"".join(lines)}"""'
    return textwrap.indent("\n".join(['"""' + lines[0], *lines[1:], '"""']), " " * indent).lstrip()


@lru_cache(maxsize=256)
def names_in(code: str) -> set[str]:
    """The words of code outside its strings. A name that it reads is one; `.a` and `a=` are not."""
    pieces = _PROSE.split(_TARGETS.sub("\n", f"\n{code}"))
    plain = '"'.join(pieces[::2])
    if 'f"' in plain:
        formatted = [text for before, text in zip(pieces[::2], pieces[1::2]) if before[-1:] == "f"]
        fields = _FIELD.findall("".join(formatted).replace("{{", ""))
        plain = " ".join([plain.replace('f"', " "), _PROSE.sub(" ", " ".join(fields))])
    spaced = plain.encode().translate(_TO_SPACES).decode()
    return set(spaced.replace(".", " .").replace("=", "= ").split())


def imports(code: str, symbols: Mapping[str, Symbol], dialect: str, module: str) -> str:
    """The import statements that a generated module needs, as isort orders them."""
    found: dict[str, set[str]] = defaultdict(set)
    for_checkers: dict[str, set[str]] = defaultdict(set)
    postponed = []
    lines = set(_DOCSTRINGS.sub("\n", f"\n{code}").split("\n"))  # most repeat another
    used = names_in("\n".join(lines))
    for name in used.intersection(RUNTIME) | (symbols.keys() & used):
        if name in RUNTIME:
            source, original = RUNTIME[name], name
        else:
            source, original = import_source(symbols[name], dialect)
        imported = name if original == name else f"{original} as {name}"
        if source == RUNTIME_MODULE and original in ONLY_IN_ANNOTATIONS:
            for_checkers[source].add(imported)
        elif module in _FOR_ALL_FAMILIES and name in symbols and _is_hooks(symbols[name]):
            for_checkers[source].add(imported)
            postponed.append(f"{name}={literal(symbols[name].module)}")
        elif source != f".{module}":
            found[source].add(imported)
    if for_checkers:
        found["typing"].add("TYPE_CHECKING")
    if postponed:
        found[RUNTIME_MODULE].add("import_on_first_use")
    text = "\n\n".join(["from __future__ import annotations", *_sections(found)])
    if for_checkers:
        text += "\n\nif TYPE_CHECKING:\n"
        text += textwrap.indent("\n\n".join(_sections(for_checkers)), "    ")
    if postponed:
        text += f"\nelse:\n    import_on_first_use(__name__, {', '.join(sorted(postponed))})"
    return text


def _sections(names: Mapping[str, set[str]]) -> list[str]:
    sections: dict[int, list[str]] = defaultdict(list)
    for source in sorted(names, key=lambda s: (not s.startswith(".."), s.lower())):
        section = 0 if source in ("collections.abc", "typing") else 2 if source[:1] == "." else 1
        sections[section] += _statements(source, names[source])
    return ["\n".join(sections[section]) for section in sorted(sections)]


def _is_hooks(symbol: Symbol) -> bool:
    """Whether it stands for a whole module of them."""
    return not symbol.dialect and symbol.name.endswith("_hooks") and not symbol.name[0].isupper()


def import_source(symbol: Symbol, dialect: str) -> tuple[str, str]:
    """The module to import from, and the name there."""
    if _is_hooks(symbol):
        package, _, module = symbol.module.rpartition(".")
        return package, module
    if not symbol.dialect:
        return symbol.module, symbol.name
    if symbol.is_built_in:
        return f"{BUILT_IN_PACKAGE}.{symbol.dialect}.{symbol.module}", symbol.name
    return (
        f"{f'..{folder_of(symbol.dialect)}' * (symbol.dialect != dialect)}.{symbol.module}",
        symbol.name,
    )


def _statements(source: str, names: set[str]) -> list[str]:
    ordered = sorted(names, key=import_order)
    if not source:
        return [f"import {name}" for name in ordered]
    return [f"from {source} import {', '.join(ordered)}"]


@cache
def import_order(name: str) -> tuple[object, ...]:
    """Constants, classes, then the rest, with numbers in natural order."""
    name = name.partition(" ")[0]
    natural = _DIGITS.sub(lambda digits: digits[0].zfill(9), name.lower())
    return 0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2, natural, name
