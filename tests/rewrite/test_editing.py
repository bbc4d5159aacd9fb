"""Blocks, arguments and results, on `spirv`, on `scf` and on a user's dialect."""

import random

import numpy as np
import pytest

import spvdialect
from spvdialect.analysis import CallGraph, Loops, branches_in, predecessors
from spvdialect.dialects import arith, scf, spirv
from spvdialect.errors import MisuseError
from spvdialect.ir import f32, i32, number, symbol_in
from spvdialect.rewrite import (
    Builder,
    add_block_argument,
    add_loop_value,
    add_result,
    inline_call,
    merge_blocks,
    remove_block_arguments,
    remove_results,
    split_block,
    why_not_inline,
)
from support import oracles, random_glsl
from support.specs import files_for, imported, seeds


def computed(module, seed):
    module.verify()
    binary, data = spvdialect.serialize(module), np.array(random_glsl.inputs(seed), np.int32)
    oracles.validate(binary)
    spvdialect.run(binary, buffers=[data], groups=(1, 1, 1))
    return data.tolist()


@pytest.mark.parametrize("seed", seeds(1))
def test_random_edits_keep_a_shader_and_can_be_undone(seed):
    module = spvdialect.deserialize(oracles.glslang(random_glsl.program(seed)))
    rng, expected, undo = random.Random(seed), computed(module, seed), []
    zeros = {
        function: Builder.before_op(function.body.entry.first)(spirv.ConstantOp(number(0, i32)))
        for function in module.walk(spirv.FuncOp)
    }
    before = str(module)
    constructs = list(module.walk(spirv.SelectionOp | spirv.LoopOp))
    for op in rng.choices(constructs, k=40):
        zero, blocks = zeros[op.enclosing("function")], op.body.blocks
        undo.append((remove_results, op, [add_result(op, i32, zero)]))
        block = rng.choice(blocks[1:])
        undo.append((remove_block_arguments, block, [add_block_argument(block, i32, zero)]))
        if inner := blocks[1 : -2 if "loop" in op.traits else -1]:
            block = rng.choice(inner)
            undo.append((merge_blocks, block, split_block(rng.choice(block.ops))))
    assert computed(module, seed) == expected
    for edit, *arguments in reversed(undo):
        edit(*arguments)
    assert str(module) == before


BLOCKS = """func.func @f(%c: i1, %a: i32, %x: f32) -> i32 {
  %r = spirv.mlir.loop -> i32 {
    spirv.Branch ^header(%a, %a : i32, i32)
  ^header(%used: i32, %idle: i32):
    spirv.BranchConditional %c, ^continue, ^merge
  ^continue:
    spirv.Branch ^header(%a, %idle : i32, i32)
  ^merge:
    spirv.mlir.merge %used : i32
  }
  return %r : i32
}"""


def test_an_argument_that_only_feeds_itself_can_go_with_its_attributes():
    names = '{block_arg_attrs = [{debug.name = "used"}, {debug.name = "idle"}]}'
    branch = "spirv.BranchConditional %c, ^continue, ^merge"
    generic = (
        '"spirv.BranchConditional"(%c)[^continue, ^merge] '
        f"<{{operandSegmentSizes = array<i32: 1, 0, 0>}}> {names} : (i1) -> ()"
    )
    module = spvdialect.parse(BLOCKS.replace(branch, generic))
    header = next(module.walk(spirv.LoopOp)).body.blocks[1]
    split_block(header.last)
    remove_block_arguments(header, header.arguments[1:], branches_in(module)[header])
    module.verify()
    assert str(header.last.attributes["block_arg_attrs"]) == '[{debug.name = "used"}]'


