"""`re` gets possessive quantifiers and atomic groups wrong before Python 3.11.5."""

import ast
import re
from pathlib import Path

import pytest

from spvdialect.text.lexer import cut

ROOT = Path(__file__).parent.parent


def is_unsafe(pattern):
    operators = re.sub(r"\[[^]]+\]", "c", re.sub(r"\\.", "c", pattern))
    return bool(re.search(r"[*+?}]\+|\(\?>", operators))


def test_the_search_tells_unsafe_patterns():
    assert all(map(is_unsafe, ["(?:a|b)*+", r"\d++", "[ab]?+", "a{1,2}+", "(?>a)"]))
    assert not any(map(is_unsafe, [r"\++", "[*+?]+", r"\(?>", "(?:a+)+"]))


@pytest.mark.parametrize("folder", ["src", "codegen", "generated"])
def test_no_pattern_is_possessive(folder):
    unsafe = [
        f"{path}:{node.lineno}"
        for path in (ROOT / folder).rglob("*.py")
        if re.search(r"\bimport re\b|\bfrom re import", source := path.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and is_unsafe(node.value)
    ]
    assert not unsafe


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("// one\n  // two\r\n a // three", ["a"]),
        ("a / b //", ["a", "/", "b"]),
        ('"//\\"" // "', ['"//\\""']),
        ("!a<(b) -> c<-1>> d", ["!a<(b) -> c<-1>>", "d"]),
        ("!a<b->", ["!a", "<", "b", "->"]),
        ("!a<b // >\n>", ["!a", "<", "b", ">"]),
    ],
)
def test_tokens(text, tokens):
    assert cut(text) == tokens


@pytest.mark.parametrize(("piece", "count"), [("a<b> ", 4), ("- ", 1), ("!a<", 2), ("aa ", 1)])
def test_a_type_that_is_left_open_is_not_searched_without_end(piece, count):
    assert len(cut("!t<" + piece * 50_000)) == 2 + count * 50_000
