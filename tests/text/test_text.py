"""The parser, the verifier and the printer, beside mlir-opt."""

import math
import random
import re
import subprocess
from pathlib import Path

import pytest

import spvdialect
from spvdialect.errors import Diagnostic
from spvdialect.ir import FloatAttr, FloatType
from spvdialect.ir.floats import FORMATS, FloatFormat
from support import oracles

FOLDER = Path(__file__).with_name("cases")


def chunks(name):
    return (FOLDER / name).read_text("utf-8").split("// -----\n")


def read(text, **options):
    op = spvdialect.parse(text, allow_unregistered=True, **options)
    op.verify()
    return op


def mlir_opt(text, *flags):
    printed = oracles.tool("mlir-opt", "--allow-unregistered-dialect", *flags, data=text.encode())
    return printed.decode().strip()


@pytest.mark.parametrize("generic", [False, True])
def test_text_prints_as_in_mlir(generic):
    texts = chunks("accepted.mlir")
    flags = ["--split-input-file", *["--mlir-print-op-generic"] * generic]
    printed = mlir_opt("// -----\n".join(texts), *flags).split("// -----\n")
    for text, wanted in zip(texts, printed, strict=True):
        assert spvdialect.to_text(read(text), generic=generic) == wanted.strip()
        assert str(read(wanted)) == str(read(text))


def test_files_as_people_save_them():
    for text in chunks("accepted.mlir"):
        saved = "\ufeff" + re.sub(r"(?m)^  ", "\t", text).replace("\n", " \r\n").rstrip()
        assert str(read(saved)) == str(read(text))


@pytest.mark.parametrize("name", ["f8E5M2", "f8E4M3FN", "f16", "bf16", "f32", "f64"])
def test_floats_have_the_bits_and_spelling_of_mlir(name):
    rng, type = random.Random(name), FloatType(name)
    literals = [f"0x{rng.getrandbits(type.width):X}" for _ in range(1000)]
    for _ in range(1000):
        digits = rng.randrange(10 ** rng.randint(1, 18))
        power = rng.choice([rng.randint(-20, 3), rng.randint(-60, 40), rng.randint(-340, 300)])
        literals.append(f"{rng.choice(['', '-'])}{digits}.0e{power}")
    text = "\n".join(f'"t.f"() {{x = {literal} : {name}}} : () -> ()' for literal in literals)
    ours, theirs = read(text), mlir_opt(text)
    lines = zip(literals, str(ours).splitlines()[1:], theirs.splitlines()[1:], strict=False)
    assert [each for each in lines if each[1] != each[2]] == []
    for op, again in zip(ours.body.entry, read(theirs).body.entry, strict=True):
        assert isinstance(op.attributes["x"], FloatAttr)
        assert op.attributes == again.attributes


def rejected(name):
    """Pairs of a message and a text, in which `;` ends a line and `>>` marks the faulty one."""
    lines = (FOLDER / name).read_text("utf-8").splitlines()
    lines = [line for line in lines if line and not line.startswith("//")]
    for message, case in zip(lines[::2], lines[1::2], strict=True):
        text = case.strip().replace(" ; ", "\n") + "\n"
        line = text[: text.find("\n>> ") + 1].count("\n") + 1
        yield message, text.replace("\n>> ", "\n"), line


@pytest.mark.parametrize(
    ("message", "text", "line"), [*rejected("rejected.txt"), *rejected("rejected_here.txt")]
)
def test_faults(message, text, line):
    with pytest.raises(Diagnostic) as caught:
        read(text)
    assert message in caught.value.message
    assert caught.value.location.line == line


def test_mlir_finds_the_same_faults():
    cases = list(rejected("rejected.txt"))
    command = [oracles.require("mlir-opt"), "--allow-unregistered-dialect", "--split-input-file"]
    joined = "// -----\n".join(text for _, text, _ in cases)
    said = subprocess.run(command, input=joined, capture_output=True, text=True).stderr
    start = 0
    for message, text, line in cases:
        place = rf"<stdin>:{start + line}:\d+: error: "
        assert re.search(f"{place}.*{re.escape(message)}", said), text
        start += text.count("\n") + 1


def test_an_error_shows_its_place():
    text = "func.func @f(%x: i32) {\n\t%y = spirv.FAdd %x, %x : f32\n}"
    with pytest.raises(spvdialect.Error) as caught:
        read(text, filename="größe.mlir")
    assert str(caught.value).splitlines() == [
        "größe.mlir:2:18: error: use of value '%x' expects different type than prior uses: "
        "'f32' vs 'i32'",
        "        %y = spirv.FAdd %x, %x : f32",
        "                        ^",
        "größe.mlir:1:14: note: prior use here",
        "func.func @f(%x: i32) {",
        "             ^",
    ]


def test_locations_survive_printing():
    text = '"t.a"() : () -> () loc(#far)\n  "t.b"() : () -> ()\n#far = loc("a \\22b\\22.c":3:4)'
    printed = spvdialect.to_text(read(text, filename="here"), debug_info=True)
    for again in (printed, mlir_opt(printed, "--mlir-print-debuginfo")):
        assert [str(op.location) for op in read(again).body.entry] == ['a "b".c:3:4', "here:2:3"]


def test_a_mode_with_too_few_values():
    with pytest.raises(Diagnostic, match="LocalSize takes three values"):
        read(oracles.shared("cases/localsize-arity.mlir").read_text("utf-8"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_comment_ends_with_its_line(line_end):
    text = line_end.join(["// first", "// second %x", "%0 = spirv.Undef : i32 // third"])
    assert [op.name for op in spvdialect.parse(text).walk()] == ["builtin.module", "spirv.Undef"]


def test_a_terminator_that_needs_operands_is_not_implied():
    text = """func.func @f() {
      %0 = tensor.generate { ^bb0(%i: index): } : tensor<4xf32>
      return
    }"""
    with pytest.raises(Diagnostic, match="expects regions to end with"):
        spvdialect.parse(text).verify()


@pytest.mark.parametrize("name", ["f16", "f32", "f64"])
def test_the_processors_rounding_is_that_of_any_other_format(name):
    native, rng = FORMATS[name], random.Random(0)
    general = FloatFormat(native.width - native.precision, native.precision - 1)
    largest = native.to_bits(math.inf) - 1
    for bits in (0, 1, largest - 1, largest, *rng.choices(range(min(largest, 1 << 62)), k=300)):
        low, high = native.to_float(bits), native.to_float(bits + 1)
        for value in (low, -low, low / 2 + high / 2, math.nextafter(low, math.inf), low * 1.001):
            assert native.to_bits(value) == general.to_bits(value)
