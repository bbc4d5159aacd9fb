"""What the ops on images, memory and pointers require, and what they do."""

import re

import pytest

import spvdialect
from spvdialect import meaning


def image(
    dim="Dim2D", use="NeedSampler", *, element="f32", layers="NonArrayed", ms="SingleSampled"
):
    return f"!spirv.image<{element}, {dim}, NoDepth, {layers}, {ms}, {use}, Unknown>"


def sampled(*arguments, **more):
    return f"!spirv.sampled_image<{image(*arguments, **more)}>"


def pointer(pointee, storage):
    return f"!spirv.ptr<{pointee}, {storage}>"


BUFFER = "!spirv.struct<(i32, !spirv.rtarray<f32>)>"
TYPES = {
    "i": "i32",
    "si": "si32",
    "l": "i64",
    "s": "i16",
    "f": "f32",
    "d": "f64",
    "n": "index",
    **{f"{kind}{n}": f"vector<{n}x{kind}32>" for kind in "if" for n in (2, 3, 4)},
    "h2": "vector<2xf16>",
    "d2": "vector<2xf64>",
    "l2": "vector<2xi64>",
    "si4": "vector<4xsi32>",
    "bool": "i1",
    "void": "none",
    "offsets": "!spirv.array<4 x vector<2xi32>>",
    "sampler": "!spirv.sampler",
    "plane": sampled(),
    "cube": sampled("Cube"),
    "rect": sampled("Rect"),
    "layers": sampled(layers="Arrayed"),
    "signed": sampled(element="si32"),
    "typeless": sampled(element="none"),
    "texture": image(),
    "texels": image("Buffer"),
    "multi": image(ms="MultiSampled"),
    "storage": image(use="NoSampler"),
    "cubes": image("Cube", "NoSampler", layers="Arrayed"),
    "subpass": image("SubpassData", "NoSampler"),
    "tile": image("TileImageDataEXT", "NoSampler"),
    "to_image": pointer(image(use="NoSampler"), "UniformConstant"),
    "texel": pointer("f32", "Image"),
    "int_texel": pointer("i32", "Image"),
    "local": pointer("f32", "Function"),
    "shared": pointer("f32", "Workgroup"),
    "shared_int": pointer("i32", "Workgroup"),
    "pushed": pointer("f32", "PushConstant"),
    "row": pointer("!spirv.array<2 x f32>", "Function"),
    "block": BUFFER,
    "buffer": pointer(BUFFER, "StorageBuffer"),
    "raw": pointer("!spirv.untyped", "Workgroup"),
    "raw_local": pointer("!spirv.untyped", "Function"),
    "raw_global": pointer("!spirv.untyped", "CrossWorkgroup"),
    "sparse": "!spirv.struct<(i32, vector<4xf32>)>",
    "sparse_scalar": "!spirv.struct<(i32, f32)>",
    "a": "!spirv.coopmatrix<8x4xf32, Subgroup, MatrixA>",
    "b": "!spirv.coopmatrix<4x8xf32, Subgroup, MatrixB>",
    "c": "!spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>",
    "wide_b": "!spirv.coopmatrix<4x16xf32, Subgroup, MatrixB>",
    "group_b": "!spirv.coopmatrix<4x8xf32, Workgroup, MatrixB>",
    "grid": "memref<4x?xf32>",
    "cell": "memref<f32>",
}
CONSTANTS = {
    "zero": ("i", "spirv.Constant 0 : i32"),
    "two": ("i", "spirv.Constant 2 : i32"),
    "step": ("i2", "spirv.Constant dense<1> : vector<2xi32>"),
    "steps": ("offsets", "spirv.Constant #spirv.null : !offsets"),
    "second": ("n", "arith.constant 1 : index"),
}
ROWS = "matrix_layout = #spirv.coop_matrix_layout_khr<RowMajor>"


def mask(match):
    kind = "image_operands" if match[1] == "image_operands" else "memory_access"
    return f"{match[1]} = #spirv.{kind}<{match[2]}>"


