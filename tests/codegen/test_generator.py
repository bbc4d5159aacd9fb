"""The generator as a command: what it writes, removes and checks, and that specs decide."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import spvdialect
from spvdialect import ir
from spvdialect.ir import enums, parametric, registry
from spvdialect_codegen import GenerationError, check, generate, naming
from spvdialect_codegen.importers import khronos
from spvdialect_codegen.render import snippets
from spvdialect_codegen.render.json_schema import json_schema
from support import oracles
from support.specs import SAMPLES, files_for, imported

ROOT = Path(__file__).parents[2]
SPEC_FILES = sorted([*ROOT.glob("opdefs/**/*.yaml"), *ROOT.glob("examples/*/opdefs/**/*.yaml")])


def python(*arguments, cwd, path=(), **env):
    path = [*map(str, path), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(path)} | env
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)


def contents(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def test_the_committed_package_comes_from_nothing_but_the_specs(tmp_path):
    """Even where the generated package cannot be imported, and whatever the hash order."""
    (tmp_path / "spvdialect_generated.py").write_text("raise ImportError")
    arguments = ("-m", "spvdialect", "generate", ROOT / "opdefs", "-o", "out")
    done = python(*arguments, cwd=tmp_path, path=[tmp_path], PYTHONHASHSEED="7", LC_ALL="C")
    assert done.returncode == 0, done.stderr
    assert contents(tmp_path / "out") == contents(ROOT / "generated/spvdialect_generated")


NEW_OP = """
ops:
  Average: {family: int_binary, opcode: 60000, attributes: {bias: I32}, summary: Their mean.}
"""
USE_OF_CHANGED_SPECS = """
import spvdialect
from spvdialect import ir
from spvdialect.dialects import spirv

def rejects(text):
    try:
        spvdialect.parse(text).verify()
    except spvdialect.Error as error:
        return str(error)

module = spvdialect.parse('''
  spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
    spirv.func @f(%a: i32, %b: i32) -> i32 "None" { spirv.ReturnValue %a : i32 }
  }''')
(last,) = module.walk(spirv.ReturnValueOp)
op = last.parent.insert(spirv.AverageOp(*last.parent.arguments, bias=3), last)
last.value = op.result
module.verify()
text = str(module)
assert "%0 = spirv.Average %arg0, %arg1 {bias = 3 : i32} : i32" in text, text
assert str(spvdialect.parse(text)) == text
of_floats = text.replace("i32", "f32").replace("3 : f32", "3 : i32")
assert "must be 8/16/32/64-bit integer" in rejects(of_floats)
binary = spvdialect.serialize(module)
assert (6 << 16 | 60000).to_bytes(4, "little") in binary
(back,) = spvdialect.deserialize(binary).walk(spirv.AverageOp)
assert (back.bias, back.operand2) == (3, back.parent.arguments[1])

