"""A slip in a call raises there, and names its cause. NumPy's numbers are no slip."""

import weakref

import numpy as np
import pytest

import spvdialect
from spvdialect.dialects import llvm, spirv
from spvdialect.errors import MisuseError
from spvdialect.ir import (
    ArrayAttr,
    Block,
    DenseAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Location,
    Operation,
    StringAttr,
    VectorType,
    core,
    f32,
    i1,
    i32,
    mentions,
    number,
    unit,
    vector,
)
from spvdialect.passes import PassManager, register_pass
from spvdialect.rewrite import Builder, apply_patterns
from support.extremes import shader


class Shader:
    def __init__(self):
        self.module = spvdialect.parse(shader("%r = spirv.IAdd %in, %one : i32"))
        self.add = next(self.module.walk(spirv.IAddOp))
        self.variable = next(self.module.walk(spirv.GlobalVariableOp))
        self.x = self.add.operand1


def test_numpy_values_become_pythons():
    constant = IntegerAttr(np.uint64(4_000_000_007), i32)
    assert (type(constant.value), constant.value) == (int, 4_000_000_007 - 2**32)
    assert type(spirv.ArrayType(f32, np.prod([7, 191])).size) is int
    assert VectorType(np.array([3]), f32) is vector(3, f32)
    assert IntegerType(np.int8(24), np.True_).signed is True
    assert type(StringAttr(np.str_("from numpy")).value) is str
    assert spirv.StorageClass(np.uint8(7)) is spirv.StorageClass.Function
    assert FloatAttr.of(np.float16(0.5), f32) is number(0.5, f32)
    assert DenseAttr(np.array([True, False]), vector(2, i1)).values == (1, 0)
    variable = Shader().variable
    variable.binding = np.uint32(77_777)
    assert type(variable.binding) is int


SLIPS = {
    "'indices' .* -2 does not fit": lambda s: spirv.CompositeExtractOp(s.x, [-2]),
    "'binding' .* -1 does not fit": lambda s: setattr(s.variable, "binding", -1),
    "'values' .* -8 does not fit": lambda s: spirv.ExecutionModeOp(
        "main", spirv.ExecutionMode.LocalSize, [-8, 1, 1]
    ),
    "'shape' of VectorType must be .* an integer": lambda s: VectorType((8 / 2,), f32),
    "'size' of ArrayType": lambda s: spirv.ArrayType(f32, 4.0),
    "'value' of IntegerAttr": lambda s: IntegerAttr(np.float32(1), i32),
    "'value' of StorageClass": lambda s: spirv.StorageClass(7.0),
    "must be a StorageClass, not 7": lambda s: spirv.PointerType(f32, 7),
    "each is an Attribute": lambda s: ArrayAttr([1, 2]),
    "integer or index type, not 'f32'": lambda s: IntegerAttr(1, f32),
    "not 2.5": lambda s: number(2.5, i32),
    "FloatAttr.of": lambda s: FloatAttr(1.0, f32),
    "'binding' .* does not fit": lambda s: setattr(s.variable, "binding", 2**32 + 1),
    "'binding' .* not 1.0": lambda s: setattr(s.variable, "binding", 1.0),
    "'indices' .* does not fit": lambda s: spirv.CompositeExtractOp(s.x, [2**40]),
    "'interface' .* not 'data'": lambda s: spirv.EntryPointOp(
        spirv.ExecutionModel.GLCompute, "main", "data"
    ),
    "'sym_name' .* not None": lambda s: spirv.GlobalVariableOp(None, s.variable.type),
    "`location_`": lambda s: setattr(s.variable, "location", 3),
    "must be a Location, not 'here'": lambda s: setattr(s.add, "location", "here"),
    "`position_`": lambda s: setattr(llvm.ExtractValueOp.create((), (), {}), "position", 1),
    "'flat' must be an attribute.*`unit`": lambda s: s.add.attributes.__setitem__("flat", True),
    "'index' must .*IntegerAttr": lambda s: s.add.attributes.update(index=1),
    "'a' must .*StringAttr": lambda s: s.add.attributes.setdefault("a", "b"),
    "'b' must .*TypeAttr": lambda s: s.add.attributes.__ior__({"b": f32}),
    "no room for another result": lambda s: s.add.add_result(i32),
    "'operand1' of 'spirv.IMul' must be a value, not None": lambda s: spirv.IMulOp(None, s.x),
    "'ptr' of 'spirv.Load' .* `.result`": lambda s: spirv.LoadOp(s.variable),
    "each of 'indices' .* not 0": lambda s: spirv.AccessChainOp(s.add.next.ptr, [0]),
    "'constituents' .* a sequence": lambda s: spirv.CompositeConstructOp(s.x, vector(2, i32)),
    "result type .* `.type`": lambda s: spirv.BitcastOp(s.x, s.x),
    "successor .* must be a block": lambda s: spirv.BranchOp(None),
    "'result' .* cannot be assigned": lambda s: setattr(s.add, "result", s.x),
    "so no #2": lambda s: s.add.set_operand(2, s.x),
    "`walk` takes an op class": lambda s: s.module.walk("spirv.IAdd"),
    "`enclosing` takes": lambda s: s.add.enclosing(s.module),
    "inserted must be an op.*`.defining_op`": lambda s: Builder.before_op(s.add)(s.x),
    "must be a block.*`.entry`": lambda s: Builder(s.module.regions[0]),
    "call the class": lambda s: Builder.before_op(s.add).insert(spirv.ReturnOp),
    "use `insert`": lambda s: Builder.before_op(s.add)(spirv.ReturnOp()),
    "'spirv.func' is no trait": lambda s: s.add.enclosing("spirv.func"),
    "operands .* must be a sequence": lambda s: s.add.set_operands(s.x),
    "sequence of blocks": lambda s: spvdialect.ir.Region(Block()),
    "sequence of types": lambda s: Block(i32),
    "`@pattern`": lambda s: apply_patterns(s.module, [print]),
    "a pass needs a name": lambda s: register_pass(print),
    "a pipeline is a string": lambda s: PassManager(["cse"]),
    "\"data\": 'spirv.mlir.addressof' still names it": lambda s: s.variable.erase(),
    "\"main\": 'spirv.EntryPoint' still names it": lambda s: s.add.parent_op.erase(),
}