def verified(line, volatile=()):
    """The op that `Name operands {attributes} -> result` stands for. Values are named by type."""
    name, names, attributes, result = re.fullmatch(
        r"(\S+)([\w ]*)(?:\{(.*)\})? ?(?:-> (\w+))?", line
    ).groups("")
    attributes = re.sub(r"(\w+): ([A-Z][\w|]+)", mask, attributes)
    name, result = "spirv." * name[0].isupper() + name, result and f"!{result}"
    values = ", ".join(f"%{each}" for each in names.split())
    types = ", ".join(f"!{CONSTANTS.get(each, [each])[0]}" for each in names.split())
    mark = " {spirv.decoration = #spirv.decoration<Volatile>}"
    parameters = ", ".join(f"%{each}: !{each}{mark * (each in volatile)}" for each in TYPES)
    lines = [
        *(f"!{alias} = {type}" for alias, type in TYPES.items()),
        f"func.func @f({parameters}) {{",
        *(f"%{each} = {constant}" for each, (_, constant) in CONSTANTS.items()),
        f'"{name}"({values}) {{{attributes}}} : ({types}) -> ({result})',
        "return }",
    ]
    module = spvdialect.parse("\n".join(lines))
    module.verify()
    *_, op, _ = module.regions[0].entry.first.regions[0].entry.ops
    return op


def flagged(line):
    """`[Lod]` is short for the op's mask of image or memory operands."""
    key = "image_operands" if line.startswith("Image") else "memory_access"
    return re.sub(r"\[([\w|]+)\]", rf"{{{key}: \1}}", line)


