"""`requires`, `computes`, rules, effects and interfaces, on a dialect that has no Python."""

import pytest

import spvdialect
from spvdialect.errors import MisuseError
from spvdialect.meaning import effects
from spvdialect.passes import PassManager
from spvdialect.rewrite import apply_rules
from support.specs import SAMPLES, files_for, imported


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return files_for(tmp_path_factory.mktemp("sat"), (SAMPLES / "meaning.yaml").read_bytes())


@pytest.fixture(scope="module")
def sat(files):
    with imported(files) as package:
        yield __import__(f"{package.__name__}.sat").sat


def function(body, arguments="%x: i8, %y: i8"):
    """`body` ends in `%r = ...`, which is kept alive."""
    module = spvdialect.parse(f"func.func @f({arguments}) {{\n{body}\nreturn\n}}")
    last = module.regions[0].entry.first.regions[0].entry.last.previous
    log = spvdialect.ir.registry.find_op("sat.log")
    for result in last.results:
        last.parent.insert(log(result), last.parent.last)
    return module


def lines(module):
    module.verify()
    return [line.strip() for line in str(module).split("\n")[2:] if " = " in line]


def simplified(body, pipeline="canonicalize", **more):
    module = function(body, **more)
    PassManager(pipeline).run(module)
    return lines(module)


@pytest.mark.parametrize(
    ("a", "b", "type", "op", "expected"),
    [
        ("100", "100", "i8", "sat.add %a, %b : i8", "127 : i8"),
        ("100", "100", "i16", "sat.add %a, %b : i16", "200 : i16"),
        (
            "dense<[-99, 1]>",
            "dense<-99>",
            "vector<2xi8>",
            "sat.add %a, %b : $",
            "dense<[-128, -98]> : $",
        ),
        ("-7", "2", "i8", "sat.div %a, %b : i8", "-3 : i8"),
        ("-7", "2", "i8", "sat.limit %a, %b {bound = #sat.bound<low>} : i8", "2 : i8"),
        ("-7", "2", "i8", "sat.widen %a : (i8) -> i16", "-7 : i16"),
        ("dense<5>", "dense<0>", "vector<3xi32>", "sat.total %a : ($) -> i32", "15 : i32"),
        (
            "dense<[1, 2]>",
            "dense<0>",
            "vector<2xi32>",
            "sat.swap %a : ($) -> $",
            "dense<[2, 1]> : $",
        ),
    ],
)
def test_computes_folds(sat, a, b, type, op, expected):
    constants = f"%a = arith.constant {a} : {type}\n%b = arith.constant {b} : {type}"
    (line,) = simplified(f"{constants}\n%r = {op}".replace("$", type))
    assert line.endswith(f"arith.constant {expected}".replace("$", type))


def test_each_result_folds_and_in_the_dialect_of_the_operands(sat):
    found = simplified(
        "%a = spirv.Constant 0x0102 : i16\n%l, %h = sat.halves %a : (i16) -> (i8, i8)"
    )
    assert [line.partition("= ")[2] for line in found] == [
        f"spirv.Constant {n} : i8" for n in (2, 1)
    ]


def test_what_is_undefined_is_not_folded(sat):
    body = "%a = arith.constant -128 : i8\n%b = arith.constant -1 : i8\n%r = sat.div %a, %b : i8"
    (op,) = function(body).walk(sat.DivOp)
    assert op.fold() is None


@pytest.mark.parametrize(
    ("op", "message"),
    [
        ("sat.get %t, %k {binding} : (!sat.table<f32, 16>, i32) -> f32", "takes no binding"),
        ("sat.add %n, %n : i4", "needs at least 8 bits, but 'i4' has 4"),
        ("sat.div %x, %zero : i8", "divides by zero"),
        ("sat.widen %x : (i8) -> i32", "must be twice as wide as in"),
        (
            "sat.get %big, %k : (!sat.table<f32, 17>, i32) -> f32",
            r"failed to verify that is_small\(from\)",
        ),
        ("sat.get %t, %k : (!sat.table<f32, 16>, i32) -> i8", "must give a 'f32'"),
        ("sat.get %t, %k, %x : (!sat.table<f32, 16>, i32, i8) -> f32", "needs a mask of 32 bits"),
    ],
)
def test_requires_refuses(sat, op, message):
    arguments = "%x: i8, %n: i4, %k: i32, %t: !sat.table<f32, 16>, %big: !sat.table<f32, 17>"
    with pytest.raises(spvdialect.Error, match=f":3:.*{message}"):
        function(f"%zero = arith.constant 0 : i8\n%r = {op}", arguments).verify()


def test_a_rule_applies_either_way_round(sat):
    for operands in ("%x, %zero", "%zero, %x"):
        assert simplified(f"%zero = arith.constant 0 : i8\n%r = sat.add {operands} : i8") == []


