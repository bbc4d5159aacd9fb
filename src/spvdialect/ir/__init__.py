"""The IR: operations, blocks, regions and values, with the builtin types and attributes."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of, released_folder

__path__.append(released_folder(__name__))

if TYPE_CHECKING:
    from spvdialect.ir.attributes import (
        ArrayAttr,
        Attribute,
        DenseArrayAttr,
        DenseAttr,
        DictionaryAttr,
        FloatAttr,
        IntegerAttr,
        StringAttr,
        SymbolRefAttr,
        TypeAttr,
        UnitAttr,
        number,
        unit,
    )
    from spvdialect.ir.core import Block, Edge, Operation, Region, Value
    from spvdialect.ir.location import Location
    from spvdialect.ir.symbols import find_symbol, symbol_in, symbol_name
    from spvdialect.ir.types import (
        DYNAMIC,
        FloatType,
        FunctionType,
        IndexType,
        IntegerType,
        MemRefType,
        NoneType,
        ShapedType,
        TensorType,
        Type,
        VectorType,
        bf16,
        f16,
        f32,
        f64,
        i1,
        i8,
        i16,
        i32,
        i64,
        index,
        none,
        si32,
        ui32,
        vector,
    )
else:
    __getattr__, __dir__ = exports_of(__name__, "types", "attributes", "core", "symbols")

__all__ = [
    "Operation", "Block", "Region", "Value", "Edge", "Location",
    "find_symbol", "symbol_in", "symbol_name",
    "Type", "IntegerType", "IndexType", "FloatType", "NoneType", "FunctionType", "ShapedType",
    "VectorType", "TensorType", "MemRefType", "DYNAMIC", "vector",
    "i1", "i8", "i16", "i32", "i64", "si32", "ui32", "f16", "f32", "f64", "bf16", "index", "none",
    "Attribute", "UnitAttr", "IntegerAttr", "FloatAttr", "StringAttr", "TypeAttr", "SymbolRefAttr",
    "ArrayAttr", "DictionaryAttr", "DenseAttr", "DenseArrayAttr", "number", "unit",
]  # fmt: skip