MISUSES = {
    "still uses": lambda loop, b, x: remove_block_arguments(b[1], b[1].arguments),
    "not an argument of the block": lambda loop, b, x: remove_block_arguments(b[1], [x]),
    "must be of type 'i32', not 'f32'": lambda loop, b, x: add_block_argument(b[1], i32, x),
    "an entry block": lambda loop, b, x: add_block_argument(b[0], f32, x),
    "continue or merge block": lambda loop, b, x: split_block(b[2].last),
    "must be the class of a branch": lambda loop, b, x: split_block(b[1].last, spirv.SwitchOp),
    "other predecessors": lambda loop, b, x: merge_blocks(b[0], b[1]),
    "ends in a jump": lambda loop, b, x: merge_blocks(b[1], b[2]),
    "'func.return' still uses": lambda loop, b, x: remove_results(loop, loop.results),
    "no results that its regions decide": lambda loop, b, x: add_result(b[0].last, f32, x),
    "in its header": lambda loop, b, x: add_loop_value(loop, x, lambda end, value: value),
    "does not go to the block": lambda loop, b, x: add_block_argument(b[2], f32, x, [b[0].last]),
    "must be a block": lambda loop, b, x: predecessors(loop),
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse_changes_nothing(message):
    module = spvdialect.parse(BLOCKS)
    before, loop = str(module), next(module.walk(spirv.LoopOp))
    with pytest.raises(MisuseError, match=message):
        MISUSES[message](loop, loop.body.blocks, loop.parent.arguments[2])
    assert str(module) == before


SCF = """func.func @f(%c: i1, %n: index, %a: i32) {
  scf.if %c { } else { scf.for %j = %n to %n step %n { } }
  scf.index_switch %n case 1 { scf.yield } default { scf.yield }
  %w = scf.while (%i = %n, %d = %c) : (index, i1) -> index {
    scf.condition(%d) %i : index
  } do {
  ^body(%i: index):
    scf.yield %i, %c : index, i1
  }
  return
}"""


def test_scf_ops_gain_and_lose_results():
    module = spvdialect.parse(SCF)
    before, a = str(module), symbol_in(module, "f").body.entry.arguments[2]
    added = [add_result(op, i32, a) for op in module.walk(scf.IfOp | scf.IndexSwitchOp)]
    for loop in module.walk(scf.ForOp | scf.WhileOp):
        added.append(
            add_loop_value(loop, a, lambda end, sum: Builder.before_op(end)(arith.AddIOp(sum, a)))
        )
    module.verify()
    oracles.tool("mlir-opt", data=str(module).encode())
    for result in added[2:]:
        with pytest.raises(MisuseError, match=r"'arith\.addi' still uses"):
            remove_results(result.owner, [result])
    for add in module.walk(arith.AddIOp):
        add.replace_all_uses_with(add.lhs)
        add.erase()
    for result in added:
        remove_results(result.owner, [result])
    assert str(module) == before


SPEC = """
dialect: own
ops:
  routine: {family: function, implements: [function]}
  invoke: {family: call, results: {outputs: variadic<Any>}, implements: [call]}
  leave: {family: yields_values, traits: [returns], implements: [return]}
  goto: {successors: {to: block}, traits: [terminator], implements: [branch], format: $to attr-dict}
  fork:
    operands: {on: i1}
    successors: {left: block, right: block}
    traits: [terminator]
    implements: {branch: {selector: "on"}}
    format: "$on `,` $left `,` $right attr-dict"
  repeat:
    operands: {inits: variadic<Any>}
    results: {outputs: variadic<Any>}
    regions: {body: block}
    implements: [loop]
  give: {family: yields_values, implements: [yield]}
"""
OWN = """
"own.routine"() <{sym_name = "pick", function_type = (i1, i32, i32) -> i32}> ({
^entry(%c: i1, %a: i32, %b: i32):
  own.fork %c, ^left, ^right
^left:
  own.leave %a : i32
^right:
  own.leave %b : i32
}) : () -> ()
"own.routine"() <{sym_name = "main", function_type = (i1, i32, i32) -> i32}> ({
^entry(%c: i1, %a: i32, %b: i32):
  %x = own.invoke @pick(%c, %b, %a) : (i1, i32, i32) -> i32
  "own.repeat"() ({
    %y = own.invoke @pick(%c, %x, %a) : (i1, i32, i32) -> i32
    own.give
  }) : () -> ()
  own.leave %x : i32
}) : () -> ()
"""


def test_a_dialect_of_a_user(tmp_path):
    with imported(files_for(tmp_path, SPEC)):
        module = spvdialect.parse(OWN)
        body = symbol_in(module, "main").body
        _, a, b = body.entry.arguments
        outer, nested = CallGraph(module).calls("main")
        assert "room for none" in why_not_inline(nested)
        inline_call(outer)
        _, left, right, tail = body.blocks
        assert (left.last.edges, right.last.edges) == ([(tail, (b,))], [(tail, (a,))])
        assert tail.last.operands == tuple(tail.arguments)
        (loop,) = Loops(module)
        tail.last.set_operands([add_loop_value(loop.op, a, lambda end, value: nested.result)])
        rest = split_block(tail.last)
        module.verify()
        assert tail.last.name == "own.goto" and predecessors(rest) == [tail]
