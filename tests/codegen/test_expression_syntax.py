"""Operators bind as Python's do."""

import ast
import random
from pathlib import Path

import pytest

from spvdialect_codegen.language.syntax import parse
from spvdialect_codegen.problems import Place, Problem, SpecFile, Text
from support.specs import seeds

INFIX = [*"or and == != < <= > >= in is | ^ & << >> + - * / // %".split(), "not in", "is not"]


def parsed(text):
    file = SpecFile(Path("toy.yaml"), "toy.yaml", "toy", lines=[text])
    return parse(Text.at(text, Place(file, 1, 1)))


def bracketed(node):
    parts = [bracketed(part) for part in node.parts]
    if len(parts) < 2:
        return f"({node.word} {parts[0]})" if parts else node.word
    words = f",{','.join(node.words)}".replace(",not,", ",not ").split(",")[1:]
    rest = (f"{word} {part}" for word, part in zip(words, parts[1:]))
    return f"({parts[0]} {' '.join(rest)})"


class Pairs(ast.NodeTransformer):
    """Python has `a and b and c` as one node."""

    def visit_BoolOp(self, node):
        first, *rest = map(self.visit, node.values)
        for value in rest:
            first = ast.BoolOp(node.op, [first, value])
        return first


def as_python(text):
    return ast.dump(Pairs().visit(ast.parse(text)))


@pytest.mark.parametrize("seed", seeds(3))
def test_chains_of_operators(seed):
    choose = random.Random(seed).choice
    for _ in range(100):
        operands = [f"{choose(['', '', '', '-', '~', '- ~', 'not '])}{name}" for name in "abcde"]
        text = "".join(f"{operand} {choose(INFIX)} " for operand in operands) + "f"
        try:
            expected = as_python(text)
        except SyntaxError:
            with pytest.raises(Problem, match="unexpected 'not'"):
                parsed(text)
        else:
            assert as_python(bracketed(parsed(text))) == expected, text


def test_implication_is_loosest_and_binds_to_the_right():
    assert bracketed(parsed("a implies b or c implies d")) == "(a implies ((b or c) implies d))"


def test_a_keyword_is_a_name_where_no_operator_can_stand():
    assert bracketed(parsed("in in or or index")) == "((in in or) or index)"
