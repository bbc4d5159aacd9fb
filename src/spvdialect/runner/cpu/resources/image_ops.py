"""What each op on an image becomes."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from spvdialect.dialects import spirv
from spvdialect.ir.attributes import FloatAttr
from spvdialect.ir.core import Operation
from spvdialect.ir.types import IntegerType, Type, element_of, f32, i32, vector
from spvdialect.meaning.effects import is_volatile
from spvdialect.meaning.lanes import constant_in, known_integer
from spvdialect.rewrite.builder import Builder
from spvdialect.rewrite.components import components, composed
from spvdialect.rewrite.constructs import Switch
from spvdialect.rewrite.expression import Expression
from spvdialect.runner.cpu.resources.descriptors import Field, Look, number_of
from spvdialect.runner.cpu.resources.formulas import Numbers, at_least, only_if
from spvdialect.runner.cpu.resources.handles import Handles, final_users, replace
from spvdialect.runner.cpu.resources.hidden import HiddenBuffers
from spvdialect.runner.cpu.resources.image import Image, Shape
from spvdialect.runner.cpu.resources.origins import image_type, images_of, samplers_of
from spvdialect.runner.cpu.resources.samplers import Samplers
from spvdialect.runner.cpu.resources.sampling import Sample
from spvdialect.runner.cpu.resources.texels import completed
from spvdialect.runner.memory import Slot
from spvdialect.runner.shader import Shader
from spvdialect.types.builtin_facts import bit_width
from spvdialect.types.spirv_facts import pointee

_Flags = spirv.ImageOperands


class Access:
    """An op on an image. It is made before handles lose their types, and lowered after."""

    def __init__(
        self, op: Operation, shader: Shader, looks: Mapping[Slot, frozenset[Look]]
    ) -> None:
        handle = op.operands[0]
        self.op, self.type = op, image_type(handle.type)
        images = images_of(handle, shader.resources)
        is_integer = isinstance(self.type.element, IntegerType)
        seen = [look for image in images for look in looks[image.slot]]
        formats = {each.format for each in seen if each.format}
        self.formats = sorted((f for f in formats if f.is_integer == is_integer), key=number_of)
        self.has_levels = any(each.has_levels for each in seen)
        self.slots = {image.slot for image in images}
        self.is_direct = len(self.slots) == 1 and not any(image.is_array for image in images)
        seen = [look for each in samplers_of(handle, shader.resources) for look in looks[each.slot]]
        self.samplers = {each.sampler for each in seen if each.sampler}
        self.is_volatile = is_volatile(op)

    def lower(self, handles: Handles, hidden: HiddenBuffers) -> None:
        op, self._hidden = self.op, hidden
        self.builder = Builder.before_op(op)
        self.record = self.operand(0)
        if isinstance(self.record.type, spirv.PointerType):
            self.record = self.record.of(handles.load(self.builder, self.record.value))
        numbers = LOWERINGS[type(op)](self)
        replace(op, *[composed(numbers, result.type).value for result in op.results])

    def operand(self, position: int) -> Expression:
        return Expression(self.builder, self.op.operands[position])

    def arguments(self, *wanted: spirv.ImageOperands) -> Numbers:
        """Those of some image operands."""
        mask = self.op.attributes.get("image_operands")
        flags = mask.flags if isinstance(mask, _Flags) else ()
        owners = [flag for flag in flags for _ in flag.parameters]
        first = len(self.op.operands) - len(owners)
        return [self.operand(n) for n, owner in enumerate(owners, first) if owner in wanted]

    def lod(self, type: Type) -> Expression | None:
        return next((each.to(type) for each in self.arguments(_Flags.Lod)), None)

    def offset(self) -> Numbers:
        given = self.arguments(_Flags.Offset, _Flags.ConstOffset)
        return components(given[0], i32) if given else []

    def by_format(self, build: Callable[[Image], Numbers]) -> Numbers:
        """Builds code for each format that the image may have."""
        slot = next(iter(self.slots)) if self.is_direct else None
        images = [
            Image(self.type, self.record, f, self.has_levels, slot, self._hidden, self.is_volatile)
            for f in self.formats
        ]
        if not images:
            raise self.op.error("uses an image of a kind that is bound nowhere")
        if len(images) == 1:
            return build(images[0])
        with Switch(self.builder, Field.FORMAT.of(self.record).value) as switch:
            for image in images:
                is_last = image is images[-1]
                with switch.default() if is_last else switch.case(number_of(image.format)):
                    switch.break_(*[each.value for each in build(image)])
        return [self.record.of(result) for result in switch.results]

    def texel(self, channels: Numbers) -> Numbers:
        """As the op gives it."""
        return [each.to(element_of(self.op.result.type)) for each in completed(channels)]


def _locate(access: Access, image: Image) -> tuple[Expression, Expression]:
    point, offset = components(access.operand(1), i32), access.offset()
    point[: len(offset)] = [x + by for x, by in zip(point, offset)]
    return image.locate(point, access.lod(i32))


def _read(access: Access) -> Numbers:
    def build(image: Image) -> Numbers:
        is_inside, index = _locate(access, image)
        return access.texel(image.read(index, is_inside))

    return access.by_format(build)


def _write(access: Access) -> Numbers:
    def build(image: Image) -> Numbers:
        given, (is_inside, index) = access.operand(2), _locate(access, image)
        element = f32 if given.is_float else IntegerType(max(32, *image.format.widths))
        given = given.to(element, signed=image.format.encoding != "uint")
        image.write(index, is_inside, completed(components(given, element)))
        return []

    return access.by_format(build)


def _size(access: Access) -> Numbers:
    shape = Shape(access.type, access.record)
    sizes = shape.sizes(access.operand(1).to(i32) if access.op.operands[1:] else None)
    return [*sizes[:2], sizes[2].unsigned / 6] if shape.is_cube else sizes


def _point(access: Access, image: Image, offset: Numbers) -> Sample:
    point = components(access.operand(1), f32)
    if "projected" in access.op.traits:
        point = [x / point[image.axes] for x in point[: image.axes]]
    return Sample(image, Samplers(access.samplers, access.record), point, offset)


def _detail(access: Access, sample: Sample) -> Expression | None:
    """None where it makes no difference, or is 0."""
    if not sample.needs_detail:
        return None
    if gradients := access.arguments(_Flags.Grad):
        detail = sample.detail([components(each, f32) for each in gradients])
        least = access.arguments(_Flags.MinLod)
        return at_least(detail, least[0].to(f32)) if least else detail
    if (lod := access.lod(f32)) is None:
        raise access.op.error("needs derivatives, which the CPU device lacks: give it a level")
    known = constant_in(lod.value)
    return None if isinstance(known, FloatAttr) and known.value <= 0 else lod


def _sample(access: Access) -> Numbers:
    def build(image: Image) -> Numbers:
        sample = _point(access, image, access.offset())
        return access.texel(sample.filtered(_detail(access, sample)))

    return access.by_format(build)


def _gather(access: Access) -> Numbers:
    def around(image: Image, offset: Numbers) -> list[Numbers]:
        return _point(access, image, offset).gathered(access.lod(f32))

    def build(image: Image) -> Numbers:
        if given := access.arguments(_Flags.ConstOffsets, _Flags.Offsets):
            offsets = [given[0].of(spirv.CompositeExtractOp(given[0].value, [n])) for n in range(4)]
            texels = [around(image, components(offset, i32))[3] for offset in offsets]
        else:
            texels = around(image, access.offset())
        return [_component(access.texel(texel), access.operand(2)) for texel in texels]

    return access.by_format(build)


def _component(texel: Numbers, index: Expression) -> Expression:
    if (known := known_integer(index.value)) in range(4):
        return texel[known or 0]
    whole = composed(texel, vector(4, texel[0].type))
    return whole.apply(spirv.VectorExtractDynamicOp, index, type=whole.element)


def _texel_pointer(access: Access) -> Numbers:
    """Each atomic on it runs only if there is such a texel."""
    type = access.op.result.type
    word = IntegerType(bit_width(pointee(type)))
    access.formats = [each for each in access.formats if each.widths == (word.width,)][:1]

    def build(image: Image) -> Numbers:
        is_inside, index = _locate(access, image)
        for user in list(final_users(access.op.result)):
            _guard(user, Expression(Builder.before_op(user), is_inside.value))
        return [image.pointers(index)[0].apply(spirv.BitcastOp, type=type)]

    return access.by_format(build)


def _guard(op: Operation, condition: Expression) -> None:
    def repeat() -> Numbers:
        return [condition.of(each) for each in condition.builder.insert(op.clone()).results]

    replace(op, *[each.value for each in only_if(condition, repeat)])


LOWERINGS: dict[type[Operation], Callable[[Access], Numbers]] = {
    spirv.ImageReadOp: _read,
    spirv.ImageFetchOp: _read,
    spirv.ImageWriteOp: _write,
    spirv.ImageTexelPointerOp: _texel_pointer,
    spirv.ImageQuerySizeOp: _size,
    spirv.ImageQuerySizeLodOp: _size,
    spirv.ImageQueryLevelsOp: lambda access: [Field.LEVELS.of(access.record)],
    spirv.ImageSampleExplicitLodOp: _sample,
    spirv.ImageSampleImplicitLodOp: _sample,
    spirv.ImageSampleProjExplicitLodOp: _sample,
    spirv.ImageSampleProjImplicitLodOp: _sample,
    spirv.ImageGatherOp: _gather,
}
