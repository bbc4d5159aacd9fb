"""`spvdialect import-ods` on a user's own files."""

import os
import re
from pathlib import Path

import pytest
import yaml

import spvdialect
from spvdialect.errors import Diagnostic
from spvdialect_codegen import package_files
from spvdialect_codegen.importers.ods.tablegen import find_tblgen
from support import ods_sweep
from support.commands import command
from support.specs import PACKAGE, imported

HEAD = """include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
class Toy_Op<string name, list<Trait> traits = []> : Op<Toy, name, traits>;
"""
ONE_OP = HEAD + 'def Toy_NopOp : Toy_Op<"nop">;'
SUMMARY = 'Says "hi": it\'s #1 {a} \\n """ größe'
DESCRIPTION = 'First: line # no comment\n  - "quoted" """ \\x\n\n---'
TOY = (
    HEAD
    + r"""
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Mode : I32EnumAttr<"Mode", "null",
    [I32EnumAttrCase<"None", 0>, I32EnumAttrCase<"True", 1, "true">]>;
def Toy_Box : TypeDef<Toy, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "Type":$class, "int":$lambda);
  let assemblyFormat = "`<` $class `,` $lambda `>`";
}
def Toy_Grid : TypeDef<Toy, "Grid"> { let mnemonic = "grid"; let hasCustomAssemblyFormat = 1; }
def Toy_Tag : AttrDef<Toy, "Tag"> { let mnemonic = "tag"; let hasCustomAssemblyFormat = 1; }
def Toy_Odd : Type<And<[AnyInteger.predicate, CPred<"isOdd($_self)">]>, "odd integer">;
def Toy_Triple : FixedVectorOfLengthAndType<[3], [F32]>,
    BuildableType<"::mlir::VectorType::get({3}, $_builder.getF32Type())">;

def Toy_ImportOp : Toy_Op<"import"> {
  let summary = "Says \"hi\": it's #1 {a} \\n \"\"\" größe";
  let description = [{
    First: line # no comment
      - "quoted" TRIPLE \x

    ---
  }];
  let arguments = (ins Toy_Odd:$from, Optional<I1>:$if, I32Attr:$class, UnitAttr:$_hidden,
                       DefaultValuedAttr<Toy_Mode, "Mode::None">:$in,
                       DefaultValuedAttr<I16Attr, "3">:$self);
  let results = (outs Toy_Box:$return);
  let assemblyFormat = [{
    $from (`if` $if^)? `of` $class attr-dict `:` type($from) `->` type(results)
  }];
}
class Toy_BinaryOp<string name, list<Trait> traits = []>
    : Toy_Op<name, traits # [Pure, SameOperandsAndResultType, NativeOpTrait<"Lanewise">]> {
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}
def Toy_SubOp : Toy_BinaryOp<"sub"> { let hasVerifier = 1; let hasFolder = 1; }
def Toy_AddOp : Toy_BinaryOp<"add", [Commutative]>;
def Toy_LengthOp : Toy_Op<"3d.length"> {
  let arguments = (ins Toy_Triple:$vector);
  let assemblyFormat = "$vector attr-dict";
}
def Toy_ForkOp : Toy_Op<"fork", [Terminator]> {
  let arguments = (ins I1:$flag);
  let successors = (successor AnySuccessor:$left, AnySuccessor:$right);
  let assemblyFormat = "$flag `,` $left `,` $right attr-dict";
}
def Toy_MagicOp : Toy_Op<"magic"> { let hasCustomAssemblyFormat = 1; }
def Toy_DashOp : Toy_Op<"a-b">;
""".replace("TRIPLE", '"""')
)


def run(folder, text, *flags, name="Toy.td"):
    source = Path(folder, name)
    source.write_bytes(text.encode() if isinstance(text, str) else text)
    return command("import-ods", source, "-I", ods_sweep.includes(), "-o", folder / "specs", *flags)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def function(arguments, body):
    module = spvdialect.parse(f"func.func @f({arguments}) {{\n{body}\nreturn\n}}")
    module.verify()
    return module


@pytest.fixture(scope="class")
def toy(tmp_path_factory):
    """The spec's text, and the closing summary; the package is imported meanwhile."""
    folder = tmp_path_factory.mktemp("toy")
    done = run(folder, TOY, "--descriptions")
    assert (done.status, done.err) == (0, "")
    with imported(package_files(folder / "specs", folder / PACKAGE)):
        yield (folder / "specs/toy/toy.yaml").read_text("utf-8"), done.out.decode()


