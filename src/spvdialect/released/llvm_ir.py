"""`spvdialect.llvm_ir`."""

from spvdialect.export.llvm_ir import mangle, spell_scalar, spell_type, to_llvm_ir

__all__ = ["to_llvm_ir", "spell_type", "mangle", "spell_scalar"]
