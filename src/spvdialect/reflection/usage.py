"""Which global variables an entry point uses, and which of them it may write."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from spvdialect.analysis.calls import ShaderCalls
from spvdialect.analysis.descriptors import without_arrays
from spvdialect.dialects import builtin, spirv
from spvdialect.ir.core import Operation, Value
from spvdialect.ir.symbols import find_symbol, symbol_in
from spvdialect.meaning.effects import effects_of, is_pure
from spvdialect.types.spirv import PointerType


class Usage:
    """Looks at each function once, however many entry points reach it."""

    def __init__(self, module: spirv.ModuleOp) -> None:
        self._module = module
        self._calls = ShaderCalls(module)
        self._addresses: dict[Operation, list[spirv.AddressOfOp]] = {}

    def functions(self, entry: spirv.EntryPointOp) -> list[Operation]:
        return [
            op for name in self._calls.reached(entry.fn) if (op := symbol_in(self._module, name))
        ]

    def addresses(self, entry: spirv.EntryPointOp) -> dict[spirv.GlobalVariableOp, list[Value]]:
        """The variables that it uses, with the pointers to each. An idle pointer is no use."""
        pointers: dict[str, list[Value]] = defaultdict(list)
        for function in self.functions(entry):
            if function not in self._addresses:
                self._addresses[function] = list(function.walk(spirv.AddressOfOp))
            for op in self._addresses[function]:
                pointers[op.variable].append(op.result)
        found = ((each, pointers[each.sym_name]) for each in self._calls.variables(entry.fn))
        return {each: to for each, to in found if not to or any(value.is_used for value in to)}


def may_write(pointers: list[Value]) -> bool:
    """False only if all that is done with these pointers, and those made from them, is reading."""
    pending, seen = pointers.copy(), set(pointers)
    for pointer in pending:
        for user in pointer.users:
            derived = _derived_pointers(user, pointer)
            if derived is None:
                return True
            pending += [each for each in derived if each not in seen]
            seen.update(derived)
    return not pointers  # a variable that only an initializer names is out of our sight


def sampled_with(pointers: list[Value]) -> list[spirv.ImageType]:
    """The types of the images that are sampled with the samplers behind these pointers."""
    pending, seen, images = pointers.copy(), set(pointers), []
    for value in pending:
        for user in value.users:
            derived: Sequence[Value] = user.results
            if isinstance(user, spirv.SampledImageOp):
                images.append(user.operands[0].type)
                continue
            if call := builtin.CallLike.of(user):
                derived = parameters_for(call, value) or ()
            elif isinstance(user, spirv.StoreOp):
                derived = user.operands[:1]
            pending += [each for each in derived if each not in seen]
            seen.update(derived)
    return [each for each in images if isinstance(each, spirv.ImageType)]


def _derived_pointers(user: Operation, pointer: Value) -> list[Value] | None:
    """None for a use that may write, or that hands the pointer to where it is not followed."""
    if call := builtin.CallLike.of(user):
        return parameters_for(call, pointer)
    if user.results and is_pure(user) and all(map(_is_pointer, user.results)):
        return list(user.results)
    if isinstance(user, spirv.LoadOp | spirv.CopyObjectOp) and _is_image(user.results[0]):
        return list(user.results)  # an image is a handle, as a pointer is
    if isinstance(user, spirv.ImageTexelPointerOp):
        return list(user.results)
    if _is_image(pointer):
        return [] if user.results and not any(map(_is_image, user.results)) else None
    kinds = {effect.kind for effect in effects_of(user) if effect.value is pointer}
    return [] if kinds == {"read"} or "only_reads" in user.traits else None


def _is_pointer(value: Value) -> bool:
    return isinstance(value.type, PointerType)


def _is_image(value: Value) -> bool:
    return isinstance(without_arrays(value.type), spirv.ImageType)


def parameters_for(call: builtin.CallLike, argument: Value) -> list[Value] | None:
    """What an argument is called inside the callee. None if that has no body."""
    callee = builtin.FunctionLike.of(find_symbol(call.op, call.callee))
    if callee is None or not callee.body.blocks:
        return None
    parameters = callee.body.entry.arguments
    return [inner for inner, outer in zip(parameters, call.arguments) if outer is argument]