class TestToy:
    def test_text_stays_text(self, toy):
        spec = yaml.safe_load(toy[0])
        assert spec["ops"]["import"]["summary"] == SUMMARY
        assert spec["ops"]["import"]["description"] == DESCRIPTION
        assert spec["enums"]["Mode"]["summary"] == "null"
        assert spec["enums"]["Mode"]["cases"] == {"None": 0, "true": 1}

    def test_ops_of_a_class_share_a_family_and_keep_their_order(self, toy):
        assert "  sub: {family: binary} # Lost: verifier; folds\n  add: {family: binary, " in toy[0]
        assert yaml.safe_load(toy[0])["families"]["binary"]["traits"] == ["pure", "lanewise"]

    def test_each_loss_is_marked_once(self, toy):
        assert re.findall(r"(\w+):.* # Lost: (.*)", toy[0]) == [
            ("Grid", "syntax (C++)"),
            ("Tag", "syntax (C++)"),
            ("Odd", "constraint (odd integer)"),
            ("lanewise", "trait (Lanewise)"),
            ("import", "constraint (_hidden)"),
            ("sub", "verifier; folds"),
            ("magic", "syntax (C++)"),
        ]

    def test_the_summary_counts_the_losses(self, toy):
        first, *lines = toy[1].splitlines()
        assert first.endswith("toy.yaml: 6 ops, 2 types, 1 attribute, 1 enum")
        assert [line.strip() for line in lines] == [
            "1 op fell back to the generic syntax",
            "1 op with a looser constraint",
            "1 op without a verifier",
            "2 ops without what a trait checks",
            "1 op without a folder or canonicalizer",
            "2 of the types and attributes kept as text",
            "left out 'a-b': 'a-b' cannot name an op: use ASCII letters, digits, '_' and '.'",
        ]

    @pytest.mark.usefixtures("toy")
    def test_names_may_be_keywords_of_python(self):
        line = "%0 = toy.import %arg0 if %arg1 of 4 : i7 -> !toy.box<f32, 2>"
        module = function("%arg0: i7, %arg1: i1", line)
        assert line in str(module)
        (op,) = (op for op in module.walk() if op.name == "toy.import")
        assert (op.class_, op.self_.value, op.in_.name, op.return_.type.lambda_) == (
            4,
            3,
            "None",
            2,
        )

    @pytest.mark.usefixtures("toy")
    @pytest.mark.parametrize(
        ("arguments", "line"),
        [
            ("%arg0: vector<3xf32>", "toy.3d.length %arg0"),
            ("%arg0: !toy.grid<2 x [a, b]>, %arg1: !toy.grid, %arg2: !toy<grid of 3>", ""),
            ("%arg0: f32 {x.a = #toy.tag<a -> b>, x.b = [#toy<tag up>, #toy.tag]}", ""),
            ("", '"toy.magic"() : () -> ()'),
        ],
    )
    def test_text_comes_back_as_it_was(self, arguments, line):
        text = str(function(arguments, line))
        assert arguments in text
        assert line in text

    @pytest.mark.usefixtures("toy")
    def test_successors_without_operands_have_no_segments(self):
        line = '"toy.fork"(%arg0)[^bb1, ^bb1] : (i1) -> ()'
        assert line in spvdialect.to_text(function("%arg0: i1", f"{line}\n^bb1:"), generic=True)
        with pytest.raises(Diagnostic, match="cannot hand values to its successors"):
            function("%x: i1", "toy.fork %x, ^a(%x : i1), ^a(%x : i1)\n^a(%y: i1):")

    @pytest.mark.usefixtures("toy")
    def test_what_is_left_of_a_constraint_holds(self):
        with pytest.raises(Diagnostic, match="operand #0 must be integer"):
            function("%x: f32", "%0 = toy.import %x of 4 : f32 -> !toy.box<f32, 2>")


def test_line_ends_change_nothing(tmp_path):
    text = HEAD + 'def N : Toy_Op<"n"> { let description = [{\n\tOne\n\ttwo\n}]; }'
    assert "1 description left out" in run(tmp_path, text).out.decode()
    assert run(tmp_path, text, "--descriptions").status == 0
    before = contents(tmp_path / "specs")
    assert run(tmp_path, text.replace("\n", "\r\n"), "--descriptions").status == 0
    assert contents(tmp_path / "specs") == before
    assert b"      One\n      two\n" in before[tmp_path / "specs/toy/toy.yaml"]