copy = "func.func @f(%a: {0}) {{ %0 = spirv.CopyObject {1} %a : {0}  return }}"
assert not rejects(copy.format("f32", "of"))
assert "expected 'of'" in rejects(copy.format("f32", ""))
assert "must be 16/32/64-bit float" in rejects(copy.format("i32", "of"))
"""


def test_a_new_op_and_a_changed_one_need_only_specs(tmp_path):
    specs = shutil.copytree(ROOT / "opdefs", tmp_path / "opdefs")
    (specs / "spirv/average.yaml").write_text(NEW_OP)
    composite = yaml.safe_load((specs / "spirv/composite.yaml").read_bytes())
    composite["ops"]["CopyObject"]["format"] = "`of` $operand attr-dict `:` type($result)"
    composite["ops"]["CopyObject"]["vars"] = {"T": "Float"}
    (specs / "spirv/composite.yaml").write_text(yaml.safe_dump(composite, sort_keys=False))
    generate(specs, tmp_path / "spvdialect_generated")
    done = python("-c", USE_OF_CHANGED_SPECS, cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def project(tmp_path):
    """Specs for two dialects, and their package."""
    for name in ("one/a.yaml", "one/b.yaml", "two/c.yaml"):
        path = tmp_path / "spécs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"ops: {{{path.stem}: {{summary: Old.}}}}")
    generate(tmp_path / "spécs", tmp_path / "out")
    return tmp_path / "spécs", tmp_path / "out"


def test_only_its_own_stale_files_are_removed(project):
    specs, out = project
    (out / "one/notes.md").write_text("mine")
    shutil.copy(out / "one/b_ops.py", out / "one/b_backup.py")
    (specs / "one/b.yaml").unlink()
    shutil.rmtree(specs / "two")
    assert "-class BOp" in check(specs, out)
    generate(specs, out)
    left = {path.name for path in (out / "one").iterdir()}
    ours = {"__init__.py", "__init__.pyi", "a_ops.py", "reference"}
    assert left == ours | {"notes.md", "b_backup.py"}
    assert not (out / "two").exists()
    assert check(specs, out) == ""


def test_a_failed_run_leaves_the_output_whole(project, monkeypatch):
    specs, out = project
    (out / "one/d_ops.py").write_text("mine = 1")
    before, rename, renames = contents(out), Path.replace, []
    (specs / "one/a.yaml").write_text("ops: {a: {summary: New.}}")

    def fails(cause):
        with pytest.raises(GenerationError, match=cause):
            generate(specs, out)
        assert contents(out) == before

    def fail_the_third(source, target):
        renames.append(source)
        if len(renames) == 3:
            raise OSError("disk full")
        return rename(source, target)

    (specs / "one/d.yaml").write_text("ops: {d: {traits: [nope]}}")
    fails("unknown trait")
    (specs / "one/d.yaml").write_text("ops: {d: {}}")
    fails(r"d_ops\.py was not written by spvdialect")
    (specs / "one/d.yaml").unlink()
    monkeypatch.setattr(Path, "replace", fail_the_third)
    fails("disk full")


def test_check_shows_drift_and_writes_nothing(project):
    specs, out = project
    arguments = ("-m", "spvdialect", "generate", specs, "-o", out, "--check")
    assert python(*arguments, cwd=out.parent, LC_ALL="C").returncode == 0
    (specs / "one/a.yaml").write_text("ops: {a: {summary: New.}}")
    before = contents(out)
    done = python(*arguments, cwd=out.parent, LC_ALL="C")
    assert done.returncode == 1
    assert '-    """Old."""\n+    """New."""' in done.stdout
    assert "-Old.\n+New." in done.stdout
    assert contents(out) == before


def test_specs_may_be_a_dialects_folder_or_a_file(project, tmp_path):
    specs, _ = project
    (specs / "one/more").mkdir()
    (specs / "one/more/e.yaml").write_text("ops: {e: {}}")
    for source, module in (("one", "one/more_e_ops.py"), ("two/c.yaml", "c/c_ops.py")):
        generate(specs / source, tmp_path / "other")
        assert (tmp_path / "other" / module).exists()
    with pytest.raises(GenerationError, match=r"cannot read .*nowhere: No such file"):
        generate(specs / "nowhere", tmp_path / "other")


def test_an_entry_point_brings_ops_cases_and_passes(tmp_path):
    generate(SAMPLES / "vendor.yaml", tmp_path / "acme")
    (tmp_path / "acme_passes.py").write_text(
        "import acme\nfrom spvdialect.passes import register_pass\n"
        "register_pass('acme-count')(lambda root: print(len(list(root.walk())), 'ops'))\n"
    )
    (tmp_path / "a.mlir").write_text(
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [BlendACME], []> {}"
    )
    opt = ("-m", "spvdialect", "opt", "a.mlir")
    assert "unknown capability: BlendACME" in python(*opt, cwd=tmp_path).stderr
    assert "2 ops" in python(*opt, "--load", "acme_passes", "--acme-count", cwd=tmp_path).stdout
    info = tmp_path / "acme-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: acme\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spvdialect.dialects]\nacme = acme_passes\n")
    assert "[BlendACME]" in python(*opt, cwd=tmp_path).stdout
    assert "2 ops" in python(*opt, "--acme-count", cwd=tmp_path).stdout


VENDOR_MODULES = {
    "vendor.yaml": """
      spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, BlendACME], []> {
        spirv.func @f(%a: i32, %brush: !spirv.brush_acme<4>) -> i32 "None" {
          %0 = spirv.ACME.Blend %a, %a : i32
          %1 = spirv.MixACME %0 {mode = #spirv.blend_mode_acme<Under>,
            scope = #spirv.scope<Device>,
            access = #spirv.memory_access<Aligned>, access_literal = 4 : i32} : (i32) -> i32
          spirv.ReturnValue %1 : i32
        }
      }""",
    "extended.yaml": """
      spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
        spirv.func @f(%p: !spirv.ptr<f32, Function>) -> f32 "None" {
          %0 = spirv.ACME.Peek "Function" %p : f32
          %1 = spirv.ACME.Twice %0 : (f32) -> f32
          %2 = spirv.ACME.Scale %1 {steps = 5 : i32} : (f32) -> f32
          spirv.ReturnValue %2 : f32
        }
      }""",
}


@pytest.mark.parametrize("name", VENDOR_MODULES)
def test_additions_to_spirv_go_through_a_binary(name, tmp_path):
    with imported(files_for(tmp_path, (SAMPLES / name).read_bytes())):
        module = spvdialect.parse(VENDOR_MODULES[name], implicit_module=False)
        back = spvdialect.deserialize(spvdialect.serialize(module))
        back.verify()
        before, after = ([str(op) for op in m.walk() if not op.regions] for m in (module, back))
        assert [line for line in after if "ACME" in line] == before[:-1]


def examples():
    for path in SPEC_FILES:
        if "example:" in (text := path.read_text("utf-8")):
            spec = yaml.load(text, yaml.CBaseLoader)
            for name, op in {**spec.get("families", {}), **spec.get("ops", {})}.items():
                if "example" in op:
                    yield pytest.param(path, op["example"], id=f"{path.parent.name}.{name}")


@pytest.mark.parametrize(("path", "example"), list(examples()))
def test_example(path, example, tmp_path, monkeypatch):
    def run():
        module = spvdialect.parse(example)
        module.verify()
        generic = spvdialect.to_text(module, generic=True)
        for text in (str(module), generic):
            assert spvdialect.to_text(spvdialect.parse(text), generic=True) == generic

    if path.is_relative_to(ROOT / "opdefs"):
        run()
    else:
        monkeypatch.syspath_prepend(path.parents[2])
        with imported(files_for(tmp_path, path.read_bytes(), f"{path.parent.name}.yaml")):
            run()


def test_the_toy_kernel_runs(tmp_path):
    toy = shutil.copytree(ROOT / "examples/toy", tmp_path / "toy")
    generate(toy / "opdefs", toy / "toy_dialect")
    done = python("run.py", cwd=toy)
    expected = [round(celsius * 9 / 5 + 32) for celsius in (-40, 0, 21, 37, 100)]
    assert done.stdout == f"{expected}\n", done.stderr


def test_the_json_schema_agrees_with_the_loader():
    validator = pytest.importorskip("jsonschema").Draft7Validator
    validator.check_schema(schema := json.loads(json_schema()))
    for path in [*SAMPLES.glob("*.yaml"), *(p for p in SPEC_FILES if p.parent.name != "khronos")]:
        validator(schema).validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))
    for wrong in ({"opz": {}}, {"ops": {"a": {"oprands": {}}}}, {"ops": {"a": {"opcode": "x"}}}):
        assert not validator(schema).is_valid(wrong)


def test_the_khronos_specs_are_what_the_grammar_gives(tmp_path):
    grammars = Path(oracles.require("spirv-val")).resolve().parents[1] / "include/spirv/unified1"
    if not grammars.is_dir():
        pytest.skip("the Khronos grammar does not lie beside spirv-val; see .ci/install-oracles")
    (tmp_path / "mine.yaml").write_text("ops: {}")
    (tmp_path / "gone.yaml").write_text("# Written by `make import-grammar`.")
    assert khronos.main([str(grammars), str(tmp_path)]) == 0
    assert contents(tmp_path) == contents(ROOT / "opdefs/spirv/khronos") | {"mine.yaml": b"ops: {}"}
    (tmp_path / "image.yaml").write_text("ops: {}")
    assert khronos.main([str(grammars), str(tmp_path)]) == 1
    assert (tmp_path / "image.yaml").read_text() == "ops: {}"


def test_sharing_members_between_ops_changes_nothing(monkeypatch):
    monkeypatch.setattr(snippets, "members_key", id)
    assert check(ROOT / "opdefs", ROOT / "generated/spvdialect_generated") == ""


def test_ops_that_differ_only_in_the_order_of_arguments_share_no_constructor(tmp_path):
    parts = "attributes: {a: optional<I32>, b: optional<I32>}"
    spec = f"ops: {{first: {{{parts}}}, second: {{{parts}, takes_last: [a]}}}}"
    with imported(files_for(tmp_path, spec)):
        assert registry.find_op("toy.first")(1).a == 1
        assert registry.find_op("toy.second")(1).b == 1


def test_reserved_names_are_the_runtimes():
    def members(*classes):
        names = {name for each in classes for name in (*dir(each), *each.__annotations__)}
        return {name for name in names if not name.startswith("_")}

    # An op's `type` only explains a mistake, so a part may take the name.
    assert members(ir.Operation) - {"type"} == naming.OPERATION_MEMBERS
    definitions = members(parametric.ParametricType, parametric.ParametricAttr)
    assert definitions == naming.DEFINITION_MEMBERS
    assert members(enums.Enum, enums.Flags) == naming.ENUM_MEMBERS
    for name, module in naming.RUNTIME.items():
        assert hasattr(__import__(module, fromlist=[name]), name)
    classes = naming.TYPE_CLASSES | naming.ATTRIBUTE_CLASSES
    for name, fields in classes.items():
        kind, heirs = getattr(ir, name), naming.SUBCLASSES.get(name, "").split()
        assert {*kind.__match_args__} <= {*fields}
        assert heirs or {*fields} <= {*kind.__match_args__, *dir(kind)}
        for heir in heirs:  # a base leaves its fields to them
            assert issubclass(getattr(ir, heir), kind) and {*fields} <= {*classes[heir]}
    for name in naming.BUILTIN_TYPES:
        assert str(getattr(ir.types, name)) == name


def test_a_result_can_have_a_fixed_name(tmp_path):
    spec = 'dialect: toy\nops:\n  one: {results: {result: i32}, result_hint: "%NAME"}'
    with imported(files_for(tmp_path, spec.replace("NAME", "sum"))):
        assert "%sum = toy.one" in str(spvdialect.parse("%0 = toy.one : () -> i32"))
    with pytest.raises(GenerationError, match="'a b' cannot name a result"):
        files_for(tmp_path, spec.replace("NAME", "a b"))
