"""From LLVM IR to machine code for a processor, and from that to functions in this process."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from functools import lru_cache
from typing import Any, NamedTuple

from spvdialect.errors import Error

_REMEMBERED = 32


def llvm_binding() -> Any:
    try:
        from llvmlite import binding
    except ImportError:
        raise Error(
            "running on the CPU needs 'llvmlite': install spvdialect with its 'run' extra"
        ) from None
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding


class Processor(NamedTuple):
    """By LLVM's names."""

    triple: str
    name: str
    features: str = ""

    @classmethod
    def host(cls) -> Processor:
        binding = llvm_binding()
        try:
            features = binding.get_host_cpu_features().flatten()
        except RuntimeError:  # the system does not tell, and the name implies enough
            features = ""
        return cls(binding.get_process_triple(), binding.get_host_cpu_name(), features)

    @property
    def converts_halves(self) -> bool:
        return self.triple.startswith(("aarch64", "arm64")) or "+f16c" in self.features.split(",")

    @property
    def lanes(self) -> int:
        """As many words as fill a register, and at least a subgroup."""
        return 16 if "+avx512bw" in self.features.split(",") else 8

    def target_machine(self, speed_level: int) -> Any:
        target = llvm_binding().Target.from_triple(self.triple)
        return target.create_target_machine(
            self.name, self.features, speed_level, reloc="pic", codemodel="small"
        )


@lru_cache(_REMEMBERED)
def machine_code(text: str, processor: Processor, *, optimized: bool) -> bytes:
    """An object file. `run` asks for the same one at each call."""
    binding, speed_level = llvm_binding(), 2 if optimized else 0
    with ExitStack() as stack:
        own = stack.enter_context
        # The global context would keep every type and constant, and others in the process use it.
        module = own(binding.parse_assembly(text, own(binding.create_context())))
        machine = own(processor.target_machine(speed_level))
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        if optimized and "presplitcoroutine" in text:
            # Afterwards LLVM would keep each term of a sum across a barrier, and not the sum.
            _run(module, machine, 0, "sroa", "aggressive_dce")
            _run(module, machine, 0)
        _run(module, machine, speed_level)
        return bytes(machine.emit_object(module))


def _run(module: Any, machine: Any, speed_level: int, *names: str) -> None:
    """The passes that are named, or else the level's own."""
    binding = llvm_binding()
    with binding.create_pipeline_tuning_options(speed_level=speed_level) as tuning:
        tuning.loop_vectorization = tuning.slp_vectorization = False
        with binding.create_pass_builder(machine, tuning) as builder, ExitStack() as stack:
            passes = binding.ModulePassManager() if names else builder.getModulePassManager()
            stack.callback(_free, passes)
            for name in names:
                getattr(passes, f"add_{name}_pass")()
            passes.run(module, builder)


def _free(passes: Any) -> None:
    """Its `close` finds the wrong base's method first, and leaves 80 kB behind."""
    llvm_binding().newpassmanagers.NewPassManager._dispose(passes)
    passes.detach()


class Library:
    """The `addresses` of functions, which hold for as long as this object lives."""

    def __init__(self, code: bytes, names: Sequence[str], **imports: int) -> None:
        binding, stack = llvm_binding(), ExitStack()
        # The collector would free the engine and its code in any order. At exit, a daemon thread
        # may still be running it.
        weakref.finalize(self, stack.close).atexit = False
        builder = binding.JITLibraryBuilder().add_object_img(code).add_current_process()
        for name in names:
            builder.export_symbol(name)
        for name, address in imports.items():
            builder.import_symbol(name, address)
        machine = stack.enter_context(Processor.host().target_machine(0))
        engine = stack.enter_context(binding.create_lljit_compiler(machine, suppress_errors=True))
        try:
            linked = stack.enter_context(builder.link(engine, "shader"))
        except RuntimeError as error:
            raise Error(f"cannot link the shader for this CPU: {error}") from None
        self.addresses: dict[str, int] = {name: linked[name] for name in names}
