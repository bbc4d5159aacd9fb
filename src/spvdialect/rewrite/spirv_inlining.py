"""What SPIR-V asks of code that is inlined: of its variables, decorations and control flow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from spvdialect.analysis import debug_info
from spvdialect.analysis.debug_names import AFTER_TERMINATOR
from spvdialect.analysis.decorations import from_attributes
from spvdialect.dialects import spirv
from spvdialect.dialects.builtin import ReturnLike
from spvdialect.ir.attributes import Attribute, unit
from spvdialect.ir.core import Block, Operation, Region, Value
from spvdialect.ir.edges import terminators_in
from spvdialect.ir.functions import attributes_at
from spvdialect.ir.parametric import ParametricType
from spvdialect.ir.types import Type
from spvdialect.rewrite.blocks import ops_in, replace_terminator
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.returns import holders_of, is_straight, returning, unify_returns
from spvdialect.types.spirv import PointerType
from spvdialect.types.spirv_facts import is_composite, is_spirv_type

_BY_VALUE = spirv.FunctionParameterAttribute.ByVal
_ON_ACCESSES = (spirv.Decoration.Volatile, spirv.Decoration.Coherent)
_ADDRESSED = (
    *(spirv.StorageClass.PhysicalStorageBuffer, spirv.StorageClass.CrossWorkgroup),
    spirv.StorageClass.Generic,
)


def obstacle(body: Region, place: Operation) -> str | None:
    """Why a body cannot stand before `place`."""
    if any("names_blocks" in op.traits for op in ops_in(body)):
        return "it has merge hints"
    for position in range(len(body.entry.arguments)) if body.parent else ():
        for decoration, operand in from_attributes(_argument_attrs(body, position)):
            if decoration in _ON_ACCESSES or operand is _BY_VALUE:
                return f"its parameter #{position} is decorated {decoration.name}"
    ends = list(terminators_in(body.blocks))
    returns = list(filter(ReturnLike.covers, ends))
    ways_out = returns + _dead_ends(body, place)
    holders = holders_of(ways_out, body)
    for holder in holders:
        if not isinstance(holder, spirv.SelectionOp | spirv.LoopOp):
            return f"it returns from inside '{holder.name}'"
    loops = [holder for holder in holders if "loop" in holder.traits]
    joined = [v for loop in loops for v in (*loop.results, *loop.regions[0].blocks[-1].arguments)]
    joined += returns[0].operands if returns and (ways_out[1:] or loops) else ()
    for value in joined:
        if not may_pass_phi(value.type, place):
            return f"its returns would pass a '{value.type}' through a phi"
    if len(ends) > 1 and _heads_hinted_loop(place.parent):
        return "it has control flow, and the call is in a loop header with a merge hint"
    if (kill := next(filter(_ends_invocation, ends), None)) and _may_continue_a_loop(place):
        return f"its '{kill.name}' would stand in a loop's continue block"
    return None


def straighten(body: Region, types: Sequence[Type], place: Operation) -> None:
    """Makes the copy of a body one block, which ends in its only return."""
    for op in ops_in(body):
        if debug_info.is_note(op) and (_belongs_to_function(op) or _declares_no_variable(op)):
            op.erase()
    for op in _dead_ends(body, place):
        builder = Builder.before_op(op)
        replace_terminator(op, returning([builder(spirv.UndefOp(each)) for each in types]))
    if not is_straight(body):
        unify_returns(body, types, place)


def _dead_ends(body: Region, place: Operation) -> list[Operation]:
    """Those that must become returns: in a continue block, each path leads to the back edge."""
    ends = [op for op in terminators_in(body.blocks) if "unreached" in op.traits]
    return ends if ends and _is_in_continue_block(place) else []


def move_variables(variables: Sequence[Operation], body: Region, place: Operation) -> None:
    """To the caller's entry block. Each is initialized anew wherever the body starts."""
    function = place.enclosing("function")
    if function is None:
        return
    top, start = function.regions[0].entry, body.entry
    for variable in reversed(variables):
        top.insert(variable.detach(), top.first)
        for initializer in variable.operands:
            store = start.insert(spirv.StoreOp(variable.result, initializer), start.first)
            _hoist_declarations(store.locate_at(variable), start)
        variable.set_operands(())


