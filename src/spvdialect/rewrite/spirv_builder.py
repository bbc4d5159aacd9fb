"""Builds SPIR-V modules with `with` blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from spvdialect.dialects import spirv
from spvdialect.errors import MisuseError
from spvdialect.hooks.spirv_types import component_of
from spvdialect.ir.attributes import DenseAttr, number, unit
from spvdialect.ir.core import Block, Op, Operation, Region, Value
from spvdialect.ir.symbols import symbol_in, symbol_name
from spvdialect.ir.types import FloatType, FunctionType, IntegerType, Type, VectorType, i32, vector
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.constructs import If, Loop, Switch, is_open
from spvdialect.types.spirv import PointerType, RuntimeArrayType
from spvdialect.types.spirv_struct import StructType
from spvdialect.types.spirv_target import VerCapExtAttr


class SpirvBuilder(Builder):
    """A builder that knows SPIR-V's structure. Without a block, it starts with `module()`."""

    def __init__(
        self,
        block: Block | None = None,
        before: Operation | None = None,
        source: Operation | None = None,
    ) -> None:
        super().__init__(block or Block(), before, source)

    def insert(self, op: Op) -> Op:
        if self.before is None and not is_open(self.block):
            raise MisuseError(f"cannot insert '{op.name}' after '{self.block.terminator.name}'")
        return super().insert(op)

    # The module and what stands in it.

    @contextmanager
    def module(
        self,
        version: tuple[int, int] = (1, 3),
        capabilities: Sequence[spirv.Capability] = (),
        extensions: Sequence[str] = (),
    ) -> Iterator[spirv.ModuleOp]:
        """A module for Vulkan, with the capability `Shader` and these."""
        needs = VerCapExtAttr(
            version, tuple(dict.fromkeys([spirv.Capability.Shader, *capabilities])), extensions
        )
        module = spirv.ModuleOp(spirv.AddressingModel.Logical, spirv.MemoryModel.GLSL450, needs)
        if self.block.parent is not None:
            self.insert(module)
        with self.at(module.body.entry):
            yield module

    @contextmanager
    def function(
        self, name: str, arguments: Sequence[Type] = (), result: Type | None = None
    ) -> Iterator[Sequence[Value]]:
        """Gives the arguments. A function without a result returns at its end."""
        entry, type = Block(arguments), FunctionType(arguments, [result] if result else [])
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
        with self.function(name):
            yield
        module = self._module()
        # Before SPIR-V 1.4, an interface lists inputs and outputs only.
        lists_all = module.vce_triple is not None and module.vce_triple.version >= (1, 4)
        interface = [
            op.sym_name
            for op in module.body.entry
            if isinstance(op, spirv.GlobalVariableOp)
            and isinstance(op.type, PointerType)
            and (lists_all or op.type.storage_class.name in ("Input", "Output"))
        ]
        self._declare(spirv.EntryPointOp(spirv.ExecutionModel.GLCompute, name, interface))
        self._declare(spirv.ExecutionModeOp(name, spirv.ExecutionMode.LocalSize, local_size))

    def buffer(
        self, name: str, element: Type, binding: int, set: int = 0
    ) -> spirv.GlobalVariableOp:
        """A storage buffer of any number of scalars or vectors."""
        scalar, lanes = element, 1
        if isinstance(element, VectorType):
            scalar, lanes = element.element, element.length
        if not isinstance(scalar, IntegerType | FloatType) or scalar.width < 8:
            raise MisuseError(f"a buffer holds numbers or vectors of them, not '{element}'")
        array = RuntimeArrayType(element, scalar.width // 8 * (4 if lanes == 3 else lanes))
        block = StructType([array], [0], decorations=[(spirv.Decoration.Block, unit)])
        type = PointerType(block, spirv.StorageClass.StorageBuffer)
        return self._declare(
            spirv.GlobalVariableOp(name, type, binding=binding, descriptor_set=set)
        )

    def _module(self) -> spirv.ModuleOp:
        owner = self.block.parent_op
        for op in (owner, *owner.ancestors()) if owner else ():
            if isinstance(op, spirv.ModuleOp):
                return op
        raise MisuseError("this needs a module: put it inside `with builder.module():`")

    def _declare(self, op: Op) -> Op:
        """Puts an op in the module, ahead of the function that is being built."""
        body, name = self._module().body.entry, symbol_name(op)
        if body.symbols is None:
            body.symbols = {key: each for each in body if (key := symbol_name(each)) is not None}
        if name is not None:
            known = body.symbols.get(name)
            if known is not None and known.parent is body and symbol_name(known) == name:
                raise MisuseError(f"the module already has a symbol '{name}'")
            body.symbols[name] = op
        if self.block is body:
            return self.insert(op)
        holder = self.block.parent_op
        while holder is not None and holder.parent is not body:
            holder = holder.parent_op
        return body.insert(op, holder)

    # Values.

    def constant(self, value: float | Sequence[float], type: Type = i32) -> Value:
        """A scalar or a vector; one number fills a whole vector."""
        numbers, scalar = value if isinstance(value, Sequence) else [value], component_of(type)
        for each in numbers:
            if isinstance(scalar, IntegerType) and not (each % 1 == 0 and scalar.holds(int(each))):
                raise MisuseError(f"{each} is no value of '{scalar}'")
        if not isinstance(value, Sequence):
            return self(spirv.ConstantOp(number(value, type)))
        if not isinstance(type, VectorType) or len(value) != type.length:
            raise MisuseError(f"{len(value)} numbers do not make a '{type}'")
        scalars = [number(each, scalar) for each in value]
        bits = [each.bits for each in scalars if not isinstance(each, DenseAttr)]
        return self(spirv.ConstantOp(DenseAttr(bits, type)))

    def element(self, buffer: spirv.GlobalVariableOp, index: Value | int) -> Value:
        """The pointer to an element of a buffer."""
        address = self(spirv.AddressOfOp(buffer.sym_name, buffer.type))
        place = self.constant(index) if isinstance(index, int) else index
        return self(spirv.AccessChainOp(address, [self.constant(0), place]))

    def load(self, buffer: spirv.GlobalVariableOp, index: Value | int) -> Value:
        return self(spirv.LoadOp(self.element(buffer, index)))

    def store(self, buffer: spirv.GlobalVariableOp, index: Value | int, value: Value) -> None:
        self.insert(spirv.StoreOp(self.element(buffer, index), value))

    def built_in(self, which: spirv.BuiltIn, type: Type) -> Value:
        """The value of a built-in input, which is declared on first use."""
        for variable in self._module().body.entry:
            if isinstance(variable, spirv.GlobalVariableOp) and variable.built_in == which.name:
                break
        else:
            pointer = PointerType(type, spirv.StorageClass.Input)
            variable = self._declare(
                spirv.GlobalVariableOp(which.name, pointer, built_in=which.name)
            )
        return self(spirv.LoadOp(self(spirv.AddressOfOp(variable.sym_name, variable.type))))

    def global_id(self, dimension: int = 0) -> Value:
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
        result = next(iter(callee.function_type.results), None)
        return self.insert(spirv.FunctionCallOp(arguments, name, result_type=result))

    def return_(self, value: Value | None = None) -> None:
        self.insert(spirv.ReturnOp() if value is None else spirv.ReturnValueOp(value))


def _never_ends(op: Operation) -> bool:
    """Whether an op is a construct whose merge block nothing goes to."""
    if "exit_target" not in op.traits:
        return False
    merge = op.regions[0].blocks[-1]
    return not any(merge in (*each.successors, each.exit_target()) for each in op.walk())
