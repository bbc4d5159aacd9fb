"""Builds SPIR-V modules with `with` blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Real

from spvdialect.analysis.requirements import Choice
from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.ir.attributes import DenseAttr, number, unit
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.signature import types_of
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.ir.types import (
    FloatType,
    FunctionType,
    IntegerType,
    Type,
    VectorType,
    i1,
    i32,
    spell_types,
    vector,
)
from spvdialect.rewrite.arguments import an, plain, whole
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.built_ins import load_built_in
from spvdialect.rewrite.constructs import If, Loop, Switch, is_open
from spvdialect.rewrite.upkeep import Upkeep, needs_vulkan_model
from spvdialect.types.spirv import PointerType, RuntimeArrayType
from spvdialect.types.spirv_facts import component_of, pointee, stored_in
from spvdialect.types.spirv_struct import StructType
from spvdialect.types.spirv_target import VerCapExtAttr

_WORD = range(1 << 32)
_VERSIONS = [(1, minor) for minor in range(7)]


class SpirvBuilder(Builder):
    """A builder that knows SPIR-V's structure. Without a block, it starts with `module()`.

    What an op needs of its module and of the entry points' interfaces is added as it is inserted.
    """

    def __init__(
        self,
        block: Block | None = None,
        before: Operation | None = None,
        source: Operation | None = None,
    ) -> None:
        super().__init__(block or Block(), before, source)
        self._upkeeps: dict[Operation, Upkeep] = {}
        self._holders: dict[Block, Operation] = {}

    def insert(self, op: Op) -> Op:
        an(Operation, op, "what is inserted")
        if self.before is None and not is_open(self.block):
            raise MisuseError(f"cannot insert '{op.name}' after '{self.block.terminator.name}'")
        holder = self._holder()
        module = holder.parent_op if holder else self.block.parent_op
        super().insert(op)
        if isinstance(module, spirv.ModuleOp):
            try:
                self._upkeep_of(module).admit(op, holder)
            except MisuseError:
                op.detach()
                del self._upkeeps[module]
                raise
        return op

    def _holder(self) -> Operation | None:
        """The op that stands directly in a `spirv.module` and has the insertion point in it."""
        block, climbed = self.block, []
        while (holder := self._holders.get(block)) is None:
            climbed.append(block)
            holder = block.parent_op
            if holder is None or holder.parent is None or isinstance(holder, spirv.ModuleOp):
                return None
            if isinstance(holder.parent_op, spirv.ModuleOp):
                break
            block = holder.parent
        for block in climbed:
            self._holders[block] = holder
        return holder

    def _upkeep_of(self, module: spirv.ModuleOp) -> Upkeep:
        if module not in self._upkeeps:
            self._upkeeps[module] = Upkeep(module)
        return self._upkeeps[module]

    # The module and what stands in it.

    @contextmanager
    def module(
        self,
        version: tuple[int, int] = (1, 3),
        capabilities: Sequence[spirv.Capability] = (),
        extensions: Sequence[str] = (),
    ) -> Iterator[spirv.ModuleOp]:
        """A module for Vulkan that starts with the capability `Shader` and these."""
        if plain(version) not in _VERSIONS:
            raise MisuseError(f"a version is one of (1, 0) to (1, 6), not {version!r}")
        if isinstance(extensions, str):
            raise MisuseError(f"`extensions` is a list of names, not the string {extensions!r}")
        given = [an(spirv.Capability, each, "a capability") for each in capabilities]
        start = VerCapExtAttr(
            _VERSIONS[_VERSIONS.index(plain(version))],
            tuple(dict.fromkeys([spirv.Capability.Shader, *given])),
            [an(str, each, "an extension") for each in extensions],
        )
        choice = Choice(None, start)
        choice.complete()
        models = spirv.MemoryModel
        model = models.Vulkan if needs_vulkan_model(start) else models.GLSL450
        module = spirv.ModuleOp(spirv.AddressingModel.Logical, model, choice.triple())
        self._upkeep_of(module).declare([module])
        if self.block.parent is not None:
            self.insert(module)
        with self.at(module.body.entry):
            yield module

    @contextmanager
    def function(
        self, name: str, arguments: Sequence[Type] = (), result: Type | None = None
    ) -> Iterator[Sequence[Value]]:
        """Gives the arguments. A function without a result returns at its end."""
        arguments = [an(Type, each, "an argument's type") for each in arguments]
        results = [an(Type, result, "a result's type")] if result else []
        entry, type = Block(arguments), FunctionType(arguments, results)
        self._declare(spirv.FuncOp(name, type, body=Region([entry])))
        with self.at(entry):
            yield tuple(entry.arguments)
            if is_open(self.block):
                if result and self.block.last and _never_ends(self.block.last):
                    self.insert(spirv.UnreachableOp())
                elif result:
                    raise MisuseError(f"function '{name}' ends without returning a '{result}'")
                else:
                    self.return_()

    @contextmanager
    def kernel(self, name: str, local_size: tuple[int, int, int] = (1, 1, 1)) -> Iterator[None]:
        """A function that is a compute entry point."""
        extents = plain(local_size)
        if not isinstance(extents, tuple) or len(extents) != 3:
            raise MisuseError(f"a local size is three numbers, not {local_size!r}")
        size = [whole(extent, "a local size", _WORD[1:]) for extent in extents]
        with self.function(name):
            yield
        self._declare(spirv.EntryPointOp(spirv.ExecutionModel.GLCompute, name, []))
        self._declare(spirv.ExecutionModeOp(name, spirv.ExecutionMode.LocalSize, size))

    def buffer(
        self, name: str, element: Type, binding: int, set: int = 0
    ) -> spirv.GlobalVariableOp:
        """A storage buffer of any number of scalars or vectors."""
        scalar, lanes = element, 1
        if isinstance(element, VectorType):
            scalar, lanes = element.element, element.length
        if not isinstance(scalar, IntegerType | FloatType) or scalar.width not in (8, 16, 32, 64):
            raise MisuseError(f"a buffer holds numbers or vectors of them, not '{element}'")
        binding, set = whole(binding, "a binding", _WORD), whole(set, "a set", _WORD)
        if other := self._upkeep_of(self._module()).index.other_than_buffer(set, binding):
            message = f"binding {binding} of set {set} is taken by '{other.sym_name}'"
            raise MisuseError(f"{message}, which is no storage buffer")
        array = RuntimeArrayType(element, scalar.width // 8 * (4 if lanes == 3 else lanes))
        block = StructType([array], [0], decorations=[(spirv.Decoration.Block, unit)])
        type = PointerType(block, spirv.StorageClass.StorageBuffer)
        return self._declare(
            spirv.GlobalVariableOp(name, type, binding=binding, descriptor_set=set)
        )

    def _module(self) -> spirv.ModuleOp:
        holder = self._holder()
        module = holder.parent_op if holder else self.block.parent_op
        if not isinstance(module, spirv.ModuleOp):
            raise MisuseError("this needs a module: put it inside `with builder.module():`")
        return module

    def _declare(self, op: Op) -> Op:
        """Puts an op in the module, ahead of the function that is being built."""
        module, holder, name = self._module(), self._holder(), symbol_name(op)
        if name is not None and self._upkeep_of(module).index.has_symbol(name):
            raise MisuseError(f"the module already has a symbol '{name}'")
        with self.at(module.body.entry, holder or self.before):
            return self.insert(op)

    # Values.

    def constant(self, value: float | Sequence[float], type: Type = i32) -> Value:
        """A scalar or a vector; one number fills a whole vector."""
        value, scalar = plain(value), component_of(an(Type, type, "a constant's type"))
        if not isinstance(scalar, IntegerType | FloatType):
            raise MisuseError(f"a constant is a number or a vector of them, not a '{type}'")
        for each in value if isinstance(value, Sequence) else [value]:
            if not _is_value_of(scalar, each):
                raise MisuseError(f"{each!r} is no value of '{scalar}'")
        if not isinstance(value, Sequence):
            return self(spirv.ConstantOp(number(value, type)))
        if not isinstance(type, VectorType) or len(value) != type.length:
            raise MisuseError(f"{len(value)} numbers do not make a '{type}'")
        scalars = [number(each, scalar) for each in value]
        bits = [each.bits for each in scalars if not isinstance(each, DenseAttr)]
        return self(spirv.ConstantOp(DenseAttr(bits, type)))

    def element(self, buffer: spirv.GlobalVariableOp, index: Value | int) -> Value:
        """The pointer to an element of a buffer."""
        an(spirv.GlobalVariableOp, buffer, "a buffer")
        if symbol_in(self._module(), buffer.sym_name) is not buffer:
            raise MisuseError(f"the buffer '{buffer.sym_name}' is not in this module")
        if not isinstance(index, Value):
            index = self.constant(whole(index, "an index", _WORD))
        elif not isinstance(index.type, IntegerType) or index.type is i1:
            raise MisuseError(f"an index is an integer, not '{index.type}'")
        address = self(spirv.AddressOfOp(buffer.sym_name, buffer.type))
        return self(spirv.AccessChainOp(address, [self.constant(0), index]))

    def load(self, buffer: spirv.GlobalVariableOp, index: Value | int) -> Value:
        return self(spirv.LoadOp(self.element(buffer, index)))

    def store(self, buffer: spirv.GlobalVariableOp, index: Value | int, value: Value) -> None:
        type, pointer = an(Value, value, "what is stored").type, self.element(buffer, index)
        if not stored_in(type, pointer.type):
            raise MisuseError(f"'{buffer.sym_name}' holds '{pointee(pointer.type)}', not '{type}'")
        self.insert(spirv.StoreOp(pointer, value))

    def built_in(self, which: spirv.BuiltIn, type: Type) -> Value:
        """The value of a built-in input, which is declared unless the shader has it already."""
        upkeep, function = self._upkeep_of(self._module()), self._holder()
        if not isinstance(function, spirv.FuncOp):
            raise MisuseError("a built-in can be read only inside a function")
        an(spirv.BuiltIn, which, "a built-in")
        return load_built_in(self, upkeep, function, which, an(Type, type, "a built-in's type"))

    def global_id(self, dimension: int = 0) -> Value:
        dimension = whole(dimension, "a dimension", range(3))
        ids = self.built_in(spirv.BuiltIn.GlobalInvocationId, vector(3, i32))
        return self(spirv.CompositeExtractOp(ids, [dimension]))

    # Control flow.

    def if_(self, condition: Value) -> If:
        """`with b.if_(c) as choice: ...`, and then perhaps `with choice.else_(): ...`."""
        return If(self, condition)

    def switch(self, selector: Value) -> Switch:
        """`with b.switch(x) as s:`, holding `with s.case(1, 2):` and `with s.default():`."""
        return Switch(self, selector)

    def loop(self, *initial: Value) -> Loop:
        """`with b.loop(a, b) as loop:` repeats its body until `loop.break_()`."""
        return Loop(self, initial)

    def call(self, name: str, *arguments: Value) -> spirv.FunctionCallOp:
        """Calls a function that the module already has."""
        callee = symbol_in(self._module(), name)
        if not isinstance(callee, spirv.FuncOp):
            raise MisuseError(f"the module has no function '{name}'")
        given = types_of([an(Value, each, "an argument") for each in arguments])
        _check_types(f"'{name}' takes", callee.function_type.inputs, given)
        result = next(iter(callee.function_type.results), None)
        return self.insert(spirv.FunctionCallOp(arguments, name, result_type=result))

    def return_(self, value: Value | None = None) -> None:
        given = [] if value is None else [an(Value, value, "a result").type]
        if isinstance(function := self._holder(), spirv.FuncOp):
            _check_types(f"'{function.sym_name}' returns", function.function_type.results, given)
        self.insert(spirv.ReturnOp() if value is None else spirv.ReturnValueOp(value))


def _is_value_of(type: IntegerType | FloatType, given: float) -> bool:
    is_real = isinstance(given, Real)
    if not is_real or isinstance(type, FloatType):
        return is_real
    return given % 1 == 0 and type.holds(int(given))


def _check_types(subject: str, wanted: Sequence[Type], given: Sequence[Type]) -> None:
    if tuple(wanted) != tuple(given):
        raise MisuseError(f"{subject} ({spell_types(wanted)}), not ({spell_types(given)})")


def _never_ends(op: Operation) -> bool:
    """Whether an op is a construct whose merge block nothing goes to."""
    if "exit_target" not in op.traits:
        return False
    merge = op.regions[0].blocks[-1]
    return not any(merge in (*each.successors, each.exit_target()) for each in op.walk())
