"""What the built-in specs gain takes nothing from a user's specs that build on them."""

import pytest

import spvdialect
from spvdialect.errors import Diagnostic
from spvdialect.meaning import is_removable, is_speculatable
from support.specs import files_for, imported

ON_FAMILIES = """
enums: {Team: {cases: {row: 0}}}
families:
  by_team: {family: spirv.group_vote, attributes: {execution_scope: Team}}
ops:
  vote: {family: spirv.group_vote}
  logged_vote:
    family: spirv.subgroup_vote
    operands: {log: spirv.Pointer}
    format: "operands attr-dict `:` type(operands) `->` type(results)"
  stated_vote:
    family: spirv.subgroup_vote
    operands: {log: spirv.Pointer}
    effects: {reads: log}
    format: "operands attr-dict `:` type(operands) `->` type(results)"
  team_vote: {family: by_team}
  unscoped: {traits: [spirv.group_scope]}
  start: {family: spirv.lifetime, operands: {pointer: Any}}
  alloc: {family: memref.allocation, operands: {dynamicSizes: variadic<i32>}}
  step: {family: spirv.access_chain, operands: {indices: variadic<spirv.Int32>}}
"""

SAME_NAMES = """
dialect: spirv
hooks: [own_hooks]
constraints:
  DoubleWord: {is: f64}
  Odd: {is: IntegerType, hook: takes_ids}
attribute_kinds: {U32: {is: StringAttr}}
traits: {jump: Leaps.}
families:
  collective: {operands: {x: DoubleWord}, attributes: {note: U32}}
ops:
  ACME.Mine: {family: collective, operands: {y: Odd}, verify: [is_constant]}
  ACME.Vote: {family: group_vote}
"""

OWN_HOOKS = """
def takes_ids(type):
    return type.width % 2 == 1

def is_constant(op):
    pass
"""


def op_in(arguments, line):
    module = spvdialect.parse(f"func.func @f({arguments}) {{\n{line}\nreturn\n}}")
    module.verify()
    return next(op for op in module.walk() if not op.name.startswith(("builtin.", "func.")))


@pytest.fixture(scope="class")
def _on_families(tmp_path_factory):
    with imported(files_for(tmp_path_factory.mktemp("specs"), ON_FAMILIES)):
        yield


@pytest.mark.usefixtures("_on_families")
class TestFamilies:
    def test_a_condition_holds_for_an_op_that_keeps_its_parts(self):
        with pytest.raises(Diagnostic, match="execution scope must be"):
            op_in("%c: i1", "%0 = toy.vote <Device> %c : i1")

    @pytest.mark.parametrize(
        "line",
        [
            "%0 = toy.team_vote <row> %c : i1",
            "toy.unscoped",
            '"toy.start"(%c) {size = 4 : i32} : (i1) -> ()',
            "%0 = toy.alloc() : memref<?xf32>",
        ],
    )
    def test_it_is_set_aside_for_one_with_other_parts(self, line):
        assert op_in("%c: i1", line).name.startswith("toy.")

    def test_an_op_with_inputs_of_its_own_may_do_anything(self):
        pointer = "!spirv.ptr<i32, Function>"
        arguments, rest = f"%c: i1, %p: {pointer}", f"%c, %p : i1, {pointer} -> i1"
        assert is_removable(op_in(arguments, "%0 = toy.vote <Subgroup> %c : i1"))
        assert not is_removable(op_in(arguments, f"%0 = toy.logged_vote {rest}"))
        assert is_removable(op_in(arguments, f"%0 = toy.stated_vote {rest}"))

    def test_a_pure_one_stays_where_it_is(self):
        array, element = "!spirv.ptr<!spirv.array<2 x f32>, Function>", "!spirv.ptr<f32, Function>"
        line = f'%0 = "toy.step"(%p, %i) : ({array}, i32) -> {element}'
        step = op_in(f"%p: {array}, %i: i32", line)
        assert is_removable(step)
        assert not is_speculatable(step)


def test_a_users_name_hides_ours_from_that_user_alone(tmp_path, monkeypatch):
    (tmp_path / "own_hooks.py").write_text(OWN_HOOKS)
    monkeypatch.syspath_prepend(tmp_path)
    line = '"spirv.ACME.Mine"(%x, %y) {{note = "n"}} : (f64, {}) -> ()'
    with imported(files_for(tmp_path, SAME_NAMES)):
        assert op_in("%x: f64, %y: i1", line.format("i1")).note.value == "n"
        assert op_in("%c: i1", "%0 = spirv.ACME.Vote <Subgroup> %c : i1").predicate
        with pytest.raises(Diagnostic, match="operand #1 must be"):
            op_in("%x: f64, %y: i8", line.format("i8"))
