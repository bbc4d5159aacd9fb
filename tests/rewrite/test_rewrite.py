"""The builder, patterns and the pass manager."""

import numpy as np
import pytest

import spvdialect
from spvdialect.cli import opt
from spvdialect.dialects import spirv
from spvdialect.errors import Diagnostic, MisuseError
from spvdialect.ir import f32, i1, i8, i32, vector
from spvdialect.passes import PassManager
from spvdialect.rewrite import SpirvBuilder, apply_patterns, pattern
from spvdialect.runner.buffers import BoundBuffer
from spvdialect.runner.vulkan import dispatch
from support import oracles


def run(module, values, groups=1):
    oracles.require_vulkan()
    binary, data = spvdialect.serialize(module), np.array(values, np.int32)
    oracles.validate(binary, "vulkan1.2")
    dispatch(binary, "main", [BoundBuffer(0, 0, "storage", memoryview(data))], (groups, 1, 1))
    return data.tolist()


def test_a_loop_that_skips_and_breaks():
    b = SpirvBuilder()
    with b.module() as module:
        data = b.buffer("data", i32, binding=0)
        with b.kernel("main"):
            zero = b.constant(0)
            with b.loop(zero, zero) as loop:
                i, total = loop.values
                x, following = b.load(data, i), b(spirv.IAddOp(i, b.constant(1)))
                with b.if_(b(spirv.IEqualOp(x, zero))):
                    loop.break_(total)
                with b.if_(b(spirv.SLessThanOp(x, zero))):
                    loop.continue_(following, total)
                loop.continue_(following, b(spirv.IAddOp(total, x)))
            b.store(data, 0, loop.result)
    assert run(module, [3, -5, 4, 0, 100])[0] == 7


@pytest.mark.parametrize("version", [(1, 3), (1, 5)])
def test_switches_selections_and_calls(version):
    b = SpirvBuilder()
    with b.module(version) as module:
        with b.function("magnitude", [i32], i32) as (x,):
            with b.if_(b(spirv.SLessThanOp(x, b.constant(0)))) as sign:
                b.return_(b(spirv.SNegateOp(x)))
            with sign.else_():
                b.return_(x)
        with b.kernel("main"):
            data, place = b.buffer("data", i32, binding=0), b.global_id()
            x = b.load(data, place)
            with b.switch(x) as switch:
                with switch.case(1, 2):
                    with b.if_(b(spirv.IEqualOp(x, b.constant(2)))):
                        switch.break_(b.constant(20))
                    switch.break_(b.constant(10))
                with switch.default():
                    with b.if_(b(spirv.IEqualOp(b.global_id(), b.constant(3)))) as is_last:
                        is_last.yield_(b.constant(-1))
                    with is_last.else_():
                        is_last.yield_(b.call("magnitude", x).result)
                    switch.break_(is_last.result)
            b.store(data, place, switch.result)
    assert run(module, [1, 2, -7, 5], groups=4) == [10, 20, 7, -1]


def test_vector_constants_and_buffers():
    b = SpirvBuilder()
    with b.module() as module, b.kernel("main"):
        data = b.buffer("data", vector(3, i32), binding=0)
        b.store(data, 1, b.constant([1, 2, 3], vector(3, i32)))
    assert run(module, [0] * 8) == [0, 0, 0, 0, 1, 2, 3, 0]


def after_a_break(b):
    with b.loop() as loop:
        loop.break_()
        b.constant(1)


def out_of_two_loops(b):
    with b.loop() as outer, b.loop():
        outer.break_()


def carrying_nothing(b):
    with b.loop(b.constant(0)):
        pass


def carrying_another_type(b):
    with b.loop(b.constant(0)) as loop:
        loop.continue_(b.constant(0, f32))


def without_an_else(b):
    with b.if_(b.constant(1, i1)) as choice:
        choice.yield_(b.constant(1))
    return choice.result


def with_a_case_twice(b):
    with b.switch(b.constant(0)) as switch, switch.case(1, 1):
        pass


