"""Reads the variables that tell an invocation where it is."""

from __future__ import annotations

from spvdialect.dialects import spirv
from spvdialect.ir.core import Operation
from spvdialect.ir.types import Type, i32
from spvdialect.passes.to_spirv.formulas import exact
from spvdialect.passes.to_spirv.lowering import Lowering
from spvdialect.rewrite.expression import Expression
from spvdialect.types.spirv import PointerType


def load_built_in(b: Lowering, user: Operation, name: str, type: Type = i32) -> Expression:
    scope, pointer = b.scope(user), PointerType(type, spirv.StorageClass.Input)
    if name not in scope.built_ins:
        scope.built_ins[name] = b.declare(scope, f"__builtin__{name}__", pointer, name)
    return exact(b, b.load(b(spirv.AddressOfOp(scope.built_ins[name], pointer)))).unsigned
