"""The IR: operations, blocks, regions and values, with the builtin types and attributes."""

from typing import TYPE_CHECKING

from spvdialect.exports import exports_of, released_folder

__path__.append(released_folder(__name__))

_RARE = (
    "affine_expressions",
    "affine",
    "layouts",
    "elements",
    "rare_attributes",
    "location_attributes",
)

if TYPE_CHECKING:
    from spvdialect.ir.affine import AffineMap, IntegerSet
    from spvdialect.ir.affine_expressions import (
        AffineBinary,
        AffineConstant,
        AffineDim,
        AffineExpr,
        AffineSymbol,
    )
    from spvdialect.ir.attributes import (
        ArrayAttr,
        Attribute,
        DenseArrayAttr,
        DenseAttr,
        DictionaryAttr,
        ElementsAttr,
        FloatAttr,
        IntegerAttr,
        OpaqueAttr,
        StringAttr,
        SymbolRefAttr,
        TypeAttr,
        UnitAttr,
        number,
        unit,
    )
    from spvdialect.ir.core import Block, Edge, Operation, Region, Value
    from spvdialect.ir.elements import (
        DenseComplexAttr,
        DenseResourceAttr,
        DenseStringAttr,
        SparseAttr,
    )
    from spvdialect.ir.layouts import StridedLayout
    from spvdialect.ir.location import Location
    from spvdialect.ir.location_attributes import (
        CallSiteLoc,
        FileLoc,
        FusedLoc,
        LocationAttr,
        NameLoc,
        UnknownLoc,
    )
    from spvdialect.ir.rare_attributes import DistinctAttr, TypedStringAttr
    from spvdialect.ir.symbols import find_symbol, symbol_in, symbol_name
    from spvdialect.ir.types import (
        DYNAMIC,
        DYNAMIC_STRIDE,
        BaseMemRefType,
        BaseTensorType,
        BaseVectorType,
        ComplexType,
        ContainerType,
        FloatType,
        FunctionType,
        IndexType,
        IntegerType,
        MemRefType,
        NoneType,
        OpaqueType,
        ScalableVectorType,
        ShapedType,
        TensorType,
        TupleType,
        Type,
        UnrankedMemRefType,
        UnrankedTensorType,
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
        vector_type,
    )
else:
    __getattr__, __dir__ = exports_of(__name__, "types", "attributes", "core", "symbols", *_RARE)

__all__ = [
    "Operation", "Block", "Region", "Value", "Edge", "Location",
    "find_symbol", "symbol_in", "symbol_name",
    "Type", "IntegerType", "IndexType", "FloatType", "NoneType", "FunctionType", "ShapedType",
    "VectorType", "TensorType", "MemRefType", "DYNAMIC", "vector",
    "i1", "i8", "i16", "i32", "i64", "si32", "ui32", "f16", "f32", "f64", "bf16", "index", "none",
    "Attribute", "UnitAttr", "IntegerAttr", "FloatAttr", "StringAttr", "TypeAttr", "SymbolRefAttr",
    "ArrayAttr", "DictionaryAttr", "DenseAttr", "DenseArrayAttr", "number", "unit",
    "DYNAMIC_STRIDE", "BaseMemRefType", "BaseTensorType", "BaseVectorType", "ComplexType",
    "ContainerType", "OpaqueType", "ScalableVectorType", "TupleType", "UnrankedMemRefType",
    "UnrankedTensorType", "vector_type", "ElementsAttr", "OpaqueAttr", "CallSiteLoc", "FileLoc",
    "FusedLoc", "LocationAttr", "NameLoc", "UnknownLoc", "DistinctAttr", "TypedStringAttr",
    "DenseComplexAttr", "DenseResourceAttr", "DenseStringAttr", "SparseAttr", "StridedLayout",
    "AffineBinary", "AffineConstant", "AffineDim", "AffineExpr", "AffineSymbol", "AffineMap",
    "IntegerSet",
]  # fmt: skip
