"""What types need."""

from __future__ import annotations

from collections.abc import Iterator

from spvdialect.analysis.requirements.decorations import decoration_needs
from spvdialect.analysis.requirements.images import image_needs
from spvdialect.analysis.requirements.need import (
    Force,
    Need,
    Setting,
    of_case,
    of_instruction,
    one_of,
)
from spvdialect.analysis.requirements.numbers import Place, number_needs
from spvdialect.analysis.requirements.pointers import variable_pointer_needs
from spvdialect.dialects import spirv
from spvdialect.ir.attributes import ArrayAttr, Attribute, TypeAttr, type_of
from spvdialect.ir.enums import Enum
from spvdialect.ir.interned import Interned
from spvdialect.ir.parametric import ParametricType
from spvdialect.ir.types import FloatType, IntegerType, Type, VectorType
from spvdialect.types.spirv import (
    ArrayType,
    CooperativeMatrixType,
    Decorations,
    MatrixType,
    PointerType,
    RuntimeArrayType,
    TensorArmType,
)
from spvdialect.types.spirv_struct import StructType
from spvdialect_generated.spirv.enums import Capability, Feature, StorageClass

_Part = tuple[Interned, Place]


class TypeNeeds:
    """Looks at each type once, so it gives a need only with the first type that has it."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._seen: set[_Part] = set()

    def of(self, root: Interned, place: Place = "computed") -> list[Need]:
        """`root` is a type, or an attribute that is written as an id."""
        if (root, place) in self._seen:
            return []
        needs: list[Need] = []
        pending = [(root, place)]
        for part in pending:
            if part not in self._seen:
                self._seen.add(part)
                needs += self._own(*part)
                pending += _inside(*part)
        return needs

    def of_decorations(self, decorations: Decorations) -> Iterator[Need]:
        yield from decoration_needs(decorations, self._setting)
        for id in _ids_in(decorations):
            yield from self.of(id)

    def _own(self, part: Interned, place: Place) -> Iterator[Need]:
        setting = self._setting
        yield from decoration_needs(_decorations_on(part), setting)
        match part:
            case IntegerType() | FloatType():
                yield from number_needs(part, place, setting)
            case VectorType() if part.length in (8, 16):
                yield from of_case(Feature.VectorOf8Or16)
            case VectorType() if part.length > 4:
                yield from of_case(Feature.VectorOfAnyLength)
            case Enum():
                yield from of_case(part)
            case PointerType():
                yield from of_case(part.storage_class)
                if isinstance(place, StorageClass):
                    yield from variable_pointer_needs(part, setting)
            case MatrixType():
                yield one_of(Capability.Matrix)
            case TensorArmType():
                yield one_of(Capability.TensorsARM)
            case CooperativeMatrixType():
                yield one_of(Capability.CooperativeMatrixKHR)
                if isinstance(part.element, FloatType) and part.element.name == "bf16":
                    yield one_of(Capability.BFloat16CooperativeMatrixKHR)
                elif isinstance(part.element, FloatType) and part.element.width == 8:
                    yield one_of(Capability.Float8CooperativeMatrixEXT)
            case spirv.UntypedType():
                yield one_of(Capability.UntypedPointersKHR)
            case spirv.ImageType():
                yield from image_needs(part, setting)
            case spirv.SampledImageType(spirv.ImageType(dim=spirv.Dim.Buffer)):
                yield from of_case(Feature.SampledBufferImage)
            case spirv.VectorIdEXTType():
                yield from of_instruction(part.availability)
                yield one_of(Capability.LongVectorEXT, force=Force.POSSIBLE)
            case ParametricType():
                yield from of_instruction(part.availability)


def _inside(part: Interned, place: Place) -> Iterator[_Part]:
    yield from ((id, "computed") for id in _ids_in(_decorations_on(part)))
    match part:
        case PointerType():
            yield part.pointee, part.storage_class
        case StructType():
            yield from ((member, place) for member in part.members)
        case ArrayType() | RuntimeArrayType():
            yield part.element, place
            if isinstance(part, ArrayType) and isinstance(part.size, Attribute):
                yield part.size, "computed"
        case Type() | ArrayAttr() | TypeAttr():
            is_data = isinstance(part, TypeAttr | VectorType | MatrixType | spirv.VectorIdEXTType)
            yield from ((each, place if is_data else "computed") for each in part.parts())
        case Attribute() if type := type_of(part):
            yield type, "computed"


def _decorations_on(part: Interned) -> Decorations:
    if isinstance(part, StructType):
        return [*part.decorations, *(each for own in part.member_decorations for each in own)]
    return part.decorations if isinstance(part, ArrayType | RuntimeArrayType | PointerType) else ()


def _ids_in(decorations: Decorations) -> list[Attribute]:
    return [value for decoration, value in decorations if "id" in decoration.parameters]
