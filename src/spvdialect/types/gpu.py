"""The checks of the gpu dialect's types and attributes, and how an object's code is written."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import Attribute, DictionaryAttr, IntegerAttr, OpaqueAttr
from spvdialect.ir.strings import quote
from spvdialect.ir.types import i64
from spvdialect_generated.gpu.enums import CompilationTarget

if TYPE_CHECKING:
    from spvdialect.text.parser import Parser
    from spvdialect_generated.gpu.definitions import (
        KernelMetadataAttr,
        KernelTableAttr,
        MappingMaskAttr,
        MMAMatrixType,
        ObjectAttr,
        SelectObjectAttr,
    )

_ROLES = ("AOp", "BOp", "COp")
_ELEMENTS = ("si8", "ui8", "i32", "si32", "ui32", "f16", "f32", "f64")


def verify_matrix(matrix: MMAMatrixType) -> None:
    if len(matrix.shape) != 2 or min(matrix.shape) < 0:
        raise Mismatch("a matrix needs two static sizes")
    if matrix.element.text not in _ELEMENTS:
        raise Mismatch(f"a matrix holds one of {', '.join(_ELEMENTS)}, not '{matrix.element}'")
    if matrix.role not in _ROLES:
        raise Mismatch(f"a matrix's role is one of {', '.join(_ROLES)}, not '{matrix.role}'")


def verify_mask(attribute: MappingMaskAttr) -> None:
    if not i64.holds(attribute.mask):
        raise Mismatch(f"the mask {attribute.mask} does not fit 64 bits")


def is_target(attribute: Attribute) -> bool:
    """Any attribute of an unknown dialect may be one."""
    name = attribute.text.partition("<")[0]
    is_named_so = name[0] == "#" and name.endswith((".target", ".target_env"))
    return is_named_so or isinstance(attribute, OpaqueAttr)


def parse_object_code(parser: Parser) -> tuple[CompilationTarget, str]:
    """`bin = "..."`, or just the string of a fat binary."""
    format = CompilationTarget.fatbin
    if parser.peek()[:1] != '"':
        format = parser.keyword_enum(CompilationTarget)
        parser.expect("=")
    return format, parser.string()


def print_object_code(format: CompilationTarget, code: str) -> str:
    return f"{format.name} = " * (format is not CompilationTarget.fatbin) + quote(code)


def verify_object(attribute: ObjectAttr) -> None:
    if not is_target(attribute.target):
        raise Mismatch(f"expected a GPU target, but got {attribute.target}")


def verify_selection(attribute: SelectObjectAttr) -> None:
    target = attribute.target
    if isinstance(target, IntegerAttr):
        if target.value < 0 or target.text == "true":
            raise Mismatch(f"an object's number cannot be {target}")
    elif target is not None and not is_target(target):
        raise Mismatch(f"expected an object's number or a GPU target, but got {target}")


def verify_kernel(kernel: KernelMetadataAttr) -> None:
    if not kernel.name:
        raise Mismatch("a kernel needs a name")
    notes = kernel.arg_attrs.elements if kernel.arg_attrs else ()
    if not all(isinstance(note, DictionaryAttr) for note in notes):
        raise Mismatch("a kernel's arg_attrs must be dictionaries")


def verify_kernel_table(table: KernelTableAttr) -> None:
    for first, second in pairwise(sorted(kernel.name for kernel in table.kernels)):
        if first == second:
            raise Mismatch(f"two kernels are named '{first}'")