REFUSED = {
    "SampledImage texture sampler -> cube": "an image of the operand's type",
    "ImageSampleImplicitLod layers f2 -> f4": "at least 3 components",
    "ImageSampleImplicitLod plane d2 -> f4": "32-bit components",
    "ImageSampleImplicitLod plane f2 d [Bias] -> f4": "Bias must be a floating-point",
    "ImageSampleImplicitLod rect f2 f [Bias] -> f4": "Bias must only be used with",
    "ImageSampleImplicitLod plane f2 f2 [MinLod] -> f4": "MinLod must be a floating-point",
    "ImageSampleImplicitLod rect f2 f [MinLod] -> f4": "MinLod must only be used with",
    "ImageSampleImplicitLod plane f2 f2 f2 [Grad] -> f4": "Grad is only valid",
    "ImageSampleImplicitLod plane f2 i [Sample] -> f4": "Sample is only valid",
    "ImageSampleImplicitLod plane f2 i2 [ConstOffset] -> f4": "ConstOffset must be a constant",
    "ImageSampleImplicitLod plane f2 two [ConstOffset] -> f4": "a component for each axis",
    "ImageSampleImplicitLod plane f2 l2 [Offset] -> f4": "32-bit integers",
    "ImageSampleImplicitLod cube f3 i3 [Offset] -> f4": "no Cube",
    "ImageSampleImplicitLod plane f2 step i2 [ConstOffset|Offset] -> f4": "cannot have both",
    "ImageSampleImplicitLod plane f2 steps [ConstOffsets] -> f4": "only valid with gathers",
    "ImageSampleImplicitLod plane f2 [SignExtend] -> f4": "only valid with integer texels",
    "ImageSampleImplicitLod signed f2 [ZeroExtend] -> si4": "unsigned or signless",
    "ImageSampleExplicitLod rect f2 f [Lod] -> f4": "Lod must only be used with",
    "ImageSampleExplicitLod plane f2 f f2 f2 [Lod|Grad] -> f4": "both the Lod and Grad",
    "ImageSampleExplicitLod plane f2 f f [Lod|MinLod] -> f4": "MinLod is only valid",
    "ImageSampleExplicitLod plane f2 f2 f3 [Grad] -> f4": "components of each Grad argument",
    "ImageSampleExplicitLod plane f2 f2 i2 [Grad] -> f4": "Grad arguments must be",
    "ImageSampleProjImplicitLod plane f2 -> f4": "at least 3 components",
    "ImageSampleProjImplicitLod layers f4 -> f4": "can project only onto",
    "ImageSampleDrefImplicitLod typeless f2 f -> f": "must have a sampled type",
    "ImageGather plane f2 i offsets [ConstOffsets] -> f4": "ConstOffsets must be a constant",
    "ImageGather plane f2 i step [ConstOffsets] -> f4": "an array of four vectors",
    "ImageGather cube f3 i steps [ConstOffsets] -> f4": "a Cube cannot have",
    "ImageGather plane f2 i i2 steps [Offset|ConstOffsets] -> f4": "another offset",
    "ImageDrefGather plane f2 f f [Lod] -> f4": "Lod is only valid",
    "ImageFetch multi i2 -> f4": "if, and only if, the image is MultiSampled",
    "ImageFetch texture i2 i [Sample] -> f4": "if, and only if, the image is MultiSampled",
    "ImageFetch multi i2 l [Sample] -> f4": "Sample must be a 32-bit integer",
    "ImageFetch texels i i [Lod] -> f4": "Lod must only be used with",
    "ImageFetch texture l2 -> f4": "32-bit components",
    "ImageRead cubes i2 -> f4": "at least 3 components",
    "ImageRead tile i2 -> f4": "only EXT.ColorAttachmentRead",
    "ImageRead storage i2 two [MakeTexelVisible] -> f4": "needs NonPrivateTexel",
    "ImageRead storage i2 two [MakeTexelAvailable|NonPrivateTexel] -> f4": "with image writes",
    "ImageWrite storage i2 f4 two [MakeTexelVisible|NonPrivateTexel]": "with image reads",
    "ImageSparseRead subpass i2 -> sparse": "must not be SubpassData",
    "ImageSparseFetch texture i2 -> sparse_scalar": "a vector of four numbers",
    "ImageSparseSampleDrefImplicitLod plane f2 f -> sparse": "must be a scalar",
    "ImageQuerySizeLod multi i -> i2": "needs a SingleSampled image",
    "ImageQueryLevels texels -> i": "needs an image of Dim1D",
    "ImageQuerySamples texture -> i": "needs a MultiSampled image",
    "ImageQueryLod cube f2 -> f2": "at least 3 components",
    "ImageTexelPointer to_image i2 zero -> int_texel": "the image's sampled type",
    "ImageTexelPointer to_image i3 zero -> texel": "needs 2 components",
    "ImageTexelPointer to_image i2 two -> texel": "must be 0",
    "ImageTexelPointer raw i2 zero -> texel": "needs a typed pointer",
    "EXT.UntypedImageTexelPointer raw i2 zero {image_type = f32} -> texel": "must be an image",
    "EXT.ColorAttachmentRead storage -> f4": "Dim TileImageDataEXT",
    "EXT.DepthAttachmentRead -> d": "a 32-bit float",
    "Variable f {storage_class = #spirv.storage_class<Function>} -> local": "result of a constant",
    "Variable two {storage_class = #spirv.storage_class<Function>} -> local": "must be 'f32'",
    "Variable {binding = 0 : i32} -> local": "cannot have 'binding'",
    "Load shared two [MakePointerVisible] -> f": "needs NonPrivatePointer",
    "Load shared two [MakePointerAvailable|NonPrivatePointer] -> f": "not compatible",
    "Load local [NonPrivatePointer] -> f": "does not apply to Function storage",
    "Store shared f two [MakePointerVisible|NonPrivatePointer]": "not compatible",
    "Store pushed f": "outside UniformConstant and PushConstant",
    "CopyMemory raw raw_local": "must be a typed pointer",
    "CopyMemory local shared [NonPrivatePointer]": "does not apply to Function storage",
    "CopyMemorySized local shared zero": "a constant size of 0",
    "ArrayLength buffer {array_member = 1 : i32} -> s": "32 or 64 bits",
    "ArrayLength buffer {array_member = 1 : i32} -> si": "signless/unsigned",
    "PtrEqual local shared -> bool": "one storage class",
    "PtrDiff shared shared_int -> i": "the same type",
    "LifetimeStart shared {size = 0 : i32}": "Function storage",
    "KHR.UntypedVariable -> raw_local": "needs a data_type",
    "KHR.UntypedVariable two {data_type = f32} -> raw_local": "must be 'f32'",
    "KHR.UntypedAccessChain raw {base_type = f32} -> raw_local": "in Workgroup storage",
    "KHR.UntypedAccessChain raw {base_type = f32} -> shared": "an untyped pointer",
    "KHR.UntypedAccessChain raw {base_type = !local} -> raw": "cannot be a pointer",
    "KHR.UntypedAccessChain raw two {base_type = !block} -> raw": "index 2 out of bounds",
    "KHR.UntypedArrayLength raw {structure = !block, array_member = 0 : i32} -> i": "struct's last",
    "KHR.UntypedPrefetch raw i {operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>}": "CrossWorkgroup",
    "KHR.UntypedPrefetch raw_global i two {operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}": "rw",
    f"KHR.CooperativeMatrixLoad buffer i {{{ROWS}}} -> a": "a scalar or vector type",
    f"KHR.CooperativeMatrixStore shared a i two {{{ROWS}, memory_operand: MakePointerAvailable}}": (
        "needs NonPrivatePointer"
    ),
    "KHR.CooperativeMatrixMulAdd a a c -> c": "operand #1 must be of use 'MatrixB'",
    "KHR.CooperativeMatrixMulAdd a group_b c -> c": "scope mismatch",
    "KHR.CooperativeMatrixMulAdd a wide_b c -> c": "dimension 'N'",
    "Undef -> void": "cannot be of type 'none'",
    "memref.load grid n -> f": "for load, expected 2 but got 1",
    "memref.store f cell n": "for store, expected 0 but got 1",
    "memref.atomic_rmw f cell {kind = 1} -> f": "with kind 'addi' expects an integer type",
    "memref.alloc {operandSegmentSizes = array<i32: 0, 0>} -> grid": "dynamic dimension count",
    "memref.dim cell n -> n": "must have a dimension",
}

