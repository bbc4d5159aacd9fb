"""Valid uses of SPIR-V ops, found by trying types and attributes against each op's signature."""

import functools
import itertools

import spvdialect
from spvdialect.dialects import spirv
from spvdialect.errors import Mismatch
from spvdialect.ir.attributes import (
    ArrayAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    unit,
)
from spvdialect.ir.core import Block, Region, Value
from spvdialect.ir.enums import Enum
from spvdialect.ir.types import FunctionType, i32

_IMAGE = "!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, {}, Unknown>"
_TYPES = (
    *("i32", "f32", "i1", "i64", "f64", "i16"),
    *(f"vector<{n}x{element}>" for element in ("f32", "i32") for n in (4, 2, 3)),
    "vector<4xi1>",
    "!spirv.matrix<4 x vector<4xf32>>",
    "!spirv.array<3 x f32>",
    *(f"!spirv.struct<({members})>" for members in ("i32, i32", "f32, f32", "f32, i32")),
    "!spirv.struct<(i32, vector<4xf32>)>",
    *(f"!spirv.ptr<{pointee}, Function>" for pointee in ("i32", "f32", "!spirv.array<3 x f32>")),
    *(f"!spirv.ptr<i32, {where}>" for where in ("Generic", "Image", "TaskPayloadWorkgroupEXT")),
    *(
        "!spirv.ptr<f32, Input>",
        "!spirv.ptr<f16, CrossWorkgroup>",
        "!spirv.ptr<i8, UniformConstant>",
    ),
    "!spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>",
    "!spirv.ptr<!spirv.untyped, Function>",
    *(_IMAGE.format(use) for use in ("NoSampler", "NeedSampler")),
    _IMAGE.format("NeedSampler").replace("Single", "Multi"),
    _IMAGE.format("NoSampler").replace("Dim2D", "TileImageDataEXT"),
    "!spirv.ptr<!spirv.untyped, CrossWorkgroup>",
    "!spirv.ptr<f32, Image>",
    "!spirv.struct<(i32, !spirv.rtarray<f32>)>",
    "!spirv.struct<(i32, f32)>",
    f"!spirv.sampled_image<{_IMAGE.format('NeedSampler')}>",
    *(f"!spirv.coopmatrix<8x8xf32, Subgroup, Matrix{use}>" for use in ("Acc", "A", "B")),
    "!spirv.arm.tensor<2x3xi32>",
    *("!spirv.pipe<ReadOnly>", "!spirv.pipe<WriteOnly>", "!spirv.pipe_storage"),
    *("!spirv.matrix<4 x vector<3xf32>>", "!spirv.array<3 x vector<3xf32>>"),
    *("!spirv.array<1 x i32>", "!spirv.ptr<!spirv.event, Function>"),
    *(f"!spirv.ptr<i32, {where}>" for where in ("Workgroup", "CrossWorkgroup", "RayPayloadKHR")),
    *(f"!spirv.ptr<i32, {where}>" for where in ("CallableDataKHR", "HitObjectAttributeEXT")),
    "none",
)
_OPAQUE_TYPES = (
    *(spirv.SamplerType, spirv.EventType, spirv.DeviceEventType, spirv.QueueType),
    *(spirv.ReserveIdType, spirv.NamedBarrierType, spirv.AccelerationStructureKHRType),
    *(spirv.RayQueryKHRType, spirv.HitObjectEXTType),
)
_FAVOURITE_CASES = ("Subgroup", "Function", "Lod", "Offset", "Aligned", "Reduce")
# The parts of an image access depend on each other too much for a search through all types.
_IMAGE_ACCESS = {
    "coordinate": ("vector<3xf32>", "vector<2xi32>"),
    "operand_arguments": ("f32", "i32", "vector<2xi32>"),
}
_CALLEE = "callee"
_SKELETON = f"""
spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel], []> {{
  spirv.func @{_CALLEE}() "None" {{
    spirv.Return
  }}
}}"""


@functools.cache
def types():
    opaque = [str(kind()) for kind in _OPAQUE_TYPES]
    pointers = [
        f"!spirv.ptr<{each}, Function>" for each in (*opaque[-2:], _IMAGE.format("NoSampler"))
    ]
    listed = ", ".join([*_TYPES, *opaque, *pointers])
    (function,) = spvdialect.parse(f"func.func private @f({listed})").regions[0].entry.ops
    return function.function_type.inputs


