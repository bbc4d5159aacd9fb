"""The IR copies and pickles at any size and depth."""

import copy
import pickle
import subprocess
import sys

import pytest

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, MisuseError
from spvdialect.ir import f32
from support import extremes

NODE = "!spirv.struct<Node, (!spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [0])>"
TEXTS = {
    "long": lambda: extremes.shader(
        "".join(f"%a{n} = spirv.IAdd %in, %one : i32\n" for n in range(1500))
        + "%r = spirv.IAdd %in, %one : i32"
    ),
    "deep regions": lambda: extremes.selections(400),
    "deep types": lambda: extremes.structs(600),
    "recursive": lambda: f"func.func @f(%a: {NODE}) -> {NODE} {{ return %a : {NODE} }}",
}
WAYS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda x: pickle.loads(pickle.dumps(x)),
}


def shown(op):
    return spvdialect.to_text(op, debug_info=True)


@pytest.mark.parametrize("text", TEXTS)
def test_a_copy_is_whole_and_its_own(text):
    module = spvdialect.parse(TEXTS[text]())
    expected = shown(module)
    for way in WAYS.values():
        twin = way(module)
        twin.verify()
        assert shown(twin) == expected
        assert set(twin.walk()).isdisjoint(module.walk())
        for op, original in zip(twin.walk(), module.walk()):
            assert all(
                op in operand.users for operand in op.operands[:1] if len(operand._users) < 9
            )
            assert [r.type for r in op.results] == [r.type for r in original.results]


@pytest.mark.parametrize("way", ["deepcopy", "pickle"])
def test_parts_that_are_copied_together_stay_together(way):
    module = spvdialect.parse(extremes.selections(400))
    add = next(module.walk(spirv.IAddOp))
    value, op, block, root = WAYS[way]([add.result, add, add.parent, module])
    assert op is not add and op is next(root.walk(spirv.IAddOp))
    assert value is op.result and block is op.parent
    with pytest.raises(MisuseError, match="must be an attribute"):
        op.attributes["component"] = 1


def test_another_process_reads_a_pickle():
    unknown = '"other.thing"() {a = #other.kind<1>} : () -> ()\n'
    modules = [
        spvdialect.parse(unknown + TEXTS["recursive"](), allow_unregistered=True),
        spvdialect.deserialize(spvdialect.serialize(spvdialect.parse(extremes.loops(2)))),
    ]
    script = """if True:
        import pickle, sys, spvdialect
        for op in pickle.load(sys.stdin.buffer):
            op.verify()
            sys.stdout.write(spvdialect.to_text(op, debug_info=True))
    """
    data = pickle.dumps(modules)
    output = subprocess.check_output([sys.executable, "-c", script], input=data)
    assert output.decode() == "".join(map(shown, modules))


def test_a_deep_type_comes_back_as_itself():
    type = f32
    for _ in range(2100):
        type = spirv.ArrayType(type, 1)
    assert pickle.loads(pickle.dumps(type)) is type


def test_errors_pickle():
    with pytest.raises(Diagnostic) as caught:
        spvdialect.parse("module { spirv.Nothing }")
    again = pickle.loads(pickle.dumps(caught.value, 0))
    assert (type(again), str(again)) == (Diagnostic, str(caught.value))
