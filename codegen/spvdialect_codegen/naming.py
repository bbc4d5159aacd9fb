"""Python names for what specs name, and the runtime's names that generated code uses."""

from __future__ import annotations

import keyword
import re
from functools import cache

from spvdialect_codegen.problems import Problem, Text

BUILT_IN_PACKAGE = "spvdialect_generated"

RUNTIME_MODULE = "spvdialect.runtime"
RUNTIME_VERSION = 4
"""The runtime's `VERSION`, which the packages of this generator need."""

# Each class, with the annotations of the fields that specs can ask about.
_CONTAINER = {"element": "Type", "is_ranked": "bool", "is_static": "bool"}
_SHAPED = _CONTAINER | {"length": "int", "rank": "int", "shape": "Sequence[int]"}
_VECTOR = _SHAPED | {"is_scalable": "bool", "scalable": "Sequence[bool]"}
_MEMREF = _CONTAINER | {"memory_space": "Attribute | None"}
_STRIDES = {"offset": "int", "strides": "Sequence[int]"}
_INPUTS = {"dims": "int", "inputs": "int", "symbols": "int"}
TYPE_CLASSES: dict[str, dict[str, str]] = {
    "Type": {},
    "IntegerType": {"signed": "bool | None", "width": "int"},
    "IndexType": {},
    "FloatType": {"name": "str", "width": "int"},
    "NoneType": {},
    "FunctionType": {"inputs": "Sequence[Type]", "results": "Sequence[Type]"},
    "ComplexType": {"element": "Type"},
    "TupleType": {"members": "Sequence[Type]"},
    "ContainerType": _CONTAINER,
    "ShapedType": _SHAPED,
    "BaseVectorType": _VECTOR,
    "VectorType": _VECTOR,
    "ScalableVectorType": _VECTOR,
    "BaseTensorType": _CONTAINER,
    "TensorType": _SHAPED | {"encoding": "Attribute | None"},
    "UnrankedTensorType": _CONTAINER,
    "BaseMemRefType": _MEMREF,
    "MemRefType": _SHAPED
    | _MEMREF
    | _STRIDES
    | {"is_strided": "bool", "layout": "Attribute | None", "symbols": "int"},
    "UnrankedMemRefType": _MEMREF,
}
ATTRIBUTE_CLASSES: dict[str, dict[str, str]] = {
    "Attribute": {},
    "UnitAttr": {},
    "IntegerAttr": {"bits": "int", "type": "Type", "value": "int"},
    "FloatAttr": {"bits": "int", "type": "Type", "value": "float"},
    "StringAttr": {"value": "str"},
    "TypeAttr": {"value": "Type"},
    "SymbolRefAttr": {"name": "str", "nested": "Sequence[str]"},
    "ArrayAttr": {"elements": "Sequence[Attribute]"},
    "DictionaryAttr": {"entries": "Any", "mapping": "Any"},
    "DenseAttr": {
        "elements": "Sequence[Attribute]",
        "is_splat": "bool",
        "type": "ShapedType",
        "values": "Sequence[int]",
    },
    "DenseArrayAttr": {"element": "Type", "values": "Sequence[int]"},
    "ElementsAttr": {"type": "ContainerType"},
    "DenseComplexAttr": {"type": "ShapedType", "values": "Any"},
    "DenseStringAttr": {"type": "ShapedType", "values": "Sequence[str]"},
    "DenseResourceAttr": {
        "alignment": "int",
        "data": "Any",
        "name": "str",
        "type": "ContainerType",
    },
    "SparseAttr": {"indices": "DenseAttr", "type": "ShapedType", "values": "ElementsAttr"},
    "AffineMap": _INPUTS
    | {
        "constants": "Sequence[int]",
        "is_identity": "bool",
        "is_minor_identity": "bool",
        "is_permutation": "bool",
        "is_projected_permutation": "bool",
        "positions": "Sequence[int]",
        "results": "Sequence[Any]",
    },
    "IntegerSet": _INPUTS | {"constraints": "Sequence[Any]", "equalities": "Sequence[bool]"},
    "StridedLayout": _STRIDES | {"map": "AffineMap", "symbols": "int"},
    "DistinctAttr": {"number": "int", "value": "Attribute"},
    "LocationAttr": {},
}
SUBCLASSES = {
    "ContainerType": "ShapedType BaseTensorType BaseMemRefType",
    "ShapedType": "BaseVectorType TensorType MemRefType",
    "BaseVectorType": "VectorType ScalableVectorType",
    "BaseTensorType": "TensorType UnrankedTensorType",
    "BaseMemRefType": "MemRefType UnrankedMemRefType",
    "ElementsAttr": "DenseAttr DenseComplexAttr DenseStringAttr DenseResourceAttr SparseAttr",
}
BUILTIN_TYPES = frozenset("i1 i8 i16 i32 i64 si32 ui32 f16 f32 f64 bf16 index none".split())
_OTHER_FLOATS = frozenset(
    """f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E5M2 f8E5M2FNUZ
    f8E8M0FNU tf32 f80 f128""".split()
)