def _hoist_declarations(user: Operation, start: Block) -> None:
    """Puts what an initializer is made of ahead of it, each before its own users."""
    needed = [user]
    for op in needed:
        used = (value.defining_op for inner in op.walk() for value in inner.operands)
        needed += (o for o in used if o and "declaration" in o.traits and o.parent_op is not op)
    for op in needed[1:]:
        start.insert(op.detach(), start.first)


def arguments_for(body: Region, arguments: Sequence[Value], place: Operation) -> list[Value]:
    pairs = enumerate(arguments)
    return [keep_non_uniform(each, _argument_attrs(body, n), place) for n, each in pairs]


def keep_non_uniform(value: Value, attrs: Mapping[str, Attribute], place: Operation) -> Value:
    """For a value that takes the place of a parameter or a call with these attributes."""
    own = {key: attrs[key] for key in attrs.keys() - place.signature.properties.keys()}
    if all(each is not spirv.Decoration.NonUniform for each, _ in from_attributes(own)):
        return value
    copy = Builder.before_op(place).insert(spirv.CopyObjectOp(value))
    copy.attributes["non_uniform"] = unit
    return copy.result


def _argument_attrs(body: Region, position: int) -> Mapping[str, Attribute]:
    return attributes_at(body.parent, "arg_attrs", position).mapping if body.parent else {}


def _belongs_to_function(op: Operation) -> bool:
    """Debug information that marks where a function starts or ends."""
    if not (isinstance(op, spirv.ExtInstOp) and op.set.startswith("NonSemantic.Shader.DebugInfo")):
        return False
    return op.instruction == debug_info.FUNCTION_DEFINITION or AFTER_TERMINATOR in op.attributes


def _declares_no_variable(op: Operation) -> bool:
    """As it does once a parameter has given way to a part of one, which is not valid."""
    if not (isinstance(op, spirv.ExtInstOp) and op.instruction == debug_info.DECLARE):
        return False
    sources = [value.defining_op for value in op.operands[:1]]
    return not all(isinstance(s, spirv.VariableOp | spirv.AddressOfOp | None) for s in sources)


def may_pass_phi(type: Type, place: Operation) -> bool:
    module = place.enclosing(spirv.ModuleOp)
    if module and module.memory_model is spirv.MemoryModel.OpenCL:
        return not isinstance(type, spirv.ImageType | spirv.SampledImageType | spirv.SamplerType)
    if isinstance(type, PointerType):
        return type.storage_class in _ADDRESSED
    is_handle = isinstance(type, ParametricType) and is_spirv_type(type) and not is_composite(type)
    return not is_handle  # such as an image or a sampler


def _ends_invocation(op: Operation) -> bool:
    is_local = op.successors or not op.traits.isdisjoint(("exit", "merge", "unreached"))
    return not (is_local or ReturnLike.covers(op) or isinstance(op, spirv.YieldOp))


def _heads_hinted_loop(block: Block | None) -> bool:
    hint = block and block.last and block.last.previous
    return isinstance(hint, spirv.MergeHintOp) and len(hint.labels) > 1


def _is_in_continue_block(place: Operation) -> bool:
    return any(
        isinstance(loop := op.parent_op, spirv.LoopOp) and op.parent is loop.body.blocks[-2]
        for op in (place, *place.ancestors())
    )


def _may_continue_a_loop(place: Operation) -> bool:
    function = place.enclosing("function")
    blocks = function.regions[0].blocks if function else ()
    return _is_in_continue_block(place) or any(map(_heads_hinted_loop, blocks))
