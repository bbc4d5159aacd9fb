"""An entry point, lowered to the llvm dialect, with what decides how it can be run."""

from __future__ import annotations

from math import prod

from spvdialect.dialects import llvm, spirv
from spvdialect.errors import Error
from spvdialect.ir.core import Operation
from spvdialect.ir.symbols import symbol_in
from spvdialect.passes.to_llvm import lower_module
from spvdialect.reflection.interface import Interface, storage_class
from spvdialect.runner.cpu.convergence import keep_trips_apart
from spvdialect.runner.cpu.reach import keep_code, keep_reached
from spvdialect.runner.cpu.subgroups import is_subgroup_op
from spvdialect.runner.cpu.tables import make_tables, spell_table
from spvdialect.types.llvm import size_of
from spvdialect.types.spirv_facts import pointee

_MAX_INVOCATIONS = 1 << 16
_MAX_SHORT_OPS = 400
_MAX_SHORT_BYTES = 512
"""One op may copy a whole variable, number by number."""
_SEEN_BY_OTHERS = (spirv.Decoration.Coherent, spirv.Decoration.Volatile)
_FRESH_READS = (spirv.MemoryAccess.Volatile, spirv.MemoryAccess.MakePointerVisible)
_Storage = spirv.StorageClass


class Source:
    """The module that it is made from stays as it is."""

    def __init__(self, module: spirv.ModuleOp, entry_point: str) -> None:
        module = module.clone()
        interface = Interface(module)
        entry, self.size = _find_entry(interface, entry_point)
        self.variables = list(interface.usage.addresses(entry))
        keep_reached(module, entry.fn)
        keep_code(module, set(self.variables))
        if any(module.walk(spirv.VariableOp)):
            from spvdialect.runner.cpu.promotion import promote_locals  # slow to import

            promote_locals(module)
        tables = make_tables(module)
        self.variables = [each for each in self.variables if each not in tables]
        ops = list(module.walk())
        subgroup_ops = {type(op) for op in ops if is_subgroup_op(op)}
        self.has_subgroups = bool(subgroup_ops) or any(
            "Subgroup" in (variable.built_in or "") for variable in self.variables
        )
        self.takes_locks = any(_spins_on_lock(op) for op in ops if isinstance(op, spirv.LoopOp))
        for each in list(module.walk(spirv.FuncOp)) if subgroup_ops else ():
            keep_trips_apart(each)
        self.may_wait = any(map(_listens, ops))
        """Whether a loop could be waiting for another invocation."""
        self.lowering = lower_module(module, kept={*subgroup_ops, spirv.KHRReadClockOp})
        self.tables = {
            each: spell_table(each) for each in map(self.lowering.globals.__getitem__, tables)
        }
        function = symbol_in(module, entry.fn)
        assert isinstance(function, llvm.FuncOp)
        if function.function_type.inputs or not function.body.blocks:
            raise function.error("must have a body and no arguments to run as an entry point")
        self.function = function
        self.has_workgroups = self.lowering.barrier is not None or bool(
            self._in(_Storage.Workgroup)
        )
        """Whether it matters which invocations form one."""
        own = [op.elem_type for op in module.walk(llvm.AllocaOp)]
        own += [op.global_type for op in self._in(_Storage.Private)]
        self.own_bytes = sum(map(size_of, own))
        """Of one invocation's variables, roughly."""
        is_small = len(ops) <= _MAX_SHORT_OPS and self.own_bytes <= _MAX_SHORT_BYTES
        self.is_short = is_small and self._is_flat(module)
        """Whether it is worth the time that LLVM takes for vectors of several registers."""

    def _is_flat(self, module: Operation) -> bool:
        barrier = self.lowering.barrier
        return all(barrier and op.callee == barrier.sym_name for op in module.walk(llvm.CallOp))

    def _in(self, storage: spirv.StorageClass) -> list[llvm.GlobalOp]:
        return [self.lowering.globals[v] for v in self.variables if storage_class(v) is storage]


def _find_entry(interface: Interface, name: str) -> tuple[spirv.EntryPointOp, list[int]]:
    for entry in interface.all(spirv.EntryPointOp):
        described = interface.entry_point(entry)
        if described.name == name and entry.execution_model is spirv.ExecutionModel.GLCompute:
            size = [each or 0 for each in described.workgroup_size or (0,)]
            if not 0 < prod(size) <= _MAX_INVOCATIONS:
                raise entry.error(f"needs a workgroup of 1 to {_MAX_INVOCATIONS} invocations")
            return entry, size
    raise Error(f"the module has no compute entry point '{name}'")


def _spins_on_lock(loop: spirv.LoopOp) -> bool:
    """Whether each trip makes the same attempt, which only another invocation can let succeed."""
    return not any(header.arguments for header in loop.body.blocks[1:2]) and any(
        isinstance(op, spirv.AtomicExchangeOp | spirv.AtomicCompareExchangeOp)
        and op.result.is_used
        and isinstance(op.operands[-1].owner, spirv.ConstantOp)
        for op in loop.walk()
    )


def _listens(op: Operation) -> bool:
    """Whether an op lets an invocation see what another has just written to a buffer."""
    if isinstance(op, spirv.GlobalVariableOp):
        return "coherent" in op.attributes or "volatile" in op.attributes
    if "access_chain" in op.traits:
        return isinstance(block := pointee(op.operands[0].type), spirv.StructType) and any(
            decoration in _SEEN_BY_OTHERS
            for member in range(len(block.members))
            for decoration, _ in block.decorations_of(member)
        )
    if isinstance(op, spirv.LoadOp):
        return any(flag in (op.memory_access or ()) for flag in _FRESH_READS)
    is_heard = "atomic" in op.traits and any(result.is_used for result in op.results)
    return is_heard or isinstance(op, spirv.MemoryBarrierOp)