def without_a_return(b):
    with b.function("g", [], i32):
        pass


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (after_a_break, "cannot insert 'spirv.Constant' after 'spirv.Branch'"),
        (out_of_two_loops, "no way from here"),
        (carrying_nothing, "must end in `continue_"),
        (carrying_another_type, r"needs \(i32\) here, but gets \(f32\)"),
        (without_an_else, "needs an `else_`"),
        (with_a_case_twice, "case 1 is repeated"),
        (without_a_return, "ends without returning"),
        (lambda b: b.if_(b.constant(1)), "a condition is an 'i1'"),
        (lambda b: b.constant(300, i8), "300 is no value of 'i8'"),
        (lambda b: b.constant(1.5), "1.5 is no value of 'i32'"),
        (lambda b: b.buffer("main", i32, 0), "already has a symbol 'main'"),
        (lambda b: SpirvBuilder().buffer("data", i32, 0), "needs a module"),
    ],
)
def test_misuse_of_the_builder(misuse, message):
    b = SpirvBuilder()
    with pytest.raises(MisuseError, match=message), b.module(), b.kernel("main"):
        misuse(b)


NEGATIONS = """
func.func @f(%x: i32, %y: i32) -> i32 {
  %0 = spirv.SNegate %y : i32
  %1 = spirv.SNegate %0 : i32
  %2 = spirv.ISub %x, %1 : i32
  return %2 : i32
}
"""


@pattern(spirv.IAddOp, spirv.ISubOp)
def absorb_negation(op, rewriter):
    match op.operand2.defining_op:
        case spirv.SNegateOp(y):
            opposite = spirv.ISubOp if isinstance(op, spirv.IAddOp) else spirv.IAddOp
            rewriter.replace(op, opposite(op.operand1, y))


def test_patterns_see_their_own_results():
    module = spvdialect.parse(NEGATIONS)
    assert apply_patterns(module, [absorb_negation])
    module.verify()
    difference, _ = module.body.entry.first.body.entry
    assert str(difference) == "%0 = spirv.ISub %arg0, %arg1 : i32"
    assert difference.location.line == 5
    assert not apply_patterns(module, [absorb_negation])


def test_patterns_that_never_settle_are_stopped():
    @pattern(spirv.ISubOp)
    def swap(op, rewriter):
        op.set_operands(op.operands[::-1])
        rewriter.modified(op)

    with pytest.raises(Diagnostic, match="rewritten without end, last by 'swap'"):
        apply_patterns(spvdialect.parse(NEGATIONS), [swap])


def test_the_manager_verifies_after_each_pass():
    def reorder(root):
        first = next(root.walk(spirv.SNegateOp))
        first.move_after(first.next)

    done = []
    manager = PassManager("builtin.module(func.func(cse))", after_each=lambda n, _: done.append(n))
    manager.add(reorder)
    with pytest.raises(Diagnostic, match="does not dominate"):
        manager.run(spvdialect.parse(NEGATIONS))
    assert done == [name for name, _ in manager.timings] == ["cse"]


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("polish", "does not refer to a registered pass"),
        ("builtin.module(cse", "does not close"),
        ("cse)", r"unexpected '\)'"),
        ("cse{hard=1}", "has no option 'hard'"),
        ("canonicalize{max-iterations=many}", "must be a number"),
    ],
)
def test_bad_pipelines(pipeline, message):
    with pytest.raises(spvdialect.Error, match=message):
        PassManager(pipeline).run(spvdialect.parse(NEGATIONS))


def test_dumps_and_timings(tmp_path, capfd):
    (tmp_path / "in.mlir").write_text(NEGATIONS)
    flags = ["--canonicalize", "--cse", "--mlir-print-ir-after-all", "--mlir-timing"]
    assert opt.main([*flags, str(tmp_path / "in.mlir")]) == 0
    out, err = capfd.readouterr()
    assert "SNegate" not in out
    assert err.index("After canonicalize") < err.index("After cse") < err.index("Total")
