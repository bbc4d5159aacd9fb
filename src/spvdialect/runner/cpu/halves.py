"""A gang holds an `f16` as its bits in an `i16`, and computes with it as a float.

Where a processor has no instruction for a `half`, LLVM calls functions that Python's process
need not have. So it sees that type only in conversions, and only where the processor has them.
"""

from __future__ import annotations

import re

from spvdialect.runner.cpu.code import Code, Scalar

# `$H`, `$W`, `$F` and `$M` are i16, i32, float and i1, or vectors of them; `#1` is a constant `$W`.

_WIDEN = """
define internal $F @NAME($H %half) alwaysinline {
  %bits = zext $H %half to $W
  %size = and $W %bits, #0x7fff
  %moved = shl $W %size, #13
  %is_finite = icmp ult $W %size, #0x7c00
  %is_nan = icmp ugt $W %size, #0x7c00
  %rebias = select $M %is_finite, $W #0x38000000, $W #0x70000000
  %normal = add $W %moved, %rebias
  %quiet = select $M %is_nan, $W #0x400000, $W #0
  %large = or $W %normal, %quiet
  ; The last bit of 0.5 is worth as much as that of a subnormal half.
  %above.bits = or $W %size, #0x3f000000
  %above = bitcast $W %above.bits to $F
  %point = bitcast $W #0x3f000000 to $F
  %tiny = fsub $F %above, %point
  %tiny.bits = bitcast $F %tiny to $W
  %is_tiny = icmp ult $W %size, #0x400
  %unsigned = select $M %is_tiny, $W %tiny.bits, $W %large
  %low_sign = and $W %bits, #0x8000
  %sign = shl $W %low_sign, #16
  %signed = or $W %unsigned, %sign
  %float = bitcast $W %signed to $F
  ret $F %float
}"""

_NARROW = """
define internal $H @NAME($F %float) alwaysinline {
  %bits = bitcast $F %float to $W
  %size = and $W %bits, #0x7fffffff
  %kept = lshr $W %size, #13
  %odd = and $W %kept, #1
  %rebiased = sub $W %size, #0x37fff001
  %rounded = add $W %rebiased, %odd
  %normal = lshr $W %rounded, #13
  ; Adding 0.5 rounds to the last bit of a subnormal half.
  %magnitude = bitcast $W %size to $F
  %point = bitcast $W #0x3f000000 to $F
  %above = fadd $F %magnitude, %point
  %above.bits = bitcast $F %above to $W
  %tiny = and $W %above.bits, #0x7ff
  %is_tiny = icmp ult $W %size, #0x38800000
  %finite = select $M %is_tiny, $W %tiny, $W %normal
  %payload = and $W %kept, #0x3ff
  %nan = or $W %payload, #0x7e00
  %is_nan = icmp ugt $W %size, #0x7f800000
  %special = select $M %is_nan, $W %nan, $W #0x7c00
  %fits = icmp ult $W %size, #0x47800000
  %unsigned = select $M %fits, $W %finite, $W %special
  %high = lshr $W %bits, #16
  %sign = and $W %high, #0x8000
  %signed = or $W %unsigned, %sign
  %half = trunc $W %signed to $H
  ret $H %half
}"""

_WIDEN_BY_INSTRUCTION = """
define internal $F @NAME($H %bits) alwaysinline {
  %half = bitcast $H %bits to $N
  %float = fpext $N %half to $F
  ret $F %float
}"""

_NARROW_BY_INSTRUCTION = """
define internal $H @NAME($F %float) alwaysinline {
  ; The fence keeps LLVM from doing the arithmetic before it in halves.
  %fenced = call $F @llvm.arithmetic.fence.SUFFIX($F %float)
  %half = fptrunc $F %fenced to $N
  %bits = bitcast $N %half to $H
  ret $H %bits
}
declare $F @llvm.arithmetic.fence.SUFFIX($F)"""

_TEMPLATES = {"widen": (_WIDEN, _WIDEN_BY_INSTRUCTION), "narrow": (_NARROW, _NARROW_BY_INSTRUCTION)}
_TYPES = {"$H": "i16", "$W": "i32", "$F": "float", "$M": "i1", "$N": "half"}


def converter(code: Code, kind: str, varies: bool = False) -> str:
    """The name of the function that will `widen` a half, or `narrow` a float."""
    suffix = f"{f'v{code.lanes}' * varies}f32"
    name = f"{kind}.{suffix}"

    def spelled(match: re.Match[str]) -> str:
        if match[0] in _TYPES:
            return code.spell(_TYPES[match[0]], varies)
        return code.spread(Scalar("i32", str(int(match[0][1:], 0))), varies)

    if name not in code.helpers:
        text = re.sub(r"\$\w|#\w+", spelled, _TEMPLATES[kind][code.converts_halves])
        code.helpers[name] = text.replace("NAME", name).replace("SUFFIX", suffix)
    return f"@{name}"


def widened(code: Code, half: Scalar) -> Scalar:
    return _converted(code, "widen", half, "float")


def narrowed(code: Code, x: Scalar) -> Scalar:
    """The half that is nearest to a float or a double."""
    return _converted(code, "narrow", _rounded_to_odd(code, x), "i16")


def _converted(code: Code, kind: str, x: Scalar, type: str) -> Scalar:
    call = f"{converter(code, kind, x.varies)}({code.typed(x, x.varies)})"
    return Scalar(type, code.value(f"call {code.spell(type, x.varies)} {call}"), x.varies)


def _rounded_to_odd(code: Code, x: Scalar) -> Scalar:
    """A float that rounds to the same half as the double does."""
    if x.type == "float":
        return x
    near = code.cast("fptrunc", x, "float")
    sizes = [code.intrinsic("fabs", each) for each in (code.cast("fpext", near, "double"), x)]
    above, inexact = (code.cast("zext", code.compare(p, *sizes), "i32") for p in ("ogt", "one"))
    toward_zero = code.apply("sub", code.cast("bitcast", near, "i32"), above)
    return code.cast("bitcast", code.apply("or", toward_zero, inexact), "float")
