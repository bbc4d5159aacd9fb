"""What stands for the SPIR-V ops that lavapipe cannot run, and for those that MLIR lowers badly.

Each is the same operation of MLIR, LLVM or the C library, or else its specification's formula.
"""

from functools import partial

from spvdialect.ir.types import bf16, f32, f64, i32, vector as vector_type

from .formulas import (
    arith,
    bits,
    compare,
    converted,
    in_c,
    intrinsic,
    is_of_class,
    llvm,
    math,
    signed,
    unsigned,
    vector,
)

_INFINITE, _NORMAL, _FINITE = 0x204, 0x108, 0x1F8


def _field(base, offset, count, shift_right):
    spare = arith.subi(256, unsigned(count))
    at_the_top = arith.shli(unsigned(base), arith.subi(spare, unsigned(offset)))
    return arith.select(compare("eq", count, 0), 0, shift_right(at_the_top, spare))


def _with_field(base, insert, offset, count):
    mask = arith.shli(arith.subi(arith.shli(1, unsigned(count)), 1), unsigned(offset))
    return _blended(unsigned(base), arith.shli(unsigned(insert), unsigned(offset)), mask)


def _blended(x, y, mask):
    return arith.xori(x, arith.andi(arith.xori(x, y), mask))


def _sign(x):
    zero = arith.select(compare("uno", x, x), 0.0, x)
    return arith.select(compare("one", x, 0.0), math.copysign(1.0, x), zero)


def _of_either_sign(sign, wide, least, greatest):
    def total(x, y):
        return arith.addi(wide(x), wide(y))

    def product(x, y):
        return arith.muli(wide(x), wide(y))

    def high_half(x, y):
        return converted(arith.shrsi(product(x, y), x.type.width), x.type)

    formulas = {
        "abs": lambda x: math.absi(wide(x)),
        "abs_diff": lambda x, y: math.absi(arith.subi(wide(x), wide(y))),
        "min": least,
        "max": greatest,
        "clamp": lambda x, y, z: least(greatest(x, y), z),
        "add_sat": getattr(intrinsic, f"{sign}add.sat"),
        "sub_sat": getattr(intrinsic, f"{sign}sub.sat"),
        "hadd": lambda x, y: arith.shrsi(total(x, y), 1),
        "rhadd": lambda x, y: arith.shrsi(arith.addi(total(x, y), 1), 1),
        "mul_hi": high_half,
        "mad_hi": lambda x, y, z: arith.addi(high_half(x, y), z),
        "mad_sat": lambda x, y, z: arith.addi(product(x, y), wide(z)),
        "mul24": arith.muli,
        "mad24": lambda x, y, z: arith.addi(arith.muli(x, y), z),
        "upsample": lambda x, y: arith.ori(arith.shli(wide(x), y.type.width), unsigned(y)),
    }
    return {f"spirv.CL.{sign}_{name}": formula for name, formula in formulas.items()}