def _attributes(kind):
    if issubclass(kind.attribute_class, Enum):
        cases = kind.attribute_class.all()
        return [case for name in _FAVOURITE_CASES for case in cases if case.name == name] + cases[
            :2
        ]
    numbers = [IntegerAttr(number, i32) for number in (1, 4)]
    every = [*numbers, StringAttr("text"), SymbolRefAttr(_CALLEE), unit, *map(TypeAttr, types())]
    every += [ArrayAttr((numbers[0],) * length) for length in (1, 2)]
    return [each for each in every if kind[each]]


@functools.cache
def _choices(part, is_full):
    """Each is a tuple: of types for a value group, and of one attribute or none for a property."""
    if hasattr(part, "kind"):
        present = _attributes(part.kind)
    else:
        present = [type for type in types() if part.constraint is None or part.constraint[type]]
    choices = [(each,) for each in present]
    if part.arity == "one":
        return choices
    if part.arity == "variadic":
        choices += [(each,) * 2 for each in present[:2]]
    return [*choices, ()] if is_full else [(), *choices]


def _narrowed(op_class, part, choices):
    likely = "image_operands" in op_class.signature.properties and _IMAGE_ACCESS.get(part.name)
    return [own for own in choices if not likely or all(each.text in likely for each in own)]


def _attempts(choices, is_full):
    """First with one type in every part that can take it, then with one and two parts changed."""
    yield [own[0] for own in choices]
    bases = [
        [(type,) if (type,) in own and (is_full or own[0]) else own[0] for own in choices]
        for type in types()
    ]
    bases = dict.fromkeys(map(tuple, bases))
    for count in range(4):
        for base, places in itertools.product(
            bases, itertools.combinations(range(len(choices)), count)
        ):
            for changed in itertools.product(*(choices[place] for place in places)):
                changes = dict(zip(places, changed))
                yield [changes.get(place, old) for place, old in enumerate(base)]


def needs_a_place(op_class):
    signature = op_class.signature
    return bool(
        signature.regions
        or signature.successors
        or "module_level" in op_class.traits
        or op_class.name.startswith("spirv.mlir.")
        or op_class.name in ("spirv.ReturnValue", "spirv.ARM.GraphOutputs")
    )


def parts_of(op_class):
    signature = op_class.signature
    return [*signature.operands, *signature.results, *signature.properties.values()]


def function_with(op_class, chosen, name):
    """A function around one op, which takes constants for its `i32`s and arguments for the rest."""
    signature, chosen, block = op_class.signature, iter(chosen), Block()
    groups = [next(chosen) for _ in signature.operands]
    results = [type for _ in signature.results for type in next(chosen)]
    attributes = {key: each for key in signature.properties for each in next(chosen)}

    def operand(type) -> Value:
        if type is i32:
            return block.append(spirv.ConstantOp(IntegerAttr(1, i32))).result
        if op_class is spirv.EXTConstantSizeOfOp:
            return block.append(spirv.TypeIdOp(spirv.SamplerType())).result
        return block.add_argument(type)

    operands = tuple(operand(type) for group in groups for type in group)
    segments = tuple(map(len, groups)) if signature.has_segments else ()
    op = block.append(op_class.create(operands, results, attributes, segments=segments))
    if "terminator" not in op.traits:
        block.append(spirv.ReturnOp())
    inputs = tuple(argument.type for argument in block.arguments)
    function = spirv.FuncOp(name, FunctionType(inputs, ()), body=Region([block]))
    return function, op


def empty_module():
    return spvdialect.parse(_SKELETON).regions[0].entry.first.detach()


@functools.cache
def _workbench():
    return empty_module().regions[0].entry


def _is_valid_in_custom_syntax(op):
    try:
        op.verify_self()
    except Mismatch:
        return False
    return f'"{op.name}"' not in str(op)


@functools.cache
def sample(op_class, is_full):
    """What to put in each part. `is_full` prefers to have the optional ones."""
    body = _workbench()
    choices = [_narrowed(op_class, part, _choices(part, is_full)) for part in parts_of(op_class)]
    for chosen in itertools.islice(_attempts(choices, is_full), 50_000):
        function, op = function_with(op_class, chosen, "trial")
        body.append(function)
        is_found = _is_valid_in_custom_syntax(op)
        function.erase()
        if is_found:
            return tuple(chosen)
    raise AssertionError(f"found no valid use of {op_class.name}")


def module_with(op_classes):
    """A function for each different sample of each op."""
    module = empty_module()
    for op_class in op_classes:
        varies = any(part.arity != "one" for part in parts_of(op_class))
        samples = dict.fromkeys(sample(op_class, is_full) for is_full in (False, varies))
        for number, chosen in enumerate(samples):
            name = f"{op_class.name}.{number}"
            module.regions[0].entry.append(function_with(op_class, chosen, name)[0])
    return module