def test_rules_reach_across_dialects(sat):
    assert simplified("%w = sat.widen %x : (i8) -> i16\n%r = arith.trunci %w : i16 to i8") == []
    found = simplified("%m = arith.constant -1 : i8\n%r = sat.div %x, %m : i8")
    assert found[-1] == "%0 = arith.subi %c0_i8, %arg0 : i8"


TWO_SUMS = """%one = arith.constant 1 : i8
    %0 = sat.add %x, %one {} : i8
    %r = sat.add %one, %0 : i8"""


@pytest.mark.parametrize(
    ("pipeline", "attributes", "sums"),
    [
        ("canonicalize", "", 2),
        ("canonicalize{inexact=true}", "", 1),
        ("canonicalize{inexact=true}", "{no_contraction}", 2),
        ("canonicalize{inexact=true}", "{non_uniform}", 2),
    ],
)
def test_an_inexact_rule_needs_leave(sat, pipeline, attributes, sums):
    found = simplified(TWO_SUMS.format(attributes), pipeline)
    assert sum("sat.add" in line for line in found) == sums


@pytest.mark.parametrize(
    ("model", "mode", "pipeline", "is_kept"),
    [
        ("Logical GLSL450", "", "canonicalize", False),
        ("Logical GLSL450", "", "canonicalize{inexact=false}", True),
        ("Physical64 OpenCL", "", "canonicalize", True),
        (
            "Logical GLSL450",
            'spirv.ExecutionMode @f "SignedZeroInfNanPreserve", 32',
            "canonicalize{inexact=true}",
            True,
        ),
    ],
)
def test_the_module_decides_on_inexact_rules(model, mode, pipeline, is_kept):
    module = spvdialect.parse(f"""spirv.module {model} {{
      spirv.func @f(%x: f32) -> f32 "None" {{
        %zero = spirv.Constant 0.0 : f32
        %r = spirv.FAdd %x, %zero : f32
        spirv.ReturnValue %r : f32 }}
      {mode} }}""")
    PassManager(pipeline).run(module)
    assert ("FAdd" in str(module)) == is_kept


def test_new_ops_are_as_strict_as_the_old(sat):
    body = """%n = spirv.FNegate %b {no_contraction} : f32
        %r = spirv.FAdd %a, %n {relaxed_precision} : f32"""
    found = simplified(body, arguments="%a: f32, %b: f32")
    assert found == ["%0 = spirv.FSub %arg0, %arg1 {no_contraction} : f32"]


def test_a_named_set_applies_only_when_asked(sat):
    body = "%0 = sat.div %x, %y : i8\n%r = sat.limit %0, %y {bound = #sat.bound<high>} : i8"
    assert all("sat." in line for line in simplified(body))
    module = function(body)
    assert apply_rules(module, "sat-to-arith")
    assert lines(module) == [
        "%0 = arith.divsi %arg0, %arg1 : i8",
        "%1 = arith.minsi %0, %arg1 : i8",
    ]
    with pytest.raises(MisuseError, match=r"no set of rules is called 'sat'.*sat-to-arith"):
        apply_rules(module, "sat")


def test_effects_and_interfaces(sat):
    body = """%0 = sat.get %t, %k : (!sat.table<i8, 4>, i32) -> i8
        %1 = sat.get %t, %k {is_shared} : (!sat.table<i8, 4>, i32) -> i8
        %2 = sat.div %0, %1 : i8
        %r = sat.add %2, %2 : i8"""
    module = function(body, "%t: !sat.table<i8, 4>, %k: i32")
    _, holder, *ops, _ = module.walk()
    plain, shared, *_ = ops
    table, key = holder.body.entry.arguments
    assert list(effects.effects_of(plain)) == [("read", table)]
    assert list(effects.effects_of(shared)) == [("read", table), ("read", None), ("write", None)]
    assert effects.is_pure(sat.NoisyOp(plain.result, plain.result))
    assert [*map(effects.is_removable, ops)] == [True, False, True, True, False]
    assert [*map(effects.is_pure, ops)] == [False, False, True, True, False]
    assert [*map(effects.is_speculatable, ops)] == [False, False, False, True, False]
    lookup = sat.LookupLike(plain)
    assert (lookup.table, lookup.keys, lookup.fallback, lookup.step) == (table, (key,), None, None)
    assert sat.LookupLike.of(holder) is None


def test_the_reference_shows_the_meaning(files):
    page = files["sat/reference/toy_ops.md"]
    for text in (
        "- Computes: `sdiv(a, b)`",
        "| `constant(b) != 0` | divides by zero |",
        "add(x, 0) -> x",
    ):
        assert text in page
    assert "arith.trunci(widen(x)) -> x" in files["sat/reference/README.md"]