def test_each_dialect_gets_a_folder(tmp_path):
    text = f"""{HEAD}
def Other : Dialect {{ let name = "class"; }}
def Unit : TypeDef<Other, "Unit"> {{ let mnemonic = "unit"; }}
def Make : Op<Other, "make"> {{ let results = (outs Unit:$r); let assemblyFormat = "attr-dict"; }}
def Drop : Toy_Op<"drop"> {{ let arguments = (ins Unit:$x); let assemblyFormat = "$x attr-dict"; }}
"""
    assert run(tmp_path, text, "--rename", "toy=game").status == 0
    assert sorted(os.listdir(tmp_path / "specs")) == ["class", "game"]
    with imported(package_files(tmp_path / "specs", tmp_path / PACKAGE)):
        assert "game.drop %0" in str(function("", "%0 = class.make\ngame.drop %0"))


def broken(body):
    return f'{HEAD}def Bad : Toy_Op<"bad"> {{ let {body}; }}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def X : {", r"Toy.td:1:9: error: expected"),
        ('include "Gone.td"', r"Toy.td:1:9: error: .*Gone.td[\s\S]*with -I"),
        ("", "defines no ops, types or attributes"),
        (HEAD, "defines no ops, types or attributes"),
        ("\ufeff" + ONE_OP, "without a byte-order mark"),
        (ONE_OP.encode("utf-16"), "UTF-8"),
        (broken('summary = "größe"').encode("latin-1"), "Toy.td:4: error: Bad is not in UTF-8"),
        (broken("arguments = (ins I1:$a, 3:$b)"), "Toy.td:4: .* as number 2 of its arguments"),
        (broken("results = (outs I32Attr:$a)"), "Bad needs a type as number 1 of its results"),
        (broken("arguments = (ins I1:$a, I1:$a)"), "Bad has two parts named 'a'"),
        (broken("opName = ?"), "Bad needs a name"),
        (ONE_OP + 'def Again : Toy_Op<"nop">;', "has the name of"),
        (TOY.replace('"int":$lambda', "1:$lambda"), "Toy_Box needs a type and a name"),
        (ONE_OP.replace('"toy"', '"../toy"'), "cannot have the name '../toy'; .* --rename"),
    ],
    ids=lambda each: "" if len(each) > 50 else None,
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, text, message):
    done = run(tmp_path, text)
    assert (done.status, done.out) == (1, b"")
    assert re.search(message, done.err), done.err
    assert not (tmp_path / "specs").exists()


def test_a_folder_with_specs_loses_nothing(tmp_path):
    specs = tmp_path / "specs"
    assert run(tmp_path, ONE_OP).status == 0
    (specs / "toy/mine.yaml").write_text("ops: {mine: {}}")
    done = run(tmp_path, ONE_OP + 'def Mine : Toy_Op<"mine">; def New : Toy_Op<"new">;')
    assert "toy.yaml: 2 ops\n  1 op left out as defined already" in done.out.decode()

    def refusal(**where):
        before = contents(specs)
        done = run(tmp_path, ONE_OP, **where)
        assert (done.status, contents(specs)) == (1, before)
        return done.err

    assert "is not from TOY.td" in refusal(name="TOY.td")
    with (specs / "toy/toy.yaml").open("a") as spec:
        spec.write("  edited: {}\n")
    assert "toy.yaml has been edited" in refusal()
    (specs / "ci.yml").write_text("jobs: []")
    assert "is taken for specs" in refusal()


def test_the_newest_tblgen_is_found_under_either_name(tmp_path, monkeypatch):
    def install(name, version):
        (tmp_path / name).write_text(f"#!/bin/sh\necho LLVM version {version}.1.0")
        (tmp_path / name).chmod(0o755)
        return Path(find_tblgen()).name

    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "Toy.td").write_text(ONE_OP)
    arguments = ("import-ods", tmp_path / "Toy.td", "-o", tmp_path / "specs")
    done = command(*arguments)
    assert (done.status, done.err[:34]) == (1, "error: llvm-tblgen is not on PATH,")
    assert install("llvm-tblgen-9", 9) == "llvm-tblgen-9"
    assert install("llvm-tblgen", 14) == "llvm-tblgen"
    assert install("llvm-tblgen-22", 22) == "llvm-tblgen-22"
    assert "is no dump of records" in command(*arguments).err