# Each with its effects on memory, then those of the others that it has.
ACCEPTED = {
    "ImageSampleImplicitLod plane h2 -> f4": "read convergent",
    "ImageSampleImplicitLod layers f3 f step f [Bias|ConstOffset|MinLod] -> f4": "read convergent",
    "ImageSampleExplicitLod layers f3 f2 f2 f [Grad|MinLod] -> f4": "",
    "ImageGather plane f2 i f steps [Lod|ConstOffsets] -> f4": "read",
    "ImageGather plane f2 i f [Bias] -> f4": "read convergent",
    "ImageDrefGather typeless f2 f -> f4": "",
    "ImageFetch multi i2 i [Sample] -> f4": "",
    "ImageQueryLod layers f2 -> f2": "read convergent",
    "ImageRead cubes i3 -> f4": "read",
    "ImageRead storage i2 [VolatileTexel] -> f4": "read volatile",
    "ImageWrite storage i2 f4 two [MakeTexelAvailable|NonPrivateTexel]": "write volatile",
    "ImageTexelPointer to_image i2 zero -> texel": "",
    "Variable -> local": "allocate",
    "Load local -> f": "read",
    "Load local [Volatile] -> f": "read volatile",
    "Load shared two [MakePointerVisible|NonPrivatePointer] -> f": "read volatile",
    "Store local f": "write",
    "CopyMemory raw local [Volatile]": "read write volatile",
    "AccessChain row zero -> local": "speculatable",
    "AccessChain row two -> local": "",
    "AccessChain row i -> local": "",
    "PtrEqual raw shared -> bool": "speculatable",
    f"KHR.CooperativeMatrixLoad raw i {{{ROWS}}} -> a": "read convergent",
    "KHR.CooperativeMatrixMulAdd a b c -> c": "convergent",
    "memref.atomic_rmw f cell {kind = 3} -> f": "read write volatile",
    "memref.dealloc grid": "free",
    "memref.dim grid second -> n": "speculatable",
    "memref.dim grid n -> n": "",
}

REFUSED_TYPES = {
    "!spirv.array<(2.0 : f32) x f32>": "array length must be an integer",
    "!spirv.array<2 x none>": "cannot use 'none'",
    "!spirv.struct<(i32, none)>": "cannot use 'none'",
    "!spirv.coopmatrix<(true) x 8 x f32, Subgroup, MatrixA>": "rows must be an integer",
    "!spirv.vector_id_ext<vector<2xf32>, 4 : i32>": "must be scalars",
    "!spirv.vector_id_ext<f32, 4 : i64>": "must be a 32-bit integer",
    "!spirv.buffer_ext<Private>": "StorageBuffer or Uniform",
}


@pytest.mark.parametrize(("line", "message"), REFUSED.items())
def test_refused(line, message):
    with pytest.raises(spvdialect.Error, match=f"' op .*{re.escape(message)}"):
        verified(flagged(line))


@pytest.mark.parametrize(("line", "expected"), ACCEPTED.items())
def test_effects(line, expected):
    op = verified(flagged(line))
    others = ("convergent", "volatile", "speculatable")
    found = [each.kind for each in meaning.effects_of(op)]
    found += [each for each in others if getattr(meaning, f"is_{each}")(op)]
    assert found == expected.split()


@pytest.mark.parametrize(
    "line", ["Load shared -> f", "CopyMemory local shared", "ImageRead storage i2 -> f4"]
)
def test_what_is_declared_volatile_is_read_as_such(line):
    assert not meaning.is_volatile(verified(line))
    assert meaning.is_volatile(verified(line, volatile=("shared", "storage")))


def test_a_copy_names_what_it_reads_and_writes():
    op = verified("CopyMemory local shared")
    assert list(meaning.effects_of(op)) == [("read", op.source), ("write", op.target)]


@pytest.mark.parametrize(("type", "message"), REFUSED_TYPES.items())
def test_refused_types(type, message):
    with pytest.raises(spvdialect.Error, match=re.escape(message)):
        spvdialect.parse(f"func.func private @f({type})")
