"""The signature of a function of any dialect, as its attributes hold it."""

from __future__ import annotations

from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import ArrayAttr, DictionaryAttr, TypeAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import FunctionType

SIGNATURE_KEYS = ("sym_name", "function_type", "arg_attrs", "res_attrs")
NO_ATTRIBUTES = DictionaryAttr()


def function_type_of(function: Operation) -> FunctionType:
    type = function.attributes.get("function_type")
    if not (isinstance(type, TypeAttr) and isinstance(type.value, FunctionType)):
        raise Mismatch(f"needs '{function.name}' to have a function type")
    return type.value


def attributes_at(function: Operation, key: str, index: int) -> DictionaryAttr:
    """The attributes of an argument (`arg_attrs`) or a result (`res_attrs`)."""
    every = function.attributes.get(key)
    found = every.elements[index : index + 1] if isinstance(every, ArrayAttr) else ()
    return found[0] if found and isinstance(found[0], DictionaryAttr) else NO_ATTRIBUTES


def check_entry(op: Operation, type: FunctionType) -> None:
    for block in op.regions[0].blocks[:1]:
        # Some functions take further arguments, for memory that they own.
        may_have_more = "attributions" in op.traits and len(block.arguments) > len(type.inputs)
        if len(block.arguments) != len(type.inputs) and not may_have_more:
            raise Mismatch(
                f"entry block must have {len(type.inputs)} arguments to match function signature"
            )
        for number, wanted in enumerate(type.inputs):
            argument = block.arguments[number]
            if argument.type is not wanted:
                raise Mismatch(
                    f"type of entry block argument #{number}('{argument.type}') must match the "
                    f"type of the corresponding argument in function signature('{wanted}')"
                )