FROM_C = {
    **{f"spirv.CL.{name}": partial(in_c, name) for name in ("logb", "fdim", "nextafter", "ldexp")},
    "spirv.CL.ilogb": partial(in_c, "ilogb", to=i32),
    "spirv.CL.maxmag": partial(in_c, "fmaxmag"),
    "spirv.CL.minmag": partial(in_c, "fminmag"),
}
OF_32_BITS_IN_VULKAN = {
    "spirv.BitCount": lambda x: math.ctpop(unsigned(x)),
    "spirv.BitReverse": intrinsic.bitreverse,
    "spirv.BitFieldUExtract": partial(_field, shift_right=arith.shrui),
    "spirv.BitFieldSExtract": partial(_field, shift_right=arith.shrsi),
    "spirv.BitFieldInsert": _with_field,
    "spirv.GL.FindILsb": lambda x: arith.select(compare("eq", x, 0), -1, math.cttz(x)),
}
# Without AVX-512, lavapipe rounds an `f64` only up to 2**24, and loses the sign of a zero.
WRONG_FOR_DOUBLES_IN_LAVAPIPE = {
    "spirv.FRem": arith.remf,
    "spirv.GL.Round": math.round,
    "spirv.GL.RoundEven": math.roundeven,
    "spirv.GL.Trunc": math.trunc,
}
_OF_A_LANE = {
    **FROM_C,
    **WRONG_FOR_DOUBLES_IN_LAVAPIPE,
    **OF_32_BITS_IN_VULKAN,
    "math.isinf": partial(is_of_class, mask=_INFINITE),
    "math.isnormal": partial(is_of_class, mask=_NORMAL),
    "math.clampf": lambda x, y, z: arith.minimumf(arith.maximumf(x, y), z),
    "math.fpowi": lambda x, y: math.powf(converted(x, f64), arith.sitofp(y, to=f64)),
    # MLIR's lowerings also divide on the side that they discard, and can trap there.
    "index.ceildivs": arith.ceildivsi,
    "index.floordivs": arith.floordivsi,
    "spirv.INTEL.ConvertFToBF16": lambda x: bits(converted(x, bf16)),
    "spirv.INTEL.ConvertBF16ToF": lambda x: converted(arith.bitcast(x, to=bf16), f32),
    # Vulkan leaves it undefined for a negative operand.
    "spirv.SMod": lambda x, y: arith.subi(x, arith.muli(arith.floordivsi(x, y), y)),
    "spirv.IsFinite": partial(is_of_class, mask=_FINITE),
    "spirv.IsNormal": partial(is_of_class, mask=_NORMAL),
    "spirv.SignBitSet": lambda x: compare("slt", bits(x), 0),
    "spirv.Ordered": partial(compare, "ord"),
    "spirv.Unordered": partial(compare, "uno"),
    "spirv.LessOrGreater": partial(compare, "one"),
    "spirv.SatConvertSToU": signed,
    "spirv.SatConvertUToS": unsigned,
    "spirv.KHR.Fma": math.fma,
    **{
        f"spirv.CL.{name}": getattr(math, name)
        for name in ("sqrt", "ceil", "floor", "trunc", "round", "copysign", "fma")
    },
    "spirv.CL.rint": math.roundeven,
    "spirv.CL.fabs": math.absf,
    "spirv.CL.sign": _sign,
    "spirv.CL.fmax": arith.maxnumf,
    "spirv.CL.fmin": arith.minnumf,
    "spirv.CL.fmax_common": arith.maximumf,
    "spirv.CL.fmin_common": arith.minimumf,
    "spirv.CL.fclamp": lambda x, y, z: arith.minnumf(arith.maxnumf(x, y), z),
    "spirv.CL.fmod": arith.remf,
    "spirv.CL.step": lambda edge, x: arith.uitofp(compare("uge", x, edge), to=x.type),
    "spirv.CL.clz": math.ctlz,
    "spirv.CL.ctz": math.cttz,
    "spirv.CL.popcount": math.ctpop,
    "spirv.CL.rotate": lambda x, y: intrinsic.fshl(x, x, y),
    "spirv.CL.bitselect": lambda *xyz: arith.bitcast(_blended(*map(bits, xyz)), to=xyz[0].type),
    **_of_either_sign("s", signed, arith.minsi, arith.maxsi),
    **_of_either_sign("u", unsigned, arith.minui, arith.maxui),
}
_SATURATES_AS_SIGNED = {
    **dict.fromkeys(["spirv.SatConvertUToS", "spirv.CL.s_mad_sat"], True),
    **dict.fromkeys(["spirv.SatConvertSToU", "spirv.CL.u_mad_sat"], False),
}


def _selected(a, b, c):
    predicate = "slt" if len(c) > 1 else "ne"
    return [arith.select(compare(predicate, z, 0), y, x) for x, y, z in zip(a, b, c)]


def _shuffled(lanes, mask):
    whole = vector.from_elements(*lanes, to=vector_type(len(lanes), lanes[0].type))
    places = (arith.andi(each, len(lanes) - 1) for each in mask)
    return [llvm.extractelement(whole, place, to=lanes[0].type) for place in places]


_OF_ALL_LANES = {
    "spirv.CL.select": _selected,
    "spirv.CL.shuffle": _shuffled,
    "spirv.CL.shuffle2": lambda x, y, mask: _shuffled(x + y, mask),
}
NAMES = {*_OF_A_LANE, *_OF_ALL_LANES}


def _saturated(x, type, is_signed):
    least = -(1 << type.width - 1) * is_signed
    return arith.minsi(arith.maxsi(x, least), least + (1 << type.width) - 1)


def lanes_of(use, operands):
    """From a list of formulas for each operand's lanes, one for each lane of the result."""
    if use.name in _OF_ALL_LANES:
        return _OF_ALL_LANES[use.name](*operands)
    lanes = []
    for number, type in enumerate(use.output_lanes):
        lane = _OF_A_LANE[use.name](*(each[number % len(each)] for each in operands))
        if use.name in _SATURATES_AS_SIGNED:
            lane = _saturated(lane, type, _SATURATES_AS_SIGNED[use.name])
        lanes.append(converted(lane, type))
    return lanes
