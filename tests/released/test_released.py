"""Specs, generated packages and imports of the released commit work with today's code."""

import io
import os
import re
import subprocess
import sys
import tarfile
from importlib import import_module
from pathlib import Path

import pytest
import yaml

from spvdialect_codegen import package_files
from spvdialect_codegen.problems import Place, SpecFile, Text
from spvdialect_codegen.spec.hooks import read_hooks
from support.specs import PACKAGE, files_for, imported

ROOT = Path(__file__).parents[2]
RELEASE = "4c09d9d"
UNUSED_OPCODES = 60_000
ONLY_FOR_THE_ORIGINAL = ("class", "aliases", "example", "instruction", "encoding", "layout")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    command = ["git", "-C", ROOT, "archive", RELEASE, "src", "codegen", "generated", "opdefs"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"git cannot find the commit {RELEASE} in this checkout")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(tar.extractfile(member).read())
    return folder


def ops_that_use_all_of(specs):
    """Ops to add to a dialect. A copy of one of its own brings what a family or relation needs."""

    def section(name):
        return {key: value for spec in specs for key, value in spec.get(name, {}).items()}

    def words(entry):
        return set(re.findall(r"\w+", str({**entry, "summary": "", "description": ""})))

    unused = {*section("families"), *section("relations"), *section("traits")}
    ops = []
    for op in filter(None, section("ops").values()):
        if words(op) & unused or op.get("fold"):
            unused -= words(op)
            ops.append({key: op[key] for key in op if key not in ONLY_FOR_THE_ORIGINAL})
    for name in section("constraints"):
        applied = re.sub(r"\bN\b", "4", re.sub(r"\bE\b", "f32", name))
        ops.append({"operands": {"operand": applied}})
    ops += [{"attributes": {"attribute": name}} for name in section("attribute_kinds")]
    traits = (name for name in section("traits") if name in unused)
    ops += [{"traits": [name.replace("<ops>", "<func.func>")]} for name in traits]
    families = section("families")
    encoded = [name for name in families if {"encoding", "layout"} & families[name].keys()]
    for number, op in enumerate(ops):
        if op.get("family") in encoded:
            op["opcode"] = UNUSED_OPCODES + number
    return {f"added{number}": op for number, op in enumerate(ops)}


@pytest.fixture(scope="module")
def specs(release):
    for folder in (release / "opdefs").iterdir():
        load = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        own = [yaml.load(path.read_bytes(), load) for path in sorted(folder.glob("*.yaml"))]
        hooks = [module for spec in own for module in spec.get("hooks", ())]
        dialect = folder.name.replace("builtin", "mine")  # whose names every dialect sees
        path = release / "specs" / dialect / "added.yaml"
        path.parent.mkdir(parents=True)
        spec = {"hooks": hooks, "ops": ops_that_use_all_of(own)}
        path.write_text(yaml.safe_dump(spec, sort_keys=False))
    return release / "specs"


def unresolved(package, files):
    """The hooks that a package's code mentions and cannot reach, those of its folds included."""
    for path, code in files.items():
        name = f"{package}/{path[:-3]}".removesuffix("/__init__").replace("/", ".")
        scope = vars(import_module(name))
        wanted = [(scope[x], y) for x, y in re.findall(r"\b(\w+_hooks)\.(\w+)", code)]
        inner = re.findall(r"^ {8}from (spvdialect\S+) import (\w+)$", code, re.MULTILINE)
        wanted += [(import_module(module), hook) for module, hook in inner]
        yield from ((module, hook) for module, hook in wanted if not hasattr(module, hook))


def test_a_package_that_the_release_wrote_reaches_its_hooks(release, specs):
    folders = (str(release / top) for top in ("src", "codegen", "generated"))
    done = subprocess.run(
        [sys.executable, "-m", "spvdialect", "generate", specs, "-o", PACKAGE],
        cwd=release,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    paths = sorted((release / PACKAGE).rglob("*.py"))
    files = {p.relative_to(release / PACKAGE).as_posix(): p.read_text("utf-8") for p in paths}
    assert "spirv_types_hooks.pointee" in files["spirv/added_ops.py"]
    with imported(files):
        assert list(unresolved(PACKAGE, files)) == []


def test_specs_for_the_release_still_generate(release, specs):
    files = package_files(specs, release / "today")
    files = {path: code for path, code in files.items() if path.endswith(".py")}
    with imported(files):
        assert list(unresolved(PACKAGE, files)) == []


def test_every_hook_of_the_release_is_kept(release):
    code = "".join(path.read_text("utf-8") for path in (release / "generated").rglob("*.py"))
    hooks = {*re.findall(r"\b(\w+)_hooks\.(\w+)", code)}
    hooks |= {*re.findall(r"from spvdialect\.hooks\.(\w+) import (\w+)", code)}
    assert {("arith", "wider_than"), ("fold_integers", "fold_add")} < hooks
    lost = [(x, y) for x, y in hooks if not hasattr(import_module(f"spvdialect.hooks.{x}"), y)]
    assert lost == []


def test_the_generator_finds_every_hook_of_the_release(release):
    """But for the folds, whose names the built-in specs keep under `folds`."""
    place = Place(SpecFile(Path("toy.yaml"), "toy.yaml", "toy"), 1, 1)
    specs = "".join(path.read_text("utf-8") for path in release.glob("opdefs/*/*.yaml"))
    for module in set(re.findall(r"spvdialect\.hooks\.\w+", specs)):
        source = (release / "src" / f"{module.replace('.', '/')}.py").read_text("utf-8")
        wanted = set(re.findall(r"^def (?!fold_)([a-z]\w*)", source, re.MULTILINE))
        assert wanted - read_hooks(Text.at(module, place), []).keys() == set(), module


def test_each_old_path_offers_its_names():
    folder = ROOT / "src" / "spvdialect" / "released"
    for path in folder.rglob("[a-z]*.py"):
        name = ".".join(path.relative_to(folder).with_suffix("").parts)
        old = import_module(f"spvdialect.{name}".replace(".codegen.", "_codegen."))
        offered = import_module(f"spvdialect.released.{name}").__all__
        assert [each for each in offered if not hasattr(old, each)] == []
        assert not hasattr(old, "never_released")


def test_a_dialect_of_its_own_may_list_old_modules_of_hooks(tmp_path):
    spec = """
hooks: [spvdialect.hooks.arith, spvdialect.hooks.spirv_types, spvdialect.hooks.fold_integers]
relations: {wider_than: "be wider than {0}"}
ops:
  widen: {operands: {x: AnyInteger}, results: {y: wider_than(x)}}
  read: {operands: {x: Any}, results: {y: pointee(x)}}
  sum: {family: spirv.int_binary, fold: add}
"""
    files = {path: code for path, code in files_for(tmp_path, spec).items() if path[-3:] == ".py"}
    assert ".wider_than(" in files["toy/toy_ops.py"]
    with imported(files):
        assert list(unresolved(PACKAGE, files)) == []
