"""Editing functions of `func` and `cf`. mlir-runner tells what they compute."""

import pytest

import spvdialect
from spvdialect.dialects import cf, func
from spvdialect.ir import symbol_in
from spvdialect.ir.types import i32
from spvdialect.rewrite import add_block_argument, inline_call, merge_blocks, split_block
from support import oracles

STEPS = """
func.func private @next(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %odd = arith.andi %n, %one : i32
  cf.switch %odd : i32, [default: ^up(%n : i32), 0: ^down]
^up(%m: i32):
  %twice = arith.addi %m, %m : i32
  %thrice = arith.addi %twice, %m : i32
  %more = arith.addi %thrice, %one : i32
  return %more : i32
^down:
  %half = arith.shrui %n, %one : i32
  return %half : i32
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %start = arith.constant 27 : i32
  cf.br ^step(%start, %zero : i32, i32)
^step(%n: i32, %count: i32):
  %next = call @next(%n) : (i32) -> i32
  %more = arith.addi %count, %one : i32
  %done = arith.cmpi eq, %next, %one : i32
  cf.cond_br %done, ^end(%more : i32), ^step(%next, %more : i32, i32)
^end(%steps: i32):
  return %steps : i32
}"""


@pytest.fixture
def module():
    return spvdialect.parse(STEPS)


def result_of(module):
    module.verify()
    lowered = oracles.tool("mlir-opt", "--convert-to-llvm", data=str(module).encode())
    return int(oracles.tool("mlir-runner", "--entry-point-result=i32", data=lowered))


def test_a_function_with_two_returns_is_inlined_with_jumps(module):
    inline_call(*module.walk(func.CallOp))
    main = symbol_in(module, "main")
    assert not list(main.walk(func.CallOp)) and len(list(main.walk(cf.BranchOp))) == 3
    assert result_of(module) == 111


def test_blocks_split_before_each_op_and_merge_again(module):
    before = str(module)
    ops = [op for function in module.body.entry for op in function.walk() if op is not function]
    cuts = [(op.parent, split_block(op)) for op in ops]
    assert all(isinstance(first.last, cf.BranchOp) for first, _ in cuts)
    assert result_of(module) == 111
    for first, second in reversed(cuts):
        merge_blocks(first, second)
    assert str(module) == before


def test_a_case_of_a_switch_gains_an_argument(module):
    entry, _, down = symbol_in(module, "next").body.blocks
    down.first.set_operand(0, add_block_argument(down, i32, entry.arguments[0]))
    assert "0: ^bb2(%arg0 : i32)" in str(module)
    assert result_of(module) == 111


def test_the_optimizer_keeps_the_result(module):
    spvdialect.optimize(module)
    assert result_of(module) == 111