@pytest.mark.parametrize("message", SLIPS)
def test_a_slip_raises_at_once_and_changes_nothing(message):
    subject = Shader()
    before, equal_keys = str(subject.module), [vector(4, f32), spirv.ArrayType(f32, 4)]
    with pytest.raises(MisuseError, match=message):
        SLIPS[message](subject)
    assert str(subject.module) == before and equal_keys[0].shape == (4,)
    assert subject.x.users == [subject.add.previous, subject.add]


def test_what_is_right_still_works():
    subject = Shader()
    subject.variable.location, subject.variable.location_ = Location("a", 1, 2), 3
    subject.add.attributes |= {"relaxed_precision": unit}
    assert (subject.variable.location.line, subject.variable.location_) == (1, 3)
    assert subject.add.enclosing(spirv.FuncOp) is subject.add.enclosing("function") is not None
    assert subject.add.enclosing(spirv.LoopOp) is None


def constants(count, more=""):
    lines = "".join(f"spirv.SpecConstant @c{n} = 1 : i32\n" for n in range(count))
    module = spvdialect.parse(f"spirv.module Logical GLSL450 {{ {lines} {more} }}")
    return list(module.walk(spirv.SpecConstantOp))


def test_erasing_sees_names_in_types_and_names_added_since():
    first, sized, set_later, inserted = constants(
        4, "spirv.GlobalVariable @v : !spirv.ptr<!spirv.array<@c1 x f32>, Private>"
    )
    variable = inserted.next
    first.erase()
    variable.initializer = spvdialect.ir.SymbolRefAttr("c2")
    Builder.after_op(variable).insert(
        spirv.GlobalVariableOp("w", variable.type, spvdialect.ir.SymbolRefAttr("c3"))
    )
    for symbol in (set_later, inserted, sized):
        with pytest.raises(MisuseError, match="still names it"):
            symbol.erase()
    variable.initializer = None
    set_later.erase()
    Builder.before_op(sized).insert(sized.clone())
    sized.erase()  # its twin has the name now


def test_erasing_many_symbols_reads_the_module_once(monkeypatch):
    symbols, steps, held_by = constants(200), [], mentions.held_by
    monkeypatch.setattr(mentions, "held_by", lambda op: steps.append(op) or held_by(op))
    for symbol in symbols:
        Operation.erase(symbol)
    assert 200 <= len(steps) < 400


def test_erasing_a_symbol_does_not_slow_the_edits_of_other_modules():
    first, second, *_ = constants(10)
    Operation.erase(first)
    watcher, others = weakref.ref(second.parent_op.parent.mentions), constants(500)
    assert watcher in core.watchers
    for op in others[1:]:
        op.move_before(others[0])
    assert watcher not in core.watchers


def test_a_wrong_item_in_an_iterator_is_reported_for_its_field():
    with pytest.raises(spvdialect.Error, match="'elements' of ArrayAttr must be a sequence"):
        ArrayAttr(iter([1]))