_RUNTIME_MODULES = {
    "collections.abc": ["Iterable", "Sequence"],
    "typing": ["Any", "Self", "ClassVar"],
    RUNTIME_MODULE: [
        *TYPE_CLASSES,
        *ATTRIBUTE_CLASSES,
        *"""checks types unit Availability Block Edge Operation Region Value Case Enum Flags
        Parameter ParametricAttr ParametricType AttributeKind Constraint Flag OneRegion Operand
        OptionalOperand OptionalProperty OptionalResult Property Result Successor SuccessorOperands
        VariadicOperand VariadicRegion VariadicResult VariadicSuccessor instance_of join_groups
        present types_of find_symbol Reader Writer Parser Printer""".split(),
    ],
}
RUNTIME = {name: module for module, names in _RUNTIME_MODULES.items() for name in names}
ONLY_IN_ANNOTATIONS = frozenset("Reader Writer Parser Printer Bits Float Lane Number Site".split())
"""Of the runtime's names."""

# What a generated member may not be called. A test holds these to the runtime's classes.
OPERATION_MEMBERS = frozenset(
    """add_result ancestors attributes availability clone create decode default_dialect detach
    discard edges enclosing encode erase error fold exit_target instruction_set locate_at location
    move_after move_before name next opcode operand_groups operands origin parent parent_op parse
    position previous print regions replace_all_uses_with result result_hint result_words results
    segments set_edges set_operand set_operands signature successors traits verify verify_self
    walk""".split()
)
DEFINITION_MEMBERS = frozenset(
    "availability depth is_cyclic parse parts replace spell bare terse text weight".split()
)
ENUM_MEMBERS = DEFINITION_MEMBERS | {
    "all",
    "extend",
    "flags",
    "name",
    "named",
    "parameters",
    "value",
}
_USED_BY_GENERATED_CODE = frozenset(
    """self cls parser printer reader writer remaining each names attr_dict expected functional ids
    result_type result_types any bool classmethod dict float frozenset int iter len list map str
    tuple operand_count flatten Availability Case""".split()
) | {name for name in RUNTIME if name.islower()}
RESERVED_CLASS_NAMES = frozenset({*RUNTIME, "DIALECT", "Dialect", "TYPE_CHECKING", *keyword.kwlist})


@cache
def snake_case(name: str) -> str:
    if not name.islower():
        name = re.sub(r"(?=[A-Z])(?:(?<=[a-z])|(?<=[A-Z0-9])(?=.[a-z]))", "_", name)
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")


@cache
def camel_case(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[^A-Za-z0-9]+", name))


def check_identifier(name: Text, what: str) -> None:
    if not (name.isascii() and name.isidentifier() and name[0] != "_"):
        message = f"'{name}' cannot name {what}: use ASCII letters, digits and '_', a letter first"
        raise Problem(name.place, message)


def check_class_name(name: Text, what: str) -> None:
    check_identifier(name, what)
    if not name[0].isupper():
        raise Problem(name.place, f"'{name}' cannot name {what}: start with a capital letter")


def check_word(name: Text, what: str) -> None:
    """For a name that stands in text as one token."""
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_.]*", name):
        message = f"'{name}' cannot name {what}: use ASCII letters, digits, '_' and '.'"
        raise Problem(name.place, message)


def check_op_name(name: Text) -> None:
    """A name with a dot always follows its dialect's, so it may start with a digit: `2d.sdot`."""
    if not re.fullmatch(r"[0-9][A-Za-z0-9_]*\.[A-Za-z0-9_.]+", name):
        check_word(name, "an op")


def member_name(name: str, taken: frozenset[str]) -> str:
    """A name that Python or the base class has a use for gets an underscore."""
    is_taken = keyword.iskeyword(name) or name in taken or name in _USED_BY_GENERATED_CODE
    return f"{name}_" if is_taken or name.endswith("_hooks") else name


def folder_of(dialect: str) -> str:
    """The dialect's module in a package."""
    return dialect + "_" * keyword.iskeyword(dialect)


def scalar_type(name: str) -> str | None:
    """Python for a builtin type that one word spells."""
    if name in BUILTIN_TYPES:
        return f"types.{name}"
    if integer := re.fullmatch(r"([su]?)i([1-9][0-9]{0,5})", name):
        sign = {"": "", "s": ", True", "u": ", False"}[integer[1]]
        return f"types.IntegerType({integer[2]}{sign})"
    return f"types.FloatType({name!r})" if name in _OTHER_FLOATS else None


@cache
def hooks_alias(module: str) -> str:
    name = snake_case(re.sub(r"^spvdialect\.\w+\.", "", module)).removesuffix("_hooks")
    return f"{name}_hooks" if name[:1].isalpha() else f"_{name}_hooks"
