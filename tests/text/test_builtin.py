"""The builtin dialect, beside mlir-opt."""

import pickle
import random
import re
import subprocess
from pathlib import Path

import pytest

import spvdialect
from spvdialect.errors import Diagnostic
from spvdialect.ir.floats import FORMATS
from support import oracles
from support.specs import seeds

FOLDER = Path(__file__).with_name("cases")
MARKER = "// -----\n"


def lines(name):
    return [line for line in (FOLDER / name).read_text("utf-8").splitlines() if line[:2] != "//"]


def holding(attribute):
    return f'"t.a"() {{x = {attribute}}} : () -> ()\n'


def read(text):
    op = spvdialect.parse(text, allow_unregistered=True)
    op.verify()
    return op


def mlir_opt(texts, *flags):
    """What it prints for each text, or nothing where it refuses it."""
    command = [oracles.require("mlir-opt"), "--allow-unregistered-dialect", "--split-input-file"]
    done = subprocess.run(
        [*command, *flags], input=MARKER.join(texts), capture_output=True, text=True
    )
    return [piece.strip() for piece in done.stdout.split(MARKER)]


def assert_printed_alike(texts):
    for text, wanted in zip(texts, mlir_opt(texts, "--mlir-print-local-scope"), strict=True):
        assert str(read(text)) == wanted, text


def test_attributes_and_types_print_as_in_mlir():
    assert_printed_alike([holding(line) for line in lines("builtin_accepted.txt")])


def test_they_can_be_pickled():
    for line in lines("builtin_accepted.txt"):
        attribute = read(holding(line)).regions[0].entry.first.attributes["x"]
        assert pickle.loads(pickle.dumps(attribute)) is attribute


def test_what_mlir_refuses_is_refused_with_a_place_and_a_cause():
    cases = [line.split("  // ") for line in lines("builtin_refused.txt")]
    assert not any(mlir_opt([holding(text) for text, _ in cases]))
    for text, cause in cases:
        with pytest.raises(Diagnostic, match=re.escape(cause)) as caught:
            read(holding(text))
        assert caught.value.location.column > len('"t.a"() {x = '), text


@pytest.mark.parametrize("debug_info", [False, True])
def test_files_print_with_mlirs_aliases_and_resources(debug_info):
    texts = (
        (FOLDER / f"builtin_{'locations' if debug_info else 'files'}.mlir")
        .read_text("utf-8")
        .split(MARKER)
    )
    flags = ["--mlir-print-debuginfo"] * debug_info
    for text, wanted in zip(texts, mlir_opt(texts, *flags), strict=True):
        op = read(text)
        printed = spvdialect.to_text(op, readable=True, debug_info=debug_info)
        plain = spvdialect.to_text(op, debug_info=debug_info)
        assert mlir_opt([printed, plain], *flags) == [wanted, wanted]
        assert spvdialect.to_text(read(printed), debug_info=debug_info) == plain
        if debug_info:  # MLIR numbers an op's location before those inside the op
            assert printed.endswith(")") and "} loc(#loc" in printed
        else:
            assert printed == wanted


def test_aliases_inside_unknown_attributes_are_written_out():
    text = """#map = affine_map<(d0) -> (d0)>
      !t = tensor<2xf32>
      #inner = #t.inner<#map, "#map", !t>
      "t.a"() {x = #t.outer<#inner, #other, #t.map>} : () -> ()"""
    inner = '#t.inner<affine_map<(d0) -> (d0)>, "#map", tensor<2xf32>>'
    assert f"#t.outer<{inner}, #other, #t.map>" in spvdialect.to_text(read(text), readable=True)


def test_a_comment_cannot_swallow_what_follows_an_unknown_attribute():
    with pytest.raises(Diagnostic, match="a comment hides the end"):
        read(holding("#t.x<a//b>, y = 1\n"))


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ('dialect_resources: {builtin: {b: "0x030000000102"}}', "power of 2"),
        ('dialect_resources: {builtin: {b: "0x0100"}}', "alignment"),
        ('dialect_resources: {builtin: {b: "01000000"}}', "hex string blob"),
        ("dialect_resources: {t: {b: true}}", "dialect 't'"),
        ("other: {}", "unknown key 'other'"),
    ],
)
def test_bad_resources(section, cause):
    with pytest.raises(Diagnostic, match=f":2:.*{cause}"):
        spvdialect.parse(f"{{-#\n{section}\n#-}}")


def test_two_resources_cannot_share_a_name():
    text = (
        holding("dense_resource<b> : tensor<1xi8>")
        + '{-# dialect_resources: {builtin: {b: "0x01000000%s"}} #-}'
    )
    first, second = read(text % "01"), read(text % "02")
    first.regions[0].entry.take_ops(second.regions[0].entry)
    with pytest.raises(Diagnostic, match="other bytes for the resource 'b'"):
        str(first)


@pytest.mark.parametrize("name", [*FORMATS][6:])
def test_rare_floats(name):
    rng, width = random.Random(name), FORMATS[name].width
    codes = range(1 << width) if width <= 8 else [rng.getrandbits(width) for _ in range(100)]
    signs = [""] if name == "f8E8M0FNU" else ["", "-"]
    decimals = [
        f"{rng.choice(signs)}{rng.randrange(10 ** rng.randint(1, 4))}.0e{rng.randint(-7, 3)}"
        for _ in range(300)
    ]
    literals = decimals + [f"0x{code:X}" for code in codes] * (width <= 64)
    assert_printed_alike(["".join(holding(f"{each} : {name}") for each in literals)])
    for code in codes:
        op = read(holding(f"0x{code:X} : {name}"))
        assert read(str(op)).regions[0].entry.first.attributes["x"].bits == code


def random_expression(rng, depth, leaves):
    if not depth or rng.random() < 0.1:
        return rng.choice([*leaves, str(rng.choice([0, 1, 2, 3, 4, 8, -1, -2, -4]))])
    lhs, kind = random_expression(rng, depth - 1, leaves), rng.choice("+++--**/c%q")
    if kind in "+-":
        return f"({lhs} {kind} {random_expression(rng, depth - 1, leaves)})"
    rhs = random_expression(rng, rng.choice([0, 0, 0, 1]), rng.choice([[], [], ["s0", "s1"]]))
    if kind == "q":
        return f"({lhs} - {lhs} floordiv {rhs} * {rhs})"
    if kind == "*" and rng.random() < 0.3:
        lhs, rhs = rhs, lhs
    return f"({lhs} {({'/': 'floordiv', 'c': 'ceildiv', '%': 'mod'}).get(kind, kind)} {rhs})"


@pytest.mark.parametrize("seed", seeds(2))
def test_affine_expressions_simplify_as_in_mlir(seed):
    rng = random.Random(seed)
    leaves = [["d0"], ["s0", "s1"], ["d0", "d1", "s0", "s1"]]
    results = [random_expression(rng, rng.randint(1, 4), rng.choice(leaves)) for _ in range(400)]
    assert_printed_alike([holding(f"affine_map<(d0, d1)[s0, s1] -> ({each})>") for each in results])
