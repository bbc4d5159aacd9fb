"""The IR's Python interface: looking around, changing, and misuse."""

import copy
import pickle
import random

import pytest

import spvdialect
from spvdialect.analysis.dominance import DominatorTree, reverse_postorder
from spvdialect.dialects import func, spirv
from spvdialect.errors import Diagnostic, MisuseError
from spvdialect.ir import (
    Block,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Region,
    f32,
    find_symbol,
    i8,
    i32,
    vector,
)

TEXT = """
func.func @f(%x: i32, %c: i1) -> i32 {
  %one = spirv.Constant 1 : i32
  %sum = spirv.IAdd %x, %one : i32
  %r = spirv.mlir.selection -> i32 {
    spirv.BranchConditional %c, ^square, ^merge(%x : i32)
  ^square:
    %square = spirv.IMul %sum, %sum : i32
    spirv.Branch ^merge(%square : i32)
  ^merge(%v: i32):
    spirv.mlir.merge %v : i32
  }
  return %r : i32
}
"""


@pytest.fixture
def module():
    return spvdialect.parse(TEXT)


def the(root, kind):
    (op,) = root.walk(kind)
    return op


def test_uses_follow_every_change(module):
    add, multiply = the(module, spirv.IAddOp), the(module, spirv.IMulOp)
    x = add.operand1
    assert add.result.uses == [(multiply, 0), (multiply, 1)]
    multiply.operand1 = x
    assert add.result.uses == [(multiply, 1)]
    add.replace_all_uses_with([x])
    assert not add.result.is_used
    add.erase()
    assert {op.name for op in x.users} == {"spirv.IMul", "spirv.BranchConditional"}
    module.verify()


def test_wrapping_a_value_spares_the_wrapper(module):
    add = the(module, spirv.IAddOp)
    negate = add.parent.insert(spirv.SNegateOp(add.result), add.next)
    add.result.replace_all_uses_with(negate.result, excluding=negate)
    assert add.result.users == [negate]
    module.verify()


def test_a_clone_shares_only_what_is_outside(module):
    selection = the(module, spirv.SelectionOp)
    twin = selection.clone()
    twin.move_after(selection)
    module.verify()
    assert the(twin, spirv.IMulOp).operand1 is the(module, spirv.IAddOp).result
    assert the(twin, spirv.BranchOp).target is twin.body.blocks[-1]
    assert twin.location == selection.location
    assert str(module.clone()) == str(module)
    twin.erase()
    assert str(module) == str(spvdialect.parse(TEXT))


def test_a_walk_goes_on_after_changes(module):
    seen = []
    for op in module.walk():
        seen.append(op.name)
        if isinstance(op, spirv.SelectionOp):
            op.replace_all_uses_with(op.previous)
            op.erase()
    assert seen[-2:] == ["spirv.mlir.selection", "func.return"]


def test_match_by_position_and_by_name(module):
    match the(module, spirv.IAddOp):
        case spirv.IAddOp(x, spvdialect.ir.Value(defining_op=spirv.ConstantOp(value=one))):
            assert (x.type, one) == (i32, IntegerAttr(1, i32))
        case _:
            pytest.fail("no match")


def test_symbols_follow_a_renaming(module):
    function, add = the(module, func.FuncOp), the(module, spirv.IAddOp)
    assert find_symbol(add, "f") is function
    function.sym_name = "g"
    assert (find_symbol(add, "f"), find_symbol(add, "g")) == (None, function)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda add, sel: add.erase(), "'spirv.IMul' still uses its result"),
        (lambda add, sel: sel.move_before(sel.body.entry.first), "into itself"),
        (lambda add, sel: sel.body.entry.append(add), "already in a block"),
        (lambda add, sel: add.move_after(spirv.ReturnOp()), "which is in no block"),
        (lambda add, sel: Block().insert(spirv.ReturnOp(), add), "not in the block"),
        (lambda add, sel: Region([add.parent]), "already in a region"),
        (lambda add, sel: spirv.LoopOp(body=sel.body), "already belongs"),
        (lambda add, sel: add.replace_all_uses_with([]), "has 1 results, not 0"),
        (lambda add, sel: add.result.replace_all_uses_with(sel), "only by a value"),
        (lambda add, sel: spirv.ReturnOp().result, "has 0 results"),
        (lambda add, sel: spirv.IAddOp(add, add.result), r"use its `\.result`"),
        (lambda add, sel: spirv.IAddOp(add.result, add), r"use its `\.result`"),
        (lambda add, sel: spirv.IAddOp(add.result, None), "must be a value, not None"),
        (lambda add, sel: setattr(add, "operand2", 1), "must be a value, not 1"),
        (lambda add, sel: add.set_operand(0, None), "must be a value"),
        (lambda add, sel: setattr(sel, "selection_control", spirv.Scope.Device), "must be"),
    ],
)
def test_misuse_raises_and_changes_nothing(module, misuse, message):
    add = the(module, spirv.IAddOp)
    with pytest.raises(MisuseError, match=message):
        misuse(add, the(module, spirv.SelectionOp))
    assert str(module) == str(spvdialect.parse(TEXT))
    assert len(add.result.users) == 1


def test_an_op_cannot_hold_itself(module):
    with pytest.raises(MisuseError, match="inside itself"):
        the(module, spirv.IMulOp).parent.append(module)


def test_the_verifier_finds_the_use_of_an_erased_op(module):
    add = the(module, spirv.IAddOp)
    gone = add.parent.insert(add.clone(), add)
    gone.erase()
    add.operand1 = gone.result
    with pytest.raises(Diagnostic, match="operand #0 is the result of an erased"):
        module.verify()


def test_types_and_attributes_are_interned():
    assert IntegerType(32) is IntegerType(width=32) is copy.deepcopy(i32)
    assert IntegerAttr(255, i8) is IntegerAttr(-1, i8)
    assert FloatAttr.of(0.0, f32) is not FloatAttr.of(-0.0, f32)
    assert vector(2, i8).replace(element=f32) is vector(2, f32)
    with pytest.raises(AttributeError, match="immutable"):
        i32.width = 8


@pytest.mark.parametrize("seed", range(30))
def test_dominators_meet_their_definition(seed):
    rng, nodes = random.Random(seed), range(12)
    edges = {node: rng.sample(nodes[1:], rng.randint(1, 3)) for node in nodes}
    tree = DominatorTree(0, edges.get)
    for gone in nodes[1:]:
        around = reverse_postorder(0, lambda n, gone=gone: [m for m in edges[n] if m != gone])
        assert [tree.dominates(gone, n) for n in nodes] == [n not in around for n in nodes]


def test_types_and_attributes_come_back_from_a_pickle_as_themselves():
    values = [i32, DictionaryAttr.of({"a.b": IntegerAttr(1, i8)}), spirv.StorageClass.Uniform]
    assert pickle.loads(pickle.dumps(values)) == values
    assert not DictionaryAttr().entries


def test_a_recursive_struct_comes_back_from_a_pickle_whole():
    pointer = "!spirv.ptr<!spirv.struct<S, (!spirv.ptr<!spirv.struct<S>, Uniform>)>, Uniform>"
    type = spvdialect.parse(f"spirv.Undef : {pointer}", implicit_module=False).result.type
    again = pickle.loads(pickle.dumps(type))
    assert (str(again), again.pointee.members[0]) == (pointer, again)
