"""What a processor cannot do for a whole vector, the active lanes do in turn."""

from __future__ import annotations

from collections.abc import Sequence

from spvdialect.runner.cpu.code import Code, Scalar, mangle


def in_turn(code: Code, type: str, callee: str, types: Sequence[str], shared: str = "") -> str:
    """A function that takes a mask, vectors of `types`, and the `shared` parameters. It calls
    `callee` for each lane with all but the mask. Its last vector must be of its result's `type`."""
    name, bits = f"{callee}.in_turn".replace("@llvm.", "@"), f"i{code.lanes}"
    wide, rest = [code.spell(each) for each in types], [shared] * bool(shared)
    parameters = [f"{code.spell('i1')} %mask", *[f"{w} %in{n}" for n, w in enumerate(wide)], *rest]
    arguments, last = [*[f"{t} %own{n}" for n, t in enumerate(types)], *rest], len(types) - 1
    lines = [
        f"define internal {wide[last]} {name}({', '.join(parameters)}) noinline {{",
        "entry:",
        *[f"%all{n} = alloca {w}\nstore {w} %in{n}, ptr %all{n}" for n, w in enumerate(wide)],
        f"%bits = bitcast {code.spell('i1')} %mask to {bits}",
        f"%active = {'bitcast' if bits == 'i64' else 'zext'} {bits} %bits to i64",
        "br label %next",
        "next:",
        "%left = phi i64 [%active, %entry], [%rest, %next]",
        "%lane = call i64 @llvm.cttz.i64(i64 %left, i1 true)",
        *[f"%at{n} = getelementptr {t}, ptr %all{n}, i64 %lane" for n, t in enumerate(types)],
        *[f"%own{n} = load {t}, ptr %at{n}" for n, t in enumerate(types)],
        f"%result = call {type} {callee}({', '.join(arguments)})",
        f"store {type} %result, ptr %at{last}",
        "%below = sub i64 %left, 1",
        "%rest = and i64 %left, %below",
        "%is_last = icmp eq i64 %rest, 0",
        "br i1 %is_last, label %end, label %next",
        "end:",
        f"%results = load {wide[last]}, ptr %all{last}",
        f"ret {wide[last]} %results",
        "}",
    ]
    code.helpers[name] = "\n".join(lines)
    code.helpers["i64 @llvm.cttz.i64"] = "declare i64 @llvm.cttz.i64(i64, i1)"
    return name


def from_library(code: Code, name: str, *operands: Scalar) -> Scalar:
    """An intrinsic that the C library computes. LLVM would write out a call for every lane."""
    if not any(each.varies for each in operands):
        return code.intrinsic(name, *operands)
    type = operands[0].type
    code.library_calls += code.lanes
    callee, types = f"@llvm.{name}.{mangle(type)}", [type] * len(operands)
    code.helpers[f"{type} {callee}"] = f"declare {type} {callee}({', '.join(types)})"
    arguments = ", ".join(map(code.typed, (code.mask, *operands)))
    call = f"call {code.spell(type)} {in_turn(code, type, callee, types)}({arguments})"
    return code.per_lane(type, code.value(call))
